//! Keeps a clip's own contacts, such as a hand on a hip or under the chin, on a body of other proportions.
//!
//! [`Touches`] are found once for a clip and a model, and a mixer blends them into [`RestingHands`], which bends the arms.

mod body;
mod finding;
mod fitting;

use glam::{Affine3A, Quat, Vec3, Vec4};

use self::body::{Anchor, Build, knuckle};
use self::finding::SourcePose;
use super::clip_instance::ClipInstance;
use super::ik::{self, Chain};
use super::{Mixer, Sample};
use crate::base::time::Ticks;
use crate::document::Limb;
use crate::model::{Bone, Clip, Model, Pose, Side};

const SAMPLE_RATE: f32 = 30.0;
const MOST_SAMPLES: usize = 8192;
/// Seconds over which a hand is drawn to a touch, and let go.
const APPROACH: f32 = 0.3;
/// In lengths of the arm: a hand that a later stage has moved this far from its touch no longer follows it.
const LET_GO: f32 = 0.25;

/// What one clip's hands rest on, on one model, at even times. There are none for most clips.
#[derive(Debug, Default)]
pub(crate) struct Touches {
    samples: Vec<RestingHands>,
    duration: f32,
}

/// For each hand and each [`Anchor`]: the wrist's place in the anchor's space times the share by which it is drawn there,
/// and then that share. So they blend as plain numbers do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RestingHands([[Vec4; 5]; 2]);

impl Touches {
    /// A model's own clips need none.
    pub(crate) fn find(model: &Model, source: &Model, clip: &Clip) -> Self {
        let is_retargeted = !std::ptr::eq(model, source) && model.has_geometry() && clip.vat.is_none();
        let samples = is_retargeted.then(|| Self::sample(model, source, clip)).flatten().unwrap_or_default();
        let has_any = samples.iter().any(|hands| *hands != RestingHands::default());
        Self { samples: if has_any { samples } else { Vec::new() }, duration: clip.duration }
    }

    fn sample(model: &Model, source: &Model, clip: &Clip) -> Option<Vec<RestingHands>> {
        let intervals = ((clip.duration * SAMPLE_RATE).ceil() as usize).clamp(1, MOST_SAMPLES);
        let interval = clip.duration / intervals as f32;
        let poses = SourcePose::sample(source, clip, intervals)?;
        let source_build = Build::of(source)?;
        let mut samples = vec![RestingHands::default(); poses.len()];
        for side in Side::BOTH {
            for rest in finding::rests(&poses, interval, &source_build, side) {
                let build = Build::of(model)?;
                let arm = Chain::of(model, Limb::hand(side))?;
                let anchor = rest.anchor;
                let typical = &poses[rest.typical];
                let pose = Sample::of_clip(model, source, clip, rest.typical as f32 * interval).pose;
                let source_knuckle =
                    typical.to_anchors[anchor as usize].transform_point3(typical.arms[side as usize].knuckle);
                let hand =
                    anchor.space(model, &pose).inverse().transform_vector3(arm.tip_turn(&pose) * knuckle(model, side));
                let start = source_build.carry(anchor, source_knuckle, &build) - hand;
                let gap = rest.nearness.gap * build.trunk;
                let Some(wrist) = fitting::lay_hand(model, &pose, &arm, anchor, rest.nearness, start, gap) else {
                    continue;
                };

                for (index, hands) in samples.iter_mut().enumerate() {
                    let away =
                        rest.samples.start.saturating_sub(index).max((index + 1).saturating_sub(rest.samples.end));
                    let share = 1.0 - ik::smoothstep(0.0, APPROACH, away as f32 * interval);
                    if share > 0.0 {
                        let moved = (poses[index].wrist(side, anchor) - typical.wrist(side, anchor)) * build.trunk
                            / source_build.trunk;
                        hands.0[side as usize][anchor as usize] += (wrist + moved).extend(1.0) * share;
                    }
                }
            }
        }
        // A hand that goes straight from one touch to the next is shared between them.
        for hand in samples.iter_mut().flat_map(|hands| &mut hands.0) {
            let total = share_of(hand).max(1.0);
            *hand = hand.map(|touch| touch / total);
        }
        Some(samples)
    }

