//! One clip being played: how far into it a time is, how strongly it shows, and what it gives.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::feet::Plants;
use super::pace::{Pace, SpeedCurve};
use super::touches::Touches;
use super::{ClipContacts, Sample, mirror, natural_speed, retarget};
use crate::base::time::{FrameRate, Ticks};
use crate::base::{Loaded, Pooled};
use crate::document::{Ease, Ending, Mask, MotionClip, MotionLayer};
use crate::model::{Bone, Clip, Model, RootMotion};

/// Hips that are turned less than this are in a stance; turned more, the body has turned round or lain down.
const STANCE_RADIANS: std::ops::Range<f32> = 1.05..1.9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ClipInstance {
    pub(crate) clip: MotionClip,
    rate: FrameRate,
    /// When the clip starts. It is negative for a motion that carries on from an earlier cut.
    pub(crate) start: Ticks,
    /// The file, and the index of the motion in it. `None` for no motion, or one that is missing: what lies under its
    /// layer shows instead.
    source: Option<(Loaded<Model>, usize)>,
    /// What that motion touches on this model.
    contacts: Option<Loaded<ClipContacts>>,
    /// For each node, whether the clip moves it. `None` for all.
    masked_nodes: Option<Arc<[bool]>>,
    /// Seconds into the motion at which it starts.
    start_offset: f64,
    /// Whether the motion's last pose is its first.
    is_seamless: bool,
    pub(super) loops: bool,
    /// Seconds of the motion that have been played by each of its frames, if its stride follows the actor's path.
    stride_seconds: Option<Arc<[f32]>>,
    /// `None` while the actor's speed has always been one.
    pub(super) pace: Option<Pace>,
    /// Where the body is when the motion has travelled nowhere.
    pub(super) origin: Vec3,
    /// The radians that the body faces when the motion has not turned.
    pub(super) heading: f32,
    /// The clip is not in the document, but follows from a walk.
    pub(crate) is_implied: bool,
}

/// Rises smoothly from zero to one over so many frames.
fn ramp(elapsed: Ticks, frames: i32) -> f32 {
    match frames {
        ..=0 => f32::from(elapsed.0 >= 0),
        _ => Ease::Smooth.apply((elapsed.0 as f32 / Ticks::from_frames(frames).0 as f32).clamp(0.0, 1.0)),
    }
}

/// For each node, whether a clip's mask lets it be moved. `None` for all.
fn mask_nodes(model: &Model, clip: &MotionClip) -> Option<Arc<[bool]>> {
    let left_arm = [Bone::LeftShoulder, Bone::LeftUpperArm];
    let right_arm = [Bone::RightShoulder, Bone::RightUpperArm];
    let bones = match clip.mask {
        Mask::Body | Mask::Over => return None,
        Mask::UpperBody => vec![Bone::Spine],
        Mask::Arms => [left_arm, right_arm].concat(),
        Mask::LeftArm => left_arm.into(),
        Mask::RightArm => right_arm.into(),
        Mask::Head => vec![Bone::Neck, Bone::Head],
        Mask::Picked => return Some(model.under(clip.bones.iter().filter_map(|key| model.bone_with_key(key))).into()),
    };
    Some(model.under(bones.into_iter().filter_map(|bone| model.bone(bone))).into())
}

impl ClipInstance {
    /// `previous` is the instance that it follows on its layer.
    pub(super) fn new(
        model: &Model,
        clip: &MotionClip,
        source: Option<(Loaded<Model>, usize)>,
        start: Ticks,
        rate: FrameRate,
        previous: Option<&Self>,
    ) -> Self {
        let is_seamless = source.as_ref().is_some_and(|(source, index)| source.clips[*index].is_seamless());
        let is_cycle = || source.as_ref().is_some_and(|(source, index)| source.is_cycle(*index));
        let mut instance = Self {
            loops: clip.ending == Ending::Loop || (clip.ending == Ending::Natural && is_cycle()),
            clip: clip.clone(),
            rate,
            start,
            contacts: source.as_ref().map(|(source, index)| ClipContacts::of(model, source, *index)),
            source,
            masked_nodes: mask_nodes(model, clip),
            start_offset: 0.0,
            is_seamless,
            stride_seconds: None,
            pace: None,
            origin: Vec3::ZERO,
            heading: 0.0,
            is_implied: false,
        };
        let duration = instance.duration();
        let offset = f64::from(clip.offset);
        instance.start_offset = match previous.filter(|previous| clip.keep_phase && previous.duration() > 0.0) {
            Some(previous) => {
                // A mirrored walk leads with the other foot, which is half a cycle away.
                let half = if previous.clip.mirror == clip.mirror { 0.0 } else { 0.5 };
                let phase = previous.seconds(start + instance.start_delay()) / previous.duration();
                duration * if half == 0.0 { phase } else { (phase + half).fract() }
            }
            None if clip.reverse => duration - offset,
            None => offset,
        };
        instance
    }

