//! All that tells one surface pipeline from another.

use super::super::skin::VERTEX_BUFFERS;
use super::super::vat::BAKED_BUFFERS;
use crate::gpu::{Gpu, Recipe};
use crate::targets::{SCENE_FORMAT, depth_test, multisampled};

/// The stencil's low half says whose brow or eye would be seen but for hair, and its high half whose hair is seen.
const FEATURE_BITS: u32 = 0x0f;
const HAIR_BITS: u32 = 0xf0;

/// The stencil value of a figure whose features show through their hair. Figures 15 apart share one.
pub(super) fn stencil_of(figure: usize) -> u32 {
    (figure as u32 % 15 + 1) * 0x11
}

// These five are numbered as in `inputs.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Coverage {
    #[default]
    Opaque,
    Masked,
    BlendedWithDepth,
    Blended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Lighting {
    #[default]
    Lit,
    Unlit,
    Toon,
    Drawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Mask {
    #[default]
    None,
    Generated,
    Painted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum BodyPart {
    #[default]
    Other,
    Face,
    Skin,
    Hair,
    Feature,
}

/// What of a set's weather falls on a surface. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Exposure {
    #[default]
    None,
    Fog,
    Clouds,
    Grade,
}

/// Why a primitive is being drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    #[default]
    Surface,
    Outline,
    /// Notes in the stencil where a feature is in sight, before any hair is drawn.
    Mark,
    /// Draws a feature where it was marked and its figure's own hair now hides it.
    ThroughHair,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// A bit for each texture slot that is filled.
    pub(super) textures: u32,
    pub(super) lighting: Lighting,
    pub(super) coverage: Coverage,
    pub(super) mask: Mask,
    pub(super) part: BodyPart,
    pub(super) purpose: Purpose,
    pub(super) exposure: Exposure,
    pub(super) baked: bool,
    pub(super) dyed: bool,
    pub(super) dissolves: bool,
    pub(super) interior: bool,
    pub(super) shade_is_base: bool,
    pub(super) moves_uvs: bool,
    pub(super) takes_vertex_color: bool,
    pub(super) has_rim: bool,
    pub(super) has_looks: bool,
    pub(super) has_cartoon_map: bool,
    pub(super) has_extras: bool,
    pub(super) double_sided: bool,
    pub(super) flat: bool,
    pub(super) mirrored: bool,
}

impl Variant {
    pub(super) fn is_blended(&self) -> bool {
        self.coverage > Coverage::Masked || self.purpose == Purpose::ThroughHair
    }

    pub(super) fn pipeline(
        &self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
    ) -> wgpu::RenderPipeline {
        let write_mask =
            if self.purpose == Purpose::Mark { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
        let cull_mode = match self.purpose {
            Purpose::Outline => Some(wgpu::Face::Front),
            _ => (!self.double_sided).then_some(wgpu::Face::Back),
        };
        let front_face = if self.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
        gpu.pipeline(Recipe {
            target: wgpu::ColorTargetState {
                format: SCENE_FORMAT,
                blend: self.is_blended().then_some(wgpu::BlendState::ALPHA_BLENDING),
                write_mask,
            },
            constants: &self.constants(),
            buffers: if self.baked { &BAKED_BUFFERS } else { &VERTEX_BUFFERS },
            primitive: wgpu::PrimitiveState { front_face, cull_mode, ..Default::default() },
            depth: Some(self.depth_and_stencil(gpu)),
            multisample: multisampled(self.coverage == Coverage::Masked && !self.is_blended()),
            ..Recipe::new(module, layout, [if self.baked { "place_baked" } else { "place" }, "shade"], SCENE_FORMAT)
        })
    }

    fn depth_and_stencil(&self, gpu: &Gpu) -> wgpu::DepthStencilState {
        use wgpu::{CompareFunction, StencilOperation};
        let stencil = |compare: CompareFunction, pass_op: StencilOperation, write_mask: u32| {
            let face = wgpu::StencilFaceState { compare, pass_op, ..Default::default() };
            wgpu::StencilState { front: face, back: face, read_mask: FEATURE_BITS | HAIR_BITS, write_mask }
        };
        let writing = |bits: u32| stencil(CompareFunction::Always, StencilOperation::Replace, bits);
        let plain = depth_test(gpu, self.coverage != Coverage::Blended);
        match self.purpose {
            Purpose::Mark => wgpu::DepthStencilState { stencil: writing(FEATURE_BITS), ..depth_test(gpu, false) },
            Purpose::ThroughHair => wgpu::DepthStencilState {
                stencil: stencil(CompareFunction::Equal, StencilOperation::Keep, 0),
                depth_compare: Some(CompareFunction::Always),
                ..depth_test(gpu, false)
            },
            _ if self.part == BodyPart::Hair => wgpu::DepthStencilState { stencil: writing(HAIR_BITS), ..plain },
            _ => plain,
        }
    }

    fn constants(&self) -> [(&'static str, f64); 19] {
        [
            ("TEXTURES", self.textures.into()),
            ("SHADING", (self.lighting as u8).into()),
            ("ALPHA", (self.coverage.min(Coverage::BlendedWithDepth) as u8).into()),
            ("MASK", (self.mask as u8).into()),
            ("BODY_PART", (self.part as u8).into()),
            ("OUTLINE", (self.purpose == Purpose::Outline).into()),
            ("THROUGH_HAIR", (self.purpose == Purpose::ThroughHair).into()),
            ("SHADE_IS_BASE", self.shade_is_base.into()),
            ("MOVES_UVS", self.moves_uvs.into()),
            ("TAKES_VERTEX_COLOR", self.takes_vertex_color.into()),
            ("HAS_RIM", self.has_rim.into()),
            ("HAS_LOOKS", self.has_looks.into()),
            ("HAS_CARTOON_MAP", self.has_cartoon_map.into()),
            ("HAS_EXTRAS", self.has_extras.into()),
            ("WEATHER", (self.exposure as u8).into()),
            ("TINTED", (self.baked || self.dyed).into()),
            ("DISSOLVES", self.dissolves.into()),
            ("INTERIOR", self.interior.into()),
            ("FLAT", self.flat.into()),
        ]
    }
}
