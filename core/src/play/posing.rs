//! What an editor asks a [`Player`] in order to pose an actor.

use super::evaluator::CutEvaluator;
use super::seeking::SeekBudget;
use super::{Moment, Player};
use crate::animation::PosedBody;
use crate::document::{Actor, Id};
use crate::frame::Figure;
use crate::motion::pipeline;

impl Player {
    /// The pose that an actor is holding, in its parts: their motions, their hand shapes and their turns.
    pub fn posed_body(&self, moment: &Moment, actor: Id<Actor>) -> Option<PosedBody> {
        let actor_index = self.actor_index(actor)?;
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        let time = evaluator.timing(actor_index, now, &evaluator.body(actor_index, now)).hold.time;
        let body = evaluator.body(actor_index, time);
        let rig = evaluator.rig(actor_index);
        Some(PosedBody {
            model: rig.model().clone(),
            motion: pipeline::motion_pose(rig, &evaluator.pose_input(actor_index, time, &body, None)),
            turns: body.turns().map(|(key, turn)| (key.into(), turn)).collect(),
            hand_shapes: [body.acting.left_hand, body.acting.right_hand],
        })
    }

    /// One actor as [`Self::sketch`] has them, which disturbs no cache. `None` while they are hidden.
    ///
    /// It is several times quicker without `has_springs`, which leaves hair and cloth as they were modelled.
    pub fn sketch_of(&self, moment: &Moment, actor: Id<Actor>, has_springs: bool) -> Option<Figure> {
        let actor_index = self.actor_index(actor)?;
        let evaluator = CutEvaluator { budget: SeekBudget::None, ..self.evaluator(moment) };
        let now = moment.stage_time();
        let body = Some(evaluator.body(actor_index, now)).filter(|body| body.place.visible)?;
        let timing = evaluator.timing(actor_index, now, &body);
        let mut hold = timing.hold;
        hold.is_distant |= !has_springs;
        Some(evaluator.held_figure(actor_index, hold, evaluator.placement(actor_index, now, &body, &timing, 0)))
    }
}
