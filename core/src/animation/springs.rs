//! VRM's spring bones, stepped at the fixed rate that gives them their look.

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::base::Pooled;
use crate::document::Wind;
use crate::model::{Collider, Model, Pose, SpringJoint, Springs, arc};
use crate::motion::dynamics::STEP_SECONDS;

/// Rounds of settling, and the share of its length by which a tail may move in each.
#[derive(Clone, Copy)]
pub(crate) struct Settling(usize, f32);

impl Settling {
    pub(crate) const THOROUGH: Self = Self(40, 0.2);
    /// For a picture that another will soon replace.
    pub(crate) const HASTY: Self = Self(6, 0.6);
}

/// The pull of a wind of strength one, beside a usual stiffness of one.
const WIND: f32 = 0.35;
/// What does not hang, such as a bun or a spike, has been set: wind pulls it by at most this share of its stiffness.
const SET_HAIR: f32 = 0.25;

/// A tail for each joint.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpringState(Pooled<Tail>);

#[derive(Clone, Copy, Debug)]
struct Tail {
    /// In the world, or in the space of the joint's centre. `None` until the first step.
    places: Option<[Vec3; 2]>,
    /// From where the pose has the joint: at the step before the last, and at the last.
    turns: [Quat; 2],
}

/// What the springs hang from during one step.
pub(crate) struct SpringInput<'a> {
    pub(crate) model: &'a Model,
    pub(crate) pose: &'a Pose,
    pub(crate) placement: Affine3A,
    pub(crate) wind: &'a Wind,
    pub(crate) seconds: f64,
}

impl SpringState {
    pub(crate) fn at_rest(springs: &Springs) -> Self {
        Self(Pooled::filled(Tail { places: None, turns: [Quat::IDENTITY; 2] }, springs.joints.len()))
    }

    /// Where the tails would hang if the body had stood still for long.
    pub(crate) fn settled(springs: &Springs, around: &SpringInput, Settling(rounds, stride): Settling) -> Self {
        let mut tails = Self::at_rest(springs);
        (0..rounds).for_each(|_| tails.advance(springs, around, Some(stride)));
        tails
    }

    pub(crate) fn step(&mut self, springs: &Springs, around: &SpringInput) {
        self.advance(springs, around, None);
    }

    /// With a `stride`, the tails settle by that and have no inertia.
    fn advance(&mut self, springs: &Springs, around: &SpringInput, stride: Option<f32>) {
        let SpringInput { model, pose, placement, .. } = *around;
        let Some(first) = springs.joints.first() else { return };
        let mut world = model.world_transforms(pose, placement);
        // Forces and radii are in the model's own metres, so a giant's hair moves as it would at life size.
        let scale = placement.matrix3.x_axis.length();
        let place = |collider: &Collider| Collider {
            ends: collider.ends.map(|end| world[collider.node].transform_point3(end)),
            radius: collider.radius * scale,
            ..*collider
        };
        let colliders: Pooled<Collider> = springs.colliders.iter().map(place).collect();
        let (mut joints, mut moved) =
            (springs.joints.iter().zip(&mut self.0).peekable(), Pooled::filled(false, world.len()));
        for node in first.node..world.len() {
            if let Some(parent) = model.nodes[node].parent.filter(|&parent| moved[parent]) {
                (world[node], moved[node]) = (world[parent] * pose.locals[node].to_affine(), true);
            }
            let Some((joint, tail)) = joints.next_if(|(joint, _)| joint.node == node) else { continue };
            let wind = wind_force(around.wind, Vec3::from(world[node].translation) / scale, around.seconds);
            let hangs = -model.rest.world[node].transform_vector3(joint.tail).normalize_or_zero().y;
            let set = wind.clamp_length_max(SET_HAIR * joint.stiffness.abs());
            let outside = joint.gravity + set.lerp(wind, (2.0 * hangs - 0.4).clamp(0.0, 1.0));
            let center = joint.center.map_or(Affine3A::IDENTITY, |center| world[center]);
            let turn = tail.step(joint, [world[node], center], (outside, scale), &colliders, stride);
            tail.turns = [tail.turns[1], turn];
            (world[node], moved[node]) = (world[node] * Affine3A::from_quat(turn), true);
        }
    }

