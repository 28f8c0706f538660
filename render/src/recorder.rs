/// Records one frame's passes, and their names.
pub(crate) struct Recorder {
    pub(crate) encoder: wgpu::CommandEncoder,
    pub(crate) passes: Vec<&'static str>,
}

impl Recorder {
    /// Starts a pass that clears its targets.
    pub(crate) fn begin(
        &mut self,
        name: &'static str,
        color: &wgpu::TextureView,
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'_> {
        self.render_pass(name, color, wgpu::LoadOp::default(), depth)
    }

    /// Starts a pass that draws over what its target holds.
    pub(crate) fn begin_over(&mut self, name: &'static str, color: &wgpu::TextureView) -> wgpu::RenderPass<'_> {
        self.render_pass(name, color, wgpu::LoadOp::Load, None)
    }

    pub(crate) fn begin_compute(&mut self, name: &'static str) -> wgpu::ComputePass<'_> {
        self.passes.push(name);
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes: None })
    }

    fn render_pass(
        &mut self,
        name: &'static str,
        view: &wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'_> {
        self.passes.push(name);
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations::default()),
                stencil_ops: Some(wgpu::Operations::default()),
            }),
            ..Default::default()
        })
    }
}
