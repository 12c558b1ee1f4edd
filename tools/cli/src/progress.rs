//! Progress on standard error. Quick work says nothing.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::output;

const TICK: Duration = Duration::from_millis(100);
const TERMINAL_DELAY: Duration = Duration::from_millis(500);
const LOG_INTERVAL: Duration = Duration::from_secs(3);

/// Does `work`, and says how it is going if it takes long. It has `steps` steps, or 0 if unknown.
pub fn show<T>(label: &str, steps: usize, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let count = if steps > 0 { "{bar:24} {pos} of {len}, " } else { "" };
    let style = ProgressStyle::with_template(&format!("{label}: {count}{{elapsed}}"));
    let bar = &ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    let (working, finished) = mpsc::channel::<()>();
    let report = move || {
        let lasts = |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        let terminal = ProgressDrawTarget::stderr();
        if terminal.is_hidden() {
            while lasts(LOG_INTERVAL) {
                let count = (steps > 0).then(|| format!("{} of {steps}, ", bar.position()));
                let seconds = bar.elapsed().as_secs();
                output::message(label, &format!("{}{seconds}s", count.unwrap_or_default()));
            }
        } else if lasts(TERMINAL_DELAY) {
            bar.set_draw_target(terminal);
            bar.enable_steady_tick(TICK);
        }
    };
    thread::scope(|scope| {
        scope.spawn(report);
        let _until_done = working;
        work(bar)
    })
}
