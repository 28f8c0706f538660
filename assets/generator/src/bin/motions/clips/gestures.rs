//! Deliberate gestures, which start and end in the standing pose.

use koma_generator::smoothstep;

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::curve::{spline, wave};
use crate::pose::{Hand, Pose};
use crate::skeleton::{LEFT, RIGHT};

pub(super) fn nod() -> Vec<Pose> {
    const DIP: [(f32, f32); 6] = [(0.0, 0.0), (0.12, -0.25), (0.3, 1.0), (0.48, 0.05), (0.64, 0.55), (0.92, 0.0)];
    ClipBuilder::new(stance())
        .key(1.2, stance())
        .layer(|time, pose| {
            pose.head.pitch += 19.0 * spline(&DIP, time);
            pose.chest.pitch += 3.5 * spline(&DIP, time - 0.04);
            for arm in &mut pose.arms {
                arm.elbow += 3.0 * spline(&DIP, time - 0.06);
            }
        })
        .one_shot()
}

pub(super) fn shake_head() -> Vec<Pose> {
    const SHAKE: [(f32, f32); 7] =
        [(0.0, 0.0), (0.17, 0.65), (0.39, -1.0), (0.61, 0.9), (0.83, -0.6), (1.04, 0.22), (1.25, 0.0)];
    let mut downcast = stance().arch(-1.0).shoulders(2.0, 2.0);
    downcast.head.pitch = 7.0;
    downcast.chest.pitch = 1.5;
    ClipBuilder::new(stance())
        .key(0.35, downcast)
        .moving_hold(0.9, stance())
        .key(1.5, stance())
        .layer(|time, pose| {
            pose.head.yaw += 22.0 * spline(&SHAKE, time);
            pose.head.roll -= 2.0 * spline(&SHAKE, time - 0.04);
            pose.chest.yaw += 3.0 * spline(&SHAKE, time - 0.05);
        })
        .one_shot()
}

pub(super) fn bow() -> Vec<Pose> {
    let straight = stance()
        .at([-0.03, 1.01, 0.005])
        .trunk([0.0, 1.0, 1.0], [-2.5, 0.0, 0.0], [-2.0, 0.0, 0.0])
        .arch(5.0)
        .on_both_sides(|pose, side| pose.arm(side, [0.28, -1.0, -0.06], [0.27, -1.0, 0.2], [-1.0, 0.0, -0.3]))
        .on_both_sides(|pose, side| pose.hand(side, Hand::FLAT, 0.0, 0.0));
    let bowed = |depth: f32| {
        straight
            .at([-0.035, 1.01, -0.075])
            .trunk([0.72 * depth, 0.0, 0.5], [depth, 0.0, 0.0], [depth + 9.0, 0.0, 0.0])
            .on_both_sides(|pose, side| pose.arm(side, [0.26, -1.0, -0.4], [0.08, -1.0, -0.04], [-0.7, 0.0, -1.0]))
    };
    let mut rising = straight.lerp(bowed(40.0), 0.15);
    rising.head.pitch += 8.0;
    ClipBuilder::new(stance())
        .key(0.32, straight)
        .key(0.85, bowed(41.0))
        .key(1.45, bowed(43.0))
        .key(1.95, rising)
        .key(2.5, stance())
        .one_shot()
}

