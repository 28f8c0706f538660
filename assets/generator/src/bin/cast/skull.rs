//! The shape of a head, and the skin of its face.
//!
//! The head's space has its origin in the middle of the skull, the crown at one along Y and the sides at about one
//! along X.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};
use koma_generator::smoothstep;

use crate::atlas::{Texel, ToonTexture};
use crate::character::Character;
use crate::curve::{catmull_rom, parameter_at, squircle};
use crate::face::{Ellipse, FaceStyle};
use crate::mesh::{Facing, Mesh, Vertex, Weights};

pub(crate) const CHIN: f32 = -1.1;
const NOSE: f32 = -0.6;
/// The head is flatter than a ball, so that large eyes lie on the front of the face.
const SQUARENESS: f32 = 2.35;
/// Slices from the crown down: the height, the half-width, and where the front and the back are.
const SLICES: [[f32; 4]; 13] = [
    [1.0, 0.0, 0.0, 0.0],
    [0.92, 0.38, 0.36, -0.4],
    [0.7, 0.7, 0.67, -0.73],
    [0.4, 0.9, 0.85, -0.94],
    [0.1, 0.96, 0.91, -1.0],
    [-0.18, 0.95, 0.9, -0.96],
    [-0.42, 0.93, 0.89, -0.84],
    [-0.62, 0.875, 0.93, -0.62],
    [-0.79, 0.73, 0.92, -0.32],
    [-0.92, 0.53, 0.87, 0.0],
    [-1.02, 0.3, 0.83, 0.32],
    [-1.08, 0.12, 0.79, 0.56],
    [CHIN, 0.0, 0.71, 0.71],
];

fn nose(place: Vec2) -> f32 {
    let up = place.y - NOSE;
    0.1 * (-(place.x / 0.075).powi(2) - (up / if up > 0.0 { 0.13 } else { 0.055 }).powi(2)).exp()
}

impl FaceStyle {
    /// A slice's height, half-width, middle and half-depth.
    fn slice(&self, along: f32) -> [f32; 4] {
        let [height, width, front, back] = catmull_rom(&SLICES, along);
        [height, width * (1.0 - self.jaw * smoothstep(-0.25, -0.9, height)), front.midpoint(back), (front - back) / 2.0]
    }

    /// The front of the head, without the nose.
    fn depth(&self, place: Vec2) -> f32 {
        let [_, width, middle, depth] = self.slice(parameter_at(&SLICES, place.y));
        middle + depth * (1.0 - (place.x.abs() / width.max(1e-4)).powf(SQUARENESS)).max(0.0).powf(SQUARENESS.recip())
    }

    /// A point of the face, lifted off it or sunk into it. Its normal ignores the nose, which is drawn and not shaded.
    pub(crate) fn on_face(&self, place: Vec2, lift: f32) -> Vertex {
        let slope = Vec2::from(
            Vec2::AXES.map(|axis| (self.depth(place + axis * 0.005) - self.depth(place - axis * 0.005)) / 0.01),
        );
        let position = place.extend(self.depth(place) + nose(place) + lift);
        Vertex { normal: (-slope).extend(1.0).normalize(), ..head_vertex(position) }
    }

    /// The whole head, with holes for the patches that hold the eyes and the mouth. Each stands for its mirror image
    /// too.
    pub(crate) fn head(&self, patches: [Ellipse; 2]) -> Mesh {
        let mut head = Mesh::default();
        head.grid([60, 50], Facing::Outwards, |around, down| {
            // Most of the columns and rows go to the face.
            let turn = 2.0 * around - 1.0;
            let along = catmull_rom(&[[0.0], [0.36], [0.5], [0.64], [0.8], [1.0]], down)[0];
            let [x, z] = squircle(PI * turn * (0.42 + 0.58 * turn * turn), SQUARENESS);
            let [height, width, middle, depth] = self.slice(along);
            let place = Vec2::new(x * width, height);
            if z > 0.3 && (0.2..0.9).contains(&along) {
                self.on_face(place, 0.0)
            } else {
                head_vertex(place.extend(middle + z * depth))
            }
        });
        let is_under = |patch: Ellipse, place: Vec3| {
            place.z > 0.4 && ((Vec2::new(place.x.abs(), place.y) - patch.center) / patch.radii).length() < 0.98
        };
        let is_in_hole = |triangle: &[usize; 3]| {
            patches.iter().any(|&patch| triangle.iter().all(|&index| is_under(patch, head.vertices[index].position)))
        };
        head.triangles = head.triangles.iter().copied().filter(|triangle| !is_in_hole(triangle)).collect();
        head
    }
}

/// A vertex of the head. The skin's texture is projected from the front.
fn head_vertex(position: Vec3) -> Vertex {
    let round = smoothstep(0.62, 0.1, position.z).max(smoothstep(-0.95, -1.1, position.y));
    let alpha = (0.44 + 0.1 * smoothstep(0.1, 0.6, position.x.abs())).max(round);
    Vertex { alpha, ..Vertex::new(position, position.xy() * Vec2::new(0.4, -0.4) + 0.5, Weights::default()) }
}

/// The face's texture: rosy cheeks, and in the cartoon map the shadow of the fringe.
pub(crate) fn skin_texture(character: &Character) -> ToonTexture {
    let is_under_hair = |place: Vec2| {
        character.fringe.iter().flat_map(|edges| edges.array_windows()).any(|[above, below]| {
            let fraction = (above[0].y - place.y) / (above[0].y - below[0].y);
            let [left, right] = [0, 1].map(|edge| above[edge].lerp(below[edge], fraction).x);
            (0.0..=1.0).contains(&fraction) && (left..right).contains(&place.x)
        })
    };
    let style = &character.style;
    ToonTexture::painted(512, |uv| {
        let place = (uv - 0.5) / Vec2::new(0.4, -0.4);
        let cheek = ((place.with_x(place.x.abs()) - Vec2::new(0.56, -0.71)) / Vec2::new(0.26, 0.115)).length();
        // The lids stretch over the eyes, and would take a shadow with them.
        let is_shaded =
            place.y > 0.3 || (is_under_hair(place + Vec2::new(0.025, 0.085)) && style.distance_from_eye(place) > 1.0);
        Texel::flat(style.skin)
            .mixed(
                0xff8f8f,
                style.blush * smoothstep(1.0, 0.1, cheek) * smoothstep(0.9, 1.7, style.distance_from_eye(place)),
            )
            .shaded_if(is_shaded)
    })
}
