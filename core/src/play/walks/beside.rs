//! Has one actor walk beside another, and fall in behind where the way is narrow.

use glam::Vec3;

use super::bystanders::Bystander;
use super::planning::{Planned, Walker};
use super::{SolvedWalk, Solver, WalkFault, WalkStep, direction_of, heading_of, turn_between};
use crate::document::Walk;
use crate::geometry::{BodySize, NavPoint, Navigation, Path};

/// Metres between two who walk together, beyond their bodies.
const GAP: f32 = 0.2;
/// Metres between the places along the leader's path at which the room beside it is measured.
const SPACING: f32 = 0.2;
/// How many of those places ahead and behind a narrow spot is allowed for.
const ANTICIPATION: usize = 4;
/// How much faster than the leader someone goes to catch up.
const HURRY: f32 = 1.4;
/// Seconds that they may go on for after the leader has stopped.
const MAX_CATCH_UP: f64 = 30.0;
/// How many others may be between someone and their leader, in single file.
const MAX_PLACES_BACK: u8 = 3;
/// Degrees a second.
const TURN_SPEED: f32 = 300.0;

/// The line that a companion keeps to.
struct Lane<'a> {
    leader: &'a Path,
    /// One for the leader's left, and minus one for their right.
    side: f32,
    /// Metres between the two's middles.
    gap: f32,
    /// Metres to the side, at each [`SPACING`] along the leader's path.
    offsets: Vec<f32>,
    /// Metres that the companion drops back.
    lag: f32,
}

/// Whom a companion walks with and among.
struct Party<'a> {
    led: &'a SolvedWalk,
    /// Everyone but the leader.
    others: &'a [Bystander],
    first_frame: i32,
}

impl<'a> Lane<'a> {
    /// `is_taken` tells whether someone else is at a point while the leader is so many metres along.
    fn new(
        leader: &'a Path,
        navigation: &Navigation,
        side: f32,
        gap: f32,
        is_taken: impl Fn(Vec3, f32) -> bool,
    ) -> Self {
        let mut lane = Self { leader, side, gap, offsets: Vec::new(), lag: 0.0 };
        let room_at = |index: usize| {
            let distance = index as f32 * SPACING;
            let from = navigation.nearest(leader.at(distance), gap)?;
            let (stop, _) = navigation.advance(from, from.position + lane.aside(distance) * gap);
            (!is_taken(stop.position, distance)).then(|| (stop.position - from.position).with_y(0.0).length())
        };
        let count = (leader.length() / SPACING).ceil() as usize + 1;
        let rooms: Vec<f32> = (0..count).map(|index| room_at(index).unwrap_or(0.0)).collect();
        let around = |index: usize| index.saturating_sub(ANTICIPATION)..(index + ANTICIPATION + 1).min(count);
        let least: Vec<f32> =
            (0..count).map(|index| rooms[around(index)].iter().copied().fold(gap, f32::min)).collect();
        lane.offsets =
            (0..count).map(|index| least[around(index)].iter().sum::<f32>() / around(index).len() as f32).collect();
        lane
    }

    fn aside(&self, distance: f32) -> Vec3 {
        self.leader.direction(distance, 0.6).map_or(Vec3::ZERO, |ahead| Vec3::Y.cross(ahead) * self.side)
    }

    fn offset(&self, distance: f32) -> f32 {
        let place = distance.max(0.0) / SPACING;
        let at = |index: usize| self.offsets[index.min(self.offsets.len() - 1)];
        at(place as usize) + (at(place as usize + 1) - at(place as usize)) * place.fract()
    }

    /// Where to be when the leader is so many metres along. `None` while that is behind the path's start.
    fn place(&self, distance: f32) -> Option<Vec3> {
        let distance = distance - self.lag;
        let behind = distance - (self.gap.powi(2) - self.offset(distance).powi(2)).max(0.0).sqrt();
        (behind >= -0.05)
            .then(|| self.leader.at(behind) + self.aside(behind) * self.offset(distance).min(self.offset(behind)))
    }
}

