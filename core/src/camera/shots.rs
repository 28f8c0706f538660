//! Solves a shot that is given by intent. It is done as the scene plays, so the shot survives recasting.

use glam::{Quat, Vec2, Vec3};

use super::framing::{Depth, FILL, frame_aside};
use super::subject_bounds;
use crate::animation::face::Landmarks;
use crate::document::{Camera, Framing, ShotKind, ShotSize};
use crate::frame::Figure;
use crate::model::Bounds;

/// Where the two stand across an over-the-shoulder shot, each on their own side, in half widths of the picture.
const FAR_SIDE: f32 = 0.26;
const NEAR_SIDE: f32 = 0.62;
/// The tangent of the widest angle between an over-the-shoulder camera and the line between the two.
const MOST_OFF_THE_LINE: f32 = 0.5;

/// What a camera needs to know of one actor, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotSubject {
    /// What each [`ShotSize`] shows of the actor.
    parts: [Bounds; ShotSize::ALL.len()],
    head: Bounds,
    /// The way that the actor faces: level, and of unit length.
    facing: Vec3,
    is_prop: bool,
}

impl ShotSubject {
    pub(crate) fn of(figure: &Figure, face: Option<Landmarks>) -> Self {
        let mut parts = std::array::from_fn(|index| subject_bounds(ShotSize::ALL[index], figure));
        if let Some((face, head)) = face.and_then(|face| Some((face, *figure.world.get(face.node)?))) {
            let features = Bounds { min: Vec3::new(-1.7, face.mouth - 0.5, -0.2), max: Vec3::new(1.7, 1.2, 0.0) };
            let features = features.transformed(head * face.from_node.inverse());
            parts[ShotSize::ExtremeCloseUp as usize] = features;
            // In a tall picture a close shot would rather lose the sides of wide hair than be no closer than a medium one.
            for (size, faces) in [(ShotSize::CloseUp, 0.75), (ShotSize::Bust, 1.0)] {
                let part: &mut Bounds = &mut parts[size as usize];
                let reach = Vec3::splat(faces * features.size().with_y(0.0).length()).with_y(f32::MAX);
                part.min = part.min.max(features.center() - reach);
                part.max = part.max.min(features.center() + reach);
            }
        }
        Self {
            parts,
            head: figure.model.head_bounds(&figure.world).unwrap_or_else(|| figure.bounds()),
            facing: level(figure.placement.transform_vector3(Vec3::Z)),
            is_prop: false,
        }
    }

    /// A thing with no face. Each size shows more of what is round it, as it would show more of a body.
    pub(crate) fn of_prop(figure: &Figure) -> Self {
        let whole = figure.bounds();
        let part = |size: ShotSize| match size {
            ShotSize::ExtremeCloseUp => {
                Bounds { min: whole.min + 0.15 * whole.size(), max: whole.max - 0.15 * whole.size() }
            }
            ShotSize::CloseUp => whole.grown(0.02),
            ShotSize::Bust => whole.grown(0.08),
            ShotSize::Medium => whole.grown(0.18),
            ShotSize::Knee => whole.grown(0.3),
            ShotSize::Full => whole.grown(0.45),
            ShotSize::Wide => whole.grown(1.0 + 0.4 * whole.size().max_element()),
        };
        let facing = level(figure.placement.transform_vector3(Vec3::Z));
        Self { parts: std::array::from_fn(|index| part(ShotSize::ALL[index])), head: whole, facing, is_prop: true }
    }

    #[must_use]
    pub(crate) fn moved(self, by: Vec3) -> Self {
        let moved = |bounds: Bounds| Bounds { min: bounds.min + by, max: bounds.max + by };
        Self { parts: self.parts.map(moved), head: moved(self.head), ..self }
    }

    /// The same after sitting down or standing up, which leaves the feet where they are.
    #[must_use]
    pub(crate) fn raised(self, metres: f32) -> Self {
        let mut raised = self.moved(Vec3::Y * metres);
        for size in [ShotSize::Full, ShotSize::Wide] {
            raised.parts[size as usize].min.y = self.parts[size as usize].min.y.min(raised.parts[size as usize].max.y);
        }
        raised
    }

    /// The same with room to stand up in, except in a close shot, which may be left.
    #[must_use]
    pub(crate) fn with_headroom(mut self, metres: f32) -> Self {
        // Whoever gets up also steps clear of the seat.
        let step = if metres > 0.0 { 0.3 * self.parts[ShotSize::Full as usize].size().y } else { 0.0 };
        let upright = self.moved(Vec3::Y * metres + self.facing * step);
        for (part, upright) in self.parts.iter_mut().zip(upright.parts).skip(ShotSize::Medium as usize) {
            *part = part.union(upright);
        }
        self
    }

