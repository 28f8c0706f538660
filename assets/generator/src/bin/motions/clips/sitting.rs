//! Sitting on a seat of knee height, and getting onto and off it.

use glam::{Vec3, vec3};

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{LEFT, LimbBone, RIGHT};

/// The offset from the hips of someone standing to where they sit, along the ground.
const TO_SEAT: Vec3 = vec3(-0.055, 0.0, -0.38);
const SEATED_HIPS: f32 = 0.6;

/// Rests both hands on the thighs, metres down them from the hips.
fn hands_on_thighs(pose: Pose, along: f32) -> Pose {
    [(LEFT, along), (RIGHT, along + 0.025)].into_iter().fold(pose, |pose, (side, along)| {
        let wrist = [0.05, -along, 0.125];
        pose.reach(side, LimbBone::UpperLeg.on(side), wrist, [0.7, -0.2, -1.0], [0.0, -1.0, -0.1]).hand(
            side,
            Hand::SOFT,
            -16.0,
            0.0,
        )
    })
}

/// A seated pose, with the feet where they stood, and the seat behind them.
fn seated(chest: [f32; 3], head: [f32; 3]) -> Pose {
    let mut pose = stance().at(TO_SEAT.with_y(SEATED_HIPS).into()).trunk([-5.0, 0.0, 0.0], chest, head).arch(0.0);
    pose.feet = [(LEFT, -5.0), (RIGHT, -15.0)].map(|(side, knee)| Foot { knee, ..pose.feet[side] });
    hands_on_thighs(pose, 0.17)
}

fn resting() -> Pose {
    seated([4.0, -1.0, -1.0], [0.0, 0.0, 1.0])
}

/// A pose off the seat, with the chest over the feet to balance.
fn poised(height: f32, back: f32, lean: f32) -> Pose {
    let pose = resting().at([TO_SEAT.x, height, -back]);
    hands_on_thighs(pose.trunk([0.68 * lean, 1.0, 0.0], [lean, 0.0, 0.0], [0.45 * lean, 0.0, 0.0]), 0.23)
}

/// The hips are over the origin, so that an actor is placed where the seat is.
pub(super) fn sit() -> Vec<Pose> {
    let [resting, eased] = [resting(), seated([6.0, 2.0, 1.0], [1.5, 2.5, -2.0])].map(|pose| pose.moved(-TO_SEAT));
    ClipBuilder::new(resting).key(2.3, eased).moving_hold(3.1, resting).breathe(2.6, 0.9).looped(5.2)
}

pub(super) fn sit_down() -> Vec<Pose> {
    let glance =
        stance().at([-0.02, 0.99, -0.02]).trunk([5.0, 2.0, 2.0], [7.0, -4.0, -1.0], [13.0, -9.0, 0.0]).arms_hanging();
    let clip = ClipBuilder::new(stance())
        .key(0.25, glance)
        .key(0.65, poised(0.79, 0.22, 38.0))
        .key(0.98, poised(SEATED_HIPS - 0.008, -TO_SEAT.z, 28.0))
        .key(1.36, seated([1.0, -1.0, -1.0], [-1.0, 0.0, 0.0]))
        .key(1.8, resting());
    clip.foot(LEFT, 0.9, resting().feet[LEFT]).foot(RIGHT, 0.9, resting().feet[RIGHT]).one_shot()
}

pub(super) fn stand_up() -> Vec<Pose> {
    let nearly =
        stance().at([-0.02, 0.98, -0.02]).trunk([6.0, 2.0, 1.5], [7.0, 0.0, -1.0], [4.0, 0.0, 0.0]).arms_hanging();
    let clip = ClipBuilder::new(resting())
        .key(0.14, seated([1.0, -1.0, -1.0], [-1.0, 0.0, 0.5]))
        .key(0.46, poised(SEATED_HIPS, -TO_SEAT.z - 0.01, 38.0))
        .key(0.74, poised(0.74, 0.21, 44.0))
        .key(1.14, nearly)
        .key(1.6, stance());
    let poses = clip.foot(LEFT, 1.2, stance().feet[LEFT]).foot(RIGHT, 1.2, stance().feet[RIGHT]).one_shot();
    poses.into_iter().map(|pose| pose.moved(-TO_SEAT)).collect()
}
