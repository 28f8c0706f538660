//! Bursts of the whole body, which start and end in the standing pose.

use glam::Vec3;

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::curve::{parabola, spline};
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{LEFT, RIGHT};

pub(super) fn startled() -> Vec<Pose> {
    let flinch = stance().at([-0.005, 0.97, -0.01]).trunk([4.0, 4.0, 3.0], [7.0, 0.0, -2.0], [8.0, 0.0, 0.0]);
    let jolt = stance()
        .at([0.0, 1.02, -0.07])
        .trunk([-4.0, -3.0, 2.0], [-13.0, -7.0, -2.0], [-10.0, 0.0, 0.0])
        .arch(6.0)
        .shoulders(16.0, -3.0)
        .arm(LEFT, [0.7, -1.0, 0.0], [0.75, 0.55, 0.7], [0.0, 0.0, 1.0])
        .arm(RIGHT, [0.8, -0.9, -0.1], [0.8, 0.7, 0.55], [0.0, 0.0, 1.0])
        .on_both_sides(|pose, side| pose.hand(side, Hand::OPEN, -24.0, 0.0));
    let wary = stance()
        .at([-0.05, 0.955, -0.17])
        .trunk([2.0, -13.0, -1.0], [-5.0, -15.0, 2.0], [4.0, -2.0, -3.0])
        .shoulders(12.0, 4.0)
        .arm(LEFT, [0.4, -1.0, 0.2], [-0.1, 0.4, 0.9], [-0.3, -0.3, 1.0])
        .arm(RIGHT, [0.55, -1.0, -0.2], [0.5, 0.5, 0.8], [-0.3, -0.3, 1.0])
        .on_both_sides(|pose, side| pose.hand(side, Hand::SOFT, -22.0, 0.0));
    let relieved = stance().at([0.01, 0.99, -0.03]).trunk([2.0, 0.0, 3.0], [4.0, -3.0, -2.0], [5.0, 0.0, 0.0]);
    ClipBuilder::new(stance())
        .key(0.06, flinch)
        .key(0.17, jolt)
        .key(0.27, jolt.lerp(wary, 0.2))
        .key(0.46, wary)
        .moving_hold(1.05, relieved)
        .key(1.55, relieved.shoulders(-2.0, 2.0))
        .key(2.0, stance())
        .step(RIGHT, 0.08..0.36, 0.07, Foot::at(-0.22, -0.16, -30.0))
        .step(RIGHT, 1.3..1.72, 0.04, stance().feet[RIGHT])
        .layer(|time, pose| {
            pose.feet[LEFT].roll += spline(&[(0.07, 0.0), (0.19, 16.0), (0.36, 0.0)], time);
        })
        .with_tension(1.4)
        .one_shot()
}

