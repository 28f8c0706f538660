//! Boulders, as balls with flats knocked off them.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use koma_generator::{linear, smoothstep};

use crate::model::{Model, on_circle};
use crate::noise::{fractal_noise, hash};
use crate::paint::{Paint, SurfacePoint};
use crate::patterns::{toned, washes};

const ROCK: Paint = Paint::detailed("Rock", 0xb2b6bc, mossy);

/// A prop's flats are paler towards its top.
const FLAT_TONES: [u32; 4] = [0x9c9ea8, 0xb0b2b6, 0xc6c6c0, 0xc6c6c0];

fn mossy(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let moss = smoothstep(0.92, 1.0, surface.normal.y + 0.7 * fractal_noise(surface.position * 4.0));
    let facet = 0.4 * surface.normal.dot(vec3(0.6, 0.7, 0.0)) + 0.2 * hash(surface.seed, 0, 0) - 0.25;
    toned(color, facet + 0.16 * washes(surface.position * vec3(3.0, 7.0, 3.0))).lerp(linear(0xa4c066), moss * 0.85)
}

/// The part of a convex polygon where a linear function is below zero.
fn clipped(polygon: &[Vec2], excess: impl Fn(Vec2) -> f32) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let before = excess(from);
        let after = excess(to);
        if before < 0.0 {
            kept.push(from);
        }
        if (before < 0.0) != (after < 0.0) {
            kept.push(from.lerp(to, before / (before - after)));
        }
    }
    kept
}

/// Adds a boulder whose flat underside is at `place`.
pub(crate) fn boulder(model: &mut Model, place: Vec3, radii: Vec3) {
    const FLATS: usize = 20;
    const UNDERSIDE: f32 = 0.3;
    let mut planes = vec![(Vec3::NEG_Y, UNDERSIDE)];
    for index in 0..FLATS {
        let height = 0.97 - 1.15 * index as f32 / FLATS as f32;
        let out =
            on_circle(index as f32 * 0.618, (1.0 - height * height).sqrt(), height) + model.random_direction() * 0.2;
        planes.push((out.normalize(), model.random_between(0.68, 0.88)));
    }
    let placement = Affine3A::from_translation(place + Vec3::Y * UNDERSIDE * radii) * Affine3A::from_scale(radii);
    model.placed(placement, |model| {
        for &(normal, depth) in &planes {
            let right = normal.any_orthonormal_vector();
            let point = |in_plane: Vec2| normal * depth + right * in_plane.x + normal.cross(right) * in_plane.y;
            let mut outline = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| corner * 4.0).to_vec();
            for (other, depth) in planes.iter().filter(|(other, _)| *other != normal) {
                outline = clipped(&outline, |in_plane| point(in_plane).dot(*other) - depth);
            }
            if let Some((low, high)) =
                outline.iter().copied().reduce(Vec2::min).zip(outline.iter().copied().reduce(Vec2::max))
            {
                let paint = if model.is_prop { ROCK.colored(FLAT_TONES[(normal.y * 3.0) as usize]) } else { ROCK };
                let flat = model.surface(paint, [1, 1], |u, v| point(low + (high - low) * vec2(u, v)));
                flat.trim(outline.iter().map(|corner| (*corner - low) / (high - low)));
            }
        }
    });
}

pub(crate) fn rock(model: &mut Model) {
    boulder(model, Vec3::ZERO, vec3(0.55, 0.5, 0.48));
    boulder(model, vec3(0.46, 0.0, 0.26), vec3(0.22, 0.2, 0.2));
}
