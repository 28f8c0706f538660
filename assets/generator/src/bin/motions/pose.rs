//! The controls that an animator sets. All are plain numbers, so that each can be splined and sprung alone.
//!
//! Lengths are metres and angles are degrees. The character faces +Z, and their left is +X.

use bytemuck::{Pod, Zeroable};
use glam::{EulerRot, Quat, Vec3};

pub(crate) const CHANNELS: usize = size_of::<Pose>() / size_of::<f32>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pose {
    /// Where the hips are. They sink lower if a leg could not reach its foot.
    pub(crate) position: Vec3,
    pub(crate) hips: EulerAngles,
    pub(crate) chest: EulerAngles,
    pub(crate) head: EulerAngles,
    /// Lifts the breastbone and hollows the back. Negative is a slouch.
    pub(crate) arch: f32,
    pub(crate) arms: [Arm; 2],
    pub(crate) feet: [Foot; 2],
}

/// A rotation in the model's space, so that a head stays level while the body moves under it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct EulerAngles {
    /// Positive pitch bows.
    pub(crate) pitch: f32,
    /// Positive yaw turns to the left.
    pub(crate) yaw: f32,
    /// Positive roll raises the left side.
    pub(crate) roll: f32,
}

/// Joint angles, which move a hand in arcs. A right arm has the numbers of the left arm that mirrors it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Arm {
    pub(crate) shrug: f32,
    /// Brings the shoulder forwards.
    pub(crate) hunch: f32,
    /// The upper arm's turn from the middle of its range, as an axis scaled by radians, in the chest's space.
    pub(crate) swing: Vec3,
    pub(crate) elbow: f32,
    /// The forearm's twist from a handshake. With the forearm held forwards, positive turns the palm down.
    pub(crate) twist: f32,
    /// Bends the wrist towards the palm.
    pub(crate) flex: f32,
    /// Bends the wrist towards the thumb.
    pub(crate) tilt: f32,
    pub(crate) hand: Hand,
}

/// Curls go from zero, which is straight, to one, which is a fist.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Hand {
    pub(crate) thumb: f32,
    /// The curls from the index to the little finger.
    pub(crate) fingers: [f32; 4],
    pub(crate) spread: f32,
}

impl Hand {
    pub(crate) const RELAXED: Self = Self { thumb: 0.45, fingers: [0.22, 0.32, 0.4, 0.47], spread: 2.0 };
    pub(crate) const SOFT: Self = Self { thumb: 0.15, fingers: [0.05, 0.12, 0.19, 0.24], spread: 5.0 };
    pub(crate) const OPEN: Self = Self { thumb: 0.0, fingers: [0.0, 0.02, 0.05, 0.06], spread: 8.0 };
    pub(crate) const FLAT: Self = Self { thumb: 0.3, fingers: [0.06, 0.07, 0.09, 0.1], spread: -1.0 };
    pub(crate) const LOOSE_FIST: Self = Self { thumb: 0.7, fingers: [0.55, 0.68, 0.75, 0.8], spread: 0.0 };
    pub(crate) const FIST: Self = Self { thumb: 1.0, fingers: [1.0; 4], spread: 0.0 };
    pub(crate) const GRIP: Self = Self { thumb: 0.9, fingers: [0.72, 0.8, 0.85, 0.9], spread: 0.0 };
    pub(crate) const POINT: Self = Self { thumb: 0.9, fingers: [-0.03, 0.95, 1.0, 1.0], spread: 0.0 };
    pub(crate) const PONDER: Self = Self { thumb: 0.15, fingers: [0.4, 0.75, 0.85, 0.9], spread: 0.0 };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Foot {
    /// The ground under the ball of the foot, were it flat.
    pub(crate) position: Vec3,
    /// Turns to the left, about the ball.
    pub(crate) yaw: f32,
    /// Positive raises the heel about the ball, and negative raises the toes about the heel.
    pub(crate) roll: f32,
    /// Turns the knee outwards.
    pub(crate) knee: f32,
}

impl Foot {
    pub(crate) fn at(x: f32, z: f32, yaw: f32) -> Self {
        Self { position: Vec3::new(x, 0.0, z), yaw, roll: 0.0, knee: 0.0 }
    }
}

impl EulerAngles {
    pub(crate) fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw.to_radians(), self.pitch.to_radians(), self.roll.to_radians())
    }
}

impl Pose {
    pub(crate) fn channels(self) -> [f32; CHANNELS] {
        std::array::from_fn(|channel| bytemuck::cast_slice(std::slice::from_ref(&self))[channel])
    }

    pub(crate) fn from_channels(channel: impl FnMut(usize) -> f32) -> Self {
        *bytemuck::from_bytes(bytemuck::cast_slice(&std::array::from_fn::<f32, CHANNELS, _>(channel)))
    }
}
