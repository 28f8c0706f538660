//! Solves actions by intent as a cut is compiled, in turn with its walks. Each becomes walks, keys, pins, clips and effects
//! in the compiled cut, so nothing later knows of actions.
//!
//! Positions are in the world, and headings are degrees round from +Z.

mod approach;
mod blows;
mod doors;
mod gestures;
mod grasping;
mod holding;
mod measuring;
mod passing;
mod planner;
mod putting;
mod scheduling;
mod seats;
mod sitting;
mod spots;
mod touching;
mod using;

use std::sync::Arc;

use super::compiled_cut::CompiledCut;
use crate::base::time::Ticks;
use crate::document::{
    Action, ActionKind, Actor, Cut, EffectCue, Id, Key, Limb, MotionClip, Pin, TrackId, Value, Walk,
};

pub use doors::door_node;
pub(super) use measuring::{is_a_fall, is_falling};
pub(super) use scheduling::PendingAction;

/// An action as it is played. Its frames are on the [`super::Player::clock`] of the cut that is played.
#[derive(Clone, Debug, PartialEq)]
pub struct SolvedAction {
    /// The cut that has the action, which is an earlier one if it has run on.
    pub cut: Id<Cut>,
    /// The action's id in that cut.
    pub id: Id<Action>,
    /// The walk for which someone gets up, if that is all this is. It is then not in the document.
    pub for_walk: Option<Id<Walk>>,
    /// Who acts.
    pub actor: Id<Actor>,
    /// What they do.
    pub kind: ActionKind,
    /// The frame on which it begins, once all who take part are free.
    pub start: i32,
    /// The frame on which it lands: a hand touches, a prop changes hands, or a seat is sat on.
    pub contact: i32,
    /// The frame on which it is over.
    pub end: i32,
    /// The hand or foot that acts.
    pub limb: Option<Limb>,
    /// What it could not do as it was asked.
    pub fault: Option<ActionFault>,
    /// What it comes to, apart from its walks, which [`super::Player::walks_of_action`] gives.
    pub parts: Arc<ActionParts>,
    /// The frames by which the cut that is played starts after the one that [`Self::parts`] are timed from.
    pub elapsed: i32,
    /// Each actor or prop that it takes up, and the frame from which they are free again.
    busy: Vec<(Id<Actor>, i32)>,
}

/// The ordinary things that an action is made of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionParts {
    /// In the order in which they are laid into their tracks.
    pub keys: Vec<KeyRun>,
    /// Each with the actor whose limb it holds.
    pub pins: Vec<(Id<Actor>, Pin)>,
    /// Each with the actor who plays it.
    pub clips: Vec<(Id<Actor>, MotionClip)>,
    /// The effects of blows.
    pub effects: Vec<EffectCue>,
}

/// Keys that take the place of what a track does from the first of them to the last.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyRun {
    /// The track.
    pub track: TrackId,
    /// In order. The first has the value that the track had before.
    pub keys: Vec<Key<Value>>,
    /// The last key only gives the track back, and so takes any value that the cut sets then.
    pub gives_back: bool,
}

/// Why an action does not do as it was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionFault {
    /// Its actor, prop, mark or node is not there, or is not of a kind that it can be done to.
    NoTarget,
    /// Its target or its prop is hidden.
    Hidden,
    /// There is no way to get into range.
    NoPath,
    /// The limb does not get to its target.
    OutOfReach,
    /// The hand that it needs is holding something else.
    HandsFull,
    /// The actor is not holding its prop.
    NotHolding,
    /// Someone else has its prop or its seat.
    Taken(Id<Actor>),
    /// Its target has nowhere to sit, or no room to get in.
    NoSeat,
    /// The prop is too large to lift.
    TooLarge,
    /// Something is in the way of a sliding prop or of a door.
    Blocked,
    /// Someone who takes part has no arms and legs that Koma knows, or is attached to another.
    CannotAct(Id<Actor>),
}

