//! Loops for speech. Each moves quickly between a few poses, holds them, and stresses words with hand and head.

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::curve::beats;
use crate::pose::{Hand, Pose};
use crate::skeleton::{LEFT, RIGHT};

/// A layer of stresses, which each arm joins in by its fraction.
fn stress(stresses: &'static [(f32, f32)], fractions: [f32; 2]) -> impl Fn(f32, &mut Pose) {
    move |time, pose| {
        pose.head.pitch += 4.0 * beats(stresses, time);
        pose.chest.pitch += 1.2 * beats(stresses, time);
        for ((arm, fraction), lag) in pose.arms.iter_mut().zip(fractions).zip([0.035, 0.0]) {
            arm.elbow -= 11.0 * fraction * beats(stresses, time - lag);
        }
    }
}

pub(super) fn talk() -> Vec<Pose> {
    let ready = stance()
        .trunk([1.0, 4.0, 4.0], [1.0, 1.0, -2.0], [0.0, 0.0, 1.5])
        .arms_hanging()
        .arm(RIGHT, [0.27, -1.0, 0.08], [0.0, -0.14, 1.0], [-1.0, 0.45, 0.0])
        .hand(RIGHT, Hand::RELAXED, 0.0, -4.0);
    let offer = stance()
        .at([-0.014, 1.01, 0.012])
        .trunk([1.0, 2.0, 2.8], [2.5, -5.0, -0.5], [0.0, -2.0, 5.0])
        .arms_hanging()
        .arm(RIGHT, [0.3, -1.0, 0.22], [0.62, 0.14, 1.0], [-0.75, 1.0, 0.4])
        .hand(RIGHT, Hand::SOFT, -16.0, -6.0);
    let inward = stance()
        .at([0.005, 1.01, -0.004])
        .trunk([1.0, 5.0, 4.5], [-1.5, 4.0, -3.0], [-2.5, 3.0, -3.5])
        .arms_hanging()
        .arm(RIGHT, [0.42, -1.0, 0.05], [-0.5, 0.22, 0.85], [-0.7, 0.2, -1.0])
        .hand(RIGHT, Hand::RELAXED, 14.0, 0.0);
    let settle = offer.lerp(ready, 0.4);
    ClipBuilder::new(ready)
        .moving_hold(0.35, inward)
        .key(0.75, offer)
        .moving_hold(1.7, ready)
        .key(2.15, inward)
        .moving_hold(2.65, ready)
        .key(3.0, settle)
        .moving_hold(3.5, ready)
        .layer(stress(&[(0.78, 0.8), (1.35, 0.6), (3.02, 1.0), (3.5, 0.5)], [0.12, 1.0]))
        .breathe(2.1, 0.6)
        .looped(4.2)
}

pub(super) fn explain() -> Vec<Pose> {
    let framing = stance()
        .trunk([1.0, 3.0, 3.5], [2.0, 0.0, -1.5], [1.0, 0.0, 0.0])
        .arm(LEFT, [0.3, -1.0, 0.12], [-0.02, -0.1, 1.0], [-1.0, 0.3, 0.0])
        .arm(RIGHT, [0.3, -1.0, 0.16], [0.0, 0.04, 1.0], [-1.0, 0.3, 0.0])
        .on_both_sides(|pose, side| pose.hand(side, Hand::SOFT, -10.0, -4.0));
    let wide = stance()
        .at([-0.012, 1.01, 0.012])
        .trunk([0.0, 2.0, 2.5], [-2.5, 0.0, -1.0], [-3.5, 0.0, 3.5])
        .arch(5.0)
        .shoulders(3.0, -3.0)
        .arm(LEFT, [0.4, -1.0, 0.15], [0.9, 0.05, 1.0], [-0.6, 1.0, 0.6])
        .arm(RIGHT, [0.42, -1.0, 0.2], [0.9, 0.28, 1.0], [-0.6, 1.0, 0.6])
        .on_both_sides(|pose, side| pose.hand(side, Hand::OPEN, -18.0, -4.0));
    let weighing = |side, other, body: Pose| {
        body.arm(side, [0.32, -1.0, 0.15], [0.65, 0.25, 1.0], [-0.7, 1.0, 0.4])
            .hand(side, Hand::OPEN, -20.0, -4.0)
            .arm(other, [0.28, -1.0, 0.1], [-0.05, -0.25, 1.0], [-1.0, 0.7, 0.0])
            .hand(other, Hand::RELAXED, -4.0, -4.0)
    };
    let to_left = stance().at([0.01, 1.01, 0.0]).trunk([1.0, 6.0, 4.5], [2.0, 9.0, -4.0], [1.0, 5.0, -5.0]);
    let to_right = stance().at([-0.04, 1.01, 0.01]).trunk([1.0, -1.0, 0.0], [2.0, -9.0, 2.0], [1.0, -5.0, 5.0]);
    let left = weighing(LEFT, RIGHT, to_left);
    let right = weighing(RIGHT, LEFT, to_right);
    ClipBuilder::new(framing)
        .key(0.6, framing)
        .key(1.0, left)
        .moving_hold(1.65, right)
        .key(2.1, right)
        .moving_hold(2.65, framing)
        .key(3.0, framing.lerp(wide, -0.12))
        .key(3.4, wide)
        .moving_hold(4.2, framing)
        .layer(stress(&[(0.4, 0.7), (1.05, 0.7), (2.15, 0.8), (3.85, 0.5)], [0.9, 0.9]))
        .breathe(2.4, 0.6)
        .looped(4.8)
}

