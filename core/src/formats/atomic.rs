use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that replaces its destination whole or not at all. Dropping it leaves nothing behind.
#[derive(Debug)]
pub struct AtomicFile {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl AtomicFile {
    /// Starts a temporary file beside `destination`, since a rename is atomic only within one disk.
    pub fn create(destination: &Path) -> io::Result<Self> {
        // A link is followed, so that the file it names is replaced and the link is kept.
        let destination = dunce::canonicalize(destination).or_else(|_| std::path::absolute(destination))?;
        if destination.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // Made as an ordinary file would be; a temporary file's own permissions shut other users out.
        let temporary = tempfile::Builder::new()
            .prefix(".koma-")
            .suffix(".tmp")
            .make_in(destination.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        if let Ok(old) = std::fs::metadata(&destination) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            temporary.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { temporary, destination })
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
        self.temporary.persist(&self.destination).map(drop).map_err(|failure| failure.error)
    }
}
