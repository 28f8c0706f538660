//! Trunks, limbs, hands and shoes, bare or clothed, each lofted through rings and skinned to bend smoothly.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3};
use koma_generator::smoothstep;

use crate::atlas::Texel;
use crate::character::{Character, Spring};
use crate::curve::{monotone_spline, point, squircle};
use crate::mesh::{Facing, Vertex, Weights};
use crate::skeleton::{Digit, SIDES, digits, mirrored, side_name};

const PANELS: usize = 8;

/// A level of the trunk, as in [`crate::skeleton::Proportions::trunk`]; and how far the ring reaches to a side, to the
/// front and to the back, in breadths; and half the angle, in degrees, that it leaves open at the front.
pub(crate) type TrunkRing = [f32; 5];

/// Paints a garment, given the fraction of a turn from its front, from -0.5 to 0.5, and the level or place along the
/// limb.
pub(crate) type Pattern<'a> = &'a dyn Fn(f32, f32) -> Texel;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limb {
    Arm,
    Leg,
}

/// The folds that run down a garment.
#[derive(Clone, Copy)]
pub(crate) struct Pleats {
    pub(crate) count: usize,
    /// How far the folds stand out at the hem, as a fraction of the radius.
    pub(crate) depth: f32,
}

impl Pleats {
    pub(crate) const NONE: Self = Self { count: 0, depth: 0.0 };
}

/// The lowest and the highest level of some rings.
fn level_range<const N: usize>(rings: &[[f32; N]]) -> [f32; 2] {
    [f32::min, f32::max].map(|pick| rings.iter().map(|ring| ring[0]).reduce(pick).unwrap_or(0.0))
}

impl Character {
    /// Paints a cell of the atlas, and returns the UV for a fraction of a turn and a level.
    fn pattern(&mut self, [low, high]: [f32; 2], pattern: Pattern) -> impl Fn(f32, f32) -> Vec2 + use<> {
        let cell = self.atlas.cell(&|uv| pattern(uv.x - 0.5, low.lerp(high, uv.y)));
        move |turn, level| cell(Vec2::new(turn + 0.5, f32::inverse_lerp(low, high, level)))
    }

    /// Hangs a skirt's panels from the thighs, on springs: they go with the legs, and then fall onto them. The two
    /// rings are the skirt's at the hips and at the hem.
    pub(crate) fn hang_skirt(&mut self, rings: [TrunkRing; 2]) {
        for panel in 0..PANELS {
            let [x, z] =
                squircle((panel as f32 + 0.5) / PANELS as f32 * TAU, 2.2).map(|unit| unit * self.proportions.breadth);
            let ends = rings.map(|[level, side, front, back, _]| {
                Vec3::new(x * side, self.proportions.trunk(level), z * if z > 0.0 { front } else { back })
            });
            let names = ["", "_end"].map(|suffix| format!("Skirt{}{suffix}", panel + 1));
            let bones = self.skeleton.chain(Some(&format!("{}UpperLeg", side_name(x))), names.into_iter().zip(ends));
            self.panels.push(bones[0]);
            self.springs.push(Spring {
                center: self.skeleton.bones[bones[0]].parent,
                bones,
                stiffness: 1.6,
                gravity: if z > x.abs() {
                    0.4
                } else if z > 0.0 {
                    0.3
                } else {
                    0.7
                },
            });
        }
    }

    pub(crate) fn trunk_weights(&self, position: Vec3) -> Weights {
        let proportions = &self.proportions;
        let bone = |name: &str| self.skeleton.index(name);
        let level = f32::inverse_lerp(proportions.trunk(0.0), proportions.trunk(1.0), position.y);
        let spine = [(bone("spine"), 0.32), (bone("chest"), 0.55), (bone("upperChest"), 0.78)];
        let side = side_name(position.x);
        let across = position.x.abs() / proportions.breadth;
        let shoulder = 0.8 * smoothstep(0.4, 1.0, across) * smoothstep(0.7, 0.95, level);
        let weights =
            self.bound_to("hips").chain(&spine, level, 0.16).blended(bone(&format!("{side}Shoulder")), shoulder);
        let place = (position.x.atan2(position.z) / TAU * PANELS as f32 - 0.5).rem_euclid(PANELS as f32);
        let panels = [0, 1].map(|next| self.panels.get((place as usize + next) % PANELS).copied());
        let below = smoothstep(0.24, -0.25, level);
        let second = smoothstep(0.0, 1.0, place.fract());
        match panels {
            [Some(panel), Some(next_panel)] => {
                let to_panel = below * (1.0 - second) / (1.0 - below * second).max(1e-6);
                weights.blended(panel, to_panel).blended(next_panel, below * second)
            }
            _ => weights.blended(bone(&format!("{side}UpperLeg")), 0.6 * below * smoothstep(0.0, 0.4, across)),
        }
    }