impl SolvedAction {
    /// What is left of it after a cut of some length, timed from that cut's end.
    pub(super) fn running_on(&self, length: i32) -> Option<Self> {
        let busy = self.busy.iter().map(|&(actor, until)| (actor, until - length)).collect();
        (self.last_frame() > length).then(|| Self {
            start: self.start - length,
            contact: self.contact - length,
            end: self.end - length,
            elapsed: self.elapsed + length,
            busy,
            ..self.clone()
        })
    }

    /// The frame from which it moves nobody, which may be after its end.
    pub(super) fn last_frame(&self) -> i32 {
        let last_key = self.parts.keys.iter().filter_map(|run| Some(run.keys.last()?.frame - self.elapsed));
        self.busy.iter().map(|(_, until)| *until).chain(last_key).fold(self.end, i32::max)
    }

    /// Whether it moves an actor or a prop.
    pub fn involves(&self, actor: Id<Actor>) -> bool {
        self.actor == actor || self.busy.iter().any(|(other, _)| *other == actor)
    }

    /// The clips that it starts for an actor within the cut that is played, timed from that cut's start.
    pub(super) fn clips_of(&self, actor: Id<Actor>, cut_length: i32) -> impl Iterator<Item = MotionClip> {
        let clips = self.parts.clips.iter().filter(move |(player, _)| *player == actor);
        let clips = clips.map(|(_, clip)| MotionClip { start: clip.start - self.elapsed, ..clip.clone() });
        clips.filter(move |clip| (self.elapsed == 0 || clip.start >= 0) && clip.start < cut_length)
    }

    /// Lays the keys and the effects that have yet to come into a cut that it has run on into.
    pub fn lay_into(&self, cut: &mut Cut) {
        for run in &self.parts.keys {
            run.lay_into(cut, self.elapsed);
        }
        let cues = self.parts.effects.iter().map(|cue| EffectCue { start: cue.start - self.elapsed, ..cue.clone() });
        let frames = 0..cut.length;
        cut.effects.extend(cues.filter(|cue| frames.contains(&cue.start)));
    }
}

impl KeyRun {
    /// `elapsed` is taken off its frames.
    fn lay_into(&self, cut: &mut Cut, elapsed: i32) {
        let Some((first, last)) = self.keys.first().zip(self.keys.last()) else { return };
        let frames = first.frame - elapsed..=last.frame - elapsed;
        if elapsed > 0 && *frames.end() <= 0 {
            return;
        }
        cut.edit_track(&self.track, |track| {
            let given_back = track.value_at(Ticks::from_frames(*frames.end())).filter(|_| self.gives_back);
            if track.is_keyed() {
                track.pin(*frames.start(), self.track.field().range);
            }
            let replaced: Vec<i32> = track.key_frames().into_iter().filter(|frame| frames.contains(frame)).collect();
            for key in &self.keys {
                track.key(key.frame - elapsed, key.value.clone());
                track.set_ease(key.frame - elapsed, key.ease);
            }
            for frame in replaced.into_iter().filter(|frame| self.keys.iter().all(|key| key.frame - elapsed != *frame))
            {
                track.remove_key(frame);
            }
            if let Some(value) = given_back {
                track.key(*frames.end(), value);
            }
        });
    }
}

/// Ends the actions that have run on into a cut and that an actor takes part in, whom it places afresh.
pub(super) fn interrupt(compiled: &mut CompiledCut, actor: Id<Actor>) {
    let ended: Vec<SolvedAction> = compiled.actions.extract_if(.., |action| action.involves(actor)).collect();
    for action in ended {
        compiled.pins.retain(|played| action.parts.pins.iter().all(|(_, pin)| pin.id != played.pin.id));
        // What was under way is done at once, so that nobody is left half seated, and no prop hangs in the air.
        let mut finished = Cut::default();
        for run in action.parts.keys.iter().filter(|run| run.track.group.actor() != Some(actor) || run.gives_back) {
            if let Some(last) = run.keys.last().filter(|last| last.frame > action.elapsed) {
                finished.set_value(&run.track, 0, last.value.clone());
            }
        }
        compiled.state = compiled.state.during(&finished, Ticks(0));
    }
}
