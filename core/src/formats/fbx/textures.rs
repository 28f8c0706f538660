//! Finds an FBX's textures. The paths in the file are its author's, and often there are none.

use std::path::{Path, PathBuf};

use crate::formats::{AssetSource, SourceEntry};

const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "tga", "bmp"];
/// Folders down from the model's.
const DEPTH: usize = 2;
/// The most entries of one folder, and the most folders, that are looked at.
const MOST_ENTRIES: usize = 4000;
const MOST_FOLDERS: usize = 200;
/// What may stand round a material's name in the name of its colour texture.
const AFFIXES: [&str; 11] = ["basecolor", "albedo", "diffuse", "color", "col", "tex", "d", "t", "mat", "m", "material"];

/// The pictures in a model's folder, under it, and in a folder of textures beside it; nearest first.
pub(super) struct TextureSearch {
    pictures: Vec<PathBuf>,
}

fn entries(source: &dyn AssetSource, folder: &Path) -> Vec<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut paths: Vec<PathBuf> = source.names_in(folder).take(MOST_ENTRIES).map(|name| folder.join(name)).collect();
    paths.sort();
    paths
}

/// A name's words, in lower case.
fn words(name: &str) -> Vec<String> {
    crate::base::words::spaced(name).split_whitespace().map(Into::into).collect()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl TextureSearch {
    pub(super) fn around(source: &dyn AssetSource, folder: &Path) -> Self {
        let siblings = folder.parent().map(|parent| entries(source, parent)).unwrap_or_default();
        let beside = siblings.into_iter().filter(|path| stem(path).starts_with("tex"));
        let mut folders: Vec<(PathBuf, usize)> =
            std::iter::once((folder.into(), 0)).chain(beside.map(|path| (path, 1))).collect();
        let mut pictures = Vec::new();
        for next in 0..MOST_FOLDERS {
            let Some((folder, depth)) = folders.get(next).cloned() else { break };
            for path in entries(source, &folder) {
                let extension = path.extension().unwrap_or_default();
                if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                    pictures.push(path);
                } else if depth < DEPTH && matches!(source.entry(&path), Ok(SourceEntry::Folder)) {
                    folders.push((path, depth + 1));
                }
            }
        }
        Self { pictures }
    }

    /// The picture that a path in the file ends in. A `.psd` or the like is often shipped as a PNG of the same name.
    pub(super) fn by_reference(&self, reference: &str) -> Option<&PathBuf> {
        let reference = PathBuf::from(reference.replace('\\', "/").to_lowercase());
        let shared_parts = |path: &&PathBuf| {
            let lower = PathBuf::from(path.to_string_lossy().to_lowercase());
            lower.iter().rev().zip(reference.iter().rev()).take_while(|(part, wanted)| part == wanted).count()
        };
        self.pictures.iter().rev().filter(|path| stem(path) == stem(&reference)).max_by_key(shared_parts)
    }

    /// The picture named after a material: "Hair.png" or "T_Hair_BaseColor.png" for "M_Hair.001".
    pub(super) fn by_material(&self, material: &str) -> Option<&PathBuf> {
        let copy_number = material.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok());
        let bare = |name: &str| -> String {
            let joined = words(name).join(" ").replace("base color", "basecolor");
            joined.split(' ').filter(|word| !AFFIXES.contains(word)).collect()
        };
        let name_of = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        [material].into_iter().chain(copy_number.map(|(name, _)| name)).find_map(|name| {
            let exact = self.pictures.iter().find(|path| stem(path) == name.to_lowercase());
            exact.or_else(|| {
                self.pictures.iter().find(|path| !bare(name).is_empty() && bare(&name_of(path)) == bare(name))
            })
        })
    }
}
