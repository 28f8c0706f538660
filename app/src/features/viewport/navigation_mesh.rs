//! Shows where people can walk. It is drawn with the scenery, so walls and people hide it.

use glam::{Affine3A, Vec3, Vec4};
use koma_core::animation::Sample;
use koma_core::base::{Loaded, Progress};
use koma_core::frame::{Figure, Frame};
use koma_core::geometry::{BodySize, Navigation, Solids};
use koma_core::model::{Bounds, Model};

use super::derived::{Derived, SolidsKey};
use crate::services::EditorContext;
use crate::services::jobs::{JobKind, JobLabel};

/// Linear colours, with their opacity.
const FILL: Vec4 = Vec4::new(0.02, 0.55, 0.9, 0.26);
const BORDER: Vec4 = Vec4::new(0.1, 0.85, 1.0, 0.95);
/// Metres: how far it lies above the ground, and how wide its borders are.
const LIFT: f32 = 0.025;
const BORDER_WIDTH: f32 = 0.045;
/// Metres: the longest edge of a triangle on even ground, on bumps such as cobbles, and on steps.
const EVEN_EDGE: f32 = 2.5;
const BUMPY_EDGE: f32 = 1.2;
const MIN_EDGE: f32 = 0.15;
/// Metres by which a triangle misses the ground at a step, and not at a bump.
const STEP_MISS: f32 = 0.08;

#[derive(Clone, PartialEq)]
struct Settings {
    solids: SolidsKey,
    area: Bounds,
    body: BodySize,
    /// What is higher than this is left out.
    ceiling: f32,
}

#[derive(Default)]
pub(super) struct NavigationMesh(Derived<Settings, Option<Loaded<Model>>>);

impl NavigationMesh {
    /// Returns whether the artist has cancelled the work.
    pub(super) fn poll(&mut self) -> bool {
        let is_cancelled = self.0.is_cancelled();
        self.0.poll();
        is_cancelled
    }

    /// Adds the mesh to a frame: that round the subject, for a body of their size.
    pub(super) fn show(&mut self, context: &mut EditorContext, frame: &mut Frame) {
        let session = &context.session;
        let player = session.player();
        let moment = if session.play_mode.is_some() { player.moment_at(0) } else { session.moment() };
        let is_a_person = |figure: &&Figure| {
            figure.actor.and_then(|actor| player.scene().actor(actor)).is_some_and(|actor| !actor.is_prop)
        };
        let subject = session.subject();
        let person = frame.shot.figures.iter().filter(is_a_person).min_by_key(|figure| figure.actor != subject);
        let feet = person.map_or(Vec3::ZERO, |figure| figure.placement.translation.into());
        let settings = Settings {
            solids: SolidsKey(player.solids(&moment)),
            area: Navigation::tile_at(feet),
            body: person.map_or(BodySize::PERSON, |figure| {
                BodySize::of(&figure.model, (figure.placement.matrix3.y_axis.length() * 100.0).round() / 100.0)
            }),
            ceiling: session.view.top().map_or(f32::MAX, |top| top.ceiling),
        };
        // A prop that is being dragged changes the set on every frame.
        if session.document().gesture().is_none() {
            self.0.want(settings, |settings| {
                let label = JobLabel { title: tr!("finding-where-to-walk"), cancel: tr!("hide-navigation") };
                context
                    .services
                    .jobs
                    .start_labelled(JobKind::Navigation, label, move |progress| build(&settings, progress))
            });
        }
        if let Some(Some(model)) = self.0.value() {
            frame.shot.extras.push(Figure::new(model, Sample::rest(model), Affine3A::IDENTITY));
        }
    }
}

/// `None` if there is nowhere to stand.
fn build(settings: &Settings, progress: &Progress) -> Option<Loaded<Model>> {
    let solids = &*settings.solids.0;
    let navigation = solids.navigation(settings.area, settings.body);
    let mut fill = Vec::new();
    let count = navigation.polygons().count();
    for (index, polygon) in navigation.polygons().enumerate().take_while(|_| !progress.is_cancelled()) {
        progress.advance_to(0.6 + 0.3 * index as f32 / count as f32);
        let corners: Vec<Vec3> = polygon.map(|corner| on_ground(solids, corner)).collect();
        for pair in corners.windows(2).skip(1) {
            drape(solids, [corners[0], pair[0], pair[1]], &mut fill);
        }
    }
    progress.advance_to(0.9);
    let mut borders = Vec::new();
    for [from, to] in navigation.borders() {
        let across = (to - from).cross(Vec3::Y).normalize_or_zero() * BORDER_WIDTH / 2.0;
        let spans = (from.distance(to) / MIN_EDGE).ceil().max(1.0);
        let points = (0..=spans as u32).map(|span| on_ground(solids, from.lerp(to, span as f32 / spans)));
        let mut points: Vec<Vec3> = points.map(|point| point + Vec3::Y * 0.005).collect();
        if points.iter().all(|point| (point.y - points[0].y).abs() < 0.01) {
            points.drain(1..points.len() - 1);
        }
        for ends in points.windows(2) {
            borders.push([ends[0] - across, ends[0] + across, ends[1] + across]);
            borders.push([ends[0] - across, ends[1] + across, ends[1] - across]);
        }
    }
    for triangles in [&mut fill, &mut borders] {
        triangles.retain(|corners| corners.iter().all(|corner| corner.y < settings.ceiling));
    }
    (!fill.is_empty()).then(|| Model::of_guides("navigation", &[(FILL, &fill), (BORDER, &borders)]).into())
}

/// A mesh's heights are rough.
fn on_ground(solids: &Solids, point: Vec3) -> Vec3 {
    let ground = solids.nearest_ground(point).map(|ground| ground.point);
    ground.filter(|ground| (ground.y - point.y).abs() < 1.0).unwrap_or(point) + Vec3::Y * LIFT
}

/// Lays a triangle over the ground, in smaller ones where that is uneven.
fn drape(solids: &Solids, mut corners: [Vec3; 3], triangles: &mut Vec<[Vec3; 3]>) {
    let edge = |index: usize| (corners[index] - corners[(index + 1) % 3]).with_y(0.0).length();
    let longest = (0..3).max_by(|a, b| edge(*a).total_cmp(&edge(*b))).unwrap_or(0);
    let length = edge(longest);
    corners.rotate_left(longest);
    let [a, b, c] = corners;
    let rises = [a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0]
        .map(|point| on_ground(solids, point).y - point.y);
    let limit = match rises.map(f32::abs).into_iter().fold(0.0, f32::max) {
        ..LIFT => EVEN_EDGE,
        ..STEP_MISS => BUMPY_EDGE,
        _ => MIN_EDGE,
    };
    if length > limit {
        let middle = on_ground(solids, a.midpoint(b));
        drape(solids, [a, middle, c], triangles);
        drape(solids, [middle, b, c], triangles);
    } else {
        // It floats over what would poke through it.
        let lift = (rises.into_iter().fold(0.0, f32::max) - LIFT / 2.0).max(0.0);
        triangles.push(corners.map(|corner| corner + Vec3::Y * lift));
    }
}
