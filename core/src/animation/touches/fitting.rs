//! Lays a hand on a body's real surface.

use glam::{Affine3A, Vec3};

use super::body::Anchor;
use super::finding::Nearness;
use crate::animation::ik::{self, Chain};
use crate::model::{Bone, Bounds, Model, Pose, hit_triangle};

/// The most points of a hand that are kept out of the body.
const MOST_POINTS: usize = 240;
/// The forearm's turn changes as the hand is moved, so that is done several times.
const ROUNDS: usize = 4;
/// In lengths of the arm: how far a hand is moved to meet the surface, and how far it presses into it.
const MAX_MOVE: f32 = 0.4;
const PRESS: f32 = 0.005;
/// The share of the forearm, from the wrist, that a move of the hand can lift off the body.
const FOREARM: f32 = 0.6;

/// A posed body, as one hand meets it.
struct Meeting {
    /// Of the part that is touched, in the model's space.
    triangles: Vec<[Vec3; 3]>,
    /// Of the hand, each in the space of the node that it goes with.
    points: Vec<(usize, Vec3)>,
}

impl Meeting {
    fn new(model: &Model, pose: &Pose, arm: &Chain, anchor: Anchor, has_forearm: bool) -> Self {
        let world = model.world_transforms(pose, Affine3A::IDENTITY);
        let bone_of = |node: usize| model.ancestry(node).find_map(|node| model.humanoid.as_ref()?.bone(node));
        let owners: Vec<Option<Bone>> = (0..model.nodes.len()).map(bone_of).collect();
        let swings = model.under(model.springs.joints.iter().map(|joint| joint.node));
        // Clothes bear a hand, but hair gives way.
        let is_surface = |node: usize| {
            owners[node].is_some_and(|bone| anchor.includes(bone)) && !(anchor == Anchor::Head && swings[node])
        };
        let in_hand = model.under([arm.nodes[2]]);
        let in_forearm = model.under([arm.nodes[1]]);
        let wrist = arm.tip(pose);
        let [_, forearm] = arm.lengths();

        let mut triangles = Vec::new();
        let mut points = Vec::new();
        for part in &model.parts {
            let positions = model.deform(part, &world, &pose.weights);
            let nodes: Vec<usize> = (0..positions.len()).map(|vertex| model.strongest_node(part, vertex)).collect();
            let corners = model.meshes[part.mesh].indices.as_chunks::<3>().0.iter();
            let touched = corners.filter(|corners| is_surface(nodes[corners[0] as usize]));
            triangles.extend(touched.map(|corners| corners.map(|index| positions[index as usize])));
            let is_of_arm = |&(node, point): &(usize, Vec3)| {
                !swings[node]
                    && (in_hand[node] || (has_forearm && in_forearm[node] && point.distance(wrist) < FOREARM * forearm))
            };
            points.extend(nodes.into_iter().zip(positions).filter(is_of_arm));
        }
        let kept = points.iter().step_by(points.len().div_ceil(MOST_POINTS).max(1));
        Self {
            triangles,
            points: kept.map(|&(node, point)| (node, world[node].inverse().transform_point3(point))).collect(),
        }
    }

    /// How far the hand can go against `normal` before it meets the surface. It is negative for one that is inside, and
    /// `None` for one that would miss. Whatever lies further out than `reach` is not what it rests on.
    fn clearance(&self, model: &Model, pose: &Pose, normal: Vec3, reach: f32) -> Option<f32> {
        let world = model.world_transforms(pose, Affine3A::IDENTITY);
        let points: Vec<Vec3> = self.points.iter().map(|&(node, point)| world[node].transform_point3(point)).collect();
        let (across, along) = normal.any_orthonormal_pair();
        let flattened = |point: &Vec3| Vec3::new(point.dot(across), point.dot(along), 0.0);
        let shadow = Bounds::around(points.iter().map(flattened))?;
        let is_under = |corners: &&[Vec3; 3]| {
            Bounds::around(corners.iter().map(flattened)).is_some_and(|bounds| bounds.overlaps(shadow))
        };
        let under: Vec<&[Vec3; 3]> = self.triangles.iter().filter(is_under).collect();
        let hits = points.iter().flat_map(|point| {
            under.iter().filter_map(move |corners| hit_triangle(*point + normal * reach, -normal, **corners))
        });
        hits.reduce(f32::min).map(|distance| distance - reach)
    }
}

/// Moves a wrist from `start` along the normal until the hand is `gap` metres off the body, and returns where it is then.
/// Both points are in the anchor's space. `None` if the body has no surface there.
pub(super) fn lay_hand(
    model: &Model,
    pose: &Pose,
    arm: &Chain,
    anchor: Anchor,
    nearness: Nearness,
    start: Vec3,
    gap: f32,
) -> Option<Vec3> {
    let space = anchor.space(model, pose);
    let normal = space.transform_vector3(nearness.normal);
    let meeting = Meeting::new(model, pose, arm, anchor, nearness.has_forearm);
    let reach = MAX_MOVE * arm.length();
    let mut moved = 0.0;
    for _ in 0..ROUNDS {
        let mut posed = pose.clone();
        arm.solve(
            space.transform_point3(start + nearness.normal * moved),
            ik::turn_of(model, arm.nodes[2], pose),
            None,
            &mut posed,
        );
        let clearance = meeting.clearance(model, &posed, normal, reach)?;
        moved = (moved - clearance + gap - PRESS * arm.length()).clamp(-reach, reach);
    }
    Some(start + nearness.normal * moved).filter(|wrist| wrist.is_finite())
}
