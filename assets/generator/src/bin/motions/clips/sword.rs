//! A sword in the right hand alone: two hands would not stay on one hilt on bodies of other proportions.

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::curve::{spline, wave};
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{LEFT, RIGHT};

fn guard() -> Pose {
    stance()
        .at([0.0, 0.92, 0.0])
        .feet(Foot::at(0.25, -0.14, 42.0), Foot::at(-0.14, 0.37, -2.0))
        .trunk([6.0, 26.0, 0.0], [9.0, 18.0, 0.0], [4.0, 0.0, 0.0])
        .wield(RIGHT, [0.35, -1.0, 0.5], [-0.08, -0.12, 1.0], [-0.12, 1.0, 0.85])
        .arm(LEFT, [0.7, -1.0, -0.45], [0.45, -0.35, 1.0], [-0.7, -1.0, 0.0])
        .hand(LEFT, Hand::LOOSE_FIST, -8.0, 0.0)
}

pub(super) fn ready() -> Vec<Pose> {
    let mut forwards = guard().at([-0.008, 0.915, 0.022]).trunk([7.0, 27.0, 0.0], [10.5, 20.0, 0.0], [4.0, 0.0, 1.0]);
    forwards.arms[RIGHT].elbow += 4.0;
    forwards.arms[RIGHT].twist += 4.0;
    ClipBuilder::new(guard())
        .key(1.2, forwards)
        .breathe(1.2, 0.8)
        .layer(|time, pose| pose.position.y += 0.007 * (1.0 - wave(time / 1.2, 0.0)))
        .looped(2.4)
}

/// A diagonal cut from above the right shoulder to beside the left knee, on a lunge.
pub(super) fn swing() -> Vec<Pose> {
    let wound = guard()
        .at([0.04, 0.94, -0.09])
        .trunk([0.0, 2.0, 0.0], [-7.0, -34.0, -6.0], [3.0, -5.0, -2.0])
        .arch(6.0)
        .wield(RIGHT, [1.0, 0.3, -0.15], [0.6, 1.0, -0.05], [0.05, 0.35, -1.0])
        .arm(LEFT, [0.2, -0.6, 1.0], [-0.3, -0.1, 1.0], [-0.3, -1.0, 0.3])
        .hand(LEFT, Hand::SOFT, -20.0, 0.0);
    let over = wound
        .at([0.0, 0.91, 0.1])
        .trunk([6.0, 22.0, 0.0], [8.0, -2.0, -6.0], [3.0, 0.0, 0.0])
        .wield(RIGHT, [0.8, 0.3, 0.7], [0.55, 0.85, 0.6], [0.3, 1.0, -0.5])
        .arm(LEFT, [0.6, -0.8, 0.3], [0.1, -0.1, 1.0], [-0.6, -1.0, 0.0]);
    let cutting = guard().at([-0.02, 0.86, 0.22]).trunk([12.0, 32.0, 0.0], [19.0, 26.0, 0.0], [6.0, 2.0, 0.0]).wield(
        RIGHT,
        [0.1, -0.35, 1.0],
        [-0.1, -0.1, 1.0],
        [0.25, 0.6, 0.9],
    );
    let through = guard()
        .at([-0.02, 0.81, 0.27])
        .trunk([16.0, 38.0, 0.0], [29.0, 50.0, 4.0], [10.0, 8.0, 3.0])
        .arch(-3.0)
        .wield(RIGHT, [-0.3, -0.8, 0.75], [-0.62, -0.8, 0.4], [-0.75, -0.3, 0.75])
        .arm(LEFT, [0.55, -0.5, -0.9], [0.8, -0.6, -0.5], [-0.3, -1.0, 0.0])
        .hand(LEFT, Hand::SOFT, -10.0, 0.0);
    ClipBuilder::new(guard())
        .key(0.34, wound)
        .key(0.48, wound.lerp(guard(), -0.06))
        .key(0.57, over)
        .key(0.635, cutting)
        .key(0.72, through)
        .moving_hold(1.1, guard())
        .key(1.55, guard().lerp(through, 0.05))
        .key(1.8, guard())
        .step(RIGHT, 0.38..0.65, 0.07, Foot::at(-0.15, 0.68, 0.0))
        .step(RIGHT, 1.18..1.54, 0.05, guard().feet[RIGHT])
        .layer(|time, pose| pose.feet[LEFT].roll += spline(&[(0.5, 0.0), (0.7, 26.0), (1.1, 22.0), (1.4, 0.0)], time))
        .with_tension(2.2)
        .one_shot()
}

