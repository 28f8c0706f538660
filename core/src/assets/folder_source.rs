//! Files on the disk. This is the only part of core that knows the file system.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::formats::{AssetSource, SourceEntry};

/// Reads from the disk's folders. A relative path starts at the working folder.
#[derive(Clone, Copy, Debug, Default)]
pub struct FolderSource;

impl AssetSource for FolderSource {
    fn entry(&self, path: &Path) -> io::Result<SourceEntry> {
        let metadata = fs::metadata(path)?;
        if metadata.is_file() {
            Ok(SourceEntry::File { bytes: metadata.len() })
        } else if metadata.is_dir() {
            Ok(SourceEntry::Folder)
        } else {
            Ok(SourceEntry::Other)
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn names_in(&self, folder: &Path) -> Box<dyn Iterator<Item = OsString> + '_> {
        match fs::read_dir(folder) {
            Ok(entries) => Box::new(entries.flatten().map(|entry| entry.file_name())),
            Err(_) => Box::new(std::iter::empty()),
        }
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
    }
}
