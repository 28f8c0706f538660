//! What stands in for a channel that a character cannot play: its whole-face presets, or a nearby channel.

use glam::Vec3;

use super::blend::Channels;
use super::names::bare;
use crate::base::Pooled;
use crate::document::Channel::{self, *};
use crate::document::FacePart;
use crate::model::Model;

/// What a preset looks like, as the weights of channels.
type Signature = &'static [(Channel, f32)];

/// The names that each usual preset goes by, and what it looks like.
const PRESETS: [(&[&str], Signature); 5] = [
    (&["happy", "joy", "alljoy"], &[(BrowsUp, 0.3), (EyesSmile, 1.0), (MouthSmile, 1.0), (MouthWide, 0.4)]),
    (&["relaxed", "fun", "allfun"], &[(BrowsUp, 0.2), (EyesNarrow, 0.45), (MouthSmile, 1.0)]),
    (&["angry", "allangry"], &[(BrowsAngry, 1.0), (EyesAngry, 1.0), (MouthFrown, 0.9)]),
    (&["sad", "sorrow", "allsorrow"], &[(BrowsSad, 1.0), (EyesSad, 0.9), (MouthFrown, 0.9)]),
    (&["surprised", "allsurprised"], &[(BrowsUp, 1.0), (EyesWide, 1.0), (PupilsSmall, 0.4)]),
];

/// What may stand in for a channel, with what weight, best first.
fn substitutes(channel: Channel) -> &'static [(Channel, f32)] {
    match channel {
        EyesSmile => &[(EyesClosed, 1.0)],
        EyesWide => &[(EyesClosed, -0.15)],
        EyesNarrow => &[(EyesClosed, 0.15)],
        EyesAngry => &[(EyesClosed, 0.2)],
        EyesSad => &[(EyesClosed, 0.25)],
        MouthSmile => &[(I, 0.4)],
        MouthWide => &[(I, 0.3)],
        MouthSmall => &[(U, 0.3)],
        A => &[(O, 0.9)],
        I => &[(E, 0.6), (A, 0.25)],
        U => &[(O, 0.5), (A, 0.25)],
        E => &[(A, 0.5)],
        O => &[(A, 0.7)],
        _ => &[],
    }
}

/// How well a preset matches some channels.
#[derive(Clone, Copy, Default)]
struct Match {
    /// The weight of the preset that comes nearest to the channels.
    amount: f32,
    /// Ranks presets, whatever the number of channels in each.
    likeness: f32,
}

/// One of the model's expressions that moves the whole face.
#[derive(Clone, Debug)]
pub(super) struct Preset {
    pub(super) expression: usize,
    signature: Signature,
    /// The preset is a texture or a switch, which cannot be mixed or split.
    pub(super) is_whole: bool,
}

pub(super) fn presets(model: &Model) -> Vec<Preset> {
    let find = |&(names, signature): &(&[&str], Signature)| {
        let expression = model
            .expressions
            .iter()
            .position(|expression| !expression.is_empty() && names.contains(&bare(&expression.name).as_str()))?;
        let found = &model.expressions[expression];
        Some(Preset { expression, signature, is_whole: found.binary || !found.uvs.is_empty() })
    };
    PRESETS.iter().filter_map(find).collect()
}

pub(super) fn substitute(channel: Channel, is_mapped: impl Fn(Channel) -> bool) -> Option<(Channel, f32)> {
    substitutes(channel).iter().copied().find(|(other, _)| is_mapped(*other))
}

impl Preset {
    pub(super) fn shows(&self, channel: Channel) -> bool {
        self.signature.iter().any(|(shown, _)| *shown == channel)
    }

    /// Compares the preset with those of some channels that `counts`.
    fn measure(&self, channels: &Channels, counts: impl Fn(Channel) -> bool) -> Match {
        let wanted = |channel: Channel| channels[channel].element_sum() / 2.0;
        let counted = || self.signature.iter().filter(|(channel, _)| counts(*channel));
        let shared: f32 = counted().map(|(channel, weight)| weight * wanted(*channel)).sum();
        let size: f32 = counted().map(|(_, weight)| weight * weight).sum();
        if shared > 0.0 { Match { amount: shared / size, likeness: shared / size.sqrt() } } else { Match::default() }
    }
}

/// The spread weight of each preset that best shows the channels that nothing else plays.
///
/// The upper face and the mouth are weighed apart, so that speech can duck one and parts can be mixed.
pub(super) fn nearest(presets: &[Preset], wanted: &Channels, can_split: bool) -> Pooled<(usize, Vec3)> {
    let is_mouth = |channel: Channel| channel.part() == FacePart::Mouth;
    let whole: Pooled<Match> = presets.iter().map(|preset| preset.measure(wanted, |_| true)).collect();
    if presets.iter().any(|preset| preset.is_whole) {
        let best = presets
            .iter()
            .zip(&whole)
            .max_by(|(_, a), (_, b)| a.likeness.total_cmp(&b.likeness))
            .filter(|(_, best)| best.amount > 0.3);
        return best.map(|(preset, _)| (preset.expression, Vec3::X)).into_iter().collect();
    }
    // Likeness to the whole face settles a tie, such as between an angry frown and a sad one.
    let half = |counts: &dyn Fn(Channel) -> bool| -> Pooled<f32> {
        let vote = |(preset, whole): (&Preset, &Match)| {
            let part = preset.measure(wanted, counts);
            Match { amount: part.amount.min(1.0), likeness: (part.likeness * whole.likeness).powi(6) }
        };
        let votes: Pooled<Match> = presets.iter().zip(&whole).map(vote).collect();
        let total: f32 = votes.iter().map(|vote| vote.likeness).sum();
        votes.iter().map(|vote| if total > 0.0 { vote.amount * vote.likeness / total } else { 0.0 }).collect()
    };
    let upper = half(&|channel| !can_split || !is_mouth(channel));
    let lower = half(&|channel| !can_split || is_mouth(channel));
    let spreads = upper.iter().zip(&lower).map(|(&upper, &lower)| Vec3::new(upper, 0.0, lower - upper));
    presets
        .iter()
        .map(|preset| preset.expression)
        .zip(spreads)
        .filter(|(_, spread)| spread.abs().max_element() > 1e-3)
        .collect()
}
