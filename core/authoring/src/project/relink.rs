//! Finds a project's files again after they have been moved.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::path::{Path, PathBuf};

use easy_ext::ext;
use koma_core::document::{AssetPath, Project};
use unicode_normalization::UnicodeNormalization;

/// The most files and folders that are looked at, nearest first.
const MOST_ENTRIES: usize = 500_000;

/// A file's name in a form that is the same however a system has changed its letter case or its accents' encoding.
fn comparable_name(name: &std::ffi::OsStr) -> String {
    name.to_string_lossy().nfc().flat_map(char::to_lowercase).collect()
}

/// The files under a folder that have some names, by name. Links to folders are not followed.
fn search(folder: &Path, missing: &BTreeSet<PathBuf>) -> HashMap<String, Vec<PathBuf>> {
    let mut found: HashMap<String, Vec<PathBuf>> =
        missing.iter().filter_map(|file| Some((comparable_name(file.file_name()?), Vec::new()))).collect();
    let mut folders = VecDeque::from([folder.to_owned()]);
    let mut budget = 0..MOST_ENTRIES;
    while let Some(folder) = folders.pop_front() {
        for (entry, _) in std::fs::read_dir(folder).into_iter().flatten().flatten().zip(&mut budget) {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push_back(entry.path());
            } else if let Some(files) = found.get_mut(&comparable_name(&entry.file_name())) {
                files.extend(Some(entry.path()).filter(|path| path.is_file()));
            }
        }
    }
    found
}

/// Finds files that have been moved.
#[ext(ProjectRelinking)]
pub impl Project {
    /// The files that the project names and that are not there.
    fn missing_files(&self) -> BTreeSet<PathBuf> {
        let paths = self.assets().into_iter().map(|(_, path)| path).chain(self.script.file.clone());
        paths
            .filter_map(|path| if let AssetPath::File(file) = path { Some(file) } else { None })
            .filter(|file| !file.exists())
            .collect()
    }

    /// Points each missing file to the one of its name under `folder`. Of several it takes the one whose folders are named
    /// most like the old ones, and none if that does not tell. Returns what became of each: how many were equally likely,
    /// where that is not one.
    fn relink(&mut self, folder: &Path) -> BTreeMap<PathBuf, Result<PathBuf, usize>> {
        let missing: BTreeSet<PathBuf> = self.files().into_iter().filter(|file| !file.exists()).collect();
        let found = search(&dunce::canonicalize(folder).unwrap_or_else(|_| folder.into()), &missing);
        let choose = |old: &Path| {
            let likeness = |new: &Path| {
                new.iter()
                    .rev()
                    .zip(old.iter().rev())
                    .take_while(|(a, b)| comparable_name(a) == comparable_name(b))
                    .count()
            };
            let named = old.file_name().and_then(|name| found.get(&comparable_name(name))).into_iter().flatten();
            let most = named.clone().map(|file| likeness(file)).max();
            match named.filter(|file| Some(likeness(file)) == most).collect::<Vec<_>>()[..] {
                [only] => Ok(only.clone()),
                ref others => Err(others.len()),
            }
        };
        let outcomes: BTreeMap<_, _> = missing.iter().map(|old| (old.clone(), choose(old))).collect();
        self.visit_paths(|asset| {
            if let AssetPath::File(file) = asset
                && let Some(Ok(new)) = outcomes.get(file)
            {
                file.clone_from(new);
            }
        });
        outcomes
    }
}
