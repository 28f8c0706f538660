//! From a script to ordinary cuts, and again whenever the script changes.

mod beats;
mod blocking;
mod casting;
mod coverage;
mod floor;
mod identity;
mod lexicon;
mod merge;
mod parts;
mod scenes;
mod sequence;
mod travel;

use std::collections::{HashMap, HashSet};

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::base::words::folded;
use koma_core::document::{
    Actor, AssetKind, AssetPath, Cut, Draft, DraftCut, Id, Line, MadeFor, Project, RemovedLine, Scene, Shared, Value,
    Wording,
};

use beats::{Beat, Reading};
use blocking::Blocking;
pub use casting::ProjectCasting;
use identity::Identities;
use merge::{Fresh, Merger};

use crate::edit::{ProjectRenaming, SceneRetiming};
use crate::formats::script::{Note, Screenplay};
use crate::lines::ProjectLinesInternal;
use casting::ProjectCastingInternal;
use parts::DraftActors;
use parts::DraftCutParts;
use parts::LineParts;
use scenes::ProjectScriptScenes;
use travel::ProjectLineMoves;

/// Makes scenes from a script.
#[ext(ProjectDirecting)]
pub impl Project {
    /// Makes scenes of the project's script, or brings those already made up to date. What the artist has touched is kept,
    /// and every line keeps its id, its voice and its translations wherever it goes.
    ///
    /// New scenes take the picture's size and rate from `like`, which gives way to them if it is empty. `library` gets
    /// the voices that the script names. Returns what the writer should know.
    fn direct_script(&mut self, like: Id<Scene>, library: &mut Library) -> Result<Vec<Note>, Note> {
        let play = Screenplay::parse(&self.script.text)?;
        let before = self.clone();
        let mut notes = play.notes().to_vec();
        let speakers: Vec<&str> = play.speakers().into_iter().map(|(name, _)| name).collect();
        let readings: Vec<Reading> =
            play.scenes.iter().map(|passage| Reading::of(passage, &speakers, self, &mut notes)).collect();
        self.raise_last_line_number();
        self.adopt_pasted_lines();
        let present = self.script.drafts.len();
        let headings: Vec<&str> = play.scenes.iter().map(|passage| passage.heading.as_str()).collect();
        let known: Vec<Shared<Draft>> = self.script.drafts.iter().chain(&self.script.removed_scenes).cloned().collect();
        let identities = Identities::of(self, &known, present, &headings, &readings);
        for (old, new) in &identities.renames {
            self.rename_speaker(old, new);
        }
        self.cast_everyone(&play);
        self.load_voices(&play, library, &mut notes);
        let blank = self.take_blank_scene(like);

        let known =
            std::mem::take(&mut self.script.drafts).into_iter().chain(std::mem::take(&mut self.script.removed_scenes));
        let mut drafts: Vec<Draft> = known.map(|draft| Draft::clone(&draft)).collect();
        for draft in drafts[present..].iter_mut().filter(|draft| self.scene(draft.scene).is_none()) {
            (draft.cuts, draft.actors) = Default::default();
        }
        let mut travellers = self.gather_travellers(&mut drafts, &identities, library);
        for (index, draft) in drafts.iter().enumerate().filter(|(index, _)| !identities.scenes.contains(&Some(*index)))
        {
            let retired = if index < present { self.retire(draft, library, &mut notes) } else { Some(draft.clone()) };
            self.script.removed_scenes.extend(retired.map(Shared::from));
        }

        let old_order: Vec<Option<usize>> = (0..present).map(Some).collect();
        let places = sequence::pair(&old_order, &identities.scenes, |_, _| 0.0);
        let mut previous = None;
        for (index, passage) in play.scenes.iter().enumerate() {
            let old = identities.scenes[index];
            let mut draft = old.map_or_else(Draft::default, |old| drafts[old].clone());
            let is_deleted = old.is_some_and(|old| old < present) && self.scene(draft.scene).is_none();
            if is_deleted {
                notes.push(Note::new(
                    passage.entries[0].line,
                    "this scene was deleted in the editor, and is not made again",
                ));
                // Lines that have been moved into it are kept, as if they had left the script.
                for traveller in identities.lines[index].iter().flatten().filter_map(|line| travellers.remove(line)) {
                    self.keep_traveller(draft.scene, traveller);
                }
            } else {
                if places[index].is_none_or(|paired| paired.is_moved) {
                    self.place_scene(&mut draft, &blank, previous, &drafts[..present]);
                }
                self.dress(&mut draft, passage);
                let fresh = self.block(&mut draft, &readings[index], &identities.lines[index], library);
                let mut merger =
                    Merger { project: self, draft: &draft, travellers: &mut travellers, library, notes: &mut notes };
                draft.cuts = merger.merge(&fresh).unwrap_or_default();
                self.dismiss_actors(&mut draft, &readings[index]);
                previous = Some(draft.scene);
            }
            self.script.drafts.push(draft.into());
        }
        if self.scenes.is_empty() {
            self.scenes.push(Scene { id: Id::new(), ..blank }.into());
        }
        self.label_lines();
        self.script.is_reordered |= present > 0 && !self.script.speeches().eq(before.script.speeches());
        self.follow_renames(&before, &before);
        notes.sort();
        Ok(notes)
    }

