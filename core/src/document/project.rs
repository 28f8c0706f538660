//! The project, its characters and its motions.

use std::collections::{BTreeMap, BTreeSet};

use super::field::fields;
use super::{
    AssetKind, AssetPath, Behaviors, BoneMap, EFFECT_PRESETS, Effect, FaceExpression, FaceMap, Id, Look, Matcap,
    MaterialLook, MotionSource, PropMark, Relink, SavedPose, Scene, Script, Shading, Shared, Spring, Subtitles, Unit,
    presets,
};

/// The version of the format that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 2;

fields! {
    /// Everything in one `.koma.ron` file.
    pub struct Project {
        /// The version of the file format, which comes first in the file.
        format: u32 = crate::document::FORMAT,
        /// The models that scenes can cast.
        characters: Vec<Character> = Vec::new(),
        /// The clips that have been imported from files.
        motions: Vec<Motion> = Vec::new(),
        /// The artist's corrections to the files' humanoid bones.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        bone_maps: Vec<BoneMap> = Vec::new(),
        /// Where the models' own missing files have been found.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        relinks: Vec<Relink> = Vec::new(),
        /// The poses that the artist has saved.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        poses: Vec<SavedPose> = Vec::new(),
        /// The project's own expressions, beside the base ones.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        expressions: Vec<FaceExpression> = Vec::new(),
        /// The expressions round the Face panel's pad, by their tracks' names. `None` for the usual ones.
        #[serde(skip_serializing_if = "Option::is_none")]
        pinned: Option<Vec<String>> = None,
        /// The light of every character in Koma's look who has none of their own.
        matcap: Matcap = Matcap::default(),
        /// The project's own status looks, beside the built-in ones.
        looks: Vec<Look> = Vec::new(),
        /// The project's own effects, and its changed copies of presets.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Shared<Effect>> = Vec::new(),
        /// How lines are shown, in every scene.
        subtitles: Subtitles = Subtitles::default(),
        /// The behaviour trees.
        #[serde(skip_serializing_if = "super::field::is_default")]
        behaviors: Behaviors = Behaviors::default(),
        /// The keys of the problems that the artist has accepted.
        #[serde(skip_serializing_if = "BTreeSet::is_empty")]
        silenced: BTreeSet<String> = BTreeSet::new(),
        /// The models whose licences forbid passing them on, and which the artist has permission to pass on all the same.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        redistributable: Vec<AssetPath> = Vec::new(),
        /// The scenes, of which there is at least one.
        scenes: Vec<Shared<Scene>> = vec![Scene::default().into()],
        /// The script that scenes are made from.
        #[serde(skip_serializing_if = "super::field::is_default")]
        script: Script = Script::default(),
    }
}

fields! {
    /// A model that scenes can cast as an actor.
    pub struct Character {
        /// The character's unique id.
        id: Id<Character> = Id::new(),
        name: String = String::new() => ("character-name"),
        model: Option<AssetPath> = None
            => ("character-model",
                Unit::File(AssetKind::Model)),
        /// Its shading wherever a cut sets none.
        shading: Shading = Shading::default(),
        /// Its own light, in place of the project's.
        own_matcap: Option<Matcap> = None,
        /// The artist's settings for its materials, by [`crate::document::material_key`].
        materials: BTreeMap<String, MaterialLook> = BTreeMap::new(),
        /// The springs that the artist has added to the model's own.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        springs: Vec<Spring> = Vec::new(),
        /// The artist's changes to how it plays the face's channels.
        #[serde(skip_serializing_if = "super::field::is_default")]
        face: FaceMap = FaceMap::default(),
        /// A prop's seats and grips, as the artist has set them. Any of a kind take the place of the model's own of that kind.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        marks: Vec<PropMark> = Vec::new(),
    }
}

fields! {
    /// One clip of a motion file.
    pub struct Motion {
        /// The motion's unique id.
        id: Id<Motion> = Id::new(),
        name: String = String::new() => ("motion-name"),
        file: Option<AssetPath> = None => ("motion-file", Unit::File(AssetKind::Model)),
        /// The clip's place in the file, from zero.
        clip: usize = 0,
    }
}

impl Project {
    /// A scene by its id.
    pub fn scene(&self, id: Id<Scene>) -> Option<&Scene> {
        self.scenes.iter().find(|scene| scene.id == id).map(|scene| &**scene)
    }

    /// A scene to change. It is copied first if an undo step shares it.
    pub fn scene_mut(&mut self, id: Id<Scene>) -> Option<&mut Scene> {
        self.scenes.iter_mut().find(|scene| scene.id == id).map(|scene| &mut **scene)
    }

    /// A character by its id.
    pub fn character(&self, id: Id<Character>) -> Option<&Character> {
        self.characters.iter().find(|character| character.id == id)
    }

    /// An imported motion by its id.
    pub fn motion(&self, id: Id<Motion>) -> Option<&Motion> {
        self.motions.iter().find(|motion| motion.id == id)
    }

    /// A character to change.
    pub fn character_mut(&mut self, id: Id<Character>) -> Option<&mut Character> {
        self.characters.iter_mut().find(|character| character.id == id)
    }

