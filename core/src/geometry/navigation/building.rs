//! Makes navigation meshes, by Recast's method: voxels, then regions, then polygons.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, ConvexVolume, HeightfieldBuilder, PolygonNavmesh,
    RegionId,
};

use super::{Edge, Navigation, Polygon};
use crate::geometry::solids::MIN_OBSTACLE_HEIGHT;
use crate::geometry::{BodySize, STEP_HEIGHT, Solids, from_vector, to_aabb, to_vector};
use crate::model::Bounds;

/// A larger area gets larger cells. This many take about a second.
const MAX_CELLS: f32 = 640_000.0;
const CELL_HEIGHT: f32 = 0.05;
/// Metres. Bodies of nearly one size share a mesh.
const RADIUS_STEP: f32 = 0.05;
const HEIGHT_STEP: f32 = 0.25;
/// Cells by which a simplified border may stray from the voxels'.
const BORDER_ERROR: f32 = 0.9;
/// Metres. Shorter borders give polygons that follow uneven ground.
const MAX_BORDER_LENGTH: f32 = 4.0;
/// Square metres. A smaller island is the top of a post or a stool.
const MIN_ISLAND_AREA: f32 = 0.15;

/// Someone who is standing in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Obstacle {
    pub(crate) feet: Vec3,
    pub(crate) radius: f32,
}

#[derive(Clone, PartialEq)]
struct MeshSettings {
    area: Bounds,
    body: BodySize,
    people: Vec<Obstacle>,
}

impl Solids {
    /// Where a body can go within a box. The mesh is built at first use, and kept for a while.
    pub fn navigation(&self, area: Bounds, body: BodySize) -> Arc<Navigation> {
        self.navigation_among(area, body, &[])
    }

    pub(crate) fn navigation_among(&self, area: Bounds, body: BodySize, people: &[Obstacle]) -> Arc<Navigation> {
        let body = BodySize {
            radius: (body.radius / RADIUS_STEP).round().max(1.0) * RADIUS_STEP,
            // Hair and hats may brush a lintel.
            height: (body.height / HEIGHT_STEP).floor().max(2.0) * HEIGHT_STEP,
        };
        // There is no ground beyond the scenery, unless it is the plain one.
        let ground = self.bounds().filter(|_| self.floor.is_none()).map(|bounds| bounds.grown(0.5));
        let area =
            ground.map_or(area, |ground| Bounds { min: area.min.max(ground.min), max: area.max.min(ground.max) });
        let people = people.iter().filter(|person| area.grown(person.radius).overlaps(Bounds::point(person.feet)));
        let settings = MeshSettings { area, body, people: people.copied().collect() };
        self.meshes.get_or_build(settings, |settings| self.build(settings).unwrap_or_default())
    }

    /// `None` for an area of no size, or one with more detail than Recast's 16-bit indices can number.
    fn build(&self, settings: &MeshSettings) -> Option<Navigation> {
        let MeshSettings { area, body, .. } = *settings;
        let size = area.size();
        if !(size.is_finite() && size.min_element() > 0.0) {
            return None;
        }
        let cell = (size.x * size.z / MAX_CELLS).sqrt().max(body.radius / 4.0).max(size.xz().max_element() / 8000.0);
        let mut voxels = self.voxels(settings, cell)?;
        voxels.erode_walkable_area((body.radius / cell).round().max(1.0) as u16);
        voxels.build_distance_field();
        let cells_in = |square_metres: f32| (square_metres / (cell * cell)) as u16;
        voxels.build_regions(0, cells_in(MIN_ISLAND_AREA), cells_in(4.0)).inspect_err(|e| eprintln!("DBG {e}")).ok()?;
        let max_border = (MAX_BORDER_LENGTH / cell).max(8.0) as u16;
        let contours = voxels.build_contours(BORDER_ERROR, max_border, BuildContoursFlags::default());
        let mesh = contours.into_polygon_mesh(6).inspect_err(|e| eprintln!("DBG {e}")).ok()?;
        Some(Navigation::of_recast(&mesh, &voxels, body.radius + 4.0 * cell))
    }

