//! What follows an edit or a seek and would hold up the hand: settling hair, thumbnails, and going through the whole project.

use std::collections::HashMap;
use std::sync::Arc;

use egui::TextureId;
use koma_authoring::problems::Problem;
use koma_core::base::Progress;
use koma_core::frame::Frame;
use koma_core::play::{Moment, Route};
use koma_core::sound::Soundtrack;

use super::Editor;
use super::notices::Notice;
use super::session::Session;
use super::worker::Worker;
use crate::services::render_thread::Urgency;

pub(super) struct Background {
    /// For what the viewport is waiting on, and for all else.
    urgent: Worker,
    patient: Worker,
    /// The viewport's hair and gaze are not yet as they should be.
    pub(super) is_rough: bool,
    /// Each with the session's version: the moment last settled for the viewport, and the frame last settled ahead of it.
    settled: Option<(u64, Moment)>,
    settled_ahead: Option<(u64, i64)>,
    /// The version that was last gone through, and what cancels that.
    surveyed: Option<(u64, Progress)>,
    /// The version that the last survey to end was of.
    reported: Option<u64>,
    /// The version and size of each thumbnail that is being evaluated.
    thumbnails: HashMap<egui::Id, (u64, [u32; 2])>,
    /// Shown if the next survey finds more problems than so many.
    pub(super) caution: Option<(Notice, usize)>,
}

impl Background {
    pub(super) fn new(context: &egui::Context) -> Self {
        let (urgent, patient) = (Worker::new(context), Worker::new(context));
        let (is_rough, settled, settled_ahead, surveyed, reported, thumbnails, caution) = Default::default();
        Self { urgent, patient, is_rough, settled, settled_ahead, surveyed, reported, thumbnails, caution }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.urgent.is_busy() || self.patient.is_busy()
    }
}

impl Editor {
    pub(super) fn take_reports(&mut self) {
        let reports = [&self.background.urgent, &self.background.patient].map(Worker::take_reports);
        reports.into_iter().flatten().for_each(|report| report(self));
    }

    /// The job may have been the survey, which would leave the list of problems as it last was.
    pub(super) fn note_failed_job(&mut self) {
        let others = self.session.problems();
        let heeded = [Problem::unchecked()]
            .into_iter()
            .chain(others.iter().filter(|problem| **problem != Problem::unchecked()).cloned());
        self.session.set_problems([heeded.collect(), self.session.silenced_problems()]);
    }

    /// The frame at the playhead, at once. If its hair and gaze are far from a checkpoint, they follow a moment later.
    pub(crate) fn prompt_frame(&mut self) -> Frame {
        let (frame, is_exact) = self.session.player().prompt_frame(&self.session.moment());
        self.background.is_rough = !is_exact;
        frame
    }

    fn settle(&mut self) {
        let (player, moment, background) = (self.session.player(), self.session.moment(), &mut self.background);
        let wanted = Some((self.session.version(), moment.clone())).filter(|_| background.is_rough);
        if std::mem::replace(&mut background.settled, wanted) != background.settled && background.is_rough {
            background.urgent.start("settle", move || {
                player.settle(&moment);
                Some(Box::new(|editor| editor.background.settled = None))
            });
        }
    }

    /// `is_held` while a drag may be editing.
    pub(super) fn work_in_background(&mut self, is_held: bool) {
        self.settle();
        // Freeing what a long scene's cuts inherited takes milliseconds.
        if let Some(players) = Some(self.session.take_retired()).filter(|own| !own.is_empty()) {
            self.background.patient.start("free", move || {
                drop(players);
                None
            });
        }
        let version = self.session.version();
        self.background.surveyed.iter().filter(|own| own.0 != version).for_each(|own| own.1.cancel());
        if !(is_held && self.document().gesture().is_some()) {
            self.settle_ahead();
            if self.background.surveyed.as_ref().is_none_or(|own| own.0 != version) {
                self.survey();
            }
        }
    }

