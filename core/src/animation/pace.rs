//! An actor's keyed speed, summed, so that how far a motion has played is a function of time.

use std::sync::Arc;

use crate::base::time::Ticks;
use crate::document::{AnyTrack, Track};

/// Keys further than this from a cut's start, in frames, are not summed.
const MAX_FRAMES: i32 = 100_000;

/// The time that has been played by each time of a cut, from an arbitrary start.
#[derive(Debug, PartialEq)]
pub(crate) struct SpeedCurve {
    first_frame: i64,
    /// One for each frame from the first, and at least two. Beyond either end the speed stays as it is there.
    totals: Vec<Ticks>,
}

impl SpeedCurve {
    /// `entered` is the speed where the track is unset. `None` for a speed that is always one.
    pub(crate) fn new(track: &Track<f32>, entered: f32, fastest: f32) -> Option<Arc<Self>> {
        if !track.is_keyed() && track.sample(Ticks(0)).unwrap_or(entered) == 1.0 {
            return None;
        }
        let keys = track.key_frames();
        let [first, last] =
            [keys.first(), keys.last()].map(|key| key.map_or(0, |key| *key).clamp(-MAX_FRAMES, MAX_FRAMES));
        let mut totals = vec![Ticks(0)];
        let mut total = Ticks(0);
        for frame in first - 1..=last + 1 {
            let speed = track.sample(Ticks::from_frames(frame) + Ticks(Ticks::PER_FRAME / 2)).unwrap_or(entered);
            total = total + Ticks((speed.clamp(0.0, fastest) * Ticks::PER_FRAME as f32).round() as i64);
            totals.push(total);
        }
        Some(Arc::new(Self { first_frame: (first - 1).into(), totals }))
    }

    fn steady() -> Arc<Self> {
        Arc::new(Self { first_frame: 0, totals: vec![Ticks(0), Ticks::from_frames(1)] })
    }

    /// The time and the total at which one of the table's frames starts, and the ticks that are played in it.
    fn frame(&self, index: i64) -> (Ticks, Ticks, i128) {
        let index = index.clamp(0, self.totals.len() as i64 - 2);
        let total = self.totals[index as usize];
        (Ticks::from_frames(self.first_frame + index), total, (self.totals[index as usize + 1] - total).0.into())
    }

    fn total_at(&self, time: Ticks) -> Ticks {
        let (start, total, step) = self.frame(time.frame() - self.first_frame);
        total + clamped((i128::from((time - start).0) * step).div_euclid(Ticks::PER_FRAME.into()))
    }

    /// The first time by which a total has been reached. `None` if the speed is zero for ever before that.
    fn time_reaching(&self, goal: Ticks) -> Option<Ticks> {
        let (start, total, step) = self.frame(self.totals.partition_point(|total| *total < goal) as i64 - 1);
        if step == 0 {
            return (goal <= total).then_some(Ticks(i64::MIN));
        }
        Some(start + clamped((i128::from((goal - total).0) * i128::from(Ticks::PER_FRAME) + step - 1).div_euclid(step)))
    }
}

fn clamped(ticks: i128) -> Ticks {
    Ticks(ticks.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

/// One clip's place on a [`SpeedCurve`]. In its methods, `begin` is the time at which the clip's motion starts to play.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pace {
    curve: Arc<SpeedCurve>,
    /// The mixer's time at the start of the curve's cut.
    pub(super) zero: Ticks,
    /// What had been played by then, for a clip that began in an earlier cut.
    carried: Option<Ticks>,
}

impl Pace {
    /// With no curve, the speed is one.
    pub(super) fn new(curve: Option<&Arc<SpeedCurve>>, carried: Option<Ticks>) -> Self {
        Self { curve: curve.map_or_else(SpeedCurve::steady, Arc::clone), zero: Ticks(0), carried }
    }

    /// The curve's total at which nothing has been played.
    fn origin(&self, begin: Ticks) -> Ticks {
        match self.carried {
            Some(carried) => self.curve.total_at(Ticks(0)) - carried,
            None => self.curve.total_at(begin - self.zero),
        }
    }

    /// How long the clip would have taken, at its own speed, to get to where it is at a time.
    pub(super) fn elapsed(&self, begin: Ticks, time: Ticks) -> Ticks {
        self.curve.total_at(time - self.zero) - self.origin(begin)
    }

    /// The inverse of [`Self::elapsed`]. `None` if the clip never gets there.
    pub(super) fn time_after(&self, begin: Ticks, elapsed: Ticks) -> Option<Ticks> {
        Some((self.curve.time_reaching(self.origin(begin) + elapsed)? + self.zero).max(begin))
    }
}
