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
    Walks(Id<Actor>),
    Actions(Id<Actor>),
    /// With the index of their limb.
    Pins(Id<Actor>, usize),
    Visibility(Id<Actor>),
    Holds(Id<Actor>),
    /// Any clip of a kind.
    Kind(ClipKind),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LaneIndex {
    cuts: Vec<Shared<Cut>>,
    /// The indices of the cuts that have each content, in order. None is empty.
    cuts_by_content: BTreeMap<LaneContent, Vec<usize>>,
}

fn contents_of(cut: &Cut) -> BTreeSet<LaneContent> {
    let mut contents = BTreeSet::new();
    for (id, track) in cut.tracks() {
        contents.insert(LaneContent::Set(id.group));
        if track.is_keyed() {
            contents.insert(LaneContent::Keys(id));
        }
    }
    for (&actor, performance) in &cut.actors {
        contents.extend(performance.motions.iter().map(|clip| LaneContent::Clips(actor, clip.layer())));
        if !performance.walks.is_empty() {
            contents.insert(LaneContent::Walks(actor));
        }
        if !performance.actions.is_empty() {
            contents.insert(LaneContent::Actions(actor));
        }
        contents.extend(performance.pins.iter().map(|pin| LaneContent::Pins(actor, pin.limb as usize)));
        if performance.place.visible != Default::default() {
            contents.insert(LaneContent::Visibility(actor));
        }
        if !performance.holds.is_empty() {
            contents.insert(LaneContent::Holds(actor));
        }
    }
    contents.extend(cut.clips().map(|clip| LaneContent::Kind(clip.kind())));
    contents
}

/// The part of an ordered list that lies in a range.
pub(super) fn within(indices: &[usize], range: &Range<usize>) -> Range<usize> {
    indices.partition_point(|index| *index < range.start)..indices.partition_point(|index| *index < range.end)
}

impl LaneIndex {
    /// Brings the index up to date. It looks only at the cuts that have changed.
    pub(super) fn update(&mut self, cuts: &[Shared<Cut>]) {
        let [old, new] = Shared::differing(&self.cuts, cuts);
        let mut found: BTreeMap<LaneContent, Vec<usize>> = BTreeMap::new();
        for index in new.clone() {
            for content in contents_of(&cuts[index]) {
                found.entry(content).or_default().push(index);
            }
        }
        for (content, indices) in &mut self.cuts_by_content {
            let replaced = within(indices, &old);
            if old.len() != new.len() {
                for index in indices[replaced.end..].iter_mut() {
                    *index = *index - old.len() + new.len();
                }
            }
            indices.splice(replaced, found.remove(content).unwrap_or_default());
        }
        self.cuts_by_content.retain(|_, indices| !indices.is_empty());
        self.cuts_by_content.extend(found);
        self.cuts.splice(old, cuts[new].iter().cloned());
    }

    pub(super) fn cuts_with(&self, content: &LaneContent) -> &[usize] {
        self.cuts_by_content.get(content).map_or(&[], Vec::as_slice)
    }

    pub(super) fn has(&self, content: &LaneContent) -> bool {
        self.cuts_by_content.contains_key(content)
    }

    /// A group's keyed tracks, in the order of the group's fields.
    pub(super) fn keyed_in(&self, group: Group) -> Vec<TrackId> {
        let from = self.cuts_by_content.range(LaneContent::Keys(group.track(""))..);
        let keyed =
            from.map_while(|(content, _)| if let LaneContent::Keys(track) = content { Some(track) } else { None });
        let mut tracks: Vec<TrackId> = keyed.take_while(|track| track.group == group).cloned().collect();
        tracks.sort_by_key(|track| group.fields().iter().position(|field| field.name == track.name));
        tracks
    }

    /// An actor's layers. The whole body's comes first, whether or not it has clips.
    pub(super) fn layers_of(&self, actor: Id<Actor>) -> BTreeSet<MotionLayer> {
        let layer = |content: &LaneContent| {
            if let LaneContent::Clips(actor, layer) = content { Some((*actor, *layer)) } else { None }
        };
        let from = self
            .cuts_by_content
            .range(LaneContent::Clips(actor, MotionLayer::BASE)..)
            .map_while(|(content, _)| layer(content));
        from.take_while(|(owner, _)| *owner == actor).map(|(_, layer)| layer).chain([MotionLayer::BASE]).collect()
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
