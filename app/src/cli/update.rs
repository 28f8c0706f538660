use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use koma_core::document::{AssetPath, Project};
use koma_core::formats::project;
use koma_core::formats::script::{self, Note};
use koma_core::lines::VoiceFiles;
use koma_core::play::Library;

use super::{count, note};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sources").required(true).multiple(true))]
pub(super) struct Arguments {
    /// A .koma.ron file, which is rewritten
    project: PathBuf,
    /// Make the scenes again from this script, keeping whatever has been edited
    #[arg(long, value_name = "FILE", group = "sources")]
    script: Option<PathBuf>,
    /// Take texts, translations and voices from this sheet, by line id
    #[arg(long, value_name = "SHEET", group = "sources")]
    lines: Option<PathBuf>,
    /// Give lines the voices in this folder, by line id, VOICEVOX file name or order
    #[arg(long, value_name = "FOLDER", group = "sources")]
    voices: Option<PathBuf>,
    /// Look for the project's missing files under this folder
    #[arg(long, value_name = "FOLDER", group = "sources")]
    relink: Option<PathBuf>,
}

fn warn(notes: &[Note], file: &Path, messages: &mut dyn Write) {
    notes.iter().for_each(|own| note(messages, format_args!("warning: {}", own.in_file(file))));
}

/// Makes the project's scenes from a script file. New ones are shaped like its first.
pub(super) fn direct(
    project: &mut Project,
    file: &Path,
    library: &mut Library,
    messages: &mut dyn Write,
) -> Result<()> {
    (project.script.text, project.script.file) = (script::read(file)?.into(), Some(AssetPath::locate(file)));
    let notes = project.direct_script(project.scenes[0].id, library).map_err(|fault| fault.in_file(file))?;
    warn(&notes, file, messages);
    let cuts = project.scenes.iter().map(|own| own.enabled_cuts().count()).sum();
    let counts = [count(project.scenes.len(), "scene"), count(cuts, "cut"), count(project.lines().len(), "line")];
    note(messages, counts.join(", "));
    Ok(())
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let version = project::FileVersion::of_file(&arguments.project);
    let (mut project, mut library) = (project::load(&arguments.project)?, Library::default());
    for (old, outcome) in arguments.relink.iter().flat_map(|folder| project.relink(folder)) {
        match outcome {
            Ok(new) => note(messages, format_args!("{} is now {}", old.display(), new.display())),
            Err(0) => note(messages, format_args!("warning: {} was not found", old.display())),
            Err(count) => note(
                messages,
                format_args!("warning: {} could be any of {count} files; name a folder with only one", old.display()),
            ),
        }
    }
    if let Some(file) = &arguments.script {
        direct(&mut project, file, &mut library, messages)?;
    }
    if let Some(file) = &arguments.lines {
        let (changed, notes) = project.take_lines_from(file, &mut library)?;
        warn(&notes, file, messages);
        note(messages, format_args!("{} changed", count(changed, "line")));
    }
    if let Some(folder) = &arguments.voices {
        let voicing = project.take_voices(&VoiceFiles::among(std::slice::from_ref(folder))?, None, &mut library);
        voicing.mismatches.iter().for_each(|own| note(messages, format_args!("warning: {own}")));
        let [by_id, by_name, by_order] = voicing.matched;
        note(
            messages,
            format_args!("Voices matched: {by_id} by line id, {by_name} by VOICEVOX name, {by_order} by order"),
        );
    }
    project::save_replacing(&project, &arguments.project, project::Replacing::Only(version))?;
    note(messages, format_args!("Wrote {}", arguments.project.display()));
    Ok(())
}
