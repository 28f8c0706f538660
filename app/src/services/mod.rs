//! What the features stand on: background jobs, files, pictures, sound, dialogs and the list of commands.
//!
//! A service that needs the session as well as its own state is a module of functions that take an [`EditorContext`].

pub(crate) mod audio;
pub(crate) mod checks;
pub(crate) mod commands;
mod context;
pub(crate) mod dialogs;
pub(crate) mod edit_jobs;
pub mod export;
pub(crate) mod export_job;
pub(crate) mod file_dialog;
pub(crate) mod file_kind;
mod file_watcher;
pub(crate) mod host;
pub(crate) mod jobs;
pub(crate) mod loading;
pub(crate) mod log;
mod messages;
pub(crate) mod own_wording;
pub(crate) mod picture;
pub(crate) mod recovery;
pub(crate) mod render_thread;
pub(crate) mod scenery;
pub(crate) mod set_drop_zones;
pub(crate) mod settings;
pub(crate) mod settling;
pub(crate) mod thumbnails;

pub(crate) use context::{EditorContext, Services};