    /// `covered` is how far the body has gone by each frame, in the model's metres. A motion on the spot keeps its own pace.
    pub(super) fn match_stride(&mut self, model: &Model, covered: &[f32]) {
        let speed = self.motion().map_or(0.0, |(source, clip)| natural_speed(model, source, clip));
        if speed > 0.0 && !covered.is_empty() {
            self.stride_seconds = Some(covered.iter().map(|metres| metres / speed).collect());
            self.clip.travel = false;
            self.pace = None;
        }
    }

    pub(super) fn matches_stride(&self) -> bool {
        self.stride_seconds.is_some()
    }

    /// A loop on the spot goes on while the story waits. All else waits too.
    pub(super) fn play_through(&mut self, model: &Model, waited: Ticks) {
        if self.loops && self.motion().is_some_and(|(source, clip)| natural_speed(model, source, clip) == 0.0) {
            let played = self.rate.seconds(waited) * f64::from(self.clip.speed);
            self.start_offset += if self.clip.reverse { -played } else { played };
        }
    }

    /// The seconds of the motion that are played in some time.
    fn played(&self, elapsed: Ticks) -> f64 {
        let Some(stride_seconds) = &self.stride_seconds else {
            return self.rate.seconds(elapsed) * f64::from(self.clip.speed);
        };
        let by = |frame: i64| f64::from(stride_seconds[frame.clamp(0, stride_seconds.len() as i64 - 1) as usize]);
        let frame = elapsed.frame();
        let between = elapsed.0.rem_euclid(Ticks::PER_FRAME) as f64 / Ticks::PER_FRAME as f64;
        by(frame) + (by(frame + 1) - by(frame)) * between
    }

    pub(super) fn motion(&self) -> Option<(&Model, &Clip)> {
        self.source.as_ref().map(|(model, index)| (&**model, &model.clips[*index]))
    }

    pub(super) fn plants(&self, model: &Model) -> Option<&Plants> {
        Some(self.contacts.as_ref()?.plants(model, self.motion()?.0))
    }

    pub(super) fn touches(&self, model: &Model) -> Option<&Touches> {
        Some(self.contacts.as_ref()?.touches(model, self.motion()?.0))
    }

    pub(super) fn moves_node(&self, node: usize) -> bool {
        self.masked_nodes.as_ref().is_none_or(|mask| mask[node])
    }

    pub(super) fn duration(&self) -> f64 {
        self.motion().map_or(0.0, |(_, clip)| clip.duration.into())
    }

    /// How long the motion stays on its first frame.
    fn start_delay(&self) -> Ticks {
        Ticks::from_frames(if self.clip.wait_for_fade { self.clip.fade } else { 0 })
    }

    /// When the motion starts to play.
    fn begin(&self) -> Ticks {
        self.start + self.start_delay()
    }

    /// Has a clip that carries on into a cut go at that cut's speeds, from where it has got to.
    pub(super) fn take_speed(&mut self, curve: Option<&Arc<SpeedCurve>>) {
        let is_over = self.end().is_some_and(|end| end <= Ticks(0));
        if (curve.is_some() || self.pace.is_some()) && !is_over && !self.matches_stride() && !self.is_implied {
            self.pace = Some(Pace::new(curve, (self.begin() < Ticks(0)).then(|| self.elapsed(Ticks(0)))));
        }
    }

    /// How long the motion has played by a time, with the actor's speed counted in.
    pub(super) fn elapsed(&self, time: Ticks) -> Ticks {
        self.pace.as_ref().map_or(time - self.begin(), |pace| pace.elapsed(self.begin(), time))
    }

    /// The inverse of [`Self::elapsed`]. `None` if the actor's speed stays at zero before that.
    pub(super) fn time_after(&self, elapsed: Ticks) -> Option<Ticks> {
        self.pace.as_ref().map_or(Some(self.begin() + elapsed), |pace| pace.time_after(self.begin(), elapsed))
    }