    /// The tops of the voxels that have room over them, with those that cannot be stood on marked.
    fn voxels(&self, settings: &MeshSettings, cell: f32) -> Option<CompactHeightfield> {
        let MeshSettings { area, body, ref people } = *settings;
        let cell_height = CELL_HEIGHT.max(area.size().y / 8000.0);
        let aabb = Aabb3d { min: to_vector(area.min), max: to_vector(area.max) };
        let mut field = HeightfieldBuilder { aabb, cell_size: cell, cell_height }.build().ok()?;
        let climb = (STEP_HEIGHT / cell_height - 0.5) as u16;
        let headroom = (body.height / cell_height).ceil() as u16;
        let mut is_whole = true;
        let mut rasterize = |corners: [Vec3; 3], is_walkable: bool| {
            let kind = if is_walkable { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
            is_whole &= field.rasterize_triangle(corners.map(|corner| to_vector(corner).into()), kind, 1).is_ok();
        };
        self.visit_faces(area, &mut |piece, face| {
            if face.surface.is_solid && !piece.gives_way {
                rasterize(face.corners, face.is_walkable());
            }
        });
        if let Some(floor) = self.floor {
            let [a, b, _, _, c, d, _, _] = area.corners().map(|corner| corner.with_y(floor));
            rasterize([a, b, c], true);
            rasterize([b, c, d], true);
        }
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_ledge_spans(headroom, climb);
        field.filter_walkable_low_height_spans(headroom);

        let mut voxels =
            field.into_compact(headroom, climb).inspect_err(|e| eprintln!("DBG {e}")).ok().filter(|_| is_whole)?;
        let people = people.iter().map(|person| {
            let corner =
                |index: u8| glam::Quat::from_rotation_y(f32::from(index) * std::f32::consts::FRAC_PI_4) * Vec3::X;
            ((0..8).map(|index| person.feet + corner(index) * person.radius).collect(), person.feet.y)
        });
        let furniture = self.low_furniture().map(|bounds| {
            let [a, b, _, _, c, d, _, _] = bounds.corners();
            (vec![a, b, d, c], bounds.min.y)
        });
        for (outline, base) in people.chain(furniture) {
            voxels.mark_convex_poly_area(&ConvexVolume {
                vertices: outline.iter().map(|corner: &Vec3| corner.xz().to_array().into()).collect(),
                min_y: base - 2.0 * STEP_HEIGHT,
                max_y: base + 2.0 * STEP_HEIGHT,
                area: AreaType::NOT_WALKABLE,
            });
        }
        Some(voxels)
    }

    /// The boxes of props that are low enough to be taken for a step, but that people walk round.
    pub(in crate::geometry) fn low_furniture(&self) -> impl Iterator<Item = Bounds> {
        let small = self.props.iter().filter(|piece| piece.is_small && piece.is_solid());
        small
            .map(|piece| piece.bounds)
            .filter(|bounds| (MIN_OBSTACLE_HEIGHT..2.0 * STEP_HEIGHT).contains(&bounds.size().y))
    }
}

impl Navigation {
    /// A polygon that comes within `margin` of the area's edge may go on beyond it.
    fn of_recast(mesh: &PolygonNavmesh, voxels: &CompactHeightfield, margin: f32) -> Self {
        let origin = from_vector(mesh.aabb.min);
        let cell = Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size);
        let vertex = |index: u16| origin + from_vector(mesh.vertices[usize::from(index)].as_vec3()) * cell;
        let neighbours = mesh.polygon_neighbors.chunks(mesh.max_vertices_per_polygon.into());
        let mut polygons = Vec::new();
        for ((corners, neighbours), region) in mesh.polygons().zip(neighbours).zip(&mesh.regions) {
            let corners: Vec<Vec3> = corners.map(vertex).collect();
            // Recast winds them the other way.
            let edges = (0..corners.len()).rev().map(|index| Edge {
                from: corners[(index + 1) % corners.len()],
                to: corners[index],
                neighbour: Some(usize::from(neighbours[index])).filter(|&neighbour| neighbour < mesh.polygon_count()),
            });
            let mut polygon = Polygon {
                edges: edges.filter(|edge| edge.from.xz() != edge.to.xz()).collect(),
                bounds: Bounds::around(corners.iter().copied()).unwrap_or(Bounds::point(origin)),
                island: usize::MAX,
            };
            polygon.enclose_ground(voxels, *region);
            polygons.push(polygon);
        }

        let inner = Bounds { min: origin + margin, max: from_vector(mesh.aabb.max) - margin };
        let is_at_edge =
            |bounds: Bounds| bounds.min.xz().cmplt(inner.min.xz()).any() || bounds.max.xz().cmpgt(inner.max.xz()).any();
        let mut open_islands = Vec::new();
        for first in 0..polygons.len() {
            if polygons[first].island != usize::MAX {
                continue;
            }
            let neighbours = |&polygon: &usize| polygons[polygon].edges.iter().filter_map(|edge| edge.neighbour);
            let members: Vec<usize> = pathfinding::directed::bfs::bfs_reach(first, neighbours).collect();
            for &member in &members {
                polygons[member].island = open_islands.len();
            }
            open_islands.push(members.iter().any(|&member| is_at_edge(polygons[member].bounds)));
        }
        let leaves = polygons.iter().map(|polygon| to_aabb(polygon.bounds)).enumerate();
        Self { hierarchy: Bvh::from_iter(BvhBuildStrategy::Binned, leaves), polygons, open_islands }
    }
}

impl Polygon {
    /// Grows the polygon's box to the heights of its region's voxels under it.
    fn enclose_ground(&mut self, voxels: &CompactHeightfield, region: RegionId) {
        let origin = from_vector(voxels.aabb.min);
        let [first, last] =
            [self.bounds.min, self.bounds.max].map(|corner| ((corner - origin) / voxels.cell_size).as_u16vec3());
        for z in (first.z..last.z).step_by(3) {
            for x in (first.x..last.x).step_by(3) {
                let place = origin.xz() + glam::vec2(x.into(), z.into()) * voxels.cell_size;
                let Some(cell) = voxels.get_cell_at(x, z) else { continue };
                if self.edges.iter().any(|edge| edge.side_of(place) < 0.0) {
                    continue;
                }
                for span in voxels.spans[cell.index_range()].iter().filter(|span| span.region == region) {
                    let height = origin.y + f32::from(span.y) * voxels.cell_height;
                    self.bounds = self.bounds.union(Bounds::point(Vec3::new(place.x, height, place.y)));
                }
            }
        }
        // A voxel's top is above the surface that it holds.
        self.bounds.min.y -= 2.0 * voxels.cell_height;
    }
}
