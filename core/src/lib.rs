//! Everything needed to read, edit and play a Koma project. No GUI, no GPU and no wall clock.
//!
//! A game starts from [`Runtime`]. What is hidden from these pages is public only for the editor and the renderer, and may change.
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

#[doc(hidden)]
pub mod bake;
pub mod behavior;
pub mod color;
#[doc(hidden)]
pub mod crowd;
#[doc(hidden)]
pub mod direct;
pub mod document;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod effect;
pub mod face;
pub mod formats;
#[doc(hidden)]
pub mod lines;
#[doc(hidden)]
pub mod look;
pub mod model;
pub mod motion;
pub mod play;
mod pooled;
pub mod problems;
mod progress;
mod runtime;
pub mod samples;
pub mod sound;
#[doc(hidden)]
pub mod speech;
pub mod text;
pub mod time;
mod words;

pub use pooled::Pooled;
pub use progress::Progress;
pub use runtime::{NoSuchScene, Runtime};
