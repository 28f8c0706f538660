//! From a script to ordinary cuts, and again whenever the script changes.

mod beats;
mod blocking;
mod casting;
mod coverage;
mod floor;
mod lexicon;
mod merge;
mod parts;

use beats::{Beat, Kind, Reading};
use blocking::Blocking;
use merge::Fresh;
use parts::digest_of;

use crate::document::{Actor, AssetKind, AssetPath, Cut, Draft, Id, Project, Scene, Value};
use crate::formats::script::{Note, Passage, Screenplay};
use crate::play::Library;
use crate::words::{digest, folded};

#[doc(hidden)]
impl Project {
    /// Makes scenes of the project's script, or brings those already made up to date. What the artist has touched is kept.
    ///
    /// New scenes take the picture's size and rate from `like`, which gives way to them if it is empty. `library` gets
    /// the voices that the script names. Returns what the writer should know.
    pub fn direct_script(&mut self, like: Id<Scene>, library: &mut Library) -> Result<Vec<Note>, Note> {
        let play = Screenplay::parse(&self.script.text)?;
        let (mut notes, speakers) =
            (play.notes().to_vec(), play.speakers().into_iter().map(|own| own.0).collect::<Vec<_>>());
        self.cast_everyone(&play);
        self.load_voices(&play, library, &mut notes);
        let Scene { width, height, rate, .. } = self.scene(like).cloned().unwrap_or_default();
        let is_empty = |scene: &Scene| {
            let blank = Scene {
                id: like,
                name: scene.name.clone(),
                width,
                height,
                rate,
                cuts: scene.cuts.clone(),
                ..Scene::default()
            };
            *scene == blank
                && matches!(&scene.cuts[..], [cut] if **cut == Cut { id: cut.id, length: cut.length, ..Cut::default() })
        };
        self.scenes.retain(|scene| !is_empty(scene));

        let old = std::mem::take(&mut self.script.drafts);
        let headings = (
            old.iter().map(|own| &*own.heading).collect::<Vec<_>>(),
            play.scenes.iter().map(|own| &*own.heading).collect::<Vec<_>>(),
        );
        let pairs = merge::pair(&headings.0, &headings.1, |from, to| {
            0.1 + strsim::normalized_levenshtein(headings.0[from], headings.1[to])
        });
        for (_, gone) in old.iter().enumerate().filter(|(index, _)| pairs.iter().flatten().all(|own| own.0 != *index)) {
            self.retire(gone, &mut notes);
        }
        let mut before = None;
        for (passage, paired) in play.scenes.iter().zip(pairs) {
            let mut draft = paired.map_or_else(Draft::default, |(from, _)| Draft::clone(&old[from]));
            let place = before.and_then(|id| self.scenes.iter().position(|own| own.id == id)).map(|index| index + 1);
            if paired.is_none() {
                let scene = Scene {
                    id: draft.scene,
                    name: String::new(),
                    width,
                    height,
                    rate,
                    cuts: Vec::new(),
                    ..Scene::default()
                };
                let first_drafted = || self.scenes.iter().position(|own| old.iter().any(|draft| draft.scene == own.id));
                draft.digests = scene_digests(&scene).join(",");
                self.scenes.insert(place.or_else(first_drafted).unwrap_or(self.scenes.len()), scene.into());
            }
            match self.scenes.iter().position(|own| own.id == draft.scene) {
                Some(index) => {
                    let reading = Reading::of(passage, &speakers, self, &mut notes);
                    let mut scene = Scene::clone(&self.scenes[index]);
                    self.dress(&mut scene, &mut draft, passage);
                    self.direct(&mut scene, &mut draft, &reading, library, &mut notes);
                    (before, self.scenes[index]) = (Some(scene.id), scene.into());
                }
                None => notes.push(Note::new(
                    passage.entries[0].line,
                    "this scene was deleted in the editor, and is not made again",
                )),
            }
            self.script.drafts.push(draft.into());
        }
        if self.scenes.is_empty() {
            self.scenes.push(Scene { width, height, rate, ..Scene::default() }.into());
        }
        self.label_lines();
        notes.sort();
        Ok(notes)
    }

    /// Deletes the scenes that were made from the script, edits and all, so that the next are made afresh. Returns an
    /// empty scene with their size and rate.
    pub fn forget_drafts(&mut self, like: Id<Scene>) -> Id<Scene> {
        let Scene { width, height, rate, .. } = self.scene(like).cloned().unwrap_or_default();
        let (drafts, empty) =
            (std::mem::take(&mut self.script.drafts), Scene { width, height, rate, ..Scene::default() });
        let id = empty.id;
        self.scenes.retain(|scene| drafts.iter().all(|own| own.scene != scene.id));
        self.scenes.push(empty.into());
        id
    }

