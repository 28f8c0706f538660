//! Images as textures, and a material's textures as a bind group.

use std::borrow::Cow;
use std::collections::HashMap;

use koma_core::base::Loaded;
use koma_core::model::{Image, Material, Model, Sampler, TextureUse, Wrap};

use super::{AssetCache, mipmaps};
use crate::gpu::{Gpu, TextureKind, view_of};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TexelMeaning {
    /// sRGB colour.
    Color,
    /// Plain numbers, such as normals or a mask.
    Data,
}

pub(crate) const TEXTURE_SLOTS: usize = 9;
/// What each of a material's slots holds. The order is that of `surface/inputs.wgsl`.
const SLOT_MEANINGS: [TexelMeaning; TEXTURE_SLOTS] = {
    use TexelMeaning::{Color, Data};
    [Color, Color, Color, Color, Color, Data, Data, Data, Data]
};

/// A material's textures, by slot. One whose image could not be read is left out.
pub(crate) fn texture_slots(model: &Model, material: &Material) -> [Option<TextureUse>; TEXTURE_SLOTS] {
    let toon = material.toon();
    let slots = [
        material.base_texture,
        toon.and_then(|toon| toon.shade_texture),
        material.emission_texture,
        toon.and_then(|toon| toon.matcap_texture),
        toon.and_then(|toon| toon.rim_texture),
        material.normal_texture,
        toon.and_then(|toon| toon.shift_texture),
        toon.and_then(|toon| toon.outline.as_ref()?.width_texture),
        toon.and_then(|toon| toon.animation_mask),
    ];
    slots.map(|slot| slot.filter(|texture| model.images[texture.image].is_some()))
}

/// A bind group for each of a model's materials. Materials share their textures and samplers.
pub(super) fn upload_materials(gpu: &Gpu, model: &Model, layout: &wgpu::BindGroupLayout) -> Vec<wgpu::BindGroup> {
    let white = white_image();
    let images = model.take_images();
    let mut views = HashMap::new();
    let mut samplers = HashMap::new();
    let mut groups = Vec::with_capacity(model.materials.len());
    for material in &model.materials {
        let mut bound = Vec::new();
        for (slot, meaning) in texture_slots(model, material).into_iter().zip(SLOT_MEANINGS) {
            let index = slot.map(|texture| texture.image);
            let sampling = slot.map(|texture| texture.sampler).unwrap_or_default();
            let image = index.and_then(|index| images[index].as_deref()).unwrap_or(&white);
            let view = views.entry((index, meaning)).or_insert_with(|| upload_image(gpu, image, meaning));
            let sampler = samplers.entry(sampling).or_insert_with(|| sampler(gpu, sampling));
            bound.push((view.clone(), sampler.clone()));
        }
        let resources = bound.iter().flat_map(|(view, sampler)| {
            [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(sampler)]
        });
        groups.push(gpu.bind_group(layout, resources));
    }
    groups
}

fn white_image() -> Image {
    Image { width: 1, height: 1, pixels: vec![255; 4] }
}

/// For a binding that is not read.
pub(crate) fn white_texture(gpu: &Gpu) -> wgpu::TextureView {
    upload_image(gpu, &white_image(), TexelMeaning::Data)
}

/// The colour textures of images that belong to no model.
pub(crate) type ImageCache = AssetCache<Image, wgpu::TextureView>;

impl ImageCache {
    pub(crate) fn texture(&mut self, gpu: &Gpu, image: &Loaded<Image>) -> wgpu::TextureView {
        self.get_or_insert_with(image, || upload_image(gpu, image, TexelMeaning::Color)).clone()
    }
}

/// Uploads a whole chain of mipmaps, from the first level that the adapter can hold.
pub(crate) fn upload_image(gpu: &Gpu, image: &Image, meaning: TexelMeaning) -> wgpu::TextureView {
    let mut level = Cow::Borrowed(image);
    while level.width.max(level.height) > gpu.limits.max_texture_dimension_2d {
        level = Cow::Owned(mipmaps::downsample(&level, meaning));
    }
    let format = match meaning {
        TexelMeaning::Color => wgpu::TextureFormat::Rgba8UnormSrgb,
        TexelMeaning::Data => wgpu::TextureFormat::Rgba8Unorm,
    };
    let mip_levels = level.width.max(level.height).max(1).ilog2() + 1;
    let texture = gpu.texture(format, [level.width, level.height], TextureKind::Uploaded { mip_levels });
    gpu.upload(&texture, 0, &level.pixels);
    for mip_level in 1..mip_levels {
        level = Cow::Owned(mipmaps::downsample(&level, meaning));
        gpu.upload(&texture, mip_level, &level.pixels);
    }
    gpu.after_upload(image.pixels.len());
    view_of(&texture)
}

fn sampler(gpu: &Gpu, sampling: Sampler) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if sampling.nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        // Anisotropy is free on a GPU, and many times slower on a CPU.
        anisotropy_clamp: if sampling.nearest || gpu.is_software() { 1 } else { 8 },
        ..Default::default()
    })
}
