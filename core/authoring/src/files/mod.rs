//! Writing files: whole or not at all, and never over a file that the work is read from.

mod asset_paths;
mod atomic;
mod digest;
#[cfg(test)]
pub(crate) mod failures;
mod guard;
mod messages;

pub use asset_paths::AssetPathOnDisk;
pub(crate) use asset_paths::{LineVoiceFile, ScriptVoiceFiles};
pub use atomic::{AtomicFile, abandon_writes};
pub(crate) use atomic::{disk_step, remove_abandoned};
pub(crate) use digest::file_digest;
pub use guard::WriteGuard;
pub(crate) use guard::write_error;

/// A name as part of a file's, on any system.
pub(crate) fn file_stem(name: &str, fallback: &str) -> String {
    let words: Vec<&str> = name
        .split(|letter: char| !(letter.is_alphanumeric() || letter == '_'))
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() { fallback.into() } else { words.join("-").chars().take(60).collect() }
}
