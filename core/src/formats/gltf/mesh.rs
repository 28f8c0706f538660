//! Gathers a glTF mesh's primitives into one set of vertices.

use std::ops::Range;

use glam::Vec3;

use super::accessor::Table;
use super::file::{File, lookup};
use super::primitive::{PrimitiveReader, is_surface};
use super::schema;
use crate::formats::ParseResult;
use crate::model::{Bounds, Influences, Mesh, Morph, MorphDelta, Primitive, Vertex};

/// A primitive with no material gets the one after the file's own.
pub(super) fn read(file: &File, index: usize) -> ParseResult<Mesh> {
    let source = &file.root.meshes[index];
    let mut mesh = Mesh {
        influence_sets: source.primitives.iter().map(influence_sets).max().unwrap_or(0),
        morphs: named_morphs(source),
        ..Mesh::default()
    };
    // VRM exporters give every primitive of a mesh the same vertices, which are read once.
    let mut shared: Vec<(&schema::Primitive, Range<usize>)> = Vec::new();
    for (number, primitive) in source.primitives.iter().enumerate().filter(|(_, primitive)| is_surface(primitive)) {
        let reader = PrimitiveReader::new(file, primitive, format!("meshes[{index}].primitives[{number}]"))?;
        let vertices = match shared.iter().find(|(earlier, _)| same_vertices(earlier, primitive)) {
            Some((_, vertices)) => vertices.clone(),
            None => {
                let vertices = append_vertices(&reader, primitive, &mut mesh)?;
                shared.push((primitive, vertices.clone()));
                vertices
            }
        };
        let first = mesh.indices.len();
        mesh.indices.extend(reader.triangles(vertices.len())?.iter().map(|index| index + vertices.start as u32));
        let used = mesh.indices[first..].iter().map(|&index| mesh.vertices[index as usize].position);
        let Some(bounds) = Bounds::around(used) else { continue };
        let material = match primitive.material.0 {
            Some(material) => lookup(&file.root.materials, material, "material", &reader.place).map(|_| material)?,
            None => file.root.materials.len(),
        };
        mesh.primitives.push(Primitive {
            indices: first as u32..mesh.indices.len() as u32,
            material,
            flat: !has(primitive, "NORMAL"),
            has_vertex_alpha: mesh.indices[first..]
                .iter()
                .any(|&index| mesh.vertices[index as usize].color[3] < u16::MAX),
            center: bounds.center(),
        });
    }
    Ok(mesh)
}

fn has(primitive: &schema::Primitive, attribute: &str) -> bool {
    primitive.attributes.get(attribute).is_some_and(|link| link.0.is_some())
}

fn influence_sets(primitive: &schema::Primitive) -> usize {
    (0..)
        .take_while(|set| has(primitive, &format!("JOINTS_{set}")) && has(primitive, &format!("WEIGHTS_{set}")))
        .count()
}

fn same_vertices(a: &schema::Primitive, b: &schema::Primitive) -> bool {
    let offsets = |target: &schema::Target| (target.position, target.normal);
    a.extensions.draco.is_none()
        && b.extensions.draco.is_none()
        && a.attributes == b.attributes
        && a.targets.iter().map(offsets).eq(b.targets.iter().map(offsets))
}

/// VRM 0.x keeps the names on a primitive; everything else, on the mesh.
fn named_morphs(mesh: &schema::Mesh) -> Vec<Morph> {
    let mut extras = std::iter::once(&mesh.extras).chain(mesh.primitives.iter().map(|primitive| &primitive.extras));
    let names = extras.find_map(|extras| extras.get("targetNames")?.as_array());
    let name = |index: usize| names.and_then(|names| names.get(index)?.as_str()).unwrap_or_default().to_owned();
    let count = mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
    (0..count).map(|index| Morph { name: name(index), ..Morph::default() }).collect()
}

fn row<const N: usize>(table: Option<&Table>, index: usize, fill: f32) -> [f32; N] {
    table.map_or([fill; N], |table| table.row(index, fill))
}

