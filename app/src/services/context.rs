//! All that a feature is given, beside its own state.

use super::audio::Audio;
use super::checks::Checks;
use super::commands::CommandQueue;
use super::dialogs::Dialogs;
use super::edit_jobs::{self, EditJobs};
use super::file_dialog::OpenFileDialog;
use super::host::Host;
use super::jobs::{JobKind, Jobs};
use super::loading::AssetLoader;
use super::log::Log;
use super::recovery::Recovery;
use super::render_thread::RenderThread;
use super::settings::Settings;
use super::settling::Settling;
use super::thumbnails::Thumbnails;
use crate::session::Session;

/// What every feature is given. It has no logic of its own: a feature's logic is that feature's functions.
pub(crate) struct EditorContext {
    pub(crate) session: Session,
    pub(crate) services: Services,
    pub(crate) commands: CommandQueue,
}

impl EditorContext {
    /// With no project open yet.
    pub(crate) fn new(egui: &egui::Context, host: Box<dyn Host>, log: Log) -> Self {
        Self {
            session: Session::welcome(),
            services: Services::new(egui, host, log),
            commands: CommandQueue::default(),
        }
    }
}

pub(crate) struct Services {
    pub(crate) egui: egui::Context,
    pub(crate) host: Box<dyn Host>,
    pub(crate) settings: Settings,
    pub(crate) log: Log,
    pub(crate) jobs: Jobs,
    pub(crate) dialogs: Dialogs,
    pub(crate) file_dialog: Option<OpenFileDialog>,
    pub(crate) loader: AssetLoader,
    pub(crate) edit_jobs: EditJobs,
    pub(crate) checks: Checks,
    pub(crate) settling: Settling,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) render_thread: RenderThread,
    pub(crate) audio: Audio,
    pub(crate) recovery: Recovery,
}

impl Services {
    fn new(egui: &egui::Context, host: Box<dyn Host>, log: Log) -> Self {
        Self {
            egui: egui.clone(),
            settings: Settings::load(host.settings_folder()),
            recovery: Recovery::new(host.settings_folder()),
            host,
            log,
            jobs: Jobs::new(egui),
            dialogs: Dialogs::new(egui),
            file_dialog: None,
            loader: AssetLoader::new(egui),
            edit_jobs: EditJobs::default(),
            checks: Checks::default(),
            settling: Settling::default(),
            thumbnails: Thumbnails::default(),
            render_thread: RenderThread::new(egui),
            audio: Audio::default(),
        }
    }

    /// Cancels and forgets all that was for the project that is being closed. An export has its own copy, and runs on.
    pub(crate) fn close_project(&mut self) {
        self.recovery.clear();
        self.loader.cancel_all();
        self.edit_jobs = EditJobs::default();
        self.checks = Checks::default();
        self.settling = Settling::default();
        self.thumbnails = Thumbnails::default();
        self.render_thread.forget_all();
        self.audio.set_timeline(Default::default());
    }

    /// Whether a dialog of the editor's or of the system's is waiting for an answer.
    pub(crate) fn is_asking(&self) -> bool {
        !self.dialogs.is_empty() || self.file_dialog.is_some()
    }

    /// Whether no text box, menu or dialog has a claim on the letters that are typed.
    pub(crate) fn takes_plain_keys(&self) -> bool {
        !self.egui.text_edit_focused() && !self.egui.any_popup_open() && !self.is_asking()
    }

    /// Whether files are being read, written or asked for.
    pub(crate) fn is_using_files(&self) -> bool {
        self.loader.is_loading()
            || self.jobs.is_running(JobKind::Export)
            || self.jobs.is_running(JobKind::Bake)
            || self.file_dialog.is_some()
            || (!self.edit_jobs.is_empty() && !self.dialogs.is_open(edit_jobs::REVIEW_DIALOG))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::path::{Path, PathBuf};

    use super::*;
    use crate::services::audio::AudioFeed;
    use crate::services::host::{FileRequest, Reply};

    struct NoDesktop(PathBuf);

    impl Host for NoDesktop {
        fn choose_files(&mut self, _: FileRequest, _: Reply) {}

        fn settings_folder(&self) -> Option<PathBuf> {
            Some(self.0.clone())
        }

        fn open_speaker(&mut self, _: AudioFeed) -> Result<Box<dyn std::any::Any>, koma_core::base::Message> {
            Ok(Box::new(()))
        }

        fn open_file(&mut self, _: &Path) -> Result<(), koma_core::base::Message> {
            Ok(())
        }
    }

    /// A context whose settings and log are in `folder`.
    pub(crate) fn context_in(folder: &Path) -> EditorContext {
        let log = Log::new(Some(folder.into()));
        EditorContext::new(&egui::Context::default(), Box::new(NoDesktop(folder.into())), log)
    }

    /// Calls `is_done` until it is true. The bound only keeps a fault from hanging the tests.
    pub(crate) fn wait_until(mut is_done: impl FnMut() -> bool) {
        for _ in 0..60_000 {
            if is_done() {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("the job never ended");
    }
}
