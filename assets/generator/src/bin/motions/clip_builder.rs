//! A motion as it is written: key poses, footsteps, and layers over them. Times are seconds.

use std::ops::Range;

use koma_generator::smoothstep;

use crate::curve::{spline, wave};
use crate::overlap;
use crate::pose::{CHANNELS, Foot, Pose};
use crate::skeleton::{SIDES, Side};

pub(crate) const KEYS_PER_SECOND: f32 = 30.0;
/// Springs need finer steps than keys are.
const STEPS_PER_KEY: usize = 8;
const STEP: f32 = 1.0 / (KEYS_PER_SECOND * STEPS_PER_KEY as f32);
/// The time in which a one-shot's springs are brought to rest.
const SETTLING: f32 = 0.25;
/// The time in which springs are faded out before an exact span, and in again after it.
const SPRING_FADE: f32 = 0.08;

type Layer = Box<dyn Fn(f32, &mut Pose)>;

#[derive(Clone, Copy)]
struct Key<T> {
    time: f32,
    value: T,
}

pub(crate) struct ClipBuilder {
    keys: Vec<Key<Pose>>,
    /// Feet keep their own time, and stay planted whatever the later key poses say of them.
    feet: [Vec<Key<Foot>>; 2],
    layers: Vec<Layer>,
    tension: f32,
    /// When the springs are bypassed.
    exact: Option<Range<f32>>,
}

impl ClipBuilder {
    pub(crate) fn new(first: Pose) -> Self {
        let feet = first.feet.map(|foot| vec![Key { time: 0.0, value: foot }]);
        Self { keys: vec![Key { time: 0.0, value: first }], feet, layers: Vec::new(), tension: 1.0, exact: None }
    }

    pub(crate) fn key(mut self, time: f32, pose: Pose) -> Self {
        self.keys.push(Key { time, value: pose });
        self
    }

    /// A moving hold: the last key drifts a little of the way to `pose` until `time`.
    pub(crate) fn moving_hold(self, time: f32, pose: Pose) -> Self {
        let last = self.keys[self.keys.len() - 1].value;
        self.key(time, last.lerp(pose, 0.1))
    }

    pub(crate) fn foot(mut self, side: Side, time: f32, foot: Foot) -> Self {
        self.feet[side].push(Key { time, value: foot });
        self
    }

    /// Peels a foot off the ground heel first, lifts it by `height` metres, and plants it at `to`.
    pub(crate) fn step(self, side: Side, during: Range<f32>, height: f32, to: Foot) -> Self {
        let from = self.feet[side][self.feet[side].len() - 1].value;
        let time_at = |fraction: f32| during.start + (during.end - during.start) * fraction;
        let lift = [(time_at(0.1), 0.0), (time_at(0.48), height), (time_at(1.0), 0.0)];
        let roll = [(time_at(-0.15), 0.0), (time_at(0.3), 16.0), (time_at(1.15), 0.0)];
        self.foot(side, time_at(0.18), from).foot(side, time_at(0.92), to).layer(move |time, pose| {
            pose.feet[side].position.y += spline(&lift, time);
            pose.feet[side].roll += spline(&roll, time);
        })
    }

    /// Changes the keyed pose at each time, before the springs have it.
    pub(crate) fn layer(mut self, layer: impl Fn(f32, &mut Pose) + 'static) -> Self {
        self.layers.push(Box::new(layer));
        self
    }

    /// Adds breaths of a length, starting from empty lungs. A depth of one is at rest.
    pub(crate) fn breathe(self, seconds: f32, depth: f32) -> Self {
        self.layer(move |time, pose| {
            let fullness = depth * (1.0 - wave(time / seconds, 0.0)) / 2.0;
            pose.arch += 2.4 * fullness;
            pose.head.pitch -= 0.8 * fullness;
            for arm in &mut pose.arms {
                arm.shrug += 2.2 * fullness;
            }
        })
    }

    /// Scales the springs' frequencies. Above one, limbs follow their keys more tightly.
    pub(crate) fn with_tension(self, tension: f32) -> Self {
        Self { tension, ..self }
    }

    /// Has a one-shot follow its keys with no lag for a while, so that a blow lands when and where it is keyed.
    pub(crate) fn exact(self, during: Range<f32>) -> Self {
        Self { exact: Some(during), ..self }
    }

    /// The pose at each step up to the last key, before the springs.
    fn targets(&self) -> Vec<Pose> {
        let curves = |keys: &[Key<Pose>]| -> Vec<Vec<(f32, f32)>> {
            (0..CHANNELS)
                .map(|channel| keys.iter().map(|key| (key.time, key.value.channels()[channel])).collect())
                .collect()
        };
        let body = curves(&self.keys);
        let feet = self.feet.each_ref().map(|keys| {
            let as_pose =
                |key: &Key<Foot>| Key { time: key.time, value: self.keys[0].value.feet(key.value, key.value) };
            curves(&keys.iter().map(as_pose).collect::<Vec<_>>())
        });
        let pose_at = |time: f32| {
            let sample = |curves: &[Vec<(f32, f32)>]| Pose::from_channels(|channel| spline(&curves[channel], time));
            let mut pose = Pose { feet: SIDES.map(|side| sample(&feet[side]).feet[side]), ..sample(&body) };
            for layer in &self.layers {
                layer(time, &mut pose);
            }
            pose
        };
        let last = (self.keys[self.keys.len() - 1].time * KEYS_PER_SECOND).round() as usize;
        let mut targets: Vec<Pose> = (0..=last * STEPS_PER_KEY).map(|step| pose_at(step as f32 * STEP)).collect();
        overlap::drag_wrists(&mut targets, STEP, self.tension);
        targets
    }

    /// Samples the motion as a one-shot, ending exactly in the last key.
    pub(crate) fn one_shot(self) -> Vec<Pose> {
        let targets = self.targets();
        let last = self.keys[self.keys.len() - 1].value;
        let end = targets.len() - 1;
        let last = Pose { feet: targets[end].feet, ..last };
        let mut followed = overlap::apply_springs(targets.iter().copied(), STEP, self.tension);
        if let Some(exact) = &self.exact {
            for (step, pose) in followed.iter_mut().enumerate() {
                let time = step as f32 * STEP;
                let outside = (exact.start - time).max(time - exact.end);
                *pose = pose.lerp(targets[step], smoothstep(SPRING_FADE, 0.0, outside));
            }
        }
        let settle = |(step, pose): (usize, &Pose)| {
            let settled = Pose { position: pose.position, hips: pose.hips, feet: pose.feet, ..last };
            pose.lerp(settled, smoothstep(SETTLING, 0.0, (end - step) as f32 * STEP))
        };
        followed.iter().enumerate().step_by(STEPS_PER_KEY).map(settle).collect()
    }

    /// Comes back to the first key at `seconds`, and samples the motion as a loop that starts exactly in that key.
    pub(crate) fn looped(self, seconds: f32) -> Vec<Pose> {
        let first = self.keys[0].value;
        let clip = self.key(seconds, first);
        let targets = clip.targets();
        let period = targets.len() - 1;
        // After one period the springs have forgotten how they started.
        let followed =
            overlap::apply_springs(targets[..period].iter().copied().cycle().take(2 * period), STEP, clip.tension);
        let wanted = first.channels();
        let reached = followed[period].channels();
        let correct = |step: usize| {
            let channels = followed[period + step % period].channels();
            Pose::from_channels(|channel| channels[channel] + wanted[channel] - reached[channel])
        };
        (0..=period).step_by(STEPS_PER_KEY).map(correct).collect()
    }
}
