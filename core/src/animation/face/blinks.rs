//! Blinks and eye darts. Each hashes a seed and a slot of time, so any instant can be asked for alone.

use glam::Vec2;

/// The seconds that a blink takes to shut, to stay shut, and to open.
const SHUTTING_SECONDS: f32 = 0.06;
const SHUT_SECONDS: f32 = 0.05;
const OPENING_SECONDS: f32 = 0.13;
pub(crate) const BLINK_SECONDS: f32 = SHUTTING_SECONDS + SHUT_SECONDS + OPENING_SECONDS;
/// No blink starts within these first seconds, so that no scene opens on one.
const EYES_OPEN_FOR: f64 = 0.3;
/// The share of blinks that are followed at once by another.
const DOUBLES: f64 = 0.12;
/// Seconds between darts, on average, and that one takes.
const DART_INTERVAL: f64 = 0.9;
const DART_SECONDS: f64 = 0.04;
/// The farthest that a dart goes to the side and up or down, in degrees of gaze.
const DART_REACH: Vec2 = Vec2::new(26.0, 12.0);

fn slot_rng(seed: u64, slot: f64) -> fastrand::Rng {
    fastrand::Rng::with_seed(
        fastrand::Rng::with_seed(seed).u64(..) ^ (slot as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
    )
}

/// How far the eyes are shut, so many seconds after a blink began.
pub(crate) fn blink_shape(seconds: f32) -> f32 {
    crate::document::Ease::Smooth
        .apply((seconds / SHUTTING_SECONDS).min((BLINK_SECONDS - seconds) / OPENING_SECONDS).clamp(0.0, 1.0))
}

/// How far the eyes are shut at a time. There is one blink somewhere in each slot of time.
pub(super) fn blink(seed: u64, per_minute: f32, seconds: f64) -> f32 {
    if per_minute <= 0.0 {
        return 0.0;
    }
    let length = 60.0 / f64::from(per_minute);
    let slot = (seconds / length).floor();
    let mut rng = slot_rng(seed, slot);
    let start = slot * length + rng.f64() * (length - 3.0 * f64::from(BLINK_SECONDS));
    let second = (rng.f64() < DOUBLES).then_some(start + 1.2 * f64::from(BLINK_SECONDS));
    [start]
        .into_iter()
        .chain(second)
        .filter(|start| *start >= EYES_OPEN_FOR)
        .map(|start| blink_shape((seconds - start) as f32))
        .sum()
}

/// The eyes' dart at a time, at full strength. They jump, and then rest; half of the time they rest on their true
/// target.
pub(super) fn dart(seed: u64, seconds: f64) -> Vec2 {
    let jump = |slot: f64| {
        let mut rng = slot_rng(!seed, slot);
        let start = (slot + 0.8 * rng.f64()) * DART_INTERVAL;
        let place = Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0;
        (start, place * DART_REACH * f32::from(rng.bool()))
    };
    let slot = (seconds / DART_INTERVAL).floor();
    let (_, from) = jump(slot - 1.0);
    let (start, to) = jump(slot);
    from.lerp(to, ((seconds - start) / DART_SECONDS).clamp(0.0, 1.0) as f32)
}
