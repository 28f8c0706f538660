//! Ren: tall and spiky-haired, in a long open coat and a scarf.

use glam::{Vec2, Vec3};

use crate::atlas::Texel;
use crate::body::{Limb, Pleats};
use crate::character::Character;
use crate::curve::{catmull_rom, point};
use crate::face::FaceStyle;
use crate::hair::{FRINGE, Outline, pair};
use crate::skeleton::{Proportions, SIDES};

const COAT: u32 = 0x41609c;
const LINING: u32 = 0xf0e6d2;
const SCARF: u32 = 0xe0523f;
const SHIRT: u32 = 0x353548;
const TROUSERS: u32 = 0xcdbb9c;
const LEATHER: u32 = 0x6b4436;
const BRASS: u32 = 0xf2c55c;

pub(crate) fn character() -> Character {
    let proportions = Proportions {
        hips: 0.85,
        shoulders: 1.185,
        chin: 1.255,
        head: 0.142,
        breadth: 0.124,
        stance: 0.06,
        arm: [0.212, 0.19, 0.122],
        foot: 0.215,
    };
    let style = FaceStyle {
        skin: 0xfbdfc6,
        blush: 0.14,
        hair: [0x414a70, 0x6685b8],
        lashes: 0x201c2c,
        brows: 0x1c1d30,
        iris: [0x5a2710, 0xd9861c, 0xffe489],
        jaw: 0.11,
        eye: Vec2::new(0.228, 0.162),
        iris_size: Vec2::new(0.132, 0.172),
        slant: 0.15,
        flick: 0.3,
        brow: 0.044,
        hat_shadow: 0.0,
    };
    let mut ren = Character::new("Ren", proportions, style);
    hair(&mut ren);
    trousers_and_boots(&mut ren);
    coat(&mut ren);
    scarf(&mut ren);
    ren
}

fn hair(ren: &mut Character) {
    const SHORT: &Outline =
        &[[1.14, 0.0], [1.05, 0.47], [0.78, 0.86], [0.36, 1.09], [-0.1, 1.12], [-0.55, 0.97], [-1.0, 0.72]];
    ren.scalp(SHORT, -0.7);
    let fringe = [
        [8.0, -4.0, 12.0, -0.34, 0.05, 0.02],
        [-10.0, -24.0, 12.0, -0.1, 0.025, 0.05],
        [-29.0, -45.0, 12.0, -0.2, 0.04, 0.09],
        [24.0, 17.0, 9.0, 0.02, 0.01, 0.02],
        [36.0, 46.0, 11.0, -0.14, 0.04, 0.09],
    ];
    ren.locks(FRINGE, 3.0, fringe.into_iter().chain(pair([54.0, 59.0, 11.0, -0.55, 0.02, 0.02])));
    let under = [
        [73.0, 70.0, 11.0, -0.72, 0.0, 0.03],
        [92.0, 98.0, 13.0, -0.32, 0.01, 0.12],
        [116.0, 114.0, 15.0, -0.8, 0.0, 0.16],
        [142.0, 138.0, 15.0, -0.92, 0.02, 0.18],
        [167.0, 168.0, 15.0, -0.98, 0.0, 0.16],
    ];
    let over = [
        [66.0, 80.0, 15.0, 0.05, 0.07, 0.26],
        [104.0, 108.0, 17.0, -0.1, 0.07, 0.3],
        [135.0, 140.0, 17.0, -0.3, 0.07, 0.28],
        [165.0, 163.0, 16.0, -0.2, 0.08, 0.3],
    ];
    ren.locks(SHORT, 3.5, under.into_iter().chain(over).flat_map(pair));
    // Degrees round the head, and the height and reach of the tip.
    let spikes: [[f32; 3]; 7] = [
        [75.0, 0.86, 1.36],
        [-85.0, 0.78, 1.4],
        [130.0, 0.7, 1.42],
        [-140.0, 0.95, 1.3],
        [178.0, 0.62, 1.45],
        [110.0, 1.42, 0.72],
        [-150.0, 1.5, 0.55],
    ];
    for [degrees, height, reach] in spikes {
        let out = Vec2::from_angle(degrees.to_radians());
        // They are swept back, so that none is ever seen end on.
        let row = |fraction: f32, y: f32, width: f32| {
            [
                out.y * reach * fraction,
                y,
                out.x * reach * fraction - 0.3 * (fraction * out.y).powi(2),
                width,
                0.4 * width,
            ]
        };
        let middle = if height > 1.2 { 1.16 } else { 0.5 * height + 0.46 };
        let rows = [
            row(0.1, 1.02, 0.14),
            row(0.42, middle.max(1.0) + 0.02, 0.27),
            row(0.74, middle.midpoint(height) - 0.03, 0.19),
            row(1.0, height, 0.0),
        ];
        ren.free_locks(&[&rows], 1.0, Vec3::Y, None);
    }
}