fn append_vertices(
    reader: &PrimitiveReader,
    primitive: &schema::Primitive,
    mesh: &mut Mesh,
) -> ParseResult<Range<usize>> {
    let first = mesh.vertices.len();
    let Some(positions) = reader.positions()? else { return Ok(first..first) };
    let count = positions.len();
    let normals = reader.attribute("NORMAL", count)?;
    let colors = reader.attribute("COLOR_0", count)?;
    let uvs = [reader.attribute("TEXCOORD_0", count)?, reader.attribute("TEXCOORD_1", count)?];
    mesh.vertices.extend((0..count).map(|index| Vertex {
        position: positions.row(index, 0.0).into(),
        normal: Vec3::from(row(normals.as_ref(), index, 0.0)).normalize_or_zero(),
        uvs: [row(uvs[0].as_ref(), index, 0.0).into(), row(uvs[1].as_ref(), index, 0.0).into()],
        color: row(colors.as_ref(), index, 1.0).map(|channel| (channel * 65535.0).round() as u16),
    }));
    append_influences(reader, count, mesh)?;
    for (target, morph) in primitive.targets.iter().zip(&mut mesh.morphs) {
        let positions = reader.target(target.position, count)?;
        let normals = reader.target(target.normal, count)?;
        let delta = |index: usize| MorphDelta {
            position: row(positions.as_ref(), index, 0.0).into(),
            normal: row(normals.as_ref(), index, 0.0).into(),
        };
        let moves = |index: &usize| delta(*index) != MorphDelta::default();
        let (Some(from), Some(to)) = ((0..count).find(moves), (0..count).rfind(moves)) else { continue };
        if morph.deltas.is_empty() {
            morph.first_vertex = first + from;
        }
        morph.deltas.resize(first + from - morph.first_vertex, MorphDelta::default());
        morph.deltas.extend((from..=to).map(delta));
    }
    Ok(first..first + count)
}

fn append_influences(reader: &PrimitiveReader, vertices: usize, mesh: &mut Mesh) -> ParseResult<()> {
    let sets = mesh.influence_sets;
    if sets == 0 {
        return Ok(());
    }
    let mut influences = vec![Influences::default(); vertices * sets];
    for set in 0..sets {
        let joints = reader.attribute(&format!("JOINTS_{set}"), vertices)?;
        let weights = reader.attribute(&format!("WEIGHTS_{set}"), vertices)?;
        for (vertex, out) in influences.iter_mut().skip(set).step_by(sets).enumerate() {
            out.weights = row(weights.as_ref(), vertex, 0.0).map(|weight| weight.max(0.0));
            let joints: [f32; 4] = row(joints.as_ref(), vertex, 0.0);
            // Exporters leave anything in a slot that has no weight.
            out.joints = std::array::from_fn(|slot| if out.weights[slot] > 0.0 { joints[slot] as u16 } else { 0 });
        }
    }
    for vertex in influences.chunks_mut(sets) {
        let sum: f32 = vertex.iter().flat_map(|set| set.weights).sum();
        if sum > 0.0 {
            for set in vertex.iter_mut() {
                set.weights = set.weights.map(|weight| weight / sum);
            }
        } else {
            vertex[0].weights[0] = 1.0;
        }
    }
    mesh.influences.append(&mut influences);
    Ok(())
}

/// Some generators wind every triangle against its own normals, which would show the model's inside. A model with only
/// some such triangles is left alone: that is how an outline is modelled by hand.
pub(super) fn turn_right_side_out(meshes: &mut [Mesh]) {
    let is_inside_out = |mesh: &Mesh, primitive: &Primitive| {
        let triangles = mesh.indices_of(primitive).as_chunks::<3>().0;
        let (agreement, area) = triangles.iter().fold((0.0, 0.0), |(agreement, area), corners| {
            let [a, b, c] = corners.map(|index| mesh.vertices[index as usize]);
            let wound = (b.position - a.position).cross(c.position - a.position);
            (agreement + wound.dot(a.normal), area + wound.length())
        });
        agreement < -0.5 * area
    };
    if meshes.iter().all(|mesh| mesh.primitives.iter().all(|primitive| is_inside_out(mesh, primitive))) {
        for corners in meshes.iter_mut().flat_map(|mesh| mesh.indices.as_chunks_mut::<3>().0) {
            corners.swap(1, 2);
        }
    }
}
