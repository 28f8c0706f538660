//! Tells walls and floors from leaves, glass and light, by what a model says of them.

use glam::{Vec2, Vec3};

use crate::base::Loaded;
use crate::base::words::spaced;
use crate::model::{AlphaMode, Image, Material, Mesh, Model, Primitive};

/// The most triangles of a primitive at which its texture's alpha is read.
const ALPHA_SAMPLES: usize = 200;
/// A surface that covers more than this share of what is behind it is opaque, whatever its alpha mode.
const OPAQUE_COVERAGE: f32 = 0.92;
/// What is built of see-through cards, and still stops a body.
const BARRIER_WORDS: [&str; 9] =
    [" fence", " rail", " grat", " gate", " glass", " window", " net ", "フェンス", "ガラス"];
const WATER_WORDS: [&str; 5] = [" water ", " river ", " ocean ", " lava ", "水面"];

/// What the triangles of one primitive are to bodies and to sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Surface {
    /// It stops a body.
    pub(super) is_solid: bool,
    /// It can be stood on, where it is level enough.
    pub(super) bears_weight: bool,
    /// It hides what is behind it, as leaves do and glass does not.
    pub(super) hides: bool,
    /// Its back is drawn too, and so may be the side that is stood on.
    pub(super) is_two_sided: bool,
}

/// The pixels of each image that gives a material its alpha.
pub(super) fn alpha_images(model: &Model) -> Vec<Option<Loaded<Image>>> {
    let gives_alpha = |index: usize| {
        let mut see_through = model.materials.iter().filter(|material| material.alpha != AlphaMode::Opaque);
        see_through.any(|material| material.base_texture.as_ref().is_some_and(|texture| texture.image == index))
    };
    let images = model.images.iter().enumerate();
    images.map(|(index, image)| Some(image.as_ref().filter(|_| gives_alpha(index))?.pixels())).collect()
}

impl Surface {
    /// `images` are the model's [`alpha_images`], and `corners` gives a triangle with +Y up.
    pub(super) fn of(
        model: &Model,
        mesh: &Mesh,
        primitive: &Primitive,
        images: &[Option<Loaded<Image>>],
        corners: impl Fn(&[u32; 3]) -> [Vec3; 3],
    ) -> Self {
        let material = &model.materials[primitive.material];
        let name = spaced(&material.name);
        let is_called = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let whole = Self {
            is_solid: true,
            bears_weight: !is_called(&WATER_WORDS),
            hides: true,
            is_two_sided: material.double_sided,
        };
        if material.alpha == AlphaMode::Opaque {
            return whole;
        }

        let triangles = mesh.indices_of(primitive).as_chunks::<3>().0;
        let mut area = f32::MIN_POSITIVE;
        let mut level_area = 0.0;
        let mut painted_area = 0.0;
        for triangle in triangles.iter().step_by(triangles.len().div_ceil(ALPHA_SAMPLES).max(1)) {
            let [a, b, c] = corners(triangle);
            let (normal, size) = (b - a).cross(c - a).normalize_and_length();
            area += size;
            level_area += if normal.y.abs() > 0.98 { size } else { 0.0 };
            painted_area += size * painted_alpha(material, mesh, triangle, images);
        }
        let is_uniform = painted_area / area > OPAQUE_COVERAGE;
        if is_uniform && material.colors.base.w > OPAQUE_COVERAGE {
            return whole;
        }
        let is_cut_out = matches!(material.alpha, AlphaMode::Mask { .. });
        // A pane is see-through all over, and a grating lies level. What is left is leaves, grass, decals and light.
        let is_pane = is_uniform && material.colors.base.w > 0.02;
        let is_grating = is_cut_out && level_area / area > 0.8;
        Self { is_solid: is_pane || is_grating || is_called(&BARRIER_WORDS), hides: is_cut_out, ..whole }
    }
}

/// The mean alpha that a triangle has from its vertices and its texture.
fn painted_alpha(material: &Material, mesh: &Mesh, triangle: &[u32; 3], images: &[Option<Loaded<Image>>]) -> f32 {
    const WEIGHTS: [[f32; 3]; 4] = [[0.34, 0.33, 0.33], [0.8, 0.1, 0.1], [0.1, 0.8, 0.1], [0.1, 0.1, 0.8]];
    let vertices = triangle.map(|index| &mesh.vertices[index as usize]);
    let of_vertices = vertices.iter().map(|vertex| f32::from(vertex.color[3]) / 65535.0).sum::<f32>() / 3.0;
    let Some(texture) = &material.base_texture else { return of_vertices };
    let Some(image) = images[texture.image].as_ref().filter(|image| !image.pixels.is_empty()) else {
        return of_vertices;
    };
    let alpha_at = |weights: &[f32; 3]| {
        let uv: Vec2 = vertices.iter().zip(weights).map(|(vertex, weight)| vertex.uvs[texture.uv_set] * weight).sum();
        let uv = texture.transform.transform_point2(uv).fract_gl();
        let column = ((uv.x * image.width as f32) as usize).min(image.width as usize - 1);
        let row = ((uv.y * image.height as f32) as usize).min(image.height as usize - 1);
        f32::from(image.pixels[4 * (row * image.width as usize + column) + 3]) / 255.0
    };
    of_vertices * WEIGHTS.iter().map(alpha_at).sum::<f32>() / WEIGHTS.len() as f32
}
