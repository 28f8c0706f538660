//! Loops that stand on the spot. They share one pair of footprints, so that fading between them slides nothing.

use bytemuck::Zeroable;

use crate::clip_builder::ClipBuilder;
use crate::curve::{beats, spline, wave};
use crate::pose::{Foot, Hand, Pose};
use crate::skeleton::{HEAD, HIPS, LEFT, RIGHT, Side, UPPER_CHEST};

/// The pose at ease, with the weight on the left leg. The hips are over the origin, where travelling clips start.
pub(super) fn stance() -> Pose {
    Pose::zeroed()
        .at([0.0, 1.01, 0.0])
        .feet(Foot::at(0.05, 0.11, 8.0), Foot::at(-0.19, 0.165, -19.0))
        .trunk([1.0, 4.0, 4.5], [0.0, -2.0, -3.2], [0.0, 0.0, 1.2])
        .arch(2.0)
        .arms_hanging()
}

impl Pose {
    /// Lets both arms hang, far enough out to clear a skirt.
    pub(super) fn arms_hanging(self) -> Self {
        self.arm(LEFT, [0.32, -1.0, -0.12], [0.34, -1.0, 0.22], [-1.0, 0.0, -0.3])
            .hand(LEFT, Hand::RELAXED, 0.0, -3.0)
            .arm(RIGHT, [0.28, -1.0, -0.08], [0.36, -1.0, 0.3], [-1.0, 0.0, -0.4])
            .hand(RIGHT, Hand::RELAXED, 3.0, -5.0)
    }

    pub(super) fn hand_on_hip(self, side: Side) -> Self {
        let fisted = self.hand(side, Hand::LOOSE_FIST, -12.0, 12.0);
        fisted.reach(side, HIPS, [0.205, 0.09, 0.015], [1.0, 0.0, -0.4], [-0.6, -1.0, -0.2])
    }
}

pub(super) fn idle() -> Vec<Pose> {
    let settled = stance().at([0.007, 1.01, 0.004]).trunk([1.0, 5.0, 5.4], [0.5, -3.0, -3.6], [0.5, -1.2, 2.0]);
    let mut eased =
        stance().at([-0.038, 1.01, 0.01]).trunk([1.0, 1.0, 0.8], [0.3, 1.5, -0.4], [0.3, 1.5, -1.0]).arms_hanging();
    eased.arms[LEFT].elbow += 4.0;
    eased.arms[RIGHT].elbow -= 3.0;
    eased.arms[RIGHT].hand.fingers = [0.28, 0.39, 0.48, 0.54];
    ClipBuilder::new(stance())
        .key(1.1, settled)
        .key(3.1, eased)
        .moving_hold(3.7, stance())
        .breathe(2.7, 1.0)
        .looped(5.4)
}

pub(super) fn arms_crossed() -> Vec<Pose> {
    let crossed = stance()
        .trunk([-1.0, 5.0, 5.0], [-3.0, -3.0, -3.0], [1.0, 0.0, 2.5])
        .shoulders(2.0, 6.0)
        .arm(LEFT, [0.14, -1.0, 0.72], [-1.0, 0.24, 0.19], [0.0, -0.3, -1.0])
        .hand(LEFT, Hand::RELAXED, 32.0, 0.0)
        .arm(RIGHT, [0.14, -1.0, 0.56], [-1.0, -0.08, 0.14], [0.0, 0.0, -1.0])
        .hand(RIGHT, Hand::RELAXED, 25.0, 5.0);
    let eased = crossed.at([-0.022, 1.01, 0.005]).trunk([-1.0, 2.5, 2.5], [-3.5, 0.5, -1.0], [-1.5, 2.0, -1.5]);
    ClipBuilder::new(crossed)
        .key(2.0, eased)
        .moving_hold(3.0, crossed)
        .breathe(2.4, 0.9)
        .layer(|time, pose| pose.arms[LEFT].hand.fingers[0] += 0.25 * beats(&[(2.5, 1.0), (2.9, 1.0)], time))
        .looped(4.8)
}

