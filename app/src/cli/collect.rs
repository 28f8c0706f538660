use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use koma_core::Progress;
use koma_core::formats::{Collection, project};
use koma_core::play::Library;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .koma.ron file
    project: PathBuf,
    /// The folder to copy to. No file in it is replaced
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let project = project::load(&arguments.project)?;
    let collection = Collection::of(&project, arguments.project.parent(), &Library::load(&project));
    collection
        .outside()
        .for_each(|file| super::note(messages, format_args!("From outside the project's folder: {}", file.display())));
    for file in collection.missing() {
        super::note(messages, format_args!("warning: {} is missing, and is left out", file.display()));
    }
    let copy = arguments.output.join(arguments.project.file_name().unwrap_or_default());
    collection.write(&copy, &Progress::default())?;
    super::note(
        messages,
        format_args!("Wrote {} and {}", copy.display(), super::count(collection.files().count(), "file")),
    );
    Ok(())
}
