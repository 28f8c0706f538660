//! The cuts that are in sight. Where they are too many to tell apart, a lane shows only bands where it has anything.

use std::ops::Range;
use std::sync::Arc;

use egui::{Color32, Rangef, Ui};
use koma_core::document::Cut;
use koma_core::play::Player;

use super::LaneRow;
use super::lane_index::{LaneContent, LaneIndex, within};
use super::scale::TimeScale;
use crate::ui::theme;

/// The points that each cut needs, on average: for a block that can be picked up, and for what lies within it.
pub(super) const MIN_BLOCK_WIDTH: f32 = 14.0;
pub(super) const MIN_DETAIL_WIDTH: f32 = 30.0;
/// So few cuts are always shown one by one, however narrow the panel.
const FEW_CUTS: usize = 12;
/// Cuts with cues on either side of those in sight, from which one may reach in. They also keep a short scene's rows steady.
const NEIGHBOURS: usize = 64;
/// A band runs on over a gap of fewer points.
const GAP: f32 = 3.0;

pub(super) struct VisibleCuts {
    pub(super) player: Arc<Player>,
    pub(super) lane_index: Arc<LaneIndex>,
    pub(super) scale: TimeScale,
    /// The indices of the cuts that are in sight.
    pub(super) cuts: Range<usize>,
    width: f32,
}

impl VisibleCuts {
    pub(super) fn new(player: Arc<Player>, lane_index: Arc<LaneIndex>, scale: TimeScale, across: Rangef) -> Self {
        // A key on a cut's edge reaches a little past it.
        let [first, last] = [across.min - 8.0, across.max + 8.0].map(|x| player.index_at(scale.frame_at(x)));
        let cuts = first.saturating_sub(1)..(last + 2).min(player.scene().cuts.len());
        Self { player, lane_index, scale, cuts, width: across.span() }
    }

    /// A cut, with the scene's frame on which it starts.
    pub(super) fn timed(&self, index: usize) -> (i64, &Cut) {
        (self.player.frames_of(index).start, &self.player.scene().cuts[index])
    }

    pub(super) fn timed_cuts(&self) -> impl Iterator<Item = (i64, &Cut)> {
        self.cuts.clone().map(|index| self.timed(index))
    }

    pub(super) fn is_short(&self) -> bool {
        self.player.scene().cuts.len() <= FEW_CUTS
    }

    fn fits(&self, count: usize, room: f32) -> bool {
        count <= FEW_CUTS || count as f32 * room <= self.width
    }

    pub(super) fn has_room(&self, room: f32) -> bool {
        self.fits(self.cuts.len(), room)
    }

    /// The cuts in sight that have any of some contents, in order. `None` if there is not room for them.
    pub(super) fn with_content(&self, contents: &[LaneContent], room: f32) -> Option<Vec<(i64, &Cut)>> {
        let mut indices = Vec::new();
        for all in contents.iter().map(|content| self.lane_index.cuts_with(content)) {
            indices.extend(Some(&all[within(all, &self.cuts)]).filter(|visible| self.fits(visible.len(), room))?);
        }
        indices.sort_unstable();
        indices.dedup();
        self.fits(indices.len(), room).then(|| indices.into_iter().map(|index| self.timed(index)).collect())
    }

    /// The cuts in sight that have a content, with their neighbours.
    pub(super) fn near(&self, content: &LaneContent) -> Option<impl Iterator<Item = (i64, &Cut)> + use<'_>> {
        let all = self.lane_index.cuts_with(content);
        let seen = Some(within(all, &self.cuts)).filter(|visible| self.fits(visible.len(), MIN_BLOCK_WIDTH))?;
        let near = &all[seen.start.saturating_sub(NEIGHBOURS)..(seen.end + NEIGHBOURS).min(all.len())];
        Some(near.iter().map(|&index| self.timed(index)))
    }

    /// Paints where the cuts lie that have any of some contents. `thickness` is a share of a block's height.
    pub(super) fn bands(&self, lane: &Ui, lane_row: LaneRow, contents: &[LaneContent], color: Color32, thickness: f32) {
        let reach = (GAP / self.scale.frame_width()) as i64;
        let lists: Vec<&[usize]> = contents.iter().map(|content| self.lane_index.cuts_with(content)).collect();
        let before = |list: &[usize], end: usize| list.partition_point(|index| *index < end);
        let first_from = |from: usize| lists.iter().filter_map(|list| list.get(before(list, from)).copied()).min();
        let last_to = |to: usize| lists.iter().filter_map(|list| list[..before(list, to + 1)].last().copied()).max();
        let mut next = first_from(self.cuts.start);
        while let Some(first) = next.filter(|index| self.cuts.contains(index)) {
            let mut last = first;
            while let Some(further) = last_to(self.player.index_at(self.player.frames_of(last).end + reach))
                .filter(|index| *index > last && self.cuts.contains(&last))
            {
                last = further;
            }
            if let Some(rect) = lane_row.block(self.player.frames_of(first).start, self.player.frames_of(last).end) {
                lane.painter().rect_filled(rect.scale_from_center2(egui::vec2(1.0, thickness)), theme::RADIUS, color);
            }
            next = first_from(last + 1);
        }
    }
}
