//! Rows and buttons that several panels share, which know nothing of the open project.

use egui::{Rect, Ui, UiBuilder};
use koma_core::base::{Label, ToMessage};
use koma_core::document::{Acting, Fields, Mask, MotionClip, Scene};
use koma_core::model::Model;

use super::bone_names::{bone_name, bones_of};
use super::buttons::{Button, Emphasis};
use super::fields::{self, Change};
use super::rows::{self, ListRow};
use super::{choices, common, icon, theme, tr};

/// The fields of [`koma_core::document::Features`] that say how a face blinks and talks.
pub(crate) const BLINK_AND_TALK_FIELDS: [&str; 5] = ["blinks", "darts", "mouth_style", "mouth_size", "duck"];

/// Fields, by name, of something that is not in the project and so has no undo.
pub(crate) fn preview_field_rows(ui: &mut Ui, described: &mut dyn Fields, names: &[&str], scene: &Scene) {
    for &name in names {
        let Some((field, value)) = described.field(name).zip(described.get(name)) else { continue };
        let label = tr(field.label);
        let row =
            rows::wide_row(ui, &label, theme::text(), |ui| fields::value_editor(ui, field, &label, &value, scene));
        row.label.on_hover_text(tr(field.help));
        if let Some(Change::Set(value, _)) = row.value {
            described.set(name, value);
        }
    }
}

/// A labelled drop-down. Returns what was picked.
pub(crate) fn choice_row<T>(
    ui: &mut Ui,
    label: Label,
    current: &str,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let label = tr(label);
    rows::property_row(ui, &label, theme::text(), |ui| choices::choice(ui, &label, current, options)).value
}

/// Buttons that wrap across the panel.
pub(crate) fn button_group(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    rows::padded(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.horizontal_wrapped(buttons);
    });
}

/// A button with an icon and a label, for a [`button_group`].
pub(crate) fn action_button(icon: &'static str, label: impl ToMessage) -> Button<'static> {
    Button::icon(icon, tr(label)).with_label().emphasis(Emphasis::Filled)
}

/// Returns the rate that was clicked.
pub(crate) fn rate_presets(ui: &mut Ui, current: i32) -> Option<i32> {
    let mut clicked = None;
    button_group(ui, |ui| {
        for (name, rate) in Acting::PRESETS {
            let tooltip =
                if rate == 0 { tr!("a-new-pose-on-every-frame") } else { tr(common::rate_poses_a_second(rate)) };
            if ui.add(Button::text(tr(name)).selected(Some(rate == current)).tooltip(tooltip)).clicked() {
                clicked = Some(rate);
            }
        }
    });
    clicked
}

/// The bones of a clip whose mask is picked. Returns them if they were changed.
pub(crate) fn picked_bones(ui: &mut Ui, model: &Model, clip: &MotionClip) -> Option<Vec<String>> {
    if clip.mask != Mask::Picked {
        return None;
    }
    let mut bones = clip.bones.clone();
    bones.retain(|key| {
        let name = bone_name(key);
        let row =
            ui.add(ListRow { depth: 1, buttons: 1, detail: &tr!("and-under-it"), ..ListRow::new(icon::BONE, &name) });
        !rows::row_buttons(ui, row.rect, |ui| ui.add(Button::icon(icon::X, tr(common::remove_name(&name))))).clicked()
    });
    let unpicked = std::iter::once(()).flat_map(|()| bones_of(model)).filter(|(key, _)| !clip.bones.contains(key));
    bones.extend(choice_row(ui, label!("add-a-bone"), &tr!("choose"), unpicked));
    (bones != clip.bones).then_some(bones)
}

/// Splits a panel into a list at the left, a picture, and controls at the right.
pub(crate) fn columns(ui: &mut Ui, left_share: f32) -> [Ui; 3] {
    let whole = ui.available_rect_before_wrap();
    let (left, rest) =
        whole.split_left_right_at_x(whole.left() + (whole.width() * left_share).clamp(110.0, 1100.0 * left_share));
    let (middle, right) =
        rest.split_left_right_at_x((rest.right() - (whole.width() * 0.29).clamp(180.0, 300.0)).max(rest.left()));
    for x in [left.right(), right.left()] {
        ui.painter().vline(x - 0.5, whole.y_range(), theme::divider());
    }
    let column = |(name, rect): (&str, Rect)| {
        let mut column = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.with_max_x(rect.right() - 1.0)));
        column.shrink_clip_rect(rect);
        column
    };
    [("list", left), ("picture", middle), ("controls", right)].map(column)
}
