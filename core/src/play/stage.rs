//! The actors' bodies within one cut: pure poses, then holds, look-at and springs.
//!
//! An actor is named by their seat: their place in the scene's list. Times are stage times, in which waits count.

use std::cell::RefCell;

use glam::{Affine3A, Vec3};

use super::compile::Entry;
use super::memory::{Memory, Run};
use super::{Figure, Moment, Player};
use crate::document::{ActorState, Camera, Cut, HandShape, ShotKind, State, Target, Track};
use crate::face::FaceState;
use crate::model::Bone;
use crate::motion::{Beat, Direction, Dynamics, Rig, STEPS, Sample, eye_position, socket};
use crate::time::Ticks;

/// Steps run before a cut's first frame, over the cut's own action extended backwards.
const PRE_ROLL: i64 = 60;
/// A long cut is settled afresh after so many steps, with a pre-roll, so that no seek has further to go.
const LONGEST_RUN: i64 = 1800;
/// Degrees that the back straightens by, and seconds a breath, for whatever pose a wait finds an actor in.
const BREATH: (f32, f64) = (1.6, 3.6);
/// The most things that may hang one from another. It also ends a loop of them.
const DEEPEST_ATTACHMENT: usize = 4;

pub(super) struct Stage<'a> {
    pub(super) player: &'a Player,
    pub(super) cut: &'a Cut,
    pub(super) entry: &'a Entry,
    /// Ambient time at the cut's start.
    pub(super) ambient: Ticks,
    pub(super) moment: &'a Moment,
    /// Every actor asks for the same one.
    pub(super) last_camera: RefCell<Option<(Ticks, Camera)>>,
}

/// The times that an actor is shown at.
pub(super) struct Timing {
    pub(super) pose: Ticks,
    place: Ticks,
    pub(super) beat: Option<Beat>,
    is_distant: bool,
}

