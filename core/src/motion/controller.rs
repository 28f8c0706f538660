//! One character, driven live by a game, a behaviour tree or the editor's preview.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use glam::{Affine3A, Vec3};

use super::footwork::{Course, LiveFootwork, Whereabouts};
use super::pipeline::{self, FigureInput, Hold, PoseInput, Utterance};
use super::{Dynamics, DynamicsInput, Rig};
use crate::animation::contacts::{Contacts, LimbGoal};
use crate::animation::face::FaceState;
use crate::animation::skirts::Support;
use crate::animation::{Mixer, PlayingClip, STEP_CLOCK, Sample, Settling, StepClock};
use crate::audio::Speech;
use crate::base::time::{FrameRate, Ticks};
use crate::base::{Loaded, Pooled};
use crate::document::{Acting, Distant, Gaze, MotionClip, MotionLayer, MotionSource, Posture, Target, Wind};
use crate::frame::Figure;
use crate::geometry::Solids;
use crate::model::Model;

/// After a longer gap than this many steps, springs are settled afresh instead of stepped.
const LONGEST_GAP: i64 = 600;

/// Plays clips with the timeline's transitions, layers, holds, look-at, springs and face.
///
/// ```
/// use koma_core::document::{AssetPath, MotionClip};
/// use koma_core::motion::{Controller, Rig};
/// use koma_core::{assets::Library, base::time::FrameRate};
///
/// let builtin = |name: &str| Library::default().model(&AssetPath::Builtin(name.into())).unwrap();
/// let mut hero = Controller::new(Rig::new(&builtin("hina")), FrameRate::FILM);
/// let mut options = MotionClip::default();
/// options.fade = 6;
/// hero.play(&builtin("wave"), 0, &options);
/// hero.target = Some(glam::Vec3::new(2.0, 1.5, 2.0));
/// hero.advance(std::time::Duration::from_millis(125));
/// assert_eq!(hero.playing()[0].weight, 0.5);
/// let figure = hero.figure();
/// ```
#[derive(Clone, Debug)]
pub struct Controller {
    /// Where the character stands before any travel.
    pub placement: Affine3A,
    /// What the feet are set on. With none, they stay on the level of `placement`.
    pub ground: Option<Arc<Solids>>,
    /// The metres a second at which `placement` is being moved, by which a foot in the air knows where it will land.
    pub velocity: Vec3,
    /// The character makes every change of `placement` on foot, so planted feet stay where they are in the world.
    /// Otherwise that is so only while a clip that has `match_stride` plays, and the feet are carried along.
    pub is_afoot: bool,
    /// The pose rate, the hand shapes and how much the springs show.
    pub acting: Acting,
    /// Sitting, stooping and carrying. Its lengths are in the model's own units.
    pub posture: Posture,
    /// What the hands and feet are pinned to.
    pub(crate) goals: Pooled<LimbGoal>,
    /// The limits and the speed of look-at. Its `target` and `point` are not read: see [`Self::target`].
    pub gaze: Gaze,
    /// The point in the world to look at.
    pub target: Option<Vec3>,
    /// What blows the hair and the cloth.
    pub wind: Wind,
    /// The expression. Its weights and features are read; its mouth, blink and dart are set by [`Self::advance`].
    pub face: FaceState,
    /// From what distance the character is posed less often, and how often.
    pub distant: Distant,
    /// Metres from the camera.
    pub distance: f32,
    /// The character's number among those in sight, from zero. It seeds blinks, staggers idles, and spreads the
    /// updates of distant characters evenly.
    pub seat: usize,
    rig: Rig,
    rate: FrameRate,
    mixer: Mixer,
    feet: LiveFootwork,
    elapsed: Duration,
    speech: Speech,
    speech_start: Ticks,
    /// `None` until the first pose, and while the character is distant.
    simulation: Option<SteppedDynamics>,
    shown: ShownPose,
    is_distant: bool,
    pose_updates: u64,
}

#[derive(Clone, Debug)]
struct SteppedDynamics {
    dynamics: Dynamics,
    last_step: i64,
}