    /// When it has faded out, if it ever does.
    pub(crate) fn end(&self) -> Option<Ticks> {
        let left = if self.clip.reverse { self.start_offset } else { self.duration() - self.start_offset };
        let runs_out = (self.clip.ending == Ending::Release && self.clip.speed > 0.0)
            .then(|| self.time_after(self.rate.ticks_in(left.max(0.0) / f64::from(self.clip.speed))));
        let lasts = (self.clip.length > 0).then(|| self.start + Ticks::from_frames(self.clip.length));
        runs_out.flatten().into_iter().chain(lasts).min()
    }

    /// The [`Self::elapsed`] time at which the motion first runs out, and if it loops, how long each round takes after that.
    pub(super) fn seams(&self) -> Option<(Ticks, Option<Ticks>)> {
        let duration = self.duration();
        let speed = f64::from(self.clip.speed);
        let left = if self.clip.reverse { self.start_offset } else { duration - self.start_offset };
        let first = || self.rate.ticks_in(left / speed);
        (duration * speed > 0.0 && self.stride_seconds.is_none())
            .then(|| (first(), self.loops.then(|| self.rate.ticks_in(duration / speed))))
    }

    /// Whole loops played, which are negative in reverse, and the seconds into the motion.
    fn position(&self, time: Ticks) -> (f64, f64) {
        let elapsed = self.elapsed(self.end().map_or(time, |end| time.min(end)));
        let elapsed = if self.clip.wait_for_fade { elapsed.max(Ticks(0)) } else { elapsed };
        let played = self.played(elapsed);
        let seconds = self.start_offset + if self.clip.reverse { -played } else { played };
        let duration = self.duration();
        // A pre-roll that went back over a loop's leap would start the cut with its hair flying.
        let would_leap = elapsed.0 < 0 && !self.is_seamless;
        if !self.loops || duration <= 0.0 || (would_leap && (0.0..=duration).contains(&self.start_offset)) {
            return (0.0, seconds.clamp(0.0, duration));
        }
        // Going backwards, the seam of the loop is its last frame.
        let loops = if self.clip.reverse { (seconds / duration).ceil() - 1.0 } else { (seconds / duration).floor() };
        (loops, seconds - loops * duration)
    }

    pub(super) fn seconds(&self, time: Ticks) -> f64 {
        let (_, seconds) = self.position(time);
        seconds
    }

    /// How far the clip has replaced those before it. One with no fade has always done so, for the sake of a pre-roll.
    pub(super) fn faded_in(&self, time: Ticks) -> f32 {
        if self.clip.fade <= 0 { 1.0 } else { ramp(time - self.start, self.clip.fade) }
    }

    /// How far the clip replaces what lies under its layer, from zero to one.
    pub(super) fn presence(&self, time: Ticks) -> f32 {
        let fading_out = |end: Ticks| ramp(time - end + Ticks::from_frames(self.clip.fade_out), self.clip.fade_out);
        self.source.as_ref().map_or(0.0, |_| self.clip.weight * (1.0 - self.end().map_or(0.0, fading_out)))
    }

    pub(super) fn hides_all_under(&self, time: Ticks) -> bool {
        self.masked_nodes.is_none() && !self.clip.additive && self.presence(time) == 1.0
    }

    /// The motion alone, on the spot.
    pub(super) fn sample(&self, model: &Model, time: Ticks) -> Sample {
        self.sample_at(model, self.seconds(time) as f32)
    }

    fn sample_at(&self, model: &Model, seconds: f32) -> Sample {
        let Some((source, clip)) = self.motion() else { return Sample::rest(model) };
        let mut sample = Sample::on_the_spot(model, source, clip, seconds);
        if self.keeps_turn() {
            sample.pose.turn(model, -RootMotion::of(source, clip).turn_at(seconds));
        }
        if let Some(baked) = &mut sample.baked {
            baked.blends = !self.clip.stepped;
        }
        if self.clip.mirror {
            mirror::mirror(model, &mut sample);
        }
        sample
    }

    /// `under` with this motion laid over it.
    pub(super) fn over(&self, model: &Model, under: &Sample, time: Ticks) -> Sample {
        let mut result = under.clone();
        let presence = self.presence(time);
        if presence == 0.0 {
            return result;
        }
        let mut layer = self.sample(model, time);
        if self.clip.additive {
            result.add(&layer, &self.sample_at(model, 0.0));
            layer = std::mem::replace(&mut result, under.clone());
        }
        if let Some(mask) = &self.masked_nodes {
            self.apply_mask(model, mask, &mut layer, under);
        }
        result.blend_standing(model, &layer, presence);
        result
    }

