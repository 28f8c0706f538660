//! Sets up a character's springs: the model's own, those that an artist added, and colliders to keep them out of the body.

use glam::Vec3;

use crate::document::Character;
use crate::model::{Bone, Collider, ColliderKind, Model, Side, SkirtPanel, SpringJoint, Springs};

/// Words in the names of bones that hang.
const LOOSE_BONE_WORDS: [&str; 19] = [
    "hair",
    " tail",
    "ponytail",
    " skirt",
    " cape ",
    " cloak",
    " scarf",
    " ribbon",
    " tie ",
    " sleeve",
    " ahoge",
    "髪",
    "アホ毛",
    "スカート",
    "リボン",
    "尻尾",
    "しっぽ",
    "ネクタイ",
    "袖",
];
/// Bones to keep springs out of, each with the bone that its capsule reaches towards.
const BODY_CAPSULES: [(Bone, Bone); 4] = [
    (Bone::Head, Bone::Head),
    (Bone::Spine, Bone::Head),
    (Bone::LeftUpperLeg, Bone::LeftLowerLeg),
    (Bone::RightUpperLeg, Bone::RightLowerLeg),
];
const LEG_CAPSULES: [(Bone, Bone); 4] = [
    (Bone::LeftUpperLeg, Bone::LeftLowerLeg),
    (Bone::RightUpperLeg, Bone::RightLowerLeg),
    (Bone::LeftLowerLeg, Bone::LeftFoot),
    (Bone::RightLowerLeg, Bone::RightFoot),
];
/// Radians from straight down. What sticks out further, such as a tail, is no skirt.
const MAX_FLARE: f32 = 1.0;

/// The topmost bones whose names say that they are hair or cloth, and that are not on springs already.
pub fn loose_bones(model: &Model) -> Vec<usize> {
    let is_loose = |node: usize| {
        let name = crate::base::words::spaced(&model.nodes[node].name);
        LOOSE_BONE_WORDS.iter().any(|word| name.contains(word))
            && !model.bone_map.values().any(|mapped| *mapped == node)
    };
    let is_sprung = |node: usize| model.springs.joints.iter().any(|joint| joint.node == node);
    let mut joints = model.joints();
    joints.retain(|&node| is_loose(node) && model.skins.iter().any(|skin| skin.joints.contains(&node)));
    let is_topmost = |&node: &usize| {
        model.ancestry(node).all(|ancestor| !is_sprung(ancestor) && (ancestor == node || !joints.contains(&ancestor)))
    };
    joints.iter().copied().filter(is_topmost).collect()
}

/// A spring on a bone that the model lacks is left out. Springs with no colliders are kept out of the body.
pub(super) fn character_springs(character: &Character, model: &Model) -> Springs {
    let mut springs = model.springs.clone();
    for spring in &character.springs {
        let Some(node) = model.node_with_key(&spring.bone) else { continue };
        let root = SpringJoint {
            node,
            tail: Vec3::ZERO,
            stiffness: spring.stiffness,
            drag: spring.drag,
            gravity: Vec3::NEG_Y * spring.gravity,
            radius: spring.radius,
            colliders: Vec::new(),
            center: None,
        };
        springs.insert_tree(model, &root);
    }
    let body: Vec<Collider> = capsules(model, &BODY_CAPSULES, 0.7).collect();
    for joint in &mut springs.joints {
        // In a file that has colliders, a joint that is given none was meant to have none.
        if model.springs.colliders.is_empty() || !model.springs.joints.contains(joint) {
            let first = springs.colliders.len();
            springs.colliders.extend(body.iter().filter_map(|collider| fit_collider(model, collider, joint)));
            joint.colliders = (first..springs.colliders.len()).collect();
        }
    }
    springs.skirt = springs.joints.iter().filter_map(|joint| skirt_panel(model, &springs, joint)).collect();
    keep_skirt_out_of_legs(model, &mut springs);
    springs
}

