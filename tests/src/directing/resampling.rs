//! Recordings that are mixed or analysed at another rate than their own.

use std::f64::consts::{PI, TAU};

use koma_core::audio::Voice;
use koma_core::document::{AssetPath, MouthShape, SoundClip};
use koma_core::play::Route;
use koma_core::sound::Soundtrack;
use proptest::prelude::*;
use proptest::sample::select;

use super::empty_cuts;
use crate::support::property::check;
use crate::support::sound::wav;
use crate::support::{Folder, player};

const LEVEL: f64 = 0.5;
/// The frame that the sound starts on, at 24 a second. At 44.1 kHz it falls halfway between two samples.
const START_FRAME: i32 = 1;
const START: f64 = START_FRAME as f64 / 24.0;
/// The seconds of the film that are compared, which are clear of the sound's ends.
const MIDDLE: [f64; 2] = [0.1, 0.2];

fn tone(hertz: f64, seconds: f64) -> f64 {
    LEVEL * (TAU * hertz * seconds).sin()
}

fn recorded(rate: u32, seconds: f64, signal: impl Fn(f64) -> f64) -> Vec<f32> {
    let count = (seconds * f64::from(rate)) as u32;
    (0..count).map(|number| signal(f64::from(number) / f64::from(rate)) as f32).collect()
}

/// A film in which a quarter of a second of a tone starts on [`START_FRAME`].
fn soundtrack_of_tone(hertz: f64, rate: u32) -> Soundtrack {
    let folder = Folder::new();
    let samples = recorded(rate, 0.25, |seconds| tone(hertz, seconds));
    let file = Some(AssetPath::File(folder.write("tone.wav", wav(&samples, rate, 1))));
    let clip = SoundClip { file, start: START_FRAME, ..SoundClip::default() };
    let mut project = empty_cuts(&[24]);
    project.scenes[0].cuts[0].sounds.push(clip);
    let player = player(&project);
    Soundtrack::new(&player, &Route::straight(&player))
}

fn mixed(soundtrack: &Soundtrack, rate: u32, first: usize, count: usize) -> Vec<[f32; 2]> {
    let mut samples = vec![[0.0; 2]; count];
    soundtrack.mix(first as i64, rate, &mut samples);
    samples
}

/// The furthest that the middle of a mix is from a signal, which is given the film's seconds.
fn largest_error(soundtrack: &Soundtrack, rate: u32, expected: impl Fn(f64) -> f64) -> f64 {
    let [first, end] = MIDDLE.map(|seconds| (seconds * f64::from(rate)) as usize);
    let error = |(number, sample): (usize, [f32; 2])| {
        let expected = expected(number as f64 / f64::from(rate));
        sample.map(|channel| (f64::from(channel) - expected).abs())
    };
    (first..).zip(mixed(soundtrack, rate, first, end - first)).flat_map(error).fold(0.0, f64::max)
}

/// Pairs of a recording's rate and a lower one.
const DOWNWARDS: [[u32; 2]; 5] =
    [[48_000, 44_100], [96_000, 48_000], [44_100, 8000], [44_101, 22_050], [768_000, 8000]];

#[test]
fn a_tone_above_the_new_nyquist_limit_does_not_alias() {
    for [from, to] in DOWNWARDS {
        let limit = f64::from(to) / 2.0;
        for hertz in [1.02 * limit, limit.midpoint(f64::from(from) / 2.0)] {
            let left_over = largest_error(&soundtrack_of_tone(hertz, from), to, |_| 0.0);
            // This is 74 dB under the tone.
            assert!(left_over < 1e-4, "{hertz} Hz, from {from} to {to}: {left_over}");
        }
    }
}

#[test]
fn a_tone_below_the_limit_keeps_its_level_and_its_timing() {
    let upwards = [[8000, 48_000], [22_050, 44_100], [44_100, 48_000], [48_000, 48_000]];
    for [from, to] in DOWNWARDS.into_iter().chain(upwards) {
        // A tone that is a hundredth of a sample late would fail at the higher of these pitches.
        for hertz in [440.0, 0.25 * f64::from(from.min(to))] {
            let error = largest_error(&soundtrack_of_tone(hertz, from), to, |seconds| tone(hertz, seconds - START));
            assert!(error < 2e-4, "{hertz} Hz, from {from} to {to}: {error}");
        }
    }
    let error = largest_error(&soundtrack_of_tone(18_000.0, 44_100), 48_000, |seconds| tone(18_000.0, seconds - START));
    assert!(error < 1e-3, "the treble of a CD is off by {error}");
}

#[test]
fn a_recording_at_the_rate_of_the_mix_is_copied_from_the_nearest_sample() {
    let soundtrack = soundtrack_of_tone(21_000.0, 44_100);
    let error_from =
        |start: f64| largest_error(&soundtrack, 44_100, |seconds| tone(21_000.0, seconds - start / 44_100.0));
    assert!(error_from(1837.0).min(error_from(1838.0)) < 1e-4);
}

#[test]
fn any_stretch_at_any_rate_is_the_same_as_in_the_whole_mix() {
    let rates = || prop_oneof![select(&[8000, 44_100, 48_000][..]), 1000..200_000_u32];
    check(20, (rates(), rates(), 0..6000_usize, 0..2000_usize), |(from, to, first, count)| {
        let soundtrack = soundtrack_of_tone(440.0, from);
        assert!(mixed(&soundtrack, to, first, count) == mixed(&soundtrack, to, 0, 8000)[first..first + count]);
    });
}

#[test]
fn mixing_for_a_usual_device_allocates_nothing() {
    let soundtrack = soundtrack_of_tone(440.0, 176_400);
    let mut samples = [[0.0; 2]; 1024];
    for rate in [44_100, 48_000] {
        assert_eq!(allocation_counter::measure(|| soundtrack.mix(4000, rate, &mut samples)).count_total, 0);
        assert!(samples.iter().any(|[left, _]| *left > 0.4));
    }
}

#[test]
fn a_whistle_above_the_range_of_speech_leaves_the_mouth_shut() {
    let opens = |hertz: f64| {
        // It swells and dies away, since a sudden start is a click at every pitch.
        let samples = recorded(48_000, 1.0, |seconds| tone(hertz, seconds) * (PI * seconds).sin().powi(2));
        Voice::analyse(&samples, 48_000).speech.cues().iter().any(|cue| cue.shape != MouthShape::Closed)
    };
    assert_eq!([3000.0, 7000.0].map(opens), [true, false]);
}
