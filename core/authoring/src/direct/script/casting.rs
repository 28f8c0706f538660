//! Who plays each speaker.

use easy_ext::ext;
use koma_core::base::words::folded;
use koma_core::document::{Actor, AssetPath, Character, Id, Project};

use super::lexicon::Words;
use crate::edit::ProjectAssets;
use crate::formats::script::Screenplay;

/// For each of the built-in cast: the other spellings of their name, and words for the parts that suit them.
const PARTS: [(&str, &str, &str); 3] = [
    ("hina", "ヒナ ひな 陽菜", "girl sister daughter miss 少女 妹 娘"),
    ("ren", "レン れん 蓮", "man boy father brother son king guard mr 男 少年 父 兄 弟 太郎"),
    ("mio", "ミオ みお 澪", "woman mother witch queen mrs 女 母 姉"),
];

/// Casts a script's speakers.
#[ext(ProjectCasting)]
pub impl Project {
    /// Who plays a speaker of the script, if that has been settled.
    fn cast_as(&self, speaker: &str) -> Option<&Character> {
        self.character(*self.script.cast.get(&folded(speaker))?)
    }

    /// Has a character play a speaker of the script, in the scenes already made from it too.
    fn cast_speaker(&mut self, speaker: &str, character: Id<Character>) {
        let name = folded(speaker);
        for draft in self.script.drafts.clone() {
            let id = draft.actors.iter().find(|(own, _)| *own == name).map(|(_, id)| *id);
            let actors = self.scene_mut(draft.scene).into_iter().flat_map(|scene| &mut scene.actors);
            actors.filter(|own| Some(own.id) == id).for_each(|own| own.character = Some(character));
        }
        self.script.cast.insert(name, character);
    }
}

#[ext(ProjectCastingInternal)]
pub(super) impl Project {
    /// The speaker keeps their character and their actors. `old` is in lower case.
    fn rename_speaker(&mut self, old: &str, new: &str) {
        let name = folded(new);
        let script = &mut self.script;
        // A character chosen for the new name before scenes were made again is the artist's latest word.
        let has_spoken = script.removed_lines.iter().any(|removed| removed.draft.speaker == name);
        let chosen = script.cast.get(&name).copied().filter(|_| !has_spoken);
        if let Some(character) = script.cast.remove(old) {
            script.cast.insert(name.clone(), character);
        }
        for removed in script.removed_lines.iter_mut().filter(|removed| removed.draft.speaker == old) {
            removed.draft.speaker.clone_from(&name);
        }
        for draft in script.drafts.iter_mut().chain(&mut script.removed_scenes) {
            let scene = self.scenes.iter_mut().find(|scene| scene.id == draft.scene);
            let mut actors: Vec<&mut Actor> = scene.into_iter().flat_map(|scene| &mut scene.actors).collect();
            for (speaker, id) in &mut draft.actors {
                if *speaker == name {
                    speaker.clear();
                } else if speaker == old {
                    speaker.clone_from(&name);
                    let actor = actors.iter_mut().find(|actor| actor.id == *id && folded(&actor.name) == old);
                    actor.into_iter().for_each(|actor| actor.name = new.into());
                }
            }
            for record in draft.cuts.iter_mut().filter(|record| record.speaker == old) {
                record.speaker.clone_from(&name);
            }
        }
        if let Some(character) = chosen {
            self.cast_speaker(new, character);
        }
    }

    /// A speaker who has no character gets the one with their name, or else the least used of the built-in cast.
    fn cast_everyone(&mut self, play: &Screenplay) {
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
