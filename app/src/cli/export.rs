use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use koma_authoring::export::stray_files;
use koma_authoring::prelude::*;
use koma_core::base::Progress;

use super::preflight::{Allowed, Opened};
use super::render::{choose_scene, warn_of_problems, warn_of_untranslated};
use crate::services::export::interchange::{FORMATS, InterchangeFormat, InterchangeOptions};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .koma.ron file
    project: PathBuf,
    #[arg(short, long, value_name = "OUT", help = output_help())]
    output: PathBuf,
    /// The scene to export [default: the first, or for .csv all]
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Give each line's translation into this language, where it has one. A .csv gets a column for it
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// Put the cuts' notes in a .glb or .json too
    #[arg(long)]
    notes: bool,
    /// Go on though a model, a voice or another file is missing
    #[arg(long)]
    allow_missing: bool,
    /// Say that you have permission to copy the models whose licences forbid it. The project remembers
    #[arg(long)]
    allow_redistribution: bool,
}

fn output_help() -> String {
    let names: Vec<&str> = FORMATS.iter().map(|format| format.name.english()).collect();
    format!("The file to write, by its extension: {}", names.join(", "))
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let format = InterchangeFormat::of_path(&arguments.output)?;
    let opened = Opened::new(&arguments.project)?;
    let project = &opened.project;
    let library = &opened.library;
    let scene = choose_scene(project, arguments.scene.as_deref())
        .map_err(|cause| anyhow!("{}: {cause}", arguments.project.display()))?;
    let part = project.subset_for(&[scene.id]);
    let allowed = Allowed { missing: arguments.allow_missing, redistribution: arguments.allow_redistribution };
    let (_, sources) = opened.preflight(&part, &arguments.output, format.requirements(), allowed, messages)?;
    let language = arguments.language.as_deref();
    if !format.covers_project {
        warn_of_untranslated(scene, language, messages);
        warn_of_problems(project, Some(scene), library, messages);
        if arguments.scene.is_none() && project.scenes.len() > 1 {
            super::note(
                messages,
                format_args!("This is the first of {} scenes; --scene chooses another", project.scenes.len()),
            );
        }
    }
    if format.copies_models {
        let assets = part.assets();
        super::note_strays(stray_files(assets.iter().map(|(_, path)| path), opened.home.as_deref(), library), messages);
    }
    let chosen = arguments.scene.as_ref().map(|_| scene);
    let options = InterchangeOptions {
        output: &arguments.output,
        home: opened.home.as_deref(),
        language,
        has_notes: arguments.notes,
        guard: &sources.guard,
    };
    format.write(project, chosen, library, &options, &Progress::default())?;
    super::note(messages, format_args!("Wrote {}", arguments.output.display()));
    Ok(())
}
