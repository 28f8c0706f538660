//! The textures that one size of picture is drawn in.

use std::collections::HashMap;

use crate::gpu::{Gpu, Shape, view_of};

pub(crate) const SAMPLES: u32 = 4;
/// The square root of light; see `to_scene` in `common.wgsl`.
pub(crate) const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// Encoded for display by the last pass.
pub(crate) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct Targets {
    pub(crate) size: [u32; 2],
    pub(crate) scene: wgpu::TextureView,
    pub(crate) depth: wgpu::TextureView,
    /// The depth without its stencil, for reading.
    pub(crate) depth_only: wgpu::TextureView,
    pub(crate) picture: wgpu::TextureView,
    /// Made at first use, by pass and size.
    working: HashMap<(&'static str, Option<u32>), wgpu::TextureView>,
}

/// Depth is reversed, so nearer is greater.
pub(crate) fn depth_test(gpu: &Gpu, writes: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: gpu.depth_format(),
        depth_write_enabled: Some(writes),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

pub(crate) fn multisampled(alpha_to_coverage_enabled: bool) -> wgpu::MultisampleState {
    wgpu::MultisampleState { count: SAMPLES, mask: !0, alpha_to_coverage_enabled }
}

impl Targets {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let target = |format, samples| view_of(&gpu.texture(format, size, Shape::Drawn { samples }));
        let picture = target(PICTURE_FORMAT, 1);
        let depth = target(gpu.depth_format(), SAMPLES);
        Self {
            size,
            scene: target(SCENE_FORMAT, SAMPLES),
            depth_only: depth.texture().create_view(&wgpu::TextureViewDescriptor {
                aspect: wgpu::TextureAspect::DepthOnly,
                ..Default::default()
            }),
            depth,
            working: HashMap::new(),

            picture,
        }
    }

    /// A pass's own texture: the picture's size, or its shape with a given shorter side.
    pub(crate) fn working(&mut self, gpu: &Gpu, pass: &'static str, shorter_side: Option<u32>) -> wgpu::TextureView {
        const LONGEST: u32 = 2048;
        let shorter = self.size[0].min(self.size[1]);
        let size = shorter_side
            .map_or(self.size, |side| self.size.map(|own| ((own * side + shorter / 2) / shorter).min(LONGEST)));
        let make = || view_of(&gpu.texture(SCENE_FORMAT, size, Shape::Drawn { samples: 1 }));
        self.working.entry((pass, shorter_side)).or_insert_with(make).clone()
    }
}
