//! The one door through which a project changes, and the operations that go through it.

mod assets;
mod cuts;
mod history;
mod items;

pub use history::{Document, Gesture, Step};
