//! A model is a list of painted patches, in metres with +Y up.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::door::Door;
use crate::marks::Mark;
use crate::paint::{Paint, SurfacePoint};

/// A convex polygon that shows a part of its patch.
pub(crate) struct Polygon {
    /// The corners, anticlockwise, in fractions of the patch.
    pub(crate) corners: Vec<Vec2>,
    pub(crate) tint: Vec3,
    /// How far the polygon lies behind its patch, in metres.
    pub(crate) sunk: f32,
}

/// A grid of points. From its front, columns run to the right and rows upwards.
pub(crate) struct Patch {
    pub(crate) paint: Paint,
    /// Cells across and up.
    pub(crate) cells: [usize; 2],
    pub(crate) points: Vec<Vec3>,
    pub(crate) normals: Vec<Vec3>,
    pub(crate) size: Vec2,
    pub(crate) seed: i32,
    /// Polygons which, if there are any, are drawn in place of the grid.
    pub(crate) polygons: Vec<Polygon>,
    /// The patch's size in the atlas, where its distance is a poor guide to that.
    pub(crate) texels: Option<[usize; 2]>,
}

pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) fraction: Vec2,
    pub(crate) tint: Vec3,
}

impl Patch {
    fn blend(&self, values: &[Vec3], fraction: Vec2) -> Vec3 {
        let [across, up] = self.cells;
        let place = fraction * vec2(across as f32, up as f32);
        let column = (place.x as usize).min(across - 1);
        let row = (place.y as usize).min(up - 1);
        let in_row = |row: usize| {
            let first = row * (across + 1) + column;
            values[first].lerp(values[first + 1], place.x - column as f32)
        };
        in_row(row).lerp(in_row(row + 1), place.y - row as f32)
    }

    pub(crate) fn point_at(&self, fraction: Vec2) -> SurfacePoint {
        SurfacePoint {
            position: self.blend(&self.points, fraction),
            normal: self.blend(&self.normals, fraction).normalize_or(Vec3::Y),
            along: fraction * self.size,
            size: self.size,
            seed: self.seed,
        }
    }

    fn grid_triangles(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let [across, up] = self.cells;
        (0..across * up).flat_map(move |cell| {
            let low = cell + cell / across;
            let high = cell + cell / across + across + 1;
            [[low, low + 1, high + 1], [low, high + 1, high]]
        })
    }

    /// The vertices and triangles to draw, without triangles that have no area.
    pub(crate) fn mesh(&self) -> (Vec<Vertex>, Vec<[usize; 3]>) {
        let mut corners = Vec::new();
        let mut triangles = Vec::new();
        for polygon in &self.polygons {
            let first = corners.len();
            triangles.extend((2..polygon.corners.len()).map(|last| [first, first + last - 1, first + last]));
            corners.extend(polygon.corners.iter().map(|&fraction| {
                let surface = self.point_at(fraction);
                Vertex { position: surface.position - surface.normal * polygon.sunk, fraction, tint: polygon.tint }
            }));
        }
        if self.polygons.is_empty() {
            triangles.extend(self.grid_triangles());
            let fractions = fractions(self.cells);
            corners.extend(fractions.zip(&self.points).map(|(fraction, &position)| Vertex {
                position,
                fraction,
                tint: Vec3::ONE,
            }));
        }
        triangles.retain(|triangle| twice_area(triangle.map(|vertex| corners[vertex].position)).length() > 1e-8);
        (corners, triangles)
    }

    /// Points in one place share a normal, which closes seams and poles.
    fn smooth_normals(&self) -> Vec<Vec3> {
        let key = |point: Vec3| (point * 4000.0 + 0.37).floor().as_ivec3();
        let mut sums = HashMap::new();
        for triangle in self.grid_triangles() {
            let points = triangle.map(|vertex| self.points[vertex]);
            for point in points {
                *sums.entry(key(point)).or_insert(Vec3::ZERO) += twice_area(points);
            }
        }
        self.points.iter().map(|&point| sums[&key(point)].normalize_or(Vec3::Y)).collect()
    }
}

