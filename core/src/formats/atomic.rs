use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

/// How a temporary file's name starts and ends.
const AFFIXES: [&str; 2] = [".koma-", ".tmp"];
/// One that has not been written to for so long was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 3600);

/// Comes before each thing that a save asks of the disk, so that a test can have any of them fail.
pub(super) fn disk_step() -> io::Result<()> {
    #[cfg(test)]
    super::project::tests::fail_if_due()?;
    Ok(())
}

pub(super) fn remove_abandoned(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_temporary =
            entry.file_name().to_str().is_some_and(|own| own.starts_with(AFFIXES[0]) && own.ends_with(AFFIXES[1]));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_temporary && age().is_some_and(|own| own > ABANDONED_AFTER) {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

/// A file that replaces its destination whole or not at all. Dropping it leaves nothing behind.
#[derive(Debug)]
pub struct AtomicFile {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl AtomicFile {
    /// Starts a temporary file beside `destination`, since a rename is atomic only within one disk.
    pub fn create(destination: &Path) -> io::Result<Self> {
        // Made as an ordinary file would be; a temporary file's own permissions shut other users out.
        Self::made_by(destination, |path| File::create_new(path))
    }

    /// Starts one with the content of a file that is about to be replaced. Where the disk has links, nothing is written.
    pub(super) fn taking_over(destination: &Path, source: &Path) -> io::Result<Self> {
        let source = dunce::canonicalize(source)?;
        Self::made_by(destination, |path| {
            std::fs::hard_link(&source, path)
                .or_else(|_| io::copy(&mut File::open(&source)?, &mut File::create_new(path)?).map(drop))?;
            File::options().write(true).open(path)
        })
    }

    fn made_by(destination: &Path, make: impl FnMut(&Path) -> io::Result<File>) -> io::Result<Self> {
        // A link is followed, so that the file it names is replaced and the link is kept.
        let destination = dunce::canonicalize(destination).or_else(|_| std::path::absolute(destination))?;
        if destination.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        disk_step()?;
        let temporary = tempfile::Builder::new()
            .prefix(AFFIXES[0])
            .suffix(AFFIXES[1])
            .make_in(destination.parent().unwrap_or(Path::new(".")), make)?;
        if let Ok(old) = std::fs::metadata(&destination) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            temporary.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { temporary, destination })
    }

    /// Starts one with all its content, which is on the disk when this returns.
    pub fn holding(destination: &Path, content: &[u8]) -> io::Result<Self> {
        let file = Self::create(destination)?;
        disk_step().and_then(|()| file.file().write_all(content))?;
        disk_step().and_then(|()| file.file().sync_all())?;
        Ok(file)
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Where the content lies until it is committed, for another program to write to.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    /// Syncs the content to disk and renames it over the destination.
    pub fn commit(self) -> io::Result<()> {
        self.file().sync_all()?;
        disk_step()?;
        self.temporary.persist(&self.destination).map_err(|failure| failure.error)?;
        // So that the rename outlasts a power cut. Some systems cannot open or sync a folder.
        _ = File::open(self.destination.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}
