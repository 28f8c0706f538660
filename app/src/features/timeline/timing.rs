//! Hit-stops, slow motion and holds: the commands that add them, and how they are drawn.

use egui::{Rect, Shape, Stroke, Ui, pos2};
use koma_core::base::Label;
use koma_core::document::{Actor, ClipBase, ClipKind, Id, Item, Lane, PoseHold, SpeedRamp};

use super::blocks;
use super::lane_index::LaneContent;
use super::lanes::Lanes;
use super::scale::TimeScale;
use crate::services::commands::Command;
use crate::session::{Session, names};
use crate::ui::clip_style::ClipStyle;
use crate::ui::theme;

/// The seconds that each lasts when it is added.
const HIT_STOP_SECONDS: f64 = 1.0 / 6.0;
const SLOW_MOTION_SECONDS: f64 = 1.0;
const HOLD_SECONDS: f64 = 0.25;
/// The speed of new slow motion, and the seconds that it takes to reach that and to leave it.
const SLOW_SPEED: f32 = 0.25;
const EASE_SECONDS: f64 = 1.0 / 6.0;

/// Adds a clip to the cut at the playhead, and selects it.
fn add(session: &mut Session, label: Label, clip: &dyn ClipBase, owner: Option<Id<Actor>>) {
    let cut = session.current_cut();
    let added = session.edit_scene(label, None, |scene| clip.insert_into(scene.cut_mut(cut)?, owner));
    session.select(added.map(|()| Item::Clip(cut, clip.clip_id())));
}

pub(crate) fn add_hit_stop(session: &mut Session) {
    let length = session.scene().rate.frames_in(HIT_STOP_SECONDS).max(1);
    let ramp = SpeedRamp { start: session.frame_in_cut(), length, speed: 0.0, ..SpeedRamp::default() };
    add(session, label!("hit-stop"), &ramp, None);
}

pub(crate) fn add_slow_motion(session: &mut Session) {
    let rate = session.scene().rate;
    let ramp = SpeedRamp {
        id: Id::new(),
        start: session.frame_in_cut(),
        length: rate.frames_in(SLOW_MOTION_SECONDS).max(1),
        speed: SLOW_SPEED,
        ease_in: rate.frames_in(EASE_SECONDS),
        ease_out: rate.frames_in(EASE_SECONDS),
    };
    add(session, label!("slow-motion"), &ramp, None);
}

pub(crate) fn hold_pose(session: &mut Session) {
    let Some(actor) = session.subject() else { return };
    let length = session.scene().rate.frames_in(HOLD_SECONDS).max(2);
    let hold = PoseHold { id: Id::new(), start: session.frame_in_cut(), length };
    add(session, label!("hold-pose"), &hold, Some(actor));
}

/// A ramp's speed, as a line over its block. `end` is the scene's frame on which it ends.
pub(super) fn speed_curve(lane: &Ui, rect: Rect, scale: TimeScale, ramp: &SpeedRamp, end: i64) {
    let inner = rect.shrink(2.0);
    let point_at = |x: f32| {
        let frame = (scale.frame_at(x) - end).clamp((-ramp.length).into(), -1) as i32;
        let speed = ramp.speed_on(ramp.end().saturating_add(frame)) / ramp.speed.max(1.0);
        pos2(x, inner.bottom() - speed * inner.height())
    };
    let across = (0..=inner.width().max(0.0) as usize).step_by(4).map(|offset| inner.left() + offset as f32);
    lane.painter()
        .add(Shape::line(across.map(point_at).collect(), Stroke::new(1.0, theme::text().gamma_multiply(0.35))));
}

impl Lanes<'_> {
    pub(super) fn holds(&mut self, ui: &mut Ui, actor: Id<Actor>) {
        let content = LaneContent::Holds(actor);
        if !self.visible.lane_index.has(&content) {
            return;
        }
        let Some((lane_row, lane, empty)) =
            self.begin_lane(ui, "", &tr!("holds"), Some(&Item::Actor(actor)), Lane::Holds(actor), true)
        else {
            return;
        };
        empty.context_menu(|ui| self.context.commands.menu(ui, &[&[Command::HoldPose], &[Command::Paste]]));
        let color = ClipStyle::of(ClipKind::Hold).color;
        let visible = self.visible;
        let Some(cuts) = visible.near(&content) else {
            return visible.bands(&lane, lane_row, &[content], color, 1.0);
        };
        for (start, cut) in cuts {
            for hold in cut.actors.get(&actor).into_iter().flat_map(|performance| &performance.holds) {
                // A hold ends with its cut.
                let [from, to] = [hold.start, hold.end()].map(|frame| start + i64::from(frame.clamp(0, cut.length)));
                let Some(rect) = lane_row.block(from, to).filter(|_| from < to) else { continue };
                let item = Item::Clip(cut.id, hold.clip_id());
                let name = names::item_name(&self.context.session, &item);
                self.block(&lane, rect, &item, &name, color);
                blocks::caption(&lane, rect, &name, None);
                blocks::trim_grips(self.panel, self.context, &lane, rect, &item, &name);
            }
        }
    }
}
