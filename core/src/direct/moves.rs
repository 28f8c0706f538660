//! Camera moves: what they do to a camera, and the keys that the usual ones are made of.

use std::ops::Range;

use glam::{EulerRot, Quat, Vec3};

use crate::document::{Actor, Camera, Cut, Ease, Group, Id, Moves, State, Value};
use crate::time::FrameRate;

/// The share of the picture's longer side that a full shake moves it by.
const SHAKE: f32 = 0.04;

/// Smooth noise from minus one to one, with a new value at each whole number.
fn noise(seed: u64, at: f64) -> f32 {
    let knot = |slot: f64| {
        fastrand::Rng::with_seed(seed ^ (slot as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32() * 2.0 - 1.0
    };
    let (from, to) = (knot(at.floor()), knot(at.floor() + 1.0));
    from + (to - from) * Ease::Smooth.apply((at - at.floor()) as f32)
}

impl Moves {
    /// A shake is the same for the same seed and time.
    pub(crate) fn applied_to(&self, camera: &Camera, seed: u64, seconds: f64) -> Camera {
        if *self == Self::default() {
            return camera.clone();
        }
        let (offset, lens) = (camera.position - camera.target, camera.lens * self.zoom);
        let position = camera.target + Quat::from_rotation_y(self.orbit.to_radians()) * offset * (1.0 - self.push);
        let jolt = |axis: u64| self.shake * noise(seed.wrapping_add(axis << 40), seconds * f64::from(self.shake_speed));
        let reach = SHAKE * 36.0 / lens;
        let back = (position - camera.target).normalize_or(Vec3::Z);
        let heading = back.x.atan2(back.z) - self.pan.to_radians() + reach * jolt(0);
        let pitch = (self.tilt.to_radians() - back.y.clamp(-1.0, 1.0).asin() + reach * jolt(1)).clamp(-1.57, 1.57);
        let forwards = Quat::from_euler(EulerRot::YXZ, heading, pitch, 0.0) * Vec3::NEG_Z;
        Camera {
            position,
            target: position + forwards * position.distance(camera.target),
            roll: camera.roll + 1.5 * jolt(2),
            lens,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraMove {
    PushIn,
    PullOut,
    Pan,
    Orbit,
    CrashZoom,
    Shake,
    /// The focus goes from one actor to the other.
    RackFocus([Id<Actor>; 2]),
}

#[doc(hidden)]
impl Cut {
    /// Keys a move. A slow one takes the whole cut, and a sudden one starts on `frame`, where the scene is in `state`.
    pub fn add_move(&mut self, kind: CameraMove, frame: i32, state: &State, rate: FrameRate) {
        let (whole, number) = (0..(self.length - 1).max(1), |values: [f32; 2]| values.map(Value::Number));
        let lasting = |seconds: f64| frame..frame.saturating_add(rate.frames_in(seconds).max(1));
        let zoom = state.moves.zoom;
        let (track, frames, values, ease): (_, Range<i32>, _, _) = match kind {
            CameraMove::PushIn => (Group::Moves.track("push"), whole, number([-0.15, 0.08]), Ease::Linear),
            CameraMove::PullOut => (Group::Moves.track("push"), whole, number([0.05, -0.3]), Ease::Linear),
            CameraMove::Pan => {
                // A quarter of the picture, whatever the lens.
                let degrees = (9.0 / state.camera.lens).atan().to_degrees().round();
                (Group::Moves.track("pan"), whole, number([-degrees, 0.0]), Ease::Smooth)
            }
            CameraMove::Orbit => (Group::Moves.track("orbit"), whole, number([-15.0, 15.0]), Ease::Linear),
            CameraMove::CrashZoom => {
                (Group::Moves.track("zoom"), lasting(0.25), number([zoom, zoom * 1.8]), Ease::SNAP)
            }
            CameraMove::Shake => (Group::Moves.track("shake"), lasting(0.6), number([0.7, 0.0]), Ease::SLOW_END),
            CameraMove::RackFocus(actors) => {
                (Group::Post.track("focus"), lasting(0.75), actors.map(|own| Value::Actor(Some(own))), Ease::Smooth)
            }
        };
        self.edit_track(&track, |own| {
            own.keys().into_iter().filter(|key| frames.contains(&key.0)).for_each(|key| own.remove_key(key.0))
        });
        if kind == CameraMove::Shake && frame > 0 {
            self.key_value(&track, frame - 1, state.value(&track));
        }
        if matches!(kind, CameraMove::RackFocus(_)) {
            let blur = ("blur", state.post.blur.max(0.6));
            for (name, value) in [blur, ("focus_depth", state.post.focus_depth.min(0.4))] {
                self.set_value(&Group::Post.track(name), frame, Value::Number(value));
            }
        }
        [frames.start, frames.end].into_iter().zip(values).for_each(|(at, value)| self.key_value(&track, at, value));
        self.edit_track(&track, |own| own.set_ease(frames.start, ease));
    }
}
