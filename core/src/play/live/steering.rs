//! Takes a pawn about the set: along a path to a goal, or in a direction and along any wall that is in the way.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::Context;
use super::pawn::Pawn;
use crate::behavior::{Pace, Progress};
use crate::geometry::{NavPoint, Navigation, ON_THE_MESH, STEP_HEIGHT};

/// Metres from the mesh within which a pawn is on it. It may have been placed against a wall.
const MESH_REACH: f32 = 0.8;
/// Metres within which a corner, or the end of a path, has been reached.
const ARRIVAL: f32 = 0.05;
/// Metres ahead that someone looks for a way to flee, and how many ways round they consider.
const ESCAPE_DISTANCE: f32 = 6.0;
const ESCAPE_WAYS: u8 = 16;

/// The way that a pawn is taking.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Itinerary {
    /// Where the goal was when the way was found.
    goal: Vec3,
    /// The last is as near to the goal as can be got.
    corners: Arc<[Vec3]>,
    next: usize,
}

/// A pawn's place on the mesh for its size.
struct Footing {
    navigation: Arc<Navigation>,
    point: NavPoint,
}

fn level(offset: Vec3) -> Vec3 {
    offset.with_y(0.0)
}

impl Footing {
    /// `None` where there is nothing to go round, or no ground to stand on.
    fn of(context: &Context, actor: usize, pawn: &Pawn) -> Option<Self> {
        let navigation = context.navigation(actor, pawn)?;
        let point =
            navigation.nearest(pawn.position, ON_THE_MESH).or_else(|| navigation.nearest(pawn.position, MESH_REACH))?;
        Some(Self { navigation, point })
    }

    fn is_open_to(&self, point: Vec3) -> bool {
        let (stop, _) = self.navigation.advance(self.point, point);
        level(stop.position - point).length() < ARRIVAL && (stop.position.y - point.y).abs() < 3.0 * STEP_HEIGHT
    }

    fn itinerary(&self, goal: Vec3) -> Itinerary {
        let end = self.navigation.nearest_reachable(self.point, goal);
        let corners = self.navigation.corners(self.point, end).unwrap_or(vec![self.point]);
        Itinerary { goal, corners: corners.iter().map(|corner| corner.position).collect(), next: 0 }
    }
}

impl Pawn {
    /// Goes one tick's way towards a point, round whatever is between.
    pub(super) fn go_to(&mut self, context: &Context, actor: usize, goal: Vec3, pace: Pace) -> Progress {
        if !self.is_ready_for(goal) {
            return Progress::Going;
        }
        let Some(footing) = Footing::of(context, actor, self) else {
            let stride = self.stride(context.model(actor), goal - self.position, pace);
            self.position += stride;
            return Progress::Going;
        };
        // A goal that is far off may move further before it is worth finding the way again.
        let slack = 0.1 * level(goal - self.position).length();
        let is_still_good =
            |way: &Itinerary| way.goal.distance(goal) <= slack && footing.is_open_to(way.corners[way.next]);
        let mut way = self.itinerary.take().filter(is_still_good).unwrap_or_else(|| footing.itinerary(goal));
        let distance_to = |corner: Vec3| level(corner - self.position).length();
        if let Some(&after) = way.corners.get(way.next + 1)
            && (distance_to(way.corners[way.next]) < ARRIVAL
                || (distance_to(way.corners[way.next]) < 0.6 && footing.is_open_to(after)))
        {
            way.next += 1;
        }
        let corner = way.corners[way.next];
        let is_at_end = way.next + 1 == way.corners.len() && distance_to(corner) < 1e-3;
        self.itinerary = Some(way);
        if is_at_end {
            return Progress::Blocked;
        }
        let stride = self.stride(context.model(actor), corner - self.position, pace);
        self.slide(context, &footing, stride);
        Progress::Going
    }

    /// Goes one tick's way in a unit direction.
    pub(super) fn go_along(&mut self, context: &Context, actor: usize, direction: Vec3, pace: Pace) {
        if self.is_ready_for(self.position + direction) {
            let stride = self.stride(context.model(actor), direction, pace);
            self.shove(context, actor, stride);
        }
    }

    /// Goes one tick's way from a point, by whichever way leads furthest from it.
    pub(super) fn flee_from(&mut self, context: &Context, actor: usize, threat: Vec3, pace: Pace) {
        let away = -level(threat - self.position).normalize_or(Vec3::Z);
        let escape = Footing::of(context, actor, self).and_then(|footing| {
            let ways =
                (0..ESCAPE_WAYS).map(|way| Quat::from_rotation_y(TAU * f32::from(way) / f32::from(ESCAPE_WAYS)) * away);
            let gain = |way: Vec3| {
                let (stop, _) = footing.navigation.advance(footing.point, self.position + way * ESCAPE_DISTANCE);
                let passing = self.position + way * way.dot(threat - self.position).max(0.0);
                // The way that is being taken is preferred, or someone in a corner would dither.
                let momentum = way.dot(Quat::from_rotation_y(self.heading) * Vec3::Z);
                level(stop.position - threat).length() + level(passing - threat).length() + 0.5 * momentum
            };
            ways.map(|way| (way, gain(way))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way)
        });
        self.go_along(context, actor, escape.unwrap_or(away), pace);
    }

    /// Moves by a level offset, as far as the set allows.
    pub(super) fn shove(&mut self, context: &Context, actor: usize, offset: Vec3) {
        match Footing::of(context, actor, self) {
            Some(footing) => self.slide(context, &footing, offset),
            None => self.position += offset,
        }
    }

    fn slide(&mut self, context: &Context, footing: &Footing, offset: Vec3) {
        let reached = footing.navigation.slide(footing.point, self.position + offset);
        // Someone who was placed against a wall comes onto the mesh no faster than they go.
        self.position += level(reached.position - self.position).clamp_length_max(1.001 * offset.length());
        if let Some(ground) = context.solids().and_then(|solids| solids.ground(self.position)) {
            self.position = ground.point;
        }
    }
}
