//! Footwork for a body that is driven live, and is posed at any times.

use super::{Course, Footwork};
use crate::animation::feet::Corrections;
use crate::base::time::Ticks;

/// Seconds. After a longer gap the feet are put down afresh.
const LONGEST_GAP: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(in crate::motion) struct LiveFootwork {
    /// `None` until the first pose, and for a model without legs.
    footwork: Option<Footwork>,
    /// The time of the pose before the last, and what that had.
    previous: (Ticks, Corrections),
}

impl LiveFootwork {
    /// Goes on to the course's time, by way of any whole frames before it.
    pub(in crate::motion) fn advance(&mut self, course: &Course) {
        let longest_gap = Ticks::from_frames(course.frames_in(LONGEST_GAP));
        let Some(footwork) = self.footwork.as_mut().filter(|footwork| course.time - footwork.time < longest_gap) else {
            self.footwork = Footwork::new(course);
            self.previous = (course.time, self.footwork.as_ref().map(Footwork::corrections).unwrap_or_default());
            return;
        };
        self.previous = (footwork.time, footwork.corrections());
        while footwork.time < course.time {
            let time = course.time.min(footwork.time + Ticks::from_frames(1));
            footwork.advance(&Course { time, ..*course });
        }
    }

    /// The corrections at a time between the last two poses, or else at the nearer of them.
    pub(in crate::motion) fn at(&self, time: Ticks) -> Corrections {
        let Some(footwork) = &self.footwork else { return Corrections::default() };
        let (since, before) = &self.previous;
        let left = (footwork.time - time).0 as f32 / (footwork.time - *since).0.max(1) as f32;
        footwork.corrections().lerp(before, left.clamp(0.0, 1.0))
    }
}