impl Solver<'_> {
    pub(super) fn walk_beside(&self, walker: &Walker, walk: &Walk) -> Result<Planned, WalkFault> {
        let leader_index = walk.actor.and_then(|actor| self.resources.actor_indices.get(&actor).copied());
        let leader_index = leader_index.filter(|index| *index != walker.index).ok_or(WalkFault::NoGoal)?;
        let mut walks = self.compiled.walks.iter().filter(|other| Some(other.actor) == walk.actor);
        let led = walks.find(|led| led.end() > walk.start && led.path.length() > 0.0).ok_or(WalkFault::NoCompanion)?;

        let mut others = self.bystanders(walker, walk);
        others.retain(|other| other.index != leader_index);
        let points = led.path.points().iter().copied().chain([walker.step.position]);
        let navigation = walker.solids.navigation_around(points, 3.0, walker.body, &self.standing(&others, walk.start));
        let start = navigation.nearest(walker.step.position, 1.0).ok_or(WalkFault::NoPath)?;

        let scale = self.compiled.state.actor(led.actor).place.scale;
        let gap = walker.body.radius + BodySize::of(self.resources.cast[leader_index].rig.model(), scale).radius + GAP;
        let from = led.step_at(walk.start);
        let ahead = led.path.direction(from.distance, 1.0).unwrap_or(direction_of(from.heading));
        let side = Vec3::Y.cross(ahead).dot(walker.step.position - from.position).signum();
        let is_taken = |point: Vec3, distance: f32| {
            let steps = led.steps.partition_point(|step| step.distance < distance);
            let frame = led.start.saturating_add(steps as i32).max(walk.start);
            others.iter().any(|other| self.feet(other, frame).distance(point) < other.body.radius + walker.body.radius)
        };
        let mut lane = Lane::new(&led.path, &navigation, side, gap, is_taken);
        let party = Party { led, others: &others, first_frame: walk.start };
        let mut abreast = self.keep_to(&lane, &navigation, start, walker, &party);
        let collision = |planned: &Planned| self.first_collision(walker, walk.start, &planned.steps, &others);
        let Some(first) = collision(&abreast) else { return Ok(abreast) };
        for places_back in 1..=MAX_PLACES_BACK {
            lane.lag = gap * f32::from(places_back);
            let behind = self.keep_to(&lane, &navigation, start, walker, &party);
            if behind.fault.is_none() && collision(&behind).is_none() {
                return Ok(behind);
            }
        }
        abreast.fault.get_or_insert(WalkFault::RunsInto(self.resources.scene.actors[first.actor_index].id));
        Ok(abreast)
    }

    fn keep_to(
        &self,
        lane: &Lane,
        navigation: &Navigation,
        start: NavPoint,
        walker: &Walker,
        party: &Party,
    ) -> Planned {
        let Party { led, others, first_frame } = *party;
        let rate = self.resources.scene.rate;
        let frame_seconds = 1.0 / rate.per_second() as f32;
        let top_stride = led.steps.windows(2).map(|pair| pair[1].distance - pair[0].distance).fold(0.0, f32::max);
        let max_stride = HURRY * top_stride.max(walker.speed * frame_seconds);

        let mut point = start;
        let mut stride = if walker.is_under_way { top_stride } else { 0.0 };
        let mut path = Path::starting_at(walker.step.position);
        let mut steps = vec![walker.step];
        for frame in first_frame + 1..=led.end().saturating_add(rate.frames_in(MAX_CATCH_UP)) {
            let leader = led.step_at(frame);
            let last = steps[steps.len() - 1];
            let wanted = lane.place(leader.distance).map_or(point, |place| navigation.nearest_reachable(point, place));
            let corner =
                navigation.corners(point, wanted).and_then(|corners| corners.first().copied()).unwrap_or(point);
            // Speed is gathered over a third of a second.
            stride = (stride + 3.0 * frame_seconds * max_stride).min(max_stride);
            let offset = (corner.position - point.position).with_y(0.0).clamp_length_max(stride);
            let next = navigation.slide(point, point.position + offset);
            // Nobody walks into anyone, even if that means losing ground.
            let keeps_from =
                |feet: Vec3, metres: f32| next.position.distance(feet) >= metres.min(point.position.distance(feet));
            let is_clear_of =
                |other: &Bystander| keeps_from(self.feet(other, frame), other.body.radius + walker.body.radius);
            if keeps_from(leader.position, 0.75 * lane.gap) && others.iter().all(is_clear_of) {
                point = next;
            }

            // Someone who starts close to a wall comes onto the mesh no faster than they walk.
            let moved = (point.position - last.position).with_y(0.0).clamp_length_max(stride);
            stride = moved.length();
            let position =
                walker.solids.ground(last.position + moved).map_or(last.position + moved, |ground| ground.point);
            let facing = if stride > 0.2 * max_stride { heading_of(moved) } else { leader.heading };
            let turn = turn_between(last.heading, facing);
            if frame > led.end() && stride < 1e-3 && turn.abs() < 0.5 {
                break;
            }
            path.push(position);
            let heading = last.heading + (0.5 * turn).clamp(-TURN_SPEED * frame_seconds, TURN_SPEED * frame_seconds);
            steps.push(WalkStep { position, heading, distance: path.length() });
        }
        let fault = (path.end().distance(led.path.end()) > 2.5 * lane.gap + lane.lag).then_some(WalkFault::NoPath);
        Planned { path, steps, fault }
    }
}
