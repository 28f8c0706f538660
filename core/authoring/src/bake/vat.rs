//! Writes a vertex animation as `NAME.vat.ron`, a mesh and two textures.

use std::path::{Path, PathBuf};

use glam::Vec2;
use koma_core::formats::{FileError, VAT_VERSION, VatDescription, pictures, project};
use koma_core::model::{Model, Vat};

use super::{file_stem, write_together};
use crate::files::WriteGuard;
use crate::formats::gltf_writer;

/// Writes a bake of `model` into a folder, and returns its description's path. `name` is the animation's.
pub fn write_vat(
    model: &Model,
    name: &str,
    vat: &Vat,
    folder: &Path,
    guard: &WriteGuard,
) -> Result<PathBuf, FileError> {
    let stem = file_stem(&format!("{}-{name}", model.name));
    let layout = vat.layout;
    let [width, height] = vat.layout.size();
    let mut mesh = model.flattened(&vat.base);
    for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
        vertex.uvs[1] = (Vec2::from(layout.texel(index, 0).map(|coordinate| coordinate as f32)) + 0.5)
            / Vec2::new(width as f32, height as f32);
    }
    let positions = image::ImageBuffer::<image::Rgb<u16>, _>::from_raw(
        width,
        height,
        vat.positions.iter().flat_map(|texel| &texel[..3]).copied().collect(),
    );
    let normals =
        image::RgbImage::from_raw(width, height, vat.normals.iter().flat_map(|texel| &texel[..3]).copied().collect());
    let description = VatDescription {
        version: VAT_VERSION,
        name: name.into(),
        mesh: format!("{stem}.glb"),
        positions: format!("{stem}.positions.png"),
        normals: format!("{stem}.normals.png"),
        vertices: layout.vertices,
        frames: layout.frames,
        width: layout.width,
        rate: vat.rate,
        loops: vat.loops,
        offsets: [vat.range.min, vat.range.max],
        bounds: [vat.bounds.min, vat.bounds.max],
        error: vat.accuracy,
    };
    let text = project::text::print(&description).map_err(|fault| fault.in_file(folder))?;
    let files = [
        (description.mesh, gltf_writer::write(&mesh, model)),
        (description.positions, pictures::encode(&positions.unwrap_or_default().into())),
        (description.normals, pictures::encode(&normals.unwrap_or_default().into())),
        (format!("{stem}.vat.ron"), text.into()),
    ];
    write_together(folder, &files, guard)
}
