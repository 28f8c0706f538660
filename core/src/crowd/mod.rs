//! Crowds: where their members stand, and how each is drawn at its distance.

mod compiled;
mod grounding;
mod layout;
mod variant;

pub(crate) use compiled::CompiledCrowd;
pub use variant::CrowdVariant;
