//! Hina: twin tails, a blouse with puffed sleeves, and a flared skirt on braces.

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::atlas::Texel;
use crate::body::{Limb, Pleats};
use crate::character::Character;
use crate::face::FaceStyle;
use crate::hair::{FRINGE, HairSpring, Outline, pair};
use crate::skeleton::{Proportions, SIDES};

const BLOUSE: u32 = 0xfffaf0;
const SKIRT: u32 = 0x2f8f96;
const RIBBON: u32 = 0xe8484f;
const GOLD: u32 = 0xffd166;
const TIGHTS: u32 = 0x544866;
const LEATHER: u32 = 0x9a5a3a;

pub(crate) fn character() -> Character {
    let proportions = Proportions {
        hips: 0.7,
        shoulders: 0.98,
        chin: 1.042,
        head: 0.145,
        breadth: 0.098,
        stance: 0.052,
        arm: [0.18, 0.16, 0.1],
        foot: 0.165,
    };
    let style = FaceStyle {
        skin: 0xffe9d8,
        blush: 0.42,
        hair: [0xf58a5e, 0xffb877],
        lashes: 0x46211f,
        brows: 0x8a3626,
        iris: [0x0f4a4c, 0x22a88c, 0xb6f5b0],
        jaw: 0.04,
        eye: Vec2::new(0.225, 0.235),
        iris_size: Vec2::new(0.168, 0.235),
        slant: 0.04,
        flick: 1.0,
        brow: 0.036,
        hat_shadow: 0.0,
    };
    let mut hina = Character::new("Hina", proportions, style);
    hair(&mut hina);
    blouse(&mut hina);
    skirt_and_boots(&mut hina);
    hina
}

fn hair(hina: &mut Character) {
    const BACK: &Outline =
        &[[1.13, 0.0], [1.04, 0.47], [0.78, 0.85], [0.38, 1.08], [-0.1, 1.12], [-0.55, 0.98], [-0.95, 0.7]];
    const SIDE: &Outline =
        &[[1.14, 0.0], [1.05, 0.47], [0.78, 0.86], [0.35, 1.1], [-0.2, 1.15], [-0.75, 1.08], [-1.2, 0.92], [-1.5, 0.8]];
    hina.scalp(BACK, -0.75);
    let fringe = [
        [-3.0, 4.0, 12.0, -0.26, 0.045, 0.0],
        [-17.0, -14.0, 10.0, -0.06, 0.02, 0.0],
        [15.0, 21.0, 11.0, -0.05, 0.015, 0.0],
        [-30.0, -35.0, 11.0, -0.08, 0.0, 0.0],
        [32.0, 40.0, 10.0, -0.14, 0.035, 0.0],
    ];
    hina.locks(FRINGE, 3.0, fringe.into_iter().chain(pair([48.0, 56.0, 11.0, -0.38, 0.02, 0.0])));
    hina.locks(
        SIDE,
        1.6,
        [[68.0, 63.0, 10.0, -1.3, 0.02, 0.0], [83.0, 80.0, 11.0, -0.8, -0.02, 0.06]].into_iter().flat_map(pair),
    );
    let back = [
        [100.0, 104.0, 15.0, -0.72, 0.02, 0.03],
        [124.0, 128.0, 16.0, -0.85, 0.0, 0.04],
        [147.0, 150.0, 15.0, -0.9, 0.025, 0.04],
        [169.0, 171.0, 14.0, -0.93, 0.0, 0.04],
    ];
    hina.locks(BACK, 3.0, back.into_iter().flat_map(pair));
    let tail: [&[[f32; 5]]; 4] = [
        &[
            [0.8, 0.62, -0.38, 0.1, 0.1],
            [1.25, 0.78, -0.45, 0.24, 0.2],
            [1.62, 0.25, -0.5, 0.38, 0.32],
            [1.66, -0.6, -0.52, 0.4, 0.33],
            [1.5, -1.45, -0.5, 0.3, 0.25],
            [1.52, -2.1, -0.45, 0.15, 0.13],
            [1.78, -2.6, -0.38, 0.0, 0.0],
        ],
        &[
            [0.85, 0.64, -0.38, 0.08, 0.08],
            [1.35, 0.9, -0.42, 0.18, 0.12],
            [1.85, 0.4, -0.42, 0.24, 0.16],
            [1.98, -0.45, -0.42, 0.22, 0.15],
            [1.95, -1.15, -0.4, 0.13, 0.09],
            [2.2, -1.7, -0.35, 0.0, 0.0],
        ],
        &[
            [0.85, 0.62, -0.33, 0.08, 0.08],
            [1.25, 0.74, -0.25, 0.12, 0.14],
            [1.55, 0.2, -0.17, 0.15, 0.2],
            [1.55, -0.6, -0.15, 0.14, 0.2],
            [1.38, -1.3, -0.17, 0.09, 0.12],
            [1.2, -1.85, -0.2, 0.0, 0.0],
        ],
        &[
            [0.85, 0.62, -0.43, 0.08, 0.08],
            [1.25, 0.76, -0.62, 0.12, 0.14],
            [1.58, 0.2, -0.82, 0.16, 0.2],
            [1.62, -0.65, -0.88, 0.15, 0.2],
            [1.55, -1.45, -0.82, 0.1, 0.13],
            [1.65, -2.1, -0.95, 0.0, 0.0],
        ],
    ];
    for (_, sign) in SIDES {
        hina.free_locks(&tail, sign, Vec3::new(0.3, 1.0, 0.0), Some(HairSpring { joints: 4, stiffness: 0.9 }));
        let turn = Quat::from_rotation_y(0.45 * sign) * Quat::from_rotation_z(-0.85 * sign);
        let knot = hina.proportions.on_head(Vec3::new(0.98 * sign, 0.8, -0.08));
        hina.bow(
            Affine3A::from_scale_rotation_translation(Vec3::splat(0.066), turn, knot),
            RIBBON,
            false,
            &hina.bound_to("head"),
        );
    }
    let cowlick = [
        [0.0, 1.08, 0.15, 0.03, 0.02],
        [0.04, 1.38, 0.25, 0.07, 0.03],
        [0.26, 1.55, 0.33, 0.07, 0.03],
        [0.5, 1.42, 0.38, 0.0, 0.0],
    ];
    hina.free_locks(&[&cowlick], 1.0, Vec3::Z, Some(HairSpring { joints: 1, stiffness: 2.5 }));
}

