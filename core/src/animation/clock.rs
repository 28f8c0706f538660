//! Time in whole steps: held poses, and the fixed steps of look-at and springs.

use crate::base::time::{FrameRate, Ticks};

/// The clock of look-at and springs. VRM's springs have no time in their drag, so another rate would change their look.
pub(crate) const STEP_CLOCK: StepClock = StepClock::new(60);
/// The length of one step of [`STEP_CLOCK`].
pub(crate) const STEP_SECONDS: f32 = 1.0 / 60.0;

/// So many steps a second, from time zero. Time is quantised, never accumulated, so no remainder is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StepClock {
    per_second: i128,
    /// Thousandths of a step by which each step comes early.
    phase: i128,
}

impl StepClock {
    pub(crate) const fn new(per_second: i32) -> Self {
        Self { per_second: per_second as i128, phase: 0 }
    }

    /// One of many clocks, numbered from zero, whose steps are spread evenly in time.
    pub(crate) fn staggered(per_second: i32, index: usize) -> Self {
        // Multiples of the golden ratio leave no gap and no clump, however many there are.
        Self { per_second: per_second.into(), phase: index as i128 * 618_034 % 1_000_000 / 1000 }
    }

    /// The length of one step, in seconds.
    pub(crate) fn period(self) -> f64 {
        1.0 / self.per_second as f64
    }

    /// The number of the step that a time falls in.
    fn step_at(self, time: Ticks, rate: FrameRate) -> i64 {
        let (frames, seconds) = rate.ratio();
        let ticks = i128::from(frames) * i128::from(Ticks::PER_FRAME);
        let thousandths = i128::from(time.0) * self.per_second * i128::from(seconds) * 1000 + self.phase * ticks;
        thousandths.div_euclid(ticks * 1000) as i64
    }

    /// The first tick of a step.
    pub(crate) fn start_of(self, step: i64, rate: FrameRate) -> Ticks {
        let (frames, seconds) = rate.ratio();
        let scaled = (i128::from(step) * 1000 - self.phase) * i128::from(frames) * i128::from(Ticks::PER_FRAME);
        Ticks(-(-scaled).div_euclid(self.per_second * i128::from(seconds) * 1000) as i64)
    }

    /// The start of the step that a time falls in.
    pub(crate) fn quantize(self, time: Ticks, rate: FrameRate) -> Ticks {
        self.start_of(self.step_at(time, rate), rate)
    }

    /// The first step that starts at or after a time.
    pub(crate) fn step_reaching(self, time: Ticks, rate: FrameRate) -> i64 {
        self.step_at(time - Ticks(1), rate) + 1
    }

    /// How far a time lies towards [`Self::step_reaching`] from the step before that one, from zero to one.
    pub(crate) fn fraction_at(self, time: Ticks, rate: FrameRate) -> f32 {
        let step = self.step_reaching(time, rate);
        let from = self.start_of(step - 1, rate);
        let to = self.start_of(step, rate);
        (time - from).0 as f32 / (to - from).0.max(1) as f32
    }
}
