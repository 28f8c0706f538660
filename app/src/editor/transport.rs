//! Where the playhead is, and how it runs.

use koma_core::time::FrameRate;

const FASTEST: i32 = 8;

#[derive(Default)]
pub(crate) struct Transport {
    pub(super) frame: i64,
    /// Times normal speed: negative in reverse, and zero at rest.
    pub(super) speed: i32,
    pub(super) loops: bool,
    /// The clock's time and the frame when this run began. Counting from it drops pictures, and never time.
    origin: Option<(f64, i64)>,
}

impl Transport {
    pub(super) fn seek(&mut self, frame: i64, length: i64) {
        (self.frame, self.origin) = (frame.clamp(0, (length - 1).max(0)), None);
    }

    /// Playing from the end starts again.
    pub(super) fn play(&mut self, speed: i32, length: i64) {
        let end = if speed < 0 { 0 } else { length - 1 };
        self.seek(if speed != 0 && self.frame == end { length - 1 - end } else { self.frame }, length);
        self.speed = speed;
    }

    /// Plays in a direction, or doubles the speed if already playing in it.
    pub(super) fn shuttle(&mut self, direction: i32, length: i64) {
        let speed = if self.speed.signum() == direction { self.speed * 2 } else { direction };
        self.play(speed.clamp(-FASTEST, FASTEST), length);
    }

    /// `now` is in seconds.
    pub(super) fn advance(&mut self, now: f64, rate: FrameRate, length: i64) {
        if self.speed == 0 {
            return;
        }
        let (since, from) = *self.origin.get_or_insert((now, self.frame));
        let frame = from + ((now - since) * rate.per_second() * f64::from(self.speed)) as i64;
        if self.loops || (0..length).contains(&frame) {
            self.frame = frame.rem_euclid(length.max(1));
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