    /// Adds a garment round the trunk, lofted through `rings`.
    pub(crate) fn garment(&mut self, rings: &[TrunkRing], pleats: Pleats, pattern: Pattern) {
        let proportions = self.proportions;
        let [low, high] = level_range(rings);
        let mut clothes = std::mem::take(&mut self.clothes);
        let uv = self.pattern([low, high], pattern);
        clothes.grid([(6 * pleats.count).max(40), 3 * (rings.len() - 1)], Facing::Outwards, |around, along| {
            let [level, side, front, back, gap] = monotone_spline(rings, along);
            // The seam is at the back of a closed garment, and at the opening of any other.
            let is_open = rings.iter().any(|ring| ring[4] > 0.0);
            let turn = if is_open { (gap / 360.0).lerp(1.0 - gap / 360.0, around) } else { around - 0.5 };
            let ripple =
                1.0 + pleats.depth * f32::inverse_lerp(high, low, level) * (turn * TAU * pleats.count as f32).cos();
            let [x, z] = squircle(turn * TAU, 2.2).map(|unit| unit * ripple * proportions.breadth);
            let position = Vec3::new(x * side, proportions.trunk(level), z * if z > 0.0 { front } else { back });
            Vertex::new(position, uv(around - 0.5, level), self.trunk_weights(position))
        });
        self.clothes = clothes;
    }

    /// Adds both arms or both legs. A ring is a place along the limb and a radius in metres. With no pattern they are
    /// bare.
    pub(crate) fn limbs(&mut self, limb: Limb, rings: &[[f32; 2]], pattern: Option<Pattern>) {
        let proportions = self.proportions;
        let uv = pattern.map(|pattern| self.pattern(level_range(rings), pattern));
        for (side, sign) in SIDES {
            let bone = |name: &str| self.skeleton.index(&format!("{side}{name}"));
            let (root, joints) = match limb {
                Limb::Arm => (bone("Shoulder"), [bone("UpperArm"), bone("LowerArm"), bone("Hand")]),
                Limb::Leg => (self.skeleton.index("hips"), [bone("UpperLeg"), bone("LowerLeg"), bone("Foot")]),
            };
            let mesh = if uv.is_some() { &mut self.clothes } else { &mut self.skin };
            mesh.grid([16, 3 * (rings.len() - 1)], Facing::Outwards, |around, along| {
                let [place, radius] = monotone_spline(rings, along);
                let ring = Vec2::from_angle((around - 0.5) * TAU) * radius;
                let position = match limb {
                    Limb::Arm => proportions.on_arm(place) + Vec3::new(0.0, ring.y, ring.x),
                    // A calf swells behind.
                    Limb::Leg => {
                        proportions.on_leg(place)
                            + Vec3::new(
                                ring.y,
                                0.0,
                                1.06 * ring.x - 0.14 * radius * (-((place - 1.35) / 0.3).powi(2)).exp(),
                            )
                    }
                };
                let weights = Weights::rigid(root).chain(&[(joints[0], -0.02)], place, 0.24).chain(
                    &[(joints[1], 1.0)],
                    place,
                    0.2,
                );
                // A wide cuff stays with the forearm.
                let weights = weights.chain(
                    &[(joints[2], 2.0)],
                    if radius > 0.33 * proportions.arm[2] && limb == Limb::Arm { 0.0 } else { place },
                    0.1,
                );
                Vertex::new(
                    mirrored(position, sign),
                    uv.as_ref().map_or(Vec2::ZERO, |uv| uv(around - 0.5, place)),
                    weights,
                )
            });
        }
    }

