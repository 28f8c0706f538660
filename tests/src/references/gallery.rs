//! A folder of reference pictures, which one test checks or updates.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};

use super::comparison::Difference;
use crate::support::{Folder, assert_mentions, workspace};

pub(super) fn references() -> PathBuf {
    workspace().join("tests/references")
}

pub(super) struct Gallery {
    references: PathBuf,
    /// Where the pictures that do not match are left, to be looked at.
    rejects: PathBuf,
    is_updating: bool,
    checked: BTreeSet<PathBuf>,
    failures: Vec<String>,
}

impl Gallery {
    pub(super) fn open(name: &str) -> Self {
        let rejects = Path::new(env!("CARGO_TARGET_TMPDIR")).join("references").join(name);
        Self::in_folders(references().join(name), rejects, std::env::var_os("KOMA_UPDATE_REFERENCES").is_some())
    }

    fn in_folders(references: PathBuf, rejects: PathBuf, is_updating: bool) -> Self {
        if rejects.exists() {
            std::fs::remove_dir_all(&rejects).unwrap();
        }
        Self { references, rejects, is_updating, checked: BTreeSet::new(), failures: Vec::new() }
    }

    /// An update leaves alone a reference that still matches, so that only real changes reach the history.
    pub(super) fn check(&mut self, name: &str, picture: &RgbaImage) {
        let path = self.references.join(format!("{name}.png"));
        assert!(self.checked.insert(path.clone()), "two pictures are called {name}");
        let Some(mismatch) = self.mismatch(name, &path, picture) else { return };
        if self.is_updating {
            save(picture, &path);
        } else {
            let new = self.rejects.join(format!("{name}.png"));
            save(picture, &new);
            self.failures.push(format!("{}: {mismatch}\n  new picture: {}", path.display(), new.display()));
        }
    }

    /// Fails the test if any picture did not match, or if the folder has one that was not checked.
    #[track_caller]
    pub(super) fn finish(self) {
        let failures = self.into_failures();
        assert!(failures.is_empty(), "{}\nIf this is meant, run packaging/update-references.", failures.join("\n"));
    }

    fn mismatch(&self, name: &str, path: &Path, picture: &RgbaImage) -> Option<String> {
        let reference = match image::open(path) {
            Ok(reference) => reference.into_rgba8(),
            Err(error) => return Some(format!("it cannot be read: {error}")),
        };
        if reference.dimensions() != picture.dimensions() {
            return Some(format!("its size is {:?}, and no longer {:?}", picture.dimensions(), reference.dimensions()));
        }
        let difference = Difference::between(&reference, picture);
        let damage = difference.damage()?;
        let difference_path = self.rejects.join(format!("{name}.difference.png"));
        save(&difference.picture(), &difference_path);
        Some(format!("{damage}\n  difference: {}", difference_path.display()))
    }

    fn into_failures(mut self) -> Vec<String> {
        // A folder that is missing has already failed for each of its pictures.
        for entry in std::fs::read_dir(&self.references).into_iter().flatten() {
            let path = entry.unwrap().path();
            if self.checked.contains(&path) || path.extension().is_none_or(|extension| extension != "png") {
                continue;
            }
            if self.is_updating {
                std::fs::remove_file(&path).unwrap();
            } else {
                self.failures.push(format!("{}: no test draws it", path.display()));
            }
        }
        self.failures
    }
}

/// As small as PNG allows, since references are committed.
fn save(picture: &RgbaImage, path: &Path) {
    let mut saved = DynamicImage::from(picture.clone());
    if picture.pixels().all(|pixel| pixel[3] == 255) {
        saved = saved.into_rgb8().into();
    }
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let file = std::io::BufWriter::new(std::fs::File::create(path).unwrap());
    saved.write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive)).unwrap();
}

#[test]
fn a_missing_a_changed_and_a_stale_reference_each_fail_until_they_are_updated() {
    let folder = Folder::new();
    let run = |name: &str, level: u8, is_updating: bool| {
        let mut gallery = Gallery::in_folders(folder.join("references"), folder.join("rejects"), is_updating);
        gallery.check(name, &RgbaImage::from_pixel(16, 16, [level, level, level, 255].into()));
        gallery.into_failures().join("\n")
    };
    assert_mentions(run("a", 100, false), &["a.png: it cannot be read"]);
    assert_eq!(run("a", 100, true), "");
    assert_eq!(run("a", 100, false), "");

    assert_mentions(run("a", 104, false), &["by 4.0 all over", "rejects", "a.difference.png"]);
    assert_eq!(folder.names("rejects"), ["a.difference.png", "a.png"]);

    assert_mentions(run("b", 100, false), &["a.png: no test draws it"]);
    assert_eq!(run("b", 100, true), "");
    assert_eq!(folder.names("references"), ["b.png"]);
}
