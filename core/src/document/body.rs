//! What a cut asks of one actor's body at an instant. It is read many times for each frame, and so copies no names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec3;

use super::value::FieldType;
use super::{
    Acting, Actor, ActorState, BoneScales, Cut, Gaze, Id, PinWeights, Place, Posture, State, Track, Turns, Wind,
};
use crate::base::time::Ticks;

static UNTOUCHED: LazyLock<ActorState> = LazyLock::new(ActorState::default);

pub(crate) struct Body<'a> {
    pub(crate) place: Place,
    pub(crate) acting: Acting,
    pub(crate) gaze: Gaze,
    pub(crate) posture: Posture,
    pub(crate) pin_weights: PinWeights,
    /// As in [`super::Attachment`].
    pub(crate) holder: Option<Id<Actor>>,
    pub(crate) bone: &'a str,
    pub(crate) upright: bool,
    inherited_turns: &'a BTreeMap<String, Vec3>,
    own_turns: Option<&'a BTreeMap<String, Track<Vec3>>>,
    inherited_scales: &'a BTreeMap<String, f32>,
    own_scales: Option<&'a BTreeMap<String, Track<f32>>>,
    time: Ticks,
}

impl Body<'_> {
    /// Each bone's turn, as in [`Turns`], once for each track.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (&str, Vec3)> {
        let sample = |track: &Track<Vec3>| Some(track.sample(self.time)?.within(Turns::FIELD.range));
        let set_here =
            self.own_turns.into_iter().flatten().filter_map(move |(key, track)| Some((key.as_str(), sample(track)?)));
        let is_inherited = move |key: &str| self.own_turns.and_then(|tracks| sample(tracks.get(key)?)).is_none();
        self.inherited_turns
            .iter()
            .map(|(key, turn)| (key.as_str(), *turn))
            .filter(move |(key, _)| is_inherited(key))
            .chain(set_here)
    }

    /// Each bone's scale, as in [`BoneScales`], once for each track.
    pub(crate) fn scales(&self) -> impl Iterator<Item = (&str, f32)> {
        let sample = |track: &Track<f32>| Some(track.sample(self.time)?.within(BoneScales::FIELD.range));
        let set_here =
            self.own_scales.into_iter().flatten().filter_map(move |(key, track)| Some((key.as_str(), sample(track)?)));
        let is_inherited = move |key: &str| self.own_scales.and_then(|tracks| sample(tracks.get(key)?)).is_none();
        let entered = self.inherited_scales.iter().map(|(key, scale)| (key.as_str(), *scale));
        entered.filter(move |(key, _)| is_inherited(key)).chain(set_here)
    }
}

impl State {
    /// An actor's body at a time in a cut that was entered in this state.
    pub(crate) fn body_during<'a>(&'a self, id: Id<Actor>, cut: &'a Cut, time: Ticks) -> Body<'a> {
        let entered = self.actors.get(&id).unwrap_or(&UNTOUCHED);
        let performance = cut.actors.get(&id);
        let mut body = Body {
            place: entered.place.clone(),
            acting: entered.acting.clone(),
            gaze: entered.gaze.clone(),
            posture: entered.posture.clone(),
            pin_weights: entered.pin_weights.clone(),
            holder: entered.attachment.holder,
            bone: &entered.attachment.bone,
            upright: entered.attachment.upright,
            inherited_turns: &entered.pose,
            own_turns: performance.map(|performance| &performance.pose.0),
            inherited_scales: &entered.bone_scales,
            own_scales: performance.map(|performance| &performance.bone_scales.0),
            time,
        };
        if let Some(performance) = performance {
            performance.place.apply(time, &mut body.place);
            performance.acting.apply(time, &mut body.acting);
            performance.gaze.apply(time, &mut body.gaze);
            performance.posture.apply(time, &mut body.posture);
            performance.pin_weights.apply(time, &mut body.pin_weights);
            body.holder = performance.attachment.holder.sample(time).unwrap_or(body.holder);
            body.bone = performance.attachment.bone.segment(time).map_or(body.bone, |segment| segment.from);
            body.upright = performance.attachment.upright.sample(time).unwrap_or(body.upright);
        }
        body
    }

    pub(crate) fn wind_during(&self, cut: &Cut, time: Ticks) -> Wind {
        let mut wind = self.wind.clone();
        cut.wind.apply(time, &mut wind);
        wind
    }
}
