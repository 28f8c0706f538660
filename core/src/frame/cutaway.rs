//! What is left out of the scenery so that a camera can see into a room.

use std::ops::Range;

use glam::Vec3;

use crate::base::Loaded;
use crate::model::Model;

/// A cut through the scenery, which takes away a wall or a roof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutaway {
    /// A point of the plane that cuts.
    pub point: Vec3,
    /// The plane's unit normal, towards what is taken away.
    pub normal: Vec3,
    /// Nothing at or under this height is taken away.
    pub floor: f32,
}

/// What a [`Cutaway`] does to one set beyond slicing it, so that the picture shows no sign of the cut.
#[derive(Clone, Debug, PartialEq)]
pub struct FittedCutaway {
    /// The cutaway that it holds for.
    pub cutaway: Cutaway,
    /// The scenery that it holds for.
    pub model: Loaded<Model>,
    /// The things that the plane passes through, in the order of their triangles.
    pub things: Vec<(TriangleRun, ThingFate)>,
    /// `None` where the set's own ground goes on towards the camera.
    pub floor: Option<FloorExtension>,
}

/// Triangles that follow one another in one of a model's parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TriangleRun {
    /// An index into [`Model::parts`].
    pub part: usize,
    /// A range of the indices of the part's mesh.
    pub indices: Range<u32>,
}

/// What becomes of a thing that a cutaway's plane passes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThingFate {
    /// All of it is drawn.
    Kept,
    /// None of it is drawn.
    Removed,
}

/// A room's floor, mirrored in a cutaway's plane so that it seems to go on towards the camera.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorExtension {
    /// The floor's triangles, in order.
    pub runs: Vec<TriangleRun>,
    /// How many times longer than the floor its image is, so as to reach the camera.
    pub stretch: f32,
}

impl Cutaway {
    /// Metres by which [`Self::floor`] is above the ground that a shot's subject stands on, so that rugs stay.
    pub const FLOOR_MARGIN: f32 = 0.02;

    /// Whether scenery at a point is taken away. A thing that is [kept](ThingFate::Kept) is drawn there all the same, but
    /// hides nobody.
    pub fn removes(&self, point: Vec3) -> bool {
        self.depth(point) > 0.0 && point.y > self.floor
    }

    /// Metres by which a point is on the side that is taken away.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.point)
    }
}
