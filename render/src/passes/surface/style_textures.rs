//! The textures that a figure's style adds to its model's own: bind group three of the surface shader.

use koma_core::base::Loaded;
use koma_core::frame::{Figure, Interior, LookLayer, MatcapSampler};
use koma_core::model::Image;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::assets::matcaps::{self, LookMatcaps};
use crate::assets::{GpuVat, ImageCache, RecentCache, TexelMeaning, upload_image, white_texture};
use crate::gpu::{self, Gpu};

pub(super) struct StyleTextures {
    pub(super) layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    no_texture: wgpu::TextureView,
    no_vat: wgpu::TextureView,
    interiors: ImageCache,
    lights: RecentCache<MatcapSampler, wgpu::TextureView>,
    looks: RecentCache<Vec<LookLayer>, LookMatcaps>,
    cartoon_maps: RecentCache<Loaded<Image>, wgpu::TextureView>,
}

/// What the scenery binds in the slots that it has no other use for.
#[derive(Clone, Copy)]
pub(super) struct SetTextures<'a> {
    pub(super) interior: Option<&'a Interior>,
    pub(super) shadow_mask: Option<&'a wgpu::TextureView>,
}

impl StyleTextures {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            layout: gpu.bind_group_layout_by_stage(&[
                (wgpu::ShaderStages::FRAGMENT, &[gpu::TEXTURE, gpu::TEXTURE, gpu::TEXTURE, gpu::TEXTURE, gpu::SAMPLER]),
                (wgpu::ShaderStages::VERTEX, &[gpu::INTEGER_TEXTURE; 2]),
            ]),
            sampler: gpu.linear_sampler(wgpu::AddressMode::ClampToEdge),
            no_texture: white_texture(gpu),
            no_vat: gpu.texture_from(wgpu::TextureFormat::Rgba8Uint, [1, 1], &[0; 4]),
            interiors: ImageCache::default(),
            lights: RecentCache::default(),
            looks: RecentCache::default(),
            cartoon_maps: RecentCache::default(),
        }
    }

    pub(super) fn next_frame(&mut self) {
        self.lights.next_frame();
        self.looks.next_frame();
        self.cartoon_maps.next_frame();
        self.interiors.forget_dropped();
    }

    pub(super) fn bind_group(
        &mut self,
        gpu: &Gpu,
        figure: &Figure,
        material: usize,
        vat: Option<&GpuVat>,
        set: SetTextures,
    ) -> wgpu::BindGroup {
        let mut light = None;
        let mut cartoon_map = None;
        if let Some(interior) = set.interior {
            // A set has no matcap and no cartoon map, so a window's pictures take their bindings.
            light = Some(self.interiors.texture(gpu, &interior.room));
            cartoon_map = Some(self.interiors.texture(gpu, &interior.window));
        } else if let Some(toon) = &figure.style.toon {
            light = Some(self.lights.get_or_insert_with(&toon.matcap, || matcaps::bake_light(gpu, &toon.matcap)));
            cartoon_map = toon.materials[material].cartoon_map.as_ref().map(|image| {
                self.cartoon_maps.get_or_insert_with(image, || upload_image(gpu, image, TexelMeaning::Data))
            });
        }
        let layers = &figure.style.layers;
        let looks =
            (!layers.is_empty()).then(|| self.looks.get_or_insert_with(layers, || matcaps::bake_looks(gpu, layers)));

        let textures = [
            light.as_ref(),
            set.shadow_mask.or(looks.as_ref().map(|looks| &looks.factors)),
            looks.as_ref().map(|looks| &looks.glows),
            cartoon_map.as_ref(),
        ];
        let textures = textures.map(|view| TextureView(view.unwrap_or(&self.no_texture)));
        let vat_textures = vat.map_or([&self.no_vat; 2].map(TextureView), GpuVat::bindings);
        gpu.bind_group(&self.layout, textures.into_iter().chain([Sampler(&self.sampler)]).chain(vat_textures))
    }
}
