//! The one evaluator. Scrubbing, playing, thumbnails, export and games all ask a [`Player`] for a [`Frame`].

mod actors;
mod cache;
mod camera;
mod checkpoints;
mod clear_view;
mod compiled_cut;
mod condition;
mod dialogue;
mod effects;
mod evaluator;
mod footing;
pub mod live;
mod messages;
mod moment;
mod overlays;
mod placement;
mod player;
mod queries;
mod resources;
mod route;
mod seeking;
mod sequence;
mod shot;
mod stage;
mod story;
mod variables;
mod walks;

pub use condition::Condition;
pub use moment::Moment;
pub use player::Player;
pub use queries::ClipSpan;
pub use route::{Decision, Route, RouteError};
pub use stage::{prop_base, stands_on_its_origin};
pub use story::Story;
pub use variables::Variables;
pub use walks::{SolvedWalk, WalkFault, WalkStep};
