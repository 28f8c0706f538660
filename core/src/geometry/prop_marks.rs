//! A prop's seats and its grip: as the artist set them, as its file marks them, or else guessed from its shape.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::Solids;
use crate::document::{Character, Id, Place, PropMark, PropMarkKind};
use crate::model::{Bounds, Model, arc};

/// How many slices a long prop is measured in.
const SLICES: usize = 12;
/// Metres of a bench that one person takes.
const SEAT_WIDTH: f32 = 0.55;

/// Where a prop's marks of one kind come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkSource {
    /// The character's own list.
    Artist,
    /// Nodes with no mesh that are called `Mark_Seat_NAME` or `Mark_Grip`.
    File,
    /// Its shape, at the scale that it was asked for.
    Guess,
}

/// A prop's marks of a kind, in its model's space. `scale` is its size in the scene, by which a guess tells a chair from a toy.
pub fn prop_marks(model: &Model, character: &Character, kind: PropMarkKind, scale: f32) -> (Vec<PropMark>, MarkSource) {
    let set: Vec<PropMark> = character.marks.iter().filter(|mark| mark.kind == kind).cloned().collect();
    if !set.is_empty() {
        return (set, MarkSource::Artist);
    }
    let in_file = marks_in_file(model, kind);
    if !in_file.is_empty() {
        return (in_file, MarkSource::File);
    }
    let guessed = model.bounds(&model.rest.world).map(|bounds| match kind {
        PropMarkKind::Seat => guess_seats(model, bounds, scale),
        PropMarkKind::Grip => vec![guess_grip(model, bounds, scale)],
    });
    (guessed.unwrap_or_default(), MarkSource::Guess)
}

fn mark(kind: PropMarkKind, position: Vec3, orientation: Quat) -> PropMark {
    let mut place = Place::default();
    place.set_orientation(orientation);
    PropMark { kind, position, rotation: place.rotation }
}

