//! The one way to write a file. It never replaces a file that the work is read from.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use koma_core::assets::Library;
use koma_core::document::{AssetKind, AssetPath, Project};
use koma_core::formats::{FileError, cube_map, describe_io_error};
use koma_core::model::Model;

use super::{AtomicFile, messages};

/// Makes [`AtomicFile`]s, at any path but those of its sources. The default has no sources.
#[derive(Clone, Debug, Default)]
pub struct WriteGuard {
    /// The guarded files' canonical paths.
    sources: HashSet<PathBuf>,
}

impl WriteGuard {
    /// Guards the project's file, its script, its assets and the files that those refer to.
    pub fn of_project(project: &Project, file: Option<&Path>, library: &Library) -> Self {
        let mut guard = Self::default();
        if let Some(file) = file {
            guard.protect(file);
        }
        for file in project.files() {
            guard.protect(&file);
        }
        for (kind, asset) in project.assets() {
            match (kind, &asset, library.model(&asset)) {
                (AssetKind::Model, _, Some(model)) => guard.protect_model(&asset, &model),
                (AssetKind::CubeMap, AssetPath::File(file), _) => {
                    for face in cube_map::faces_beside(file).iter() {
                        guard.protect(face);
                    }
                }
                _ => {}
            }
        }
        guard
    }

    /// Adds a file to the sources. A file that is not there needs no guarding.
    pub(crate) fn protect(&mut self, file: &Path) {
        self.sources.extend(dunce::canonicalize(file));
    }

    /// Adds a model's file to the sources, with its textures and buffers.
    pub fn protect_model(&mut self, path: &AssetPath, model: &Model) {
        if let AssetPath::File(file) = path {
            self.protect(file);
        }
        for file in &model.linked_files {
            self.protect(file);
        }
    }

    /// Fails if `destination` is a source, so that long work can be refused before it begins.
    pub fn check(&self, destination: &Path) -> Result<(), FileError> {
        if dunce::canonicalize(destination).is_ok_and(|file| self.sources.contains(&file)) {
            let cause = messages::file_is_a_source();
            return Err(FileError::new(destination, cause));
        }
        Ok(())
    }

    /// Starts a file that will replace `destination`, and makes its folder.
    pub fn create(&self, destination: &Path) -> Result<AtomicFile, FileError> {
        self.check(destination)?;
        let file =
            std::fs::create_dir_all(destination.with_file_name("")).and_then(|()| AtomicFile::create(destination));
        file.map_err(|error| write_error(destination, &error))
    }

    /// Writes a whole file at once.
    pub fn write(&self, destination: &Path, content: &[u8]) -> Result<(), FileError> {
        let file = self.create(destination)?;
        file.file().write_all(content).and_then(|()| file.commit()).map_err(|error| write_error(destination, &error))
    }

    /// Copies a file, whole or not at all.
    pub fn copy(&self, source: &Path, destination: &Path) -> Result<(), FileError> {
        let mut reader = File::open(source).map_err(|error| FileError::new(source, describe_io_error(&error)))?;
        let file = self.create(destination)?;
        io::copy(&mut reader, &mut file.file())
            .and_then(|_| file.commit())
            .map_err(|error| write_error(destination, &error))
    }
}

pub(crate) fn write_error(path: &Path, error: &io::Error) -> FileError {
    FileError::new(path, messages::could_not_write(describe_io_error(error)))
}
