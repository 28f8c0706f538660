//! What the pointer meets, and where a thing that is put there comes to rest.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use koma_core::document::{Actor, Id};
use koma_core::frame::Cutaway;
use koma_core::geometry::{Blocking, Hit, Owner, STEP_HEIGHT, Solids};
use koma_core::model::Model;
use koma_core::play::stands_on_its_origin;

use super::Session;
use crate::ui::screen::Screen;

/// Metres. On the plain ground near the horizon, a small slip of the pointer would be a long way.
const MAX_FLOOR_DISTANCE: f32 = 60.0;
/// The upward part of the normal of the steepest surface that a thing stays on.
const MIN_LEVEL_NORMAL: f32 = 0.7;
/// Metres from a wall at which a thing that is let go on it comes down.
const WALL_CLEARANCE: f32 = 0.3;
/// Metres between the places at which the ground is felt for along a drag, and the most such places.
const STRIDE: f32 = 0.1;
const MAX_STRIDES: f32 = 300.0;
/// The most surfaces that a ray passes because they are ignored or cut away.
const MAX_PASSED: usize = 64;

/// A line of sight through the viewport.
#[derive(Clone, Copy)]
pub(crate) struct PointerRay {
    pub(crate) origin: Vec3,
    /// Of unit length.
    pub(crate) direction: Vec3,
    /// What the picture leaves out of the scenery, which the pointer passes through.
    pub(crate) cutaway: Option<Cutaway>,
}

/// What a thing can rest on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Support {
    /// What people stand on.
    Ground,
    /// That, and furniture too.
    AnySurface,
}

/// The set and the standing props as they were at one time, so that a drag does not meet what it has itself moved.
#[derive(Clone)]
pub(crate) struct Surfaces {
    solids: Arc<Solids>,
    ignored: Vec<Id<Actor>>,
}

impl Session {
    /// At the playhead, or in play mode on the scene's first frame.
    pub(crate) fn surfaces(&self) -> Surfaces {
        let moment = if self.play_mode.is_some() { self.player.moment_at(0) } else { self.moment() };
        Surfaces { solids: self.player.solids(&moment), ignored: Vec::new() }
    }

    /// Where a ray meets the plain ground or the scenery, with its doors as they stand at the playhead.
    pub(crate) fn set_hit(&self, ray: PointerRay) -> Option<Hit> {
        let moving = self.player.moving_scenery(&self.moment());
        let stands_still = |owner: Owner| {
            matches!(owner, Owner::Scenery(_)) && !moving.as_ref().is_some_and(|moving| moving.has(owner))
        };
        let still = self.surfaces().cast_among(ray, stands_still);
        let moved = moving.and_then(|moving| Surfaces { solids: moving.into(), ignored: Vec::new() }.cast(ray));
        still
            .into_iter()
            .chain(moved)
            .min_by(|a, b| a.point.distance(ray.origin).total_cmp(&b.point.distance(ray.origin)))
    }

    /// The line of sight through a point of the viewport.
    pub(crate) fn ray(&self, screen: &Screen, point: egui::Pos2) -> PointerRay {
        PointerRay { origin: screen.view.eye, direction: screen.ray(point), cutaway: self.shown_cutaway() }
    }

    /// Where a thing would come to rest under the pointer, while that is in the viewport.
    pub(crate) fn pointed_place(&self, support: Support) -> Option<Vec3> {
        self.surfaces().resting_place(self.pointer_ray?, support)
    }
}

impl PointerRay {
    /// Where it meets a level plane.
    pub(crate) fn at_height(self, height: f32) -> Option<Vec3> {
        let distance = (height - self.origin.y) / self.direction.y;
        let reach = MAX_FLOOR_DISTANCE.max(4.0 * (self.origin.y - height).abs());
        (0.0..reach).contains(&distance).then(|| (self.origin + self.direction * distance).with_y(height))
    }
}

impl Surfaces {
    pub(crate) fn ignoring(&self, props: Vec<Id<Actor>>) -> Self {
        Self { solids: Arc::clone(&self.solids), ignored: props }
    }

    pub(crate) fn solids(&self) -> &Solids {
        &self.solids
    }

    fn counts(&self, owner: Owner) -> bool {
        !matches!(owner, Owner::Prop(prop) if self.ignored.contains(&prop))
    }

    /// The first surface that can be seen along a ray.
    pub(crate) fn cast(&self, ray: PointerRay) -> Option<Hit> {
        self.cast_among(ray, |owner| self.counts(owner))
    }

    /// The same among the plain ground and the surfaces whose owners pass `counts`.
    fn cast_among(&self, ray: PointerRay, counts: impl Fn(Owner) -> bool) -> Option<Hit> {
        let mut origin = ray.origin;
        for _ in 0..MAX_PASSED {
            let hit = self.solids.cast_ray(origin, ray.direction, f32::MAX, Blocking::Pointer)?;
            match hit.owner {
                Owner::Floor => return ray.at_height(0.0).map(|point| Hit { point, ..hit }),
                Owner::Scenery(_) if ray.cutaway.is_some_and(|cutaway| cutaway.removes(hit.point)) => {}
                owner if counts(owner) => return Some(hit),
                _ => {}
            }
            origin = hit.point + ray.direction * 1e-3;
        }
        None
    }

    /// The surface under the pointer, or the one below it if that is a wall or cannot bear the thing.
    pub(crate) fn resting_place(&self, ray: PointerRay, support: Support) -> Option<Vec3> {
        let hit = self.cast(ray)?;
        let is_level = hit.normal.y >= MIN_LEVEL_NORMAL;
        if is_level && support == Support::AnySurface {
            return Some(hit.point);
        }
        // Lowered by a step, since the ground is looked for from that much higher.
        let clear = if is_level { hit.point + Vec3::Y * 0.01 } else { hit.point + hit.normal * WALL_CLEARANCE };
        self.below(clear - Vec3::Y * STEP_HEIGHT, support).map(|hit| hit.point)
    }

    /// The surface that is within a step of a point.
    pub(crate) fn under(&self, point: Vec3, support: Support) -> Option<Hit> {
        match support {
            Support::Ground => self.solids.ground(point),
            Support::AnySurface => self.solids.support(point, |owner| self.counts(owner)),
        }
    }

    /// The highest surface that is no more than a step above a point.
    fn below(&self, point: Vec3, support: Support) -> Option<Hit> {
        let down = PointerRay { origin: point + Vec3::Y * STEP_HEIGHT, direction: Vec3::NEG_Y, cutaway: None };
        if support == Support::Ground { self.solids.ground_below(point) } else { self.cast(down) }
    }

    /// The metres that a thing rises as it is slid along the ground, up and down slopes and stairs. Over a gap it keeps its height.
    pub(crate) fn rise(&self, from: Vec3, shift: Vec3, support: Support) -> f32 {
        let strides = (shift.length() / STRIDE).ceil().min(MAX_STRIDES);
        let mut height = from.y;
        for stride in 1..=strides as u16 {
            let point = (from + shift * f32::from(stride) / strides).with_y(height);
            if let Some(hit) = self.under(point, support).or_else(|| self.below(point, support)) {
                height = hit.point.y;
            }
        }
        height - from.y
    }
}

/// How far a prop's origin is above the surface that it rests on, in metres.
pub(crate) fn origin_height(model: &Model, placement: Affine3A) -> f32 {
    if stands_on_its_origin(model, placement) {
        return 0.0;
    }
    let bounds = model.bounds(&model.world_transforms(&model.rest_pose(), placement));
    bounds.map_or(0.0, |bounds| placement.translation.y - bounds.min.y)
}
