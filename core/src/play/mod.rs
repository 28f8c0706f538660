//! The one evaluator. Scrubbing, playing, thumbnails, export and games all ask a [`Player`] for a [`Frame`].

mod cues;
mod frame;
mod library;
mod player;
mod view;

pub use frame::{Backdrop, Caption, Captions, Figure, Frame, Lighting, Shot};
pub use library::{Asset, Library, Loaded};
pub use player::{Moment, Player};
pub use view::View;
