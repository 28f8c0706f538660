//! Times a walk along its path: the body turns, sets off, keeps an even pace, slows and turns again.

use super::{WalkStep, heading_of, turn_between};
use crate::base::time::FrameRate;
use crate::document::Ease;
use crate::geometry::Path;

/// Seconds that a half turn takes.
const ABOUT_TURN: f32 = 0.8;
/// Seconds to come up to speed, and to stop.
const RAMP: f32 = 0.3;
/// Metres of the path ahead and behind whose direction the body faces.
const LOOK_AHEAD: f32 = 0.25;
/// Degrees. A smaller turn is made while going.
const SMALL_TURN: f32 = 40.0;
/// Metres. A way that is no longer than this is taken in small steps, in any direction and with no gait.
pub(in crate::play) const SHORT_WAY: f32 = 0.5;
/// Such steps go at this share of the usual speed, and at no more than so many metres a second.
const SHORT_PACE: f32 = 0.55;
const SHORT_SPEED: f32 = 0.7;
/// Strides shorten on a way that rises or falls by more than this for each metre, and by this much for the rest.
const EASY_GRADE: f32 = 0.15;
const STEEPNESS: f32 = 1.6;
/// Metres between the places at which a path's steepness is measured, and the most such places.
const SPACING: f32 = 0.1;
const MAX_PLACES: f32 = 4000.0;
const MAX_FRAMES: i32 = 100_000;

pub(super) struct Pacing {
    pub(super) rate: FrameRate,
    /// Metres a second.
    pub(super) speed: f32,
    /// The frames that it must take, if it is not to go at `speed`.
    pub(super) frames: Option<i32>,
    /// Seconds that the actor waits for others before setting off.
    pub(super) wait: f32,
    /// The actor is at full speed from the start.
    pub(super) is_under_way: bool,
    /// Degrees, at the start.
    pub(super) heading: f32,
    /// Degrees, on arrival. With none, the actor faces the way that they came.
    pub(super) final_heading: Option<f32>,
}

/// The metres of stride that one level metre of a path takes. It is more on stairs, which are so taken one at a time.
pub(super) fn effort(path: &Path, distance: f32) -> f32 {
    let rise = path.at(distance + LOOK_AHEAD).y - path.at(distance - LOOK_AHEAD).y;
    1.0 + STEEPNESS * (rise.abs() / (2.0 * LOOK_AHEAD) - EASY_GRADE).clamp(0.0, 1.0)
}

/// The metres of stride by each of some evenly spaced places on a path, from its start to its end.
struct Strides(Vec<f32>);

impl Strides {
    fn along(path: &Path) -> Self {
        let spans = (path.length() / SPACING).ceil().clamp(1.0, MAX_PLACES);
        let span = path.length() / spans;
        let mut totals = vec![0.0];
        for index in 0..spans as usize {
            totals.push(totals[index] + span * effort(path, (index as f32 + 0.5) * span));
        }
        Self(totals)
    }

    fn total(&self) -> f32 {
        self.0[self.0.len() - 1]
    }

    /// The share of the path that a share of the strides covers.
    fn share_covered(&self, share: f32) -> f32 {
        let taken = share * self.total();
        let next = self.0.partition_point(|total| *total <= taken).max(1);
        let Some(after) = self.0.get(next) else { return 1.0 };
        (next as f32 - (after - taken) / (after - self.0[next - 1])) / (self.0.len() - 1) as f32
    }
}

fn turning_seconds(degrees: f32) -> f32 {
    ABOUT_TURN * (degrees.abs() / 180.0).sqrt()
}

/// The share of a turn that has been made, so many seconds into it.
fn turned(elapsed: f32, degrees: f32) -> f32 {
    Ease::Smooth.apply((elapsed / turning_seconds(degrees).max(1e-6)).clamp(0.0, 1.0))
}

/// The share of the way that has been gone, so many seconds into going for `total`.
fn progress(elapsed: f32, total: f32, is_under_way: bool) -> f32 {
    let stopping = RAMP.min(total / 2.0);
    let starting = if is_under_way { 0.0 } else { stopping };
    let at_full_speed =
        |seconds: f32, ramp: f32| if seconds < ramp { seconds * seconds / (2.0 * ramp) } else { seconds - ramp / 2.0 };
    let whole = total - starting.midpoint(stopping);
    match elapsed {
        ..=0.0 => 0.0,
        _ if elapsed >= total => 1.0,
        _ if elapsed < total / 2.0 => at_full_speed(elapsed, starting) / whole,
        _ => 1.0 - at_full_speed(total - elapsed, stopping) / whole,
    }
}

impl Pacing {
    pub(super) fn steps(&self, path: &Path) -> Vec<WalkStep> {
        let length = path.length();
        // A step or two is taken without turning to it.
        let turns_to_it = length > if self.final_heading.is_some() { SHORT_WAY } else { LOOK_AHEAD };
        let way_at = |distance: f32| path.direction(distance, LOOK_AHEAD).filter(|_| turns_to_it).map(heading_of);
        let first_way = way_at(0.0).unwrap_or(self.heading);
        let last_way = way_at(length).unwrap_or(self.heading);
        let first_turn = turn_between(self.heading, first_way);
        let last_turn = self.final_heading.map_or(0.0, |heading| turn_between(last_way, heading));

        let turns_first = first_turn.abs() > SMALL_TURN && !self.is_under_way;
        let setting_off = self.wait + if turns_first { 0.5 * turning_seconds(first_turn) } else { 0.0 };
        let ramps = if self.is_under_way { RAMP / 2.0 } else { RAMP };
        let is_short = length <= SHORT_WAY && !self.is_under_way;
        let speed = if is_short { (SHORT_PACE * self.speed).min(SHORT_SPEED) } else { self.speed };
        let strides = Strides::along(path);
        let going = if length > 0.0 { strides.total() / speed + ramps } else { 0.0 };
        let last_turn_start = setting_off + going - going.min(0.6 * turning_seconds(last_turn));
        let seconds = (setting_off + going).max(last_turn_start + turning_seconds(last_turn));
        let seconds = seconds.max(self.wait + turning_seconds(first_turn));
        let natural_frames = (f64::from(seconds) * self.rate.per_second()).ceil() as i32;
        let frames = self.frames.unwrap_or(natural_frames).clamp(0, MAX_FRAMES);

        let mut way = self.heading + first_turn;
        let step = |frame: i32| {
            let elapsed = if frame == frames { seconds + 1.0 } else { seconds * frame as f32 / frames as f32 };
            let distance = length * strides.share_covered(progress(elapsed - setting_off, going, self.is_under_way));
            way += way_at(distance).map_or(0.0, |ahead| turn_between(way, ahead));
            let still_to_turn = first_turn * (1.0 - turned(elapsed - self.wait, first_turn));
            let heading = way - still_to_turn + last_turn * turned(elapsed - last_turn_start, last_turn);
            WalkStep { position: path.at(distance), heading, distance }
        };
        (0..=frames).map(step).collect()
    }
}
