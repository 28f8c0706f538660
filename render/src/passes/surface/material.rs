//! A material as `inputs.wgsl` takes it: a uniform, and the switches that choose a pipeline.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2, Vec3, Vec4};
use koma_core::frame::{Figure, Role, ToonStyle};
use koma_core::model::{AlphaMode, MaterialColors, OutlineWidth, Shading, TextureUse};

use super::variant::{BodyPart, Coverage, Lighting, Mask, Variant};
use crate::assets::{SLOTS, slots};

const BASE: usize = 0;
const SHADE: usize = 1;
const MATCAP: usize = 3;
const NORMAL: usize = 5;
const SHIFT: usize = 6;

/// Skin shades towards red, as blood shows through it; in the matcap's own cool tone it would look bruised.
const SKIN_TONE: Vec3 = Vec3::new(0.22, 0.82, 1.75);
const HAIR_TONE: Vec3 = Vec3::splat(1.6);

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Placement {
    matrix: [f32; 4],
    offset: Vec2,
    uv_set: f32,
    strength: f32,
}

/// As `Material` in `inputs.wgsl`.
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
    tone_power: Vec3,
    highlight: f32,
    ink: Vec3,
    through_hair: f32,
    placements: [Placement; SLOTS],
}

pub(super) struct PreparedMaterial {
    pub(super) uniform: MaterialUniform,
    pub(super) variant: Variant,
    /// Orders blended surfaces within a figure.
    pub(super) queue: i32,
    pub(super) has_outline: bool,
    pub(super) shows_through_hair: bool,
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
            }
        }
    }
    let animates = material.toon().is_some_and(|toon| toon.scroll_speed != Vec2::ZERO || toon.rotation_speed != 0.0);
    let variant = Variant {
        textures: textures.iter().enumerate().map(|(slot, texture)| u32::from(texture.is_some()) << slot).sum(),
        lighting: match material.shading {
            Shading::Unlit => Lighting::Unlit,
            Shading::Toon(_) => Lighting::Toon,
            _ => Lighting::Lit,
        },
        takes_vertex_color: material.toon().is_none(),
        has_extras: figure
            .face
            .as_ref()
            .is_some_and(|face| face.skin[index] && [0, 1, 4].iter().any(|&own| face.extras[own] > 0.0)),
        dyed: figure.style.dye != 0.0,
        dissolves: figure.style.dissolve.w > 0.0,
        has_looks: !figure.style.layers.is_empty(),
        shade_is_base,
        moves_uvs: animates
            || (colors.uv_offset, colors.uv_scale) != Default::default()
            || textures.iter().flatten().any(|texture| texture.uv_set > 0 || texture.transform != Affine2::IDENTITY),
        has_rim: colors.rim != Vec3::ZERO || textures[MATCAP].is_some(),
        coverage,
        double_sided: material.double_sided,
        ..Variant::default()
    };
    let has_outline = uniform.outline_metres > 0.0 || uniform.outline_share > 0.0;
    let mut prepared = PreparedMaterial { uniform, variant, queue, has_outline, shows_through_hair: false };
    if let Some(drawn) = &figure.style.toon {
        prepared.redraw(drawn, index);
    }
    if let Some(baked) = &figure.baked {
        // A vertex animation has no bones to find the face by, and its copies share one stencil value.
        prepared.variant.mask = Mask::None;
        prepared.shows_through_hair &= baked.instances.len() == 1;
    }
    prepared
}

impl PreparedMaterial {
    /// Puts Koma's look in place of the author's shading and outline. Their textures, emission and matcap stay.
    fn redraw(&mut self, drawn: &ToonStyle, index: usize) {
        let (style, settings, uniform, variant) =
            (&drawn.materials[index], &drawn.settings, &mut self.uniform, &mut self.variant);
        (variant.part, uniform.tone_power) = match style.role {
            Role::Face => (BodyPart::Face, SKIN_TONE),
            Role::Skin => (BodyPart::Skin, SKIN_TONE),
            Role::Hair => (BodyPart::Hair, HAIR_TONE),
            Role::Brow | Role::Eye | Role::Mouth => (BodyPart::Feature, SKIN_TONE),
            _ => (BodyPart::Other, if style.is_on_face && drawn.face.is_some() { SKIN_TONE } else { Vec3::ONE }),
        };
        uniform.highlight = style.shine;
        uniform.ink = style.ink.unwrap_or(Vec3::NEG_ONE);
        uniform.rim = Vec3::ZERO;
        (uniform.outline_metres, uniform.outline_share) = (0.0, settings.outline * style.outline);
        uniform.through_hair = match style.role {
            Role::Brow => settings.brows,
            Role::Eye => settings.eyes,
            _ => 0.0,
        };
        variant.lighting = Lighting::Drawn;
        variant.textures &= !(1 << SHADE | 1 << NORMAL | 1 << SHIFT);
        (variant.shade_is_base, variant.has_rim) = (true, variant.textures & 1 << MATCAP != 0);
        variant.mask = if style.is_on_face && drawn.face.is_some() { Mask::Generated } else { Mask::None };
        variant.has_cartoon_map = style.cartoon_map.is_some();
        self.has_outline =
            uniform.outline_share > 0.0 && variant.part != BodyPart::Feature && variant.coverage != Coverage::Blended;
        self.shows_through_hair =
            uniform.through_hair > 0.0 && drawn.materials.iter().any(|other| other.role == Role::Hair);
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
