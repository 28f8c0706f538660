//! Lines over the camera's picture to compose by.

use egui::{Color32, Painter, Rect, Stroke, vec2};

use super::ViewportPanel;

/// The shares of the picture's width and height that broadcasters keep action and titles within.
const SAFE: [f32; 2] = [0.93, 0.9];

pub(super) fn paint(viewport: &ViewportPanel, painter: &Painter, gate: Rect) {
    let mut lines = Vec::new();
    for third in [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| viewport.shows_thirds) {
        lines.extend(
            [[vec2(third, 0.0), vec2(third, 1.0)], [vec2(0.0, third), vec2(1.0, third)]]
                .map(|ends| ends.map(|end| gate.lerp_inside(end)).to_vec()),
        );
    }
    for area in SAFE.into_iter().filter(|_| viewport.shows_safe_areas).map(|share| gate.scale_from_center(share)) {
        lines.push(vec![area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom(), area.left_top()]);
    }
    for line in lines {
        painter.line(line.clone(), Stroke::new(2.5, Color32::from_black_alpha(50)));
        painter.line(line, Stroke::new(1.0, Color32::from_white_alpha(170)));
    }
}
