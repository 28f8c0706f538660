//! The curve from a cut's frames to its action's time, which its [`SpeedRamp`]s give.
//!
//! A document counts everything in the cut's frames, as the timeline shows them. The player moves what belongs to the
//! action onto this clock, so that it is stopped or slowed between those frames.

use super::{ClipKind, Group, SpeedRamp};
use crate::base::time::Ticks;

/// Takes a cut's time to its action's and back. With no ramps the two are the same.
///
/// Each run of ramps takes a whole number of the action's frames, so that outside them the two clocks tick together.
/// The action's time at the cut's start is less than a frame, and is zero unless the cut starts within a ramp.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ActionClock {
    /// In order, and apart.
    runs: Vec<RampRun>,
    /// The frames that the action is behind by before the first run.
    opening_lag: i64,
}

/// Ramps that overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RampRun {
    start: i64,
    /// The action's time on each frame from `start`, up to the first after the run.
    times: Vec<Ticks>,
    /// The frames that the action is behind by after the run.
    lag: i64,
}

/// One instant of a cut, by both of its clocks.
#[derive(Clone, Copy, Debug)]
pub struct CutTime {
    /// By the cut's frames.
    pub real: Ticks,
    /// By its [`ActionClock`].
    pub action: Ticks,
}

impl From<Ticks> for CutTime {
    fn from(time: Ticks) -> Self {
        Self { real: time, action: time }
    }
}

impl CutTime {
    /// The time that a group's tracks are read at.
    pub(super) fn of(self, group: Group) -> Ticks {
        if group.is_action() { self.action } else { self.real }
    }
}

impl Group {
    /// Whether its keys go by the [`ActionClock`]. The camera, the light, faces and looks keep real time.
    pub fn is_action(self) -> bool {
        match self {
            Self::Face(_) | Self::Features(_) | Self::Shading(_) | Self::Looks(_) => false,
            Self::Wind => true,
            other => other.actor().is_some() || Self::OF_NODES.contains(&other),
        }
    }
}

impl ClipKind {
    /// Whether it plays by the [`ActionClock`]. What is heard or read keeps real time.
    pub fn is_action(self) -> bool {
        !matches!(self, Self::Ramp | Self::Hold | Self::Sound | Self::Overlay | Self::Event | Self::Marker | Self::Line)
    }
}

impl RampRun {
    /// `lag` is that before the run. Where ramps overlap, their speeds multiply.
    fn new(ramps: &[&SpeedRamp], end: i32, lag: i64) -> Self {
        let start = i64::from(ramps[0].start);
        let mut speeds = vec![1.0; (i64::from(end) - start) as usize];
        for ramp in ramps {
            let from = (i64::from(ramp.start) - start) as usize;
            for (frame, speed) in (ramp.start..ramp.end()).zip(&mut speeds[from..]) {
                *speed = (*speed * f64::from(ramp.speed_on(frame))).min(MAX_SPEED);
            }
        }
        let total: f64 = speeds.iter().sum();
        let frames = if total > 0.0 { total.round().max(1.0) } else { 0.0 };
        let ticks_per_unit = if total > 0.0 { frames / total * Ticks::PER_FRAME as f64 } else { 0.0 };
        let first = Ticks::from_frames(start - lag);
        let mut times = vec![first];
        let mut sum = 0.0;
        for speed in &speeds {
            sum += speed;
            times.push(first + Ticks((sum * ticks_per_unit).round() as i64));
        }
        Self { start, times, lag: lag + speeds.len() as i64 - frames as i64 }
    }

    fn end(&self) -> i64 {
        self.start + self.times.len() as i64 - 1
    }
}

/// The fastest that overlapping ramps take the action.
const MAX_SPEED: f64 = 16.0;

