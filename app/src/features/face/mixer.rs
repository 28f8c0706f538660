//! Sliders for each expression and its parts, and for each channel and its sides.

use egui::{Color32, Ui};
use koma_core::animation::face::{Coverage, FaceState};
use koma_core::document::{Channel, FacePart, FaceTrack, Weights};
use koma_core::model::Side;

use super::{FacePanel, SIDES, messages, set_weight, weight};
use crate::services::EditorContext;
use crate::session::character_preview::CharacterPreview;
use crate::session::{names, widgets};
use crate::ui::buttons::Button;
use crate::ui::forms::{BLINK_AND_TALK_FIELDS, button_group, preview_field_rows};
use crate::ui::rows::{self, PropertyRow};
use crate::ui::strings::BuiltIn;
use crate::ui::{common, fields, icon, theme, tr};

/// `name` is the slider's accessible name. The row's value is the new weight.
pub(super) fn slider(
    ui: &mut Ui,
    [label, name]: [&str; 2],
    color: Option<Color32>,
    weight: f32,
) -> PropertyRow<Option<f32>> {
    let color = color.unwrap_or(if weight > 0.0 { theme::text_strong() } else { theme::text_weak() });
    let row = |ui: &mut Ui| rows::wide_row(ui, label, color, |ui| fields::amount(ui, &Weights::FIELD, name, weight));
    ui.push_id(name, row).inner
}

/// Shows, beside a row's slider, the weight that is in effect from all causes.
pub(super) fn meter(ui: &Ui, key: egui::Rect, weight: f32) {
    let meter = key.shrink2(egui::vec2(9.0, 4.0)).translate(egui::vec2(-3.0, 0.0));
    ui.painter().rect_filled(meter, 1.0, theme::control());
    ui.painter().rect_filled(
        meter.with_min_y(meter.bottom() - meter.height() * weight.abs().min(1.0)),
        1.0,
        theme::key(),
    );
}

fn part_track(expression: &str, part: FacePart) -> String {
    FaceTrack::Expression(expression.into(), Some(part)).into()
}

/// What each part of an expression shows: the whole, and what is added to the part.
fn parts(face: &FaceState, expression: &str) -> Vec<f32> {
    FacePart::ALL
        .iter()
        .map(|&part| (weight(face, expression) + weight(face, &part_track(expression, part))).min(1.0))
        .collect()
}

fn set_parts(face: &mut FaceState, expression: &str, parts: &[f32]) {
    let whole = parts.iter().copied().fold(1.0, f32::min);
    set_weight(face, expression, whole);
    for (&part, weight) in FacePart::ALL.iter().zip(parts) {
        set_weight(face, part_track(expression, part), weight - whole);
    }
}

pub(super) fn expressions(context: &EditorContext, ui: &mut Ui, panel: &mut FacePanel) {
    egui::ScrollArea::vertical().id_salt("expressions").auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        for (track, expression) in context.session.project().all_expressions().skip(1) {
            ui.push_id(&track, |ui| expression_rows(ui, panel, &track, &BuiltIn::Expression.name(&expression.name)));
        }
        rows::section(ui, label!("left-and-right"), true, |ui| {
            preview_field_rows(ui, &mut panel.face.features, &SIDES, context.session.scene())
        });
        rows::section(ui, label!("blinks-and-talking"), false, |ui| {
            preview_field_rows(ui, &mut panel.face.features, &BLINK_AND_TALK_FIELDS, context.session.scene());
            rows::hint(ui, &tr!("face-preview-only-hint"));
        });
    });
}

