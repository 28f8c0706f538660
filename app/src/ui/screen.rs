//! The mapping between the world and points on the screen.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, vec2};
use glam::{Vec2, Vec3};
use koma_core::base::View;
use koma_core::document::Camera;

const MARGIN: f32 = 8.0;

pub(crate) struct Screen {
    /// Where the picture is drawn.
    pub(crate) rect: Rect,
    /// The part of it that a camera with this view would film.
    pub(crate) gate: Rect,
    pub(crate) view: View,
}

impl Screen {
    /// A free view fills the area, and shows in its gate just what the camera's view would.
    pub(crate) fn new(area: Rect, aspect: f32, camera: &Camera, is_free: bool, pixels_per_point: f32) -> Self {
        let room = area.shrink(MARGIN);
        let height = (room.width() / aspect).min(room.height());
        let gate = Rect::from_center_size(room.center(), vec2(height * aspect, height).max(vec2(2.0, 2.0)))
            .round_to_pixels(pixels_per_point);
        let rect = if is_free { area.round_to_pixels(pixels_per_point) } else { gate };
        let mut view = camera.view();
        view.lens *= gate.size().max_elem() / rect.size().max_elem();
        Self { rect, gate, view }
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.rect.aspect_ratio()
    }

    /// `None` behind the eye.
    pub(crate) fn to_screen(&self, point: Vec3) -> Option<Pos2> {
        let place = self.view.project(point, self.aspect())?;
        Some(self.rect.center() + vec2(place.x, -place.y) * self.rect.size() / 2.0)
    }

    /// The unit direction from the eye through a point on the screen.
    pub(crate) fn ray(&self, position: Pos2) -> Vec3 {
        let place = (position - self.rect.center()) * 2.0 / self.rect.size();
        self.view.ray(Vec2::new(place.x, -place.y), self.aspect())
    }

    /// The point under a place on the screen that is as far in front of the eye as another.
    pub(crate) fn at_depth_of(&self, point: Vec3, position: Pos2) -> Vec3 {
        let forwards = self.view.rotation * Vec3::NEG_Z;
        let ray = self.ray(position);
        self.view.eye + ray * (point - self.view.eye).dot(forwards) / ray.dot(forwards)
    }

    /// What one point on the screen spans, in metres, at a distance from the eye.
    pub(crate) fn metres_per_point(&self, distance: f32) -> f32 {
        2.0 * distance * self.view.half_extent(self.aspect()).y / self.rect.height()
    }
}
