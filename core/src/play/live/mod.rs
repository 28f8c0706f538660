//! Play mode: a player steers one actor, and trees drive the others. Every tick is recorded, so a run can be rewound.

mod acting;
mod puppet;
mod setting;
mod showing;
mod state;
mod ticking;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use self::puppet::Body;
use self::setting::Setting;
use self::state::State;
use super::{Player, Variables};
use crate::base::time::FrameRate;
use crate::behavior::Actions;
use crate::document::{Id, Node, Project};
use crate::frame::Frame;
use crate::motion::Controller;

pub use state::{Input, Mark, Mind, Turns};

/// The simulated time of one tick. It is a thirtieth of a second, rounded up so that thirty make no less than one.
pub const STEP: Duration = Duration::from_nanos(33_333_334);
const STEP_SECONDS: f32 = 1.0 / 30.0;
/// Ticks between the checkpoints of bodies, which are too large to keep for every tick.
const CHECKPOINT: u64 = 30;
/// The record keeps the last five minutes, or what fits.
const MOST_TICKS: usize = 9000;
const MOST_BYTES: usize = 128 << 20;

pub struct Simulation {
    /// A game's own nodes.
    pub actions: Actions,
    /// Nodes that are made to succeed (`true`) or fail.
    pub forced: HashMap<Id<Node>, bool>,
    setting: Setting,
    /// The scene's first frame, which gives the set, the light and who is visible.
    backdrop: Frame,
    /// It starts on a checkpoint.
    history: VecDeque<State>,
    cursor: usize,
    /// For each actor, as of the cursor.
    bodies: Vec<Body>,
    checkpoints: BTreeMap<u64, Vec<Body>>,
}

impl Simulation {
    /// `player` is compiled from the scene to play in. The project is only read.
    pub fn new(project: &Project, player: Arc<Player>) -> Self {
        let (backdrop, setting) = (player.bare_frame(&player.moment_at(0)), Setting::new(project, player, None));
        let (opening, shown) = (State::opening(&setting), setting.player.state(&setting.player.moment_at(0)));
        let body = |(seat, puppet): (usize, &puppet::Puppet)| {
            let (own, casting) =
                (shown.actor(setting.player.scene().actors[seat].id), &setting.player.company.cast[seat]);
            let mut controller = Controller::new(casting.rig.clone(), FrameRate::PRESETS[5]);
            (controller.seat, controller.wind, controller.acting) = (seat, shown.wind.clone(), own.acting);
            (controller.gaze, controller.face.features) = (own.gaze, own.features);
            Body::new(controller, puppet)
        };
        let bodies: Vec<Body> = opening.world.puppets.iter().enumerate().map(body).collect();
        let (actions, forced, checkpoints) = (Actions::default(), HashMap::new(), [(0, bodies.clone())].into());
        Self { actions, forced, setting, backdrop, history: [opening].into(), cursor: 0, bodies, checkpoints }
    }

    /// Takes up an edited project from the next tick on. Only a change of cast starts the run again.
    pub fn update(&mut self, project: &Project, player: Arc<Player>) {
        let cast = |own: &Player| {
            own.scene()
                .actors
                .iter()
                .zip(&own.company.cast)
                .map(|(actor, casting)| (actor.id, casting.rig.model().clone()))
                .collect::<Vec<_>>()
        };
        if cast(&player) != cast(&self.setting.player) {
            let (actions, forced) = (std::mem::take(&mut self.actions), std::mem::take(&mut self.forced));
            *self = Self { actions, forced, ..Self::new(project, player) };
        } else {
            self.backdrop = player.bare_frame(&player.moment_at(0));
            self.setting = Setting::new(project, player, Some(&self.setting));
        }
    }

    fn state(&self) -> &State {
        &self.history[self.cursor]
    }

    /// The tick that is shown.
    pub fn tick(&self) -> u64 {
        self.state().world.tick
    }

    /// The ticks that can be gone back to.
    pub fn record(&self) -> RangeInclusive<u64> {
        let first = self.history[0].world.tick;
        first..=first + self.history.len() as u64 - 1
    }

    /// The trees as they were after a tick.
    pub fn minds_at(&self, tick: u64) -> &[Mind] {
        let state = tick.checked_sub(*self.record().start()).and_then(|index| self.history.get(index as usize));
        state.map_or(&[], |state| &state.minds)
    }

    pub fn minds(&self) -> &[Mind] {
        &self.state().minds
    }

    /// For writing to their blackboards.
    pub fn minds_mut(&mut self) -> &mut [Mind] {
        &mut self.history[self.cursor].minds
    }

    /// What trees and cutscenes emitted in the tick that is shown.
    pub fn events(&self) -> &[String] {
        &self.state().world.events
    }

    /// Those that its cutscenes share.
    pub fn variables(&self) -> &Variables {
        &self.state().world.variables
    }

    /// Gives a variable a value from outside, also in a cutscene that is playing.
    pub fn set_variable(&mut self, name: &str, value: &str) {
        let world = &mut self.history[self.cursor].world;
        world.variables.set(name, value);
        world.cutscene.iter_mut().for_each(|own| own.story.set_variable(name, value));
    }

    /// Runs one tick from the one that is shown. Whatever was recorded after that is forgotten.
    pub fn step(&mut self, input: &Input) {
        self.history.truncate(self.cursor + 1);
        self.checkpoints.split_off(&(self.tick() + 1));
        let mut state = self.state().clone();
        state.tick(&self.setting, input, &mut self.actions, &self.forced);
        Self::follow(&mut self.bodies, &state);
        if state.world.tick.is_multiple_of(CHECKPOINT) {
            self.checkpoints.insert(state.world.tick, self.bodies.clone());
        }
        // A body is some tens of kilobytes.
        let kept = (MOST_BYTES / (state.bytes() + self.bodies.len() * 2000)).clamp(2 * CHECKPOINT as usize, MOST_TICKS);
        self.history.push_back(state);
        while self.history.len() > kept + CHECKPOINT as usize {
            self.history.drain(..CHECKPOINT as usize);
            self.checkpoints.pop_first();
        }
        self.cursor = self.history.len() - 1;
    }

    fn follow(bodies: &mut [Body], state: &State) {
        if state.world.cutscene.is_none() {
            bodies.iter_mut().zip(&state.world.puppets).for_each(|(body, puppet)| body.follow(puppet));
        }
    }

    /// Shows a recorded tick just as it was, bodies and all.
    pub fn seek(&mut self, tick: u64) {
        let (first, now) = (*self.record().start(), self.tick());
        let tick = tick.clamp(first, *self.record().end());
        let mut from = now;
        if let Some((&at, bodies)) =
            self.checkpoints.range(..=tick).next_back().filter(|(at, _)| tick < now || **at > now)
        {
            (from, self.bodies) = (at, bodies.clone());
        }
        (from + 1..=tick).for_each(|own| Self::follow(&mut self.bodies, &self.history[(own - first) as usize]));
        self.cursor = (tick - first) as usize;
    }
}
