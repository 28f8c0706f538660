//! What footwork can know at one time: where the body is going, what its clips ask of the feet, and the ground.

use glam::{Affine3A, Quat, Vec3};

use crate::animation::Mixer;
use crate::animation::feet::{Footprint, Sole, Stance};
use crate::base::time::Ticks;
use crate::geometry::Solids;
use crate::motion::Rig;

/// Metres. No more than one step of a stair lies within this.
const NARROW_TREAD: f32 = 0.2;
/// In leg lengths: the lowest step that a foot is kept off the edge of, and the room that it leaves before a riser.
const MIN_STEP: f32 = 0.02;
/// In leg lengths: how far a foot is moved to fit on a step, in order of preference.
const SHIFTS: [f32; 4] = [0.04, 0.08, 0.12, 0.17];
/// In leg lengths: how far a foot goes down or up for the ground.
const MAX_RISE: f32 = 0.9;
/// A foot counts as planted from this share of its clips on, so it lifts early in a cross-fade and lands late.
const PLANTED: f32 = 0.85;

/// Where a body is at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Whereabouts {
    /// Where keys or a game have put it.
    pub(crate) place: Affine3A,
    /// From the model's space to the world: the place, with the clips' travel and the height of the ground.
    pub(crate) placement: Affine3A,
    pub(crate) is_on_ground: bool,
    /// Whether a change of place is made on foot. `None` leaves that to the clips.
    pub(crate) is_afoot: Option<bool>,
}

/// A body at a time, and in the frames after it.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub(crate) rig: &'a Rig,
    pub(crate) mixer: &'a Mixer,
    /// On the mixer's clock.
    pub(crate) time: Ticks,
    /// `None` where the ground is level everywhere.
    pub(crate) solids: Option<&'a Solids>,
    pub(crate) whereabouts: &'a dyn Fn(Ticks) -> Whereabouts,
}

/// A body on one frame of its course.
#[derive(Clone, Copy, Debug)]
pub(super) struct BodyState {
    pub(super) stance: Stance,
    pub(super) whereabouts: Whereabouts,
}

/// A print on the ground, in the model's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub(super) print: Footprint,
    /// Of unit length.
    pub(super) normal: Vec3,
}

impl Spot {
    pub(super) fn level(print: Footprint) -> Self {
        Self { print: Footprint { position: print.position.with_y(0.0), ..print }, normal: Vec3::Y }
    }

    pub(super) fn transformed(self, by: Affine3A) -> Self {
        Self { print: self.print.transformed(by), normal: by.transform_vector3(self.normal).normalize_or(Vec3::Y) }
    }

    /// The height of its plane over or under a point.
    pub(super) fn height_at(&self, point: Vec3) -> f32 {
        let position = self.print.position;
        position.y - (point - position).with_y(0.0).dot(self.normal) / self.normal.y.max(0.1)
    }
}

impl BodyState {
    pub(super) fn is_afoot(&self) -> bool {
        self.whereabouts.is_afoot.unwrap_or(self.stance.is_afoot)
    }

    /// Whether the clips ever leave a foot on the ground. On a treadmill they do not.
    pub(super) fn can_plant(&self, side: usize) -> bool {
        self.stance.feet[side].can_plant > 0.0 && (self.is_afoot() || self.stance.treadmill < 1.0 - PLANTED)
    }

    pub(super) fn is_down(&self, side: usize) -> bool {
        self.stance.feet[side].planted >= PLANTED && self.can_plant(side)
    }

    /// From the model's space at another time to its space now, for what stays on the ground meanwhile.
    pub(super) fn space_from(&self, other: &Self) -> Affine3A {
        let here = self.whereabouts;
        let there = other.whereabouts;
        if here.placement == there.placement {
            return Affine3A::IDENTITY;
        }
        let is_carried = self.is_carried_from(other);
        let carried = if is_carried { here.place * there.place.inverse() } else { Affine3A::IDENTITY };
        let mut moved = here.placement.inverse() * carried * there.placement;
        if is_carried || !here.is_on_ground || !there.is_on_ground {
            moved.translation.y = 0.0;
        }
        moved
    }

    pub(super) fn is_carried_from(&self, other: &Self) -> bool {
        !self.is_afoot() && !other.is_afoot() && self.whereabouts.place != other.whereabouts.place
    }
}

