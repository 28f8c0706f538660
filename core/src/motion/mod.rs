//! One character in motion: its [`Rig`], the sequence of stages that poses it, and the live [`Controller`].

mod controller;
pub mod dynamics;
mod rig;

pub use controller::Controller;
pub(crate) use dynamics::{Dynamics, DynamicsInput, STEP_CLOCK};
pub use rig::{Rig, loose_bones};
