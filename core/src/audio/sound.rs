//! A decoded recording.

use std::ops::Range;

use super::Voice;

/// Samples that one measure of the waveform covers.
const PEAK_SPAN: usize = 256;

/// A recording, in one channel or two.
pub struct Sound {
    pub voice: Voice,
    /// Samples a second.
    rate: u32,
    channels: usize,
    /// The channels take turns.
    samples: Vec<i16>,
    peaks: Vec<u16>,
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Sound({} s)", self.seconds())
    }
}

impl Sound {
    pub(crate) fn new(samples: Vec<i16>, channels: usize, rate: u32) -> Self {
        let mixed = |frame: &[i16]| frame.iter().map(|&own| f32::from(own)).sum::<f32>() / (channels << 15) as f32;
        let loudest = |span: &[i16]| span.iter().map(|own| own.unsigned_abs()).max().unwrap_or(0);
        Self {
            voice: Voice::analyse(&samples.chunks(channels).map(mixed).collect::<Vec<_>>(), rate),
            peaks: samples.chunks(PEAK_SPAN * channels).map(loudest).collect(),
            rate,
            channels,
            samples,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.voice.seconds
    }

    /// The highest level within some seconds, from zero to one.
    pub fn peak(&self, seconds: Range<f64>) -> f32 {
        let [from, to] = [seconds.start, seconds.end].map(|at| (at * f64::from(self.rate)) as usize / PEAK_SPAN);
        let peaks = self.peaks.iter().take(to.saturating_add(1)).skip(from);
        peaks.max().map_or(0.0, |&peak| f32::from(peak) / 32768.0)
    }

    /// Left and right, on a Catmull-Rom curve through the samples. Outside the recording is silence, unless it loops.
    pub(crate) fn at(&self, seconds: f64, loops: bool) -> [f32; 2] {
        let (place, count) = (seconds * f64::from(self.rate), (self.samples.len() / self.channels) as i64);
        let (index, t) = (place.floor() as i64, (place - place.floor()) as f32);
        let indices =
            [-1, 0, 1, 2].map(|step| if loops { (index + step).rem_euclid(count.max(1)) } else { index + step });
        [0, self.channels - 1].map(|channel| {
            let sample = |index: i64| self.samples.get(usize::try_from(index).ok()? * self.channels + channel);
            let [a, b, c, d] = indices.map(|index| sample(index).map_or(0.0, |&own| f32::from(own) / 32768.0));
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    }
}
