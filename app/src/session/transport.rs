//! Where the playhead is, and how it runs.

use std::ops::Range;

use koma_core::base::time::FrameRate;

const MAX_SPEED: i32 = 8;

#[derive(Default)]
pub(crate) struct Transport {
    pub(crate) frame: i64,
    /// Times normal speed: negative in reverse, and zero at rest.
    pub(crate) speed: i32,
    pub(crate) loops: bool,
    /// The frames that a loop goes round. `None` for the whole scene.
    pub(crate) range: Option<Range<i64>>,
    /// How far through its frame a running playhead is, from zero to one.
    pub(crate) between: f64,
    /// The artist has moved the playhead by hand, and that has not been heard yet.
    pub(crate) is_scrubbed: bool,
    /// The clock's time and the frame when this run began. Counting from it drops pictures, and never time.
    origin: Option<(f64, i64)>,
}

impl Transport {
    pub(crate) fn seek(&mut self, frame: i64, length: i64) {
        self.frame = frame.clamp(0, (length - 1).max(0));
        self.origin = None;
    }

    /// The frames that playback keeps to.
    fn bounds(&self, length: i64) -> Range<i64> {
        let range = self.range.as_ref().filter(|_| self.loops).map(|range| range.start..range.end.min(length));
        range.filter(|range| !range.is_empty()).unwrap_or(0..length.max(1))
    }

    /// Playing from the end, or from outside a loop, starts again.
    pub(crate) fn play(&mut self, speed: i32, length: i64) {
        let bounds = self.bounds(length);
        let [first, last] = if speed < 0 { [bounds.end - 1, bounds.start] } else { [bounds.start, bounds.end - 1] };
        let restarts = speed != 0 && (self.frame == last || !bounds.contains(&self.frame));
        self.seek(if restarts { first } else { self.frame }, length);
        self.speed = speed;
    }

    /// Plays in a direction, or doubles the speed if already playing in it.
    pub(crate) fn shuttle(&mut self, direction: i32, length: i64) {
        let speed = if self.speed.signum() == direction { self.speed * 2 } else { direction };
        self.play(speed.clamp(-MAX_SPEED, MAX_SPEED), length);
    }

    /// Moves a running playhead on to the clock's time, in seconds.
    pub(crate) fn advance(&mut self, now: f64, rate: FrameRate, length: i64) {
        if self.speed == 0 {
            return;
        }
        let (since, from) = *self.origin.get_or_insert((now, self.frame));
        let run = (now - since) * rate.per_second() * f64::from(self.speed);
        let bounds = self.bounds(length);
        let frame = from + run as i64;
        if self.loops || bounds.contains(&frame) {
            self.frame = bounds.start + (frame - bounds.start).rem_euclid(bounds.end - bounds.start);
            self.between = run.fract().abs();
        } else {
            self.speed = 0;
            self.seek(frame, length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame_after(seconds: f64, loops: bool, speed: i32) -> (i64, i32) {
        let mut transport = Transport { loops, ..Transport::default() };
        transport.play(speed, 48);
        for now in [10.0, 10.0 + seconds] {
            transport.advance(now, FrameRate::FILM, 48);
        }
        (transport.frame, transport.speed)
    }

    #[test]
    fn a_slow_frame_loses_no_time() {
        assert_eq!(frame_after(1.5, false, 1), (36, 1));
    }

    #[test]
    fn playback_stops_on_the_last_frame_or_loops() {
        assert_eq!([frame_after(2.5, false, 1), frame_after(2.5, true, 1)], [(47, 0), (12, 1)]);
    }

    #[test]
    fn reverse_from_the_start_begins_at_the_end() {
        assert_eq!(frame_after(1.0, false, -1), (23, -1));
    }
}
