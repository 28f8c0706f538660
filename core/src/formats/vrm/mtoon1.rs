//! The `VRMC_materials_mtoon` extension, which any glTF file may use.

use glam::Vec2;

use crate::formats::ParseResult;
use crate::formats::gltf::schema::{TextureInfo, json_objects};
use crate::formats::gltf::{File, typed};
use crate::model::{AlphaMode, Model, Outline, OutlineWidth, Shading, Toon};

const EXTENSION: &str = "VRMC_materials_mtoon";

json_objects! {
    struct MToon {
        transparent_with_z_write: bool,
        render_queue_offset_number: i32,
        shade_color_factor: [f32; 3] = [1.0; 3],
        shade_multiply_texture: Option<TextureInfo>,
        shading_shift_factor: f32,
        shading_shift_texture: Option<TextureInfo>,
        shading_toony_factor: f32 = 0.9,
        gi_equalization_factor: f32 = 0.9,
        matcap_factor: [f32; 3] = [1.0; 3],
        matcap_texture: Option<TextureInfo>,
        parametric_rim_color_factor: [f32; 3],
        parametric_rim_fresnel_power_factor: f32 = 5.0,
        parametric_rim_lift_factor: f32,
        rim_multiply_texture: Option<TextureInfo>,
        rim_lighting_mix_factor: f32 = 1.0,
        outline_width_mode: String,
        outline_width_factor: f32,
        outline_width_multiply_texture: Option<TextureInfo>,
        outline_color_factor: [f32; 3],
        outline_lighting_mix_factor: f32 = 1.0,
        uv_animation_mask_texture: Option<TextureInfo>,
        uv_animation_scroll_x_speed_factor: f32,
        uv_animation_scroll_y_speed_factor: f32,
        uv_animation_rotation_speed_factor: f32,
    }
}

pub(super) fn convert(file: &File, model: &mut Model) -> ParseResult<()> {
    for (index, (source, material)) in file.root.materials.iter().zip(&mut model.materials).enumerate() {
        let Some(value) = source.extensions.get(EXTENSION) else { continue };
        let toon: MToon = typed(value, &format!("materials[{index}].extensions.{EXTENSION}"))?;
        if let AlphaMode::Blend { writes_depth, queue } = &mut material.alpha {
            *writes_depth = toon.transparent_with_z_write;
            *queue = toon.render_queue_offset_number;
        }
        material.colors.shade = toon.shade_color_factor.into();
        material.colors.matcap = toon.matcap_factor.into();
        material.colors.rim = toon.parametric_rim_color_factor.into();
        material.colors.outline = toon.outline_color_factor.into();
        let width = match toon.outline_width_mode.as_str() {
            "worldCoordinates" => Some(OutlineWidth::Metres(toon.outline_width_factor)),
            "screenCoordinates" => Some(OutlineWidth::Picture(toon.outline_width_factor)),
            _ => None,
        };
        material.shading = Shading::Toon(Box::new(Toon {
            shade_texture: file.texture_use(&toon.shade_multiply_texture),
            shift: toon.shading_shift_factor,
            shift_texture: file.texture_use(&toon.shading_shift_texture),
            toony: toon.shading_toony_factor,
            gi_equalization: toon.gi_equalization_factor,
            matcap_texture: file.texture_use(&toon.matcap_texture),
            rim_texture: file.texture_use(&toon.rim_multiply_texture),
            rim_lighting_mix: toon.rim_lighting_mix_factor,
            rim_power: toon.parametric_rim_fresnel_power_factor,
            rim_lift: toon.parametric_rim_lift_factor,
            outline: width.map(|width| Outline {
                width,
                width_texture: file.texture_use(&toon.outline_width_multiply_texture),
                lighting_mix: toon.outline_lighting_mix_factor,
            }),
            scroll_speed: Vec2::new(toon.uv_animation_scroll_x_speed_factor, toon.uv_animation_scroll_y_speed_factor),
            rotation_speed: toon.uv_animation_rotation_speed_factor,
            animation_mask: file.texture_use(&toon.uv_animation_mask_texture),
        }));
    }
    Ok(())
}
