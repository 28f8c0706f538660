//! Starts an actor's motions in a cut, among the gaits of their walks.

use super::SolvedWalk;
use super::pacing::{SHORT_WAY, effort};
use crate::animation::natural_speed;
use crate::base::time::Ticks;
use crate::document::{Ending, Id, Mask, MotionClip, MotionLayer, MotionSource, Performance};
use crate::model::Side;
use crate::motion::setting_off;
use crate::play::compiled_cut::CompiledCut;
use crate::play::resources::SceneResources;

/// Seconds that a gait takes to fade in and out.
const FADE: f64 = 0.25;
/// Metres of stride for each degree, so that someone who turns on the spot steps round.
const TURNING_STRIDE: f32 = 0.004;

/// A clip to start.
struct Cue {
    clip: MotionClip,
    /// How far the body has gone by each of its frames, in metres, if its stride is to keep step with that.
    covered: Option<Vec<f32>>,
    /// It is not in the document, but follows from a walk.
    is_implied: bool,
}

/// Adds the cut's clips, and the gaits of the walks that have been solved, to an actor's mixer.
pub(in crate::play) fn start_clips(compiled: &mut CompiledCut, resources: &SceneResources, actor_index: usize) {
    let actor = resources.scene.actors[actor_index].id;
    let untouched = Performance::default();
    let performance = compiled.cut.actors.get(&actor).unwrap_or(&untouched);
    let model = resources.cast[actor_index].rig.model();
    let fade = resources.scene.rate.frames_in(FADE);
    let source_of = |clip: &MotionClip| resources.library.clip(&resources.project, &clip.source, model);
    let is_a_gait = |clip: &MotionClip| {
        source_of(clip).is_some_and(|(source, index)| {
            source.is_cycle(index) && natural_speed(model, &source, &source.clips[index]) > 0.0
        })
    };

    let clips = performance.motions.iter().filter(|clip| clip.start < compiled.cut.length);
    let mut cues: Vec<Cue> = clips
        .map(|clip| Cue {
            clip: clip.clone(),
            covered: clip.match_stride.then(|| keyed_distances(performance, clip)),
            is_implied: false,
        })
        .collect();
    for walk in compiled.walks.iter().filter(|walk| walk.actor == actor && walk.has_gait && walk.steps.len() > 1) {
        let mut added = Vec::new();
        for cue in cues.iter_mut().filter(|cue| !cue.is_implied && cue.clip.layer() == MotionLayer::BASE) {
            if (walk.start..walk.end()).contains(&cue.clip.start) {
                added.extend(if is_a_gait(&cue.clip) {
                    use_as_gait(cue, walk, fade)
                } else {
                    put_off(cue, walk, fade)
                });
            }
        }
        // The gait of a walk that has run on is playing already.
        let begins = (walk.cut == compiled.cut.id || walk.start >= 0) && walk.start < compiled.cut.length;
        if begins && model.humanoid.is_some() {
            cues.insert(0, gait_cue(walk, fade));
        }
        cues.extend(added);
    }

    let of_actions = compiled.actions.iter().flat_map(|action| action.clips_of(actor, compiled.cut.length));
    cues.extend(of_actions.map(|clip| Cue { clip, covered: None, is_implied: true }));

    cues.sort_by_key(|cue| cue.clip.start);
    let entry_scale = compiled.state.actors.get(&actor).map_or(1.0, |state| state.place.scale);
    let mixer = &mut compiled.mixers[actor_index];
    for Cue { clip, covered, is_implied } in cues {
        let start = if covered.is_some() {
            Ticks::from_frames(clip.start)
        } else {
            compiled.timing.start_of(clip.id, clip.start)
        };
        mixer.start(model, &clip, source_of(&clip), start);
        if let Some(covered) = covered {
            let scale = performance.place.scale.sample(start).unwrap_or(entry_scale).max(1e-3);
            mixer.match_stride(model, clip.layer(), &covered.iter().map(|metres| metres / scale).collect::<Vec<f32>>());
        }
        if is_implied {
            mixer.mark_implied(clip.layer());
        }
    }
}