/// The pose that was last worked out.
#[derive(Clone, Debug)]
struct ShownPose {
    /// In the model's space.
    figure: Figure,
    /// The time that it was made for. `None` for the rest pose that a controller starts in.
    time: Option<Ticks>,
    /// Where the character stood at that time.
    placement: Affine3A,
}

impl Controller {
    /// A character at the origin with no motion. The frames in a clip's options are counted at `rate`.
    pub fn new(rig: Rig, rate: FrameRate) -> Self {
        let figure = Figure::new(rig.model(), Sample::rest(rig.model()), Affine3A::IDENTITY);
        Self {
            placement: Affine3A::IDENTITY,
            ground: None,
            velocity: Vec3::ZERO,
            is_afoot: false,
            acting: Acting::default(),
            posture: Posture::default(),
            goals: Pooled::default(),
            gaze: Gaze::default(),
            target: None,
            wind: Wind::default(),
            face: FaceState::default(),
            speech: Speech::default(),
            speech_start: Ticks(0),
            distant: Distant::default(),
            distance: 0.0,
            seat: 0,
            rig,
            rate,
            mixer: Mixer::new(rate),
            feet: LiveFootwork::default(),
            elapsed: Duration::ZERO,
            simulation: None,
            shown: ShownPose { figure, time: None, placement: Affine3A::IDENTITY },
            is_distant: false,
            pose_updates: 0,
        }
    }

    /// The character that is driven.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Changes the springs and the face map, and lets the clips play on. A rig of another model is ignored.
    pub fn set_rig(&mut self, rig: Rig) {
        if rig.model() == self.rig.model() {
            if !rig.has_same_dynamics(&self.rig) {
                self.simulation = None;
            }
            self.rig = rig;
        }
    }

    /// Starts talking now, in place of anything that is being said.
    pub fn say(&mut self, speech: Speech) {
        self.speech = speech;
        self.speech_start = self.now();
    }

    /// Whether the speech that was last given to [`Self::say`] is still under way.
    pub fn is_talking(&self) -> bool {
        self.rate.seconds(self.now() - self.speech_start) < self.speech.seconds()
    }

    /// Starts one of `source`'s clips now. The options' own source and start are not read.
    pub fn play(&mut self, source: &Loaded<Model>, clip: usize, options: &MotionClip) {
        self.mixer.start(self.rig.model(), options, Some((source.clone(), clip)), self.now());
    }

    /// Fades a layer out over so many frames. With nothing on the whole body, a humanoid stands at ease.
    pub fn stop(&mut self, layer: MotionLayer, fade: i32) {
        let MotionLayer { mask, additive } = layer;
        let nothing = MotionClip { source: MotionSource::Nothing, mask, additive, fade, ..MotionClip::default() };
        self.mixer.start(self.rig.model(), &nothing, None, self.now());
    }

    /// Lets time pass, and returns whether the pose changed. While a pose is held, it does no work on the body.
    pub fn advance(&mut self, by: Duration) -> bool {
        self.elapsed = self.elapsed.saturating_add(by);
        let hold = Hold::new(self.now(), self.rate, &self.acting, &self.distant, self.distance, self.seat);
        self.is_distant = hold.is_distant;
        if self.shown.time.is_some_and(|shown| hold.time <= shown) {
            return false;
        }

        self.advance_feet(hold.time);
        let previous = self.simulation.take();
        let mut last_step = None;
        let simulate = |step: i64| {
            last_step = Some(step);
            self.simulate(previous, step, hold.time)
        };
        let dynamics = pipeline::dynamics(&self.rig, hold, self.rate, |time| self.dynamics_input(time), simulate);

        let mut face = std::mem::take(&mut self.face);
        let utterance = Utterance {
            speech: Cow::Borrowed(&self.speech),
            elapsed: self.rate.seconds(hold.time - self.speech_start),
            shown_for: hold.clock.map_or(by.as_secs_f64(), StepClock::period),
            line_length: None,
        };
        let input = FigureInput {
            hold,
            rate: self.rate,
            dynamics: &dynamics,
            gaze: &self.aimed_gaze(),
            sway: self.acting.sway,
            utterance: Some(&utterance),
            seed: self.seat as u64,
        };
        let figure = pipeline::figure(&self.rig, self.pose_input(hold.time), &input, &mut face);

        self.face = face;
        self.shown = ShownPose { figure, time: Some(hold.time), placement: self.placement_at(hold.time) };
        self.simulation = last_step.map(|last_step| SteppedDynamics { dynamics, last_step });
        self.mixer.forget_before(hold.time);
        self.pose_updates += 1;
        true
    }

