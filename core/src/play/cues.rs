//! Which motions an actor is playing, and how far into them.

use super::Loaded;
use crate::document::{Ease, MotionClip};
use crate::model::Model;
use crate::motion::Sample;
use crate::time::{FrameRate, Ticks};

/// A motion clip with its asset looked up, timed from the start of the cut being played.
#[derive(Clone, Debug)]
pub(super) struct Cue {
    pub(super) clip: MotionClip,
    /// Negative for a motion that carries on from an earlier cut.
    pub(super) start: Ticks,
    /// `None` for a motion that is missing or does not fit; the actor idles in its place.
    pub(super) source: Option<(Loaded<Model>, usize)>,
}

impl Cue {
    /// How far the cue has faded in.
    fn weight(&self, time: Ticks) -> f32 {
        let (elapsed, fade) = (time - self.start, Ticks::from_frames(self.clip.fade));
        if elapsed >= fade { 1.0 } else { Ease::Smooth.apply(elapsed.0 as f32 / fade.0 as f32) }
    }

    fn sample(&self, model: &Model, time: Ticks, rate: FrameRate) -> Option<Sample> {
        let (source, index) = self.source.as_ref()?;
        let seconds = rate.seconds(time - self.start) * f64::from(self.clip.speed) + f64::from(self.clip.offset);
        Some(play(model, source, *index, seconds, self.clip.looped))
    }
}

pub(super) fn play(model: &Model, source: &Model, clip: usize, seconds: f64, looped: bool) -> Sample {
    let clip = &source.clips[clip];
    let seconds = if looped && clip.duration > 0.0 { seconds.rem_euclid(clip.duration.into()) } else { seconds };
    Sample::of_clip(model, source, clip, seconds as f32)
}

/// The cues that show at a time, oldest first: the latest one that has fully faded in, and any fading in over it.
pub(super) fn showing(cues: &[Cue], time: Ticks) -> Vec<&Cue> {
    let mut showing = Vec::new();
    for cue in cues.iter().filter(|cue| cue.start <= time) {
        if cue.weight(time) == 1.0 {
            showing.clear();
        }
        showing.push(cue);
    }
    showing
}

/// Each fade starts from the blend before it, so one that interrupts another does not pop.
pub(super) fn blend(cues: &[Cue], model: &Model, time: Ticks, rate: FrameRate, idle: impl Fn() -> Sample) -> Sample {
    let mut blended: Option<Sample> = None;
    for cue in showing(cues, time) {
        let sample = cue.sample(model, time, rate).unwrap_or_else(&idle);
        match cue.weight(time) {
            1.0 => blended = Some(sample),
            weight => blended.get_or_insert_with(&idle).blend(&sample, weight),
        }
    }
    blended.unwrap_or_else(idle)
}
