//! The project file, `NAME.koma.ron`.

mod backups;
mod format1;
mod relink;
pub(super) mod repair;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub use backups::{backup_path, is_a_backup};

use super::{AtomicFile, Fault, FileError, describe_io_error, read_file};
use crate::document::{AssetPath, Project};

/// The version of the format that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 2;
pub const EXTENSION: &str = "koma.ron";

/// Opens a project, and migrates one of an older format in memory. A missing asset is no error.
pub fn load(path: &Path) -> Result<Project, FileError> {
    let bytes = read_file(path).map_err(|cause| FileError::new(path, cause))?;
    let mut project = text::parse(&bytes).map_err(|fault| fault.in_file(path))?;
    let folder = folder_of(path).map_err(|error| FileError::new(path, describe_io_error(&error)))?;
    project.visit_paths(|asset| {
        if let AssetPath::File(file) = asset {
            *file = without_dots(&folder.join(&*file));
        }
    });
    repair::repair(&mut project);
    if text::format_of(&bytes) == Some(1) {
        format1::migrate_silenced(&mut project);
    }
    Ok(project)
}

/// One that names no files.
pub(crate) fn parse(bytes: &[u8]) -> Option<Project> {
    let mut project = text::parse(bytes).ok()?;
    repair::repair(&mut project);
    Some(project)
}

/// Saves a project so that the file is always whole: the old one, which is also kept as a backup, or the new.
pub fn save(project: &Project, path: &Path) -> Result<(), FileError> {
    write(project, path, true)
}

/// The same with no backup, for a copy that is written again and again.
pub fn save_copy(project: &Project, path: &Path) -> Result<(), FileError> {
    write(project, path, false)
}

fn write(project: &Project, path: &Path, backs_up: bool) -> Result<(), FileError> {
    let failed = |error: io::Error| FileError::new(path, format!("could not save: {}", describe_io_error(&error)));
    let folder = folder_of(path).map_err(failed)?;
    let mut portable = project.clone();
    portable.format = FORMAT;
    portable.visit_paths(|asset| {
        // A file on another drive has no relative path.
        if let AssetPath::File(file) = asset
            && file.components().next() == folder.components().next()
            && let Some(relative) = pathdiff::diff_paths(&*file, &folder)
        {
            *file = relative;
        }
    });
    let content = text::print(&portable).map_err(|fault| fault.in_file(path))?;

    if let Some(format) = format_on_disk(path).filter(|&format| format > FORMAT) {
        let cause = format!("a newer Koma saved this file, in format {format}; choose another name so that it is kept");
        return Err(Fault::new("", cause).in_file(path));
    }
    super::atomic::remove_abandoned(&folder);
    let file = AtomicFile::holding(path, content.as_bytes()).map_err(failed)?;
    if backs_up && path.is_file() && !backups::holds(path, content.len() as u64, |old| old == content.as_bytes()) {
        backups::keep(path).map_err(failed)?;
        if let Some(format) = format_on_disk(path).filter(|&format| format < FORMAT) {
            backups::keep_for_good(path, format).map_err(failed)?;
        }
    }
    file.commit().map_err(failed)
}

fn format_on_disk(path: &Path) -> Option<u32> {
    const HEAD_BYTES: u64 = 1 << 20;
    let mut head = Vec::new();
    // Opening a pipe would wait for ever.
    path.is_file().then(|| File::open(path))?.ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    text::format_of(&head)
}

/// The real folder of the real file, in which `..` means what it seems to. A backup has its project's.
fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let file = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    dunce::canonicalize(file.ancestors().nth(if is_a_backup(&file) { 2 } else { 1 }).unwrap_or(&file))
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
