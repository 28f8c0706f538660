//! Work that one player keeps so as not to do it again. Forgetting any of it changes no frame.

use std::collections::HashMap;

use crate::base::time::Ticks;
use crate::camera::ShotSubject;
use crate::document::{Actor, Cut, Id};
use crate::frame::Figure;
use crate::motion::pipeline::Hold;

/// Past so many shot subjects all are forgotten, so that playing a film does not fill the memory.
const MAX_SUBJECTS: usize = 100;

/// All that tells one of an actor's poses from another.
#[derive(Debug, PartialEq)]
pub(super) struct PoseKey {
    pub(super) cut: Id<Cut>,
    pub(super) hold: Hold,
    /// Ambient time at the cut's start.
    pub(super) ambient_start: Ticks,
    /// See [`super::Moment::pauses_hash`].
    pub(super) pauses_hash: u64,
    pub(super) language: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct PoseCache {
    /// Each actor's last pose, in their model's space.
    poses: HashMap<Id<Actor>, (PoseKey, Figure)>,
    pub(super) pose_updates: u64,
    /// Actors as they stand on a cut's first frame, by that cut and their index.
    subjects: HashMap<(Id<Cut>, usize), ShotSubject>,
}

impl PoseCache {
    pub(super) fn pose(&self, actor: Id<Actor>, key: &PoseKey) -> Option<&Figure> {
        let (cached_key, figure) = self.poses.get(&actor)?;
        (cached_key == key).then_some(figure)
    }

    pub(super) fn insert_pose(&mut self, actor: Id<Actor>, key: PoseKey, figure: Figure) {
        self.poses.insert(actor, (key, figure));
        self.pose_updates += 1;
    }

    pub(super) fn subject(&self, cut: Id<Cut>, actor_index: usize) -> Option<ShotSubject> {
        self.subjects.get(&(cut, actor_index)).copied()
    }

    pub(super) fn insert_subject(&mut self, cut: Id<Cut>, actor_index: usize, subject: ShotSubject) {
        // One cut may go over the limit, as a shot of very many actors needs them all.
        if self.subjects.len() >= MAX_SUBJECTS && self.subjects.keys().all(|(cached_cut, _)| *cached_cut != cut) {
            self.subjects.clear();
        }
        self.subjects.insert((cut, actor_index), subject);
    }
}
