//! Edits that read many files. Each is made to a copy of the project in the background, and then as one undo step.

mod review_dialog;

use std::collections::VecDeque;
use std::sync::Arc;

use koma_authoring::lines::{Change, ChangeKind, ImportOptions, changes_between};
use koma_core::assets::Library;
use koma_core::base::Label;
use koma_core::base::ToMessage;
use koma_core::document::Project;

use super::jobs::{Job, JobKind, JobLabel, Jobs};
use super::{EditorContext, Services};
use crate::session::Session;
use crate::ui::tr;

pub(super) const REVIEW_DIALOG: &str = "edit_review";

type Report = Box<dyn FnOnce(&mut EditorContext) + Send>;

/// What an edit has to say of its work.
pub(crate) struct EditOutcome {
    report: Report,
    remarks: Option<Vec<Change>>,
}

impl EditOutcome {
    /// `report` tells the artist how it went, once the edit is made.
    pub(crate) fn new(report: impl FnOnce(&mut EditorContext) + Send + 'static) -> Self {
        Self { report: Box::new(report), remarks: None }
    }

    pub(crate) fn refusal(title: Label, cause: impl ToMessage) -> Self {
        let cause = cause.to_message();
        Self::new(move |context| context.services.dialogs.error(title, cause))
    }

    /// Has the artist review the changes before they are made, along with what the edit skipped or doubts.
    pub(crate) fn reviewed(self, remarks: Vec<Change>) -> Self {
        Self { remarks: Some(remarks), ..self }
    }
}

type Work = Arc<dyn Fn(&mut Project, &mut Library, ImportOptions) -> EditOutcome + Send + Sync>;

struct EditJob {
    /// The name of its undo step.
    label: Label,
    work: Work,
    options: ImportOptions,
}

/// An edit's result, not yet applied.
struct Proposal {
    project: Project,
    /// Empty if there is nothing to review.
    changes: Vec<Change>,
    report: Report,
}

struct Running {
    /// The project that it started from.
    before: Project,
    job: Job<(Proposal, Library)>,
}

struct FinishedEdit {
    edit: EditJob,
    proposal: Proposal,
    /// The project that it was made from.
    before: Project,
}

#[derive(Default)]
pub(crate) struct EditJobs {
    /// The edits run one at a time, each on the project that the last one left.
    queue: VecDeque<EditJob>,
    /// The first in the queue, once it has begun.
    running: Option<Running>,
}

impl EditJobs {
    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether an edit of this name is queued, and has not begun.
    pub(crate) fn is_waiting(&self, label: Label) -> bool {
        self.queue.iter().skip(usize::from(self.running.is_some())).any(|edit| edit.label == label)
    }

    /// Has the edit that was queued last be the next to begin.
    pub(super) fn bring_last_forward(&mut self) {
        if let Some(last) = self.queue.pop_back() {
            self.queue.insert(usize::from(self.running.is_some()), last);
        }
    }
}

fn propose(work: &Work, before: &Project, library: &mut Library, options: ImportOptions) -> Proposal {
    let mut project = before.clone();
    let EditOutcome { report, remarks } = work(&mut project, library, options);
    let mut changes = Vec::new();
    if let Some(remarks) = remarks {
        changes = changes_between(before, &project);
        changes.extend(remarks);
        // What needs a decision comes first.
        changes.sort_by_key(|change| !matches!(change.kind, ChangeKind::Conflict | ChangeKind::Skipped));
    }
    Proposal { project, changes, report }
}

/// Queues an edit. `work` is run again if the project is edited meanwhile, or the artist changes an option.
pub(crate) fn start(
    context: &mut EditorContext,
    label: Label,
    work: impl Fn(&mut Project, &mut Library, ImportOptions) -> EditOutcome + Send + Sync + 'static,
) {
    let edit = EditJob { label, work: Arc::new(work), options: ImportOptions::default() };
    context.services.edit_jobs.queue.push_back(edit);
    context.services.egui.request_repaint();
}

fn run(edit: &EditJob, session: &Session, jobs: &mut Jobs) -> Running {
    let project = session.document().numbered_project();
    let mut library = session.library().clone();
    let work = Arc::clone(&edit.work);
    let options = edit.options;
    let label = JobLabel { title: tr(edit.label) + "…", cancel: tr!("cancel-the-change") };
    let job =
        jobs.start_labelled(JobKind::Edit, label, move |_| (propose(&work, &project, &mut library, options), library));
    Running { before: session.project().clone(), job }
}

pub(crate) fn poll(context: &mut EditorContext) {
    let Services { edit_jobs, loader, dialogs, jobs, egui, .. } = &mut context.services;
    // Models that were dropped with a script are cast first, so that speakers with their names get them.
    if loader.is_loading() || dialogs.is_open(REVIEW_DIALOG) {
        return;
    }
    let Some(first) = edit_jobs.queue.front() else { return };
    let running = edit_jobs.running.get_or_insert_with(|| run(first, &context.session, jobs));
    let Some(result) = running.job.poll() else { return };
    let Some(Running { before, job }) = edit_jobs.running.take() else {
        return;
    };
    let Some(edit) = edit_jobs.queue.pop_front() else {
        return;
    };
    // The next in the queue starts on the next frame.
    egui.request_repaint();
    let Ok((proposal, library)) = result else {
        return dialogs.error(label!("nothing-was-changed"), label!("edit-job-panicked"));
    };
    if job.progress().is_cancelled() {
        return;
    }
    context.session.add_assets(library);
    let finished = FinishedEdit { edit, proposal, before };
    if finished.proposal.changes.is_empty() || *context.session.project() != finished.before {
        apply(context, finished);
    } else {
        review_dialog::open(context, finished);
    }
}

fn run_again(context: &mut EditorContext, edit: EditJob) {
    context.services.edit_jobs.queue.push_front(edit);
    context.services.egui.request_repaint();
}

/// Applies a finished edit, or runs it again if the project is no longer the one that it was made from.
fn apply(context: &mut EditorContext, FinishedEdit { edit, proposal, before }: FinishedEdit) {
    if *context.session.project() != before {
        return run_again(context, edit);
    }
    context.session.replace(edit.label, proposal.project);
    (proposal.report)(context);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::context::tests::{context_in, wait_until};

    fn finish(context: &mut EditorContext) {
        wait_until(|| {
            poll(context);
            context.services.edit_jobs.is_empty()
        });
    }

    #[test]
    fn an_edit_that_panics_changes_nothing_and_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let mut context = context_in(folder.path());
        start(&mut context, label!("rename"), |project, _, _| {
            project.scenes[0].name = "Half done".into();
            panic!("a planted fault")
        });
        finish(&mut context);
        assert!(!context.session.document().is_modified() && context.services.dialogs.is_open("message"));
    }

    #[test]
    fn a_cancelled_edit_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut context = context_in(folder.path());
        let gate = Arc::new(std::sync::Barrier::new(2));
        let shared_gate = Arc::clone(&gate);
        start(&mut context, label!("rename"), move |project, _, _| {
            shared_gate.wait();
            project.scenes[0].name = "Unwanted".into();
            EditOutcome::new(|_| {})
        });
        poll(&mut context);
        context.services.jobs.running().next().unwrap().progress.cancel();
        gate.wait();
        finish(&mut context);
        assert!(!context.session.document().is_modified() && context.services.dialogs.is_empty());
    }
}
