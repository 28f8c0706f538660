//! The selected prop's seats and grip, each with a handle that slides over the prop.

use egui::{Align2, Ui};
use glam::Vec3;
use koma_authoring::direct::point_in_space;
use koma_core::document::PropMarkKind;
use koma_core::frame::Frame;

use super::ViewportPanel;
use super::handles::{self, POINT_RADIUS, Spot};
use crate::services::EditorContext;
use crate::ui::screen::Screen;
use crate::ui::{icon, theme, tr};

pub(super) fn show(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    ui: &Ui,
    screen: &Screen,
    frame: &Frame,
) -> Option<()> {
    let session = &mut context.session;
    let prop = session.selected_actor().filter(|_| panel.shows_prop_marks && !session.is_playing())?;
    let figure = frame.shot.figures.iter().find(|figure| figure.actor == Some(prop))?;
    let painter = ui.painter_at(screen.rect);
    for &kind in PropMarkKind::ALL {
        let (marks, _) = session.prop_marks(prop, kind)?;
        // A seat shows the way that it faces, and a grip the way of the thumb.
        let (symbol, axis, metres) = match kind {
            PropMarkKind::Seat => (icon::ARMCHAIR, Vec3::Z, 0.35),
            PropMarkKind::Grip => (icon::HAND_GRABBING, Vec3::Y, 0.12),
        };
        for (index, mark) in marks.iter().enumerate() {
            let space = figure.placement * mark.place().to_affine();
            let point = Vec3::from(space.translation);
            let tip = point + space.transform_vector3(axis).normalize_or_zero() * metres;
            handles::paint_path(&painter, screen, &[point, tip], theme::PLAN_PATH);
            let spot = Spot::at(ui.id().with((kind, index)), screen, point, POINT_RADIUS);
            let name = format!("{} {}", tr(kind.label()), index + 1);
            let Some(handle) = panel.points.point(ui, screen, spot, &name) else { continue };
            handle.paint(&painter, theme::PLAN_PATH, "", false);
            painter.text(handle.center, Align2::CENTER_CENTER, symbol, theme::icon_font(11.0, true), theme::PLAN_SHADE);
            let Some(pointer) = handle.moved_to else { continue };
            // A seat lies on the surface, but a grip is inside what is held.
            let ray = session.ray(screen, pointer);
            let on_surface = figure.hit(ray.origin, ray.direction).filter(|_| kind == PropMarkKind::Seat);
            let to = on_surface
                .map_or_else(|| screen.at_depth_of(point, pointer), |distance| ray.origin + ray.direction * distance);
            let mut moved = marks.clone();
            moved[index].position = point_in_space(figure.placement, to);
            session.set_prop_marks(label!("move-a-point"), handles::gesture(), prop, kind, moved);
        }
    }
    Some(())
}
