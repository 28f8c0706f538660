//! Unarmed blows from the standing pose. Each lands straight ahead of the origin at [`CONTACT`].

use glam::vec3;

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::curve::spline;
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{LEFT, RIGHT};

const CONTACT: f32 = 0.5;
/// The time until which a fist or a foot stays where it landed.
const RELEASE: f32 = 0.6;

/// A right cross to the chin, on a step in with the left foot. The right drops back first, to drive from.
pub(super) fn punch() -> Vec<Pose> {
    let fists = |hand: Hand| stance().on_both_sides(|pose, side| pose.hand(side, hand, 0.0, 0.0));
    let raised = fists(Hand::LOOSE_FIST)
        .at([-0.01, 0.97, -0.05])
        .trunk([3.0, -8.0, 0.0], [5.0, -18.0, 0.0], [5.0, -2.0, 0.0])
        .arm(LEFT, [0.35, -1.0, 0.4], [-0.1, 0.2, 1.0], [-1.0, -0.2, 0.0])
        .arm(RIGHT, [0.6, -1.0, -0.4], [0.3, 0.1, 1.0], [-1.0, 0.0, 0.0]);
    let wound = fists(Hand::FIST)
        .at([-0.09, 0.92, -0.14])
        .trunk([2.0, -26.0, -2.0], [1.0, -58.0, -7.0], [7.0, -8.0, -2.0])
        .arch(5.0)
        .arm(LEFT, [0.1, -0.45, 1.0], [-0.3, 0.3, 1.0], [-0.6, -1.0, 0.0])
        .arm(RIGHT, [0.6, -0.3, -1.0], [0.55, 0.4, 1.0], [-0.6, -1.0, 0.0]);
    let driving = wound
        .at([-0.04, 0.915, 0.1])
        .trunk([7.0, 4.0, 0.0], [10.0, -22.0, -4.0], [5.0, -3.0, 0.0])
        .arm(LEFT, [0.35, -0.9, 0.6], [-0.3, 0.55, 1.0], [-1.0, -0.3, 0.0])
        .arm(RIGHT, [1.0, -0.4, -0.35], [0.0, 0.35, 1.0], [-0.4, -1.0, 0.0]);
    let guarding = |pose: Pose| pose.arm(LEFT, [0.5, -1.0, 0.4], [0.05, 0.8, 1.0], [-1.0, 0.0, -0.3]);
    let landed = guarding(fists(Hand::FIST).at([0.02, 0.925, 0.25]).trunk(
        [16.0, 18.0, -1.0],
        [19.0, 40.0, -7.0],
        [4.0, 5.0, -4.0],
    ))
    .strike(RIGHT, 1.45, [1.0, -0.6, 0.0], [0.0, -1.0, 0.0])
    .hand(RIGHT, Hand::FIST, 12.0, -10.0);
    let through =
        guarding(landed.at([0.025, 0.91, 0.26]).trunk([17.0, 21.0, -1.0], [21.0, 47.0, -8.0], [5.0, 7.0, -5.0]))
            .arm(RIGHT, [0.1, 0.16, 1.0], [-0.08, 0.26, 1.0], [0.0, -1.0, 0.0])
            .hand(RIGHT, Hand::FIST, 8.0, 0.0);
    let withdrawn = fists(Hand::LOOSE_FIST)
        .at([-0.04, 0.97, -0.02])
        .trunk([4.0, 4.0, 0.0], [6.0, 6.0, -1.0], [4.0, 0.0, 0.0])
        .on_both_sides(|pose, side| pose.arm(side, [0.4, -1.0, 0.1], [0.05, 0.05, 1.0], [-1.0, -0.2, 0.0]));
    ClipBuilder::new(stance())
        .key(0.12, raised)
        .key(0.27, wound)
        .key(0.36, wound.lerp(raised, -0.08).at([-0.08, 0.925, -0.09]))
        .key(0.44, driving)
        .key(CONTACT, landed)
        .key(RELEASE, landed)
        .key(0.68, through)
        .key(0.78, through.lerp(withdrawn, 0.05))
        .key(1.02, withdrawn)
        .key(1.3, stance())
        .step(RIGHT, 0.04..0.25, 0.04, Foot::at(-0.2, -0.12, -24.0))
        .step(LEFT, 0.28..0.49, 0.08, Foot::at(0.14, 0.6, 0.0))
        .step(LEFT, 0.81..1.04, 0.05, stance().feet[LEFT])
        .step(RIGHT, 1.04..1.26, 0.04, stance().feet[RIGHT])
        .layer(|time, pose| {
            pose.feet[RIGHT].roll += spline(&[(0.38, 0.0), (CONTACT, 34.0), (0.76, 34.0), (0.94, 0.0)], time);
            pose.feet[RIGHT].knee -= spline(&[(0.38, 0.0), (CONTACT, 16.0), (0.76, 16.0), (0.94, 0.0)], time);
        })
        .with_tension(2.0)
        .exact(CONTACT..RELEASE)
        .one_shot()
}

