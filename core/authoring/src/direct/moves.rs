//! The keys that the usual camera moves are made of.

use std::ops::Range;

use easy_ext::ext;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, Cut, Ease, Group, Id, State, TrackId, Value};

/// A camera move that can be keyed in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraMove {
    /// The camera dollies in through the whole cut.
    PushIn,
    /// The camera dollies out through the whole cut.
    PullOut,
    /// The camera turns onto its subject through the whole cut.
    Pan,
    /// The camera arcs round its subject through the whole cut.
    Orbit,
    /// A sudden zoom in.
    CrashZoom,
    /// A jolt that dies away.
    Shake,
    /// The focus goes from one actor to the other.
    RackFocus([Id<Actor>; 2]),
}

/// Two keys that take a track from one value to another.
struct Ramp {
    track: TrackId,
    frames: Range<i32>,
    values: [Value; 2],
    ease: Ease,
}

/// Keys camera moves.
#[ext(CutMoves)]
pub impl Cut {
    /// Keys a move. A slow one takes the whole cut, and a sudden one starts on `frame`, where the scene is in `state`.
    fn add_move(&mut self, kind: CameraMove, frame: i32, state: &State, rate: FrameRate) {
        let whole = 0..(self.length - 1).max(1);
        let lasting = |seconds: f64| frame..frame.saturating_add(rate.frames_in(seconds).max(1));
        let zoom = state.moves.zoom;
        let ramp = |name: &str, frames: Range<i32>, values: [f32; 2], ease: Ease| Ramp {
            track: Group::Moves.track(name),
            frames,
            values: values.map(Value::Number),
            ease,
        };
        let Ramp { track, frames, values, ease } = match kind {
            CameraMove::PushIn => ramp("push", whole, [-0.15, 0.08], Ease::Linear),
            CameraMove::PullOut => ramp("push", whole, [0.05, -0.3], Ease::Linear),
            CameraMove::Pan => {
                // A quarter of the picture, whatever the lens.
                let degrees = (9.0 / state.camera.lens).atan().to_degrees().round();
                ramp("pan", whole, [-degrees, 0.0], Ease::Smooth)
            }
            CameraMove::Orbit => ramp("orbit", whole, [-15.0, 15.0], Ease::Linear),
            CameraMove::CrashZoom => ramp("zoom", lasting(0.25), [zoom, zoom * 1.8], Ease::SNAP),
            CameraMove::Shake => ramp("shake", lasting(0.6), [0.7, 0.0], Ease::SLOW_END),
            CameraMove::RackFocus(actors) => Ramp {
                track: Group::Post.track("focus"),
                frames: lasting(0.75),
                values: actors.map(|actor| Value::Actor(Some(actor))),
                ease: Ease::Smooth,
            },
        };
        self.edit_track(&track, |keyed| {
            for at in keyed.key_frames() {
                if frames.contains(&at) {
                    keyed.remove_key(at);
                }
            }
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
        for (at, value) in [frames.start, frames.end].into_iter().zip(values) {
            self.key_value(&track, at, value);
        }
        self.edit_track(&track, |keyed| keyed.set_ease(frames.start, ease));
    }
}
