//! Carries a pose from one humanoid to another.

use glam::{Quat, Vec3};

use super::hands;
use crate::base::Pooled;
use crate::document::{Ease, HandShape};
use crate::model::{Bone, Clip, Model, Pose, RootMotion, Side, arc};

/// A foot nearer the ground than this, in leg lengths, is drawn onto it, which hides a capture's jitter.
const CONTACT: f32 = 0.035;
/// The share of a head's height that may be under the ground, being hair.
const SQUASH: f32 = 0.1;

/// Writes the humanoid bones of `out`, which is at rest. `pose` is a moment of `clip`.
pub(super) fn retarget(source: &Model, clip: &Clip, pose: &Pose, target: &Model, out: &mut Pose) {
    if uses_vrm_formula(source, target) {
        return as_vrm_animation(source, pose, target, out);
    }
    let course = RootMotion::of(source, clip);
    point_limbs_alike(source, pose, course.heading, target, out);
    for side in Side::BOTH.into_iter().filter(|&side| source.bone(Bone::LeftMiddleProximal.on(side)).is_none()) {
        hands::shape(target, side, HandShape::Relaxed, out);
    }
    let scale = travel_scale(source, target);
    if let Some((from, to)) = pelvis(source, pose).zip(pelvis(target, out)) {
        let spot =
            |model: &Model| model.bone(Bone::Hips).map_or(Vec3::ZERO, |hips| model.rest.position(hips).with_y(0.0));
        out.shift(target, course.heading * (from - spot(source)) * scale + spot(target) - to);
    }
    out.join_up(target);
    if let Some((from, to)) = pose.sole_height(source).zip(out.sole_height(target)) {
        let height = (from - course.floor).max(0.0);
        let in_the_air = Ease::Smooth.apply((height / (CONTACT * source.rest.leg)).min(1.0));
        out.shift(target, Vec3::Y * (height * in_the_air * scale - to));
    }
    // In a fall or a roll, a larger head than the source's would be buried.
    let head = target.extents.head.as_ref().and_then(|head| head.bounds(target.transform_of(Some(head.node), out)));
    out.shift(target, Vec3::Y * head.map_or(0.0, |head| (-head.min.y - SQUASH * head.size().y).max(0.0)));
    out.join_up(target);
}

fn uses_vrm_formula(source: &Model, target: &Model) -> bool {
    source.format.is_vrm() && target.format.is_vrm()
}

/// What a length in the source's motion is multiplied by for the target.
pub(super) fn travel_scale(source: &Model, target: &Model) -> f32 {
    let hips_height = |model: &Model| model.bone(Bone::Hips).map_or(0.0, |hips| model.rest.position(hips).y);
    if std::ptr::eq(source, target) {
        return 1.0;
    }
    let size = |model: &Model| if uses_vrm_formula(source, target) { hips_height(model) } else { model.rest.leg };
    // A source with no body to measure, such as a vertex animation, has no travel.
    if size(source) > f32::EPSILON { size(target) / size(source) } else { 0.0 }
}

/// The point between the hip joints, since rigs disagree on where the hips bone is.
fn pelvis(model: &Model, pose: &Pose) -> Option<Vec3> {
    let at = |bone: Bone| Some(Vec3::from(model.transform_of(Some(model.bone(bone)?), pose).translation));
    at(Bone::LeftUpperLeg)
        .zip(at(Bone::RightUpperLeg))
        .map(|(left, right)| left.midpoint(right))
        .or_else(|| at(Bone::Hips))
}

