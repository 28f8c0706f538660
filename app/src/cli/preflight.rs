//! A project as the exporting commands open it, and their refusal of missing files and restricted models.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use koma_authoring::project::{self, FileVersion, Replacing};
use koma_core::assets::Library;
use koma_core::document::{AssetPath, Project};

use super::note;
use crate::services::export::Sources;
use crate::services::export::preflight::{Preflight, Requirements};

/// What the user has said may be done.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowed {
    pub(super) missing: bool,
    pub(super) redistribution: bool,
}

pub(super) struct Opened {
    pub(super) project: Project,
    pub(super) library: Library,
    /// The project's real folder.
    pub(super) home: Option<PathBuf>,
    path: PathBuf,
    version: Option<FileVersion>,
}

impl Opened {
    pub(super) fn new(path: &Path) -> Result<Self> {
        let version = FileVersion::of_file(path);
        let project = project::load(path)?;
        let home = project::folder_of(path).ok();
        Ok(Self { library: Library::load(&project), project, home, path: path.into(), version })
    }

    /// `part` is what goes to `output`. A permission that is given is saved in the project, which is returned with it.
    pub(super) fn preflight(
        &self,
        part: &Project,
        output: &Path,
        requirements: Requirements,
        allowed: Allowed,
        messages: &mut dyn Write,
    ) -> Result<(Project, Sources)> {
        let Preflight { missing, restricted, sources } =
            Preflight::of(&self.project, Some(&self.path), part, &self.library, requirements);
        sources.guard.check(output)?;
        if !missing.is_empty() && !allowed.missing {
            let causes: String = missing.iter().map(|error| format!("{error}\nerror: ")).collect();
            bail!(
                "{causes}nothing was written; `koma update --relink` finds files that have moved, and --allow-missing goes on without them"
            );
        }
        let mut project = self.project.clone();
        if !restricted.is_empty() {
            refuse_unless(allowed.redistribution, &restricted)?;
            project.redistributable.extend(restricted);
            project::save_replacing(&project, &self.path, Replacing::Only(self.version))?;
            note(messages, format_args!("{} now remembers that you have permission", self.path.display()));
        }
        note_credits(&sources, messages);
        Ok((project, sources))
    }
}

pub(super) fn refuse_unless(has_permission: bool, restricted: &[AssetPath]) -> Result<()> {
    if has_permission {
        return Ok(());
    }
    let causes: String =
        restricted.iter().map(|path| format!("{path}: its licence forbids redistribution\nerror: ")).collect();
    bail!("{causes}nothing was written; if you are the author or have permission, say so with --allow-redistribution")
}

pub(super) fn note_credits(sources: &Sources, messages: &mut dyn Write) {
    for credit in &sources.credits {
        note(messages, format_args!("Credit: {credit}"));
    }
}
