//! The one system for work that the interface does not wait for.
//!
//! [`Jobs::start`] gives a [`Job`], which its owner polls, and which is cancelled when it is dropped. [`Jobs::start_then`]
//! keeps the job itself, and calls a function with the result. Either way, a panic in the work is logged and shown.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use koma_core::base::Progress;
use thread_priority::{ThreadPriority, ThreadPriorityValue};

use super::{EditorContext, messages};
use crate::session::notices::Notice;
use crate::ui::tr;

/// How often a progress bar is redrawn. It is seldom, since that takes time from a software renderer.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    Export,
    Bake,
    /// Reads one asset.
    Load,
    /// Changes a copy of the project.
    Edit,
    /// Reads the sample that the welcome screen plays.
    Welcome,
    /// The slow checks, which play the project.
    Review,
    /// Settles hair and gaze for the frame that the viewport is showing.
    Settle,
    /// Settles hair and gaze for frames that the viewport may show next.
    SettleAhead,
    /// Compiles the whole scene, lays out its sound and lists the project's assets.
    Compile,
    /// The quick checks.
    Check,
    Thumbnail,
    /// Builds the navigation mesh that the viewport shows.
    Navigation,
    /// Builds the navigation meshes that play mode waits for.
    PlayNavigation,
    /// Outlines walls and solves other cuts' cameras, for the top view.
    FloorPlan,
    /// Draws the selected actor's ghosts.
    OnionSkins,
    /// Traces the selected actor's motion trails.
    Trails,
    /// Frees the players that edits have replaced.
    Free,
}

/// Where a kind of job runs.
#[derive(PartialEq)]
enum Runner {
    OwnThread,
    /// Dropping the job waits for it to end, so that it removes its half-written files even when the editor is closing.
    OwnThreadJoined,
    OwnThreadAtLowPriority,
    /// In turn with others, on a thread that is kept free for what the viewport is waiting on.
    UrgentQueue,
    BackgroundQueue,
}

impl JobKind {
    fn runner(self) -> Runner {
        match self {
            Self::Export | Self::Bake => Runner::OwnThreadJoined,
            Self::Load | Self::Edit | Self::Welcome => Runner::OwnThread,
            Self::Navigation | Self::PlayNavigation => Runner::OwnThread,
            Self::FloorPlan => Runner::BackgroundQueue,
            Self::Review => Runner::OwnThreadAtLowPriority,
            Self::Settle | Self::OnionSkins | Self::Trails => Runner::UrgentQueue,
            Self::SettleAhead | Self::Compile | Self::Check | Self::Thumbnail | Self::Free => Runner::BackgroundQueue,
        }
    }
}

/// A job that the status bar lists, with its progress and a button that cancels it.
pub(crate) struct JobLabel {
    pub(crate) title: String,
    /// The button's accessible name.
    pub(crate) cancel: String,
}

pub(crate) struct JobStatus {
    pub(crate) kind: JobKind,
    pub(crate) label: Option<JobLabel>,
    pub(crate) progress: Progress,
}

/// A job's work panicked. That has been logged and is shown, so its owner need only put its own state right.
#[derive(Debug, PartialEq)]
pub(crate) struct Panicked;

pub(crate) type JobResult<T> = Result<T, Panicked>;

/// Work that has been started. Dropping it cancels the work.
pub(crate) struct Job<T> {
    status: Arc<JobStatus>,
    result: Receiver<JobResult<T>>,
    /// Joined when the job is dropped.
    thread: Option<JoinHandle<()>>,
}

impl<T> Job<T> {
    /// The result, once, when the work has ended.
    pub(crate) fn poll(&self) -> Option<JobResult<T>> {
        self.result.try_recv().ok()
    }

    /// The result of the job in `slot`, which is emptied, when that has ended.
    pub(crate) fn take_result(slot: &mut Option<Self>) -> Option<JobResult<T>> {
        let result = slot.as_ref()?.poll()?;
        *slot = None;
        Some(result)
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.status.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.status.progress.cancel();
        if let Some(thread) = self.thread.take() {
            // The thread catches its work's panic, and has none of its own.
            _ = thread.join();
        }
    }
}

type Task = Box<dyn FnOnce() + Send>;

/// Gives a job's result to the function that waits for it. Returns whether the job has ended.
type Completion = Box<dyn FnMut(&mut EditorContext) -> bool>;

