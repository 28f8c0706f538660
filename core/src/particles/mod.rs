//! Effects as functions of time: nothing is simulated, so any moment can be asked for.

mod appearance;
mod evaluator;
mod random;
mod shapes;
mod trajectory;

pub use evaluator::{EffectEvaluator, EffectInstance, MAX_EFFECT_DEPTH, PARTICLE_BUDGET};