    pub(crate) fn neck_and_ears(&mut self) {
        let proportions = self.proportions;
        let root = self.bound_to("upperChest");
        let head = self.bound_to("head");
        let joints = ["neck", "head"]
            .map(|name| self.skeleton.index(name))
            .map(|bone| (bone, self.skeleton.bones[bone].position.y));
        let rings = [
            [proportions.trunk(0.9), 0.42],
            [proportions.trunk(1.06), 0.26],
            [proportions.chin, 0.2],
            [proportions.chin + 0.3 * proportions.head, 0.21],
            [proportions.chin + 0.6 * proportions.head, 0.3],
        ];
        self.skin.grid([16, 10], Facing::Outwards, |around, along| {
            let [height, radius] = monotone_spline(&rings, along);
            let ring = Vec2::from_angle(around * TAU) * radius * proportions.head;
            Vertex::new(
                Vec3::new(ring.x, height, ring.y),
                Vec2::ZERO,
                root.clone().chain(&joints, height, 0.15 * proportions.head),
            )
        });
        for (_, sign) in SIDES {
            let turn = Quat::from_rotation_y(-0.55 * sign) * Quat::from_rotation_z(-0.25 * sign);
            let ear = Affine3A::from_scale_rotation_translation(
                Vec3::new(0.06, 0.19, 0.125) * proportions.head,
                turn,
                proportions.on_head(Vec3::new(0.95 * sign, -0.46, 0.02)),
            );
            self.skin.ellipsoid(ear, Vec2::ZERO, &head);
            let hollow = Affine3A::from_scale_rotation_translation(
                Vec3::new(0.5, 0.55, 0.5),
                Quat::IDENTITY,
                Vec3::new(0.58 * sign, 0.0, 0.1),
            );
            let uv = self.atlas.swatch(0xf0ae9c);
            self.clothes.ellipsoid(ear * hollow, uv, &head);
        }
    }

    pub(crate) fn hands(&mut self) {
        const PALM: [[f32; 3]; 6] = [
            [-0.12, 0.14, 0.12],
            [0.02, 0.16, 0.125],
            [0.2, 0.235, 0.115],
            [0.42, 0.262, 0.09],
            [0.53, 0.24, 0.065],
            [0.56, 0.0, 0.0],
        ];
        let proportions = self.proportions;
        for (side, sign) in SIDES {
            let bone = |name: &str| self.skeleton.index(&format!("{side}{name}"));
            let forearm = bone("LowerArm");
            let hand = bone("Hand");
            self.skin.grid([14, 10], Facing::Outwards, |around, along| {
                let [x, width, thickness] = monotone_spline(&PALM, along);
                let [z, y] = squircle(around * TAU, 2.5);
                let position = mirrored(proportions.on_hand(Vec3::new(x, y * thickness, z * width)), sign);
                Vertex::new(position, Vec2::ZERO, Weights::rigid(forearm).chain(&[(hand, 0.0)], x, 0.12))
            });
            for Digit { name, joint_names, places, radii } in digits() {
                let (direction, length) = (places[3] - places[0]).normalize_and_length();
                let joints = [0, 1, 2]
                    .map(|joint| (bone(&format!("{name}{}", joint_names[joint])), places[joint].distance(places[0])));
                let [_, to_middle_joint, to_last_joint] = joints.map(|(_, distance)| distance);
                let rings = [
                    [-0.1, radii[0]],
                    [to_middle_joint, radii[1]],
                    [to_last_joint, radii[2]],
                    [length - radii[3], radii[3]],
                    [length - 0.3 * radii[3], 0.72 * radii[3]],
                    [length, 0.0],
                ];
                let across = direction.cross(Vec3::Y).normalize();
                self.skin.grid([8, 10], Facing::Outwards, |around, along| {
                    let [distance, radius] = monotone_spline(&rings, along);
                    let ring = Vec2::from_angle(around * TAU);
                    let place = places[0]
                        + direction * distance
                        + (across * ring.x + across.cross(direction) * ring.y) * radius;
                    Vertex::new(
                        mirrored(proportions.on_hand(place), sign),
                        Vec2::ZERO,
                        Weights::rigid(hand).chain(&joints, distance, 0.06),
                    )
                });
            }
        }
    }

