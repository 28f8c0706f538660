//! Being knocked down, and getting up again.

use glam::{Vec3, vec3};

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{LEFT, LimbBone, RIGHT};

/// A fall backwards off both feet, which lands seat first and bounces, with the legs coming down last.
pub(super) fn fall() -> Vec<Pose> {
    let hands = |pose: Pose, hand: Hand| pose.on_both_sides(|pose, side| pose.hand(side, hand, 10.0, 0.0));
    let struck = stance()
        .at([0.0, 1.0, -0.1])
        .trunk([-8.0, 0.0, 2.0], [-22.0, -10.0, 2.0], [-28.0, -12.0, 5.0])
        .shoulders(8.0, 8.0)
        .on_both_sides(|pose, side| pose.arm(side, [0.6, -0.8, 0.45], [0.4, -0.1, 1.0], [-0.6, -1.0, 0.0]));
    let flying = struck
        .at([0.0, 0.86, -0.45])
        .trunk([-44.0, -4.0, 0.0], [-48.0, -8.0, 2.0], [-42.0, -8.0, 4.0])
        .arm(LEFT, [0.75, 0.1, 0.8], [0.45, 0.7, 0.7], [-0.6, -0.5, 0.6])
        .arm(RIGHT, [0.9, 0.25, 0.5], [0.6, 0.9, 0.4], [-0.6, -0.5, 0.6]);
    let landing = flying
        .at([0.0, 0.17, -0.8])
        .trunk([-68.0, 0.0, 0.0], [-54.0, -3.0, 0.0], [-36.0, 0.0, 0.0])
        .arm(LEFT, [0.9, 0.2, 0.5], [0.6, 0.8, 0.5], [-0.6, -0.3, 0.7])
        .arm(RIGHT, [1.0, 0.3, 0.2], [0.7, 0.9, 0.1], [-0.6, -0.3, 0.7]);
    // The chest and the head stay a little raised, which keeps a large head out of the ground.
    let lying = stance()
        .at([0.0, 0.125, -0.92])
        .trunk([-86.0, 0.0, 0.0], [-82.0, 0.0, -3.0], [-72.0, 14.0, -13.0])
        .arch(0.0)
        .arm(LEFT, [0.8, -0.28, 0.7], [0.5, -0.1, 1.0], [-0.6, 1.0, 0.0])
        .arm(RIGHT, [1.0, -0.24, 0.22], [1.0, -0.05, -0.4], [0.0, 1.0, 0.0]);
    let lying = hands(lying, Hand::RELAXED);
    let mut bounce = lying.lerp(landing, 0.3).at([0.0, 0.18, -0.9]);
    bounce.hips.pitch = -94.0;
    let foot = |x, y, z, yaw, roll| Foot { position: vec3(x, y, z), yaw, roll, knee: 0.0 };
    ClipBuilder::new(stance())
        .key(0.08, hands(struck, Hand::OPEN))
        .key(0.3, hands(flying, Hand::OPEN))
        .key(0.45, hands(flying.lerp(landing, 0.5), Hand::OPEN))
        .key(0.56, hands(landing, Hand::OPEN))
        .key(0.68, lying.lerp(landing, 0.1).at([0.0, 0.125, -0.86]))
        .key(0.81, bounce)
        .key(0.97, lying)
        .key(1.2, lying.arch(3.0))
        .key(1.8, lying)
        .foot(LEFT, 0.12, Foot { roll: -10.0, ..stance().feet[LEFT] })
        .foot(
            LEFT,
            0.14,
            Foot { position: stance().feet[LEFT].position.with_y(0.012), roll: -12.0, ..stance().feet[LEFT] },
        )
        .foot(LEFT, 0.34, foot(0.07, 0.13, 0.12, 6.0, -15.0))
        .foot(LEFT, 0.58, foot(0.08, 0.12, 0.14, 4.0, -40.0))
        .foot(LEFT, 0.76, foot(0.1, 0.22, 0.11, 6.0, -55.0))
        .foot(LEFT, 1.0, foot(0.15, 0.02, 0.05, 10.0, -26.0))
        .foot(LEFT, 1.05, foot(0.15, 0.0, 0.05, 10.0, -22.0))
        .foot(LEFT, 1.4, Foot { knee: -20.0, ..foot(0.15, 0.0, 0.05, 10.0, -14.0) })
        .foot(RIGHT, 0.05, stance().feet[RIGHT])
        .foot(RIGHT, 0.09, Foot { position: stance().feet[RIGHT].position.with_y(0.02), ..stance().feet[RIGHT] })
        .foot(RIGHT, 0.34, foot(-0.14, 0.28, 0.33, -8.0, -30.0))
        .foot(RIGHT, 0.56, foot(-0.12, 0.22, 0.23, -6.0, -55.0))
        .foot(RIGHT, 0.72, foot(-0.12, 0.2, 0.19, -8.0, -68.0))
        .foot(RIGHT, 0.92, foot(-0.15, 0.02, 0.19, -14.0, -58.0))
        .foot(RIGHT, 0.96, foot(-0.15, 0.0, 0.19, -14.0, -56.0))
        .foot(RIGHT, 1.3, foot(-0.15, 0.0, 0.19, -14.0, -50.0))
        .with_tension(1.5)
        .one_shot()
}