pub(super) fn hand_on_hip() -> Vec<Pose> {
    let posed =
        |x: f32, hips, chest, head| stance().at([x, 1.01, 0.0]).trunk(hips, chest, head).arch(4.0).arms_hanging();
    let cocked = posed(0.025, [1.0, 7.0, 7.5], [-1.0, -5.0, -5.0], [-1.0, 0.0, 3.5]).hand_on_hip(LEFT);
    let eased = posed(0.005, [1.0, 5.0, 5.5], [-0.5, -2.0, -3.0], [0.5, 2.0, 0.0]).hand_on_hip(LEFT);
    ClipBuilder::new(cocked).key(2.2, eased).moving_hold(2.9, cocked).breathe(2.4, 0.9).looped(4.8)
}

pub(super) fn think() -> Vec<Pose> {
    let posed = |x: f32, chest, head| {
        stance()
            .at([x, 1.01, 0.0])
            .trunk([0.0, 4.0, 4.0], chest, head)
            .arch(-1.0)
            .shoulders(1.0, 5.0)
            .reach(RIGHT, HEAD, [0.05, -0.13, 0.18], [0.4, -1.0, 0.2], [-0.6, 0.0, -1.0])
            .hand(RIGHT, Hand::PONDER, 14.0, 0.0)
            .reach(LEFT, UPPER_CHEST, [-0.03, -0.165, 0.19], [1.0, -0.6, 0.1], [0.0, 0.5, -1.0])
            .hand(LEFT, Hand::RELAXED, 10.0, 0.0)
    };
    let down = posed(0.0, [3.0, -3.0, -2.0], [9.0, -7.0, 7.0]);
    let up = posed(-0.02, [0.5, 2.0, -1.5], [-6.0, 9.0, -5.0]);
    ClipBuilder::new(down)
        .moving_hold(1.7, up)
        .key(2.4, up)
        .moving_hold(4.0, down)
        .key(4.8, down)
        .breathe(2.6, 0.8)
        .layer(|time, pose| {
            pose.arms[RIGHT].hand.fingers[0] += 0.2 * beats(&[(0.6, 1.0), (1.0, 1.0), (3.3, 1.0)], time);
        })
        .looped(5.2)
}

pub(super) fn laugh() -> Vec<Pose> {
    let holding_belly = |pose: Pose| {
        let pose = pose.hand_on_hip(LEFT).hand(RIGHT, Hand::SOFT, 18.0, 0.0);
        pose.reach(RIGHT, HIPS, [0.1, 0.11, 0.175], [1.0, -0.3, -0.1], [0.0, 0.0, -1.0])
    };
    let back =
        stance().at([0.0, 1.0, 0.025]).trunk([-3.0, 4.0, 4.0], [-10.0, -3.0, -3.0], [-19.0, -3.0, 4.0]).arch(5.0);
    let over =
        stance().at([-0.01, 0.985, -0.04]).trunk([9.0, 2.0, 2.5], [20.0, 4.0, 0.0], [15.0, 5.0, -6.0]).arch(-4.0);
    let back = holding_belly(back);
    let over = holding_belly(over.shoulders(4.0, 4.0));
    ClipBuilder::new(back)
        .moving_hold(1.1, over)
        .key(1.6, over)
        .moving_hold(2.4, back)
        .key(2.95, back)
        .layer(|time, pose| {
            // Spasms come four to a second, with a pause to draw breath.
            let force = spline(&[(0.0, 1.0), (1.2, 0.7), (1.7, 1.0), (2.4, 0.6), (2.7, 0.1), (3.0, 1.0)], time);
            let spasm = force * wave(time * 4.0, 0.25);
            pose.position.y -= 0.003 * spasm;
            pose.chest.pitch += 2.0 * spasm;
            pose.head.pitch += 2.6 * spasm;
            for arm in &mut pose.arms {
                arm.shrug -= 3.8 * spasm;
            }
        })
        .looped(3.0)
}
