//! A motion as it is written: key poses, footsteps, and layers over them. Times are seconds.

use std::ops::Range;

use koma_generator::smoothstep;

use crate::curve::{spline, wave};
use crate::overlap;
use crate::pose::{CHANNELS, Foot, Pose};
use crate::skeleton::{SIDES, Side};

pub(crate) const KEYS_A_SECOND: f32 = 30.0;
/// Springs need finer steps than keys are.
const STEPS_A_KEY: usize = 8;
const STEP: f32 = 1.0 / (KEYS_A_SECOND * STEPS_A_KEY as f32);
/// The time in which a one-shot's springs are brought to rest.
const SETTLING: f32 = 0.25;

type Layer = Box<dyn Fn(f32, &mut Pose)>;

pub(crate) struct Score {
    keys: Vec<(f32, Pose)>,
    /// Feet keep their own time, and stay planted whatever the later key poses say of them.
    feet: [Vec<(f32, Foot)>; 2],
    layers: Vec<Layer>,
    tension: f32,
}

impl Score {
    pub(crate) fn new(first: Pose) -> Self {
        let feet = first.feet.map(|foot| vec![(0.0, foot)]);
        Self { keys: vec![(0.0, first)], feet, layers: Vec::new(), tension: 1.0 }
    }

    pub(crate) fn key(mut self, time: f32, pose: Pose) -> Self {
        self.keys.push((time, pose));
        self
    }

    /// A moving hold: the last key drifts a little of the way to `pose` until `time`.
    pub(crate) fn drift(self, time: f32, pose: Pose) -> Self {
        let last = self.keys[self.keys.len() - 1].1;
        self.key(time, last.towards(pose, 0.1))
    }

    pub(crate) fn foot(mut self, side: Side, time: f32, foot: Foot) -> Self {
        self.feet[side].push((time, foot));
        self
    }

    /// Peels a foot off the ground heel first, lifts it by `height` metres, and plants it at `to`.
    pub(crate) fn step(self, side: Side, during: Range<f32>, height: f32, to: Foot) -> Self {
        let from = self.feet[side][self.feet[side].len() - 1].1;
        let at = |share: f32| during.start + (during.end - during.start) * share;
        let lift = [(at(0.1), 0.0), (at(0.48), height), (at(1.0), 0.0)];
        let roll = [(at(-0.15), 0.0), (at(0.3), 16.0), (at(1.15), 0.0)];
        self.foot(side, at(0.18), from).foot(side, at(0.92), to).layer(move |time, pose| {
            pose.feet[side].place.y += spline(&lift, time);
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
            pose.arms.iter_mut().for_each(|arm| arm.shrug += 2.2 * fullness);
        })
    }

    /// Above one, limbs follow their keys more tightly.
    pub(crate) fn tense(self, tension: f32) -> Self {
        Self { tension, ..self }
    }

    /// The pose at each step up to the last key, before the springs.
    fn targets(&self) -> Vec<Pose> {
        let curves = |keys: &[(f32, Pose)]| -> Vec<Vec<(f32, f32)>> {
            (0..CHANNELS).map(|at| keys.iter().map(|(time, pose)| (*time, pose.channels()[at])).collect()).collect()
        };
        let body = curves(&self.keys);
        let feet = self.feet.each_ref().map(|keys| {
            curves(&keys.iter().map(|&(time, foot)| (time, self.keys[0].1.feet(foot, foot))).collect::<Vec<_>>())
        });
        let pose_at = |time: f32| {
            let sample = |curves: &[Vec<(f32, f32)>]| Pose::from_channels(|at| spline(&curves[at], time));
            let mut pose = Pose { feet: SIDES.map(|side| sample(&feet[side]).feet[side]), ..sample(&body) };
            self.layers.iter().for_each(|layer| layer(time, &mut pose));
            pose
        };
        let last = (self.keys[self.keys.len() - 1].0 * KEYS_A_SECOND).round() as usize;
        let mut targets: Vec<Pose> = (0..=last * STEPS_A_KEY).map(|step| pose_at(step as f32 * STEP)).collect();
        overlap::drag_wrists(&mut targets, STEP, self.tension);
        targets
    }

    /// Performs it once, ending exactly in the last key.
    pub(crate) fn once(self) -> Vec<Pose> {
        let targets = self.targets();
        let (last, end) = (self.keys[self.keys.len() - 1].1, targets.len() - 1);
        let last = Pose { feet: targets[end].feet, ..last };
        let followed = overlap::follow(targets.iter().copied(), STEP, self.tension);
        let settle = |(step, pose): (usize, &Pose)| {
            let settled = Pose { place: pose.place, hips: pose.hips, feet: pose.feet, ..last };
            pose.towards(settled, smoothstep(SETTLING, 0.0, (end - step) as f32 * STEP))
        };
        followed.iter().enumerate().step_by(STEPS_A_KEY).map(settle).collect()
    }

    /// Comes back to the first key at `seconds`, and performs it as a loop that starts exactly in that key.
    pub(crate) fn looped(self, seconds: f32) -> Vec<Pose> {
        let first = self.keys[0].1;
        let score = self.key(seconds, first);
        let targets = score.targets();
        let lap = targets.len() - 1;
        // After one lap the springs have forgotten how they started.
        let followed = overlap::follow(targets[..lap].iter().copied().cycle().take(2 * lap), STEP, score.tension);
        let (wanted, reached) = (first.channels(), followed[lap].channels());
        let correct = |step: usize| {
            let channels = followed[lap + step % lap].channels();
            Pose::from_channels(|at| channels[at] + wanted[at] - reached[at])
        };
        (0..=lap).step_by(STEPS_A_KEY).map(correct).collect()
    }
}
