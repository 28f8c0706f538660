//! Taking a blow. The back and the arms carry each of these, since someone seated plays them from the waist up.

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::curve::spline;
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{LEFT, RIGHT, SPINE, UPPER_CHEST};

/// Both forearms cover the face, far enough out to clear a large head, and are jolted at 0.35 s.
pub(super) fn block() -> Vec<Pose> {
    let covering = |pose: Pose, rise: f32| {
        pose.shoulders(7.0, 10.0)
            .arm(LEFT, [0.12, rise - 0.2, 1.0], [-0.42, 1.0, 0.62 - rise], [-0.6, 0.0, -1.0])
            .arm(RIGHT, [0.14, rise - 0.28, 1.0], [-0.38, 1.0, 0.6 - rise], [-0.6, 0.0, -1.0])
            .on_both_sides(|pose, side| pose.hand(side, Hand::FIST, -6.0, 0.0))
    };
    let rising = stance()
        .at([-0.01, 0.98, -0.03])
        .on_both_sides(|pose, side| pose.arm(side, [0.4, -1.0, 0.5], [0.0, 0.2, 1.0], [-1.0, 0.3, 0.0]))
        .on_both_sides(|pose, side| pose.hand(side, Hand::LOOSE_FIST, 0.0, 0.0));
    let trunk = |at, hips, chest, head| stance().at(at).trunk(hips, chest, head).arch(-5.0);
    let braced = covering(trunk([-0.04, 0.93, -0.1], [10.0, -12.0, 0.0], [13.0, -3.0, 0.0], [7.0, 0.0, 0.0]), 0.0);
    let jolted = covering(trunk([-0.06, 0.89, -0.2], [1.0, -16.0, 0.0], [-14.0, -8.0, 3.0], [-6.0, -10.0, 5.0]), 0.2);
    let holding = braced.at([-0.05, 0.905, -0.15]);
    ClipBuilder::new(stance())
        .key(0.09, rising)
        .key(0.2, braced)
        .key(0.35, braced)
        .key(0.4, jolted)
        .key(0.46, jolted.lerp(holding, 0.15))
        .key(0.6, holding)
        .moving_hold(0.78, rising)
        .key(0.98, rising)
        .key(1.2, stance())
        .step(RIGHT, 0.04..0.24, 0.05, Foot::at(-0.22, -0.2, -30.0))
        .step(RIGHT, 0.84..1.12, 0.04, stance().feet[RIGHT])
        .layer(|time, pose| pose.feet[LEFT].roll += spline(&[(0.35, 0.0), (0.42, -12.0), (0.58, 0.0)], time))
        .with_tension(1.8)
        .exact(0.25..0.4)
        .one_shot()
}

/// A blow to the left cheek at time zero, which throws the head to the right and back.
pub(super) fn hit_face() -> Vec<Pose> {
    let snapped = stance()
        .at([-0.015, 1.005, -0.02])
        .trunk([0.0, 0.0, 4.0], [-13.0, -16.0, 7.0], [-22.0, -58.0, 10.0])
        .shoulders(8.0, 0.0)
        .on_both_sides(|pose, side| pose.hand(side, Hand::OPEN, 0.0, 0.0));
    let thrown = snapped
        .at([-0.08, 0.97, -0.11])
        .trunk([-6.0, -14.0, 6.0], [-24.0, -40.0, 15.0], [-24.0, -78.0, 22.0])
        .arm(LEFT, [0.6, -0.7, 0.6], [0.25, 0.2, 1.0], [-0.6, -1.0, 0.0])
        .arm(RIGHT, [0.6, -1.0, -0.1], [0.7, -0.45, 0.6], [-0.4, -1.0, 0.0]);
    let nursing = |pose: Pose| {
        pose.arch(-4.0)
            .shoulders(7.0, 5.0)
            .reach(LEFT, UPPER_CHEST, [0.15, 0.115, 0.225], [0.1, -1.0, 0.4], [-0.8, 0.2, -1.0])
            .hand(LEFT, Hand::SOFT, -14.0, 0.0)
            .arm(RIGHT, [0.6, -1.0, -0.35], [0.65, -0.9, 0.2], [-1.0, 0.0, -0.3])
            .hand(RIGHT, Hand::RELAXED, 0.0, 0.0)
    };
    let reeling =
        nursing(stance().at([-0.14, 0.935, -0.2]).trunk([5.0, -20.0, -1.0], [12.0, -38.0, 13.0], [8.0, -58.0, 15.0]));
    let glaring =
        nursing(stance().at([-0.11, 0.96, -0.16]).trunk([3.0, -14.0, 0.0], [6.0, -22.0, 4.0], [5.0, -14.0, 7.0]));
    let lowering = stance().lerp(glaring, 0.25).arm(LEFT, [0.35, -1.0, 0.2], [0.0, -0.1, 1.0], [-1.0, 0.0, 0.0]);
    ClipBuilder::new(stance())
        .key(0.05, snapped)
        .key(0.15, thrown)
        .key(0.24, thrown.lerp(reeling, 0.12))
        .key(0.46, reeling)
        .moving_hold(0.62, glaring)
        .key(0.8, glaring)
        .key(0.9, glaring.lerp(lowering, 0.08))
        .key(1.1, lowering)
        .key(1.3, stance())
        .step(RIGHT, 0.06..0.32, 0.07, Foot::at(-0.34, -0.2, -42.0))
        .step(RIGHT, 0.92..1.22, 0.04, stance().feet[RIGHT])
        .layer(|time, pose| pose.feet[LEFT].roll += spline(&[(0.04, 0.0), (0.2, -16.0), (0.44, 0.0)], time))
        .with_tension(1.7)
        .exact(0.0..0.05)
        .one_shot()
}

