//! Reading and writing files: a module for each format.

mod atomic;
mod cube;
mod error;
mod gltf;
mod pictures;
mod plain_text;
pub mod project;
mod vrm;

use std::path::Path;

pub use atomic::AtomicFile;
pub(crate) use error::{Fault, Parsed};
pub use error::{FileError, describe_io_error};

use crate::Progress;
use crate::look::Lut;
use crate::model::{Extents, Image, Model};

/// The extensions of the character and motion files that [`read_model`] reads.
pub const MODEL_EXTENSIONS: &[&str] = &["vrm", "glb", "gltf", "vrma"];

/// Reads and fully decodes a glTF, GLB, VRM or VRMA file. The format is told by content.
pub fn read_model(path: &Path, progress: &Progress) -> Result<Model, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    parse_model(&bytes, path, progress)
}

/// Decodes a model held in memory. `path` names it in errors, and its folder holds any files that it refers to.
pub fn parse_model(bytes: &[u8], path: &Path, progress: &Progress) -> Result<Model, FileError> {
    let build = || -> Parsed<Model> {
        let file = gltf::File::open(bytes, path.parent().unwrap_or(Path::new("")))?;
        let mut model = gltf::import(&file, progress)?;
        model.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        model.linked_files = file.linked_files();
        vrm::extend(&file, &mut model)?;
        model.extents = Extents::measure(&model);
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

/// Reads an ordinary file. A device or a pipe is refused, as reading one might never end.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let metadata = std::fs::metadata(path).map_err(|error| describe_io_error(&error))?;
    if !metadata.is_file() {
        return Err(if metadata.is_dir() { "this is a folder, not a file" } else { "this is not a file" }.into());
    }
    std::fs::read(path).map_err(|error| describe_io_error(&error))
}
