//! The keys that the usual camera moves are made of.

use std::ops::Range;

use easy_ext::ext;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, Cut, Ease, Group, Id, State, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Keys camera moves.
#[ext(CutMoves)]
pub impl Cut {
    /// Keys a move. A slow one takes the whole cut, and a sudden one starts on `frame`, where the scene is in `state`.
    fn add_move(&mut self, kind: CameraMove, frame: i32, state: &State, rate: FrameRate) {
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
