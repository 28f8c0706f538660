//! What the editor remembers between runs. None of it is in a project, and losing it loses no work.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use koma_core::formats::{AtomicFile, FileError};
use serde::de::DeserializeOwned;

use super::layout::Dock;

const RECENT_FILE: &str = "recent.ron";
const LAYOUT_FILE: &str = "layout.ron";
const STRINGS_FILE: &str = "strings.ron";
const MOST_RECENT: usize = 8;

pub(crate) struct Settings {
    folder: Option<PathBuf>,
    /// The latest comes first.
    pub(crate) recent: Vec<PathBuf>,
    /// Where the last file dialog was left.
    pub(super) last_folder: Option<PathBuf>,
    saved_layout: String,
}

impl Settings {
    /// Also gives the remembered layout. A damaged file is as good as none.
    pub(super) fn load(folder: Option<PathBuf>) -> (Self, Option<Dock>) {
        let mut settings = Self { folder, recent: Vec::new(), last_folder: None, saved_layout: String::new() };
        settings.recent = settings.read(RECENT_FILE).and_then(Result::ok).unwrap_or_default();
        let layout = settings.read(LAYOUT_FILE).and_then(Result::ok);
        (settings, layout)
    }

    /// The user's translations of the interface, from English.
    pub(super) fn string_table(&self) -> Result<HashMap<String, String>, FileError> {
        self.read(STRINGS_FILE).unwrap_or_else(|| Ok(HashMap::new()))
    }

    pub(super) fn remember_project(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.recent.retain(|recent| *recent != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
        if let Ok(text) = ron::to_string(&self.recent) {
            self.write(RECENT_FILE, &text);
        }
    }

    pub(super) fn remember_layout(&mut self, dock: &Dock) {
        if let Some(text) = ron::to_string(dock).ok().filter(|text| *text != self.saved_layout) {
            self.write(LAYOUT_FILE, &text);
            self.saved_layout = text;
        }
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Option<Result<T, FileError>> {
        let path = self.folder.as_ref()?.join(name);
        let text = std::fs::read_to_string(&path).ok()?;
        Some(ron::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| FileError::new(&path, error)))
    }

    /// A failure is not worth interrupting the artist for.
    fn write(&self, name: &str, text: &str) {
        let Some(folder) = &self.folder else { return };
        _ = std::fs::create_dir_all(folder).and_then(|()| {
            let file = AtomicFile::create(&folder.join(name))?;
            file.file().write_all(text.as_bytes())?;
            file.commit()
        });
    }
}
