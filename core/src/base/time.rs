//! Time as integers. Seconds are only ever derived from them: `floor(123.0 / 30.0 * 30.0)` is 122.

use std::num::NonZeroU32;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A time or a length in thousandths of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticks(pub i64);

impl Ticks {
    /// How many ticks make a frame.
    pub const PER_FRAME: i64 = 1000;

    /// The time at which a frame starts.
    pub fn from_frames(frames: impl Into<i64>) -> Self {
        Self(frames.into().saturating_mul(Self::PER_FRAME))
    }

    /// The frame that this time falls in.
    pub fn frame(self) -> i64 {
        self.0.div_euclid(Self::PER_FRAME)
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// So many frames in so many seconds: 30,000 in 1,001 for NTSC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameRate(NonZeroU32, NonZeroU32);

impl FrameRate {
    /// 24 frames a second, which new scenes have.
    pub const FILM: Self = Self::preset(24, 1);
    /// The rates that the editor offers, slowest first.
    pub const PRESETS: [Self; 8] = [
        Self::preset(12, 1),
        Self::preset(24_000, 1001),
        Self::FILM,
        Self::preset(25, 1),
        Self::preset(30_000, 1001),
        Self::preset(30, 1),
        Self::preset(50, 1),
        Self::preset(60, 1),
    ];

    const fn preset(frames: u32, seconds: u32) -> Self {
        Self(NonZeroU32::new(frames).expect("not zero"), NonZeroU32::new(seconds).expect("not zero"))
    }

    /// Frames, and the seconds that they take.
    pub fn ratio(self) -> (u32, u32) {
        (self.0.get(), self.1.get())
    }

    /// Frames a second.
    pub fn per_second(self) -> f64 {
        f64::from(self.0.get()) / f64::from(self.1.get())
    }

    /// A time or a length in seconds.
    pub fn seconds(self, time: Ticks) -> f64 {
        time.0 as f64 / Ticks::PER_FRAME as f64 / self.per_second()
    }

    /// The whole number of frames that is nearest to some seconds.
    pub fn frames_in(self, seconds: f64) -> i32 {
        (seconds * self.per_second()).round() as i32
    }

    /// The time that is nearest to some seconds.
    pub fn ticks_in(self, seconds: f64) -> Ticks {
        Ticks((seconds * self.per_second() * Ticks::PER_FRAME as f64).round() as i64)
    }

    /// Seconds plus frames, as an exposure sheet gives them: `2+06`.
    pub fn timecode(self, frames: i64) -> String {
        let per_second = (self.per_second().round() as i64).max(1);
        let sign = if frames < 0 { "-" } else { "" };
        format!("{sign}{}+{:02}", frames.abs() / per_second, frames.abs() % per_second)
    }
}

impl std::fmt::Display for FrameRate {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}", (self.per_second() * 1000.0).round() / 1000.0)
    }
}
