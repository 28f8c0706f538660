//! All of a project's lines at once: listed, sent out as a sheet, and given their translations and voices.

mod changes;
mod fingerprint;
mod matching;
mod messages;
mod sheet_export;
mod sheet_import;
mod voice_files;
mod voices;

use std::collections::{HashMap, HashSet};

use easy_ext::ext;
use koma_core::document::{ClipId, Cut, Id, Item, Line, Project, RemovedLine, Scene};

pub use changes::{Change, ChangeKind, Subject, changes_between};
pub use sheet_export::ProjectSheetExport;
pub use sheet_import::ProjectSheetImport;
pub use voice_files::VoiceFiles;
pub use voices::{ProjectVoices, VoiceImportReport};

/// What the user has said about an import, where Koma cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// Work that does not say which words it was made for is for the present ones.
    pub is_for_present_words: bool,
    /// Where both the sheet and the project have changed, the sheet's is taken.
    pub prefers_sheet: bool,
}

/// A line, and where it is.
#[derive(Clone, Debug)]
pub struct ListedLine<'a> {
    /// What sheets, voices and games know it by. No other line of the project has it.
    pub key: String,
    /// The scene that the line is in.
    pub scene: &'a Scene,
    /// The cut that the line is in.
    pub cut: &'a Cut,
    /// The cut's number among the scene's enabled cuts, from one.
    pub cut_number: usize,
    /// The line itself.
    pub line: &'a Line,
}

/// Where a line is, for changing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinePlace {
    /// The scene that the line is in, or was in when it left the script.
    pub scene: Id<Scene>,
    /// The cut that holds the line.
    pub cut: Id<Cut>,
    /// The line's own id.
    pub line: Id<Line>,
}

/// The key of a line that has no id of the usual kind.
fn long_key(line: &Line) -> String {
    format!("L{}", line.id)
}

fn key_of(line: &Line) -> String {
    if line.label.trim().is_empty() { long_key(line) } else { line.label.trim().into() }
}

impl ListedLine<'_> {
    /// The speaker's name, which is empty for narration.
    pub fn speaker(&self) -> &str {
        self.line.speaker.and_then(|id| self.scene.actor(id)).map_or("", |actor| &actor.name)
    }

    /// Where the line is, in ids.
    pub fn place(&self) -> LinePlace {
        LinePlace { scene: self.scene.id, cut: self.cut.id, line: self.line.id }
    }

    /// The line as something to select.
    pub fn item(&self) -> Item {
        Item::Clip(self.cut.id, ClipId::Line(self.line.id))
    }
}

/// Lists and finds all of a project's lines.
#[ext(ProjectLines)]
pub impl Project {
    /// The lines of every enabled cut, in the timeline's order.
    fn lines(&self) -> Vec<ListedLine<'_>> {
        let mut listed = Vec::new();
        for scene in &self.scenes {
            for (cut_number, cut) in (1..).zip(scene.enabled_cuts()) {
                let start = listed.len();
                listed.extend(cut.lines.iter().map(|line| ListedLine {
                    key: String::new(),
                    scene,
                    cut,
                    cut_number,
                    line,
                }));
                listed[start..].sort_by_key(|entry| entry.line.start);
            }
        }
        // A copy of a line has its label too. The script's own line keeps it, or else the first.
        let drafted = drafted_lines(self);
        let mut taken = HashSet::new();
        for are_drafted in [true, false] {
            for entry in listed.iter_mut().filter(|entry| drafted.contains(&entry.line.id) == are_drafted) {
                let label = entry.line.label.trim();
                let is_free = !label.is_empty() && taken.insert(label.to_lowercase());
                entry.key = if is_free { label.into() } else { long_key(entry.line) };
            }
        }
        listed
    }

    /// A line to change. It may be one that has left the script.
    fn line_mut(&mut self, place: LinePlace) -> Option<&mut Line> {
        let is_it = |removed: &RemovedLine| removed.line.as_ref().is_some_and(|line| line.id == place.line);
        if let Some(index) = self.script.removed_lines.iter().position(|removed| is_it(removed)) {
            return self.script.removed_lines[index].line.as_mut();
        }
        self.scene_mut(place.scene)?.cut_mut(place.cut)?.line_mut(place.line)
    }

    /// All lines, with those of disabled cuts and those that have left the script.
    fn every_line(&self) -> impl Iterator<Item = (LinePlace, &Line)> {
        let in_scenes = self.scenes.iter().flat_map(|scene| scene.cuts.iter().map(|cut| (scene.id, cut)));
        let in_cuts = in_scenes.flat_map(|(scene, cut)| cut.lines.iter().map(move |line| (scene, cut.id, line)));
        let removed = self
            .script
            .removed_lines
            .iter()
            .filter_map(|removed| Some((removed.scene, removed.draft.cut, removed.line.as_ref()?)));
        in_cuts.chain(removed).map(|(scene, cut, line)| (LinePlace { scene, cut, line: line.id }, line))
    }

    /// Every line by its id in lower case, so that work on one that is away is kept for its return.
    fn places_by_key(&self) -> HashMap<String, LinePlace> {
        let mut places: HashMap<String, LinePlace> =
            self.every_line().map(|(place, line)| (key_of(line).to_lowercase(), place)).collect();
        places.extend(self.lines().iter().map(|listed| (listed.key.to_lowercase(), listed.place())));
        places
    }
}

/// The cut that holds a line. It is looked for in one scene first.
pub(crate) fn place_of_line(project: &Project, line: Id<Line>, likely: Id<Scene>) -> Option<LinePlace> {
    let mut scenes = project.scene(likely).into_iter().chain(project.scenes.iter().map(|scene| &**scene));
    scenes.find_map(|scene| {
        let cut = scene.cuts.iter().find(|cut| cut.line(line).is_some())?;
        Some(LinePlace { scene: scene.id, cut: cut.id, line })
    })
}

/// The lines that come from the script, or did.
pub(crate) fn drafted_lines(project: &Project) -> HashSet<Id<Line>> {
    let drafts = project.script.drafts.iter().chain(&project.script.removed_scenes).flat_map(|draft| &draft.cuts);
    let removed = project.script.removed_lines.iter().map(|removed| &removed.draft);
    drafts.chain(removed).filter_map(|draft| draft.line).collect()
}

/// Gives each of the script's lines that has no id the next number, and has the drafts know every line's.
pub(crate) fn label_lines(project: &mut Project) {
    project.raise_last_line_number();
    let lines: HashMap<Id<Line>, (LinePlace, String)> =
        project.every_line().map(|(place, line)| (line.id, (place, line.label.clone()))).collect();
    let mut drafts = std::mem::take(&mut project.script.drafts);
    for record in drafts.iter_mut().flat_map(|draft| &mut draft.cuts) {
        let Some((place, label)) = record.line.and_then(|id| lines.get(&id)) else { continue };
        if label.is_empty() {
            project.script.last_line_number = project.script.last_line_number.saturating_add(1);
            record.label = format!("L{:04}", project.script.last_line_number);
            if let Some(line) = project.line_mut(*place) {
                line.label.clone_from(&record.label);
            }
        } else if record.label.is_empty() {
            record.label.clone_from(label);
        }
    }
    project.script.drafts = drafts;
}
