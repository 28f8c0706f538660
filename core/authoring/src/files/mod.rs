//! Writing files: whole or not at all, and never over a file that the work is read from.

mod atomic;
mod guard;

pub use atomic::{AtomicFile, abandon_writes};
pub(crate) use atomic::{disk_step, remove_abandoned};
pub use guard::WriteGuard;
pub(crate) use guard::write_error;

/// A name as part of a file's, on any system.
pub(crate) fn file_stem(name: &str, fallback: &str) -> String {
    let words: Vec<&str> =
        name.split(|own: char| !(own.is_alphanumeric() || own == '_')).filter(|own| !own.is_empty()).collect();
    if words.is_empty() { fallback.into() } else { words.join("-").chars().take(60).collect() }
}
