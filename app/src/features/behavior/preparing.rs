//! Builds play mode's navigation meshes in a job, so that no tick has to.

use koma_core::base::Progress;

use crate::services::EditorContext;
use crate::services::jobs::{JobKind, JobLabel};

/// Whether the run has all that its next ticks need. If it has not, that is being built. Cancelling the job ends the run.
pub(super) fn is_ready(context: &mut EditorContext) -> bool {
    let Some(run) = &mut context.session.play_mode else { return false };
    let needs = run.simulation.navigation_needs();
    run.is_preparing = !needs.iter().all(|need| run.prepared.contains(need));
    if !run.is_preparing || context.services.jobs.is_running(JobKind::PlayNavigation) {
        return !run.is_preparing;
    }
    let label = JobLabel { title: tr!("finding-where-to-walk"), cancel: tr!("cancel-play-mode") };
    let work = move |progress: &Progress| {
        for (index, need) in needs.iter().enumerate().take_while(|_| !progress.is_cancelled()) {
            need.build();
            progress.advance_to((index + 1) as f32 / needs.len() as f32);
        }
        needs
    };
    context.services.jobs.start_then(JobKind::PlayNavigation, label, work, |context, result, progress| {
        match (result, &mut context.session.play_mode) {
            (Ok(built), Some(run)) if !progress.is_cancelled() => run.prepared = built,
            _ => context.session.play_mode = None,
        }
    });
    false
}
