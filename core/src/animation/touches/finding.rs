//! Finds when a clip rests a hand on its own body, on the skeleton that it was made for.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::body::{Anchor, Build, knuckle};
use crate::animation::ik::{self, Chain};
use crate::document::Limb;
use crate::model::{Clip, Model, Side};

/// In lengths of the trunk: a hand within the first of the rough body touches it, and one within the second keeps its distance.
const TOUCHING: f32 = 0.12;
const NEAR: f32 = 0.18;
/// Lengths of the trunk a second. A faster hand is only passing.
const STILL_SPEED: f32 = 0.7;
/// Seconds.
const SHORTEST_TOUCH: f32 = 0.3;
/// The cosine of the angle from straight down within which a forearm only hangs beside the body.
const HANGING: f32 = 0.85;

/// One arm of the source at one time, in its model's space.
pub(super) struct SourceArm {
    pub(super) wrist: Vec3,
    pub(super) knuckle: Vec3,
    elbow: Vec3,
    /// The elbow is nearly straight, and the arm points down.
    hangs: bool,
}

pub(super) struct SourcePose {
    /// From the model's space to that of each of [`Anchor::ALL`].
    pub(super) to_anchors: [Affine3A; 5],
    /// Left, then right.
    pub(super) arms: [SourceArm; 2],
}

/// A time for which a hand rests on one part of the body.
pub(super) struct Rest {
    pub(super) anchor: Anchor,
    /// Indices of the source's poses.
    pub(super) samples: Range<usize>,
    /// The one that is most like the others.
    pub(super) typical: usize,
    pub(super) nearness: Nearness,
}

/// How a hand lies by a part of the body.
#[derive(Clone, Copy)]
pub(super) struct Nearness {
    /// In lengths of the trunk, and zero for a touch.
    pub(super) gap: f32,
    /// Away from the body, in the anchor's space.
    pub(super) normal: Vec3,
    /// The forearm lies across the body too, as it does when arms are crossed.
    pub(super) has_forearm: bool,
}

impl SourcePose {
    /// The clip at its start and then `intervals` times. `None` for a skeleton that lacks an arm.
    pub(super) fn sample(source: &Model, clip: &Clip, intervals: usize) -> Option<Vec<Self>> {
        let chains = [Chain::of(source, Limb::LeftHand)?, Chain::of(source, Limb::RightHand)?];
        let mut pose = source.rest_pose();
        let at = |index: usize| {
            pose.sample(clip, clip.duration * index as f32 / intervals as f32);
            let arm = |side: Side| {
                let chain = &chains[side as usize];
                let [shoulder, elbow, wrist] = chain.nodes.map(|node| ik::position_of(source, node, &pose));
                let hangs = [elbow - shoulder, wrist - elbow].iter().all(|bone| -bone.normalize_or_zero().y > HANGING);
                SourceArm { wrist, knuckle: wrist + chain.tip_turn(&pose) * knuckle(source, side), elbow, hangs }
            };
            Self {
                to_anchors: Anchor::ALL.map(|anchor| anchor.space(source, &pose).inverse()),
                arms: Side::BOTH.map(arm),
            }
        };
        Some((0..=intervals).map(at).collect())
    }

    /// A hand's wrist in an anchor's space.
    pub(super) fn wrist(&self, side: Side, anchor: Anchor) -> Vec3 {
        self.to_anchors[anchor as usize].transform_point3(self.arms[side as usize].wrist)
    }

    /// `None` if the hand is not near the anchor. The number is the gap to the rough body, by which anchors are compared.
    fn nearness(&self, build: &Build, side: Side, anchor: Anchor) -> Option<(f32, Nearness)> {
        let arm = Some(&self.arms[side as usize]).filter(|arm| !arm.hangs)?;
        let to_anchor = self.to_anchors[anchor as usize];
        let gap_at = |point: Vec3| {
            build.gap(anchor, to_anchor.transform_point3(point)).map(|(gap, way)| (gap / build.trunk, way))
        };
        let (at_knuckle, mut normal) = gap_at(arm.knuckle)?;
        let hand = [arm.wrist, arm.wrist.lerp(arm.knuckle, 1.4)].into_iter().filter_map(gap_at);
        let mut gap = hand.fold(at_knuckle, |least, (gap, _)| least.min(gap));
        let is_across = matches!(anchor, Anchor::Hips | Anchor::Chest)
            && to_anchor.transform_point3(arm.knuckle).x * side.sign() < 0.0;
        let forearm = gap_at(arm.wrist.lerp(arm.elbow, 0.4)).filter(|(gap, _)| is_across && *gap < 1.5 * NEAR);
        if let Some((forearm_gap, way)) = forearm {
            gap = gap.min(forearm_gap);
            normal = Vec3::Z * way.z.signum();
        }
        (gap < NEAR)
            .then_some((gap, Nearness { gap: (gap - TOUCHING).max(0.0), normal, has_forearm: forearm.is_some() }))
    }
}

/// A hand's rests, in order. `poses` are `interval` seconds apart, and there are at least two.
pub(super) fn rests(poses: &[SourcePose], interval: f32, build: &Build, side: Side) -> Vec<Rest> {
    let mut anchors: Vec<Option<Anchor>> = Vec::with_capacity(poses.len());
    for (index, pose) in poses.iter().enumerate() {
        let other = &poses[if index == 0 { 1 } else { index - 1 }];
        let is_still = |anchor: &Anchor| {
            pose.wrist(side, *anchor).distance(other.wrist(side, *anchor)) <= STILL_SPEED * build.trunk * interval
        };
        let gap = |anchor: Anchor| Some((anchor, pose.nearness(build, side, anchor)?.0));
        // A hand stays with the part that it came to, though another may be as near.
        let kept = anchors.last().copied().flatten().filter(is_still).and_then(gap);
        let nearest = || Anchor::ALL.into_iter().filter(is_still).filter_map(gap).min_by(|a, b| a.1.total_cmp(&b.1));
        anchors.push(kept.or_else(nearest).map(|(anchor, _)| anchor));
    }

    let mut rests = Vec::new();
    let mut start = 0;
    for run in anchors.chunk_by(|a, b| a == b) {
        let samples = start..start + run.len();
        start = samples.end;
        let lasts = run.len() as f32 * interval >= SHORTEST_TOUCH || run.len() == poses.len();
        let Some(anchor) = run[0].filter(|_| lasts) else { continue };
        let wrist = |index: usize| poses[index].wrist(side, anchor);
        let mean = samples.clone().map(wrist).sum::<Vec3>() / run.len() as f32;
        let typical = samples
            .clone()
            .min_by(|a, b| wrist(*a).distance(mean).total_cmp(&wrist(*b).distance(mean)))
            .unwrap_or(samples.start);
        if let Some((_, nearness)) = poses[typical].nearness(build, side, anchor) {
            rests.push(Rest { anchor, samples, typical, nearness });
        }
    }
    rests
}
