//! An actor's motions: a lane for the whole body, and one for each layer that the scene uses.

use egui::{PopupCloseBehavior, Rect, Response, Stroke, Ui, pos2};
use koma_core::document::{Actor, ClipId, Id, Item, Lane, MotionLayer};

use super::blocks;
use super::lane_index::LaneContent;
use super::lanes::Lanes;
use super::visible_cuts::MIN_DETAIL_WIDTH;
use crate::session::edits::{self, Placeable};
use crate::session::names;
use crate::ui::{choices, overlay, theme};

impl Lanes<'_> {
    pub(super) fn motions(&mut self, ui: &mut Ui, actor: Id<Actor>, is_folded: bool) {
        for layer in self
            .visible
            .lane_index
            .layers_of(actor)
            .into_iter()
            .filter(|layer| !is_folded || *layer == MotionLayer::BASE)
        {
            self.layer(ui, actor, layer);
        }
    }

    /// A clip is solid in its own cut, and faint where it carries on.
    fn layer(&mut self, ui: &mut Ui, actor: Id<Actor>, layer: MotionLayer) {
        let owner = Item::Actor(actor);
        let session = &self.context.session;
        let player = self.player;
        let (icon, name, color) = match layer {
            MotionLayer::BASE => {
                (names::icon_in_scene(session, &owner), names::item_name(session, &owner), theme::motion_clip())
            }
            _ => ("", names::layer_name(layer), theme::layer_clip()),
        };
        let Some((lane_row, lane, empty)) =
            self.begin_lane(ui, icon, &name, Some(&owner), Lane::of_layer(actor, layer), true)
        else {
            return;
        };
        egui::Popup::context_menu(&empty).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.weak(tr!("add-a-motion-here"));
            if let Some(source) = choices::options_menu(ui, "", names::motion_options(&self.context.session, actor)) {
                edits::start_layer(&mut self.context.session, actor, source, layer);
            }
        });
        self.take_dropped(&lane, &empty, actor, layer);
        if !self.visible.has_room(MIN_DETAIL_WIDTH) {
            return self.visible.bands(&lane, lane_row, &[LaneContent::Clips(actor, layer)], color, 1.0);
        }
        let mut own_clips = Vec::new();
        for (start, cut) in self
            .visible
            .timed_cuts()
            .filter(|(start, cut)| lane_row.block(*start, start + i64::from(cut.length)).is_some())
        {
            for span in player.clip_spans(cut.id, actor).into_iter().filter(|span| span.clip.layer() == layer) {
                let clip = span.clip;
                let is_own = cut.motion_clip(span.clip.id).is_some();
                // A clip that another hides still needs something to be picked by.
                let end = span.frames.end.max(span.frames.start + i32::from(is_own));
                let [from, to] = [span.frames.start, end].map(|frame| start + i64::from(frame));
                let Some(rect) = lane_row.block(from, to).filter(|_| from < to) else { continue };
                let item = Item::Clip(cut.id, ClipId::Motion(clip.id));
                let name = names::motion_name(&self.context.session, actor, &clip.source);
                if is_own {
                    self.block(&lane, rect, &item, &name, color);
                    self.fade(&lane, rect, player.frame_of_action(cut.id, clip.start.saturating_add(clip.fade)));
                    blocks::caption(&lane, rect, &name, None);
                    own_clips.push((rect, item, name));
                } else {
                    blocks::paint(&lane, rect, color.gamma_multiply(0.35), &name);
                }
                for x in span.seams.iter().map(|&frame| self.scale.x_of(start + i64::from(frame))) {
                    lane.painter().vline(x, rect.bottom() - 5.0..=rect.bottom(), Stroke::new(1.5, theme::text_weak()));
                }
            }
        }
        // Last, so that the end of a clip can be taken hold of under the next one that it overlaps.
        for (rect, item, name) in own_clips.iter() {
            blocks::trim_grips(self.panel, self.context, &lane, *rect, item, name);
        }
    }

    /// A motion from the Assets panel starts on the frame where it is let go.
    fn take_dropped(&mut self, lane: &Ui, empty: &Response, actor: Id<Actor>, layer: MotionLayer) {
        let Some((placeable, pointer)) = empty.dnd_hover_payload::<Placeable>().zip(lane.ctx().pointer_latest_pos())
        else {
            return;
        };
        let Some(Placeable::Motion(source)) =
            edits::receiving_actor(&self.context.session, &placeable, Some(actor)).map(|_| &*placeable)
        else {
            return;
        };
        let frame = self.scale.frame_at(pointer.x).clamp(0, self.player.length() - 1);
        let (hint, _) = edits::describe_placing(&self.context.session, &placeable, Some(actor));
        overlay::set_drop_hint(lane, hint);
        let above = lane.painter().clone().with_layer_id(egui::LayerId::new(egui::Order::Foreground, lane.id()));
        above.vline(self.scale.x_of(frame), empty.rect.y_range(), Stroke::new(3.0, theme::key()));
        if empty.dnd_release_payload::<Placeable>().is_some() {
            self.context.session.step_to(frame);
            edits::start_layer(&mut self.context.session, actor, source.clone(), layer);
        }
    }

    /// A slope from a clip's start to the frame on which it has faded in.
    fn fade(&self, lane: &Ui, rect: Rect, frame: i64) {
        let end = self.scale.x_of(frame).min(rect.right());
        if end > rect.left() + 1.0 {
            let stroke = Stroke::new(1.0, theme::text().gamma_multiply(0.35));
            let before = vec![rect.left_top(), pos2(end, rect.top()), rect.left_bottom()];
            lane.painter().add(egui::Shape::convex_polygon(before, theme::shading(70), Stroke::NONE));
            lane.painter().line_segment([pos2(rect.left() + 1.0, rect.bottom() - 1.0), pos2(end, rect.top())], stroke);
        }
    }
}
