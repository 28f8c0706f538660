//! Tells a vowel from a moment of sound, by the two lowest resonances of the mouth that linear prediction finds.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, Vec2};

use super::voice::RATE;
use crate::document::MouthShape::{self, *};

/// The length of the sound that is analysed at once, in samples.
pub(super) const WINDOW: usize = 256;
/// The order of the linear prediction, which finds at most half as many resonances.
const ORDER: usize = 10;
/// A formant's greatest bandwidth, in hertz. A wider resonance is the voice's tilt or noise.
const MAX_BANDWIDTH: f64 = 450.0;

/// The first two formants in hertz, for a voice between a man's and a woman's. U has a rounded form and Japanese's flat one.
const VOWELS: [(MouthShape, [f32; 2]); 7] = [
    (A, [880.0, 1380.0]),
    (A, [760.0, 1700.0]),
    (I, [320.0, 2400.0]),
    (U, [365.0, 830.0]),
    (U, [360.0, 1400.0]),
    (E, [520.0, 2080.0]),
    (O, [555.0, 860.0]),
];
/// What a miss counts for when both formants are off by one factor, as they are in a larger or a smaller speaker.
const SIZE_COST: f32 = 0.4;

/// For each vowel, how unlike it a window of sound is. `None` where there are no clear formants.
pub(super) fn distances(window: &[f32]) -> Option<[f32; 5]> {
    let measured = formants(window)?.map(f32::ln);
    let mut distances = [f32::INFINITY; 5];
    for (vowel, formants) in VOWELS {
        let miss = measured - Vec2::from(formants).map(f32::ln);
        let distance = Vec2::new(miss.x - miss.y, (miss.x + miss.y) * SIZE_COST).length();
        distances[vowel as usize] = distances[vowel as usize].min(distance);
    }
    Some(distances)
}

/// The two lowest formants, in hertz.
fn formants(window: &[f32]) -> Option<Vec2> {
    let to_hertz = f64::from(RATE) / TAU;
    let resonances =
        roots(&predictor(window)?).into_iter().filter(|root| -2.0 * root.length().ln() * to_hertz < MAX_BANDWIDTH);
    let mut found: Vec<f32> = resonances
        .map(|root| (root.to_angle() * to_hertz) as f32)
        .filter(|hertz| (200.0..3800.0).contains(hertz))
        .collect();
    found.sort_by(f32::total_cmp);
    match found[..] {
        // No mouth has three so low: the first is a harmonic of a high voice.
        [_, first, second, ..] if second < 1900.0 => Some(Vec2::new(first, second)),
        [first, second, ..] => Some(Vec2::new(first, second)),
        _ => None,
    }
}

/// The coefficients of the prediction polynomial, from its highest power, by Levinson's recursion.
fn predictor(window: &[f32]) -> Option<[f64; ORDER + 1]> {
    let hamming = |index: usize| 0.54 - 0.46 * (2.0 * PI * index as f64 / (window.len() - 2) as f64).cos();
    // The difference takes off the voice's own fall with frequency.
    let shaped: Vec<f64> = window
        .windows(2)
        .enumerate()
        .map(|(index, pair)| f64::from(pair[1] - 0.94 * pair[0]) * hamming(index))
        .collect();
    let correlation: [f64; ORDER + 1] =
        std::array::from_fn(|lag| shaped.iter().zip(&shaped[lag..]).map(|(a, b)| a * b).sum());
    let mut coefficients = [0.0; ORDER + 1];
    coefficients[0] = 1.0;
    let mut error = correlation[0] * 1.00001;
    for order in 1..=ORDER {
        if error <= 0.0 {
            return None;
        }
        let reflection = -(0..order).map(|index| coefficients[index] * correlation[order - index]).sum::<f64>() / error;
        let before = coefficients;
        for index in 1..=order {
            coefficients[index] += reflection * before[order - index];
        }
        error *= 1.0 - reflection * reflection;
    }
    Some(coefficients)
}

/// A polynomial's roots, by Durand and Kerner's method. A complex number is a vector whose `rotate` multiplies.
fn roots(polynomial: &[f64; ORDER + 1]) -> [DVec2; ORDER] {
    let mut roots: [DVec2; ORDER] =
        std::array::from_fn(|index| DVec2::from_angle(0.3 + TAU * index as f64 / ORDER as f64) * 0.9);
    for _ in 0..40 {
        let mut largest_step_squared: f64 = 0.0;
        for index in 0..ORDER {
            let root = roots[index];
            let value =
                polynomial.iter().fold(DVec2::ZERO, |sum, &coefficient| sum.rotate(root) + DVec2::X * coefficient);
            let others = (0..ORDER)
                .filter(|&other| other != index)
                .fold(DVec2::X, |product, other| product.rotate(root - roots[other]));
            let step = value.rotate(others.with_y(-others.y)) / others.length_squared().max(1e-30);
            roots[index] = root - step;
            largest_step_squared = largest_step_squared.max(step.length_squared());
        }
        if largest_step_squared < 1e-8 {
            break;
        }
    }
    roots
}
