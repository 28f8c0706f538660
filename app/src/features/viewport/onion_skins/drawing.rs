//! Draws ghosts as tinted outlines, from depth maps that are made on the CPU. Only faint lines show through the actor.

use egui::{Color32, ColorImage, Rect, pos2};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use koma_core::base::View;
use koma_core::frame::Figure;

/// The most pixels that are drawn. Fewer than that are drawn finer than the screen, which smooths the lines.
const MAX_PIXELS: f32 = 500_000.0;
const MAX_FINENESS: f32 = 2.0;
/// The width of a line, in pixels of the screen.
const LINE_WIDTH: f32 = 1.5;
/// The opacity of a ghost's inside.
const FILL: f32 = 0.26;
/// The opacity of a line that the actor covers.
const COVERED_LINE: f32 = 0.55;
/// A step in depth of this share of a figure's size is an edge, as that of an arm in front of the chest is.
const EDGE_SHARE: f32 = 0.03;
/// Metres. Triangles that come nearer to the eye are left out.
const NEAR: f32 = 0.02;

pub(super) struct Ghost {
    pub(super) figure: Figure,
    pub(super) color: Color32,
}

/// The part of a picture that is drawn.
struct Canvas<'a> {
    view: &'a View,
    aspect: f32,
    /// From zero to one, with Y downwards.
    min: Vec2,
    max: Vec2,
    pixels: UVec2,
}

/// The ghosts, later ones on top, with the part of the picture that they cover. `size` is the picture's, in pixels.
pub(super) fn draw(
    ghosts: &[Ghost],
    present: Option<&Figure>,
    view: &View,
    size: egui::Vec2,
) -> Option<(ColorImage, Rect)> {
    let size = Vec2::new(size.x, size.y);
    let canvas = Canvas::around(ghosts, view, size)?;
    let fineness = canvas.pixels.x as f32 / ((canvas.max.x - canvas.min.x) * size.x);
    let line = (LINE_WIDTH * fineness).round().max(1.0) as usize;
    let [width, height] = canvas.pixels.to_array().map(|side| side as usize);
    let now = present.map(|figure| canvas.depths(figure));
    let mut image = ColorImage::filled([width, height], Color32::TRANSPARENT);
    for Ghost { figure, color } in ghosts {
        let depths = canvas.depths(figure);
        let edge = EDGE_SHARE * figure.bounds().size().max_element();
        let fill = color.gamma_multiply(FILL);
        let is_edge = |depths: &[f32], index: usize| {
            let x = index % width;
            let y = index / width;
            let is_behind = |other: usize| depths[other] > depths[index] + edge;
            (x >= line && is_behind(index - line))
                || (x + line < width && is_behind(index + line))
                || (y >= line && is_behind(index - line * width))
                || (y + line < height && is_behind(index + line * width))
        };
        for (index, &depth) in depths.iter().enumerate().filter(|(_, depth)| depth.is_finite()) {
            let covering = now.as_deref().filter(|now| now[index] < depth + edge);
            let paint = match (covering, is_edge(&depths, index)) {
                (None, true) => *color,
                (None, false) => fill,
                // A line that the actor has too shows no movement.
                (Some(now), true) if !is_edge(now, index) => color.gamma_multiply(COVERED_LINE),
                (Some(_), _) => continue,
            };
            image.pixels[index] = image.pixels[index].blend(paint);
        }
    }
    Some((image, Rect::from_min_max(pos2(canvas.min.x, canvas.min.y), pos2(canvas.max.x, canvas.max.y))))
}

impl<'a> Canvas<'a> {
    /// `None` if no ghost is in the picture.
    fn around(ghosts: &[Ghost], view: &'a View, size: Vec2) -> Option<Self> {
        let aspect = size.x / size.y;
        let mut min = Vec2::ONE;
        let mut max = Vec2::ZERO;
        for corner in ghosts.iter().flat_map(|ghost| ghost.figure.bounds().grown(0.05).corners()) {
            // A box that reaches behind the eye may cover any of the picture.
            let place = view.project(corner, aspect).map(|place| place * Vec2::new(0.5, -0.5) + 0.5);
            min = min.min(place.unwrap_or(Vec2::ZERO)).max(Vec2::ZERO);
            max = max.max(place.unwrap_or(Vec2::ONE)).min(Vec2::ONE);
        }
        let covered = Some((max - min) * size).filter(|covered| covered.min_element() >= 1.0)?;
        let fineness = (MAX_PIXELS / covered.element_product()).sqrt().min(MAX_FINENESS);
        Some(Self { view, aspect, min, max, pixels: (covered * fineness).ceil().as_uvec2() })
    }

    /// How far in front of the eye a figure is at each pixel, in metres. It is infinite where the figure is not.
    fn depths(&self, figure: &Figure) -> Vec<f32> {
        let model = &figure.model;
        let to_view = self.view.world_to_view();
        let to_picture = Vec2::new(0.5, -0.5) / self.view.half_extent(self.aspect);
        let to_pixels = self.pixels.as_vec2() / (self.max - self.min);
        let project = |point: Vec3| {
            let local = to_view.transform_point3(point);
            ((local.xy() / -local.z * to_picture + 0.5 - self.min) * to_pixels).extend(-local.z)
        };
        let mut depths = vec![f32::INFINITY; self.pixels.element_product() as usize];
        for part in figure.shown_parts() {
            let points: Vec<Vec3> =
                model.deform(part, &figure.world, &figure.weights).into_iter().map(project).collect();
            for corners in model.meshes[part.mesh].indices.as_chunks::<3>().0 {
                self.fill(corners.map(|corner| points[corner as usize]), &mut depths);
            }
        }
        depths
    }

    /// Each corner is a place in pixels and a depth.
    fn fill(&self, [a, b, c]: [Vec3; 3], depths: &mut [f32]) {
        let area = (b - a).xy().perp_dot((c - a).xy());
        let min = a.min(b).min(c);
        if min.z < NEAR || !area.is_normal() {
            return;
        }
        // The pixels whose middles the triangle's box holds.
        let from = min.xy().round().as_uvec2();
        let to = a.max(b).max(c).xy().round().as_uvec2().min(self.pixels);
        for y in from.y..to.y {
            for x in from.x..to.x {
                let right = x as f32 + 0.5 - a.x;
                let down = y as f32 + 0.5 - a.y;
                let of_b = (right * (c.y - a.y) - down * (c.x - a.x)) / area;
                let of_c = (down * (b.x - a.x) - right * (b.y - a.y)) / area;
                if of_b >= 0.0 && of_c >= 0.0 && of_b + of_c <= 1.0 {
                    let depth = &mut depths[(y * self.pixels.x + x) as usize];
                    *depth = depth.min(1.0 / ((1.0 - of_b - of_c) / a.z + of_b / b.z + of_c / c.z));
                }
            }
        }
    }
}
