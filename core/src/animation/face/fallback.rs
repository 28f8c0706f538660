//! What stands in for a channel that a character cannot play: its whole-face presets, or a nearby channel.

use glam::{Vec2, Vec3};

use super::blend::Channels;
use super::names::bare;
use crate::base::Pooled;
use crate::document::Channel::{self, *};
use crate::document::FacePart;
use crate::model::Model;

type Signature = &'static [(Channel, f32)];

/// The names that each usual preset goes by, and what it looks like.
const PRESETS: [(&[&str], Signature); 5] = [
    (&["happy", "joy", "alljoy"], &[(BrowsUp, 0.3), (EyesSmile, 1.0), (MouthSmile, 1.0), (MouthWide, 0.4)]),
    (&["relaxed", "fun", "allfun"], &[(BrowsUp, 0.2), (EyesNarrow, 0.45), (MouthSmile, 1.0)]),
    (&["angry", "allangry"], &[(BrowsAngry, 1.0), (EyesAngry, 1.0), (MouthFrown, 0.9)]),
    (&["sad", "sorrow", "allsorrow"], &[(BrowsSad, 1.0), (EyesSad, 0.9), (MouthFrown, 0.9)]),
    (&["surprised", "allsurprised"], &[(BrowsUp, 1.0), (EyesWide, 1.0), (PupilsSmall, 0.4)]),
];

/// A channel, and what may stand in for it with what weight, best first.
const SUBSTITUTES: &[(Channel, Channel, f32)] = &[
    (EyesSmile, EyesClosed, 1.0),
    (EyesWide, EyesClosed, -0.15),
    (EyesNarrow, EyesClosed, 0.15),
    (EyesAngry, EyesClosed, 0.2),
    (EyesSad, EyesClosed, 0.25),
    (MouthSmile, I, 0.4),
    (MouthWide, I, 0.3),
    (MouthSmall, U, 0.3),
    (A, O, 0.9),
    (I, E, 0.6),
    (I, A, 0.25),
    (U, O, 0.5),
    (U, A, 0.25),
    (E, A, 0.5),
    (O, A, 0.7),
];

/// One of the model's expressions that moves the whole face.
#[derive(Clone, Debug)]
pub(super) struct Preset {
    pub(super) expression: usize,
    signature: Signature,
    /// It is a texture or a switch, which cannot be mixed or split.
    pub(super) is_whole: bool,
}

pub(super) fn presets(model: &Model) -> Vec<Preset> {
    let find = |&(names, signature): &(&[&str], Signature)| {
        let expression =
            model.expressions.iter().position(|own| !own.is_empty() && names.contains(&bare(&own.name).as_str()))?;
        let own = &model.expressions[expression];
        Some(Preset { expression, signature, is_whole: own.binary || !own.uvs.is_empty() })
    };
    PRESETS.iter().filter_map(find).collect()
}

pub(super) fn substitute(channel: Channel, is_mapped: impl Fn(Channel) -> bool) -> Option<(Channel, f32)> {
    SUBSTITUTES
        .iter()
        .find(|(wanted, other, _)| *wanted == channel && is_mapped(*other))
        .map(|&(_, other, weight)| (other, weight))
}

impl Preset {
    pub(super) fn shows(&self, channel: Channel) -> bool {
        self.signature.iter().any(|(own, _)| *own == channel)
    }

    /// How much of it some channels hold, and how alike the two are.
    fn measure(&self, channels: &Channels, counts: impl Fn(Channel) -> bool) -> (f32, f32) {
        let weight = |channel: Channel| channels[channel].element_sum() / 2.0;
        let own = || self.signature.iter().filter(|(channel, _)| counts(*channel));
        let shared: f32 = own().map(|(channel, own)| own * weight(*channel)).sum();
        let size: f32 = own().map(|(_, own)| own * own).sum();
        if shared > 0.0 { (shared / size, shared / size.sqrt()) } else { (0.0, 0.0) }
    }
}

/// The spread weight of each preset that best shows the channels that nothing else plays.
///
/// The upper face and the mouth are weighed apart, so that speech can duck one and parts can be mixed.
pub(super) fn nearest(presets: &[Preset], wanted: &Channels, can_split: bool) -> Pooled<(usize, Vec3)> {
    let is_mouth = |channel: Channel| channel.part() == FacePart::Mouth;
    let whole: Pooled<(f32, f32)> = presets.iter().map(|preset| preset.measure(wanted, |_| true)).collect();
    if presets.iter().any(|preset| preset.is_whole) {
        let best =
            presets.iter().zip(&whole).max_by(|a, b| a.1.1.total_cmp(&b.1.1)).filter(|(_, (amount, _))| *amount > 0.3);
        return best.map(|(preset, _)| (preset.expression, Vec3::X)).into_iter().collect();
    }
    // Likeness to the whole face settles a tie, such as between an angry frown and a sad one.
    let half = |counts: &dyn Fn(Channel) -> bool| -> Pooled<f32> {
        let measures = presets.iter().zip(&whole).map(|(preset, whole)| (preset.measure(wanted, counts), whole.1));
        let votes: Pooled<Vec2> = measures
            .map(|((amount, likeness), whole)| Vec2::new(amount.min(1.0), (likeness * whole).powi(6)))
            .collect();
        let total: f32 = votes.iter().map(|vote| vote.y).sum();
        votes.iter().map(|vote| if total > 0.0 { vote.x * vote.y / total } else { 0.0 }).collect()
    };
    let (upper, lower) = (half(&|own| !can_split || !is_mouth(own)), half(&|own| !can_split || is_mouth(own)));
    let spreads = upper.iter().zip(&lower).map(|(&upper, &lower)| Vec3::new(upper, 0.0, lower - upper));
    presets
        .iter()
        .map(|preset| preset.expression)
        .zip(spreads)
        .filter(|(_, spread)| spread.abs().max_element() > 1e-3)
        .collect()
}
