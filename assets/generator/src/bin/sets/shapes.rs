//! The solids that models are put together from.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::model::{Model, Patch, Polygon, on_circle};
use crate::noise::noise;
use crate::paint::Paint;

impl Model {
    /// The number of sides to model: twice as many for a prop. Shapes with up to six sides are meant to look angular.
    fn rounded(&self, sides: usize) -> usize {
        if self.is_prop && sides > 6 { sides * 2 } else { sides }
    }

    /// A quad whose corners go anticlockwise from the lower left.
    pub(crate) fn quad(&mut self, paint: Paint, [a, b, c, d]: [Vec3; 4]) -> &mut Patch {
        self.patch(paint, [1, 1], [a, b, d, c])
    }

    /// A quad that is seen from both sides.
    pub(crate) fn sheet(&mut self, paint: Paint, [a, b, c, d]: [Vec3; 4]) {
        self.quad(paint, [a, b, c, d]);
        self.quad(paint, [b, a, d, c]);
    }

    /// A rectangle that faces +Z.
    pub(crate) fn panel(&mut self, paint: Paint, middle: Vec3, width: f32, height: f32) -> &mut Patch {
        self.surface(paint, [1, 1], |u, v| middle + vec3((u - 0.5) * width, (v - 0.5) * height, 0.0))
    }

    /// A panel with a round top.
    pub(crate) fn arch(&mut self, paint: Paint, middle: Vec3, width: f32, height: f32) {
        let rise = (width / 2.0 / height).min(0.6);
        let curve =
            (0..=8).map(|step| Vec2::from_angle(step as f32 / 8.0 * PI) * vec2(0.5, rise) + vec2(0.5, 1.0 - rise));
        self.panel(paint, middle, width, height).trim([Vec2::ZERO, Vec2::X].into_iter().chain(curve));
    }

    /// A round panel.
    pub(crate) fn disc(&mut self, paint: Paint, middle: Vec3, radius: f32) {
        let rim = (0..20).map(|step| Vec2::from_angle(step as f32 / 10.0 * PI) * 0.5 + 0.5);
        self.panel(paint, middle, radius * 2.0, radius * 2.0).trim(rim);
    }

    /// A box, from its middle and the right-handed vectors to three of its sides.
    fn cuboid(&mut self, paint: Paint, middle: Vec3, [x, y, z]: [Vec3; 3]) {
        for (right, up, out) in [(x, y, z), (-x, y, -z), (-z, y, x), (z, y, -x), (x, -z, y), (x, z, -y)] {
            self.quad(paint, [-right - up, right - up, right + up, up - right].map(|corner| middle + out + corner));
        }
    }

    pub(crate) fn block(&mut self, paint: Paint, middle: Vec3, size: [f32; 3]) {
        self.cuboid(paint, middle, Vec3::AXES.map(|axis| axis * Vec3::from(size) / 2.0));
    }

    /// A box between two points. Its width is level, and along X if it is upright.
    pub(crate) fn beam(&mut self, paint: Paint, from: Vec3, to: Vec3, [width, depth]: [f32; 2]) {
        let along = (to - from) / 2.0;
        let side = along.cross(Vec3::Y).normalize_or(Vec3::X);
        self.cuboid(paint, from + along, [side * width / 2.0, along, side.cross(along).normalize() * depth / 2.0]);
    }

    /// Turns an outline of radii and heights, from the bottom up, about the Y axis. Sharp bends stay sharp.
    pub(crate) fn lathe(&mut self, paint: Paint, sides: usize, outline: &[(f32, f32)]) {
        let sides = self.rounded(sides);
        let heading = |index: usize| (Vec2::from(outline[index + 1]) - Vec2::from(outline[index])).normalize();
        let mut first = 0;
        for last in 1..outline.len() {
            if last + 1 == outline.len() || heading(last - 1).dot(heading(last)) < 0.55 {
                let ring = |&(radius, height)| {
                    (0..=sides).map(move |side| on_circle(side as f32 / sides as f32, radius, height))
                };
                self.patch(paint, [sides, last - first], outline[first..=last].iter().flat_map(ring));
                first = last;
            }
        }
    }

    /// Turns an outline as [`Self::lathe`] does, but with flat sides, one of which faces +Z.
    pub(crate) fn faceted(&mut self, paint: Paint, sides: usize, outline: &[(f32, f32)]) {
        for pair in outline.windows(2) {
            for side in 0..sides {
                let corner = |offset: f32, end: usize| {
                    let (radius, height) = pair[end];
                    on_circle((side as f32 + offset) / sides as f32, radius, height)
                };
                self.quad(paint, [corner(0.5, 0), corner(1.5, 0), corner(1.5, 1), corner(0.5, 1)]);
            }
        }
    }

    /// A round limb through points, each with its radius.
    pub(crate) fn tube(&mut self, paint: Paint, sides: usize, path: &[(Vec3, f32)]) {
        let mut side = vec3(0.01, 0.02, -1.0);
        let mut points = Vec::new();
        for (index, &(middle, radius)) in path.iter().enumerate() {
            let (next, _) = path[(index + 1).min(path.len() - 1)];
            let (previous, _) = path[index.saturating_sub(1)];
            let heading = (next - previous).normalize();
            side = side.reject_from(heading).normalize();
            points.extend((0..=sides).map(|step| {
                let offset = on_circle(step as f32 / sides as f32, radius, 0.0);
                middle + side * offset.z + heading.cross(side) * offset.x
            }));
        }
        self.patch(paint, [sides, path.len() - 1], points);
    }

    /// A tube along a function from a fraction of its length to a point and a radius.
    pub(crate) fn curve(&mut self, paint: Paint, [sides, steps]: [usize; 2], sample: impl Fn(f32) -> (Vec3, f32)) {
        self.tube(paint, sides, &(0..=steps).map(|step| sample(step as f32 / steps as f32)).collect::<Vec<_>>());
    }

    /// An ellipsoid whose lumps are a fraction of its radii.
    pub(crate) fn ellipsoid(&mut self, paint: Paint, sides: usize, middle: Vec3, radii: Vec3, lumps: f32) {
        let sides = self.rounded(sides);
        let offset = self.random_direction() * 20.0;
        self.surface(paint, [sides, (sides / 2).max(3)], |u, v| {
            let out = on_circle(u, (v * PI).sin().max(0.0), -(v * PI).cos());
            middle + out * radii * (1.0 + lumps * noise(out * 1.7 + offset))
        });
    }

    pub(crate) fn ball(&mut self, paint: Paint, sides: usize, middle: Vec3, radius: f32) {
        self.ellipsoid(paint, sides, middle, Vec3::splat(radius), 0.0);
    }
}

impl Patch {
    /// Shows only a convex polygon, given anticlockwise in fractions of the patch.
    pub(crate) fn trim(&mut self, corners: impl IntoIterator<Item = Vec2>) {
        self.polygons.push(Polygon { corners: corners.into_iter().collect(), tint: Vec3::ONE, sunk: 0.0 });
    }
}

/// A point on the quadratic Bézier curve of three points.
pub(crate) fn bezier([from, through, to]: [Vec3; 3], fraction: f32) -> Vec3 {
    from.lerp(through, fraction).lerp(through.lerp(to, fraction), fraction)
}
