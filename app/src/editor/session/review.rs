//! The project's problems: what is broken, found soon after an edit, and what shows only in playing, which takes longer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use koma_authoring::problems::{self, Problem};
use koma_core::base::Progress;
use koma_core::text::Typesetter;

use super::Session;
use crate::editor::importing::POLL;

/// Those that are heeded, and those that are silenced.
type Listed = [Arc<[Problem]>; 2];

#[derive(Default)]
pub(super) struct Review {
    listed: Listed,
    typesetter: Arc<Mutex<Typesetter>>,
    /// They stay listed after an edit, until the next review ends.
    found: Arc<[Problem]>,
    /// The session's version that they were found in.
    version: Option<u64>,
    running: Option<Running>,
    /// It goes to each review's thread and comes back.
    spare_typesetter: Option<Typesetter>,
}

struct Running {
    version: u64,
    progress: Progress,
    thread: JoinHandle<(Vec<Problem>, Typesetter)>,
}

/// The problems that some checks find, or if they panic, one that says so.
fn findings(check: impl FnOnce() -> Vec<Problem>) -> Vec<Problem> {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|_| vec![Problem::unchecked()])
}

impl Drop for Review {
    fn drop(&mut self) {
        self.running.iter().for_each(|own| own.progress.cancel());
    }
}

impl Session {
    /// Lists the project's problems as it is now, on any thread.
    pub(in crate::editor) fn problem_lister(&self) -> impl FnOnce() -> Listed + Send + use<> {
        let (project, library, open) = (self.project().clone(), self.library.clone(), self.scene().id);
        let (typesetter, found) = (Arc::clone(&self.review.typesetter), Arc::clone(&self.review.found));
        move || {
            let broken = findings(|| {
                problems::find(&project, &library, &mut typesetter.lock().unwrap_or_else(PoisonError::into_inner))
            });
            let standing = found.iter().filter(|own| project.contains(own.scene.unwrap_or(open), &own.item));
            let (silenced, heeded): (Vec<Problem>, Vec<Problem>) =
                broken.into_iter().chain(standing.cloned()).partition(|own| own.is_silenced(&project));
            [heeded.into(), silenced.into()]
        }
    }

    pub(in crate::editor) fn set_problems(&mut self, problems: Listed) {
        self.review.listed = problems;
    }

    /// Errors come first. For a moment after an edit, they are those from before it.
    pub(crate) fn problems(&self) -> Arc<[Problem]> {
        Arc::clone(&self.review.listed[0])
    }

    pub(crate) fn silenced_problems(&self) -> Arc<[Problem]> {
        Arc::clone(&self.review.listed[1])
    }

    pub(crate) fn is_being_reviewed(&self) -> bool {
        self.review.running.is_some()
    }

    /// Returns whether a review has just ended, so that the problems need listing again.
    pub(in crate::editor) fn keep_reviewing(&mut self, context: &egui::Context, may_start: bool) -> bool {
        let (review, mut has_ended) = (&mut self.review, false);
        review.running.iter().filter(|own| own.version != self.version).for_each(|own| own.progress.cancel());
        if let Some(Running { version, progress, thread }) = review.running.take_if(|own| own.thread.is_finished()) {
            let (found, typesetter) =
                thread.join().unwrap_or_else(|_| (vec![Problem::unchecked()], Typesetter::default()));
            review.spare_typesetter = Some(typesetter);
            if !progress.is_cancelled() {
                (review.found, review.version, has_ended) = (found.into(), Some(version), true);
            }
        }
        if may_start && review.running.is_none() && review.version != Some(self.version) {
            let (project, library, progress) =
                (self.document.project().clone(), self.library.clone(), Progress::default());
            let (mut typesetter, shared) = (review.spare_typesetter.take().unwrap_or_default(), progress.clone());
            let thread = std::thread::spawn(move || {
                crate::services::jobs::lower_thread_priority();
                (findings(|| problems::review(&project, &library, &mut typesetter, &shared)), typesetter)
            });
            review.running = Some(Running { version: self.version, progress, thread });
        }
        if review.running.is_some() {
            context.request_repaint_after(POLL * 2);
        }
        has_ended
    }
}

#[cfg(test)]
mod tests {
    use koma_core::base::Severity;

    use super::*;

    #[test]
    fn checks_that_panic_give_an_error_that_cannot_be_silenced() {
        let found = findings(|| panic!("a check is at fault"));
        let mut project = koma_core::document::Project::default();
        project.silenced.extend(found.iter().map(|problem| problem.key.clone()));
        assert!(matches!(&found[..], [only] if only.severity == Severity::Error && !only.is_silenced(&project)));
    }
}
