//! Koma's vertex animations: `NAME.vat.ron`, which names a mesh and two textures.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Texels;

use crate::formats::{Fault, FileError, ModelFile, plain_text, read_model};
use crate::model::{Accuracy, Clip, Layout, Limits, Mesh, Model, Point, Vat, Vertex};

/// The version of `.vat.ron` that this build writes, and the newest that it reads.
pub const VAT_VERSION: u32 = 1;

/// What a `.vat.ron` file holds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Description")]
pub struct VatDescription {
    pub version: u32,
    pub name: String,
    pub mesh: String,
    pub positions: String,
    pub normals: String,
    pub vertices: usize,
    pub frames: usize,
    pub width: usize,
    pub rate: f32,
    pub loops: bool,
    pub offsets: [Vec3; 2],
    pub bounds: [Vec3; 2],
    #[serde(default)]
    pub error: Accuracy,
}

#[derive(Deserialize)]
#[serde(rename = "Description")]
struct Versioned {
    version: u32,
}

fn describe(bytes: &[u8]) -> Result<(VatDescription, Layout), Fault> {
    let text = plain_text::decode(bytes);
    if let Ok(Versioned { version: version @ 2.. }) = ron::from_str(&text) {
        return Err(Fault::new(
            "version",
            format!("it is {version}, and this Koma reads up to {VAT_VERSION}; update Koma"),
        ));
    }
    let own: VatDescription =
        ron::from_str(&text).map_err(|error| Fault::new(format!("line {}", error.span.start.line), error.code))?;
    let mut layout =
        Layout::new(own.vertices, own.frames, Limits::with_side(1 << 15)).map_err(|error| Fault::new("", error))?;
    layout.width = own.width;
    match (own.rate > 0.0 && own.rate.is_finite(), (1..=own.vertices).contains(&own.width)) {
        (false, _) => Err(Fault::new("rate", "it must be more than zero")),
        (_, false) => Err(Fault::new("width", "it must be from one to the number of vertices")),
        _ if [&own.mesh, &own.positions, &own.normals]
            .iter()
            .any(|name| name.contains(['/', '\\']) || name.ends_with(".ron")) =>
        {
            Err(Fault::new("", "its mesh and its textures must be files beside it"))
        }
        _ => Ok((own, layout)),
    }
}

pub(in crate::formats) fn read(file: &ModelFile) -> Result<Model, FileError> {
    let ModelFile { bytes, path, source, progress } = *file;
    let (own, layout) = describe(bytes).map_err(|fault| fault.in_file(path))?;
    let files = [&own.mesh, &own.positions, &own.normals].map(|name| crate::formats::beside(path, name));
    let (still, positions, normals) =
        (read_model(source, &files[0], progress)?, Texels::read(source, &files[1])?, Texels::read(source, &files[2])?);
    let size = layout.size().map(|side| side as usize);
    if let Some((name, [width, height])) =
        [(&own.positions, positions.size), (&own.normals, normals.size)].into_iter().find(|own| own.1 != size)
    {
        let cause = format!(
            "it is {width}x{height}, and {} vertices for {} frames need {}x{}",
            own.vertices, own.frames, size[0], size[1]
        );
        return Err(Fault::new(name, cause).in_file(path));
    }
    let rest = still.points(&still.world_transforms(&still.rest_pose(), Default::default()), &still.rest_weights);
    let mesh =
        in_column_order(&still.flattened(&rest), layout).map_err(|cause| Fault::new(&own.mesh, cause).in_file(path))?;
    let frame = |frame: usize| {
        let point = |(index, vertex): (usize, &Vertex)| -> Point {
            let offset = own.offsets[0] + positions.at(layout.texel(index, frame)) * (own.offsets[1] - own.offsets[0]);
            [vertex.position + offset, (normals.at(layout.texel(index, frame)) * 2.0 - 1.0).normalize_or(Vec3::Y)]
        };
        mesh.vertices.iter().enumerate().map(point).collect()
    };
    let frames: Vec<Vec<Point>> = (0..layout.frames).map(frame).collect();
    let vat = Vat::of_frames(layout, (own.rate, own.loops), &frames).map_err(|error| FileError::new(path, error))?;
    let clips = vec![Clip::of_vat(&own.name, Vat { accuracy: own.error, ..vat })];
    Ok(Model { clips, linked_files: files.into(), ..Model::of_mesh("", mesh, still.materials, still.images) })
}

/// Other programs reorder and split vertices, so each is put where its second UV says.
fn in_column_order(mesh: &Mesh, layout: Layout) -> Result<Mesh, String> {
    let size = Vec2::from(layout.size().map(|side| side as f32));
    let column = |vertex: &Vertex| {
        let texel = (vertex.uvs[1] * size).as_uvec2();
        (texel.y as usize).saturating_mul(layout.width).saturating_add(texel.x as usize)
    };
    let (mut ordered, columns): (_, Vec<usize>) = (mesh.clone(), mesh.vertices.iter().map(column).collect());
    // A vertex that no triangle uses is not in the file. Texels are read at their middles.
    let is_off = |vertex: &Vertex| ((vertex.uvs[1] * size).fract() - 0.5).abs().max_element() > 0.05;
    if columns.iter().any(|own| *own >= layout.vertices) || mesh.vertices.iter().any(is_off) {
        let counts = format!(
            "the mesh has {} vertices, and the textures were baked for {}",
            mesh.vertices.len(),
            layout.vertices
        );
        return Err(format!("{counts}; its second UV set does not name their columns"));
    }
    ordered.vertices = vec![mesh.vertices.first().copied().ok_or("it has no mesh")?; layout.vertices];
    mesh.vertices.iter().zip(&columns).for_each(|(vertex, column)| ordered.vertices[*column] = *vertex);
    ordered.indices.iter_mut().for_each(|index| *index = columns[*index as usize] as u32);
    Ok(ordered)
}
