//! Edits that read many files. Each is made to a copy of the project on another thread, and then as one undo step.

use std::sync::Arc;
use std::thread::JoinHandle;

use koma_authoring::lines::{Change, ChangeKind, ImportOptions, changes_between};
use koma_core::assets::Library;
use koma_core::document::Project;

use super::Editor;
use super::dialogs::Dialog;
use super::importing::POLL;
use super::worker::Report;
use crate::ui::tr;

/// What a chore has to say of its work.
pub(super) struct Outcome {
    /// Tells the artist how it went, once the edit is made.
    pub(super) report: Report,
    /// What it skipped or doubts. With `Some`, the artist reviews its changes before they are made.
    pub(super) remarks: Option<Vec<Change>>,
}

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        Self { report, remarks: None }
    }
}

type Work = Arc<dyn Fn(&mut Project, &mut Library, ImportOptions) -> Outcome + Send + Sync>;

pub(super) struct Chore {
    /// Its undo step's.
    pub(super) label: &'static str,
    work: Work,
    pub(super) options: ImportOptions,
    /// With the project that it started from.
    running: Option<(Project, JoinHandle<(Proposal, Library)>)>,
}

/// A chore's result, not yet applied.
pub(super) struct Proposal {
    pub(super) project: Project,
    /// Empty if there is nothing to review.
    pub(super) changes: Vec<Change>,
    report: Report,
}

/// One that waits for the artist's answer.
pub(super) struct Pending {
    pub(super) chore: Chore,
    pub(super) proposal: Proposal,
    /// The project that it was made from.
    before: Project,
}

fn propose(work: &Work, before: &Project, library: &mut Library, options: ImportOptions) -> Proposal {
    let mut project = before.clone();
    let Outcome { report, remarks } = work(&mut project, library, options);
    let mut changes = Vec::new();
    if let Some(remarks) = remarks {
        changes = changes_between(before, &project);
        changes.extend(remarks);
        // What needs a decision comes first.
        changes.sort_by_key(|change| !matches!(change.kind, ChangeKind::Conflict | ChangeKind::Skipped));
    }
    Proposal { project, changes, report }
}

impl Editor {
    /// `work` is run again if the project is edited meanwhile, or the artist changes an option.
    pub(super) fn start_chore(
        &mut self,
        label: &'static str,
        work: impl Fn(&mut Project, &mut Library, ImportOptions) -> Outcome + Send + Sync + 'static,
    ) {
        self.chores.push_back(Chore { label, work: Arc::new(work), options: ImportOptions::default(), running: None });
        self.context.request_repaint();
    }

    pub(super) fn is_showing_changes(&self) -> bool {
        self.dialogs.iter().any(|dialog| matches!(dialog, Dialog::Changes(_)))
    }

    pub(super) fn poll_chores(&mut self) {
        // Models that were dropped with a script are cast first, so that speakers with their names get them.
        let is_ready = self.loads.is_empty() && !self.is_showing_changes();
        let Some(chore) = self.chores.front_mut().filter(|_| is_ready) else { return };
        self.context.request_repaint_after(POLL);
        if chore.running.is_none() {
            let project = self.session.document().numbered_project();
            let (mut library, work, options) = (self.session.library().clone(), Arc::clone(&chore.work), chore.options);
            let thread = std::thread::spawn(move || (propose(&work, &project, &mut library, options), library));
            chore.running = Some((self.session.project().clone(), thread));
        }
        let Some((before, thread)) = chore.running.take_if(|(_, thread)| thread.is_finished()) else { return };
        let Some(chore) = self.chores.pop_front() else { return };
        let Ok((proposal, library)) = thread.join() else {
            return self.report("Nothing was changed", tr("The work stopped unexpectedly."));
        };
        self.session.add_assets(library);
        let pending = Pending { chore, proposal, before };
        if pending.proposal.changes.is_empty() || *self.session.project() != pending.before {
            self.apply_chore(pending);
        } else {
            self.dialogs.push_back(Dialog::Changes(Some(Box::new(pending))));
        }
    }

    /// Or starts it again, if the project is no longer the one that it was made from.
    pub(super) fn apply_chore(&mut self, Pending { chore, proposal, before }: Pending) {
        if *self.session.project() != before {
            return self.chores.push_front(chore);
        }
        self.session.replace(chore.label, proposal.project);
        (proposal.report)(self);
    }
}
