//! Edits that read many files. Each is made to a copy of the project on another thread, and then as one undo step.

use std::sync::Arc;
use std::thread::JoinHandle;

use koma_core::document::Project;
use koma_core::play::Library;

use super::Editor;
use super::importing::POLL;
use super::worker::Report;
use crate::ui::tr;

/// Its report tells the artist how it went, once the edit is made.
type Done = (Project, Library, Report);
type Work = Arc<dyn Fn(&mut Project, &mut Library) -> Report + Send + Sync>;

pub(super) struct Chore {
    /// Its undo step's.
    pub(super) label: &'static str,
    work: Work,
    /// With the project that it started from.
    running: Option<(Project, JoinHandle<Done>)>,
}

impl Editor {
    /// `work` is run again if the project is edited meanwhile.
    pub(super) fn start_chore(
        &mut self,
        label: &'static str,
        work: impl Fn(&mut Project, &mut Library) -> Report + Send + Sync + 'static,
    ) {
        self.chores.push_back(Chore { label, work: Arc::new(work), running: None });
        self.context.request_repaint();
    }

    pub(super) fn poll_chores(&mut self) {
        // Models that were dropped with a script are cast first, so that speakers with their names get them.
        let Some(chore) = self.chores.front_mut().filter(|_| self.loads.is_empty()) else { return };
        self.context.request_repaint_after(POLL);
        if chore.running.is_none() {
            let (mut project, mut library, work) =
                (self.session.project().clone(), self.session.library().clone(), Arc::clone(&chore.work));
            let thread = std::thread::spawn(move || {
                let report = work(&mut project, &mut library);
                (project, library, report)
            });
            chore.running = Some((self.session.project().clone(), thread));
        }
        let Some((before, thread)) = chore.running.take_if(|own| own.1.is_finished()) else { return };
        let label = chore.label;
        let Ok((after, library, report)) = thread.join() else {
            self.chores.pop_front();
            return self.report("Nothing was changed", tr("The work stopped unexpectedly."));
        };
        self.session.add_assets(library);
        if *self.session.project() == before {
            self.chores.pop_front();
            self.session.edit(label, None, |project| *project = after);
            report(self);
        }
    }
}
