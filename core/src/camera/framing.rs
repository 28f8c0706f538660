//! Cameras solved from what a model really measures, so that a large head is not cropped.

use glam::{Vec2, Vec3};

use crate::base::View;
use crate::document::{Camera, ShotSize};
use crate::frame::Figure;
use crate::model::{Bone, Bounds};

/// The part of a figure that the shot shows. A figure with no head is shown whole.
pub fn subject_bounds(size: ShotSize, figure: &Figure) -> Bounds {
    let grown = |bounds: Bounds, by: f32| Bounds {
        min: bounds.center() - bounds.size() * by / 2.0,
        max: bounds.center() + bounds.size() * by / 2.0,
    };
    let head = figure.model.head_bounds(&figure.world).filter(|_| size < ShotSize::Full);
    let Some(head) = head else { return grown(figure.bounds(), if size == ShotSize::Wide { 2.0 } else { 1.0 }) };
    let with = |bones: &[Bone]| {
        let nodes = bones.iter().filter_map(|&bone| figure.model.bone(bone));
        nodes.fold(head, |bounds, node| bounds.union(Bounds::point(figure.world[node].translation.into())))
    };
    let torso = with(&[Bone::Hips, Bone::LeftUpperArm, Bone::RightUpperArm]);
    // Room under the chin for the collar, and for a subtitle.
    let collar = head.min.y - 0.25 * head.size().y;
    match size {
        ShotSize::ExtremeCloseUp => grown(Bounds { max: head.max - Vec3::Y * 0.2 * head.size().y, ..head }, 0.6),
        ShotSize::CloseUp => Bounds { min: head.min.with_y(collar), ..head },
        ShotSize::Bust => Bounds { min: torso.min.with_y(collar.midpoint(torso.min.y)), ..torso },
        ShotSize::Medium => torso,
        _ => torso.union(with(&[Bone::LeftLowerLeg, Bone::RightLowerLeg])),
    }
}

/// How much of the picture's width and height the subject may take.
pub(super) const FILL: f32 = 0.88;

/// A direction from which to film a figure's face: near its front, on the side that `current` points to.
pub fn three_quarter(figure: &Figure, current: Vec3) -> Vec3 {
    const MOST_OFF_FRONT: f32 = 0.3;
    let front = figure.placement.transform_vector3(Vec3::Z);
    let front = Vec2::new(front.z, front.x).normalize_or(Vec2::X);
    let current = Vec2::new(current.z, current.x);
    let side = front.perp_dot(current).atan2(front.dot(current)).clamp(-MOST_OFF_FRONT, MOST_OFF_FRONT);
    let toward = Vec2::from_angle(side).rotate(front);
    Vec3::new(toward.y, 0.0, toward.x)
}

/// A camera on one figure, from the side that `toward_camera` points to.
pub fn frame_figure(figure: &Figure, size: ShotSize, toward_camera: Vec3, aspect: f32) -> Camera {
    frame_bounds(&[subject_bounds(size, figure)], toward_camera, size.lens(), aspect)
}

/// A camera that shows every figure whole. `None` when there are none.
pub fn frame_group(figures: &[Figure], toward_camera: Vec3, aspect: f32) -> Option<Camera> {
    let mut subjects: Vec<Bounds> = figures.iter().map(Figure::bounds).collect();
    let all = subjects.iter().copied().reduce(Bounds::union)?;
    // Some ground under the feet, where a subtitle hides nothing.
    subjects.push(Bounds::point(all.center() - Vec3::Y * 0.6 * all.size().y));
    Some(frame_bounds(&subjects, toward_camera, ShotSize::Full.lens(), aspect))
}

/// The nearest camera that looks at the middle of the boxes and has all their corners in the picture.
pub fn frame_bounds(subjects: &[Bounds], toward_camera: Vec3, lens: f32, aspect: f32) -> Camera {
    frame_aside(subjects, toward_camera, lens, aspect, 0.0, Depth::Shallow)
}

/// How a group's depth is allowed for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The group is taken for one rounded thing, which suits a row.
    Shallow,
    /// Each is fitted at their own distance, so that the nearest is not cropped.
    Deep,
}

/// As [`frame_bounds`], with the boxes' middle at a place across the picture, from minus one to one.
pub(super) fn frame_aside(
    subjects: &[Bounds],
    toward_camera: Vec3,
    lens: f32,
    aspect: f32,
    across: f32,
    depth: Depth,
) -> Camera {
    let target = subjects.iter().copied().reduce(Bounds::union).map_or(Vec3::ZERO, Bounds::center);
    let back = toward_camera.normalize_or(Vec3::Z);
    let view = View::looking_at(back, Vec3::ZERO, 0.0, lens);
    let reach = view.half_extent(aspect) * Vec2::new(FILL * (1.0 - across.abs()), FILL);
    let needed = subjects.iter().flat_map(|bounds| bounds.corners().map(|corner| (bounds.center(), corner))).map(
        |(middle, corner)| {
            let nearer = if depth == Depth::Deep { back.dot(middle - target) } else { 0.0 };
            let local = view.rotation.inverse() * (corner - target);
            // A rounded subject does not fill its box's near corners, so only part of their depth is allowed for.
            (local.truncate().abs() / reach).max_element() + nearer + 0.3 * (local.z - nearer)
        },
    );
    let clear = subjects.iter().flat_map(|bounds| bounds.corners()).map(|corner| 1.2 * back.dot(corner - target));
    let distance = needed.chain(clear).fold(0.05, f32::max);
    let target = target - view.rotation * Vec3::X * across * view.half_extent(aspect).x * distance;
    Camera { position: target + back * distance, target, roll: 0.0, lens }
}
