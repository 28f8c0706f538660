//! A whole body's pose, apart from the body: what is copied, mirrored and pasted.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::mirror::flipped;
use super::poser::to_degrees;
use super::posing::{self, SHIFT, to_quat, turn_from_t_pose};
use super::{Poser, Sample, hands};
use crate::base::Loaded;
use crate::document::HandShape;
use crate::model::{Bone, Model, Side};

type Turns = BTreeMap<String, Vec3>;

/// Degrees. A smaller difference between two turns is rounding, and is not worth a track.
const LEAST_TURN: f32 = 0.05;
/// Hundredths of a leg. Hips that are nearer than this to their place are left there.
const LEAST_SHIFT: f32 = 0.5;

/// An actor at one moment, as their motions alone have them, with what is posed over that.
#[derive(Clone, Debug)]
pub struct PosedBody {
    pub(crate) model: Loaded<Model>,
    /// Before hand shapes and turns.
    pub(crate) motion: Sample,
    /// As in [`crate::document::Turns`].
    pub(crate) turns: Turns,
    pub(crate) hand_shapes: [HandShape; 2],
}

/// A pose that any body can take, whatever its proportions and whatever motion it is playing.
#[derive(Clone, Debug, PartialEq)]
pub struct BodyPose {
    /// `None` for a body that is not a humanoid's.
    humanoid: Option<HumanoidPose>,
    /// The posed bones that not every humanoid's motion moves: eyes, a tail, or all those of an animal.
    others: Vec<OtherBone>,
    /// Left, then right.
    pub hand_shapes: [HandShape; 2],
}

#[derive(Clone, Debug, PartialEq)]
struct HumanoidPose {
    /// Each bone's whole turn from a T-pose, counted from its parent, before the hips are shifted.
    turns: [Quat; Bone::COUNT],
    /// How far the motion has the hips from where they rest, in hundredths of a leg.
    hips_offset: Vec3,
    /// As [`crate::document::Turns::SHIFT`].
    shift: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
struct OtherBone {
    key: String,
    /// The key of its mirror image, which is its own for a bone in the middle. `None` if it has none.
    twin: Option<String>,
    side: Option<Side>,
    /// What is added to its motion.
    turn: Quat,
}

/// Whether a bone is of the trunk or the limbs, and not of the face.
fn is_of_the_body(bone: &Bone) -> bool {
    bone.parent() != Some(Bone::Head)
}

fn twin_of(bone: Bone) -> Bone {
    bone.side().map_or(bone, |side| bone.on(side.other()))
}

fn reflected(vector: Vec3) -> Vec3 {
    vector.with_x(-vector.x)
}

impl HumanoidPose {
    fn measure(model: &Model, sample: &Sample, shift: Vec3) -> Option<Self> {
        let hips = model.bone(Bone::Hips)?;
        let world = model.world_transforms(&sample.pose, Affine3A::IDENTITY);
        let mut in_model = [Quat::IDENTITY; Bone::COUNT];
        let mut turns = in_model;
        for bone in Bone::ALL {
            let parent = bone.parent().map_or(Quat::IDENTITY, |parent| in_model[parent as usize]);
            // A bone that the model lacks goes with its parent.
            let turn = model.bone(bone).map_or(parent, |node| turn_from_t_pose(model, node, world[node]));
            in_model[bone as usize] = turn;
            turns[bone as usize] = parent.inverse() * turn;
        }
        let moved = Vec3::from(world[hips].translation) - model.rest.position(hips);
        Some(Self { turns, hips_offset: moved * 100.0 / model.rest.leg, shift })
    }

    /// A bone's turn from the nearest bone above it that a model has.
    fn turn_on(&self, model: &Model, bone: Bone) -> Quat {
        let lacking = bone.ancestors().take_while(|above| model.bone(*above).is_none());
        lacking.fold(self.turns[bone as usize], |turn, above| self.turns[above as usize] * turn)
    }
}

impl OtherBone {
    fn mirrored(&self) -> Option<Self> {
        Some(Self {
            key: self.twin.clone()?,
            twin: Some(self.key.clone()),
            side: self.side.map(Side::other),
            turn: flipped(self.turn),
        })
    }
}

impl BodyPose {
    /// The pose in a mirror. A bone with no mirror image stays as it is.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let [left, right] = self.hand_shapes;
        Self {
            humanoid: self.humanoid.as_ref().map(|pose| HumanoidPose {
                turns: Bone::ALL.map(|bone| flipped(pose.turns[twin_of(bone) as usize])),
                hips_offset: reflected(pose.hips_offset),
                shift: reflected(pose.shift),
            }),
            others: self.others.iter().map(|bone| bone.mirrored().unwrap_or_else(|| bone.clone())).collect(),
            hand_shapes: [right, left],
        }
    }

    /// The pose with both sides as one side is. The hips, the trunk and the head stay as they are.
    #[must_use]
    pub fn symmetrical(&self, from: Side) -> Self {
        let to = Some(from.other());
        let mut pose = self.clone();
        if let Some(HumanoidPose { turns, .. }) = &mut pose.humanoid {
            for bone in Bone::ALL.into_iter().filter(|bone| bone.side() == to) {
                turns[bone as usize] = flipped(turns[bone.on(from) as usize]);
            }
        }
        pose.others.retain(|bone| bone.side != to);
        pose.others.extend(self.others.iter().filter(|bone| bone.side == Some(from)).filter_map(OtherBone::mirrored));
        pose.hand_shapes = [self.hand_shapes[from as usize]; 2];
        pose
    }
}

