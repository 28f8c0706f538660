//! Where a walk's goal is, and how the walker is to stand there.

use glam::Vec3;

use super::Solver;
use super::planning::Walker;
use crate::base::time::Ticks;
use crate::document::{MarkKind, Walk, WalkGoal};
use crate::geometry::{BodySize, Goal, set_marks};
use crate::model::Bounds;
use crate::play::footing::Footing;

/// Metres between two bodies when one has come up to the other.
const TALKING_GAP: f32 = 0.45;

pub(super) struct Target {
    pub(super) goal: Goal,
    /// Metres of the way that are left unwalked, so as to stop before a person.
    pub(super) short_by: f32,
    pub(super) facing: Facing,
    /// The goal is someone who is coming the other way.
    pub(super) meeting: Option<Meeting>,
    /// A point just beyond the goal, too near to something for a way to be found to it, that is stepped to.
    pub(super) last_step: Option<Vec3>,
}

pub(super) struct Meeting {
    /// The other's metres a second.
    pub(super) speed: f32,
    /// The seconds after which they set off.
    pub(super) delay: f32,
}

pub(super) enum Facing {
    Onwards,
    Heading(f32),
    Towards(Vec3),
}

impl Target {
    pub(super) fn new(goal: Goal, facing: Facing) -> Self {
        Self { goal, short_by: 0.0, facing, meeting: None, last_step: None }
    }
}

impl Solver<'_> {
    pub(super) fn target(&self, walker: &Walker, walk: &Walk) -> Option<Target> {
        let target = match walk.goal {
            WalkGoal::Point | WalkGoal::Beside => Target::new(Goal::Point(walk.point), Facing::Onwards),
            WalkGoal::Mark => self.mark_target(&walk.mark)?,
            WalkGoal::Actor => {
                self.actor_target(walker, walk.start, *self.resources.actor_indices.get(&walk.actor?)?)?
            }
        };
        // On the plain ground, or with none, there is only one storey to go to.
        let goal = match target.goal {
            Goal::Point(point) if walker.solids.is_flat() => Goal::Point(point.with_y(walker.step.position.y)),
            goal => goal,
        };
        Some(Target { goal, facing: if walk.turns { Facing::Heading(walk.heading) } else { target.facing }, ..target })
    }

    fn mark_target(&self, name: &str) -> Option<Target> {
        let set =
            self.resources.scene.set_for(&self.compiled.state.shared_during(&self.compiled.cut, Ticks(0)).scenery);
        let scenery = set.model.as_ref().and_then(|path| self.resources.library.model(path));
        let mark = set_marks(scenery.as_deref(), &set.layout).into_iter().find(|mark| mark.name == name)?;
        let goal = match mark.kind {
            MarkKind::Seat => Goal::Near(Bounds::point(mark.position)),
            MarkKind::Place | MarkKind::Door | MarkKind::Interest => Goal::Point(mark.position),
        };
        Some(Target::new(goal, Facing::Heading(mark.heading)))
    }

    /// An actor or a prop, where they will have got to. For what is carried, it is whoever carries it.
    fn actor_target(&self, walker: &Walker, start: i32, index: usize) -> Option<Target> {
        let compiled = &*self.compiled;
        let actors = &self.resources.scene.actors;
        let body_of = |index: usize| {
            compiled.state.body_during(actors[index].id, &compiled.cut, Ticks::from_frames(self.horizon()))
        };
        let holder_of = |index: &usize| self.resources.actor_indices.get(&body_of(*index).holder?).copied();
        let index = std::iter::successors(Some(index), holder_of)
            .take(actors.len())
            .last()
            .filter(|index| *index != walker.index)?;
        let placement = self.placement(index, &Footing::of(compiled, self.resources, index), self.horizon());
        let model = self.resources.cast[index].rig.model();
        let bounds = model
            .bounds(&model.rest.world)
            .filter(|_| actors[index].is_prop)
            .map(|bounds| bounds.transformed(placement));
        Some(match bounds {
            Some(bounds) => Target::new(Goal::Near(bounds), Facing::Towards(bounds.center())),
            None => {
                let feet = Vec3::from(placement.translation);
                let short_by =
                    walker.body.radius + BodySize::of(model, body_of(index).place.scale).radius + TALKING_GAP;
                let coming = self.next_of(index).filter(|next| self.leads_to(&next.walk, walker.index));
                let meeting = coming.map(|next| Meeting {
                    speed: self.walker(index, &next.walk).speed,
                    delay: self
                        .resources
                        .scene
                        .rate
                        .seconds(Ticks::from_frames(next.walk.start) - Ticks::from_frames(start))
                        as f32,
                });
                Target { goal: Goal::Point(feet), short_by, facing: Facing::Towards(feet), meeting, last_step: None }
            }
        })
    }

    /// The frame before which a walk cannot have come up to another actor, if that one stays put.
    pub(super) fn earliest_arrival(&self, actor_index: usize, walk: &Walk, other: usize) -> i32 {
        let walker = self.walker(actor_index, walk);
        let other = self.placement(other, &Footing::of(self.compiled, self.resources, other), self.horizon());
        let metres = walker.step.position.distance(other.translation.into()) - 2.0 * walker.body.radius - TALKING_GAP;
        let natural = self.resources.scene.rate.frames_in((metres.max(0.0) / walker.speed).into());
        walk.start.saturating_add(if walk.length > 0 { walk.length } else { natural })
    }

    /// Whether a walk to someone would end too far from where they now are.
    pub(super) fn misses_its_actor(&self, walker: &Walker, walk: &Walk, end: Vec3) -> bool {
        let target = (walk.goal == WalkGoal::Actor).then(|| self.target(walker, walk)).flatten();
        target.is_some_and(|target| match target.goal {
            Goal::Point(feet) => feet.distance(end) > target.short_by + TALKING_GAP,
            goal => !goal.is_reached_from(end, walker.body),
        })
    }
}
