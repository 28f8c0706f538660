//! Where the artist is in time, and what the scene is there.

use std::ops::Range;

use koma_core::document::{Camera, Cut, Id, Item, State};
use koma_core::frame::Frame;
use koma_core::play::Moment;

use super::Session;
use super::story_preview::StoryPreview;
use super::transport::Transport;

impl Session {
    pub(crate) fn playhead(&self) -> i64 {
        self.transport.frame
    }

    pub(crate) fn moment(&self) -> Moment {
        let previewed = self.story_preview.as_ref().map(|preview| {
            let mut moment = preview.story.moment().clone();
            moment.pointed_at = preview.pointed_at;
            moment
        });
        previewed.unwrap_or_else(|| self.player.moment_at(self.playhead())).in_language(self.language.clone())
    }

    /// The cut at the playhead, and the playhead's frame in it.
    pub(crate) fn cut_and_frame(&self) -> (Id<Cut>, i32) {
        let index = self.player.index_at(self.playhead());
        (self.scene().cuts[index].id, (self.playhead() - self.player.frames_of(index).start) as i32)
    }

    /// The cut at the playhead.
    pub(crate) fn current_cut(&self) -> Id<Cut> {
        let (cut, _) = self.cut_and_frame();
        cut
    }

    /// The playhead's frame, counted from the start of its cut.
    pub(crate) fn frame_in_cut(&self) -> i32 {
        let (_, frame) = self.cut_and_frame();
        frame
    }

    pub(crate) fn state(&self) -> State {
        self.player.state(&self.moment())
    }

    pub(crate) fn camera(&self) -> Camera {
        self.player.camera(&self.moment())
    }

    /// The frame at the playhead. Its hair and gaze may not have settled yet.
    pub(crate) fn frame(&self) -> Frame {
        let (frame, _is_settled) = self.player.prompt_frame(&self.moment());
        frame
    }

    pub(crate) fn seek(&mut self, frame: i64) {
        self.control_transport(|transport, length| transport.seek(frame, length));
    }

    /// Stops, and goes to a frame with a snatch of its sound.
    pub(crate) fn step_to(&mut self, frame: i64) {
        self.transport.is_scrubbed = true;
        self.control_transport(|transport, length| {
            transport.play(0, length);
            transport.seek(frame, length);
        });
    }

    pub(crate) fn runs_started(&self) -> u64 {
        self.runs_started
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.transport.speed != 0 || self.story_preview.is_some()
    }

    pub(crate) fn loops(&self) -> bool {
        self.transport.loops
    }

    pub(crate) fn loop_range(&self) -> Option<Range<i64>> {
        self.transport.range.clone()
    }

    /// Giving a range turns looping on, and clearing it turns it off.
    pub(crate) fn set_loop_range(&mut self, range: Option<Range<i64>>) {
        self.control_transport(|transport, length| {
            transport.range =
                range.map(|range| range.start.max(0)..range.end.min(length)).filter(|range| !range.is_empty());
            transport.loops = transport.range.is_some();
            transport.play(transport.speed, length);
        });
    }

    /// Starts the story from the playhead, or from the top if that is at the end; or stops it.
    pub(crate) fn toggle_story_preview(&mut self) {
        let starts = self.story_preview.is_none();
        let from = Some(self.playhead()).filter(|frame| frame + 1 < self.length());
        self.control_transport(|transport, length| transport.play(0, length));
        self.runs_started += 1;
        self.story_preview = starts.then(|| StoryPreview::new(&self.player, from.unwrap_or(0)));
    }

    /// Moves the playhead or the story preview on to the clock's time, in seconds.
    pub(crate) fn advance(&mut self, now: f64) {
        let rate = self.scene().rate;
        if self.is_playing() {
            self.play_mode = None;
        }
        if let Some(mut story_preview) = self.story_preview.take() {
            story_preview.advance(&self.player, now);
            let moment = story_preview.story.moment();
            let is_over = story_preview.story.is_over();
            let frames = self.scene().span_of(&Item::Cut(moment.cut)).unwrap_or(0..1);
            self.seek((frames.start + moment.time.frame()).min(frames.end - 1));
            self.story_preview = (!is_over).then_some(story_preview);
        } else if self.is_playing() {
            self.control_transport(|transport, length| transport.advance(now, rate, length));
        }
    }

    /// Changes the transport, given the scene's length, which ends a story preview. A lone selected cut is always the one at
    /// the playhead.
    pub(crate) fn control_transport(&mut self, change: impl FnOnce(&mut Transport, i64)) {
        change(&mut self.transport, self.player.length());
        if matches!(self.selected[..], [Item::Cut(_)]) {
            self.selected = vec![Item::Cut(self.current_cut())];
        }
        self.story_preview = None;
        self.changed = true;
    }
}