fn coat(ren: &mut Character) {
    let shirt = [
        [0.24, 0.66, 0.48, 0.46, 0.0],
        [0.4, 0.7, 0.55, 0.48, 0.0],
        [0.75, 0.78, 0.64, 0.52, 0.0],
        [1.0, 0.74, 0.44, 0.42, 0.0],
        [1.1, 0.25, 0.24, 0.25, 0.0],
    ];
    ren.garment(&shirt, Pleats::NONE, &|turn, level| {
        Texel::flat(SHIRT).inked_if(turn.abs() < 0.002).creased(
            (level - 0.3 - turn.abs()) * 0.3,
            1.0 - turn.abs() * 8.0,
            0.015,
        )
    });
    let coat = [
        [1.17, 0.32, 0.3, 0.32, 30.0],
        [1.09, 0.86, 0.46, 0.48, 22.0],
        [0.93, 1.0, 0.66, 0.62, 20.0],
        [0.7, 0.9, 0.73, 0.62, 20.0],
        [0.36, 0.84, 0.67, 0.6, 24.0],
        [0.0, 1.1, 0.8, 0.84, 32.0],
        [-0.7, 1.62, 1.1, 1.34, 44.0],
    ];
    ren.hang_skirt([[0.14, 1.0, 0.75, 0.75, 0.0], coat[6]]);
    // An open garment's pattern runs from one edge round the back to the other.
    ren.garment(&coat, Pleats { count: 5, depth: 0.03 }, &|turn, level| {
        let is_trim = turn.abs() > 0.478 || level < -0.64;
        let paint = Texel::flat(COAT).colored_if(LINING, is_trim).inked_if(turn.abs() < 0.002 && level < 0.3);
        let is_pocket = (0.33..0.43).contains(&turn.abs()) && (-0.02..0.04).contains(&level);
        paint
            .creased(turn.abs() - 0.13, (0.25 - level) / 0.85, 0.03)
            .creased(turn.abs() - 0.27, -level / 0.6, 0.02)
            .colored_if(LINING, is_pocket)
    });
    let lapel = ren.atlas.swatch(LINING);
    for (_, sign) in SIDES {
        let row = |level: f32, x: f32, z: f32, width: f32| {
            [x * sign, ren.proportions.trunk(level), z, width, 0.005_f32.min(width)]
        };
        let rows = [
            row(1.08, 0.058, 0.048, 0.014),
            row(0.94, 0.058, 0.078, 0.027),
            row(0.76, 0.046, 0.09, 0.018),
            row(0.52, 0.036, 0.084, 0.0),
        ];
        let row_weights = [0, 1, 2, 3].map(|index| ren.trunk_weights(point(&rows[index])));
        ren.clothes.sweep(&rows, Vec3::new(0.25 * sign, 0.0, 1.0), [8, 6], |_, along| {
            (lapel, row_weights[(along * 3.0).round() as usize].clone())
        });
        for level in [0.47, 0.33] {
            let place = Vec3::new(0.054 * sign, ren.proportions.trunk(level), 0.076);
            ren.stud(place, Vec3::new(0.009, 0.009, 0.005), BRASS, &ren.trunk_weights(place));
        }
    }
    let sleeve = [
        [-0.34, 0.015],
        [-0.2, 0.028],
        [-0.05, 0.035],
        [0.15, 0.04],
        [0.5, 0.038],
        [0.85, 0.035],
        [1.15, 0.036],
        [1.58, 0.034],
        [1.59, 0.043],
        [1.83, 0.04],
        [1.835, 0.016],
    ];
    ren.limbs(
        Limb::Arm,
        &sleeve,
        Some(&|turn, along| {
            Texel::flat(COAT).colored_if(LINING, along > 1.582).creased(
                (along - 0.95 - 0.5 * turn) * 0.5,
                1.0 - turn.abs() * 5.0,
                0.03,
            )
        }),
    );
    ren.limbs(Limb::Arm, &[[1.7, 0.021], [1.92, 0.018], [2.02, 0.0148]], None);
}

