//! A humanoid's soles, and the prints that they leave.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use crate::animation::ik;
use crate::base::Pooled;
use crate::model::{Bone, Model, Pose, Side};

/// In leg lengths: points this far above a sole's lowest bear none of its weight.
const BEARING: f32 = 0.008;
/// The share of the way from the heel to the tip at which a foot with no toes has its ball.
const BALL: f32 = 0.72;

/// Where a foot would lie if it were rolled flat without slipping. It stays the same from heel strike to toe-off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footprint {
    /// The ground under the ball of the foot.
    pub(crate) position: Vec3,
    /// Radians to the left.
    pub(crate) heading: f32,
}

/// The shorter way round for a turn in radians.
pub(crate) fn shorter_turn(radians: f32) -> f32 {
    if radians.abs() <= PI { radians } else { (radians + PI).rem_euclid(TAU) - PI }
}

impl Footprint {
    /// The print in another space.
    pub(crate) fn transformed(self, by: Affine3A) -> Self {
        let ahead = by.matrix3.z_axis;
        Self { position: by.transform_point3(self.position), heading: self.heading + ahead.x.atan2(ahead.z) }
    }

    pub(crate) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            heading: self.heading + shorter_turn(other.heading - self.heading) * share,
        }
    }

    /// The level direction that the toes point in.
    pub(crate) fn ahead(self) -> Vec3 {
        let (sine, cosine) = self.heading.sin_cos();
        Vec3::new(sine, 0.0, cosine)
    }
}

/// A point of a sole.
#[derive(Clone, Copy, Debug)]
struct SolePoint {
    /// In its node's space.
    local: Vec3,
    /// Its level offset from the ball, with the foot flat and pointing along +Z.
    from_ball: Vec3,
}

/// The underside of one foot.
#[derive(Clone, Debug)]
pub(crate) struct Sole {
    pub(super) ankle: usize,
    toes: Option<usize>,
    /// The foot's left, in its node's space. It stays level as the foot rolls.
    left: Vec3,
    /// By the node that carries them.
    points: Vec<(usize, Vec<SolePoint>)>,
    /// The ground under the ball at rest, in the model's space.
    pub(super) rest_ball: Vec3,
    /// Metres from the ball back to the heel.
    pub(crate) heel: f32,
    /// The corners of the box round it, from the ball.
    pub(crate) corners: [Vec3; 4],
    /// Metres; see [`BEARING`].
    bearing: f32,
}

/// A sole in one pose, in the model's space.
#[derive(Clone, Copy, Debug)]
pub(super) struct PosedSole {
    /// At a height of zero.
    pub(super) print: Footprint,
    /// Of its lowest point.
    pub(super) height: f32,
    pub(super) ankle: Affine3A,
}

impl Sole {
    /// Left, then right. `None` for a model without two whole legs.
    pub(crate) fn both(model: &Model) -> Option<[Self; 2]> {
        Some([Self::of(model, Side::Left)?, Self::of(model, Side::Right)?])
    }

    fn of(model: &Model, side: Side) -> Option<Self> {
        let rest = &model.rest;
        let ankle = model.bone(Bone::LeftFoot.on(side))?;
        model.bone(Bone::LeftUpperLeg.on(side)).and(model.bone(Bone::LeftLowerLeg.on(side)))?;
        let flatten = rest.t_pose[ankle] * rest.rotations[ankle].inverse();
        let from_ankle = |point: Vec3| flatten * (point - rest.position(ankle));
        let flat = |node: usize, local: Vec3| from_ankle(rest.world[node].transform_point3(local));
        let groups = || rest.soles.iter().filter(|(node, _)| model.ancestry(*node).any(|above| above == ankle));
        let outline = || groups().flat_map(|(node, points)| points.iter().map(|local| flat(*node, *local)));
        let bounds = crate::model::Bounds::around(outline())?;

        let toes = model.bone(Bone::LeftToes.on(side)).map(|toes| from_ankle(rest.position(toes)));
        let ball = toes.unwrap_or(bounds.center().with_z(bounds.min.z + BALL * bounds.size().z)).with_y(0.0);
        let points_of = |(node, outline): &(usize, Vec<Vec3>)| {
            let mut points: Vec<SolePoint> = Vec::new();
            for &local in outline
                .iter()
                .filter(|local| flat(*node, **local).y <= bounds.min.y.midpoint(0.0).max(bounds.min.y) + 1e-4)
            {
                if points.iter().all(|known| known.local != local) {
                    points.push(SolePoint { local, from_ball: flat(*node, local).with_y(0.0) - ball });
                }
            }
            (*node, points)
        };
        let left = rest.world[ankle].inverse().transform_vector3(flatten.inverse() * Vec3::X);
        left.is_finite().then(|| Self {
            ankle,
            toes: model.bone(Bone::LeftToes.on(side)),
            left,
            points: groups().map(points_of).collect(),
            rest_ball: rest.position(ankle).with_y(0.0) + ball,
            heel: (ball.z - bounds.min.z).max(0.0),
            corners: [
                (bounds.min.x, bounds.min.z),
                (bounds.max.x, bounds.min.z),
                (bounds.min.x, bounds.max.z),
                (bounds.max.x, bounds.max.z),
            ]
            .map(|(x, z)| Vec3::new(x, 0.0, z) - ball),
            bearing: BEARING * rest.leg,
        })
    }

