//! Takes what is dragged from the Assets panel, and shows where it would go.

use egui::{Response, Ui};
use koma_core::frame::Frame;

use super::guides;
use crate::services::EditorContext;
use crate::session::edits::{self, DropTarget, Placeable};
use crate::ui::overlay;
use crate::ui::screen::Screen;

/// What is let go on the sky, or near the horizon, lands at most so many metres away.
const MAX_DISTANCE: f32 = 12.0;

pub(super) fn show(context: &mut EditorContext, ui: &Ui, response: &Response, screen: &Screen, frame: &Frame) {
    let Some((placeable, pointer)) = response.dnd_hover_payload::<Placeable>().zip(ui.ctx().pointer_latest_pos())
    else {
        return;
    };
    let eye = screen.view.eye;
    let ray = screen.ray(pointer);
    let reach = (eye.y / -ray.y).clamp(0.0, f32::MAX);
    let ground =
        (eye + ray * if reach > 0.0 { reach.min(MAX_DISTANCE.max(4.0 * eye.y)) } else { MAX_DISTANCE }).with_y(0.0);
    // A box is easier to hit than a body, and cheap enough to try on every frame of a drag.
    let under_pointer = frame
        .shot
        .figures
        .iter()
        .filter(|figure| edits::receiving_actor(&context.session, &placeable, figure.actor).is_some())
        .filter_map(|figure| {
            let corners: Option<Vec<_>> =
                figure.bounds().corners().into_iter().map(|corner| screen.to_screen(corner)).collect();
            let rect = egui::Rect::from_points(&corners?);
            rect.contains(pointer).then(|| ((rect.center().x - pointer.x).abs(), figure))
        });
    let receiver = under_pointer.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, figure)| figure);
    let target = DropTarget { ground: Some(ground), actor: receiver.and_then(|figure| figure.actor) };
    let (action, is_possible) = edits::describe_placing(&context.session, &placeable, target.actor);
    overlay::set_drop_hint(ui, action);
    if is_possible && !placeable.is_scenery() {
        let middle = receiver.map_or(ground, |figure| figure.placement.translation.into());
        guides::ring(&ui.painter_at(response.rect), screen, middle);
    }
    if response.dnd_release_payload::<Placeable>().is_some() && is_possible {
        edits::place(&mut context.session, &placeable, target);
    }
}
