//! Which cuts have anything on each lane, kept up to date from edit to edit, so that no frame goes through a whole film.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use koma_core::document::{Actor, ClipKind, Cut, Group, Id, MotionLayer, Shared, TrackId};

/// Something that a cut may have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LaneContent {
    /// A value or keys on any track of a group.
    Set(Group),
    Keys(TrackId),
    Clips(Id<Actor>, MotionLayer),
    Visibility(Id<Actor>),
    /// Any clip of a kind.
    Kind(ClipKind),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LaneIndex {
    cuts: Vec<Shared<Cut>>,
    /// The places of the cuts that have each mark, in order. None is empty.
    marked: BTreeMap<LaneContent, Vec<usize>>,
}

fn marks_of(cut: &Cut) -> BTreeSet<LaneContent> {
    let mut marks = BTreeSet::new();
    for (id, track) in cut.tracks() {
        marks.insert(LaneContent::Set(id.group));
        marks.extend((!track.keys().is_empty()).then_some(LaneContent::Keys(id)));
    }
    for (&actor, performance) in &cut.actors {
        marks.extend(performance.motions.iter().map(|clip| LaneContent::Clips(actor, clip.layer())));
        marks.extend((performance.place.visible != Default::default()).then_some(LaneContent::Visibility(actor)));
    }
    marks.extend(cut.clips().map(|clip| LaneContent::Kind(clip.kind())));
    marks
}

/// The part of an ordered list that lies in a range.
pub(super) fn within(places: &[usize], range: &Range<usize>) -> Range<usize> {
    places.partition_point(|place| *place < range.start)..places.partition_point(|place| *place < range.end)
}

impl LaneIndex {
    /// It looks only at the cuts that have changed.
    pub(super) fn update(&mut self, cuts: &[Shared<Cut>]) {
        let [old, new] = Shared::differing(&self.cuts, cuts);
        let mut found: BTreeMap<LaneContent, Vec<usize>> = BTreeMap::new();
        for index in new.clone() {
            for mark in marks_of(&cuts[index]) {
                found.entry(mark).or_default().push(index);
            }
        }
        for (mark, places) in &mut self.marked {
            let replaced = within(places, &old);
            if old.len() != new.len() {
                for place in places[replaced.end..].iter_mut() {
                    *place = *place - old.len() + new.len();
                }
            }
            places.splice(replaced, found.remove(mark).unwrap_or_default());
        }
        self.marked.retain(|_, places| !places.is_empty());
        self.marked.extend(found);
        self.cuts.splice(old, cuts[new].iter().cloned());
    }

    pub(super) fn cuts_with(&self, mark: &LaneContent) -> &[usize] {
        self.marked.get(mark).map_or(&[], Vec::as_slice)
    }

    pub(super) fn has(&self, mark: &LaneContent) -> bool {
        self.marked.contains_key(mark)
    }

    /// In the order of the group's fields.
    pub(super) fn keyed_in(&self, group: Group) -> Vec<TrackId> {
        let from = self.marked.range(LaneContent::Keys(group.track(""))..);
        let keyed = from.map_while(|(mark, _)| if let LaneContent::Keys(track) = mark { Some(track) } else { None });
        let mut tracks: Vec<TrackId> = keyed.take_while(|track| track.group == group).cloned().collect();
        tracks.sort_by_key(|track| group.fields().iter().position(|field| field.name == track.name));
        tracks
    }

    /// The whole body's comes first, whether or not it has clips.
    pub(super) fn layers_of(&self, actor: Id<Actor>) -> BTreeSet<MotionLayer> {
        let layer = |mark: &LaneContent| {
            if let LaneContent::Clips(actor, layer) = mark { Some((*actor, *layer)) } else { None }
        };
        let from = self.marked.range(LaneContent::Clips(actor, MotionLayer::BASE)..).map_while(|(mark, _)| layer(mark));
        from.take_while(|entry| entry.0 == actor).map(|entry| entry.1).chain([MotionLayer::BASE]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_any_edits_it_is_as_if_taken_afresh() {
        let mut lane_index = LaneIndex::default();
        let source = koma_authoring::samples::default_sample().scenes[0].cuts.clone();
        let mut cuts = source.clone();
        for step in 0..60_usize {
            let at = step * 7 % cuts.len();
            match step % 5 {
                0 | 1 => cuts.insert(at, source[step % 3].clone()),
                2 => _ = cuts.remove(at),
                3 => cuts[at].lines.clear(),
                _ => cuts.swap(0, at),
            }
            lane_index.update(&cuts);
            let mut fresh = LaneIndex::default();
            fresh.update(&cuts);
            assert!(lane_index == fresh, "step {step}");
        }
        let spoken: Vec<usize> = (0..cuts.len()).filter(|&index| !cuts[index].lines.is_empty()).collect();
        assert_eq!(lane_index.cuts_with(&LaneContent::Kind(ClipKind::Line)), spoken);
    }
}