    /// The character in the world as of the last [`Self::advance`], drawn as authored.
    pub fn figure(&self) -> Figure {
        let is_smooth = self.acting.smooth_travel || self.is_distant;
        self.shown.figure.placed(if is_smooth { self.placement_at(self.now()) } else { self.shown.placement })
    }

    /// As [`Self::figure`], without look-at, springs and the face.
    pub fn pure_figure(&self) -> Figure {
        let sample = pipeline::pure_pose(&self.rig, self.pose_input(self.shown.time.unwrap_or_default()));
        Figure::new(self.rig.model(), sample, self.figure().placement)
    }

    /// The clips that show now, by layer and oldest first.
    pub fn playing(&self) -> Vec<PlayingClip> {
        self.mixer.playing(self.now())
    }

    /// How many poses have been worked out.
    pub fn pose_updates(&self) -> u64 {
        self.pose_updates
    }

    fn now(&self) -> Ticks {
        self.rate.ticks_in(self.elapsed.as_secs_f64())
    }

    fn placement_at(&self, time: Ticks) -> Affine3A {
        self.placement * self.mixer.root(self.rig.model(), time)
    }

    fn advance_feet(&mut self, time: Ticks) {
        let now = self.now();
        let whereabouts = |at: Ticks| {
            let place = Affine3A::from_translation(self.velocity * self.rate.seconds(at - now) as f32) * self.placement;
            let placement = place * self.mixer.root(self.rig.model(), at);
            Whereabouts {
                place,
                placement,
                is_on_ground: self.ground.is_some() && self.posture.seated == 0.0,
                is_afoot: if self.posture.seated > 0.0 { Some(false) } else { self.is_afoot.then_some(true) },
            }
        };
        let solids = self.ground.as_deref().filter(|solids| !solids.is_flat());
        self.feet.advance(&Course { rig: &self.rig, mixer: &self.mixer, time, solids, whereabouts: &whereabouts });
    }

    /// The gaze settings, saying whether there is a target.
    fn aimed_gaze(&self) -> Gaze {
        let target = if self.target.is_some() { Target::Point } else { Target::Nothing };
        Gaze { target, ..self.gaze.clone() }
    }

    fn pose_input(&self, time: Ticks) -> PoseInput<'_, std::iter::Empty<(&'static str, Vec3)>> {
        PoseInput {
            mixer: Cow::Borrowed(&self.mixer),
            time,
            ambient_seconds: self.rate.seconds(time),
            actor_index: self.seat,
            hand_shapes: [self.acting.left_hand, self.acting.right_hand],
            turns: std::iter::empty(),
            contacts: Contacts { posture: self.posture.clone(), goals: self.goals.clone() },
            feet: self.feet.at(time),
        }
    }

    fn dynamics_input(&self, time: Ticks) -> DynamicsInput {
        DynamicsInput {
            pure_pose: pipeline::pure_pose(&self.rig, self.pose_input(time)),
            placement: self.placement_at(time),
            support: Support::of(&self.posture),
            gaze: self.aimed_gaze(),
            target: self.target,
            wind: self.wind.clone(),
            ambient_seconds: self.rate.seconds(time),
        }
    }

    /// Steps the previous state up to `step`. With none that is recent enough, it settles a new one at `time`.
    fn simulate(&self, previous: Option<SteppedDynamics>, step: i64, time: Ticks) -> Dynamics {
        let Some(SteppedDynamics { mut dynamics, last_step }) =
            previous.filter(|previous| step - previous.last_step < LONGEST_GAP)
        else {
            return Dynamics::settled(&self.rig, self.dynamics_input(time), Settling::THOROUGH);
        };
        for next in last_step + 1..=step {
            dynamics.step(&self.rig, self.dynamics_input(STEP_CLOCK.start_of(next, self.rate)));
        }
        dynamics
    }
}
