//! A module for each pass, with its WGSL beside it.

mod backdrop;
mod clouds;
mod finish;
mod globals;
mod imposters;
mod layers;
mod particles;
mod post;
mod probe;
mod shadow;
mod skin;
mod surface;
mod symbols;
mod vat;

pub(crate) use backdrop::BackdropPass;
pub(crate) use finish::FinishPass;
pub(crate) use globals::Globals;
pub(crate) use imposters::ImposterPass;
pub(crate) use layers::LayerPass;
pub(crate) use particles::ParticlePass;
pub(crate) use post::PostPass;
pub(crate) use probe::probe;
pub(crate) use shadow::ShadowPass;
pub(crate) use skin::SkinPass;
pub(crate) use surface::SurfacePass;
pub(crate) use symbols::SymbolPass;

const COMMON_WGSL: &str = include_str!("common.wgsl");