/// How far an actor's position keys have taken them by each frame of a clip.
fn keyed_distances(performance: &Performance, clip: &MotionClip) -> Vec<f32> {
    use crate::document::AnyTrack;
    const MAX_FRAMES: usize = 100_000;
    let track = &performance.place.position;
    let frames = track.key_frames().last().map_or(0..0, |frame| clip.start..frame.saturating_add(1));
    let mut covered = Vec::new();
    let mut total = 0.0;
    let mut previous = None;
    for position in frames.take(MAX_FRAMES).filter_map(|frame| track.sample(Ticks::from_frames(frame))) {
        total += position.distance(previous.unwrap_or(position));
        covered.push(total);
        previous = Some(position);
    }
    covered
}

impl SolvedWalk {
    /// The metres of stride that have been taken by each frame from one on.
    pub fn strides_from(&self, frame: i32) -> Vec<f32> {
        let steps = &self.steps[self.step_index(frame)..];
        let mut total = 0.0;
        let strides = steps.windows(2).map(|pair| {
            let walked =
                (pair[1].position - pair[0].position).with_y(0.0).length() * effort(&self.path, pair[1].distance);
            total += walked.max(TURNING_STRIDE * (pair[1].heading - pair[0].heading).abs());
            total
        });
        [0.0].into_iter().chain(strides).collect()
    }

    /// The clip that plays its gait, with fades of so many frames. It starts when any waiting is over.
    ///
    /// For a short way, or a turn on the spot, it is the idle: matching that to the stride has the feet step by themselves.
    pub fn gait_clip(&self, fade: i32) -> MotionClip {
        let waited = self.steps.windows(2).take_while(|pair| pair[0] == pair[1]).count() as i32;
        let start = self.start + waited;
        let is_short = self.path.length() <= SHORT_WAY;
        // The foot on the side that the body turns to goes first.
        let turn = self.step_at(start + 2 * fade).heading - self.steps[0].heading;
        let first = if turn > 0.0 { Side::Left } else { Side::Right };
        MotionClip {
            id: Id::from_bits(self.id.bits()),
            source: MotionSource::Builtin(if is_short { koma_assets::IDLE } else { self.gait.motion() }.into()),
            offset: if is_short { 0.0 } else { crate::base::rounded(setting_off(self.gait, first)) },
            start,
            length: self.end() - start + fade / 2 + 1,
            fade,
            fade_out: fade,
            travel: false,
            match_stride: true,
            ..MotionClip::default()
        }
    }
}

fn gait_cue(walk: &SolvedWalk, fade: i32) -> Cue {
    let clip = walk.gait_clip(fade);
    Cue { covered: Some(walk.strides_from(clip.start)), clip, is_implied: true }
}

/// A cycle that travels, such as a limp, takes over as the walk's gait, and ends with it.
fn use_as_gait(cue: &mut Cue, walk: &SolvedWalk, fade: i32) -> Option<Cue> {
    cue.clip.start = cue.clip.start.max(walk.gait_clip(fade).start);
    cue.clip.length = walk.end() - cue.clip.start + fade / 2 + 1;
    cue.covered = Some(walk.strides_from(cue.clip.start));
    None
}

/// Any other motion is played from the waist up while the legs walk, and by the whole body once they have arrived.
fn put_off(cue: &mut Cue, walk: &SolvedWalk, fade: i32) -> Option<Cue> {
    let clip = &mut cue.clip;
    let remaining = walk.end() - clip.start;
    if clip.ending == Ending::Release || (1..=remaining).contains(&clip.length) {
        clip.mask = Mask::UpperBody;
        return None;
    }
    // A way of standing would only stop the arms from swinging.
    let is_a_stance = clip.start == walk.start || clip.source == MotionSource::Builtin(koma_assets::IDLE.into());
    let above = MotionClip { mask: Mask::UpperBody, length: remaining + fade, fade_out: fade, ..clip.clone() };
    clip.start = walk.end() - fade / 2;
    clip.fade = fade;
    if clip.length > 0 {
        clip.length -= remaining - fade / 2;
    }
    (!is_a_stance).then_some(Cue { clip: above, covered: None, is_implied: true })
}
