//! Hair in pointed locks, in the head's space.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use koma_generator::smoothstep;

use crate::atlas::{Canvas, Paint};
use crate::curve::{flowing, place_of, point, squircle};
use crate::figure::Figure;
use crate::surface::{Facing, Skin, Vertex};

/// The outline that locks lie on, from the crown down: heights, and distances from the head's axis.
pub(crate) type Outline = [[f32; 2]];

/// Over the forehead.
pub(crate) const FRINGE: &Outline =
    &[[1.13, 0.0], [1.04, 0.45], [0.78, 0.81], [0.4, 1.02], [0.0, 1.06], [-0.4, 1.01], [-0.8, 0.96]];

/// A lock that lies on an outline: degrees round from the front at its root and at its tip, half its width in degrees,
/// the height of its tip, how far it lies over its neighbours, and how far its tip flicks out.
pub(crate) type Lock = [f32; 6];

fn on_outline(outline: &Outline, degrees: f32, along: f32, lift: f32) -> Vec3 {
    let ([height, reach], [x, z]) = (flowing(outline, along), squircle(degrees.to_radians(), 2.15));
    let place = Vec3::new(x * reach, height, z * reach - 0.03);
    place + place.with_y(height.max(0.0)).normalize_or_zero() * lift
}

/// Half of the way round a lock is its top, and the rest its underside.
fn uv(around: f32, along: f32) -> Vec2 {
    Vec2::new(around, along)
}

impl Figure {
    /// Fills the gaps between locks, down to a height at the back and to the hairline in front.
    pub(crate) fn scalp(&mut self, outline: &Outline, nape: f32) {
        let (build, head) = (self.build, self.follows("head"));
        self.hair.grid([32, 10], Facing::Outwards, |around, down| {
            let degrees = 360.0 * around - 180.0;
            let end = place_of(outline, 0.42.lerp(nape, smoothstep(55.0, 110.0, degrees.abs())));
            let place = on_outline(outline, degrees, down * end, -0.035 - 0.1 * smoothstep(0.8, 1.0, down));
            Vertex::new(build.on_head(place), uv(if down < 0.45 { 0.25 } else { 0.75 }, 0.1), head.clone())
        });
    }

    pub(crate) fn locks(&mut self, outline: &Outline, stiffness: f32, locks: impl IntoIterator<Item = Lock>) {
        let build = self.build;
        for [from, to, width, tip, lift, flick] in locks {
            let end = place_of(outline, tip);
            // The point is about as long on a short lock as on a long one.
            let widest = place_of(outline, (tip + 0.035 * width + 0.3).min(0.75)) / end;
            let taper = |along: f32| 1.0 - ((along - widest) / (1.0 - widest)).max(0.0).powf(2.1);
            let at = |across: f32, along: f32, rise: f32| {
                let degrees = from.lerp(to, along.powi(3)) + across * width * taper(along);
                let lift = (lift + rise * taper(along)) * smoothstep(0.0, 0.45, along)
                    + flick * smoothstep(0.5, 1.3, along).powi(2) * 2.0;
                on_outline(outline, degrees, along * end, lift)
            };
            let skin = self.swing(
                "head",
                &|along| build.on_head(at(0.0, along, 0.0)),
                place_of(outline, 0.45) / end,
                if tip < -0.7 { 2 } else { 1 },
                stiffness,
            );
            self.hair.grid([8, 14], Facing::Outwards, |around, down| {
                let (ring, along) = (Vec2::from_angle(around * TAU), 1.0 - (1.0 - down).powf(1.3));
                Vertex::new(
                    build.on_head(at(ring.x, along, ring.y * if ring.y > 0.0 { 0.06 } else { 0.025 })),
                    uv(around, along),
                    skin(along),
                )
            });
            if to.abs() < 75.0 {
                self.fringe.push(
                    (8..=24)
                        .map(|step| {
                            [-1.0, 1.0].map(|edge| at(edge, step as f32 / 24.0, 0.0).xy() * Vec2::new(0.93, 1.0))
                        })
                        .collect(),
                );
            }
        }
    }

    /// Rows as [`crate::surface::Surface::strand`] takes them, from the head's space to the model's.
    pub(crate) fn on_head(&self, rows: &[[f32; 5]], sign: f32) -> Vec<[f32; 5]> {
        let row = |&[x, y, z, width, thickness]: &[f32; 5]| {
            let place = self.build.on_head(Vec3::new(x * sign, y, z));
            [place.x, place.y, place.z, width * self.build.head, thickness * self.build.head]
        };
        rows.iter().map(row).collect()
    }

    /// Locks that stand free of the head, and swing together along the first of them.
    pub(crate) fn tress(
        &mut self,
        locks: &[&[[f32; 5]]],
        sign: f32,
        broad_side: Vec3,
        (joints, stiffness): (usize, f32),
    ) {
        let (lead, head) = (self.on_head(locks[0], sign), self.follows("head"));
        let swing =
            (joints > 0).then(|| self.swing("head", &|along| point(&flowing(&lead, along)), 0.2, joints, stiffness));
        let skin = |along: f32| -> Skin { swing.as_ref().map_or_else(|| head.clone(), |swing| swing(along)) };
        for rows in locks {
            let (rows, share) = (self.on_head(rows, sign), (rows.len() - 1) as f32 / (lead.len() - 1) as f32);
            let steps = [8, 4 * (rows.len() - 1)];
            // It is seen from all sides, so both halves are drawn as a lock's top.
            let dress = |around: f32, along: f32| (uv(0.5 - (around - 0.5).abs(), along), skin(along * share));
            self.hair.strand(&rows, broad_side.with_x(broad_side.x * sign), steps, dress);
        }
    }

    /// A lock's colours from root to tip, with strands drawn near its point and a highlight broken into streaks.
    pub(crate) fn hair_texture(&self) -> Canvas {
        let [root, tip] = self.looks.hair;
        Canvas::painted(256, |uv| {
            let (across, along) = (uv.x * 4.0 - 1.0, uv.y);
            let strand = |at: f32, from: f32, to: f32| {
                (across - at).abs() < 0.022 * (((along - from) / (to - from)).clamp(0.0, 1.0) * PI).sin() - 1e-4
            };
            let paint = Paint::flat(root)
                .mixed(tip, smoothstep(0.35, 1.0, along))
                .shaded(across > 1.0 || along < self.looks.hat_shadow * (1.1 - 0.1 * across.abs()));
            let is_edge = (across.abs() - 1.0).abs() < 0.07 * smoothstep(0.3, 0.6, along) || across > 2.93;
            Paint { matt: smoothstep(0.55, 0.7, across.abs()), ink: 0.45 * f32::from(strand(0.3, 0.5, 0.95)), ..paint }
                .inked(is_edge && along > 0.3)
        })
    }
}

/// A lock, and its twin on the other side.
pub(crate) fn pair([from, to, width, tip, lift, flick]: Lock) -> [Lock; 2] {
    [1.0, -1.0].map(|sign| [from * sign, to * sign, width, tip, lift, flick])
}