pub(super) fn insist() -> Vec<Pose> {
    let leaning = |z: f32, hips, chest, head| stance().at([-0.03, 0.985, z]).trunk(hips, chest, head);
    let clenched = |pose: Pose| {
        pose.arm(LEFT, [0.5, -1.0, -0.5], [0.42, -1.0, 0.25], [-1.0, 0.0, 0.0]).hand(LEFT, Hand::FIST, 0.0, 0.0)
    };
    let urging = clenched(leaning(0.0, [6.0, 4.0, 1.5], [11.0, 3.0, -1.0], [0.0, 0.0, 0.0]).shoulders(3.0, 2.0))
        .arm(RIGHT, [0.48, -1.0, 0.1], [0.08, 0.3, 1.0], [-1.0, 0.2, -0.4])
        .hand(RIGHT, Hand::FIST, 4.0, 0.0);
    let raised = clenched(leaning(-0.012, [2.0, 0.0, 2.5], [0.0, -8.0, -3.0], [-6.0, 0.0, -2.0]).arch(5.0))
        .arm(RIGHT, [0.8, -0.9, 0.3], [0.5, 0.9, 0.7], [-1.0, 0.0, 0.0])
        .hand(RIGHT, Hand::FIST, -6.0, 10.0);
    let struck = clenched(leaning(0.022, [9.0, 8.0, 0.5], [19.0, 11.0, 1.0], [5.0, 1.0, 2.0]).shoulders(4.0, 4.0))
        .arm(RIGHT, [0.42, -1.0, 0.3], [0.12, -0.05, 1.0], [-1.0, 0.2, 0.0])
        .hand(RIGHT, Hand::FIST, 0.0, -12.0);
    let gathered = leaning(-0.01, [2.0, 3.0, 2.5], [1.0, 0.0, -1.5], [2.0, 0.0, 0.0])
        .shoulders(7.0, 3.0)
        .arch(4.0)
        .on_both_sides(|pose, side| pose.arm(side, [0.5, -1.0, -0.1], [-0.28, 0.2, 0.9], [-0.7, 0.0, -1.0]))
        .on_both_sides(|pose, side| pose.hand(side, Hand::LOOSE_FIST, 10.0, 0.0));
    let pleading = leaning(0.025, [9.0, 2.0, 1.0], [18.0, -2.0, -1.0], [-3.0, 0.0, -4.0])
        .shoulders(6.0, 0.0)
        .arm(LEFT, [0.42, -1.0, 0.2], [0.6, -0.15, 1.0], [-0.7, 1.0, 0.4])
        .arm(RIGHT, [0.42, -1.0, 0.3], [0.55, 0.02, 1.0], [-0.7, 1.0, 0.4])
        .on_both_sides(|pose, side| pose.hand(side, Hand::OPEN, -16.0, 0.0));
    ClipBuilder::new(urging)
        .key(0.34, raised)
        .moving_hold(0.44, urging)
        .key(0.58, struck)
        .moving_hold(1.5, urging)
        .key(1.9, gathered)
        .key(2.12, pleading)
        .moving_hold(3.0, urging)
        .layer(stress(&[(1.1, 1.3), (2.62, 1.1)], [0.7, 1.2]))
        .with_tension(1.25)
        .looped(3.6)
}
