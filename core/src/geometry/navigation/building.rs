//! Makes navigation meshes, by Recast's method: voxels, then regions, then their outlines.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, ConvexVolume, HeightfieldBuilder};

use super::Navigation;
use crate::geometry::solids::MIN_OBSTACLE_HEIGHT;
use crate::geometry::{BodySize, STEP_HEIGHT, Solids, to_vector};
use crate::model::Bounds;

/// A larger area gets larger cells. This many take about a second.
const MAX_CELLS: f32 = 640_000.0;
const CELL_HEIGHT: f32 = 0.05;
/// Metres. Bodies of nearly one size share a mesh.
const RADIUS_STEP: f32 = 0.05;
const HEIGHT_STEP: f32 = 0.1;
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
            // A voxel's worth is added for the rounding of the ceiling.
            height: ((body.headroom() + CELL_HEIGHT) / HEIGHT_STEP).ceil().max(5.0) * HEIGHT_STEP,
        };
        // There is no ground beyond the scenery, unless it is the plain one.
        let ground = self.bounds().filter(|_| self.floor.is_none()).map(|bounds| bounds.grown(0.5));
        let area =
            ground.map_or(area, |ground| Bounds { min: area.min.max(ground.min), max: area.max.min(ground.max) });
        let people = people.iter().filter(|person| area.grown(person.radius).overlaps(Bounds::point(person.feet)));
        let settings = MeshSettings { area, body, people: people.copied().collect() };
        self.meshes.get_or_build(settings, |settings| self.build(settings).unwrap_or_default())
    }

    /// `None` for an area of no size, or one with more regions than Recast's 16-bit indices can number.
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
        voxels.build_regions(0, cells_in(MIN_ISLAND_AREA), cells_in(4.0)).ok()?;
        let max_border = (MAX_BORDER_LENGTH / cell).max(8.0) as u16;
        let contours = voxels.build_contours(BORDER_ERROR, max_border, BuildContoursFlags::default());
        Some(Navigation::of_contours(&contours, &voxels, body.radius + 4.0 * cell))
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
            is_whole &= field.rasterize_triangle(corners.map(|corner| to_vector(corner).into()), kind, climb).is_ok();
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

        let mut voxels = field.into_compact(headroom, climb).ok().filter(|_| is_whole)?;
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
