//! Numbers that change with time.

use std::f32::consts::TAU;

/// A smooth curve through keys of time and value, which are in order. It never overshoots them, so equal neighbours
/// hold still, and it is at rest at both ends.
pub(crate) fn spline(keys: &[(f32, f32)], time: f32) -> f32 {
    let next = keys.partition_point(|key| key.0 <= time);
    if next == 0 || next == keys.len() {
        return keys[next.saturating_sub(1)].1;
    }
    let slope = |from: usize| (keys[from + 1].1 - keys[from].1) / (keys[from + 1].0 - keys[from].0);
    let tangent = |at: usize| {
        if at == 0 || at + 1 == keys.len() || slope(at - 1) * slope(at) <= 0.0 {
            return 0.0;
        }
        2.0 * slope(at - 1) * slope(at) / (slope(at - 1) + slope(at))
    };
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    let share = (time - start) / (end - start);
    let bend = tangent(next - 1) * (1.0 - share) - tangent(next) * share;
    from + (to - from) * share * share * (3.0 - 2.0 * share) + bend * share * (1.0 - share) * (end - start)
}

/// A cosine of period one, whose crest is at `peak`.
pub(crate) fn wave(phase: f32, peak: f32) -> f32 {
    ((phase - peak) * TAU).cos()
}

/// Stresses as in speech, given as time and strength: a rise, a quick drop that peaks at the time, and a recovery.
pub(crate) fn beats(stresses: &[(f32, f32)], time: f32) -> f32 {
    const SHAPE: [(f32, f32); 4] = [(-0.32, 0.0), (-0.15, -0.5), (0.0, 1.0), (0.34, 0.0)];
    stresses.iter().map(|(at, strength)| strength * spline(&SHAPE, time - at)).sum()
}

/// The height of a thrown thing, from zero at both times to one between them.
pub(crate) fn flight(from: f32, to: f32, time: f32) -> f32 {
    let share = ((time - from) / (to - from)).clamp(0.0, 1.0);
    4.0 * share * (1.0 - share)
}
