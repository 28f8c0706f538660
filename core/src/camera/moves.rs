//! What pans, pushes and shakes do to a camera.

use glam::{EulerRot, Quat, Vec3};

use crate::document::{Camera, Ease, Moves};

/// The share of the picture's longer side that a full shake moves it by.
const SHAKE: f32 = 0.04;

/// Smooth noise from minus one to one, with a new value at each whole number.
fn noise(seed: u64, at: f64) -> f32 {
    let knot = |slot: f64| {
        fastrand::Rng::with_seed(seed ^ (slot as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32() * 2.0 - 1.0
    };
    let from = knot(at.floor());
    let to = knot(at.floor() + 1.0);
    from + (to - from) * Ease::Smooth.apply((at - at.floor()) as f32)
}

/// The camera after its moves. A shake is the same for the same seed and time.
pub(crate) fn apply_moves(moves: &Moves, camera: &Camera, seed: u64, seconds: f64) -> Camera {
    if *moves == Moves::default() {
        return camera.clone();
    }

    let offset = camera.position - camera.target;
    let lens = camera.lens * moves.zoom;
    let position = camera.target + Quat::from_rotation_y(moves.orbit.to_radians()) * offset * (1.0 - moves.push);
    let shake = |axis: u64| moves.shake * noise(seed.wrapping_add(axis << 40), seconds * f64::from(moves.shake_speed));
    // Radians that a full shake turns the camera by. The lens is in millimetres, on film that is 36 wide.
    let reach = SHAKE * 36.0 / lens;
    let back = (position - camera.target).normalize_or(Vec3::Z);
    let heading = back.x.atan2(back.z) - moves.pan.to_radians() + reach * shake(0);
    let pitch = (moves.tilt.to_radians() - back.y.clamp(-1.0, 1.0).asin() + reach * shake(1)).clamp(-1.57, 1.57);
    let forwards = Quat::from_euler(EulerRot::YXZ, heading, pitch, 0.0) * Vec3::NEG_Z;
    Camera {
        position,
        target: position + forwards * position.distance(camera.target),
        roll: camera.roll + 1.5 * shake(2),
        lens,
    }
}
