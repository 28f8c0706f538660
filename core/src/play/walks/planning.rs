//! Plans one walk: where its goal is, the way there, and how it yields to other people.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::pacing::Pacing;
use super::{PendingWalk, SolvedWalk, Solver, WalkFault, WalkStep, heading_of, turn_between};
use crate::base::time::Ticks;
use crate::document::{MarkKind, Walk, WalkGoal};
use crate::geometry::{BodySize, Goal, Obstacle, Path, PathRequest, Solids, set_marks};
use crate::model::Bounds;
use crate::motion::gait_speed;
use crate::play::footing::Footing;

/// Metres between two bodies when one has come up to the other.
const TALKING_GAP: f32 = 0.45;
/// The share of two bodies' radii within which they have run into each other.
const CONTACT: f32 = 0.8;
/// How many times a way is found again round someone who is moving, before waiting is tried.
const DETOURS: usize = 3;
/// The seconds that are waited for others to pass, in turn.
const WAITS: [f32; 6] = [0.5, 1.0, 1.5, 2.5, 4.0, 6.0];

/// How many times its pace a walk's length may make it go.
const MAX_HASTE: f32 = 2.5;

/// Someone who is about to walk.
pub(super) struct Walker {
    pub(super) index: usize,
    pub(super) step: WalkStep,
    pub(super) body: BodySize,
    /// Metres a second.
    pub(super) speed: f32,
    pub(super) solids: Arc<Solids>,
    /// They are at full speed already.
    pub(super) is_under_way: bool,
}

/// Someone else who is on the stage.
pub(super) struct Bystander {
    pub(super) index: usize,
    pub(super) body: BodySize,
    footing: Footing,
}

struct Target {
    goal: Goal,
    /// Metres of the way that are left unwalked, so as to stop before a person.
    short_by: f32,
    facing: Facing,
    /// The goal is someone who is coming the other way.
    meeting: Option<Meeting>,
}

struct Meeting {
    /// The other's metres a second.
    speed: f32,
    /// The seconds after which they set off.
    delay: f32,
}

impl Target {
    fn new(goal: Goal, facing: Facing) -> Self {
        Self { goal, short_by: 0.0, facing, meeting: None }
    }
}

enum Facing {
    Onwards,
    Heading(f32),
    Towards(Vec3),
}

struct Attempt {
    path: Path,
    steps: Vec<WalkStep>,
    arrives: bool,
}

pub(super) struct Collision {
    pub(super) actor_index: usize,
    obstacle: Obstacle,
}

