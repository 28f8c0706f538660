use super::field::fields;
use super::{AssetKind, AssetPath, Id, Scene, Shared, Unit};
use crate::color::Color;

fields! {
    /// Everything in one `.koma.ron` file.
    pub struct Project {
        /// The version of the file format, which comes first in the file.
        format: u32 = crate::formats::project::FORMAT,
        characters: Vec<Character> = Vec::new(),
        motions: Vec<Motion> = Vec::new(),
        subtitles: Subtitles = Subtitles::default(),
        /// At least one.
        scenes: Vec<Shared<Scene>> = vec![Scene::default().into()],
    }
}

fields! {
    /// A model that scenes can cast as an actor.
    pub struct Character {
        id: Id<Character> = Id::new(),
        name: String = String::new() => ("Name", "What the character is called in the assets panel."),
        model: Option<AssetPath> = None
            => ("Model", "A VRM, glTF or GLB file. Choose another to recast every actor who plays this character.",
                Unit::File(AssetKind::Model)),
    }
}

fields! {
    /// One clip of a motion file.
    pub struct Motion {
        id: Id<Motion> = Id::new(),
        name: String = String::new() => ("Name", "What the motion is called on the timeline."),
        file: Option<AssetPath> = None => ("File", "A VRM animation file.", Unit::File(AssetKind::Model)),
        /// The clip's place in the file, from zero.
        clip: usize = 0,
    }
}

fields! {
    /// How lines are shown.
    pub struct Subtitles {
        shown: bool = true => ("Show subtitles", "Draws each line at the foot of the picture."),
        names: bool = true => ("Show speakers", "Puts the speaker's name above the line."),
        font: Option<AssetPath> = None
            => ("Font", "A font file. The system's fonts draw whatever it lacks.", Unit::File(AssetKind::Font)),
        size: f32 = 1.0 => ("Text size", "At one, a letter is a twentieth of the picture's shorter side.", Unit::Times, 0.25..=3.0),
        color: Color = Color::WHITE => ("Text colour", "The colour of the line's letters."),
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

    /// Every asset that the project refers to, once each.
    pub fn assets(&self) -> Vec<(AssetKind, AssetPath)> {
        let mut assets = Vec::new();
        self.clone().visit_assets(|kind, path| assets.push((kind, path.clone())));
        assets.sort();
        assets.dedup();
        assets
    }

    pub(crate) fn visit_assets(&mut self, mut visit: impl FnMut(AssetKind, &mut AssetPath)) {
        let models = self.characters.iter_mut().map(|character| &mut character.model);
        let motions = self.motions.iter_mut().map(|motion| &mut motion.file);
        models.chain(motions).flatten().for_each(|path| visit(AssetKind::Model, path));
        self.subtitles.font.iter_mut().for_each(|path| visit(AssetKind::Font, path));
    }
}
