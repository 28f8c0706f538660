//! The actors' bodies within one cut: pure poses, then holds, look-at and springs.
//!
//! An actor is named by their seat: their place in the scene's list.

use glam::{Affine3A, Vec3};

use super::compile::Entry;
use super::memory::{Memory, Run};
use super::{Figure, Player};
use crate::document::{ActorState, Camera, Cut, Target, Track};
use crate::motion::{Beat, Direction, Dynamics, Rig, STEPS, Sample, eye_position, socket};
use crate::time::Ticks;

/// Steps run before a cut's first frame, over the cut's own action extended backwards.
const PRE_ROLL: i64 = 60;
/// A long cut is settled afresh after so many steps, with a pre-roll, so that no seek has further to go.
const LONGEST_RUN: i64 = 1800;
/// The most things that may hang one from another. It also ends a loop of them.
const DEEPEST_ATTACHMENT: usize = 4;

pub(super) struct Stage<'a> {
    pub(super) player: &'a Player,
    pub(super) cut: &'a Cut,
    pub(super) entry: &'a Entry,
    /// Ambient time at the cut's start.
    pub(super) ambient: Ticks,
}

/// The times that an actor is shown at.
pub(super) struct Timing {
    pub(super) pose: Ticks,
    place: Ticks,
    is_distant: bool,
}

impl Stage<'_> {
    fn rig(&self, seat: usize) -> &Rig {
        &self.player.cast[seat].rig
    }

    pub(super) fn state(&self, seat: usize, time: Ticks) -> ActorState {
        self.entry.state.actor_during(self.player.scene().actors[seat].id, self.cut, time)
    }

    fn camera(&self, time: Ticks) -> Camera {
        self.entry.state.shared_during(self.cut, time).camera
    }

    pub(super) fn pure_pose(&self, seat: usize, time: Ticks, state: &ActorState) -> Sample {
        let ambient = (self.player.scene().rate.seconds(self.ambient + time), seat);
        self.rig(seat).pure_pose(&self.entry.mixers[seat], time, ambient, &state.acting, &state.pose)
    }

    /// An actor's place and travel, from whatever they are attached to.
    fn own_placement(&self, seat: usize, time: Ticks, state: &ActorState) -> Affine3A {
        state.place.to_affine()
            * Affine3A::from_translation(self.entry.mixers[seat].travel(self.rig(seat).model(), time))
    }

    /// The holder's seat, and the node that is held by. With no such bone, it is the holder as a whole.
    fn holder(&self, state: &ActorState, depth: usize) -> Option<(usize, Option<usize>)> {
        let seat = self.player.seat(state.attachment.holder.filter(|_| depth < DEEPEST_ATTACHMENT)?)?;
        Some((seat, self.rig(seat).model().bone_with_key(&state.attachment.bone)))
    }

    /// In the world, going by pure poses.
    fn pure_placement(&self, seat: usize, time: Ticks, state: &ActorState, depth: usize) -> Affine3A {
        let anchor = self.holder(state, depth).map_or(Affine3A::IDENTITY, |(holder, node)| {
            let (state, model) = (self.state(holder, time), self.rig(holder).model());
            let grip = |node: usize| {
                socket(model, node, model.transform_of(Some(node), &self.pure_pose(holder, time, &state).pose))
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
            wind: self.entry.state.shared_during(self.cut, time).wind,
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
            Run { cut: self.cut.id, actor: scene.actors[seat].id, ambient: self.ambient, first_step },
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
        Timing { pose, place: if is_smooth { time } else { pose }, is_distant }
    }

    /// The finished pose in the model's space. A held one is worked out once.
    fn posed(&self, seat: usize, timing: &Timing, by: Affine3A) -> Figure {
        let (rig, scene, time) = (self.rig(seat), self.player.scene(), timing.pose);
        let (actor, key) = (scene.actors[seat].id, (self.cut.id, time, self.ambient, timing.is_distant));
        if let Some(figure) = self.player.memory().pose(actor, key) {
            return figure.placed(by);
        }
        let (state, (step, between)) = (self.state(seat, time), STEPS.reaching(time, scene.rate));
        let dynamics = match (timing.is_distant, self.may_look(seat, &state)) {
            (true, true) => Dynamics::looking_only(rig, self.direction(seat, time)),
            (false, looks) if looks || rig.has_springs() => self.dynamics(seat, step),
            _ => Dynamics::default(),
        };
        let mut sample = self.pure_pose(seat, time, &state);
        dynamics.show(rig, between, &state.gaze, state.acting.sway, &mut sample);
        for (name, weight) in &state.expressions {
            rig.model().expression_index(name).into_iter().for_each(|index| sample.expressions[index] += weight);
        }
        let figure = Figure { actor: Some(actor), ..Figure::new(rig.model(), sample, Affine3A::IDENTITY) };
        let placed = figure.placed(by);
        self.player.memory().keep_pose(actor, key, figure);
        placed
    }

    /// What an actor's place is counted from, as it is shown.
    pub(super) fn anchor(&self, time: Ticks, state: &ActorState, depth: usize) -> Affine3A {
        let Some((holder, node)) = self.holder(state, depth) else { return Affine3A::IDENTITY };
        let state = self.state(holder, time);
        let timing = self.timing(holder, time, &state);
        let grip = |node: usize| {
            socket(self.rig(holder).model(), node, self.posed(holder, &timing, Affine3A::IDENTITY).world[node])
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
        let same_camera =
            (&self.entry.state.camera, &self.cut.camera) == (&other.entry.state.camera, &other.cut.camera);
        (scene.rate, &self.entry.mixers) == (other_scene.rate, &other.entry.mixers)
            && (&self.entry.state.wind, &self.cut.wind) == (&other.entry.state.wind, &other.cut.wind)
            && (0..scene.actors.len()).all(|seat| {
                self.rig(seat) == other.rig(seat)
                    && body(self, seat) == body(other, seat)
                    && (same_camera || !looks_at_the_camera(seat))
            })
    }
}
