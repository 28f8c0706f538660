//! Mio: a small witch with a silver bob, under a hat that is too large for her.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::atlas::Texel;
use crate::body::{Limb, Pleats};
use crate::character::Character;
use crate::curve::{catmull_rom, monotone_spline, point};
use crate::face::FaceStyle;
use crate::hair::{FRINGE, Outline, pair};
use crate::mesh::{Facing, Vertex};
use crate::skeleton::Proportions;

const ROBE: u32 = 0x5a4596;
const TRIM: u32 = 0xffd36b;
const CREAM: u32 = 0xfff6ea;
const PINK: u32 = 0xf27fa5;

pub(crate) fn character() -> Character {
    let proportions = Proportions {
        hips: 0.47,
        shoulders: 0.69,
        chin: 0.722,
        head: 0.15,
        breadth: 0.082,
        stance: 0.043,
        arm: [0.132, 0.12, 0.082],
        foot: 0.135,
    };
    let style = FaceStyle {
        skin: 0xffede2,
        blush: 0.55,
        hair: [0xe4e0f7, 0xc9b4f0],
        lashes: 0x35234a,
        brows: 0x5f4a92,
        iris: [0x4a1850, 0xc2449a, 0xffc0d8],
        jaw: -0.03,
        eye: Vec2::new(0.232, 0.245),
        iris_size: Vec2::new(0.182, 0.25),
        slant: -0.17,
        flick: 0.85,
        brow: 0.038,
        hat_shadow: 0.66,
    };
    let mut mio = Character::new("Mio", proportions, style);
    hair(&mut mio);
    hat(&mut mio);
    robe(&mut mio);
    mio
}

fn hair(mio: &mut Character) {
    const BOB: &Outline = &[
        [1.1, 0.0],
        [1.02, 0.46],
        [0.76, 0.84],
        [0.33, 1.08],
        [-0.2, 1.2],
        [-0.7, 1.22],
        [-1.08, 1.05],
        [-1.28, 0.78],
    ];
    mio.scalp(BOB, -1.0);
    let fringe = [
        [16.0, 18.0, 11.0, -0.07, 0.01, 0.0],
        [33.0, 37.0, 11.0, -0.12, 0.03, 0.0],
        [49.0, 53.0, 10.0, -0.36, 0.01, 0.0],
    ];
    mio.locks(FRINGE, 3.0, fringe.into_iter().flat_map(pair).chain([[0.0, -2.0, 11.0, -0.17, 0.035, 0.0]]));
    let bob = [
        [68.0, 60.0, 13.0, -1.12, 0.0, 0.0],
        [85.0, 78.0, 14.0, -1.2, 0.03, 0.0],
        [107.0, 104.0, 15.0, -1.22, 0.0, 0.0],
        [130.0, 128.0, 15.0, -1.24, 0.03, 0.0],
        [152.0, 151.0, 15.0, -1.25, 0.0, 0.0],
    ];
    let strays = pair([96.0, 98.0, 8.0, -0.95, 0.06, 0.28]);
    mio.locks(BOB, 2.0, bob.into_iter().flat_map(pair).chain(strays).chain([[180.0, 180.0, 18.0, -1.26, 0.03, 0.0]]));
}

fn hat(mio: &mut Character) {
    // From the crown out and back underneath: distances from its axis, and heights.
    const BRIM: [[f32; 2]; 7] =
        [[0.9, 0.1], [1.1, 0.03], [1.5, 0.0], [1.88, -0.04], [1.88, -0.085], [1.4, -0.05], [0.8, -0.04]];
    const CROWN: [[f32; 4]; 7] = [
        [0.0, 0.0, 0.0, 1.2],
        [0.0, 0.44, 0.0, 1.05],
        [0.02, 0.88, -0.02, 0.64],
        [0.12, 1.3, -0.06, 0.36],
        [0.45, 1.58, -0.1, 0.22],
        [0.85, 1.5, -0.1, 0.11],
        [1.08, 1.2, -0.08, 0.0],
    ];
    let size = mio.proportions.head;
    let head = mio.bound_to("head");
    let tilt = Quat::from_rotation_x(-0.24) * Quat::from_rotation_z(0.08);
    let worn = Affine3A::from_scale_rotation_translation(
        Vec3::splat(size),
        tilt,
        mio.proportions.on_head(Vec3::new(-0.03, 0.56, -0.12)),
    );
    let brim = mio
        .atlas
        .cell(&|uv| Texel::flat(ROBE).colored_if(0x9a6cc0, uv.y > 0.68).colored_if(TRIM, (0.46..0.7).contains(&uv.y)));
    mio.clothes.grid([40, 12], Facing::Outwards, |around, along| {
        let [reach, height] = monotone_spline(&BRIM, along);
        let ring = Vec2::from_angle(around * TAU) * reach;
        let wave = 0.09 * (reach - 1.0).max(0.0).powi(2) * (around * TAU * 3.0 + 0.6).sin();
        Vertex::new(
            worn.transform_point3(Vec3::new(ring.x, height + wave, ring.y)),
            brim(Vec2::new(around, along)),
            head.clone(),
        )
    });
    let rows = CROWN.map(|row| {
        let place = worn.transform_point3(point(&row));
        [place.x, place.y, place.z, row[3] * size, row[3] * size]
    });
    let crown = mio.atlas.cell(&|uv| {
        Texel::flat(ROBE).colored_if(PINK, uv.y < 0.14).inked_if((uv.y - 0.14).abs() < 0.003).creased(
            uv.y - 0.5 + 0.2 * uv.x,
            1.0 - (uv.x - 0.2).abs() * 5.0,
            0.04,
        )
    });
    let weights = mio.add_spring_chain("head", &|along| point(&catmull_rom(&rows, along)), 0.55, 2, 2.5);
    mio.clothes.sweep(&rows, Vec3::Z, [24, 24], |around, along| (crown(Vec2::new(around, along)), weights(along)));
    let on_hat = |place: Vec3, radius: f32, turn: Quat| {
        worn * Affine3A::from_scale_rotation_translation(Vec3::splat(radius), turn, place)
    };
    mio.star(on_hat(Vec3::new(1.1, 1.02, -0.08), 0.24, Quat::from_rotation_z(0.3)), TRIM, &weights(1.0));
    mio.bow(
        on_hat(Vec3::new(-0.74, 0.3, 0.88), 0.5, Quat::from_rotation_y(-0.7) * Quat::from_rotation_x(-0.5)),
        PINK,
        false,
        &head,
    );
}

