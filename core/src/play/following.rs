//! Plans a following camera's way through the set and the cast.
//!
//! A shot is planned in legs, so that a frame's cost does not follow its length. Where two legs meet, the camera's station
//! is settled first, from the few seconds either side, and so each leg can be planned alone and still join the next.

use std::sync::Arc;

use super::Moment;
use super::evaluator::CutEvaluator;
use crate::base::time::Ticks;
use crate::camera::{self, KNOT_SECONDS, Knot, Planner, Station, Steering};
use crate::document::{AnyTrack, Framing, Moves, ShotKind};

/// The knots in a leg, and those either side of its end that settle that.
const LEG: i64 = 36;
const OUTLOOK: i64 = 15;

impl CutEvaluator<'_> {
    /// Whether a shot's camera is steered as it goes. One that is someone's eyes goes only where they do.
    pub(super) fn is_steered(&self, framing: &Framing) -> bool {
        let follows = framing.follow > 0.0 || self.player.scene().cuts[self.shot_index()].framing.follow.is_keyed();
        follows && framing.kind != ShotKind::PointOfView && self.is_cleared(framing)
    }

    /// What a following camera needs at a time. It changes smoothly, however the shot is split into cuts.
    pub(super) fn steering(&self, time: Ticks) -> Steering {
        let in_shot = Ticks::from_frames(self.compiled.start - self.shot_start()) + self.moment.story_time_at(time);
        let place = in_shot.0 as f64 / Ticks::from_frames(self.knot_spacing()).0 as f64;
        let nearest = place.round();
        let stations = [-1, 0, 1].map(|offset| {
            let knot = self.knot_within_shot((nearest as i64 + offset).max(0));
            self.leg(knot / LEG)[(knot % LEG) as usize]
        });
        Steering::between(stations, (place - nearest) as f32)
    }

    /// The index of the cut that sets the shot.
    fn shot_index(&self) -> usize {
        self.player.index_of(self.compiled.shot_set_in).unwrap_or(0)
    }

    fn shot_start(&self) -> i64 {
        self.player.frames_of(self.shot_index()).start
    }

    /// In frames.
    fn knot_spacing(&self) -> i64 {
        self.player.scene().rate.frames_in(KNOT_SECONDS.into()).max(1).into()
    }

    /// The scene's frame that a knot is on, or else the shot's last.
    fn frame_of_knot(&self, knot: i64) -> i64 {
        let player = self.player;
        let start = self.shot_start();
        let frame = start + knot * self.knot_spacing();
        let holds_the_shot = |index: usize| player.scene().cuts.get(index).is_some_and(|cut| !cut.sets_a_shot());
        let mut index = player.index_of(self.cut.id).unwrap_or(0);
        while player.frames_of(index).end <= frame && holds_the_shot(index + 1) {
            index += 1;
        }
        frame.min(player.frames_of(index).end - 1).max(start)
    }

    /// A knot, or else the shot's last.
    fn knot_within_shot(&self, knot: i64) -> i64 {
        let spacing = self.knot_spacing();
        (self.frame_of_knot(knot) - self.shot_start() + spacing - 1) / spacing
    }

    /// The stations of one of the shot's legs.
    fn leg(&self, leg: i64) -> Arc<[Station]> {
        if let Some(stations) = self.player.cache().leg(self.compiled.shot_set_in, leg) {
            return stations;
        }
        let stations: Arc<[Station]> = self.plan_leg(leg).into();
        self.player.cache().insert_leg(self.compiled.shot_set_in, leg, Arc::clone(&stations));
        stations
    }

    fn plan_leg(&self, leg: i64) -> Vec<Station> {
        let start = leg * LEG;
        let end = start + LEG;
        let first = (start - OUTLOOK).max(0);
        let last = self.knot_within_shot(end + OUTLOOK);
        let moments: Vec<Moment> = (first..=last).map(|knot| self.player.moment_at(self.frame_of_knot(knot))).collect();
        let evaluators: Vec<CutEvaluator> = moments.iter().map(|moment| self.player.evaluator(moment)).collect();
        let mut planner = Planner::new(evaluators.iter().map(CutEvaluator::knot).collect());

        let index = |knot: i64| (knot.min(last) - first) as usize;
        let [from, to] = [start, end].map(|joint| {
            let is_between_legs = (1..=last).contains(&joint);
            is_between_legs
                .then(|| planner.plan(index(joint - OUTLOOK)..=index(joint + OUTLOOK), None, None)[OUTLOOK as usize])
        });
        planner.plan(index(start)..=index(end), from, to)
    }

    /// The shot as it is at the evaluator's moment.
    fn knot(&self) -> Knot<'_> {
        let time = self.moment.time;
        let state = self.scene_state(time);
        let subjects = self.framed_subjects(&state.framing, time);
        let moves = Moves { shake: 0.0, ..state.moves.clone() };
        Knot {
            setting: self.setting(&state.framing),
            sample: self.shot_sample(&state.framing, &subjects.actor_indices, &[], time),
            wants_faces: state.framing.side.to_radians().cos() > -0.2,
            camera: Box::new(move |steering| {
                let solve = |framing: &Framing, placed: &_| self.solve(framing, &subjects, placed);
                camera::apply_moves(&moves, &steering.camera(&state.framing, &state.camera, solve), 0, 0.0)
            }),
        }
    }
}
