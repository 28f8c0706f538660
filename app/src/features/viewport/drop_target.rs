//! Takes what is dragged from the Assets panel, and shows where it would go.

use egui::{Response, Ui};
use koma_core::frame::Frame;
use koma_core::geometry::Owner;

use super::guides;
use crate::services::{EditorContext, scenery};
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
    let nearby =
        (eye + ray * if reach > 0.0 { reach.min(MAX_DISTANCE.max(4.0 * eye.y)) } else { MAX_DISTANCE }).with_y(0.0);
    let surfaces = context.session.surfaces();
    let pointer_ray = context.session.ray(screen, pointer);
    let is_on_something = surfaces.cast(pointer_ray).is_some_and(|hit| hit.owner != Owner::Floor);
    let surface = surfaces.resting_place(pointer_ray, placeable.support(&context.session));
    let ground = surface.filter(|_| is_on_something).unwrap_or(nearby);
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
    if is_possible && placeable.scenery().is_none() {
        let middle = receiver.map_or(ground, |figure| figure.placement.translation.into());
        guides::ring(&ui.painter_at(response.rect), screen, middle);
    }
    if response.dnd_release_payload::<Placeable>().is_some() && is_possible {
        scenery::place(context, &placeable, target);
    }
}
