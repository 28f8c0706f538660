//! Picking things up and putting them down. A prop does not move on the frame that it changes hands, since its place there is
//! worked out from where the hand really is.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::ActionFault;
use super::measuring::REACHED;
use super::planner::{Outcome, Planner, Sight};
use crate::document::value::FieldType;
use crate::document::{
    ActionKind, Character, Ease, Fields, Group, HandShape, Handedness, Limb, Pin, Place, PropMark, PropMarkKind,
};
use crate::geometry::{MarkSource, Owner, prop_marks};
use crate::model::{Bone, Bounds, Side, arc};
use crate::play::walks::direction_of;
use crate::play::{prop_base, stands_on_its_origin};

/// Seconds: to reach a prop, for the hand to stay on either side of its changing hands, and to come back.
pub(super) const REACHING: f32 = 0.5;
pub(super) const DWELL: f32 = 0.13;
const RETURNING: f32 = 0.45;
/// Metres. What is thicker than this is carried between both hands, unless it has a handle.
const BULKY: f32 = 0.2;

/// A prop in a hand.
#[derive(Clone, Copy)]
pub(super) struct Held {
    /// The prop's index.
    pub(super) prop: usize,
    pub(super) side: Side,
}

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
    pub(super) fn marks_of(&self, prop: usize, kind: PropMarkKind) -> (Vec<PropMark>, MarkSource) {
        let resources = self.solver.resources;
        let character = resources.scene.actors[prop].character.and_then(|id| resources.project.character(id));
        let scale = self.posed(prop, self.now).placement.matrix3.y_axis.length();
        prop_marks(self.model(prop), character.unwrap_or(&Character::default()), kind, scale)
    }

    /// A prop's box, in its own space.
    pub(super) fn bounds_of(&self, prop: usize) -> Bounds {
        let model = self.model(prop);
        model.bounds(&model.rest.world).unwrap_or(Bounds::point(Vec3::ZERO))
    }

    /// What someone has in their hands now, the right one first.
    pub(super) fn held_by(&self, index: usize) -> Vec<Held> {
        let held = |prop: usize| {
            let body = self.solver.body(prop, self.now);
            let limb = Limb::of_bone(Bone::from_name(body.bone)?).filter(|limb| limb.is_hand())?;
            (body.holder == Some(self.id_of(index)) && body.place.visible).then_some(Held { prop, side: limb.side() })
        };
        let mut held: Vec<Held> = (0..self.solver.resources.cast.len()).filter_map(held).collect();
        held.sort_by_key(|held| held.side == Side::Left);
        held
    }

    pub(super) fn is_free(&self, index: usize, side: Side) -> bool {
        self.solver.body(index, self.now).posture.carry_width == 0.0
            && self.held_by(index).iter().all(|held| held.side != side)
    }

    /// The actor's hand for something at a point: the one that is asked for, or else a free one. That is the right, unless they are
    /// seated and it lies well to their left.
    pub(super) fn free_hand(&mut self, point: Vec3) -> Outcome<Side> {
        let asked = match self.action.hand {
            Handedness::Automatic => None,
            Handedness::Left => Some(Side::Left),
            Handedness::Right => Some(Side::Right),
        };
        let side = self.hand_of(self.index, point, asked)?;
        self.solved.limb = Some(Limb::hand(side));
        Ok(side)
    }

    pub(super) fn hand_of(&self, index: usize, point: Vec3, asked: Option<Side>) -> Outcome<Side> {
        let here = self.step(index, self.now);
        let leftness = (point - here.position).with_y(0.0).normalize_or_zero().dot(direction_of(here.heading + 90.0));
        let nearer = if self.solver.is_seated(index, self.now) && leftness > 0.45 { Side::Left } else { Side::Right };
        let mut choices = asked.map_or([nearer, nearer.other()], |side| [side; 2]).into_iter();
        choices.find(|side| self.is_free(index, *side)).ok_or(ActionFault::HandsFull)
    }

    /// The action's prop in the actor's hand, which is picked up first if need be. With none named, whatever they hold.
    pub(super) fn in_hand(&mut self) -> Outcome<Held> {
        let held = self.held_by(self.index);
        let held = match self.action.prop {
            None => held.first().copied().ok_or(ActionFault::NotHolding)?,
            named => {
                let prop = self.present(named)?;
                held.into_iter().find(|held| held.prop == prop).map_or_else(|| self.fetch(prop), Ok)?
            }
        };
        self.solved.limb = Some(Limb::hand(held.side));
        Ok(held)
    }

    /// From a held prop's space to its hand's socket, which has no scale.
    pub(super) fn offset_in_hand(&self, index: usize, held: Held, frame: i32) -> Affine3A {
        without_scale(self.posed(index, frame).socket(held.side)).inverse() * self.posed(held.prop, frame).placement
    }

    pub(super) fn pick_up(&mut self) -> Outcome {
        let prop = self.present(self.action.prop.or(self.action.target))?;
        if self.held_by(self.index).iter().any(|held| held.prop == prop) {
            return Ok(());
        }
        self.fetch(prop).map(drop)
    }

    /// Comes into range of a point, unless it can be reached from a seat.
    pub(super) fn get_within_reach(&mut self, side: Side, point: Vec3, beyond: f32) {
        if !(self.solver.is_seated(self.index, self.now) && self.can_reach(self.index, side, point)) {
            let mut range = self.build(self.index).range(side, point, self.floor_for(point));
            if beyond > 0.0 {
                range.distances = range.distances.map(|distance| 0.75 * distance + beyond);
                range.aside = 0.0;
            }
            self.approach(&range);
        }
    }

    /// The metres across a prop that is carried between both hands, or zero for one that a hand can hold.
    pub(super) fn bulk(&self, prop: usize, placement: Affine3A) -> f32 {
        let size = self.bounds_of(prop).size() * placement.matrix3.y_axis.length();
        let has_handle = self.marks_of(prop, PropMarkKind::Grip).1 != MarkSource::Guess;
        if size.min_element() > BULKY && !has_handle { size.x.min(size.z) } else { 0.0 }
    }

    fn fetch(&mut self, prop: usize) -> Outcome<Held> {
        if let Some(holder) = self.solver.body(prop, self.now).holder {
            return Err(ActionFault::Taken(holder));
        }
        let placement = self.posed(prop, self.now).placement;
        let bulk = self.bulk(prop, placement);
        let build = self.build(self.index);
        if self.is_person(prop) || 0.5 * bulk > build.shoulder_width + 0.7 * build.arm {
            return Err(ActionFault::TooLarge);
        }
        let point = self.grip_of(prop, placement).translation.into();
        let side = self.free_hand(point)?;
        if bulk > 0.0 && !self.is_free(self.index, side.other()) {
            return Err(ActionFault::HandsFull);
        }
        let start = self.now;
        self.get_within_reach(side, point, 0.45 * bulk);
        if self.action.kind == ActionKind::PickUp {
            self.fit(REACHING + 2.0 * DWELL + RETURNING);
        }
        let held = Held { prop, side };
        let taking = self.after(REACHING + DWELL);
        let taken = self.take(self.index, held, placement, taking);
        self.look(self.index, Sight::Point(point), start.max(self.now - self.frames(0.6)), taking + self.frames(DWELL));
        self.solved.contact = taking;
        self.now = taking + self.frames(DWELL + RETURNING);
        self.occupy(prop, self.now);
        taken.map(|()| held)
    }

    /// A prop's grip in the world, with no scale.
    fn grip_of(&self, prop: usize, placement: Affine3A) -> Affine3A {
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
            let frame = socket_at(self.bounds_of(held.prop).transformed(placement).center(), Vec3::Y, posed.forwards());
            let size = self.bounds_of(held.prop).transformed(frame.inverse() * placement).size();
            let width = size.x.min(1.2 * self.bulk(held.prop, placement)) + 0.4 * build.palm;
            let side = Vec3::new(0.5 * width * sign, 0.2 * size.y, (1.5 * build.palm - 0.5 * size.z).min(0.0));
            return as_it_lies(frame * Affine3A::from_translation(side), width);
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

    /// The pins that bring someone's hand, or both, to a grasp and keep it there for some frames.
    pub(super) fn pin_grasp(&mut self, index: usize, side: Side, grasp: Grasp, frames: [i32; 2], opens: bool) -> Pin {
        let build = self.build(index);
        let lift = if self.solver.body(index, frames[0]).posture.at_table > 0.5 { 0.1 } else { 0.3 } * build.arm;
        let across = Affine3A::from_translation(Vec3::NEG_X * side.sign() * grasp.width);
        let second = (grasp.width > 0.0).then_some((side.other(), grasp.socket * across));
        let mut last = Pin::default();
        for (side, socket) in second.into_iter().chain([(side, grasp.socket)]) {
            let limb = Limb::hand(side);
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

    /// Has someone reach for a prop that is at `placement`, and hold it from a frame on. It stays where it is if they miss.
    pub(super) fn take(&mut self, index: usize, held: Held, placement: Affine3A, frame: i32) -> Outcome {
        let grasp = self.grasp(index, held, placement, frame);
        let dwell = self.frames(DWELL);
        let pin = self.pin_grasp(index, held.side, grasp, [frame - dwell, frame + dwell], true);
        let posed = self.posed(index, frame);
        if posed.contact(pin.limb, pin.shape).distance(pin.point) > REACHED {
            return Err(ActionFault::OutOfReach);
        }
        let socket = posed.socket(held.side);
        let settled = socket.inverse() * without_scale(socket) * grasp.in_hand;
        let before = self.local_place(held.prop, frame - 1);
        let settling =
            self.blend(socket.inverse() * placement, settled, [frame + dwell, frame + dwell + self.frames(0.3)]);
        self.place_prop(
            held.prop,
            [(frame - 1, before), (frame, socket.inverse() * placement)].into_iter().chain(settling),
        );
        self.attach(held.prop, Some((index, held.side)), frame);
        self.carry(index, held.side, grasp.width, frame, 1.0);
        Ok(())
    }

    /// Has someone start or stop carrying on a frame, while a pin hides the change.
    pub(super) fn carry(&mut self, index: usize, side: Side, width: f32, frame: i32, weight: f32) {
        let sides = if width > 0.0 { &Side::BOTH[..] } else { &[side] };
        for side in sides {
            let name = if *side == Side::Left { "left_carry" } else { "right_carry" };
            self.animate(self.posture(index, name), frame - 1, &[(frame, weight)]);
        }
        if width > 0.0 {
            self.animate(self.posture(index, "carry_width"), frame - 1, &[(frame, width * weight)]);
        }
    }

    /// A prop's place in the space of what holds it, or else in the world as it rests there.
    pub(super) fn local_place(&self, prop: usize, frame: i32) -> Affine3A {
        let body = self.solver.body(prop, frame);
        if body.holder.is_some() { body.place.to_affine() } else { self.posed(prop, frame).placement }
    }

    /// A place for each frame from one to another. There are only the two if they are alike.
    pub(super) fn blend(&self, from: Affine3A, to: Affine3A, frames: [i32; 2]) -> Vec<(i32, Affine3A)> {
        let [start, end] = frames;
        let [(scale, from_turn, from_point), (_, to_turn, to_point)] =
            [from, to].map(|place| place.to_scale_rotation_translation());
        let between = |frame: i32| {
            let share = Ease::Smooth.apply((frame - start) as f32 / (end - start).max(1) as f32);
            (
                frame,
                Affine3A::from_scale_rotation_translation(
                    scale,
                    from_turn.slerp(to_turn, share),
                    from_point.lerp(to_point, share),
                ),
            )
        };
        let stride = if from.abs_diff_eq(to, 1e-3) { (end - start).max(1) } else { 1 };
        (start..=end).step_by(stride as usize).map(between).collect()
    }

    /// Keys a prop's place, which holds from each key to the next.
    pub(super) fn place_prop(&mut self, prop: usize, keys: impl IntoIterator<Item = (i32, Affine3A)>) {
        let place = |(frame, transform): (i32, Affine3A)| {
            let (scale, orientation, position) = transform.to_scale_rotation_translation();
            let mut place = Place { position, scale: scale.y, ..Place::default() };
            place.set_orientation(orientation);
            (frame, place)
        };
        let places: Vec<(i32, Place)> = keys.into_iter().map(place).collect();
        let group = Group::Place(self.id_of(prop));
        let is_rescaled = places.windows(2).any(|pair| (pair[0].1.scale / pair[1].1.scale - 1.0).abs() > 1e-3);
        for name in ["position", "rotation"].into_iter().chain(is_rescaled.then_some("scale")) {
            let keys = places.iter().filter_map(|(frame, place)| Some((*frame, place.get(name)?)));
            self.lay(group.track(name), keys.collect(), Ease::Hold, false);
        }
        self.solver.compiled.forget_stage();
    }

    /// Changes who holds a prop, and in which hand, on a frame.
    pub(super) fn attach(&mut self, prop: usize, hand: Option<(usize, Side)>, frame: i32) {
        let group = Group::Attachment(self.id_of(prop));
        self.animate(group.track("holder"), frame - 1, &[(frame, hand.map(|(index, _)| self.id_of(index)))]);
        if let Some((_, side)) = hand {
            self.animate(group.track("bone"), frame - 1, &[(frame, String::from(Limb::hand(side).bone().name()))]);
            if self.value(&group.track("upright"), frame) == true.to_value() {
                self.animate(group.track("upright"), frame - 1, &[(frame, false)]);
            }
        }
        if !self.solver.compiled.attached_actors.contains(&prop) {
            self.solver.compiled.attached_actors.push(prop);
        }
    }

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
        let middle = self.bounds_of(held.prop).transformed(level).center();
        Affine3A::from_translation(point - middle.with_y(base.y)) * level
    }
}