/// An open right hand, swung from wide outside through the cheek and on across the body.
pub(super) fn slap() -> Vec<Pose> {
    let indignant = |pose: Pose| {
        pose.arm(LEFT, [0.5, -1.0, -0.1], [0.45, -0.8, 0.6], [-1.0, 0.0, -0.3]).hand(LEFT, Hand::LOOSE_FIST, -10.0, 0.0)
    };
    let lifting =
        indignant(stance().at([-0.03, 1.0, -0.01]).trunk([0.0, -5.0, 1.0], [-2.0, -16.0, -4.0], [3.0, -2.0, 0.0]))
            .arm(RIGHT, [0.9, -0.8, -0.1], [0.9, 0.1, 0.7], [-0.4, -0.5, 1.0])
            .hand(RIGHT, Hand::SOFT, 0.0, 0.0);
    let wound =
        indignant(lifting.at([-0.08, 0.985, -0.04]).trunk([-2.0, -18.0, -2.0], [-7.0, -42.0, -8.0], [5.0, -8.0, -3.0]))
            .arch(6.0)
            .arm(RIGHT, [1.0, -0.05, -0.6], [1.0, 0.75, -0.3], [0.2, 0.0, 1.0])
            .hand(RIGHT, Hand::OPEN, -22.0, 0.0);
    let swinging =
        indignant(wound.at([-0.04, 0.985, 0.07]).trunk([3.0, 5.0, 0.0], [3.0, -6.0, -6.0], [2.0, -2.0, -1.0]))
            .arm(RIGHT, [1.0, -0.05, 0.4], [0.7, 0.55, 0.8], [-0.7, 0.0, 0.7])
            .hand(RIGHT, Hand::OPEN, -32.0, 0.0);
    let landed = stance()
        .at([0.0, 0.98, 0.13])
        .trunk([5.0, 14.0, 1.0], [8.0, 24.0, -5.0], [1.0, 3.0, -2.0])
        .arm(LEFT, [0.6, -1.0, -0.4], [0.6, -0.9, 0.2], [-1.0, 0.0, -0.3])
        .hand(LEFT, Hand::LOOSE_FIST, -10.0, 0.0)
        .strike(RIGHT, 1.48, [0.7, -1.0, 0.0], [-1.0, 0.0, 0.0])
        .hand(RIGHT, Hand::FLAT, -24.0, 0.0);
    let through = landed
        .at([0.04, 0.96, 0.17])
        .trunk([8.0, 26.0, 2.0], [15.0, 56.0, -3.0], [7.0, 16.0, -5.0])
        .arm(LEFT, [0.35, -0.9, -0.8], [0.55, -0.9, -0.45], [-1.0, 0.0, 0.3])
        .arm(RIGHT, [-0.7, -0.2, 0.8], [-1.0, 0.0, 0.3], [-0.3, -0.2, -1.0])
        .hand(RIGHT, Hand::OPEN, 12.0, 0.0);
    let lowering = stance()
        .at([-0.04, 0.99, 0.05])
        .trunk([3.0, 10.0, 1.0], [5.0, 14.0, -2.0], [3.0, 3.0, 0.0])
        .arms_hanging()
        .arm(RIGHT, [0.15, -1.0, 0.45], [-0.3, -0.45, 1.0], [-1.0, -0.4, -0.3]);
    ClipBuilder::new(stance())
        .key(0.13, lifting)
        .key(0.28, wound)
        .key(0.39, wound.lerp(lifting, -0.08))
        .key(0.46, swinging)
        .key(CONTACT, landed)
        .key(0.58, through)
        .key(0.84, through.lerp(lowering, 0.08))
        .key(1.06, lowering)
        .key(1.3, stance())
        .step(LEFT, 0.28..0.49, 0.05, Foot::at(0.14, 0.42, 14.0))
        .step(LEFT, 0.9..1.18, 0.04, stance().feet[LEFT])
        .layer(|time, pose| {
            pose.feet[RIGHT].roll += spline(&[(0.42, 0.0), (0.58, 26.0), (0.8, 24.0), (1.0, 0.0)], time)
        })
        .with_tension(2.0)
        .exact(CONTACT..CONTACT)
        .one_shot()
}

