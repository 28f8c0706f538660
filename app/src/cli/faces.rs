use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use koma_authoring::files::WriteGuard;
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::assets::Library;
use koma_core::base::Progress;
use koma_core::camera::PortraitSubject;
use koma_core::document::{AssetKind, AssetPath, Project};

use crate::services::export::cast_sheet;
use crate::services::file_kind::FileKind;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// One project, or any number of models
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub(super) fn run(Arguments { files, output }: &Arguments, messages: &mut dyn Write) -> Result<()> {
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        bail!("{}: the sheet is a PNG, so its name must end in .png", output.display());
    }
    let mut project = Project::default();
    match &files[..] {
        [file] if FileKind::of(file) == FileKind::Project => project = project::load(file)?,
        _ => {
            for path in files.iter().map(|file| AssetPath::locate(file)) {
                project.import_character(&path, &path.short_name());
            }
        }
    }
    let library = Library::load(&project);
    let mut cast = Vec::new();
    for character in &project.characters {
        if let Some(Err(error)) = character.model.as_ref().and_then(|path| library.get(AssetKind::Model, path)) {
            bail!("{error}");
        }
        let model = library.character_model(&project, Some(character.id));
        cast.extend(
            model
                .map(|model| PortraitSubject::new(&project, character, &model, &library))
                .filter(PortraitSubject::is_a_character),
        );
    }
    if cast.is_empty() {
        bail!("{}: there is no character to draw", files[0].display());
    }
    cast_sheet::write(
        &project,
        &cast,
        output,
        WriteGuard::of_project(&project, Some(&files[0]), &library),
        &Progress::default(),
    )?;
    super::note(messages, format_args!("Wrote {}", output.display()));
    Ok(())
}
