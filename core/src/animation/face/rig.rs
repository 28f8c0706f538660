//! One character's face map, made ready to play.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::fallback::{self, Preset};
use super::landmarks::{Movement, movements};
use super::{Landmarks, names};
use crate::document::{
    Channel, Character, FaceBind, FaceExpression, FacePart, FaceSource, Role, guess_role, material_key,
};
use crate::model::{Bone, Model};

/// How far a channel must move the face to be read. Subtler morphs are pushed further.
struct Legibility {
    channel: Channel,
    /// In halves of the distance between the eyes.
    reach: f32,
    max_gain: f32,
}

const LEGIBILITY: [Legibility; 8] = [
    Legibility { channel: Channel::BrowsUp, reach: 0.3, max_gain: 1.6 },
    Legibility { channel: Channel::BrowsAngry, reach: 0.3, max_gain: 2.2 },
    Legibility { channel: Channel::BrowsSad, reach: 0.3, max_gain: 2.2 },
    Legibility { channel: Channel::EyesAngry, reach: 0.15, max_gain: 1.8 },
    Legibility { channel: Channel::EyesSad, reach: 0.15, max_gain: 1.8 },
    Legibility { channel: Channel::EyesNarrow, reach: 0.1, max_gain: 1.6 },
    Legibility { channel: Channel::MouthSmile, reach: 0.17, max_gain: 2.2 },
    Legibility { channel: Channel::MouthFrown, reach: 0.15, max_gain: 2.0 },
];

/// How a character plays a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// By its binds, by eye bones, or as an extra that Koma draws.
    Mapped,
    /// By the nearest of the model's whole-face presets.
    ByPreset,
    /// By another channel.
    By(Channel),
    /// By nothing: the channel does not show on this character.
    Unmapped,
}

/// What plays each channel of a face on one character, and where that face's features are.
#[derive(Clone, Debug)]
pub struct FaceRig {
    binds: BTreeMap<Channel, Vec<FaceBind>>,
    /// Each morph's name, in the model's order.
    names: Vec<String>,
    /// For each morph's name, its places among a pose's weights.
    pub(super) slots: BTreeMap<String, Vec<usize>>,
    pub(super) presets: Vec<Preset>,
    /// For each of a pose's morph weights, how far it shuts the left eye and the right.
    pub(super) closures: Vec<Vec2>,
    pub(super) landmarks: Option<Landmarks>,
    pub(super) has_eye_bones: bool,
    pub(super) extras_place: Vec2,
    /// For each material, whether it is the face's skin.
    pub(super) skin: Arc<[bool]>,
}

impl FaceRig {
    /// Finds what plays each channel from the model's names, and applies the character's corrections. Characters with
    /// none share the model's one rig.
    pub fn new(model: &Model, character: &Character) -> Arc<Self> {
        let is_plain = character.face == Default::default()
            && character.materials.values().all(|material| material.role.is_none());
        let build = || Arc::new(Self::build(model, character));
        if is_plain { model.face.get_or_insert(build) } else { build() }
    }

    fn build(model: &Model, character: &Character) -> Self {
        let mut names = Vec::new();
        let mut slots: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (slot, morph) in
            model.parts.iter().flat_map(|part| part.weights.clone().zip(&model.meshes[part.mesh].morphs))
        {
            let name = if morph.name.is_empty() { format!("#{slot}") } else { morph.name.clone() };
            if !slots.contains_key(&name) {
                names.push(name.clone());
            }
            slots.entry(name).or_default().push(slot);
        }
        let role = |index: usize| {
            let chosen = character.materials.get(&material_key(model, index)).and_then(|material| material.role);
            chosen.unwrap_or_else(|| guess_role(&model.materials[index].name))
        };
        let roles: Vec<Role> = (0..model.materials.len()).map(role).collect();
        let is_skin = |role: &Role| {
            *role == Role::Face || (!roles.contains(&Role::Face) && matches!(role, Role::Skin | Role::Cloth))
        };
        let mut rig = Self {
            binds: names::find(model, &names),
            names,
            slots,
            presets: fallback::presets(model),
            closures: Vec::new(),
            landmarks: None,
            has_eye_bones: model.bone(Bone::LeftEye).is_some() && !model.eyes.by_expression,
            extras_place: Vec2::new(character.face.extras_height, character.face.extras_size),
            skin: roles.iter().map(is_skin).collect(),
        };
        rig.binds.extend(character.face.channels.clone());
        rig.landmarks = Landmarks::measure(
            model,
            &rig.skin,
            &rig.movements(model, Channel::EyesClosed),
            &rig.movements(model, Channel::A),
        );
        rig.boost_subtle_channels(model, character);
        rig.closures = rig.closures(model);
        rig
    }

    /// Raises the weights of binds that were found by name, where they move the face too little to be read.
    fn boost_subtle_channels(&mut self, model: &Model, character: &Character) {
        let Some(face) = self.landmarks else { return };
        for Legibility { channel, reach, max_gain } in LEGIBILITY {
            // A morph that is named for its channel was made for it.
            let is_made_for_it =
                self.binds(channel).iter().all(|bind| bind.source == FaceSource::Morph(format!("{channel:?}")));
            if is_made_for_it || character.face.channels.contains_key(&channel) {
                continue;
            }
            let movements = self.movements(model, channel);
            let heights = movements.iter().map(|movement| face.from_model.transform_vector3(movement.offset).y.abs());
            let gain = ((reach / heights.fold(1e-6, f32::max)).clamp(1.0, max_gain) * 20.0).round() / 20.0;
            for bind in self.binds.get_mut(&channel).into_iter().flatten() {
                bind.weight *= gain;
            }
        }
    }

