//! Finds one body's way to somewhere, round the set and the people in it.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::path::curve_point;
use super::{Blocking, BodySize, NavPoint, Navigation, Obstacle, Path, STEP_HEIGHT, Solids};
use crate::model::Bounds;

/// Metres round a way's own points within which it is looked for, in turn. Most are found in the first, which is quick.
const SEARCH_MARGINS: [f32; 3] = [3.0, 12.0, 40.0];
/// Metres. Areas are whole multiples of this, so that a point can be dragged without a new mesh at each move.
const AREA_STEP: f32 = 4.0;
/// Metres between the points of a path, unless it is very long.
const SPACING: f32 = 0.08;
const MAX_POINTS: f32 = 4000.0;
/// Metres beyond a body's radius by which it may stop short of a point, as it must beside a wall.
const POINT_TOLERANCE: f32 = 0.4;
/// The longest handle of a curve at a corner, in metres.
const MAX_HANDLE: f32 = 0.9;

/// Where a way leads.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    Point(Vec3),
    /// Within reach of something that cannot be stood in, such as a seat or a mug on a table.
    Near(Bounds),
}

pub(crate) struct PathRequest<'a> {
    pub(crate) from: Vec3,
    pub(crate) via: &'a [Vec3],
    pub(crate) to: Goal,
    pub(crate) body: BodySize,
    pub(crate) people: &'a [Obstacle],
}

pub(crate) struct FoundPath {
    /// It lies on the ground. If there is no way, it goes as near as can be got.
    pub(crate) path: Path,
    pub(crate) arrives: bool,
}

impl Goal {
    fn point(self) -> Vec3 {
        match self {
            Self::Point(point) => point,
            Self::Near(bounds) => bounds.center().with_y(bounds.min.y),
        }
    }

    /// Metres across the ground from a point.
    fn distance(self, point: Vec3) -> f32 {
        match self {
            Self::Point(goal) => goal.xz().distance(point.xz()),
            Self::Near(bounds) => point.clamp(bounds.min, bounds.max).xz().distance(point.xz()),
        }
    }

    pub(crate) fn is_reached_from(self, feet: Vec3, body: BodySize) -> bool {
        let rise = self.point().y - feet.y;
        match self {
            Self::Point(_) => self.distance(feet) <= body.radius + POINT_TOLERANCE && rise.abs() <= 2.0 * STEP_HEIGHT,
            Self::Near(_) => {
                self.distance(feet) <= body.radius + 0.6 * body.height && (-1.0..2.0 * body.height).contains(&rise)
            }
        }
    }
}

impl Solids {
    pub(crate) fn find_path(&self, request: &PathRequest) -> FoundPath {
        if let Some(path) = self.straight_path(request) {
            return FoundPath { path, arrives: true };
        }
        let mut found = FoundPath { path: Path::starting_at(request.from), arrives: false };
        for margin in SEARCH_MARGINS {
            let points = request.via.iter().copied().chain([request.from, request.to.point()]);
            let navigation = self.navigation_around(points, margin, request.body, request.people);
            let Some(start) = navigation.nearest(request.from, request.body.radius + 2.0 * POINT_TOLERANCE) else {
                break;
            };
            found = self.path_on(&navigation, start, request);
            let goal = navigation.nearest(request.to.point(), request.body.radius + 2.0 * POINT_TOLERANCE);
            let is_shut_off = request.via.is_empty() && goal.is_none_or(|goal| !navigation.is_open(goal));
            let is_exact = matches!(request.to, Goal::Point(_));
            if found.arrives || !navigation.is_open(start) || (is_shut_off && is_exact) {
                break;
            }
        }
        found
    }

    /// The mesh of the area within a margin of some points.
    pub(crate) fn navigation_around(
        &self,
        points: impl Iterator<Item = Vec3>,
        margin: f32,
        body: BodySize,
        people: &[Obstacle],
    ) -> Arc<Navigation> {
        let area = Bounds::around(points).unwrap_or(Bounds::point(Vec3::ZERO)).grown(margin + 2.0 * body.radius);
        let min = (area.min / AREA_STEP).floor() * AREA_STEP;
        let max = ((area.max + Vec3::Y * body.height) / AREA_STEP).ceil() * AREA_STEP;
        self.navigation_among(Bounds { min, max }, body, people)
    }

    /// The nearest place to `wanted` where a body has room, and to which it could walk from `anchor`.
    pub fn standing_place(&self, anchor: Vec3, wanted: Vec3, body: BodySize, others: &[Vec3]) -> Option<Vec3> {
        let people: Vec<Obstacle> = others.iter().map(|&feet| Obstacle { feet, radius: body.radius }).collect();
        let request = PathRequest { from: anchor, via: &[], to: Goal::Point(wanted), body, people: &[] };
        let is_free = others.iter().all(|other| other.distance(wanted) >= 2.0 * body.radius);
        if let Some(path) = self.straight_path(&request).filter(|_| is_free) {
            return Some(path.end());
        }
        let navigation = self.navigation_around([anchor, wanted].into_iter(), SEARCH_MARGINS[0], body, &people);
        let start = navigation.nearest(anchor, SEARCH_MARGINS[0])?;
        Some(self.ground_near(navigation.nearest_reachable(start, wanted).position))
    }

    /// The ground at a point of a navigation mesh, whose height is rough.
    pub(crate) fn ground_near(&self, point: Vec3) -> Vec3 {
        self.nearest_ground(point).map_or(point, |ground| ground.point)
    }