fn marks_in_file(model: &Model, kind: PropMarkKind) -> Vec<PropMark> {
    let prefix = match kind {
        PropMarkKind::Seat => "mark_seat",
        PropMarkKind::Grip => "mark_grip",
    };
    let is_a_mark = |node: &usize| {
        let start = model.nodes[*node].name.get(..prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
            && model.parts.iter().all(|part| part.node != *node)
    };
    let nodes = (0..model.nodes.len()).filter(is_a_mark);
    nodes.map(|node| mark(kind, model.rest.position(node), model.rest.rotations[node])).collect()
}

/// The seats on the level surface that covers most of a prop's plan at the height of a seat.
fn guess_seats(model: &Model, bounds: Bounds, scale: f32) -> Vec<PropMark> {
    const PROBES: u8 = 9;
    let placement = Affine3A::from_scale(Vec3::splat(scale));
    let bounds = bounds.transformed(placement);
    let mut solids = Solids::flat(bounds.min.y);
    solids.add_prop(Id::from_bits(0), model, placement, true);
    let probe = |index: u8| {
        let share = (Vec3::new(f32::from(index % PROBES), 0.0, f32::from(index / PROBES)) + 0.5) / f32::from(PROBES);
        let point = (bounds.min + bounds.size() * share).with_y(bounds.max.y + 0.01);
        let top = solids.top_under(point, bounds.size().y)?;
        (0.2..0.95).contains(&(top - bounds.min.y)).then(|| point.with_y(top))
    };
    let tops: Vec<Vec3> = (0..PROBES * PROBES).filter_map(probe).collect();
    let level_with = |height: f32| tops.iter().copied().filter(move |top| (top.y - height).abs() < 0.04);
    let commonest = tops.iter().max_by_key(|top| level_with(top.y).count());
    let Some(surface) = commonest.and_then(|top| Bounds::around(level_with(top.y))) else { return Vec::new() };
    let nearest = level_with(surface.center().y)
        .min_by(|a, b| a.distance(surface.center()).total_cmp(&b.distance(surface.center())));
    let found = nearest
        .filter(|_| surface.size().x.min(surface.size().z) > 0.12)
        .and_then(|top| solids.guess_seat(top, Vec3::Z));
    let Some((middle, facing)) = found else { return Vec::new() };

    let left = Vec3::Y.cross(facing);
    let [to_left, to_right] = [left, -left].map(|way| solids.edge_distance(middle, way));
    let count = ((to_left + to_right) / SEAT_WIDTH).floor().max(1.0);
    let seat = |number: u8| {
        let point = middle + left * ((to_left + to_right) * (f32::from(number) + 0.5) / count - to_right);
        let point = point.with_y(solids.top_under(point + Vec3::Y * 0.08, 0.16).unwrap_or(point.y));
        mark(PropMarkKind::Seat, point / scale, Quat::from_rotation_y(facing.x.atan2(facing.z)))
    };
    (0..count as u8).map(seat).collect()
}

/// A long thing, or one with a haft, is held round its shaft. Any other is held upright, by its edge if it is flat.
fn guess_grip(model: &Model, bounds: Bounds, scale: f32) -> PropMark {
    let size = bounds.size();
    let longest = Vec3::AXES[size.max_position()];
    let thinnest = Vec3::AXES[size.min_position()];
    let length = size.max_element();
    let width = size.element_sum() - length - size.min_element();
    let profile = Profile::of(model, bounds, longest);
    let has_a_haft = length * scale > 0.25 && (SLICES - 4..SLICES).all(|slice| profile.is_thin(slice));
    if has_a_haft || (length >= 2.6 * width && length * scale >= 0.12) {
        let (point, thumb) = profile.held_at_the_origin().unwrap_or_else(|| profile.held_by_its_shape(length * scale));
        return mark(PropMarkKind::Grip, point, arc(Vec3::Y, thumb));
    }
    if size.min_element() >= 0.4 * width || longest == thinnest {
        return mark(PropMarkKind::Grip, bounds.center(), Quat::IDENTITY);
    }
    let across = Vec3::ONE - longest - thinnest;
    let turn = Quat::from_mat3(&Mat3::from_cols(longest.cross(across), longest, across));
    mark(PropMarkKind::Grip, bounds.center() - across * 0.42 * width, turn)
}

/// A prop in slices along its length, from the end that its widest slice is nearer to.
struct Profile {
    bounds: Bounds,
    /// The way that the slices run.
    axis: Vec3,
    slices: [Option<Bounds>; SLICES],
    widest: usize,
}

impl Profile {
    fn of(model: &Model, bounds: Bounds, axis: Vec3) -> Self {
        let length = bounds.size().dot(axis);
        let mut slices: [Option<Bounds>; SLICES] = [None; SLICES];
        for part in &model.parts {
            let points = model.deform(part, &model.rest.world, &model.rest_weights);
            for corners in model.meshes[part.mesh].indices.as_chunks::<3>().0 {
                // Along the edges too, since a shaft may have no vertex between its ends.
                let edges =
                    [0, 1, 2].map(|corner| [corner, (corner + 1) % 3].map(|corner| points[corners[corner] as usize]));
                for [from, to] in edges {
                    let steps = ((to - from).dot(axis).abs() / length * 2.0 * SLICES as f32).ceil().max(1.0);
                    for point in (0..steps as usize).map(|step| from.lerp(to, step as f32 / steps)) {
                        let share = (point - bounds.min).dot(axis) / length;
                        let slice = &mut slices[((share * SLICES as f32) as usize).min(SLICES - 1)];
                        *slice = Some(slice.map_or(Bounds::point(point), |slice| slice.union(Bounds::point(point))));
                    }
                }
            }
        }
        let mut profile = Self { bounds, axis, slices, widest: 0 };
        profile.widest = (0..SLICES).max_by(|a, b| profile.girth(*a).total_cmp(&profile.girth(*b))).unwrap_or(0);
        if profile.widest >= SLICES / 2 {
            profile.slices.reverse();
            (profile.axis, profile.widest) = (-axis, SLICES - 1 - profile.widest);
        }
        profile
    }

    fn girth(&self, slice: usize) -> f32 {
        self.slices[slice].map_or(0.0, |slice| (slice.size() * (Vec3::ONE - self.axis.abs())).max_element())
    }

    fn is_thin(&self, slice: usize) -> bool {
        self.girth(slice) < 0.5 * self.girth(self.widest)
    }

    /// Games' weapons are modelled round their grip, so an origin on the shaft is one, unless it is at an end or the middle.
    /// Gives the point and the way that the thumb points, which is along the longer part.
    fn held_at_the_origin(&self) -> Option<(Vec3, Vec3)> {
        let from_the_middle = -self.bounds.center().dot(self.axis) / self.bounds.size().max_element();
        let slice = self.slices.get(((from_the_middle + 0.5) * SLICES as f32) as usize).copied().flatten()?;
        let is_inside = (slice.min.cmple(Vec3::ZERO) & slice.max.cmpge(Vec3::ZERO)) | self.axis.cmpne(Vec3::ZERO);
        ((0.1..0.45).contains(&from_the_middle.abs()) && is_inside.all())
            .then(|| (Vec3::ZERO, -self.axis * from_the_middle.signum()))
    }

    /// The same for any other: behind a guard, far from a head, or else in the middle. `metres` is its length in the scene.
    fn held_by_its_shape(&self, metres: f32) -> (Vec3, Vec3) {
        let widest = self.widest;
        let is_a_guard = (0..widest).any(|slice| self.is_thin(slice))
            && (widest + 2..SLICES).all(|slice| self.girth(slice) < 0.75 * self.girth(widest))
            && (self.is_thin(widest + 2) || widest > 1);
        let (slice, thumb) = if is_a_guard {
            (widest / 2, self.axis)
        } else if metres > 0.25 && (SLICES - 4..SLICES).all(|slice| self.is_thin(slice)) {
            (if metres > 1.1 && self.is_thin(SLICES / 2) { SLICES / 2 } else { SLICES - 3 }, -self.axis)
        } else {
            (SLICES / 2, self.axis.abs())
        };
        (self.slices[slice].unwrap_or(self.bounds).center(), thumb)
    }
}
