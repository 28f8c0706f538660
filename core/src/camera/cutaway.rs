//! Fits a cutaway to a set: a thing that its plane passes through is kept or removed whole, and the floor is carried on.
//!
//! A thing is a group of a mesh's pieces that touch, as a barrel's staves and hoops do. The room's shell is left to the plane.

use glam::Vec3;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};

use crate::frame::{Cutaway, Figure, FittedCutaway, FloorExtension, ThingFate, TriangleRun};
use crate::geometry::{Blocking, MeshPieces, Owner, Solids, to_aabb, to_vector};
use crate::model::Bounds;

/// Metres. A piece that is this large two ways is a wall, a floor or a ceiling, and one that is this long is a beam.
const SHELL_WIDTH: f32 = 1.8;
const SHELL_LENGTH: f32 = 4.5;
/// Metres into the room. Pieces that touch all the way to here are a heap or a wall of bricks, and not one thing.
const DEEPEST_THING: f32 = 3.0;
/// Metres within which pieces touch.
const CONTACT: f32 = 0.005;
/// The share of its depth that a thing may have beyond the plane and be kept.
const MOST_BEYOND: f32 = 0.35;
/// Metres by which what is kept beyond the plane misses every line of sight.
const SIGHT_ROOM: f32 = 0.25;
/// Metres under a cutaway's floor within which a level surface is part of that floor.
const FLOOR_THICKNESS: f32 = 0.1;

/// A line along which the camera must see.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SightLine {
    pub(crate) eye: Vec3,
    pub(crate) seen: Vec3,
}

/// A piece of one part, or several pieces, in the world.
#[derive(Clone, Copy)]
struct Extent {
    bounds: Bounds,
    /// The least and the most of its [`Cutaway::depth`].
    inmost: f32,
    outmost: f32,
}

/// A piece near the plane that is no part of the shell.
struct LoosePiece {
    part: usize,
    /// Its index among its mesh's pieces.
    index: usize,
    extent: Extent,
}

impl Extent {
    fn union(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            inmost: self.inmost.min(other.inmost),
            outmost: self.outmost.max(other.outmost),
        }
    }

    fn is_sliced(self) -> bool {
        self.inmost < 0.0 && self.outmost > 0.0
    }

    fn is_in_the_way(self, line: &SightLine) -> bool {
        let ray = Ray::new(to_vector(line.eye), to_vector(line.seen - line.eye));
        self.outmost > 0.0 && to_aabb(self.bounds.grown(SIGHT_ROOM)).intersects_local_ray(&ray, 1.0)
    }
}

/// `pieces` are those of the scenery's meshes. The first of `sight_lines` is to the shot's subject.
pub(crate) fn fit_cutaway(
    cutaway: Cutaway,
    scenery: &Figure,
    pieces: &[MeshPieces],
    solids: &Solids,
    sight_lines: &[SightLine],
) -> FittedCutaway {
    let model = &scenery.model;
    let mut loose = Vec::new();
    let mut floor_runs = Vec::new();
    let mut floor_depth: f32 = 0.0;
    for (part_index, part) in model.parts.iter().enumerate() {
        let positions = model.deform(part, &scenery.world, &scenery.weights);
        let mesh_pieces = &pieces[part.mesh];
        let mut extents: Vec<Option<Extent>> = vec![None; mesh_pieces.bounds.len()];
        for (triangle, indices) in model.meshes[part.mesh].indices.as_chunks::<3>().0.iter().enumerate() {
            let corners = indices.map(|index| positions[index as usize]);
            let [a, b, c] = corners.map(|corner| {
                let depth = cutaway.depth(corner);
                Extent { bounds: Bounds::point(corner), inmost: depth, outmost: depth }
            });
            let extent = a.union(b).union(c);
            let of_piece = &mut extents[mesh_pieces.of_triangles[triangle]];
            *of_piece = Some(of_piece.map_or(extent, |so_far| so_far.union(extent)));
            if extent.inmost < 0.0 && is_floor(corners, cutaway) {
                floor_depth = floor_depth.max(-extent.inmost);
                if !extends(floor_runs.last_mut(), part_index, triangle) {
                    floor_runs.push(run_of(part_index, triangle));
                }
            }
        }
        let (scale, ..) = scenery.world[part.node].to_scale_rotation_translation();
        for (index, extent) in extents.into_iter().enumerate() {
            let is_near = |extent: &Extent| extent.outmost > -DEEPEST_THING && extent.inmost < DEEPEST_THING;
            if let Some(extent) = extent.filter(is_near)
                && extent.bounds.max.y > cutaway.floor
                && scenery.shows(part)
                && !is_shell(mesh_pieces.bounds[index].size() * scale.abs())
            {
                loose.push(LoosePiece { part: part_index, index, extent });
            }
        }
    }

    let fates = fates(&loose, sight_lines);
    let decided: Vec<(&LoosePiece, ThingFate)> =
        loose.iter().zip(fates).filter_map(|(piece, fate)| Some((piece, fate?))).collect();
    let mut things: Vec<(TriangleRun, ThingFate)> = Vec::new();
    for of_part in decided.chunk_by(|(a, _), (b, _)| a.part == b.part) {
        let part = of_part[0].0.part;
        for (triangle, piece) in pieces[model.parts[part].mesh].of_triangles.iter().enumerate() {
            let Ok(found) = of_part.binary_search_by_key(piece, |(loose, _)| loose.index) else { continue };
            let (_, fate) = of_part[found];
            let last = things.last_mut().filter(|(_, last_fate)| *last_fate == fate).map(|(run, _)| run);
            if !extends(last, part, triangle) {
                things.push((run_of(part, triangle), fate));
            }
        }
    }

    let farthest_eye = sight_lines.iter().map(|line| cutaway.depth(line.eye)).fold(0.0, f32::max);
    let is_wanted = floor_depth > 0.0 && sight_lines.first().is_some_and(|line| lacks_floor(cutaway, solids, line));
    let floor = is_wanted.then(|| FloorExtension { runs: floor_runs, stretch: (farthest_eye / floor_depth).max(1.0) });
    FittedCutaway { cutaway, model: model.clone(), things, floor }
}

