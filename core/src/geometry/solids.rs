//! All that stands still in a scene at one time, and the rays and sweeps against it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use glam::{Affine3A, IVec4, Vec3};
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast, ShapeCastOptions, cast_shapes};
use parry3d::shape::Capsule;

use super::piece::{Face, Piece};
use super::shape::ModelShape;
use super::{BodySize, NodePoses, Owner, STEP_HEIGHT, from_vector, to_aabb, to_vector};
use crate::base::RecentCache;
use crate::document::{Actor, Id, SetLayout, Solidity};
use crate::model::{Bounds, Model};

/// Metres. A prop that is narrower than this is furniture, and a wider one may be a platform or a stair.
const MIN_PLATFORM_WIDTH: f32 = 1.0;
/// Metres. What is lower than this, such as a rug or a coin, is in nobody's way.
pub(super) const MIN_OBSTACLE_HEIGHT: f32 = 0.12;
/// The share of a body's radius that must never be in anything. The rest is sleeves and hair.
const TRUNK: f32 = 0.6;

/// Which surfaces a ray or a sweep stops at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocking {
    /// All that cannot be seen through, from either side. That includes leaves, and leaves out glass.
    Sight,
    /// The same, but only from a side that is drawn, as a pointer meets things.
    Pointer,
    /// All that a body cannot pass through. What moves during the cut gives way.
    Bodies,
}

/// Where a ray or a sweep meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Metres travelled.
    pub distance: f32,
    /// The point on the surface.
    pub point: Vec3,
    /// Of unit length, on the side that was met.
    pub normal: Vec3,
    /// The surface was met from a side that is not drawn, as it is from inside a wall.
    pub is_from_behind: bool,
    /// What the surface belongs to.
    pub owner: Owner,
}

/// A set's model where it stands. It is shared by all cuts that have it alike, whatever their props do.
#[derive(Default)]
pub(crate) struct SolidScenery {
    pub(super) pieces: Vec<Piece>,
    hierarchy: Bvh,
}

/// The scenery, the standing props and the plain ground.
pub struct Solids {
    pub(super) scenery: Arc<SolidScenery>,
    pub(super) props: Vec<Piece>,
    /// The height of the endless plain ground, if there is one.
    pub(super) floor: Option<f32>,
    /// The navigation meshes that were asked for lately.
    pub(super) meshes: RecentCache,
    /// The answers of [`Self::is_level_around`].
    pub(super) level_squares: Mutex<HashMap<IVec4, bool>>,
}

impl std::fmt::Debug for Solids {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Solids").field("floor", &self.floor).finish_non_exhaustive()
    }
}

impl SolidScenery {
    /// `moving` has the keys of the nodes that move or go during the cut.
    pub(crate) fn new(model: &Model, layout: &SetLayout, poses: &NodePoses, moving: &[String]) -> Self {
        let to_world = layout.to_affine();
        let mut world: Vec<Affine3A> = model.rest.world.iter().map(|node| to_world * *node).collect();
        poses.apply(model, layout, &mut world);
        let hidden = poses.hidden(model, layout);
        let gives_way = model.under(moving.iter().filter_map(|key| model.node_with_key(key)));
        let mut solidities = vec![Solidity::Automatic; model.nodes.len()];
        for (key, settings) in &layout.nodes {
            if let Some(node) = model.node_with_key(key) {
                solidities[node] = settings.solidity;
            }
        }
        for (index, node) in model.nodes.iter().enumerate() {
            if let Some(parent) = node.parent.filter(|_| solidities[index] == Solidity::Automatic) {
                solidities[index] = solidities[parent];
            }
        }

        let mut pieces = Vec::new();
        for (part, shape) in model.parts.iter().zip(&ModelShape::of(model).parts) {
            if let Some(shape) = shape.as_ref().filter(|_| hidden.binary_search(&part.node).is_err())
                && let Some(mut piece) = Piece::new(shape, world[part.node], Owner::Scenery(part.node))
            {
                piece.solidity = solidities[part.node];
                piece.gives_way = gives_way[part.node];
                pieces.push(piece);
            }
        }
        Self::of_pieces(pieces)
    }

    /// What gives way, made to stand in the way.
    pub(crate) fn only_what_moves(self) -> Self {
        let moving = self.pieces.into_iter().filter(|piece| piece.gives_way);
        Self::of_pieces(moving.map(Piece::standing_firm).collect())
    }

