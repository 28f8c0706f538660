//! A town square. Looking towards -Z, a fountain is on the left, and a street leads to a clock tower on the right.

mod features;
mod house;
mod paving;

use features::{bunting, clock_tower, fountain, planted_tree, stall};
use glam::{Vec2, Vec3, vec2, vec3};
use house::House;

use crate::bake::Lighting;
use crate::distance::FOOTHILLS;
use crate::furniture::{barrel, bench, lamp_post, packing_crate};
use crate::model::{Model, floor, round};
use crate::paint::CLAY;
use crate::plants::{LEAVES, PETALS, bush, clump};

/// Low houses in the usual view, so that there is sky above them: x, z, turn, width, upper storeys, gable and shop.
const IN_VIEW: [(f32, f32, f32, f32, usize, bool, bool); 11] = [
    (-12.3, -21.2, 28.0, 4.8, 1, true, false),
    (-7.6, -24.0, 16.0, 5.2, 1, false, true),
    (-2.7, -26.0, 10.0, 4.4, 1, true, true),
    (0.6, -34.0, 52.0, 4.8, 1, false, false),
    (2.4, -42.0, 48.0, 4.4, 1, true, true),
    (3.6, -52.0, 30.0, 5.0, 0, false, false),
    (11.4, -23.0, -24.0, 4.8, 1, true, true),
    (12.6, -33.0, -42.0, 5.0, 1, false, false),
    (14.6, -43.0, -35.0, 4.4, 1, true, false),
    (16.0, -58.0, -15.0, 5.0, 1, false, false),
    (15.6, -19.4, -42.0, 5.0, 1, false, false),
];

/// One quietens the shops behind the fountain, and one frames the actors on the left.
const CLOUD_SHADOWS: [(Vec2, Vec2); 2] = [(vec2(-6.0, -21.5), vec2(9.0, 7.0)), (vec2(-6.2, -3.6), vec2(4.8, 2.2))];

fn houses(model: &mut Model) {
    for (scheme, (x, z, turn, width, upper_storeys, is_gabled, is_shop)) in IN_VIEW.into_iter().enumerate() {
        let house = House { width, upper_storeys, is_gabled, is_shop, is_near: z > -35.0, scheme };
        model.at(floor(x, z), turn, |model| house.build(model));
    }
    const AROUND: usize = 19;
    for index in 0..AROUND {
        let turns = 0.622 + index as f32 * 0.7325 / (AROUND - 1) as f32;
        // Houses between the square and the sun are low, so that their shadows stop short of the actors.
        let is_tall = index % 3 == 1 && !(9..15).contains(&index);
        let house = House {
            width: model.between(5.0, 5.5),
            upper_storeys: 1 + usize::from(is_tall),
            is_gabled: index % 5 % 2 == 1 || is_tall,
            is_shop: index % 3 == 0,
            is_near: true,
            scheme: index * 3 + 2 + index / 4,
        };
        let radius = model.between(21.2, 22.4);
        model.at(round(turns, radius, 0.0), turns * 360.0 + 180.0, |model| house.build(model));
        let beside = round(turns + 0.02, radius - 0.8, 0.0);
        match index % 4 {
            0 => model.at(beside, 0.0, barrel),
            _ => bush(model, beside, 0.55, Some(PETALS[index % 5])),
        }
        // Trees behind the houses close the gaps between them.
        clump(model, LEAVES.colored(0x62a05c), round(turns + 0.02, 29.5, 2.4), vec3(2.0, 3.2, 2.0), 2.6);
    }
}

fn flower_pot(model: &mut Model) {
    model.lathe(CLAY, 8, &[(0.17, 0.0), (0.27, 0.34), (0.3, 0.4), (0.0, 0.4)]);
    let petals = model.pick(&PETALS);
    bush(model, Vec3::Y * 0.42, 0.26, Some(petals));
}

fn furnish(model: &mut Model) {
    model.at(floor(-3.5, -10.3), 0.0, fountain);
    for (x, z, turn, color) in
        [(6.3, -14.0, -28.0, 0xdc6c62), (-13.0, 2.5, 100.0, 0x5f9cc0), (-3.5, 14.5, 165.0, 0xe0a04c)]
    {
        model.at(floor(x, z), turn, |model| {
            stall(model, color);
            model.at(floor(-1.55, 0.2), 0.0, barrel);
            model.at(floor(1.5, 0.3), 20.0, packing_crate);
        });
    }
    let trees = [
        (-8.9, -15.5, 1.05, 0x74ac52),
        (6.5, -0.9, 1.0, 0x7cb050),
        (-13.5, -5.0, 1.1, 0x74ac52),
        (4.5, 15.0, 1.0, 0x7cb050),
        (9.0, -30.5, 0.9, 0x88b654),
    ];
    for (x, z, scale, leaves) in trees {
        model.scaled(floor(x, z), x * 30.0, scale, |model| planted_tree(model, leaves));
    }
    for (x, z) in [(3.1, -10.0), (-6.9, -9.0), (1.2, -23.0), (-10.5, 6.0), (11.0, 3.0), (0.8, 13.0)] {
        model.at(floor(x, z), 0.0, lamp_post);
    }
    for (x, z, turn) in [(-6.6, -14.2, 20.0), (8.4, 1.2, -85.0), (2.6, 14.0, 185.0), (-12.0, -3.4, 75.0)] {
        model.at(floor(x, z), turn, bench);
    }
    for (x, z) in [(3.6, -10.3), (-5.9, -12.2), (-0.3, -25.0), (-5.0, -24.2), (8.7, -23.0), (11.2, 3.7), (0.1, 13.2)] {
        model.at(floor(x, z), 0.0, flower_pot);
    }
    for (x, z, radius) in [
        (6.0, -66.0, 2.8),
        (13.5, -70.0, 3.2),
        (1.0, -64.0, 3.0),
        (-6.0, -34.0, 2.6),
        (-13.0, -30.0, 2.8),
        (18.0, -28.0, 2.6),
        (20.0, -50.0, 3.0),
    ] {
        clump(model, LEAVES.colored(0x68a45a), vec3(x, radius * 0.8, z), Vec3::splat(radius), 2.0);
    }

    bunting(model, vec3(2.0, 3.8, -35.8), vec3(10.9, 3.8, -34.8));
    bunting(model, vec3(-8.0, 3.6, -15.3), vec3(-0.7, 4.0, -26.0));
    bunting(model, vec3(4.3, 3.3, 15.0), vec3(-10.0, 3.9, 19.2));
    bunting(model, vec3(-13.5, 3.5, -5.0), vec3(-20.0, 3.9, 8.0));
    bunting(model, vec3(6.7, 3.2, -0.9), vec3(20.5, 3.9, 6.5));
}

pub(crate) fn build(model: &mut Model) -> Lighting {
    houses(model);
    model.scaled(floor(9.6, -62.0), -14.0, 0.92, clock_tower);
    furnish(model);
    paving::build(model);
    FOOTHILLS.build(model);

    Lighting::Sun { visibility: 200.0, cloud_shadows: &CLOUD_SHADOWS }
}
