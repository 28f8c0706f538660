//! The mapping between a track's frames and values and points on the screen.

use egui::{Align2, Painter, Pos2, Rangef, Rect, Stroke, pos2};
use glam::Vec2;
use koma_core::document::Value;

use crate::ui::theme;

/// A number, or a vector's three. Any other value has no curve.
pub(super) fn parts(value: &Value) -> Vec<f32> {
    match value {
        Value::Number(number) => vec![*number],
        Value::Vector(vector) => vector.to_array().into(),
        _ => Vec::new(),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plot {
    rect: Rect,
    pub(super) frames: Rangef,
    values: Rangef,
}

/// One, two or five times a power of ten.
fn round_step(least: f32) -> f32 {
    let power = 10_f32.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|step| *step >= least).unwrap_or(10.0 * power)
}

impl Plot {
    /// With room in an area for some points, each a frame and a value.
    pub(super) fn around(area: Rect, points: impl Iterator<Item = Vec2>) -> Self {
        let (least, most) =
            points.fold((Vec2::MAX, Vec2::MIN), |(least, most), point| (least.min(point), most.max(point)));
        let margin = if most.y > least.y { (most.y - least.y) * 0.12 } else { 0.5 }.max(most.y.abs() * 1e-4);
        let rect = Rect::from_min_max(area.min + egui::vec2(56.0, 24.0), area.max - egui::vec2(20.0, 6.0));
        Self {
            rect,
            frames: Rangef::new(least.x, most.x.max(least.x + 1.0)),
            values: Rangef::new(least.y, most.y).expand(margin),
        }
    }

    pub(super) fn to_screen(self, point: Vec2) -> Pos2 {
        pos2(
            egui::remap(point.x, self.frames, self.rect.x_range()),
            egui::remap(point.y, self.values, self.rect.y_range().flip()),
        )
    }

    pub(super) fn point_at(self, place: Pos2) -> Vec2 {
        Vec2::new(
            egui::remap(place.x, self.rect.x_range(), self.frames),
            egui::remap(place.y, self.rect.y_range().flip(), self.values),
        )
    }

    pub(super) fn paint_grid(self, painter: &Painter) {
        let area = painter.clip_rect();
        let font = theme::time_font(10.0);
        let lines = |range: Rangef, step: f32| {
            ((range.min / step).ceil() as i32..=(range.max / step).floor() as i32)
                .take(200)
                .map(move |multiple| multiple as f32 * step)
        };
        for frame in lines(self.frames, round_step((self.frames.span() * 50.0 / self.rect.width()).max(1.0))) {
            let x = self.to_screen(Vec2::X * frame).x;
            painter.vline(x, area.y_range(), theme::divider());
            painter.text(
                pos2(x + 4.0, area.top() + 10.0),
                Align2::LEFT_CENTER,
                frame,
                font.clone(),
                theme::text_weak(),
            );
        }
        let step = round_step(self.values.span() * 28.0 / self.rect.height());
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        for value in lines(self.values, step) {
            let y = self.to_screen(Vec2::Y * value).y;
            painter.hline(
                self.rect.left()..=area.right(),
                y,
                Stroke::new(1.0, if value == 0.0 { theme::hover() } else { theme::rule() }),
            );
            painter.text(
                pos2(self.rect.left() - 10.0, y),
                Align2::RIGHT_CENTER,
                format!("{value:.decimals$}"),
                font.clone(),
                theme::text_weak(),
            );
        }
    }
}
