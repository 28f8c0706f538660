//! One character in motion: its [`Rig`], the pipeline that poses it, and the live [`Controller`].

mod controller;
mod dynamics;
pub(crate) mod footwork;
mod gait;
pub(crate) mod pipeline;
mod rig;
mod spring_setup;

pub use controller::Controller;
pub(crate) use dynamics::{Dynamics, DynamicsInput};
pub(crate) use gait::{gait_speed, setting_off};
pub use rig::Rig;
pub use spring_setup::loose_bones;
