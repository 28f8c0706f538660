//! The shortest way across a navigation mesh: A* over the openings between polygons, pulled taut by the funnel algorithm.

use glam::{Vec2, Vec3, Vec3Swizzles};
use pathfinding::prelude::astar;

use super::{Edge, NavPoint, Navigation};

/// Metres by which a way keeps from the ends of an opening, where there is room, so that corners are not grazed.
const CORNER_MARGIN: f32 = 0.12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Waypoint {
    Start,
    /// An edge of a polygon, as it is left by.
    Opening {
        polygon: usize,
        edge: usize,
    },
    Goal,
}

/// An opening as it is seen on the way through it, or a point at either end of the way.
struct Portal {
    left: Vec3,
    right: Vec3,
    /// The polygon that lies beyond.
    polygon: usize,
}

fn millimetres(from: Vec3, to: Vec3) -> u64 {
    (from.distance(to) * 1000.0) as u64
}

impl Edge {
    /// Its point that is nearest to the line through two others. It is a better guess at a way than its middle.
    fn crossing(&self, start: Vec2, goal: Vec2) -> Vec3 {
        let [from, to] = [self.from, self.to].map(|end| (goal - start).perp_dot(end.xz() - start));
        self.from.lerp(self.to, if from == to { 0.5 } else { (from / (from - to)).clamp(0.0, 1.0) })
    }
}

impl Navigation {
    /// The points at which the way from one point to another turns, and then its end. `None` if there is no way.
    pub(crate) fn corners(&self, start: NavPoint, goal: NavPoint) -> Option<Vec<NavPoint>> {
        if !self.are_joined(start, goal) {
            return None;
        }
        if self.is_clear(start, goal) {
            return Some(vec![goal]);
        }
        let taut = pull_taut(start, &self.portals(start, goal)?);
        // The polygons that A* chose may not be those of the straightest way.
        let mut corners = Vec::new();
        let mut from = start;
        let mut rest = &taut[..];
        while !rest.is_empty() {
            let furthest = (1..rest.len()).take_while(|&index| self.is_clear(from, rest[index])).last().unwrap_or(0);
            from = rest[furthest];
            corners.push(from);
            rest = &rest[furthest + 1..];
        }
        Some(corners)
    }

    fn portals(&self, start: NavPoint, goal: NavPoint) -> Option<Vec<Portal>> {
        let locate = |waypoint: Waypoint| match waypoint {
            Waypoint::Start => start,
            Waypoint::Goal => goal,
            Waypoint::Opening { polygon, edge } => {
                let edge = &self.polygons[polygon].edges[edge];
                let position = edge.crossing(start.position.xz(), goal.position.xz());
                NavPoint { position, polygon: edge.neighbour.unwrap_or(polygon) }
            }
        };
        let onwards = |waypoint: &Waypoint| {
            let NavPoint { position, polygon } = locate(*waypoint);
            let came_from = if let Waypoint::Opening { polygon, .. } = waypoint { Some(*polygon) } else { None };
            let edges = self.polygons[polygon].edges.iter().enumerate();
            let openings = edges.filter(move |(_, edge)| edge.neighbour.is_some() && edge.neighbour != came_from);
            let openings = openings.map(move |(edge, _)| Waypoint::Opening { polygon, edge });
            let next = openings.chain((polygon == goal.polygon).then_some(Waypoint::Goal));
            next.map(move |next| (next, 1 + millimetres(position, locate(next).position)))
        };
        let remaining = |waypoint: &Waypoint| millimetres(locate(*waypoint).position, goal.position);
        let (waypoints, _) = astar(&Waypoint::Start, onwards, remaining, |waypoint| *waypoint == Waypoint::Goal)?;
        let portal = |waypoint: &Waypoint| {
            let Waypoint::Opening { polygon, edge } = *waypoint else {
                return Portal { left: goal.position, right: goal.position, polygon: goal.polygon };
            };
            let Edge { from, to, .. } = self.polygons[polygon].edges[edge];
            let margin = (CORNER_MARGIN / from.xz().distance(to.xz())).min(0.45);
            Portal { left: to.lerp(from, margin), right: from.lerp(to, margin), polygon: locate(*waypoint).polygon }
        };
        Some(waypoints[1..].iter().map(portal).collect())
    }
}

/// The corners of the shortest line from a point through some portals, of which the last is a point.
fn pull_taut(start: NavPoint, portals: &[Portal]) -> Vec<NavPoint> {
    let mut corners = Vec::new();
    let mut apex = start.position;
    let mut first = 0;
    while first < portals.len() {
        let is_left_of = |point: Vec3, side: Vec3| (side - apex).xz().perp_dot((point - apex).xz()) > 0.0;
        // The portals that bound the funnel on its left and its right.
        let mut left = first;
        let mut right = first;
        let mut turn = None;
        for (index, portal) in portals.iter().enumerate().skip(first + 1) {
            if is_left_of(portal.right, portals[left].left) {
                turn = Some((left, portals[left].left));
            } else if is_left_of(portals[right].right, portal.left) {
                turn = Some((right, portals[right].right));
            }
            if turn.is_some() {
                break;
            }
            if !is_left_of(portal.left, portals[left].left) {
                left = index;
            }
            if !is_left_of(portals[right].right, portal.right) {
                right = index;
            }
        }
        let last = portals.len() - 1;
        let (index, position) = turn.unwrap_or((last, portals[last].left));
        corners.push(NavPoint { position, polygon: portals[index].polygon });
        apex = position;
        first = index + 1;
    }
    corners
}