impl Solver<'_> {
    pub(super) fn plan(&mut self, actor_index: usize, walk: &Arc<Walk>) -> SolvedWalk {
        let walker = self.walker(actor_index, walk);
        let actor = self.resources.scene.actors[actor_index].id;
        let Planned { path, steps, fault } = self.find_way(&walker, walk).unwrap_or_else(|fault| Planned {
            path: Path::starting_at(walker.step.position),
            steps: vec![walker.step],
            fault: Some(fault),
        });
        if fault.is_some_and(|fault| fault != WalkFault::Carried)
            && let Some(collision) = self.first_collision(&walker, walk.start, &steps, &self.bystanders(&walker, walk))
        {
            self.collisions.push((walk.id, collision.actor_index));
        }
        let cut = self.compiled.cut.id;
        SolvedWalk {
            cut,
            id: walk.id,
            actor,
            start: walk.start,
            path: path.into(),
            steps: steps.into(),
            fault,
            gait: walk.gait,
            asked: Arc::clone(walk),
        }
    }

    /// An error is why the actor does not set off at all.
    pub(super) fn find_way(&self, walker: &Walker, walk: &Walk) -> Result<Planned, WalkFault> {
        let actor = self.resources.scene.actors[walker.index].id;
        let start_time = Ticks::from_frames(walk.start);
        if self.compiled.state.body_during(actor, &self.compiled.cut, start_time).holder.is_some() {
            Err(WalkFault::Carried)
        } else if walk.goal == WalkGoal::Beside {
            self.walk_beside(walker, walk)
        } else {
            self.target(walker, walk).map(|target| self.walk_to(walker, walk, &target)).ok_or(WalkFault::NoGoal)
        }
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

    pub(super) fn walker(&self, index: usize, walk: &Walk) -> Walker {
        let compiled = &*self.compiled;
        let time = Ticks::from_frames(walk.start);
        let place = compiled.state.body_during(self.resources.scene.actors[index].id, &compiled.cut, time).place;
        let model = self.resources.cast[index].rig.model();
        let mut position =
            Vec3::from(self.placement(index, &Footing::of(compiled, self.resources, index), walk.start).translation);
        // Whoever has no ground under them walks on a level of their own.
        let stage = compiled.solid_stage(self.resources).filter(|_| place.grounded);
        let solids = match stage.and_then(|stage| Some((stage, stage.solids.ground(position)?))) {
            Some((stage, ground)) => {
                position = ground.point;
                Arc::clone(&stage.solids)
            }
            None => Solids::flat(position.y).into(),
        };
        Walker {
            index,
            step: WalkStep {
                position,
                heading: place.rotation.y + compiled.mixers[index].turn(time).to_degrees(),
                distance: 0.0,
            },
            body: BodySize::of(model, place.scale),
            speed: (gait_speed(model, walk.gait) * place.scale * walk.pace).max(1e-3),
            solids,
            is_under_way: false,
        }
    }

    /// An actor's placement on a frame, with the walks that have been solved so far. One who is attached is at their holder's.
    fn placement(&self, actor_index: usize, footing: &Footing, frame: i32) -> Affine3A {
        let time = Ticks::from_frames(frame);
        let body =
            self.compiled.state.body_during(self.resources.scene.actors[actor_index].id, &self.compiled.cut, time);
        Affine3A::from_translation(Vec3::Y * footing.at(time).offset)
            * self.compiled.local_placement(self.resources, actor_index, time, &body)
    }

    /// The people whom a walker must not run into.
    pub(super) fn bystanders(&self, walker: &Walker, walk: &Walk) -> Vec<Bystander> {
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

    pub(super) fn feet(&self, bystander: &Bystander, frame: i32) -> Vec3 {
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
    fn horizon(&self) -> i32 {
        self.compiled.walks.iter().map(SolvedWalk::end).fold(self.compiled.cut.length, i32::max)
    }

    fn target(&self, walker: &Walker, walk: &Walk) -> Option<Target> {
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
                Target { goal: Goal::Point(feet), short_by, facing: Facing::Towards(feet), meeting }
            }
        })
    }

    fn walk_to(&self, walker: &Walker, walk: &Walk, target: &Target) -> Planned {
        let bystanders = self.bystanders(walker, walk);
        let mut standing = self.standing(&bystanders, walk.start);
        if let Goal::Point(feet) = target.goal
            && target.short_by > 0.0
        {
            standing.retain(|obstacle| obstacle.feet.distance(feet) > obstacle.radius);
        }
        let attempt = |people: &[Obstacle], wait: f32| self.attempt(walker, walk, target, people, wait);
        let collision = |attempt: &Attempt| self.first_collision(walker, walk.start, &attempt.steps, &bystanders);
        let planned = |Attempt { path, steps, arrives }: Attempt, fault: Option<WalkFault>| {
            let seconds = self.resources.scene.rate.seconds(Ticks::from_frames(walk.length)) as f32;
            let is_too_fast = walk.length > 0 && path.length() > MAX_HASTE * walker.speed * seconds;
            let fault = fault.or(is_too_fast.then_some(WalkFault::TooFast));
            Planned { fault: if arrives { fault } else { Some(WalkFault::NoPath) }, path, steps }
        };

        let direct = attempt(&standing, 0.0);
        let Some(first) = collision(&direct) else { return planned(direct, None) };
        // Each way round is also tried after a wait, since the other may have stopped there.
        let mut tried = vec![standing];
        let mut obstacle = first.obstacle;
        for _ in 0..DETOURS {
            let people = [&tried[tried.len() - 1][..], &[obstacle]].concat();
            let detour = attempt(&people, 0.0);
            if !detour.arrives {
                break;
            }
            let Some(next) = collision(&detour) else { return planned(detour, None) };
            obstacle = next.obstacle;
            tried.push(people);
        }
        let everyone_at_rest = self.standing(&bystanders, self.horizon());
        let choices = WAITS
            .into_iter()
            .flat_map(|wait| tried.iter().chain([&everyone_at_rest]).map(move |people| (people, wait)));
        match choices
            .map(|(people, wait)| attempt(people, wait))
            .find(|waited| waited.arrives && collision(waited).is_none())
        {
            Some(waited) => planned(waited, None),
            None => planned(direct, Some(WalkFault::RunsInto(self.resources.scene.actors[first.actor_index].id))),
        }
    }

    fn attempt(&self, walker: &Walker, walk: &Walk, target: &Target, people: &[Obstacle], wait: f32) -> Attempt {
        let request =
            PathRequest { from: walker.step.position, via: &walk.via, to: target.goal, body: walker.body, people };
        let found = walker.solids.find_path(&request);
        let mut path = found.path;
        if let Goal::Point(feet) = target.goal
            && target.short_by > 0.0
        {
            let left = (target.short_by - path.end().distance(feet)).max(0.0);
            path.truncate((path.length() - left).max(0.0));
        }
        if let Some(Meeting { speed, delay }) = target.meeting {
            let share = walker.speed / (walker.speed + speed);
            path.truncate((share * (path.length() + speed * delay)).clamp(0.0, path.length()));
        }
        let final_heading = match target.facing {
            Facing::Onwards => None,
            Facing::Heading(heading) => Some(heading),
            Facing::Towards(point) => (point - path.end()).with_y(0.0).try_normalize().map(heading_of),
        };
        let pacing = Pacing {
            rate: self.resources.scene.rate,
            speed: walker.speed,
            frames: Some(walk.length).filter(|frames| *frames > 0),
            wait,
            is_under_way: walker.is_under_way && wait == 0.0,
            heading: walker.step.heading,
            final_heading: final_heading
                .map(|heading| walker.step.heading + turn_between(walker.step.heading, heading)),
        };
        let mut steps = pacing.steps(&path);
        // Between two of its points, a path cuts across the edge of a step.
        for step in &mut steps {
            step.position = walker.solids.ground(step.position).map_or(step.position, |ground| ground.point);
        }
        Attempt { steps, path, arrives: found.arrives }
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
                (CONTACT * (walker.body.radius + other.body.radius)).min(0.9 * at_start)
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

/// A walk's way and its steps.
pub(super) struct Planned {
    pub(super) path: Path,
    pub(super) steps: Vec<WalkStep>,
    pub(super) fault: Option<WalkFault>,
}
