//! One running copy of a program, and the life cycle that all its nodes share.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::program::Op;
use super::{Call, Happening, Program, Status, Step, World};
use crate::document::{Actor, Id, Node, Sensor};
use crate::expression::{Datum, Expression, evaluate};

/// What last wrote a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// It is as it started.
    Nothing,
    Node(Id<Node>),
    Sensor(Id<Sensor>),
    /// Another's blow.
    Hit(Id<Actor>),
    /// The game, or the debugger.
    Outside,
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) values: Vec<Datum>,
    writers: Vec<Writer>,
}

impl Board {
    /// A value of the wrong type is refused.
    pub(super) fn write(&mut self, program: &Program, slot: usize, value: Datum, writer: Writer) -> bool {
        let fits = program.slots.get(slot).is_some_and(|own| value.fits(own.holds));
        if fits {
            (self.values[slot], self.writers[slot]) = (value, writer);
        }
        fits
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeState {
    pub(super) is_running: bool,
    /// As a child of a parallel: it has ended in this round.
    pub(super) is_done: bool,
    /// A child's place, a count or a leaf's memory.
    pub(super) first: u32,
    pub(super) second: u32,
    /// In nanoseconds: when it started, or when a cooldown ends.
    pub(super) time: u64,
}

#[derive(Clone, Debug)]
pub struct Instance {
    program: Arc<Program>,
    states: Vec<NodeState>,
    board: Board,
    chance: fastrand::Rng,
}

/// One tick, or one halt, under way.
pub(super) struct Run<'a, W: ?Sized> {
    pub(super) program: &'a Program,
    pub(super) states: &'a mut [NodeState],
    pub(super) board: &'a mut Board,
    pub(super) chance: &'a mut fastrand::Rng,
    pub(super) world: &'a mut W,
    pub(super) now: u64,
}

impl Instance {
    /// `seed` decides what its random nodes pick.
    pub fn new(program: &Arc<Program>, seed: u64) -> Self {
        let values: Vec<Datum> = program.slots.iter().map(|slot| slot.initial.clone()).collect();
        let board = Board { writers: vec![Writer::Nothing; values.len()], values };
        Self {
            program: Arc::clone(program),
            states: vec![NodeState::default(); program.steps.len()],
            board,
            chance: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// `now` is simulated time. A tree that has ended starts again.
    pub fn tick<W: World + ?Sized>(&mut self, now: Duration, world: &mut W) -> Status {
        if self.states.is_empty() { Status::Failure } else { self.run(now, world).tick(0) }
    }

    /// Halts whatever is running.
    pub fn halt<W: World + ?Sized>(&mut self, now: Duration, world: &mut W) {
        if !self.states.is_empty() {
            self.run(now, world).halt(0);
        }
    }

    fn run<'a, W: ?Sized>(&'a mut self, now: Duration, world: &'a mut W) -> Run<'a, W> {
        let now = now.as_nanos().try_into().unwrap_or(u64::MAX);
        Run {
            program: &self.program,
            states: &mut self.states,
            board: &mut self.board,
            chance: &mut self.chance,
            world,
            now,
        }
    }

    pub fn is_running(&self, step: usize) -> bool {
        self.states.get(step).is_some_and(|state| state.is_running)
    }

    /// A key of the main tree.
    pub fn get(&self, key: &str) -> Option<&Datum> {
        self.read(self.program.slot(key)?).map(|(value, _)| value)
    }

    /// Returns whether the main tree has the key, and it can hold the value.
    pub fn set(&mut self, key: &str, value: Datum) -> bool {
        self.program.slot(key).is_some_and(|slot| self.write(slot, value, Writer::Outside))
    }

    /// By a key's place; see [`Program::slot_in`].
    pub fn read(&self, slot: usize) -> Option<(&Datum, Writer)> {
        Some((self.board.values.get(slot)?, self.board.writers[slot]))
    }

    pub fn write(&mut self, slot: usize, value: Datum, writer: Writer) -> bool {
        self.board.write(&self.program, slot, value, writer)
    }

    /// The keys that a step's conditions read, with their values.
    pub fn reads<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = (&'a str, &'a Datum)> {
        step.reads.iter().map(|(name, slot)| (name.as_str(), &self.board.values[*slot]))
    }

    /// For the world to keep actors' places up to date, which is no write.
    pub(crate) fn values_mut(&mut self) -> &mut [Datum] {
        &mut self.board.values
    }

    /// Goes on with an edited program. Keys keep their values, unless their type or starting value was changed, and timers
    /// run on. If the tree's shape has changed, what was running is halted, and it starts again from its root.
    pub fn adopt<W: World + ?Sized>(&mut self, program: &Arc<Program>, now: Duration, world: &mut W) {
        let shape = |step: &Step| (step.path, step.op, step.children.len());
        if !self.program.steps.iter().map(shape).eq(program.steps.iter().map(shape)) {
            self.halt(now, world);
        }
        let mut new = Self { chance: self.chance.clone(), ..Self::new(program, 0) };
        let states: HashMap<_, _> = self
            .program
            .steps
            .iter()
            .zip(&self.states)
            .map(|(step, state)| (shape(step).0, (shape(step), *state)))
            .collect();
        for (step, state) in program.steps.iter().zip(&mut new.states) {
            *state = states.get(&step.path).filter(|(old, _)| *old == shape(step)).map_or(*state, |(_, old)| *old);
        }
        let slots: HashMap<_, _> =
            self.program.slots.iter().enumerate().map(|(at, own)| ((own.scope, &own.name), at)).collect();
        for (slot, own) in program.slots.iter().enumerate() {
            if let Some(&old) = slots.get(&(own.scope, &own.name)).filter(|old| self.program.slots[**old] == *own) {
                new.write(slot, self.board.values[old].clone(), self.board.writers[old]);
            }
        }
        *self = new;
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.states) + self.board.values.len() * (size_of::<Datum>() + size_of::<Writer>())
    }
}

impl<W: World + ?Sized> Run<'_, W> {
    /// Most of a tick goes on passing over branches whose conditions fail, so those are dealt with in line.
    #[inline(always)]
    pub(super) fn tick(&mut self, at: usize) -> Status {
        self.tick_or(at, |run, step, forced| match step.op {
            Op::Sequence if forced.is_none() && step.guards.is_none() && !run.states[at].is_running => {
                run.start_sequence(step)
            }
            _ => run.tick_in_full(step, forced),
        })
    }

