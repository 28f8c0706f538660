//! Cameras that are solved from what the actors really measure, and their moves.

mod clearance;
mod cutaway;
mod framing;
mod knot;
mod moves;
mod portrait;
mod shots;
mod silhouette;
mod steering;

pub(crate) use clearance::{Adjustment, Presence, Role, ShotSample, ShotSetting, dollied, wall_between};
pub(crate) use cutaway::{SightLine, fit_cutaway};
pub(crate) use framing::Depth;
pub use framing::{frame_bounds, frame_figure, frame_group, subject_bounds, three_quarter};
pub(crate) use knot::{KNOT_SECONDS, Knot};
pub(crate) use moves::apply_moves;
pub use portrait::PortraitSubject;
pub(crate) use shots::{ShotSubject, solve};
pub(crate) use silhouette::Silhouette;
pub(crate) use steering::{Planner, Station, Steering};
