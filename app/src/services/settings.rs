//! What the editor remembers between runs. None of it is in a project, and losing it loses no work.

use std::path::{Path, PathBuf};

use koma_authoring::files::WriteGuard;
use koma_core::base::Message;
use koma_core::formats::FileError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const RECENT_FILE: &str = "recent.ron";
const PREFERENCES_FILE: &str = "preferences.ron";
const MAX_RECENT: usize = 8;

pub(crate) struct Settings {
    folder: Option<PathBuf>,
    /// The projects that were opened or saved, the latest first.
    pub(crate) recent: Vec<PathBuf>,
    /// Where the last file dialog was left.
    pub(crate) last_folder: Option<PathBuf>,
    pub(crate) preferences: Preferences,
    /// Whether the interface is in Japanese: by the preferences, or else by the system.
    pub(crate) is_japanese: bool,
}

impl Settings {
    pub(crate) fn load(folder: Option<PathBuf>) -> Self {
        let mut settings = Self {
            folder,
            recent: Vec::new(),
            last_folder: None,
            preferences: Preferences::default(),
            is_japanese: false,
        };
        settings.recent = settings.read_or_ignore(RECENT_FILE).unwrap_or_default();
        settings.preferences = settings.read_or_ignore(PREFERENCES_FILE).unwrap_or_default();
        settings
    }

    /// The language to show samples in. `None` for English.
    pub(crate) fn preferred_language(&self) -> Option<String> {
        self.is_japanese.then(|| "ja".into())
    }

    pub(crate) fn remember_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
        if let Ok(text) = ron::to_string(&preferences) {
            self.write(PREFERENCES_FILE, &text);
        }
    }

    /// `None` where nothing is remembered.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn remember_project(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.recent.retain(|recent| *recent != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
        if let Ok(text) = ron::to_string(&self.recent) {
            self.write(RECENT_FILE, &text);
        }
    }

    /// A damaged file is as good as none.
    pub(crate) fn read_or_ignore<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.read(name)?.inspect_err(|error| tracing::warn!("a setting is ignored: {error}")).ok()
    }

    pub(super) fn read<T: DeserializeOwned>(&self, name: &str) -> Option<Result<T, FileError>> {
        let path = self.folder.as_ref()?.join(name);
        let text = std::fs::read_to_string(&path).ok()?;
        Some(
            ron::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|error| FileError::new(&path, Message::verbatim(error))),
        )
    }

    /// A failure is not worth interrupting the artist for, and is only logged.
    pub(crate) fn write(&self, name: &str, text: &str) {
        let Some(folder) = &self.folder else { return };
        if let Err(error) = WriteGuard::default().write(&folder.join(name), text.as_bytes()) {
            tracing::warn!("a setting was not kept: {error}");
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Language {
    #[default]
    System,
    English,
    Japanese,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) language: Language,
    pub(crate) is_light: bool,
    /// Per cent of the size that the system asks for.
    pub(crate) scale: u32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { language: Language::System, is_light: false, scale: 100 }
    }
}
