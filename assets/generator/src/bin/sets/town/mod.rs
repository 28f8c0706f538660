//! A town square. Looking towards -Z, a fountain is on the left, and a street leads to a clock tower on the right.

mod house;
mod landmarks;
mod paving;

use glam::{Vec3, vec2, vec3};
use house::House;
use landmarks::{bunting, clock_tower, fountain, planted_tree, stall};

use crate::backdrop::FOOTHILLS;
use crate::bake::{CloudShadow, Lighting};
use crate::furniture::{barrel, bench, lamp_post, packing_crate};
use crate::marks::MarkKind;
use crate::model::{Model, on_circle, on_ground};
use crate::paint::CLAY;
use crate::plants::{LEAVES, PETALS, bush, clump};

/// A house that is placed by hand.
struct Plot {
    x: f32,
    z: f32,
    /// The house's turn from facing +Z, in degrees.
    turn: f32,
    width: f32,
    upper_storeys: usize,
    is_gabled: bool,
    is_shop: bool,
}

/// The houses in the usual view, which are low so that there is sky above them.
const IN_VIEW: [Plot; 11] = [
    Plot { x: -12.3, z: -21.2, turn: 28.0, width: 4.8, upper_storeys: 1, is_gabled: true, is_shop: false },
    Plot { x: -7.6, z: -24.0, turn: 16.0, width: 5.2, upper_storeys: 1, is_gabled: false, is_shop: true },
    Plot { x: -2.7, z: -26.0, turn: 10.0, width: 4.4, upper_storeys: 1, is_gabled: true, is_shop: true },
    Plot { x: 0.6, z: -34.0, turn: 52.0, width: 4.8, upper_storeys: 1, is_gabled: false, is_shop: false },
    Plot { x: 2.4, z: -42.0, turn: 48.0, width: 4.4, upper_storeys: 1, is_gabled: true, is_shop: true },
    Plot { x: 3.6, z: -52.0, turn: 30.0, width: 5.0, upper_storeys: 0, is_gabled: false, is_shop: false },
    Plot { x: 11.4, z: -23.0, turn: -24.0, width: 4.8, upper_storeys: 1, is_gabled: true, is_shop: true },
    Plot { x: 12.6, z: -33.0, turn: -42.0, width: 5.0, upper_storeys: 1, is_gabled: false, is_shop: false },
    Plot { x: 14.6, z: -43.0, turn: -35.0, width: 4.4, upper_storeys: 1, is_gabled: true, is_shop: false },
    Plot { x: 16.0, z: -58.0, turn: -15.0, width: 5.0, upper_storeys: 1, is_gabled: false, is_shop: false },
    Plot { x: 15.6, z: -19.4, turn: -42.0, width: 5.0, upper_storeys: 1, is_gabled: false, is_shop: false },
];

/// One shadow quietens the shops behind the fountain, and one frames the actors on the left.
const CLOUD_SHADOWS: [CloudShadow; 2] = [
    CloudShadow { center: vec2(-6.0, -21.5), radii: vec2(9.0, 7.0) },
    CloudShadow { center: vec2(-6.2, -3.6), radii: vec2(4.8, 2.2) },
];