    /// Deletes the scenes that were made from the script, edits and all, so that the next are made afresh. Their lines'
    /// ids, voices and translations are kept for those. Returns an empty scene with their size and rate.
    fn forget_drafts(&mut self, like: Id<Scene>) -> Id<Scene> {
        let Scene { width, height, rate, .. } = self.scene(like).cloned().unwrap_or_default();
        self.raise_last_line_number();
        self.adopt_pasted_lines();
        for draft in std::mem::take(&mut self.script.drafts) {
            let Some(index) = self.scenes.iter().position(|scene| scene.id == draft.scene) else { continue };
            let scene = self.scenes.remove(index);
            let mut lines: HashMap<Id<Line>, &Line> =
                scene.cuts.iter().flat_map(|cut| &cut.lines).map(|line| (line.id, line)).collect();
            let mut bare = |record: &DraftCut| {
                let line = lines.remove(&record.line?)?;
                let mut line = line.without_edits();
                line.reword(&record.text);
                Some(line)
            };
            for removed in self
                .script
                .removed_lines
                .iter_mut()
                .filter(|removed| removed.scene == scene.id && removed.line.is_none())
            {
                removed.line = bare(&removed.draft);
            }
            // The last to leave is the first to be recalled.
            for record in draft.cuts.iter().rev() {
                let Some(line) = bare(record) else { continue };
                // The emotion is left to be set again.
                let record = DraftCut { digests: String::new(), ..record.clone() };
                self.script
                    .removed_lines
                    .push(RemovedLine { scene: scene.id, draft: record, line: Some(line), branch: None }.into());
            }
            self.script
                .removed_scenes
                .push(Draft { scene: scene.id, heading: draft.heading.clone(), ..Draft::default() }.into());
        }
        let empty = Scene { width, height, rate, ..Scene::default() };
        let id = empty.id;
        self.scenes.push(empty.into());
        id
    }

    /// Changes a scene's frame rate, and keeps its times in seconds. What the director made is still the director's.
    /// Returns how many keys fell on the same frame as another, and were merged.
    fn set_frame_rate(&mut self, id: Id<Scene>, rate: FrameRate) -> Option<usize> {
        let before = self.scene(id)?.clone();
        let scene = self.scene_mut(id)?;
        let merged = scene.change_rate(rate);
        let after = scene.clone();
        let script = &mut self.script;
        for draft in script.drafts.iter_mut().chain(&mut script.removed_scenes).filter(|draft| draft.scene == id) {
            let actors = draft.actor_ids();
            let disabled =
                script.removed_lines.iter_mut().filter(|removed| removed.scene == id && removed.line.is_none());
            for record in draft.cuts.iter_mut().chain(disabled.map(|removed| &mut removed.draft)) {
                if let Some((old, new)) = before.cut(record.cut).zip(after.cut(record.cut)) {
                    record.record(new, &actors, &record.edited_parts(old, &actors));
                }
            }
        }
        Some(merged)
    }
}