    fn at(&self, seconds: f32) -> RestingHands {
        let Some(last) = self.samples.len().checked_sub(1) else { return RestingHands::default() };
        let place = if self.duration > 0.0 { (seconds / self.duration).clamp(0.0, 1.0) * last as f32 } else { 0.0 };
        let index = (place as usize).min(last - 1);
        self.samples[index].lerp(self.samples[index + 1], place - index as f32)
    }
}

fn share_of(hand: &[Vec4; 5]) -> f32 {
    hand.iter().map(|touch| touch.w).sum()
}

/// A hand's anchors that draw it at all.
fn anchors_of(hand: &[Vec4; 5]) -> impl Iterator<Item = (Anchor, Vec4)> {
    Anchor::ALL.into_iter().zip(*hand).filter(|(_, touch)| touch.w > 0.0)
}

impl RestingHands {
    pub(crate) fn of(model: &Model, mixer: &Mixer, time: Ticks) -> Self {
        mixer.blend(time, Self::default(), |under, instance| under.under(model, instance, time), Self::lerp)
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        Self([0, 1].map(|side| std::array::from_fn(|anchor| self.0[side][anchor].lerp(other.0[side][anchor], share))))
    }

    /// The same with a clip laid over it. A hand stays where it rests under an additive one.
    fn under(mut self, model: &Model, instance: &ClipInstance, time: Ticks) -> Self {
        let presence = instance.presence(time);
        let Some(touches) = instance.touches(model).filter(|_| presence > 0.0 && !instance.clip.additive) else {
            return self;
        };
        let mut over = touches.at(instance.seconds(time) as f32);
        if instance.clip.mirror {
            let flip = Vec4::new(-1.0, 1.0, 1.0, 1.0);
            over = Self([1, 0].map(|side| Anchor::ALL.map(|anchor| over.0[side][anchor.mirrored() as usize] * flip)));
        }
        let blended = self.lerp(over, presence);
        for side in Side::BOTH {
            if model.bone(Bone::LeftLowerArm.on(side)).is_some_and(|node| instance.moves_node(node)) {
                self.0[side as usize] = blended.0[side as usize];
            }
        }
        self
    }

    /// The arms whose hands rest on anything.
    fn arms<'a>(&self, model: &'a Model) -> impl Iterator<Item = (Chain<'a>, &[Vec4; 5])> {
        let resting = Side::BOTH.into_iter().zip(&self.0).filter(|(_, hand)| share_of(hand) > 0.0);
        resting.filter_map(move |(side, hand)| Some((Chain::of(model, Limb::hand(side))?, hand)))
    }

    /// Brings the hands to where they rest. Each keeps the turn that its clip gives it.
    pub(crate) fn apply(&self, model: &Model, pose: &mut Pose) {
        for (arm, hand) in self.arms(model) {
            let drawn = |(anchor, touch): (Anchor, Vec4)| {
                anchor.space(model, pose).transform_point3(touch.truncate() / touch.w) * touch.w
            };
            let goal = arm.tip(pose) * (1.0 - share_of(hand)) + anchors_of(hand).map(drawn).sum::<Vec3>();
            arm.solve(goal, arm.tip_turn(pose), None, pose);
        }
    }

    /// Makes a change to a sample, such as a turn of the head, and has resting hands go with what they rest on.
    pub(crate) fn keep_through(&self, model: &Model, sample: &mut Sample, change: impl FnOnce(&mut Sample)) {
        let before = self.arms(model).next().map(|_| sample.pose.clone());
        change(sample);
        let Some(before) = before else { return };
        let pose = &mut sample.pose;
        for (arm, hand) in self.arms(model) {
            let wrist = arm.tip(&before);
            let free = arm.tip(pose);
            let mut goal = free;
            let mut turn = arm.tip_turn(pose);
            for (anchor, touch) in anchors_of(hand) {
                let space = anchor.space(model, &before);
                let strayed = space.transform_point3(touch.truncate() / touch.w).distance(wrist);
                let share = touch.w * (1.0 - ik::smoothstep(0.0, LET_GO * arm.length(), strayed));
                let moved: Affine3A = anchor.space(model, pose) * space.inverse();
                goal += (moved.transform_point3(wrist) - free) * share;
                turn = turn.slerp(Quat::from_mat3a(&moved.matrix3) * arm.tip_turn(&before), share);
            }
            if goal.distance(free) > 1e-5 {
                arm.solve(goal, turn, None, pose);
            }
        }
    }
}
