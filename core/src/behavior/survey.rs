//! Seeded runs of a tree in a world that may do anything, to find what no world can make it do.
//!
//! Leaves end as chance has it, and keys that a game or a sensor could write are changed at random. A run that gets
//! somewhere new is kept, and later runs go on from there, so deep branches are reached too.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use glam::Vec3;

use super::program::Op;
use super::{Call, Happening, Instance, Program, Status, Step, World, Writer};
use crate::document::{Id, KeyType};
use crate::expression::{Datum, Expression};

/// The runs that may pass with nothing new reached before the survey ends, and the ticks in each.
const PATIENCE: usize = 300;
const TICKS: usize = 40;
/// A run that does nothing for this many ticks, whatever its keys are given, is stuck.
const IDLE_TICKS: usize = 3000;
/// Of all nodes together. It bounds the time that a huge tree takes.
const MOST_VISITS: usize = 20_000_000;

/// What became of one step over all runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fate {
    pub has_started: bool,
    pub has_ended: bool,
    /// A run went on in it for ever, with nothing done.
    pub has_spun: bool,
}

struct Anything {
    chance: Rng,
    /// How often leaves succeed and flags are true in this run.
    luck: f32,
    fates: Vec<Fate>,
    /// Each step's loop that would outlast a run, with how it ends.
    long_loops: Vec<Option<bool>>,
    news: usize,
    visits: usize,
    idle_ticks: usize,
}

impl World for Anything {
    fn act(&mut self, call: &mut Call) -> Status {
        let is_endless = match &*call.step.kind {
            "Patrol" => call.inputs("points").any(|own| own.place().is_some()),
            "PlayMotion" => call.input("loop").is_true(),
            _ => false,
        };
        self.idle_ticks = 0;
        match self.chance.f32() {
            _ if is_endless || self.chance.f32() < 0.1 => Status::Running,
            roll if roll < self.luck => Status::Success,
            _ => Status::Failure,
        }
    }

    fn observe(&mut self, step: &Step, happening: Happening) {
        let fate = &mut self.fates[step.index];
        let seen = match happening {
            Happening::Started => &mut fate.has_started,
            Happening::Returned(Status::Running) | Happening::Halted => return,
            Happening::Returned(_) => &mut fate.has_ended,
        };
        self.news += usize::from(!std::mem::replace(seen, true));
        self.visits += 1;
        if matches!(step.op, Op::Script | Op::SetKey) || (step.index == 0 && happening != Happening::Started) {
            self.idle_ticks = 0;
        }
    }

    fn force(&mut self, step: &Step) -> Option<bool> {
        self.long_loops[step.index].filter(|_| self.chance.f32() < 0.1)
    }
}

/// The keys that the world may write, and values worth giving them.
struct Inputs {
    slots: Vec<usize>,
    constants: Vec<Datum>,
}

impl Inputs {
    /// A flag or a text that the tree sets is its own. Numbers and places are changed by blows and by moving.
    fn of(program: &Program) -> Self {
        let mut own = HashSet::new();
        for step in &program.steps {
            let guards = step.guards.iter().flat_map(|guards| guards.after.iter().flatten());
            own.extend(step.script.iter().chain(guards).map(|(slot, _)| *slot));
            if let (Op::SetKey, Some(Expression::Key(slot))) =
                (step.op, step.ports.get(1).map(|own| &program.expressions[own.1]))
            {
                own.insert(*slot);
            }
        }
        let is_input = |slot: &usize| {
            let is_sensed = program.sensors.iter().any(|own| own.key == *slot);
            is_sensed || !own.contains(slot) || !matches!(program.slots[*slot].holds, KeyType::Flag | KeyType::Text)
        };
        let constants = program
            .expressions
            .iter()
            .filter_map(|own| if let Expression::Constant(datum) = own { Some(datum.clone()) } else { None });
        let initial = program.slots.iter().map(|own| own.initial.clone());
        Self {
            slots: (0..program.slots.len()).filter(is_input).collect(),
            constants: constants.chain(initial).chain([Datum::Number(0.0)]).collect(),
        }
    }

