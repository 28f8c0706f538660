//! Finds the sound files that may be voices.

use std::path::{Path, PathBuf};

use koma_core::base::words::spaced;
use koma_core::document::AssetKind;
use koma_core::formats::{FileError, describe_io_error, extensions};

use super::messages;

/// How many folders deep voices are looked for.
const DEPTH: usize = 8;

/// Sounds that Koma may not read. Each is still a line's recording, and keeps its place in a row of them.
const OTHER_SOUNDS: [&str; 9] = ["m4a", "aac", "aif", "aiff", "opus", "wma", "caf", "mp4", "webm"];

/// What lies beside a voice under its name.
const COMPANIONS: [&str; 3] = ["lab", "json", "txt"];

/// Sound files, in the order of their names with numbers read as numbers.
#[derive(Clone, Debug, Default)]
pub struct VoiceFiles {
    pub(super) sounds: Vec<VoiceFile>,
    /// Whatever else was among them, by name.
    pub(super) others: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct VoiceFile {
    pub(super) path: PathBuf,
    /// The path from the folder that was given, which it starts with, as in `voices/Hina/01.wav`.
    pub(super) name: String,
    pub(super) stem: String,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

impl VoiceFiles {
    /// The sounds among some files, and in some folders.
    pub fn among(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut files = Self::default();
        for path in paths {
            path.metadata().map_err(|error| FileError::new(path, describe_io_error(&error)))?;
            files.gather(path, path.file_name().unwrap_or_default().to_string_lossy().into(), DEPTH)?;
        }
        let padded = |word: &str| if word.starts_with(char::is_numeric) { format!("{word:0>12}") } else { word.into() };
        files
            .sounds
            .sort_by_cached_key(|file| spaced(&file.path.to_string_lossy()).split(' ').map(padded).collect::<Vec<_>>());
        files.others.sort();
        match paths.first().filter(|_| files.sounds.is_empty()) {
            Some(path) => Err(FileError::new(path, messages::voices_none_here())),
            None => Ok(files),
        }
    }

    fn gather(&mut self, path: &Path, name: String, depth: usize) -> Result<(), FileError> {
        if path.is_dir() && depth > 0 {
            for entry in path.read_dir().map_err(|error| FileError::new(path, describe_io_error(&error)))?.flatten() {
                let entry_name = entry.file_name().to_string_lossy().into_owned();
                if !entry_name.starts_with('.') {
                    self.gather(
                        &entry.path(),
                        format!("{name}/{entry_name}").trim_start_matches('/').into(),
                        depth - 1,
                    )?;
                }
            }
        } else if has_extension(path, extensions(AssetKind::Sound)) || has_extension(path, &OTHER_SOUNDS) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
            self.sounds.push(VoiceFile { path: path.into(), name, stem });
        } else if !has_extension(path, &COMPANIONS) {
            self.others.push(name);
        }
        Ok(())
    }
}