    /// Adds the feet of a pair of boots, with round toes. `width` is half of one's, in metres.
    pub(crate) fn shoes(&mut self, width: f32, [upper, sole]: [u32; 2]) {
        // From the heel: lengths of the foot from the ankle, fractions of the width, and heights in ankles.
        const LAST: [[f32; 3]; 8] = [
            [-0.27, 0.0, 0.5],
            [-0.24, 0.55, 0.95],
            [-0.08, 0.88, 1.4],
            [0.15, 0.92, 1.35],
            [0.36, 1.0, 0.92],
            [0.56, 0.98, 0.78],
            [0.7, 0.66, 0.62],
            [0.75, 0.0, 0.3],
        ];
        let proportions = self.proportions;
        let ankle = self.proportions.on_leg(2.0).y.max(1.25 * width);
        let uv = self.pattern([0.0, 1.4], &|_, height| {
            Texel::flat(upper).colored_if(sole, height < 0.22).inked_if((height - 0.22).abs() < 0.012)
        });
        for (side, sign) in SIDES {
            let foot = self.bound_to(&format!("{side}Foot"));
            let toes = self.skeleton.index(&format!("{side}Toes"));
            self.clothes.grid([20, 16], Facing::Outwards, |around, along| {
                let [forwards, fraction, top] = monotone_spline(&LAST, along);
                let [x, y] = squircle(around * TAU, if (around - 0.5).abs() < 0.25 { 5.0 } else { 2.2 });
                let height =
                    (0.3 * top + y * top * if y > 0.0 { 0.7 } else { 0.3 }).lerp(0.15, f32::from(fraction == 0.0));
                let position = Vec3::new(
                    proportions.stance * sign + x * fraction * width,
                    height * ankle,
                    forwards * proportions.foot,
                );
                Vertex::new(position, uv(0.0, height), foot.clone().chain(&[(toes, 0.48)], forwards, 0.12))
            });
        }
    }

    /// Adds a button, a bead or a buckle.
    pub(crate) fn stud(&mut self, place: Vec3, radii: Vec3, hex: u32, weights: &Weights) {
        let uv = self.atlas.swatch(hex);
        self.clothes.ellipsoid(Affine3A::from_scale_rotation_translation(radii, Quat::IDENTITY, place), uv, weights);
    }

    /// Adds a ribbon tied in a bow. It spans one to either side along X, and faces +Z, before the transform.
    pub(crate) fn bow(&mut self, transform: Affine3A, hex: u32, has_tails: bool, weights: &Weights) {
        const LOOP: [[f32; 5]; 5] = [
            [0.0, 0.0, 0.0, 0.1, 0.08],
            [0.35, 0.08, 0.0, 0.26, 0.14],
            [0.75, 0.18, -0.03, 0.42, 0.17],
            [0.96, 0.23, -0.06, 0.34, 0.1],
            [1.0, 0.24, -0.07, 0.0, 0.0],
        ];
        const TAIL: [[f32; 5]; 4] = [
            [0.03, 0.0, -0.03, 0.08, 0.04],
            [0.22, -0.42, -0.02, 0.17, 0.05],
            [0.42, -0.85, 0.0, 0.22, 0.04],
            [0.62, -1.1, 0.0, 0.0, 0.0],
        ];
        let uv = self.atlas.swatch(hex);
        let size = transform.matrix3.x_axis.length();
        let parts: &[&[[f32; 5]]] = if has_tails { &[&LOOP, &TAIL] } else { &[&LOOP] };
        for rows in parts {
            for (_, sign) in SIDES {
                let row = |row: &[f32; 5]| {
                    let place = transform.transform_point3(mirrored(point(row), sign));
                    [place.x, place.y, place.z, row[3] * size, row[4] * size]
                };
                let rows: Vec<[f32; 5]> = rows.iter().map(row).collect();
                self.clothes.sweep(&rows, transform.transform_vector3(Vec3::Z), [8, 8], |_, _| (uv, weights.clone()));
            }
        }
        self.clothes.ellipsoid(transform * Affine3A::from_scale(Vec3::new(0.19, 0.22, 0.2)), uv, weights);
    }

    /// Adds a star of five points and radius one that faces +Z, before the transform.
    pub(crate) fn star(&mut self, transform: Affine3A, hex: u32, weights: &Weights) {
        let uv = self.atlas.swatch(hex);
        self.clothes.grid([10, 2], Facing::Outwards, |around, down| {
            let ring = Vec2::from_angle(around * TAU + PI / 2.0)
                * (0.76 + 0.24 * (around * TAU * 5.0).cos())
                * (down * PI).sin();
            Vertex::new(transform.transform_point3(ring.extend(0.3 * (down * PI).cos())), uv, weights.clone())
        });
    }
}
