//! Everything needed to read, edit and play a Koma project. No GUI, no GPU and no wall clock.
//!
//! ```
//! use koma_core::play::{Library, Player};
//!
//! let project = koma_core::samples::default_sample();
//! let library = Library::load(&project);
//! let player = Player::new(&project, &project.scenes[0], &library);
//! let frame = player.frame(&player.moment_at(12));
//! assert_eq!(frame.shot.figures.len(), 3);
//! ```

pub mod bake;
pub mod behavior;
pub mod color;
pub mod crowd;
pub mod direct;
pub mod document;
pub mod edit;
pub mod effect;
pub mod face;
pub mod formats;
pub mod look;
pub mod model;
pub mod motion;
pub mod play;
pub mod problems;
mod progress;
pub mod samples;
pub mod sound;
pub mod speech;
pub mod text;
pub mod time;
mod words;

pub use progress::Progress;
