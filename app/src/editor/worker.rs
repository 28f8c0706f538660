//! A thread for work that the interface does not wait for, and of which only the latest of each kind matters.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::Editor;
use crate::services::render_thread::receive;

/// What is done with a job's result, back on the interface's thread.
pub(super) type Report = Box<dyn FnOnce(&mut Editor) + Send>;

struct Job {
    kind: egui::Id,
    work: Box<dyn FnOnce() -> Option<Report> + Send>,
    ticket: Arc<()>,
}

/// Its thread ends when it is dropped.
pub(super) struct Worker {
    jobs: Sender<Job>,
    reports: Receiver<(Report, Arc<()>)>,
    /// Each job holds a clone until it is dropped, or its report is taken.
    ticket: Arc<()>,
}

impl Worker {
    pub(super) fn new(context: &egui::Context) -> Self {
        let ((jobs, inbox), (outbox, reports), context) = (channel::<Job>(), channel(), context.clone());
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            while receive(&inbox, &mut waiting, |job| job.kind) {
                let Job { work, ticket, .. } = waiting.remove(0);
                // A fault in one job must not leave the editor without all later ones.
                let failure = |_| -> Option<Report> { Some(Box::new(Editor::note_failed_job)) };
                if let Some(report) = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(failure) {
                    _ = outbox.send((report, ticket));
                    context.request_repaint();
                }
            }
        });
        Self { jobs, reports, ticket: Arc::default() }
    }

    /// It takes the place of any job of its kind that has not begun.
    pub(super) fn start(&self, kind: impl Into<egui::Id>, work: impl FnOnce() -> Option<Report> + Send + 'static) {
        _ = self.jobs.send(Job { kind: kind.into(), work: Box::new(work), ticket: Arc::clone(&self.ticket) });
    }

    pub(super) fn is_busy(&self) -> bool {
        Arc::strong_count(&self.ticket) > 1
    }

    pub(super) fn take_reports(&self) -> Vec<Report> {
        self.reports.try_iter().map(|(report, _)| report).collect()
    }
}
