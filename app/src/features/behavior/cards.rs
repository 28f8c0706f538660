//! Paints a tree's nodes and wires.

use std::collections::{HashMap, HashSet};

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use koma_authoring::problems::Problem;
use koma_core::behavior::{Family, Status, child_limits};
use koma_core::document::{Behaviors, Id, Node};

use super::layout::{Card, TreeLayout};
use super::messages;
use super::view::GraphView;
use crate::services::EditorContext;
use crate::session::node_text;
use crate::session::tree_trace::TreeTrace;
use crate::ui::{icon, rows, theme, tr};

/// All that shows on the cards.
pub(super) struct GraphPainter<'a> {
    pub(super) context: &'a EditorContext,
    pub(super) layout: &'a TreeLayout,
    pub(super) view: GraphView,
    pub(super) selected: HashSet<Id<Node>>,
    /// Each node's problems, the worst first.
    pub(super) problems: HashMap<Id<Node>, Vec<&'a Problem>>,
    pub(super) trace: Option<&'a TreeTrace>,
    /// `None` while nothing is searched for.
    pub(super) found: Option<HashSet<Id<Node>>>,
}

pub(super) fn wire(painter: &Painter, [from, to]: [Pos2; 2], stroke: Stroke) {
    let bend = vec2(0.0, ((to.y - from.y).abs() * 0.75).max(4.0));
    let points = [from, from + bend, to - bend, to];
    painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
}

