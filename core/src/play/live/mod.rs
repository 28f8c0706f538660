//! Play mode: a player steers one actor, and trees drive the others. Every tick is recorded, so a run can be rewound.

mod acting;
mod action_timeline;
mod actions;
mod agent;
mod body;
mod context;
mod frame;
mod input;
mod pawn;
mod preparing;
mod sensors;
mod state;
mod steering;
mod tick;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;

pub use self::agent::{Agent, NodeActivity};
use self::body::Body;
use self::context::Context;
pub use self::input::Input;
use self::pawn::Pawn;
pub use self::preparing::NavigationNeed;
pub use self::state::CutsceneTiming;
use self::state::{Snapshot, WorldState};
use super::{Player, Story, Variables};
use crate::behavior::Actions;
use crate::document::{Actor, Id, Node, Project};
use crate::frame::Frame;

/// The simulated time of one tick. It is a thirtieth of a second, rounded up so that thirty make no less than one.
pub const STEP: Duration = Duration::from_nanos(33_333_334);
const STEP_SECONDS: f32 = 1.0 / 30.0;
/// Ticks between the checkpoints of bodies, which are too large to keep for every tick.
const CHECKPOINT_TICKS: usize = 30;
/// The record keeps the last five minutes, or what fits.
const MAX_TICKS: usize = 9000;
const MAX_BYTES: usize = 128 << 20;
/// A body's checkpoint is some tens of kilobytes. This is one tick's share of it.
const BODY_BYTES_PER_TICK: usize = 2000;

/// A scene that is played live, a tick at a time, with the record of the ticks so far.
pub struct Simulation {
    /// A game's own nodes.
    pub actions: Actions,
    /// Nodes that are made to succeed (`true`) or fail.
    pub forced: HashMap<Id<Node>, bool>,
    context: Context,
    /// The scene's first frame, which gives the set, the light and who is visible.
    backdrop: Frame,
    /// It is never empty, and its first tick has a checkpoint, so that every tick in it can be sought.
    history: VecDeque<Snapshot>,
    /// The index in the history of the tick that is shown.
    cursor: usize,
    /// For each actor, as of the cursor.
    bodies: Vec<Body>,
    /// The bodies as they were after some ticks.
    checkpoints: BTreeMap<u64, Vec<Body>>,
}

impl Simulation {
    /// Starts at the scene's first frame. `player` is compiled from the scene to play in. The project is only read.
    pub fn new(project: &Project, player: Arc<Player>) -> Self {
        let backdrop = player.bare_frame(&player.moment_at(0));
        let context = Context::new(project, player, None);
        let opening = Snapshot::opening(&context);
        let bodies = Body::opening(&context, &opening.world.pawns);
        Self {
            actions: Actions::default(),
            forced: HashMap::new(),
            context,
            backdrop,
            history: [opening].into(),
            cursor: 0,
            checkpoints: [(0, bodies.clone())].into(),
            bodies,
        }
    }

    /// Takes up an edited project from the next tick on. Only a change of cast starts the run again, or one
    /// of the stage once an action has been done on it.
    pub fn update(&mut self, project: &Project, player: Arc<Player>) {
        let context = Context::new(project, Arc::clone(&player), Some(&self.context));
        // What actions have done was worked out for the stage as it was.
        let keeps_its_stage = self.world().timeline.is_none() || context.has_stage_of(&self.context);
        if context.has_cast_of(&self.context) && keeps_its_stage {
            self.backdrop = player.bare_frame(&player.moment_at(0));
            self.context = context;
        } else {
            *self = Self {
                actions: std::mem::take(&mut self.actions),
                forced: std::mem::take(&mut self.forced),
                ..Self::new(project, player)
            };
        }
    }

    fn world(&self) -> &WorldState {
        &self.history[self.cursor].world
    }

    fn pawn(&self, actor: Id<Actor>) -> Option<&Pawn> {
        self.world().pawns.get(self.context.actor_index(actor)?)
    }

    /// The tick that is shown.
    pub fn tick(&self) -> u64 {
        self.world().tick
    }

    /// The ticks that can be gone back to.
    pub fn record(&self) -> RangeInclusive<u64> {
        let first = self.history[0].world.tick;
        first..=first + self.history.len() as u64 - 1
    }

