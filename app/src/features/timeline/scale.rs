//! The mapping between frames and points across the screen.

/// The least and the most points for one frame.
const MIN_FRAME_WIDTH: f64 = 1e-4;
const MAX_FRAME_WIDTH: f64 = 60.0;
/// Points before the first frame, so that a key on it can be seen whole.
const LEAD: f64 = 10.0;
/// Points left after the last cut, for the button that adds one.
const TAIL: f32 = 90.0;
/// A short scene is fitted as if it had this many frames, which leaves it room to grow.
const SHORTEST_FIT: i64 = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimeScale {
    pub(super) left: f32,
    /// The frame at `left`, less the lead.
    first: f64,
    frame_width: f64,
}

impl Default for TimeScale {
    fn default() -> Self {
        Self { left: 0.0, first: 0.0, frame_width: 4.0 }
    }
}

impl TimeScale {
    pub(super) fn frame_width(&self) -> f32 {
        self.frame_width as f32
    }

    /// Where a frame starts.
    pub(super) fn x_of(&self, frame: i64) -> f32 {
        self.left + (LEAD + (frame as f64 - self.first) * self.frame_width) as f32
    }

    /// The frame that starts nearest.
    pub(super) fn frame_at(&self, x: f32) -> i64 {
        self.exact_frame_at(x).round() as i64
    }

    fn exact_frame_at(&self, x: f32) -> f64 {
        self.first + (f64::from(x - self.left) - LEAD) / self.frame_width
    }

    pub(super) fn fit(&mut self, length: i64, width: f32) {
        self.first = 0.0;
        self.frame_width =
            (f64::from(width - TAIL) / length.max(SHORTEST_FIT) as f64).clamp(MIN_FRAME_WIDTH, MAX_FRAME_WIDTH);
    }

    /// Fills a width with some frames.
    pub(super) fn show(&mut self, frames: std::ops::Range<i64>, width: f32) {
        self.fit(frames.end - frames.start, width);
        self.first = frames.start as f64;
    }

    /// The frame at `x` stays there.
    pub(super) fn zoom(&mut self, factor: f32, x: f32) {
        if factor != 1.0 {
            let anchor = self.exact_frame_at(x);
            self.frame_width = (self.frame_width * f64::from(factor)).clamp(MIN_FRAME_WIDTH, MAX_FRAME_WIDTH);
            self.first = (self.first + anchor - self.exact_frame_at(x)).max(0.0);
        }
    }

    /// Moves the content right by some points, as far as the ends of a scene allow.
    pub(super) fn pan(&mut self, points: f32, length: i64) {
        self.first = (self.first - f64::from(points) / self.frame_width).clamp(0.0, length as f64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_frame_under_the_pointer() {
        let mut scale = TimeScale { left: 100.0, ..TimeScale::default() };
        let x = scale.x_of(90);
        scale.zoom(3.0, x);
        assert_eq!((scale.frame_at(x), scale.frame_width()), (90, 12.0));
    }
}
