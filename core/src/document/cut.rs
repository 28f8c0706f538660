use std::collections::BTreeMap;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::field::fields;
use super::{
    ActingTracks, Actor, AssetKind, AssetPath, AttachmentTracks, FeaturesTracks, GazeTracks, Id, MotionClip, MouthCue,
    PostTracks, ShadingTracks, Turns, Unit, Weights, WindTracks,
};
use crate::color::Color;

fields! {
    /// One shot, and all that happens in it. Every time in a cut is counted from its start.
    pub struct Cut {
        id: Id<Cut> = Id::new(),
        name: String = String::new() => ("Name", "A few words to tell the cut by."),
        length: i32 = 48 => ("Length", "Shortening a cut keeps whatever lies past its end.", Unit::Frames, 1.0..=1_000_000.0),
        #[serde(skip_serializing_if = "super::field::is_default")]
        camera: CameraTracks = CameraTracks::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        light: LightTracks = LightTracks::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        post: PostTracks = PostTracks::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        wind: WindTracks = WindTracks::default(),
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        actors: BTreeMap<Id<Actor>, Performance> = BTreeMap::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        lines: Vec<Line> = Vec::new(),
    }
}

fields! {
    pub struct Camera keyed as CameraTracks {
        position: Vec3 = Vec3::new(0.0, 1.2, 4.5) => ("Position", "Where the camera stands.", Unit::Metres, -1e5..=1e5),
        target: Vec3 = Vec3::new(0.0, 0.9, 0.0) => ("Target", "The point in the middle of the picture.", Unit::Metres, -1e5..=1e5),
        roll: f32 = 0.0 => ("Roll", "Tilts the horizon.", Unit::Degrees, -3600.0..=3600.0),
        lens: f32 = 45.0 => ("Lens", "Focal length, on film whose longer side is 36 mm.", Unit::Millimetres, 8.0..=600.0),
    }
}

fields! {
    /// The sun, and the light from the rest of the sky.
    pub struct Light keyed as LightTracks {
        heading: f32 = 34.0 => ("Heading", "Where the light comes from: zero is the front of the stage. In Koma's look it moves only the ground shadow.", Unit::Degrees, -3600.0..=3600.0),
        elevation: f32 = 29.0 => ("Elevation", "How high the light stands above the horizon.", Unit::Degrees, -90.0..=90.0),
        color: Color = Color::WHITE => ("Colour", "The light's colour."),
        brightness: f32 = 0.92 => ("Brightness", "With the ambient light, one shows textures as painted.", Unit::Amount, 0.0..=2.0),
        ambient: f32 = 0.08 => ("Ambient", "Light from the sky, which lifts the shadows.", Unit::Amount, 0.0..=1.0),
        shadow: f32 = 0.8 => ("Ground shadow", "How dark the actors' shadows on the ground are.", Unit::Amount, 0.0..=1.0),
    }
}

fields! {
    /// Where an actor stands.
    pub struct Place keyed as PlaceTracks {
        position: Vec3 = Vec3::ZERO => ("Position", "Where the actor's feet are.", Unit::Metres, -1e5..=1e5),
        rotation: Vec3 = Vec3::ZERO => ("Rotation", "Y turns the actor round; X and Z tip them over.", Unit::Degrees, -36000.0..=36000.0),
        scale: f32 = 1.0 => ("Scale", "One is the model's own size.", Unit::Times, 0.001..=1000.0),
        visible: bool = true => ("Visible", "A hidden actor can still speak."),
    }
}

fields! {
    /// What a cut sets for one actor.
    pub struct Performance {
        #[serde(skip_serializing_if = "super::field::is_default")]
        place: PlaceTracks = PlaceTracks::default(),
        /// Each plays until the next one on its layer starts, in this cut or a later one.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        motions: Vec<MotionClip> = Vec::new(),
        /// By [`super::FaceTrack`].
        #[serde(skip_serializing_if = "super::field::is_default")]
        expressions: Weights = Weights::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        features: FeaturesTracks = FeaturesTracks::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        shading: ShadingTracks = ShadingTracks::default(),
        /// By [`super::Look::track_name`].
        #[serde(skip_serializing_if = "super::field::is_default")]
        looks: Weights = Weights::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        acting: ActingTracks = ActingTracks::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        gaze: GazeTracks = GazeTracks::default(),
        /// By [`crate::model::Model::bone_key`].
        #[serde(skip_serializing_if = "super::field::is_default")]
        pose: Turns = Turns::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        attachment: AttachmentTracks = AttachmentTracks::default(),
    }
}

fields! {
    /// Something said.
    pub struct Line {
        id: Id<Line> = Id::new(),
        speaker: Option<Id<Actor>> = None,
        text: String = String::new() => ("Text", "What is said.", Unit::Paragraph),
        /// The text in other languages, by code, such as `ja`.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translations: BTreeMap<String, String> = BTreeMap::new(),
        start: i32 = 0 => ("Start", "Counted from the start of the cut.", Unit::Frames),
        length: i32 = 48 => ("Length", "A line may run on into the next cut, until a line starts there.", Unit::Frames, 1.0..=1_000_000.0),
        #[serde(skip_serializing_if = "super::field::is_default")]
        unspoken: bool = false => ("Thought", "The speaker's mouth stays still."),
        #[serde(skip_serializing_if = "String::is_empty")]
        reading: String = String::new() => ("Reading", "The line in kana, for the mouth to follow where the text has kanji."),
        #[serde(skip_serializing_if = "Option::is_none")]
        voice: Option<AssetPath> = None => ("Voice", "A WAV, Ogg, MP3 or FLAC file for the mouth to follow.", Unit::File(AssetKind::Voice)),
        #[serde(skip_serializing_if = "Option::is_none")]
        timing: Option<AssetPath> = None
            => ("Timing", "A VOICEVOX .lab or Rhubarb JSON file, which the mouth follows in place of the voice.", Unit::File(AssetKind::Timing)),
        /// The mouth as an artist has edited it, in place of all of the above.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        mouth: Vec<MouthCue> = Vec::new(),
    }
}

impl Place {
    /// Roll about Z, then pitch about X, then the turn about Y.
    pub fn orientation(&self) -> Quat {
        let radians = self.rotation.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
    }

    /// The inverse of [`Self::orientation`], with each angle within half a turn.
    pub fn set_orientation(&mut self, orientation: Quat) {
        let (y, x, z) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = Vec3::new(x, y, z).map(f32::to_degrees);
    }

    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), self.orientation(), self.position)
    }
}

impl Line {
    /// The translation for `language` where there is one, and otherwise the text as written.
    pub fn text_in(&self, language: Option<&str>) -> &str {
        let translation = language.and_then(|language| self.translations.get(language));
        translation.filter(|text| !text.is_empty()).unwrap_or(&self.text)
    }
}

impl Cut {
    /// A motion clip, with the actor who plays it.
    pub fn clip(&self, id: Id<MotionClip>) -> Option<(Id<Actor>, &MotionClip)> {
        self.actors.iter().find_map(|(actor, own)| Some((*actor, own.motions.iter().find(|clip| clip.id == id)?)))
    }

    pub fn clip_mut(&mut self, id: Id<MotionClip>) -> Option<&mut MotionClip> {
        self.actors.values_mut().flat_map(|own| &mut own.motions).find(|clip| clip.id == id)
    }

    pub fn line(&self, id: Id<Line>) -> Option<&Line> {
        self.lines.iter().find(|line| line.id == id)
    }

    pub fn line_mut(&mut self, id: Id<Line>) -> Option<&mut Line> {
        self.lines.iter_mut().find(|line| line.id == id)
    }
}
