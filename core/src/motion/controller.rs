//! One character, driven live by a game, a behaviour tree or the editor's preview.

use std::time::Duration;

use glam::{Affine3A, Vec3};

use super::{Dynamics, DynamicsInput, Rig, STEP_CLOCK};
use crate::animation::face::FaceState;
use crate::animation::{Mixer, PlayingClip, Sample, Settling, StepClock};
use crate::audio::Speech;
use crate::base::Loaded;
use crate::base::time::{FrameRate, Ticks};
use crate::document::{Acting, Distant, Gaze, MotionClip, MotionLayer, MotionSource, Target, Wind};
use crate::frame::Figure;
use crate::model::Model;

/// After a longer gap than this many steps, springs are settled afresh instead of stepped.
const LONGEST_GAP: i64 = 600;

/// Plays clips with the timeline's transitions, layers, holds, look-at, springs and face.
///
/// ```
/// use koma_core::document::{AssetPath, MotionClip};
/// use koma_core::motion::{Controller, Rig};
/// use koma_core::{play::Library, time::FrameRate};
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
    pub acting: Acting,
    /// Its own target and point are not read.
    pub gaze: Gaze,
    /// The point in the world to look at.
    pub target: Option<Vec3>,
    pub wind: Wind,
    /// Its weights and features are read; its mouth, blink and dart are set by [`Self::advance`].
    pub face: FaceState,
    pub distant: Distant,
    /// Metres from the camera.
    pub distance: f32,
    /// Number a crowd's members from zero, and their updates are spread evenly when they are distant.
    pub seat: usize,
    rig: Rig,
    rate: FrameRate,
    mixer: Mixer,
    elapsed: Duration,
    /// What is being said, and since when.
    speech: (Speech, Ticks),
    /// With the number of its last step. `None` while distant.
    dynamics: Option<(i64, Dynamics)>,
    /// The pose in the model's space, the time that it was made for, and where it stood then.
    shown: (Figure, Option<Ticks>, Affine3A),
    is_distant: bool,
    pose_updates: u64,
}

impl Controller {
    /// The frames in a clip's options are counted at `rate`.
    pub fn new(rig: Rig, rate: FrameRate) -> Self {
        let figure = Figure::new(rig.model(), Sample::rest(rig.model()), Affine3A::IDENTITY);
        Self {
            placement: Affine3A::IDENTITY,
            acting: Acting::default(),
            gaze: Gaze::default(),
            target: None,
            wind: Wind::default(),
            face: FaceState::default(),
            speech: Default::default(),
            distant: Distant::default(),
            distance: 0.0,
            seat: 0,
            rig,
            rate,
            mixer: Mixer::new(rate),
            elapsed: Duration::ZERO,
            dynamics: None,
            shown: (figure, None, Affine3A::IDENTITY),
            is_distant: false,
            pose_updates: 0,
        }
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Changes the springs and the face map, and lets the clips play on. A rig of another model is ignored.
    pub fn set_rig(&mut self, rig: Rig) {
        if rig.model() == self.rig.model() {
            self.dynamics.take_if(|_| !rig.moves_as(&self.rig));
            self.rig = rig;
        }
    }

    /// Starts talking now, in place of anything that is being said.
    pub fn say(&mut self, speech: Speech) {
        self.speech = (speech, self.now());
    }

    pub fn is_talking(&self) -> bool {
        self.rate.seconds(self.now() - self.speech.1) < self.speech.0.seconds()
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

    /// Returns whether the pose changed. Between held poses, it does no work on the body.
    pub fn advance(&mut self, by: Duration) -> bool {
        self.elapsed = self.elapsed.saturating_add(by);
        let (beat, is_distant) = StepClock::of_poses(&self.acting, &self.distant, self.distance, self.seat);
        let time = beat.map_or(self.now(), |beat| beat.held(self.now(), self.rate));
        self.is_distant = is_distant;
        if self.shown.1.is_some_and(|shown| time <= shown) {
            return false;
        }
        let (step, between) = STEP_CLOCK.reaching(time, self.rate);
        let dynamics = match self.dynamics.take().filter(|(last, _)| step - last < LONGEST_GAP) {
            _ if is_distant => Dynamics::looking_only(&self.rig, self.direction(time)),
            Some((last, mut dynamics)) => {
                (last + 1..=step)
                    .for_each(|own| dynamics.step(&self.rig, self.direction(STEP_CLOCK.start(own, self.rate))));
                dynamics
            }
            None => Dynamics::settled(&self.rig, self.direction(time), Settling::THOROUGH),
        };
        let DynamicsInput { mut sample, placement, gaze, .. } = self.direction(time);
        dynamics.show(&self.rig, between, &gaze, self.acting.sway, &mut sample);
        let (said, shown_for) =
            (self.rate.seconds(time - self.speech.1), beat.map_or(by.as_secs_f64(), StepClock::seconds));
        self.face.mouth = self.speech.0.mouth(said, shown_for, beat.is_some(), self.face.features.mouth_style);
        self.face.live(self.seat as u64, self.rate.seconds(time), dynamics.blink(between));
        self.shown = (self.rig.figure(sample, &self.face, Affine3A::IDENTITY), Some(time), placement);
        self.dynamics = (!is_distant).then_some((step, dynamics));
        self.mixer.forget_before(time);
        self.pose_updates += 1;
        true
    }

    /// As of the last [`Self::advance`], drawn as authored.
    pub fn figure(&self) -> Figure {
        let is_smooth = self.acting.smooth_travel || self.is_distant;
        self.shown.0.placed(if is_smooth { self.placement_at(self.now()) } else { self.shown.2 })
    }

    /// The same without look-at and springs.
    pub fn pure_figure(&self) -> Figure {
        Figure::new(self.rig.model(), self.direction(self.shown.1.unwrap_or_default()).sample, self.figure().placement)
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
        self.placement * Affine3A::from_translation(self.mixer.travel(self.rig.model(), time))
    }

    fn direction(&self, time: Ticks) -> DynamicsInput {
        let seconds = self.rate.seconds(time);
        DynamicsInput {
            sample: self.rig.pure_pose(&self.mixer, time, (seconds, self.seat), &self.acting, std::iter::empty()),
            placement: self.placement_at(time),
            gaze: Gaze { target: self.target.map_or(Target::Nothing, |_| Target::Point), ..self.gaze.clone() },
            target: self.target,
            wind: self.wind.clone(),
            seconds,
        }
    }
}