pub(super) fn cheer() -> Vec<Pose> {
    const TAKE_OFF: f32 = 0.46;
    const LANDING: f32 = 0.86;
    let fists = |pose: Pose| pose.on_both_sides(|pose, side| pose.hand(side, Hand::FIST, 0.0, 0.0));
    let crouch = fists(stance().at([-0.04, 0.86, -0.04]).trunk([16.0, 2.0, 0.0], [24.0, -6.0, 0.0], [14.0, 0.0, 0.0]))
        .arch(-3.0)
        .on_both_sides(|pose, side| pose.arm(side, [0.4, -1.0, -0.2], [-0.05, 0.55, 1.0], [-1.0, 0.0, -0.3]));
    let aloft = fists(stance().at([-0.04, 1.05, 0.02]).trunk([-1.0, 5.0, -1.0], [-7.0, 6.0, -6.0], [-13.0, 0.0, -5.0]))
        .arch(7.0)
        .arm(RIGHT, [0.98, 1.0, 0.36], [0.76, 1.0, 0.26], [-0.5, 0.0, 1.0])
        .arm(LEFT, [0.8, -0.7, 0.1], [0.45, 0.9, 0.65], [-0.8, 0.0, 0.4]);
    let landed = aloft.at([-0.04, 0.885, -0.015]).trunk([10.0, 3.0, 0.0], [10.0, 4.0, -3.0], [3.0, 0.0, -2.0]).arm(
        RIGHT,
        [1.0, 0.0, 0.45],
        [0.5, 1.0, 0.45],
        [-0.7, 0.0, 0.7],
    );
    let proud = aloft.at([0.005, 1.0, 0.015]).trunk([-1.0, 5.0, 4.0], [-5.0, 4.0, -6.5], [-9.0, 0.0, -6.0]);
    let lowering = stance()
        .on_both_sides(|pose, side| pose.arm(side, [0.45, -1.0, 0.2], [0.3, 0.3, 1.0], [-1.0, 0.0, 0.0]))
        .on_both_sides(|pose, side| pose.hand(side, Hand::LOOSE_FIST, 0.0, 0.0));
    ClipBuilder::new(stance())
        .key(0.29, crouch)
        .key(0.5, aloft)
        .key(0.8, aloft.lerp(proud, 0.1))
        .key(1.0, landed)
        .key(1.24, proud)
        .key(1.65, proud.lerp(lowering, 0.05))
        .key(2.0, lowering)
        .key(2.35, stance())
        .key(2.5, stance())
        .layer(|time, pose| {
            let height = parabola(TAKE_OFF, LANDING, time);
            *pose = pose.moved(Vec3::Y * 0.19 * height);
            let roll = spline(&[(0.33, 0.0), (TAKE_OFF, 32.0), (0.66, 50.0), (LANDING, 22.0), (0.96, 0.0)], time);
            let tuck = spline(&[(TAKE_OFF + 0.03, 0.0), (0.67, 1.0), (LANDING - 0.01, 0.0)], time);
            for (foot, fraction) in pose.feet.iter_mut().zip([1.0, 0.2]) {
                foot.roll += roll + 25.0 * fraction * tuck;
                foot.position += Vec3::new(0.0, 0.16, -0.24) * fraction * tuck;
            }
        })
        .with_tension(1.25)
        .one_shot()
}

pub(super) fn hit() -> Vec<Pose> {
    let struck = stance()
        .at([-0.01, 0.985, -0.08])
        .trunk([-5.0, -4.0, 2.0], [-19.0, -16.0, 4.0], [-24.0, -20.0, 8.0])
        .shoulders(9.0, 8.0)
        .arm(LEFT, [0.55, -0.8, 0.5], [0.35, -0.1, 1.0], [-0.6, -1.0, 0.0])
        .arm(RIGHT, [0.8, -0.8, 0.2], [0.7, 0.1, 1.0], [-0.6, -1.0, 0.0])
        .on_both_sides(|pose, side| pose.hand(side, Hand::OPEN, 12.0, 0.0));
    let doubled = stance()
        .at([-0.05, 0.92, -0.22])
        .trunk([13.0, -13.0, -1.0], [27.0, -9.0, 3.0], [24.0, -4.0, 5.0])
        .arch(-7.0)
        .shoulders(7.0, 7.0)
        .arm(LEFT, [0.35, -1.0, -0.05], [-1.0, -0.25, 0.22], [0.0, 0.3, -1.0])
        .hand(LEFT, Hand::RELAXED, 15.0, 0.0)
        .arm(RIGHT, [0.6, -1.0, -0.35], [0.5, -0.8, 0.5], [-1.0, 0.0, -0.3])
        .hand(RIGHT, Hand::LOOSE_FIST, 0.0, 0.0);
    let mut glaring = doubled.lerp(stance(), 0.15);
    glaring.head.pitch = 6.0;
    ClipBuilder::new(stance())
        .key(0.08, struck)
        .key(0.17, struck.lerp(doubled, 0.14))
        .key(0.44, doubled)
        .key(0.82, glaring)
        .key(1.2, stance().lerp(glaring, 0.16))
        .key(1.6, stance())
        .step(RIGHT, 0.04..0.32, 0.06, Foot::at(-0.22, -0.22, -30.0))
        .step(RIGHT, 0.98..1.38, 0.04, stance().feet[RIGHT])
        .layer(|time, pose| pose.feet[LEFT].roll += spline(&[(0.02, 0.0), (0.16, -14.0), (0.38, 0.0)], time))
        .with_tension(1.4)
        .one_shot()
}
