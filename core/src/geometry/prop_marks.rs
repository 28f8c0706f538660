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

/// A long thing is held round its shaft: behind a guard, far from a head, or else in the middle. Any other is held upright, by
/// its edge if it is flat.
fn guess_grip(model: &Model, bounds: Bounds, scale: f32) -> PropMark {
    let size = bounds.size();
    let longest = Vec3::AXES[size.max_position()];
    let thinnest = Vec3::AXES[size.min_position()];
    let length = size.max_element();
    let width = size.element_sum() - length - size.min_element();
    if length < 2.6 * width || length * scale < 0.12 {
        let is_flat = size.min_element() < 0.4 * width && longest != thinnest;
        if !is_flat {
            return mark(PropMarkKind::Grip, bounds.center(), Quat::IDENTITY);
        }
        let across = Vec3::ONE - longest - thinnest;
        let turn = Quat::from_mat3(&Mat3::from_cols(longest.cross(across), longest, across));
        return mark(PropMarkKind::Grip, bounds.center() - across * 0.42 * width, turn);
    }

    let mut slices: [Option<Bounds>; SLICES] = [None; SLICES];
    for part in &model.parts {
        let points = model.deform(part, &model.rest.world, &model.rest_weights);
        for corners in model.meshes[part.mesh].indices.as_chunks::<3>().0 {
            // Along the edges too, since a shaft may have no vertex between its ends.
            let edges =
                [0, 1, 2].map(|corner| [corner, (corner + 1) % 3].map(|corner| points[corners[corner] as usize]));
            for [from, to] in edges {
                let steps = ((to - from).dot(longest).abs() / length * 2.0 * SLICES as f32).ceil().max(1.0);
                for point in (0..steps as usize).map(|step| from.lerp(to, step as f32 / steps)) {
                    let slice = &mut slices
                        [(((point - bounds.min).dot(longest) / length * SLICES as f32) as usize).min(SLICES - 1)];
                    *slice = Some(slice.map_or(Bounds::point(point), |slice| slice.union(Bounds::point(point))));
                }
            }
        }
    }
    let girth =
        |slice: &Option<Bounds>| slice.map_or(0.0, |slice| (slice.size() * (Vec3::ONE - longest)).max_element());
    let widest = (0..SLICES).max_by(|a, b| girth(&slices[*a]).total_cmp(&girth(&slices[*b]))).unwrap_or(0);
    // From here on, the widest slice is in the first half.
    let (widest, axis) = if widest < SLICES / 2 { (widest, longest) } else { (SLICES - 1 - widest, -longest) };
    if axis != longest {
        slices.reverse();
    }
    let is_thin = |slice: usize| girth(&slices[slice]) < 0.5 * girth(&slices[widest]);
    let is_a_guard = widest > 0
        && (0..widest).any(is_thin)
        && (widest + 2..SLICES).all(|slice| girth(&slices[slice]) < 0.75 * girth(&slices[widest]))
        && (is_thin(widest + 2) || widest > 1);
    let (slice, thumb) = if is_a_guard {
        (widest / 2, axis)
    } else if length * scale > 0.25 && (SLICES / 2..SLICES).all(is_thin) {
        (if length * scale > 1.1 { SLICES / 2 } else { SLICES - 3 }, -axis)
    } else {
        (SLICES / 2, longest)
    };
    mark(PropMarkKind::Grip, slices[slice].unwrap_or(bounds).center(), arc(Vec3::Y, thumb))
}
