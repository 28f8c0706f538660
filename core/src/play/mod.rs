//! The one evaluator. Scrubbing, playing, thumbnails, export and games all ask a [`Player`] for a [`Frame`].

mod camera;
mod checkpoints;
mod company;
mod dialogue;
mod effects;
mod entry;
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

pub use moment::Moment;
pub use player::{ClipSpan, Player};
pub use route::{Decision, Route, RouteError};
pub use story::Story;
pub use variables::Variables;
