//! Progress on standard error. Quick work says nothing.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

/// Counts the steps of some work.
#[derive(Default)]
pub struct Progress(AtomicUsize);

impl Progress {
    pub fn advance(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// Does `work`, and says how it is going if it takes long. It has `steps` steps, or 0 if unknown.
pub fn show<T>(label: &str, steps: usize, work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, start) = (&Progress::default(), Instant::now());
    let mut meter = Meter { label, steps, is_terminal: io::stderr().is_terminal(), shown: None };
    let (working, finished) = mpsc::channel::<()>();
    // There is nowhere left to report a failure of standard error.
    let say = |text: &str| _ = io::stderr().write_all(text.as_bytes());
    thread::scope(|scope| {
        // The work goes on without a meter where no thread can start.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                say(&meter.tick(start.elapsed(), progress.0.load(Ordering::Relaxed)));
            }
            say(&meter.finish());
        });
        let _until_done = working;
        work(progress)
    })
}

const TICK: Duration = Duration::from_millis(100);
const TERMINAL_DELAY: Duration = Duration::from_millis(500);
const LOG_INTERVAL: Duration = Duration::from_secs(3);

/// A line that rewrites itself on a terminal, or now and then a line for a log.
struct Meter<'a> {
    label: &'a str,
    steps: usize,
    is_terminal: bool,
    /// When the last line was written, and its width.
    shown: Option<(Duration, usize)>,
}

impl Meter<'_> {
    fn tick(&mut self, elapsed: Duration, done: usize) -> String {
        let last = self.shown.map_or(Duration::ZERO, |(time, _)| time);
        if elapsed < if self.is_terminal { TERMINAL_DELAY } else { last + LOG_INTERVAL } {
            return String::new();
        }
        let (label, steps, seconds) = (self.label, self.steps, elapsed.as_secs());
        let line = match (done * 100).checked_div(steps) {
            Some(percent) => format!("{label}: {done} of {steps} ({percent} %), {seconds} s"),
            None => format!("{label}: {seconds} s"),
        };
        self.shown = Some((elapsed, line.chars().count()));
        if self.is_terminal { format!("\r{line}") } else { format!("{line}\n") }
    }

    fn finish(&self) -> String {
        match self.shown {
            Some((_, width)) if self.is_terminal => format!("\r{:width$}\r", ""),
            _ => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transcript(is_terminal: bool, steps: usize, ticks: &[(u64, usize)]) -> String {
        let mut meter = Meter { label: "work", steps, is_terminal, shown: None };
        let lines = ticks.iter().map(|&(ms, done)| meter.tick(Duration::from_millis(ms), done));
        lines.collect::<String>() + &meter.finish()
    }

    #[test]
    fn quick_work_says_nothing() {
        assert_eq!(transcript(true, 8, &[(100, 2), (400, 7)]), "");
        assert_eq!(transcript(false, 8, &[(100, 2), (2900, 7)]), "");
    }

    #[test]
    fn a_terminal_gets_one_line_which_is_then_wiped() {
        let text = transcript(true, 0, &[(600, 0), (1200, 0)]);
        assert_eq!(text, "\rwork: 0 s\rwork: 1 s\r         \r");
    }

    #[test]
    fn a_log_gets_a_line_now_and_then() {
        let text = transcript(false, 8, &[(3000, 2), (4000, 3), (6100, 6)]);
        assert_eq!(text, "work: 2 of 8 (25 %), 3 s\nwork: 6 of 8 (75 %), 6 s\n");
    }
}
