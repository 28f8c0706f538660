//! The project file, `NAME.koma.ron`.

mod backups;
mod format1;
mod relink;
pub(super) mod repair;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod text;

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub use backups::{backup_path, is_a_backup};

use super::{AtomicFile, Fault, FileError, WriteGuard, describe_io_error, read_file};
use crate::document::{AssetPath, Project};
use crate::play::Library;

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

/// Tells one content of a file from another, within one run of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileVersion(u64);

impl FileVersion {
    /// Take it before the file is loaded, so that a change in between counts as a change. `None` if it cannot be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        read_file(path).ok().map(|bytes| Self::of(&bytes))
    }

    fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

/// What a save expects to find. If another writer has put anything else there, the save is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacing {
    Anything,
    /// With `None`, no file. One that has gone can be written again with nothing lost.
    Only(Option<FileVersion>),
}

/// Saves a project so that the file is always whole: the old one, which is also kept as a backup, or the new.
pub fn save(project: &Project, path: &Path) -> Result<(), FileError> {
    save_replacing(project, path, Replacing::Anything).map(drop)
}

/// The same for a file that others may be writing too. Returns the version that it wrote.
pub fn save_replacing(project: &Project, path: &Path, replacing: Replacing) -> Result<FileVersion, FileError> {
    let failed = |error: io::Error| save_error(path, &error);
    let content = portable_text(project, path)?;
    let version = FileVersion::of(content.as_bytes());
    WriteGuard::of_project(project, None, &Library::default()).check(path)?;
    super::atomic::remove_abandoned(&folder_of(path).map_err(failed)?);
    let file = AtomicFile::holding(path, content.as_bytes()).map_err(failed)?;
    let overtaken =
        || FileError::new(path, "another program has changed the file meanwhile, so it is left as it is; try again");
    if !path.is_file() {
        let committed = if replacing == Replacing::Anything { file.commit() } else { file.commit_new() };
        let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
        return committed.map(|()| version).map_err(|error| if is_taken(&error) { overtaken() } else { failed(error) });
    }
    // From looking at the old file to replacing it, no other Koma may come between.
    let _lock = backups::lock(path).map_err(failed)?;
    let old_format = format_on_disk(path);
    if let Some(format) = old_format.filter(|&format| format > FORMAT) {
        let cause = format!("a newer Koma saved this file, in format {format}; choose another name so that it is kept");
        return Err(Fault::new("", cause).in_file(path));
    }
    let found = FileVersion::of_file(path);
    if found == Some(version) {
        return Ok(version);
    }
    if replacing != Replacing::Anything && replacing != Replacing::Only(found) {
        return Err(overtaken());
    }
    backups::keep(path).map_err(failed)?;
    if let Some(format) = old_format.filter(|&format| format < FORMAT) {
        backups::keep_for_good(path, format).map_err(failed)?;
    }
    file.commit().map(|()| version).map_err(failed)
}

/// With no backup and no lock, for a copy of one's own that is written again and again.
pub fn save_copy(project: &Project, path: &Path) -> Result<(), FileError> {
    let content = portable_text(project, path)?;
    super::atomic::remove_abandoned(&path.with_file_name("."));
    AtomicFile::holding(path, content.as_bytes()).and_then(AtomicFile::commit).map_err(|error| save_error(path, &error))
}

fn save_error(path: &Path, error: &io::Error) -> FileError {
    FileError::new(path, format!("could not save: {}", describe_io_error(error)))
}

/// With its files named from the folder of `path`.
fn portable_text(project: &Project, path: &Path) -> Result<String, FileError> {
    let folder = folder_of(path).map_err(|error| save_error(path, &error))?;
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
    text::print(&portable).map_err(|fault| fault.in_file(path))
}

fn format_on_disk(path: &Path) -> Option<u32> {
    const HEAD_BYTES: u64 = 1 << 20;
    let mut head = Vec::new();
    // Opening a pipe would wait for ever.
    path.is_file().then(|| File::open(path))?.ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    text::format_of(&head)
}

/// The real folder of the real file, in which `..` means what it seems to. A backup has its project's.
pub fn folder_of(path: &Path) -> io::Result<PathBuf> {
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