impl Course<'_> {
    /// The body so many frames on.
    pub(super) fn ahead(&self, frames: i32) -> BodyState {
        let time = self.time + Ticks::from_frames(frames);
        BodyState { stance: self.rig.stance(self.mixer, time), whereabouts: (self.whereabouts)(time) }
    }

    /// The nearest number of frames, which is at least one.
    pub(super) fn frames_in(&self, seconds: f32) -> i32 {
        self.mixer.rate().frames_in(seconds.into()).max(1)
    }

    pub(super) fn frame_seconds(&self) -> f32 {
        1.0 / self.mixer.rate().per_second() as f32
    }

    /// The length of a leg, in the model's metres.
    pub(super) fn leg(&self) -> f32 {
        self.rig.model().rest.leg
    }

    /// A print set on the ground. A foot that is half on a step stands on it, and one with no ground under it stays level.
    pub(super) fn stand(&self, body: &BodyState, sole: &Sole, print: Footprint) -> Spot {
        let Some(ground) = self.ground(body, print) else { return Spot::level(print) };
        let planes = sole.corners.into_iter().filter_map(|corner| ground.plane(print, corner));
        planes.max_by(|a, b| a.print.position.y.total_cmp(&b.print.position.y)).unwrap_or(Spot::level(print))
    }

    /// As [`Self::stand`], moved a little if that puts the foot on one step and clear of the next.
    pub(super) fn fit(&self, body: &BodyState, sole: &Sole, print: Footprint) -> Spot {
        let Some(ground) = self.ground(body, print) else { return Spot::level(print) };
        let margin = MIN_STEP * self.leg();
        let fitted = |shift: Vec3| {
            let print = Footprint { position: print.position + shift, ..print };
            let spot = ground.plane(print, Vec3::ZERO)?;
            let rise = |offset: Vec3| Some(ground.plane(print, offset)?.print.position.y - spot.print.position.y);
            let is_clear =
                |corner: &Vec3| rise(*corner + corner.signum() * 0.5 * margin).is_none_or(|rise| rise < margin);
            let is_borne = rise(Vec3::NEG_Z * 0.6 * sole.heel).is_some_and(|rise| rise.abs() < margin);
            (is_borne && sole.corners.iter().all(is_clear)).then_some(spot)
        };
        let ways = [-print.ahead(), print.ahead(), print.ahead().cross(Vec3::Y), -print.ahead().cross(Vec3::Y)];
        let shifts = SHIFTS.into_iter().flat_map(|shift| ways.map(|way| way * shift * self.leg()));
        [Vec3::ZERO].into_iter().chain(shifts).find_map(fitted).unwrap_or_else(|| self.stand(body, sole, print))
    }

    /// `None` if the body is not on the ground, or that is level as far as a print.
    fn ground(&self, body: &BodyState, print: Footprint) -> Option<Ground<'_>> {
        let Whereabouts { placement, is_on_ground, .. } = body.whereabouts;
        let solids = self.solids.filter(|_| is_on_ground)?;
        let reach = (print.position.length() + 0.3 * self.leg()) * placement.matrix3.y_axis.length();
        let is_level = solids.is_level_around(placement.translation.into(), reach);
        if is_level {
            return None;
        }
        // A stride on a stair reaches several steps up or down, so the ground is followed out to it.
        let middle = Vec3::from(placement.translation);
        let place = placement.transform_point3(print.position.with_y(0.0));
        let spans = (place.distance(middle) / NARROW_TREAD).ceil().clamp(1.0, 10.0);
        let mut height = middle.y;
        for span in 1..=spans as u8 {
            let on_the_way = middle.lerp(place, f32::from(span) / spans).with_y(height);
            height = solids.ground(on_the_way).map_or(height, |ground| ground.point.y);
        }
        Some(Ground { solids, placement, to_model: placement.inverse(), height, max_rise: MAX_RISE * self.leg() })
    }
}

/// The ground round a print.
struct Ground<'a> {
    solids: &'a Solids,
    placement: Affine3A,
    to_model: Affine3A,
    /// Under the print, in the world.
    height: f32,
    max_rise: f32,
}

impl Ground<'_> {
    /// A print set on the plane of the ground that is at an offset from its ball, in its own axes.
    fn plane(&self, print: Footprint, offset: Vec3) -> Option<Spot> {
        let point = print.position + Quat::from_rotation_y(print.heading) * offset;
        let hit = self.solids.ground(self.placement.transform_point3(point.with_y(0.0)).with_y(self.height))?;
        let normal = self.to_model.transform_vector3(hit.normal).normalize_or_zero();
        let found = Spot { print: Footprint { position: self.to_model.transform_point3(hit.point), ..print }, normal };
        let position = print.position.with_y(found.height_at(print.position).clamp(-self.max_rise, self.max_rise));
        // Someone who is tipped over does not stand on their feet.
        (normal.y > 0.6).then_some(Spot { print: Footprint { position, ..print }, normal })
    }
}
