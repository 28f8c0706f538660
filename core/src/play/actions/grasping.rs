//! How a hand, or two, goes round a prop.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::holding::{DWELL, Held, REACHING, RETURNING};
use super::planner::Planner;
use crate::document::{HandShape, Limb, Pin, PropMarkKind};
use crate::geometry::{Blocking, Solids};
use crate::model::Side;

/// How a prop is taken.
#[derive(Clone, Copy)]
pub(super) struct Grasp {
    /// The hand's socket, in the world.
    pub(super) socket: Affine3A,
    /// From the prop's space to the socket's, once it has settled in the hand.
    pub(super) in_hand: Affine3A,
    /// Metres between the two hands, or zero for one.
    pub(super) width: f32,
}

/// A socket whose thumb points along `thumb`, and whose fingers point as nearly as they can along `fingers`.
pub(super) fn socket_at(point: Vec3, thumb: Vec3, fingers: Vec3) -> Affine3A {
    let thumb = thumb.normalize_or(Vec3::Y);
    let fingers = fingers.reject_from_normalized(thumb).normalize_or(thumb.any_orthonormal_vector());
    Affine3A::from_mat3_translation(Mat3::from_cols(thumb.cross(fingers), thumb, fingers), point)
}

/// A pin that puts a hand's socket somewhere, in whatever space that is given in.
pub(super) fn gripping(pin: Pin, socket: Affine3A) -> Pin {
    let normal = socket.transform_vector3(Vec3::X * pin.limb.side().sign()).normalize_or_zero();
    let direction = socket.transform_vector3(Vec3::Z).normalize_or_zero();
    Pin { point: socket.translation.into(), normal, direction, ..pin }
}

pub(super) fn without_scale(transform: Affine3A) -> Affine3A {
    let (_, rotation, translation) = transform.to_scale_rotation_translation();
    Affine3A::from_rotation_translation(rotation, translation)
}

impl Planner<'_, '_> {
    /// A prop's grip in the world, with no scale.
    pub(super) fn grip_of(&self, prop: usize, placement: Affine3A) -> Affine3A {
        let (marks, _) = self.marks_of(prop, PropMarkKind::Grip);
        without_scale(placement * marks.first().map_or(Affine3A::IDENTITY, |mark| mark.place().to_affine()))
    }

    /// How someone takes a prop from where they are on a frame.
    pub(super) fn grasp(&self, index: usize, held: Held, placement: Affine3A, frame: i32) -> Grasp {
        let posed = self.posed(index, frame);
        let build = self.build(index);
        let sign = held.side.sign();
        let grip = self.grip_of(held.prop, placement);
        let [thumb, fingers] = [Vec3::Y, Vec3::Z].map(|axis| grip.transform_vector3(axis));
        let onwards =
            (Vec3::from(grip.translation) - posed.shoulder(held.side)).with_y(0.0).normalize_or(posed.forwards());
        let in_grip = self.bounds_of(held.prop).transformed(grip.inverse() * placement);
        let as_it_lies = |socket: Affine3A, width: f32| Grasp { socket, in_hand: socket.inverse() * placement, width };

        if self.bulk(held.prop, placement) > 0.0 {
            let (middle, width) = self.between_the_hands(held.prop, placement, posed.forwards(), build.palm);
            let socket = socket_at(middle, Vec3::Y, posed.forwards());
            return as_it_lies(socket * Affine3A::from_translation(Vec3::X * 0.5 * width * sign), width);
        }
        if thumb.y < 0.7 {
            // It is lying, and is taken from above. It comes round to its grip as it is lifted.
            let thumb = Vec3::Y.cross(onwards) * -sign;
            let socket = socket_at(grip.translation.into(), thumb, onwards - Vec3::Y * 0.5);
            return Grasp { socket, in_hand: grip.inverse() * placement, width: 0.0 };
        }
        let radius = 0.5 * in_grip.size().x.min(in_grip.size().z);
        let middle = in_grip.center().with_y(0.0).with_z(in_grip.max.z - radius);
        let is_round_it = in_grip.center().with_y(0.0).length() < 0.5 * radius;
        let natural = Quat::from_rotation_y(-0.3 * sign) * onwards;
        if !is_round_it && fingers.dot(natural) > 0.5 {
            return as_it_lies(grip, 0.0);
        }
        if in_grip.size().z > 2.5 * in_grip.size().x {
            let near = grip.transform_point3(in_grip.center().with_y(0.0)) - natural * 0.3 * in_grip.size().z;
            return Grasp { socket: socket_at(near, thumb, natural), in_hand: grip.inverse() * placement, width: 0.0 };
        }
        // Its handle is turned away, or it has none, so the palm goes against its side. A shaft is closed round.
        let socket = socket_at(grip.transform_point3(if is_round_it { Vec3::ZERO } else { middle }), thumb, natural);
        let is_a_shaft = in_grip.size().y > 3.0 * radius.max(0.5 * in_grip.size().x) * 2.0
            || in_grip.max.y < 0.25 * in_grip.size().y;
        let beside = if is_a_shaft { 0.0 } else { (radius - 0.15 * build.palm).clamp(0.0, 0.06) };
        as_it_lies(socket * Affine3A::from_translation(Vec3::new(sign, 0.0, -0.35) * beside), 0.0)
    }

