//! Goes through the whole project after each edit: its assets, its sound and its problems.
//!
//! The quick checks find what is broken, soon after an edit. The review finds what shows only in playing, and takes longer.

use std::sync::{Arc, Mutex, PoisonError};

use koma_authoring::problems::{self, Problem};
use koma_core::document::{AssetKind, AssetPath};
use koma_core::play::Route;
use koma_core::sound::Soundtrack;
use koma_core::text::Typesetter;

use super::jobs::{Job, JobKind, Jobs, Panicked};
use super::{EditorContext, loading};
use crate::session::Session;
use crate::session::notices::Notice;
use crate::session::problems::ProblemList;

/// What compiling the whole scene gives.
struct Compiled {
    assets: Vec<(AssetKind, AssetPath)>,
    sound: Arc<Soundtrack>,
}

struct Review {
    /// The session's version when the review began.
    version: u64,
    job: Job<(Vec<Problem>, Typesetter)>,
}

#[derive(Default)]
pub(crate) struct Checks {
    /// The session's version that the next two jobs were last started for.
    started: Option<u64>,
    /// The job gives `None` if it is cancelled.
    compile: Option<Job<Option<Compiled>>>,
    check: Option<Job<ProblemList>>,
    /// The version that the session's list of problems is of.
    checked: Option<u64>,
    check_typesetter: Arc<Mutex<Typesetter>>,
    /// A notice that is shown if the next check finds more problems than so many.
    pending_warning: Option<(Notice, usize)>,
    review: Option<Review>,
    /// The version that the last review to end was of.
    reviewed: Option<u64>,
    /// What the last review found, which stays listed after an edit until the next review ends.
    review_findings: Arc<[Problem]>,
    /// The typesetter that goes to each review's thread and comes back.
    review_typesetter: Option<Typesetter>,
}

impl Checks {
    pub(crate) fn is_reviewing(&self) -> bool {
        self.review.is_some()
    }

    /// Shows a notice if the edit that was just made leaves more problems than the `before` that there were.
    pub(crate) fn warn_of_new_problems(&mut self, notice: Notice, before: usize) {
        self.pending_warning = Some((notice, before));
    }

    fn start(&mut self, session: &Session, jobs: &mut Jobs) {
        self.started = Some(session.version());
        let player = session.player();
        let project = session.project().clone();
        self.compile = Some(jobs.start(JobKind::Compile, move |progress| {
            player.compile_all(progress);
            if progress.is_cancelled() {
                return None;
            }
            let sound = Arc::new(Soundtrack::new(&player, &Route::straight(&player)));
            Some(Compiled { assets: project.assets(), sound })
        }));

        let project = session.project().clone();
        let library = session.library().clone();
        let open_scene = session.scene().id;
        let typesetter = Arc::clone(&self.check_typesetter);
        let findings = Arc::clone(&self.review_findings);
        self.check = Some(jobs.start(JobKind::Check, move |_| {
            let mut typesetter = typesetter.lock().unwrap_or_else(PoisonError::into_inner);
            let broken = problems::find(&project, &library, &mut typesetter);
            let standing =
                findings.iter().filter(|problem| project.contains(problem.scene.unwrap_or(open_scene), &problem.item));
            ProblemList::new(&project, broken.into_iter().chain(standing.cloned()))
        }));
    }

    fn start_review(&mut self, session: &Session, jobs: &mut Jobs) {
        let project = session.project().clone();
        let library = session.library().clone();
        let mut typesetter = self.review_typesetter.take().unwrap_or_default();
        let job = jobs.start(JobKind::Review, move |progress| {
            (problems::review(&project, &library, &mut typesetter, progress), typesetter)
        });
        self.review = Some(Review { version: session.version(), job });
    }

