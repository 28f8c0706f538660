//! What the editor's features and the command line stand on.

pub mod export;
pub(crate) mod file_kind;
pub(crate) mod jobs;
pub(crate) mod render_thread;
