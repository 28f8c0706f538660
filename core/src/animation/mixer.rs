//! The clips that a body is playing, on all its layers. It is a function of time, and keeps no history.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::clip_instance::ClipInstance;
use super::pace::{Pace, SpeedCurve};
use super::{Sample, can_play};
use crate::base::Loaded;
use crate::base::time::{FrameRate, Ticks};
use crate::document::{Mask, MotionClip, MotionLayer};
use crate::model::Model;

/// Blends the clips of one body.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mixer {
    rate: FrameRate,
    /// Each layer's clips, in order of start.
    layers: BTreeMap<MotionLayer, Vec<ClipInstance>>,
    /// Where the body is before its first clip, in the model's space.
    origin: Vec3,
    /// The radians that it faces then.
    heading: f32,
    /// The body's keyed speed. `None` where it is one throughout.
    speed: Option<Arc<SpeedCurve>>,
}

/// A clip that is showing.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayingClip {
    /// The options that the clip was started with, with any fades that an overlap has changed.
    pub clip: MotionClip,
    /// The clip's share of its layer. What a layer's clips leave of one goes to whatever is under it.
    pub weight: f32,
    /// How far into its motion the clip is.
    pub seconds: f32,
    /// The length of its motion, in seconds.
    pub duration: f32,
}

/// The clips of a layer that show, oldest first: the latest that has fully faded in, and any fading in over it.
///
/// Before time zero they are those that show at zero, run backwards, so that a pre-roll leads up to a cut's first
/// frame.
fn showing(instances: &[ClipInstance], time: Ticks) -> &[ClipInstance] {
    let begun = &instances[..instances.partition_point(|instance| instance.start <= time.max(Ticks(0)))];
    &begun[begun.iter().rposition(|instance| instance.faded_in(time) == 1.0).unwrap_or(0)..]
}

impl Mixer {
    pub(crate) fn new(rate: FrameRate) -> Self {
        Self { rate, layers: BTreeMap::new(), origin: Vec3::ZERO, heading: 0.0, speed: None }
    }

    /// Sets how fast the clips play from time zero on. Their starts, lengths and fades stay where they are.
    pub(crate) fn set_speed(&mut self, speed: Option<Arc<SpeedCurve>>) {
        for instance in self.layers.values_mut().flatten() {
            instance.take_speed(speed.as_ref());
        }
        self.speed = speed;
    }

    /// Starts a clip, after any that were started before it. A source that the model cannot play counts as none.
    pub(crate) fn start(
        &mut self,
        model: &Model,
        clip: &MotionClip,
        source: Option<(Loaded<Model>, usize)>,
        at: Ticks,
    ) {
        let source = source.filter(|(source, index)| can_play(model, source) && *index < source.clips.len());
        let instances = self.layers.entry(clip.layer()).or_default();
        // A clip that a trim left before the cut's start still follows those that carry on into the cut.
        instances.retain(|instance| instance.start <= at);
        let mut instance = ClipInstance::new(model, clip, source, at, self.rate, instances.last());
        instance.pace = self.speed.as_ref().map(|curve| Pace::new(Some(curve), None));
        // A clip that has been given a length, and overlaps this one, gives way over all of the overlap.
        if let Some(previous) = instances.last_mut().filter(|previous| previous.clip.length > 0 && previous.start < at)
            && let Some(end) =
                previous.end().filter(|end| *end > at && instance.end().is_none_or(|new_end| *end <= new_end))
        {
            instance.clip.fade = (end - at).frame() as i32;
            previous.clip.fade_out = 0;
        }
        // The two paths are made to cross halfway through the fade, so that a walk slows into a stand.
        let halfway = at + Ticks(Ticks::from_frames(instance.clip.fade).0 / 2);
        instance.heading = self.turn(halfway) - instance.turn(halfway);
        instance.origin = self.travel(model, halfway) - instance.travel(model, halfway);
        self.layers.entry(clip.layer()).or_default().push(instance);
    }

    /// Has the last clip that was started on a layer keep step with a path; see [`ClipInstance::match_stride`].
    pub(crate) fn match_stride(&mut self, model: &Model, layer: MotionLayer, covered: &[f32]) {
        if let Some(instance) = self.layers.get_mut(&layer).and_then(|instances| instances.last_mut()) {
            instance.match_stride(model, covered);
        }
    }

