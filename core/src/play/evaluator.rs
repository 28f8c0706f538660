//! The actors' bodies within one cut: pure poses, then holds, look-at and springs.
//!
//! An actor is named by their seat: their place in the scene's list. Times are stage times, in which waits count.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::compiled_cut::CompiledCut;
use super::seeking::SeekBudget;
use super::{Moment, Player};
use crate::animation::face::FaceState;
use crate::animation::{Sample, StepClock, eye_position, socket};
use crate::base::time::Ticks;
use crate::document::{ActorState, Body, Camera, Cut, HandShape, State, Target, Track};
use crate::frame::Figure;
use crate::model::Bone;
use crate::motion::{Dynamics, DynamicsInput, Rig, STEP_CLOCK};

/// Degrees that the back straightens by, and seconds a breath, for whatever pose a wait finds an actor in.
const BREATH: (f32, f64) = (1.6, 3.6);
/// The most things that may hang one from another. It also ends a loop of them.
const DEEPEST_ATTACHMENT: usize = 4;

pub(super) struct CutEvaluator<'a> {
    pub(super) player: &'a Player,
    pub(super) cut: &'a Cut,
    pub(super) entry: &'a Arc<CompiledCut>,
    /// Ambient time at the cut's start.
    pub(super) ambient: Ticks,
    pub(super) moment: &'a Moment,
    /// Every actor asks for the same one.
    pub(super) last_camera: RefCell<Option<(Ticks, Camera)>>,
    pub(super) budget: SeekBudget,
    /// Whether it has run out of patience with any actor.
    pub(super) is_rough: Cell<bool>,
}

/// The times that an actor is shown at.
pub(super) struct Timing {
    pub(super) pose: Ticks,
    place: Ticks,
    pub(super) beat: Option<StepClock>,
    is_distant: bool,
}

