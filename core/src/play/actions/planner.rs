//! One action being solved. Whatever is added to it is laid into the cut at once, so that the next measurement sees it.

use std::sync::Arc;

use glam::Vec3;

use super::{ActionFault, KeyRun, SolvedAction};
use crate::animation::travel_at;
use crate::assets::builtin_model;
use crate::base::time::Ticks;
use crate::document::value::FieldType;
use crate::document::{
    Action, ActionKind, Actor, AnyTrack, Cut, Ease, EffectCue, Ending, Group, HandShape, Id, Key, Limb, Mask,
    MotionClip, MotionSource, Pin, Shared, Target, TrackId, Value,
};
use crate::play::compiled_cut::CompiledCut;
use crate::play::pins::add_pin;
use crate::play::walks::{Solver, WalkStep, direction_of};

/// How many times slower or faster than its natural time a length may make an action.
const TEMPOS: std::ops::RangeInclusive<f32> = 0.3..=6.0;

/// The shares of the usual distance at which an action is tried again, if it falls short.
const NEARER: [f32; 2] = [0.87, 0.72];

/// An action ends at its first fault, with what it has done so far.
pub(super) type Outcome<T = ()> = Result<T, ActionFault>;

/// All that solving changes.
#[derive(Clone)]
struct Snapshot {
    compiled: CompiledCut,
    authored: Shared<Cut>,
    solved: SolvedAction,
    now: i32,
    tempo: f32,
}

pub(super) struct Planner<'s, 'a> {
    pub(super) solver: &'s mut Solver<'a>,
    pub(super) action: Action,
    /// The actor's index.
    pub(super) index: usize,
    /// The frame that the action has got to.
    pub(super) now: i32,
    pub(super) solved: SolvedAction,
    /// Multiplies the distance at which the actor stands from what they reach for.
    pub(super) nearness: f32,
    /// Multiplies the seconds that things take.
    tempo: f32,
    /// How many ids have been made for its parts.
    ids: u64,
}

impl<'s, 'a> Planner<'s, 'a> {
    pub(super) fn new(solver: &'s mut Solver<'a>, index: usize, action: Action, start: i32) -> Self {
        let solved = SolvedAction {
            cut: solver.compiled.cut.id,
            id: action.id,
            for_walk: None,
            actor: solver.resources.scene.actors[index].id,
            kind: action.kind,
            start,
            contact: start,
            end: start,
            limb: None,
            fault: None,
            parts: Arc::default(),
            elapsed: 0,
            busy: Vec::new(),
        };
        solver.compiled.actions.push(solved.clone());
        Self { solver, action, index, now: start, solved, nearness: 1.0, tempo: 1.0, ids: 0 }
    }

    /// Returns the frame on which the action is over.
    pub(super) fn solve(mut self) -> i32 {
        let before = self.snapshot();
        self.attempt();
        if self.solved.fault == Some(ActionFault::OutOfReach) {
            let first = self.snapshot();
            let succeeds = |nearness: &f32| {
                self.restore(before.clone());
                self.nearness = *nearness;
                self.attempt();
                self.solved.fault.is_none()
            };
            if NEARER.iter().copied().find(succeeds).is_none() {
                self.restore(first);
            }
        }
        self.solved.end = self.solved.end.max(self.now);
        self.occupy(self.index, self.now);
        self.publish();
        self.now
    }

    fn attempt(&mut self) {
        if let Err(fault) = self.can_act(self.index).and_then(|()| self.act()) {
            self.note(fault);
        }
    }

    fn act(&mut self) -> Outcome {
        match self.action.kind {
            ActionKind::Sit => self.sit(),
            ActionKind::StandUp => self.stand_up(),
            ActionKind::PickUp => self.pick_up(),
            ActionKind::PutDown => self.put_down(),
            ActionKind::HandOver => self.hand_over(),
            ActionKind::Slide => self.slide(),
            ActionKind::Drink => self.drink(),
            ActionKind::Eat => self.eat(),
            ActionKind::Read => self.read(),
            ActionKind::Open => self.swing_door(true),
            ActionKind::Close => self.swing_door(false),
            ActionKind::Point => self.point(),
            ActionKind::Touch | ActionKind::Grab => self.touch(),
            ActionKind::ShakeHands => self.shake_hands(),
            ActionKind::HoldHands => self.hold_hands(),
            ActionKind::Pat => self.pat(),
            ActionKind::Hug => self.hug(),
            ActionKind::Punch | ActionKind::Kick | ActionKind::Slap | ActionKind::Slash => self.strike(),
        }
    }

    /// Has the compiled cut hold the action as it is so far.
    fn publish(&mut self) {
        let mut actions = self.solver.compiled.actions.iter_mut();
        if let Some(known) = actions.rfind(|known| known.id == self.solved.id) {
            known.clone_from(&self.solved);
        }
    }