fn robe(mio: &mut Character) {
    const FOLDS: usize = 7;
    let robe = [
        [1.12, 0.34, 0.34, 0.34, 0.0],
        [1.04, 0.84, 0.5, 0.5, 0.0],
        [0.8, 0.88, 0.72, 0.66, 0.0],
        [0.4, 1.04, 0.9, 0.86, 0.0],
        [-0.1, 1.45, 1.28, 1.3, 0.0],
        [-0.62, 2.08, 1.78, 1.86, 0.0],
        [-0.635, 1.97, 1.67, 1.74, 0.0],
        [-0.25, 0.1, 0.1, 0.1, 0.0],
    ];
    mio.hang_skirt([[0.14, 1.24, 1.08, 1.08, 0.0], robe[5]]);
    mio.garment(&robe, Pleats { count: FOLDS, depth: 0.05 }, &|turn, level| {
        let panel = turn.abs() - 0.035 - 0.02 * (1.0 - level);
        let from_fold = ((turn * FOLDS as f32).rem_euclid(1.0) - 0.5) / FOLDS as f32;
        let paint = Texel::flat(ROBE)
            .colored_if(CREAM, panel < 0.0)
            .colored_if(TRIM, (0.0..0.01).contains(&panel) || (panel > 0.0 && (-0.56..-0.5).contains(&level)));
        let paint = paint.inked_if(panel.abs() < 0.002).shaded_if((-0.012..0.0).contains(&panel));
        if panel > 0.02 { paint.creased(from_fold, (0.4 - level) / 1.04, 0.025) } else { paint }
    });
    let collar = [
        [1.17, 0.38, 0.38, 0.4, 10.0],
        [1.14, 0.66, 0.56, 0.6, 8.0],
        [1.08, 1.16, 0.72, 0.74, 10.0],
        [0.9, 1.48, 0.9, 0.88, 24.0],
        [0.9, 0.8, 0.6, 0.6, 24.0],
    ];
    mio.garment(&collar, Pleats { count: 6, depth: 0.04 }, &|_, level| {
        Texel::flat(CREAM).colored_if(PINK, (0.925..0.955).contains(&level))
    });
    let throat = Vec3::new(0.0, mio.proportions.trunk(0.96), 0.068);
    mio.star(
        Affine3A::from_scale_rotation_translation(Vec3::splat(0.024), Quat::from_rotation_x(-0.35), throat),
        TRIM,
        &mio.bound_to("upperChest"),
    );
    for (level, z) in [(0.62, 0.067), (0.36, 0.079)] {
        let place = Vec3::new(0.0, mio.proportions.trunk(level), z);
        mio.stud(place, Vec3::new(0.008, 0.008, 0.005), PINK, &mio.trunk_weights(place));
    }
    let sleeve = [
        [-0.34, 0.01],
        [-0.15, 0.018],
        [0.12, 0.025],
        [0.8, 0.03],
        [1.25, 0.034],
        [1.8, 0.045],
        [1.81, 0.04],
        [1.5, 0.014],
    ];
    mio.limbs(
        Limb::Arm,
        &sleeve,
        Some(&|turn, along| {
            Texel::flat(ROBE).colored_if(TRIM, (1.66..1.73).contains(&along)).creased(
                turn - 0.05,
                (along - 1.0) / 0.87,
                0.06,
            )
        }),
    );
    mio.limbs(Limb::Arm, &[[1.4, 0.017], [1.9, 0.0128], [2.02, 0.0102]], None);
    let stocking = [[0.3, 0.036], [0.8, 0.032], [1.03, 0.029], [1.3, 0.03], [1.8, 0.022]];
    mio.limbs(
        Limb::Leg,
        &stocking,
        Some(&|_, along| Texel::flat(CREAM).colored_if(PINK, (along * 5.5).fract() < 0.45)),
    );
    mio.limbs(
        Limb::Leg,
        &[[1.74, 0.018], [1.68, 0.038], [1.8, 0.032], [1.88, 0.027], [2.08, 0.03]],
        Some(&|_, _| Texel::flat(0x4a3568)),
    );
    mio.shoes(0.033, [0x4a3568, TRIM]);
}