/// A blow to the stomach at time zero, which the body folds round.
pub(super) fn hit_body() -> Vec<Pose> {
    let folded = stance()
        .at([-0.01, 1.0, -0.13])
        .trunk([6.0, 2.0, 2.0], [36.0, 0.0, 0.0], [6.0, 0.0, 0.0])
        .arch(-12.0)
        .shoulders(12.0, 12.0)
        .on_both_sides(|pose, side| pose.arm(side, [0.6, -0.8, 0.5], [0.45, -0.35, 1.0], [-0.6, -1.0, 0.0]))
        .on_both_sides(|pose, side| pose.hand(side, Hand::OPEN, -10.0, 0.0));
    let mut driven = folded.at([-0.03, 0.97, -0.22]).trunk([12.0, -3.0, 1.0], [48.0, -2.0, 0.0], [30.0, 0.0, 0.0]);
    for arm in &mut driven.arms {
        arm.elbow += 10.0;
    }
    let clutching = |pose: Pose| {
        pose.arch(-10.0)
            .shoulders(9.0, 10.0)
            .reach(LEFT, SPINE, [0.08, 0.01, 0.215], [1.0, -0.2, 0.2], [0.0, 0.0, -1.0])
            .reach(RIGHT, SPINE, [0.1, -0.06, 0.205], [1.0, -0.2, 0.1], [0.0, 0.0, -1.0])
            .on_both_sides(|pose, side| pose.hand(side, Hand::RELAXED, 18.0, 0.0))
    };
    let doubled =
        clutching(stance().at([-0.06, 0.87, -0.29]).trunk([17.0, -10.0, 0.0], [50.0, -6.0, 3.0], [42.0, -4.0, 5.0]));
    let wincing =
        clutching(stance().at([-0.05, 0.92, -0.23]).trunk([12.0, -8.0, 0.0], [33.0, -4.0, 1.0], [10.0, 0.0, 2.0]));
    let easing = stance()
        .lerp(wincing, 0.25)
        .on_both_sides(|pose, side| pose.arm(side, [0.45, -1.0, -0.05], [0.0, -0.7, 1.0], [-1.0, 0.0, -0.3]));
    ClipBuilder::new(stance())
        .key(0.06, folded)
        .key(0.18, driven)
        .key(0.42, doubled)
        .moving_hold(0.7, wincing)
        .key(0.92, wincing)
        .key(1.18, easing)
        .key(1.4, stance())
        .step(RIGHT, 0.05..0.32, 0.06, Foot::at(-0.22, -0.26, -26.0))
        .step(RIGHT, 0.98..1.3, 0.04, stance().feet[RIGHT])
        .layer(|time, pose| pose.feet[LEFT].roll += spline(&[(0.0, 0.0), (0.09, 16.0), (0.28, 0.0)], time))
        .with_tension(1.6)
        .exact(0.0..0.06)
        .one_shot()
}
