//! Lets a seek show its pose at once, by settling hair and gaze afterwards in the background.

use koma_core::frame::Frame;
use koma_core::play::Moment;

use super::jobs::{Job, JobKind, Jobs};
use crate::session::Session;

#[derive(Default)]
pub(crate) struct Settling {
    /// The hair and gaze in the frame that the viewport last took are not yet as they should be.
    is_unsettled: bool,
    /// The session's version and the moment that are being settled for the viewport.
    wanted: Option<(u64, Moment)>,
    job: Option<Job<()>>,
    /// The version and the frame that were last settled ahead of the playhead.
    wanted_ahead: Option<(u64, i64)>,
    job_ahead: Option<Job<()>>,
    /// The jobs that free some of the players that edits have replaced.
    freeing: Vec<Job<()>>,
}

impl Settling {
    /// Whether the viewport's hair and gaze have caught up with the playhead.
    pub(crate) fn is_settled(&self) -> bool {
        !self.is_unsettled
    }

    /// The frame at the playhead, at once. If its hair and gaze are far from a checkpoint, they follow a moment later.
    pub(crate) fn frame(&mut self, session: &Session) -> Frame {
        let (frame, is_exact) = session.player().prompt_frame(&session.moment());
        self.is_unsettled = !is_exact;
        frame
    }

    /// Takes in the jobs that have ended. Call it at the start of a frame of the interface.
    pub(crate) fn poll(&mut self) {
        self.is_unsettled = false;
        // After a panic the moment stays wanted, so that it is not tried over and over.
        if Job::take_result(&mut self.job) == Some(Ok(())) {
            self.wanted = None;
        }
        Job::take_result(&mut self.job_ahead);
        self.freeing.retain(|job| job.poll().is_none());
    }

    /// Starts what is due, at the end of a frame. Nothing is settled ahead while a drag `is_editing`.
    pub(crate) fn update(&mut self, session: &mut Session, jobs: &mut Jobs, is_editing: bool) {
        self.settle_playhead(session, jobs);
        // Freeing what a long scene's cuts inherited takes milliseconds.
        let players = session.take_retired();
        if !players.is_empty() {
            self.freeing.push(jobs.start(JobKind::Free, move |_| drop(players)));
        }
        if !is_editing && !self.is_unsettled && !session.is_welcome() && session.play_mode.is_none() {
            self.settle_ahead(session, jobs);
        }
    }

    fn settle_playhead(&mut self, session: &Session, jobs: &mut Jobs) {
        let wanted = self.is_unsettled.then(|| (session.version(), session.moment()));
        if wanted != self.wanted && self.is_unsettled {
            let player = session.player();
            let moment = session.moment();
            self.job = Some(jobs.start(JobKind::Settle, move |_| player.settle(&moment)));
        }
        self.wanted = wanted;
    }

    /// Settles as far as the playhead is likely to go: to its cut's end, or while it plays, to the next cut's start.
    fn settle_ahead(&mut self, session: &Session, jobs: &mut Jobs) {
        let player = session.player();
        let end = player.frames_of(player.index_at(session.playhead())).end;
        let frame = (end - i64::from(!session.is_playing())).min(player.length() - 1);
        let wanted = Some((session.version(), frame));
        if wanted != self.wanted_ahead {
            self.wanted_ahead = wanted;
            self.job_ahead = Some(jobs.start(JobKind::SettleAhead, move |_| player.settle(&player.moment_at(frame))));
        }
    }
}