impl GraphPainter<'_> {
    fn behaviors(&self) -> &Behaviors {
        &self.context.session.project().behaviors
    }

    fn status(&self, card: &Card) -> Option<Status> {
        self.trace?.activity(card.node.id).status
    }

    fn is_dimmed(&self, card: &Card) -> bool {
        self.found.as_ref().map_or(card.is_idle, |found| !found.contains(&card.node.id))
    }

    /// What stands for a card that is too small to read.
    pub(super) fn dot_color(&self, card: &Card) -> Color32 {
        let problem = self.problems.get(&card.node.id).map(|problems| theme::severity_color(problems[0].severity));
        match self.status(card).map(|status| node_text::status_badge(status).color).or(problem) {
            _ if self.selected.contains(&card.node.id) => theme::accent(),
            _ if self.is_dimmed(card) => theme::control(),
            color => color.unwrap_or(theme::text_disabled()),
        }
    }

    pub(super) fn paint(&self, ui: &Ui) {
        let painter = ui.painter_at(self.view.area);
        let view = self.view;
        let mut dots = egui::Mesh::default();
        // Wires that carry a result go over the others.
        for is_lit in [false, true] {
            for card in self.layout.cards.iter().filter(|card| self.status(card).is_some() == is_lit) {
                let Some(parent) = self.layout.parent_of(card) else { continue };
                let ends = [parent.rect.center_bottom(), card.rect.center_top()].map(|point| view.to_screen(point));
                let plain = if card.is_idle { theme::hover() } else { theme::text_disabled() };
                let color = self.status(card).map_or(plain, |status| node_text::status_badge(status).color);
                let width = if self.status(card) == Some(Status::Running) { 2.6 } else { 1.3 };
                if !Rect::from_two_pos(ends[0], ends[1]).intersects(view.area) {
                    continue;
                }
                if view.zoom > 0.15 {
                    wire(&painter, ends, Stroke::new(width, color));
                } else {
                    painter.line_segment(ends, (width / 2.0, color));
                }
            }
        }
        let shown = || self.layout.cards.iter().filter(|card| view.rect(card.rect.expand(40.0)).intersects(view.area));
        for card in shown() {
            let rect = view.rect(card.rect);
            if view.is_legible() {
                self.card(&painter, card, rect);
                self.describe(ui, card, rect);
            } else {
                let dot = Rect::from_center_size(rect.center(), rect.size().max(vec2(1.0, 2.0)));
                dots.add_colored_rect(dot, self.dot_color(card));
            }
        }
        painter.add(dots);
        for card in shown().filter(|_| view.is_legible()) {
            self.comment(&painter, card);
        }
    }

    fn card(&self, painter: &Painter, card: &Card, rect: Rect) {
        let behaviors = self.behaviors();
        let node = &*card.node;
        let view = self.view;
        let zoom = self.view.zoom;
        let mut painter = painter.clone();
        painter.rect_filled(rect, 5.0 * zoom, theme::well());
        if self.selected.contains(&node.id) {
            painter.rect_stroke(rect.expand(1.5), 6.0 * zoom, (2.0, theme::accent()), StrokeKind::Outside);
        }
        painter.set_opacity(if self.is_dimmed(card) { 0.4 } else { 1.0 });
        let problem = self.problems.get(&node.id).map(|problems| theme::severity_badge(problems[0].severity));
        let activity = self.trace.map(|trace| trace.activity(node.id)).unwrap_or_default();
        let status = activity.status.map(node_text::status_badge).map(|badge| (badge.icon, badge.color));
        let status = activity.halted.then_some((icon::STOP_CIRCLE, theme::event())).or(status);
        // During a run an edge says only what the node did, since a warning's colour is close to Running's.
        let edge = status
            .or(problem.filter(|_| self.trace.is_none()))
            .map_or(Stroke::NONE, |(_, color)| Stroke::new(1.5, color));
        painter.rect(rect, 5.0 * zoom, node_text::family_color(Family::of(behaviors, node)), edge, StrokeKind::Inside);

        let inside = rect.shrink2(vec2(7.0, 4.0) * zoom);
        let detail = node_text::detail(behaviors, node);
        let (upper, lower) = inside.split_top_bottom_at_fraction(if detail.is_empty() { 1.0 } else { 0.52 });
        let glyph = theme::icon_font(view.font(13.0), false);
        let glyph = painter.text(
            upper.left_center(),
            Align2::LEFT_CENTER,
            node_text::node_icon(behaviors, node),
            glyph,
            theme::text(),
        );
        let title = node_text::title(behaviors, node);
        let font = theme::strong_font(view.font(12.0));
        rows::elided(&painter, upper.with_min_x(glyph.right() + 4.0 * zoom), &title, font, theme::text_strong());
        rows::elided(&painter, lower, &detail, FontId::proportional(view.font(10.5)), theme::text());

        let small = theme::strong_font(view.font(9.5));
        if let Some((_, order)) = card.parent.filter(|(parent, _)| self.layout.cards[*parent].node.children.len() > 1) {
            painter.circle_filled(rect.center_top() - vec2(0.0, 3.0 * zoom), 0.72 * small.size, theme::hover());
            painter.text(
                rect.center_top() - vec2(0.0, 3.0 * zoom),
                Align2::CENTER_CENTER,
                order + 1,
                small.clone(),
                theme::text_strong(),
            );
        }
        if node.folded && !node.children.is_empty() {
            let pill =
                Rect::from_center_size(rect.center_bottom() + vec2(0.0, 5.0 * zoom), vec2(3.2, 1.5) * small.size);
            painter.rect_filled(pill, 8.0, theme::hover());
            painter.text(
                pill.center(),
                Align2::CENTER_CENTER,
                format!("+{}", node.children.len()),
                small,
                theme::text_strong(),
            );
        } else if *child_limits(behaviors, node).end() > 0 {
            painter.circle(rect.center_bottom(), 4.0 * zoom, theme::text_weak(), (1.0, theme::well()));
        }

        painter.set_opacity(1.0);
        let forced = self.context.session.play_mode.as_ref().and_then(|live| live.simulation.forced.get(&node.id));
        let left = [
            self.context.session.breakpoints.contains(&node.id).then_some((icon::PAUSE_CIRCLE, theme::event())),
            forced.map(|succeeds| (icon::PUSH_PIN, if *succeeds { theme::marker() } else { theme::error() })),
            node.disabled.then_some((icon::PROHIBIT, theme::text_weak())),
            node_text::guards(node).next().map(|_| (icon::SHIELD, theme::text_weak())),
        ];
        for (corner, way, badges) in [(rect.left_top(), 1.0, &left[..]), (rect.right_top(), -1.0, &[status, problem])] {
            for (place, (icon, color)) in (0_u8..).zip(badges.iter().flatten()) {
                let size = view.font(15.0);
                let middle = corner + vec2(way * size * (0.3 + f32::from(place)), -0.1 * size);
                painter.circle_filled(middle, 0.48 * size, theme::well());
                painter.text(middle, Align2::CENTER_CENTER, icon, theme::icon_font(size, true), *color);
            }
        }
    }

    /// Paints a node's comment: beside the card where there is room, and else a mark on it. The tooltip has all of it.
    fn comment(&self, painter: &Painter, card: &Card) {
        if card.node.comment.is_empty() {
            return;
        }
        let beside = card.rect.translate(vec2(card.rect.width() + 8.0, 0.0));
        let rect = self.view.rect(beside.with_max_x(beside.right() + 50.0));
        let view = self.view;
        if self.layout.cards.iter().any(|other| view.rect(other.rect).intersects(rect)) {
            let corner = view.to_screen(card.rect.right_bottom());
            let font = theme::icon_font(view.font(14.0), true);
            painter.text(corner - vec2(4.0, 0.0), Align2::CENTER_CENTER, icon::NOTE, font, theme::warning());
        } else {
            let font = FontId::proportional(view.font(10.5));
            let mut job =
                egui::text::LayoutJob::simple(card.node.comment.clone(), font, theme::text_weak(), rect.width());
            job.wrap.max_rows = 3;
            let text = painter.layout_job(job);
            painter.vline(rect.left(), rect.shrink(3.0).y_range(), (2.0, theme::warning().gamma_multiply(0.6)));
            painter.galley(rect.left_center() + vec2(6.0, -text.size().y / 2.0), text, theme::text_weak());
        }
    }

    /// Gives a card its accessible name and its tooltip.
    fn describe(&self, ui: &Ui, card: &Card, rect: Rect) {
        let behaviors = self.behaviors();
        let node = &*card.node;
        let response = ui.interact(rect.intersect(self.view.area), ui.id().with(node.id), Sense::hover());
        let name = || tr(messages::node_name(&node_text::title(behaviors, node)));
        response
            .widget_info(|| WidgetInfo::selected(WidgetType::Button, true, self.selected.contains(&node.id), name()));
        response.on_hover_ui(|ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.strong(node_text::kind_label(behaviors, node));
            ui.label(node_text::help(behaviors, node));
            let detail = Some(node_text::detail(behaviors, node))
                .filter(|detail| *detail != node_text::kind_label(behaviors, node));
            let idle = card.is_idle.then(|| tr!("node-card-inactive"));
            let lines = detail.into_iter().chain(node_text::guards(node)).chain([node.comment.clone()]).chain(idle);
            for line in lines.filter(|line| !line.is_empty()) {
                ui.weak(line);
            }
            for problem in self.problems.get(&node.id).into_iter().flatten() {
                ui.colored_label(theme::severity_color(problem.severity), tr(&problem.message));
            }
            if let Some(trace) = self.trace {
                ui.strong(trace.explain(&self.context.session, node.id));
            }
        });
    }
}