/// The same cut from the standing pose. The blade points ahead at 0.6 s, and bites there before it goes through.
pub(super) fn slash() -> Vec<Pose> {
    const CONTACT: f32 = 0.6;
    const RELEASE: f32 = 0.7;
    let drawn = stance()
        .at([-0.06, 0.98, -0.03])
        .trunk([1.0, -3.0, 2.0], [0.0, -14.0, -3.0], [3.0, -2.0, 0.0])
        .wield(RIGHT, [0.9, -0.8, 0.1], [0.8, 0.2, 0.8], [0.2, 1.0, 0.1])
        .arm(LEFT, [0.35, -1.0, 0.3], [0.0, -0.4, 1.0], [-0.7, -1.0, 0.0]);
    let wound = stance()
        .at([0.03, 0.94, -0.12])
        .trunk([0.0, -12.0, 0.0], [-7.0, -38.0, -6.0], [3.0, -5.0, -2.0])
        .arch(6.0)
        .wield(RIGHT, [1.0, 0.1, -0.25], [1.0, 0.9, -0.15], [0.1, 0.75, -1.0])
        .arm(LEFT, [0.2, -0.6, 1.0], [-0.3, -0.1, 1.0], [-0.3, -1.0, 0.3])
        .hand(LEFT, Hand::SOFT, -20.0, 0.0);
    let over = wound
        .at([0.02, 0.92, 0.11])
        .trunk([6.0, 12.0, 0.0], [8.0, -4.0, -6.0], [3.0, 0.0, 0.0])
        .wield(RIGHT, [0.9, 0.05, 0.6], [0.75, 0.5, 0.8], [0.5, 1.0, -0.1])
        .arm(LEFT, [0.6, -0.8, 0.3], [0.1, -0.1, 1.0], [-0.6, -1.0, 0.0]);
    let cutting = stance()
        .at([-0.045, 0.9, 0.25])
        .trunk([12.0, 20.0, 0.0], [16.0, 14.0, -3.0], [5.0, 2.0, 0.0])
        .arm(LEFT, [0.7, -0.8, -0.5], [0.7, -0.6, 0.3], [-0.6, -1.0, 0.0])
        .hand(LEFT, Hand::SOFT, -10.0, 0.0)
        .strike(RIGHT, 1.18, [0.4, -1.0, 0.0], [0.0, 1.0, 0.0])
        .hand(RIGHT, Hand::GRIP, -10.0, -55.0);
    let through = stance()
        .at([-0.03, 0.85, 0.29])
        .trunk([16.0, 32.0, 0.0], [29.0, 50.0, 4.0], [10.0, 8.0, 3.0])
        .arch(-3.0)
        .wield(RIGHT, [-0.3, -0.8, 0.75], [-0.62, -0.8, 0.4], [-0.75, -0.3, 0.75])
        .arm(LEFT, [0.55, -0.5, -0.9], [0.8, -0.6, -0.5], [-0.3, -1.0, 0.0])
        .hand(LEFT, Hand::SOFT, -10.0, 0.0);
    let rising = stance().at([-0.03, 0.975, 0.0]).trunk([4.0, 10.0, 2.0], [7.0, 10.0, -1.0], [3.0, 2.0, 0.0]);
    let rising = rising.arms_hanging().wield(RIGHT, [0.25, -1.0, 0.25], [0.15, -0.9, 0.6], [-0.1, 0.1, 1.0]);
    ClipBuilder::new(stance())
        .key(0.15, drawn)
        .key(0.33, wound)
        .key(0.46, wound.lerp(drawn, -0.08))
        .key(0.54, over)
        .key(CONTACT, cutting)
        .key(RELEASE, cutting)
        .key(0.78, through)
        .moving_hold(1.02, rising)
        .key(1.32, rising)
        .key(1.6, stance())
        .step(LEFT, 0.05..0.3, 0.04, Foot::at(0.2, -0.16, 34.0))
        .step(RIGHT, 0.35..0.59, 0.07, Foot::at(-0.14, 0.64, 0.0))
        .step(RIGHT, 1.05..1.31, 0.05, stance().feet[RIGHT])
        .step(LEFT, 1.31..1.55, 0.04, stance().feet[LEFT])
        .layer(|time, pose| {
            pose.feet[LEFT].roll += spline(&[(0.46, 0.0), (CONTACT, 26.0), (1.0, 26.0), (1.2, 0.0)], time)
        })
        .with_tension(2.2)
        .exact(CONTACT..RELEASE)
        .one_shot()
}
