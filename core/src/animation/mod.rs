//! The stages of a body's motion, each a function of explicit inputs: clips, retargeting, the mixer, holds, posing,
//! look-at, springs and the face. `motion/pipeline.rs` runs them in order.

pub(crate) mod anatomy;
mod arms;
mod body_pose;
pub(crate) mod bone_scale;
mod clip_instance;
mod clock;
mod constraints;
pub(crate) mod contacts;
mod eyes;
pub mod face;
pub(crate) mod feet;
pub(crate) mod gaze;
pub(crate) mod hands;
pub(crate) mod ik;
mod messages;
mod mirror;
mod mixer;
mod pace;
mod poser;
pub(crate) mod posing;
pub(crate) mod posture;
mod reach;
mod retarget;
mod retarget_fault;
mod sample;
mod socket;
pub(crate) mod springs;

pub use body_pose::{BodyPose, PosedBody};
pub(crate) use clock::{STEP_CLOCK, STEP_SECONDS, StepClock};
pub(crate) use constraints::constrain;
pub(crate) use eyes::{eye_position, turn_eyes};
pub use gaze::BodyFrame;
pub(crate) use mixer::Mixer;
pub use mixer::PlayingClip;
pub(crate) use pace::SpeedCurve;
pub use poser::Poser;
pub use retarget::natural_speed;
pub(crate) use retarget::travel_at;
pub use retarget_fault::{RetargetFault, retarget_fault};
pub use sample::{Sample, can_play, vat_misfit};
pub(crate) use socket::socket;
pub(crate) use springs::Settling;