    /// Tests a plain comparison, which never runs and so has no state, or else does `otherwise`.
    #[inline(always)]
    fn tick_or(&mut self, at: usize, otherwise: impl FnOnce(&mut Self, &Step, Option<bool>) -> Status) -> Status {
        let step = &self.program.steps[at];
        let forced = self.world.force(step);
        let tested = step.comparison.as_ref().filter(|_| forced.is_none()).and_then(|own| own.test(&self.board.values));
        let Some(holds) = tested else { return otherwise(self, step, forced) };
        let status = if holds { Status::Success } else { Status::Failure };
        self.world.observe(step, Happening::Started);
        self.world.observe(step, Happening::Returned(status));
        status
    }

    #[inline(always)]
    fn start_sequence(&mut self, step: &Step) -> Status {
        self.world.observe(step, Happening::Started);
        let mut status = self.tick_or(step.children[0], Self::tick_in_full);
        if status != Status::Failure {
            let (goes_on, state) = (status != Status::Running, &mut self.states[step.index]);
            (state.first, state.second) = (goes_on.into(), (status == Status::Skipped).into());
            status = if goes_on { self.in_order(step, Status::Success) } else { status };
            self.states[step.index].is_running = status == Status::Running;
        }
        self.world.observe(step, Happening::Returned(status));
        status
    }

    fn tick_in_full(&mut self, step: &Step, forced: Option<bool>) -> Status {
        let (at, is_starting) = (step.index, !self.states[step.index].is_running);
        let forced = forced.map(|succeeds| if succeeds { Status::Success } else { Status::Failure });
        let decided = forced.or_else(|| self.guard(step, is_starting));
        if decided.is_some() {
            self.halt(at);
        }
        if is_starting || decided.is_some() {
            self.world.observe(step, Happening::Started);
        }
        let status = decided.unwrap_or_else(|| self.own_tick(step, is_starting));
        self.states[at].is_running = status == Status::Running;
        if let Some(guards) = step.guards.as_ref().filter(|_| matches!(status, Status::Success | Status::Failure)) {
            self.script(step, &guards.after[usize::from(status == Status::Failure)]);
            self.script(step, &guards.after[2]);
        }
        self.world.observe(step, Happening::Returned(status));
        status
    }