#[ext]
impl Project {
    fn load_voices(&self, play: &Screenplay, library: &mut Library, notes: &mut Vec<Note>) {
        let voices: Vec<(usize, AssetPath)> =
            play.entries().filter_map(|entry| Some((entry.line, self.script.voice(&entry.voice)?))).collect();
        library.load_untried(self);
        let set_aside = self.script.removed_lines.iter().filter_map(|removed| removed.line.as_ref()?.voice.as_ref());
        library.load_sounds(voices.iter().map(|(_, path)| path).chain(set_aside));
        for (line, path) in &voices {
            if let Some(Err(error)) = library.get(AssetKind::Sound, path) {
                notes.push(Note::new(
                    *line,
                    format!("the voice is not heard, so the line is timed by reading: {error}"),
                ));
            }
        }
    }

    /// Casts those who are new to a scene, and makes the cuts that the script alone would give it.
    fn block(
        &mut self,
        draft: &mut Draft,
        reading: &Reading,
        known: &[Option<Id<Line>>],
        library: &Library,
    ) -> Vec<Fresh> {
        let mut playing = Vec::new();
        for name in &reading.names {
            let seated = draft.actors.iter().find(|(speaker, _)| *speaker == folded(name)).map(|(_, id)| *id);
            playing.push(seated.unwrap_or_else(|| {
                let actor = Actor {
                    name: name.clone(),
                    character: self.cast_as(name).map(|character| character.id),
                    ..Actor::default()
                };
                let id = actor.id;
                draft.actors.push((folded(name), id));
                self.scene_mut(draft.scene).into_iter().for_each(|scene| scene.actors.push(actor.clone()));
                id
            }));
        }
        let Some(scene) = self.scene(draft.scene) else { return Vec::new() };
        let actors = draft.actor_ids();
        let fresh = |((mut cut, beat), known_as): ((Cut, &Beat), &Option<Id<Line>>)| {
            let speaker = beat.who.first().map(|&who| folded(&reading.names[who])).unwrap_or_default();
            let mut draft = DraftCut {
                cut: cut.id,
                kind: beat.kind,
                speaker,
                text: beat.entry.text.clone(),
                ..DraftCut::default()
            };
            if let Some(line) = cut.lines.first_mut() {
                draft.line = Some(line.id);
                draft.label.clone_from(&beat.entry.label);
                draft.voice.clone_from(&beat.entry.voice);
                draft.translations.clone_from(&beat.entry.translations);
                if let Some(voice) = line.voice.clone().filter(|_| known_as.is_none()) {
                    let digest = crate::lines::file_digest(&voice);
                    line.set_voice(voice, digest, MadeFor::Words(line.text.clone()));
                }
                line.mark_work(&beat.entry.text);
            }
            draft.record(&cut, &actors, &[]);
            Fresh { cut, draft, known_as: *known_as, row: beat.entry.line }
        };
        Blocking::cuts(self, library, scene, &playing, reading)
            .into_iter()
            .zip(&reading.beats)
            .zip(known)
            .map(fresh)
            .collect()
    }

    /// Whoever has been written out goes, unless an edit still needs them. A later part for them is a new one.
    fn dismiss_actors(&mut self, draft: &mut Draft, reading: &Reading) {
        let Some(scene) = self.scene_mut(draft.scene) else { return };
        let playing: HashSet<String> = reading.names.iter().map(|name| folded(name)).collect();
        for (name, id) in draft.actors.iter_mut().filter(|(name, _)| !name.is_empty() && !playing.contains(name)) {
            let is_needed = |cut: &Cut| {
                let mut values = cut.tracks().into_iter().flat_map(|(_, track)| track.values());
                cut.actors.contains_key(id)
                    || cut.lines.iter().any(|line| line.speaker == Some(*id))
                    || values.any(|value| value == Value::Actor(Some(*id)))
            };
            if !scene.cuts.iter().any(|cut| is_needed(cut)) {
                scene.actors.retain(|actor| actor.id != *id);
                name.clear();
            }
        }
    }
}