/// `None` unless a joint is of a chain that hangs from the waist or a thigh, and itself ends below the hips.
fn skirt_panel(model: &Model, springs: &Springs, joint: &SpringJoint) -> Option<SkirtPanel> {
    let is_sprung = |node: usize| springs.joints.iter().any(|joint| joint.node == node);
    let holder = model.ancestry(joint.node).find_map(|node| model.humanoid.as_ref()?.bone(node))?;
    let hips = model.rest.position(model.bone(Bone::Hips)?);
    let hang = model.rest.world[joint.node].transform_vector3(joint.tail);
    let tail = model.rest.position(joint.node) + hang;
    let flare = hang.try_normalize()?.angle_between(Vec3::NEG_Y);
    let is_at_waist = matches!(holder, Bone::Hips | Bone::Spine);
    if !(is_at_waist || holder.on(Side::Left) == Bone::LeftUpperLeg) || tail.y > hips.y || flare > MAX_FLARE {
        return None;
    }
    let outwards = (tail - hips).with_y(0.0).normalize_or(Vec3::Z);
    let is_topmost =
        !model.ancestry(joint.node).skip(1).any(|above| is_sprung(above) && model.rest.position(joint.node).y < hips.y);
    let share =
        |side: Side| (1.0 + 1.6 * outwards.x * side.sign()).clamp(0.0, 1.0) * f32::from(is_at_waist && is_topmost);
    Some(SkirtPanel { node: joint.node, outwards, flare, thighs: Side::BOTH.map(share) })
}

/// Gives a skirt's joints a capsule for each bone of the legs that they have no collider on.
fn keep_skirt_out_of_legs(model: &Model, springs: &mut Springs) {
    let Springs { joints, colliders, skirt } = springs;
    let legs: Vec<Collider> = capsules(model, &LEG_CAPSULES, 1.0).collect();
    for joint in joints.iter_mut().filter(|joint| skirt.iter().any(|panel| panel.node == joint.node)) {
        for leg in &legs {
            if joint.colliders.iter().all(|&known| colliders[known].node != leg.node) {
                let radius = leg.radius.min(0.98 * rest_distance(model, leg, joint) - joint.radius);
                joint.colliders.push(colliders.len());
                colliders.push(Collider { radius, ..*leg });
            }
        }
    }
}

/// Capsules as wide as some of a humanoid's bones, which reach a share of the way to their ends.
fn capsules(model: &Model, bones: &[(Bone, Bone)], reach: f32) -> impl Iterator<Item = Collider> {
    bones.iter().filter_map(move |&(bone, end_bone)| {
        let node = model.bone(bone)?;
        let end_node = model.bone(end_bone)?;
        let to_model = model.rest.world[node];
        let bounds = model.extents.of_node(node)?;
        let size = bounds.transformed(to_model).size();
        let along = to_model.inverse().transform_point3(model.rest.position(end_node)) * reach;
        let start = if node == end_node { bounds.center() } else { Vec3::ZERO };
        Some(Collider {
            node,
            ends: [start, start + along],
            radius: 0.5 * size.x.min(size.z),
            kind: ColliderKind::Outside,
        })
    })
}

/// A collider shrunk until a joint rests just clear of it, so that the modelled shape is kept. `None` if out of reach.
fn fit_collider(model: &Model, collider: &Collider, joint: &SpringJoint) -> Option<Collider> {
    let distance = rest_distance(model, collider, joint);
    (distance < 3.0 * collider.radius)
        .then(|| Collider { radius: collider.radius.min(0.98 * distance - joint.radius), ..*collider })
}

/// From a joint's tail to a collider's axis, at rest.
fn rest_distance(model: &Model, collider: &Collider, joint: &SpringJoint) -> f32 {
    let tail = model.rest.world[joint.node].transform_point3(joint.tail);
    let ends = collider.ends.map(|end| model.rest.world[collider.node].transform_point3(end));
    Collider { ends, ..*collider }.nearest(tail).distance(tail)
}
