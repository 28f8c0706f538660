//! The camera at a time in a cut: placed or solved, and then moved.

use glam::Vec3;

use super::Moment;
use super::evaluator::CutEvaluator;
use crate::base::Pooled;
use crate::base::time::Ticks;
use crate::camera::{self, ShotSubject};
use crate::document::{Camera, Framing, ShotKind, State};
use crate::frame::Figure;

/// Seconds around a time over which a followed actor's place is averaged, so that the camera does not jerk.
const SMOOTHING_OFFSETS: [f64; 5] = [-0.3, -0.15, 0.0, 0.15, 0.3];

impl CutEvaluator<'_> {
    pub(super) fn camera(&self, time: Ticks) -> Camera {
        if let Some((_, camera)) = self.last_camera.borrow().as_ref().filter(|(solved_at, _)| *solved_at == time) {
            return camera.clone();
        }
        let state = self.scene_state(time);
        let scene = self.player.scene();
        let seconds = scene.rate.seconds(Ticks::from_frames(self.compiled.start) + self.moment.story_time_at(time));
        let camera = camera::apply_moves(&state.moves, &self.placed_camera(time, &state), scene.id.bits(), seconds);
        self.last_camera.replace(Some((time, camera.clone())));
        camera
    }

    /// The camera before its moves.
    pub(super) fn placed_camera(&self, time: Ticks, state: &State) -> Camera {
        let framing = &state.framing;
        let player = self.player;
        let scene = self.player.scene();
        if framing.kind == ShotKind::Free {
            return state.camera.clone();
        }
        let opening = Moment::opening(self.compiled.shot_set_in, Ticks(0));
        let at_opening = player.evaluator(&opening);
        let actor_indices = at_opening.framed_actors(framing, Ticks(0));
        let subject = |&actor_index: &usize| {
            let subject = at_opening.opening_subject(actor_index);
            if framing.follow == 0.0 {
                return subject;
            }
            let moved = self.smoothed_position(actor_index, time) - at_opening.smoothed_position(actor_index, Ticks(0));
            subject.moved(moved * framing.follow)
        };
        let subjects: Pooled<ShotSubject> = actor_indices.iter().map(subject).collect();
        camera::solve(framing, &subjects, &state.camera, scene.aspect()).unwrap_or_else(|| state.camera.clone())
    }

    /// The indices of the actors that a framing is solved from, in its order.
    pub(super) fn framed_actors(&self, framing: &Framing, time: Ticks) -> Pooled<usize> {
        let actors = &self.player.scene().actors;
        if framing.kind == ShotKind::Group {
            let shown = |is_prop: bool| -> Pooled<usize> {
                (0..actors.len())
                    .filter(|&actor_index| {
                        actors[actor_index].is_prop == is_prop && self.body(actor_index, time).place.visible
                    })
                    .collect()
            };
            let people = shown(false);
            return if people.is_empty() { shown(true) } else { people };
        }
        let partner = framing.partner.filter(|partner| framing.kind.has_partner() && Some(*partner) != framing.subject);
        [framing.subject, partner].into_iter().map_while(|actor| self.player.actor_index(actor?)).collect()
    }

    pub(super) fn subject_at(&self, actor_index: usize, time: Ticks) -> ShotSubject {
        let rig = self.rig(actor_index);
        let body = self.body(actor_index, time);
        let figure = Figure::new(
            rig.model(),
            self.pure_pose(actor_index, time, &body),
            self.pure_placement(actor_index, time, &body),
        );
        ShotSubject::of(&figure, rig.face().landmarks().copied())
    }

    /// An actor as they stand on the cut's first frame.
    fn opening_subject(&self, actor_index: usize) -> ShotSubject {
        if let Some(subject) = self.player.cache().subject(self.cut.id, actor_index) {
            return subject;
        }
        let subject = self.subject_at(actor_index, Ticks(0));
        self.player.cache().insert_subject(self.cut.id, actor_index, subject);
        subject
    }

    fn smoothed_position(&self, actor_index: usize, time: Ticks) -> Vec3 {
        // By the story's time, so that the camera stands as still as the actor during a wait.
        let story = self.moment.story_time_at(time);
        let plain = Moment::opening(self.cut.id, Ticks(0));
        let evaluator = self.player.evaluator(&plain);
        let times = SMOOTHING_OFFSETS.map(|seconds| story + self.player.scene().rate.ticks_in(seconds));
        let places = times.map(|time| {
            Vec3::from(evaluator.pure_placement(actor_index, time, &evaluator.body(actor_index, time)).translation)
        });
        places.into_iter().sum::<Vec3>() / SMOOTHING_OFFSETS.len() as f32
    }
}