    /// What plays a channel, as it was found or as the artist set it.
    pub fn binds(&self, channel: Channel) -> &[FaceBind] {
        self.binds.get(&channel).map_or(&[], Vec::as_slice)
    }

    /// The names of the model's morphs, in its order. One with no name is called by its number.
    pub fn morph_names(&self) -> &[String] {
        &self.names
    }

    /// How the character plays a channel, if at all.
    pub fn coverage(&self, channel: Channel) -> Coverage {
        let is_glance = (Channel::LookLeft..=Channel::LookDown).contains(&channel);
        let is_drawn = channel.part() == FacePart::Extras && self.landmarks.is_some();
        if !self.binds(channel).is_empty() || is_drawn || (is_glance && self.has_eye_bones) {
            Coverage::Mapped
        } else if self.presets.iter().any(|preset| preset.shows(channel)) {
            Coverage::ByPreset
        } else {
            self.substitute(channel).map_or(Coverage::Unmapped, |(other, _)| Coverage::By(other))
        }
    }

    /// Whether the model has something by that name.
    pub fn has(&self, model: &Model, source: &FaceSource) -> bool {
        match source {
            FaceSource::Morph(name) => self.slots.contains_key(name),
            FaceSource::Own(name) => model.expression_index(name).is_some(),
        }
    }

    /// Where the eyes and the mouth are. `None` for a model with no head.
    pub fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.as_ref()
    }

    /// The channels that are not mapped, of those that an expression uses.
    pub fn gaps(&self, expression: &FaceExpression) -> Vec<(Channel, Coverage)> {
        let used = expression.channels.keys().map(|&channel| (channel, self.coverage(channel)));
        used.filter(|(_, coverage)| *coverage != Coverage::Mapped).collect()
    }

    pub(crate) fn can_blink(&self) -> bool {
        !self.binds(Channel::EyesClosed).is_empty()
    }

    /// A morph's weight among a figure's.
    pub fn weight_of(&self, morph: &str, weights: &[f32]) -> f32 {
        self.slots.get(morph).and_then(|slots| weights.get(*slots.first()?)).copied().unwrap_or(0.0)
    }

    /// Whether a channel falls to presets that are made of morphs.
    pub(super) fn mixes_presets_for(&self, channel: Channel) -> bool {
        self.coverage(channel) == Coverage::ByPreset && self.presets.iter().all(|preset| !preset.is_whole)
    }

    pub(super) fn substitute(&self, channel: Channel) -> Option<(Channel, f32)> {
        fallback::substitute(channel, |other| !self.binds(other).is_empty())
    }

    /// The morph weights that a channel gives at one.
    fn weights(&self, model: &Model, channel: Channel) -> Vec<(usize, f32)> {
        let of_bind = |bind: &FaceBind| -> Vec<(usize, f32)> {
            match &bind.source {
                FaceSource::Morph(name) => {
                    self.slots.get(name).into_iter().flatten().map(|&slot| (slot, bind.weight)).collect()
                }
                FaceSource::Own(name) => {
                    let morphs =
                        model.expression_index(name).into_iter().flat_map(|index| &model.expressions[index].morphs);
                    morphs.map(|morph| (morph.slot, morph.weight * bind.weight)).collect()
                }
            }
        };
        self.binds(channel).iter().flat_map(of_bind).collect()
    }

    fn movements(&self, model: &Model, channel: Channel) -> Vec<Movement> {
        movements(model, &self.weights(model, channel))
    }

    /// How much of a blink each morph holds. It tells, for any model, when an expression has shut the eyes already.
    fn closures(&self, model: &Model) -> Vec<Vec2> {
        let blink = self.weights(model, Channel::EyesClosed);
        let mut closures = vec![Vec2::ZERO; model.rest_weights.len()];
        let mut whole = Vec2::ZERO;
        for part in model.parts.iter().filter(|part| blink.iter().any(|(slot, _)| part.weights.contains(slot))) {
            let mesh = &model.meshes[part.mesh];
            let to_face = self.landmarks.map(|face| face.from_model).unwrap_or_default() * model.rest_transform(part);
            let mut lids: BTreeMap<usize, Vec3> = BTreeMap::new();
            for &(slot, weight) in blink.iter().filter(|(slot, _)| part.weights.contains(slot)) {
                let morph = &mesh.morphs[slot - part.weights.start];
                let moving =
                    (morph.first_vertex..).zip(&morph.deltas).filter(|(_, delta)| delta.position != Vec3::ZERO);
                for (vertex, delta) in moving {
                    *lids.entry(vertex).or_default() += delta.position * weight;
                }
            }
            for (vertex, lid) in lids {
                let side =
                    if to_face.transform_point3(mesh.vertices[vertex].position).x > 0.0 { Vec2::X } else { Vec2::Y };
                whole += side * lid.length_squared();
                for (morph, closure) in mesh.morphs.iter().zip(&mut closures[part.weights.clone()]) {
                    let delta = vertex.checked_sub(morph.first_vertex).and_then(|index| morph.deltas.get(index));
                    *closure += side * delta.map_or(0.0, |delta| delta.position.dot(lid));
                }
            }
        }
        closures.into_iter().map(|closure| closure / whole.max(Vec2::splat(1e-20))).collect()
    }
}