    /// The straight way, if it is plainly open, which saves building a mesh.
    fn straight_path(&self, request: &PathRequest) -> Option<Path> {
        let PathRequest { from, body, .. } = *request;
        let Goal::Point(to) = request.to else { return None };
        let offset = (to - from).with_y(0.0);
        let distance_to = |point: Vec3| {
            let share = ((point - from).dot(offset) / offset.length_squared().max(1e-9)).clamp(0.0, 1.0);
            (from + offset * share).xz().distance(point.xz())
        };
        let furniture = self
            .low_furniture()
            .map(|bounds| Obstacle { feet: bounds.center(), radius: bounds.size().xz().length() / 2.0 });
        let mut obstacles = request.people.iter().copied().chain(furniture);
        if !request.via.is_empty()
            || obstacles.any(|obstacle| distance_to(obstacle.feet) < obstacle.radius + body.radius)
        {
            return None;
        }

        let mut path = Path::starting_at(from);
        let steps = (offset.length() / SPACING).ceil().clamp(1.0, MAX_POINTS) as usize;
        for step in 1..=steps {
            let ahead = (from + offset * step as f32 / steps as f32).with_y(path.end().y);
            // A stair or a kerb needs the mesh, which keeps a body from the edge.
            let ground = self.ground(ahead).filter(|ground| (ground.point.y - ahead.y).abs() < 0.5 * SPACING)?;
            path.push(ground.point);
        }
        let low = from + Vec3::Y * (0.5 * STEP_HEIGHT + body.radius);
        let high = from + Vec3::Y * (body.headroom() - body.radius).max(0.5 * STEP_HEIGHT + body.radius);
        let is_even = path.points().iter().all(|point| (point.y - from.y.midpoint(path.end().y)).abs() < STEP_HEIGHT);
        let is_open = self.sweep([low, high], body.radius, path.end() - from, Blocking::Bodies).is_none();
        (is_even && is_open && request.to.is_reached_from(path.end(), body)).then_some(path)
    }

    fn path_on(&self, navigation: &Navigation, start: NavPoint, request: &PathRequest) -> FoundPath {
        let mut corners = vec![start];
        let mut arrives = true;
        for goal in request.via.iter().map(|&point| Goal::Point(point)).chain([request.to]) {
            let from = corners[corners.len() - 1];
            let to = navigation.nearest_reachable(from, goal.point());
            arrives &= goal.is_reached_from(self.ground_near(to.position), request.body);
            corners.extend(navigation.corners(from, to).unwrap_or_default());
        }
        corners.dedup_by(|next, last| next.position.xz().distance(last.position.xz()) < 0.01);

        let mut path = Path::starting_at(request.from);
        // Someone who stands close to a wall first steps out from it.
        let out = start.position.with_y(request.from.y);
        let steps = (request.from.distance(out) / SPACING).ceil() as usize;
        let stepping_out = (1..=steps).map(|step| request.from.lerp(out, step as f32 / steps as f32));
        let spans = (0..corners.len() - 1).flat_map(|span| rounded_span(navigation, &corners, span));
        for point in stepping_out.chain(spans) {
            let ahead = point.with_y(path.end().y);
            let ground = self.ground(ahead).or_else(|| self.ground_within(ahead, 2.0 * STEP_HEIGHT, 2.0 * STEP_HEIGHT));
            path.push(ground.map_or(ahead, |ground| ground.point));
        }
        if let Goal::Near(_) = request.to {
            stop_on_coming_near(&mut path, request);
        }
        FoundPath { path, arrives }
    }
}

/// The points from one corner to the next, on the widest curve that stays on the mesh. Their heights mean nothing.
fn rounded_span(navigation: &Navigation, corners: &[NavPoint], span: usize) -> Vec<Vec3> {
    let level: Vec<Vec3> = corners.iter().map(|corner| corner.position.with_y(0.0)).collect();
    let length = level[span].distance(level[span + 1]);
    let steps = (length / SPACING).ceil().clamp(1.0, MAX_POINTS) as usize;
    let shares = || (1..=steps).map(|step| step as f32 / steps as f32);
    let stays_on_mesh = |points: &Vec<Vec3>| {
        let step = |from: NavPoint, point: &Vec3| {
            let (stop, _) = navigation.advance(from, *point);
            (stop.position.xz().distance(point.xz()) < 1e-2).then_some(stop)
        };
        points.iter().try_fold(corners[span], step).is_some()
    };
    let mut curves = [1.0, 0.5, 0.2].into_iter().map(|width| {
        let handle = width * (length / 3.0).min(MAX_HANDLE);
        shares().map(|share| curve_point(&level, span, handle, share)).collect()
    });
    curves
        .find(stays_on_mesh)
        .unwrap_or_else(|| shares().map(|share| level[span].lerp(level[span + 1], share)).collect())
}

/// Ends a path where it first comes about as near to a thing as it ever does, so that nobody walks round to its far side.
fn stop_on_coming_near(path: &mut Path, request: &PathRequest) {
    let near_enough = request.to.distance(path.end()).max(request.body.radius) + 0.15;
    let mut length = path.length();
    while length > 0.0 && request.to.distance(path.at(length - SPACING)) <= near_enough {
        length -= SPACING;
    }
    path.truncate(length.max(0.0));
}