impl PosedBody {
    /// The pose that the body is in, by its motions and its turns together.
    pub fn pose(&self) -> BodyPose {
        let model = &*self.model;
        let shift = self.turns.get(SHIFT).copied().unwrap_or_default();
        let other_bone = |(key, turn): (&String, &Vec3)| {
            let node = model.bone_with_key(key).filter(|_| *turn != Vec3::ZERO && !self.is_body_bone(key))?;
            let twin = model.rest.twins(model)[node];
            let is_left = |twin: usize| model.rest.position(node).x > model.rest.position(twin).x;
            let side =
                twin.filter(|twin| *twin != node).map(|twin| if is_left(twin) { Side::Left } else { Side::Right });
            Some(OtherBone {
                key: key.clone(),
                twin: twin.map(|twin| model.bone_key(twin)),
                side,
                turn: to_quat(*turn),
            })
        };
        BodyPose {
            humanoid: HumanoidPose::measure(model, &self.unshifted(self.hand_shapes, &self.turns), shift),
            others: self.turns.iter().filter_map(other_bone).collect(),
            hand_shapes: self.hand_shapes,
        }
    }

    /// Whether the body has any of a pose's bones.
    pub fn can_take(&self, pose: &BodyPose) -> bool {
        match (&pose.humanoid, &self.model.humanoid) {
            (Some(_), Some(_)) => true,
            (None, None) if pose.others.is_empty() => true,
            _ => pose.others.iter().any(|bone| self.model.bone_with_key(&bone.key).is_some()),
        }
    }

    /// The turns that must change to put the body in a pose, once it has that pose's hand shapes.
    pub fn turns_for(&self, pose: &BodyPose) -> Vec<(String, Vec3)> {
        let mut turns: Turns = self.turns.keys().map(|key| (key.clone(), Vec3::ZERO)).collect();
        let others = pose.others.iter().filter(|bone| self.model.bone_with_key(&bone.key).is_some());
        turns.extend(others.map(|bone| (bone.key.clone(), to_degrees(bone.turn))));
        if let Some(wanted) = &pose.humanoid {
            self.match_humanoid(wanted, pose.hand_shapes, &mut turns);
        }
        let changes = |(key, turn): &(String, Vec3)| {
            let now = self.turns.get(key).copied().unwrap_or_default();
            turn.is_finite() && turn.distance(now) >= LEAST_TURN
        };
        let tidy = |(key, turn): (String, Vec3)| (key, if turn.length() < LEAST_TURN { Vec3::ZERO } else { turn });
        turns.into_iter().map(tidy).filter(changes).collect()
    }

    fn match_humanoid(&self, wanted: &HumanoidPose, hand_shapes: [HandShape; 2], turns: &mut Turns) {
        let model = &*self.model;
        let unposed = self.unshifted(hand_shapes, &Turns::new());
        let Some(motion) = HumanoidPose::measure(model, &unposed, Vec3::ZERO) else { return };
        for bone in Bone::ALL.into_iter().filter(|bone| is_of_the_body(bone) && model.bone(*bone).is_some()) {
            let turn = motion.turn_on(model, bone).inverse() * wanted.turn_on(model, bone);
            turns.insert(bone.name().into(), to_degrees(turn));
        }
        let further = Some(wanted.hips_offset - motion.hips_offset).filter(|further| further.length() >= LEAST_SHIFT);
        turns.insert(SHIFT.into(), wanted.shift + further.unwrap_or_default());
        let Some(further) = further else { return };
        // A shift leaves the feet where they are, so they are first taken to where the hips' move would bring them.
        let world = model.world_transforms(&self.unshifted(hand_shapes, turns).pose, Affine3A::IDENTITY);
        let poser = Poser { model, placement: Affine3A::IDENTITY, world: &world };
        for foot in [Bone::LeftFoot, Bone::RightFoot] {
            let goal =
                model.bone(foot).map(|node| Vec3::from(world[node].translation) + further * model.rest.leg / 100.0);
            let bent = goal.and_then(|goal| poser.reach(turns, foot, goal));
            turns.extend(bent.into_iter().flatten());
        }
    }

    fn is_body_bone(&self, key: &str) -> bool {
        self.model.humanoid.is_some() && Bone::from_name(key).as_ref().is_some_and(is_of_the_body)
    }

    /// The motion with hand shapes and turns, but for the shift of the hips.
    fn unshifted(&self, hand_shapes: [HandShape; 2], turns: &Turns) -> Sample {
        let mut sample = self.motion.clone();
        for (side, shape) in Side::BOTH.into_iter().zip(hand_shapes) {
            hands::shape(&self.model, side, shape, &mut sample.pose);
        }
        let turns = turns.iter().filter(|(key, _)| *key != SHIFT).map(|(key, turn)| (key.as_str(), *turn));
        posing::apply(&self.model, turns, &mut sample);
        sample
    }
}
