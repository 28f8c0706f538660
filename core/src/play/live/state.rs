//! All that decides what happens next, small enough to keep for every tick.

use std::sync::Arc;

use glam::Vec3;

use super::puppet::Puppet;
use crate::behavior::{Happening, Instance, Status};
use crate::document::{Actor, Button, Id, Tree};
use crate::expression::Datum;
use crate::play::{Player, Story, Variables};

/// What the player is doing in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// The way to go, in the world. It takes the place of any goal.
    pub steer: Vec3,
    /// A new place to go to.
    pub goal: Option<Vec3>,
    pub walks: bool,
    /// [`Button::Move`] need not be given.
    pub held: Vec<Button>,
    /// The answer to a cutscene's choice.
    pub choice: Option<usize>,
}

/// A running tree, and what it did in one tick.
#[derive(Clone, Debug)]
pub struct Mind {
    /// `None` for the scene's own tree.
    pub actor: Option<Id<Actor>>,
    pub tree: Id<Tree>,
    pub instance: Instance,
    /// For each step of the program.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub started: bool,
    /// `None` if it was not ticked.
    pub status: Option<Status>,
    pub halted: bool,
}

impl Mark {
    pub(super) fn note(&mut self, happening: Happening) {
        match happening {
            Happening::Started => self.started = true,
            Happening::Returned(status) => self.status = Some(status),
            Happening::Halted => self.halted = true,
        }
    }
}

impl Mind {
    /// The step that made one fail in this tick: the last under it that failed with nothing under it to blame.
    pub fn cause_of_failure(&self, step: usize) -> Option<usize> {
        let failed = |step: &usize| self.marks.get(*step).is_some_and(|mark| mark.status == Some(Status::Failure));
        let steps = self.instance.program().steps();
        std::iter::successors(Some(step).filter(failed), |own| steps[*own].children.iter().copied().rfind(failed))
            .last()
    }

    /// The first leaf that is running, or else the last that succeeded, or else the deepest node that is waiting.
    pub fn doing(&self) -> Option<usize> {
        let leaves = || self.instance.program().steps().iter().filter(|step| step.is_leaf()).map(|step| step.index);
        leaves()
            .find(|&own| self.instance.is_running(own))
            .or_else(|| leaves().rfind(|&own| self.marks[own].status == Some(Status::Success)))
            .or_else(|| (0..self.marks.len()).rfind(|&own| self.instance.is_running(own)))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Cutscene {
    pub(super) player: Arc<Player>,
    pub(super) story: Story,
    /// The mind that is playing it, which alone goes on being ticked.
    pub(super) owner: super::puppet::Owner,
    pub(super) turns: Turns,
}

/// When a cutscene's course was settled, in ticks. Its sound is planned anew whenever this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turns {
    pub start: u64,
    /// The start, or the player's last answer or skip.
    pub latest: u64,
}

/// An effect that a tree has started.
#[derive(Debug)]
pub(super) struct Started {
    pub(super) effect: String,
    /// The ticks through which it may be seen.
    pub(super) ticks: std::ops::Range<u64>,
    /// Each is an actor or a point, as it was then.
    pub(super) on: Datum,
    pub(super) target: Datum,
    pub(super) bone: String,
}

/// All but the minds, so that those can be ticked against it.
#[derive(Clone, Debug, Default)]
pub(super) struct Stagecraft {
    pub(super) tick: u64,
    /// For each actor.
    pub(super) puppets: Vec<Puppet>,
    pub(super) goal: Option<Vec3>,
    pub(super) held: Vec<Button>,
    /// Those that went down in this tick, and that no leaf has taken yet.
    pub(super) pressed: Vec<Button>,
    pub(super) hint: Option<Arc<str>>,
    pub(super) highlighted: Option<Id<Actor>>,
    pub(super) cutscene: Option<Cutscene>,
    /// Each cutscene starts with those that the last one left.
    pub(super) variables: Variables,
    pub(super) effects: Vec<Arc<Started>>,
    /// Of this tick: each blow's striker, target, key and amount, and the events that were emitted.
    pub(super) blows: Vec<(usize, usize, Arc<str>, f64)>,
    pub(super) events: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub(super) world: Stagecraft,
    pub(super) minds: Vec<Mind>,
}

impl State {
    pub(super) fn bytes(&self) -> usize {
        let minds = self.minds.iter().map(|mind| mind.instance.bytes() + size_of_val(&*mind.marks));
        size_of::<Self>() + size_of_val(&*self.world.puppets) + minds.sum::<usize>()
    }
}
