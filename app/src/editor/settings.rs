//! What the editor remembers between runs. None of it is in a project, and losing it loses no work.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use koma_authoring::files::WriteGuard;
use koma_core::formats::FileError;
use serde::de::DeserializeOwned;

use super::layout::{Dock, Workspace};
use super::preferences::Preferences;

const RECENT_FILE: &str = "recent.ron";
const PREFERENCES_FILE: &str = "preferences.ron";
const STRINGS_FILE: &str = "strings.ron";
const MOST_RECENT: usize = 8;

pub(crate) struct Settings {
    folder: Option<PathBuf>,
    /// The latest comes first.
    pub(crate) recent: Vec<PathBuf>,
    /// Where the last file dialog was left.
    pub(super) last_folder: Option<PathBuf>,
    pub(super) preferences: Preferences,
    /// As they were last written.
    layouts: HashMap<Workspace, String>,
}

impl Settings {
    /// A damaged file is as good as none.
    pub(super) fn load(folder: Option<PathBuf>) -> Self {
        let (recent, last_folder, preferences, layouts) = Default::default();
        let mut settings = Self { folder, recent, last_folder, preferences, layouts };
        settings.recent = settings.read(RECENT_FILE).and_then(Result::ok).unwrap_or_default();
        settings.preferences = settings.read(PREFERENCES_FILE).and_then(Result::ok).unwrap_or_default();
        settings
    }

    /// As the artist left it, or else as it comes.
    pub(super) fn layout(&self, workspace: Workspace) -> Dock {
        let kept = self.layouts.get(&workspace).and_then(|text| ron::from_str(text).ok());
        let kept = kept.or_else(|| self.read(workspace.file_name())?.ok());
        kept.filter(super::layout::is_complete).unwrap_or_else(|| workspace.default_layout())
    }

    pub(super) fn remember_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
        ron::to_string(&preferences).into_iter().for_each(|text| self.write(PREFERENCES_FILE, &text));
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

    pub(super) fn remember_layout(&mut self, workspace: Workspace, dock: &Dock) {
        if let Some(text) = ron::to_string(dock).ok().filter(|text| Some(text) != self.layouts.get(&workspace)) {
            self.write(workspace.file_name(), &text);
            self.layouts.insert(workspace, text);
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
        _ = WriteGuard::default().write(&folder.join(name), text.as_bytes());
    }
}
