//! Orbit, pan and zoom. They move a free view, and never the cut's camera.

use egui::{PointerButton, Response};
use glam::{Quat, Vec3};
use koma_core::document::Camera;

use super::screen::Screen;

const RADIANS_PER_POINT: f32 = 0.006;
const ZOOM_PER_POINT: f32 = 0.0025;
/// The steepest elevation, in radians. It is short of straight up and down, where the picture would spin.
const MAX_ELEVATION: f32 = 1.55;
/// The least and the greatest distance from the target, in metres.
const MIN_DISTANCE: f32 = 0.03;
const MAX_DISTANCE: f32 = 20_000.0;

/// A view that has both a camera and its subject in sight.
pub(crate) fn standing_back_from(camera: &Camera) -> Camera {
    let mut view = Camera::default();
    let reach = (camera.position - camera.target).length().max(3.0);
    view.target = camera.position.lerp(camera.target, 0.55);
    view.position =
        view.target + Quat::from_rotation_y(0.9) * ((camera.view().rotation * Vec3::Z).with_y(0.4)) * reach * 1.7;
    view
}

/// The view after this frame's input, if it moved. The left button is the gizmo's while `on_handle`.
pub(crate) fn navigate(response: &Response, screen: &Screen, from: &Camera, on_handle: bool) -> Option<Camera> {
    let (shift, scroll, pinch) =
        response.ctx.input(|input| (input.modifiers.shift, input.smooth_scroll_delta.y, input.zoom_delta()));
    let drag = response.drag_delta();
    let mut camera = from.clone();
    let turning =
        response.dragged_by(PointerButton::Secondary) || (response.dragged_by(PointerButton::Primary) && !on_handle);
    if drag != egui::Vec2::ZERO && (response.dragged_by(PointerButton::Middle) || (turning && shift)) {
        let step = screen.view.rotation
            * Vec3::new(-drag.x, drag.y, 0.0)
            * screen.metres_per_point(camera.position.distance(camera.target));
        camera.position += step;
        camera.target += step;
    } else if drag != egui::Vec2::ZERO && turning {
        orbit(&mut camera, drag * RADIANS_PER_POINT);
    }
    if response.hovered() && (scroll != 0.0 || pinch != 1.0) {
        let toward = response.hover_pos().map_or(screen.view.rotation * Vec3::NEG_Z, |pointer| screen.ray(pointer));
        zoom(&mut camera, toward, (-scroll * ZOOM_PER_POINT).exp() / pinch);
    }
    (camera != *from).then_some(camera)
}

fn orbit(camera: &mut Camera, radians: egui::Vec2) {
    let back = camera.view().rotation * Vec3::Z;
    let distance = camera.position.distance(camera.target).max(MIN_DISTANCE);
    let heading = back.x.atan2(back.z) - radians.x;
    let elevation = (back.y.clamp(-1.0, 1.0).asin() + radians.y).clamp(-MAX_ELEVATION, MAX_ELEVATION);
    camera.position =
        camera.target + Quat::from_rotation_y(heading) * Quat::from_rotation_x(-elevation) * Vec3::Z * distance;
}

/// Scales the view about the point under the pointer, at the target's depth, so that the point stays put.
fn zoom(camera: &mut Camera, toward: Vec3, factor: f32) {
    let distance = camera.position.distance(camera.target).max(f32::EPSILON);
    let factor = (distance * factor).clamp(MIN_DISTANCE, MAX_DISTANCE) / distance;
    let pivot = camera.position + toward * distance / toward.dot(camera.view().rotation * Vec3::NEG_Z);
    camera.position = pivot + (camera.position - pivot) * factor;
    camera.target = pivot + (camera.target - pivot) * factor;
}
