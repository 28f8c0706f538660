//! What is settled before an export begins: missing files, licences and sources.

use std::path::Path;

use koma_authoring::export::Manifest;
use koma_authoring::files::WriteGuard;
use koma_core::assets::Library;
use koma_core::document::{AssetKind, AssetPath, Project};
use koma_core::formats::FileError;

use super::Sources;

/// What a kind of export draws on.
#[derive(Clone, Copy)]
pub(crate) struct Requirements {
    pub(crate) kinds: &'static [AssetKind],
    /// The export holds the models themselves, and not only pictures of them.
    pub(crate) copies_models: bool,
}

impl Requirements {
    pub(crate) const PICTURES: Self = Self { kinds: AssetKind::ALL, copies_models: false };
    pub(crate) const EVERYTHING: Self = Self { kinds: AssetKind::ALL, copies_models: true };
}

pub(crate) struct Preflight {
    /// The files that cannot be read. The export may go on without them only if the user says so.
    pub(crate) missing: Vec<FileError>,
    /// The models whose licences forbid copying. The export may hold them only if the user has permission.
    pub(crate) restricted: Vec<AssetPath>,
    pub(crate) sources: Sources,
}

impl Preflight {
    /// `part` is what is exported of `project`, whose file is `file`. `library` has tried its assets.
    pub(crate) fn of(
        project: &Project,
        file: Option<&Path>,
        part: &Project,
        library: &Library,
        requirements: Requirements,
    ) -> Self {
        let manifest = Manifest::of(part, library, requirements.kinds);
        Self {
            missing: manifest.missing,
            restricted: if requirements.copies_models { manifest.restricted } else { Vec::new() },
            sources: Sources { guard: WriteGuard::of_project(project, file, library), credits: manifest.credits },
        }
    }
}
