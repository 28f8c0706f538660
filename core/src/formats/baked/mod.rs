//! What bakes are written as, and the vertex animations that are read: Koma's own, OpenVAT's and OBJ sequences.

mod imposter;
mod obj;
mod openvat;
mod vat;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use imposter::write_imposter;
pub(super) use obj::read as read_obj_sequence;
pub(super) use openvat::read as read_openvat;
pub(super) use vat::read as read_vat;
pub use vat::write_vat;

use super::{AtomicFile, FileError, describe_io_error};

/// Writes all the files or, if one cannot be written, none. Returns the last one's path.
fn write_together(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<PathBuf, FileError> {
    let failed = |path: &Path, error: std::io::Error| {
        FileError::new(path, format!("could not be written: {}", describe_io_error(&error)))
    };
    std::fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let start = |(name, bytes): &(String, Vec<u8>)| {
        let path = folder.join(name);
        let file = AtomicFile::create(&path).and_then(|own| own.file().write_all(bytes).map(|()| own));
        file.map_err(|error| failed(&path, error)).map(|own| (own, path))
    };
    let started: Vec<_> = files.iter().map(start).collect::<Result<_, _>>()?;
    started
        .into_iter()
        .try_fold(PathBuf::new(), |_, (file, path)| file.commit().map_err(|error| failed(&path, error)).map(|()| path))
}

fn file_stem(name: &str) -> String {
    super::file_stem(name, "bake")
}

/// A texture's texels as linear numbers, in reading order.
struct Texels {
    size: [usize; 2],
    values: Vec<glam::Vec3>,
}

impl Texels {
    fn read(path: &Path) -> Result<Self, FileError> {
        let picture = super::read_file(path)
            .and_then(|own| super::pictures::decode(&own))
            .map_err(|cause| FileError::new(path, cause))?;
        let size = [picture.width() as usize, picture.height() as usize];
        Ok(Self { size, values: picture.into_rgb32f().pixels().map(|own| own.0.into()).collect() })
    }

    fn at(&self, [x, y]: [usize; 2]) -> glam::Vec3 {
        self.values[y * self.size[0] + x]
    }
}
