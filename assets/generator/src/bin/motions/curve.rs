//! Numbers that change with time.

use std::f32::consts::TAU;

/// A smooth curve through keys of time and value, which are in order. It never overshoots them, so equal neighbours
/// hold still, and it is at rest at both ends.
pub(crate) fn spline(keys: &[(f32, f32)], time: f32) -> f32 {
    let next = keys.partition_point(|&(key_time, _)| key_time <= time);
    if next == 0 || next == keys.len() {
        let (_, value) = keys[next.saturating_sub(1)];
        return value;
    }
    let slope = |index: usize| {
        let (start, from) = keys[index];
        let (end, to) = keys[index + 1];
        (to - from) / (end - start)
    };
    let tangent = |index: usize| {
        if index == 0 || index + 1 == keys.len() || slope(index - 1) * slope(index) <= 0.0 {
            return 0.0;
        }
        2.0 * slope(index - 1) * slope(index) / (slope(index - 1) + slope(index))
    };
    let (start, from) = keys[next - 1];
    let (end, to) = keys[next];
    let fraction = (time - start) / (end - start);
    let bend = tangent(next - 1) * (1.0 - fraction) - tangent(next) * fraction;
    from + (to - from) * fraction * fraction * (3.0 - 2.0 * fraction)
        + bend * fraction * (1.0 - fraction) * (end - start)
}

/// A cosine of period one, whose crest is at `peak`.
pub(crate) fn wave(phase: f32, peak: f32) -> f32 {
    ((phase - peak) * TAU).cos()
}

/// Stresses as in speech, given as time and strength: a rise, a quick drop that peaks at the time, and a recovery.
pub(crate) fn beats(stresses: &[(f32, f32)], time: f32) -> f32 {
    const SHAPE: [(f32, f32); 4] = [(-0.32, 0.0), (-0.15, -0.5), (0.0, 1.0), (0.34, 0.0)];
    stresses.iter().map(|(peak, strength)| strength * spline(&SHAPE, time - peak)).sum()
}

/// The height of a thrown thing, from zero at both times to one between them.
pub(crate) fn parabola(from: f32, to: f32, time: f32) -> f32 {
    let fraction = ((time - from) / (to - from)).clamp(0.0, 1.0);
    4.0 * fraction * (1.0 - fraction)
}
