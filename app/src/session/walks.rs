//! Walks as they are solved, and what they are called.

use std::ops::Range;

use koma_core::document::{Actor, Cut, Id, Item, Walk, WalkGoal};
use koma_core::play::{SolvedWalk, WalkFault};

use super::{Session, messages, names};
use crate::ui::strings::BuiltIn;
use crate::ui::tr;

impl Session {
    /// `None` for a walk that is not played, as in a muted lane.
    pub(crate) fn solved_walk(&self, cut: Id<Cut>, id: Id<Walk>) -> Option<&SolvedWalk> {
        self.player.walks(cut).iter().find(|solved| solved.id == id)
    }

    /// The playhead's frame on the clock that walks are counted in.
    pub(crate) fn action_frame(&self) -> i32 {
        let (cut, frame) = self.cut_and_frame();
        self.player.clock(cut).action_frame(frame)
    }

    /// The scene's frames that a walk takes up, in its own cut and those that it runs on into.
    pub(crate) fn walk_frames(&self, cut: Id<Cut>, id: Id<Walk>) -> Option<Range<i64>> {
        let (cut_start, home) = self.cut(cut)?;
        let walk = home.find(id)?;
        let start = cut_start + i64::from(walk.start);
        let mut end = start + i64::from(walk.length);
        let cuts = &self.scene().cuts;
        for (index, later) in cuts.iter().enumerate().skip(self.player.index_of(cut)?) {
            let frames = self.player.frames_of(index);
            match self.solved_walk(later.id, id) {
                Some(solved) => end = frames.start + i64::from(self.player.clock(later.id).real_frame(solved.end())),
                // This cut places the actor afresh.
                None if later.id != cut => end = frames.start,
                None => break,
            }
            if end <= frames.end {
                break;
            }
        }
        Some(start..end.max(start + 1))
    }

    /// A walk is named for its goal.
    pub(crate) fn walk_name(&self, walk: &Walk) -> String {
        let other = || walk.actor.map_or_else(|| tr!("nobody"), |actor| self.actor_name(actor));
        match walk.goal {
            WalkGoal::Point => tr!("walk-to-a-point"),
            WalkGoal::Mark => tr(messages::walk_to_name(&BuiltIn::Mark.name(&walk.mark))),
            WalkGoal::Actor => tr(messages::walk_to_name(&other())),
            WalkGoal::Beside => tr(messages::walk_beside_name(&other())),
        }
    }

    pub(crate) fn walk_fault_text(&self, fault: WalkFault) -> String {
        match fault {
            WalkFault::NoPath => tr!("walk-fault-no-path"),
            WalkFault::NoGoal => tr!("walk-fault-no-goal"),
            WalkFault::NoCompanion => tr!("walk-fault-no-companion"),
            WalkFault::Carried => tr!("walk-fault-carried"),
            WalkFault::TooFast => tr!("walk-fault-too-fast"),
            WalkFault::RunsInto(other) => tr(messages::walk_fault_runs_into(&self.actor_name(other))),
        }
    }

    fn actor_name(&self, actor: Id<Actor>) -> String {
        names::item_name(self, &Item::Actor(actor))
    }
}
