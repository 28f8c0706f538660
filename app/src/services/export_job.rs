//! Runs an export behind the editor, and says how it went.

use std::path::{Path, PathBuf};

use koma_core::assets::Library;
use koma_core::base::Progress;
use koma_core::document::Project;

use super::export::Outcome;
use super::jobs::{JobKind, JobLabel, JobResult, Panicked};
use super::{EditorContext, messages};
use crate::services::export::error_message;
use crate::session::notices::Notice;
use crate::ui::tr;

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
    let title = tr(messages::exporting_file(&output.file_name().unwrap_or_default().to_string_lossy()));
    let label = JobLabel { title, cancel: tr!("cancel-the-export") };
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
            context.session.notify(Notice::new(tr!("export-finished"), output))
        }
        Ok(Ok(Outcome::Finished)) => {
            let advice = tr!("export-credit-help");
            dialogs.message(label!("export-finished"), format!("{output}\n\n{advice}\n\n{}", credits.join("\n")));
        }
        Ok(Ok(Outcome::Cancelled)) => context.session.notify(Notice::new(tr!("export-cancelled"), output)),
        Ok(Err(error)) => dialogs.error(label!("the-export-failed"), error_message(&error)),
        Err(Panicked) => {
            dialogs.error(label!("the-export-failed"), messages::the_renderer_stopped_unexpectedly(&output))
        }
    }
}
