use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use koma_authoring::export::CollectPlan;
use koma_core::base::Progress;

use super::preflight::{Allowed, Opened};
use crate::services::export::preflight::Requirements;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .koma.ron file
    project: PathBuf,
    /// The folder to copy to. No file in it is replaced
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Go on though a model, a voice or another file is missing
    #[arg(long)]
    allow_missing: bool,
    /// Say that you have permission to copy the models whose licences forbid it. The project remembers
    #[arg(long)]
    allow_redistribution: bool,
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let opened = Opened::new(&arguments.project)?;
    let copy = arguments.output.join(arguments.project.file_name().unwrap_or_default());
    let allowed = Allowed { missing: arguments.allow_missing, redistribution: arguments.allow_redistribution };
    let (project, _) = opened.preflight(&opened.project, &copy, Requirements::EVERYTHING, allowed, messages)?;
    let plan = CollectPlan::of(&project, opened.home.as_deref(), &opened.library);
    for file in plan.outside() {
        super::note(messages, format_args!("From outside the project's folder: {}", file.display()));
    }
    for file in plan.missing() {
        super::note(messages, format_args!("warning: {} is missing, and is left out", file.display()));
    }
    plan.write(&copy, &Progress::default())?;
    super::note(messages, format_args!("Wrote {} and {}", copy.display(), super::count(plan.files().count(), "file")));
    Ok(())
}