    /// The point halfway between two hands that are laid on the sides of a bulky prop, and the metres between them.
    fn between_the_hands(&self, prop: usize, placement: Affine3A, forwards: Vec3, palm: f32) -> (Vec3, f32) {
        let frame = socket_at(self.bounds_of(prop).transformed(placement).center(), Vec3::Y, forwards);
        let size = self.bounds_of(prop).transformed(frame.inverse() * placement).size();
        let mut alone = Solids::flat(f32::MIN);
        alone.add_prop(self.id_of(prop), self.model(prop), placement, true);
        let left = Vec3::Y.cross(forwards);
        let sides = |offset: Vec3| {
            let through = frame.transform_point3(offset * size);
            let [first, second] =
                [left, -left].map(|way| alone.cast_ray(through + way * size.x, -way, size.x, Blocking::Bodies));
            first
                .zip(second)
                .map(|(first, second)| (first.point.midpoint(second.point), first.point.distance(second.point)))
        };
        // High and near is easiest, but a stool is only its seat and a pot has a neck.
        let offsets =
            [0.25, 0.42, 0.0].into_iter().flat_map(|height| [-0.2, 0.0].map(|depth| Vec3::new(0.0, height, depth)));
        let broad = offsets.filter_map(sides).find(|(_, width)| *width > 0.55 * size.x);
        let (middle, width) = broad.unwrap_or((frame.translation.into(), size.x));
        (middle, width + 0.1 * palm)
    }

    /// The pins that bring someone's hand, or both, to a grasp and keep it there for some frames.
    pub(super) fn pin_grasp(&mut self, index: usize, side: Side, grasp: Grasp, frames: [i32; 2], opens: bool) -> Pin {
        let build = self.build(index);
        let lift = if self.solver.body(index, frames[0]).posture.at_table > 0.5 { 0.1 } else { 0.3 } * build.arm;
        let across = Affine3A::from_translation(Vec3::NEG_X * side.sign() * grasp.width);
        let second = (grasp.width > 0.0).then_some((side.other(), grasp.socket * across));
        let mut last = Pin::default();
        for (side, socket) in second.into_iter().chain([(side, grasp.socket)]) {
            let limb = Limb::hand(side);
            let socket = self.within_the_wrists_range(index, limb, socket, frames[0]);
            let closing = if opens { DWELL } else { REACHING };
            if opens {
                let arriving = frames[0] - self.frames(0.06);
                let pin = self.new_pin(limb, HandShape::Open, [arriving, frames[0]], [REACHING - 0.06, 0.0]);
                let short = Affine3A::from_translation(Vec3::new(0.25 * side.sign(), 0.0, -0.5) * build.palm);
                self.add_pin(index, gripping(Pin { arc: lift, ..pin }, socket * short));
            }
            let pin = self.new_pin(limb, HandShape::Grip, frames, [closing, RETURNING]);
            last = gripping(Pin { arc: if opens { 0.0 } else { 0.4 * lift }, ..pin }, socket);
            self.add_pin(index, last.clone());
        }
        last
    }

    /// A socket turned no further than a wrist gets with ease. A wrist at its limit turns with the body, and what it holds with it.
    fn within_the_wrists_range(&mut self, index: usize, limb: Limb, socket: Affine3A, frame: i32) -> Affine3A {
        const MARGIN: f32 = 0.25;
        let reached = self.trial(|planner| {
            let pin = planner.new_pin(limb, HandShape::Grip, [frame; 2], [0.0; 2]);
            planner.add_pin(index, gripping(pin, socket));
            planner.posed(index, frame).socket(limb.side())
        });
        let [wanted, reached] = [socket, reached].map(|socket| socket.to_scale_rotation_translation().1);
        let shortfall = (reached * wanted.inverse()).normalize();
        let (axis, radians) = if shortfall.w < 0.0 { -shortfall } else { shortfall }.to_axis_angle();
        if radians < 0.02 {
            return socket;
        }
        Affine3A::from_rotation_translation(
            Quat::from_axis_angle(axis, radians + MARGIN) * wanted,
            socket.translation.into(),
        )
    }
}