impl CutEvaluator<'_> {
    pub(super) fn rig(&self, actor_index: usize) -> &Rig {
        &self.player.resources.cast[actor_index].rig
    }

    pub(super) fn actor_state(&self, actor_index: usize, time: Ticks) -> ActorState {
        self.entry.state.actor_during(self.player.scene().actors[actor_index].id, self.cut, self.moment.story_at(time))
    }

    pub(super) fn body(&self, actor_index: usize, time: Ticks) -> Body<'_> {
        self.entry.state.body_during(self.player.scene().actors[actor_index].id, self.cut, self.moment.story_at(time))
    }

    /// The state of all but the actors.
    pub(super) fn scene_state(&self, time: Ticks) -> State {
        self.entry.state.shared_during(self.cut, self.moment.story_at(time))
    }

    pub(super) fn pure_pose(&self, actor_index: usize, time: Ticks, body: &Body) -> Sample {
        let ambient = (self.player.scene().rate.seconds(self.ambient + time), actor_index);
        let (mut acting, actor) = (body.acting.clone(), self.player.scene().actors[actor_index].id);
        for held in self.entry.carried.iter().map(|&other| self.body(other, time)) {
            match Bone::from_name(held.bone).filter(|_| held.holder == Some(actor)) {
                Some(Bone::LeftHand) if acting.left_hand == HandShape::Motion => acting.left_hand = HandShape::Grip,
                Some(Bone::RightHand) if acting.right_hand == HandShape::Motion => acting.right_hand = HandShape::Grip,
                _ => {}
            }
        }
        let (rig, story) = (self.rig(actor_index), self.moment.story_at(time));
        let breath = (story < time).then(|| {
            let breaths = self.player.scene().rate.seconds(time - story) / BREATH.1;
            (Bone::Spine.name(), Vec3::NEG_X * BREATH.0 * (0.5 - 0.5 * (breaths * std::f64::consts::TAU).cos() as f32))
        });
        let mixer = self.entry.mixers[actor_index].after_waiting(rig.model(), time - story);
        rig.pure_pose(&mixer, story, ambient, &acting, body.turns().chain(breath))
    }

    /// An actor's place and travel, from whatever they are attached to.
    fn own_placement(&self, actor_index: usize, time: Ticks, body: &Body) -> Affine3A {
        body.place.to_affine()
            * Affine3A::from_translation(
                self.entry.mixers[actor_index].travel(self.rig(actor_index).model(), self.moment.story_at(time)),
            )
    }

    /// The holder's seat, and the node that is held by. With no such bone, it is the holder as a whole.
    fn holder(&self, body: &Body, depth: usize) -> Option<(usize, Option<usize>)> {
        let actor_index = self.player.actor_index(body.holder.filter(|_| depth < DEEPEST_ATTACHMENT)?)?;
        Some((actor_index, self.rig(actor_index).model().bone_with_key(body.bone)))
    }

    /// In the world, going by pure poses.
    pub(super) fn pure_placement(&self, actor_index: usize, time: Ticks, body: &Body, depth: usize) -> Affine3A {
        let anchor = self.holder(body, depth).map_or(Affine3A::IDENTITY, |(holder, node)| {
            let (upright, body, model) = (body.upright, self.body(holder, time), self.rig(holder).model());
            let grip = |node: usize| {
                socket(model, node, model.transform_of(Some(node), &self.pure_pose(holder, time, &body).pose), upright)
            };
            self.pure_placement(holder, time, &body, depth + 1) * node.map_or(Affine3A::IDENTITY, grip)
        });
        anchor * self.own_placement(actor_index, time, body)
    }

    pub(super) fn target(&self, actor_index: usize, time: Ticks, body: &Body) -> Option<Vec3> {
        match body.gaze.target {
            Target::Nothing => None,
            Target::Camera => Some(self.camera(time).position),
            Target::Point => Some(body.gaze.point),
            Target::Actor(other) => {
                let other = self.player.actor_index(other).filter(|&other| other != actor_index)?;
                let body = self.body(other, time);
                let eyes = eye_position(self.rig(other).model(), &self.pure_pose(other, time, &body).pose);
                Some(self.pure_placement(other, time, &body, 0).transform_point3(eyes))
            }
        }
    }

    pub(super) fn direction(&self, actor_index: usize, time: Ticks) -> DynamicsInput {
        let body = self.body(actor_index, time);
        DynamicsInput {
            sample: self.pure_pose(actor_index, time, &body),
            placement: self.pure_placement(actor_index, time, &body, 0),
            target: self.target(actor_index, time, &body),
            gaze: body.gaze,
            wind: self.entry.state.wind_during(self.cut, self.moment.story_at(time)),
            seconds: self.player.scene().rate.seconds(self.ambient + time),
        }
    }

    /// Whether the actor has a target at any time in the cut.
    fn may_look(&self, actor_index: usize, body: &Body) -> bool {
        let own = self.cut.actors.get(&self.player.scene().actors[actor_index].id);
        body.gaze.target != Target::Nothing || own.is_some_and(|own| matches!(own.gaze.target, Track::Keys(_)))
    }

    /// Look-at and springs at an actor's pose, and how far that lies from their step before last to their last.
    pub(super) fn dynamics(&self, actor_index: usize, timing: &Timing, body: &Body) -> (Dynamics, f32) {
        let (rig, (step, between)) =
            (self.rig(actor_index), STEP_CLOCK.reaching(timing.pose, self.player.scene().rate));
        let dynamics = match (timing.is_distant, self.may_look(actor_index, body)) {
            (true, true) => Dynamics::looking_only(rig, self.direction(actor_index, timing.pose)),
            (false, looks) if looks || rig.has_dynamics() => self.run_to(actor_index, step),
            _ => Dynamics::default(),
        };
        (dynamics, between)
    }

    pub(super) fn timing(&self, actor_index: usize, time: Ticks, body: &Body) -> Timing {
        let (camera, scene) = (self.camera(time), self.player.scene());
        // What is attached goes at its holder's pace.
        let position = Vec3::from(self.own_placement(actor_index, time, body).translation);
        let metres = if body.holder.is_some() { 0.0 } else { position.distance(camera.position) };
        let seeming = metres * Camera::default().lens / camera.lens / body.place.scale;
        let (beat, is_distant) = StepClock::of_poses(&body.acting, &scene.distant, seeming, actor_index);
        let pose = beat.map_or(time, |beat| beat.held(time, scene.rate));
        let is_smooth = body.acting.smooth_travel || (is_distant && body.acting.pose_rate == 0);
        Timing { pose, place: if is_smooth { time } else { pose }, beat, is_distant }
    }

    /// The finished pose in the model's space. A held one is worked out once.
    fn posed(&self, actor_index: usize, timing: &Timing, by: Affine3A) -> Figure {
        let (rig, scene, time) = (self.rig(actor_index), self.player.scene(), timing.pose);
        let (actor, key) = (
            scene.actors[actor_index].id,
            (
                self.cut.id,
                time,
                (self.ambient, self.moment.pacing()),
                (timing.beat, timing.is_distant),
                self.moment.language.clone(),
            ),
        );
        let remembers = self.budget != SeekBudget::None;
        if let Some(figure) = self.player.cache().pose(actor, &key).filter(|_| remembers) {
            return figure.placed(by);
        }
        let (body, state) = (self.body(actor_index, time), self.actor_state(actor_index, time));
        let (dynamics, between) = self.dynamics(actor_index, timing, &body);
        let mut sample = self.pure_pose(actor_index, time, &body);
        dynamics.show(rig, between, &body.gaze, body.acting.sway, &mut sample);
        let mut face = FaceState {
            mouth: self.mouth(actor, timing, &state),
            weights: state.expressions,
            features: state.features,
            ..FaceState::default()
        };
        self.emote(actor, time, &mut face.weights);
        face.live(actor.bits(), scene.rate.seconds(self.ambient + time), dynamics.blink(between));
        let figure = Figure { actor: Some(actor), ..rig.figure(sample, &face, Affine3A::IDENTITY) };
        let placed = figure.placed(by);
        if remembers && !self.is_rough.get() {
            self.player.cache().keep_pose(actor, key, figure);
        }
        placed
    }

    /// What an actor's place is counted from, as it is shown.
    pub(super) fn anchor(&self, time: Ticks, body: &Body, depth: usize) -> Affine3A {
        let Some((holder, node)) = self.holder(body, depth) else { return Affine3A::IDENTITY };
        let (upright, body) = (body.upright, self.body(holder, time));
        let timing = self.timing(holder, time, &body);
        let grip = |node: usize| {
            socket(self.rig(holder).model(), node, self.posed(holder, &timing, Affine3A::IDENTITY).world[node], upright)
        };
        self.placement(holder, time, (&body, &timing), depth + 1) * node.map_or(Affine3A::IDENTITY, grip)
    }

    pub(super) fn placement(
        &self,
        actor_index: usize,
        time: Ticks,
        (body, timing): (&Body, &Timing),
        depth: usize,
    ) -> Affine3A {
        let held = (timing.place != time).then(|| self.body(actor_index, timing.place));
        let body = held.as_ref().unwrap_or(body);
        self.anchor(time, body, depth) * self.own_placement(actor_index, timing.place, body)
    }

    /// Drawn as authored.
    pub(super) fn figure(&self, actor_index: usize, time: Ticks) -> Figure {
        let body = &self.body(actor_index, time);
        let timing = self.timing(actor_index, time, body);
        self.posed(actor_index, &timing, self.placement(actor_index, time, (body, &timing), 0))
    }
}
