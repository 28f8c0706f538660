//! Quarter turns on the spot, which end in the standing pose facing the new way.

use super::standing::stance;
use crate::clip_builder::ClipBuilder;
use crate::pose::Pose;
use crate::skeleton::{LEFT, RIGHT, Side, side_sign};

pub(super) fn turn(towards: Side) -> Vec<Pose> {
    let way = side_sign(towards);
    let other = if towards == LEFT { RIGHT } else { LEFT };
    let start = stance();
    let end = stance().turned(90.0 * way);
    // The head leads, the chest follows, and the hips come last, leaning over the foot that is down.
    let turning = |over: Pose, side: Side, [hips, chest, head]: [f32; 3], nod: f32| {
        let foot = over.feet[side].position;
        let lean = side_sign(side);
        let mut pose = start.at([0.35 * foot.x, 0.985, 0.2 * foot.z]);
        for arm in &mut pose.arms {
            arm.elbow += 8.0;
        }
        pose.trunk([1.5, hips * way, 2.5 * lean], [2.0, chest * way, -1.5 * lean], [nod, head * way, 0.0])
    };
    ClipBuilder::new(start)
        .key(0.22, turning(start, other, [7.0, 14.0, 56.0], 4.0))
        .key(0.52, turning(start, other, [42.0, 58.0, 88.0], 1.0).lerp(end, 0.1))
        .key(0.8, turning(end, towards, [74.0, 86.0, 92.0], 0.0))
        .key(1.08, turning(end, towards, [90.0, 92.0, 90.0], 0.5).lerp(end, 0.6))
        .key(1.4, end)
        .step(towards, 0.16..0.56, 0.05, end.feet[towards])
        .step(other, 0.58..1.0, 0.05, end.feet[other])
        .one_shot()
}
