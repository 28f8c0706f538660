//! Gets an actor into range: finds where to stand, and walks or turns there.

use std::sync::Arc;

use glam::Vec3;

use super::ActionFault;
use super::measuring::Build;
use super::planner::Planner;
use crate::document::{Ease, Walk};
use crate::geometry::{Path, Solids};
use crate::model::Side;
use crate::play::walks::{SolvedWalk, WalkFault, WalkStep, direction_of, heading_of, turn_between};

/// How many places are tried round a target, and how many rings of them.
const BEARINGS: usize = 24;
const RINGS: usize = 5;
/// How many of the places are walked to, if there is no way to the better ones.
const WALKS_TRIED: usize = 3;
/// In leg lengths. A place that is nearer than this is stepped to without turning away.
const SHUFFLE: f32 = 0.7;

/// Where someone must stand for something.
pub(super) struct Range<'a> {
    pub(super) target: Vec3,
    /// Metres across the ground from the target: the best, and the most that will do.
    pub(super) distances: [f32; 2],
    /// Metres to the actor's left of straight ahead that the target is to be.
    pub(super) aside: f32,
    /// The direction from the target to stand in, whose length says how many metres of walking that is worth.
    pub(super) side: Vec3,
    /// How far from the best the actor may stay where they are: a share of the distance, and degrees.
    pub(super) slack: (f32, f32),
    /// The index of someone who may be stood closer to than people otherwise come.
    pub(super) partner: Option<usize>,
    pub(super) accepts: &'a dyn Fn(Vec3) -> bool,
}

impl Build {
    /// The best and the greatest distance across the ground from which a hand gets to a height above the feet.
    pub(super) fn distances(&self, height: f32) -> [f32; 2] {
        let rise = height - self.shoulder_height;
        let level = ((0.9 * self.arm).powi(2) - rise * rise).max(0.0).sqrt();
        let leaning = if rise < -0.4 * self.arm { 0.45 * self.trunk + 0.4 * self.arm } else { 0.0 };
        let best = level.max(leaning).max(self.chest_depth + 0.25 * self.arm);
        let stretch = if rise > 0.0 { (1.0 - rise / self.arm).max(0.0) } else { 1.0 };
        [best, best.max(0.9 * self.arm * stretch) + (0.7 * self.trunk + 0.1 * self.leg) * stretch]
    }

    /// Where to stand to put a hand on a point, from a floor at some height.
    pub(super) fn range(&self, side: Side, target: Vec3, floor: f32) -> Range<'static> {
        Range {
            target,
            distances: self.distances(target.y - floor),
            aside: 0.7 * self.shoulder_width * side.sign(),
            side: Vec3::ZERO,
            slack: (0.22, 35.0),
            partner: None,
            accepts: &|_| true,
        }
    }
}

impl Range<'_> {
    pub(super) fn heading_from(&self, place: Vec3) -> f32 {
        let offset = (self.target - place).with_y(0.0);
        heading_of(offset) - (self.aside / offset.length().max(1e-3)).clamp(-1.0, 1.0).asin().to_degrees()
    }
}

impl Planner<'_, '_> {
    /// The height of the floor from which a point is best reached: the actor's own, unless the point is on another storey.
    pub(super) fn floor_for(&self, point: Vec3) -> f32 {
        let feet = self.step(self.index, self.now).position;
        let height = self.build(self.index).size.height;
        let solids = self.ground_of(self.index);
        let around = (0..8).map(|eighth| point + direction_of(45.0 * eighth as f32) * 0.6 * height);
        let floors = around.filter_map(|place| Some(solids.ground_below(place)?.point.y));
        let usable = floors.filter(|floor| point.y - floor < 1.5 * height);
        usable.min_by(|a, b| (a - feet.y).abs().total_cmp(&(b - feet.y).abs())).unwrap_or(feet.y)
    }

    /// What someone walks among.
    pub(super) fn ground_of(&self, index: usize) -> Arc<Solids> {
        self.solver.walker(index, &Walk { start: self.now, ..Walk::default() }).solids
    }

