//! All that the editor asks of the desktop, so that tests can stand in for it. Time comes with egui's input.

use std::any::Any;
use std::path::{Path, PathBuf};

use super::audio::AudioFeed;
use koma_core::base::Message;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileMode {
    Open,
    OpenMany,
    /// Saves a file, with the name to suggest.
    Save(String),
    Folder,
}

#[derive(Clone, Debug)]
pub struct FileRequest {
    pub title: String,
    pub mode: FileMode,
    pub extensions: Vec<&'static str>,
    pub folder: Option<PathBuf>,
}

/// Takes the chosen paths, which are none if the user cancelled, or the reason why no dialog could be shown.
pub type Reply = Box<dyn FnOnce(Result<Vec<PathBuf>, Message>) + Send>;

pub trait Host {
    /// Returns at once; the reply may come from any thread.
    fn choose_files(&mut self, request: FileRequest, reply: Reply);

    /// `None` where settings cannot be kept.
    fn settings_folder(&self) -> Option<PathBuf>;

    /// The user's language, as a tag such as `ja-JP`.
    fn language(&self) -> Option<String> {
        None
    }

    /// Plays a feed for as long as the result is kept, or says why it cannot.
    fn open_speaker(&mut self, feed: AudioFeed) -> Result<Box<dyn Any>, Message>;

    /// Shows a file in the program that the system has for it, or says why it cannot.
    fn open_file(&mut self, path: &Path) -> Result<(), Message>;
}
