//! Runs an export behind the editor, and says how it went.

use std::path::{Path, PathBuf};

use koma_core::assets::Library;
use koma_core::base::Progress;
use koma_core::document::Project;

use super::EditorContext;
use super::export::Outcome;
use super::jobs::{JobKind, JobLabel, JobResult, Panicked};
use crate::session::notices::Notice;
use crate::ui::{fill, tr};

/// Exports the project as it is now; editing can go on meanwhile. `credits` are shown at the end, for the artist to
/// publish with it.
pub(crate) fn start(
    context: &mut EditorContext,
    output: PathBuf,
    credits: Vec<String>,
    write: impl FnOnce(&Project, &Library, &Progress) -> anyhow::Result<Outcome> + Send + 'static,
) {
    let project = context.session.project().clone();
    let mut library = context.session.library().clone();
    let title = fill("Exporting {0}", &[&output.file_name().unwrap_or_default().display()]);
    let label = JobLabel { title, cancel: tr("Cancel the export") };
    let work = move |progress: &Progress| {
        library.load_untried(&project);
        write(&project, &library, progress)
    };
    let then = move |context: &mut EditorContext, result, _: &Progress| report(context, &output, &credits, result);
    context.services.jobs.start_then(JobKind::Export, label, work, then);
}

fn report(context: &mut EditorContext, output: &Path, credits: &[String], result: JobResult<anyhow::Result<Outcome>>) {
    let output = output.display().to_string();
    let dialogs = &mut context.services.dialogs;
    match result {
        Ok(Ok(Outcome::Finished)) if credits.is_empty() => {
            context.session.notify(Notice::new(tr("Export finished"), output))
        }
        Ok(Ok(Outcome::Finished)) => {
            let advice =
                tr("The models' licences ask for this credit. It is in the file; give it wherever you publish, too.");
            dialogs.message("Export finished", format!("{output}\n\n{advice}\n\n{}", credits.join("\n")));
        }
        Ok(Ok(Outcome::Cancelled)) => context.session.notify(Notice::new(tr("Export cancelled"), output)),
        Ok(Err(error)) => dialogs.error("The export failed", error),
        Err(Panicked) => dialogs.error("The export failed", fill("{0}: the renderer stopped unexpectedly", &[&output])),
    }
}
