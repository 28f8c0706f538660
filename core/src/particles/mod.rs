//! Effects as functions of time: nothing is simulated, so any moment can be asked for.

mod emission;
mod shapes;

pub use emission::{EffectEvaluator, EffectInstance, MAX_EFFECT_DEPTH, PARTICLE_BUDGET};
