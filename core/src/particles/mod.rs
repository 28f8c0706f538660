//! Effects as functions of time: nothing is simulated, so any moment can be asked for.

mod emission;
mod shapes;

pub use emission::{BUDGET, DEEPEST, Launch, Show};
