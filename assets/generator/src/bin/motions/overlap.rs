//! Overlap and follow-through: the farther a part is from the hips, the later it arrives and the more it overshoots.

use std::f32::consts::TAU;

use bytemuck::Zeroable;
use glam::Vec3;

use crate::pose::{Arm, CHANNELS, EulerAngles, Hand, Pose};
use crate::skeleton::{LimbBone, SIDES};
use crate::solve::SolvedPose;

/// A fraction of critical damping, which leaves one small overshoot.
const DAMPING: f32 = 0.58;
/// Degrees that a wrist bends for each metre a second that its hand moves palm first.
const WRIST_DRAG: f32 = 20.0;
/// The most, in degrees, that drag bends a wrist.
const MAX_WRIST_DRAG: f32 = 26.0;

/// The frequency of each control's spring, in hertz. Zero is no spring, as whatever bears weight needs.
fn frequencies() -> [f32; CHANNELS] {
    let turn = |hertz: f32| EulerAngles { pitch: hertz, yaw: hertz, roll: hertz };
    let hand = Hand { thumb: 4.0, fingers: [4.2, 3.8, 3.4, 3.1], spread: 3.5 };
    let swing = Vec3::splat(4.6);
    let arm = Arm { shrug: 6.0, hunch: 6.0, swing, elbow: 3.6, twist: 3.4, flex: 3.0, tilt: 3.0, hand };
    Pose { chest: turn(5.5), head: turn(4.0), arch: 5.0, arms: [arm; 2], ..Pose::zeroed() }.channels()
}

/// Bends wrists so that hands trail behind their arms. Poses are `step` seconds apart.
pub(crate) fn drag_wrists(poses: &mut [Pose], step: f32, tension: f32) {
    let solved: Vec<SolvedPose> = poses.iter().map(SolvedPose::new).collect();
    for (pose, pair) in poses[1..].iter_mut().zip(solved.windows(2)) {
        for side in SIDES {
            let before = pair[0].world(LimbBone::Hand.on(side));
            let now = pair[1].world(LimbBone::Hand.on(side));
            let speed = (now.position - before.position).dot(now.rotation * Vec3::NEG_Y) / step;
            pose.arms[side].flex -= MAX_WRIST_DRAG * (speed * WRIST_DRAG / MAX_WRIST_DRAG).tanh() / tension.powi(2);
        }
    }
}

/// What springs make of poses that are `step` seconds apart. `tension` multiplies their frequencies.
pub(crate) fn apply_springs(poses: impl Iterator<Item = Pose>, step: f32, tension: f32) -> Vec<Pose> {
    let frequencies = frequencies();
    let mut speeds = [0.0; CHANNELS];
    let mut values = None;
    let mut followed = Vec::new();
    for pose in poses {
        let targets = pose.channels();
        let values = values.get_or_insert(targets);
        for channel in 0..CHANNELS {
            let rate = TAU * frequencies[channel] * tension;
            speeds[channel] +=
                step * rate * (rate * (targets[channel] - values[channel]) - 2.0 * DAMPING * speeds[channel]);
            values[channel] = if rate == 0.0 { targets[channel] } else { values[channel] + step * speeds[channel] };
        }
        followed.push(Pose::from_channels(|channel| values[channel]));
    }
    followed
}
