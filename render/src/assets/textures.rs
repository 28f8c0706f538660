use std::borrow::Cow;
use std::collections::HashMap;

use koma_core::model::{Image, Material, Model, Sampler, TextureUse, Wrap};

use super::mipmaps;
use crate::gpu::{Gpu, Shape, view_of};

/// Whether each slot holds colour, as opposed to plain numbers. The order is that of `inputs.wgsl`.
const IS_COLOR: [bool; SLOTS] = [true, true, true, true, true, false, false, false, false];
pub(crate) const SLOTS: usize = 9;

/// A material's textures, by slot. One whose image could not be read is left out.
pub(crate) fn slots(model: &Model, material: &Material) -> [Option<TextureUse>; SLOTS] {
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

/// A bind group for each of a model's materials.
pub(super) fn upload(gpu: &Gpu, model: &Model, layout: &wgpu::BindGroupLayout) -> Vec<wgpu::BindGroup> {
    let white = Image { width: 1, height: 1, pixels: vec![255; 4] };
    let (images, mut views, mut samplers) = (model.take_images(), HashMap::new(), HashMap::new());
    let mut bind_material = |material: &Material| {
        let mut bound = Vec::new();
        for (slot, is_color) in slots(model, material).into_iter().zip(IS_COLOR) {
            let (index, sampling) = (slot.map(|own| own.image), slot.map(|own| own.sampler).unwrap_or_default());
            let image = index.and_then(|index| images[index].as_deref()).unwrap_or(&white);
            let view = views.entry((index, is_color)).or_insert_with(|| upload_image(gpu, image, is_color));
            bound.push((view.clone(), samplers.entry(sampling).or_insert_with(|| sampler(gpu, sampling)).clone()));
        }
        let resources = bound.iter().flat_map(|(view, sampler)| {
            [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(sampler)]
        });
        gpu.bind(layout, resources)
    };
    model.materials.iter().map(&mut bind_material).collect()
}

/// For a slot that is not read.
pub(crate) fn white(gpu: &Gpu) -> wgpu::TextureView {
    upload_image(gpu, &Image { width: 1, height: 1, pixels: vec![255; 4] }, false)
}

/// Uploads a whole chain of mipmaps, from the first level that the adapter can hold.
pub(crate) fn upload_image(gpu: &Gpu, image: &Image, is_color: bool) -> wgpu::TextureView {
    let mut level = Cow::Borrowed(image);
    while level.width.max(level.height) > gpu.device.limits().max_texture_dimension_2d {
        level = Cow::Owned(mipmaps::halve(&level, is_color));
    }
    let format = if is_color { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm };
    let levels = level.width.max(level.height).max(1).ilog2() + 1;
    let texture = gpu.texture(format, [level.width, level.height], Shape::Uploaded { levels });
    gpu.upload(&texture, 0, &level.pixels);
    for mip in 1..levels {
        level = Cow::Owned(mipmaps::halve(&level, is_color));
        gpu.upload(&texture, mip, &level.pixels);
    }
    gpu.send_uploads(image.pixels.len());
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
