//! The other people on the stage: where they are while someone walks, and when they are run into.

use glam::{Affine3A, Vec3};

use super::planning::Walker;
use super::{PendingWalk, SolvedWalk, Solver, WalkStep};
use crate::base::time::Ticks;
use crate::document::Walk;
use crate::geometry::{BodySize, Obstacle};
use crate::play::footing::Footing;

/// The share of two bodies' radii within which they have run into each other.
const CONTACT: f32 = 0.8;

/// Someone else who is on the stage.
pub(in crate::play) struct Bystander {
    pub(in crate::play) index: usize,
    pub(in crate::play) body: BodySize,
    footing: Footing,
}

pub(super) struct Collision {
    pub(super) actor_index: usize,
    pub(super) obstacle: Obstacle,
}

impl Solver<'_> {
    /// An actor's placement on a frame, with the walks that have been solved so far. One who is attached is at their holder's.
    pub(in crate::play) fn placement(&self, actor_index: usize, footing: &Footing, frame: i32) -> Affine3A {
        let time = Ticks::from_frames(frame);
        let body =
            self.compiled.state.body_during(self.resources.scene.actors[actor_index].id, &self.compiled.cut, time);
        Affine3A::from_translation(Vec3::Y * footing.at(time).offset)
            * self.compiled.local_placement(self.resources, actor_index, time, &body)
    }

    /// The people whom a walker must not run into.
    pub(in crate::play) fn bystanders(&self, walker: &Walker, walk: &Walk) -> Vec<Bystander> {
        let compiled = &*self.compiled;
        let time = Ticks::from_frames(walk.start);
        let set = self.resources.scene.set_for(&compiled.state.shared_during(&compiled.cut, time).scenery);
        let actors = &self.resources.scene.actors;
        let mut bystanders = Vec::new();
        for (index, actor) in actors.iter().enumerate().filter(|(index, _)| *index != walker.index) {
            let body = compiled.state.body_during(actor.id, &compiled.cut, time);
            let is_in_the_way = !actor.is_prop && actor.is_solid && body.place.visible && body.holder.is_none();
            if is_in_the_way && actors[walker.index].is_solid && self.resources.takes_part(actor.id, &set) {
                let body = BodySize::of(self.resources.cast[index].rig.model(), body.place.scale);
                let bystander = Bystander { index, body, footing: Footing::of(compiled, self.resources, index) };
                // One who sets off before the walker can get to them is solved later, and yields then.
                let metres = self.feet(&bystander, walk.start).distance(walker.step.position);
                let reached = walk
                    .start
                    .saturating_add(self.resources.scene.rate.frames_in((0.5 * metres / walker.speed).into()));
                let walker_id = actors[walker.index].id;
                let yields = |next: &PendingWalk| {
                    next.is_waiting || next.walk.start <= reached || next.walk.is_beside(walker_id)
                };
                let keeps_beside = |other: &SolvedWalk| other.actor == actor.id && other.asked.is_beside(walker_id);
                if !(self.next_of(index).is_some_and(yields)
                    || walker.is_under_way && compiled.walks.iter().any(keeps_beside))
                {
                    bystanders.push(bystander);
                }
            }
        }
        bystanders
    }

    pub(in crate::play) fn feet(&self, bystander: &Bystander, frame: i32) -> Vec3 {
        self.placement(bystander.index, &bystander.footing, frame).translation.into()
    }

    /// Those of some people who stay where they are from a frame on.
    pub(super) fn standing(&self, bystanders: &[Bystander], frame: i32) -> Vec<Obstacle> {
        let obstacle = |bystander: &Bystander| {
            let feet = self.feet(bystander, frame);
            let stays = feet.distance(self.feet(bystander, self.horizon())) < bystander.body.radius;
            stays.then_some(Obstacle { feet, radius: bystander.body.radius })
        };
        bystanders.iter().filter_map(obstacle).collect()
    }

    /// The last frame of which anything is known.
    pub(in crate::play) fn horizon(&self) -> i32 {
        self.compiled.walks.iter().map(SolvedWalk::end).fold(self.compiled.cut.length, i32::max)
    }

    /// The first time that a walker comes into someone, on the way or while standing at its end.
    pub(super) fn first_collision(
        &self,
        walker: &Walker,
        start: i32,
        steps: &[WalkStep],
        bystanders: &[Bystander],
    ) -> Option<Collision> {
        // Two who start too close have not run into each other, unless they come closer still.
        let limits: Vec<f32> = bystanders
            .iter()
            .map(|other| {
                let at_start = self.feet(other, start).distance(steps[0].position);
                let at_end = (walker.partner == Some(other.index))
                    .then(|| self.feet(other, self.horizon()).distance(steps[steps.len() - 1].position));
                (CONTACT * (walker.body.radius + other.body.radius)).min(0.9 * at_start.min(at_end.unwrap_or(f32::MAX)))
            })
            .collect();
        let last_walk_end = self.compiled.walks.iter().map(SolvedWalk::end).max().unwrap_or(start);
        let frames = start..=last_walk_end.max(start.saturating_add(steps.len() as i32));
        frames.enumerate().find_map(|(elapsed, frame)| {
            let position = steps[elapsed.min(steps.len() - 1)].position;
            bystanders.iter().zip(&limits).find_map(|(other, limit)| {
                let feet = self.feet(other, frame);
                let obstacle = Obstacle { feet, radius: 1.5 * other.body.radius };
                (feet.distance(position) < *limit).then_some(Collision { actor_index: other.index, obstacle })
            })
        })
    }
}
