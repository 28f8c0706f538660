//! Picking things up. A prop does not move on the frame that it changes hands, since its place there is
//! worked out from where the hand really is.

use glam::{Affine3A, Vec3};

use super::ActionFault;
use super::grasping::without_scale;
use super::measuring::REACHED;
use super::planner::{Outcome, Planner, Sight};
use crate::document::value::FieldType;
use crate::document::{ActionKind, Character, Ease, Fields, Group, Handedness, Limb, Place, PropMark, PropMarkKind};
use crate::geometry::{MarkSource, prop_marks};
use crate::model::{Bone, Bounds, Side};
use crate::play::walks::direction_of;

/// Seconds: to reach a prop, for the hand to stay on either side of its changing hands, and to come back.
pub(super) const REACHING: f32 = 0.5;
pub(super) const DWELL: f32 = 0.13;
pub(super) const RETURNING: f32 = 0.45;
/// Metres. What is thicker than this is carried between both hands, unless it has a handle.
pub(super) const BULKY: f32 = 0.2;

/// A prop in a hand.
#[derive(Clone, Copy)]
pub(super) struct Held {
    /// The prop's index.
    pub(super) prop: usize,
    pub(super) side: Side,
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
}
