//! Brings a scene up to date with a new draft, keeping whatever the artist has touched.

use std::collections::HashSet;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::parts::{Part, has_additions};
use crate::document::{Actor, Cut, DraftCut, Id, Item, Scene};
use crate::formats::script::Note;
use crate::words::excerpt;

/// One cut of a new draft.
pub(super) struct Fresh {
    pub(super) cut: Cut,
    /// As [`DraftCut::source`].
    pub(super) source: String,
    /// Of the script.
    pub(super) line: usize,
}

/// For each new thing, the old one that it stands for, and whether it has moved.
///
/// Equal things pair in order and then out of order. Those left over in one place pair by `likeness`, above zero.
pub(super) fn pair(old: &[&str], new: &[&str], likeness: impl Fn(usize, usize) -> f64) -> Vec<Option<(usize, bool)>> {
    let (mut pairs, mut free) = (vec![None; new.len()], vec![true; old.len()]);
    let steps: Vec<_> =
        capture_diff_slices(Algorithm::Patience, old, new).iter().map(|step| step.as_tag_tuple()).collect();
    for (_, olds, news) in steps.iter().filter(|step| step.0 == DiffTag::Equal) {
        olds.clone().zip(news.clone()).for_each(|(from, to)| (pairs[to], free[from]) = (Some((from, false)), false));
    }
    for to in 0..new.len() {
        if let Some(from) =
            (0..old.len()).filter(|_| pairs[to].is_none()).find(|&from| free[from] && old[from] == new[to])
        {
            (pairs[to], free[from]) = (Some((from, true)), false);
        }
    }
    for (_, olds, news) in steps.into_iter().filter(|step| step.0 == DiffTag::Replace) {
        // A rewrite of hundreds of lines is not searched through and through.
        let near =
            |to: usize| olds.clone().skip((to - news.start).saturating_sub(20)).take(40).map(move |from| (from, to));
        let mut scores: Vec<_> = news.clone().flat_map(near).map(|(from, to)| (likeness(from, to), from, to)).collect();
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut made: Vec<(usize, usize)> = Vec::new();
        for (score, from, to) in scores {
            if score > 0.0 && free[from] && pairs[to].is_none() {
                let is_moved = made.iter().any(|own| (own.0 < from) != (own.1 < to));
                (pairs[to], free[from]) = (Some((from, is_moved)), false);
                made.extend((!is_moved).then_some((from, to)));
            }
        }
    }
    pairs
}

impl DraftCut {
    /// Each part, with the digest that it had as drafted.
    fn parts<'a>(&'a self, actors: &'a [Id<Actor>]) -> impl Iterator<Item = (Part, &'a str)> {
        Part::all(actors).zip(self.digests.split(',').chain(std::iter::repeat("")))
    }

    pub(super) fn is_touched(&self, cut: &Cut, actors: &[Id<Actor>]) -> bool {
        self.parts(actors).any(|(part, drafted)| part.digest(cut, self.line) != drafted)
            || has_additions(cut, self.line, actors)
    }
}

impl Fresh {
    fn record(&self, actors: &[Id<Actor>]) -> DraftCut {
        let line = self.cut.lines.first().map(|own| own.id);
        let digests: Vec<String> = Part::all(actors).map(|part| part.digest(&self.cut, line)).collect();
        DraftCut {
            cut: self.cut.id,
            line,
            source: self.source.clone(),
            digests: digests.join(",").trim_end_matches(',').into(),
        }
    }

