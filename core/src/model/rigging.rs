//! What a file says should move by itself: springs, constraints and eyes. All in VRM 1.0's terms.

use glam::{Affine3A, Vec3};

use super::Model;

/// Metres. The length of the tail that is added to a bone with no child.
const ADDED_TAIL: f32 = 0.07;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Springs {
    /// One to a node, in the nodes' order.
    pub(crate) joints: Vec<SpringJoint>,
    pub(crate) colliders: Vec<Collider>,
    /// The joints that hang round the legs, in the nodes' order. They are found when a character's springs are set up.
    pub(crate) skirt: Vec<SkirtPanel>,
}

/// A joint of a skirt or of a coat's tails.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SkirtPanel {
    pub(crate) node: usize,
    /// The level way out from the body at rest, in the model's space.
    pub(crate) outwards: Vec3,
    /// Radians from straight down, at rest.
    pub(crate) flare: f32,
    /// How far each thigh lifts it, from zero to one. None does if it hangs from a thigh, or from another panel.
    pub(crate) thighs: [f32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpringJoint {
    pub(crate) node: usize,
    /// In the node's space.
    pub(crate) tail: Vec3,
    pub(crate) stiffness: f32,
    pub(crate) drag: f32,
    /// Direction times power, in the world.
    pub(crate) gravity: Vec3,
    pub(crate) radius: f32,
    pub(crate) colliders: Vec<usize>,
    /// The node whose own movement gives the joint no inertia.
    pub(crate) center: Option<usize>,
}

/// A shape that limits where springs go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    /// The node that carries it, and in whose space it is given until it is placed.
    pub node: usize,
    /// The ends of a capsule's axis. A sphere has both at its centre, and a plane at one of its points.
    pub ends: [Vec3; 2],
    /// In metres. A plane's is zero.
    pub radius: f32,
    /// Which side of it springs are kept on.
    pub kind: ColliderKind,
}

/// Where a [`Collider`] keeps springs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColliderKind {
    /// Out of a sphere or a capsule.
    Outside,
    /// Within a sphere or a capsule.
    Inside,
    /// In front of an endless plane.
    Plane {
        /// Points to the front, and is of unit length.
        normal: Vec3,
    },
}

impl Springs {
    /// A later joint replaces an earlier one on the same node.
    pub(crate) fn insert(&mut self, joint: SpringJoint) {
        match self.joints.binary_search_by_key(&joint.node, |known| known.node) {
            Ok(at) => self.joints[at] = joint,
            Err(at) => self.joints.insert(at, joint),
        }
    }

    /// Makes a joint like `root` of its node and of every node under it.
    pub(crate) fn insert_tree(&mut self, model: &Model, root: &SpringJoint) {
        let under = model.under([root.node]);
        let pose = model.rest_pose();
        for node in (root.node..model.nodes.len()).filter(|&node| under[node]) {
            let child = model.nodes[node..].iter().find(|other| other.parent == Some(node));
            let tail = child.map(|child| child.rest.translation).unwrap_or_else(|| {
                let joint = model.transform_of(Some(node), &pose);
                let parent = model.transform_of(model.nodes[node].parent, &pose);
                let onward = Vec3::from(joint.translation - parent.translation).normalize_or_zero();
                joint.inverse().transform_vector3(onward * ADDED_TAIL)
            });
            self.insert(SpringJoint { node, tail, ..root.clone() });
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint {
    pub(crate) node: usize,
    pub(crate) source: usize,
    pub(crate) kind: ConstraintKind,
    pub(crate) weight: f32,
}

/// Axes are in the constrained node's space.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ConstraintKind {
    Roll(Vec3),
    Aim(Vec3),
    Rotation,
}

/// How a direction of gaze moves the eyes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Eyes {
    /// Where the eyes are, in the head node's space. `None` leaves it to be measured.
    pub(crate) offset: Option<Vec3>,
    /// Whether the eyes move by the look expressions, and not by bones.
    pub(crate) by_expression: bool,
    pub(crate) inner: EyeRange,
    pub(crate) outer: EyeRange,
    pub(crate) down: EyeRange,
    pub(crate) up: EyeRange,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EyeRange {
    /// Degrees of gaze.
    pub(crate) input: f32,
    /// What that gives: degrees for a bone, or an expression's weight.
    pub(crate) output: f32,
}

impl Default for Eyes {
    fn default() -> Self {
        let range = EyeRange { input: 90.0, output: 10.0 };
        Self { offset: None, by_expression: false, inner: range, outer: range, down: range, up: range }
    }
}

impl EyeRange {
    pub(crate) fn stated(input: f32, output: Option<f32>, by_expression: bool) -> Self {
        Self { input, output: output.unwrap_or(if by_expression { 1.0 } else { 10.0 }) }
    }

    /// What some degrees of gaze give, with the same sign.
    pub(crate) fn map(self, degrees: f32) -> f32 {
        let input = self.input.max(0.001);
        degrees.clamp(-input, input) / input * self.output
    }
}

impl Model {
    /// How many bones the file itself puts on springs.
    pub fn spring_count(&self) -> usize {
        self.springs.joints.len()
    }
}

impl Collider {
    /// The collider in the world, given its node's transform and the model's scale there.
    pub(crate) fn placed(&self, to_world: Affine3A, scale: f32) -> Self {
        let kind = match self.kind {
            ColliderKind::Plane { normal } => {
                ColliderKind::Plane { normal: (to_world.matrix3.inverse().transpose() * normal).normalize_or_zero() }
            }
            round => round,
        };
        Self { ends: self.ends.map(|end| to_world.transform_point3(end)), radius: self.radius * scale, kind, ..*self }
    }

    /// The nearest place that is allowed to a ball, if it is not allowed where it is. A ball that is on the axis goes
    /// `way_out`.
    pub(crate) fn push(&self, center: Vec3, radius: f32, way_out: Vec3) -> Option<Vec3> {
        let nearest = self.nearest(center);
        let offset = center - nearest;
        match self.kind {
            ColliderKind::Outside => {
                let clearance = self.radius + radius;
                (offset.length() < clearance).then(|| nearest + offset.normalize_or(way_out) * clearance)
            }
            ColliderKind::Inside => {
                let room = (self.radius - radius).max(0.0);
                (offset.length() > room).then(|| nearest + offset.normalize_or_zero() * room)
            }
            ColliderKind::Plane { normal } => {
                let depth = radius - offset.dot(normal);
                (depth > 0.0).then(|| center + normal * depth)
            }
        }
    }

    /// The nearest point of its axis.
    pub(crate) fn nearest(&self, point: Vec3) -> Vec3 {
        let along = self.ends[1] - self.ends[0];
        self.ends[0] + along * ((point - self.ends[0]).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
    }
}