fn blouse(hina: &mut Character) {
    let bodice = [
        [0.3, 0.66, 0.52, 0.5, 0.0],
        [0.48, 0.68, 0.56, 0.5, 0.0],
        [0.72, 0.8, 0.7, 0.55, 0.0],
        [0.92, 0.9, 0.56, 0.54, 0.0],
        [1.05, 0.82, 0.4, 0.42, 0.0],
        [1.12, 0.3, 0.28, 0.3, 0.0],
    ];
    hina.garment(&bodice, Pleats::NONE, &|turn, level| {
        let from_brace = (turn.abs() - 0.25).abs() - 0.15 + 0.03 * (level - 0.5);
        Texel::flat(BLOUSE)
            .colored_if(SKIRT, from_brace.abs() < 0.022)
            .inked_if((from_brace.abs() - 0.022).abs() < 0.002)
            .inked_if((turn.abs() - 0.014).abs() < 0.0016)
    });
    let collar = [
        [1.16, 0.33, 0.3, 0.33, 30.0],
        [1.145, 0.46, 0.4, 0.45, 24.0],
        [1.09, 0.78, 0.52, 0.56, 16.0],
        [1.0, 0.86, 0.63, 0.62, 9.0],
        [0.9, 0.7, 0.71, 0.63, 3.0],
        [0.9, 0.5, 0.4, 0.4, 3.0],
    ];
    hina.garment(&collar, Pleats::NONE, &|_, level| {
        Texel::flat(SKIRT).colored_if(BLOUSE, (0.965..0.99).contains(&level))
    });
    let throat = Vec3::new(0.0, hina.proportions.trunk(0.93), 0.074);
    let tied = Affine3A::from_scale_rotation_translation(Vec3::splat(0.046), Quat::from_rotation_x(-0.35), throat);
    hina.bow(tied, RIBBON, true, &hina.bound_to("upperChest"));
    let sleeve = [
        [-0.3, 0.01],
        [-0.16, 0.025],
        [0.04, 0.036],
        [0.3, 0.046],
        [0.47, 0.04],
        [0.52, 0.029],
        [0.6, 0.029],
        [0.605, 0.018],
    ];
    hina.limbs(
        Limb::Arm,
        &sleeve,
        Some(&|turn, along| {
            Texel::flat(BLOUSE)
                .creased((turn * 6.0).rem_euclid(1.0) / 6.0 - 0.06, (along - 0.25) / 0.27, 0.04)
                .colored_if(SKIRT, along > 0.52)
        }),
    );
    hina.limbs(
        Limb::Arm,
        &[[0.4, 0.024], [0.75, 0.0225], [1.0, 0.0205], [1.25, 0.022], [1.65, 0.018], [1.92, 0.0148], [2.02, 0.012]],
        None,
    );
}