    /// A review that is out of date is cancelled but kept until it ends, so that two never run at once.
    fn poll_review(&mut self, version: u64) {
        let Some(review) = &self.review else { return };
        if review.version != version {
            review.job.progress().cancel();
        }
        let Some(result) = review.job.poll() else { return };
        let (findings, typesetter) =
            result.unwrap_or_else(|Panicked| (vec![Problem::unchecked()], Typesetter::default()));
        self.review_typesetter = Some(typesetter);
        if review.version == version {
            self.review_findings = findings.into();
            self.reviewed = Some(version);
            // The next check lists them among the others.
            self.started = None;
        }
        self.review = None;
    }

    /// Starts what is due, at the end of a frame. Nothing starts while a drag `is_editing`, and the review waits until
    /// the editor `is_idle`.
    pub(crate) fn update(&mut self, session: &Session, jobs: &mut Jobs, is_editing: bool, is_idle: bool) {
        let version = Some(session.version());
        self.poll_review(session.version());
        if is_idle && self.checked == version && self.reviewed != version && self.review.is_none() {
            self.start_review(session, jobs);
        }
        if self.started != version {
            self.compile = None;
            self.check = None;
            if !is_editing {
                self.start(session, jobs);
            }
        }
    }
}

/// Takes in what has been found, if the project has not changed since.
pub(crate) fn poll(context: &mut EditorContext) {
    let EditorContext { session, services, .. } = context;
    let checks = &mut services.checks;
    if checks.started != Some(session.version()) {
        return;
    }
    if let Some(result) = Job::take_result(&mut checks.check) {
        let problems = result.unwrap_or_else(|Panicked| {
            let findings = checks.review_findings.iter().filter(|problem| **problem != Problem::unchecked());
            ProblemList::new(session.project(), std::iter::once(Problem::unchecked()).chain(findings.cloned()))
        });
        if let Some((notice, before)) = checks.pending_warning.take()
            && problems.active.len() > before
        {
            session.notify(notice);
        }
        session.set_problems(problems);
        checks.checked = checks.started;
    }
    if let Some(Ok(Some(compiled))) = Job::take_result(&mut checks.compile) {
        services.audio.set_timeline(compiled.sound);
        loading::set_assets(context, compiled.assets);
    }
}

#[cfg(test)]
mod tests {
    use koma_core::base::Severity;

    use super::*;
    use crate::services::Services;
    use crate::services::context::tests::{context_in, wait_until};

    /// With the error silenced, if that were possible.
    fn context_silencing_the_error(folder: &std::path::Path) -> EditorContext {
        let mut context = context_in(folder);
        context.session.edit(label!("silence"), None, |project| project.silenced.insert(Problem::unchecked().key));
        context
    }

    fn lists_the_error(context: &EditorContext) -> bool {
        let problems = context.session.problems();
        problems.iter().any(|problem| *problem == Problem::unchecked() && problem.severity == Severity::Error)
    }

    #[test]
    fn checks_that_panic_give_an_error_that_cannot_be_silenced() {
        let folder = tempfile::tempdir().unwrap();
        let mut context = context_silencing_the_error(folder.path());
        let Services { checks, jobs, .. } = &mut context.services;
        checks.started = Some(context.session.version());
        checks.check = Some(jobs.start(JobKind::Check, |_| panic!("a check is at fault")));
        wait_until(|| {
            poll(&mut context);
            context.services.checks.check.is_none()
        });
        assert!(lists_the_error(&context) && context.session.problems().len() == 1);
    }

    #[test]
    fn a_review_that_panics_gives_the_same_error() {
        let folder = tempfile::tempdir().unwrap();
        let mut context = context_silencing_the_error(folder.path());
        let job = context.services.jobs.start(JobKind::Review, |_| panic!("a check is at fault"));
        context.services.checks.review = Some(Review { version: context.session.version(), job });
        wait_until(|| {
            poll(&mut context);
            let Services { checks, jobs, .. } = &mut context.services;
            checks.update(&context.session, jobs, false, false);
            !checks.is_reviewing() && checks.check.is_none()
        });
        assert!(lists_the_error(&context));
    }
}
