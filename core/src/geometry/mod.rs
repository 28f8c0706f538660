//! What a set and its standing props are to bodies and cameras: ground, rays, sweeps, marks and paths.
//!
//! Positions are in the world, in metres, unless a comment says otherwise.

mod body_size;
mod furniture;
mod ground;
mod marks;
mod mesh_pieces;
mod navigation;
mod nodes;
mod path;
mod piece;
mod prop_marks;
mod proposal;
mod receivers;
mod route_finding;
mod section;
mod shape;
mod solids;
mod surface;

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;

pub use body_size::BodySize;
pub use marks::set_marks;
pub(crate) use mesh_pieces::MeshPieces;
pub use navigation::Navigation;
pub(crate) use navigation::{NavPoint, ON_THE_MESH, Obstacle};
pub use nodes::{NodePoses, hinge_of};
pub use path::Path;
pub use piece::Owner;
pub use prop_marks::{MarkSource, prop_marks};
pub use proposal::{Proposal, propose_layout};
pub(crate) use route_finding::{Goal, PathRequest};
pub use shape::prepare_shape;
pub(crate) use solids::SolidScenery;
pub use solids::{Blocking, Hit, Solids};

use crate::model::Bounds;

/// The highest step that anyone takes, in metres.
pub const STEP_HEIGHT: f32 = 0.35;
/// The upward part of the normal of the steepest ground, which is at 45 degrees. It allows for rounding.
const MIN_GROUND_NORMAL: f32 = 0.7;

// parry3d and rerecast share an older glam than Koma's.
pub(crate) fn to_vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

fn from_vector(vector: Vector) -> Vec3 {
    vector.to_array().into()
}

pub(crate) fn to_aabb(bounds: Bounds) -> Aabb {
    Aabb::new(to_vector(bounds.min), to_vector(bounds.max))
}
