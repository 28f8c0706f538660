//! Sets a pose's controls in an animator's terms.
//!
//! Arms are aimed from where the trunk is, so pose the trunk first. Their vectors have any length and are in the
//! model's axes, except that X points outwards on either side.

use glam::{Mat3, Quat, Vec3};

use crate::pose::{EulerAngles, Foot, Hand, Pose};
use crate::skeleton::{FOREARM, LimbBone, SIDES, Side, UPPER_ARM, UPPER_CHEST, mirrored_to};
use crate::solve::{SolvedPose, middle_of_swing, rotation_mirrored_to, two_bone_ik};

/// A vector or three angles, as an array so that poses are short to write.
type Triple = [f32; 3];

/// How far a forearm can twist, in degrees either way from a handshake.
const MAX_TWIST: f32 = 105.0;
/// The fraction of an arm's length at which a blow lands. The rest is left for IK to find the target with.
const STRIKING_EXTENSION: f32 = 0.92;

impl Pose {
    pub(crate) fn at(self, position: Triple) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Sets the pitch, yaw and roll of the hips, the chest and the head.
    pub(crate) fn trunk(self, hips: Triple, chest: Triple, head: Triple) -> Self {
        let [hips, chest, head] = [hips, chest, head].map(|[pitch, yaw, roll]| EulerAngles { pitch, yaw, roll });
        Self { hips, chest, head, ..self }
    }

    pub(crate) fn arch(self, arch: f32) -> Self {
        Self { arch, ..self }
    }

    pub(crate) fn shoulders(mut self, shrug: f32, hunch: f32) -> Self {
        for arm in &mut self.arms {
            arm.shrug = shrug;
            arm.hunch = hunch;
        }
        self
    }

    pub(crate) fn feet(self, left: Foot, right: Foot) -> Self {
        Self { feet: [left, right], ..self }
    }

    /// Sets both arms alike.
    pub(crate) fn on_both_sides(self, set: impl Fn(Self, Side) -> Self) -> Self {
        SIDES.into_iter().fold(self, set)
    }

    /// Points the upper arm and the forearm, which must not be in line, and faces the palm as nearly as it can.
    pub(crate) fn arm(mut self, side: Side, upper: Triple, fore: Triple, palm: Triple) -> Self {
        let [upper, fore, palm] = [upper, fore, palm].map(|vector| Vec3::from(vector).normalize());
        let front = fore.reject_from(upper).normalize();
        let rotation = Quat::from_mat3(&Mat3::from_cols(upper, front.cross(upper), front));
        let chest = rotation_mirrored_to(side, SolvedPose::new(&self).world(UPPER_CHEST).rotation);
        let swing = chest.inverse() * rotation * middle_of_swing().inverse();
        let elbow = upper.angle_between(fore);
        let palm = (rotation * Quat::from_rotation_y(-elbow)).inverse() * palm;
        let arm = &mut self.arms[side];
        arm.swing = (swing * swing.w.signum()).to_scaled_axis();
        arm.elbow = elbow.to_degrees();
        arm.twist = (-palm.z).atan2(-palm.y).to_degrees().clamp(-MAX_TWIST, MAX_TWIST);
        self
    }

    /// Puts the wrist at an offset in a bone's space, with the elbow towards `elbow`.
    pub(crate) fn reach(self, side: Side, bone: usize, offset: Triple, elbow: Triple, palm: Triple) -> Self {
        self.place_wrist(side, elbow, palm, |solved| {
            let anchor = solved.world(bone);
            anchor.position + anchor.rotation * mirrored_to(side, offset.into())
        })
    }

    /// Puts the wrist straight ahead of the origin at a height, as far out as a blow lands.
    pub(crate) fn strike(self, side: Side, height: f32, elbow: Triple, palm: Triple) -> Self {
        self.place_wrist(side, elbow, palm, |solved| {
            let shoulder = solved.world(LimbBone::UpperArm.on(side)).position;
            let abreast = Vec3::new(0.0, height, shoulder.z);
            let length = STRIKING_EXTENSION * (UPPER_ARM + FOREARM);
            abreast + Vec3::Z * (length * length - abreast.distance_squared(shoulder)).sqrt()
        })
    }

    /// Puts the wrist at a point in the model's space, or as near as the arm gets.
    pub(crate) fn place_wrist(
        self,
        side: Side,
        elbow: Triple,
        palm: Triple,
        wrist: impl Fn(&SolvedPose) -> Vec3,
    ) -> Self {
        // The shoulder follows the arm, so the answer is refined.
        (0..4).fold(self, |pose, _| {
            let solved = SolvedPose::new(&pose);
            let span = mirrored_to(side, wrist(&solved) - solved.world(LimbBone::UpperArm.on(side)).position);
            let span = span.clamp_length_max(0.99 * (UPPER_ARM + FOREARM));
            let upper = two_bone_ik([UPPER_ARM, FOREARM], span, elbow.into());
            pose.arm(side, upper.into(), (span - upper * UPPER_ARM).into(), palm)
        })
    }

    /// Shapes the fingers, and bends the wrist towards the palm and towards the thumb.
    pub(crate) fn hand(mut self, side: Side, hand: Hand, flex: f32, tilt: f32) -> Self {
        let arm = &mut self.arms[side];
        arm.hand = hand;
        arm.flex = flex;
        arm.tilt = tilt;
        self
    }

    /// Points an arm whose fist holds a blade out past the thumb, as near to `blade` as a wrist can.
    pub(crate) fn wield(self, side: Side, upper: Triple, fore: Triple, blade: Triple) -> Self {
        let [along, blade] = [fore, blade].map(|vector| Vec3::from(vector).normalize());
        let tilt = -blade.dot(along).asin().to_degrees();
        self.arm(side, upper, fore, along.cross(blade).into()).hand(side, Hand::GRIP, -8.0, tilt.clamp(-48.0, 25.0))
    }

    pub(crate) fn moved(mut self, by: Vec3) -> Self {
        self.position += by;
        for foot in &mut self.feet {
            foot.position += by;
        }
        self
    }

    /// This pose turned to the left about the origin, by degrees.
    pub(crate) fn turned(mut self, yaw: f32) -> Self {
        let rotation = Quat::from_rotation_y(yaw.to_radians());
        self.position = rotation * self.position;
        for turn in [&mut self.hips, &mut self.chest, &mut self.head] {
            turn.yaw += yaw;
        }
        for foot in &mut self.feet {
            foot.position = rotation * foot.position;
            foot.yaw += yaw;
        }
        self
    }

    pub(crate) fn lerp(self, other: Self, fraction: f32) -> Self {
        let from = self.channels();
        let to = other.channels();
        Self::from_channels(|channel| from[channel] + (to[channel] - from[channel]) * fraction)
    }
}
