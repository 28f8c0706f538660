//! Turns the outlines of Recast's regions into joined triangles.
//!
//! rerecast has a step for this, but it paves over a region's holes, such as pillars, and one bad outline fails the whole
//! mesh. A constrained Delaunay triangulation does neither.

use std::collections::{BTreeMap, HashMap};

use glam::{U16Vec3, Vec2, Vec3, Vec3Swizzles};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use pathfinding::prelude::bfs_reach;
use rerecast::{CompactHeightfield, ContourSet, RegionId};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::{Edge, Navigation, Polygon};
use crate::geometry::{from_vector, to_aabb};
use crate::model::Bounds;

/// A corner of an outline, in voxels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner(U16Vec3);

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.0.x.into(), self.0.z.into())
    }
}

impl Corner {
    fn level(self) -> Vec2 {
        self.0.as_vec3().xz()
    }
}

/// Each region's outer outline and those of its holes. Corners that regions share are made equal.
fn outlines_by_region(contours: &ContourSet, climb: u16) -> BTreeMap<u16, Vec<Vec<Corner>>> {
    let mut heights: HashMap<[u16; 2], Vec<u16>> = HashMap::new();
    let mut regions: BTreeMap<u16, Vec<Vec<Corner>>> = BTreeMap::new();
    for contour in &contours.contours {
        let outline = contour.vertices.iter().map(|(vertex, _)| {
            let known = heights.entry([vertex.x, vertex.z]).or_default();
            let height = known.iter().copied().find(|height| height.abs_diff(vertex.y) <= climb);
            known.extend(height.is_none().then_some(vertex.y));
            Corner(U16Vec3::new(vertex.x, height.unwrap_or(vertex.y), vertex.z))
        });
        regions.entry(contour.region.bits()).or_default().push(outline.collect());
    }
    regions
}

fn sides(outline: &[Corner]) -> impl Iterator<Item = (Corner, Corner)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// The triangles that fill a region, anticlockwise in the plane of X and Z.
fn triangulate(outlines: &[Vec<Corner>]) -> Vec<[Corner; 3]> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Corner>::new();
    let mut constraints = Vec::new();
    for (from, to) in outlines.iter().flat_map(|outline| sides(outline)) {
        constraints.extend(mesh.insert(from).ok().zip(mesh.insert(to).ok()));
    }
    for (from, to) in constraints {
        // Simplified outlines may cross by a voxel. The side that is left out then strays by no more than that.
        mesh.try_add_constraint(from, to);
    }
    let is_inside = |corners: &[Corner; 3]| {
        let middle = corners.iter().map(|corner| corner.level()).sum::<Vec2>() / 3.0;
        let crossings = outlines.iter().flat_map(|outline| sides(outline)).filter(|(from, to)| {
            let [from, to] = [from, to].map(|corner| corner.level());
            (from.y > middle.y) != (to.y > middle.y) && ((to - from).perp_dot(middle - from) > 0.0) == (to.y > from.y)
        });
        crossings.count() % 2 == 1
    };
    mesh.inner_faces().map(|face| face.vertices().map(|vertex| *vertex.data())).filter(is_inside).collect()
}

