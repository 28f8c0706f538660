//! Readers of models, motions, pictures, sounds and the project: a module for each format.

mod audio;
pub mod baked;
mod bvh;
mod cube;
mod error;
mod fbx;
mod font;
pub mod gltf;
mod limits;
pub mod pictures;
pub mod plain_text;
pub mod project;
pub mod room;
mod timing;
mod vrm;

use std::path::Path;

use crate::audio::{Sound, Speech};
use crate::base::Progress;
use crate::model::{Clip, Image, Lut, Model, SourceFormat};

pub use baked::{VAT_VERSION, VatDescription};
pub use error::{Fault, Parsed};
pub use error::{FileError, describe_io_error};
pub use font::read_font;
pub use room::read_room;

/// How the names of Koma's and OpenVAT's descriptions of a vertex animation end. [`read_model`] reads those too.
pub const VAT_ENDINGS: [&str; 2] = [".vat.ron", "-remap_info.json"];

/// Reads and fully decodes a glTF, GLB, VRM, VRMA, FBX or BVH file, which is told by its content; or a vertex
/// animation or an OBJ sequence, which is told by its name.
pub fn read_model(path: &Path, progress: &Progress) -> Result<Model, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut model = match VAT_ENDINGS.map(|ending| name.ends_with(ending)) {
        [true, _] => baked::read_vat(&bytes, path, progress)?,
        [_, true] => baked::read_openvat(&bytes, path, progress)?,
        _ if name.ends_with(".obj") => baked::read_obj_sequence(path, progress)?,
        _ => parse_model(&bytes, path, progress)?,
    };
    if model.name.is_empty() {
        model.name = path.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches(".vat").into();
    }
    Ok(model)
}

/// Decodes a model held in memory. `path` names it in errors, and its folder holds any files that it refers to.
pub fn parse_model(bytes: &[u8], path: &Path, progress: &Progress) -> Result<Model, FileError> {
    let build = || -> Parsed<Model> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let is_called = |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let is_gltf = bytes.starts_with(b"glTF") || bytes.trim_ascii_start().starts_with(b"{");
        let mut model = if !is_gltf && (fbx::is_fbx(bytes) || is_called("fbx")) {
            fbx::import(bytes, folder, progress)?
        } else if !is_gltf && (bvh::is_bvh(bytes) || is_called("bvh")) {
            bvh::parse(&plain_text::decode(bytes))?
        } else {
            let file = gltf::File::open(bytes, folder)?;
            let mut model = gltf::import(&file, progress)?;
            limits::check(&model)?;
            model.linked_files = file.linked_files();
            vrm::extend(&file, &mut model)?;
            model
        };
        limits::check(&model)?;
        model.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if matches!(model.format, SourceFormat::Bvh | SourceFormat::Fbx) && !model.has_geometry() {
            model.clips.iter_mut().for_each(Clip::drop_calibration_frame);
        }
        if !model.format.is_vrm() {
            model.expressions = vrm::morphs_as_expressions(&model);
            model.guess_bones();
        }
        model.measure_windows();
        model.measure();
        progress.advance_to(1.0);
        Ok(model)
    };
    build().map_err(|fault| fault.in_file(path))
}

/// Reads a PNG, JPEG or WebP picture.
pub fn read_image(path: &Path) -> Result<Image, FileError> {
    read_file(path)
        .and_then(|bytes| pictures::decode(&bytes))
        .map(pictures::to_image)
        .map_err(|cause| FileError::new(path, cause))
}

/// Reads a `.cube` file, or a picture of tiles. The format is told by content.
pub fn read_lut(path: &Path) -> Result<Lut, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    let lut = match image::guess_format(&bytes) {
        Ok(_) => pictures::decode(&bytes).map_err(|cause| Fault::new("", cause)).and_then(pictures::to_lut),
        Err(_) => cube::parse(&plain_text::decode(&bytes)),
    };
    lut.map_err(|fault| fault.in_file(path))
}

/// Decodes and analyses a WAV, Ogg Vorbis, MP3 or FLAC file. The format is told by content.
pub fn read_sound(path: &Path, progress: &Progress) -> Result<Sound, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    audio::decode(bytes, progress).map_err(|fault| fault.in_file(path))
}

/// Reads phoneme labels or Rhubarb's JSON. The format is told by content.
pub fn read_timing(path: &Path) -> Result<Speech, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    timing::parse(&plain_text::decode(&bytes)).map_err(|fault| fault.in_file(path))
}

/// Reads an ordinary file. A device or a pipe is refused, as reading one might never end.
pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let metadata = std::fs::metadata(path).map_err(|error| describe_io_error(&error))?;
    if !metadata.is_file() {
        return Err(if metadata.is_dir() { "this is a folder, not a file" } else { "this is not a file" }.into());
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(format!(
            "the file has {} MB, and Koma reads up to {} MB",
            metadata.len().div_ceil(1 << 20),
            limits::FILE_BYTES >> 20
        ));
    }
    std::fs::read(path).map_err(|error| describe_io_error(&error))
}

/// The file that another names, looked for only in that one's own folder.
fn beside(path: &Path, name: &str) -> std::path::PathBuf {
    path.with_file_name(name.rsplit(['/', '\\', ':']).next().unwrap_or_default())
}
