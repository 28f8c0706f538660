//! Clocks, and the process's own figures.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// The time that a fraction of the others are under.
pub(crate) fn quantile(times: &[Duration], fraction: f32) -> Duration {
    let mut times = times.to_vec();
    times.sort();
    times[((times.len() - 1) as f32 * fraction).round() as usize]
}

pub(crate) fn median(times: &[Duration]) -> Duration {
    quantile(times, 0.5)
}

/// The median time of each piece of work. They take turns, so that a busy machine slows all alike.
pub(crate) fn side_by_side<const N: usize>(rounds: usize, mut works: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let times: Vec<[Duration; N]> = (0..rounds).map(|_| works.each_mut().map(timed)).collect();
    std::array::from_fn(|index| median(&times.iter().map(|round| round[index]).collect::<Vec<_>>()))
}

/// Megabytes in memory: `VmRSS` now, or `VmHWM` at most. Not a number, except on Linux.
pub(crate) fn megabytes(which: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(which)?.split_whitespace().nth(1)?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}

/// A command that starts this program again, for a part that must have its memory to itself.
pub(crate) fn alone(part: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(part).stderr(std::process::Stdio::inherit());
    Ok(command)
}
