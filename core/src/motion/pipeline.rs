//! The stages that pose a character, in order. The timeline and the live [`super::Controller`] both run these, and differ
//! only in where the inputs come from and in how they keep [`Dynamics`] between frames.
//!
//! 1. [`Hold::new`] picks the time that is shown.
//! 2. [`dynamics`] brings look-at and springs to that time. Each of their steps reads [`pure_pose`].
//! 3. [`figure`] takes [`pure_pose`] at that time, and adds the dynamics, the mouth and the blink.
//!
//! A new stage that depends on time alone goes in [`pure_pose`], where gaze, springs, attachments and shots all see it.
//! One that depends on earlier frames goes in [`Dynamics`].

use std::borrow::Cow;

use glam::{Affine3A, Vec3};

use super::{Dynamics, DynamicsInput, Rig};
use crate::animation::contacts::Contacts;
use crate::animation::face::FaceState;
use crate::animation::feet::{self, Corrections};
use crate::animation::touches::RestingHands;
use crate::animation::{Mixer, STEP_CLOCK, Sample, StepClock, hands, posing};
use crate::audio::{Mouth, Speech};
use crate::base::time::{FrameRate, Ticks};
use crate::document::{Acting, Distant, Gaze, HandShape, MouthStyle};
use crate::frame::Figure;
use crate::model::Side;

/// Seconds between one actor's idle and the next's, so that a cast does not breathe in step.
const IDLE_STAGGER: f64 = 1.618;
/// Seconds that talking takes to duck an expression, at either end of a line.
const DUCK_SECONDS: f64 = 0.1;

/// The time whose pose an actor shows. It lags the present while a pose is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hold {
    pub(crate) time: Ticks,
    /// The time of the face, which goes on through a hold that is placed by hand.
    pub(crate) face_time: Ticks,
    /// The clock on which the pose changes. `None` for a new pose on every frame.
    pub(crate) clock: Option<StepClock>,
    /// A distant actor is posed less often, and has no springs.
    pub(crate) is_distant: bool,
}

/// What a pure pose is made from.
pub(crate) struct PoseInput<'a, Turns> {
    pub(crate) mixer: Cow<'a, Mixer>,
    /// On the mixer's clock.
    pub(crate) time: Ticks,
    /// A humanoid with no motion idles by this time, which never stops.
    pub(crate) ambient_seconds: f64,
    /// Any number that counts the actors up from zero.
    pub(crate) actor_index: usize,
    /// Left, then right.
    pub(crate) hand_shapes: [HandShape; 2],
    /// Bones that are posed by hand, as in [`crate::document::Turns`].
    pub(crate) turns: Turns,
    pub(crate) contacts: Contacts,
    /// As [`super::footwork`] gave them for this time.
    pub(crate) feet: Corrections,
}

/// What a figure needs beyond its pure pose.
pub(crate) struct FigureInput<'a> {
    pub(crate) hold: Hold,
    pub(crate) rate: FrameRate,
    /// As [`dynamics`] gave them for the same hold.
    pub(crate) dynamics: &'a Dynamics,
    pub(crate) gaze: &'a Gaze,
    /// How much of the springs' movement shows, from zero to one.
    pub(crate) sway: f32,
    pub(crate) utterance: Option<&'a Utterance<'a>>,
    /// Seeds the blinks and the eye darts.
    pub(crate) seed: u64,
}

/// Speech under way, at the time of a hold. All lengths are in seconds.
pub(crate) struct Utterance<'a> {
    pub(crate) speech: Cow<'a, Speech>,
    /// Since the speech began.
    pub(crate) elapsed: f64,
    /// How long this mouth will stay in the picture.
    pub(crate) shown_for: f64,
    /// The length of the line, for speech that is cut off at both ends of one.
    pub(crate) line_length: Option<f64>,
}

impl Hold {
    /// `distance` is in metres from the camera. `actor_index` spreads the updates of distant actors evenly over frames.
    pub(crate) fn new(
        now: Ticks,
        rate: FrameRate,
        acting: &Acting,
        distant: &Distant,
        distance: f32,
        actor_index: usize,
    ) -> Self {
        let pose_rate = (acting.pose_rate > 0).then_some(acting.pose_rate);
        let is_near = distant.pose_rate <= 0 || distance <= distant.beyond;
        let clock = if is_near {
            pose_rate.map(StepClock::new)
        } else {
            Some(StepClock::staggered(pose_rate.unwrap_or(i32::MAX).min(distant.pose_rate), actor_index))
        };
        let time = clock.map_or(now, |clock| clock.quantize(now, rate));
        Self { time, face_time: time, clock, is_distant: !is_near }
    }
}