    /// A saved pose by its id.
    pub fn pose(&self, id: Id<SavedPose>) -> Option<&SavedPose> {
        self.poses.iter().find(|pose| pose.id == id)
    }

    /// The corrections to a file's bones, if there are any.
    pub fn bone_map(&self, file: &AssetPath) -> Option<&BoneMap> {
        self.bone_maps.iter().find(|map| map.file.as_ref() == Some(file))
    }

    /// One of the project's own looks by its id.
    pub fn look(&self, id: Id<Look>) -> Option<&Look> {
        self.looks.iter().find(|look| look.id == id)
    }

    /// One of the project's own looks, to change.
    pub fn look_mut(&mut self, id: Id<Look>) -> Option<&mut Look> {
        self.looks.iter_mut().find(|look| look.id == id)
    }

    /// The built-in looks and then the project's own, each with the name of its track.
    pub fn all_looks(&self) -> impl Iterator<Item = (String, &Look)> {
        let builtin = presets::LOOKS.iter().map(|look| (look.name.to_lowercase(), look));
        builtin.chain(self.looks.iter().map(|look| (look.track_name(), look)))
    }

    /// One of the project's own expressions by its id.
    pub fn expression(&self, id: Id<FaceExpression>) -> Option<&FaceExpression> {
        self.expressions.iter().find(|expression| expression.id == id)
    }

    /// The base expressions and then the project's own, each with the name of its track.
    pub fn all_expressions(&self) -> impl Iterator<Item = (String, &FaceExpression)> {
        let base =
            crate::document::BASE_EXPRESSIONS.iter().map(|expression| (expression.name.to_lowercase(), expression));
        base.chain(self.expressions.iter().map(|expression| (expression.track_name(), expression)))
    }

    /// The presets that the project has not changed or replaced, and then its own.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let presets = EFFECT_PRESETS
            .iter()
            .filter(|preset| self.effects.iter().all(|effect| effect.name != preset.name && effect.id != preset.id));
        presets.chain(self.effects.iter().map(|effect| &**effect))
    }

    /// One of [`Self::all_effects`] by its id.
    pub fn effect(&self, id: Id<Effect>) -> Option<&Effect> {
        self.all_effects().find(|effect| effect.id == id)
    }

    /// One of the project's effects, or else a preset, by its name in any letter case.
    pub fn effect_named(&self, name: &str) -> Option<&Effect> {
        crate::document::find_effect(&self.effects, name)
    }

    /// One of the project's motions by its name, or else a built-in one.
    pub fn motion_named(&self, name: &str) -> Option<MotionSource> {
        let built_in = || {
            koma_assets::MOTIONS
                .iter()
                .find(|motion| motion.name == name)
                .map(|motion| MotionSource::Builtin(motion.name.into()))
        };
        self.motions
            .iter()
            .find(|motion| motion.name == name)
            .map(|motion| MotionSource::Imported(motion.id))
            .or_else(built_in)
    }

    /// The track's name of an expression, by its own name in any letter case.
    pub fn expression_named(&self, name: &str) -> Option<String> {
        self.all_expressions()
            .filter(|(_, expression)| expression.name.eq_ignore_ascii_case(name))
            .last()
            .map(|(track, _)| track)
    }

    /// The track's name of a look, by its own name in any letter case.
    pub fn look_named(&self, name: &str) -> Option<String> {
        self.all_looks().filter(|(_, look)| look.name.eq_ignore_ascii_case(name)).last().map(|(track, _)| track)
    }

    /// The codes of the languages that any line is translated into.
    pub fn line_languages(&self) -> BTreeSet<&str> {
        let lines = self.scenes.iter().flat_map(|scene| scene.enabled_cuts()).flat_map(|cut| &cut.lines);
        lines
            .flat_map(|line| &line.translations)
            .filter(|(_, text)| !text.is_empty())
            .map(|(code, _)| code.as_str())
            .collect()
    }

    /// Raises the count of line ids to the highest number in use, which may have been typed or have come from a sheet.
    pub fn raise_last_line_number(&mut self) {
        let drafted = self.script.drafts.iter().flat_map(|draft| &draft.cuts).map(|cut| &cut.label);
        let in_cuts = self.scenes.iter().flat_map(|scene| &scene.cuts).flat_map(|cut| &cut.lines);
        let removed = self.script.removed_lines.iter().filter_map(|removed| removed.line.as_ref());
        let labels = in_cuts.chain(removed).map(|line| &line.label).chain(drafted);
        let numbers = labels.filter_map(|label| label.trim().strip_prefix(['L', 'l'])?.parse::<u32>().ok());
        self.script.last_line_number = numbers.map(u64::from).fold(self.script.last_line_number, u64::max);
    }

    /// An effect to change. A preset is first copied into the project.
    pub fn effect_mut(&mut self, id: Id<Effect>) -> Option<&mut Effect> {
        if self.effects.iter().all(|effect| effect.id != id) {
            self.effects.push(self.effect(id)?.clone().into());
        }
        self.effects.iter_mut().find(|effect| effect.id == id).map(|effect| &mut **effect)
    }
}
