//! Walks and a run. A cycle's phase goes from zero to one, starting as the left foot lands.

use glam::{Vec3, vec3};
use koma_generator::smoothstep;

use super::standing::stance;
use crate::curve::{spline, wave};
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{SIDES, Side, side_sign};

const WALK_KEYS: usize = 32;
const RUN_KEYS: usize = 20;

/// One cycle that covers `stride`. `body` is on the spot. `limbs` sets a side's arm and foot from the phase of that
/// foot, whose place is counted from where the cycle was when it landed.
fn cycle(keys: usize, stride: Vec3, body: impl Fn(f32) -> Pose, limbs: impl Fn(Pose, Side, f32) -> Pose) -> Vec<Pose> {
    let pose_at = |key: usize| {
        let phase = key as f32 / keys as f32;
        let mut pose = body(phase);
        pose.position += stride * phase;
        for side in SIDES {
            let foot_phase = (phase + 0.5 * side as f32).fract();
            pose = limbs(pose, side, foot_phase);
            pose.feet[side].position += stride * (phase - foot_phase);
        }
        pose
    };
    (0..=keys).map(pose_at).collect()
}

/// The direction of a limb that is swung forwards from hanging by degrees, and splayed by a slope.
fn swung(degrees: f32, splay: f32) -> [f32; 3] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    [splay, -cosine, sine]
}

pub(super) fn walk() -> Vec<Pose> {
    const STRIDE: f32 = 1.28;
    const ROLL: [(f32, f32); 8] =
        [(0.0, -18.0), (0.12, 0.0), (0.28, 0.0), (0.48, 19.0), (0.59, 50.0), (0.67, 64.0), (0.86, 8.0), (1.0, -18.0)];
    const LIFT: [(f32, f32); 5] = [(0.57, 0.0), (0.68, 0.05), (0.82, 0.028), (0.93, 0.021), (1.0, 0.0)];
    const ADVANCE: [(f32, f32); 5] = [(0.575, 0.0), (0.68, 0.17), (0.82, 0.61), (0.93, 0.922), (1.0, 1.0)];
    let body = |phase: f32| {
        let bounce = |lag: f32| wave(2.0 * phase, 0.6 + lag);
        let twist = wave(phase, 0.0);
        stance().at([0.02 * wave(phase, 0.28), 0.98 + 0.017 * bounce(0.0), 0.0]).arch(3.0).trunk(
            [3.0, -7.0 * twist, 3.5 * wave(phase, 0.18)],
            [3.0 - 0.9 * bounce(0.12), 6.0 * wave(phase, 0.03), -1.4 * wave(phase, 0.22)],
            [0.5 - 0.9 * bounce(0.25), 0.8 * wave(phase, 0.08), -0.6 * wave(phase, 0.32)],
        )
    };
    cycle(WALK_KEYS, Vec3::Z * STRIDE, body, |mut pose, side, phase| {
        let out = side_sign(side);
        let forwards = |lag: f32| wave(phase, 0.52 + lag);
        let position = vec3(0.085 * out, spline(&LIFT, phase), 0.43 + STRIDE * spline(&ADVANCE, phase));
        pose.feet[side] = Foot { position, yaw: 5.0 * out, roll: spline(&ROLL, phase), knee: 0.0 };
        let upper = -4.0 + (18.0 + out) * forwards(0.0);
        let fore = upper + 24.0 + 12.0 * forwards(0.08);
        pose.arm(side, swung(upper, 0.3), swung(fore, 0.35 - 0.04 * forwards(0.05)), [-1.0, 0.0, -0.25]).hand(
            side,
            Hand::RELAXED,
            4.0,
            -2.0 + 9.0 * forwards(0.2),
        )
    })
}

