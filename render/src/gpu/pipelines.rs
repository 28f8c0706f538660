//! Shaders and render pipelines.

use super::Gpu;

/// A render pipeline with one colour target, and both stages in one module.
pub(crate) struct PipelineDesc<'a> {
    pub(crate) module: &'a wgpu::ShaderModule,
    pub(crate) layout: &'a wgpu::PipelineLayout,
    pub(crate) vertex_entry: &'a str,
    pub(crate) fragment_entry: &'a str,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) blend: Option<wgpu::BlendState>,
    pub(crate) write_mask: wgpu::ColorWrites,
    /// Values for the shader's `override` constants.
    pub(crate) constants: &'a [(&'a str, f64)],
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) primitive: wgpu::PrimitiveState,
    pub(crate) depth: Option<wgpu::DepthStencilState>,
    pub(crate) multisample: wgpu::MultisampleState,
}

impl<'a> PipelineDesc<'a> {
    /// With no vertex buffers, blending, culling, depth or multisampling.
    pub(crate) fn new(
        module: &'a wgpu::ShaderModule,
        layout: &'a wgpu::PipelineLayout,
        vertex_entry: &'a str,
        fragment_entry: &'a str,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            module,
            layout,
            vertex_entry,
            fragment_entry,
            format,
            blend: None,
            write_mask: wgpu::ColorWrites::ALL,
            constants: &[],
            buffers: &[],
            primitive: wgpu::PrimitiveState::default(),
            depth: None,
            multisample: wgpu::MultisampleState::default(),
        }
    }

    /// A fragment shader over the whole target, with the vertex shader in `common.wgsl`.
    pub(crate) fn fullscreen(
        module: &'a wgpu::ShaderModule,
        layout: &'a wgpu::PipelineLayout,
        fragment_entry: &'a str,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self::new(module, layout, "fullscreen_vertex", fragment_entry, format)
    }
}

impl Gpu {
    /// Compiles WGSL files as one module.
    pub(crate) fn shader(&self, label: &str, sources: &[&str]) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(sources.concat().into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    pub(crate) fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &groups, immediate_size: 0 };
        self.device.create_pipeline_layout(&layout)
    }

    pub(crate) fn pipeline(&self, desc: PipelineDesc) -> wgpu::RenderPipeline {
        let options = wgpu::PipelineCompilationOptions { constants: desc.constants, ..Default::default() };
        let target = wgpu::ColorTargetState { format: desc.format, blend: desc.blend, write_mask: desc.write_mask };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(desc.fragment_entry),
            layout: Some(desc.layout),
            vertex: wgpu::VertexState {
                module: desc.module,
                entry_point: Some(desc.vertex_entry),
                compilation_options: options.clone(),
                buffers: desc.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: desc.module,
                entry_point: Some(desc.fragment_entry),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            primitive: desc.primitive,
            depth_stencil: desc.depth,
            multisample: desc.multisample,
            multiview_mask: None,
            cache: None,
        })
    }
}
