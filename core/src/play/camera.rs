//! The camera at a time in a cut: placed or solved, and then moved.

use crate::camera;
use glam::Vec3;

use super::Moment;
use super::evaluator::CutEvaluator;
use crate::base::Pooled;
use crate::base::time::Ticks;
use crate::camera::ShotSubject;
use crate::document::{Camera, Framing, ShotKind, State};
use crate::frame::Figure;

/// Seconds around a time over which a followed actor's place is averaged, so that the camera does not jerk.
const STEADYING: [f64; 5] = [-0.3, -0.15, 0.0, 0.15, 0.3];

impl CutEvaluator<'_> {
    pub(super) fn camera(&self, time: Ticks) -> Camera {
        if let Some((_, known)) = self.last_camera.borrow().as_ref().filter(|(own, _)| *own == time) {
            return known.clone();
        }
        let (state, scene) = (self.scene_state(time), self.player.scene());
        let seconds = scene.rate.seconds(Ticks::from_frames(self.entry.start) + self.moment.story_at(time));
        let camera = camera::apply_moves(&state.moves, &self.placed_camera(time, &state), scene.id.bits(), seconds);
        self.last_camera.replace(Some((time, camera.clone())));
        camera
    }

    /// Before its moves.
    pub(super) fn placed_camera(&self, time: Ticks, state: &State) -> Camera {
        let (framing, player, scene) = (&state.framing, self.player, self.player.scene());
        if framing.kind == ShotKind::Free {
            return state.camera.clone();
        }
        let opening = Moment::opening(self.entry.shot_set_in, Ticks(0));
        let set_up = player.evaluator(&opening);
        let actor_indices = set_up.seats_in(framing, Ticks(0));
        let mark = |&actor_index: &usize| match framing.follow {
            0.0 => set_up.mark(actor_index),
            follow => set_up
                .mark(actor_index)
                .moved((self.steadied(actor_index, time) - set_up.steadied(actor_index, Ticks(0))) * follow),
        };
        let marks: Pooled<ShotSubject> = actor_indices.iter().map(mark).collect();
        camera::solve(framing, &marks, &state.camera, scene.aspect()).unwrap_or_else(|| state.camera.clone())
    }

    /// Those that a framing is solved from, in its order.
    pub(super) fn seats_in(&self, framing: &Framing, time: Ticks) -> Pooled<usize> {
        let actors = &self.player.scene().actors;
        if framing.kind == ShotKind::Group {
            let shown = |is_prop: bool| -> Pooled<usize> {
                (0..actors.len())
                    .filter(|&actor_index| {
                        actors[actor_index].is_prop == is_prop && self.body(actor_index, time).place.visible
                    })
                    .collect()
            };
            return Some(shown(false)).filter(|people| !people.is_empty()).unwrap_or_else(|| shown(true));
        }
        let partner = framing.partner.filter(|own| framing.kind.has_partner() && Some(*own) != framing.subject);
        [framing.subject, partner].into_iter().map_while(|actor| self.player.actor_index(actor?)).collect()
    }

    pub(super) fn mark_at(&self, actor_index: usize, time: Ticks) -> ShotSubject {
        let (rig, body) = (self.rig(actor_index), self.body(actor_index, time));
        let figure = Figure::new(
            rig.model(),
            self.pure_pose(actor_index, time, &body),
            self.pure_placement(actor_index, time, &body, 0),
        );
        ShotSubject::of(&figure, rig.face().landmarks().copied())
    }

    /// As the actor stands on the cut's first frame.
    fn mark(&self, actor_index: usize) -> ShotSubject {
        let known = self.player.cache().mark(self.cut.id, actor_index);
        known.unwrap_or_else(|| {
            let mark = self.mark_at(actor_index, Ticks(0));
            self.player.cache().keep_mark(self.cut.id, actor_index, mark);
            mark
        })
    }

    fn steadied(&self, actor_index: usize, time: Ticks) -> Vec3 {
        // By the story's time, so that the camera stands as still as the actor during a wait.
        let (story, plain) = (self.moment.story_at(time), Moment::opening(self.cut.id, Ticks(0)));
        let stage = self.player.evaluator(&plain);
        let times = STEADYING.map(|seconds| story + self.player.scene().rate.ticks_in(seconds));
        let places = times.map(|time| {
            Vec3::from(stage.pure_placement(actor_index, time, &stage.body(actor_index, time), 0).translation)
        });
        places.into_iter().sum::<Vec3>() / STEADYING.len() as f32
    }
}
