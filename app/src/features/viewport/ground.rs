//! The ground that paths and people are put on: the set's own, with its stairs and storeys, or else a level.

use egui::Pos2;
use glam::Vec3;
use koma_core::document::{Actor, Id};
use koma_core::frame::Cutaway;
use koma_core::geometry::{Blocking, Solids};

use crate::session::Session;
use crate::session::surfaces::{PointerRay, Support, Surfaces};
use crate::ui::screen::Screen;

/// Metres. A drag in the top view climbs onto a platform that is no higher than this.
const PLATFORM_HEIGHT: f32 = 1.3;
/// Metres up or down within which a point belongs to some ground.
const STOREY_HEIGHT: f32 = 2.6;

pub(super) struct Ground {
    /// `None` where the set is only a picture, or for someone who hovers.
    surfaces: Option<Surfaces>,
    /// The height that is taken where the set gives none.
    level: f32,
    cutaway: Option<Cutaway>,
    is_from_above: bool,
}

impl Ground {
    /// The ground for something that is now at a height.
    pub(super) fn at_level(session: &Session, level: f32) -> Self {
        Self {
            surfaces: session.scene().solid.then(|| session.surfaces()),
            level,
            cutaway: session.shown_cutaway().filter(|_| session.play_mode.is_none()),
            is_from_above: session.view.top().is_some(),
        }
    }

    /// The ground that an actor walks on.
    pub(super) fn of_actor(session: &Session, actor: Id<Actor>) -> Self {
        let player = session.player();
        let mut ground = Self::at_level(session, player.position(&session.moment(), actor).unwrap_or_default().y);
        ground.surfaces.take_if(|_| !player.state_of(Some(actor), session.playhead()).actor(actor).place.grounded);
        ground
    }

    fn solids(&self) -> Option<&Solids> {
        self.surfaces.as_ref().map(Surfaces::solids)
    }

    /// The height of the set's ground within a step of a point.
    pub(super) fn height_at(&self, point: Vec3) -> Option<f32> {
        Some(self.solids()?.ground(point)?.point.y)
    }

    /// How far can be seen along a unit direction, up to `reach`.
    pub(super) fn sight(&self, eye: Vec3, direction: Vec3, reach: f32) -> f32 {
        let wall = self.solids().and_then(|solids| solids.cast_ray(eye, direction, reach, Blocking::Sight));
        wall.map_or(reach, |wall| wall.distance)
    }

    /// The ground that is seen under the pointer, or that at the foot of the wall or the furniture there.
    pub(super) fn under(&self, screen: &Screen, pointer: Pos2) -> Option<Vec3> {
        let ray = PointerRay { origin: screen.view.eye, direction: screen.ray(pointer), cutaway: self.cutaway };
        let of_the_set = self.surfaces.as_ref().and_then(|surfaces| surfaces.resting_place(ray, Support::Ground));
        of_the_set.or_else(|| ray.at_height(self.level))
    }

    /// Where something on the ground goes when it is dragged.
    ///
    /// From above it travels there, up stairs and under tables. Taking what is seen would lift it onto every shelf.
    pub(super) fn dragged(&self, from: Vec3, screen: &Screen, pointer: Pos2) -> Option<Vec3> {
        let Some(surfaces) = self.surfaces.as_ref().filter(|_| self.is_from_above) else {
            return self.under(screen, pointer);
        };
        let to = on_level(screen, pointer, from.y)?;
        let point = to + Vec3::Y * surfaces.rise(from, to - from, Support::Ground);
        let is_inside = surfaces.solids().enclosure(point + Vec3::Y * 0.2).is_some();
        let platform = self.under(screen, pointer).filter(|top| is_inside && top.y - point.y < PLATFORM_HEIGHT);
        Some(platform.unwrap_or(point))
    }

    /// A point, raised or lowered onto the ground of its storey.
    pub(super) fn near(&self, point: Vec3) -> Vec3 {
        let ground = self.solids().and_then(|solids| solids.nearest_ground(point)).map(|ground| ground.point);
        ground.filter(|ground| (ground.y - point.y).abs() < STOREY_HEIGHT).unwrap_or(point)
    }
}

/// The point under the pointer at some height.
pub(super) fn on_level(screen: &Screen, pointer: Pos2, height: f32) -> Option<Vec3> {
    PointerRay { origin: screen.view.eye, direction: screen.ray(pointer), cutaway: None }.at_height(height)
}