pub(crate) struct Jobs {
    egui: egui::Context,
    urgent_queue: Sender<Task>,
    background_queue: Sender<Task>,
    /// The jobs, in the order that they were started. One lives until its work has ended and its [`Job`] is dropped.
    started: Vec<Weak<JobStatus>>,
    completions: Vec<(JobKind, Completion)>,
    panic_sender: Sender<String>,
    panics: Receiver<String>,
}

/// Starts a thread that runs tasks in turn. It ends when the sender is dropped.
fn start_queue() -> Sender<Task> {
    let (sender, tasks) = channel::<Task>();
    std::thread::spawn(move || {
        for task in tasks {
            task();
        }
    });
    sender
}

fn panic_message(payload: &(dyn Any + Send)) -> String {
    let literal = payload.downcast_ref::<&str>().map(|&message| message.to_owned());
    literal.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap_or_default()
}

impl Jobs {
    pub(super) fn new(egui: &egui::Context) -> Self {
        let (panic_sender, panics) = channel();
        Self {
            egui: egui.clone(),
            urgent_queue: start_queue(),
            background_queue: start_queue(),
            started: Vec::new(),
            completions: Vec::new(),
            panic_sender,
            panics,
        }
    }

    /// Starts work that the status bar does not list. Work that is cancelled while it waits in a queue never runs.
    pub(crate) fn start<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        self.spawn(kind, None, work)
    }

    /// Starts work that the artist can see and cancel.
    pub(crate) fn start_labelled<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        label: JobLabel,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        self.spawn(kind, Some(label), work)
    }

    /// Starts labelled work, and calls `then` on the interface's thread when the work has ended, with its progress.
    pub(crate) fn start_then<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        label: JobLabel,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut EditorContext, JobResult<T>, &Progress) + 'static,
    ) {
        let job = self.start_labelled(kind, label, work);
        let mut then = Some(then);
        let completion = move |context: &mut EditorContext| {
            let Some(result) = job.poll() else { return false };
            if let Some(then) = then.take() {
                then(context, result, job.progress());
            }
            true
        };
        self.completions.push((kind, Box::new(completion)));
    }

    fn spawn<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        label: Option<JobLabel>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let status = Arc::new(JobStatus { kind, label, progress: Progress::default() });
        self.started.push(Arc::downgrade(&status));
        let (sender, result) = channel();
        let mut job = Job { status: Arc::clone(&status), result, thread: None };
        let is_queued = matches!(kind.runner(), Runner::UrgentQueue | Runner::BackgroundQueue);
        let egui = self.egui.clone();
        let panics = self.panic_sender.clone();
        let log = tracing::dispatcher::get_default(Clone::clone);
        let task = move || {
            if is_queued && status.progress.is_cancelled() {
                return;
            }
            let _log = tracing::dispatcher::set_default(&log);
            // A send fails only when the job's owner, or the editor, has gone.
            let result = catch_unwind(AssertUnwindSafe(|| work(&status.progress))).map_err(|payload| {
                let message = panic_message(&*payload);
                tracing::error!("a job panicked ({kind:?}): {message}");
                _ = panics.send(message);
                Panicked
            });
            drop(status);
            _ = sender.send(result);
            egui.request_repaint();
        };
        // A queue's thread outlives its sender, so these sends cannot fail.
        match kind.runner() {
            Runner::UrgentQueue => _ = self.urgent_queue.send(Box::new(task)),
            Runner::BackgroundQueue => _ = self.background_queue.send(Box::new(task)),
            Runner::OwnThread => _ = std::thread::spawn(task),
            Runner::OwnThreadJoined => job.thread = Some(std::thread::spawn(task)),
            Runner::OwnThreadAtLowPriority => {
                std::thread::spawn(move || {
                    lower_thread_priority();
                    task();
                });
            }
        }
        job
    }

    /// The jobs whose work or result is outstanding, the oldest first.
    pub(crate) fn running(&self) -> impl Iterator<Item = Arc<JobStatus>> {
        self.started.iter().filter_map(Weak::upgrade)
    }

    pub(crate) fn is_running(&self, kind: JobKind) -> bool {
        self.running().any(|job| job.kind == kind)
    }

    /// Whether any of the short jobs that follow an edit or a seek is outstanding.
    pub(crate) fn has_queued_work(&self) -> bool {
        self.running().any(|job| matches!(job.kind.runner(), Runner::UrgentQueue | Runner::BackgroundQueue))
    }

    /// Cancels the jobs of a kind that [`Self::start_then`] started, without calling their functions.
    pub(crate) fn abandon(&mut self, kind: JobKind) {
        self.completions.retain(|(other, _)| *other != kind);
    }
}

