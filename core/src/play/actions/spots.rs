//! The very point that an action is aimed at: on someone's body, on a prop or on the set.

use glam::{Affine3A, Quat, Vec3};

use super::ActionFault;
use super::approach::Range;
use super::measuring::Posed;
use super::planner::{Outcome, Planner};
use crate::animation::anatomy::Anatomy;
use crate::animation::ik::smoothstep;
use crate::base::time::Ticks;
use crate::document::{Actor, BodyPart, Id, Pin};
use crate::geometry::{Blocking, NodePoses};
use crate::model::{Bone, Side};
use crate::play::pins::SceneryNode;

/// The degrees by which someone who stoops a little leans, beside their crouch. A whole crouch leans half as far, and then
/// bows further for each whole share beyond one.
const STOOP_LEAN: f32 = 32.0;
const BOW: f32 = 60.0;
/// The shares of a whole crouch that are tried.
const STOOPS: [f32; 10] = [0.0, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0, 1.25, 1.5];

/// A point on a surface.
#[derive(Clone, Debug)]
pub(super) struct Spot {
    /// These two are as in [`Pin`].
    target: Option<Id<Actor>>,
    bone: String,
    /// From the space that they give to the world, on the frame that it was found for.
    space: Affine3A,
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}

/// Where on someone an action lands.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// Their index.
    pub(super) other: usize,
    pub(super) part: BodyPart,
    /// Which shoulder, arm or leg.
    pub(super) side: Side,
    /// Degrees to the actor's left of straight ahead from which the part is come at, and how much from above.
    pub(super) swing: f32,
    pub(super) rise: f32,
}

impl Spot {
    pub(super) fn in_world(point: Vec3, normal: Vec3) -> Self {
        Self { target: None, bone: String::new(), space: Affine3A::IDENTITY, point, normal }
    }

    /// The origin of something's space.
    pub(super) fn on(target: Option<Id<Actor>>, bone: &str, space: Affine3A) -> Self {
        Self { target, bone: bone.into(), space, ..Self::in_world(space.translation.into(), Vec3::ZERO) }
    }

    /// A pin whose vectors are in the world, made to go with what the spot is on.
    pub(super) fn carrying(&self, pin: Pin) -> Pin {
        let to_space = self.space.inverse();
        let [normal, direction] =
            [pin.normal, pin.direction].map(|vector| to_space.transform_vector3(vector).normalize_or_zero());
        Pin {
            target: self.target,
            bone: self.bone.clone(),
            point: to_space.transform_point3(pin.point),
            normal,
            direction,
            ..pin
        }
    }
}

impl Aim {
    pub(super) fn at(other: usize, part: BodyPart, side: Side) -> Self {
        let rise = match part {
            BodyPart::Head => 1.25,
            BodyPart::Shoulder => 2.5,
            _ => 0.0,
        };
        Self { other, part, side, swing: 0.0, rise }
    }
}

impl Planner<'_, '_> {
    /// The action's point on the scenery or in the world, or else its mark.
    pub(super) fn point_on_the_set(&self) -> Outcome<Vec3> {
        if self.action.node.is_empty() {
            return self.action.point.map_or_else(|| Ok(self.set_mark()?.position), Ok);
        }
        let (scenery, space) = self.scenery_node(&self.action.node, self.now)?;
        let middle = scenery.model.bounds_under(scenery.node, &scenery.model.rest.world).map(|bounds| bounds.center());
        Ok(space.transform_point3(self.action.point.or(middle).unwrap_or_default()))
    }

    /// A node of the scenery, with its transform to the world on a frame.
    pub(super) fn scenery_node(&self, key: &str, frame: i32) -> Outcome<(SceneryNode, Affine3A)> {
        let scenery = SceneryNode::find(self.solver.resources, &self.set(), key).ok_or(ActionFault::NoTarget)?;
        let compiled = &*self.solver.compiled;
        let poses = NodePoses::of(&compiled.state.shared_during(&compiled.cut, Ticks::from_frames(frame)));
        let space = poses.node_to_world(&scenery.model, &scenery.layout, scenery.node).ok_or(ActionFault::Hidden)?;
        Ok((scenery, space))
    }