    fn of_pieces(pieces: Vec<Piece>) -> Self {
        let leaves = pieces.iter().map(|piece| to_aabb(piece.bounds)).enumerate();
        Self { hierarchy: Bvh::from_iter(BvhBuildStrategy::Binned, leaves), pieces }
    }
}

impl Blocking {
    fn stops_at(self, piece: &Piece, face: &Face, direction: Vec3) -> bool {
        match self {
            Self::Sight => face.surface.hides,
            Self::Pointer => face.surface.hides && (face.surface.is_two_sided || face.normal.dot(direction) < 0.0),
            Self::Bodies => face.surface.is_solid && !piece.gives_way,
        }
    }
}

impl Solids {
    pub(crate) fn new(scenery: Arc<SolidScenery>, floor: Option<f32>) -> Self {
        Self { scenery, props: Vec::new(), floor, meshes: RecentCache::default(), level_squares: Mutex::default() }
    }

    /// Nothing but an endless floor at a height.
    pub fn flat(height: f32) -> Self {
        Self::new(Arc::default(), Some(height))
    }

    /// A set's model alone, with its nodes at rest.
    pub fn of_scenery(model: &Model, layout: &SetLayout) -> Self {
        Self::new(SolidScenery::new(model, layout, &NodePoses::default(), &[]).into(), None)
    }

    pub(crate) fn add_prop(&mut self, actor: Id<Actor>, model: &Model, placement: Affine3A, is_solid: bool) {
        let size = model.bounds(&model.rest.world).map_or(Vec3::ZERO, |bounds| bounds.transformed(placement).size());
        for (part, shape) in model.parts.iter().zip(&ModelShape::of(model).parts) {
            let to_world = placement * model.rest.world[part.node];
            if let Some(mut piece) = shape.as_ref().and_then(|shape| Piece::new(shape, to_world, Owner::Prop(actor))) {
                piece.is_small = size.x.min(size.z) < MIN_PLATFORM_WIDTH;
                piece.solidity = if is_solid { Solidity::Automatic } else { Solidity::NotSolid };
                self.props.push(piece);
            }
        }
    }

    /// Whether there is nothing but the plain ground.
    pub fn is_flat(&self) -> bool {
        self.scenery.pieces.is_empty() && self.props.is_empty()
    }

    /// Whether any of its surfaces belongs to an owner.
    pub fn has(&self, owner: Owner) -> bool {
        self.scenery.pieces.iter().chain(&self.props).any(|piece| piece.owner == owner)
    }

    /// The box round the scenery and the props.
    pub fn bounds(&self) -> Option<Bounds> {
        self.scenery.pieces.iter().chain(&self.props).map(|piece| piece.bounds).reduce(Bounds::union)
    }

