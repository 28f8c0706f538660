//! From a script to ordinary cuts, and again whenever the script changes.

mod beats;
mod blocking;
mod casting;
mod coverage;
mod cues;
mod diff;
mod identity;
mod lexicon;
mod marks;
mod merge;
mod moved_lines;
mod parts;
mod scenes;

use std::collections::{HashMap, HashSet};

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::ToMessage;
use koma_core::base::time::FrameRate;
use koma_core::base::words::folded;
use koma_core::document::{
    Actor, AssetKind, AssetPath, Cut, Draft, DraftCut, Id, Line, MadeFor, Project, RemovedLine, Scene, Shared, Value,
    Wording,
};

use beats::Breakdown;
use blocking::Blocking;
pub use casting::ProjectCasting;
use casting::{cast_everyone, rename_speaker};
use cues::Cues;
use identity::Identities;
use merge::{Merger, NewCut};
use moved_lines::{adopt_pasted_lines, set_moved_line_aside, take_moved_lines};
use parts::{actor_ids, edited_parts, record_digests, without_edits};
use scenes::{apply_heading, place_scene, retire_scene, take_blank_scene};

use crate::direct::messages;
use crate::edit::{change_scene_rate, follow_renames};
use crate::files::{LineVoiceFile, ScriptVoiceFiles, file_digest};
use crate::formats::script::{Note, Screenplay};
use crate::lines::label_lines;

/// Makes scenes from a script.
#[ext(ProjectDirecting)]
pub impl Project {
    /// Makes scenes of the project's script, or brings those already made up to date. What the artist has touched is kept,
    /// and every line keeps its id, its voice and its translations wherever it goes.
    ///
    /// New scenes take the picture's size and rate from `like`, which gives way to them if it is empty. If it has
    /// scenery and nothing else, they are made in that set. `library` gets
    /// the voices that the script names. Returns what the writer should know.
    fn direct_script(&mut self, like: Id<Scene>, library: &mut Library) -> Result<Vec<Note>, Note> {
        let screenplay = Screenplay::parse(&self.script)?;
        let before = self.clone();
        let mut notes = screenplay.notes().to_vec();
        let speakers: Vec<&str> = screenplay.speakers().into_iter().map(|(name, _)| name).collect();
        let breakdowns: Vec<Breakdown> =
            screenplay.scenes.iter().map(|written| Breakdown::of(written, &speakers, self, &mut notes)).collect();
        self.raise_last_line_number();
        adopt_pasted_lines(self);
        let present = self.script.drafts.len();
        let headings: Vec<&str> = screenplay.scenes.iter().map(|written| written.heading.as_str()).collect();
        let known: Vec<Shared<Draft>> = self.script.drafts.iter().chain(&self.script.removed_scenes).cloned().collect();
        let identities = Identities::of(self, &known, present, &headings, &breakdowns);
        for (old, new) in &identities.renames {
            rename_speaker(self, old, new);
        }
        cast_everyone(self, &screenplay);
        load_voices(self, &screenplay, library, &mut notes);
        let blank = take_blank_scene(self, like);
        let mut cues = Cues::lift(self, &breakdowns, &mut notes);

        let known =
            std::mem::take(&mut self.script.drafts).into_iter().chain(std::mem::take(&mut self.script.removed_scenes));
        let mut drafts: Vec<Draft> = known.map(|draft| Draft::clone(&draft)).collect();
        for draft in drafts[present..].iter_mut().filter(|draft| self.scene(draft.scene).is_none()) {
            draft.cuts.clear();
            draft.actors.clear();
        }
        let mut moved_lines = take_moved_lines(self, &mut drafts, &identities, library);
        for (index, draft) in drafts.iter().enumerate().filter(|(index, _)| !identities.scenes.contains(&Some(*index)))
        {
            let retired =
                if index < present { retire_scene(self, draft, library, &mut notes) } else { Some(draft.clone()) };
            self.script.removed_scenes.extend(retired.map(Shared::from));
        }

        let old_order: Vec<Option<usize>> = (0..present).map(Some).collect();
        let places = diff::pair(&old_order, &identities.scenes, |_, _| 0.0);
        let mut previous = None;
        for (index, written) in screenplay.scenes.iter().enumerate() {
            let old = identities.scenes[index];
            let mut draft = old.map_or_else(Draft::default, |old| drafts[old].clone());
            let is_deleted = old.is_some_and(|old| old < present) && self.scene(draft.scene).is_none();
            if is_deleted {
                notes.push(Note::new(written.entries[0].line, messages::script_scene_deleted()));
                // Lines that have been moved into it are kept, as if they had left the script.
                for moved_line in identities.lines[index].iter().flatten().filter_map(|line| moved_lines.remove(line)) {
                    set_moved_line_aside(self, draft.scene, moved_line);
                }
            } else {
                if places[index].is_none_or(|paired| paired.is_moved) {
                    place_scene(self, &mut draft, &blank, previous, &drafts[..present]);
                }
                apply_heading(self, &mut draft, written);
                let new_cut = draft_cuts(self, &mut draft, &breakdowns[index], &identities.lines[index], library);
                let mut merger =
                    Merger { project: self, draft: &draft, moved_lines: &mut moved_lines, library, notes: &mut notes };
                draft.cuts = merger.merge(&new_cut).unwrap_or_default();
                dismiss_actors(self, &mut draft, &breakdowns[index]);
                previous = Some(draft.scene);
            }
            cues.place(self, &draft, &breakdowns[index]);
            self.script.drafts.push(draft.into());
        }
        cues.finish(self);
        if self.scenes.is_empty() {
            self.scenes.push(Scene { id: Id::new(), ..blank }.into());
        }
        label_lines(self);
        self.script.is_reordered |= present > 0 && !self.script.speeches().eq(before.script.speeches());
        follow_renames(self, &before, &before);
        notes.sort_by_cached_key(|note| (note.line, note.message.to_string()));
        Ok(notes)
    }

