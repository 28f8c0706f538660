//! Textures and samplers.

use super::Gpu;

/// How a texture gets its content. Every kind can be read by shaders.
#[derive(Clone, Copy)]
pub(crate) enum TextureKind {
    Uploaded {
        mip_levels: u32,
    },
    /// Uploaded, three-dimensional, and as deep as it is wide.
    Volume,
    RenderTarget {
        samples: u32,
    },
}

impl Gpu {
    pub(crate) fn texture(&self, format: wgpu::TextureFormat, size: [u32; 2], kind: TextureKind) -> wgpu::Texture {
        use wgpu::TextureUsages as Usage;
        let mut desc = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usage::TEXTURE_BINDING,
            view_formats: &[],
        };
        match kind {
            TextureKind::Uploaded { mip_levels } => {
                desc.mip_level_count = mip_levels;
                desc.usage |= Usage::COPY_DST;
            }
            TextureKind::Volume => {
                desc.dimension = wgpu::TextureDimension::D3;
                desc.size.depth_or_array_layers = size[0];
                desc.usage |= Usage::COPY_DST;
            }
            TextureKind::RenderTarget { samples: 1 } => desc.usage |= Usage::RENDER_ATTACHMENT | Usage::COPY_SRC,
            TextureKind::RenderTarget { samples } => {
                desc.sample_count = samples;
                desc.usage |= Usage::RENDER_ATTACHMENT;
            }
        }
        self.device.create_texture(&desc)
    }

    pub(crate) fn render_target(&self, format: wgpu::TextureFormat, size: [u32; 2], samples: u32) -> wgpu::TextureView {
        view_of(&self.texture(format, size, TextureKind::RenderTarget { samples }))
    }

    /// A texture with no mipmaps, from tightly packed rows.
    pub(crate) fn texture_from(&self, format: wgpu::TextureFormat, size: [u32; 2], bytes: &[u8]) -> wgpu::TextureView {
        let texture = self.texture(format, size, TextureKind::Uploaded { mip_levels: 1 });
        self.upload(&texture, 0, bytes);
        view_of(&texture)
    }

    /// Fills one level of a texture from tightly packed rows.
    pub(crate) fn upload(&self, texture: &wgpu::Texture, mip_level: u32, bytes: &[u8]) {
        let size = texture.size().mip_level_size(mip_level, texture.dimension());
        let bytes_per_row = texture.format().block_copy_size(None).map(|texel| texel * size.width);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: Some(size.height) };
        let destination = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
        self.queue.write_texture(destination, bytes, layout, size);
    }

    pub(crate) fn linear_sampler(&self, wrap: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wrap,
            address_mode_v: wrap,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        })
    }
}

pub(crate) fn view_of(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}
