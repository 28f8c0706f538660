//! Simple gestures, written as functions of time and sampled into VRMA files.

use std::f32::consts::TAU;

use glam::Quat;
use serde_json::json;

use crate::Motion;
use crate::glb::{FLOAT, Glb};
use crate::skeleton::{FINGERS, KNUCKLES, SIDES, Skeleton};

const KEYS_PER_SECOND: f32 = 30.0;

/// Each bone's turn away from the T-pose.
pub(crate) struct Posture {
    skeleton: Skeleton,
    turns: Vec<Quat>,
}

impl Posture {
    /// Adds a turn in degrees about X (a bow), then Y (to the left), then Z (the left arm rises).
    fn turn(&mut self, bone: &str, [x, y, z]: [f32; 3]) {
        let turn = Quat::from_euler(glam::EulerRot::ZYX, z.to_radians(), y.to_radians(), x.to_radians());
        let own = &mut self.turns[self.skeleton.index(bone)];
        *own = turn * *own;
    }

    /// Turns a limb's bone as `turn` would the left one, mirrored for the right.
    fn turn_limb(&mut self, (side, sign): (&str, f32), bone: &str, [x, y, z]: [f32; 3]) {
        self.turn(&format!("{side}{bone}"), [x, y * sign, z * sign]);
    }

    /// Undoes a share of a limb's turn, back towards the T-pose.
    fn release(&mut self, (side, _): (&str, f32), bone: &str, amount: f32) {
        let own = &mut self.turns[self.skeleton.index(&format!("{side}{bone}"))];
        *own = own.slerp(Quat::IDENTITY, amount);
    }

    fn at_ease() -> Self {
        let skeleton = Skeleton::new();
        let mut posture = Self { turns: vec![Quat::IDENTITY; skeleton.bones.len()], skeleton };
        for side in SIDES {
            posture.turn_limb(side, "Shoulder", [0.0, 0.0, -4.0]);
            posture.turn_limb(side, "UpperArm", [0.0, 3.0, -68.0]);
            posture.turn_limb(side, "LowerArm", [0.0, -16.0, -3.0]);
            posture.turn_limb(side, "Hand", [0.0, 0.0, -6.0]);
            posture.turn_limb(side, "UpperLeg", [0.0, 5.0, 1.5]);
            posture.turn_limb(side, "Foot", [0.0, 0.0, -1.5]);
            for (index, finger) in FINGERS.iter().enumerate() {
                for knuckle in KNUCKLES {
                    posture.turn_limb(side, &format!("{finger}{knuckle}"), [0.0, 0.0, -12.0 - 4.0 * index as f32]);
                }
            }
        }
        posture
    }
}

/// `cycles` waves over the motion, `lag` of a cycle late.
fn swing(phase: f32, cycles: f32, lag: f32) -> f32 {
    ((phase * cycles - lag) * TAU).sin()
}

