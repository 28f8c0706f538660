//! An actor's actions, each over the frames that it is solved to take, and their pins.

use egui::{Rect, Shape, Stroke, Ui, pos2, vec2};
use koma_core::document::{Action, Actor, Clip, ClipId, ClipKind, Cut, Id, Item, Lane, Limb, Pin};

use super::drag::Grip;
use super::lane_index::LaneContent;
use super::lanes::Lanes;
use super::visible_cuts::MIN_DETAIL_WIDTH;
use super::{LaneRow, blocks, messages};
use crate::services::commands::Command;
use crate::session::names;
use crate::ui::clip_style::ClipStyle;
use crate::ui::{icon, theme, tr};

impl Lanes<'_> {
    pub(super) fn actions(&mut self, ui: &mut Ui, actor: Id<Actor>) {
        let content = LaneContent::Actions(actor);
        if !self.visible.lane_index.has(&content) {
            return;
        }
        let Some((lane_row, lane, empty)) =
            self.begin_lane(ui, "", &tr!("actions-lane"), Some(&Item::Actor(actor)), Lane::Actions(actor), true)
        else {
            return;
        };
        empty.context_menu(|ui| self.context.commands.menu(ui, &[&[Command::AddAction], &[Command::Paste]]));
        if !self.visible.has_room(MIN_DETAIL_WIDTH) {
            return self.visible.bands(&lane, lane_row, &[content], ClipStyle::of(ClipKind::Action).color, 1.0);
        }
        let mut actions = Vec::new();
        for (index, (_, cut)) in self.visible.timed_cuts().enumerate() {
            let running_on = self.player.actions(cut.id).iter().filter(|action| index == 0 && action.cut != cut.id);
            actions.extend(running_on.filter(|action| action.actor == actor).map(|action| (action.cut, action.id)));
            let started = cut.actors.get(&actor).into_iter().flat_map(|performance| &performance.actions);
            actions.extend(started.filter(|action| action.start < cut.length).map(|action| (cut.id, action.id)));
        }
        // One that has failed may take no time, and would lie under the next.
        actions.sort_by_key(|(cut, id)| {
            self.context.session.solved_action(*cut, *id).is_some_and(|solved| solved.fault.is_some())
        });
        for (cut, id) in actions {
            self.action(&lane, lane_row, cut, id);
        }
    }

    fn action(&mut self, lane: &Ui, lane_row: LaneRow, cut: Id<Cut>, id: Id<Action>) -> Option<()> {
        let session = &self.context.session;
        let (cut_start, home) = session.cut(cut)?;
        let frames = session.action_frames(cut, id)?;
        let rect = blocks::at_least_a_sign(lane_row.block(frames.start, frames.end)?);
        let color = ClipStyle::of(ClipKind::Action).color;
        let asked = cut_start + i64::from(home.find(id)?.start);
        if asked < frames.start {
            // The wait for those who take part.
            let from = self.scale.x_of(asked);
            lane.painter().hline(from..=rect.left(), rect.bottom(), Stroke::new(1.5, theme::text_weak()));
            lane.painter().vline(from, rect.bottom() - 4.0..=rect.bottom(), Stroke::new(1.5, theme::text_weak()));
        }
        let solved = session.solved_action(cut, id);
        let contact = solved
            .filter(|solved| solved.contact > solved.start.max(0))
            .map(|solved| self.player.frame_of_action(cut, solved.contact));
        let fault = solved.and_then(|solved| solved.fault).map(|fault| session.action_fault_text(fault));
        let item = Item::Clip(cut, ClipId::Action(id));
        let name = names::item_name(session, &item);
        self.block(lane, rect, &item, &name, color);
        if let Some(x) = contact.filter(|contact| frames.contains(contact)).map(|contact| self.scale.x_of(contact)) {
            // It is at the edges, so that the name can be read.
            for (y, inwards) in [(rect.top(), 4.5), (rect.bottom(), -4.5)] {
                let corners = vec![pos2(x - 3.5, y), pos2(x + 3.5, y), pos2(x, y + inwards)];
                lane.painter().add(Shape::convex_polygon(corners, theme::key(), Stroke::NONE));
            }
            let tick = Rect::from_center_size(pos2(x, rect.center().y), vec2(7.0, rect.height()));
            blocks::note(lane, tick, (id, "contact"), &tr(messages::contact_of_name(&name)));
        }
        blocks::caption(lane, rect, &name, fault.as_ref().map(|_| icon::WARNING));
        if let Some(fault) = fault {
            blocks::note(lane, rect, (id, "fault"), &fault);
        }
        blocks::trim_grips(self.panel, self.context, lane, rect, &item, &name);
        Some(())
    }

    /// A row for each limb that has any. The first carries the switches of all.
    pub(super) fn pins(&mut self, ui: &mut Ui, actor: Id<Actor>) {
        let content = |limb: Limb| LaneContent::Pins(actor, limb as usize);
        let limbs = Limb::ALL.iter().copied().filter(|limb| self.visible.lane_index.has(&content(*limb)));
        for (row, limb) in limbs.enumerate().collect::<Vec<_>>() {
            ui.push_id(("pins", actor, row), |ui| {
                let (lane_row, lane, empty) =
                    self.begin_lane(ui, "", &tr!("pins-lane"), Some(&Item::Actor(actor)), Lane::Pins(actor), row == 0)?;
                empty.context_menu(|ui| self.context.commands.menu(ui, &[&[Command::Paste]]));
                if !self.visible.has_room(MIN_DETAIL_WIDTH) {
                    self.visible.bands(&lane, lane_row, &[content(limb)], ClipStyle::of(ClipKind::Pin).color, 1.0);
                    return None;
                }
                let mut pins = Vec::new();
                for (index, (_, cut)) in self.visible.timed_cuts().enumerate() {
                    let running_on =
                        self.player.pins(cut.id).iter().filter(|played| index == 0 && played.cut != cut.id);
                    pins.extend(
                        running_on.filter(|played| played.actor == actor).map(|played| (played.cut, &played.pin)),
                    );
                    let started = cut.actors.get(&actor).into_iter().flat_map(|performance| &performance.pins);
                    pins.extend(started.filter(|pin| pin.first_frame() < cut.length).map(|pin| (cut.id, pin)));
                }
                for (cut, pin) in pins.into_iter().filter(|(_, pin)| pin.limb == limb) {
                    self.pin(&lane, lane_row, cut, pin.id);
                }
                Some(())
            });
        }
    }

    /// A block with a ramp for the easing at each end. A pin that an action has made is not in the document, and has none.
    fn pin(&mut self, lane: &Ui, lane_row: LaneRow, cut: Id<Cut>, id: Id<Pin>) -> Option<()> {
        let (cut_start, home) = self.context.session.cut(cut)?;
        let pin = home.find(id)?.clone();
        let [start, end] = [pin.start, pin.end()].map(|frame| cut_start + i64::from(frame));
        let rect = lane_row.block(start, end)?;
        let item = Item::Clip(cut, ClipId::Pin(id));
        let name = names::item_name(&self.context.session, &item);
        let color = ClipStyle::of(ClipKind::Pin).color;
        let ramps = [
            (Grip::FadeIn, rect.left(), start - i64::from(pin.ease_in), messages::ease_in_of_name(&name)),
            (Grip::FadeOut, rect.right(), end + i64::from(pin.ease_out), messages::ease_out_of_name(&name)),
        ];
        for (grip, edge, frame, label) in ramps {
            let foot = pos2(self.scale.x_of(frame), rect.bottom());
            let corners = vec![foot, pos2(edge, rect.top()), pos2(edge, rect.bottom())];
            lane.painter().add(Shape::convex_polygon(corners, color.gamma_multiply(0.55), Stroke::NONE));
            let area = Rect::from_center_size(foot - vec2(0.0, 4.0), vec2(10.0, 10.0));
            if !self.context.session.scene().is_locked(&item) {
                let is_active = blocks::grip(self.panel, self.context, lane, area, &item, grip, tr(label));
                if is_active || self.context.session.is_selected(&item) {
                    lane.painter().circle_filled(foot - vec2(0.0, 2.0), 2.5, theme::text_strong());
                }
            }
        }
        self.block(lane, rect, &item, &name, color);
        let problem = self
            .context
            .session
            .problems()
            .iter()
            .find(|problem| problem.item == item)
            .map(|problem| tr(&problem.message));
        blocks::caption(lane, rect, &name, problem.as_ref().map(|_| icon::WARNING));
        if let Some(problem) = problem {
            blocks::note(lane, rect, (id, "fault"), &problem);
        }
        blocks::trim_grips(self.panel, self.context, lane, rect, &item, &name);
        Some(())
    }
}
