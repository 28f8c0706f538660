//! Recordings whose every number is known.

use std::f32::consts::TAU;

/// Hertz: the first two formants of a man's A and I.
pub(crate) const A: [f32; 2] = [750.0, 1200.0];
pub(crate) const I: [f32; 2] = [290.0, 2250.0];

/// Silence, with a sung vowel between each pair of times.
pub(crate) fn vowels(rate: u32, seconds: f32, sung: &[([f32; 2], [f32; 2])]) -> Vec<f32> {
    let sample = |index: usize| {
        let time = index as f32 / rate as f32;
        let Some((_, formants)) = sung.iter().find(|([from, to], _)| (*from..*to).contains(&time)) else { return 0.0 };
        // Each pulse of the voice rings at the formants, and dies away.
        let since = time % (1.0 / 125.0);
        formants
            .iter()
            .zip([0.4, 0.15])
            .map(|(hertz, size)| size * (-350.0 * since).exp() * (TAU * hertz * since).sin())
            .sum()
    };
    (0..(seconds * rate as f32) as usize).map(sample).collect()
}

/// A WAV file of sixteen bits, with the sound in the last channel alone.
pub(crate) fn wav(samples: &[f32], rate: u32, channels: u16) -> Vec<u8> {
    let frame = |sample: &f32| {
        (1..=channels)
            .map(|channel| if channel == channels { (sample * 32767.0) as i16 } else { 0 })
            .collect::<Vec<_>>()
    };
    let data: Vec<u8> = samples.iter().flat_map(frame).flat_map(i16::to_le_bytes).collect();
    let size = data.len() as u32;
    let block = 2 * u32::from(channels);
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let format = words(&[16, 1 | u32::from(channels) << 16, rate, rate * block, block | 16 << 16]);
    [b"RIFF", &words(&[36 + size])[..], b"WAVEfmt ", &format, b"data", &words(&[size]), &data].concat()
}
