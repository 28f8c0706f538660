//! The left end of a lane: its name, and its switches to fold, solo, mute, disable and lock.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use koma_core::base::Message;
use koma_core::document::Lane;

use super::{TimelinePanel, messages};
use crate::services::EditorContext;
use crate::ui::{icon, rows, theme, tr};

const SWITCH_WIDTH: f32 = 18.0;

fn toggle(lanes: &mut BTreeSet<Lane>, lane: Lane) {
    if !lanes.remove(&lane) {
        lanes.insert(lane);
    }
}

/// A lane with no icon is a detail of the one above.
pub(super) fn label(ui: &Ui, rect: Rect, icon: &str, text: &str) {
    let left = rect.left() + 16.0;
    ui.painter().text(
        pos2(left + 8.0, rect.center().y),
        Align2::CENTER_CENTER,
        icon,
        theme::icon_font(14.0, false),
        theme::text_weak(),
    );
    let (font, color) =
        if icon.is_empty() { (theme::small_font(), theme::text_weak()) } else { (theme::body_font(), theme::text()) };
    rows::elided(ui.painter(), rect.with_min_x(left + 21.0).with_max_x(rect.right() - 4.0), text, font, color);
}

/// Returns whether it was clicked. `color` is its icon's while it is on.
fn switch(ui: &Ui, rect: Rect, (icon, color): (&str, Color32), name: String, is_on: bool) -> bool {
    let response = ui.interact(rect, ui.id().with((icon, rect.top() as i32)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, &name));
    let color = match (is_on, response.hovered()) {
        (true, _) => color,
        (false, true) => theme::text_strong(),
        (false, false) => theme::text_disabled(),
    };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, theme::icon_font(13.0, is_on), color);
    response.on_hover_text(name).clicked()
}

/// Returns what is left of the head for its label. A detail's switches show only while they are on or pointed at.
pub(super) fn switches(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &Ui,
    head: Rect,
    lane: Lane,
    name: &str,
) -> Rect {
    if matches!(lane, Lane::Actor(_) | Lane::CAMERA) {
        let is_folded = panel.folded.contains(&lane);
        let (caret, label) = if is_folded {
            (icon::CARET_RIGHT, messages::unfold_name(name))
        } else {
            (icon::CARET_DOWN, messages::fold_name(name))
        };
        if switch(ui, head.with_max_x(head.left() + SWITCH_WIDTH), (caret, theme::text()), tr(label), is_folded) {
            if is_folded {
                panel.folded.remove(&lane);
            } else {
                panel.folded.insert(lane);
            }
        }
    }
    let silence = if lane.is_sound() { icon::SPEAKER_SLASH } else { icon::EYE_SLASH };
    let switches = context.session.scene().lanes.clone();
    let mut muting = context.session.muting();
    let is_active = [&switches.locked, &switches.disabled, &muting.muted].iter().any(|lanes| lanes.contains(&lane));
    let mut left = head.right() - 3.0;
    if !(lane.parent().is_none() || is_active || ui.rect_contains_pointer(head)) {
        return head;
    }
    let mut add = |look: (&str, Color32), label: Message, is_on: bool| {
        left -= SWITCH_WIDTH;
        let rect = Rect::from_min_size(pos2(left, head.top()), vec2(SWITCH_WIDTH, head.height()));
        switch(ui, rect, look, tr(label), is_on)
    };
    if add((icon::LOCK_SIMPLE, theme::text_strong()), messages::lock_name(name), switches.locked.contains(&lane)) {
        context.session.edit_scene(label!("lock-or-unlock"), None, |scene| {
            toggle(&mut scene.lanes.locked, lane);
            Some(())
        });
    }
    if lane != Lane::CAMERA {
        // The lines' sound has no lane of its own to show this on.
        let is_voiceless = lane == Lane::LINES && switches.disabled.contains(&Lane::Voices);
        let (label, disabled) = if is_voiceless {
            (messages::enable_the_sound_of(name), Lane::Voices)
        } else {
            (messages::disable_in_exports_too(name), lane)
        };
        if add((icon::POWER, theme::error()), label, switches.disabled.contains(&disabled)) {
            context.session.edit_scene(label!("disable-or-enable-a-lane"), None, |scene| {
                toggle(&mut scene.lanes.disabled, disabled);
                Some(())
            });
        }
        if add((silence, theme::warning()), messages::mute_name(name), muting.muted.contains(&lane)) {
            toggle(&mut muting.muted, lane);
        }
    }
    if lane.can_solo() && add((icon::STAR, theme::key()), messages::solo_name(name), muting.solo.contains(&lane)) {
        toggle(&mut muting.solo, lane);
    }
    if muting != context.session.muting() {
        context.session.set_muting(muting);
    }
    head.with_max_x(left + 3.0)
}
