//! Poses a cut's actors: reads the inputs of [`pipeline`] from the cut's tracks, and runs it.

use glam::{Affine3A, Vec3};

use super::cache::PoseKey;
use super::contacts::{Reading, steadied};
use super::evaluator::CutEvaluator;
use super::seeking::SeekBudget;
use crate::animation::face::FaceState;
use crate::animation::skirts::Support;
use crate::animation::{Sample, bone_scale, eye_position};
use crate::base::time::Ticks;
use crate::document::{Body, Camera, HandShape, Target, Track};
use crate::frame::Figure;
use crate::model::Bone;
use crate::motion::pipeline::{self, FigureInput, Hold, PoseInput};
use crate::motion::{Dynamics, DynamicsInput};

/// During a wait an actor breathes, in whatever pose they have: the back straightens by these degrees, this often.
const BREATH_DEGREES: f32 = 1.6;
const BREATH_SECONDS: f64 = 3.6;

/// The times that an actor is shown at.
pub(super) struct ActorTiming {
    pub(super) hold: Hold,
    /// The time of their place, which may move on smoothly while the pose is held.
    pub(super) place_time: Ticks,
}

impl CutEvaluator<'_> {
    /// An actor in the world, drawn as authored.
    pub(super) fn figure(&self, actor_index: usize, time: Ticks) -> Figure {
        let body = self.body(actor_index, time);
        let timing = self.timing(actor_index, time, &body);
        self.held_figure(actor_index, timing.hold, self.placement(actor_index, time, &body, &timing, 0))
    }

    pub(super) fn timing(&self, actor_index: usize, time: Ticks, body: &Body) -> ActorTiming {
        let mut timing = self.timing_by_rate(actor_index, time, body);
        if let Some(start) = self.held_since(actor_index, time) {
            let first = self.timing_by_rate(actor_index, start, &self.body(actor_index, start));
            timing.hold.time = first.hold.time;
            if !body.acting.smooth_travel {
                timing.place_time = first.place_time;
            }
        }
        timing
    }

    /// As [`Self::timing`], without the holds that are placed by hand.
    fn timing_by_rate(&self, actor_index: usize, time: Ticks, body: &Body) -> ActorTiming {
        let camera = self.camera(time);
        let scene = self.player.scene();
        let position = Vec3::from(self.local_placement(actor_index, time, body).translation);
        // What is attached goes at its holder's pace, and so never counts as distant.
        let metres = if body.holder.is_some() { 0.0 } else { position.distance(camera.position) };
        let apparent_distance = metres * Camera::default().lens / camera.lens / body.place.scale;
        let mut hold = Hold::new(time, scene.rate, &body.acting, &scene.distant, apparent_distance, actor_index);
        // A hit-stop shows the pose of the blow, even if that falls between two of the actor's.
        if let Some(stop) = self.last_stop(hold.time, time) {
            hold = Hold { time: stop, face_time: stop, ..hold };
        }
        let is_smooth = body.acting.smooth_travel || (hold.is_distant && body.acting.pose_rate == 0);
        ActorTiming { hold, place_time: if is_smooth { time } else { hold.time } }
    }

    /// The finished figure for a hold, put at `placement`. A pose is worked out once, however long it is held.
    pub(super) fn held_figure(&self, actor_index: usize, hold: Hold, placement: Affine3A) -> Figure {
        let actor = self.actor_id(actor_index);
        let key = PoseKey {
            cut: self.cut.id,
            hold,
            ambient_start: self.ambient_start,
            pauses_hash: self.moment.pauses_hash(),
            language: self.moment.language.clone(),
        };
        let uses_cache = self.budget != SeekBudget::None;
        if uses_cache && let Some(figure) = self.player.cache().pose(actor, &key) {
            return figure.placed(placement);
        }
        let figure = self.run_pipeline(actor_index, hold);
        let placed = figure.placed(placement);
        if uses_cache && !self.is_approximate.get() {
            self.player.cache().insert_pose(actor, key, figure);
        }
        placed
    }

    fn run_pipeline(&self, actor_index: usize, hold: Hold) -> Figure {
        let actor = self.actor_id(actor_index);
        let body = self.body(actor_index, hold.time);
        let state = self.actor_state(actor_index, hold.face_time);
        let mut face = FaceState { weights: state.expressions, features: state.features, ..FaceState::default() };
        self.blend_line_emotions(actor, hold.face_time, &mut face.weights);
        let utterance = self.utterance(actor, Hold { time: hold.face_time, ..hold });
        let pose = self.pose_input(actor_index, hold.time, &body, Some(Reading::Shown));
        let input = FigureInput {
            hold: self.running_hold(hold),
            rate: self.player.scene().rate,
            dynamics: &self.dynamics(actor_index, hold, &body),
            gaze: &steadied(&body.gaze, &pose.contacts),
            sway: body.acting.sway,
            utterance: utterance.as_ref(),
            seed: actor.bits(),
        };
        let mut figure = pipeline::figure(self.rig(actor_index), pose, &input, &mut face);
        bone_scale::apply(&figure.model, body.scales(), &mut figure.world);
        Figure { actor: Some(actor), ..figure }
    }

    pub(super) fn pure_pose(&self, actor_index: usize, time: Ticks, body: &Body) -> Sample {
        self.pose_reading(actor_index, time, body, Some(Reading::Pinned))
    }

    /// A pure pose whose pins find their targets in some pose of theirs. With none, it has no pins.
    pub(super) fn pose_reading(&self, actor_index: usize, time: Ticks, body: &Body, others: Option<Reading>) -> Sample {
        self.remembered_pose(actor_index, time, others, || self.pose_input(actor_index, time, body, others))
    }

    fn remembered_pose<'a, Turns: Iterator<Item = (&'a str, Vec3)>>(
        &self,
        actor_index: usize,
        time: Ticks,
        others: Option<Reading>,
        input: impl FnOnce() -> PoseInput<'a, Turns>,
    ) -> Sample {
        // Someone with no pins has the same pose however it is read.
        let actor = self.actor_id(actor_index);
        let query =
            (actor_index, time, others.filter(|_| self.compiled.pins.iter().any(|played| played.actor == actor)));
        let known = self.recent_poses.borrow().get(query);
        known.unwrap_or_else(|| {
            let sample = pipeline::pure_pose(self.rig(actor_index), input());
            self.recent_poses.borrow_mut().insert(query, sample.clone());
            sample
        })
    }

    pub(super) fn pose_input<'a>(
        &'a self,
        actor_index: usize,
        time: Ticks,
        body: &'a Body,
        others: Option<Reading>,
    ) -> PoseInput<'a, impl Iterator<Item = (&'a str, Vec3)>> {
        let waited = time - self.moment.story_time_at(time);
        let breath = (waited > Ticks(0)).then(|| {
            let breaths = self.player.scene().rate.seconds(waited) / BREATH_SECONDS;
            let depth = 0.5 - 0.5 * (breaths * std::f64::consts::TAU).cos() as f32;
            (Bone::Spine.name(), Vec3::NEG_X * BREATH_DEGREES * depth)
        });
        PoseInput {
            mixer: self.compiled.mixers[actor_index].after_waiting(self.rig(actor_index).model(), waited),
            time: self.action_time(time),
            ambient_seconds: self.ambient_seconds(time),
            actor_index,
            hand_shapes: self.hand_shapes(actor_index, time, body),
            turns: body.turns().chain(breath),
            contacts: self.contacts(actor_index, time, body, others),
            feet: self.foot_corrections(actor_index, self.action_time(time)),
        }
    }

    /// Left, then right. A hand that is left to the motion grips whatever is attached to it.
    fn hand_shapes(&self, actor_index: usize, time: Ticks, body: &Body) -> [HandShape; 2] {
        let mut left = body.acting.left_hand;
        let mut right = body.acting.right_hand;
        for &other in &self.compiled.attached_actors {
            let attached = self.body(other, time);
            if attached.holder == Some(self.actor_id(actor_index)) {
                match Bone::from_name(attached.bone) {
                    Some(Bone::LeftHand) if left == HandShape::Motion => left = HandShape::Grip,
                    Some(Bone::RightHand) if right == HandShape::Motion => right = HandShape::Grip,
                    _ => {}
                }
            }
        }
        [left, right]
    }

    /// An actor's look-at and springs for a hold. Nothing is simulated for one whom neither would move.
    pub(super) fn dynamics(&self, actor_index: usize, hold: Hold, body: &Body) -> Dynamics {
        let rig = self.rig(actor_index);
        let is_needed = self.has_gaze_target(actor_index, body) || (!hold.is_distant && rig.has_dynamics());
        if !is_needed {
            return Dynamics::default();
        }
        let input_at = |_| self.dynamics_input(actor_index, hold.time);
        let rate = self.player.scene().rate;
        pipeline::dynamics(rig, self.running_hold(hold), rate, input_at, |step| self.seek(actor_index, step))
    }

    /// A hold on the clock that hair, gaze and blinks go by.
    fn running_hold(&self, hold: Hold) -> Hold {
        Hold { time: self.running_time(hold.time), face_time: self.running_time(hold.face_time), ..hold }
    }

    pub(super) fn dynamics_input(&self, actor_index: usize, time: Ticks) -> DynamicsInput {
        let body = self.body(actor_index, time);
        let input = self.pose_input(actor_index, time, &body, Some(Reading::Pinned));
        DynamicsInput {
            support: Support::of(&input.contacts.posture),
            gaze: steadied(&body.gaze, &input.contacts),
            pure_pose: self.remembered_pose(actor_index, time, Some(Reading::Pinned), || input),
            placement: self.pure_placement(actor_index, time, &body),
            target: self.gaze_target(actor_index, time, &body),
            wind: self.compiled.state.wind_during(self.cut, self.action_time(time)),
            ambient_seconds: self.ambient_seconds(time),
        }
    }

    /// Whether the actor may have a target at some time in the cut.
    fn has_gaze_target(&self, actor_index: usize, body: &Body) -> bool {
        let performance = self.cut.actors.get(&self.actor_id(actor_index));
        body.gaze.target != Target::Nothing
            || performance.is_some_and(|performance| matches!(performance.gaze.target, Track::Keys(_)))
    }

    /// The point in the world that an actor looks at. Another actor's eyes are found in their pure pose, so that two
    /// can look at each other.
    pub(super) fn gaze_target(&self, actor_index: usize, time: Ticks, body: &Body) -> Option<Vec3> {
        match body.gaze.target {
            Target::Nothing => None,
            Target::Camera => Some(self.camera(time).position),
            Target::Point => Some(body.gaze.point),
            Target::Actor(other) => {
                let other = self.player.actor_index(other).filter(|&other| other != actor_index)?;
                let other_body = self.body(other, time);
                let eyes = eye_position(self.rig(other).model(), &self.pure_pose(other, time, &other_body).pose);
                Some(self.pure_placement(other, time, &other_body).transform_point3(eyes))
            }
        }
    }
}
