//! Putting things down.

use glam::{Affine3A, Quat, Vec3};

use super::ActionFault;
use super::grasping::{Grasp, socket_at, without_scale};
use super::holding::{BULKY, DWELL, Held, REACHING, RETURNING};
use super::measuring::REACHED;
use super::planner::{Outcome, Planner, Sight};
use crate::document::{ActionKind, Limb};
use crate::geometry::Owner;
use crate::model::arc;
use crate::play::walks::direction_of;
use crate::play::{prop_base, stands_on_its_origin};

impl Planner<'_, '_> {
    pub(super) fn put_down(&mut self) -> Outcome {
        let prop = self.action.prop.map(|prop| self.present(Some(prop))).transpose()?;
        let held = self.held_by(self.index).into_iter().find(|held| prop.is_none_or(|prop| prop == held.prop));
        let held = held.ok_or(ActionFault::NotHolding)?;
        self.solved.limb = Some(Limb::hand(held.side));
        let has_a_place = self.action.target.is_some() || self.action.point.is_some() || !self.action.mark.is_empty();
        let point = if has_a_place { self.place_to_put(held)? } else { self.nearest_top(held) };
        self.set_down(held, point);
        Ok(())
    }

    /// Where on its target the action puts something. With no point given, that is near the edge on the actor's side.
    fn place_to_put(&self, held: Held) -> Outcome<Vec3> {
        let solids = self.solids();
        let is_another = |owner: Owner| owner != Owner::Prop(self.id_of(held.prop));
        let point = match self.action.target {
            None => self.point_on_the_set()?,
            target => {
                let furniture = self.present(target)?;
                let placement = self.posed(furniture, self.now).placement;
                let bounds = self.bounds_of(furniture).transformed(placement);
                let near_the_edge = || {
                    let top = solids.top_under(bounds.center().with_y(bounds.max.y + 0.01), bounds.size().y);
                    let middle = bounds.center().with_y(top.unwrap_or(bounds.max.y));
                    let way = (self.step(self.index, self.now).position - middle).with_y(0.0).normalize_or_zero();
                    middle + way * (solids.edge_distance(middle, way) - 0.14).max(0.0)
                };
                self.action.point.map_or_else(near_the_edge, |point| placement.transform_point3(point))
            }
        };
        let support = solids.support(point, is_another).or_else(|| solids.ground_below(point));
        Ok(support.map_or(point, |support| support.point))
    }

