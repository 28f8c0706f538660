//! Numbered OBJ files, as one mesh and its vertex animation at 24 frames a second.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3, Vec4};

use crate::formats::{AssetSource, FileError, ModelFile, beside, plain_text, read_file, read_image};
use crate::model::{Clip, Layout, Limits, Material, Mesh, Model, Point, TextureUse, Vat, Vertex};

/// A file's name without the digits at its end, and their number.
fn numbered(path: &Path) -> Option<(String, u64)> {
    let stem =
        path.file_stem().filter(|_| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("obj")))?.to_str()?;
    let name = stem.trim_end_matches(|own: char| own.is_ascii_digit());
    Some((name.into(), stem[name.len()..].parse().ok()?))
}

/// The files that differ from one only by their number, in order.
fn sequence(source: &dyn AssetSource, path: &Path) -> Vec<PathBuf> {
    let Some((name, _)) = numbered(path) else { return vec![path.into()] };
    let files = source.names_in(&path.with_file_name(".")).map(|name| path.with_file_name(name));
    let mut files: Vec<_> =
        files.filter_map(|own| Some((numbered(&own).filter(|own| own.0 == name)?.1, own))).collect();
    files.sort();
    files.into_iter().map(|(_, own)| own).collect()
}

fn load(source: &dyn AssetSource, path: &Path) -> Result<(Vec<tobj::Model>, Vec<tobj::Material>), FileError> {
    let text = |path: &Path| read_file(source, path).map(|own| plain_text::decode(&own).replace('\r', "\n"));
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let library = |name: &Path| {
        tobj::load_mtl_buf(&mut text(&beside(path, &name.to_string_lossy())).unwrap_or_default().as_bytes())
    };
    let read =
        tobj::load_obj_buf(&mut text(path).map_err(|cause| FileError::new(path, cause))?.as_bytes(), &options, library);
    let (models, materials) =
        read.map_err(|error| FileError::new(path, format!("this is not an OBJ file, or it is damaged ({error})")))?;
    Ok((models, materials.unwrap_or_default()))
}

/// Each corner of each triangle.
fn corners(models: &[tobj::Model]) -> Vec<(Point, Vec2)> {
    let own = models.iter().flat_map(|own| (0..own.mesh.indices.len()).map(move |corner| (&own.mesh, corner)));
    own.map(|(mesh, corner)| {
        let vector = |values: &[f32], indices: &[u32]| {
            Some(Vec3::from_slice(values.get(*indices.get(corner)? as usize * 3..)?.get(..3)?))
        };
        let uv = || {
            Some(Vec2::from_slice(mesh.texcoords.get(*mesh.texcoord_indices.get(corner)? as usize * 2..)?.get(..2)?))
        };
        let [position, normal] = [vector(&mesh.positions, &mesh.indices), vector(&mesh.normals, &mesh.normal_indices)]
            .map(Option::unwrap_or_default);
        ([position, normal.normalize_or_zero()], uv().map_or(Vec2::ZERO, |own| Vec2::new(own.x, 1.0 - own.y)))
    })
    .collect()
}

pub(in crate::formats) fn read(file: &ModelFile) -> Result<Model, FileError> {
    let ModelFile { path, source, progress, .. } = *file;
    let files = sequence(source, path);
    let (models, library) = load(source, files.first().map_or(path, PathBuf::as_path))?;
    let (mut mesh, mut known, mut samples, first) = (Mesh::default(), HashMap::new(), Vec::new(), corners(&models));
    for (index, own) in models.iter().enumerate().filter(|(_, own)| !own.mesh.indices.is_empty()) {
        for point in &own.mesh.indices {
            let (corner, (place, uv)) = (mesh.indices.len(), first[mesh.indices.len()]);
            let vertex = Vertex::new(place, uv, Vec4::ONE);
            mesh.indices.push(*known.entry((index, *point, bytemuck::bytes_of(&vertex).to_vec())).or_insert_with(
                || {
                    mesh.vertices.push(vertex);
                    samples.push(corner);
                    samples.len() as u32 - 1
                },
            ));
        }
        mesh.close_primitive(own.mesh.material_id.filter(|own| *own < library.len()).unwrap_or(library.len()));
    }
    let layout =
        Layout::new(samples.len(), files.len(), Limits::default()).map_err(|error| FileError::new(path, error))?;
    let count = |models: &[tobj::Model]| models.iter().map(|own| own.mesh.positions.len() / 3).sum::<usize>();
    let mut frames = Vec::new();
    for file in &files {
        progress.advance_to(frames.len() as f32 / files.len() as f32);
        let own = load(source, file)?.0;
        if progress.is_cancelled() {
            return Err(FileError::new(path, "loading was cancelled"));
        } else if !own.iter().map(|own| &own.mesh.indices).eq(models.iter().map(|own| &own.mesh.indices)) {
            let counts = format!("it has {} vertices, and the first frame has {}", count(&own), count(&models));
            return Err(FileError::new(
                file,
                format!("{counts}; every frame needs the same vertices and the same faces"),
            ));
        }
        let corners = corners(&own);
        let mut points: Vec<Point> = samples.iter().map(|own| corners[*own].0).collect();
        mesh.fill_normals(&mut points);
        frames.push(points);
    }
    let vat = Vat::of_frames(layout, (24.0, true), &frames).map_err(|error| FileError::new(path, error))?;
    mesh.vertices.iter_mut().zip(&vat.base).for_each(|(own, base)| own.normal = base[1]);
    let (mut materials, mut images, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for own in library.iter().chain([&tobj::Material::default()]) {
        let picture = own
            .diffuse_texture
            .as_ref()
            .map(|name| read_image(source, &beside(path, name)).map_err(|error| warnings.push(error.to_string())).ok());
        let mut material = Material {
            name: own.name.clone(),
            base_texture: picture.as_ref().map(|_| TextureUse::of(images.len())),
            ..Material::default()
        };
        material.colors.base = Vec3::from(own.diffuse.filter(|_| picture.is_none()).unwrap_or([1.0; 3])).extend(1.0);
        images.extend(picture.map(|read| read.map(Into::into)));
        materials.push(material);
    }
    let name = numbered(path).map(|own| own.0.trim_end_matches(['_', '-', '.', ' ']).to_owned()).unwrap_or_default();
    let clips = (files.len() > 1).then(|| Clip::of_vat("Sequence", vat)).into_iter().collect();
    let text = read_file(source, files.first().map_or(path, PathBuf::as_path)).unwrap_or_default();
    let libraries: Vec<PathBuf> = plain_text::decode(&text)
        .lines()
        .filter_map(|row| Some(beside(path, row.strip_prefix("mtllib")?.trim())))
        .collect();
    let textures = library.iter().filter_map(|own| Some(beside(path, own.diffuse_texture.as_ref()?)));
    let linked_files = files.into_iter().chain(libraries).chain(textures).collect();
    Ok(Model { clips, warnings, linked_files, ..Model::of_mesh(&name, mesh, materials, images) })
}
