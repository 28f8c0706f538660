//! Quarter turns on the spot, which end in the standing pose facing the new way.

use super::standing::stance;
use crate::pose::Pose;
use crate::score::Score;
use crate::skeleton::{LEFT, RIGHT, Side, outwards};

pub(super) fn turn(towards: Side) -> Vec<Pose> {
    let (way, other) = (outwards(towards), if towards == LEFT { RIGHT } else { LEFT });
    let (start, end) = (stance(), stance().turned(90.0 * way));
    // The head leads, the chest follows, and the hips come last, leaning over the foot that is down.
    let turning = |over: Pose, side: Side, [hips, chest, head]: [f32; 3], nod: f32| {
        let (foot, lean) = (over.feet[side].place, outwards(side));
        let mut pose = start.at([0.35 * foot.x, 0.985, 0.2 * foot.z]);
        pose.arms.iter_mut().for_each(|arm| arm.elbow += 8.0);
        pose.trunk([1.5, hips * way, 2.5 * lean], [2.0, chest * way, -1.5 * lean], [nod, head * way, 0.0])
    };
    Score::new(start)
        .key(0.22, turning(start, other, [7.0, 14.0, 56.0], 4.0))
        .key(0.52, turning(start, other, [42.0, 58.0, 88.0], 1.0).towards(end, 0.1))
        .key(0.8, turning(end, towards, [74.0, 86.0, 92.0], 0.0))
        .key(1.08, turning(end, towards, [90.0, 92.0, 90.0], 0.5).towards(end, 0.6))
        .key(1.4, end)
        .step(towards, 0.16..0.56, 0.05, end.feet[towards])
        .step(other, 0.58..1.0, 0.05, end.feet[other])
        .once()
}
