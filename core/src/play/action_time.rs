//! Hit-stops and speed ramps, in the player.
//!
//! As a cut is compiled, the keys and clips of its action are moved onto its [`ActionClock`], and walks are then solved
//! on that clock. The evaluator's times stay real, and [`CutEvaluator::action_time`] is where one becomes the other.

use std::collections::{BTreeMap, BTreeSet};

use super::Player;
use super::compiled_cut::CompiledCut;
use super::evaluator::CutEvaluator;
use crate::base::time::Ticks;
use crate::document::{ActionClock, Clip, Cut, Id, Shared, SpeedRamp, TrackId};

/// Frames for which a ramp is handed on after its end. It shapes the keys that a split leaves before a cut's start.
const REMEMBERED_FRAMES: i32 = 2000;

/// How a cut's action is timed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ActionTiming {
    pub(super) clock: ActionClock,
    /// The frames that the action has lost to ramps before the cut.
    pub(super) lag: i64,
    /// The action's frames that pass in the cut. The next cut counts its own from there.
    pub(super) passed: i32,
    /// The action's frames that show in the cut, whole or in part. All its clips start before that.
    pub(super) length: i32,
    /// Those of earlier cuts, and then its own.
    ramps: Vec<SpeedRamp>,
    /// How long after its whole frame a clip starts, by its id's bits. Only one that starts within a ramp has an entry.
    delays: BTreeMap<u64, Ticks>,
}

impl ActionTiming {
    /// Times a cut, and moves its action onto its clock.
    pub(super) fn apply(previous: Option<&CompiledCut>, cut: &mut Shared<Cut>) -> Self {
        let mut timing = previous.map(Self::inherited).unwrap_or_default();
        timing.ramps.extend(cut.ramps.iter().cloned());
        timing.passed = cut.length;
        timing.length = cut.length;
        if !timing.ramps.is_empty() {
            timing.clock = ActionClock::new(&timing.ramps);
            timing.retime(cut);
        }
        timing
    }

    fn inherited(previous: &CompiledCut) -> Self {
        let timing = &previous.timing;
        let end = previous.cut.length;
        let begun = timing.ramps.iter().filter(|ramp| ramp.start < end);
        let moved = begun.map(|ramp| SpeedRamp { start: ramp.start.saturating_sub(end), ..ramp.clone() });
        let mut delays = timing.delays.clone();
        delays.retain(|id, _| previous.effects.iter().chain(&previous.cut.effects).any(|cue| cue.id.bits() == *id));
        Self {
            lag: timing.lag + i64::from(end) - i64::from(timing.passed),
            ramps: moved.filter(|ramp| ramp.end() > -REMEMBERED_FRAMES).collect(),
            delays,
            ..Self::default()
        }
    }

    fn retime(&mut self, cut: &mut Cut) {
        let end = cut.length;
        cut.retain_clips(|clip| !clip.kind().is_action() || clip.first_frame() < end);
        let mut tracks: Vec<TrackId> = Vec::new();
        let mut keyed: BTreeSet<i64> = BTreeSet::new();
        for (id, track) in cut.tracks().into_iter().filter(|(id, track)| id.group.is_action() && track.is_keyed()) {
            keyed.extend(track.key_frames().into_iter().map(i64::from));
            tracks.push(id);
        }
        keyed.extend(cut.clips().filter(|clip| clip.kind().is_action()).map(|clip| i64::from(clip.start())));
        self.clock.make_room_for(|frame| keyed.contains(&frame));

        for id in &tracks {
            cut.edit_track(id, |track| track.move_onto(&self.clock));
        }
        let last = self.clock.on_frame(end);
        self.passed = last.frame() as i32;
        self.length = (last + Ticks(Ticks::PER_FRAME - 1)).frame().max(1) as i32;
        cut.for_each_clip(|clip| {
            if clip.kind().is_action() {
                self.retime_clip(clip);
            }
        });
    }

    fn retime_clip(&mut self, clip: &mut dyn Clip) {
        let start = self.clock.action_frame(clip.start());
        let delay = self.clock.on_frame(clip.start()) - Ticks::from_frames(start);
        if delay != Ticks(0) {
            self.delays.insert(clip.clip_id().bits(), delay);
        }
        if let Some(length) = clip.length().filter(|length| *length > 0) {
            let end = self.clock.action_frame(clip.start().saturating_add(length));
            clip.set_length(end.saturating_sub(start).max(1));
        }
        clip.set_start(start);
        self.length = self.length.max(clip.first_frame().saturating_add(1));
    }

    /// The action's time at which a clip starts, given its frame in the compiled cut.
    pub(super) fn start_of<Kind>(&self, id: Id<Kind>, frame: i32) -> Ticks {
        Ticks::from_frames(frame) + self.delays.get(&id.bits()).copied().unwrap_or_default()
    }
}

impl CutEvaluator<'_> {
    /// The time that the compiled cut's bodies, clips and walks are read at, for a stage time.
    pub(super) fn action_time(&self, time: Ticks) -> Ticks {
        self.compiled.timing.clock.action_time(self.moment.story_time_at(time))
    }

    /// The action's time with waits counted in. Hair, gaze and effects go by it.
    pub(super) fn running_time(&self, time: Ticks) -> Ticks {
        self.action_time(time) + (time - self.moment.story_time_at(time))
    }

    /// The first stage time at which [`Self::running_time`] has reached a value.
    pub(super) fn stage_time_reaching(&self, running: Ticks) -> Ticks {
        let clock = &self.compiled.timing.clock;
        let mut waited = Ticks(0);
        let mut earliest = Ticks(i64::MIN);
        for pause in self.moment.open_ended_pauses() {
            let into_pause = running - waited - clock.action_time(pause.start);
            if into_pause <= Ticks(0) {
                break;
            }
            if into_pause <= pause.length {
                return pause.start + waited + into_pause;
            }
            waited = waited + pause.length;
            earliest = pause.start;
        }
        clock.real_time(running - waited).max(earliest) + waited
    }
}

impl Player {
    /// The clock of a cut's action. Its walks, and the action in [`Self::played`], are counted in that clock's frames.
    pub fn clock(&self, cut: Id<Cut>) -> &ActionClock {
        &self.compiled_cut(self.index_of(cut).unwrap_or(0)).timing.clock
    }

    /// The scene's frame on which a cut's action reaches one of its frames, which may be in a later cut.
    pub fn frame_of_action(&self, cut: Id<Cut>, mut action_frame: i32) -> i64 {
        let mut index = self.index_of(cut).unwrap_or(0);
        loop {
            let compiled = self.compiled_cut(index);
            if action_frame <= compiled.timing.passed || index + 1 == self.scene().cuts.len() {
                return compiled.start + i64::from(compiled.timing.clock.real_frame(action_frame));
            }
            action_frame -= compiled.timing.passed;
            index += 1;
        }
    }
}