/// Gives each bone the source's turn from a T-pose. It works in the models' spaces, so that whatever moves between two
/// mapped bones counts too.
fn point_limbs_alike(source: &Model, pose: &Pose, heading: Quat, target: &Model, out: &mut Pose) {
    let rotations = source.rotations(pose);
    let source_turn =
        |bone: Bone| source.bone(bone).map(|node| heading * rotations[node] * source.rest.t_pose[node].inverse());
    let mut turns = [Quat::IDENTITY; Bone::COUNT];
    let mut by_node = Pooled::filled(None, target.nodes.len());
    for bone in Bone::ALL {
        let above = bone.parent().map_or(Quat::IDENTITY, |parent| turns[parent as usize]);
        let between = source_turn(Bone::Head).filter(|_| bone == Bone::Neck).map(|head| above.slerp(head, 0.5));
        let turn = source_turn(bone).or(between).unwrap_or(above);
        // A collar bone's roll moves none of the source's joints, but would swing one that lies at another slope.
        let swung = |along: Vec3| arc(above * along, turn * along) * above;
        turns[bone as usize] = collar_direction(source, bone).map_or(turn, swung);
        // Eyes and jaw belong to the face, whatever a capture made of them.
        if let Some(node) = target.bone(bone).filter(|_| bone.parent() != Some(Bone::Head)) {
            by_node[node] = Some(turns[bone as usize] * target.rest.t_pose[node]);
        }
    }
    let mut world: Pooled<Quat> = Pooled::with_capacity(target.nodes.len());
    for ((node, local), wanted) in target.nodes.iter().zip(&mut out.locals).zip(by_node.iter().copied()) {
        let parent = node.parent.map_or(target.facing, |parent| world[parent]);
        if let Some(wanted) = wanted {
            local.rotation = (parent.inverse() * wanted).normalize();
        }
        world.push(parent * local.rotation);
    }
}

/// Where a collar bone points in the T-pose. `None` for any other bone.
fn collar_direction(model: &Model, bone: Bone) -> Option<Vec3> {
    let side = bone.side().filter(|&side| bone == Bone::LeftShoulder.on(side))?;
    let collar = model.bone(bone)?;
    let at_rest = model.rest.position(model.bone(Bone::LeftUpperArm.on(side))?) - model.rest.position(collar);
    Some(model.rest.t_pose[collar] * model.rest.rotations[collar].inverse() * at_rest)
}

/// The formula of VRM animation's specification, with no alignment and no grounding.
fn as_vrm_animation(source: &Model, pose: &Pose, target: &Model, out: &mut Pose) {
    // A bone that the target lacks hands its turn down to its children.
    let mut handed_down = [Quat::IDENTITY; Bone::COUNT];
    for bone in Bone::ALL {
        let source_turn =
            source.bone(bone).map_or(Quat::IDENTITY, |node| source.turn_from_rest(node, pose.locals[node].rotation));
        let turn = bone.parent().map_or(source_turn, |parent| handed_down[parent as usize] * source_turn);
        match target.bone(bone) {
            Some(node) => out.locals[node].rotation = target.turned_from_rest(node, turn),
            None => handed_down[bone as usize] = turn,
        }
    }

    let Some(source_hips) = source.bone(Bone::Hips) else { return };
    let Some(target_hips) = target.bone(Bone::Hips) else { return };
    let translation = pose.locals[source_hips].translation;
    let scale = travel_scale(source, target);
    // Hips that the clip leaves alone stay where the target rests them.
    if translation != source.nodes[source_hips].rest.translation && scale != 0.0 {
        let position = source.rest_space(source_hips).transform_point3(translation) * scale;
        let local = target.rest_space(target_hips).inverse().transform_point3(position);
        if local.is_finite() {
            out.locals[target_hips].translation = local;
        }
    }
}

/// Metres a second that a clip of `source` takes a model across the ground, at its own size.
pub fn natural_speed(model: &Model, source: &Model, clip: &Clip) -> f32 {
    let course = RootMotion::of(source, clip);
    let lap = course.at(clip.duration).distance(course.at(0.0));
    if lap > 0.0 { lap * travel_scale(source, model) / clip.duration } else { 0.0 }
}

/// How far a clip of `source` has taken a model by some seconds into it, at its own size.
pub(crate) fn travel_at(model: &Model, source: &Model, clip: &Clip, seconds: f32) -> Vec3 {
    let course = RootMotion::of(source, clip);
    (course.at(seconds) - course.at(0.0)) * travel_scale(source, model)
}
