//! A mouth from a recording: loudness says when and how far it opens, and formants say into which vowel.

use super::resample::Resampler;
use super::{Speech, formants};
use crate::base::parallel;
use crate::document::{MouthCue, MouthShape};

/// Samples a second that sound is analysed at. The first two formants of any voice lie under half of it.
pub(super) const RATE: u32 = 8000;
/// Samples from one measurement to the next: ten milliseconds.
const HOP: usize = 80;
/// Decibels under the voice's usual peaks at which the mouth shuts, in a clean recording.
const CLEAN_GATE: f32 = 26.0;
/// Decibels under the voice's usual peaks at which the mouth shuts, in the noisiest recording.
const NOISY_GATE: f32 = 12.0;
/// A recording that never rises above so many decibels of full scale is silent.
const SILENCE: f32 = -60.0;
/// Decibels under the loudest moment nearby at which a sound counts as a consonant.
const CONSONANT: f32 = 8.0;
/// A shape that would be shown for fewer measurements is given to its neighbour.
const SHORTEST_RUN: usize = 3;

/// What has been learnt from a recording.
#[derive(Debug)]
pub struct Voice {
    /// The recording's length.
    pub seconds: f64,
    /// The level in each hundredth of a second, from zero to about one.
    pub loudness: Vec<f32>,
    /// The mouth shapes that say the recording.
    pub speech: Speech,
}

impl Voice {
    /// Finds the loudness and the mouth shapes of a recording. `samples` are one channel, at `rate` a second.
    pub fn analyse(samples: &[f32], rate: u32) -> Self {
        let seconds = samples.len() as f64 / f64::from(rate.max(1));
        let sound = without_rumble(at_analysis_rate(samples, rate.max(1)));
        let around = |step: usize, width: usize| {
            let middle = step * HOP + HOP / 2;
            &sound[middle.saturating_sub(width / 2).min(sound.len())..(middle + width / 2).min(sound.len())]
        };
        let decibels = |window: &[f32]| {
            10.0 * (window.iter().map(|sample| sample * sample).sum::<f32>() / window.len().max(1) as f32 + 1e-12)
                .log10()
        };
        let levels: Vec<f32> = (0..sound.len().div_ceil(HOP)).map(|step| decibels(around(step, 2 * HOP))).collect();
        let (peak, gate) = peak_and_gate(&levels);
        let near = |step: usize, reach: usize| step.saturating_sub(reach)..(step + reach + 1).min(levels.len());
        let is_vowel = |step: usize| {
            levels[step] > gate && levels[near(step, 10)].iter().all(|other| levels[step] > other - CONSONANT)
        };
        let vowel_distances = |step: usize| {
            let window = around(step, formants::WINDOW);
            if is_vowel(step) && window.len() > formants::WINDOW / 2 { formants::distances(window) } else { None }
        };
        let distances: Vec<Option<[f32; 5]>> = parallel::map(levels.len(), vowel_distances);

        let shape_at = |step: usize| {
            // A consonant takes the shape of the vowel that it leads to.
            let from =
                (step..near(step, 15).end).chain(near(step, 15).rev()).find(|&nearby| distances[nearby].is_some());
            let cost = |vowel: usize| -> f32 {
                from.iter()
                    .flat_map(|&from| &distances[near(from, 3)])
                    .flatten()
                    .map(|distances| distances[vowel].min(0.7))
                    .sum()
            };
            if levels[step] > gate {
                let vowel = (0..5).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
                (MouthShape::ALL[vowel], is_vowel(step))
            } else {
                (MouthShape::Closed, false)
            }
        };
        let mut cues = vec![MouthCue::new((seconds * 1000.0).ceil() as u32, MouthShape::Closed, 0)];
        for (steps, (shape, is_vowel)) in runs((0..levels.len()).map(shape_at)) {
            let height = (levels[steps.clone()].iter().copied().fold(gate, f32::max) - gate) / (peak - gate);
            let amount = if is_vowel { 4.0 + 6.0 * height.min(1.0) } else { 3.0 };
            cues.push(MouthCue::new(steps.start as u32 * 10, shape, amount.round() as u8 * 10));
        }
        Self {
            seconds,
            loudness: levels.iter().map(|level| 10_f32.powf((level - peak) / 20.0)).collect(),
            speech: Speech::tidy(cues),
        }
    }
}

/// The level of the voice's usual peaks, and the level under which the mouth is shut.
fn peak_and_gate(levels: &[f32]) -> (f32, f32) {
    let mut sorted = levels.to_vec();
    sorted.sort_by(f32::total_cmp);
    let loudest = sorted.last().copied().unwrap_or(SILENCE);
    let noise_floor = sorted.get(sorted.len() / 20).copied().unwrap_or(SILENCE);
    let voiced = &sorted[sorted.partition_point(|level| *level < loudest - CLEAN_GATE)..];
    let peak = voiced.get(voiced.len() * 9 / 10).copied().unwrap_or(SILENCE).max(SILENCE + 1.0);
    (peak, (noise_floor + 8.0).clamp(peak - CLEAN_GATE, peak - NOISY_GATE).max(SILENCE))
}

/// Stretches of steps that show the same thing, none of them too short to see.
fn runs<T: PartialEq>(steps: impl Iterator<Item = T>) -> Vec<(std::ops::Range<usize>, T)> {
    let mut runs: Vec<(std::ops::Range<usize>, T)> = Vec::new();
    for (index, value) in steps.enumerate() {
        match &mut runs[..] {
            [.., (steps, last)] if *last == value => steps.end += 1,
            [.., (steps, before), (blip, _)] if blip.len() < SHORTEST_RUN && *before == value => {
                steps.end = index + 1;
                runs.pop();
            }
            [.., (blip, last)] if blip.len() < SHORTEST_RUN => {
                blip.end = index + 1;
                *last = value;
            }
            _ => runs.push((index..index + 1, value)),
        }
    }
    runs
}

/// A recording at the rate that it is analysed at.
fn at_analysis_rate(samples: &[f32], rate: u32) -> Vec<f32> {
    let resampler = Resampler::for_analysis(rate, RATE);
    let input = |number: i64| usize::try_from(number).ok().and_then(|index| samples.get(index)).copied().unwrap_or(0.0);
    let mut resampled = vec![0.0; (samples.len() as u64 * u64::from(RATE) / u64::from(rate)) as usize];
    parallel::for_each_chunk(&mut resampled, RATE as usize, |second, stretch| {
        resampler.read(input, 0.0, second as i64 * i64::from(RATE), stretch);
    });
    resampled
}

/// Takes off an offset, hum and handling noise, which would otherwise hold the mouth open.
fn without_rumble(mut sound: Vec<f32>) -> Vec<f32> {
    for _ in 0..2 {
        let mut slow = sound.first().copied().unwrap_or(0.0);
        for sample in &mut sound {
            slow += (*sample - slow) * 0.09;
            *sample -= slow;
        }
    }
    sound
}