    fn load_voices(&self, play: &Screenplay, library: &mut Library, notes: &mut Vec<Note>) {
        let voices: Vec<(usize, AssetPath)> =
            play.entries().filter_map(|own| Some((own.line, self.script.voice(&own.voice)?))).collect();
        library.load_untried(self);
        library.load_sounds(voices.iter().map(|(_, path)| path));
        for (line, path) in &voices {
            if let Some(Err(error)) = library.get(AssetKind::Sound, path) {
                notes.push(Note::new(
                    *line,
                    format!("the voice is not heard, so the line is timed by reading: {error}"),
                ));
            }
        }
    }

    /// Removes a scene that is no longer in the script, unless it has been touched.
    fn retire(&mut self, draft: &Draft, notes: &mut Vec<Note>) {
        let Some(scene) = self.scene(draft.scene) else { return };
        let actors: Vec<Id<Actor>> = draft.actors.iter().map(|own| own.1).collect();
        let is_as_drafted = scene.cuts.len() == draft.cuts.len()
            && scene.cuts.iter().zip(&draft.cuts).all(|(cut, own)| cut.id == own.cut && !own.is_touched(cut, &actors))
            && scene.actors.iter().all(|own| actors.contains(&own.id) && own.tree.is_none())
            && scene_digests(scene).join(",") == draft.digests
            && (scene.music.is_empty() && scene.variants.is_empty() && scene.tree.is_none());
        if is_as_drafted {
            self.scenes.retain(|own| own.id != draft.scene);
        } else {
            notes.push(Note::new(
                0,
                format!("the scene \"{}\" is no longer in the script; it has edits, so it is kept", scene.name),
            ));
        }
    }

    /// Names a scene and chooses its set by its heading.
    fn dress(&self, scene: &mut Scene, draft: &mut Draft, passage: &Passage) {
        let stem = if passage.heading.is_empty() { "Scene" } else { &passage.heading };
        let numbered = (1 + usize::from(!passage.heading.is_empty())..).map(|number| format!("{stem} {number}"));
        let mut names = Some(passage.heading.clone()).filter(|own| !own.is_empty()).into_iter().chain(numbered);
        let name = names
            .find(|name| self.scenes.iter().all(|own| own.id == scene.id || own.name != *name))
            .unwrap_or_default();
        let (wanted, current) =
            (Scene { name, set: lexicon::set_for(&passage.heading), ..Scene::default() }, scene_digests(scene));
        let is_untouched = |index: usize| draft.digests.split(',').nth(index) == Some(&current[index]);
        if is_untouched(0) {
            scene.name.clone_from(&wanted.name);
        }
        if is_untouched(1) {
            scene.set.clone_from(&wanted.set);
        }
        (draft.heading, draft.digests) = (passage.heading.clone(), scene_digests(&wanted).join(","));
    }

    fn direct(
        &self,
        scene: &mut Scene,
        draft: &mut Draft,
        reading: &Reading,
        library: &Library,
        notes: &mut Vec<Note>,
    ) {
        let mut seat_of = |name: &String| {
            draft.actors.iter().position(|own| own.0 == folded(name)).unwrap_or_else(|| {
                let actor =
                    Actor { name: name.clone(), character: self.cast_as(name).map(|own| own.id), ..Actor::default() };
                draft.actors.push((folded(name), actor.id));
                scene.actors.push(actor);
                draft.actors.len() - 1
            })
        };
        let seats: Vec<usize> = reading.names.iter().map(&mut seat_of).collect();
        let all: Vec<Id<Actor>> = draft.actors.iter().map(|own| own.1).collect();
        let playing: Vec<Id<Actor>> = seats.iter().map(|&seat| all[seat]).collect();
        let source = |beat: &Beat| {
            // A sheet's id tells a line whatever its words. The opening and the closing are told by their kind.
            let is_labelled = beat.kind == Kind::Line && !beat.entry.label.is_empty();
            let seat = beat.who.first().filter(|_| !is_labelled).map_or("-".into(), |&own| seats[own].to_string());
            format!("{:?} {seat} {}", beat.kind, digest(if is_labelled { &beat.entry.label } else { &beat.entry.text }))
        };
        let cuts = Blocking::cuts(self, library, scene, &playing, reading).into_iter().zip(&reading.beats);
        let fresh: Vec<Fresh> =
            cuts.map(|(cut, beat)| Fresh { cut, source: source(beat), line: beat.entry.line }).collect();
        draft.cuts = merge::merge(scene, &draft.cuts, &fresh, &all, notes);

        // Whoever has been written out goes, unless an edit still needs them. A later part for them is a new one.
        for (name, id) in draft.actors.iter_mut().filter(|(_, id)| !playing.contains(id)) {
            let is_needed = |cut: &Cut| {
                let mut values = cut.tracks().into_iter().flat_map(|(_, track)| track.values());
                cut.actors.contains_key(id)
                    || cut.lines.iter().any(|own| own.speaker == Some(*id))
                    || values.any(|own| own == Value::Actor(Some(*id)))
            };
            if !scene.cuts.iter().any(|cut| is_needed(cut)) {
                scene.actors.retain(|own| own.id != *id);
                name.clear();
            }
        }
    }
}

fn scene_digests(scene: &Scene) -> [String; 2] {
    [digest(&scene.name), digest_of(&scene.set)]
}
