//! The loaded assets of a project, and those that are built in.

mod builtin;
mod library;

pub use builtin::{PICTURES, builtin_model, melt, sheet_side};
pub use library::{Asset, Library};