    /// The first surface within `reach` along a unit direction.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32, blocking: Blocking) -> Option<Hit> {
        self.first_hit(origin, direction, reach, &|piece, face| blocking.stops_at(piece, face, direction))
    }

    /// The first thing that hides one point from another, apart from the surfaces of owners that `ignores`.
    pub fn obstruction(&self, from: Vec3, to: Vec3, ignores: impl Fn(Owner) -> bool) -> Option<Hit> {
        let (direction, reach) = (to - from).normalize_and_length();
        self.first_hit(from, direction, reach, &|piece, face| face.surface.hides && !ignores(piece.owner))
    }

    pub(super) fn first_hit(
        &self,
        origin: Vec3,
        direction: Vec3,
        mut reach: f32,
        accepts: &dyn Fn(&Piece, &Face) -> bool,
    ) -> Option<Hit> {
        if !(origin + direction).is_finite() {
            return None;
        }
        let hit_at = |distance: f32, normal: Vec3, is_two_sided: bool, owner: Owner| {
            let is_back = normal.dot(direction) > 0.0;
            let normal = if is_back { -normal } else { normal };
            Hit {
                distance,
                point: origin + direction * distance,
                normal,
                is_from_behind: is_back && !is_two_sided,
                owner,
            }
        };
        let mut nearest = None;
        let to_floor = self.floor.map(|floor| (floor - origin.y) / direction.y);
        if let Some(distance) = to_floor.filter(|distance| (0.0..=reach).contains(distance)) {
            nearest = Some(hit_at(distance, Vec3::Y, false, Owner::Floor));
            reach = distance;
        }

        let ray = Ray::new(to_vector(origin), to_vector(direction));
        let pieces = &self.scenery.pieces;
        let of_scenery = self.scenery.hierarchy.cast_ray(&ray, reach, |index, reach| {
            pieces[index as usize].cast_ray(origin, direction, reach, accepts).map(|(distance, _)| distance)
        });
        let of_scenery = of_scenery.map(|(index, _)| &pieces[index as usize]);
        for piece in of_scenery.into_iter().chain(&self.props) {
            if to_aabb(piece.bounds).intersects_local_ray(&ray, reach)
                && let Some((distance, face)) = piece.cast_ray(origin, direction, reach, accepts)
            {
                nearest = Some(hit_at(distance, face.normal, face.surface.is_two_sided, piece.owner));
                reach = distance;
            }
        }
        nearest
    }

    /// Visits every face that may reach into a box.
    pub(super) fn visit_faces(&self, bounds: Bounds, visit: &mut dyn FnMut(&Piece, &Face)) {
        let aabb = to_aabb(bounds);
        let of_scenery = self.scenery.hierarchy.intersect_aabb(&aabb).map(|index| &self.scenery.pieces[index as usize]);
        for piece in of_scenery.chain(self.props.iter().filter(|piece| piece.bounds.overlaps(bounds))) {
            piece.visit_faces(bounds, visit);
        }
    }

    /// The first surface that a ball meets on its way from one point to another, which may be the same. The plain ground
    /// is left out.
    pub fn sweep_ball(&self, from: Vec3, to: Vec3, radius: f32, blocking: Blocking) -> Option<Hit> {
        self.sweep([from, from], radius, to - from, blocking)
    }

    /// The first thing that a body's trunk meets, above the height of a step, as its feet go from one point to another.
    /// With both the same, it is what the body stands in.
    pub fn sweep_body(&self, from: Vec3, to: Vec3, body: BodySize) -> Option<Hit> {
        let radius = TRUNK * body.radius;
        let low = STEP_HEIGHT + radius;
        let high = (body.headroom() - radius).max(low);
        self.sweep([from + Vec3::Y * low, from + Vec3::Y * high], radius, to - from, Blocking::Bodies)
    }

    /// Moves a capsule, given by the ends of its axis, along an offset.
    pub(super) fn sweep(&self, axis: [Vec3; 2], radius: f32, offset: Vec3, blocking: Blocking) -> Option<Hit> {
        let [low, high] = axis;
        let reached =
            Bounds::around([low, high, low + offset, high + offset]).filter(|_| (low + offset).is_finite())?;
        let capsule = Capsule::new(to_vector(low), to_vector(high), radius);
        // A body that stands still needs a direction all the same.
        let (direction, mut reach) = offset.normalize_and_length();
        let mut nearest = None;
        self.visit_faces(reached.grown(radius), &mut |piece, face| {
            if !blocking.stops_at(piece, face, direction) {
                return;
            }
            let options = ShapeCastOptions::with_max_time_of_impact(reach);
            let still = to_vector(Vec3::ZERO);
            let origin = Pose::IDENTITY;
            let cast = cast_shapes(&origin, still, &face.triangle(), &origin, to_vector(direction), &capsule, options);
            if let Ok(Some(hit)) = cast {
                reach = hit.time_of_impact;
                let normal = from_vector(hit.normal1).normalize_or(face.normal);
                nearest = Some(Hit {
                    distance: reach,
                    point: from_vector(hit.witness1),
                    normal,
                    is_from_behind: !face.surface.is_two_sided && normal.dot(face.normal) < 0.0,
                    owner: piece.owner,
                });
            }
        });
        nearest
    }

    /// What a point is inside of: most ways out of it meet the back of a surface. Buildings often have no floor or rear
    /// wall. Scenery that is drawn from both sides may be a room, and so encloses nothing.
    pub fn enclosure(&self, point: Vec3) -> Option<Owner> {
        // A little askew, so that no ray runs along a wall or through an edge.
        let ways = Vec3::AXES.map(|axis| (axis + Vec3::new(0.013, 0.027, 0.019)).normalize());
        let hits = ways.into_iter().flat_map(|way| [way, -way]).filter_map(|way| {
            self.first_hit(point, way, f32::MAX, &|_, face| face.surface.is_solid && face.surface.hides)
        });
        hits.filter(|hit| hit.is_from_behind).nth(3).map(|hit| hit.owner)
    }
}
