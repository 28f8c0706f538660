//! Files that replace their destinations whole or not at all.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::messages;
use koma_core::formats::describe_io_error;
use tempfile::NamedTempFile;

/// How a temporary file's name starts and ends.
const PREFIX: &str = ".koma-";
const SUFFIX: &str = ".tmp";
/// A temporary file that has not been written to for so long was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 3600);

/// On Windows, a virus scanner or a preview may hold the old file for a moment.
const RENAME_TRIES: u32 = 5;
const RENAME_PAUSE: Duration = Duration::from_millis(60);

/// The temporary files that this process has under way.
static OPEN_FILES: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn open_files() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    OPEN_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every half-written file, for a process that has been told to stop. No write can begin or end until `exit`
/// returns.
pub fn abandon_writes(exit: impl FnOnce()) {
    let files = open_files();
    for file in files.iter() {
        _ = std::fs::remove_file(file);
    }
    exit();
}

/// A temporary file's entry in [`OPEN_FILES`].
#[derive(Debug)]
struct Registration(PathBuf);

impl Drop for Registration {
    fn drop(&mut self) {
        open_files().remove(&self.0);
    }
}

/// Comes before each thing that a save asks of the disk, so that a test can have any of them fail.
pub(crate) fn disk_step() -> io::Result<()> {
    #[cfg(test)]
    super::failures::fail_if_due()?;
    Ok(())
}

/// Removes the temporary files that killed processes have left in a folder, as far as it can.
pub(crate) fn remove_abandoned(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_temporary =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_temporary && age().is_some_and(|age| age > ABANDONED_AFTER) {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

/// A file that replaces its destination whole or not at all. Dropping it leaves nothing behind. A [`super::WriteGuard`]
/// makes them.
#[derive(Debug)]
pub struct AtomicFile {
    temporary: NamedTempFile,
    destination: PathBuf,
    // Declared after the file, so that the file is listed for as long as it exists.
    _registration: Registration,
}

impl AtomicFile {
    /// Starts a temporary file beside `destination`, since a rename is atomic only within one disk.
    pub(crate) fn create(destination: &Path) -> io::Result<Self> {
        // Made as an ordinary file would be; a temporary file's own permissions shut other users out.
        Self::create_with(destination, |path| File::create_new(path))
    }

    /// Starts one with the content of a file that is about to be replaced. Where the disk has links, nothing is written.
    pub(crate) fn with_content_of(destination: &Path, source: &Path) -> io::Result<Self> {
        let source = dunce::canonicalize(source)?;
        Self::create_with(destination, |path| {
            std::fs::hard_link(&source, path)
                .or_else(|_| io::copy(&mut File::open(&source)?, &mut File::create_new(path)?).map(drop))?;
            File::options().write(true).open(path)
        })
    }

    fn create_with(destination: &Path, make: impl FnMut(&Path) -> io::Result<File>) -> io::Result<Self> {
        // A link is followed, so that the file it names is replaced and the link is kept.
        let destination = dunce::canonicalize(destination).or_else(|_| std::path::absolute(destination))?;
        if destination.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        disk_step()?;
        let mut files = open_files();
        let temporary = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(destination.parent().unwrap_or(Path::new(".")), make)?;
        files.insert(temporary.path().into());
        drop(files);
        let registration = Registration(temporary.path().into());
        if let Ok(old) = std::fs::metadata(&destination) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            temporary.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { temporary, destination, _registration: registration })
    }

    /// Starts one with all its content, which is on the disk when this returns.
    pub(crate) fn with_content(destination: &Path, content: &[u8]) -> io::Result<Self> {
        let file = Self::create(destination)?;
        disk_step().and_then(|()| file.file().write_all(content))?;
        disk_step().and_then(|()| file.file().sync_all())?;
        Ok(file)
    }

    /// The temporary file, to write the content to.
    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Where the content lies until it is committed, for another program to write to.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    /// Syncs the content to disk and renames it over the destination. If the old file cannot be replaced, as on Windows
    /// while another program has it open, the content is kept under a new name, which the error gives.
    pub fn commit(self) -> io::Result<()> {
        self.file().sync_all()?;
        disk_step()?;
        let mut temporary = self.temporary;
        for tries in 1.. {
            let files = open_files();
            let Err(failure) = temporary.persist(&self.destination) else { break };
            if tries == RENAME_TRIES {
                return Err(keep_aside(failure.file, &self.destination, failure.error));
            }
            drop(files);
            temporary = failure.file;
            std::thread::sleep(RENAME_PAUSE);
        }
        sync_folder_of(&self.destination);
        Ok(())
    }

    /// As [`Self::commit`], but it fails if a file has come to be at the destination meanwhile.
    pub(crate) fn commit_new(self) -> io::Result<()> {
        self.file().sync_all()?;
        disk_step()?;
        self.temporary.persist_noclobber(&self.destination).map_err(|failure| failure.error)?;
        sync_folder_of(&self.destination);
        Ok(())
    }
}

/// Makes a rename outlast a power cut. Some systems cannot open or sync a folder, so a failure is ignored.
fn sync_folder_of(file: &Path) {
    _ = File::open(file.with_file_name(".")).and_then(|folder| folder.sync_all());
}

/// Gives finished work the name `new-1-NAME`, or the next that is free. Returns the error to report.
fn keep_aside(mut temporary: NamedTempFile, destination: &Path, error: io::Error) -> io::Error {
    let name = destination.file_name().unwrap_or_default().to_string_lossy();
    for number in 1..100 {
        let aside = destination.with_file_name(format!("new-{number}-{name}"));
        match temporary.persist_noclobber(&aside) {
            Ok(_) => {
                let cause = describe_io_error(&error);
                return io::Error::other(messages::file_kept_aside(cause, &aside));
            }
            Err(failure) => temporary = failure.file,
        }
    }
    error
}
