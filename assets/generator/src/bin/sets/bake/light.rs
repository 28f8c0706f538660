//! A painter's light: warm and nearly flat where it falls, violet where it does not. Colours are linear.

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use koma_generator::{linear, smoothstep};

use super::bvh::Bvh;
use crate::model::on_circle;
use crate::noise::{fractal_noise, hash};
use crate::paint::SurfacePoint;

/// The direction towards the engine's noon sun.
pub(crate) const SUN: Vec3 = vec3(0.49, 0.48, 0.73);

/// Metres from a surface at which rays start, so that it does not shade itself.
const CLEARANCE: f32 = 0.012;

pub(crate) struct Lamp {
    pub(crate) position: Vec3,
    pub(crate) color: Vec3,
    /// The metres at which its light has halved.
    pub(crate) reach: f32,
}

/// An ellipse on the ground, in X and Z.
pub(crate) struct CloudShadow {
    pub(crate) center: Vec2,
    pub(crate) radii: Vec2,
}

pub(crate) enum Lighting {
    Sun {
        /// Haze hides about two thirds of what is this many metres from the origin.
        visibility: f32,
        cloud_shadows: &'static [CloudShadow],
    },
    Lamps(Vec<Lamp>),
}

pub(crate) fn hazed(color: Vec3, amount: f32) -> Vec3 {
    color.lerp(linear(0xb4d0ec), amount)
}

/// One of `count` directions spread evenly over a sphere, in a spiral that is turned differently at each place.
fn scattered(place: Vec3, index: usize, count: usize) -> Vec3 {
    let [x, y, z] = (place * 500.0).as_ivec3().to_array();
    let height = 1.0 - 2.0 * (index as f32 + hash(z, x, y)) / count as f32;
    on_circle(index as f32 * 0.618 + hash(x, y, z), (1.0 - height * height).max(0.0).sqrt(), height)
}

fn visibility_of(rays: usize, is_clear: impl Fn(usize) -> bool) -> f32 {
    (0..rays).filter(|&index| is_clear(index)).count() as f32 / rays as f32
}

/// The fraction of sunlight that the clouds let through to a place.
fn past_clouds(shadows: &[CloudShadow], place: Vec3) -> f32 {
    let ground = place - SUN * place.y / SUN.y;
    let outside =
        shadows.iter().map(|shadow| ((ground.xz() - shadow.center) / shadow.radii).length()).fold(9.0, f32::min);
    0.2 + 0.8 * smoothstep(0.88, 1.05, outside + 0.3 * fractal_noise(ground * 0.45))
}

impl Lighting {
    /// The light straight from the sun or the lamps. One ray gives hard shadows, and more give soft ones.
    pub(super) fn direct(&self, bvh: &Bvh, surface: &SurfacePoint, rays: usize) -> Vec3 {
        let from = surface.position + surface.normal * CLEARANCE;
        let jitter = |index| if rays == 1 { Vec3::ZERO } else { scattered(from, index, rays) };
        match self {
            Self::Sun { cloud_shadows, .. } => {
                let facing = surface.normal.dot(SUN);
                if facing <= 0.0 {
                    return Vec3::ZERO;
                }
                let seen = visibility_of(rays, |index| !bvh.is_blocked(from, SUN + jitter(index) * 0.012, 50.0));
                let seen = seen * past_clouds(cloud_shadows, from);
                // The edge of a shadow is warmer than its middle.
                let seen = vec3(seen.powf(0.75), seen, seen.powf(1.2));
                vec3(0.66, 0.54, 0.22) * seen * smoothstep(0.0, 0.25, facing) * (0.84 + 0.24 * facing)
            }
            Self::Lamps(lamps) => {
                let light_of = |lamp: &Lamp| {
                    let (heading, distance) = (lamp.position - from).normalize_and_length();
                    let facing = surface.normal.dot(heading);
                    let falloff = 1.0 / (1.0 + (distance / lamp.reach).powf(3.0));
                    let strength = smoothstep(-0.05, 0.2, facing) * (0.55 + 0.45 * facing) * falloff;
                    let strength = strength - 0.015;
                    if strength <= 0.0 {
                        return Vec3::ZERO;
                    }
                    // Rays stop short of a lamp's own housing.
                    let is_clear =
                        |index| !bvh.is_blocked(from, heading + jitter(index) * 0.09 / distance, distance - 0.36);
                    lamp.color * strength * visibility_of(rays, is_clear)
                };
                lamps.iter().map(light_of).sum()
            }
        }
    }

    /// The light from the sky and from what is around.
    pub(super) fn ambient(&self, bvh: &Bvh, surface: &SurfacePoint, rays: usize) -> Vec3 {
        let from = surface.position + surface.normal * CLEARANCE;
        let (reach, above, below, enclosed) = match self {
            Self::Sun { .. } => (1.3, vec3(0.41, 0.48, 0.78), vec3(0.58, 0.52, 0.6), vec3(0.22, 0.22, 0.4)),
            Self::Lamps(_) => (0.8, vec3(0.27, 0.24, 0.4), vec3(0.3, 0.23, 0.32), vec3(0.05, 0.045, 0.12)),
        };
        let open = visibility_of(rays, |index| {
            !bvh.is_blocked(from, (surface.normal * 1.02 + scattered(from, index, rays)).normalize(), reach)
        });
        // Sunlit ground and walls brighten what has its back to the sun.
        let bounce = match self {
            Self::Sun { .. } => vec3(0.29, 0.25, 0.2) * smoothstep(0.1, -0.6, surface.normal.dot(SUN)),
            Self::Lamps(_) => Vec3::ZERO,
        };
        enclosed.lerp(below.lerp(above, 0.5 + 0.5 * surface.normal.y) + bounce, open)
    }

    /// The colour that is seen, given the sum of the two lights.
    pub(super) fn final_color(&self, paint: Vec3, light: Vec3, position: Vec3) -> Vec3 {
        match self {
            Self::Sun { visibility, .. } => {
                // A veil of blue keeps shade from turning muddy on greens and browns.
                let greenness = (paint.y - paint.x).max(0.0);
                let veil =
                    (vec3(0.004, 0.012, 0.03) + vec3(0.0, 0.13, 0.12) * greenness) * smoothstep(0.9, 0.4, light.x);
                hazed(paint * light + veil, 1.0 - (-(position.length() - 10.0).max(0.0) / visibility).exp())
            }
            Self::Lamps(lamps) => {
                let glow =
                    |lamp: &Lamp| lamp.color * 0.06 / (1.0 + lamp.position.distance_squared(position) * 2.0).powf(1.4);
                let color = paint * light + vec3(0.007, 0.007, 0.018) + lamps.iter().map(glow).sum::<Vec3>();
                // Highlights roll off instead of clipping.
                color.map(|channel| if channel < 0.6 { channel } else { 1.0 - 0.4 * ((0.6 - channel) / 0.4).exp() })
            }
        }
    }
}
