//! A clip laid out for sampling. Linear channels with the same times share one search, and each key's values lie in a row.

use std::collections::HashMap;

use glam::{Quat, Vec3A, Vec4};

use super::interpolation::{KeySpan, unit, write_channel};
use super::slerp::{ANY_TURN, SMALL_GAP, SMALL_TURN, Slerp, gaps};
use super::{Channel, Clip, Interpolation, Pose, Property, Transform, four};

#[derive(Clone, Debug)]
pub(crate) struct PackedClip {
    bundles: Vec<Bundle>,
    /// The places of the channels that are in no bundle.
    pub(crate) others: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Bundle {
    times: Vec<f32>,
    translations: Rows<usize, Vec3A>,
    scales: Rows<usize, Vec3A>,
    /// In fours, the last of which repeats a node to fill up. Each key is on the side of the one before it, and comes
    /// with its gaps to the next.
    rotations: Rows<[usize; 4], ([Quat; 4], Vec4)>,
    /// For each key, whether all rotations turn little on the way to the next.
    turns_little: Vec<bool>,
}

/// For each key, a value for each target.
#[derive(Clone, Debug)]
struct Rows<Target, Value> {
    targets: Vec<Target>,
    values: Vec<Value>,
}

impl<Target, Value> Rows<Target, Value> {
    fn row(&self, key: usize) -> &[Value] {
        &self.values[key * self.targets.len()..][..self.targets.len()]
    }

    #[inline(always)]
    fn across(&self, span: &KeySpan) -> impl Iterator<Item = (&Target, (&Value, &Value))> {
        self.targets.iter().zip(self.row(span.from).iter().zip(self.row(span.to)))
    }
}

fn node_of(channel: &Channel) -> Option<usize> {
    match channel.property {
        Property::Translation(node) | Property::Rotation(node) | Property::Scale(node) => Some(node),
        _ => None,
    }
}

impl PackedClip {
    pub(crate) fn of(clip: &Clip) -> &Self {
        clip.packed.get_or_init(|| Self::new(&clip.channels))
    }

    fn new(channels: &[Channel]) -> Self {
        let mut others = Vec::new();
        let mut groups = Vec::<Vec<&Channel>>::new();
        let mut by_times = HashMap::new();
        let target = |channel: &Channel| node_of(channel).map(|node| (std::mem::discriminant(&channel.property), node));
        // Where a file animates one thing twice, the later channel wins.
        let last: HashMap<_, _> =
            channels.iter().enumerate().map(|(index, channel)| (target(channel), index)).collect();
        for (index, channel) in channels.iter().enumerate() {
            match target(channel) {
                Some(key) if last[&Some(key)] != index => {}
                Some(_) if channel.curve.interpolation == Interpolation::Linear => {
                    let times: &[u32] = bytemuck::cast_slice(&channel.curve.times);
                    let group = *by_times.entry(times).or_insert(groups.len());
                    groups.resize_with(groups.len().max(group + 1), Vec::new);
                    groups[group].push(channel);
                }
                _ => others.push(index),
            }
        }
        Self { bundles: groups.iter().map(|group| Bundle::new(group)).collect(), others }
    }
}

impl Bundle {
    fn new(channels: &[&Channel]) -> Self {
        let times = channels[0].curve.times.clone();
        let of_kind = |kind: fn(usize) -> Property| -> (Vec<usize>, Vec<&[f32]>) {
            let targeted = channels.iter().filter_map(|channel| Some((node_of(channel)?, channel)));
            let wanted = targeted.filter(|(node, channel)| channel.property == kind(*node));
            wanted.map(|(node, channel)| (node, &*channel.curve.values)).unzip()
        };
        let vectors = |(targets, curves): (Vec<usize>, Vec<&[f32]>)| {
            let row = |key: usize| curves.iter().map(move |curve| Vec3A::from_slice(&curve[key * 3..]));
            Rows { targets, values: (0..times.len()).flat_map(row).collect() }
        };
        let translations = vectors(of_kind(Property::Translation));
        let scales = vectors(of_kind(Property::Scale));

        let (nodes, curves) = of_kind(Property::Rotation);
        let width = nodes.len().div_ceil(4);
        let places = |four: usize| [0, 1, 2, 3].map(|lane| (4 * four + lane).min(nodes.len() - 1));
        let mut values: Vec<([Quat; 4], Vec4)> = Vec::with_capacity(width * times.len());
        for (key, four) in (0..times.len()).flat_map(|key| (0..width).map(move |four| (key, four))) {
            let mut rotations = places(four).map(|place| unit(&curves[place][key * 4..]));
            if let Some((before, gaps_before)) = values.len().checked_sub(width).map(|place| &mut values[place]) {
                let (found, signs) = gaps(*before, rotations);
                *gaps_before = found;
                rotations = [0, 1, 2, 3].map(|lane| rotations[lane] * signs[lane]);
            }
            values.push((rotations, Vec4::ZERO));
        }
        let targets = (0..width).map(|four| places(four).map(|place| nodes[place])).collect();
        let rotations = Rows { targets, values };
        let is_small = |key: usize| rotations.row(key).iter().all(|(_, gaps)| gaps.min_element() >= SMALL_GAP);
        Self { turns_little: (0..times.len()).map(is_small).collect(), times, translations, scales, rotations }
    }

    fn write(&self, seconds: f32, locals: &mut [Transform]) {
        let span = KeySpan::at(&self.times, seconds);
        for (&node, (from, to)) in self.translations.across(&span) {
            locals[node].translation = (from + (to - from) * span.amount).into();
        }
        for (&node, (from, to)) in self.scales.across(&span) {
            locals[node].scale = (from + (to - from) * span.amount).into();
        }
        if self.turns_little[span.from] {
            self.write_rotations::<SMALL_TURN>(&span, locals);
        } else {
            self.write_rotations::<ANY_TURN>(&span, locals);
        }
    }

    fn write_rotations<const TERMS: usize>(&self, span: &KeySpan, locals: &mut [Transform]) {
        let slerp = Slerp::<TERMS>::new(span.amount);
        for (nodes, ((from, gaps), (to, _))) in self.rotations.across(span) {
            let rotations = slerp.between(*from, *to, *gaps);
            four!(|lane| locals[nodes[lane]].rotation = rotations[lane]);
        }
    }
}

impl Pose {
    /// Overwrites what a clip animates, and leaves the rest alone. The time is held outside the clip's keys.
    ///
    /// # Panics
    /// If the clip is not one of the pose's own model; [`crate::animation::Sample::of_clip`] takes any.
    pub fn sample(&mut self, clip: &Clip, seconds: f32) {
        let PackedClip { bundles, others } = PackedClip::of(clip);
        for bundle in bundles.iter() {
            bundle.write(seconds, &mut self.locals);
        }
        for &index in others.iter() {
            write_channel(&clip.channels[index], seconds, self);
        }
    }
}
