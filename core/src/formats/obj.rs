//! Wavefront OBJ. One file is a still mesh, and numbered ones are its vertex animation at 24 frames a second.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3, Vec4};

use crate::base::ToMessage;
use crate::formats::{AssetSource, FileError, ModelFile, beside, messages, plain_text, read_file, read_image};
use crate::model::{BakeLimits, Clip, Material, Mesh, Model, SurfacePoint, TextureUse, Vat, VatLayout, Vertex};

/// A file's name without the digits at its end, and their number.
fn numbered(path: &Path) -> Option<(String, u64)> {
    let stem = path
        .file_stem()
        .filter(|_| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")))?
        .to_str()?;
    let name = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((name.into(), stem[name.len()..].parse().ok()?))
}

/// The files that differ from one only by their number, in order.
fn sequence(source: &dyn AssetSource, path: &Path) -> Vec<PathBuf> {
    let Some((name, _)) = numbered(path) else { return vec![path.into()] };
    let files = source.names_in(&path.with_file_name(".")).map(|name| path.with_file_name(name));
    let with_number = |file: PathBuf| {
        let (other_name, number) = numbered(&file)?;
        (other_name == name).then_some((number, file))
    };
    let mut files: Vec<(u64, PathBuf)> = files.filter_map(with_number).collect();
    files.sort();
    files.into_iter().map(|(_, file)| file).collect()
}

fn load(source: &dyn AssetSource, path: &Path) -> Result<(Vec<tobj::Model>, Vec<tobj::Material>), FileError> {
    let text = |path: &Path| read_file(source, path).map(|bytes| plain_text::decode(&bytes).replace('\r', "\n"));
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let library = |name: &Path| {
        tobj::load_mtl_buf(&mut text(&beside(path, &name.to_string_lossy())).unwrap_or_default().as_bytes())
    };
    let read =
        tobj::load_obj_buf(&mut text(path).map_err(|cause| FileError::new(path, cause))?.as_bytes(), &options, library);
    let (models, materials) = read.map_err(|error| FileError::new(path, messages::obj_damaged(&error.to_string())))?;
    Ok((models, materials.unwrap_or_default()))
}

/// One corner of a triangle, in one frame.
#[derive(Clone, Copy)]
struct Corner {
    point: SurfacePoint,
    uv: Vec2,
}

/// Each corner of each triangle.
fn corners(models: &[tobj::Model]) -> Vec<Corner> {
    let all = models.iter().flat_map(|model| (0..model.mesh.indices.len()).map(move |corner| (&model.mesh, corner)));
    all.map(|(mesh, corner)| {
        let vector = |values: &[f32], indices: &[u32]| {
            Some(Vec3::from_slice(values.get(*indices.get(corner)? as usize * 3..)?.get(..3)?))
        };
        let uv = || {
            Some(Vec2::from_slice(mesh.texcoords.get(*mesh.texcoord_indices.get(corner)? as usize * 2..)?.get(..2)?))
        };
        let [position, normal] = [vector(&mesh.positions, &mesh.indices), vector(&mesh.normals, &mesh.normal_indices)]
            .map(Option::unwrap_or_default);
        Corner {
            point: SurfacePoint::new(position, normal.normalize_or_zero()),
            uv: uv().map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, 1.0 - uv.y)),
        }
    })
    .collect()
}

pub(in crate::formats) fn read(file: &ModelFile) -> Result<Model, FileError> {
    let ModelFile { path, source, progress, .. } = *file;
    let files = sequence(source, path);
    let (models, library) = load(source, files.first().map_or(path, PathBuf::as_path))?;
    let first_corners = corners(&models);
    let mut mesh = Mesh::default();
    let mut known = HashMap::new();
    // For each vertex, the corner that tells where it is in every frame.
    let mut samples = Vec::new();
    for (index, object) in models.iter().enumerate().filter(|(_, object)| !object.mesh.indices.is_empty()) {
        for position_index in &object.mesh.indices {
            let corner = mesh.indices.len();
            let vertex = Vertex::new(first_corners[corner].point, first_corners[corner].uv, Vec4::ONE);
            let key = (index, *position_index, bytemuck::bytes_of(&vertex).to_vec());
            let vertex_index = *known.entry(key).or_insert(mesh.vertices.len());
            if vertex_index == mesh.vertices.len() {
                mesh.vertices.push(vertex);
                samples.push(corner);
            }
            mesh.indices.push(vertex_index as u32);
        }
        mesh.close_primitive(object.mesh.material_id.filter(|id| *id < library.len()).unwrap_or(library.len()));
    }
    let layout = VatLayout::new(samples.len(), files.len(), BakeLimits::default())
        .map_err(|error| FileError::new(path, error.to_message()))?;
    let count = |models: &[tobj::Model]| models.iter().map(|object| object.mesh.positions.len() / 3).sum::<usize>();
    let mut frames = Vec::new();
    for file in &files {
        progress.advance_to(frames.len() as f32 / files.len() as f32);
        let (objects, _) = load(source, file)?;
        if progress.is_cancelled() {
            return Err(FileError::new(path, messages::loading_cancelled()));
        } else if !objects
            .iter()
            .map(|object| &object.mesh.indices)
            .eq(models.iter().map(|object| &object.mesh.indices))
        {
            let counts = messages::obj_vertex_counts(count(&objects), count(&models));
            return Err(FileError::new(file, messages::obj_frames_differ(counts)));
        }
        let corners = corners(&objects);
        let mut points: Vec<SurfacePoint> = samples.iter().map(|&corner| corners[corner].point).collect();
        mesh.fill_normals(&mut points);
        frames.push(points);
    }
    let vat = Vat::of_frames(layout, 24.0, true, &frames).map_err(|error| FileError::new(path, error.to_message()))?;
    for (vertex, base) in mesh.vertices.iter_mut().zip(&vat.base) {
        vertex.normal = base.normal;
    }
    let mut materials = Vec::new();
    let mut images = Vec::new();
    let mut warnings = Vec::new();
    for stated in library.iter().chain([&tobj::Material::default()]) {
        let picture = stated.diffuse_texture.as_ref().map(|name| read_image(source, &beside(path, name)));
        if let Some(Err(error)) = &picture {
            warnings.push(error.to_message());
        }
        let mut material = Material {
            name: stated.name.clone(),
            base_texture: picture.as_ref().map(|_| TextureUse::of(images.len())),
            ..Material::default()
        };
        material.colors.base = Vec3::from(stated.diffuse.filter(|_| picture.is_none()).unwrap_or([1.0; 3])).extend(1.0);
        images.extend(picture.map(|read| read.ok().map(Into::into)));
        materials.push(material);
    }
    let name =
        numbered(path).map(|(name, _)| name.trim_end_matches(['_', '-', '.', ' ']).to_owned()).unwrap_or_default();
    let clips = (files.len() > 1).then(|| Clip::of_vat("Sequence", vat)).into_iter().collect();
    let text = read_file(source, files.first().map_or(path, PathBuf::as_path)).unwrap_or_default();
    let libraries: Vec<PathBuf> = plain_text::decode(&text)
        .lines()
        .filter_map(|row| Some(beside(path, row.strip_prefix("mtllib")?.trim())))
        .collect();
    let textures = library.iter().filter_map(|material| Some(beside(path, material.diffuse_texture.as_ref()?)));
    let linked_files = files.into_iter().chain(libraries).chain(textures).collect();
    Ok(Model { clips, warnings, linked_files, ..Model::of_mesh(&name, mesh, materials, images) })
}