impl Stage<'_> {
    pub(super) fn rig(&self, seat: usize) -> &Rig {
        &self.player.cast[seat].rig
    }

    pub(super) fn state(&self, seat: usize, time: Ticks) -> ActorState {
        self.entry.state.actor_during(self.player.scene().actors[seat].id, self.cut, self.moment.story_at(time))
    }

    /// The state of all but the actors.
    pub(super) fn shared(&self, time: Ticks) -> State {
        self.entry.state.shared_during(self.cut, self.moment.story_at(time))
    }

    pub(super) fn pure_pose(&self, seat: usize, time: Ticks, state: &ActorState) -> Sample {
        let ambient = (self.player.scene().rate.seconds(self.ambient + time), seat);
        let (mut acting, actor) = (state.acting.clone(), self.player.scene().actors[seat].id);
        for held in self.entry.carried.iter().map(|&other| self.state(other, time).attachment) {
            match Bone::from_name(&held.bone).filter(|_| held.holder == Some(actor)) {
                Some(Bone::LeftHand) if acting.left_hand == HandShape::Motion => acting.left_hand = HandShape::Grip,
                Some(Bone::RightHand) if acting.right_hand == HandShape::Motion => acting.right_hand = HandShape::Grip,
                _ => {}
            }
        }
        let (rig, story, mut turns) =
            (self.rig(seat), self.moment.story_at(time), std::borrow::Cow::Borrowed(&state.pose));
        if story < time {
            let breaths = self.player.scene().rate.seconds(time - story) / BREATH.1;
            let fullness = 0.5 - 0.5 * (breaths * std::f64::consts::TAU).cos() as f32;
            turns.to_mut().entry(Bone::Spine.name().into()).or_default().x -= BREATH.0 * fullness;
        }
        rig.pure_pose(
            &self.entry.mixers[seat].after_waiting(rig.model(), time - story),
            story,
            ambient,
            &acting,
            &turns,
        )
    }

    /// An actor's place and travel, from whatever they are attached to.
    fn own_placement(&self, seat: usize, time: Ticks, state: &ActorState) -> Affine3A {
        state.place.to_affine()
            * Affine3A::from_translation(
                self.entry.mixers[seat].travel(self.rig(seat).model(), self.moment.story_at(time)),
            )
    }

    /// The holder's seat, and the node that is held by. With no such bone, it is the holder as a whole.
    fn holder(&self, state: &ActorState, depth: usize) -> Option<(usize, Option<usize>)> {
        let seat = self.player.seat(state.attachment.holder.filter(|_| depth < DEEPEST_ATTACHMENT)?)?;
        Some((seat, self.rig(seat).model().bone_with_key(&state.attachment.bone)))
    }

    /// In the world, going by pure poses.
    pub(super) fn pure_placement(&self, seat: usize, time: Ticks, state: &ActorState, depth: usize) -> Affine3A {
        let anchor = self.holder(state, depth).map_or(Affine3A::IDENTITY, |(holder, node)| {
            let (upright, state, model) =
                (state.attachment.upright, self.state(holder, time), self.rig(holder).model());
            let grip = |node: usize| {
                socket(model, node, model.transform_of(Some(node), &self.pure_pose(holder, time, &state).pose), upright)
            };
            self.pure_placement(holder, time, &state, depth + 1) * node.map_or(Affine3A::IDENTITY, grip)
        });
        anchor * self.own_placement(seat, time, state)
    }

    pub(super) fn target(&self, seat: usize, time: Ticks, state: &ActorState) -> Option<Vec3> {
        match state.gaze.target {
            Target::Nothing => None,
            Target::Camera => Some(self.camera(time).position),
            Target::Point => Some(state.gaze.point),
            Target::Actor(other) => {
                let other = self.player.seat(other).filter(|&other| other != seat)?;
                let state = self.state(other, time);
                let eyes = eye_position(self.rig(other).model(), &self.pure_pose(other, time, &state).pose);
                Some(self.pure_placement(other, time, &state, 0).transform_point3(eyes))
            }
        }
    }

    fn direction(&self, seat: usize, time: Ticks) -> Direction {
        let state = self.state(seat, time);
        Direction {
            sample: self.pure_pose(seat, time, &state),
            placement: self.pure_placement(seat, time, &state, 0),
            target: self.target(seat, time, &state),
            gaze: state.gaze,
            wind: self.shared(time).wind,
            seconds: self.player.scene().rate.seconds(self.ambient + time),
        }
    }

    /// Whether the actor has a target at any time in the cut.
    fn may_look(&self, seat: usize, state: &ActorState) -> bool {
        let own = self.cut.actors.get(&self.player.scene().actors[seat].id);
        state.gaze.target != Target::Nothing || own.is_some_and(|own| matches!(own.gaze.target, Track::Keys(_)))
    }

    /// The state after a step, from the nearest checkpoint.
    fn dynamics(&self, seat: usize, step: i64) -> Dynamics {
        let (rig, scene) = (self.rig(seat), self.player.scene());
        let first_step = step.max(0) / LONGEST_RUN * LONGEST_RUN - PRE_ROLL;
        let (run, step) = (
            Run {
                cut: self.cut.id,
                actor: scene.actors[seat].id,
                ambient: self.ambient,
                pacing: self.moment.pacing(),
                first_step,
            },
            step.max(first_step),
        );
        let direction = |step: i64| self.direction(seat, STEPS.start(step, scene.rate));
        let latest = self.player.memory().latest(&run, first_step..=step);
        let (from, mut dynamics) =
            latest.unwrap_or_else(|| (first_step, Dynamics::settled(rig, direction(first_step))));
        let mut reached = Vec::new();
        for own in from + 1..=step {
            dynamics.step(rig, direction(own));
            if own == step || Memory::is_checkpoint(own) {
                reached.push((own, dynamics.clone()));
            }
        }
        self.player.memory().keep(run, reached);
        dynamics
    }

    pub(super) fn timing(&self, seat: usize, time: Ticks, state: &ActorState) -> Timing {
        let (camera, scene) = (self.camera(time), self.player.scene());
        // What is attached goes at its holder's pace.
        let position = Vec3::from(self.own_placement(seat, time, state).translation);
        let metres = if state.attachment.holder.is_some() { 0.0 } else { position.distance(camera.position) };
        let seeming = metres * Camera::default().lens / camera.lens / state.place.scale;
        let (beat, is_distant) = Beat::of_poses(&state.acting, &scene.distant, seeming, seat);
        let pose = beat.map_or(time, |beat| beat.held(time, scene.rate));
        let is_smooth = state.acting.smooth_travel || (is_distant && state.acting.pose_rate == 0);
        Timing { pose, place: if is_smooth { time } else { pose }, beat, is_distant }
    }

    /// The finished pose in the model's space. A held one is worked out once.
    fn posed(&self, seat: usize, timing: &Timing, by: Affine3A) -> Figure {
        let (rig, scene, time) = (self.rig(seat), self.player.scene(), timing.pose);
        let (actor, key) = (
            scene.actors[seat].id,
            (
                self.cut.id,
                time,
                (self.ambient, self.moment.pacing()),
                (timing.beat, timing.is_distant),
                self.moment.language.clone(),
            ),
        );
        if let Some(figure) = self.player.memory().pose(actor, &key) {
            return figure.placed(by);
        }
        let (state, (step, between)) = (self.state(seat, time), STEPS.reaching(time, scene.rate));
        let dynamics = match (timing.is_distant, self.may_look(seat, &state)) {
            (true, true) => Dynamics::looking_only(rig, self.direction(seat, time)),
            (false, looks) if looks || rig.has_dynamics() => self.dynamics(seat, step),
            _ => Dynamics::default(),
        };
        let mut sample = self.pure_pose(seat, time, &state);
        dynamics.show(rig, between, &state.gaze, state.acting.sway, &mut sample);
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
        self.player.memory().keep_pose(actor, key, figure);
        placed
    }

    /// What an actor's place is counted from, as it is shown.
    pub(super) fn anchor(&self, time: Ticks, state: &ActorState, depth: usize) -> Affine3A {
        let Some((holder, node)) = self.holder(state, depth) else { return Affine3A::IDENTITY };
        let (upright, state) = (state.attachment.upright, self.state(holder, time));
        let timing = self.timing(holder, time, &state);
        let grip = |node: usize| {
            socket(self.rig(holder).model(), node, self.posed(holder, &timing, Affine3A::IDENTITY).world[node], upright)
        };
        self.placement(holder, time, (&state, &timing), depth + 1) * node.map_or(Affine3A::IDENTITY, grip)
    }

    pub(super) fn placement(
        &self,
        seat: usize,
        time: Ticks,
        (state, timing): (&ActorState, &Timing),
        depth: usize,
    ) -> Affine3A {
        let held = (timing.place != time).then(|| self.state(seat, timing.place));
        let state = held.as_ref().unwrap_or(state);
        self.anchor(time, state, depth) * self.own_placement(seat, timing.place, state)
    }

    /// Drawn as authored.
    pub(super) fn figure(&self, seat: usize, time: Ticks, state: &ActorState) -> Figure {
        let timing = self.timing(seat, time, state);
        self.posed(seat, &timing, self.placement(seat, time, (state, &timing), 0))
    }

    /// Whether look-at and springs would run just as they do on another stage.
    pub(super) fn moves_as(&self, other: &Self) -> bool {
        let ([scene, other_scene], zero) = ([self, other].map(|stage| stage.player.scene()), Ticks(0));
        let body = |stage: &Self, seat: usize| {
            let id = stage.player.scene().actors[seat].id;
            let (entry, own) = (stage.entry.state.actor(id), stage.cut.actors.get(&id).cloned().unwrap_or_default());
            (
                (id, entry.place, entry.attachment, entry.acting, entry.pose, entry.gaze),
                (own.place, own.attachment, own.acting, own.pose, own.gaze),
            )
        };
        let looks_at_the_camera = |seat: usize| {
            let (state, own) = (self.state(seat, zero), self.cut.actors.get(&scene.actors[seat].id));
            state.gaze.target == Target::Camera || own.is_some_and(|own| matches!(own.gaze.target, Track::Keys(_)))
        };
        let [own, others] = [self, other].map(|stage| {
            let (Entry { state, start, .. }, cut) = (stage.entry, stage.cut);
            (
                (&state.camera, &state.framing, &state.moves, start),
                (&cut.camera, &cut.framing, &cut.moves),
                stage.player.scene().size(),
            )
        });
        // A shot that is solved in an earlier cut depends on more than is compared here.
        let same_camera = own == others
            && [self, other].iter().all(|stage| {
                stage.entry.shot_set_in == stage.cut.id
                    || (stage.entry.state.framing.kind == ShotKind::Free && stage.cut.framing == Default::default())
            });
        (scene.rate, &self.entry.mixers) == (other_scene.rate, &other.entry.mixers)
            && (&self.entry.state.wind, &self.cut.wind) == (&other.entry.state.wind, &other.cut.wind)
            && (0..scene.actors.len()).all(|seat| {
                self.rig(seat).moves_as(other.rig(seat))
                    && body(self, seat) == body(other, seat)
                    && (same_camera || !looks_at_the_camera(seat))
            })
    }
}
