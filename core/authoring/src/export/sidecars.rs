//! How a story for a game names its files. It ships with the game, so it names no folder outside the project.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use koma_core::document::{AssetKind, AssetPath, Clip, Project};
use koma_core::formats::FileError;

use crate::files::{AssetPathOnDisk, WriteGuard};

/// The files that cannot be named where they lie, each with the name of its copy from the story's folder.
#[derive(Debug)]
pub(super) struct Sidecars {
    copies: HashMap<PathBuf, String>,
    home: Option<PathBuf>,
}

impl Sidecars {
    /// Chooses the copies for a story that is written as `output`. `part` holds the one scene.
    pub(super) fn of(part: &Project, output: &Path, home: Option<&Path>) -> Self {
        let folder = output.parent().unwrap_or(Path::new(""));
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        let mut copies = HashMap::new();
        let mut taken = HashSet::new();
        for scene in &part.scenes {
            let clips = scene.cuts.iter().flat_map(|cut| cut.clips());
            let files = clips.chain(scene.music.iter().map(|music| music as &dyn Clip)).flat_map(Clip::files);
            // Timing files only drive the mouths, which are baked.
            for (_, path) in files.filter(|(kind, _)| *kind != AssetKind::Timing) {
                let AssetPath::File(file) = &path else { continue };
                if path.private_path_from(folder, home).is_some() || copies.contains_key(file) {
                    continue;
                }
                let name = path.private_name(home);
                let numbered = (2..).map(|number| format!("{number}/{name}"));
                // Some systems take names that differ only in case for one.
                let free = [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase()));
                copies.insert(file.clone(), format!("{stem}_files/{}", free.unwrap_or_default()));
            }
        }
        Self { copies, home: home.map(Into::into) }
    }

    pub(super) fn name(&self, path: &AssetPath, folder: &Path) -> String {
        let home = self.home.as_deref();
        let copy = if let AssetPath::File(file) = path { self.copies.get(file).cloned() } else { None };
        copy.or_else(|| path.private_path_from(folder, home)).unwrap_or_else(|| path.private_name(home))
    }

    /// Makes the copies, and returns how many there were. A file that is missing has been reported already, and is
    /// passed over.
    pub(super) fn copy(&self, folder: &Path, guard: &WriteGuard) -> Result<usize, FileError> {
        let copies = self.copies.iter().filter(|(file, _)| file.is_file());
        let copies: Vec<(&PathBuf, PathBuf)> = copies.map(|(file, name)| (file, folder.join(name))).collect();
        for (_, copy) in &copies {
            guard.check(copy)?;
        }
        for (file, copy) in &copies {
            guard.copy(file, copy)?;
        }
        Ok(copies.len())
    }
}
