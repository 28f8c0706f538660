//! The output of Blender's OpenVAT add-on: `NAME-remap_info.json`, with `NAME_vat`'s texture and mesh beside it.
//!
//! A vertex's second UV is its texel in the first frame, and each later frame is one row down. Offsets and normals are in
//! Blender's axes. Normals are in `NAME_vnrm`, in the texture's lower half, or absent.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Texels;
use crate::base::{Message, ToMessage};
use crate::formats::{FileError, ModelFile, ParseError, SourceEntry, messages, plain_text, read_model};
use crate::model::{BakeLimits, Clip, Model, SurfacePoint, Vat, VatLayout};

#[derive(Deserialize)]
struct Info {
    #[serde(rename = "os-remap")]
    remap: Remap,
    #[serde(default)]
    animations: BTreeMap<String, Animation>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Remap {
    min: Vec3,
    max: Vec3,
    frames: usize,
}

/// Frames are counted from one, and include the last.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Animation {
    start_frame: usize,
    end_frame: usize,
    framerate: f32,
    looping: bool,
}

fn from_blender(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.z, -vector.y)
}

pub(in crate::formats) fn read(file: &ModelFile) -> Result<Model, FileError> {
    let ModelFile { bytes, path, source, progress } = *file;
    let refuse = |place: Message, cause: Message| ParseError::at(place, cause).in_file(path);
    let Info { remap, mut animations } = serde_json::from_str(&plain_text::decode(bytes))
        .map_err(|error| FileError::new(path, Message::verbatim(error)))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.rsplit_once("-remap_info").map_or(&*name, |(stem, _)| stem);
    let find = |endings: &[&str]| {
        let mut candidates = endings.iter().map(|ending| path.with_file_name(format!("{stem}{ending}")));
        candidates.find(|file| matches!(source.entry(file), Ok(SourceEntry::File { .. })))
    };
    let need = |endings: &[&str]| {
        find(endings).ok_or_else(|| FileError::new(path, messages::openvat_file_missing(stem, &endings.join(" or "))))
    };
    let mesh_file = need(&[".glb", "_vat.glb", ".gltf", "_vat.gltf", ".fbx", "_vat.fbx"])?;
    let texture_file = need(&["_vat.png", "_vat.exr"])?;
    let still = read_model(source, &mesh_file, progress)?;
    let texture = Texels::read(source, &texture_file)?;
    let normals_file = find(&["_vnrm.png", "_vnrm.exr"]);
    let separate = normals_file
        .as_deref()
        .map(|file| Texels::read(source, file))
        .transpose()?
        .filter(|normals| normals.size == texture.size);
    let mesh = still
        .flattened(&still.points(&still.world_transforms(&still.rest_pose(), Default::default()), &still.rest_weights));
    // A mesh that had no UVs of its animation has the add-on's as its first set.
    let set = usize::from(mesh.vertices.iter().any(|vertex| vertex.uvs[1] != Vec2::ZERO));
    let size = Vec2::from(texture.size.map(|side| side as f32));
    let texels: Vec<[usize; 2]> =
        mesh.vertices.iter().map(|vertex| (vertex.uvs[set] * size).to_array().map(|place| place as usize)).collect();
    let [width, height] = texture.size;
    let rows = texels.iter().map(|[_, row]| row.saturating_add(remap.frames)).max().unwrap_or(0);
    if rows > height || texels.iter().any(|&[column, row]| column >= width || !row.is_multiple_of(remap.frames)) {
        let held = width * (height / remap.frames.max(1));
        let cause = messages::openvat_uvs_do_not_fit(texels.len(), held, remap.frames);
        return Err(FileError::new(path, cause));
    }
    let lower = |[x, y]: [usize; 2]| texture.at([x, y + height / 2]) * 2.0 - 1.0;
    let is_packed = rows <= height / 2
        && texels.iter().filter(|texel| (lower(**texel).length() - 1.0).abs() < 0.1).count() * 2 > texels.len();
    // A float texture may hold the offsets themselves.
    let is_remapped =
        texture.values[..rows * width].iter().all(|value| value.min_element() > -0.01 && value.max_element() < 1.01);
    let frame = |frame: usize| {
        let point = |(vertex, [x, y]): (&crate::model::Vertex, &[usize; 2])| -> SurfacePoint {
            let texel = [*x, y + frame];
            let offset =
                if is_remapped { remap.min + texture.at(texel) * (remap.max - remap.min) } else { texture.at(texel) };
            let normal = separate
                .as_ref()
                .map(|normals| normals.at(texel) * 2.0 - 1.0)
                .or_else(|| is_packed.then(|| lower(texel)));
            SurfacePoint::new(
                vertex.position + from_blender(offset),
                from_blender(normal.unwrap_or_default()).normalize_or_zero(),
            )
        };
        let mut points: Vec<SurfacePoint> = mesh.vertices.iter().zip(&texels).map(point).collect();
        mesh.fill_normals(&mut points);
        points
    };
    if animations.is_empty() {
        animations
            .insert(stem.into(), Animation { start_frame: 1, end_frame: remap.frames, framerate: 24.0, looping: true });
    }
    let mut animations: Vec<_> = animations.into_iter().collect();
    let mut clips = Vec::new();
    animations.sort_by_key(|(_, animation)| animation.start_frame);
    for (name, animation) in animations {
        let first = animation.start_frame.saturating_sub(1);
        let end = animation.end_frame.min(remap.frames);
        if first >= end || animation.framerate <= 0.0 {
            return Err(refuse(messages::animation_named(&name), messages::openvat_bad_range(remap.frames)));
        }
        let layout = VatLayout::new(texels.len(), end - first + usize::from(animation.looping), BakeLimits::default());
        let frames = || (first..end).chain(animation.looping.then_some(first)).map(frame).collect::<Vec<_>>();
        let vat = layout.and_then(|layout| Vat::of_frames(layout, animation.framerate, animation.looping, &frames()));
        clips.push(Clip::of_vat(
            &name,
            vat.map_err(|error| refuse(messages::animation_named(&name), error.to_message()))?,
        ));
    }
    let linked_files: Vec<PathBuf> = [mesh_file, texture_file].into_iter().chain(normals_file).collect();
    Ok(Model { clips, linked_files, ..Model::of_mesh(stem, mesh, still.materials, still.images) })
}