    /// `between` runs from the step before the last to the last.
    pub(crate) fn show(&self, springs: &Springs, between: f32, weight: f32, pose: &mut Pose) {
        for (joint, Tail { turns, .. }) in springs.joints.iter().zip(&self.0).filter(|_| weight > 0.0) {
            pose.locals[joint.node].rotation *= Quat::IDENTITY.slerp(turns[0].slerp(turns[1], between), weight);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Tail>()
    }
}

impl Tail {
    /// Returns the joint's turn. A joint of no length, or with numbers too large to use, does not turn.
    fn step(
        &mut self,
        joint: &SpringJoint,
        [own, center]: [Affine3A; 2],
        (outside, scale): (Vec3, f32),
        colliders: &[Collider],
        stride: Option<f32>,
    ) -> Quat {
        let (head, resting) = (Vec3::from(own.translation), own.transform_vector3(joint.tail));
        let (axis, length) = resting.normalize_and_length();
        let [previous, current] =
            self.places.map_or([head + resting; 2], |places| places.map(|own| center.transform_point3(own)));
        let pull = axis * joint.stiffness + outside;
        let step = match stride {
            Some(stride) => pull * stride * length / (joint.stiffness.abs() + outside.length()).max(1e-6),
            None => (current - previous) * (1.0 - joint.drag.clamp(0.0, 1.0)) + pull * STEP_SECONDS * scale,
        };
        let at_length = |point: Vec3| head + (point - head).normalize_or(axis) * length;
        let mut next = at_length(current + step);
        for collider in joint.colliders.iter().map(|&index| &colliders[index]) {
            let (nearest, clearance) = (collider.nearest(next), collider.radius + joint.radius * scale);
            if next.distance(nearest) < clearance {
                next = at_length(nearest + (next - nearest).normalize_or(axis) * clearance);
            }
        }
        let to_center = if joint.center.is_some() { center.inverse() } else { center };
        let places = [if stride.is_some() { next } else { current }, next].map(|own| to_center.transform_point3(own));
        self.places = Some(places).filter(|places| length > 0.0 && places.iter().all(|own| own.is_finite()));
        self.places.map_or(Quat::IDENTITY, |_| arc(joint.tail, own.matrix3.inverse() * (next - head)))
    }
}

/// Gusts roll downwind, so neighbouring locks move nearly together.
fn wind_force(wind: &Wind, position: Vec3, seconds: f64) -> Vec3 {
    if wind.strength == 0.0 {
        return Vec3::ZERO;
    }
    let from = Vec2::from_angle(wind.heading.to_radians());
    let along = -Vec3::new(from.y, 0.0, from.x);
    let (downwind, across) = (f64::from(position.dot(along)), f64::from(position.dot(along.cross(Vec3::Y) + Vec3::Y)));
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
        tail.step(&joint, [Affine3A::IDENTITY; 2], (joint.gravity, 1.0), colliders, None) * joint.tail
    }

    #[test]
    fn one_step_from_rest_gives_the_specifications_value() {
        assert!(tail_after_a_step(&[]).abs_diff_eq(Vec3::new(0.098995, -0.014142, 0.0), 1e-6));
    }

    #[test]
    fn a_capsule_pushes_from_the_nearest_point_of_its_axis_and_the_length_is_kept() {
        let ends = [-1.0, 3.0].map(|z| Vec3::new(0.098995, -0.05, z));
        let tail = tail_after_a_step(&[Collider { node: 0, ends, radius: 0.06 }]);
        assert!(tail.abs_diff_eq(Vec3::new(0.098995, 0.02, 0.0).normalize() * 0.1, 1e-5), "{tail}");
    }
}
