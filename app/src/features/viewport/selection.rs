//! Shows what is selected on the stage, and finds the room that it takes up.

use egui::Painter;
use glam::Vec3;
use koma_core::document::Item;
use koma_core::frame::{Figure, Frame};
use koma_core::model::Bounds;

use super::{crowds, guides};
use crate::session::Session;
use crate::ui::screen::Screen;
use crate::ui::{overlay, theme};

/// The pieces that an edge is drawn in, so that the part of it in front of the eye shows.
const EDGE_STEPS: u8 = 16;

/// The boxes round the selected actors, marks or node.
pub(super) fn bounds(session: &Session, figures: &[Figure]) -> Vec<Bounds> {
    if let Some(Item::SetNode(key)) = session.selection() {
        return session.posed_node(key).and_then(|node| Bounds::around(node.corners?)).into_iter().collect();
    }
    let bounds_of = |item: Item| match item {
        Item::Actor(actor) => crowds::bounds(session, actor)
            .or_else(|| figures.iter().find(|figure| figure.actor == Some(actor)).map(Figure::bounds)),
        // With room for someone to stand on it.
        Item::Mark(name) => session.mark(&name).map(|mark| Bounds::point(mark.position + Vec3::Y * 0.8).grown(0.9)),
        _ => None,
    };
    session
        .selected_on_stage()
        .into_iter()
        .chain(session.selected_actor().map(Item::Actor))
        .filter_map(bounds_of)
        .collect()
}

pub(super) fn paint(session: &Session, painter: &Painter, screen: &Screen, frame: &Frame) {
    if session.is_playing() && session.view.is_through_camera() {
        return;
    }
    // The guides mark the one that was selected last.
    let mut others = session.selected_on_stage();
    others.retain(|item| Some(item) != session.selection());
    for figure in frame
        .shot
        .figures
        .iter()
        .filter(|figure| figure.actor.is_some_and(|actor| others.contains(&Item::Actor(actor))))
    {
        guides::brackets(painter, screen, figure);
    }
    if let Some(Item::SetNode(key)) = session.selection()
        && let Some(corners) = session.posed_node(key).and_then(|node| node.corners)
    {
        for (corner, axis) in
            (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))).filter(|(corner, axis)| corner & axis == 0)
        {
            let point =
                |step: u8| corners[corner].lerp(corners[corner | axis], f32::from(step) / f32::from(EDGE_STEPS));
            overlay::line(
                painter,
                (0..=EDGE_STEPS).filter_map(|step| screen.to_screen(point(step))).collect(),
                theme::accent(),
            );
        }
    }
}