    fn guard(&self, step: &Step, is_starting: bool) -> Option<Status> {
        let [fails, succeeds, skips, goes_on] = step.guards.as_ref()?.before;
        let holds = |guard: Option<usize>| {
            guard.map(|at| evaluate(&self.program.expressions, at, &self.board.values).is_true())
        };
        let on_entry = [(fails, Status::Failure), (succeeds, Status::Success), (skips, Status::Skipped)];
        let entry = on_entry
            .into_iter()
            .find(|(guard, _)| is_starting && holds(*guard) == Some(true))
            .map(|(_, status)| status);
        entry.or_else(|| (holds(goes_on) == Some(false)).then_some(Status::Skipped))
    }

    /// Halting is here alone, and goes through every kind of node alike, so no halt is lost under a decorator.
    pub(super) fn halt(&mut self, at: usize) {
        let step = &self.program.steps[at];
        if !std::mem::take(&mut self.states[at].is_running) {
            return;
        }
        self.halt_children(step, None);
        match step.op {
            Op::World => self.world.halt(step),
            Op::Cooldown => self.states[at].time = self.after(self.now, step, 1e9),
            _ => {}
        }
        step.guards.iter().for_each(|guards| _ = self.script(step, &guards.after[3]));
        self.world.observe(step, Happening::Halted);
    }

    pub(super) fn halt_children(&mut self, step: &Step, except: Option<usize>) {
        step.children.iter().filter(|&&child| Some(child) != except).for_each(|&child| self.halt(child));
    }

    pub(super) fn port(&self, step: &Step, index: usize) -> Datum {
        step.ports
            .get(index)
            .map_or(Datum::Unset, |(_, at)| evaluate(&self.program.expressions, *at, &self.board.values))
    }

    /// A time, and the length that a step's first port gives, in units of so many nanoseconds.
    pub(super) fn after(&self, time: u64, step: &Step, unit: f64) -> u64 {
        time.saturating_add((self.port(step, 0).number().unwrap_or(0.0) * unit).round() as u64)
    }

    fn script(&mut self, step: &Step, script: &[(usize, usize)]) -> bool {
        script.iter().all(|&(slot, value)| {
            let value = evaluate(&self.program.expressions, value, &self.board.values);
            self.board.write(self.program, slot, value, Writer::Node(step.node))
        })
    }

    fn own_tick(&mut self, step: &Step, is_starting: bool) -> Status {
        let state = &mut self.states[step.index];
        if is_starting && !matches!(step.op, Op::SequenceWithMemory | Op::RunOnce | Op::Cooldown) {
            (state.first, state.second, state.time) = (0, 0, self.now);
        }
        let (since, verdict) = (state.time, |succeeds: bool| if succeeds { Status::Success } else { Status::Failure });
        match step.op {
            Op::World => {
                let (memory, elapsed) = (&mut state.first, Duration::from_nanos(self.now.saturating_sub(since)));
                self.world.act(&mut Call {
                    step,
                    is_starting,
                    elapsed,
                    memory,
                    program: self.program,
                    board: self.board,
                })
            }
            Op::Condition => verdict(self.port(step, 0).is_true()),
            Op::Script => verdict(self.script(step, &step.script)),
            Op::SetKey => {
                let (value, key) = (self.port(step, 0), &self.program.expressions[step.ports[1].1]);
                verdict(
                    matches!(*key, Expression::Key(slot) if self.board.write(self.program, slot, value, Writer::Node(step.node))),
                )
            }
            Op::Sleep | Op::Wait if self.now < self.after(since, step, if step.op == Op::Wait { 1e9 } else { 1e6 }) => {
                Status::Running
            }
            Op::Sleep | Op::Wait | Op::Succeed => Status::Success,
            Op::Fail => Status::Failure,
            Op::Skip => Status::Skipped,
            _ => self.composite(step, is_starting).unwrap_or_else(|| self.decorator(step, is_starting)),
        }
    }
}