/// A push kick with the right sole, at the height of the hips.
pub(super) fn kick() -> Vec<Pose> {
    let fists = stance().on_both_sides(|pose, side| pose.hand(side, Hand::FIST, 0.0, 0.0));
    let gathered = fists
        .at([0.025, 0.94, -0.02])
        .trunk([8.0, -6.0, 2.0], [14.0, -12.0, 0.0], [6.0, 0.0, 0.0])
        .on_both_sides(|pose, side| pose.arm(side, [0.45, -1.0, -0.1], [0.1, 0.0, 1.0], [-1.0, 0.0, 0.0]));
    let chambered = fists
        .at([0.045, 0.99, -0.01])
        .trunk([-12.0, 2.0, -5.0], [4.0, -8.0, 0.0], [6.0, 0.0, 0.0])
        .arch(-4.0)
        .arm(LEFT, [0.7, -0.9, 0.2], [0.1, 0.45, 1.0], [-1.0, -0.3, 0.0])
        .arm(RIGHT, [0.8, -0.8, 0.25], [0.15, 0.45, 1.0], [-1.0, -0.3, 0.0]);
    let landed = fists
        .at([0.05, 0.98, 0.13])
        .trunk([-32.0, 14.0, -6.0], [-24.0, -12.0, 0.0], [2.0, 0.0, 0.0])
        .arm(LEFT, [0.9, -0.3, 0.5], [0.2, 0.7, 1.0], [-0.7, -1.0, 0.0])
        .arm(RIGHT, [0.65, -0.6, -0.8], [0.75, -0.7, -0.35], [-0.6, -0.7, 0.0]);
    let through = landed.lerp(chambered, -0.12);
    let recoiled = chambered.lerp(landed, 0.3).at([0.045, 0.985, 0.04]);
    let down = stance().lerp(gathered, 0.45).at([-0.02, 0.965, 0.02]);
    let planted = stance().feet[RIGHT];
    let peeled = Foot { position: planted.position.with_y(0.02), roll: 18.0, ..planted };
    let foot = |x, y, z, roll| Foot { position: vec3(x, y, z), yaw: 0.0, roll, knee: 0.0 };
    let thrust = foot(0.0, 0.875, 1.235, -82.0);
    ClipBuilder::new(stance())
        .key(0.16, gathered)
        .key(0.34, chambered)
        .key(0.41, chambered.lerp(landed, 0.08))
        .key(CONTACT, landed)
        .key(RELEASE, landed)
        .key(0.67, through)
        .key(0.76, landed)
        .key(0.93, recoiled)
        .key(1.15, down)
        .key(1.4, stance())
        .foot(RIGHT, 0.12, planted)
        .foot(RIGHT, 0.18, peeled)
        .foot(RIGHT, 0.33, foot(-0.08, 0.54, 0.42, 0.0))
        .foot(RIGHT, 0.42, foot(-0.06, 0.68, 0.52, -36.0))
        .foot(RIGHT, CONTACT, thrust)
        .foot(RIGHT, RELEASE, thrust)
        .foot(RIGHT, 0.67, foot(0.0, 0.88, 1.31, -84.0))
        .foot(RIGHT, 0.76, foot(0.0, 0.86, 1.28, -78.0))
        .foot(RIGHT, 0.92, foot(-0.08, 0.46, 0.52, 10.0))
        .foot(RIGHT, 1.08, peeled)
        .foot(RIGHT, 1.15, planted)
        .with_tension(1.8)
        .exact(CONTACT..RELEASE)
        .one_shot()
}
