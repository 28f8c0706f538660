//! Work that one player keeps so as not to do it again. Forgetting any of it changes no frame.

use std::collections::HashMap;

use crate::animation::StepClock;
use crate::base::time::Ticks;
use crate::camera::ShotSubject;
use crate::document::{Actor, Cut, Id};
use crate::frame::Figure;

/// Past so many, all are forgotten, so that playing a film does not fill the memory.
const MOST_MARKS: usize = 100;

/// What tells one held pose from the next.
pub(super) type PoseKey = (Id<Cut>, Ticks, (Ticks, u64), (Option<StepClock>, bool), Option<String>);

#[derive(Debug, Default)]
pub(super) struct PoseCache {
    /// Each actor's last pose, in their model's space.
    poses: HashMap<Id<Actor>, (PoseKey, Figure)>,
    pub(super) pose_updates: u64,
    /// By cut and seat.
    marks: HashMap<(Id<Cut>, usize), ShotSubject>,
}

impl PoseCache {
    pub(super) fn pose(&self, actor: Id<Actor>, key: &PoseKey) -> Option<&Figure> {
        self.poses.get(&actor).filter(|(own, _)| own == key).map(|(_, figure)| figure)
    }

    pub(super) fn keep_pose(&mut self, actor: Id<Actor>, key: PoseKey, figure: Figure) {
        self.poses.insert(actor, (key, figure));
        self.pose_updates += 1;
    }

    pub(super) fn mark(&self, cut: Id<Cut>, actor_index: usize) -> Option<ShotSubject> {
        self.marks.get(&(cut, actor_index)).copied()
    }

    pub(super) fn keep_mark(&mut self, cut: Id<Cut>, actor_index: usize, mark: ShotSubject) {
        // A shot of very many actors needs a mark for each.
        if self.marks.len() >= MOST_MARKS && self.marks.keys().all(|own| own.0 != cut) {
            self.marks.clear();
        }
        self.marks.insert((cut, actor_index), mark);
    }
}