/// Rises smoothly from zero over the first `ramp` of the motion, and falls back over the last.
fn envelope(phase: f32, ramp: f32) -> f32 {
    let amount = (phase.min(1.0 - phase) / ramp).clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

pub(crate) fn idle(posture: &mut Posture, phase: f32) {
    posture.turn("spine", [0.0, 0.8 * swing(phase, 1.0, 0.3), 0.7 * swing(phase, 1.0, 0.2)]);
    posture.turn("chest", [1.1 * swing(phase, 1.0, 0.0), 0.0, 0.0]);
    posture.turn("head", [-swing(phase, 1.0, 0.08), 1.2 * swing(phase, 1.0, 0.45), -0.9 * swing(phase, 1.0, 0.3)]);
    for side in SIDES {
        posture.turn_limb(side, "Shoulder", [0.0, 0.0, -0.9 * swing(phase, 1.0, 0.03)]);
        posture.turn_limb(side, "LowerArm", [0.0, 1.5 * swing(phase, 1.0, 0.15), 0.0]);
    }
}

pub(crate) fn talk(posture: &mut Posture, phase: f32) {
    idle(posture, phase);
    posture.turn("chest", [0.0, 3.0 * swing(phase, 1.0, 0.0), 0.0]);
    posture.turn("head", [3.0 * swing(phase, 4.0, 0.1), 4.0 * swing(phase, 1.0, 0.1), 2.5 * swing(phase, 2.0, 0.3)]);
    for (side, reach, lag) in [(SIDES[1], 1.0, 0.0), (SIDES[0], 0.55, 0.4)] {
        let beat = 9.0 * swing(phase, 4.0, lag) + 8.0 * swing(phase, 1.0, lag);
        posture.turn_limb(side, "UpperArm", [-10.0 * reach, 22.0 * reach, 0.0]);
        posture.turn_limb(side, "LowerArm", [-55.0 * reach, -(62.0 + beat) * reach, 0.0]);
        posture.turn_limb(side, "Hand", [-15.0 * reach, 0.0, 8.0 + 7.0 * swing(phase, 4.0, lag + 0.12)]);
    }
}

pub(crate) fn wave(posture: &mut Posture, phase: f32) {
    let (side, up) = (SIDES[1], envelope(phase, 0.22));
    for bone in ["UpperArm", "LowerArm", "Hand"] {
        posture.release(side, bone, up);
    }
    for finger in FINGERS {
        KNUCKLES.iter().for_each(|knuckle| posture.release(side, &format!("{finger}{knuckle}"), 0.9 * up));
    }
    posture.turn_limb(side, "Shoulder", [0.0, 0.0, 7.0 * up]);
    posture.turn_limb(side, "UpperArm", [-70.0 * up, -18.0 * up, -22.0 * up]);
    posture.turn_limb(side, "LowerArm", [-15.0 * up, -(88.0 + 17.0 * swing(phase, 5.0, 0.0)) * up, 0.0]);
    posture.turn_limb(side, "Hand", [0.0, -12.0 * swing(phase, 5.0, 0.15) * up, 8.0 * up]);
    posture.turn("spine", [0.0, 0.0, -3.0 * up]);
    posture.turn("head", [0.0, 0.0, -5.0 * envelope(phase, 0.3)]);
}

pub(crate) fn nod(posture: &mut Posture, phase: f32) {
    let dip = |lag: f32| (1.0 + swing(phase, 2.0, 0.25 + lag)) / 2.0 * envelope(phase, 0.15) * (1.0 - 0.4 * phase);
    posture.turn("head", [14.0 * dip(0.0), 0.0, 0.0]);
    posture.turn("neck", [6.0 * dip(0.04), 0.0, 0.0]);
    posture.turn("chest", [2.0 * dip(0.08), 0.0, 0.0]);
}

pub(crate) fn shake_head(posture: &mut Posture, phase: f32) {
    let amount = envelope(phase, 0.25);
    posture.turn("head", [4.0 * amount, 14.0 * swing(phase, 2.5, 0.0) * amount, 0.0]);
    posture.turn("neck", [2.0 * amount, 6.0 * swing(phase, 2.5, 0.05) * amount, 0.0]);
}

pub(crate) fn bow(posture: &mut Posture, phase: f32) {
    let down = envelope(phase, 0.36);
    posture.turn("hips", [20.0 * down, 0.0, 0.0]);
    posture.turn("spine", [10.0 * down, 0.0, 0.0]);
    posture.turn("chest", [5.0 * down, 0.0, 0.0]);
    posture.turn("head", [7.0 * envelope(phase, 0.45), 0.0, 0.0]);
    for side in SIDES {
        posture.turn_limb(side, "UpperLeg", [-20.0 * down, 0.0, 0.0]);
        posture.turn_limb(side, "UpperArm", [-16.0 * down, 0.0, -5.0 * down]);
    }
}

pub(crate) fn vrma(motion: &Motion) -> Vec<u8> {
    let (skeleton, mut glb) = (Skeleton::new(), Glb::default());
    let steps = (motion.seconds * KEYS_PER_SECOND).round() as usize;
    let phases: Vec<f32> = (0..=steps).map(|step| step as f32 / steps as f32).collect();
    let postures: Vec<Posture> = (phases.iter())
        .map(|&phase| {
            let mut posture = Posture::at_ease();
            (motion.act)(&mut posture, phase);
            posture
        })
        .collect();
    let input = glb.add_ranged(&phases.iter().map(|phase| [phase * motion.seconds]).collect::<Vec<_>>(), "SCALAR");
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for bone in 0..skeleton.bones.len() {
        let keys: Vec<[f32; 4]> = postures.iter().map(|posture| posture.turns[bone].normalize().to_array()).collect();
        samplers.push(json!({"input": input, "output": glb.add(&keys, "VEC4", FLOAT)}));
        channels.push(json!({"sampler": bone, "target": {"node": bone, "path": "rotation"}}));
    }
    let root = json!({
        "extensionsUsed": ["VRMC_vrm_animation"],
        "extensions": {"VRMC_vrm_animation": {"specVersion": "1.0", "humanoid": skeleton.humanoid()}},
        "nodes": skeleton.nodes(),
        "animations": [{"name": motion.label, "samplers": samplers, "channels": channels}],
    });
    glb.finish(root, &[0])
}
