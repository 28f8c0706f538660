//! The clips that a body is playing, on all its layers. It is a function of time, and keeps no history.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;

use super::clip_instance::ClipInstance;
use super::{Sample, can_play};
use crate::base::Loaded;
use crate::base::time::{FrameRate, Ticks};
use crate::document::{MotionClip, MotionLayer};
use crate::model::Model;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mixer {
    rate: FrameRate,
    /// Each in order of start.
    layers: BTreeMap<MotionLayer, Vec<ClipInstance>>,
    /// Where the body is before its first cue.
    origin: Vec3,
}

/// A clip that is showing.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayingClip {
    pub clip: MotionClip,
    /// Its share of its layer. What a layer's clips leave of one goes to whatever is under it.
    pub weight: f32,
    /// Into the motion.
    pub seconds: f32,
    pub duration: f32,
}

/// The cues that show, oldest first: the latest that has fully faded in, and any fading in over it.
///
/// Before time zero they are those that show at zero, run backwards, so that a pre-roll leads up to a cut's first frame.
fn showing(cues: &[ClipInstance], time: Ticks) -> &[ClipInstance] {
    let begun = &cues[..cues.partition_point(|cue| cue.start <= time.max(Ticks(0)))];
    &begun[begun.iter().rposition(|cue| cue.faded_in(time) == 1.0).unwrap_or(0)..]
}

impl Mixer {
    pub(crate) fn new(rate: FrameRate) -> Self {
        Self { rate, layers: BTreeMap::new(), origin: Vec3::ZERO }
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
        let cues = self.layers.entry(clip.layer()).or_default();
        // A clip that a trim left before the cut's start still follows those that carry on into the cut.
        cues.retain(|cue| cue.start <= at);
        let mut cue = ClipInstance::new(model, clip, source, (at, self.rate), cues.last());
        // A clip that has been given a length, and overlaps this one, gives way over all of the overlap.
        if let Some(previous) = cues.last_mut().filter(|previous| previous.clip.length > 0 && previous.start < at)
            && let Some(end) = previous.end().filter(|end| *end > at && cue.end().is_none_or(|own| *end <= own))
        {
            cue.clip.fade = (end - at).frame() as i32;
            previous.clip.fade_out = 0;
        }
        // The two paths are made to cross halfway through the fade, so that a walk slows into a stand.
        let halfway = at + Ticks(Ticks::from_frames(cue.clip.fade).0 / 2);
        cue.origin = self.travel(model, halfway) - cue.travel(model, halfway);
        self.layers.entry(clip.layer()).or_default().push(cue);
    }

    /// Has the last clip that was started on a layer keep step with a path; see [`ClipInstance::match_stride`].
    pub(crate) fn match_stride(&mut self, model: &Model, layer: MotionLayer, covered: &[f32]) {
        self.layers
            .get_mut(&layer)
            .and_then(|cues| cues.last_mut())
            .into_iter()
            .for_each(|cue| cue.match_stride(model, covered));
    }

    /// The same clips, once the story has waited for a while.
    pub(crate) fn after_waiting(&self, model: &Model, waited: Ticks) -> Cow<'_, Self> {
        let mut mixer = Cow::Borrowed(self);
        if waited > Ticks(0) {
            mixer.to_mut().layers.values_mut().flatten().for_each(|cue| cue.play_through(model, waited));
        }
        mixer
    }

    /// Forgets what no longer shows, and counts time from `now`.
    pub(crate) fn carry_on_from(&mut self, now: Ticks) {
        self.forget_before(now);
        self.layers.values_mut().flatten().for_each(|cue| cue.start = cue.start - now);
    }

    pub(crate) fn forget_before(&mut self, now: Ticks) {
        for cues in self.layers.values_mut() {
            cues.drain(..cues.iter().rposition(|cue| cue.start <= now && cue.faded_in(now) == 1.0).unwrap_or(0));
        }
    }

    /// Counts travel from where the body is at a time, and returns where that was.
    pub(crate) fn take_travel(&mut self, model: &Model, time: Ticks) -> Vec3 {
        let travel = self.travel(model, time);
        self.layers.values_mut().flatten().for_each(|cue| cue.origin -= travel);
        self.origin -= travel;
        travel
    }

    /// How far the whole-body clips have taken the body, in the model's space.
    pub(crate) fn travel(&self, model: &Model, time: Ticks) -> Vec3 {
        let cues = self.layers.get(&MotionLayer::BASE).map_or(&[][..], |cues| showing(cues, time));
        cues.iter().fold(self.origin, |before, cue| before.lerp(cue.travel(model, time), cue.faded_in(time)))
    }

    /// The blend, on the spot. Each fade starts from the blend before it, so one that interrupts another does not pop.
    pub(crate) fn sample(&self, model: &Model, time: Ticks, at_ease: impl Fn() -> Sample) -> Sample {
        let mut under: Option<Sample> = None;
        for cues in self.layers.values().map(|cues| showing(cues, time)) {
            let mut blended: Option<Sample> = None;
            for cue in cues {
                let own = match cue.hides_all_under(time) {
                    true => cue.sample(model, time),
                    false => cue.over(model, under.get_or_insert_with(&at_ease), time),
                };
                match cue.faded_in(time) {
                    1.0 => blended = Some(own),
                    amount => (blended.get_or_insert_with(|| under.get_or_insert_with(&at_ease).clone()))
                        .blend_standing(model, &own, amount),
                }
            }
            under = blended.or(under);
        }
        under.unwrap_or_else(at_ease)
    }

    /// By layer, and oldest first.
    pub(crate) fn playing(&self, time: Ticks) -> Vec<PlayingClip> {
        let mut playing = Vec::new();
        for cues in self.layers.values().map(|cues| showing(cues, time)) {
            for (index, cue) in cues.iter().enumerate().filter(|(_, cue)| cue.end().is_none_or(|end| time < end)) {
                let replaced: f32 = cues[index + 1..].iter().map(|later| 1.0 - later.faded_in(time)).product();
                playing.push(PlayingClip {
                    clip: cue.clip.clone(),
                    weight: cue.faded_in(time) * cue.presence(time) * replaced,
                    seconds: cue.seconds(time) as f32,
                    duration: cue.duration() as f32,
                });
            }
        }
        playing
    }

    /// The frames, within a range, on which a clip's motion runs out or starts again. None closer than a frame are listed.
    pub(crate) fn seams(&self, clip: &MotionClip, frames: &Range<i32>) -> Vec<i32> {
        let cue = self.layers.values().flatten().find(|cue| cue.clip.id == clip.id);
        let Some((first, round)) = cue.and_then(ClipInstance::seams) else { return Vec::new() };
        let round = round.filter(|round| *round >= Ticks::from_frames(1));
        let first = round.map_or(first, |round| Ticks(first.0.max(first.0.rem_euclid(round.0))));
        let times = std::iter::successors(Some(first), |time| Some(*time + round?)).map(Ticks::frame);
        let within = times.take_while(|frame| *frame < frames.end.into()).filter(|frame| *frame > frames.start.into());
        within.map(|frame| frame as i32).collect()
    }

    /// Each clip, with when it starts and when it ends by itself.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (&MotionClip, Ticks, Option<Ticks>)> {
        self.layers.values().flatten().map(|cue| (&cue.clip, cue.start, cue.end()))
    }
}
