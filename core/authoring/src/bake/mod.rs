//! Bakes for games: vertex animations, and the files that they and imposters are written as.

mod clip;
mod imposter;
mod vat;

use std::io::Write;
use std::path::{Path, PathBuf};

use koma_core::formats::FileError;

pub use clip::bake_clip;
pub use imposter::write_imposter;
pub use vat::write_vat;

use crate::files::{WriteGuard, write_error};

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
    crate::files::file_stem(name, "bake")
}
