//! A material as `surface.wgsl` takes it: a uniform, and the switches that choose a pipeline.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2, Vec3, Vec4};
use koma_core::model::{AlphaMode, MaterialColors, OutlineWidth, Shading, TextureUse};
use koma_core::play::Figure;

use crate::assets::{SLOTS, slots};

const BASE: usize = 0;
const SHADE: usize = 1;
const MATCAP: usize = 3;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Placement {
    matrix: [f32; 4],
    offset: Vec2,
    uv_set: f32,
    strength: f32,
}

/// As `Material` in `surface.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaterialUniform {
    base: Vec4,
    shade: Vec3,
    cutoff: f32,
    emission: Vec3,
    shift: f32,
    matcap: Vec3,
    toony: f32,
    rim: Vec3,
    gi_equalization: f32,
    outline: Vec3,
    outline_lighting_mix: f32,
    rim_power: f32,
    rim_lift: f32,
    rim_lighting_mix: f32,
    uv_rotation: f32,
    uv_scroll: Vec2,
    outline_metres: f32,
    outline_share: f32,
    placements: [Placement; SLOTS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Coverage {
    Opaque,
    Masked,
    BlendedWithDepth,
    Blended,
}

/// All that tells one pipeline from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    textures: u32,
    shading: u32,
    shade_is_base: bool,
    moves_uvs: bool,
    has_rim: bool,
    pub(super) coverage: Coverage,
    pub(super) double_sided: bool,
    pub(super) flat: bool,
    pub(super) mirrored: bool,
    pub(super) outline: bool,
}

impl Variant {
    pub(super) fn constants(&self) -> [(&'static str, f64); 8] {
        [
            ("TEXTURES", self.textures.into()),
            ("SHADING", self.shading.into()),
            ("ALPHA", (self.coverage.min(Coverage::BlendedWithDepth) as u8).into()),
            ("SHADE_IS_BASE", self.shade_is_base.into()),
            ("MOVES_UVS", self.moves_uvs.into()),
            ("HAS_RIM", self.has_rim.into()),
            ("FLAT", self.flat.into()),
            ("OUTLINE", self.outline.into()),
        ]
    }
}

pub(super) struct PreparedMaterial {
    pub(super) uniform: MaterialUniform,
    pub(super) variant: Variant,
    /// Orders blended surfaces within a figure.
    pub(super) queue: i32,
    pub(super) has_outline: bool,
}

/// One of a figure's materials, with its expressions applied and its UV animation at `seconds`.
pub(super) fn prepare(figure: &Figure, index: usize, seconds: f64) -> PreparedMaterial {
    let (material, colors) = (&figure.model.materials[index], &figure.colors[index]);
    let mut textures = slots(&figure.model, material);
    let shade_is_base = textures[SHADE] == textures[BASE];
    textures[SHADE].take_if(|_| shade_is_base);
    let (coverage, cutoff, queue) = match material.alpha {
        AlphaMode::Mask { cutoff } => (Coverage::Masked, cutoff, 0),
        AlphaMode::Blend { writes_depth: true, queue } => (Coverage::BlendedWithDepth, 0.0, queue),
        AlphaMode::Blend { writes_depth: false, queue } => (Coverage::Blended, 0.0, queue),
        _ => (Coverage::Opaque, 0.0, 0),
    };
    let mut uniform = MaterialUniform {
        base: colors.base,
        shade: colors.shade,
        emission: colors.emission,
        matcap: colors.matcap,
        rim: colors.rim,
        outline: colors.outline,
        cutoff,
        placements: textures.map(|texture| texture.map(|texture| placement(texture, colors)).unwrap_or_default()),
        ..MaterialUniform::default()
    };
    if let Some(toon) = material.toon() {
        (uniform.shift, uniform.toony, uniform.gi_equalization) = (toon.shift, toon.toony, toon.gi_equalization);
        (uniform.rim_power, uniform.rim_lift) = (toon.rim_power.max(0.0), toon.rim_lift);
        uniform.rim_lighting_mix = toon.rim_lighting_mix;
        (uniform.uv_scroll, uniform.uv_rotation) =
            (toon.scroll_speed * seconds as f32, toon.rotation_speed * seconds as f32);
        if let Some(outline) = &toon.outline {
            uniform.outline_lighting_mix = outline.lighting_mix;
            match outline.width {
                OutlineWidth::Metres(metres) => {
                    uniform.outline_metres = metres * figure.placement.matrix3.x_axis.length()
                }
                OutlineWidth::Picture(share) => uniform.outline_share = share,
                _ => {}
            }
        }
    }
    let animates = material.toon().is_some_and(|toon| toon.scroll_speed != Vec2::ZERO || toon.rotation_speed != 0.0);
    let variant = Variant {
        textures: textures.iter().enumerate().map(|(slot, texture)| u32::from(texture.is_some()) << slot).sum(),
        shading: match material.shading {
            Shading::Unlit => 1,
            Shading::Toon(_) => 2,
            _ => 0,
        },
        shade_is_base,
        moves_uvs: animates
            || (colors.uv_offset, colors.uv_scale) != Default::default()
            || textures.iter().flatten().any(|texture| texture.uv_set > 0 || texture.transform != Affine2::IDENTITY),
        has_rim: colors.rim != Vec3::ZERO || textures[MATCAP].is_some(),
        coverage,
        double_sided: material.double_sided,
        flat: false,
        mirrored: false,
        outline: false,
    };
    PreparedMaterial {
        variant,
        queue,
        has_outline: uniform.outline_metres > 0.0 || uniform.outline_share > 0.0,
        uniform,
    }
}

fn placement(texture: TextureUse, colors: &MaterialColors) -> Placement {
    let rest = texture.transform.matrix2;
    let axes = [(rest.x_axis, Vec2::X, colors.uv_scale.x), (rest.y_axis, Vec2::Y, colors.uv_scale.y)];
    let [x_axis, y_axis] = axes.map(|(axis, fallback, growth)| axis + axis.normalize_or(fallback) * growth);
    Placement {
        matrix: Mat2::from_cols(x_axis, y_axis).to_cols_array(),
        offset: texture.transform.translation + colors.uv_offset,
        uv_set: texture.uv_set as f32,
        strength: texture.strength,
    }
}
