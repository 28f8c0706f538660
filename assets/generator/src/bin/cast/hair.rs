//! Hair in pointed locks, in the head's space.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use koma_generator::smoothstep;

use crate::atlas::{Texel, ToonTexture};
use crate::character::Character;
use crate::curve::{catmull_rom, parameter_at, point, squircle};
use crate::mesh::{Facing, Vertex, Weights};

/// The outline that locks lie on, from the crown down: heights, and distances from the head's axis.
pub(crate) type Outline = [[f32; 2]];

/// The outline over the forehead.
pub(crate) const FRINGE: &Outline =
    &[[1.13, 0.0], [1.04, 0.45], [0.78, 0.81], [0.4, 1.02], [0.0, 1.06], [-0.4, 1.01], [-0.8, 0.96]];

/// A lock that lies on an outline: degrees round from the front at its root and at its tip, half its width in degrees,
/// the height of its tip, how far it lies over its neighbours, and how far its tip flicks out.
pub(crate) type Lock = [f32; 6];

/// The chain of spring bones in a free lock.
pub(crate) struct HairSpring {
    pub(crate) joints: usize,
    pub(crate) stiffness: f32,
}

fn on_outline(outline: &Outline, degrees: f32, along: f32, lift: f32) -> Vec3 {
    let [height, reach] = catmull_rom(outline, along);
    let [x, z] = squircle(degrees.to_radians(), 2.15);
    let place = Vec3::new(x * reach, height, z * reach - 0.03);
    place + place.with_y(height.max(0.0)).normalize_or_zero() * lift
}

/// Half of the way round a lock is its top, and the rest its underside.
fn uv(around: f32, along: f32) -> Vec2 {
    Vec2::new(around, along)
}

impl Character {
    /// Fills the gaps between locks, down to a height at the back and to the hairline in front.
    pub(crate) fn scalp(&mut self, outline: &Outline, nape: f32) {
        let proportions = self.proportions;
        let head = self.bound_to("head");
        self.hair.grid([32, 10], Facing::Outwards, |around, down| {
            let degrees = 360.0 * around - 180.0;
            let end = parameter_at(outline, 0.42.lerp(nape, smoothstep(55.0, 110.0, degrees.abs())));
            let place = on_outline(outline, degrees, down * end, -0.035 - 0.1 * smoothstep(0.8, 1.0, down));
            Vertex::new(proportions.on_head(place), uv(if down < 0.45 { 0.25 } else { 0.75 }, 0.1), head.clone())
        });
    }

    /// Adds locks that lie on an outline, each with its own spring bones.
    pub(crate) fn locks(&mut self, outline: &Outline, stiffness: f32, locks: impl IntoIterator<Item = Lock>) {
        let proportions = self.proportions;
        for [from, to, width, tip, lift, flick] in locks {
            let end = parameter_at(outline, tip);
            // The point is about as long on a short lock as on a long one.
            let widest = parameter_at(outline, (tip + 0.035 * width + 0.3).min(0.75)) / end;
            let taper = |along: f32| 1.0 - ((along - widest) / (1.0 - widest)).max(0.0).powf(2.1);
            let lock_point = |across: f32, along: f32, rise: f32| {
                let degrees = from.lerp(to, along.powi(3)) + across * width * taper(along);
                let lift = (lift + rise * taper(along)) * smoothstep(0.0, 0.45, along)
                    + flick * smoothstep(0.5, 1.3, along).powi(2) * 2.0;
                on_outline(outline, degrees, along * end, lift)
            };
            let weights = self.add_spring_chain(
                "head",
                &|along| proportions.on_head(lock_point(0.0, along, 0.0)),
                parameter_at(outline, 0.45) / end,
                if tip < -0.7 { 2 } else { 1 },
                stiffness,
            );
            self.hair.grid([8, 14], Facing::Outwards, |around, down| {
                let ring = Vec2::from_angle(around * TAU);
                let along = 1.0 - (1.0 - down).powf(1.3);
                Vertex::new(
                    proportions.on_head(lock_point(ring.x, along, ring.y * if ring.y > 0.0 { 0.06 } else { 0.025 })),
                    uv(around, along),
                    weights(along),
                )
            });
            if to.abs() < 75.0 {
                self.fringe.push(
                    (8..=24)
                        .map(|step| {
                            [-1.0, 1.0]
                                .map(|edge| lock_point(edge, step as f32 / 24.0, 0.0).xy() * Vec2::new(0.93, 1.0))
                        })
                        .collect(),
                );
            }
        }
    }

    /// Converts rows as [`crate::mesh::Mesh::sweep`] takes them, from the head's space to the model's.
    pub(crate) fn on_head(&self, rows: &[[f32; 5]], sign: f32) -> Vec<[f32; 5]> {
        let row = |&[x, y, z, width, thickness]: &[f32; 5]| {
            let place = self.proportions.on_head(Vec3::new(x * sign, y, z));
            [place.x, place.y, place.z, width * self.proportions.head, thickness * self.proportions.head]
        };
        rows.iter().map(row).collect()
    }

    /// Adds locks that stand free of the head, and swing together along the first of them.
    pub(crate) fn free_locks(
        &mut self,
        locks: &[&[[f32; 5]]],
        sign: f32,
        broad_side: Vec3,
        spring: Option<HairSpring>,
    ) {
        let lead = self.on_head(locks[0], sign);
        let head = self.bound_to("head");
        let swing = spring.map(|HairSpring { joints, stiffness }| {
            self.add_spring_chain("head", &|along| point(&catmull_rom(&lead, along)), 0.2, joints, stiffness)
        });
        let weights = |along: f32| -> Weights { swing.as_ref().map_or_else(|| head.clone(), |swing| swing(along)) };
        for rows in locks {
            let fraction = (rows.len() - 1) as f32 / (lead.len() - 1) as f32;
            let rows = self.on_head(rows, sign);
            let steps = [8, 4 * (rows.len() - 1)];
            // A free lock is seen from all sides, so both halves are drawn as a lock's top.
            let uv_and_weights =
                |around: f32, along: f32| (uv(0.5 - (around - 0.5).abs(), along), weights(along * fraction));
            self.hair.sweep(&rows, broad_side.with_x(broad_side.x * sign), steps, uv_and_weights);
        }
    }

    /// A lock's colours from root to tip, with strands drawn near its point and a highlight broken into streaks.
    pub(crate) fn hair_texture(&self) -> ToonTexture {
        let [root, tip] = self.style.hair;
        ToonTexture::painted(256, |uv| {
            let across = uv.x * 4.0 - 1.0;
            let along = uv.y;
            let strand = |lock_point: f32, from: f32, to: f32| {
                (across - lock_point).abs() < 0.022 * (((along - from) / (to - from)).clamp(0.0, 1.0) * PI).sin() - 1e-4
            };
            let paint = Texel::flat(root)
                .mixed(tip, smoothstep(0.35, 1.0, along))
                .shaded_if(across > 1.0 || along < self.style.hat_shadow * (1.1 - 0.1 * across.abs()));
            let is_edge = (across.abs() - 1.0).abs() < 0.07 * smoothstep(0.3, 0.6, along) || across > 2.93;
            Texel { matt: smoothstep(0.55, 0.7, across.abs()), ink: 0.45 * f32::from(strand(0.3, 0.5, 0.95)), ..paint }
                .inked_if(is_edge && along > 0.3)
        })
    }
}

/// A lock, and its twin on the other side.
pub(crate) fn pair([from, to, width, tip, lift, flick]: Lock) -> [Lock; 2] {
    [1.0, -1.0].map(|sign| [from * sign, to * sign, width, tip, lift, flick])
}