fn run_of(part: usize, triangle: usize) -> TriangleRun {
    let first = 3 * triangle as u32;
    TriangleRun { part, indices: first..first + 3 }
}

/// Adds a triangle to a run if it comes next, and says whether it did.
fn extends(run: Option<&mut TriangleRun>, part: usize, triangle: usize) -> bool {
    let Some(run) = run.filter(|run| run.part == part && run.indices.end as usize == 3 * triangle) else {
        return false;
    };
    run.indices.end += 3;
    true
}

fn is_shell(size: Vec3) -> bool {
    let middle = size.element_sum() - size.min_element() - size.max_element();
    middle >= SHELL_WIDTH || size.max_element() >= SHELL_LENGTH
}

fn is_floor([a, b, c]: [Vec3; 3], cutaway: Cutaway) -> bool {
    [a, b, c].iter().all(|corner| (0.0..FLOOR_THICKNESS).contains(&(cutaway.floor - corner.y)))
        && (b - a).cross(c - a).normalize_or_zero().y.abs() > 0.5
}

/// Whether the subject's floor ends at a cut wall. Indoors it does, whatever ground lies outside.
fn lacks_floor(cutaway: Cutaway, solids: &Solids, line: &SightLine) -> bool {
    let is_indoors = solids.cast_ray(line.seen, Vec3::Y, f32::MAX, Blocking::Bodies).is_some();
    let has_ground = |share: f32| {
        let ground = solids.ground(line.seen.lerp(line.eye, share).with_y(cutaway.floor));
        ground.is_some_and(|ground| ground.owner != Owner::Floor)
    };
    cutaway.normal.y.abs() < 0.5 && (is_indoors || ![0.25, 0.5, 0.75].into_iter().all(has_ground))
}

/// For each piece, what becomes of it. `None` for one that is left to the plane, which does not slice it.
fn fates(loose: &[LoosePiece], sight_lines: &[SightLine]) -> Vec<Option<ThingFate>> {
    let leaves = loose.iter().map(|piece| to_aabb(piece.extent.bounds)).enumerate();
    let hierarchy = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    let mut is_taken = vec![false; loose.len()];
    // Adds to a thing every piece that touches it, in turn, and that `joins`.
    let grow = |thing: &mut Vec<usize>, is_taken: &mut [bool], joins: &dyn Fn(Extent) -> bool| {
        let mut next = 0;
        while let Some(&member) = thing.get(next) {
            let reach = to_aabb(loose[member].extent.bounds.grown(CONTACT));
            for other in hierarchy.intersect_aabb(&reach).map(|other| other as usize) {
                if !is_taken[other] && joins(loose[other].extent) {
                    is_taken[other] = true;
                    thing.push(other);
                }
            }
            next += 1;
        }
    };
    let extent_of =
        |thing: &[usize]| thing.iter().fold(loose[thing[0]].extent, |all, &piece| all.union(loose[piece].extent));
    let fate_of = |thing: &[usize]| {
        let whole = extent_of(thing);
        let is_in_the_way = |&piece: &usize| sight_lines.iter().any(|line| loose[piece].extent.is_in_the_way(line));
        let is_kept = whole.outmost < MOST_BEYOND * (whole.outmost - whole.inmost) && !thing.iter().any(is_in_the_way);
        if is_kept { ThingFate::Kept } else { ThingFate::Removed }
    };

    let mut fates = vec![None; loose.len()];
    for first in 0..loose.len() {
        if is_taken[first] || !loose[first].extent.is_sliced() {
            continue;
        }
        is_taken[first] = true;
        let mut thing = vec![first];
        grow(&mut thing, &mut is_taken, &|extent| extent.inmost < 0.0);
        let whole = extent_of(&thing);
        if whole.inmost < -DEEPEST_THING {
            for piece in thing.into_iter().filter(|&piece| loose[piece].extent.is_sliced()) {
                fates[piece] = Some(fate_of(&[piece]));
            }
            continue;
        }
        // Beyond the plane it has its own far legs, but not the curtain that it brushes.
        let room = whole.bounds.grown(0.08);
        grow(&mut thing, &mut is_taken, &|extent| room.union(extent.bounds) == room);
        let fate = fate_of(&thing);
        for piece in thing {
            fates[piece] = Some(fate);
        }
    }
    fates
}