/// From where a fall ends: sitting up, drawing the feet in, pushing off the right hand into a crouch, and rising.
pub(super) fn get_up() -> Vec<Pose> {
    let fallen = *fall().last().expect("a fall has poses");
    let lying = fallen.moved(-fallen.position.with_y(0.0));
    let standing = stance().moved(vec3(0.06, 0.0, 0.42));
    let propped = |pose: Pose, side, wrist: Vec3| {
        pose.place_wrist(side, [0.4, 0.0, -1.0], [0.0, -1.0, 0.6], |_| wrist).hand(side, Hand::OPEN, -68.0, 0.0)
    };
    let on_knee = |pose: Pose| {
        pose.reach(LEFT, LimbBone::UpperLeg.on(LEFT), [0.04, -0.3, 0.11], [1.0, 0.0, -0.4], [0.0, -1.0, 0.0]).hand(
            LEFT,
            Hand::RELAXED,
            -10.0,
            0.0,
        )
    };
    let support = vec3(-0.33, 0.125, -0.07);
    let stirring = lying.trunk([-80.0, 0.0, 0.0], [-58.0, -4.0, 0.0], [-30.0, 0.0, -4.0]).arch(-5.0);
    let stirring = stirring.arm(LEFT, [0.7, -0.3, 0.6], [0.2, 0.3, 1.0], [-1.0, -0.3, 0.0]).arm(
        RIGHT,
        [0.9, -0.6, -0.1],
        [0.5, -0.2, 0.8],
        [0.0, -1.0, 0.0],
    );
    let sitting =
        lying.at([0.0, 0.14, 0.06]).trunk([-40.0, -4.0, 0.0], [-4.0, -14.0, 6.0], [14.0, -4.0, 0.0]).arch(-7.0);
    let sitting = propped(sitting, RIGHT, support).arm(LEFT, [0.45, -0.6, 0.8], [0.05, 0.0, 1.0], [-0.5, -1.0, 0.0]);
    let gathered = sitting.at([-0.01, 0.15, 0.08]).trunk([-22.0, -6.0, 4.0], [20.0, -18.0, 10.0], [16.0, -4.0, 2.0]);
    let gathered = propped(gathered, RIGHT, support).arm(LEFT, [0.45, -0.35, 1.0], [0.1, 0.0, 1.0], [-0.5, -1.0, 0.0]);
    let crouching = standing
        .at([0.0, 0.47, 0.23])
        .trunk([24.0, -6.0, 0.0], [44.0, -6.0, 2.0], [20.0, 0.0, 0.0])
        .arch(-4.0)
        .arm(RIGHT, [0.55, -1.0, -0.3], [0.45, -1.0, 0.15], [-0.6, 0.0, -1.0])
        .hand(RIGHT, Hand::SOFT, -10.0, 0.0);
    let crouching = on_knee(crouching);
    let pushing =
        on_knee(crouching.at([0.04, 0.76, 0.3]).trunk([26.0, -3.0, 1.0], [40.0, -2.0, 0.0], [14.0, 0.0, 0.0]));
    let nearly =
        standing.at([0.065, 0.98, 0.4]).trunk([6.0, 2.0, 3.0], [9.0, 0.0, -1.0], [4.0, 0.0, 0.0]).arms_hanging();
    ClipBuilder::new(lying)
        .key(0.24, stirring)
        .key(0.52, sitting)
        .key(0.76, gathered)
        .key(1.08, crouching)
        .key(1.18, crouching.lerp(pushing, 0.1))
        .key(1.42, pushing)
        .key(1.72, nearly)
        .key(2.0, standing)
        .step(LEFT, 0.3..0.66, 0.05, standing.feet[LEFT])
        .step(RIGHT, 0.55..1.0, 0.05, Foot { roll: 42.0, ..Foot::at(-0.19, 0.22, -14.0) })
        .step(RIGHT, 1.42..1.78, 0.05, standing.feet[RIGHT])
        .with_tension(1.5)
        .one_shot()
}
