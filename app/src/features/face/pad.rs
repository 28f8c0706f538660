//! A pad with pinned expressions round its rim and neutral in the middle.

use std::f32::consts::TAU;

use egui::{Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use koma_core::document::Project;

use super::{FacePanel, drop_expressions, messages, set_weight, tiles, weight};
use crate::services::EditorContext;
use crate::session::character_preview::CharacterPreview;
use crate::session::names;
use crate::ui::forms::{action_button, button_group};
use crate::ui::strings::BuiltIn;
use crate::ui::{choices, icon, rows, theme, tr};

const DEFAULT_PINS: [&str; 6] = ["laugh", "smug", "angry", "sad", "surprised", "smile"];
/// A pin's side, in points.
const PIN_SIZE: f32 = 40.0;

/// The pinned expressions, clockwise from the top.
pub(super) fn pins(project: &Project) -> Vec<String> {
    let mut pins = project.pinned.clone().unwrap_or_else(|| DEFAULT_PINS.map(String::from).into());
    pins.retain(|pin| project.all_expressions().any(|(track, _)| track == *pin));
    pins
}

pub(super) fn toggle_pin(context: &mut EditorContext, track: &str) {
    let mut pins = pins(context.session.project());
    match pins.iter().position(|pinned| pinned == track) {
        Some(index) => _ = pins.remove(index),
        None => pins.push(track.into()),
    }
    context.session.edit(label!("pin-an-expression"), None, |project| project.pinned = Some(pins));
}

/// `place` counts pins, and may lie between two.
fn direction(place: f32, count: usize) -> Vec2 {
    Vec2::angled(TAU * (place / count as f32 - 0.25))
}

/// Each pin's weight for a point in the unit circle: the two beside it share its distance from the middle.
fn weights_at(point: Vec2, count: usize) -> Vec<f32> {
    let place = (point.angle() / TAU + 0.25).rem_euclid(1.0) * count as f32;
    let mut weights = vec![0.0; count];
    for (pin, share) in [(place as usize, 1.0 - place.fract()), (place as usize + 1, place.fract())] {
        if let Some(weight) = weights.get_mut(pin % count.max(1)) {
            *weight += share * point.length().min(1.0);
        }
    }
    weights
}

/// The inverse of [`weights_at`], going by the strongest pin and its stronger neighbour.
fn point_of(weights: &[f32]) -> Vec2 {
    let count = weights.len();
    let Some(first) = (0..count).filter(|&pin| weights[pin] > 0.0).max_by(|&a, &b| weights[a].total_cmp(&weights[b]))
    else {
        return Vec2::ZERO;
    };
    let [before, after] = [count - 1, 1].map(|by| if count > 1 { weights[(first + by) % count] } else { 0.0 });
    let second = if after >= before { after } else { -before };
    let total = weights[first] + before.max(after);
    direction(first as f32 + second / total, count) * total.min(1.0)
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, panel: &mut FacePanel, preview: &CharacterPreview) {
    let pins = pins(context.session.project());
    let size = vec2(ui.available_width(), (ui.available_height() - 40.0).min(ui.available_width() + 24.0).max(120.0));
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, tr!("blend-pad")));
    let center = area.center();
    let radius = ((size - vec2(0.0, 32.0)).min_elem() / 2.0 - PIN_SIZE - 6.0).max(20.0);
    let painter = ui.painter_at(area);
    painter.circle(center, radius, theme::well(), Stroke::new(1.0, theme::hover()));
    painter.circle_stroke(center, radius / 2.0, theme::divider());
    let pressed = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged());
    let mut point = pressed.map(|pointer| (pointer - center) / radius);
    for (index, track) in pins.iter().enumerate() {
        let outwards = direction(index as f32, pins.len());
        let name = names::face_track_name(&context.session, track);
        painter.line_segment([center, center + outwards * radius], theme::divider());
        let frame = Rect::from_center_size(
            center + outwards * (radius + PIN_SIZE / 2.0 * (2.0 - outwards.abs().max_elem()) + 3.0),
            Vec2::splat(PIN_SIZE),
        );
        let pin = ui.interact(frame, response.id.with(track), Sense::CLICK);
        pin.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tr(messages::name_pin(&name))));
        let caption = Rect::from_center_size(
            frame.center() + Vec2::Y * (PIN_SIZE / 2.0 + 8.0) * (outwards.y + 0.01).signum(),
            vec2(62.0, 14.0),
        );
        let texture = tiles::thumbnail(context, preview, track);
        rows::tile(&painter, [frame, frame, caption], texture, &name, weight(&panel.face, track) > 0.0, &pin);
        if pin.clicked() && point.is_none() {
            point = Some(outwards);
        }
        pin.context_menu(|ui| {
            if ui.button(tr!("unpin-from-the-pad")).clicked() {
                toggle_pin(context, track);
            }
        });
    }
    if let Some(point) = point {
        drop_expressions(&mut panel.face);
        for (track, weight) in pins.iter().zip(weights_at(point, pins.len())) {
            set_weight(&mut panel.face, track, weight);
        }
    }
    let here = point_of(&pins.iter().map(|track| weight(&panel.face, track)).collect::<Vec<_>>());
    let here = point.map_or(here, |point| point / point.length().max(1.0));
    painter.circle(center + here * radius, 7.0, theme::accent(), Stroke::new(2.0, theme::text_strong()));
    button_group(ui, |ui| {
        let project = context.session.project();
        let unpinned = project.all_expressions().skip(1).filter(|(track, _)| !pins.contains(track));
        let button = ui.add(action_button(icon::PUSH_PIN, label!("pin")).tooltip(tr!("blend-pad-hint")));
        if let Some(track) = choices::menu(
            &button,
            "",
            unpinned.map(|(track, expression)| (track, BuiltIn::Expression.name(&expression.name))),
        ) {
            toggle_pin(context, &track);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_gives_the_two_pins_beside_it_and_is_found_again_from_them() {
        let between = weights_at(vec2(0.3, -0.4), 4);
        assert!((between[0] + between[1] - 0.5).abs() < 1e-6 && between[0] > between[1] && between[2..] == [0.0; 2]);
        assert_eq!(weights_at(vec2(0.0, 9.0), 4), [0.0, 0.0, 1.0, 0.0]);
        assert!(weights_at(Vec2::X, 0).is_empty() && point_of(&[]) == Vec2::ZERO);
        for (count, step) in (3..9).flat_map(|count| (0..20).map(move |step| (count, step))) {
            let point = Vec2::angled(step as f32) * 0.8;
            assert!((point_of(&weights_at(point, count)) - point).length() < 1e-4);
        }
    }
}