fn twice_area([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn fractions([across, up]: [usize; 2]) -> impl Iterator<Item = Vec2> {
    (0..=up).flat_map(move |row| {
        (0..=across).map(move |column| vec2(column as f32 / across as f32, row as f32 / up as f32))
    })
}

/// Adds something to a model, at the origin of the space being built in.
pub(crate) type BuildFn<Result = ()> = fn(&mut Model) -> Result;

pub(crate) struct Model {
    pub(crate) patches: Vec<Patch>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) door: Option<Door>,
    /// The transform from the space being built in to the model's.
    pub(crate) placement: Affine3A,
    /// A prop is seen close up and has no painted detail, so more of it is modelled.
    pub(crate) is_prop: bool,
    random: fastrand::Rng,
}

impl Model {
    pub(crate) fn new() -> Self {
        Self {
            patches: Vec::new(),
            marks: Vec::new(),
            door: None,
            placement: Affine3A::IDENTITY,
            is_prop: false,
            random: fastrand::Rng::with_seed(7),
        }
    }

    pub(crate) fn random_between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    pub(crate) fn random_choice<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    /// A random unit vector.
    pub(crate) fn random_direction(&mut self) -> Vec3 {
        let height = self.random_between(-1.0, 1.0);
        on_circle(self.random.f32(), (1.0 - height * height).sqrt(), height)
    }

    pub(crate) fn placed(&mut self, placement: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.placement;
        self.placement = outer * placement;
        build(self);
        self.placement = outer;
    }

    /// Builds at a place, turned from +Z towards +X.
    pub(crate) fn at(&mut self, place: Vec3, degrees: f32, build: impl FnOnce(&mut Self)) {
        self.scaled(place, degrees, 1.0, build);
    }

    pub(crate) fn scaled(&mut self, place: Vec3, degrees: f32, scale: f32, build: impl FnOnce(&mut Self)) {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        self.placed(Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, place), build);
    }

    /// Builds at a place, with +Y along `axis`.
    pub(crate) fn aimed(&mut self, place: Vec3, axis: Vec3, build: impl FnOnce(&mut Self)) {
        let turn = Quat::from_rotation_arc(Vec3::Y, axis.normalize());
        self.placed(Affine3A::from_rotation_translation(turn, place), build);
    }

    /// Adds a patch from its points, row by row.
    pub(crate) fn patch(
        &mut self,
        paint: Paint,
        cells: [usize; 2],
        points: impl IntoIterator<Item = Vec3>,
    ) -> &mut Patch {
        let points: Vec<Vec3> = points.into_iter().map(|point| self.placement.transform_point3(point)).collect();
        let [across, up] = cells;
        let length = |first: usize, stride: usize, steps: usize| -> f32 {
            (0..steps).map(|step| points[first + step * stride].distance(points[first + (step + 1) * stride])).sum()
        };
        let width = (0..=up).map(|row| length(row * (across + 1), 1, across)).fold(1e-4, f32::max);
        let size = vec2(width, length(across / 2, across + 1, up).max(1e-4));
        let index = self.patches.len();
        let seed = index as i32 % 997;
        let mut patch =
            Patch { paint, cells, points, normals: Vec::new(), size, seed, polygons: Vec::new(), texels: None };
        patch.normals = patch.smooth_normals();
        self.patches.push(patch);
        &mut self.patches[index]
    }

    /// Adds a patch from a function of the fractions across and up it.
    pub(crate) fn surface(&mut self, paint: Paint, cells: [usize; 2], point: impl Fn(f32, f32) -> Vec3) -> &mut Patch {
        self.patch(paint, cells, fractions(cells).map(|fraction| point(fraction.x, fraction.y)))
    }
}

/// A point on a circle about the Y axis, some turns from +Z towards +X.
pub(crate) fn on_circle(turns: f32, radius: f32, height: f32) -> Vec3 {
    let (sin, cos) = (turns.fract() * std::f32::consts::TAU).sin_cos();
    vec3(sin * radius, height, cos * radius)
}

/// A point at a height of zero.
pub(crate) fn on_ground(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}