/// Calls the functions that wait for jobs which have ended, and shows any panic.
pub(crate) fn poll(context: &mut EditorContext) {
    for (kind, mut completion) in std::mem::take(&mut context.services.jobs.completions) {
        if !completion(context) {
            context.services.jobs.completions.push((kind, completion));
        }
    }
    let jobs = &mut context.services.jobs;
    for message in jobs.panics.try_iter() {
        let text = tr(messages::job_panicked(&message));
        context.session.notify(Notice::warning(tr!("background-work-stopped-unexpectedly"), text));
    }
    jobs.started.retain(|job| job.strong_count() > 0);
    if jobs.running().any(|job| job.label.is_some()) {
        jobs.egui.request_repaint_after(PROGRESS_INTERVAL);
    }
}

/// Has the calling thread, and on Linux those that it starts, give way to the interface when cores are scarce.
pub(crate) fn lower_thread_priority() {
    // Out of 100, where 50 is usual. A system that refuses is only a little less responsive.
    _ = ThreadPriorityValue::try_from(25).map(|value| ThreadPriority::Crossplatform(value).set_for_current());
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::services::context::tests::{context_in, wait_until};

    fn result_of<T>(job: &Job<T>) -> JobResult<T> {
        let mut result = None;
        wait_until(|| {
            result = job.poll();
            result.is_some()
        });
        result.unwrap()
    }

    #[test]
    fn a_panic_is_returned_shown_and_logged_and_later_jobs_still_run() {
        for kind in [JobKind::Export, JobKind::Load, JobKind::Review, JobKind::Settle, JobKind::Thumbnail] {
            let folder = tempfile::tempdir().unwrap();
            let mut context = context_in(folder.path());
            let _log = context.services.log.enter();
            let job: Job<()> = context.services.jobs.start(kind, |_| panic!("a planted fault"));
            assert_eq!(result_of(&job), Err(Panicked));
            poll(&mut context);
            assert!(matches!(&context.session.notices.shown[..], [notice] if notice.text.contains("a planted fault")));
            let log = std::fs::read_to_string(context.services.log.path().unwrap()).unwrap();
            assert!(log.lines().any(|line| line.contains("ERROR") && line.contains("a planted fault")), "{log}");
            assert_eq!(result_of(&context.services.jobs.start(kind, |_| 7)), Ok(7));
        }
    }

    #[test]
    fn a_panic_is_shown_even_when_nobody_waits_for_the_job() {
        let folder = tempfile::tempdir().unwrap();
        let mut context = context_in(folder.path());
        drop(context.services.jobs.start::<()>(JobKind::Load, |_| panic!("a planted fault")));
        wait_until(|| !context.services.jobs.is_running(JobKind::Load));
        poll(&mut context);
        assert_eq!(context.session.notices.shown.len(), 1);
    }

    #[test]
    fn a_queued_job_that_is_dropped_never_runs() {
        let mut jobs = Jobs::new(&egui::Context::default());
        let (release, gate) = channel::<()>();
        let first = jobs.start(JobKind::Compile, move |_| gate.recv().is_ok());
        let has_run = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_run);
        drop(jobs.start(JobKind::Check, move |_| flag.store(true, Ordering::Relaxed)));
        release.send(()).unwrap();
        assert_eq!(result_of(&first), Ok(true));
        drop(first);
        wait_until(|| !jobs.has_queued_work());
        assert!(!has_run.load(Ordering::Relaxed));
    }

    #[test]
    fn abandoning_an_export_cancels_it_and_waits_for_its_end() {
        let mut jobs = Jobs::new(&egui::Context::default());
        let label = JobLabel { title: String::new(), cancel: String::new() };
        let work = |progress: &Progress| wait_until(|| progress.is_cancelled());
        jobs.start_then(JobKind::Export, label, work, |_, _, _| panic!("it was abandoned"));
        assert!(jobs.is_running(JobKind::Export));
        jobs.abandon(JobKind::Export);
        assert!(!jobs.is_running(JobKind::Export));
    }
}
