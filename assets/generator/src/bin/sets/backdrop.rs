//! Rings of hills and mountains that hide the horizon, each paler and bluer than the last.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use koma_generator::{linear, smoothstep};

use crate::bake::hazed;
use crate::model::{Model, on_circle};
use crate::noise::{fractal_noise, noise, voronoi};
use crate::paint::{Paint, Pattern, Shading, SurfacePoint};
use crate::patterns::{toned, washes};

/// The middle of the lake, in X and Z.
const LAKE: Vec2 = vec2(24.0, -186.0);

/// A level circle about the origin.
struct Ring {
    radius: f32,
    height: f32,
}

pub(crate) struct HillRange {
    foot: Ring,
    /// The crest, at its mean height.
    crest: Ring,
    /// How far the crest rises and falls.
    relief: f32,
    has_peaks: bool,
    color: u32,
    pattern: Pattern,
}

pub(crate) const VALLEY: HillRange = HillRange {
    foot: Ring { radius: 36.0, height: -15.0 },
    crest: Ring { radius: 150.0, height: -7.0 },
    relief: 5.0,
    has_peaks: false,
    color: 0x9cc46a,
    pattern: fields,
};
pub(crate) const DOWNS: HillRange = HillRange {
    foot: Ring { radius: 135.0, height: -16.0 },
    crest: Ring { radius: 240.0, height: -1.0 },
    relief: 9.0,
    has_peaks: false,
    color: 0x88b872,
    pattern: fields,
};
pub(crate) const FOOTHILLS: HillRange = HillRange {
    foot: Ring { radius: 225.0, height: -14.0 },
    crest: Ring { radius: 330.0, height: 11.0 },
    relief: 13.0,
    has_peaks: false,
    color: 0x6fa5a6,
    pattern: woods,
};
pub(crate) const MOUNTAINS: HillRange = HillRange {
    foot: Ring { radius: 320.0, height: -10.0 },
    crest: Ring { radius: 440.0, height: 33.0 },
    relief: 27.0,
    has_peaks: true,
    color: 0x93b2dc,
    pattern: crags,
};

/// Ridged noise, from one on a sharp ridge down to about -1.
fn ridges(place: Vec3) -> f32 {
    1.0 - 1.9 * noise(place).abs() - 0.7 * noise(place * 2.7 + 3.0).abs() - 0.25 * noise(place * 7.0).abs()
}

fn fields(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let place = surface.position;
    let field = voronoi(place.xz() / 24.0 + 0.2 * noise(place / 15.0));
    let crop =
        toned(color, 0.5 * (field.random - 0.5)).lerp(linear(0xdcd486), 0.75 * smoothstep(0.74, 0.76, field.random));
    let crowns = noise(place / 1.3);
    let hedge = smoothstep(0.045, 0.025, field.edge + 0.025 * crowns);
    let wood = smoothstep(0.22, 0.26, fractal_noise(place / 30.0) + 0.07 * crowns);
    let land = crop.lerp(toned(linear(0x4f8c62), 0.35 * crowns), wood.max(hedge * 0.7));
    let shore = ((place.xz() - LAKE) / vec2(30.0, 13.0)).length() + 0.4 * fractal_noise(place / 14.0);
    let water = toned(linear(0x9cd4f4), 0.3 * washes(place / vec3(14.0, 9.0, 2.5)));
    let land = land.lerp(linear(0xe4e4bc), smoothstep(1.08, 1.04, shore)).lerp(water, smoothstep(1.0, 0.97, shore));
    let cloud_shadow = smoothstep(0.1, 0.3, fractal_noise(place / 70.0 + 4.0));
    hazed(land * Vec3::ONE.lerp(vec3(0.62, 0.72, 0.95), cloud_shadow), 1.0 - (-(place.length() - 30.0) / 400.0).exp())
}

fn woods(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let mist = smoothstep(0.95, 0.3, surface.along.y / surface.size.y);
    hazed(toned(color, 0.22 * washes(surface.position / vec3(22.0, 9.0, 22.0))), 0.28 + 0.5 * mist)
}

fn crags(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let place = surface.position;
    let spurs = |place: Vec3| ridges((place + 7.0 * fractal_noise(place / 16.0)) / vec3(50.0, 90.0, 50.0));
    let sunwards = place.cross(Vec3::Y).normalize();
    let lit = smoothstep(-0.01, 0.015, spurs(place - sunwards) - spurs(place + sunwards));
    let snow = smoothstep(40.0, 41.5, place.y - 7.0 * spurs(place) + 6.0 * fractal_noise(place / 6.0));
    let rock = (color * vec3(0.76, 0.8, 0.92)).lerp(color * vec3(1.14, 1.1, 1.0), lit);
    rock.lerp(linear(0xbccdf0).lerp(linear(0xfbf8f4), lit), snow).lerp(linear(0xc8dff2), smoothstep(36.0, 2.0, place.y))
}

impl HillRange {
    /// The ground some turns round from +Z, and a fraction of the way from the foot to the crest.
    pub(crate) fn point(&self, turns: f32, rise: f32) -> Vec3 {
        let place = on_circle(turns, if self.has_peaks { 4.6 } else { 4.0 }, self.crest.radius);
        // The highest mountain stands just right of the usual view's middle.
        let summit = (1.0 - (turns.fract() - 0.476).abs() / 0.02).max(0.0);
        let swell = if self.has_peaks {
            ridges(place) * (0.85 - 0.4 * summit) + summit
        } else {
            fractal_noise(place) + 0.015 * noise(place * 40.0)
        };
        let climb = if self.has_peaks { rise } else { rise * (1.5 - 0.5 * rise) };
        let height = self.foot.height + (self.crest.height + self.relief * swell - self.foot.height) * climb;
        on_circle(turns, self.foot.radius + (self.crest.radius - self.foot.radius) * rise, height)
    }

    pub(crate) fn build(&self, model: &mut Model) {
        const SECTORS: usize = 6;
        let paint = Paint::detailed("Distance", self.color, self.pattern).with_shading(Shading::Backdrop);
        for sector in 0..SECTORS {
            // The sector at -Z is in the usual view.
            let detail = if sector == SECTORS / 2 { 2 } else { 1 };
            let cells = if self.has_peaks { [48 * detail, 1] } else { [20 * detail, 2] };
            let turns = |u: f32| (sector as f32 + 1.0 - u + SECTORS as f32 - 0.5) / SECTORS as f32;
            model.surface(paint, cells, |u, v| self.point(turns(u), v)).texels = Some([760 * detail, 130 * detail]);
        }
    }
}