    /// A clear place on the nearest table or shelf within a step or two, or else on the floor.
    pub(super) fn nearest_top(&self, held: Held) -> Vec3 {
        let posed = self.posed(self.index, self.now);
        let build = self.build(self.index);
        let solids = self.solids();
        let hand = posed.shoulder(held.side).with_y(posed.feet().y);
        let highest = build.shoulder_height + 0.5 * build.arm;
        let is_bulky = self.solver.body(self.index, self.now).posture.carry_width > 0.0;
        let bearings = [0.0, 25.0, -25.0, 50.0, -50.0, 90.0, -90.0, 135.0, -135.0, 180.0];
        let rings = (5..if is_bulky { 0 } else { 28_u8 }).map(|step| 0.05 * f32::from(step));
        let mut places =
            rings.flat_map(|radius| bearings.map(|degrees| hand + direction_of(posed.heading() + degrees) * radius));
        let lowest = if self.solver.is_seated(self.index, self.now) {
            self.solver.body(self.index, self.now).posture.seat_height + 0.08
        } else {
            0.45 * build.leg.max(1.0)
        };
        let clear_top = |place: Vec3| {
            let top = place.with_y(solids.top_under(place + Vec3::Y * highest, highest - lowest)?);
            let is_clear = |way: Vec3| {
                solids
                    .top_under(top + way * 0.075 + Vec3::Y * 0.3, 0.32)
                    .is_some_and(|height| (height - top.y).abs() < 0.015)
            };
            [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(is_clear).then_some(top)
        };
        places.find_map(clear_top).unwrap_or_else(|| {
            let beyond = 0.45 * self.solver.body(self.index, self.now).posture.carry_width;
            let ahead = hand + posed.forwards() * (build.distances(0.0)[0] + beyond);
            solids.ground(ahead).map_or(ahead, |ground| ground.point)
        })
    }

    /// Puts a held prop with its base at a point, or as near to it on the same surface as can be reached.
    pub(super) fn set_down(&mut self, held: Held, point: Vec3) {
        let index = self.index;
        let width = self.solver.body(index, self.now).posture.carry_width;
        let height = 0.5
            * self.bounds_of(held.prop).size().min_element()
            * self.posed(held.prop, self.now).placement.matrix3.y_axis.length();
        self.get_within_reach(held.side, point + Vec3::Y * height, 0.45 * width);
        if self.action.kind == ActionKind::PutDown {
            self.fit(REACHING + 2.0 * DWELL + RETURNING);
        }
        let frame = self.after(REACHING + DWELL);
        let dwell = self.frames(DWELL);
        let offset = self.offset_in_hand(index, held, self.now);
        let hand = Vec3::from(self.posed(index, self.now).socket(held.side).translation);
        let attempt = |planner: &mut Self, point: Vec3| {
            let resting = planner.resting(held, offset, point, width);
            let grasp = Grasp { socket: without_scale(resting * offset.inverse()), in_hand: offset, width };
            let pin = planner.pin_grasp(index, held.side, grasp, [frame - dwell, frame + dwell], false);
            (resting, planner.miss(index, &pin, pin.point))
        };
        let solids = self.solids();
        let nearer = (0..8_u8).map(|step| point.lerp(hand.with_y(point.y), f32::from(step) / 8.0));
        let mut nearer = nearer.take_while(|nearer| *nearer == point || solids.is_on_top(*nearer));
        let reached = nearer.find(|nearer| self.trial(|planner| attempt(planner, *nearer).1) < REACHED);
        if reached != Some(point) {
            self.note(ActionFault::OutOfReach);
        }
        let (resting, _) = attempt(self, reached.unwrap_or(point));
        self.look(index, Sight::Point(point), self.now, frame);
        if reached.is_some() {
            let in_hand = self.posed(index, frame).socket(held.side).inverse() * resting;
            let settling = self.blend(self.local_place(held.prop, self.now), in_hand, [self.now, frame - dwell]);
            self.place_prop(held.prop, settling.into_iter().chain([(frame, resting)]));
            self.attach(held.prop, None, frame);
            self.carry(index, held.side, width, frame, 0.0);
        }
        self.solved.contact = frame;
        self.now = frame + self.frames(DWELL + RETURNING);
        self.occupy(held.prop, self.now);
    }

    /// How a prop rests with its base at a point: upright, or on its side if it is too thin to stand.
    fn resting(&self, held: Held, offset: Affine3A, point: Vec3, width: f32) -> Affine3A {
        let posed = self.posed(self.index, self.now);
        let model = self.model(held.prop);
        let size = self.bounds_of(held.prop).size();
        let sign = held.side.sign();
        let onwards = (point - posed.shoulder(held.side)).with_y(0.0).normalize_or(posed.forwards());
        let held_up = offset.transform_vector3(Vec3::Y).normalize_or_zero().y > 0.7;
        let stands = held_up
            && (size.x.min(size.z) > 0.3 * size.y
                || stands_on_its_origin(model, Affine3A::IDENTITY) && size.x.min(size.z) > 0.18 * size.y);
        let socket = match stands {
            true if width > 0.0 => socket_at(Vec3::ZERO, Vec3::Y, posed.forwards()),
            true => socket_at(Vec3::ZERO, Vec3::Y, Quat::from_rotation_y(-0.3 * sign) * onwards),
            false => socket_at(Vec3::ZERO, Vec3::Y.cross(onwards) * -sign, onwards),
        };
        let turned = socket * offset;
        let up = turned.transform_vector3(if stands { Vec3::Y } else { Vec3::AXES[size.min_position()] });
        let level = Affine3A::from_quat(arc(up * up.y.signum(), Vec3::Y)) * turned;
        let base = prop_base(model, level);
        // What is long is put with its grip at the point, which is all that can be reached.
        let bounds = self.bounds_of(held.prop).transformed(level);
        let middle =
            if width == 0.0 && bounds.size().max_element() > 2.0 * BULKY { Vec3::ZERO } else { bounds.center() };
        Affine3A::from_translation(point - middle.with_y(base.y)) * level
    }
}
