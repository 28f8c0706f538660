//! What stands where on one frame, and what the camera sees of it.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use koma_core::base::View;
use koma_core::document::{Actor, Cut, Id, Lane, Set, ShotKind, State};
use koma_core::frame::Cutaway;
use koma_core::geometry::{Blocking, Owner, Solids};
use koma_core::play::Player;

use super::geometry::Solid;

/// The sine of the angle within which a camera is on the line, and so on neither side.
const ON_THE_LINE: f32 = 0.15;

pub(super) struct StageSnapshot {
    pub(super) view: View,
    pub(super) aspect: f32,
    pub(super) state: State,
    pub(super) set: Set,
    /// The actors and the props.
    pub(super) solids: Vec<Solid>,
    pub(super) scenery: Arc<Solids>,
    /// Doors and the like, where they are now.
    pub(super) moving_scenery: Option<Solids>,
    pub(super) cutaway: Option<Cutaway>,
    /// The faces of those who are no props.
    pub(super) faces: Vec<Face>,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) actor: Id<Actor>,
    /// The point between the eyes, in the world.
    pub(super) eyes: Vec3,
    /// In metres.
    pub(super) head_height: f32,
}

impl StageSnapshot {
    pub(super) fn at(player: &Player, frame: i64) -> Self {
        let moment = player.moment_at(frame);
        let scene = player.scene();
        let state = player.state(&moment);
        let set = scene.set_for(&state.scenery);
        let is_shown = |actor: &&Actor| {
            actor.crowd.is_none()
                && state.actor(actor.id).place.visible
                && !scene.lanes.disabled.contains(&Lane::Actor(actor.id))
                && !set.without.contains(&actor.id)
        };
        let mut solids = Vec::new();
        let mut faces = Vec::new();
        for (actor, figure) in scene
            .actors
            .iter()
            .filter(is_shown)
            .filter_map(|actor| Some((actor, player.pure_figure(&moment, actor.id)?)))
        {
            let head = figure.model.head_bounds(&figure.world).unwrap_or_else(|| figure.bounds());
            let marks = player.rig(actor.id).and_then(|rig| rig.face().landmarks());
            let eyes = marks.and_then(|marks| {
                Some((*figure.world.get(marks.node)? * marks.from_node.inverse()).translation.into())
            });
            if !actor.is_prop {
                faces.push(Face { actor: actor.id, eyes: eyes.unwrap_or(head.center()), head_height: head.size().y });
            }
            solids.push(Solid::new(figure));
        }
        Self {
            view: player.camera(&moment).view(),
            aspect: scene.aspect(),
            state,
            set,
            solids,
            scenery: player.solids(&moment),
            moving_scenery: player.moving_scenery(&moment),
            cutaway: player.cutaway(&moment),
            faces,
        }
    }

    pub(super) fn face(&self, actor: Id<Actor>) -> Option<Face> {
        self.faces.iter().find(|face| face.actor == actor).copied()
    }

    pub(super) fn is_cut_away(&self, point: Vec3) -> bool {
        self.cutaway.is_some_and(|cutaway| cutaway.removes(point))
    }

    /// Whether the camera has ground over it, and none under it.
    pub(super) fn is_buried(&self) -> bool {
        let eye = self.view.eye;
        let under = self.scenery.cast_ray(eye + Vec3::Y * 0.02, Vec3::NEG_Y, f32::MAX, Blocking::Pointer);
        under.is_none()
            && !self.is_cut_away(eye)
            && self.scenery.nearest_ground(eye).is_some_and(|ground| ground.point.y > eye.y)
    }

    /// Whether the scenery that is drawn lies between the camera and a point.
    pub(super) fn scenery_hides(&self, point: Vec3) -> bool {
        let (direction, distance) = (self.view.eye - point).normalize_and_length();
        let hides = |scenery: &Solids, ignores: &dyn Fn(Owner) -> bool| {
            let wall = scenery
                .obstruction(point, self.view.eye, |owner| !matches!(owner, Owner::Scenery(_)) || ignores(owner));
            let is_drawn = || scenery.cast_ray(self.view.eye, -direction, distance, Blocking::Pointer).is_some();
            wall.is_some_and(|wall| !self.is_cut_away(wall.point) && is_drawn())
        };
        let moving = self.moving_scenery.as_ref();
        hides(&self.scenery, &|owner| moving.is_some_and(|moving| moving.has(owner)))
            || moving.is_some_and(|moving| hides(moving, &|_| false))
    }

    /// Where a point is in the picture, if it is in it.
    pub(super) fn in_picture(&self, point: Vec3) -> Option<Vec2> {
        self.view.project(point, self.aspect).filter(|place| place.abs().max_element() <= 1.0)
    }

    /// How large something at a point is shown.
    pub(super) fn scale(&self, point: Vec3) -> f32 {
        self.view.lens / self.view.eye.distance(point)
    }

    /// Above zero for a camera on one side of the line from one to the other, and below it on the other side.
    pub(super) fn side(&self, [first, second]: [Id<Actor>; 2]) -> Option<f32> {
        let first = self.face(first)?.eyes;
        let second = self.face(second)?.eyes;
        let [line, out] =
            [second - first, self.view.eye - first.midpoint(second)].map(|way| way.with_y(0.0).normalize_or_zero());
        Some(line.cross(out).y).filter(|side| side.abs() > ON_THE_LINE)
    }

    /// Whom a cut is about, if they are in the picture: its speaker, or else its shot's subject.
    pub(super) fn principal(&self, cut: &Cut) -> Option<Id<Actor>> {
        let framed =
            self.state.framing.subject.filter(|_| !matches!(self.state.framing.kind, ShotKind::Free | ShotKind::Group));
        let candidates = cut.lines.iter().filter_map(|line| line.speaker).chain(framed);
        candidates.into_iter().find(|actor| self.face(*actor).is_some_and(|face| self.in_picture(face.eyes).is_some()))
    }
}