fn expression_rows(ui: &mut Ui, panel: &mut FacePanel, track: &str, name: &str) {
    let before = parts(&panel.face, track);
    let is_unfolded = panel.unfolded.as_deref() == Some(track);
    let mut after = before.clone();
    let most = before.iter().copied().fold(0.0, f32::max);
    let row = slider(ui, [name, &tr(common::name_weight(name))], None, most);
    // The parts keep their proportions.
    if let Some(new) = row.value {
        for part in &mut after {
            *part = if most > 0.0 { *part / most * new } else { new };
        }
    }
    let is_uneven = before.iter().any(|weight| *weight != most);
    let caret =
        Button::icon(if is_unfolded { icon::CARET_DOWN } else { icon::CARET_RIGHT }, tr(messages::parts_of_name(name)));
    let caret = caret.tint(if is_uneven { theme::accent() } else { theme::text_weak() }, is_uneven);
    if rows::row_buttons(ui, row.key.translate(egui::vec2(2.0, 0.0)), |ui| ui.add(caret)).clicked()
        || row.label.clicked()
    {
        panel.unfolded = (!is_unfolded).then(|| track.into());
    }
    for (part, weight) in FacePart::ALL.iter().zip(&mut after).filter(|_| is_unfolded) {
        let part = tr(part.label());
        *weight =
            slider(ui, [&format!("    {part}"), &format!("{name}: {part}")], None, *weight).value.unwrap_or(*weight);
    }
    if after != before {
        set_parts(&mut panel.face, track, &after);
    }
}

/// A channel's weight on the left and on the right.
fn channel_sides(face: &FaceState, channel: Channel) -> [f32; 2] {
    let of = |side: Option<Side>| weight(face, &FaceTrack::Channel(channel, side).to_string());
    Side::BOTH.map(|side| (of(None) + of(Some(side))).min(1.0))
}

pub(super) fn set_channel(face: &mut FaceState, channel: Channel, sides: [f32; 2]) {
    let both = sides[0].min(sides[1]);
    set_weight(face, FaceTrack::Channel(channel, None), both);
    for (side, weight) in Side::BOTH.into_iter().zip(sides) {
        set_weight(face, FaceTrack::Channel(channel, Some(side)), weight - both);
    }
}

pub(super) fn channels(context: &mut EditorContext, ui: &mut Ui, panel: &mut FacePanel, preview: &CharacterPreview) {
    egui::ScrollArea::vertical().id_salt("channels").auto_shrink(false).show(ui, |ui| {
        button_group(ui, |ui| {
            panel.sides_apart ^=
                ui.add(Button::text(tr!("split-left-and-right")).selected(Some(panel.sides_apart))).clicked();
            widgets::face_map_link(&mut context.session, ui, preview.character);
        });
        let showing = preview.subject.rig.flatten(&panel.face).channels;
        for &part in FacePart::ALL {
            rows::section(ui, part.label(), true, |ui| {
                for &channel in Channel::ALL.iter().filter(|channel| channel.part() == part) {
                    let total = showing.get(&channel).map_or(0.0, |[left, right]| left.max(*right));
                    channel_rows(ui, panel, channel, preview.subject.rig.face().coverage(channel), total);
                }
            });
        }
    });
}

fn channel_rows(ui: &mut Ui, panel: &mut FacePanel, channel: Channel, coverage: Coverage, total: f32) {
    let before = channel_sides(&panel.face, channel);
    let name = tr(channel.label());
    let mut after = before;
    let color = (coverage == Coverage::Unmapped).then_some(theme::warning());
    let row = slider(ui, [&name, &name], color, before[0].max(before[1]));
    if let Some(new) = row.value {
        after = [new; 2];
    }
    row.label.on_hover_text(format!("{name}\n{}", names::coverage_name(coverage)));
    if coverage == Coverage::Mapped {
        meter(ui, row.key, total);
    } else {
        let mark = if color.is_some() { icon::WARNING } else { icon::APPROXIMATE_EQUALS };
        let color = color.unwrap_or(theme::text_weak());
        ui.painter().text(row.key.center(), egui::Align2::CENTER_CENTER, mark, theme::icon_font(13.0, false), color);
    }
    let has_sides = channel.part() != FacePart::Extras && !(Channel::LookLeft..=Channel::LookDown).contains(&channel);
    for (side, weight) in [label!("left"), label!("right")].map(tr).iter().zip(&mut after) {
        if has_sides && (panel.sides_apart || before[0] != before[1]) {
            *weight = slider(ui, [&format!("    {side}"), &format!("{name}: {side}")], None, *weight)
                .value
                .unwrap_or(*weight);
        }
    }
    if after != before {
        set_channel(&mut panel.face, channel, after);
    }
}