    /// Up to where the playhead is likely to go next: the end of its cut, or while it plays, the start of the next one.
    fn settle_ahead(&mut self) {
        let (player, version) = (self.session.player(), self.session.version());
        let end = player.frames_of(player.index_at(self.playhead())).end;
        let frame = (end - i64::from(!self.session.is_playing())).min(player.length() - 1);
        let is_due = !self.background.is_rough && !self.welcoming && self.session.live.is_none();
        if is_due && self.background.settled_ahead.replace((version, frame)) != Some((version, frame)) {
            self.background.patient.start("settle", move || {
                player.settle(&player.moment_at(frame));
                None
            });
        }
    }

    /// Lists the project's assets and problems, compiles the scene, and lays out its sound.
    fn survey(&mut self) {
        let (player, version, progress) = (self.session.player(), self.session.version(), Progress::default());
        let (project, list_problems) = (self.session.project().clone(), self.session.problem_lister());
        self.background.surveyed = Some((version, progress.clone()));
        self.background.patient.start("survey", move || {
            let unless_cancelled = || Some(()).filter(|()| !progress.is_cancelled());
            player.compile_all(&progress);
            unless_cancelled()?;
            let (assets, sound) = (project.assets(), Arc::new(Soundtrack::new(&player, &Route::straight(&player))));
            unless_cancelled()?;
            let problems = list_problems();
            Some(Box::new(move |editor| {
                if editor.session.version() == version {
                    let caution = editor.background.caution.take().filter(|own| problems[0].len() > own.1);
                    caution.into_iter().for_each(|(notice, _)| editor.notify(notice));
                    editor.background.reported = Some(version);
                    editor.session.set_problems(problems);
                    editor.audio.set_timeline(sound);
                    editor.set_assets(assets);
                }
            }))
        });
    }

    pub(super) fn is_surveyed(&self) -> bool {
        self.background.reported == Some(self.session.version())
    }

    /// Has the project gone through again though it has not changed.
    pub(super) fn survey_again(&mut self) {
        self.background.surveyed = None;
    }

    /// A small picture, which may lag. `prepare` is called only when `version` or `size` changes, and what it returns is
    /// run on another thread.
    pub(crate) fn thumbnail<F: FnOnce() -> Frame + Send + 'static>(
        &mut self,
        id: egui::Id,
        (version, size): (u64, [u32; 2]),
        prepare: impl FnOnce(&Session) -> F,
    ) -> Option<TextureId> {
        let wanted = (version, size.map(|side| side.max(1)));
        let is_asked_for = |own: &HashMap<_, _>| own.get(&id).map(|own| *own == wanted);
        if !is_asked_for(&self.background.thumbnails).unwrap_or_else(|| self.render_thread.has(id, wanted)) {
            let evaluate = prepare(&self.session);
            self.background.thumbnails.insert(id, wanted);
            self.background.patient.start(id, move || {
                let frame = evaluate();
                Some(Box::new(move |editor| {
                    if editor.background.thumbnails.get(&id) == Some(&wanted) {
                        editor.background.thumbnails.remove(&id);
                        editor.render_thread.picture(id, Urgency::Thumbnail, version, size, || frame);
                    }
                }))
            });
        }
        self.render_thread.last_picture(id)
    }

    /// The same of the scene, with its longer side in pixels. It waits while the viewport needs the renderer.
    pub(crate) fn scene_thumbnail<F: FnOnce() -> Frame + Send + 'static>(
        &mut self,
        (id, longer_side): (egui::Id, f32),
        version: u64,
        prepare: impl FnOnce(&Session) -> F,
    ) -> Option<TextureId> {
        if self.session.is_playing()
            || self.session.live.is_some()
            || self.context.input(|input| input.pointer.any_down())
        {
            return self.render_thread.last_picture(id);
        }
        let aspect = self.session.scene().aspect();
        let size = [aspect.min(1.0), aspect.recip().min(1.0)].map(|share| (share * longer_side).round() as u32);
        self.thumbnail(id, (version, size), prepare)
    }
}
