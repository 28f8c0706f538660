//! An actor's walks, each as long as it is solved to be.

use egui::Ui;
use koma_core::document::{Actor, ClipId, ClipKind, Cut, Id, Item, Lane, Walk};

use super::blocks;
use super::lane_index::LaneContent;
use super::lanes::Lanes;
use super::visible_cuts::MIN_DETAIL_WIDTH;
use crate::services::commands::Command;
use crate::services::commands::menus::WALK_COMMANDS;
use crate::session::names;
use crate::ui::clip_style::ClipStyle;
use crate::ui::icon;

impl Lanes<'_> {
    pub(super) fn walks(&mut self, ui: &mut Ui, actor: Id<Actor>) {
        let content = LaneContent::Walks(actor);
        if !self.visible.lane_index.has(&content) {
            return;
        }
        let Some((lane_row, lane, empty)) =
            self.begin_lane(ui, "", &tr!("walks"), Some(&Item::Actor(actor)), Lane::Walks(actor), true)
        else {
            return;
        };
        empty.context_menu(|ui| self.context.commands.menu(ui, &[WALK_COMMANDS, &[Command::Paste]]));
        let color = ClipStyle::of(ClipKind::Walk).color;
        if !self.visible.has_room(MIN_DETAIL_WIDTH) {
            return self.visible.bands(&lane, lane_row, &[content], color, 1.0);
        }
        for (cut, id) in self.walks_in_sight(actor) {
            let session = &self.context.session;
            let block = session.walk_frames(cut, id).and_then(|frames| lane_row.block(frames.start, frames.end));
            let Some(rect) = block.map(blocks::at_least_a_sign) else {
                continue;
            };
            let item = Item::Clip(cut, ClipId::Walk(id));
            let name = names::item_name(session, &item);
            let fault = self.player.finished_walk(cut, id).and_then(|solved| solved.fault);
            let fault = fault.map(|fault| session.walk_fault_text(fault));
            self.block(&lane, rect, &item, &name, color);
            blocks::caption(&lane, rect, &name, fault.as_ref().map(|_| icon::WARNING));
            if let Some(fault) = fault {
                blocks::note(&lane, rect, (id, "fault"), &fault);
            }
            blocks::trim_grips(self.panel, self.context, &lane, rect, &item, &name);
        }
    }

    /// Those that run on into the first cut in sight, and then each cut's own.
    fn walks_in_sight(&self, actor: Id<Actor>) -> Vec<(Id<Cut>, Id<Walk>)> {
        let mut walks = Vec::new();
        for (index, (_, cut)) in self.visible.timed_cuts().enumerate() {
            if index == 0 {
                let running_on = self.player.walks(cut.id).iter().filter(|walk| walk.cut != cut.id);
                walks.extend(running_on.filter(|walk| walk.actor == actor).map(|walk| (walk.cut, walk.id)));
            }
            let started = cut.actors.get(&actor).into_iter().flat_map(|performance| &performance.walks);
            walks.extend(started.filter(|walk| walk.start < cut.length).map(|walk| (cut.id, walk.id)));
        }
        walks
    }
}
