//! A figure as an ellipsoid for each of its joints, which tells quickly what it hides, hair and hats included.

use glam::{Affine3A, Mat3A, Vec2, Vec3};

use crate::base::View;
use crate::document::{Actor, Id};
use crate::frame::Figure;
use crate::model::Bounds;

/// How much larger than the one that fits in a joint's box its ellipsoid is, since limbs and heads are squarer than that.
const FULLNESS: f32 = 1.15;
/// The share of a figure's size under which a part, such as a finger, hides nothing.
const SMALLEST_PART: f32 = 0.03;

#[derive(Clone, Debug)]
pub(crate) struct Silhouette {
    parts: Vec<Ellipsoid>,
    whole: Ellipsoid,
    /// What must be seen of it: a face's features, or the middle of a prop.
    pub(crate) face: Bounds,
    /// The middle of the bottom of its box.
    pub(super) base: Vec3,
    /// The way that a face points. A prop has no front.
    pub(super) facing: Option<Vec3>,
    /// Whoever carries it, and whose hands may cover it.
    pub(super) holder: Option<Id<Actor>>,
}

/// A sphere of radius one, stretched.
#[derive(Clone, Copy, Debug)]
struct Ellipsoid {
    to_world: Affine3A,
    from_world: Affine3A,
}

impl Ellipsoid {
    fn in_box(bounds: Bounds, fullness: f32, transform: Affine3A) -> Self {
        // A flat part is given some thickness, so that it can be inverted.
        let radii = bounds.size().max(Vec3::splat(0.02 * bounds.size().max_element() + 1e-9)) * fullness / 2.0;
        let to_world = transform * Affine3A::from_translation(bounds.center()) * Affine3A::from_scale(radii);
        Self { to_world, from_world: to_world.inverse() }
    }

    /// How far a point is from the middle, where the surface is at one.
    fn depth(&self, point: Vec3) -> f32 {
        self.from_world.transform_point3(point).length()
    }

    /// The metres from a point to its surface, on the way to its middle.
    fn gap(&self, point: Vec3) -> f32 {
        point.distance(self.to_world.translation.into()) * (1.0 - 1.0 / self.depth(point).max(1e-6))
    }

    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let [from, to] = [from, to].map(|point| self.from_world.transform_point3(point));
        let share = (-from.dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        from.lerp(to, share).length_squared() < 1.0
    }

    /// The corners of its box in a picture, which runs from minus one to one. `None` behind the camera.
    fn in_picture(&self, view: &View, aspect: f32) -> Option<[Vec2; 2]> {
        let middle = view.rotation.inverse() * (Vec3::from(self.to_world.translation) - view.eye);
        let axes = Mat3A::from_quat(view.rotation.inverse()) * self.to_world.matrix3;
        let radii = Vec2::new(axes.row(0).length(), axes.row(1).length());
        let scale = view.half_extent(aspect) * -middle.z;
        (middle.z < 0.0).then(|| [(middle.truncate() - radii) / scale, (middle.truncate() + radii) / scale])
    }
}

impl Silhouette {
    pub(crate) fn of(figure: &Figure, face: Bounds, holder: Option<Id<Actor>>) -> Self {
        let bounds = figure.bounds();
        let is_large = |(node, part): &&(usize, Bounds)| {
            part.transformed(figure.world[*node]).size().max_element() > SMALLEST_PART * bounds.size().max_element()
        };
        let parts = figure.model.extents.by_node.iter().filter(is_large);
        Self {
            parts: parts.map(|(node, part)| Ellipsoid::in_box(*part, FULLNESS, figure.world[*node])).collect(),
            whole: Ellipsoid::in_box(bounds, 2.0, Affine3A::IDENTITY),
            face,
            base: bounds.center().with_y(bounds.min.y),
            facing: figure.model.humanoid.as_ref().and(figure.placement.transform_vector3(Vec3::Z).try_normalize()),
            holder,
        }
    }

    /// Whether a point is in it, or all but touches it.
    pub(super) fn contains(&self, point: Vec3) -> bool {
        self.whole.depth(point) < 1.0 && self.parts.iter().any(|part| part.depth(point) < 1.2)
    }

    /// About how many metres a point is from it, or `most` if it is no nearer than that.
    pub(super) fn gap(&self, point: Vec3, most: f32) -> f32 {
        if self.whole.gap(point) > most {
            return most;
        }
        self.parts.iter().map(|part| part.gap(point)).fold(most, f32::min)
    }

    /// The metres across what must be seen of it. A prop's box has empty corners, and its base is on something.
    pub(super) fn face_size(&self) -> f32 {
        if self.facing.is_some() { self.face.size().y } else { 0.5 * self.face.size().min_element() }
    }

    /// Whether it hides a point from an eye. If it `holds` what is there, the hand that does so is left out.
    pub(super) fn hides(&self, point: Vec3, eye: Vec3, holds: bool) -> bool {
        let is_in_the_way = |part: &Ellipsoid| part.blocks(eye, point) && !(holds && part.depth(point) < 3.0);
        self.whole.blocks(eye, point) && self.parts.iter().any(is_in_the_way)
    }

    /// For each of its parts that is in a picture, the middle of what is shown of that, in the world.
    pub(super) fn points_shown(&self, view: &View, aspect: f32) -> impl Iterator<Item = Vec3> {
        self.parts.iter().filter_map(move |part| {
            let [min, max] = part.in_picture(view, aspect)?;
            let min = min.max(Vec2::NEG_ONE);
            let max = max.min(Vec2::ONE);
            let distance = view.eye.distance(part.to_world.translation.into());
            min.cmplt(max).all().then(|| view.eye + view.ray(min.midpoint(max), aspect) * distance)
        })
    }

    /// The share of its width that is in a picture, at the heights that the picture shows.
    pub(super) fn share_shown(&self, view: &View, aspect: f32) -> f32 {
        let boxes = self.parts.iter().filter_map(|part| part.in_picture(view, aspect));
        let spans = boxes.filter(|[min, max]| min.y < 1.0 && max.y > -1.0).map(|[min, max]| (min.x, max.x));
        let whole = spans.reduce(|(left, right), (min, max)| (left.min(min), right.max(max)));
        whole.map_or(0.0, |(left, right)| (right.min(1.0) - left.max(-1.0)).max(0.0) / (right - left))
    }
}