    fn stir(&self, instance: &mut Instance, chance: &mut Rng, luck: f32) {
        let (share, program) = ([1.0, 0.3, 0.05][chance.usize(..3)], Arc::clone(instance.program()));
        for &slot in &self.slots {
            if chance.f32() > share {
                continue;
            }
            let (holds, near) = (program.slots[slot].holds, &self.constants[chance.usize(..self.constants.len())]);
            let place = (Vec3::new(chance.f32(), 0.0, chance.f32()) - Vec3::new(0.5, 0.0, 0.5))
                * 10_f32.powi(chance.i32(-1..3));
            let number = near.number().unwrap_or(chance.f64() * 100.0);
            let value =
                match if holds == KeyType::Any { KeyType::ALL[chance.usize(..KeyType::ALL.len())] } else { holds } {
                    KeyType::Number => Datum::Number(
                        number + [0.0, 0.0, 0.01, -0.01, 1.0, -1.0, number, -number / 2.0][chance.usize(..8)],
                    ),
                    KeyType::Flag => Datum::Flag(chance.f32() < luck),
                    KeyType::Vector => Datum::Vector(place + near.place().unwrap_or_default()),
                    KeyType::Actor if chance.f32() < 0.9 => Datum::Actor(Id::from_bits(chance.u64(..3)), place),
                    KeyType::Actor => Datum::Unset,
                    _ => Datum::Text(near.to_string().into()),
                };
            instance.write(slot, value, Writer::Outside);
        }
    }
}

/// For each step. `None` if the tree is too large to be surveyed, or `is_cancelled` says to stop.
pub fn survey(program: &Arc<Program>, is_cancelled: impl Fn() -> bool) -> Option<Vec<Fate>> {
    let is_long = |step: &Step| match step.ports.first().map(|own| &program.expressions[own.1]) {
        Some(Expression::Constant(rounds)) => rounds.number().is_some_and(|own| own > 8.0),
        _ => false,
    };
    let long_loops = program
        .steps
        .iter()
        .map(|own| (matches!(own.op, Op::Repeat | Op::Retry) && is_long(own)).then_some(own.op == Op::Repeat));
    let (inputs, fates) = (Inputs::of(program), vec![Fate::default(); program.steps.len()]);
    let mut world = Anything {
        chance: Rng::with_seed(1),
        luck: 0.5,
        fates,
        long_loops: long_loops.collect(),
        news: 0,
        visits: 0,
        idle_ticks: 0,
    };
    let (mut kept, mut quiet_runs) = (Vec::new(), 0);
    while quiet_runs < PATIENCE {
        let fresh = (Instance::new(program, world.chance.u64(..)), Duration::ZERO);
        let (mut instance, mut now) =
            world.chance.choice(&kept).filter(|_| world.chance.bool()).cloned().unwrap_or(fresh);
        (quiet_runs, world.idle_ticks) = (quiet_runs + 1, 0);
        let is_known_to_spin = world.fates.iter().any(|own| own.has_spun);
        for tick in 0.. {
            // A run that has gone idle goes on until it does something, or is found stuck.
            if tick >= TICKS && (world.idle_ticks < TICKS / 2 || is_known_to_spin) {
                break;
            }
            if tick % 10 == 0 {
                world.luck = [0.02, 0.2, 0.5, 0.8, 0.98][world.chance.usize(..5)];
            }
            inputs.stir(&mut instance, &mut world.chance, world.luck);
            now += Duration::from_millis([33, 33, 500, 5000, 3_600_000][world.chance.usize(..5)]);
            (world.idle_ticks, world.news) = (world.idle_ticks + 1, 0);
            instance.tick(now, &mut world);
            if world.news > 0 {
                kept.push((instance.clone(), now));
                quiet_runs = 0;
            }
            if world.idle_ticks > IDLE_TICKS {
                let deepest = program
                    .steps
                    .iter()
                    .rfind(|own| instance.is_running(own.index) && !own.children.is_empty() && own.op != Op::Sequence);
                world.fates[deepest.map_or(0, |own| own.index)].has_spun = true;
                break;
            }
        }
        if is_cancelled() || world.visits > MOST_VISITS {
            return None;
        }
    }
    Some(world.fates)
}

impl Step {
    pub fn is_disabled(&self) -> bool {
        self.op == Op::Skip
    }

    /// Whether going round is its purpose, as it is for a tree that idles once its work is done.
    pub fn is_a_loop(&self) -> bool {
        matches!(self.op, Op::Repeat | Op::KeepRunning)
    }

    /// Whether each of its children must end before the next starts.
    pub fn goes_in_order(&self) -> bool {
        matches!(
            self.op,
            Op::Sequence | Op::SequenceWithMemory | Op::ReactiveSequence | Op::Fallback | Op::ReactiveFallback
        )
    }
}
