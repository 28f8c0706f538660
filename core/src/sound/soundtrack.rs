//! All that is heard along a route. Like a frame, a stretch of it is the same whatever was asked for before.

use std::ops::Range;

use crate::audio::Sound;
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::document::{Lane, SoundClip};
use crate::play::{Player, Route};

/// A sound that is cut into comes and goes over at least so many seconds, or it would click.
const SHORTEST_FADE: f64 = 0.004;
/// Above this level a mix is bent towards one, and never clipped.
const KNEE: f32 = 0.9;
/// Samples of one sound that are read at once, into a buffer on the stack.
const BLOCK: usize = 512;

/// A sound at its place in the film. All times are in seconds.
#[derive(Clone, Debug, PartialEq)]
struct PlacedSound {
    sound: Loaded<Sound>,
    during: Range<f64>,
    /// How far into the recording it starts.
    offset: f64,
    gain: f32,
    fade_in: f64,
    fade_out: f64,
    loops: bool,
}

impl PlacedSound {
    /// Adds this sound to a stretch of the film, which is given as [`Soundtrack::mix`] takes it.
    fn add_to_mix(&self, first: i64, rate: u32, out: &mut [[f32; 2]]) {
        let per_second = f64::from(rate);
        let index_at =
            |seconds: f64| ((seconds * per_second).ceil() as i64 - first).clamp(0, out.len() as i64) as usize;
        let from = index_at(self.during.start);
        let to = index_at(self.during.end);
        for (block_first, block) in (first + from as i64..).step_by(BLOCK).zip(out[from..to].chunks_mut(BLOCK)) {
            let mut left = [0.0; BLOCK];
            let mut right = [0.0; BLOCK];
            let channels = [&mut left[..block.len()], &mut right[..block.len()]];
            self.sound.read(rate, self.offset - self.during.start, block_first, self.loops, channels);
            for (index, mixed) in block.iter_mut().enumerate() {
                let level = self.level_at((block_first + index as i64) as f64 / per_second);
                mixed[0] += left[index] * level;
                mixed[1] += right[index] * level;
            }
        }
    }

    /// The gain with both fades, at some seconds into the film.
    fn level_at(&self, seconds: f64) -> f32 {
        let faded =
            ((seconds - self.during.start + 1e-9) / self.fade_in).min((self.during.end - seconds) / self.fade_out);
        self.gain * faded.clamp(0.0, 1.0) as f32
    }
}

/// The voices, music and sound effects of a route, which can be mixed from any sample on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Soundtrack {
    sounds: Vec<PlacedSound>,
}

impl Soundtrack {
    /// Places the sounds that are heard along a route.
    ///
    /// Music goes by the film's own time, and so plays on through waits and jumps. All else starts when its frame is reached.
    pub fn new(player: &Player, route: &Route) -> Self {
        let scene = player.scene();
        let mut sounds = Vec::new();
        let seconds = |frames: i64| scene.rate.seconds(Ticks::from_frames(frames));
        let mut add = |lane: Lane, clip: &SoundClip, start: i64| {
            let Some(sound) = clip.file.as_ref().and_then(|path| player.library().sound(path)) else { return };
            let start = seconds(start);
            let offset = f64::from(clip.offset);
            let recording_end = if clip.loops { f64::MAX } else { start + sound.seconds() - offset };
            let trimmed_end = (clip.length > 0).then(|| start + seconds(clip.length.into()));
            let end = trimmed_end.unwrap_or(f64::MAX).min(recording_end).min(seconds(route.length()));
            let fade =
                |frames: i64, is_cut_into: bool| seconds(frames).max(if is_cut_into { SHORTEST_FADE } else { 1e-9 });
            let fade_in = fade(clip.fade_in.into(), offset > 0.0);
            let fade_out = fade(clip.fade_out.into(), end < recording_end);
            // Both halves of a split cut may have a line, and its voice is heard once.
            let is_the_same = |other: &PlacedSound| {
                other.sound == sound && (other.during.start - other.offset - start + offset).abs() < 1e-4
            };
            let is_already_placed = lane == Lane::Voices
                && offset > 0.0
                && sounds.iter().any(|other| is_the_same(other) && other.during.end > start);
            if start < end && player.plays(lane) && !is_already_placed {
                sounds.push(PlacedSound {
                    sound,
                    during: start..end,
                    offset,
                    gain: clip.level(),
                    fade_in,
                    fade_out,
                    loops: clip.loops,
                });
            }
        };
        for clip in &scene.music {
            add(Lane::Music, clip, clip.start.into());
        }
        for segment in route.segments.iter().filter(|segment| segment.moment.waiting.is_none()) {
            let cut = player.played(segment.moment.cut);
            let from = segment.moment.time.frame();
            let voices =
                cut.lines.iter().filter(|line| line.voice.is_some()).map(|line| (Lane::Voices, line.voice_clip()));
            for (lane, mut clip) in voices.chain(cut.sounds.iter().map(|clip| (Lane::SOUNDS, clip.clone()))) {
                if (from..from + segment.length).contains(&clip.start.max(0).into()) && clip.start < cut.length {
                    // What a trim has left before its cut's start is not heard.
                    let early = clip.start.min(0).saturating_neg();
                    if clip.length == 0 || early < clip.length {
                        clip.trim_start(early, scene.rate);
                        add(lane, &clip, segment.start + i64::from(clip.start) - from);
                    }
                }
            }
        }
        Self { sounds }
    }

    /// Whether the route has no sound at all.
    pub fn is_silent(&self) -> bool {
        self.sounds.is_empty()
    }

    /// Fills `out` with left and right samples at `rate` a second, from the film's sample number `first`.
    pub fn mix(&self, first: i64, rate: u32, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        for sound in &self.sounds {
            sound.add_to_mix(first, rate, out);
        }
        for sample in out.as_flattened_mut().iter_mut().filter(|sample| sample.abs() > KNEE) {
            *sample = (KNEE + (1.0 - KNEE) * ((sample.abs() - KNEE) / (1.0 - KNEE)).tanh()).copysign(*sample);
        }
    }
}