    /// The running trees as they were after a tick. There are none for a tick outside the record.
    pub fn agents_at(&self, tick: u64) -> &[Agent] {
        let snapshot = tick.checked_sub(*self.record().start()).and_then(|index| self.history.get(index as usize));
        snapshot.map_or(&[], |snapshot| &snapshot.agents)
    }

    /// The running trees: the actors' in the scene's order, and then the scene's own.
    pub fn agents(&self) -> &[Agent] {
        &self.history[self.cursor].agents
    }

    /// The running trees, for writing to their blackboards.
    pub fn agents_mut(&mut self) -> &mut [Agent] {
        &mut self.history[self.cursor].agents
    }

    /// Where an actor's feet are.
    pub fn position(&self, actor: Id<Actor>) -> Option<Vec3> {
        Some(self.pawn(actor)?.position)
    }

    /// The way that an actor faces, in radians round from +Z.
    pub fn heading(&self, actor: Id<Actor>) -> Option<f32> {
        Some(self.pawn(actor)?.heading)
    }

    /// What trees and cutscenes emitted in the tick that is shown.
    pub fn events(&self) -> &[String] {
        &self.world().events
    }

    /// The variables that its cutscenes share.
    pub fn variables(&self) -> &Variables {
        &self.world().variables
    }

    /// Gives a variable a value from outside, also in a cutscene that is playing.
    pub fn set_variable(&mut self, name: &str, value: &str) {
        let world = &mut self.history[self.cursor].world;
        world.variables.set(name, value);
        if let Some(cutscene) = &mut world.cutscene {
            cutscene.story.set_variable(name, value);
        }
    }

    /// Whether a tree is playing a cutscene, during which the rest of the world stands still.
    pub fn is_in_a_cutscene(&self) -> bool {
        self.world().cutscene.is_some()
    }

    /// The cutscene that is playing, and how far it has got.
    pub fn cutscene(&self) -> Option<(&Player, &Story)> {
        self.world().cutscene.as_ref().map(|cutscene| (&*cutscene.player, &cutscene.story))
    }

    /// When the cutscene that is playing began, and when it last changed course.
    pub fn cutscene_timing(&self) -> Option<CutsceneTiming> {
        self.world().cutscene.as_ref().map(|cutscene| cutscene.timing)
    }

    /// Runs one tick from the one that is shown. Whatever was recorded after that is forgotten.
    pub fn step(&mut self, input: &Input) {
        self.history.truncate(self.cursor + 1);
        self.checkpoints.split_off(&(self.tick() + 1));
        let mut next = self.history[self.cursor].clone();
        self.context.follow(next.world.timeline.as_ref());
        next.tick(&self.context, input, &mut self.actions, &self.forced);
        animate(&mut self.bodies, &next.world);
        if next.world.tick.is_multiple_of(CHECKPOINT_TICKS as u64) {
            self.checkpoints.insert(next.world.tick, self.bodies.clone());
        }
        let bytes_per_tick = next.bytes() + self.bodies.len() * BODY_BYTES_PER_TICK;
        let kept_ticks = (MAX_BYTES / bytes_per_tick).clamp(2 * CHECKPOINT_TICKS, MAX_TICKS);
        self.history.push_back(next);
        while self.history.len() > kept_ticks + CHECKPOINT_TICKS {
            self.history.drain(..CHECKPOINT_TICKS);
            self.checkpoints.pop_first();
        }
        self.cursor = self.history.len() - 1;
    }

    /// Shows a recorded tick just as it was, bodies and all.
    pub fn seek(&mut self, tick: u64) {
        let first = *self.record().start();
        let tick = tick.clamp(first, *self.record().end());
        let mut bodies_tick = self.tick();
        if let Some((&checkpoint, bodies)) = self.checkpoints.range(..=tick).next_back()
            && (tick < bodies_tick || checkpoint > bodies_tick)
        {
            bodies_tick = checkpoint;
            self.bodies = bodies.clone();
        }
        for replayed in bodies_tick + 1..=tick {
            animate(&mut self.bodies, &self.history[(replayed - first) as usize].world);
        }
        self.cursor = (tick - first) as usize;
    }
}

/// Moves the bodies on by one tick, unless a cutscene has the world standing still.
fn animate(bodies: &mut [Body], world: &WorldState) {
    if world.cutscene.is_none() {
        for (body, pawn) in bodies.iter_mut().zip(&world.pawns) {
            body.follow(pawn);
        }
    }
}
