//! A project's earlier saves, in a folder beside it that git ignores.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use koma_core::formats::project::{BACKUP_FOLDER, EXTENSION};

use crate::files::{AtomicFile, disk_step};

pub(super) const MOST_KEPT: usize = 10;

/// Where a project is kept as it was so many saves ago, from one. It opens as any project does.
pub fn backup_path(project: &Path, age: usize) -> PathBuf {
    path_in_folder(project, &age.to_string())
}

/// A backup's path. It lies beside the real file, past any link, since a backup's paths are counted from its project's
/// folder.
fn path_in_folder(project: &Path, tag: &str) -> PathBuf {
    let project = dunce::canonicalize(project).unwrap_or_else(|_| project.into());
    let name = project.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(EXTENSION).and_then(|stem| stem.strip_suffix('.')).unwrap_or(&name);
    project.with_file_name(BACKUP_FOLDER).join(format!("{stem}.{tag}.{EXTENSION}"))
}

/// Whether a file has so many bytes, and they pass a test. Most are told apart by their length, unread.
fn has_content(path: &Path, length: u64, test: impl FnOnce(Vec<u8>) -> bool) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() == length) && std::fs::read(path).is_ok_and(test)
}

/// Makes the folder, and waits until no other process is saving a project beside it. The lock lasts as long as the result.
pub(super) fn lock(project: &Path) -> io::Result<File> {
    let ignore = backup_path(project, 1).with_file_name(".gitignore");
    if !ignore.exists() {
        disk_step().and_then(|()| std::fs::create_dir_all(ignore.with_file_name("")))?;
        AtomicFile::with_content(&ignore, b"*\n")?.commit()?;
    }
    // Another user's lock file may be open only to reading, which will do.
    let path = ignore.with_file_name("lock");
    let file = File::options().create(true).append(true).read(true).open(&path).or_else(|_| File::open(&path))?;
    // On a disk that has no locks, comparing the file just before it is replaced is the best that can be done.
    _ = file.lock();
    Ok(file)
}

/// Makes the project's file the newest, and each of the others one older.
pub(super) fn keep(project: &Path) -> io::Result<()> {
    let newest = backup_path(project, 1);
    // A save that keeps failing at its last step must not push the older ones out.
    if has_content(&newest, project.metadata()?.len(), |kept| {
        std::fs::read(project).is_ok_and(|present| present == kept)
    }) {
        return Ok(());
    }
    let backup = AtomicFile::with_content_of(&newest, project)?;
    let first_free = (1..MOST_KEPT).find(|&age| !backup_path(project, age).exists()).unwrap_or(MOST_KEPT);
    for age in (1..first_free).rev() {
        disk_step().and_then(|()| std::fs::rename(backup_path(project, age), backup_path(project, age + 1)))?;
    }
    backup.commit()
}

/// Keeps the last save in an older format, which older versions of Koma can open, out of the way of later saves.
pub(super) fn keep_old_format(project: &Path, format: u32) -> io::Result<()> {
    AtomicFile::with_content_of(&path_in_folder(project, &format!("format-{format}")), project)?.commit()
}
