//! Files that a program holds in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::formats::{AssetSource, SourceEntry, without_dots};

/// Files that a game has embedded, downloaded or unpacked.
///
/// Give each the path that it has under some folder that holds them all, so that the paths by which they name one
/// another still lead there. Letter case matters.
///
/// ```
/// let mut files = koma_core::assets::MemorySource::default();
/// files.insert("game.koma.ron", b"(format: 2, scenes: [(name: \"Square\")])");
/// let runtime = koma_core::Runtime::open_from(files, "game.koma.ron".as_ref())?;
/// assert_eq!(runtime.project().scenes[0].name, "Square");
/// # Ok::<(), koma_core::formats::FileError>(())
/// ```
#[derive(Clone, Default)]
pub struct MemorySource {
    /// Paths sort by component, so a folder's files follow its own path without a gap.
    files: BTreeMap<PathBuf, Cow<'static, [u8]>>,
}

impl MemorySource {
    /// Adds a file, or replaces one. `content` is a `Vec<u8>`, or what `include_bytes!` gives, which is not copied.
    pub fn insert(&mut self, path: impl AsRef<Path>, content: impl Into<Cow<'static, [u8]>>) {
        self.files.insert(without_dots(path.as_ref()), content.into());
    }

    /// The paths from a folder to the files at any depth under it. `folder` has no dots.
    fn files_under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let following = self.files.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        following.map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl AssetSource for MemorySource {
    fn entry(&self, path: &Path) -> io::Result<SourceEntry> {
        let path = without_dots(path);
        if let Some(content) = self.files.get(&path) {
            Ok(SourceEntry::File { bytes: content.len() as u64 })
        } else if self.files_under(&path).next().is_some() {
            Ok(SourceEntry::Folder)
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let content = self.files.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(content.to_vec())
    }

    fn names_in(&self, folder: &Path) -> Box<dyn Iterator<Item = OsString> + '_> {
        let folder = without_dots(folder);
        let names: BTreeSet<OsString> =
            self.files_under(&folder).filter_map(|path| path.iter().next()).map(OsString::from).collect();
        Box::new(names.into_iter())
    }
}

/// Lists the paths, and leaves out the megabytes of content.
impl fmt::Debug for MemorySource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.files.keys()).finish()
    }
}