impl Navigation {
    /// A polygon that comes within `margin` of the area's edge may go on beyond it.
    pub(super) fn of_contours(contours: &ContourSet, voxels: &CompactHeightfield, margin: f32) -> Self {
        let mut triangles = Vec::new();
        for (region, outlines) in outlines_by_region(contours, voxels.walkable_climb) {
            triangles.extend(triangulate(&outlines).into_iter().map(|corners| (region, corners)));
        }
        let mut owners = HashMap::new();
        for (index, (_, corners)) in triangles.iter().enumerate() {
            owners.extend(sides(corners).map(|side| (side, index)));
        }

        let origin = from_vector(voxels.aabb.min);
        let place = |corner: Corner| {
            origin + corner.0.as_vec3() * Vec3::new(voxels.cell_size, voxels.cell_height, voxels.cell_size)
        };
        let polygon = |(index, (region, corners)): (usize, &(u16, [Corner; 3]))| {
            let edges = [0, 1, 2].map(|side| {
                let from = corners[side];
                let to = corners[(side + 1) % 3];
                // Where two claim one side, only one is joined, so that every opening leads both ways.
                let neighbour = owners.get(&(to, from)).copied().filter(|_| owners[&(from, to)] == index);
                Edge { from: place(from), to: place(to), neighbour }
            });
            let [a, b, c] = corners.map(|corner| Bounds::point(place(corner)));
            let mut polygon = Polygon { edges, relief: Vec::new(), bounds: a.union(b).union(c), island: usize::MAX };
            polygon.measure_relief(voxels, RegionId::from(*region));
            polygon
        };
        let mut polygons: Vec<Polygon> = triangles.iter().enumerate().map(polygon).collect();
        let inner = Bounds { min: origin, max: from_vector(voxels.aabb.max) }.grown(-margin);
        let open_islands = number_islands(&mut polygons, inner);
        let leaves = polygons.iter().map(|polygon| to_aabb(polygon.bounds)).enumerate();
        Self { hierarchy: Bvh::from_iter(BvhBuildStrategy::Binned, leaves), polygons, open_islands }
    }
}

/// Gives each polygon its island, and returns for each island whether it reaches out of a box's sides.
fn number_islands(polygons: &mut [Polygon], inner: Bounds) -> Vec<bool> {
    let reaches_out =
        |bounds: Bounds| bounds.min.xz().cmplt(inner.min.xz()).any() || bounds.max.xz().cmpgt(inner.max.xz()).any();
    let mut open_islands = Vec::new();
    for first in 0..polygons.len() {
        if polygons[first].island == usize::MAX {
            let neighbours = |&polygon: &usize| polygons[polygon].edges.iter().filter_map(|edge| edge.neighbour);
            let members: Vec<usize> = bfs_reach(first, neighbours).collect();
            for &member in &members {
                polygons[member].island = open_islands.len();
            }
            open_islands.push(members.iter().any(|&member| reaches_out(polygons[member].bounds)));
        }
    }
    open_islands
}

impl Polygon {
    /// Samples the heights of its region's voxels under it, and keeps them unless they lie in its plane.
    fn measure_relief(&mut self, voxels: &CompactHeightfield, region: RegionId) {
        /// Metres between samples, and by which one may stray from the plane.
        const SPACING: f32 = 0.25;
        const FLAT: f32 = 0.15;
        let origin = from_vector(voxels.aabb.min);
        let [first, last] =
            [self.bounds.min, self.bounds.max].map(|corner| ((corner - origin) / voxels.cell_size).as_u16vec3());
        let stride = (SPACING / voxels.cell_size).max(1.0) as usize;
        let mut samples: Vec<Vec3> = self.edges.iter().map(|edge| edge.from).collect();
        for z in (first.z..last.z).step_by(stride) {
            for x in (first.x..last.x).step_by(stride) {
                let place = origin.xz() + (Vec2::new(x.into(), z.into()) + 0.5) * voxels.cell_size;
                let cell =
                    voxels.get_cell_at(x, z).filter(|_| self.edges.iter().all(|edge| edge.side_of(place) >= 0.0));
                let mut spans = cell.into_iter().flat_map(|cell| &voxels.spans[cell.index_range()]);
                let height = spans
                    .find(|span| span.region == region)
                    .map(|span| origin.y + f32::from(span.y) * voxels.cell_height);
                samples.extend(height.map(|height| Vec3::new(place.x, height, place.y)));
            }
        }
        if samples.iter().any(|sample| (sample.y - self.plane_height(sample.xz())).abs() > FLAT) {
            self.bounds = samples.iter().fold(self.bounds, |bounds, sample| bounds.union(Bounds::point(*sample)));
            samples.sort_by(|a, b| a.x.total_cmp(&b.x));
            self.relief = samples;
        }
    }
}
