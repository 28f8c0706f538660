//! Crowds: where their members stand, and how each is drawn at its distance.

#![deny(missing_docs)]

mod compiled;
mod layout;
mod variant;

pub(crate) use compiled::CompiledCrowd;
pub use variant::CrowdVariant;
