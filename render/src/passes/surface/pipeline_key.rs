//! All that tells one surface pipeline from another.

use super::cutaway::Cutting;
use crate::gpu::{Gpu, PipelineDesc};
use crate::passes::{skin, vat};
use crate::targets::{SCENE_CUTOUT, SCENE_FORMAT, SCENE_OVER, depth_test, multisampled};

/// The stencil's low half says whose brow or eye would be seen but for hair, and its high half whose hair is seen.
const FEATURE_BITS: u32 = 0x0f;
const HAIR_BITS: u32 = 0xf0;

/// The stencil value of a figure whose features show through their hair. Figures 15 apart share one.
pub(super) fn stencil_reference(figure_index: usize) -> u32 {
    (figure_index as u32 % 15 + 1) * 0x11
}

/// How a material's alpha is used. This and the next four enums are numbered as in `inputs.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Coverage {
    #[default]
    Opaque,
    Masked,
    BlendedWithDepth,
    Blended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum ShadingModel {
    #[default]
    Lit,
    Unlit,
    MToon,
    /// Koma's own look.
    Toon,
}

/// What says where the toon shading flattens a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum FaceMask {
    #[default]
    None,
    /// Worked out from the head's shape.
    Generated,
    /// The mesh's vertex alpha.
    Painted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum BodyPart {
    #[default]
    Other,
    Face,
    Skin,
    Hair,
    /// A brow, an eye or a mouth.
    Feature,
}

/// What of a set's weather falls on a surface. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum WeatherLevel {
    #[default]
    None,
    Fog,
    CloudShadows,
    Lut,
}

/// Why a primitive is being drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum DrawKind {
    #[default]
    Surface,
    Outline,
    /// Notes in the stencil where a feature is in sight, before any hair is drawn.
    StencilMark,
    /// Draws a feature where it was marked and its figure's own hair now hides it.
    ThroughHair,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    /// A bit for each texture slot that is filled.
    pub(super) texture_bits: u32,
    pub(super) shading: ShadingModel,
    pub(super) coverage: Coverage,
    pub(super) face_mask: FaceMask,
    pub(super) body_part: BodyPart,
    pub(super) kind: DrawKind,
    pub(super) weather: WeatherLevel,
    pub(super) plays_vat: bool,
    pub(super) is_dyed: bool,
    pub(super) dissolves: bool,
    pub(super) has_interior: bool,
    pub(super) has_roofs: bool,
    pub(super) is_sky: bool,
    pub(super) cutting: Cutting,
    pub(super) takes_shadows: bool,
    pub(super) shade_is_base: bool,
    pub(super) moves_uvs: bool,
    pub(super) takes_vertex_color: bool,
    pub(super) has_rim: bool,
    pub(super) has_looks: bool,
    pub(super) has_cartoon_map: bool,
    pub(super) has_extras: bool,
    pub(super) double_sided: bool,
    pub(super) is_flat: bool,
    pub(super) is_mirrored: bool,
}

impl PipelineKey {
    pub(super) fn is_blended(&self) -> bool {
        self.coverage > Coverage::Masked || self.kind == DrawKind::ThroughHair
    }

    pub(super) fn pipeline(
        &self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
    ) -> wgpu::RenderPipeline {
        let write_mask =
            if self.kind == DrawKind::StencilMark { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
        let cull_mode = match self.kind {
            DrawKind::Outline => Some(wgpu::Face::Front),
            _ => (!self.double_sided).then_some(wgpu::Face::Back),
        };
        let front_face = if self.is_mirrored != (self.cutting == Cutting::MirrorsFloor) {
            wgpu::FrontFace::Cw
        } else {
            wgpu::FrontFace::Ccw
        };
        let is_cutout = self.coverage == Coverage::Masked && !self.is_blended();
        let blend = if is_cutout { Some(SCENE_CUTOUT) } else { self.is_blended().then_some(SCENE_OVER) };
        let vertex_entry = if self.plays_vat { "vat_vertex" } else { "skinned_vertex" };
        gpu.pipeline(PipelineDesc {
            blend,
            write_mask,
            constants: &self.constants(),
            buffers: if self.plays_vat { &vat::VERTEX_BUFFERS } else { &skin::VERTEX_BUFFERS },
            primitive: wgpu::PrimitiveState { front_face, cull_mode, ..Default::default() },
            depth: Some(self.depth_and_stencil(gpu)),
            multisample: multisampled(is_cutout),
            ..PipelineDesc::new(module, layout, vertex_entry, "surface_fragment", SCENE_FORMAT)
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
        match self.kind {
            DrawKind::StencilMark => {
                wgpu::DepthStencilState { stencil: writing(FEATURE_BITS), ..depth_test(gpu, false) }
            }
            DrawKind::ThroughHair => wgpu::DepthStencilState {
                stencil: stencil(CompareFunction::Equal, StencilOperation::Keep, 0),
                depth_compare: Some(CompareFunction::Always),
                ..depth_test(gpu, false)
            },
            _ if self.body_part == BodyPart::Hair => wgpu::DepthStencilState { stencil: writing(HAIR_BITS), ..plain },
            _ => plain,
        }
    }

    fn constants(&self) -> [(&'static str, f64); 23] {
        [
            ("TEXTURES", self.texture_bits.into()),
            ("SHADING", (self.shading as u8).into()),
            ("ALPHA", (self.coverage.min(Coverage::BlendedWithDepth) as u8).into()),
            ("FACE_MASK", (self.face_mask as u8).into()),
            ("BODY_PART", (self.body_part as u8).into()),
            ("OUTLINE", (self.kind == DrawKind::Outline).into()),
            ("THROUGH_HAIR", (self.kind == DrawKind::ThroughHair).into()),
            ("SHADE_IS_BASE", self.shade_is_base.into()),
            ("MOVES_UVS", self.moves_uvs.into()),
            ("TAKES_VERTEX_COLOR", self.takes_vertex_color.into()),
            ("HAS_RIM", self.has_rim.into()),
            ("HAS_LOOKS", self.has_looks.into()),
            ("HAS_CARTOON_MAP", self.has_cartoon_map.into()),
            ("HAS_EXTRAS", self.has_extras.into()),
            ("WEATHER", (self.weather as u8).into()),
            ("TINTED", (self.plays_vat || self.is_dyed).into()),
            ("DISSOLVES", self.dissolves.into()),
            ("INTERIOR", self.has_interior.into()),
            ("HAS_ROOFS", self.has_roofs.into()),
            ("SKY", self.is_sky.into()),
            ("CUTAWAY", (self.cutting as u8).into()),
            ("TAKES_SHADOWS", self.takes_shadows.into()),
            ("FLAT", self.is_flat.into()),
        ]
    }
}