pub(super) fn run() -> Vec<Pose> {
    const STRIDE: f32 = 2.5;
    const ROLL: [(f32, f32); 8] =
        [(0.0, -4.0), (0.07, 0.0), (0.12, 0.0), (0.3, 58.0), (0.45, 108.0), (0.6, 95.0), (0.82, 25.0), (1.0, -4.0)];
    const LIFT: [(f32, f32); 6] = [(0.3, 0.0), (0.42, 0.22), (0.56, 0.38), (0.74, 0.27), (0.9, 0.11), (1.0, 0.0)];
    const ADVANCE: [(f32, f32); 6] = [(0.3, 0.0), (0.42, 0.055), (0.56, 0.255), (0.74, 0.63), (0.9, 0.92), (1.0, 1.0)];
    let body = |phase: f32| {
        let bounce = |lag: f32| wave(2.0 * phase, 0.78 + lag);
        stance().at([0.012 * wave(phase, 0.17), 0.955 + 0.04 * bounce(0.0), 0.0]).arch(4.0).trunk(
            [13.0, -9.0 * wave(phase, 0.88), 4.0 * wave(phase, 0.13)],
            [16.0 - 2.0 * bounce(0.1), 14.0 * wave(phase, 0.9), -2.0 * wave(phase, 0.15)],
            [5.0 - 1.6 * bounce(0.22), 1.5 * wave(phase, 0.95), -0.8 * wave(phase, 0.25)],
        )
    };
    cycle(RUN_KEYS, Vec3::Z * STRIDE, body, |mut pose, side, phase| {
        let out = side_sign(side);
        let forwards = |lag: f32| wave(phase, 0.39 + lag);
        let position = vec3(0.07 * out, spline(&LIFT, phase), 0.35 + STRIDE * spline(&ADVANCE, phase));
        pose.feet[side] = Foot { position, yaw: 3.0 * out, roll: spline(&ROLL, phase), knee: 0.0 };
        let upper = -14.0 + 46.0 * forwards(0.0);
        let fore = upper + 88.0 + 16.0 * forwards(0.06);
        pose.arm(side, swung(upper, 0.34), swung(fore, 0.02 - 0.22 * forwards(0.0)), [-1.0, 0.0, 0.0]).hand(
            side,
            Hand::GRIP,
            0.0,
            8.0 * forwards(0.15),
        )
    })
}

/// Steps out with the foot on that side and closes with the other, so that the legs never cross.
pub(super) fn side_step(towards: Side) -> Vec<Pose> {
    const STRIDE: f32 = 0.48;
    const ROLL: [(f32, f32); 6] = [(0.0, 9.0), (0.12, 0.0), (0.42, 0.0), (0.62, 20.0), (0.75, 22.0), (1.0, 9.0)];
    const LIFT: [(f32, f32); 3] = [(0.58, 0.0), (0.77, 0.05), (1.0, 0.0)];
    let direction = side_sign(towards);
    let body = |phase: f32| {
        // The legs are widest apart, and so the hips lowest, just after the leading foot lands.
        let apart = direction * wave(phase, 0.04);
        let height = 0.98 - 0.014 * apart + 0.008 * wave(2.0 * phase, 0.56);
        stance().at([0.035 * wave(phase, 0.29), height, 0.0]).arch(3.0).trunk(
            [2.0, 7.0 * direction, 3.0 * wave(phase, 0.25)],
            [2.5, 3.0 * direction + 2.0 * wave(phase, 0.1), -1.5 * direction - 1.6 * wave(phase, 0.32)],
            [0.7 * wave(2.0 * phase, 0.25), 2.0 * direction, -0.7 * wave(phase, 0.42)],
        )
    };
    cycle(WALK_KEYS, Vec3::X * direction * STRIDE, body, |mut pose, side, phase| {
        let out = side_sign(side);
        let x = 0.215 * out + direction * STRIDE * (0.3 + smoothstep(0.6, 0.99, phase));
        let position = vec3(x, spline(&LIFT, phase), 0.13 - 0.025 * out * direction);
        pose.feet[side] = Foot { position, yaw: 9.0 * out + 4.0 * direction, roll: spline(&ROLL, phase), knee: 0.0 };
        let splay = |lag: f32| out * direction * wave(phase, lag);
        let forwards = wave(phase, 0.55);
        let upper = swung(-4.0 + 4.0 * forwards, 0.33 + 0.05 * splay(0.05));
        let fore = swung(20.0 + 7.0 * forwards, 0.37 + 0.09 * splay(0.14));
        pose.arm(side, upper, fore, [-1.0, 0.0, -0.3]).hand(side, Hand::RELAXED, 4.0 - 5.0 * splay(0.25), -3.0)
    })
}