    /// Metres from the ball forward to the tip of the toes.
    pub(crate) fn tip(&self) -> f32 {
        self.corners[3].z.max(0.0)
    }

    /// Its points in the model's space, given the ankle's transform.
    pub(super) fn points(&self, model: &Model, pose: &Pose, ankle: Affine3A) -> Pooled<Vec3> {
        let mut posed = Pooled::with_capacity(self.points.iter().map(|(_, points)| points.len()).sum());
        for (node, points) in &self.points {
            let below_ankle = model.ancestry(*node).take_while(|node| *node != self.ankle);
            let transform =
                ankle * below_ankle.fold(Affine3A::IDENTITY, |below, node| pose.locals[node].to_affine() * below);
            posed.extend(points.iter().map(|point| transform.transform_point3(point.local)));
        }
        posed
    }

    pub(super) fn posed(&self, model: &Model, pose: &Pose) -> PosedSole {
        self.posed_at(model, pose, model.transform_of(Some(self.ankle), pose))
    }

    /// Raises a heel by some radians, with the toes bent by half of that. Takes and returns the ankle's position and its turn from a T-pose,
    /// which the leg has yet to be bent to.
    pub(crate) fn raise_heel(&self, model: &Model, ankle: (Vec3, Quat), radians: f32, pose: &mut Pose) -> (Vec3, Quat) {
        let (position, turn) = ankle;
        let from_rest = model.rest.t_pose[self.ankle] * model.rest.rotations[self.ankle].inverse();
        let unplaced = Affine3A::from_mat3(model.rest.world[self.ankle].matrix3.into());
        let transform = |turn: Quat| Affine3A::from_rotation_translation(turn * from_rest, position) * unplaced;
        let before = self.posed_at(model, pose, transform(turn));
        if let Some(toes) = self.toes {
            ik::turn_about_itself(model, toes, Quat::from_rotation_x(-0.5 * radians), pose);
        }
        let tipped = turn * Quat::from_rotation_x(radians);
        let after = self.posed_at(model, pose, transform(tipped));
        (position + (before.print.position - after.print.position).with_y(before.height - after.height), tipped)
    }

    fn posed_at(&self, model: &Model, pose: &Pose, ankle: Affine3A) -> PosedSole {
        let left = ankle.transform_vector3(self.left);
        let heading = (-left.z).atan2(left.x);
        let points = self.points(model, pose, ankle);
        let height = points.iter().fold(f32::MAX, |lowest, point| lowest.min(point.y));
        let mut contact = Vec3::ZERO;
        let mut from_ball = Vec3::ZERO;
        let mut total = 0.0;
        for (posed, point) in points.iter().zip(self.points.iter().flat_map(|(_, points)| points)) {
            let weight = (1.0 - (posed.y - height) / self.bearing).max(0.0);
            contact += *posed * weight;
            from_ball += point.from_ball * weight;
            total += weight;
        }
        let position = (contact - Quat::from_rotation_y(heading) * from_ball).with_y(0.0) / total;
        PosedSole { print: Footprint { position, heading }, height, ankle }
    }
}