impl ActionClock {
    /// The clock of a cut with these ramps, which may lie outside it.
    pub fn new<'a>(ramps: impl IntoIterator<Item = &'a SpeedRamp>) -> Self {
        let mut ramps: Vec<&SpeedRamp> = ramps.into_iter().filter(|ramp| ramp.end() > ramp.start).collect();
        ramps.sort_by_key(|ramp| ramp.start);
        let mut clock = Self::default();
        let mut rest = &ramps[..];
        while let Some(first) = rest.first() {
            let mut end = first.end();
            let mut count = 1;
            while let Some(next) = rest.get(count).filter(|next| next.start < end) {
                end = end.max(next.end());
                count += 1;
            }
            clock.runs.push(RampRun::new(&rest[..count], end, clock.runs.last().map_or(0, |run| run.lag)));
            rest = &rest[count..];
        }
        let opening = clock.on_frame(0).frame();
        clock.opening_lag = opening;
        for run in &mut clock.runs {
            run.lag += opening;
            for time in &mut run.times {
                *time = *time - Ticks::from_frames(opening);
            }
        }
        clock
    }

    /// Whether the cut has no ramp, so that the two clocks are one.
    pub fn is_plain(&self) -> bool {
        self.runs.is_empty()
    }

    /// Has a stopped action move on by a tick on each frame that has a key, so that the key shows from its own frame.
    pub(crate) fn make_room_for(&mut self, has_key: impl Fn(i64) -> bool) {
        let mut last = Ticks(i64::MIN);
        for run in &mut self.runs {
            for (frame, time) in (run.start..).zip(&mut run.times) {
                *time = (*time).max(last + Ticks(i64::from(frame > run.start && has_key(frame))));
                last = *time;
            }
        }
    }

    /// The action's time on one of the cut's frames.
    pub fn on_frame(&self, frame: impl Into<i64>) -> Ticks {
        let frame = frame.into();
        let Some(run) = self.runs[..self.runs.partition_point(|run| run.start <= frame)].last() else {
            return Ticks::from_frames(frame - self.opening_lag);
        };
        if frame <= run.end() { run.times[(frame - run.start) as usize] } else { Ticks::from_frames(frame - run.lag) }
    }

    /// The action's time at one of the cut's.
    pub fn action_time(&self, time: Ticks) -> Ticks {
        if self.is_plain() {
            return time;
        }
        let from = self.on_frame(time.frame());
        let step = self.on_frame(time.frame() + 1) - from;
        from + Ticks(step.0 * time.0.rem_euclid(Ticks::PER_FRAME) / Ticks::PER_FRAME)
    }

    /// A time of the cut, with the action's.
    pub fn both(&self, time: Ticks) -> CutTime {
        CutTime { real: time, action: self.action_time(time) }
    }

    /// The first of the cut's times at which the action has reached one of its own.
    pub fn real_time(&self, action: Ticks) -> Ticks {
        let Some(run) = self.runs[..self.runs.partition_point(|run| run.times[0] < action)].last() else {
            return action + Ticks::from_frames(self.opening_lag);
        };
        let next = run.times.partition_point(|time| *time < action);
        let Some(&to) = run.times.get(next) else { return action + Ticks::from_frames(run.lag) };
        let from = run.times[next - 1];
        let between = ((action - from).0 * Ticks::PER_FRAME + (to - from).0 - 1) / (to - from).0;
        Ticks::from_frames(run.start + next as i64 - 1) + Ticks(between)
    }

    /// The action's frame that is nearest to one of the cut's.
    pub fn action_frame(&self, frame: i32) -> i32 {
        nearest_frame(self.on_frame(frame))
    }

    /// The cut's frame that is nearest to where one of the action's is first reached.
    pub fn real_frame(&self, action_frame: i32) -> i32 {
        nearest_frame(self.real_time(Ticks::from_frames(action_frame)))
    }

    /// The last of some frames on which the action is stopped.
    pub(crate) fn last_stop(&self, mut frames: std::ops::RangeInclusive<i64>) -> Option<i64> {
        frames.rfind(|&frame| self.on_frame(frame + 1) - self.on_frame(frame) <= Ticks(1))
    }
}

fn nearest_frame(time: Ticks) -> i32 {
    (time + Ticks(Ticks::PER_FRAME / 2)).frame().clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
