use crate::gpu::Gpu;

/// Records one frame's passes, and their names.
pub(crate) struct Recorder {
    pub(crate) encoder: wgpu::CommandEncoder,
    pub(crate) passes: Vec<&'static str>,
}

impl Recorder {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { encoder: gpu.device.create_command_encoder(&Default::default()), passes: Vec::new() }
    }

    /// Starts a pass that clears its targets.
    pub(crate) fn begin(
        &mut self,
        name: &'static str,
        color: &wgpu::TextureView,
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'_> {
        self.render_pass(name, (color, None), depth, true)
    }

    /// Starts a pass that draws over what its targets hold.
    pub(crate) fn begin_over(
        &mut self,
        name: &'static str,
        color: &wgpu::TextureView,
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'_> {
        self.render_pass(name, (color, None), depth, false)
    }

    /// Averages each pixel's samples into another texture.
    pub(crate) fn resolve(&mut self, name: &'static str, samples: &wgpu::TextureView, target: &wgpu::TextureView) {
        self.render_pass(name, (samples, Some(target)), None, false);
    }

    pub(crate) fn begin_compute(&mut self, name: &'static str) -> wgpu::ComputePass<'_> {
        self.passes.push(name);
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes: None })
    }

    fn render_pass(
        &mut self,
        name: &'static str,
        (view, resolve_target): (&wgpu::TextureView, Option<&wgpu::TextureView>),
        depth: Option<&wgpu::TextureView>,
        clears: bool,
    ) -> wgpu::RenderPass<'_> {
        fn operations<V: Default>(clears: bool) -> wgpu::Operations<V> {
            let load = if clears { wgpu::LoadOp::Clear(V::default()) } else { wgpu::LoadOp::Load };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        self.passes.push(name);
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops: operations(clears),
            })],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(clears)),
                stencil_ops: Some(operations(clears)),
            }),
            ..Default::default()
        })
    }
}