    /// The box round the eyes and the mouth, or the middle of a prop.
    pub(crate) fn features(&self) -> Bounds {
        self.parts[ShotSize::ExtremeCloseUp as usize]
    }

    pub(crate) fn face(&self) -> Vec3 {
        self.features().center()
    }

    fn head_radius(&self) -> f32 {
        (self.head.size().x.max(self.head.size().z) / 2.0).max(1e-3)
    }
}

fn level(direction: Vec3) -> Vec3 {
    direction.with_y(0.0).normalize_or(Vec3::Z)
}

/// A direction, carried round and up by a framing's side and height.
fn swung(direction: Vec3, framing: &Framing) -> Vec3 {
    let turned = Quat::from_rotation_y(framing.side.to_radians()) * level(direction);
    let rise =
        (direction.normalize_or(Vec3::Z).y.clamp(-1.0, 1.0).asin() + framing.height.to_radians()).clamp(-1.5, 1.5);
    turned * rise.cos() + Vec3::Y * rise.sin()
}

/// The direction square to the line between two actors. It is the same side whichever is named first, so reverse shots
/// match: the one that they are turned towards, or else the front of the stage.
fn open_side(first: &ShotSubject, second: &ShotSubject, is_crossed: bool) -> Vec3 {
    let square = level(second.head.center() - first.head.center()).cross(Vec3::Y);
    let leaning = first.facing + second.facing + Vec3::new(0.01, 0.0, 0.5);
    if (square.dot(leaning) >= 0.0) != is_crossed { square } else { -square }
}

/// `subjects` are the subject's and then the partner's, or for a group everyone's. A shot that lacks its partner shows
/// the subject alone, and one that lacks them all is `None`. The lens and the roll are `placed`'s.
///
/// `lined_up` are the same actors as they stood when the shot was set up. They give its direction, so that a following
/// camera does not swing round when two pass each other.
pub(crate) fn solve(
    framing: &Framing,
    subjects: &[ShotSubject],
    lined_up: &[ShotSubject],
    depth: Depth,
    placed: &Camera,
    aspect: f32,
) -> Option<Camera> {
    let mut parts: Vec<Bounds> = subjects.iter().map(|subject| subject.parts[framing.size as usize]).collect();
    if framing.size == ShotSize::Full {
        // Some ground under the feet, where a subtitle hides nothing.
        let all = parts.iter().copied().reduce(Bounds::union)?;
        parts.push(Bounds::point(all.center() - Vec3::Y * 0.6 * all.size().y));
    }
    let fitted =
        |direction: Vec3| frame_aside(&parts, swung(direction, framing), placed.lens, aspect, framing.across, depth);
    let camera = match (framing.kind, lined_up) {
        (ShotKind::Free, _) | (_, []) => return None,
        (ShotKind::Group, _) => fitted(Vec3::Z),
        (ShotKind::TwoShot, [first, second]) => fitted(open_side(first, second, framing.crossed)),
        (ShotKind::OverShoulder, [far, near]) => {
            let camera = over_the_shoulder(framing, far, near, aspect);
            let moved = subjects[0].face() - far.face();
            Camera { position: camera.position + moved, target: camera.target + moved, ..camera }
        }
        (ShotKind::PointOfView, [_, _]) => {
            let seen = &subjects[0];
            let viewer = &subjects[1];
            // Just clear of the viewer's own face and hat.
            let towards = seen.face() - viewer.face();
            let part = parts[0];
            let clear = (1.2 * viewer.head_radius()).min(0.5 * towards.length());
            aimed(seen.face() + swung(-towards, framing) * (towards.length() - clear), part, framing.across, aspect)
        }
        (_, [only, ..]) => fitted(only.facing),
    };
    // Where a picture is taller than a close shot needs, most of what is spare goes to the body and not to the sky.
    let tops = parts.iter().flat_map(|part| part.corners()).filter_map(|corner| camera.view().project(corner, aspect));
    let spare = (FILL - tops.fold(0.0, |top: f32, place| top.max(place.y))).max(0.0);
    let is_past_a_shoulder = framing.kind == ShotKind::OverShoulder && subjects[0].is_prop;
    let share =
        if (ShotSize::CloseUp..ShotSize::Full).contains(&framing.size) && !is_past_a_shoulder { 0.6 } else { 0.0 };
    let drop = camera.view().rotation
        * Vec3::Y
        * share
        * spare
        * camera.view().half_extent(aspect).y
        * camera.position.distance(camera.target);
    let position = if framing.kind.solves_its_lens() { camera.position } else { camera.position - drop };
    let mut camera = Camera { position, target: camera.target - drop, roll: placed.roll, lens: camera.lens };
    if depth == Depth::Deep && framing.kind.solves_its_lens() {
        keep_in_picture(&mut camera, subjects[0].face(), aspect);
    }
    Some(camera).filter(|camera| (camera.position + camera.target + camera.lens).is_finite())
}

