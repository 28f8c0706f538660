//! The one door through which a project changes, and the operations that go through it.

mod assets;
mod blocks;
mod boards;
mod branching;
mod clipping;
mod cuts;
mod fitting;
mod history;
mod items;
mod joining;
mod keying;
mod renaming;
mod retiming;
mod scenes;
mod snapshot;
mod takes;
mod tracking;
mod trees;
mod world;

pub use clipping::Clipping;
pub(crate) use fitting::fitted_length;
pub use history::{Document, Gesture, Step};
pub use joining::JoinLoss;
pub use trees::Branches;
