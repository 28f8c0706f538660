//! Where a project's bytes come from, the assets that have been loaded, and those that are built in.

mod builtin;
mod folder_source;
mod library;
mod memory_source;
mod messages;

pub(crate) use builtin::placeholder_model;
pub use builtin::{PICTURES, builtin_model, melt, sheet_side};
pub use folder_source::FolderSource;
pub use library::{Asset, Library};
pub use memory_source::MemorySource;