/// Turns a camera as little as keeps a point in its picture. From close by, no lens shows all of a body.
fn keep_in_picture(camera: &mut Camera, point: Vec3, aspect: f32) {
    let aimed_at = |share: f32| Camera { target: camera.target.lerp(point, share), ..camera.clone() };
    let shows =
        |camera: &Camera| camera.view().project(point, aspect).is_some_and(|place| place.abs().max_element() <= FILL);
    if let Some(turned) = (0..=32).map(|step| aimed_at(step as f32 / 32.0)).find(shows) {
        *camera = turned;
    }
}

/// A camera at a set place, with the lens that fits a box.
fn aimed(position: Vec3, part: Bounds, across: f32, aspect: f32) -> Camera {
    let mut camera = Camera { position, target: part.center(), ..Camera::default() };
    let view = camera.view();
    let distance = position.distance(part.center()).max(1e-3);
    let reach = view.half_extent(aspect) * distance * Vec2::new(FILL * (1.0 - across.abs()), FILL);
    let filled = part
        .corners()
        .map(|corner| ((view.rotation.inverse() * (corner - part.center())).truncate().abs() / reach).max_element());
    camera.lens = (camera.lens / filled.into_iter().fold(1e-3, f32::max)).clamp(8.0, 600.0);
    camera.target -= view.rotation * Vec3::X * across * camera.view().half_extent(aspect).x * distance;
    camera
}

fn over_the_shoulder(framing: &Framing, far: &ShotSubject, near: &ShotSubject, aspect: f32) -> Camera {
    let line = near.face() - far.face();
    let open = open_side(far, near, framing.crossed);
    let gap = line.with_y(0.0).length().max(1e-3);
    let part = far.parts[framing.size as usize];
    let behind = (7.0 * near.head_radius()).max(0.9 * gap);
    // A tall partner gives a high angle, but less so than their own eyes would.
    // A much taller one is looked past from high enough to keep their head in the picture.
    let past_the_head = (line.y - 1.5 * near.head_radius()) * (gap + behind) / gap;
    // A prop is looked at along a line that passes just under the chin, however low it lies.
    let past_the_shoulder = (near.head.min.y - far.face().y) * (gap + behind) / gap;
    let rise = if far.is_prop {
        past_the_shoulder.clamp(line.y.min(0.0), gap + behind)
    } else {
        (line.y * 1.2).max(past_the_head.min(gap + behind))
    };
    let on_the_line = level(line) * (gap + behind) + Vec3::Y * rise;
    // The camera steps to the open side, which leaves the partner on the other.
    let right = level(-line).cross(Vec3::Y);
    let across = (framing.across + FAR_SIDE * aspect.min(1.0) * right.dot(open).signum()).clamp(-0.7, 0.7);
    let half_width = aimed(far.face() + on_the_line, part, across, aspect).view().half_extent(aspect).x;
    // As tangents: the two are kept apart by their places in the picture, and by enough to leave the face clear.
    // Two who stand close are not parted so far that the shot turns into their profiles.
    let apart = ((FAR_SIDE + NEAR_SIDE) * half_width)
        .min(MOST_OFF_THE_LINE * gap / behind)
        .max(near.head_radius() / behind + 0.7 * far.head_radius() / (gap + behind));
    let offset = on_the_line + open * (apart * behind * (gap + behind) / gap).min(gap + behind);
    let position = far.face() + swung(offset, framing) * offset.length();
    let shown = if far.is_prop { with_its_viewer(part, near, position, across, aspect) } else { part };
    aimed(position, shown, across, aspect)
}

/// A prop's box, with as much round it as brings a viewer's head and shoulder into the picture. A lens that fitted a small
/// or a far thing would miss them.
fn with_its_viewer(part: Bounds, viewer: &ShotSubject, position: Vec3, across: f32, aspect: f32) -> Bounds {
    let shoulder = viewer.head.center() - Vec3::Y * 0.75 * viewer.head.size().y;
    let shows_the_viewer = |margin: f32| {
        let view = aimed(position, part.grown(margin), across, aspect).view();
        let is_shown = |point: Vec3| view.project(point, aspect).is_some_and(|place| place.abs().max_element() < FILL);
        is_shown(shoulder) && is_shown(viewer.face())
    };
    let mut margins = 0.0..0.4 * position.distance(part.center());
    for _ in 0..14 {
        let middle = f32::midpoint(margins.start, margins.end);
        margins = if shows_the_viewer(middle) { margins.start..middle } else { middle..margins.end };
    }
    part.grown(margins.end)
}
