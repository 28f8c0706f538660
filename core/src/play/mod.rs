//! The one evaluator. Scrubbing, playing, thumbnails, export and games all ask a [`Player`] for a [`Frame`].

mod backdrop;
mod compile;
mod frame;
mod library;
mod memory;
mod player;
mod stage;
mod view;

pub use backdrop::Backdrop;
pub use frame::{Caption, Captions, Figure, Frame, Lighting, Shot};
pub(crate) use library::builtin_model;
pub use library::{Asset, Library, Loaded};
pub use player::{ClipSpan, Moment, Player};
pub use view::View;