    /// The ground at a place, if the actor has room to stand there.
    pub(super) fn room_at(&self, solids: &Solids, place: Vec3, people: &[(Vec3, f32)]) -> Option<Vec3> {
        let size = self.build(self.index).size;
        let feet = solids.ground(place)?.point;
        let is_crowded = people.iter().any(|(other, radius)| other.distance(feet) < 0.85 * (radius + size.radius));
        (!is_crowded && solids.sweep_body(feet, feet, size).is_none()).then_some(feet)
    }

    /// The feet and the radius of each other person, once their walks so far are over.
    pub(super) fn people(&self, except: Option<usize>) -> Vec<(Vec3, f32)> {
        let walk = Walk { start: self.now, ..Walk::default() };
        let bystanders = self.solver.bystanders(&self.solver.walker(self.index, &walk), &walk);
        let others = bystanders.iter().filter(|other| Some(other.index) != except);
        others.map(|other| (self.solver.feet(other, self.solver.horizon()), other.body.radius)).collect()
    }

    /// Gets up if need be, and goes into range. With no way there, it goes as near as it can, and notes the fault.
    pub(super) fn approach(&mut self, range: &Range) {
        self.get_up(Some(range.target));
        let here = self.step(self.index, self.now);
        let range = &Range { distances: range.distances.map(|distance| distance * self.nearness), ..*range };
        let range = &Range { slack: if self.nearness < 1.0 { (0.02, 5.0) } else { range.slack }, ..*range };
        let [best, _] = range.distances;
        let offset = (here.position - range.target).with_y(0.0);
        let floor = self.floor_for(range.target);
        let is_on_its_side = offset.normalize_or_zero().dot(range.side) >= 0.7 * range.side.length();
        let is_level = (here.position.y - floor).abs() < 0.5 * self.build(self.index).leg;
        if (offset.length() - best).abs() <= range.slack.0 * best
            && is_on_its_side
            && is_level
            && (range.accepts)(here.position)
        {
            self.now = self.turn_to(self.index, range.heading_from(here.position), range.slack.1, self.now);
            return;
        }

        let solids = self.ground_of(self.index);
        let people = self.people(range.partner);
        let mut places = places_round(range, here.position, floor).into_iter();
        let mut walks: Vec<SolvedWalk> = Vec::new();
        while walks.len() < WALKS_TRIED && walks.last().is_none_or(|walk| walk.fault == Some(WalkFault::NoPath)) {
            let is_new = |place: &Vec3| walks.iter().all(|walk| walk.asked.point.distance(*place) > best);
            let mut free = places.by_ref().filter(is_new).filter_map(|place| self.room_at(&solids, place, &people));
            let Some(place) = free.find(|place| (range.accepts)(*place) && self.can_see(&solids, *place, range)) else {
                break;
            };
            walks.push(self.walk_to(place, range.heading_from(place), range.partner));
        }
        let arrives = walks.last().is_some_and(|walk| walk.fault != Some(WalkFault::NoPath));
        if !arrives {
            self.note(if walks.is_empty() { ActionFault::OutOfReach } else { ActionFault::NoPath });
        }
        let walk = if arrives { walks.pop() } else { walks.into_iter().next() };
        let walk = walk.unwrap_or_else(|| {
            let place = range.target.with_y(floor) + offset.normalize_or(Vec3::Z) * best;
            self.walk_to(place, range.heading_from(place), range.partner)
        });
        self.go(walk);
    }

    /// Whether no wall stands between a place and the target.
    fn can_see(&self, solids: &Solids, place: Vec3, range: &Range) -> bool {
        let build = self.build(self.index);
        let height = (place.y + build.shoulder_height).max(range.target.y);
        let short = range.target.move_towards(place.with_y(range.target.y), 0.5 * build.arm).with_y(height);
        solids.obstruction(place.with_y(height), short, |_| false).is_none()
    }