    /// Runs `attempt` for what it finds, and takes back all that it did.
    pub(super) fn trial<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.snapshot();
        let found = attempt(self);
        self.restore(before);
        found
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            compiled: self.solver.compiled.clone(),
            authored: self.solver.authored.clone(),
            solved: self.solved.clone(),
            now: self.now,
            tempo: self.tempo,
        }
    }

    fn restore(&mut self, snapshot: Snapshot) {
        *self.solver.compiled = snapshot.compiled;
        self.solver.authored = snapshot.authored;
        self.solved = snapshot.solved;
        self.now = snapshot.now;
        self.tempo = snapshot.tempo;
    }

    /// Notes a fault that the action goes on in spite of. The first is kept.
    pub(super) fn note(&mut self, fault: ActionFault) {
        self.solved.fault.get_or_insert(fault);
    }

    pub(super) fn id_of(&self, index: usize) -> Id<Actor> {
        self.solver.resources.scene.actors[index].id
    }

    /// An id that is the same each time that the action is solved.
    pub(super) fn new_id<T>(&mut self) -> Id<T> {
        self.ids += 1;
        Id::from_bits(self.action.id.bits().wrapping_add(self.ids.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    /// Keeps an actor's or a prop's walks and other actions waiting until a frame.
    pub(super) fn occupy(&mut self, index: usize, until: i32) {
        self.solved.busy.push((self.id_of(index), until));
    }

    /// At the action's tempo, and at least one.
    pub(super) fn frames(&self, seconds: f32) -> i32 {
        self.solver.resources.scene.rate.frames_in((seconds * self.tempo).into()).max(1)
    }

    pub(super) fn after(&self, seconds: f32) -> i32 {
        self.now + self.frames(seconds)
    }

    /// The frame on which the action is to end, if it has a length.
    fn deadline(&self) -> Option<i32> {
        (self.action.length > 0).then(|| self.solved.start + self.action.length)
    }

    /// Sets the tempo, so that the rest of the action, which naturally takes so many seconds, fills its length.
    pub(super) fn fit(&mut self, seconds: f32) {
        if let Some(end) = self.deadline() {
            let left = self.solver.resources.scene.rate.seconds(Ticks::from_frames(end - self.now)) as f32;
            self.tempo = (left / seconds).clamp(*TEMPOS.start(), *TEMPOS.end());
        }
    }

    /// The frame on which a hold that begins at `from` ends: after its natural seconds, or so that with the seconds of
    /// `release` it fills the action's length.
    pub(super) fn hold_end(&self, from: i32, natural: f32, release: f32) -> i32 {
        let end = self.deadline().map_or(from + self.frames(natural), |end| end - self.frames(release));
        end.max(from + self.frames(0.1))
    }

    /// Lays keys into the cut. Those that come no later than the one before are moved to the frame after it.
    pub(super) fn lay(&mut self, track: TrackId, keys: Vec<(i32, Value)>, ease: Ease, gives_back: bool) {
        let mut previous = i32::MIN;
        let key = |(frame, value): (i32, Value)| {
            previous = frame.max(previous + 1);
            Key::new(previous, value, ease)
        };
        let run = KeyRun { keys: keys.into_iter().map(key).collect(), track, gives_back };
        run.lay_into(&mut self.solver.authored, 0);
        run.lay_into(&mut self.solver.compiled.cut, 0);
        Arc::make_mut(&mut self.solved.parts).keys.push(run);
    }

    pub(super) fn value(&self, track: &TrackId, frame: i32) -> Value {
        let compiled = &*self.solver.compiled;
        compiled.state.during_for(track.group.actor(), &compiled.cut, Ticks::from_frames(frame)).value(track)
    }

    /// Moves a track smoothly through some values, from the one that it has on the frame `from`.
    pub(super) fn animate<T: FieldType>(&mut self, track: TrackId, from: i32, keys: &[(i32, T)]) {
        let first = (from, self.value(&track, from));
        let keys = [first].into_iter().chain(keys.iter().map(|(frame, value)| (*frame, value.to_value())));
        self.lay(track, keys.collect(), Ease::Smooth, false);
    }

    /// The same, and back by the frame `until` to what it would have been.
    pub(super) fn borrow<T: FieldType>(&mut self, track: TrackId, from: i32, keys: &[(i32, T)], until: i32) {
        let [first, last] = [from, until].map(|frame| (frame, self.value(&track, frame)));
        let between = keys.iter().map(|(frame, value)| (*frame, value.to_value()));
        self.lay(track, [first].into_iter().chain(between).chain([last]).collect(), Ease::Smooth, true);
    }

    pub(super) fn posture(&self, index: usize, name: &str) -> TrackId {
        Group::Posture(self.id_of(index)).track(name)
    }

    /// Has someone look at something for some frames, unless the artist has keyed where they look.
    pub(super) fn look(&mut self, index: usize, at: Sight, from: i32, until: i32) {
        let actor = self.id_of(index);
        let tracks = self.solver.written.actors.get(&actor).map(|performance| &performance.gaze);
        if tracks.is_some_and(|gaze| gaze.target.is_keyed() || gaze.point.is_keyed()) {
            return;
        }
        let target = match at {
            Sight::Actor(other) => Target::Actor(self.id_of(other)),
            Sight::Point(point) => {
                self.borrow(Group::Gaze(actor).track("point"), from - 1, &[(from, point), (until - 1, point)], until);
                Target::Point
            }
            Sight::Ahead => Target::Nothing,
        };
        self.borrow(Group::Gaze(actor).track("target"), from - 1, &[(from, target)], until);
    }

    /// A pin that is whole from one frame to another, with the seconds of its easing. It is on the world's origin until it is
    /// given a point.
    pub(super) fn new_pin(&mut self, limb: Limb, shape: HandShape, frames: [i32; 2], eases: [f32; 2]) -> Pin {
        let [start, end] = frames;
        let [ease_in, ease_out] = eases.map(|seconds| if seconds > 0.0 { self.frames(seconds) } else { 0 });
        Pin { id: self.new_id(), start, length: (end - start).max(0), limb, shape, ease_in, ease_out, ..Pin::default() }
    }

    pub(super) fn add_pin(&mut self, index: usize, pin: Pin) {
        let actor = self.id_of(index);
        add_pin(self.solver.compiled, self.solver.resources, actor, &pin);
        Arc::make_mut(&mut self.solved.parts).pins.push((actor, pin));
    }

    pub(super) fn add_effect(&mut self, cue: EffectCue) {
        if cue.start < self.solver.compiled.cut.length {
            self.solver.compiled.cut.effects.push(cue.clone());
        }
        Arc::make_mut(&mut self.solved.parts).effects.push(cue);
    }

    /// A built-in motion over all of an actor's others, at the action's tempo.
    pub(super) fn new_clip(&mut self, motion: &str, start: i32) -> MotionClip {
        MotionClip {
            id: self.new_id(),
            source: MotionSource::Builtin(motion.into()),
            start,
            fade: self.frames(0.12),
            fade_out: self.frames(0.25),
            speed: 1.0 / self.tempo,
            travel: false,
            ending: Ending::Release,
            mask: Mask::Over,
            ..MotionClip::default()
        }
    }

    /// Plays a clip, and moves an actor who is on their feet as it travels. It turns them to `heading` as it starts, if that is
    /// given. Returns the frame on which its motion runs out.
    pub(super) fn play(&mut self, index: usize, clip: MotionClip, heading: Option<f32>) -> i32 {
        let MotionSource::Builtin(name) = &clip.source else { return clip.start };
        let Some(source) = builtin_model(name) else { return clip.start };
        let Some(motion) = source.clips.first() else { return clip.start };
        let rate = self.solver.resources.scene.rate;
        let frames = rate.frames_in((motion.duration / clip.speed).into());
        let from = self.step(index, clip.start);
        let body = self.solver.body(index, clip.start);
        let model = self.solver.resources.cast[index].rig.model();
        let facing = heading.unwrap_or(from.heading);
        let travel = |frame: i32| {
            let seconds = rate.seconds(Ticks::from_frames(frame)) as f32 * clip.speed;
            let travel = travel_at(model, &source, motion, seconds) * body.place.scale;
            let left = if clip.mirror { -travel.x } else { travel.x };
            direction_of(facing) * travel.z + direction_of(facing + 90.0) * left
        };
        let is_free = body.posture.seated == 0.0 || heading.is_some();
        if is_free && (heading.is_some() || (0..=frames).any(|frame| travel(frame) != Vec3::ZERO)) {
            let turning = self.frames(0.25) as f32;
            let step = |frame: i32| WalkStep {
                position: from.position + travel(frame),
                heading: from.heading + (facing - from.heading) * Ease::Smooth.apply((frame as f32 / turning).min(1.0)),
                distance: 0.0,
            };
            self.glide(index, clip.start, (0..=frames).map(step).collect());
        }
        let end = clip.start + frames;
        let actor = self.id_of(index);
        Arc::make_mut(&mut self.solved.parts).clips.push((actor, clip));
        self.publish();
        self.solver.apply(index);
        end
    }
}

/// What someone looks at during an action.
#[derive(Clone, Copy)]
pub(super) enum Sight {
    /// By their index.
    Actor(usize),
    Point(Vec3),
    /// The head goes with the body.
    Ahead,
}
