//! VRM's spring bones, stepped at the fixed rate that gives them their look.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::STEP_SECONDS;
use super::skirts::{self, Support};
use crate::base::Pooled;
use crate::document::Wind;
use crate::model::{Collider, Model, Pose, SpringJoint, Springs, arc};

/// How carefully springs are brought to rest.
#[derive(Clone, Copy)]
pub(crate) struct Settling {
    rounds: usize,
    /// The share of its length by which a tail may move in each round.
    stride: f32,
}

impl Settling {
    pub(crate) const THOROUGH: Self = Self { rounds: 40, stride: 0.2 };
    /// For a picture that another will soon replace.
    pub(crate) const HASTY: Self = Self { rounds: 6, stride: 0.6 };
}

/// The pull of a wind of strength one, beside a usual stiffness of one.
const WIND: f32 = 0.35;
/// What does not hang, such as a bun or a spike, has been set: wind pulls it by at most this share of its stiffness.
const SET_HAIR: f32 = 0.25;

/// What springs remember from step to step.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpringState {
    /// The far end of each joint.
    tails: Pooled<Tail>,
}

/// What acts on one joint during a step.
struct JointInput<'a> {
    /// From the joint's space, before its own turn, to the world.
    to_world: Affine3A,
    /// From the space that its inertia is measured in to the world.
    center: Affine3A,
    /// Gravity and wind.
    external_force: Vec3,
    /// The model's scale in the world.
    scale: f32,
    /// The turn that the legs give the direction that it springs back to, in the world.
    lifted: Quat,
    /// Takes its tail to where it lies on a seat or the floor. `None` for all but a skirt.
    rest_on: Option<&'a dyn Fn(Vec3) -> Vec3>,
}

#[derive(Clone, Copy, Debug)]
struct Tail {
    /// The tail's position at the step before the last and at the last: in the world, or in the space of the joint's
    /// centre. `None` until the first step.
    places: Option<[Vec3; 2]>,
    /// The joint's turn from where the pose has it, at the same two steps.
    turns: [Quat; 2],
}

/// What the springs hang from during one step.
pub(crate) struct SpringInput<'a> {
    pub(crate) model: &'a Model,
    pub(crate) pose: &'a Pose,
    pub(crate) placement: Affine3A,
    pub(crate) support: Support,
    pub(crate) wind: &'a Wind,
    pub(crate) seconds: f64,
}

impl SpringState {
    /// Where the tails would hang if the body had stood still for long.
    pub(crate) fn settled(springs: &Springs, input: &SpringInput, settling: Settling) -> Self {
        let at_rest = Tail { places: None, turns: [Quat::IDENTITY; 2] };
        let mut state = Self { tails: Pooled::filled(at_rest, springs.joints.len()) };
        for _ in 0..settling.rounds {
            state.advance(springs, input, Some(settling.stride));
        }
        state
    }

    pub(crate) fn step(&mut self, springs: &Springs, input: &SpringInput) {
        self.advance(springs, input, None);
    }

    /// With a `stride`, the tails settle by that and have no inertia.
    fn advance(&mut self, springs: &Springs, input: &SpringInput, stride: Option<f32>) {
        let SpringInput { model, pose, placement, .. } = *input;
        let Some(first) = springs.joints.first() else { return };
        let mut world = model.world_transforms(pose, placement);
        // Forces and radii are in the model's own metres, so a giant's hair moves as it would at life size.
        let scale = placement.matrix3.x_axis.length();
        let place = |collider: &Collider| collider.placed(world[collider.node], scale);
        let colliders: Pooled<Collider> = springs.colliders.iter().map(place).collect();
        let mut joints = springs.joints.iter().zip(&mut self.tails).peekable();
        let mut panels = springs.skirt.iter().peekable();
        let to_model = placement.inverse();
        let mut moved = Pooled::filled(false, world.len());
        for node in first.node..world.len() {
            if let Some(parent) = model.nodes[node].parent.filter(|&parent| moved[parent]) {
                world[node] = world[parent] * pose.locals[node].to_affine();
                moved[node] = true;
            }
            let Some((joint, tail)) = joints.next_if(|(joint, _)| joint.node == node) else { continue };
            let wind = wind_force(input.wind, Vec3::from(world[node].translation) / scale, input.seconds);
            let hangs = -model.rest.world[node].transform_vector3(joint.tail).normalize_or_zero().y;
            let set = wind.clamp_length_max(SET_HAIR * joint.stiffness.abs());
            let external_force = joint.gravity + set.lerp(wind, (2.0 * hangs - 0.4).clamp(0.0, 1.0));
            let center = joint.center.map_or(Affine3A::IDENTITY, |center| world[center]);
            let panel = panels.next_if(|panel| panel.node == node);
            let lifted = panel.map_or(Quat::IDENTITY, |panel| skirts::turn_by_thighs(model, panel, &world));
            let rest_on = |tail: Vec3| {
                let [head, tail] = [world[node].translation.into(), tail].map(|point| to_model.transform_point3(point));
                let outwards = panel.map_or(Vec3::ZERO, |panel| panel.outwards);
                placement.transform_point3(input.support.lift(model, head, tail, joint.radius, outwards))
            };
            let rest_on = panel.map(|_| &rest_on as &dyn Fn(Vec3) -> Vec3);
            let joint_input = JointInput { to_world: world[node], center, external_force, scale, lifted, rest_on };
            let turn = tail.step(joint, joint_input, &colliders, stride);
            tail.turns = [tail.turns[1], turn];
            world[node] *= Affine3A::from_quat(turn);
            moved[node] = true;
        }
    }

