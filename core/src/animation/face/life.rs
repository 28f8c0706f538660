//! Blinks and eye darts. Each hashes a seed and a slot of time, so any instant can be asked for alone.

use glam::Vec2;

/// Seconds to shut, to stay shut, and to open.
const BLINK: [f32; 3] = [0.06, 0.05, 0.13];
pub(crate) const BLINK_SECONDS: f32 = BLINK[0] + BLINK[1] + BLINK[2];
/// Seconds. No scene opens on a blink.
const EYES_OPEN_FOR: f64 = 0.3;
/// The share of blinks that are followed at once by another.
const DOUBLES: f64 = 0.12;
/// Seconds between darts, on average, and that one takes.
const DART: (f64, f64) = (0.9, 0.04);
/// Degrees of gaze.
const DART_REACH: Vec2 = Vec2::new(26.0, 12.0);

fn chances(seed: u64, slot: f64) -> fastrand::Rng {
    fastrand::Rng::with_seed(
        fastrand::Rng::with_seed(seed).u64(..) ^ (slot as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
    )
}

/// How far the eyes are shut, so many seconds after a blink began.
pub(crate) fn blink_shape(seconds: f32) -> f32 {
    crate::document::Ease::Smooth.apply((seconds / BLINK[0]).min((BLINK_SECONDS - seconds) / BLINK[2]).clamp(0.0, 1.0))
}

/// There is one blink somewhere in each slot of time.
pub(super) fn blink(seed: u64, per_minute: f32, seconds: f64) -> f32 {
    if per_minute <= 0.0 {
        return 0.0;
    }
    let length = 60.0 / f64::from(per_minute);
    let (slot, mut rng) = ((seconds / length).floor(), chances(seed, (seconds / length).floor()));
    let start = slot * length + rng.f64() * (length - 3.0 * f64::from(BLINK_SECONDS));
    let second = (rng.f64() < DOUBLES).then_some(start + 1.2 * f64::from(BLINK_SECONDS));
    [start]
        .into_iter()
        .chain(second)
        .filter(|start| *start >= EYES_OPEN_FOR)
        .map(|start| blink_shape((seconds - start) as f32))
        .sum()
}

/// At full strength. The eyes jump, and then rest; half of the time they rest on their true target.
pub(super) fn dart(seed: u64, seconds: f64) -> Vec2 {
    let jump = |slot: f64| {
        let mut rng = chances(!seed, slot);
        let (start, place) = ((slot + 0.8 * rng.f64()) * DART.0, Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0);
        (start, place * DART_REACH * f32::from(rng.bool()))
    };
    let slot = (seconds / DART.0).floor();
    let ((_, from), (start, to)) = (jump(slot - 1.0), jump(slot));
    from.lerp(to, ((seconds - start) / DART.1).clamp(0.0, 1.0) as f32)
}
