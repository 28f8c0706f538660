//! The shapes of a hand.

use std::sync::LazyLock;

use glam::{EulerRot, Quat};

use super::mirror;
use crate::document::HandShape;
use crate::model::{Bone, Model, Pose, Side};

/// One finger of a left hand, in degrees.
#[derive(Clone, Copy)]
struct Finger {
    /// Towards the thumb.
    spread: f32,
    /// For each joint, from the knuckle outwards.
    curls: [f32; 3],
}

const CURLED: Finger = Finger { spread: 0.0, curls: [82.0, 98.0, 62.0] };
const GRIPPING: Finger = Finger { spread: 0.0, curls: [48.0, 78.0, 48.0] };
const THUMB_ACROSS: Finger = Finger { spread: -8.0, curls: [42.0, 36.0, 52.0] };
const THUMB_RELAXED: Finger = Finger { spread: -10.0, curls: [16.0, 10.0, 12.0] };
const THUMB_GRIPPING: Finger = Finger { spread: -4.0, curls: [48.0, 22.0, 30.0] };

/// A shape's fingers, from the thumb to the little finger.
fn fingers(shape: HandShape) -> Option<[Finger; 5]> {
    let straight = |spread: f32| Finger { spread, curls: [0.0; 3] };
    let loose = |curl: f32| Finger { spread: 0.0, curls: [curl, curl * 1.3, curl * 0.7] };
    Some(match shape {
        HandShape::Motion => return None,
        HandShape::Relaxed => [THUMB_RELAXED, loose(12.0), loose(18.0), loose(23.0), loose(28.0)],
        HandShape::Fist => [THUMB_ACROSS, CURLED, CURLED, CURLED, CURLED],
        HandShape::Grip => [THUMB_GRIPPING, GRIPPING, GRIPPING, GRIPPING, GRIPPING],
        HandShape::Open => [12.0, 11.0, 1.0, -9.0, -20.0].map(straight),
        HandShape::Point => [THUMB_ACROSS, straight(0.0), CURLED, CURLED, CURLED],
        HandShape::Peace => [THUMB_ACROSS, straight(13.0), straight(-9.0), CURLED, CURLED],
    })
}

impl Finger {
    /// In a T-pose the palm is down and the thumb points forwards; it folds under the hand and then across it.
    fn turns(self, is_thumb: bool) -> [Quat; 3] {
        std::array::from_fn(|joint| {
            let curl = self.curls[joint];
            let [y, z, x] = match (is_thumb, joint) {
                (true, 0) => [-self.spread, 0.0, curl],
                (true, _) => [curl, 0.0, 0.0],
                (false, 0) => [-self.spread, -curl, 0.0],
                (false, _) => [0.0, -curl, 0.0],
            };
            Quat::from_euler(EulerRot::YZX, y.to_radians(), z.to_radians(), x.to_radians())
        })
    }
}

/// The turns of a left hand's joints, by shape.
static TURNS: LazyLock<Vec<Option<[[Quat; 3]; 5]>>> = LazyLock::new(|| {
    let turns = |fingers: [Finger; 5]| std::array::from_fn(|index| fingers[index].turns(index == 0));
    HandShape::ALL.iter().map(|shape| fingers(*shape).map(turns)).collect()
});

/// Sets the fingers of one hand, in place of what a motion gave them. [`HandShape::Motion`] leaves them alone.
pub(crate) fn shape(model: &Model, side: Side, shape: HandShape, pose: &mut Pose) {
    blend_shape(model, side, shape, 1.0, pose);
}

/// As [`shape`], some of the way from zero to one.
pub(super) fn blend_shape(model: &Model, side: Side, shape: HandShape, amount: f32, pose: &mut Pose) {
    let Some(turns) = &TURNS[shape as usize] else { return };
    for (bone, turn) in Bone::fingers(side).into_iter().flatten().zip(turns.as_flattened()) {
        let Some((node, parent)) = model.bone(bone).and_then(|node| Some((node, model.nodes[node].parent?))) else {
            continue;
        };
        let turn = if side == Side::Left { *turn } else { mirror::flipped(*turn) };
        let shaped = (model.rest.t_pose[parent].inverse() * turn * model.rest.t_pose[node]).normalize();
        let local = &mut pose.locals[node].rotation;
        *local = if amount < 1.0 { local.lerp(shaped, amount) } else { shaped };
    }
}
