//! FBX's materials: a colour or a texture, and how it lets light through.

use std::path::PathBuf;

use glam::{Affine2, Vec3};

use super::finite;
use super::textures::TextureSearch;
use crate::base::message::Argument;
use crate::base::{Message, parallel};
use crate::formats::limits::{Budget, MODEL_PIXELS};
use crate::formats::{AssetSource, ModelFile, messages, pictures, read_file};
use crate::model::{AlphaMode, Material, MaterialColors, Model, Sampler, StoredImage, TextureUse, Wrap};

#[derive(PartialEq)]
enum TextureData<'a> {
    Embedded(&'a [u8]),
    File(&'a PathBuf),
}

pub(super) fn read(scene: &ufbx::Scene, file: &ModelFile, model: &mut Model) {
    if model.meshes.is_empty() {
        return;
    }
    let nearby = TextureSearch::around(file.source, file.folder());
    let mut sources = Vec::new();
    for material in &scene.materials {
        let name = material.element.name.to_string();
        let base = &material.pbr.base_color;
        let texture = base.texture.as_ref().and_then(|texture| texture.file_textures.first());
        let source = texture
            .and_then(|texture| locate(texture, &nearby))
            .or_else(|| nearby.by_material(&name).map(TextureData::File));
        if let (Some(texture), None) = (texture, &source) {
            model.warnings.push(messages::fbx_texture_not_found(&name, reference(texture)));
        }
        let mut image = None;
        if let Some(source) = source {
            image = sources.iter().position(|known| *known == source);
            if image.is_none() {
                image = Some(sources.len());
                sources.push(source);
            }
        }
        let color = Vec3::from([base.value_vec4.x, base.value_vec4.y, base.value_vec4.z].map(finite));
        // Where there is a texture, programs ignore the colour beside it.
        let color = if image.is_some() || !base.has_value { Vec3::ONE } else { color };
        model.materials.push(Material {
            name,
            colors: MaterialColors { base: color.extend(1.0), ..MaterialColors::default() },
            // FBX cannot say, and hair and skirts are mostly single sheets.
            double_sided: true,
            base_texture: image.map(|image| texture_use(image, texture.map(AsRef::as_ref))),
            ..Material::default()
        });
    }
    // An FBX may name no textures at all, and then only its blank look tells that they are missing.
    let is_blank = model.materials.len() > 1 && model.materials.windows(2).all(|pair| pair[0].colors == pair[1].colors);
    if is_blank && sources.is_empty() && scene.textures.is_empty() {
        model.warnings.push(messages::fbx_no_textures());
    }
    model.materials.push(Material::default());
    let pixels = Budget::of(MODEL_PIXELS);
    let decoded: Vec<Result<StoredImage, Message>> =
        parallel::map(sources.len(), |index| sources[index].decode(file.source, &pixels));
    model.warnings.extend(decoded.iter().filter_map(|image| image.as_ref().err().cloned()));
    model.images = decoded.into_iter().map(Result::ok).collect();
    model.linked_files = sources
        .iter()
        .filter_map(|source| if let TextureData::File(path) = source { Some((*path).clone()) } else { None })
        .collect();
    for index in 0..model.materials.len() {
        model.materials[index].alpha = alpha_mode(model, index);
    }
    if model.meshes.iter().flat_map(|mesh| &mesh.primitives).all(|primitive| primitive.material < scene.materials.len())
    {
        model.materials.pop();
    }
}

fn reference(texture: &ufbx::Texture) -> &str {
    if texture.relative_filename.is_empty() { &texture.filename } else { &texture.relative_filename }
}

fn locate<'a>(texture: &'a ufbx::Texture, nearby: &'a TextureSearch) -> Option<TextureData<'a>> {
    let embedded = Some(&*texture.content).filter(|bytes| !bytes.is_empty()).map(TextureData::Embedded);
    embedded.or_else(|| nearby.by_reference(reference(texture)).map(TextureData::File))
}

fn texture_use(image: usize, texture: Option<&ufbx::Texture>) -> TextureUse {
    let wrap = |mode: ufbx::WrapMode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat };
    let flip_v = Affine2::from_cols_array(&[1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
    let transform = texture.filter(|texture| texture.has_uv_transform).map_or(Affine2::IDENTITY, |texture| {
        let ufbx::Matrix { m00, m10, m01, m11, m03, m13, .. } = texture.uv_to_texture;
        flip_v * Affine2::from_cols_array(&[m00, m10, m01, m11, m03, m13].map(finite)) * flip_v
    });
    let wrap = texture.map(|texture| [texture.wrap_u, texture.wrap_v].map(wrap)).unwrap_or_default();
    TextureUse { image, sampler: Sampler { wrap, nearest: false }, uv_set: 0, transform, strength: 1.0 }
}

impl TextureData<'_> {
    fn decode(&self, source: &dyn AssetSource, pixels: &Budget) -> Result<StoredImage, Message> {
        // A TGA has no mark by which to tell it.
        let decode = |bytes: &[u8]| pictures::store(bytes, Some(image::ImageFormat::Tga), pixels);
        let (name, decoded) = match self {
            Self::Embedded(bytes) => (messages::fbx_embedded_texture().into(), decode(bytes)),
            Self::File(path) => {
                (Argument::from(path.as_path()), read_file(source, path).and_then(|bytes| decode(&bytes)))
            }
        };
        decoded.map_err(|cause| messages::fbx_texture_missing(name, cause))
    }
}

/// Judged from the texture where the material's triangles lie on it: solid, cut out, or see-through.
fn alpha_mode(model: &Model, material: usize) -> AlphaMode {
    let texture = model.materials[material].base_texture;
    let Some(image) = texture.and_then(|texture| Some(model.images[texture.image].as_ref()?.pixels())) else {
        return AlphaMode::Opaque;
    };
    let mut clear = 0;
    let mut partial = 0;
    let mut solid = 0;
    for mesh in &model.meshes {
        for primitive in mesh.primitives.iter().filter(|primitive| primitive.material == material) {
            for corners in mesh.indices_of(primitive).as_chunks::<3>().0 {
                let uvs = corners.map(|index| mesh.vertices[index as usize].uvs[0]);
                let middle = uvs.iter().sum::<glam::Vec2>() / 3.0;
                for uv in uvs.map(|corner| corner.lerp(middle, 0.3)).into_iter().chain([middle]) {
                    let [x, y] = [(uv.x, image.width), (uv.y, image.height)]
                        .map(|(at, side)| ((at.rem_euclid(1.0) * side as f32) as u32).min(side - 1));
                    match image.pixels[(y * image.width + x) as usize * 4 + 3] {
                        0..=15 => clear += 1,
                        16..=239 => partial += 1,
                        _ => solid += 1,
                    }
                }
            }
        }
    }
    match clear + partial {
        0 => AlphaMode::Opaque,
        _ if partial * 4 > solid => AlphaMode::Blend { writes_depth: false, queue: 0 },
        _ => AlphaMode::Mask { cutoff: 0.5 },
    }
}
