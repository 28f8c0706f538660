//! What follows from an edit by hand to a line, an answer or a title, whichever panel made it: earlier words are
//! remembered, new work is marked with the words that it is for, and a copy does not keep its original's id.

use std::collections::HashMap;

use koma_core::document::{Cut, Id, Line, MadeFor, Overlay, Project, Scene, Shared, Wording, WordingMut};

use crate::files::file_digest;

/// A labelled line that an edit has added, and that may be a copy.
struct AddedLine {
    scene: Id<Scene>,
    cut: Id<Cut>,
    id: Id<Line>,
}

/// The lines and titles of the cuts that an edit has changed, as they were.
#[derive(Default)]
struct Before<'a> {
    lines: HashMap<Id<Line>, (&'a Cut, &'a Line)>,
    overlays: HashMap<Id<Overlay>, &'a Overlay>,
}

/// Brings the history of every text that an edit has changed up to date. `start` is the project before the edit,
/// or if that is part of a gesture, before the gesture.
pub(super) fn update_text_histories(project: &mut Project, start: &Project) {
    let mut copies: Vec<AddedLine> = Vec::new();
    for scene in &mut project.scenes {
        let old = start.scenes.iter().find(|old| old.id == scene.id);
        if old.is_some_and(|old| old.is(scene)) {
            continue;
        }
        let old_cuts = old.map_or(&[][..], |old| &old.cuts);
        let [were, are] = Shared::differing(old_cuts, &scene.cuts);
        let mut before = Before::default();
        for cut in &old_cuts[were] {
            before.lines.extend(cut.lines.iter().map(|line| (line.id, (&**cut, line))));
            before.overlays.extend(cut.overlays.iter().map(|overlay| (overlay.id, overlay)));
        }
        for index in are {
            let cut = &scene.cuts[index];
            let new_lines =
                cut.lines.iter().filter(|line| !line.label.is_empty() && !before.lines.contains_key(&line.id));
            copies.extend(new_lines.map(|line| AddedLine { scene: scene.id, cut: cut.id, id: line.id }));
            if before.differs_from(cut) {
                let mut cut = Cut::clone(cut);
                before.track(&mut cut, scene);
                scene.cuts[index] = cut.into();
            }
        }
    }
    if !copies.is_empty() {
        unlabel_copies(project, &copies);
    }
}

/// Clears the labels of new lines that another line has too. A line that was cut and pasted keeps its id, since
/// nothing else has it.
fn unlabel_copies(project: &mut Project, copies: &[AddedLine]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let in_cuts = project.scenes.iter().flat_map(|scene| &scene.cuts).flat_map(|cut| &cut.lines);
    let set_aside = project.script.removed_lines.iter().flat_map(|removed| &removed.line);
    for line in in_cuts.chain(set_aside) {
        *uses.entry(line.label.clone()).or_default() += 1;
    }
    for &AddedLine { scene, cut, id } in copies {
        let Some(cut) = project.scene_mut(scene).and_then(|scene| scene.cut_mut(cut)) else { continue };
        let Some(label) = cut.line(id).map(|line| line.label.clone()) else { continue };
        if uses.get(&label).is_some_and(|count| *count > 1) {
            let lines = cut.lines.iter_mut().chain(cut.takes.iter_mut().flat_map(|take| &mut take.lines));
            for line in lines.filter(|line| line.id == id) {
                line.label.clear();
            }
        }
    }
}

impl Before<'_> {
    fn differs_from(&self, cut: &Cut) -> bool {
        cut.lines.iter().any(|line| self.lines.get(&line.id).is_some_and(|(_, old)| *old != line))
            || cut.overlays.iter().any(|overlay| self.overlays.get(&overlay.id).is_some_and(|old| *old != overlay))
    }

    fn track(&self, cut: &mut Cut, scene: &Scene) {
        for line in &mut cut.lines {
            let Some(&(old_cut, old)) = self.lines.get(&line.id) else { continue };
            // Another take's line has a past of its own.
            if old_cut.id == cut.id && (old_cut.take, old_cut.takes.len()) != (cut.take, cut.takes.len()) {
                continue;
            }
            track_line(line, old, scene);
        }
        for overlay in &mut cut.overlays {
            if let Some(&old) = self.overlays.get(&overlay.id) {
                track_wording(overlay, old);
            }
        }
    }
}

fn track_line(line: &mut Line, old: &Line, scene: &Scene) {
    if line.voice != old.voice {
        line.recording.clone_from(&old.recording);
        match line.voice.clone() {
            // Whoever puts a voice on a line by hand says that it fits.
            Some(voice) if !line.text.trim().is_empty() => {
                line.note_recording(file_digest(&voice), MadeFor::Words(line.text.clone()))
            }
            _ => line.recording = None,
        }
    }
    track_wording(line, old);
    if line.choices.len() == old.choices.len() {
        for (choice, old) in line.choices.iter_mut().zip(&old.choices) {
            track_wording(choice, old);
        }
    }
    // A line that is being made by hand has no id yet, and gets its speaker and its voice in any order.
    if line.speaker != old.speaker && line.voice == old.voice && !line.label.is_empty() {
        let [old_name, new_name] =
            [old.speaker, line.speaker].map(|id| id.and_then(|id| scene.actor(id)).map_or("", |actor| &actor.name));
        line.note_new_speaker(old_name, new_name);
    }
}

fn track_wording(wording: &mut dyn Wording, old: &dyn Wording) {
    let old_text = old.words();
    let old_translations = old.translations();
    let old_history = old.history();
    let WordingMut { text, translations, history } = wording.parts_mut();
    history.translated.retain(|language, _| translations.contains_key(language));
    // Typing that ends where it began leaves no trace.
    if text == old_text && translations == old_translations {
        history.earlier.clone_from(&old_history.earlier);
        history.replaced.clone_from(&old_history.replaced);
    }
    for (language, translation) in
        old_translations.iter().filter(|(language, old)| translations.get(*language) != Some(old))
    {
        history.note_replaced(language, translation);
    }
    for (language, translation) in
        translations.iter().filter(|(language, translation)| old_translations.get(*language) != Some(translation))
    {
        if !translation.is_empty() && !text.trim().is_empty() {
            history.translated.insert(language.clone(), MadeFor::Words(text.clone()));
        }
    }
    wording.note_rewording(old_text);
}