pub(super) fn wave_hello() -> Vec<Pose> {
    let body =
        stance().at([0.015, 1.01, 0.005]).trunk([1.0, 3.0, 4.5], [-1.0, -5.0, -6.5], [-2.0, -1.0, -7.0]).arms_hanging();
    let lifting = stance().lerp(body, 0.5).arm(RIGHT, [0.5, -0.9, 0.3], [0.45, 0.35, 1.0], [-0.5, -1.0, 0.3]).hand(
        RIGHT,
        Hand::SOFT,
        10.0,
        0.0,
    );
    let waving = |out: f32| {
        body.arch(4.0)
            .arm(RIGHT, [1.0, -0.34 - 0.08 * out, 0.42], [0.62 + 0.42 * out, 1.0, 0.42], [0.0, 0.0, 1.0])
            .hand(RIGHT, Hand::OPEN, -10.0, 0.0)
    };
    let mut clip = ClipBuilder::new(stance()).key(0.22, lifting);
    let swings = [(0.44, -0.6), (0.66, 1.0), (0.88, -0.9), (1.1, 1.0), (1.32, -0.8), (1.54, 0.6)];
    for (time, out) in swings {
        clip = clip.key(time, waving(out));
    }
    clip.key(1.85, lifting)
        .key(2.2, stance())
        .key(2.4, stance())
        .layer(|time, pose| {
            let amount = smoothstep(0.35, 0.6, time) * smoothstep(1.75, 1.45, time);
            pose.arms[RIGHT].tilt -= 13.0 * amount * wave((time - 0.68) / 0.44, 0.0);
            pose.chest.roll += 0.7 * amount * wave((time - 0.66) / 0.44, 0.0);
        })
        .one_shot()
}

pub(super) fn point() -> Vec<Pose> {
    let cocked = stance()
        .at([0.005, 1.0, -0.015])
        .trunk([0.0, -1.0, 4.0], [-3.0, -11.0, -3.0], [4.0, -2.0, 0.0])
        .arms_hanging()
        .arm(RIGHT, [0.55, -1.0, 0.1], [0.2, 0.75, 0.85], [-1.0, 0.0, 0.2])
        .hand(RIGHT, Hand::LOOSE_FIST, -10.0, 10.0);
    let pointing = stance()
        .at([-0.04, 0.995, 0.035])
        .trunk([3.0, 11.0, 0.0], [6.0, 20.0, -2.0], [1.0, 0.0, 2.0])
        .arch(4.0)
        .arm(LEFT, [0.42, -1.0, -0.35], [0.42, -1.0, 0.12], [-1.0, 0.0, 0.0])
        .hand(LEFT, Hand::LOOSE_FIST, 0.0, 0.0)
        .arm(RIGHT, [0.26, -0.14, 1.0], [0.22, 0.0, 1.0], [-0.7, -1.0, 0.0])
        .hand(RIGHT, Hand::POINT, 0.0, -6.0);
    let lowering = stance().lerp(pointing, 0.4).arm(RIGHT, [0.3, -1.0, 0.3], [0.1, -0.1, 1.0], [-1.0, -0.5, 0.0]).hand(
        RIGHT,
        Hand::RELAXED,
        5.0,
        0.0,
    );
    ClipBuilder::new(stance())
        .key(0.32, cocked)
        .key(0.5, pointing)
        .key(1.4, pointing.lerp(lowering, 0.05))
        .key(1.72, lowering)
        .key(2.05, stance())
        .key(2.2, stance())
        .with_tension(1.2)
        .one_shot()
}

pub(super) fn shrug() -> Vec<Pose> {
    let dipped = stance().trunk([1.0, 4.0, 4.0], [2.5, -1.5, -2.5], [3.0, 0.0, 0.0]).shoulders(-3.0, 2.0);
    let shrugged = stance()
        .at([-0.015, 1.01, 0.008])
        .trunk([0.0, 3.0, 3.0], [-3.0, 2.0, -3.5], [-3.0, 4.0, 10.0])
        .shoulders(25.0, 2.0)
        .arm(LEFT, [0.18, -1.0, 0.02], [1.0, 0.4, 0.8], [0.0, 1.0, 0.0])
        .arm(RIGHT, [0.18, -1.0, 0.04], [1.0, 0.22, 0.85], [0.0, 1.0, 0.0])
        .on_both_sides(|pose, side| pose.hand(side, Hand::OPEN, -26.0, 0.0));
    ClipBuilder::new(stance())
        .key(0.14, dipped)
        .key(0.44, shrugged)
        .key(1.0, shrugged.lerp(dipped, 0.05))
        .key(1.26, shrugged.lerp(dipped, 0.55).shoulders(-3.0, 1.0))
        .key(1.6, stance())
        .key(1.8, stance())
        .one_shot()
}
