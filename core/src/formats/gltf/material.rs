//! glTF's own materials and their images.

use glam::{Affine2, Vec2, Vec3};

use super::file::{File, typed};
use super::schema::{self, Link};
use crate::base::Message;
use crate::formats::{ParseResult, messages, pictures};
use crate::model::{AlphaMode, Material, MaterialColors, Sampler, Shading, StoredImage, TextureUse, Wrap};

const NEAREST: usize = 9728;
const CLAMP_TO_EDGE: usize = 33071;
const MIRRORED_REPEAT: usize = 33648;
const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";

pub(super) fn read(file: &File, index: usize) -> ParseResult<Material> {
    let source = &file.root.materials[index];
    let extension = |name: &str| source.extensions.get(name);
    let diffuse: Option<schema::Pbr> = extension(SPECULAR_GLOSSINESS)
        .map(|value| typed(value, &format!("materials[{index}].extensions.{SPECULAR_GLOSSINESS}")))
        .transpose()?;
    let surface = diffuse.as_ref().unwrap_or(&source.pbr_metallic_roughness);
    let strength = extension("KHR_materials_emissive_strength").and_then(|value| value["emissiveStrength"].as_f64());
    Ok(Material {
        name: source.name.clone().unwrap_or_default(),
        shading: if extension("KHR_materials_unlit").is_some() { Shading::Unlit } else { Shading::Lit },
        colors: MaterialColors {
            base: surface.base_color_factor.into(),
            emission: Vec3::from(source.emissive_factor) * strength.unwrap_or(1.0) as f32,
            ..MaterialColors::default()
        },
        alpha: match source.alpha_mode.as_deref() {
            Some("MASK") => AlphaMode::Mask { cutoff: source.alpha_cutoff },
            Some("BLEND") => AlphaMode::Blend { writes_depth: false, queue: 0 },
            _ => AlphaMode::Opaque,
        },
        double_sided: source.double_sided,
        base_texture: file.texture_use(&surface.base_color_texture),
        emission_texture: file.texture_use(&source.emissive_texture),
        normal_texture: file.texture_use(&source.normal_texture),
        cartoon_map: None,
    })
}

/// The image that a material's extras name as its cartoon map.
pub(super) fn cartoon_map(file: &File, index: usize) -> Option<usize> {
    let texture = file.root.materials.get(index)?.extras["cartoonMap"]["index"].as_u64()?;
    Some(file.texture(Link(usize::try_from(texture).ok()))?.image)
}

impl File<'_> {
    pub(crate) fn texture_use(&self, info: &Option<schema::TextureInfo>) -> Option<TextureUse> {
        let info = info.as_ref()?;
        let transform = &info.extensions.transform;
        Some(TextureUse {
            uv_set: transform.tex_coord.0.or(info.tex_coord.0).unwrap_or(0).min(1),
            // V points down, so the extension's anticlockwise is a negative angle.
            transform: Affine2::from_scale_angle_translation(
                transform.scale.into(),
                -transform.rotation,
                Vec2::from(transform.offset),
            ),
            strength: info.scale,
            ..self.texture(info.index)?
        })
    }

    /// A texture read plainly. `None` if it, or its image, is not in the file.
    pub(crate) fn texture(&self, index: Link) -> Option<TextureUse> {
        let texture = self.root.textures.get(index.0?)?;
        let image = texture.extensions.webp.source.0.or(texture.source.0).filter(|&at| at < self.root.images.len())?;
        let wrap = |mode: Link| match mode.0 {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let sampler =
            texture.sampler.0.and_then(|at| self.root.samplers.get(at)).map_or_else(Sampler::default, |sampler| {
                Sampler {
                    wrap: [wrap(sampler.wrap_s), wrap(sampler.wrap_t)],
                    nearest: sampler.mag_filter.0 == Some(NEAREST),
                }
            });
        Some(TextureUse { image, sampler, uv_set: 0, transform: Affine2::IDENTITY, strength: 1.0 })
    }
}

/// The error is a whole warning: a model opens without a texture that cannot be read.
pub(super) fn read_image(file: &File, index: usize) -> Result<StoredImage, Message> {
    let source = &file.root.images[index];
    let decode = |bytes: &[u8]| {
        let name = source.uri.as_deref().filter(|uri| !uri.starts_with("data:")).or(source.name.as_deref());
        pictures::store(bytes, None, &file.pixels).map_err(|error| match name {
            Some(name) => error.at(format!("\"{name}\"")),
            None => error.at(messages::gltf_embedded_image()),
        })
    };
    let decoded = match (source.buffer_view.0, &source.uri) {
        (Some(view), _) => file.view(view, "").map_err(|error| error.cause).and_then(decode),
        (None, Some(uri)) => file.fetch(uri).and_then(|bytes| decode(&bytes)),
        (None, None) => Err(messages::gltf_image_empty()),
    };
    decoded.map_err(|cause| messages::gltf_texture_missing(index, cause))
}
