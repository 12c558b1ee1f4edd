//! `cargo bench --bench growth [FILTER]`: time and memory for a large job, and for one ten times its
//! size. Where a job has two sizes, both grow together.

mod loading;
mod playing;

use std::time::Instant;

type Job = Box<dyn Fn()>;
/// What is done, its usual size, and how to make it at any size.
type Case = (&'static str, usize, fn(usize) -> Job);

fn main() {
    let filter = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let cases = loading::CASES.iter().chain(playing::CASES).filter(|case| case.0.contains(&filter));
    println!("| Job | Size | Milliseconds | Peak MB | Time at 10 × | Memory at 10 × |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for &(name, size, make) in cases {
        let [(seconds, bytes), large] =
            [(size, 10), (size * 10, 1)].map(|(size, times)| measure(&make(size), times));
        let (slower, larger) = (large.0 / seconds, large.1 / bytes);
        let (milliseconds, megabytes) = (seconds * 1e3, bytes / 1e6);
        println!(
            "| {name} | {size} | {milliseconds:.1} | {megabytes:.1} | {slower:.1} × | {larger:.1} × |"
        );
    }
}

/// The least seconds of several runs, and the most bytes that one holds. A small job is done several
/// `times` in a run, so that a busy machine interrupts it as often as a large one.
fn measure(job: &Job, times: u32) -> (f64, f64) {
    let run = |_| {
        let start = Instant::now();
        (0..times).for_each(|_| job());
        start.elapsed().as_secs_f64() / f64::from(times)
    };
    let bytes = allocation_counter::measure(job).bytes_max;
    ((0..7).map(run).fold(f64::INFINITY, f64::min), bytes as f64)
}
