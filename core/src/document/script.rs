//! The script that scenes are made from, and what is remembered of making them.

use std::collections::BTreeMap;

use super::field::fields;
use super::{Actor, AssetPath, Character, Cut, Id, Line, Scene, Shared};

fields! {
    pub struct Script {
        /// Plain text, Fountain, a sheet or subtitles, which is told by content.
        text: Shared<String> = Shared::default(),
        /// Where it was read from. Voices that it names are looked for beside it.
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<AssetPath> = None,
        /// Who plays each speaker, by their name in lower case.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        cast: BTreeMap<String, Id<Character>> = BTreeMap::new(),
        /// In the script's order.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        drafts: Vec<Shared<Draft>> = Vec::new(),
    }
}

fields! {
    /// What the director last made of one scene of the script. Whatever differs from it is the artist's.
    pub struct Draft {
        scene: Id<Scene> = Id::new(),
        heading: String = String::new(),
        /// Digests of the scene's name and of its set.
        digests: String = String::new(),
        /// Each speaker's name in lower case, and their actor. It only ever grows.
        actors: Vec<(String, Id<Actor>)> = Vec::new(),
        cuts: Vec<DraftCut> = Vec::new(),
    }
}

fields! {
    pub struct DraftCut {
        cut: Id<Cut> = Id::new(),
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<Id<Line>> = None,
        /// Tells what in the script the cut stands for: a kind, a seat and a digest.
        source: String = String::new(),
        /// One for each part of the cut that the director sets.
        digests: String = String::new(),
    }
}

impl Script {
    /// The voice that it names.
    pub(crate) fn voice(&self, name: &str) -> Option<AssetPath> {
        let file = if let Some(AssetPath::File(file)) = &self.file { file } else { std::path::Path::new("") };
        AssetPath::sound_beside(file, name)
    }
}