    /// The action's spot on a prop or on the set, as the actor comes at it from where they are now.
    pub(super) fn spot_on_a_thing(&self) -> Outcome<Spot> {
        let eyes = self.step(self.index, self.now).position + Vec3::Y * self.build(self.index).shoulder_height;
        let mut spot = if self.action.target.is_some() {
            let prop = self.present(self.action.target)?;
            let space = self.posed(prop, self.now).placement;
            let bounds = self.bounds_of(prop);
            let nearest = space.inverse().transform_point3(eyes - Vec3::Y * 0.25).clamp(bounds.min, bounds.max);
            let point = space.transform_point3(self.action.point.unwrap_or(nearest.lerp(bounds.center(), 0.25)));
            Spot { target: self.action.target, space, ..Spot::in_world(point, Vec3::ZERO) }
        } else if self.action.node.is_empty() {
            Spot::in_world(self.point_on_the_set()?, Vec3::ZERO)
        } else {
            let (_, space) = self.scenery_node(&self.action.node, self.now)?;
            Spot { bone: self.action.node.clone(), space, ..Spot::in_world(self.point_on_the_set()?, Vec3::ZERO) }
        };
        let (way, distance) = (spot.point - eyes).normalize_and_length();
        spot.normal = -way;
        let solids = self.solids();
        if self.action.point.is_some() {
            // The point is on a surface already, which may be turned away from the actor.
            let ways = [-way, Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
            let mut hits = ways
                .into_iter()
                .filter_map(|way| solids.cast_ray(spot.point + way * 0.03, -way, 0.04, Blocking::Pointer));
            spot.normal = hits.next().map_or(-way, |hit| hit.normal);
        } else if let Some(hit) = solids.cast_ray(spot.point - way * distance.min(0.5), way, 0.8, Blocking::Pointer) {
            spot.point = hit.point;
            spot.normal = hit.normal;
        }
        Ok(spot)
    }

    /// The middle of the part that is aimed at, with its bone.
    fn middle_of(&self, aim: Aim, posed: &Posed) -> (Bone, Vec3) {
        Anatomy::of(&posed.model).middle_of(&posed.model, aim.part, aim.side).unwrap_or((Bone::Hips, Vec3::ZERO))
    }

    /// The spot on someone on a frame, for an actor who is in a level direction from them.
    pub(super) fn spot_from(&self, aim: Aim, towards_actor: Vec3, frame: i32) -> Spot {
        let posed = self.posed(aim.other, frame);
        let (bone, middle) = self.middle_of(aim, &posed);
        let space = posed.space(bone);
        let mut way = Quat::from_rotation_y(-aim.swing.to_radians()) * towards_actor;
        if aim.part == BodyPart::Collar {
            way = (way + 2.0 * posed.forwards()).normalize_or(way);
        }
        let normal = (way + Vec3::Y * aim.rise).normalize_or(Vec3::Y);
        let surface =
            Anatomy::of(&posed.model).surface(&posed.model, bone, middle, space.inverse().transform_vector3(normal));
        let point = space.transform_point3(surface.unwrap_or(middle));
        Spot { target: Some(self.id_of(aim.other)), bone: bone.name().into(), space, point, normal }
    }

    /// The same for the actor where they are on that frame.
    pub(super) fn spot_on(&self, aim: Aim, frame: i32) -> Spot {
        let posed = self.posed(aim.other, frame);
        let (bone, middle) = self.middle_of(aim, &posed);
        let way = self.step(self.index, frame).position - posed.space(bone).transform_point3(middle);
        self.spot_from(aim, way.with_y(0.0).normalize_or(posed.forwards()), frame)
    }

    /// The spot on the front of someone now.
    pub(super) fn spot_in_front(&self, aim: Aim) -> Spot {
        self.spot_from(aim, self.posed(aim.other, self.now).forwards(), self.now)
    }

    /// Has someone stoop by a share of a whole crouch, from the first of four frames to the last. It is whole between the others.
    pub(super) fn stoop(&mut self, index: usize, share: f32, frames: [i32; 4]) {
        let [from, whole, until, end] = frames;
        let lean =
            STOOP_LEAN * ((4.0 * share).min(1.0) - 0.5 * smoothstep(0.4, 1.0, share)) + BOW * (share - 1.0).max(0.0);
        for (name, amount) in [("crouch", share.min(1.0)), ("lean", lean)] {
            if amount != 0.0 {
                self.borrow(self.posture(index, name), from, &[(whole, amount), (until, amount)], end);
            }
        }
    }

    /// Measures something with someone stooping now.
    pub(super) fn while_stooping<T>(&mut self, index: usize, share: f32, measure: impl FnOnce(&mut Self) -> T) -> T {
        self.trial(|planner| {
            planner.stoop(index, share, [-1, 0, 1, 2].map(|frames| planner.now + frames));
            measure(planner)
        })
    }

    /// The least that someone must stoop to bring a spot on them down to a height.
    pub(super) fn stoop_needed(&mut self, aim: Aim, height: f32) -> f32 {
        let mut shares = STOOPS.into_iter();
        shares
            .find(|share| {
                self.while_stooping(aim.other, *share, |planner| planner.spot_in_front(aim).point.y <= height)
            })
            .unwrap_or(STOOPS[STOOPS.len() - 1])
    }

    /// Where to stand for a spot on someone as they are now, given the `distances` from a point at its height. `turns` says whether
    /// they will turn to the actor. The two keep their heads and chests apart.
    pub(super) fn range_of(&self, aim: Aim, turns: bool, distances: impl Fn(f32) -> [f32; 2]) -> Range<'static> {
        let posed = self.posed(aim.other, self.now);
        let [ours, theirs] = [self.index, aim.other].map(|person| self.build(person));
        let spot = self.spot_in_front(aim);
        let is_down = self.solver.is_down(aim.other, self.now);
        let (bone, middle) = self.middle_of(aim, &posed);
        let centre = if turns && !is_down { posed.feet() } else { posed.space(bone).transform_point3(middle) };
        let ahead = |point: Vec3| (point - centre).dot(posed.forwards());
        let head =
            posed.space(Bone::Head).transform_point3(self.middle_of(Aim { part: BodyPart::Head, ..aim }, &posed).1);
        let apart = (posed.feet().y + ours.head_height - head.y).abs();
        let heads =
            ((ours.head_radius + theirs.head_radius + 0.07).powi(2) - apart * apart).max(0.0).sqrt() + ahead(head);
        let chests =
            theirs.chest_depth + ours.head_radius.max(ours.chest_depth) + 0.03 + ahead(posed.joint(Bone::Chest));
        let [best, most] = distances(spot.point.y - posed.feet().y).map(|distance| distance + ahead(spot.point));
        let best = best.max(heads).max(chests);
        let needs_their_front = is_down && aim.part != BodyPart::Shoulder && aim.part != BodyPart::Head;
        Range {
            target: centre.with_y(spot.point.y),
            distances: [best, most.max(best + 0.05)],
            aside: 0.0,
            side: if needs_their_front { posed.forwards() * 1.2 } else { Vec3::ZERO },
            slack: (0.1, 20.0),
            partner: Some(aim.other),
            accepts: &|_| true,
        }
    }
}
