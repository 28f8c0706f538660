//! Selects all that a box is drawn round.

use egui::{Painter, PointerButton, Pos2, Rect, Response, StrokeKind};
use koma_core::document::Item;

use super::TimelinePanel;
use crate::services::EditorContext;
use crate::ui::theme;

pub(super) struct BoxSelection {
    origin: Pos2,
    /// What was selected, if the box adds to it.
    kept: Vec<Item>,
}

/// Starts a box when an empty stretch is dragged on.
pub(super) fn watch(panel: &mut TimelinePanel, context: &mut EditorContext, empty: &Response) {
    let (origin, adds) = empty.ctx.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
    if let Some(origin) = origin.filter(|_| empty.drag_started_by(PointerButton::Primary)) {
        let kept = context.session.selected().iter().filter(|item| adds && item.is_timed()).cloned().collect();
        panel.box_selection = Some(BoxSelection { origin, kept });
    }
}

/// Call it once the lanes have been drawn. The selection is made on letting go, since it can change the lanes.
pub(super) fn follow(panel: &mut TimelinePanel, context: &mut EditorContext, painter: &Painter) {
    let (pointer, held) = painter.ctx().input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()));
    let Some((mut box_selection, pointer)) = panel.box_selection.take().zip(pointer) else { return };
    let area = Rect::from_two_pos(box_selection.origin, pointer);
    let caught =
        panel.drawn.iter().filter(|(rect, item)| area.intersects(*rect) && !context.session.scene().is_locked(item));
    if held {
        painter.rect(area, 0.0, theme::accent().gamma_multiply(0.12), (1.0, theme::accent()), StrokeKind::Inside);
        for (rect, _) in caught {
            painter.rect_stroke(*rect, theme::RADIUS, (1.5, theme::accent()), StrokeKind::Inside);
        }
        panel.box_selection = Some(box_selection);
    } else {
        let new: Vec<Item> =
            caught.map(|(_, item)| item.clone()).filter(|item| !box_selection.kept.contains(item)).collect();
        box_selection.kept.extend(new);
        context.session.select(box_selection.kept);
    }
}
