//! The project file, `NAME.koma.ron`.

pub(super) mod repair;
pub(super) mod text;

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::{AtomicFile, Fault, FileError, describe_io_error, read_file};
use crate::document::{AssetPath, Project};

/// The version of the format that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 1;
pub const EXTENSION: &str = "koma.ron";
/// Lies beside a project, and holds what need not be shared or kept.
const WORK_FOLDER: &str = ".koma";

/// Opens a project. Its assets are not read, so a missing one is no error.
pub fn load(path: &Path) -> Result<Project, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    let mut project = text::parse(&bytes).map_err(|fault| fault.in_file(path))?;
    let folder = folder_of(path).map_err(|error| FileError::new(path, describe_io_error(&error)))?;
    project.visit_assets(|_, asset| {
        if let AssetPath::File(file) = asset {
            *file = without_dots(&folder.join(&*file));
        }
    });
    repair::repair(&mut project);
    Ok(project)
}

/// Saves a project so that the file is always whole: the old one, which is also kept as a backup, or the new.
pub fn save(project: &Project, path: &Path) -> Result<(), FileError> {
    let failed = |error: io::Error| FileError::new(path, format!("could not save: {}", describe_io_error(&error)));
    let folder = folder_of(path).map_err(failed)?;
    let mut portable = project.clone();
    portable.format = FORMAT;
    portable.visit_assets(|_, asset| {
        // A file on another drive has no relative path.
        if let AssetPath::File(file) = asset
            && file.components().next() == folder.components().next()
            && let Some(relative) = pathdiff::diff_paths(&*file, &folder)
        {
            *file = relative;
        }
    });
    let content = text::print(&portable).map_err(|fault| fault.in_file(path))?;

    let old = read_file(path).ok();
    if let Some(format) = old.as_deref().and_then(text::format_of).filter(|&format| format > FORMAT) {
        let cause = format!("a newer Koma saved this file, in format {format}; choose another name so that it is kept");
        return Err(Fault::new("", cause).in_file(path));
    }
    let file = AtomicFile::create(path).map_err(failed)?;
    file.file().write_all(content.as_bytes()).map_err(failed)?;
    if let Some(old) = old.filter(|old| old != content.as_bytes()) {
        back_up(&old, &backup_path(path)).map_err(failed)?;
    }
    file.commit().map_err(failed)
}

/// Where the previous save of a project is kept.
pub fn backup_path(project: &Path) -> PathBuf {
    let mut name = project.file_name().unwrap_or_default().to_owned();
    name.push(".backup");
    project.with_file_name(WORK_FOLDER).join(name)
}

fn back_up(content: &[u8], path: &Path) -> io::Result<()> {
    let ignore = path.with_file_name(".gitignore");
    if !ignore.exists() {
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(ignore, "*\n")?;
    }
    let backup = AtomicFile::create(path)?;
    backup.file().write_all(content)?;
    backup.commit()
}

/// The real folder of the real file, in which `..` means what it seems to.
fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let file = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    dunce::canonicalize(file.parent().unwrap_or(&file))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = clean.pop(),
            other => clean.push(other),
        }
    }
    clean
}
