//! Time in whole beats: held poses, and the fixed steps of look-at and springs.

use crate::base::time::{FrameRate, Ticks};
use crate::document::{Acting, Distant};

/// So many beats a second, from time zero. Time is quantised, never accumulated, so no remainder is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StepClock {
    per_second: i128,
    /// Thousandths of a beat by which each comes early.
    phase: i128,
}

impl StepClock {
    pub(crate) const fn new(per_second: i32) -> Self {
        Self { per_second: per_second as i128, phase: 0 }
    }

    /// The beat on which an actor's pose changes, if it is not every frame, and whether they count as distant.
    ///
    /// `seat` is any number that counts the actors up from zero; it spreads their updates evenly.
    pub(crate) fn of_poses(acting: &Acting, distant: &Distant, distance: f32, seat: usize) -> (Option<Self>, bool) {
        let own = (acting.pose_rate > 0).then(|| Self::new(acting.pose_rate));
        if distant.pose_rate <= 0 || distance <= distant.beyond {
            return (own, false);
        }
        let per_second = own.map_or(i128::MAX, |own| own.per_second).min(distant.pose_rate.into());
        // Steps of the golden ratio leave no gap and no clump, however many there are.
        (Some(Self { per_second, phase: seat as i128 * 618_034 % 1_000_000 / 1000 }), true)
    }

    pub(crate) fn seconds(self) -> f64 {
        1.0 / self.per_second as f64
    }

    /// The number of the beat that a time falls in.
    pub(crate) fn count(self, time: Ticks, rate: FrameRate) -> i64 {
        let (frames, seconds) = (i128::from(rate.ratio().0), i128::from(rate.ratio().1));
        let per_frame = i128::from(Ticks::PER_FRAME);
        let thousandths = i128::from(time.0) * self.per_second * seconds * 1000 + self.phase * frames * per_frame;
        thousandths.div_euclid(frames * per_frame * 1000) as i64
    }

    /// The first tick of a beat.
    pub(crate) fn start(self, count: i64, rate: FrameRate) -> Ticks {
        let (frames, seconds) = (i128::from(rate.ratio().0), i128::from(rate.ratio().1));
        let scaled = (i128::from(count) * 1000 - self.phase) * frames * i128::from(Ticks::PER_FRAME);
        Ticks(-(-scaled).div_euclid(self.per_second * seconds * 1000) as i64)
    }

    /// The start of the beat that a time falls in.
    pub(crate) fn held(self, time: Ticks, rate: FrameRate) -> Ticks {
        self.start(self.count(time, rate), rate)
    }

    /// The first beat that starts at or after a time, and how far the time lies from the beat before towards it.
    pub(crate) fn reaching(self, time: Ticks, rate: FrameRate) -> (i64, f32) {
        let count = self.count(time - Ticks(1), rate) + 1;
        let [from, to] = [count - 1, count].map(|own| self.start(own, rate));
        (count, (time - from).0 as f32 / (to - from).0.max(1) as f32)
    }
}