    /// Deletes the scenes that were made from the script, edits and all, so that the next are made afresh. Their lines'
    /// ids, voices and translations are kept for those. Returns an empty scene with their size and rate.
    fn forget_drafts(&mut self, like: Id<Scene>) -> Id<Scene> {
        let Scene { width, height, rate, .. } = self.scene(like).cloned().unwrap_or_default();
        self.raise_last_line_number();
        adopt_pasted_lines(self);
        self.script.cues.clear();
        for draft in std::mem::take(&mut self.script.drafts) {
            let Some(index) = self.scenes.iter().position(|scene| scene.id == draft.scene) else { continue };
            let scene = self.scenes.remove(index);
            let mut lines: HashMap<Id<Line>, &Line> =
                scene.cuts.iter().flat_map(|cut| &cut.lines).map(|line| (line.id, line)).collect();
            let mut bare = |record: &DraftCut| {
                let line = lines.remove(&record.line?)?;
                let mut line = without_edits(line);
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
        let merged = keeping_drafts(self, id, |scene| change_scene_rate(scene, rate))?;
        let after = self.scene(id)?.clone();
        cues::follow_new_rate(&mut self.script.cues, &before, &after);
        Some(merged)
    }
}

/// Makes a change to a scene that is not the artist's handiwork: what the director made is still the director's after it.
pub(super) fn keeping_drafts<T>(
    project: &mut Project,
    id: Id<Scene>,
    change: impl FnOnce(&mut Scene) -> T,
) -> Option<T> {
    let before = project.scene(id)?.clone();
    let scene = project.scene_mut(id)?;
    let result = change(scene);
    let after = scene.clone();
    let script = &mut project.script;
    for draft in script.drafts.iter_mut().chain(&mut script.removed_scenes).filter(|draft| draft.scene == id) {
        let actors = actor_ids(draft);
        let disabled = script.removed_lines.iter_mut().filter(|removed| removed.scene == id && removed.line.is_none());
        for record in draft.cuts.iter_mut().chain(disabled.map(|removed| &mut removed.draft)) {
            if let Some((old, new)) = before.cut(record.cut).zip(after.cut(record.cut)) {
                record_digests(record, new, &actors, &edited_parts(record, old, &actors));
            }
        }
    }
    Some(result)
}

fn load_voices(project: &Project, screenplay: &Screenplay, library: &mut Library, notes: &mut Vec<Note>) {
    let voices: Vec<(usize, AssetPath)> =
        screenplay.entries().filter_map(|entry| Some((entry.line, project.script.voice(&entry.voice)?))).collect();
    library.load_untried(project);
    let set_aside = project.script.removed_lines.iter().filter_map(|removed| removed.line.as_ref()?.voice.as_ref());
    library.load_sounds(voices.iter().map(|(_, path)| path).chain(set_aside));
    for (line, path) in &voices {
        if let Some(Err(error)) = library.get(AssetKind::Sound, path) {
            notes.push(Note::new(*line, messages::script_voice_unreadable(error.to_message())));
        }
    }
}

/// Casts those who are new to a scene, and makes the cuts that the script alone would give it.
fn draft_cuts(
    project: &mut Project,
    draft: &mut Draft,
    breakdown: &Breakdown,
    known: &[Option<Id<Line>>],
    library: &Library,
) -> Vec<NewCut> {
    let mut playing = Vec::new();
    for name in &breakdown.names {
        let known_actor = draft.actors.iter().find(|(speaker, _)| *speaker == folded(name)).map(|(_, id)| *id);
        playing.push(known_actor.unwrap_or_else(|| {
            let actor = Actor {
                name: name.clone(),
                character: project.cast_as(name).map(|character| character.id),
                ..Actor::default()
            };
            let id = actor.id;
            draft.actors.push((folded(name), id));
            if let Some(scene) = project.scene_mut(draft.scene) {
                scene.actors.push(actor);
            }
            id
        }));
    }
    let Some(scene) = project.scene(draft.scene) else { return Vec::new() };
    let actors = actor_ids(draft);
    let mut new_cuts = Vec::new();
    let cuts = Blocking::cuts(project, library, scene, &playing, breakdown);
    for ((mut cut, beat), known_as) in cuts.into_iter().zip(&breakdown.beats).zip(known) {
        let speaker =
            beat.performers.first().map(|&performers| folded(&breakdown.names[performers])).unwrap_or_default();
        let mut draft =
            DraftCut { cut: cut.id, kind: beat.kind, speaker, text: beat.entry.text.clone(), ..DraftCut::default() };
        if let Some(line) = cut.lines.first_mut() {
            draft.line = Some(line.id);
            draft.label.clone_from(&beat.entry.label);
            draft.voice.clone_from(&beat.entry.voice);
            draft.translations.clone_from(&beat.entry.translations);
            if let Some(voice) = line.voice.clone().filter(|_| known_as.is_none()) {
                let digest = file_digest(&voice);
                line.set_voice(voice, digest, MadeFor::Words(line.text.clone()));
            }
            line.mark_work(&beat.entry.text);
        }
        record_digests(&mut draft, &cut, &actors, &[]);
        new_cuts.push(NewCut { cut, draft, known_as: *known_as, row: beat.entry.line });
    }
    new_cuts
}

/// Removes whoever has been written out, unless an edit still needs them. A later part for them is a new one.
fn dismiss_actors(project: &mut Project, draft: &mut Draft, breakdown: &Breakdown) {
    let Some(scene) = project.scene_mut(draft.scene) else { return };
    let playing: HashSet<String> = breakdown.names.iter().map(|name| folded(name)).collect();
    for (name, id) in draft.actors.iter_mut().filter(|(name, _)| !name.is_empty() && !playing.contains(name)) {
        let is_needed = |cut: &Cut| {
            let mut values = cut.tracks().into_iter().flat_map(|(_, track)| track.values());
            cut.actors.contains_key(id)
                || cut.lines.iter().any(|line| line.is_said_by(*id))
                || cut.actors.values().flat_map(|performance| &performance.walks).any(|walk| walk.actor == Some(*id))
                || cut
                    .actors
                    .values()
                    .flat_map(|performance| &performance.actions)
                    .any(|action| action.target == Some(*id))
                || cut.actors.values().flat_map(|performance| &performance.pins).any(|pin| pin.target == Some(*id))
                || values.any(|value| value == Value::Actor(Some(*id)))
        };
        if !scene.cuts.iter().any(|cut| is_needed(cut)) {
            scene.actors.retain(|actor| actor.id != *id);
            name.clear();
        }
    }
}