    /// The actor's walk from now to the very place, which is not added yet.
    pub(super) fn walk_to(&mut self, place: Vec3, heading: f32, partner: Option<usize>) -> SolvedWalk {
        let here = self.step(self.index, self.now);
        let build = self.build(self.index);
        let is_near = here.position.distance(place) < SHUFFLE * build.leg
            && self.ground_of(self.index).sweep_body(here.position, place, build.size).is_none();
        if is_near {
            return self.shuffle(self.index, place, heading, self.now);
        }
        let walk = Walk {
            id: self.new_id(),
            start: self.now,
            point: place,
            turns: true,
            heading,
            gait: self.action.gait,
            ..Walk::default()
        };
        SolvedWalk { action: Some(self.action.id), ..self.solver.plan_exactly(self.index, walk, partner) }
    }

    pub(super) fn go(&mut self, walk: SolvedWalk) {
        self.now = walk.end();
        self.solver.add(self.index, walk);
    }

    /// A step or two and a turn, together.
    fn shuffle(&mut self, index: usize, place: Vec3, heading: f32, start: i32) -> SolvedWalk {
        let from = self.step(index, start);
        let turn = turn_between(from.heading, heading);
        let metres = from.position.distance(place);
        let seconds = (0.3 + 0.6 * metres / self.build(index).leg).max(0.6 * (turn.abs() / 180.0).sqrt());
        let frames = self.solver.resources.scene.rate.frames_in(seconds.into()).max(1);
        let step = |frame: i32| {
            let share = Ease::Smooth.apply(frame as f32 / frames as f32);
            WalkStep {
                position: from.position.lerp(place, share),
                heading: from.heading + turn * share,
                distance: metres * share,
            }
        };
        self.movement(index, start, (0..=frames).map(step).collect(), true)
    }

    /// Has someone who is on their feet turn to a heading, unless they are within `slack` degrees of it. Returns the frame on
    /// which they have.
    pub(super) fn turn_to(&mut self, index: usize, heading: f32, slack: f32, start: i32) -> i32 {
        let from = self.step(index, start);
        if self.solver.is_down(index, start) || turn_between(from.heading, heading).abs() <= slack {
            return start;
        }
        let turn = self.shuffle(index, from.position, heading, start);
        let end = turn.end();
        self.solver.add(index, turn);
        end
    }

    /// Moves someone's place through a step for each frame, while something other than a gait moves their legs.
    pub(super) fn glide(&mut self, index: usize, start: i32, steps: Vec<WalkStep>) {
        let movement = self.movement(index, start, steps, false);
        self.solver.add(index, movement);
    }

    fn movement(&mut self, index: usize, start: i32, steps: Vec<WalkStep>, has_gait: bool) -> SolvedWalk {
        let mut path = Path::starting_at(steps[0].position);
        for step in &steps {
            path.push(step.position);
        }
        let asked = Walk { id: self.new_id(), start, point: path.end(), ..Walk::default() };
        SolvedWalk {
            cut: self.solved.cut,
            id: asked.id,
            actor: self.id_of(index),
            start,
            path: path.into(),
            steps: steps.into(),
            fault: None,
            gait: asked.gait,
            action: Some(self.action.id),
            has_gait,
            asked: asked.into(),
        }
    }
}

/// Places on a floor from which the target is in range, best first.
fn places_round(range: &Range, here: Vec3, floor: f32) -> Vec<Vec3> {
    let [best, most] = range.distances;
    let first = heading_of(range.side.try_normalize().unwrap_or(here - range.target));
    let mut places: Vec<(f32, Vec3)> = Vec::new();
    for ring in 0..RINGS {
        let extra = (most - best) * ring as f32 / (RINGS - 1) as f32;
        for bearing in 0..BEARINGS {
            let way = direction_of(first + 360.0 * bearing as f32 / BEARINGS as f32);
            let place = range.target.with_y(floor) + way * (best + extra);
            places.push((place.distance(here) + 4.0 * extra - way.dot(range.side), place));
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places.into_iter().map(|(_, place)| place).collect()
}
