//! The one door through which a project changes, and the operations that go through it.

mod assets;
mod blocks;
mod boards;
mod clipping;
mod cuts;
mod history;
mod items;
mod joining;
mod keying;
mod scenes;
mod snapshot;
mod takes;
mod trees;
mod world;

pub use clipping::Clipping;
pub use history::{Document, Gesture, Step};
pub use trees::Branches;
