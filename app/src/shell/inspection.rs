//! What tests and benchmarks can see of the editor, and do to it without a pointer.

use koma_authoring::edit::Document;
use koma_core::document::Cut;
use koma_core::motion::Controller;
use koma_core::play::Moment;
use koma_core::play::live::Simulation;

use super::{Editor, Timings};
use crate::features::viewport;
use crate::services::jobs::JobKind;

impl Editor {
    pub fn document(&self) -> &Document {
        self.context.session.document()
    }

    /// How often Undo can be pressed: the project's steps, and on top of them those of the Face panel's blend.
    pub fn undo_steps(&self) -> usize {
        self.document().undo_steps() + self.features.face.history.undo_steps(&self.context)
    }

    /// Edits the cut at the playhead as a panel would, given the playhead's frame in it.
    pub fn edit_at_playhead(&mut self, change: impl FnOnce(&mut Cut, i32)) {
        self.context.session.edit_at_playhead(label!("change-a-value"), None, change);
    }

    /// The scene's frame at the playhead.
    pub fn playhead(&self) -> i64 {
        self.context.session.playhead()
    }

    /// Stops, and scrubs to one of the scene's frames.
    pub fn step_to(&mut self, frame: i64) {
        self.context.session.step_to(frame);
    }

    /// What the viewport is asked to show.
    pub fn moment(&self) -> Moment {
        self.context.session.moment()
    }

    /// Play mode's run, while there is one.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.context.session.simulation()
    }

    /// Whether files are in use, or hair, thumbnails or the list of problems still lag behind an edit.
    pub fn is_catching_up(&self) -> bool {
        let jobs = &self.context.services.jobs;
        let is_navigating = jobs.is_running(JobKind::Navigation) || jobs.is_running(JobKind::PlayNavigation);
        self.context.services.is_using_files() || jobs.has_queued_work() || is_navigating
    }

    /// Whether the editor is catching up, or the project's shots and trees are being reviewed.
    pub fn is_working(&self) -> bool {
        self.is_catching_up() || self.context.services.checks.is_reviewing()
    }

    /// Whether the viewport or a thumbnail still waits for its picture.
    pub fn is_drawing(&self) -> bool {
        self.context.services.render_thread.is_busy()
    }

    /// Whether the viewport's hair and gaze have caught up with the playhead.
    pub fn is_settled(&self) -> bool {
        self.context.services.settling.is_settled()
    }

    pub fn timings(&self) -> Timings {
        self.features.viewport.timings
    }

    /// What the viewport shows, once it has caught up with the playhead. On the window's device there are no pixels to give.
    pub fn viewport_picture(&self) -> Option<&egui::ColorImage> {
        self.context.services.render_thread.settled(viewport::picture_id()).filter(|_| self.is_settled())
    }

    /// The frame of the sample that the welcome screen is playing.
    pub fn welcome_frame(&self) -> Option<i64> {
        self.features.welcome.frame.filter(|_| self.context.session.is_welcome())
    }

    /// The body that the Character panel is previewing.
    pub fn previewed(&self) -> Option<&Controller> {
        self.features.character.controller()
    }

    /// The face that the Face panel is previewing.
    pub fn previewed_face(&self) -> Option<&Controller> {
        self.features.face.controller()
    }
}