fn skirt_and_boots(hina: &mut Character) {
    const PLEATS: usize = 10;
    let skirt = [
        [0.42, 0.68, 0.55, 0.53, 0.0],
        [0.28, 0.92, 0.76, 0.78, 0.0],
        [0.0, 1.3, 1.1, 1.16, 0.0],
        [-0.58, 1.95, 1.56, 1.66, 0.0],
        [-0.595, 1.87, 1.48, 1.58, 0.0],
        [-0.1, 1.0, 0.8, 0.8, 0.0],
    ];
    hina.hang_skirt([[0.14, 1.12, 0.94, 0.98, 0.0], skirt[3]]);
    hina.garment(&skirt, Pleats { count: PLEATS, depth: 0.055 }, &|turn, level| {
        let from_fold = ((turn * PLEATS as f32).rem_euclid(1.0) - 0.5) / PLEATS as f32;
        Texel::flat(SKIRT)
            .colored_if(BLOUSE, (-0.5..-0.46).contains(&level))
            .colored_if(GOLD, (-0.43..-0.418).contains(&level))
            .creased(from_fold, (0.3 - level) / 0.9, 0.02)
    });
    let frill = [
        [-0.46, 1.68, 1.36, 1.44, 0.0],
        [-0.66, 1.94, 1.54, 1.64, 0.0],
        [-0.665, 1.86, 1.46, 1.56, 0.0],
        [-0.5, 1.6, 1.3, 1.36, 0.0],
    ];
    hina.garment(&frill, Pleats { count: 18, depth: 0.04 }, &|_, _| Texel::flat(BLOUSE));
    let lining = [[-0.52, 1.66, 1.34, 1.42, 0.0], [-0.3, 1.0, 0.7, 0.7, 0.0], [-0.25, 0.0, 0.0, 0.0, 0.0]];
    hina.garment(&lining, Pleats::NONE, &|_, _| Texel::flat(0x24404e));
    let waist = [
        [0.53, 0.66, 0.55, 0.48, 0.0],
        [0.52, 0.73, 0.62, 0.55, 0.0],
        [0.38, 0.75, 0.62, 0.6, 0.0],
        [0.37, 0.66, 0.5, 0.5, 0.0],
    ];
    hina.garment(&waist, Pleats::NONE, &|_, _| Texel::flat(SKIRT).mixed(0x14505e, 0.45));
    for (_, sign) in SIDES {
        let place = Vec3::new(0.036 * sign, hina.proportions.trunk(0.45), 0.056);
        hina.stud(place, Vec3::new(0.009, 0.009, 0.005), GOLD, &hina.trunk_weights(place));
    }
    let sash = Vec3::new(0.0, hina.proportions.trunk(0.44), -0.07);
    let turn = Quat::from_rotation_y(std::f32::consts::PI) * Quat::from_rotation_x(-0.55);
    hina.bow(
        Affine3A::from_scale_rotation_translation(Vec3::splat(0.075), turn, sash),
        BLOUSE,
        true,
        &hina.trunk_weights(sash),
    );
    let tights = [[0.1, 0.044], [0.4, 0.046], [0.74, 0.04], [0.9, 0.036], [1.03, 0.034], [1.3, 0.036], [1.6, 0.029]];
    hina.limbs(Limb::Leg, &tights, Some(&|_, _| Texel::flat(TIGHTS)));
    let boot = [[1.52, 0.026], [1.5, 0.042], [1.63, 0.043], [1.645, 0.034], [1.85, 0.03], [2.05, 0.033]];
    hina.limbs(
        Limb::Leg,
        &boot,
        Some(&|turn, along| {
            let is_lace = along > 1.68 && turn.abs() < 0.07 && ((along * 11.0).fract() - 0.5).abs() < 0.1;
            Texel::flat(LEATHER).colored_if(0xd9a273, along < 1.64).colored_if(GOLD, is_lace)
        }),
    );
    hina.shoes(0.037, [LEATHER, 0x4b2e28]);
}
