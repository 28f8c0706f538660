//! All of a project's lines at once: listed, sent out as a sheet, and given their translations and voices.

mod sheet;
mod voices;

use std::collections::{BTreeSet, HashSet};

pub use voices::{VoiceFiles, Voicing};

use crate::document::{AssetPath, Cut, Id, Item, Line, Project, Scene};
use crate::play::Library;

/// A line, and where it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed<'a> {
    /// What sheets, voices and games know it by. No other line of the project has it.
    pub key: String,
    pub scene: &'a Scene,
    pub cut: &'a Cut,
    /// Among the scene's enabled cuts, from one.
    pub cut_number: usize,
    pub line: &'a Line,
}

/// Where a line is, for changing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LinePlace {
    pub scene: Id<Scene>,
    pub cut: Id<Cut>,
    pub line: Id<Line>,
}

impl Listed<'_> {
    pub fn speaker(&self) -> &str {
        self.line.speaker.and_then(|id| self.scene.actor(id)).map_or("", |own| &own.name)
    }

    pub fn place(&self) -> LinePlace {
        LinePlace { scene: self.scene.id, cut: self.cut.id, line: self.line.id }
    }

    pub fn item(&self) -> Item {
        Item::Line(self.cut.id, self.line.id)
    }
}

#[doc(hidden)]
impl Project {
    /// The lines of every enabled cut, in the timeline's order.
    pub fn lines(&self) -> Vec<Listed<'_>> {
        let mut listed = Vec::new();
        for scene in &self.scenes {
            for (cut_number, cut) in (1..).zip(scene.enabled_cuts()) {
                let start = listed.len();
                listed.extend(cut.lines.iter().map(|line| Listed { key: String::new(), scene, cut, cut_number, line }));
                listed[start..].sort_by_key(|own| own.line.start);
            }
        }
        // A copy of a line has its label too. The script's own line keeps it, or else the first.
        let (drafted, mut taken) = (self.drafted_lines(), HashSet::new());
        for are_drafted in [true, false] {
            for own in listed.iter_mut().filter(|own| drafted.contains(&own.line.id) == are_drafted) {
                let label = own.line.label.trim();
                let is_free = !label.is_empty() && taken.insert(label.to_lowercase());
                own.key = if is_free { label.into() } else { format!("L{:?}", own.line.id) };
            }
        }
        listed
    }

    pub fn line_mut(&mut self, place: LinePlace) -> Option<&mut Line> {
        self.scene_mut(place.scene)?.cut_mut(place.cut)?.line_mut(place.line)
    }

    /// The codes of the languages that any line is translated into.
    pub fn line_languages(&self) -> BTreeSet<&str> {
        let lines = self.scenes.iter().flat_map(|scene| scene.enabled_cuts()).flat_map(|cut| &cut.lines);
        lines
            .flat_map(|line| &line.translations)
            .filter(|(_, text)| !text.is_empty())
            .map(|(code, _)| code.as_str())
            .collect()
    }

    fn drafted_lines(&self) -> HashSet<Id<Line>> {
        self.script.drafts.iter().flat_map(|draft| &draft.cuts).filter_map(|own| own.line).collect()
    }

    /// Numbers the script's lines that have no label, going on from the highest number in use.
    pub(crate) fn label_lines(&mut self) {
        let lines = self.scenes.iter().flat_map(|scene| &scene.cuts).flat_map(|cut| &cut.lines);
        let highest: u32 = lines.filter_map(|own| own.label.strip_prefix(['L', 'l'])?.parse().ok()).max().unwrap_or(0);
        let (drafted, lines) = (self.drafted_lines(), self.lines());
        let bare = lines.iter().filter(|own| own.line.label.is_empty() && drafted.contains(&own.line.id));
        for (number, place) in (u64::from(highest) + 1..).zip(bare.map(Listed::place).collect::<Vec<_>>()) {
            self.line_mut(place).into_iter().for_each(|line| line.label = format!("L{number:04}"));
        }
    }

    /// Gives lines their voices, with any timing files beside them, and fits their cuts to them. Returns why each voice
    /// that was not given could not be read.
    fn give_voices(&mut self, voices: &[(LinePlace, AssetPath)], library: &mut Library) -> Vec<(LinePlace, String)> {
        library.load_sounds(voices.iter().map(|(_, path)| path));
        let (mut faults, mut cuts) = (Vec::new(), BTreeSet::new());
        for (place, path) in voices {
            if let Some(Err(error)) = library.get(crate::document::AssetKind::Sound, path) {
                faults.push((*place, error.to_string()));
            } else if let Some(line) = self.line_mut(*place) {
                // A mouth that was edited to fit another voice would not fit this one.
                line.mouth.retain(|_| line.voice.as_ref() == Some(path));
                (line.voice, line.timing) = (Some(path.clone()), path.timing_beside());
                cuts.insert((place.scene, place.cut));
            }
        }
        library.load_untried(self);
        for (scene, cut) in cuts {
            self.scene_mut(scene)
                .and_then(|own| own.fit_cut(cut, |line| Some(library.sound(line.voice.as_ref()?)?.seconds())));
        }
        faults
    }
}
