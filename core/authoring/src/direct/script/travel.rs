//! Lines that leave the script, return to it, or move from one of its scenes to another.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, Cut, Draft, DraftCut, Id, Item, Line, Project, RemovedLine, Scene};

use super::identity::Identities;
use super::parts::DraftActors;
use super::parts::DraftCutParts;
use super::parts::Part;
use crate::edit::{CutClipboard, CutRetiming, SceneBranching, SceneItemsInternal};
use crate::lines::{ProjectLines, ProjectLinesInternal};

pub(super) type Travellers = HashMap<Id<Line>, Traveller>;

/// A line that has been taken from its place.
pub(super) struct Traveller {
    pub(super) draft: DraftCut,
    pub(super) luggage: Luggage,
    /// The first cut of the branch that it was in.
    pub(super) branch: Option<Id<Cut>>,
}

pub(super) enum Luggage {
    /// The director can make all the rest again.
    Line(Box<Line>),
    /// A cut that has edits, with the scene that it comes from.
    Cut(Box<Cut>, Origin),
}

/// What a cut's digests and references mean.
pub(super) struct Origin {
    scene: Id<Scene>,
    rate: FrameRate,
    actors: Vec<Actor>,
    /// As [`Draft::actors`].
    speakers: Vec<(String, Id<Actor>)>,
}

#[ext(ProjectLineMoves)]
pub(super) impl Project {
    /// A drafted line that was cut and pasted is a new one with the old one's id. Its record follows it.
    fn adopt_pasted_lines(&mut self) {
        let drafted = self.drafted_lines();
        let existing: HashSet<Id<Line>> = self.every_line().map(|(_, line)| line.id).collect();
        let strays = self.every_line().filter(|(_, line)| !line.label.is_empty() && !drafted.contains(&line.id));
        let mut strays: HashMap<String, (Id<Cut>, Id<Line>)> =
            strays.map(|(place, line)| (line.label.clone(), (place.cut, line.id))).collect();
        let cuts: HashSet<Id<Cut>> = self.scenes.iter().flat_map(|scene| &scene.cuts).map(|cut| cut.id).collect();
        let is_lost = |record: &DraftCut| record.line.is_some_and(|line| !existing.contains(&line));
        for draft in self.script.drafts.iter_mut().filter(|draft| draft.cuts.iter().any(is_lost)) {
            for record in draft.cuts.iter_mut().filter(|record| is_lost(record)) {
                if let Some((cut, line)) = strays.remove(&record.label) {
                    record.line = Some(line);
                    record.cut = if cuts.contains(&record.cut) { record.cut } else { cut };
                }
            }
        }
    }

    /// Takes from their places the lines that the script now has in another scene, and those that return to it.
    fn gather_travellers(&mut self, drafts: &mut [Draft], identities: &Identities, library: &Library) -> Travellers {
        let homes: HashMap<Id<Line>, usize> = drafts
            .iter()
            .enumerate()
            .flat_map(|(index, draft)| draft.cuts.iter().filter_map(move |record| Some((record.line?, index))))
            .collect();
        let mut travellers = Travellers::new();
        for (lines, scene) in identities.lines.iter().zip(&identities.scenes) {
            for &line in lines.iter().flatten() {
                let traveller = match homes.get(&line) {
                    Some(&home) if Some(home) == *scene => continue,
                    Some(&home) => {
                        let record = drafts[home].cuts.extract_if(.., |record| record.line == Some(line)).next();
                        record.and_then(|record| self.take_line(&drafts[home], record, library))
                    }
                    None => self.recall_line(line, drafts, library),
                };
                travellers.extend(traveller.map(|traveller| (line, traveller)));
            }
        }
        travellers
    }

    fn keep_traveller(&mut self, scene: Id<Scene>, Traveller { draft, luggage, .. }: Traveller) {
        let line = match luggage {
            Luggage::Line(line) => Some(*line),
            Luggage::Cut(mut cut, _) => cut.lines.pop(),
        };
        self.script.removed_lines.push(RemovedLine { scene, draft, line, branch: None }.into());
    }

    /// Takes a drafted line out of its scene, with its cut if that is the line's alone. `None` if the artist has deleted it.
    fn take_line(&mut self, scene: &Draft, draft: DraftCut, library: &Library) -> Option<Traveller> {
        let place = self.place_of(draft.line?, scene.scene)?;
        let home = self.scene_mut(place.scene)?;
        if place.cut != draft.cut || home.cut(place.cut)?.lines.len() > 1 {
            let lines = &mut home.cut_mut(place.cut)?.lines;
            let line = lines.remove(lines.iter().position(|line| line.id == place.line)?);
            return Some(Traveller { draft, luggage: Luggage::Line(line.into()), branch: None });
        }
        let branch = home.leave_branch(draft.cut);
        let mut cut = home.cut(draft.cut)?.clone();
        home.remove(&Item::Cut(cut.id));
        let luggage = if draft.has_edits(&cut, &scene.actor_ids(), home.rate, library) {
            let origin =
                Origin { scene: home.id, rate: home.rate, actors: home.actors.clone(), speakers: scene.actors.clone() };
            Luggage::Cut(cut.into(), origin)
        } else {
            Luggage::Line(cut.lines.pop()?.into())
        };
        Some(Traveller { draft, luggage, branch })
    }