    /// Gives the cut that `old` stands for each changed part that the artist has left alone.
    fn update(&self, scene: &mut Scene, [old, new]: [&DraftCut; 2], actors: &[Id<Actor>], notes: &mut Vec<Note>) {
        // The line may have been moved to another cut.
        let holder = scene.cuts.iter().find(|cut| old.line.is_some_and(|id| cut.line(id).is_some())).map(|cut| cut.id);
        for ((part, drafted), (_, wanted)) in
            old.parts(actors).zip(new.parts(actors)).filter(|(old, new)| old.1 != new.1)
        {
            let Some(id) = if part.is_of_line() { holder } else { Some(old.cut) }.filter(|id| scene.cut(*id).is_some())
            else {
                continue;
            };
            let Some(cut) = scene.cut_mut(id) else { continue };
            let (current, is_voiced) = (
                part.digest(cut, old.line),
                old.line.and_then(|id| cut.line(id)).is_some_and(|own| own.voice.is_some()),
            );
            if current == drafted {
                part.copy(&self.cut, cut, [new.line, old.line]);
            }
            match part {
                Part::Words if current != drafted && current != wanted => {
                    notes.push(Note::new(
                        self.line,
                        "this line was changed in the editor too, and the editor's words are kept",
                    ));
                }
                Part::Words if current == drafted && is_voiced => {
                    notes.push(Note::new(self.line, "this line has new words, but keeps the voice that it had"));
                }
                _ => {}
            }
        }
    }
}

/// Returns the record of the new draft. `old` is that of the last.
pub(super) fn merge(
    scene: &mut Scene,
    old: &[DraftCut],
    fresh: &[Fresh],
    actors: &[Id<Actor>],
    notes: &mut Vec<Note>,
) -> Vec<DraftCut> {
    let said = |own: &DraftCut| scene.cut(own.cut).and_then(|cut| cut.line(own.line?)).map_or("", |line| &line.text);
    let likeness = |from: usize, to: usize| {
        let [before, after] = [&old[from].source, &fresh[to].source].map(|own| own.split(' ').collect::<Vec<_>>());
        let words =
            strsim::normalized_levenshtein(said(&old[from]), fresh[to].cut.lines.first().map_or("", |own| &own.text));
        // The same kind of cut, with the same person or much the same words.
        if before.first() == after.first() { words + f64::from(before.get(1) == after.get(1)) - 0.6 } else { 0.0 }
    };
    let sources = (
        old.iter().map(|own| &*own.source).collect::<Vec<_>>(),
        fresh.iter().map(|own| &*own.source).collect::<Vec<_>>(),
    );
    let pairs = pair(&sources.0, &sources.1, likeness);

    let drafted: HashSet<Id<Cut>> = old.iter().map(|own| own.cut).collect();
    let (mut records, mut before) = (Vec::new(), None);
    for (fresh, paired) in fresh.iter().zip(&pairs) {
        let mut record = fresh.record(actors);
        let placed = match *paired {
            Some((from, is_moved)) => {
                fresh.update(scene, [&old[from], &record], actors, notes);
                (record.cut, record.line) = (old[from].cut, old[from].line);
                scene.cut_index(record.cut).filter(|_| is_moved).map(|index| scene.cuts.remove(index))
            }
            None => Some(fresh.cut.clone().into()),
        };
        if let Some(cut) = placed {
            // After the cut that it follows in the script, and after any that the artist has added to that one.
            let after = before.and_then(|id| scene.cut_index(id)).map(|index| index + 1);
            let added = |after: usize| scene.cuts[after..].iter().take_while(|own| !drafted.contains(&own.id)).count();
            scene.cuts.insert(after.map_or(0, |after| after + added(after)), cut);
        }
        before = Some(record.cut).filter(|id| scene.cut(*id).is_some()).or(before);
        records.push(record);
    }

    for (_, gone) in old.iter().enumerate().filter(|(index, _)| pairs.iter().flatten().all(|own| own.0 != *index)) {
        let Some(cut) = scene.cut(gone.cut) else { continue };
        if !gone.is_touched(cut, actors) {
            scene.remove(&Item::Cut(gone.cut));
        } else if gone.line.is_some() {
            let message = format!(
                "\"{}\" is no longer in the script; its cut has edits, so it is disabled and not deleted",
                excerpt(&cut.name, 28)
            );
            notes.push(Note::new(0, message));
            scene.enable_cut(gone.cut, false);
        }
    }
    records
}