/// The motion on the ground, then posture, reach and pins, in the model's space. It depends on no earlier frame.
pub(crate) fn pure_pose<'a>(rig: &Rig, input: PoseInput<'_, impl Iterator<Item = (&'a str, Vec3)>>) -> Sample {
    let (mut sample, contacts) = pose_without_arms(rig, input);
    contacts.pose_arms(rig.model(), &mut sample.pose);
    sample
}

/// [`motion_pose`], then hand shapes, posed bones, and the contacts of the trunk and the legs. Those of the arms are handed back.
fn pose_without_arms<'a>(rig: &Rig, input: PoseInput<'_, impl Iterator<Item = (&'a str, Vec3)>>) -> (Sample, Contacts) {
    let mut sample = motion_pose(rig, &input);
    for (side, shape) in Side::BOTH.into_iter().zip(input.hand_shapes) {
        hands::shape(rig.model(), side, shape, &mut sample.pose);
    }
    posing::apply(rig.model(), input.turns, &mut sample);
    input.contacts.pose_trunk_and_legs(rig.model(), &mut sample.pose);
    (sample, input.contacts)
}

/// The mixer's blend, with its feet planted and its resting hands on the body.
pub(crate) fn motion_pose<Turns>(rig: &Rig, input: &PoseInput<'_, Turns>) -> Sample {
    let model = rig.model();
    let idle_seconds = input.ambient_seconds + IDLE_STAGGER * input.actor_index as f64;
    let mut sample = input.mixer.sample(model, input.time, || rig.idle(idle_seconds));
    // A seat places the legs itself.
    if let Some(soles) = rig.soles().filter(|_| input.contacts.posture.seated < 1.0) {
        feet::plant(model, soles, &rig.stance(&input.mixer, input.time), &input.feet, &mut sample.pose);
    }
    RestingHands::of(model, &input.mixer, input.time).apply(model, &mut sample.pose);
    sample
}

/// Look-at and springs for a hold. `simulate` brings the caller's state to a step of [`STEP_CLOCK`]. A distant actor
/// needs no such state, and looks straight at the target of `input_at`.
pub(crate) fn dynamics(
    rig: &Rig,
    hold: Hold,
    rate: FrameRate,
    input_at: impl FnOnce(Ticks) -> DynamicsInput,
    simulate: impl FnOnce(i64) -> Dynamics,
) -> Dynamics {
    if hold.is_distant {
        Dynamics::gaze_only(rig, input_at(hold.time))
    } else {
        simulate(STEP_CLOCK.step_reaching(hold.time, rate))
    }
}

/// The finished figure, in the model's space and drawn as authored. `pose` is that of the hold's time. The weights and
/// features of `face` are read, and its mouth, blink and dart are written.
pub(crate) fn figure<'a>(
    rig: &Rig,
    pose: PoseInput<'_, impl Iterator<Item = (&'a str, Vec3)>>,
    input: &FigureInput,
    face: &mut FaceState,
) -> Figure {
    let ambient_seconds = pose.ambient_seconds + input.rate.seconds(input.hold.face_time - input.hold.time);
    let step_fraction = STEP_CLOCK.fraction_at(input.hold.time, input.rate);

    let sample = shown_pose(rig, pose, input.dynamics, step_fraction, input.gaze, input.sway);
    face.mouth =
        input.utterance.map(|utterance| mouth(utterance, input.hold, face.features.mouth_style)).unwrap_or_default();
    face.set_blink_and_dart(input.seed, ambient_seconds, input.dynamics.blink(step_fraction));
    rig.figure(sample, face, Affine3A::IDENTITY)
}

/// As [`pure_pose`], with look-at and springs.
pub(crate) fn shown_pose<'a>(
    rig: &Rig,
    pose: PoseInput<'_, impl Iterator<Item = (&'a str, Vec3)>>,
    dynamics: &Dynamics,
    step_fraction: f32,
    gaze: &Gaze,
    sway: f32,
) -> Sample {
    let resting = RestingHands::of(rig.model(), &pose.mixer, pose.time);
    let (mut sample, contacts) = pose_without_arms(rig, pose);
    resting.keep_through(rig.model(), &mut sample, |sample| {
        dynamics.apply(rig, step_fraction, gaze, sway, sample);
    });
    // Look-at has turned the shoulders and the head, so the hands go to their pins only now.
    contacts.pose_arms(rig.model(), &mut sample.pose);
    sample
}

fn mouth(utterance: &Utterance, hold: Hold, style: MouthStyle) -> Mouth {
    let Utterance { elapsed, shown_for, .. } = *utterance;
    let mut mouth = utterance.speech.mouth(elapsed, shown_for, hold.clock.is_some(), style);
    if let Some(length) = utterance.line_length {
        // Nothing ducks the expression outside the line, so the ducking is eased in and out within it.
        let from_either_end = (elapsed + shown_for).min(length - elapsed);
        mouth.talking = mouth.talking.min((from_either_end / DUCK_SECONDS).max(0.0) as f32);
    }
    mouth
}
