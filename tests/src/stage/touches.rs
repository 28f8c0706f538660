//! A clip's own contacts hold on other bodies, by the distance between their meshes.

use glam::{Vec3, vec3};
use koma_core::document::{Group, Mask, MotionClip, Target, Value};
use koma_core::frame::Figure;
use koma_core::model::hit_triangle;
use koma_core::model::{Bone, Side};

use super::footprints::cast;
use super::{Staged, bone, figure};
use crate::support::frame_at;

const TRUNK: [Bone; 6] =
    [Bone::Hips, Bone::Spine, Bone::Chest, Bone::UpperChest, Bone::LeftUpperLeg, Bone::RightUpperLeg];

/// The triangles that go with the nodes that `wanted` accepts, each given with all the nodes above it.
pub(super) fn triangles(figure: &Figure, wanted: impl Fn(&[usize]) -> bool) -> Vec<[Vec3; 3]> {
    let model = &figure.model;
    let ancestry =
        |node: usize| std::iter::successors(Some(node), |node| model.nodes[*node].parent).collect::<Vec<usize>>();
    let is_wanted: Vec<bool> = (0..model.nodes.len()).map(|node| wanted(&ancestry(node))).collect();
    let mut triangles = Vec::new();
    for part in &model.parts {
        let mesh = &model.meshes[part.mesh];
        let points = model.deform(part, &figure.world, &figure.weights);
        let node_of = |vertex: u32| {
            let strongest = mesh.influences_of(vertex as usize).max_by(|a, b| a.1.total_cmp(&b.1));
            part.skin.zip(strongest).map_or(part.node, |(skin, (joint, _))| model.skins[skin].joints[joint])
        };
        let corners = mesh.indices.as_chunks::<3>().0.iter().filter(|corners| is_wanted[node_of(corners[0])]);
        triangles.extend(corners.map(|corners| corners.map(|vertex| points[vertex as usize])));
    }
    triangles
}

/// The surface of some bones, with whatever hangs from them that is no humanoid bone.
pub(super) fn surface(figure: &Figure, bones: &[Bone]) -> Vec<[Vec3; 3]> {
    let humanoid = figure.model.humanoid.as_ref().unwrap();
    triangles(figure, |nodes| {
        nodes.iter().find_map(|node| humanoid.bone(*node)).is_some_and(|bone| bones.contains(&bone))
    })
}

/// Some of the vertices of a bone and of all under it.
fn points_under(figure: &Figure, top: Bone) -> Vec<Vec3> {
    let corners = triangles(figure, |nodes| nodes.contains(&figure.model.bone(top).unwrap())).into_flattened();
    corners.iter().copied().step_by(corners.len().div_ceil(300)).collect()
}

/// The least distance by which some points are outside a surface, each along the line from `inside`. It is negative if
/// any is within.
fn clearance(points: &[Vec3], surface: &[[Vec3; 3]], inside: impl Fn(Vec3) -> Vec3) -> f32 {
    const REACH: f32 = 0.1;
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    let near: Vec<_> = surface.iter().filter(|corners| corners[0].distance(middle) < 0.3).collect();
    let gap = |point: &Vec3| {
        let inwards = (inside(*point) - *point).normalize();
        near.iter().filter_map(|corners| hit_triangle(*point - inwards * REACH, inwards, **corners)).reduce(f32::min)
    };
    points.iter().filter_map(gap).fold(f32::MAX, f32::min) - REACH
}

fn from_trunk(figure: &Figure, top: Bone) -> f32 {
    let spine = bone(figure, Bone::Spine);
    clearance(&points_under(figure, top), &surface(figure, &TRUNK), |point| spine.with_y(point.y))
}

fn from_face(figure: &Figure, hand: Bone) -> f32 {
    let head = figure.model.bone(Bone::Head).unwrap();
    let middle = figure.model.head_bounds(&figure.world).unwrap().center();
    clearance(&points_under(figure, hand), &triangles(figure, |nodes| nodes[0] == head), |_| middle)
}

