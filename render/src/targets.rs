//! The textures that pictures are drawn in, and how pipelines write to the scene's.

use std::collections::HashMap;

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use crate::commands::ColorTarget;
use crate::gpu::Gpu;

const SAMPLES: u32 = 4;
/// How many sizes of picture keep their targets: a viewport, its quick draft and thumbnails take turns.
const KEPT_SIZES: usize = 5;

/// Colour is the square root of light; see `to_scene` in `common.wgsl`. Alpha is transmittance: the share of whatever
/// lies behind the picture that still shows. It starts at one, and anything opaque takes it to zero.
///
/// Transmittance is stored, and not coverage, because blending can write a zero but not a one. A surface that uses
/// alpha-to-coverage has already spent its shader's alpha.
pub(crate) const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// Of the renderer's own finished pictures, which the last pass has encoded for display.
pub(crate) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) const fn blend(src_factor: BlendFactor, dst_factor: BlendFactor) -> BlendComponent {
    BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add }
}

/// For a surface in the scene whose alpha is its opacity.
pub(crate) const SCENE_OVER: BlendState = BlendState {
    color: blend(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha),
    alpha: blend(BlendFactor::Zero, BlendFactor::OneMinusSrcAlpha),
};
/// For a surface in the scene that uses alpha-to-coverage, and is opaque in the samples that it covers.
pub(crate) const SCENE_CUTOUT: BlendState =
    BlendState { color: BlendComponent::REPLACE, alpha: blend(BlendFactor::Zero, BlendFactor::Zero) };

/// Depth is reversed, so nearer is greater.
pub(crate) fn depth_test(gpu: &Gpu, writes_depth: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: gpu.depth_format(),
        depth_write_enabled: Some(writes_depth),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

pub(crate) fn multisampled(alpha_to_coverage_enabled: bool) -> wgpu::MultisampleState {
    wgpu::MultisampleState { count: SAMPLES, mask: !0, alpha_to_coverage_enabled }
}

/// Where a finished picture goes: display colour, with premultiplied alpha.
#[derive(Clone)]
pub(crate) struct PictureTarget {
    pub(crate) color: ColorTarget,
    pub(crate) format: wgpu::TextureFormat,
}

impl From<&wgpu::TextureView> for PictureTarget {
    fn from(view: &wgpu::TextureView) -> Self {
        Self { color: view.into(), format: view.texture().format() }
    }
}

/// What one of the renderer's own finished pictures is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PictureUse {
    Readback,
    /// One side of a transition. `depth` counts the transitions that this one is the outgoing picture of.
    Outgoing {
        depth: usize,
    },
    Incoming {
        depth: usize,
    },
}

/// The textures for one size of picture. Frames share them: each frame's commands write all that they read.
pub(crate) struct Targets {
    pub(crate) size: [u32; 2],
    pub(crate) scene: wgpu::TextureView,
    pub(crate) depth: wgpu::TextureView,
    /// The depth without its stencil, for reading.
    pub(crate) depth_only: wgpu::TextureView,
    /// Made at first use, by pass and by shorter side.
    intermediates: HashMap<(&'static str, Option<u32>), wgpu::TextureView>,
    pictures: HashMap<PictureUse, wgpu::TextureView>,
}

impl Targets {
    fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let depth = gpu.render_target(gpu.depth_format(), size, SAMPLES);
        let depth_aspect = wgpu::TextureViewDescriptor { aspect: wgpu::TextureAspect::DepthOnly, ..Default::default() };
        Self {
            size,
            scene: gpu.render_target(SCENE_FORMAT, size, SAMPLES),
            depth_only: depth.texture().create_view(&depth_aspect),
            depth,
            intermediates: HashMap::new(),
            pictures: HashMap::new(),
        }
    }

    /// A pass's own texture, in the scene's format: the picture's size, or its shape with a given shorter side.
    pub(crate) fn intermediate(
        &mut self,
        gpu: &Gpu,
        pass: &'static str,
        shorter_side: Option<u32>,
    ) -> wgpu::TextureView {
        const LONGEST_SIDE: u32 = 2048;
        let shorter = self.size[0].min(self.size[1]);
        let size = match shorter_side {
            Some(wanted) => self.size.map(|side| ((side * wanted + shorter / 2) / shorter).min(LONGEST_SIDE)),
            None => self.size,
        };
        self.intermediates
            .entry((pass, shorter_side))
            .or_insert_with(|| gpu.render_target(SCENE_FORMAT, size, 1))
            .clone()
    }

    pub(crate) fn picture(&mut self, gpu: &Gpu, purpose: PictureUse) -> wgpu::TextureView {
        self.pictures.entry(purpose).or_insert_with(|| gpu.render_target(PICTURE_FORMAT, self.size, 1)).clone()
    }
}

/// The targets of the last few sizes that were drawn.
#[derive(Default)]
pub(crate) struct TargetCache {
    /// The most recently used comes last.
    sizes: Vec<Targets>,
}

impl TargetCache {
    pub(crate) fn get(&mut self, gpu: &Gpu, size: [u32; 2]) -> &mut Targets {
        let kept = self.sizes.iter().position(|targets| targets.size == size).map(|index| self.sizes.remove(index));
        if self.sizes.len() == KEPT_SIZES {
            self.sizes.remove(0);
        }
        self.sizes.push_mut(kept.unwrap_or_else(|| Targets::new(gpu, size)))
    }
}
