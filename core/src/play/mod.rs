//! The one evaluator. Scrubbing, playing, thumbnails, export and games all ask a [`Player`] for a [`Frame`].

mod backdrop;
mod builtin;
mod camera;
mod checkpoints;
mod company;
mod dialogue;
mod effects;
mod entry;
mod frame;
mod library;
pub mod live;
mod memory;
mod moment;
mod overlays;
mod picture;
mod player;
mod reel;
mod route;
mod seeking;
mod stage;
mod story;
mod variables;
mod view;

pub use backdrop::{Backdrop, Interior, Weather};
pub(crate) use builtin::builtin_model;
pub use dialogue::{Caption, Captions};
pub(crate) use frame::hit_triangle;
pub use frame::{Baked, Figure, Frame, Instance, Lighting, Shot};
pub use library::{Asset, Library, Loaded};
pub use moment::Moment;
pub use overlays::{Crossing, Reveal, Title};
pub use player::{ClipSpan, Player};
pub use route::{Decision, Route, RouteError};
pub use story::Story;
pub use variables::Variables;
pub use view::View;
