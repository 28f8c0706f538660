//! Times the analysis of a minute of voice, from samples at 48 kHz.

use std::f32::consts::TAU;
use std::time::Instant;

use koma_core::audio::Voice;

const RATE: u32 = 48_000;

pub(crate) fn run() -> anyhow::Result<()> {
    // Four syllables a second with no pauses, which is the most work that a minute can be.
    let sample = |index: u32| {
        let time = index as f32 / RATE as f32;
        let syllable = (index / (RATE / 4)) as usize;
        let since = time % (1.0 / 140.0);
        let formants = [[750.0, 1200.0], [290.0, 2250.0], [480.0, 850.0]][syllable % 3];
        formants.iter().map(|hertz| 0.3 * (-350.0 * since).exp() * (TAU * hertz * since).sin()).sum()
    };
    let samples: Vec<f32> = (0..60 * RATE).map(sample).collect();
    let mut runs = [(); 7].map(|()| {
        let start = Instant::now();
        let cues = Voice::analyse(&samples, RATE).speech.cues().len();
        (start.elapsed(), cues)
    });
    runs.sort();
    let (time, cues) = runs[3];
    println!("A minute of voice: {time:.0?} (median of {}), {cues} cues", runs.len());
    Ok(())
}