    /// Keeps a line that has left the script. A cut with edits stays where it is, disabled, and is returned.
    fn set_line_aside(&mut self, scene: &Draft, draft: DraftCut, library: &Library) -> Option<Id<Cut>> {
        let index = self.scene(scene.scene)?.cut_index(draft.cut);
        let Traveller { draft, luggage, branch } = self.take_line(scene, draft, library)?;
        let (line, disabled) = match luggage {
            Luggage::Line(line) => (Some(*line), None),
            Luggage::Cut(cut, origin) => {
                let cuts = &mut self.scene_mut(origin.scene)?.cuts;
                let id = cut.id;
                cuts.insert(index.unwrap_or(cuts.len()).min(cuts.len()), Cut { disabled: true, ..*cut }.into());
                (None, Some(id))
            }
        };
        self.script.removed_lines.push(RemovedLine { scene: scene.scene, draft, line, branch }.into());
        disabled
    }

    /// Takes back a line that had left the script. `drafts` are those of all scenes, past and present.
    fn recall_line(&mut self, id: Id<Line>, drafts: &[Draft], library: &Library) -> Option<Traveller> {
        let index = self.script.removed_lines.iter().position(|removed| removed.draft.line == Some(id))?;
        let RemovedLine { scene, draft, line, branch } = RemovedLine::clone(&self.script.removed_lines.remove(index));
        if let Some(line) = line {
            return Some(Traveller { draft, luggage: Luggage::Line(line.into()), branch });
        }
        let unknown = Draft { scene, ..Draft::default() };
        let scene = drafts.iter().find(|draft| draft.scene == scene).unwrap_or(&unknown);
        let mut traveller = self.take_line(scene, draft, library)?;
        if let Luggage::Cut(cut, _) = &mut traveller.luggage {
            cut.disabled = false;
        }
        Some(Traveller { branch, ..traveller })
    }
}

impl Origin {
    /// Makes a cut at home in a scene. What the director had set is cleared, to be set again for the new scene; the
    /// artist's edits go to the actors of the same names, and anyone else whom they need is cast.
    pub(super) fn move_cut(&self, cut: &mut Cut, draft: &mut DraftCut, scene: &mut Scene, speakers: &Draft) {
        if self.scene == scene.id {
            return;
        }
        let old_actors: Vec<Id<Actor>> = self.speakers.iter().map(|(_, id)| *id).collect();
        let edited = draft.edited_parts(cut, &old_actors);
        let is_staging =
            |part: &Part| !matches!(part, Part::Name | Part::Notes | Part::Timing | Part::Words | Part::Emotion);
        for part in Part::all(&old_actors).filter(|part| is_staging(part) && !edited.contains(part)) {
            part.copy(&Cut::default(), cut, [None; 2]);
        }
        let counterpart = |old: Id<Actor>| {
            let speaker = self.speakers.iter().find(|(name, id)| *id == old && !name.is_empty());
            let seated = speaker.and_then(|(name, _)| speakers.actors.iter().find(|(other, _)| other == name));
            let name = &self.actors.iter().find(|actor| actor.id == old)?.name;
            seated.map(|(_, id)| *id).or_else(|| Some(scene.actors.iter().find(|actor| actor.name == *name)?.id))
        };
        // The line's speaker is set from the script, and so brings nobody along.
        cut.lines.iter_mut().for_each(|line| line.speaker = line.speaker.and_then(counterpart));
        let strangers = RefCell::new(BTreeSet::new());
        let recast = |old: Id<Actor>| {
            counterpart(old).unwrap_or_else(|| {
                strangers.borrow_mut().insert(old);
                old
            })
        };
        cut.recast(&recast);
        let edited: Vec<Part> = edited.into_iter().map(|part| part.recast(recast)).collect();
        let is_needed = |actor: &&Actor| strangers.borrow().contains(&actor.id) && scene.actor(actor.id).is_none();
        let newcomers: Vec<Actor> = self.actors.iter().filter(is_needed).cloned().collect();
        scene.actors.extend(newcomers);
        cut.change_rate(self.rate, scene.rate);
        draft.record(cut, &speakers.actor_ids(), &edited);
    }
}
