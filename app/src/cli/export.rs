use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use koma_core::Progress;
use koma_core::formats::{project, stray_files};
use koma_core::play::Library;

use super::render::{choose_scene, warn_of_problems, warn_of_untranslated};
use crate::export::handoff::Handoff;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .koma.ron file
    project: PathBuf,
    /// A .glb, .json (story), .otio, .srt, .vtt, .csv (lines) or .html (storyboard) file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The scene to export [default: the first, or for .csv all]
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Give each line's translation into this language, where it has one. A .csv gets a column for it
    #[arg(long, value_name = "L")]
    language: Option<String>,
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let (handoff, project) = (Handoff::of_path(&arguments.output)?, project::load(&arguments.project)?);
    let scene = choose_scene(&project, arguments.scene.as_deref())
        .map_err(|cause| anyhow!("{}: {cause}", arguments.project.display()))?;
    let (library, language) = (Library::load(&project), arguments.language.as_deref());
    if handoff != Handoff::Lines {
        warn_of_untranslated(scene, language, messages);
        warn_of_problems(&project, Some(scene), &library, messages);
        if arguments.scene.is_none() && project.scenes.len() > 1 {
            super::note(
                messages,
                format_args!("This is the first of {} scenes; --scene chooses another", project.scenes.len()),
            );
        }
    }
    if handoff == Handoff::Glb {
        let assets = project.assets();
        super::note_strays(
            stray_files(assets.iter().map(|own| &own.1), arguments.project.parent(), &library),
            messages,
        );
    }
    let chosen = arguments.scene.as_ref().map(|_| scene);
    handoff.write((&project, chosen, &library), language, &arguments.output, &Progress::default())?;
    super::note(messages, format_args!("Wrote {}", arguments.output.display()));
    Ok(())
}
