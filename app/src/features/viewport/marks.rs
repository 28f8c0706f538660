//! The set's marks in the picture: a ring on the floor, an arrow for the facing, and a badge with the kind and the name.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use glam::{Quat, Vec3};
use koma_core::document::{ClipId, Item, SetMark};

use super::ViewportPanel;
use crate::session::{Session, names};
use crate::ui::screen::Screen;
use crate::ui::strings::BuiltIn;
use crate::ui::{overlay, theme};

/// The size of a mark's badge, in points.
const BADGE_RADIUS: f32 = 9.0;
/// The least size of its ring, in metres.
const RING_RADIUS: f32 = 0.25;
/// Metres. A mark that lies no deeper than this behind a surface, as a seat's does under its desk, is still drawn.
const SEEN_THROUGH: f32 = 1.5;

/// The marks that are drawn, the nearest first. The camera's view is kept clear of them until the set, a mark or a walk is selected.
pub(super) fn shown(panel: &ViewportPanel, session: &Session, screen: &Screen) -> Vec<SetMark> {
    let selected = session.selected_on_stage();
    let is_wanted = session.view.is_free
        || selected.iter().any(|item| matches!(item, Item::Mark(_)))
        || matches!(
            session.selection(),
            Some(Item::Set | Item::Variant(_) | Item::Clip(_, ClipId::Walk(_) | ClipId::Action(_)))
        );
    if !is_wanted || (session.is_playing() && session.view.is_through_camera()) {
        return Vec::new();
    }
    let eye = screen.view.eye;
    let is_in_sight = |mark: &SetMark| {
        let point = screen.to_screen(mark.position).filter(|point| screen.rect.contains(*point));
        point.is_some_and(|point| {
            let hit = session.surfaces().cast(session.ray(screen, point));
            hit.is_none_or(|hit| hit.point.distance(eye) + SEEN_THROUGH > mark.position.distance(eye))
        })
    };
    let mut marks = session.marks();
    marks.retain(|mark| selected.contains(&Item::Mark(mark.name.clone())) || (!panel.hides_marks && is_in_sight(mark)));
    marks.sort_by(|a, b| a.position.distance(eye).total_cmp(&b.position.distance(eye)));
    marks
}

pub(super) fn mark_at(panel: &ViewportPanel, session: &Session, screen: &Screen, pointer: Pos2) -> Option<Item> {
    let is_under_pointer = |mark: &SetMark| {
        screen.to_screen(mark.position).is_some_and(|point| point.distance(pointer) < BADGE_RADIUS + 2.0)
    };
    shown(panel, session, screen).into_iter().find(is_under_pointer).map(|mark| Item::Mark(mark.name))
}

pub(super) fn paint(panel: &ViewportPanel, session: &Session, painter: &Painter, screen: &Screen) {
    let selected = session.selected_on_stage();
    let is_selected = |mark: &SetMark| selected.contains(&Item::Mark(mark.name.clone()));
    let mut marks = shown(panel, session, screen);
    marks.sort_by_key(|mark| !is_selected(mark));
    // A name that would lie over a nearer one is left out.
    let mut labels: Vec<Rect> = Vec::new();
    for mark in &marks {
        let Some(middle) = screen.to_screen(mark.position) else { continue };
        let color = if is_selected(mark) { theme::accent() } else { theme::marker() };
        // From afar the ring would be lost under the badge.
        let radius =
            RING_RADIUS.max(2.0 * BADGE_RADIUS * screen.metres_per_point(screen.view.eye.distance(mark.position)));
        let on_floor = |degrees: f32, metres: f32| {
            screen.to_screen(
                mark.position + Quat::from_rotation_y((mark.heading + degrees).to_radians()) * Vec3::Z * metres,
            )
        };
        // A ring that is drawn out to a point, the way that the mark faces.
        let ring = (3..=21).map(|step| on_floor(15.0 * step as f32, radius));
        let tip = on_floor(0.0, 1.8 * radius);
        if let Some(outline) = [tip].into_iter().chain(ring).chain([tip]).collect() {
            overlay::line(painter, outline, color);
        }
        painter.circle(middle, BADGE_RADIUS, theme::scrim(), (1.0, color));
        painter.text(middle, Align2::CENTER_CENTER, names::mark_icon(mark.kind), theme::icon_font(11.0, true), color);

        let name = BuiltIn::Mark.name(&mark.name);
        let size = painter.layout_no_wrap(name.clone(), theme::small_font(), color).size();
        // Under the gizmo, for one that has it.
        let corner = middle + vec2(0.0, if is_selected(mark) { 42.0 } else { BADGE_RADIUS + 7.0 });
        let label = Align2::CENTER_TOP.anchor_size(corner, size).expand2(vec2(7.0, 4.0));
        if labels.iter().all(|other| !other.intersects(label)) {
            overlay::badge(painter, Align2::CENTER_TOP, corner, name);
            labels.push(label);
        }
    }
}
