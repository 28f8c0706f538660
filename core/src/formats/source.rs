//! The one interface through which core reads files.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::{describe_io_error, limits, messages};
use crate::base::Message;

/// Where a project and its assets are read from. [`crate::assets::FolderSource`] is the disk and
/// [`crate::assets::MemorySource`] is memory; a game may implement it for its own archives.
///
/// Assets are read on several threads at once. A path may have `.` and `..` in it, as models refer to their textures.
pub trait AssetSource: std::fmt::Debug + Send + Sync {
    /// What lies at a path. If nothing does, the error is [`io::ErrorKind::NotFound`].
    fn entry(&self, path: &Path) -> io::Result<SourceEntry>;

    /// The whole content of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files and folders directly inside a folder, in any order. There are none if it cannot be read.
    fn names_in(&self, folder: &Path) -> Box<dyn Iterator<Item = OsString> + '_>;

    /// The path that any links lead to, in which `..` means what it seems to. A source with no links keeps this default.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }
}

/// What an [`AssetSource`] has at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceEntry {
    /// An ordinary file.
    File {
        /// The file's length, by which one that is too large is refused unread.
        bytes: u64,
    },
    /// A folder, whose entries [`AssetSource::names_in`] gives.
    Folder,
    /// A device or a pipe.
    Other,
}

/// Reads an ordinary file. A device or a pipe is refused, as reading one might never end.
pub fn read_file(source: &dyn AssetSource, path: &Path) -> Result<Vec<u8>, Message> {
    match source.entry(path).map_err(|error| describe_io_error(&error))? {
        SourceEntry::Folder => Err(messages::is_a_folder()),
        SourceEntry::Other => Err(messages::not_a_file()),
        SourceEntry::File { bytes } if bytes > limits::FILE_BYTES => {
            Err(messages::file_too_large(bytes.div_ceil(1 << 20), limits::FILE_BYTES >> 20))
        }
        SourceEntry::File { .. } => source.read(path).map_err(|error| describe_io_error(&error)),
    }
}

/// The file that another names, looked for only in that one's own folder.
pub(super) fn beside(path: &Path, name: &str) -> PathBuf {
    path.with_file_name(name.rsplit(['/', '\\', ':']).next().unwrap_or_default())
}

/// A path with its `.` and `..` worked out from its text alone.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = clean.pop(),
            other => clean.push(other),
        }
    }
    clean
}