/// Measures each of the cast, and fails with all who are further than a centimetre and a half from touching.
#[track_caller]
fn assert_all_touch(staged: &mut Staged, measure: impl Fn(&Staged) -> Vec<f32>) {
    let mut faults = Vec::new();
    for model in cast() {
        staged.recast(&model);
        let gaps = measure(staged);
        if gaps.iter().any(|gap| gap.abs() > 0.015) {
            faults.push(format!("{model:?}: {gaps:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_hand_rests_on_the_hip_of_any_body_mirrored_or_as_a_layer() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("hina", Vec3::ZERO, 0.0);
    staged.play(actor, "hand-on-hip", MotionClip::default());
    staged.play(
        actor,
        "hand-on-hip",
        MotionClip { start: 20, mirror: true, mask: Mask::RightArm, ..MotionClip::default() },
    );
    assert_all_touch(&mut staged, |staged| {
        let player = staged.player();
        [(5, Side::Left), (45, Side::Left), (45, Side::Right)]
            .map(|(frame, side)| from_trunk(&figure(&player, frame, actor), Bone::LeftHand.on(side)))
            .into()
    });
}

#[test]
fn crossed_arms_lie_on_the_body_and_not_in_it() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("hina", Vec3::ZERO, 0.0);
    staged.play(actor, "arms-crossed", MotionClip::default());
    assert_all_touch(&mut staged, |staged| {
        let figure = figure(&staged.player(), 20, actor);
        let gap = |side: Side| {
            let wrist = bone(&figure, Bone::LeftHand.on(side));
            let reach = 0.5 * wrist.distance(bone(&figure, Bone::LeftLowerArm.on(side)));
            let mut points = points_under(&figure, Bone::LeftLowerArm.on(side));
            points.retain(|point| point.distance(wrist) < reach);
            points.extend(points_under(&figure, Bone::LeftHand.on(side)));
            clearance(&points, &surface(&figure, &TRUNK), |point| point - Vec3::Z)
        };
        vec![gap(Side::Left).min(gap(Side::Right))]
    });
}

#[test]
fn a_hand_stays_at_the_chin_while_the_head_looks_round() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("hina", Vec3::ZERO, 0.0);
    staged.play(actor, "think", MotionClip::default());
    staged.set(0, Group::Gaze(actor), "target", Value::Target(Target::Point));
    staged.set(0, Group::Gaze(actor), "point", Value::Vector(vec3(2.0, 1.6, 2.0)));
    assert_all_touch(&mut staged, |staged| {
        let player = staged.player();
        let ahead = figure(&player, 4, actor);
        let turned = frame_at(&player, 4).shot.figures.remove(0);
        assert!(bone(&ahead, Bone::RightHand).distance(bone(&turned, Bone::RightHand)) > 0.03);
        vec![from_face(&ahead, Bone::RightHand), from_face(&turned, Bone::RightHand)]
    });
}

#[test]
fn hands_that_hang_or_gesture_are_left_as_their_clip_has_them() {
    for motion in ["idle", "walk", "wave", "point"] {
        let mut staged = Staged::on_plain_ground();
        let actor = staged.add("mio", Vec3::ZERO, 0.0);
        staged.play(actor, motion, MotionClip::default());
        let player = staged.player();
        let played = figure(&player, 24, actor);
        let source = player.library().model(&koma_core::document::AssetPath::Builtin(motion.into())).unwrap();
        let retargeted = koma_core::animation::Sample::of_clip(&played.model, &source, &source.clips[0], 1.0);
        let world = played.model.world_transforms(&retargeted.pose, glam::Affine3A::IDENTITY);
        let [hips, hand] = [Bone::Hips, Bone::RightHand].map(|bone| played.model.bone(bone).unwrap());
        let expected = world[hand].translation - world[hips].translation;
        super::assert_near(bone(&played, Bone::RightHand) - bone(&played, Bone::Hips), expected.into(), 1e-3);
    }
}
