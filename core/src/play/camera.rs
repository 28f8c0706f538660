//! The camera at a time in a cut: placed or solved, and then moved.

use glam::Vec4;

use super::Moment;
use super::evaluator::CutEvaluator;
use crate::animation::posture;
use crate::base::Pooled;
use crate::base::time::Ticks;
use crate::camera::{self, Depth, ShotSubject};
use crate::document::{Camera, Framing, ShotKind, State};
use crate::frame::Figure;

/// Seconds around a time over which a followed actor's place is averaged, so that the camera does not jerk.
const SMOOTHING_OFFSETS: [f64; 5] = [-0.3, -0.15, 0.0, 0.15, 0.3];

/// The actors of a shot, in its framing's order.
pub(super) struct FramedSubjects {
    pub(super) actor_indices: Pooled<usize>,
    /// As they stand on the first frame of the cut that sets the shot.
    pub(super) opening: Pooled<ShotSubject>,
    /// The same, moved as far as the shot follows them.
    pub(super) now: Pooled<ShotSubject>,
}

impl CutEvaluator<'_> {
    pub(super) fn camera(&self, time: Ticks) -> Camera {
        if let Some((_, camera)) = self.last_camera.borrow().as_ref().filter(|(solved_at, _)| *solved_at == time) {
            return camera.clone();
        }
        let state = self.scene_state(time);
        let scene = self.player.scene();
        let seconds = scene.rate.seconds(Ticks::from_frames(self.compiled.start) + self.moment.story_time_at(time));
        let camera = camera::apply_moves(&state.moves, &self.placed_camera(time, &state), scene.id.bits(), seconds);
        let camera = camera::dollied(&camera, self.passing_dolly(time, &state.framing));
        self.last_camera.replace(Some((time, camera.clone())));
        camera
    }

    /// The camera before its moves.
    pub(super) fn placed_camera(&self, time: Ticks, state: &State) -> Camera {
        let framing = &state.framing;
        let mut camera = state.camera.clone();
        if self.is_steered(framing) {
            let subjects = self.framed_subjects(framing, time);
            camera =
                self.steering(time).camera(framing, &camera, |framing, placed| self.solve(framing, &subjects, placed));
        } else if framing.kind != ShotKind::Free {
            let adjustment = self.adjustment(framing);
            let solved = self.solve(&adjustment.framing(framing), &self.framed_subjects(framing, time), &camera);
            camera = camera::dollied(&solved, adjustment.dolly);
        }
        if let Some(path) = &self.compiled.camera_path {
            camera.position = path.at(state.moves.ride * path.length());
        }
        camera
    }

    /// The camera that a framing gives, or else `placed`, whose lens and roll it has.
    pub(super) fn solve(&self, framing: &Framing, subjects: &FramedSubjects, placed: &Camera) -> Camera {
        let scene = self.player.scene();
        // With a set that is only a picture, a following shot turns with its subjects, and a group is framed as a row.
        let (lined_up, depth) =
            if scene.solid { (&subjects.opening, Depth::Deep) } else { (&subjects.now, Depth::Shallow) };
        camera::solve(framing, &subjects.now, lined_up, depth, placed, scene.aspect()).unwrap_or_else(|| placed.clone())
    }

    /// The actors that a framing is solved from at a time.
    pub(super) fn framed_subjects(&self, framing: &Framing, time: Ticks) -> FramedSubjects {
        let moment = Moment::opening(self.compiled.shot_set_in, Ticks(0));
        let at_opening = self.player.evaluator(&moment);
        let actor_indices = at_opening.framed_actors(framing, Ticks(0));
        let opening: Pooled<ShotSubject> =
            actor_indices.iter().map(|&index| at_opening.opening_subject(index)).collect();
        let followed = |(&actor_index, subject): (&usize, &ShotSubject)| {
            if framing.follow == 0.0 {
                return subject.with_headroom(at_opening.headroom(actor_index));
            }
            let moved = self.smoothed_place(actor_index, time) - at_opening.smoothed_place(actor_index, Ticks(0));
            subject.moved(moved.truncate() * framing.follow).raised(moved.w * framing.follow)
        };
        FramedSubjects { now: actor_indices.iter().zip(opening.iter()).map(followed).collect(), actor_indices, opening }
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
        self.subject_of(actor_index, &self.pure_figure(actor_index, time))
    }

    pub(super) fn subject_of(&self, actor_index: usize, figure: &Figure) -> ShotSubject {
        let scene = self.player.scene();
        if scene.solid && scene.actors[actor_index].is_prop && figure.model.humanoid.is_none() {
            return ShotSubject::of_prop(figure);
        }
        ShotSubject::of(figure, self.rig(actor_index).face().landmarks().copied())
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

    /// The metres by which a seat raises someone.
    fn seat_rise(&self, actor_index: usize, time: Ticks) -> f32 {
        let body = self.body(actor_index, time);
        posture::seat_rise(self.rig(actor_index).model(), &body.posture, body.place.scale)
    }

    /// The metres by which someone is higher at the cut's end than at its start, for getting up.
    fn headroom(&self, actor_index: usize) -> f32 {
        let [first, last] = [0, self.cut.length].map(|frame| self.seat_rise(actor_index, Ticks::from_frames(frame)));
        (last - first).max(0.0)
    }

    /// An actor's position, and then their [`Self::seat_rise`].
    fn smoothed_place(&self, actor_index: usize, time: Ticks) -> Vec4 {
        // By the story's time, so that the camera stands as still as the actor during a wait.
        let story = self.moment.story_time_at(time);
        let plain = Moment::opening(self.cut.id, Ticks(0));
        let evaluator = self.player.evaluator(&plain);
        let times = SMOOTHING_OFFSETS.map(|seconds| story + self.player.scene().rate.ticks_in(seconds));
        let places = times.map(|time| {
            let placement = evaluator.pure_placement(actor_index, time, &evaluator.body(actor_index, time));
            placement.translation.extend(evaluator.seat_rise(actor_index, time))
        });
        places.into_iter().sum::<Vec4>() / SMOOTHING_OFFSETS.len() as f32
    }
}
