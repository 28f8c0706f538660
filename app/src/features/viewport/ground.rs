//! The ground under the pointer: the set's own, with its stairs and storeys, or else a level.

use std::sync::Arc;

use egui::Pos2;
use glam::Vec3;
use koma_core::document::{Actor, Id};
use koma_core::frame::Cutaway;
use koma_core::geometry::{Blocking, Solids};

use crate::session::Session;
use crate::ui::screen::Screen;

/// The farthest ground from a low view, in metres. Near the horizon a small slip of the pointer would be a walk of minutes.
const MAX_DISTANCE: f32 = 60.0;
/// Metres out from a wall that is pointed at, where someone can stand.
const FROM_A_WALL: f32 = 0.4;
/// Metres between the places at which a drag in the top view feels for the ground. It is less than a stair's tread.
const STRIDE: f32 = 0.12;
const MAX_STRIDES: f32 = 300.0;
/// Metres up or down within which a point belongs to some ground, and a drag climbs onto a platform.
const SAME_STOREY: f32 = 1.3;

pub(super) struct Ground {
    solids: Arc<Solids>,
    /// The height that is taken where the set has no ground.
    level: f32,
    cutaway: Option<Cutaway>,
    is_from_above: bool,
}

impl Ground {
    /// The ground for something that is now at a height. In play mode it is that of the scene's first frame.
    pub(super) fn at_level(session: &Session, level: f32) -> Self {
        let player = session.player();
        let moment = if session.play_mode.is_some() { player.moment_at(0) } else { session.moment() };
        let solids = Some(&moment).filter(|_| player.scene().solid).map(|moment| player.solids(moment));
        Self {
            solids: solids.unwrap_or_else(|| Solids::flat(level).into()),
            level,
            cutaway: session.shown_cutaway().filter(|_| session.play_mode.is_none()),
            is_from_above: session.view.top().is_some(),
        }
    }

    /// The ground that an actor walks on. One who hovers keeps to their own level.
    pub(super) fn of_actor(session: &Session, actor: Id<Actor>) -> Self {
        let player = session.player();
        let level = player.position(&session.moment(), actor).unwrap_or_default().y;
        let ground = Self::at_level(session, level);
        let is_grounded = player.state_of(Some(actor), session.playhead()).actor(actor).place.grounded;
        if is_grounded { ground } else { Self { solids: Solids::flat(level).into(), ..ground } }
    }

    pub(super) fn solids(&self) -> &Solids {
        &self.solids
    }

    /// The ground that is seen under the pointer, or that at the foot of the wall or the furniture there.
    pub(super) fn under(&self, screen: &Screen, pointer: Pos2) -> Option<Vec3> {
        let eye = screen.view.eye;
        let ray = screen.ray(pointer);
        let reach = reach(screen, self.level);
        let skipped = self.cutaway.map_or(0.0, |cutaway| distance_through(cutaway, eye, ray)).min(reach);
        let hit = self.solids.cast_ray(eye + ray * skipped, ray, reach - skipped, Blocking::Pointer);
        let ground = hit.and_then(|hit| {
            if hit.normal.y > 0.5 {
                return self.solids.ground_below(hit.point);
            }
            let tread = self.solids.ground(hit.point - hit.normal * 0.02).filter(|tread| tread.point.y > hit.point.y);
            tread.or_else(|| self.solids.ground_below(hit.point + hit.normal * FROM_A_WALL))
        });
        ground.map(|ground| ground.point).or_else(|| on_level(screen, pointer, self.level))
    }

    /// Where something on the ground goes when it is dragged.
    ///
    /// From above it travels there, up stairs and under tables. Taking what is seen would lift it onto every shelf.
    pub(super) fn dragged(&self, from: Vec3, screen: &Screen, pointer: Pos2) -> Option<Vec3> {
        if !self.is_from_above {
            return self.under(screen, pointer);
        }
        let to = on_level(screen, pointer, from.y)?;
        let strides = (from.distance(to) / STRIDE).ceil().clamp(1.0, MAX_STRIDES);
        let mut point = from;
        for stride in 1..=strides as u32 {
            point = from.lerp(to, stride as f32 / strides).with_y(point.y);
            point = self.solids.ground(point).map_or(point, |ground| ground.point);
        }
        let point = self.solids.ground_below(point).map_or(point, |ground| ground.point);
        let is_inside = self.solids.enclosure(point + Vec3::Y * 0.2).is_some();
        let platform = self.under(screen, pointer).filter(|top| is_inside && top.y - point.y < SAME_STOREY);
        Some(platform.unwrap_or(point))
    }

    /// A point, raised or lowered onto the ground of its storey.
    pub(super) fn near(&self, point: Vec3) -> Vec3 {
        let ground = self.solids.nearest_ground(point).map(|ground| ground.point);
        ground.filter(|ground| (ground.y - point.y).abs() < 2.0 * SAME_STOREY).unwrap_or(point)
    }
}

/// How far off the ground at some height can be pointed at.
fn reach(screen: &Screen, height: f32) -> f32 {
    MAX_DISTANCE.max(4.0 * (screen.view.eye.y - height).abs())
}

/// The point under the pointer at some height.
pub(super) fn on_level(screen: &Screen, pointer: Pos2, height: f32) -> Option<Vec3> {
    let eye = screen.view.eye;
    let ray = screen.ray(pointer);
    let distance = Some((height - eye.y) / ray.y).filter(|distance| (0.0..reach(screen, height)).contains(distance))?;
    Some((eye + ray * distance).with_y(height))
}

/// How far a ray goes before it leaves the part that is cut away. It is zero from outside that.
fn distance_through(cutaway: Cutaway, origin: Vec3, ray: Vec3) -> f32 {
    if !cutaway.removes(origin) {
        return 0.0;
    }
    let to_plane = cutaway.normal.dot(cutaway.point - origin) / cutaway.normal.dot(ray);
    let to_floor = (cutaway.floor - origin.y) / ray.y;
    [to_plane, to_floor].into_iter().filter(|distance| *distance >= 0.0).fold(f32::MAX, f32::min)
}