    /// Notes that the last clip that was started on a layer is not in the document.
    pub(crate) fn mark_implied(&mut self, layer: MotionLayer) {
        if let Some(instance) = self.layers.get_mut(&layer).and_then(|instances| instances.last_mut()) {
            instance.is_implied = true;
            // It keeps time with what it follows from.
            instance.pace = None;
        }
    }

    /// The same clips, once the story has waited for a while.
    pub(crate) fn after_waiting(&self, model: &Model, waited: Ticks) -> Cow<'_, Self> {
        let mut mixer = Cow::Borrowed(self);
        if waited > Ticks(0) {
            for instance in mixer.to_mut().layers.values_mut().flatten() {
                instance.play_through(model, waited);
            }
        }
        mixer
    }

    /// Forgets what no longer shows, and counts time from `now`.
    pub(crate) fn carry_on_from(&mut self, now: Ticks) {
        self.forget_before(now);
        for instance in self.layers.values_mut().flatten() {
            instance.start = instance.start - now;
            if let Some(pace) = &mut instance.pace {
                pace.zero = pace.zero - now;
            }
        }
    }

    /// Drops the clips that a later one has wholly replaced by `now`.
    pub(crate) fn forget_before(&mut self, now: Ticks) {
        for instances in self.layers.values_mut() {
            let is_whole = |instance: &ClipInstance| instance.start <= now && instance.faded_in(now) == 1.0;
            let first_kept = instances.iter().rposition(is_whole).unwrap_or(0);
            instances.drain(..first_kept);
        }
    }

    /// Counts travel and turning from where the body is at a time.
    pub(crate) fn restart_root(&mut self, model: &Model, time: Ticks) {
        let travel = self.travel(model, time);
        let turn = self.turn(time);
        let restarted = |origin: Vec3| Quat::from_rotation_y(-turn) * (origin - travel);
        for instance in self.layers.values_mut().flatten() {
            instance.origin = restarted(instance.origin);
            instance.heading -= turn;
        }
        self.origin = restarted(self.origin);
        self.heading -= turn;
    }

    /// Where the whole-body clips have taken and turned the body, in the model's space.
    pub(crate) fn root(&self, model: &Model, time: Ticks) -> Affine3A {
        Affine3A::from_rotation_translation(Quat::from_rotation_y(self.turn(time)), self.travel(model, time))
    }

    /// How far the whole-body clips have taken the body, in the model's space.
    pub(crate) fn travel(&self, model: &Model, time: Ticks) -> Vec3 {
        let instances = self.showing_on_base(time).iter();
        instances
            .fold(self.origin, |before, instance| before.lerp(instance.travel(model, time), instance.faded_in(time)))
    }

    /// The radians by which they have turned it to its left.
    pub(crate) fn turn(&self, time: Ticks) -> f32 {
        let instances = self.showing_on_base(time).iter();
        instances
            .fold(self.heading, |before, instance| before + (instance.turn(time) - before) * instance.faded_in(time))
    }

    /// Whether any of them travels or turns.
    pub(crate) fn travels(&self) -> bool {
        self.layers.get(&MotionLayer::BASE).is_some_and(|instances| instances.iter().any(ClipInstance::travels))
    }

    fn showing_on_base(&self, time: Ticks) -> &[ClipInstance] {
        self.layers.get(&MotionLayer::BASE).map_or(&[], |instances| showing(instances, time))
    }

    /// Ends a walk's gait at time zero, with any clip that was put off until its end.
    pub(crate) fn stop_gait(&mut self, model: &Model) {
        self.origin = self.travel(model, Ticks(0));
        self.heading = self.turn(Ticks(0));
        self.layers.remove(&MotionLayer::BASE);
    }

    /// Ends the clips that actions have started, such as a fall.
    pub(crate) fn stop_action(&mut self) {
        if let Some(instances) = self.layers.get_mut(&MotionLayer { additive: false, mask: Mask::Over }) {
            instances.retain(|instance| !instance.is_implied);
        }
    }

    /// Fits a walk's gait to another way, which ends so many frames later, and puts off what waits for its end. `covered`
    /// gives the distances of [`Self::match_stride`] from a frame on.
    pub(crate) fn retime_gait(&mut self, model: &Model, covered: impl Fn(i32) -> Vec<f32>, delay: i32) {
        for instance in self.layers.get_mut(&MotionLayer::BASE).into_iter().flatten() {
            let start = instance.start.frame() as i32;
            if instance.matches_stride() || (instance.is_implied && instance.clip.match_stride) {
                instance.start = Ticks::from_frames(start.min(0));
                instance.clip.length += delay + start.max(0);
                instance.match_stride(model, &covered(start.min(0)));
            } else if start > 0 {
                instance.start = Ticks::from_frames((start + delay).max(1));
            }
        }
    }

    pub(crate) fn rate(&self) -> FrameRate {
        self.rate
    }

    /// The blend, on the spot. Each fade starts from the blend before it, so one that interrupts another does not pop.
    pub(crate) fn sample(&self, model: &Model, time: Ticks, at_ease: impl Fn() -> Sample) -> Sample {
        let mut under: Option<Sample> = None;
        for instances in self.layers.values().map(|instances| showing(instances, time)) {
            let mut blended: Option<Sample> = None;
            for instance in instances {
                let sample = if instance.hides_all_under(time) {
                    instance.sample(model, time)
                } else {
                    instance.over(model, under.get_or_insert_with(&at_ease), time)
                };
                let amount = instance.faded_in(time);
                if amount == 1.0 {
                    blended = Some(sample);
                } else {
                    let before = blended.get_or_insert_with(|| under.get_or_insert_with(&at_ease).clone());
                    before.blend_standing(model, &sample, amount);
                }
            }
            under = blended.or(under);
        }
        under.unwrap_or_else(at_ease)
    }

    /// Blends something other than poses just as [`Self::sample`] does. `over` lays a clip over what is under its layer.
    pub(crate) fn blend<T: Copy>(
        &self,
        time: Ticks,
        at_ease: T,
        over: impl Fn(T, &ClipInstance) -> T,
        mix: impl Fn(T, T, f32) -> T,
    ) -> T {
        self.layers.values().fold(at_ease, |under, instances| {
            let instances = showing(instances, time).iter();
            instances.fold(under, |before, instance| mix(before, over(under, instance), instance.faded_in(time)))
        })
    }

    /// The clips that show at a time, by layer and oldest first.
    pub(crate) fn playing(&self, time: Ticks) -> Vec<PlayingClip> {
        let mut playing = Vec::new();
        for instances in self.layers.values().map(|instances| showing(instances, time)) {
            for (index, instance) in
                instances.iter().enumerate().filter(|(_, instance)| instance.end().is_none_or(|end| time < end))
            {
                let replaced: f32 = instances[index + 1..].iter().map(|later| 1.0 - later.faded_in(time)).product();
                playing.push(PlayingClip {
                    clip: instance.clip.clone(),
                    weight: instance.faded_in(time) * instance.presence(time) * replaced,
                    seconds: instance.seconds(time) as f32,
                    duration: instance.duration() as f32,
                });
            }
        }
        playing
    }

    /// The frames, within a range, on which a clip's motion runs out or starts again. None closer than a frame are listed.
    pub(crate) fn seams(&self, clip: &MotionClip, frames: &Range<i32>) -> Vec<i32> {
        let instance = self.layers.values().flatten().find(|instance| instance.clip.id == clip.id);
        let Some((instance, (first, round))) = instance.zip(instance.and_then(ClipInstance::seams)) else {
            return Vec::new();
        };
        let round = round.filter(|round| *round >= Ticks::from_frames(1));
        let opening = instance.elapsed(Ticks(0));
        let first = round.map_or(first, |round| first.max(opening + Ticks((first - opening).0.rem_euclid(round.0))));
        let rounds = std::iter::successors(Some(first), |elapsed| Some(*elapsed + round?));
        let times = rounds.map_while(|elapsed| instance.time_after(elapsed)).map(Ticks::frame);
        let within = times.take_while(|frame| *frame < frames.end.into()).filter(|frame| *frame > frames.start.into());
        within.map(|frame| frame as i32).collect()
    }

    /// Every clip that has been started, by layer and in order.
    pub(crate) fn instances(&self) -> impl Iterator<Item = &ClipInstance> {
        self.layers.values().flatten()
    }
}
