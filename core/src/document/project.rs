use std::collections::{BTreeMap, BTreeSet};

use super::field::fields;
use super::{
    AssetKind, AssetPath, Behaviors, BoneMap, Cut, Effect, FaceExpression, FaceMap, Id, Line, Look, Matcap,
    MaterialLook, MotionSource, PRESETS, SavedPose, Scene, Script, Shading, Shared, Spring, Subtitles, Track, Unit,
    presets,
};

/// The version of the format that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 2;

fields! {
    /// Everything in one `.koma.ron` file.
    pub struct Project {
        /// The version of the file format, which comes first in the file.
        format: u32 = crate::document::FORMAT,
        characters: Vec<Character> = Vec::new(),
        motions: Vec<Motion> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        bone_maps: Vec<BoneMap> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        poses: Vec<SavedPose> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        expressions: Vec<FaceExpression> = Vec::new(),
        /// The expressions round the Face panel's pad, by their tracks' names. `None` for the usual ones.
        #[serde(skip_serializing_if = "Option::is_none")]
        pinned: Option<Vec<String>> = None,
        /// The light of every character in Koma's look who has none of their own.
        matcap: Matcap = Matcap::default(),
        looks: Vec<Look> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        effects: Vec<Shared<Effect>> = Vec::new(),
        subtitles: Subtitles = Subtitles::default(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        behaviors: Behaviors = Behaviors::default(),
        /// The keys of the problems that the artist has accepted.
        #[serde(skip_serializing_if = "BTreeSet::is_empty")]
        silenced: BTreeSet<String> = BTreeSet::new(),
        /// The models whose licences forbid passing them on, and which the artist has permission to pass on all the same.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        redistributable: Vec<AssetPath> = Vec::new(),
        /// At least one.
        scenes: Vec<Shared<Scene>> = vec![Scene::default().into()],
        #[serde(skip_serializing_if = "super::field::is_default")]
        script: Script = Script::default(),
    }
}

fields! {
    /// A model that scenes can cast as an actor.
    pub struct Character {
        id: Id<Character> = Id::new(),
        name: String = String::new() => ("Name", "What the character is called in the assets panel."),
        model: Option<AssetPath> = None
            => ("Model", "A VRM, glTF, GLB or FBX file. Choose another to recast every actor who plays this character.",
                Unit::File(AssetKind::Model)),
        shading: Shading = Shading::default(),
        own_matcap: Option<Matcap> = None,
        /// By [`crate::document::material_key`].
        materials: BTreeMap<String, MaterialLook> = BTreeMap::new(),
        /// Beside the model's own.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        springs: Vec<Spring> = Vec::new(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        face: FaceMap = FaceMap::default(),
    }
}

fields! {
    /// One clip of a motion file.
    pub struct Motion {
        id: Id<Motion> = Id::new(),
        name: String = String::new() => ("Name", "What the motion is called on the timeline."),
        file: Option<AssetPath> = None => ("File", "A VRMA, FBX, BVH or glTF file.", Unit::File(AssetKind::Model)),
        /// The clip's place in the file, from zero.
        clip: usize = 0,
    }
}

impl Project {
    pub fn scene(&self, id: Id<Scene>) -> Option<&Scene> {
        self.scenes.iter().find(|scene| scene.id == id).map(|scene| &**scene)
    }

    pub fn scene_mut(&mut self, id: Id<Scene>) -> Option<&mut Scene> {
        self.scenes.iter_mut().find(|scene| scene.id == id).map(|scene| &mut **scene)
    }

    pub fn character(&self, id: Id<Character>) -> Option<&Character> {
        self.characters.iter().find(|character| character.id == id)
    }

    pub fn motion(&self, id: Id<Motion>) -> Option<&Motion> {
        self.motions.iter().find(|motion| motion.id == id)
    }

    pub fn character_mut(&mut self, id: Id<Character>) -> Option<&mut Character> {
        self.characters.iter_mut().find(|character| character.id == id)
    }

    pub fn pose(&self, id: Id<SavedPose>) -> Option<&SavedPose> {
        self.poses.iter().find(|pose| pose.id == id)
    }

    pub fn bone_map(&self, file: &AssetPath) -> Option<&BoneMap> {
        self.bone_maps.iter().find(|map| map.file.as_ref() == Some(file))
    }

    pub fn look(&self, id: Id<Look>) -> Option<&Look> {
        self.looks.iter().find(|look| look.id == id)
    }

    pub fn look_mut(&mut self, id: Id<Look>) -> Option<&mut Look> {
        self.looks.iter_mut().find(|look| look.id == id)
    }

    /// The built-in looks and then the project's own, each with the name of its track.
    pub fn all_looks(&self) -> impl Iterator<Item = (String, &Look)> {
        let builtin = presets::LOOKS.iter().map(|look| (look.name.to_lowercase(), look));
        builtin.chain(self.looks.iter().map(|look| (look.track_name(), look)))
    }

    pub fn expression(&self, id: Id<FaceExpression>) -> Option<&FaceExpression> {
        self.expressions.iter().find(|expression| expression.id == id)
    }

    /// The base expressions and then the project's own, each with the name of its track.
    pub fn all_expressions(&self) -> impl Iterator<Item = (String, &FaceExpression)> {
        let base = crate::document::BASE.iter().map(|own| (own.name.to_lowercase(), own));
        base.chain(self.expressions.iter().map(|own| (own.track_name(), own)))
    }

    /// Every asset that the project refers to, once each.
    pub fn assets(&self) -> Vec<(AssetKind, AssetPath)> {
        let mut assets = Vec::new();
        // A bone map alone is no reason to read its file.
        Self { bone_maps: Vec::new(), ..self.clone() }.visit_assets(|kind, path| assets.push((kind, path.clone())));
        assets.sort();
        assets.dedup();
        assets
    }

    /// The assets' paths, and all others.
    pub fn visit_paths(&mut self, mut visit: impl FnMut(&mut AssetPath)) {
        self.visit_assets(|_, path| visit(path));
        let removed = self
            .script
            .removed_lines
            .iter_mut()
            .filter(|removed| removed.line.as_ref().is_some_and(Line::names_a_file));
        let lines = removed.flat_map(|removed| &mut removed.line);
        let voices = lines.flat_map(|line| [&mut line.voice, &mut line.timing]).flatten();
        self.script.file.iter_mut().chain(&mut self.redistributable).chain(voices).for_each(visit);
    }

    pub(crate) fn visit_assets(&mut self, mut visit: impl FnMut(AssetKind, &mut AssetPath)) {
        let mut visit =
            |kind: AssetKind, path: &mut Option<AssetPath>| path.iter_mut().for_each(|path| visit(kind, path));
        for character in &mut self.characters {
            visit(AssetKind::Model, &mut character.model);
            character.own_matcap.iter_mut().for_each(|matcap| visit(AssetKind::Image, &mut matcap.picture));
            character.materials.values_mut().for_each(|material| visit(AssetKind::Image, &mut material.cartoon_map));
        }
        self.motions.iter_mut().for_each(|motion| visit(AssetKind::Model, &mut motion.file));
        self.bone_maps.iter_mut().for_each(|map| visit(AssetKind::Model, &mut map.file));
        self.looks.iter_mut().for_each(|look| visit(AssetKind::Image, &mut look.matcap.picture));
        visit(AssetKind::Image, &mut self.matcap.picture);
        visit(AssetKind::Font, &mut self.subtitles.font);
        for part in self.effects.iter_mut().flat_map(|effect| &mut effect.parts) {
            visit(AssetKind::Model, &mut part.model);
            [&mut part.picture, &mut part.mask, &mut part.matcap]
                .into_iter()
                .for_each(|own| visit(AssetKind::Image, own));
        }
        for scene in self.scenes.iter_mut().map(|own| &mut **own) {
            for set in scene.variants.iter_mut().chain([&mut scene.set]) {
                visit(AssetKind::Model, &mut set.model);
                visit(AssetKind::Lut, &mut set.lut);
                visit(AssetKind::Room, &mut set.room);
                [&mut set.window, &mut set.picture].into_iter().for_each(|own| visit(AssetKind::Image, own));
            }
            scene.music.iter_mut().for_each(|clip| visit(AssetKind::Sound, &mut clip.file));
            // Only cuts that name a file are touched, since touching one copies it.
            scene.cuts.iter_mut().filter(|cut| cut.names_a_file()).for_each(|cut| cut.visit_assets(&mut visit));
        }
    }

    /// The presets that the project has not changed or replaced, and then its own.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let presets = PRESETS
            .iter()
            .filter(|preset| self.effects.iter().all(|own| own.name != preset.name && own.id != preset.id));
        presets.chain(self.effects.iter().map(|own| &**own))
    }

    pub fn effect(&self, id: Id<Effect>) -> Option<&Effect> {
        self.all_effects().find(|own| own.id == id)
    }

    pub fn effect_named(&self, name: &str) -> Option<&Effect> {
        crate::document::find_effect(&self.effects, name)
    }

    /// One of the project's motions by its name, or else a built-in one.
    pub fn motion_named(&self, name: &str) -> Option<MotionSource> {
        let built_in = || {
            koma_assets::MOTIONS.iter().find(|own| own.name == name).map(|own| MotionSource::Builtin(own.name.into()))
        };
        self.motions.iter().find(|own| own.name == name).map(|own| MotionSource::Imported(own.id)).or_else(built_in)
    }

    /// The track's name of an expression, by its own name in any letter case.
    pub fn expression_named(&self, name: &str) -> Option<String> {
        self.all_expressions().filter(|(_, own)| own.name.eq_ignore_ascii_case(name)).last().map(|(track, _)| track)
    }

    /// The same for a look.
    pub fn look_named(&self, name: &str) -> Option<String> {
        self.all_looks().filter(|(_, own)| own.name.eq_ignore_ascii_case(name)).last().map(|(track, _)| track)
    }

    /// Every file that it names, whether or not it is played.
    pub fn files(&self) -> BTreeSet<std::path::PathBuf> {
        let mut files = BTreeSet::new();
        self.clone().visit_paths(|path| {
            if let AssetPath::File(file) = path {
                files.insert(file.clone());
            }
        });
        files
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

    /// A preset is first copied into the project.
    pub fn effect_mut(&mut self, id: Id<Effect>) -> Option<&mut Effect> {
        if self.effects.iter().all(|own| own.id != id) {
            self.effects.push(self.effect(id)?.clone().into());
        }
        self.effects.iter_mut().find(|own| own.id == id).map(|own| &mut **own)
    }
}

impl Line {
    fn names_a_file(&self) -> bool {
        self.voice.is_some() || self.timing.is_some()
    }
}

impl Cut {
    fn names_a_file(&self) -> bool {
        self.post.lut != Track::Unset || !self.takes.is_empty() || self.clips().any(|clip| !clip.files().is_empty())
    }

    fn visit_assets(&mut self, visit: &mut impl FnMut(AssetKind, &mut Option<AssetPath>)) {
        self.post.lut.values_mut().into_iter().for_each(|path| visit(AssetKind::Lut, path));
        self.for_each_clip(|clip| clip.visit_files(visit));
        self.takes.iter_mut().for_each(|take| take.visit_assets(visit));
    }
}