    /// Adds `weight` of the joints' turns to a pose. `step_fraction` runs from the step before the last to the last.
    pub(crate) fn apply(&self, springs: &Springs, step_fraction: f32, weight: f32, pose: &mut Pose) {
        for (joint, Tail { turns, .. }) in springs.joints.iter().zip(&self.tails).filter(|_| weight > 0.0) {
            pose.locals[joint.node].rotation *= Quat::IDENTITY.slerp(turns[0].slerp(turns[1], step_fraction), weight);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tails.capacity() * size_of::<Tail>()
    }
}

impl Tail {
    /// Returns the joint's turn. A joint of no length, or with numbers too large to use, does not turn.
    fn step(&mut self, joint: &SpringJoint, input: JointInput, colliders: &[Collider], stride: Option<f32>) -> Quat {
        let JointInput { to_world, center, external_force, scale, lifted, rest_on } = input;
        let head = Vec3::from(to_world.translation);
        let resting = lifted * to_world.transform_vector3(joint.tail);
        let (axis, length) = resting.normalize_and_length();
        let [previous, current] =
            self.places.map_or([head + resting; 2], |places| places.map(|place| center.transform_point3(place)));
        let pull = axis * joint.stiffness + external_force;
        let step = match stride {
            Some(stride) => pull * stride * length / (joint.stiffness.abs() + external_force.length()).max(1e-6),
            None => (current - previous) * (1.0 - joint.drag.clamp(0.0, 1.0)) + pull * STEP_SECONDS * scale,
        };
        let at_length = |point: Vec3| head + (point - head).normalize_or(axis) * length;
        let mut next = at_length(current + step);
        for collider in joint.colliders.iter().map(|&index| &colliders[index]) {
            if let Some(pushed) = collider.push(next, joint.radius * scale, axis) {
                next = at_length(pushed);
            }
        }
        next = rest_on.map_or(next, |rest_on| rest_on(next));
        let to_center = if joint.center.is_some() { center.inverse() } else { center };
        let places =
            [if stride.is_some() { next } else { current }, next].map(|place| to_center.transform_point3(place));
        self.places = Some(places).filter(|places| length > 0.0 && places.iter().all(|place| place.is_finite()));
        self.places.map_or(Quat::IDENTITY, |_| arc(joint.tail, to_world.matrix3.inverse() * (next - head)))
    }
}

/// Gusts roll downwind, so neighbouring locks move nearly together.
fn wind_force(wind: &Wind, position: Vec3, seconds: f64) -> Vec3 {
    if wind.strength == 0.0 {
        return Vec3::ZERO;
    }
    let from = Vec2::from_angle(wind.heading.to_radians());
    let along = -Vec3::new(from.y, 0.0, from.x);
    let downwind = f64::from(position.dot(along));
    let across = f64::from(position.dot(along.cross(Vec3::Y) + Vec3::Y));
    let wave = |hertz: f64, ripple: f64| {
        (std::f64::consts::TAU * hertz * (seconds - downwind / 3.0) + ripple * across).sin() as f32
    };
    let gust = 0.45 * wave(0.31, 0.0) + 0.3 * wave(0.83, 4.0) + 0.25 * wave(2.1, 17.0);
    let flutter = Vec3::Y * 0.3 * wave(1.7, 23.0) + along.cross(Vec3::Y) * 0.25 * wave(1.13, 11.0);
    (along * (1.0 + wind.gusts * gust) + flutter * wind.gusts) * wind.strength * WIND
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ColliderKind;

    fn tail_after_a_step(colliders: &[Collider]) -> Vec3 {
        let joint = SpringJoint {
            node: 0,
            tail: Vec3::X * 0.1,
            stiffness: 1.0,
            drag: 0.5,
            gravity: Vec3::NEG_Y,
            radius: 0.01,
            colliders: (0..colliders.len()).collect(),
            center: None,
        };
        let mut tail = Tail { places: None, turns: [Quat::IDENTITY; 2] };
        let input = JointInput {
            to_world: Affine3A::IDENTITY,
            center: Affine3A::IDENTITY,
            external_force: joint.gravity,
            scale: 1.0,
            lifted: Quat::IDENTITY,
            rest_on: None,
        };
        tail.step(&joint, input, colliders, None) * joint.tail
    }

    #[test]
    fn one_step_from_rest_gives_the_specifications_value() {
        assert!(tail_after_a_step(&[]).abs_diff_eq(Vec3::new(0.098995, -0.014142, 0.0), 1e-6));
    }

    #[test]
    fn a_capsule_pushes_from_the_nearest_point_of_its_axis_and_the_length_is_kept() {
        let ends = [-1.0, 3.0].map(|z| Vec3::new(0.098995, -0.05, z));
        let tail = tail_after_a_step(&[Collider { node: 0, ends, radius: 0.06, kind: ColliderKind::Outside }]);
        assert!(tail.abs_diff_eq(Vec3::new(0.098995, 0.02, 0.0).normalize() * 0.1, 1e-5), "{tail}");
    }
}
