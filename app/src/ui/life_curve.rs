//! A small graph of a value over a particle's life.

use egui::{Pos2, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};
use glam::Vec2;
use koma_core::document::LifeCurve;

use super::{messages, theme, tr};

const HEIGHT: f32 = 62.0;
const KNOB: f32 = 14.0;

/// `top` is the value at its upper edge. Returns the curve if it was changed.
pub(crate) fn life_curve(ui: &mut Ui, name: &str, curve: &LifeCurve, top: f32) -> Option<LifeCurve> {
    let (well, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
    let rect = well.shrink(6.0);
    let mut points = curve.points.clone();
    let to_screen = |point: Vec2| {
        pos2(rect.left() + point.x * rect.width(), rect.bottom() - (point.y / top).clamp(0.0, 1.0) * rect.height())
    };
    let from_screen = |position: Pos2| {
        let share =
            Vec2::new(position.x - rect.left(), rect.bottom() - position.y) / Vec2::new(rect.width(), rect.height());
        (share.clamp(Vec2::ZERO, Vec2::ONE) * Vec2::new(1.0, top) * 100.0).round() / 100.0
    };
    ui.painter().rect_filled(well, theme::RADIUS, theme::well());
    ui.painter().hline(rect.x_range(), to_screen(Vec2::ONE).y, Stroke::new(1.0, theme::hover()));
    let line = (0..=48).map(|step| step as f32 / 48.0).map(|share| to_screen(Vec2::new(share, curve.at(share))));
    ui.painter().line(line.collect(), Stroke::new(1.5, theme::accent()));
    for (index, &point) in curve.points.iter().enumerate().rev() {
        let knob = ui.interact(
            egui::Rect::from_center_size(to_screen(point), egui::Vec2::splat(KNOB)),
            response.id.with(index),
            Sense::CLICK | Sense::DRAG,
        );
        knob.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, tr(messages::point_number_of_name(index + 1, name)))
        });
        ui.painter().circle_filled(
            to_screen(point),
            if knob.hovered() || knob.dragged() { 4.5 } else { 3.0 },
            theme::text_strong(),
        );
        if knob.secondary_clicked() {
            points.remove(index);
        } else if let Some(moved) = knob.interact_pointer_pos().filter(|_| knob.dragged()).map(from_screen) {
            let [before, after] = [index.checked_sub(1), Some(index + 1)]
                .map(|neighbour| curve.points.get(neighbour?).map(|point| point.x));
            points[index] = moved.with_x(moved.x.max(before.unwrap_or(0.0)).min(after.unwrap_or(1.0)));
        }
        knob.on_hover_text(tr(messages::life_curve_point_help(point.y, (point.x * 100.0).round())));
    }
    if let Some(added) = response.interact_pointer_pos().filter(|_| response.clicked()).map(from_screen) {
        points.insert(points.partition_point(|point| point.x < added.x), added);
    }
    response.on_hover_text(tr!("life-curve-help"));
    (points != curve.points).then_some(LifeCurve { points })
}
