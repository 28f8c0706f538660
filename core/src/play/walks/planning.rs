//! Plans one walk: the way to its goal, and how it yields to other people.

use std::sync::Arc;

use glam::Vec3;

use super::pacing::Pacing;
use super::targets::{Facing, Meeting, Target};
use super::{SolvedWalk, Solver, WalkFault, WalkStep, heading_of, turn_between};
use crate::base::time::Ticks;
use crate::document::{Walk, WalkGoal};
use crate::geometry::{BodySize, Goal, Obstacle, Path, PathRequest, Solids};
use crate::motion::gait_speed;
use crate::play::footing::Footing;

/// How many times a way is found again round someone who is moving, before waiting is tried.
const DETOURS: usize = 3;
/// The seconds that are waited for others to pass, in turn.
const WAITS: [f32; 6] = [0.5, 1.0, 1.5, 2.5, 4.0, 6.0];

/// How many times its pace a walk's length may make it go.
const MAX_HASTE: f32 = 2.5;

/// Someone who is about to walk.
pub(in crate::play) struct Walker {
    pub(super) index: usize,
    pub(super) step: WalkStep,
    pub(super) body: BodySize,
    /// Metres a second.
    pub(super) speed: f32,
    pub(in crate::play) solids: Arc<Solids>,
    /// They are at full speed already.
    pub(super) is_under_way: bool,
    /// The index of someone whom they are to end up closer to than people otherwise come.
    pub(super) partner: Option<usize>,
}

struct Attempt {
    path: Path,
    steps: Vec<WalkStep>,
    arrives: bool,
}

impl Solver<'_> {
    pub(super) fn plan(&mut self, actor_index: usize, walk: &Arc<Walk>) -> SolvedWalk {
        let walker = self.walker(actor_index, walk);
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
        self.solved(actor_index, walk, Planned { path, steps, fault })
    }

    /// A walk for an action, which ends on its very point, however near that is to a table or to its `partner`.
    pub(in crate::play) fn plan_exactly(&self, actor_index: usize, walk: Walk, partner: Option<usize>) -> SolvedWalk {
        let walker = Walker { partner, ..self.walker(actor_index, &walk) };
        let bystanders = self.bystanders(&walker, &walk);
        let clear_of_them = bystanders.iter().find(|other| Some(other.index) == partner).map(|other| {
            let feet = self.feet(other, self.horizon()).with_y(walk.point.y);
            feet + (walk.point - feet).clamp_length_min(walker.body.radius + other.body.radius + 0.02)
        });
        let goal = Goal::Point(clear_of_them.filter(|point| point.is_finite()).unwrap_or(walk.point));
        let target = Target { last_step: Some(walk.point), ..Target::new(goal, Facing::Heading(walk.heading)) };
        let planned = self.walk_to(&walker, &walk, &target);
        self.solved(actor_index, &Arc::new(walk), planned)
    }

    fn solved(&self, actor_index: usize, walk: &Arc<Walk>, planned: Planned) -> SolvedWalk {
        let Planned { path, steps, fault } = planned;
        let actor = self.resources.scene.actors[actor_index].id;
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
            action: None,
            has_gait: true,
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

    pub(in crate::play) fn walker(&self, index: usize, walk: &Walk) -> Walker {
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
            partner: None,
        }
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
        let mut arrives = found.arrives;
        if let Some(point) = target.last_step {
            arrives &= walker.solids.sweep_body(path.end(), point, walker.body).is_none();
            if arrives {
                path.push(point);
            }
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
        Attempt { steps, path, arrives }
    }
}

/// A walk's way and its steps.
pub(super) struct Planned {
    pub(super) path: Path,
    pub(super) steps: Vec<WalkStep>,
    pub(super) fault: Option<WalkFault>,
}
