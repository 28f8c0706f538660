//! Who plays each speaker.

use easy_ext::ext;
use koma_core::base::words::folded;
use koma_core::document::{Actor, AssetPath, Character, Id, Project};

use super::lexicon::SearchText;
use crate::edit::ProjectAssets;
use crate::formats::script::Screenplay;

/// One of the built-in cast.
struct CastMember {
    asset: &'static str,
    /// Other spellings of their name, set apart by spaces.
    spellings: &'static str,
    /// Words for the parts that suit them.
    suits: &'static str,
}

const CAST: [CastMember; 3] = [
    CastMember { asset: "hina", spellings: "ヒナ ひな 陽菜", suits: "girl sister daughter miss 少女 妹 娘" },
    CastMember {
        asset: "ren",
        spellings: "レン れん 蓮",
        suits: "man boy father brother son king guard mr 男 少年 父 兄 弟 太郎",
    },
    CastMember { asset: "mio", spellings: "ミオ みお 澪", suits: "woman mother witch queen mrs 女 母 姉" },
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
            let id = draft.actors.iter().find(|(known, _)| *known == name).map(|(_, id)| *id);
            let actors = self.scene_mut(draft.scene).into_iter().flat_map(|scene| &mut scene.actors);
            for actor in actors.filter(|actor| Some(actor.id) == id) {
                actor.character = Some(character);
            }
        }
        self.script.cast.insert(name, character);
    }
}

/// Renames a speaker, who keeps their character and their actors. `old` is in lower case.
pub(super) fn rename_speaker(project: &mut Project, old: &str, new: &str) {
    let name = folded(new);
    let script = &mut project.script;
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
        let scene = project.scenes.iter_mut().find(|scene| scene.id == draft.scene);
        let mut actors: Vec<&mut Actor> = scene.into_iter().flat_map(|scene| &mut scene.actors).collect();
        for (speaker, id) in &mut draft.actors {
            if *speaker == name {
                speaker.clear();
            } else if speaker == old {
                speaker.clone_from(&name);
                let actor = actors.iter_mut().find(|actor| actor.id == *id && folded(&actor.name) == old);
                if let Some(actor) = actor {
                    actor.name = new.into();
                }
            }
        }
        for record in draft.cuts.iter_mut().filter(|record| record.speaker == old) {
            record.speaker.clone_from(&name);
        }
    }
    if let Some(character) = chosen {
        project.cast_speaker(new, character);
    }
}

/// A speaker who has no character gets the one with their name, or else the least used of the built-in cast.
pub(super) fn cast_everyone(project: &mut Project, screenplay: &Screenplay) {
    let speakers = screenplay.speakers();
    for (speaker, _) in &speakers {
        let name = folded(speaker);
        let namesake =
            project.characters.iter().find(|character| folded(&character.name) == name).map(|character| character.id);
        let member = CAST
            .iter()
            .find(|member| member.asset == name || member.spellings.split(' ').any(|spelling| spelling == name));
        if project.cast_as(speaker).is_none()
            && let Some(character) = namesake.or_else(|| Some(import_built_in(project, member?.asset)))
        {
            project.script.cast.insert(name, character);
        }
    }
    let is_suited = |speaker: &str| CAST.iter().any(|member| SearchText::of(speaker).has(member.suits));
    let (suited, others): (Vec<_>, Vec<_>) =
        speakers.iter().map(|(speaker, _)| *speaker).partition(|speaker| is_suited(speaker));
    for speaker in suited.into_iter().chain(others) {
        let uses = |asset: &str| {
            let models = speakers.iter().filter_map(|(speaker, _)| project.cast_as(speaker)?.model.as_ref());
            models.filter(|model| **model == AssetPath::Builtin(asset.into())).count()
        };
        let best = CAST.iter().min_by_key(|member| (uses(member.asset), !SearchText::of(speaker).has(member.suits)));
        if let Some(member) = best.filter(|_| project.cast_as(speaker).is_none()) {
            let character = import_built_in(project, member.asset);
            project.script.cast.insert(folded(speaker), character);
        }
    }
}

fn import_built_in(project: &mut Project, asset: &str) -> Id<Character> {
    project.import_character(
        &AssetPath::Builtin(asset.into()),
        koma_assets::find(asset).map_or(asset, |found| found.label),
    )
}
