//! Who plays each speaker.

use super::lexicon::Words;
use crate::document::{AssetPath, Character, Id, Project};
use crate::formats::script::Screenplay;
use crate::words::folded;

/// For each of the built-in cast: the other spellings of their name, and words for the parts that suit them.
const PARTS: [(&str, &str, &str); 3] = [
    ("hina", "ヒナ ひな 陽菜", "girl sister daughter miss 少女 妹 娘"),
    ("ren", "レン れん 蓮", "man boy father brother son king guard mr 男 少年 父 兄 弟 太郎"),
    ("mio", "ミオ みお 澪", "woman mother witch queen mrs 女 母 姉"),
];

#[doc(hidden)]
impl Project {
    /// Who plays a speaker of the script, if that has been settled.
    pub fn cast_as(&self, speaker: &str) -> Option<&Character> {
        self.character(*self.script.cast.get(&folded(speaker))?)
    }

    /// Has a character play a speaker of the script, in the scenes already made from it too.
    pub fn cast_speaker(&mut self, speaker: &str, character: Id<Character>) {
        let name = folded(speaker);
        for draft in self.script.drafts.clone() {
            let id = draft.actors.iter().find(|(own, _)| *own == name).map(|(_, id)| *id);
            let actors = self.scene_mut(draft.scene).into_iter().flat_map(|scene| &mut scene.actors);
            actors.filter(|own| Some(own.id) == id).for_each(|own| own.character = Some(character));
        }
        self.script.cast.insert(name, character);
    }

    /// A speaker who has no character gets the one with their name, or else the least used of the built-in cast.
    pub(super) fn cast_everyone(&mut self, play: &Screenplay) {
        let speakers = play.speakers();
        for (speaker, _) in &speakers {
            let name = folded(speaker);
            let own = self.characters.iter().find(|own| folded(&own.name) == name).map(|own| own.id);
            let part =
                PARTS.iter().find(|(asset, others, _)| *asset == name || others.split(' ').any(|own| own == name));
            if self.cast_as(speaker).is_none()
                && let Some(character) = own.or_else(|| Some(self.built_in(part?.0)))
            {
                self.script.cast.insert(name, character);
            }
        }
        let is_suited = |speaker: &str| PARTS.iter().any(|part| Words::of(speaker).has(part.2));
        let (suited, others): (Vec<_>, Vec<_>) = speakers.iter().map(|own| own.0).partition(|own| is_suited(own));
        for speaker in suited.into_iter().chain(others) {
            let uses = |asset: &str| {
                let models = speakers.iter().filter_map(|own| self.cast_as(own.0)?.model.as_ref());
                models.filter(|own| **own == AssetPath::Builtin(asset.into())).count()
            };
            let best = PARTS.iter().min_by_key(|part| (uses(part.0), !Words::of(speaker).has(part.2)));
            if let Some(part) = best.filter(|_| self.cast_as(speaker).is_none()) {
                let character = self.built_in(part.0);
                self.script.cast.insert(folded(speaker), character);
            }
        }
    }

    fn built_in(&mut self, asset: &str) -> Id<Character> {
        self.import_character(
            &AssetPath::Builtin(asset.into()),
            koma_assets::find(asset).map_or(asset, |own| own.label),
        )
    }
}