fn houses(model: &mut Model) {
    for (scheme, Plot { x, z, turn, width, upper_storeys, is_gabled, is_shop }) in IN_VIEW.into_iter().enumerate() {
        let house = House { width, upper_storeys, is_gabled, is_shop, is_near: z > -35.0, scheme };
        model.at(on_ground(x, z), turn, |model| house.build(model));
    }
    const AROUND: usize = 19;
    for index in 0..AROUND {
        let turns = 0.622 + index as f32 * 0.7325 / (AROUND - 1) as f32;
        // Houses between the square and the sun are low, so that their shadows stop short of the actors.
        let is_tall = index % 3 == 1 && !(9..15).contains(&index);
        let house = House {
            width: model.random_between(5.0, 5.5),
            upper_storeys: 1 + usize::from(is_tall),
            is_gabled: index % 5 % 2 == 1 || is_tall,
            is_shop: index % 3 == 0,
            is_near: true,
            scheme: index * 3 + 2 + index / 4,
        };
        let radius = model.random_between(21.2, 22.4);
        model.at(on_circle(turns, radius, 0.0), turns * 360.0 + 180.0, |model| house.build(model));
        let beside = on_circle(turns + 0.02, radius - 0.8, 0.0);
        match index % 4 {
            0 => model.at(beside, 0.0, barrel),
            _ => bush(model, beside, 0.55, Some(PETALS[index % 5])),
        }
        // Trees behind the houses close the gaps between them.
        clump(model, LEAVES.colored(0x62a05c), on_circle(turns + 0.02, 29.5, 2.4), vec3(2.0, 3.2, 2.0), 2.6);
    }
}

fn flower_pot(model: &mut Model) {
    model.lathe(CLAY, 8, &[(0.17, 0.0), (0.27, 0.34), (0.3, 0.4), (0.0, 0.4)]);
    let petals = model.random_choice(&PETALS);
    bush(model, Vec3::Y * 0.42, 0.26, Some(petals));
}

fn furnish(model: &mut Model) {
    model.at(on_ground(-3.5, -10.3), 0.0, fountain);
    for (x, z, turn, color) in
        [(6.3, -14.0, -28.0, 0xdc6c62), (-13.0, 2.5, 100.0, 0x5f9cc0), (-3.5, 14.5, 165.0, 0xe0a04c)]
    {
        model.at(on_ground(x, z), turn, |model| {
            stall(model, color);
            model.at(on_ground(-1.55, 0.2), 0.0, barrel);
            model.at(on_ground(1.5, 0.3), 20.0, packing_crate);
        });
    }
    for (x, z, scale, leaves) in [
        (-8.9, -15.5, 1.05, 0x74ac52),
        (6.5, -0.9, 1.0, 0x7cb050),
        (-13.5, -5.0, 1.1, 0x74ac52),
        (4.5, 15.0, 1.0, 0x7cb050),
        (9.0, -30.5, 0.9, 0x88b654),
    ] {
        model.scaled(on_ground(x, z), x * 30.0, scale, |model| planted_tree(model, leaves));
    }
    for (x, z) in [(3.1, -10.0), (-6.9, -9.0), (1.2, -23.0), (-10.5, 6.0), (11.0, 3.0), (0.8, 13.0)] {
        model.at(on_ground(x, z), 0.0, lamp_post);
    }
    for (x, z, turn) in [(-6.6, -14.2, 20.0), (8.4, 1.2, -85.0), (2.6, 14.0, 185.0), (-12.0, -3.4, 75.0)] {
        model.at(on_ground(x, z), turn, bench);
        model.mark(MarkKind::Seat, "Bench", on_ground(x, z), turn);
    }
    for (x, z) in [(3.6, -10.3), (-5.9, -12.2), (-0.3, -25.0), (-5.0, -24.2), (8.7, -23.0), (11.2, 3.7), (0.1, 13.2)] {
        model.at(on_ground(x, z), 0.0, flower_pot);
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
    model.scaled(on_ground(9.6, -62.0), -14.0, 0.92, clock_tower);
    furnish(model);
    paving::build(model);
    FOOTHILLS.build(model);
    model.mark(MarkKind::Interest, "Tree", on_ground(4.9, -0.9), 90.0);
    for (name, x, z) in [("Centre", 0.0, 0.0), ("Back", 0.5, -6.0), ("Front", 0.0, 5.0), ("Street", 5.5, -24.0)] {
        model.mark(MarkKind::Place, name, on_ground(x, z), 0.0);
    }

    Lighting::Sun { visibility: 200.0, cloud_shadows: &CLOUD_SHADOWS }
}
