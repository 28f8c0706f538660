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

use super::guard::write_error;
use super::{FileError, WriteGuard};

/// Writes all the files or, if one cannot be written, none. Returns the last one's path.
fn write_together(folder: &Path, files: &[(String, Vec<u8>)], guard: &WriteGuard) -> Result<PathBuf, FileError> {
    let mut started = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        let file = guard.create(&path)?;
        file.file().write_all(bytes).map_err(|error| write_error(&path, &error))?;
        started.push((file, path));
    }
    let mut last = PathBuf::new();
    for (file, path) in started {
        file.commit().map_err(|error| write_error(&path, &error))?;
        last = path;
    }
    Ok(last)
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
