//! Changes the sample rate of sound, through rubato's windowed sinc interpolator.
//!
//! Rubato's streaming resamplers remember their past input and delay their output. Its interpolator does neither, so any
//! stretch of a sound can be read alone and on time, and no converted copy is kept.

use std::sync::{Arc, OnceLock};

use glam::FloatExt;
use rubato::sinc_interpolator::{AnyInterpolator, SincInterpolator, make_interpolator};
use rubato::{WindowFunction, calculate_cutoff};

const WINDOW: WindowFunction = WindowFunction::BlackmanHarris;
/// A filter's length, in samples at the lower of the two rates. It passes up to 87% of that rate's Nyquist frequency.
const TAPS: f64 = 128.0;
/// The same for [`Resampler::for_analysis`].
const ANALYSIS_TAPS: f64 = 12.0;
/// The longest filter, in input samples.
const MAX_TAPS: usize = 4096;
/// The positions that are tabled between two samples at the lower rate.
const PHASES: f64 = 128.0;
/// Input samples that are held on the stack at once.
const BUFFER: usize = 2 * MAX_TAPS;

/// Ratios of rates are rounded up to one of so many in each octave, so that a fixed list of filters serves them all.
const FILTERS_PER_OCTAVE: usize = 8;
/// Seven octaves take the highest rate that is read, 768 kHz, down to 6 kHz.
const FILTER_COUNT: usize = 7 * FILTERS_PER_OCTAVE + 1;

/// Each filter is a table of about 64 kB that is made at its first use. The first serves for any rise in rate.
static FILTERS: [OnceLock<Arc<AnyInterpolator<f32>>>; FILTER_COUNT] = [const { OnceLock::new() }; FILTER_COUNT];

fn make_filter(index: usize) -> AnyInterpolator<f32> {
    let ratio = (index as f64 / FILTERS_PER_OCTAVE as f64).exp2();
    let taps = ((TAPS * ratio) as usize).min(MAX_TAPS);
    let cutoff = calculate_cutoff::<f64>((taps as f64 / ratio) as usize, WINDOW) / ratio;
    let phases = ((PHASES / ratio).ceil() as usize).max(2);
    // Rubato is told of no change in rate, since the cutoff has it already.
    make_interpolator(taps, 1.0, Some(cutoff as f32), phases, WINDOW)
}

/// Reads one channel of sound at another rate, without the frequencies that the lower rate cannot hold.
pub(crate) struct Resampler {
    /// `None` where the rates are equal, and samples are only copied.
    filter: Option<Arc<AnyInterpolator<f32>>>,
    /// Input samples from one output sample to the next.
    step: f64,
}

impl Resampler {
    /// Rates are in samples a second. Only the first call for a ratio allocates, to make its filter.
    pub(crate) fn new(input_rate: u32, output_rate: u32) -> Self {
        let step = f64::from(input_rate.max(1)) / f64::from(output_rate.max(1));
        let index = ((step.log2() * FILTERS_PER_OCTAVE as f64).ceil() as usize).min(FILTER_COUNT - 1);
        let filter =
            (input_rate != output_rate).then(|| Arc::clone(FILTERS[index].get_or_init(|| make_filter(index).into())));
        Self { filter, step }
    }

    /// For finding formants, with a short filter that is half open at the lower Nyquist frequency. A steep one leaves an
    /// empty band under that frequency, which linear prediction spends its poles on, and so finds fewer vowels.
    pub(crate) fn for_analysis(input_rate: u32, output_rate: u32) -> Self {
        let step = f64::from(input_rate.max(1)) / f64::from(output_rate.max(1));
        let ratio = step.max(1.0);
        let taps = ((ANALYSIS_TAPS * ratio) as usize).min(MAX_TAPS);
        let phases = ((PHASES / ratio).ceil() as usize).max(2);
        let make = || make_interpolator(taps, 1.0, Some(ratio.recip() as f32), phases, WindowFunction::Hann).into();
        Self { filter: (input_rate != output_rate).then(make), step }
    }

    /// Fills `output` with the output samples from number `first` on, each of which depends only on its number.
    ///
    /// Output sample zero lies at `origin`, in input samples. `input` is asked for samples by their numbers, which reach
    /// beyond the stretch at both ends and may be negative.
    pub(crate) fn read(&self, input: impl Fn(i64) -> f32, origin: f64, first: i64, output: &mut [f32]) {
        let Some(filter) = &self.filter else {
            for (number, sample) in (first + origin.round() as i64..).zip(output) {
                *sample = input(number);
            }
            return;
        };
        let taps = filter.nbr_points();
        let phases = filter.nbr_sincs() as i64;
        // An output sample lies between two table points, which are numbered through all the phases of all the input.
        // Rubato puts point `n` at `(n + 1) / phases`, and centres it on the input from `taps / 2 - 1` samples earlier.
        let table_position = |number: i64| (origin + number as f64 * self.step) * phases as f64 - 1.0;
        let first_tap = |point: i64| point.div_euclid(phases) - (taps as i64 / 2 - 1);

        let mut buffer = [0.0; BUFFER];
        let block_length = (((BUFFER - taps - 4) as f64 / self.step) as usize).max(1);
        for (block_first, block) in (first..).step_by(block_length).zip(output.chunks_mut(block_length)) {
            let start = first_tap(table_position(block_first).floor() as i64);
            let last = first_tap(table_position(block_first + block.len() as i64 - 1).floor() as i64 + 1);
            let wave = &mut buffer[..(last - start) as usize + taps + 1];
            for (number, sample) in (start..).zip(wave.iter_mut()) {
                *sample = input(number);
            }
            for (number, sample) in (block_first..).zip(block) {
                let position = table_position(number);
                let before = position.floor();
                let [from, to] = [before as i64, before as i64 + 1].map(|point| {
                    filter.get_sinc_interpolated(
                        wave,
                        (first_tap(point) - start) as usize,
                        point.rem_euclid(phases) as usize,
                    )
                });
                *sample = from.lerp(to, (position - before) as f32);
            }
        }
    }
}
