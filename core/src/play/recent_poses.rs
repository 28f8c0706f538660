//! The last few pure poses of one evaluation. An actor's own springs, another's gaze and another's pin all ask for the same ones.

use super::contacts::Reading;
use crate::animation::Sample;
use crate::base::time::Ticks;

/// Enough for two or three actors through the steps of the springs in one frame.
const KEPT: usize = 12;

/// An actor's index, the time, and the pose in which their pins find other actors.
pub(super) type PoseQuery = (usize, Ticks, Option<Reading>);

#[derive(Default)]
pub(super) struct RecentPoses {
    poses: [Option<(PoseQuery, Sample)>; KEPT],
    oldest: usize,
}

impl RecentPoses {
    pub(super) fn get(&self, query: PoseQuery) -> Option<Sample> {
        self.poses.iter().flatten().find(|(known, _)| *known == query).map(|(_, sample)| sample.clone())
    }

    pub(super) fn insert(&mut self, query: PoseQuery, sample: Sample) {
        self.poses[self.oldest] = Some((query, sample));
        self.oldest = (self.oldest + 1) % KEPT;
    }
}
