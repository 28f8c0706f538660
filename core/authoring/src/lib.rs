//! Making and changing a Koma project: edits and undo, the script director, checks, bakes and exports. No GUI.
//!
//! A game needs only `koma-core`. The operations on its saved types are extension traits here, and [`prelude`] has them all.

pub mod bake;
pub mod direct;
pub mod edit;
pub mod export;
pub mod files;
pub mod formats;
pub mod lines;
pub mod prelude;
pub mod problems;
pub mod project;
pub mod samples;