fn scarf(ren: &mut Character) {
    let wound = [
        [1.22, 0.26, 0.3, 0.26, 0.0],
        [1.23, 0.46, 0.48, 0.48, 0.0],
        [1.16, 0.6, 0.64, 0.6, 0.0],
        [1.12, 0.58, 0.62, 0.58, 0.0],
        [1.06, 0.7, 0.76, 0.68, 0.0],
        [0.98, 0.5, 0.7, 0.56, 0.0],
        [0.97, 0.2, 0.2, 0.2, 0.0],
    ];
    ren.garment(&wound, Pleats::NONE, &|turn, level| {
        Texel::flat(SCARF).creased((1.125 - level + 0.12 * turn) * 0.8, 1.0 - turn.abs() * 1.6, 0.02)
    });
    let cell = ren.atlas.cell(&|uv| {
        Texel::flat(SCARF).colored_if(LINING, (0.66..0.69).contains(&uv.y) || (0.72..0.75).contains(&uv.y))
    });
    for (aside, length) in [(0.075, 0.46), (-0.01, 0.34)] {
        let row = |down: f32, back: f32, width: f32| {
            [0.03 + aside * down, ren.proportions.trunk(1.08) - length * down, -back, width, 0.008_f32.min(width)]
        };
        let rows = [
            row(0.0, 0.06, 0.025),
            row(0.15, 0.1, 0.034),
            row(0.45, 0.115, 0.04),
            row(0.75, 0.13, 0.045),
            row(0.98, 0.15, 0.047),
            row(1.0, 0.152, 0.0),
        ];
        let weights = ren.add_spring_chain("upperChest", &|along| point(&catmull_rom(&rows, along)), 0.2, 3, 0.7);
        ren.clothes
            .sweep(&rows, Vec3::NEG_Z, [8, 15], |around, along| (cell(Vec2::new(around, along)), weights(along)));
    }
}

fn trousers_and_boots(ren: &mut Character) {
    let seat = [
        [0.2, 0.74, 0.55, 0.54, 0.0],
        [0.05, 0.87, 0.52, 0.6, 0.0],
        [-0.08, 0.84, 0.42, 0.52, 0.0],
        [-0.15, 0.1, 0.12, 0.12, 0.0],
    ];
    ren.garment(&seat, Pleats::NONE, &|turn, _| Texel::flat(TROUSERS).inked_if(turn.abs() < 0.002));
    let belt = [
        [0.275, 0.62, 0.48, 0.46, 0.0],
        [0.27, 0.75, 0.59, 0.56, 0.0],
        [0.185, 0.79, 0.6, 0.58, 0.0],
        [0.18, 0.7, 0.5, 0.5, 0.0],
    ];
    ren.garment(&belt, Pleats::NONE, &|_, _| Texel::flat(LEATHER));
    let buckle = Vec3::new(0.0, ren.proportions.trunk(0.228), 0.074);
    ren.stud(buckle, Vec3::new(0.021, 0.019, 0.006), BRASS, &ren.trunk_weights(buckle));
    let leg = [
        [-0.08, 0.03],
        [0.05, 0.058],
        [0.3, 0.061],
        [0.6, 0.055],
        [0.9, 0.048],
        [1.1, 0.049],
        [1.32, 0.052],
        [1.44, 0.034],
    ];
    ren.limbs(
        Limb::Leg,
        &leg,
        Some(&|turn, along| {
            Texel::flat(TROUSERS)
                .creased((turn * 5.0).rem_euclid(1.0) / 5.0 - 0.08, (along - 1.15) / 0.29, 0.05)
                .inked_if((turn - 0.25).abs() < 0.003)
        }),
    );
    let boot = [[1.41, 0.03], [1.39, 0.048], [1.52, 0.047], [1.53, 0.04], [1.82, 0.034], [2.05, 0.039]];
    ren.limbs(
        Limb::Leg,
        &boot,
        Some(&|turn, along| {
            let is_strap = (1.8..1.86).contains(&along);
            Texel::flat(LEATHER)
                .colored_if(0x94624a, along < 1.525)
                .colored_if(0x3d2a28, is_strap)
                .colored_if(BRASS, is_strap && (turn - 0.15).abs() < 0.04)
        }),
    );
    ren.shoes(0.044, [LEATHER, 0x2e2326]);
}
