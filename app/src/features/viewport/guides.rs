//! What is painted over the picture and never exported.

use egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, vec2};
use glam::{Vec2, Vec3};
use koma_core::document::Item;
use koma_core::frame::{Figure, Frame};

use super::{ViewportPanel, top_view};
use crate::services::EditorContext;
use crate::ui::overlay::{badge, line};
use crate::ui::screen::Screen;
use crate::ui::{body_guides, icon, theme};

/// The size of the camera's badge, in points.
pub(super) const CAMERA_RADIUS: f32 = 13.0;

pub(super) fn paint(
    panel: &ViewportPanel,
    context: &EditorContext,
    painter: &Painter,
    screen: &Screen,
    frame: &Frame,
    pointer: Option<Pos2>,
) {
    if context.session.is_playing() && context.session.view.is_through_camera() {
        return;
    }
    if let Some(Item::Actor(actor)) = context.session.selection().filter(|_| !top_view::has_handles(&context.session)) {
        let selected = frame.shot.figures.iter().filter(|figure| figure.actor == Some(*actor));
        for figure in selected {
            brackets(&painter.with_clip_rect(screen.rect), screen, figure);
        }
    }
    let inside = painter.with_clip_rect(screen.rect);
    if let Some(figure) = posed_figure(panel, context, frame) {
        let selected = if let Some(Item::Bone(_, key)) = context.session.selection() {
            figure.model.bone_with_key(key)
        } else {
            None
        };
        body_guides::skeleton(&inside, screen, figure, selected, pointer);
    } else if panel.shows_bones {
        badge(painter, Align2::CENTER_TOP, screen.rect.center_top() + vec2(0.0, 16.0), tr!("viewport-pose-hint"));
    }
    if let Some(Item::Gaze(actor)) = context.session.selection() {
        let player = context.session.player();
        let moment = context.session.moment();
        if let Some(figure) = player.pure_figure(&moment, *actor) {
            body_guides::gaze(
                &inside,
                screen,
                &figure,
                &context.session.state().actor(*actor).gaze,
                player.gaze_target(&moment, *actor),
            );
        }
    }
    if context.session.view.top().is_some() {
        badge(painter, Align2::LEFT_TOP, screen.rect.left_top() + vec2(16.0, 16.0), tr!("command-top-view"));
    } else if !context.session.view.is_through_camera() {
        painter.rect_stroke(screen.gate, 0.0, (1.0, Color32::from_black_alpha(70)), StrokeKind::Outside);
        camera(context, painter, screen);
        badge(painter, Align2::LEFT_TOP, screen.rect.left_top() + vec2(16.0, 16.0), tr!("free-view"));
    }
}

/// The figure whose bones are shown.
fn posed_figure<'a>(panel: &ViewportPanel, context: &EditorContext, frame: &'a Frame) -> Option<&'a Figure> {
    let is_posing = panel.shows_bones || matches!(context.session.selection(), Some(Item::Bone(..)));
    let actor = context.session.selected_actor().filter(|_| is_posing)?;
    frame.shot.figures.iter().find(|figure| figure.actor == Some(actor))
}

pub(super) fn bone_at(
    panel: &ViewportPanel,
    context: &EditorContext,
    screen: &Screen,
    frame: &Frame,
    pointer: Pos2,
) -> Option<Item> {
    let figure = posed_figure(panel, context, frame)?;
    Some(Item::Bone(figure.actor?, figure.model.bone_key(body_guides::joint_at(screen, figure, pointer)?)))
}

/// Marks a place on the ground.
pub(super) fn ring(painter: &Painter, screen: &Screen, middle: Vec3) {
    let points = (0..=32).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 32.0) * 0.35);
    line(
        painter,
        points.filter_map(|point| screen.to_screen(middle + Vec3::new(point.x, 0.0, point.y))).collect(),
        theme::accent(),
    );
}

/// Marks the corners of the rectangle round a figure.
pub(super) fn brackets(painter: &Painter, screen: &Screen, figure: &Figure) {
    let Some(points) =
        figure.bounds().corners().into_iter().map(|corner| screen.to_screen(corner)).collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let rect = Rect::from_points(&points).intersect(screen.rect.shrink(4.0));
    if !rect.is_positive() {
        return;
    }
    let arm = (rect.size().min_elem() / 4.0).min(14.0);
    for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
        let inward = rect.center() - corner;
        line(
            painter,
            vec![corner + vec2(arm.copysign(inward.x), 0.0), corner, corner + vec2(0.0, arm.copysign(inward.y))],
            theme::accent(),
        );
    }
}

/// The cut's camera, with the pyramid of what it sees.
fn camera(context: &EditorContext, painter: &Painter, screen: &Screen) {
    let camera = context.session.camera();
    let aspect = context.session.scene().aspect();
    let view = camera.view();
    let distance = camera.position.distance(screen.view.eye);
    // From the camera's own place, or nearly, it would only clutter the picture.
    let Some(eye) = screen.to_screen(view.eye).filter(|_| distance > 0.4 * screen.view.eye.distance(camera.target))
    else {
        return;
    };
    let color = if context.session.selection() == Some(&Item::Camera) { theme::accent() } else { theme::text_strong() };
    let depth = screen.metres_per_point(distance) * 70.0;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(Vec2::from);
    let corners: Vec<Pos2> = corners
        .into_iter()
        .filter_map(|corner| screen.to_screen(view.eye + view.ray(corner, aspect) * depth))
        .collect();
    for &corner in corners.iter().skip(1) {
        line(painter, vec![eye, corner], color);
    }
    line(painter, corners, color);
    painter.circle(eye, CAMERA_RADIUS, theme::scrim(), (1.5, color));
    painter.text(eye, Align2::CENTER_CENTER, icon::VIDEO_CAMERA, theme::icon_font(15.0, true), color);
}
