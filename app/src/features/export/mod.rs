//! The dialogs that export a scene, hand it to other tools, collect a project and bake a character.
//!
//! What writes the files is in `services::export`, which the command line uses too.

pub(crate) mod bake;
pub(crate) mod collect;
pub(crate) mod interchange;
mod messages;
mod preflight;
pub(crate) mod video;