    /// Gives back to `under` all of `layer` that is outside the mask. The face goes with the head.
    fn apply_mask(&self, model: &Model, mask: &[bool], layer: &mut Sample, under: &Sample) {
        let kept_rotations = self.kept_rotations(model, layer, under);
        for ((local, under), is_in_mask) in layer.pose.locals.iter_mut().zip(&under.pose.locals).zip(mask) {
            if !is_in_mask {
                *local = *under;
            }
        }
        for &(node, rotation) in &kept_rotations {
            let parent = model.rotation_of(model.nodes[node].parent, &layer.pose);
            layer.pose.locals[node].rotation = (parent.inverse() * rotation).normalize();
        }
        if !model.bone(Bone::Head).is_some_and(|head| mask[head]) {
            for (value, under) in layer.face_mut().zip(under.face()) {
                *value = under;
            }
        }
    }

    /// The nodes at the root of the layer that keep their rotations in the model's space, with those rotations.
    fn kept_rotations(&self, model: &Model, layer: &Sample, under: &Sample) -> Pooled<(usize, Quat)> {
        let bones: &[Bone] = match self.clip.mask {
            _ if self.clip.additive || !self.clip.keep_aim => &[],
            Mask::UpperBody => &[Bone::Spine],
            Mask::Arms => &[Bone::LeftUpperArm, Bone::RightUpperArm],
            Mask::LeftArm => &[Bone::LeftUpperArm],
            Mask::RightArm => &[Bone::RightUpperArm],
            _ => &[],
        };
        let Some(hips) = model.bone(Bone::Hips) else { return Pooled::default() };
        let turn = |sample: &Sample| {
            let turn = model.rotation_of(Some(hips), &sample.pose) * model.rest.t_pose[hips].inverse();
            let beyond = (turn.angle_between(Quat::IDENTITY) - STANCE_RADIANS.start)
                / (STANCE_RADIANS.end - STANCE_RADIANS.start);
            Quat::IDENTITY.slerp(turn, Ease::Smooth.apply(beyond.clamp(0.0, 1.0)))
        };
        let nodes = bones.iter().filter_map(|&bone| model.bone(bone));
        let carried = turn(under) * turn(layer).inverse();
        nodes.map(|node| (node, carried * model.rotation_of(Some(node), &layer.pose))).collect()
    }

    /// Where the motion has taken the body, in the model's space. Each loop goes on from where the last one ended.
    pub(super) fn travel(&self, model: &Model, time: Ticks) -> Vec3 {
        let Some((source, clip)) = self.motion().filter(|_| self.clip.travel) else { return self.origin };
        let course = RootMotion::of(source, clip);
        let (loops, seconds) = self.position(time);
        let lap = course.at(clip.duration) - course.at(0.0);
        let within = course.at(seconds as f32) - course.at(0.0);
        let lap_turn = if self.keeps_turn() { course.turn_at(clip.duration) } else { 0.0 };
        let travel = after_laps(lap, lap_turn, loops as f32, within) * retarget::travel_scale(source, model);
        let travel = if self.clip.mirror { travel.with_x(-travel.x) } else { travel };
        self.origin + Quat::from_rotation_y(self.heading) * travel * self.clip.weight
    }

    /// The radians that the motion has turned the body to.
    pub(super) fn turn(&self, time: Ticks) -> f32 {
        let Some((source, clip)) = self.motion().filter(|_| self.keeps_turn()) else { return self.heading };
        let course = RootMotion::of(source, clip);
        let (loops, seconds) = self.position(time);
        let turn = course.turn_at(seconds as f32) + course.turn_at(clip.duration) * loops as f32;
        self.heading + if self.clip.mirror { -turn } else { turn } * self.clip.weight
    }

    /// Whether the motion's turn is taken out of its pose, and given to the whole body.
    pub(super) fn keeps_turn(&self) -> bool {
        self.clip.keep_turn && self.clip.travel && self.clip.layer() == MotionLayer::BASE
    }

    pub(super) fn travels(&self) -> bool {
        self.clip.travel && self.motion().is_some_and(|(source, clip)| RootMotion::of(source, clip).moves())
    }
}

/// Where whole laps lead, each of which ends turned by some radians, and then an offset within the next.
fn after_laps(lap: Vec3, turn: f32, laps: f32, within: Vec3) -> Vec3 {
    if turn == 0.0 {
        return within + lap * laps;
    }
    // The laps are equal chords of a circle, and their sum is one chord.
    let chord = Quat::from_rotation_y((laps - 1.0) * turn / 2.0) * lap * (laps * turn / 2.0).sin() / (turn / 2.0).sin();
    chord + Quat::from_rotation_y(laps * turn) * within
}
