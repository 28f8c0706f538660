//! What holds an actor's pose beyond their pose rate: holds that are placed by hand, and hit-stops.

use super::evaluator::CutEvaluator;
use crate::base::time::Ticks;
use crate::document::PoseHold;

impl CutEvaluator<'_> {
    /// The stage time at which the hold that an actor is in began. Holds that overlap count as one.
    pub(super) fn held_since(&self, actor_index: usize, time: Ticks) -> Option<Ticks> {
        let holds = &self.cut.actors.get(&self.actor_id(actor_index))?.holds;
        let start_of_hold_on = |frame: i64| {
            let covers = |hold: &&PoseHold| (hold.start.into()..hold.end().into()).contains(&frame);
            holds.iter().filter(covers).map(|hold| i64::from(hold.start)).min()
        };
        let mut start = start_of_hold_on(self.moment.story_time_at(time).frame())?;
        while let Some(earlier) = start_of_hold_on(start).filter(|earlier| *earlier < start) {
            start = earlier;
        }
        Some(self.stage_time_on(start))
    }

    /// The stage time at which the action was last stopped, after one time and up to another.
    pub(super) fn last_stop(&self, after: Ticks, until: Ticks) -> Option<Ticks> {
        let [first, last] = [after, until].map(|time| self.moment.story_time_at(time).frame());
        Some(self.stage_time_on(self.compiled.timing.clock.last_stop(first + 1..=last)?))
    }

    /// The stage time at which the story first reaches a frame.
    fn stage_time_on(&self, frame: i64) -> Ticks {
        self.moment.stage_time_at(Ticks::from_frames(frame) - Ticks(1)) + Ticks(1)
    }
}
