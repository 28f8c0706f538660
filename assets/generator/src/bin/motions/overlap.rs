//! Overlap and follow-through: the farther a part is from the hips, the later it arrives and the more it overshoots.

use std::f32::consts::TAU;

use bytemuck::Zeroable;
use glam::Vec3;

use crate::pose::{Arm, CHANNELS, Hand, Pose, Turn};
use crate::skeleton::{Limb, SIDES};
use crate::solve::Solved;

/// A share of critical damping, which leaves one small overshoot.
const DAMPING: f32 = 0.58;
/// Degrees of wrist for each metre a second that a hand moves flat on, and the most that this comes to.
const DRAG: (f32, f32) = (20.0, 26.0);

/// The frequency of each control's spring, in hertz. Zero is no spring, as whatever bears weight needs.
fn frequencies() -> [f32; CHANNELS] {
    let turn = |hertz: f32| Turn { pitch: hertz, yaw: hertz, roll: hertz };
    let hand = Hand { thumb: 4.0, fingers: [4.2, 3.8, 3.4, 3.1], spread: 3.5 };
    let swing = Vec3::splat(4.6);
    let arm = Arm { shrug: 6.0, hunch: 6.0, swing, elbow: 3.6, twist: 3.4, flex: 3.0, tilt: 3.0, hand };
    Pose { chest: turn(5.5), head: turn(4.0), arch: 5.0, arms: [arm; 2], ..Pose::zeroed() }.channels()
}

/// Bends wrists so that hands trail behind their arms. Poses are `step` seconds apart.
pub(crate) fn drag_wrists(poses: &mut [Pose], step: f32, tension: f32) {
    let solved: Vec<Solved> = poses.iter().map(Solved::new).collect();
    for (pose, pair) in poses[1..].iter_mut().zip(solved.windows(2)) {
        for side in SIDES {
            let [(before, _), (now, rotation)] = [0, 1].map(|at| pair[at].world(Limb::Hand.on(side)));
            let speed = (now - before).dot(rotation * Vec3::NEG_Y) / step;
            pose.arms[side].flex -= DRAG.1 * (speed * DRAG.0 / DRAG.1).tanh() / tension.powi(2);
        }
    }
}

/// What springs make of poses that are `step` seconds apart. `tension` multiplies their frequencies.
pub(crate) fn follow(poses: impl Iterator<Item = Pose>, step: f32, tension: f32) -> Vec<Pose> {
    let (frequencies, mut speeds, mut values) = (frequencies(), [0.0; CHANNELS], None);
    let chase = |pose: Pose| {
        let targets = pose.channels();
        let values = values.get_or_insert(targets);
        Pose::from_channels(|at| {
            let rate = TAU * frequencies[at] * tension;
            speeds[at] += step * rate * (rate * (targets[at] - values[at]) - 2.0 * DAMPING * speeds[at]);
            values[at] = if rate == 0.0 { targets[at] } else { values[at] + step * speeds[at] };
            values[at]
        })
    };
    poses.map(chase).collect()
}
