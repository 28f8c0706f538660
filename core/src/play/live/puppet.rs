//! What trees and the player have asked of one actor, and the body that does it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::{STEP, STEP_SECONDS};
use crate::animation::natural_speed;
use crate::assets::builtin_model;
use crate::audio::Speech;
use crate::base::Loaded;
use crate::document::{Ending, Id, Mask, MotionClip, Node};
use crate::model::Model;
use crate::motion::Controller;

/// Radians a second, and shares of an expression or a look a second.
const TURNING: f32 = 9.0;
const CHANGING: f32 = 6.0;
/// In ticks.
const FADE: i32 = 6;

/// The mind and the node that asked for something. Only they can take it back, so a halted action leaves its successor's alone.
pub(super) type Owner = (usize, usize, Id<Node>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Act {
    /// `None` for the player's own.
    pub(super) owner: Option<Owner>,
    pub(super) source: (Loaded<Model>, usize),
    pub(super) loops: bool,
    /// The tick that it began on, which tells it from the same motion played again.
    pub(super) since: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Puppet {
    pub(super) position: Vec3,
    /// Radians round from +Z.
    pub(super) heading: f32,
    pub(super) scale: f32,
    /// Whether it is running, if it has been moved in this tick.
    pub(super) gait: Option<bool>,
    pub(super) act: Option<Act>,
    pub(super) line: Option<(Owner, Arc<str>, f64, u64)>,
    /// The tick that it was last hit on.
    pub(super) struck: Option<u64>,
    pub(super) face: Arc<BTreeMap<String, f32>>,
    pub(super) looks: Arc<BTreeMap<String, f32>>,
    pub(super) watched: crate::expression::Datum,
    /// Where that is, at the height of the eyes.
    pub(super) gaze: Option<Vec3>,
}

fn gait_source(runs: bool) -> Option<Loaded<Model>> {
    builtin_model(if runs { "run" } else { "walk" })
}

impl Puppet {
    pub(super) fn placement(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            Quat::from_rotation_y(self.heading),
            self.position,
        )
    }

    /// Returns the radians that are left to turn.
    pub(super) fn turn_to(&mut self, way: Vec3) -> f32 {
        use std::f32::consts::{PI, TAU};
        let left = way
            .with_y(0.0)
            .try_normalize()
            .map_or(0.0, |way| (way.x.atan2(way.z) - self.heading + PI).rem_euclid(TAU) - PI);
        let turn = left.clamp(-TURNING * STEP_SECONDS, TURNING * STEP_SECONDS);
        self.heading += turn;
        (left - turn).abs()
    }

    /// One tick's walk or run, at the model's own pace, and no further than `way` goes.
    pub(super) fn go(&mut self, model: &Model, way: Vec3, runs: bool) {
        let natural = gait_source(runs)
            .filter(|_| model.humanoid.is_some())
            .and_then(|own| Some(natural_speed(model, &own, own.clips.first()?)));
        let speed = natural.unwrap_or(if runs { 3.0 } else { 1.2 }) * self.scale;
        // It sets off once it is facing roughly the right way.
        let ahead = self.turn_to(way).cos().max(0.0);
        self.position += way.with_y(0.0).clamp_length_max(speed * ahead * STEP_SECONDS);
        self.gait = Some(runs);
    }
}

/// It follows a puppet and nothing else, so it can be run again from any checkpoint.
#[derive(Clone, Debug)]
pub(super) struct Body {
    pub(super) controller: Controller,
    pub(super) looks: BTreeMap<String, f32>,
    last: Puppet,
}

fn ease_towards(weights: &mut BTreeMap<String, f32>, wanted: &BTreeMap<String, f32>) {
    wanted
        .keys()
        .filter(|name| !weights.contains_key(*name))
        .cloned()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|name| _ = weights.insert(name, 0.0));
    weights.retain(|name, weight| {
        *weight +=
            (wanted.get(name).unwrap_or(&0.0) - *weight).clamp(-CHANGING * STEP_SECONDS, CHANGING * STEP_SECONDS);
        *weight > 0.0
    });
}

impl Body {
    pub(super) fn new(mut controller: Controller, puppet: &Puppet) -> Self {
        (controller.face.weights, controller.placement) = (BTreeMap::clone(&puppet.face), puppet.placement());
        controller.advance(std::time::Duration::ZERO);
        Self { controller, looks: BTreeMap::clone(&puppet.looks), last: puppet.clone() }
    }

    pub(super) fn follow(&mut self, puppet: &Puppet) {
        let (last, body) = (std::mem::replace(&mut self.last, puppet.clone()), &mut self.controller);
        let mut options = MotionClip { fade: FADE, travel: false, ..MotionClip::default() };
        // Walking comes before a motion that a parallel branch is playing.
        let shown = |own: &Puppet| (own.gait, own.act.clone().filter(|_| own.gait.is_none()));
        if shown(puppet) != shown(&last) {
            options.keep_phase = puppet.gait.is_some() && last.gait.is_some();
            match (puppet.gait.and_then(gait_source), &puppet.act) {
                (Some(gait), _) => body.play(&gait, 0, &options),
                (None, Some(act)) => body.play(
                    &act.source.0,
                    act.source.1,
                    &MotionClip { ending: if act.loops { Ending::Loop } else { Ending::Hold }, ..options.clone() },
                ),
                (None, None) => body.stop(options.layer(), FADE),
            }
        }
        if let Some(flinch) = builtin_model("hit").filter(|_| puppet.struck != last.struck) {
            body.play(
                &flinch,
                0,
                &MotionClip { mask: Mask::UpperBody, ending: Ending::Release, fade: 2, keep_phase: false, ..options },
            );
        }
        if puppet.line != last.line {
            body.say(
                puppet
                    .line
                    .as_ref()
                    .map(|(_, text, seconds, _)| Speech::of_text(&crate::base::ruby::spoken(text), *seconds))
                    .unwrap_or_default(),
            );
        }
        ease_towards(&mut body.face.weights, &puppet.face);
        ease_towards(&mut self.looks, &puppet.looks);
        (body.placement, body.target) = (puppet.placement(), puppet.gaze);
        body.advance(STEP);
    }
}
