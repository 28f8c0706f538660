//! The mapping between the layout and the screen, and the minimap that steers it.

use egui::{PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::layout::{Card, TreeLayout};
use crate::ui::theme;

const MIN_ZOOM: f32 = 0.002;
const MAX_ZOOM: f32 = 2.0;
/// Under this zoom, cards carry no text.
const MIN_LEGIBLE_ZOOM: f32 = 0.38;

#[derive(Clone, Copy)]
pub(super) struct GraphView {
    pub(super) area: Rect,
    /// The point of the layout in the middle of the area.
    middle: Pos2,
    pub(super) zoom: f32,
}

impl GraphView {
    pub(super) fn fitting(area: Rect, bounds: Rect) -> Self {
        let zoom = (area.size() / (bounds.size() + vec2(32.0, 48.0))).min_elem().clamp(MIN_ZOOM, 1.0);
        Self { area, middle: bounds.center(), zoom }
    }

    /// The whole tree if it can be read so, and else its top.
    pub(super) fn opening(area: Rect, bounds: Rect) -> Self {
        let whole = Self::fitting(area, bounds);
        let top = Pos2::new(0.0, (area.height() / 2.0 - 40.0).max(0.0) / whole.zoom.max(0.6));
        match whole.zoom {
            ..0.45 => Self { area, middle: top, zoom: 0.6 },
            1.0.. => Self { middle: Pos2::new(whole.middle.x, top.y), ..whole },
            _ => whole,
        }
    }

    /// In another area, with the top of what it shows kept at the top. A tree that fitted still does.
    pub(super) fn moved_to(self, area: Rect, bounds: Rect) -> Self {
        let moved = Self {
            area,
            middle: self.middle + vec2(0.0, (area.height() - self.area.height()) / 2.0 / self.zoom),
            ..self
        };
        let is_cropped = self.seen().contains_rect(bounds) && !moved.seen().contains_rect(bounds);
        if is_cropped { Self::opening(area, bounds) } else { moved }
    }

    pub(super) fn is_legible(self) -> bool {
        self.zoom >= MIN_LEGIBLE_ZOOM
    }

    pub(super) fn to_screen(self, point: Pos2) -> Pos2 {
        self.area.center() + (point - self.middle) * self.zoom
    }

    pub(super) fn to_layout(self, point: Pos2) -> Pos2 {
        self.middle + (point - self.area.center()) / self.zoom
    }

    pub(super) fn rect(self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    fn seen(self) -> Rect {
        Rect::from_min_max(self.to_layout(self.area.min), self.to_layout(self.area.max))
    }

    /// A font's size at this zoom, in half points, since each size takes room in the font atlas.
    pub(super) fn font(self, size: f32) -> f32 {
        (size * self.zoom.max(0.75 * self.zoom + 0.25) * 2.0).round() / 2.0
    }

    /// Pans as little as it takes to show a rectangle, at a zoom that can be read.
    pub(super) fn reveal(&mut self, rect: Rect) {
        if !self.is_legible() {
            self.middle = rect.center();
            self.zoom = 0.8;
        }
        let seen = self.seen();
        let rect = rect.expand(14.0);
        self.middle += (rect.max - seen.max).max(egui::Vec2::ZERO) + (rect.min - seen.min).min(egui::Vec2::ZERO);
    }

    /// Keeps a point of the layout where another was on the screen.
    pub(super) fn follow(&mut self, from: Pos2, to: Pos2) {
        self.middle += to - from;
    }

    pub(super) fn navigate(&mut self, response: &Response) {
        let (scroll, pinch, alt) =
            response.ctx.input(|input| (input.smooth_scroll_delta, input.zoom_delta(), input.modifiers.alt));
        let pans =
            [PointerButton::Middle, PointerButton::Secondary].into_iter().any(|button| response.dragged_by(button));
        if pans || (alt && response.dragged()) {
            self.middle -= response.drag_delta() / self.zoom;
        }
        if let Some(pointer) = response.hover_pos() {
            let under = self.to_layout(pointer);
            self.zoom = (self.zoom * pinch * (scroll.y * 0.003).exp()).clamp(MIN_ZOOM, MAX_ZOOM);
            self.middle += under - self.to_layout(pointer) - vec2(scroll.x, 0.0) / self.zoom;
        }
    }

    /// Draws the minimap, while some of the tree is out of sight.
    pub(super) fn minimap(&mut self, ui: &Ui, layout: &TreeLayout, color: impl Fn(&Card) -> egui::Color32) {
        if self.seen().contains_rect(layout.bounds()) || self.area.size().min_elem() < 140.0 {
            return;
        }
        let bounds = layout.bounds().expand(30.0);
        let frame = Rect::from_min_size(self.area.right_top() + vec2(-158.0, 8.0), vec2(150.0, 64.0));
        // A large tree is far wider than it is deep, so each way has its own scale.
        let map = egui::emath::RectTransform::from_to(bounds, frame.shrink(3.0));
        let response = ui.interact(frame, ui.id().with("minimap"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("minimap")));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.middle = map.inverse().transform_pos_clamped(pointer);
        }
        let painter = ui.painter_at(frame);
        let mut dots = egui::Mesh::default();
        painter.rect(frame, theme::RADIUS, theme::window(), (1.0, theme::hover()), StrokeKind::Inside);
        for card in &layout.cards {
            let dot = map.transform_rect(card.rect);
            dots.add_colored_rect(Rect::from_center_size(dot.center(), dot.size().max(vec2(1.0, 1.0))), color(card));
        }
        painter.add(dots);
        let seen = map.transform_rect(self.seen()).intersect(frame).expand2(vec2(1.0, 0.0));
        painter.rect(seen, 2.0, theme::accent().gamma_multiply(0.12), (1.0, theme::accent()), StrokeKind::Inside);
    }
}
