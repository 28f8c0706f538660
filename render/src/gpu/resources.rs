//! Short ways to make shaders, pipelines, buffers and textures.

use super::Gpu;

impl Gpu {
    /// Compiles WGSL files as one module.
    pub(crate) fn shader(&self, label: &str, sources: &[&str]) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(sources.concat().into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    /// A layout whose bindings are numbered in order.
    pub(crate) fn layout(
        &self,
        visibility: wgpu::ShaderStages,
        bindings: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        self.staged_layout(&[(visibility, bindings)])
    }

    /// The same, from runs of bindings that different stages see.
    pub(crate) fn staged_layout(&self, runs: &[(wgpu::ShaderStages, &[wgpu::BindingType])]) -> wgpu::BindGroupLayout {
        let bindings = runs.iter().flat_map(|(stages, types)| types.iter().map(|ty| (*stages, *ty)));
        let entries: Vec<_> = (0..)
            .zip(bindings)
            .map(|(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    /// A group whose bindings are numbered in order.
    pub(crate) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(crate) fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &groups, immediate_size: 0 };
        self.device.create_pipeline_layout(&layout)
    }

    pub(crate) fn pipeline(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let options = || wgpu::PipelineCompilationOptions { constants: recipe.constants, ..Default::default() };
        let [vertex, fragment] = recipe.entries.map(Some);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: fragment,
            layout: Some(recipe.layout),
            vertex: wgpu::VertexState {
                module: recipe.module,
                entry_point: vertex,
                compilation_options: options(),
                buffers: recipe.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: recipe.module,
                entry_point: fragment,
                compilation_options: options(),
                targets: &[Some(recipe.target)],
            }),
            primitive: recipe.primitive,
            depth_stencil: recipe.depth,
            multisample: recipe.multisample,
            multiview_mask: None,
            cache: None,
        })
    }

    /// The content must come to a multiple of four bytes.
    pub(crate) fn buffer<T: bytemuck::Pod>(&self, content: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        // wgpu's own helper panics where the buffer cannot be made, as on a device that is lost or full.
        let bytes: &[u8] = bytemuck::cast_slice(content);
        let buffer = self.blank_buffer(bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytes);
        self.send_uploads(bytes.len());
        buffer
    }

    pub(crate) fn blank_buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub(crate) fn texture(&self, format: wgpu::TextureFormat, size: [u32; 2], shape: Shape) -> wgpu::Texture {
        use wgpu::TextureUsages as Usage;
        let (mip_level_count, sample_count, usage) = match shape {
            Shape::Uploaded { levels } => (levels, 1, Usage::COPY_DST),
            Shape::Cube => (1, 1, Usage::COPY_DST),
            Shape::Drawn { samples: 1 } => (1, 1, Usage::RENDER_ATTACHMENT | Usage::COPY_SRC),
            Shape::Drawn { samples } => (1, samples, Usage::RENDER_ATTACHMENT),
        };
        let (dimension, depth_or_array_layers) = match shape {
            Shape::Cube => (wgpu::TextureDimension::D3, size[0]),
            _ => (wgpu::TextureDimension::D2, 1),
        };
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers },
            mip_level_count,
            sample_count,
            dimension,
            format,
            usage: usage | Usage::TEXTURE_BINDING,
            view_formats: &[],
        })
    }

    /// Fills one level of a texture from tightly packed rows.
    pub(crate) fn upload(&self, texture: &wgpu::Texture, mip_level: u32, bytes: &[u8]) {
        let size = texture.size().mip_level_size(mip_level, texture.dimension());
        let bytes_per_row = texture.format().block_copy_size(None).map(|texel| texel * size.width);
        let rows = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: Some(size.height) };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            bytes,
            rows,
            size,
        );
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

/// How a texture gets its content.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Uploaded {
        levels: u32,
    },
    /// Uploaded, and as deep as it is wide.
    Cube,
    Drawn {
        samples: u32,
    },
}

/// A render pipeline with one colour target, and both stages in one module.
pub(crate) struct Recipe<'a> {
    pub(crate) module: &'a wgpu::ShaderModule,
    pub(crate) layout: &'a wgpu::PipelineLayout,
    /// The vertex stage's and the fragment stage's.
    pub(crate) entries: [&'a str; 2],
    pub(crate) target: wgpu::ColorTargetState,
    pub(crate) constants: &'a [(&'a str, f64)],
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) primitive: wgpu::PrimitiveState,
    pub(crate) depth: Option<wgpu::DepthStencilState>,
    pub(crate) multisample: wgpu::MultisampleState,
}

impl<'a> Recipe<'a> {
    /// With no vertices, culling, depth or multisampling.
    pub(crate) fn new(
        module: &'a wgpu::ShaderModule,
        layout: &'a wgpu::PipelineLayout,
        entries: [&'a str; 2],
        format: wgpu::TextureFormat,
    ) -> Self {
        let (primitive, multisample) = Default::default();
        Self {
            module,
            layout,
            entries,
            target: format.into(),
            constants: &[],
            buffers: &[],
            primitive,
            depth: None,
            multisample,
        }
    }
}

pub(crate) const TEXTURE: wgpu::BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: true }, false);
pub(crate) const COLOR_SAMPLES: wgpu::BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: false }, true);
pub(crate) const DEPTH_SAMPLES: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Depth, true);
pub(crate) const INTEGERS: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Uint, false);
pub(crate) const VOLUME: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D3,
    multisampled: false,
};
pub(crate) const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const fn texture_binding(sample_type: wgpu::TextureSampleType, multisampled: bool) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled }
}

pub(crate) fn uniform(has_dynamic_offset: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size: None }
}

pub(crate) fn storage(read_only: bool) -> wgpu::BindingType {
    let ty = wgpu::BufferBindingType::Storage { read_only };
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

pub(crate) fn view_of(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}
