//! Times a walk along its path: the body turns, sets off, keeps an even pace, slows and turns again.

use super::{WalkStep, heading_of, turn_between};
use crate::base::time::FrameRate;
use crate::document::Ease;
use crate::geometry::Path;

/// Seconds that a half turn takes.
const ABOUT_TURN: f32 = 0.6;
/// Seconds to come up to speed, and to stop.
const RAMP: f32 = 0.3;
/// Metres of the path ahead and behind whose direction the body faces.
const LOOK_AHEAD: f32 = 0.25;
/// Degrees. A smaller turn is made while going.
const SMALL_TURN: f32 = 40.0;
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
        let way_at =
            |distance: f32| path.direction(distance, LOOK_AHEAD).filter(|_| length > LOOK_AHEAD).map(heading_of);
        let first_way = way_at(0.0).unwrap_or(self.heading);
        let last_way = way_at(length).unwrap_or(self.heading);
        let first_turn = turn_between(self.heading, first_way);
        let last_turn = self.final_heading.map_or(0.0, |heading| turn_between(last_way, heading));

        let turns_first = first_turn.abs() > SMALL_TURN && !self.is_under_way;
        let setting_off = self.wait + if turns_first { 0.5 * turning_seconds(first_turn) } else { 0.0 };
        let ramps = if self.is_under_way { RAMP / 2.0 } else { RAMP };
        let going = if length > 0.0 { length / self.speed + ramps } else { 0.0 };
        let last_turn_start = setting_off + going - going.min(0.6 * turning_seconds(last_turn));
        let seconds = (setting_off + going).max(last_turn_start + turning_seconds(last_turn));
        let seconds = seconds.max(self.wait + turning_seconds(first_turn));
        let natural_frames = (f64::from(seconds) * self.rate.per_second()).ceil() as i32;
        let frames = self.frames.unwrap_or(natural_frames).clamp(0, MAX_FRAMES);

        let mut way = self.heading + first_turn;
        let step = |frame: i32| {
            let elapsed = if frame == frames { seconds + 1.0 } else { seconds * frame as f32 / frames as f32 };
            let distance = length * progress(elapsed - setting_off, going, self.is_under_way);
            way += way_at(distance).map_or(0.0, |ahead| turn_between(way, ahead));
            let still_to_turn = first_turn * (1.0 - turned(elapsed - self.wait, first_turn));
            let heading = way - still_to_turn + last_turn * turned(elapsed - last_turn_start, last_turn);
            WalkStep { position: path.at(distance), heading, distance }
        };
        (0..=frames).map(step).collect()
    }
}
