//! A closed room. Looking towards -Z, the bar is on the left and the hearth on the right.

mod bar;
mod hearth;
mod room;

use glam::{Vec3, vec3};
use koma_generator::{linear, smoothstep};
use room::{BACK, CEILING, FRONT, HALF_WIDTH, woven};

use crate::bake::{Lamp, Lighting};
use crate::furniture::{TABLE_TOP, barrel, bench, chair, chest, lamp, packing_crate, stool, table};
use crate::model::{Model, floor};
use crate::noise::{noise, ragged};
use crate::paint::{CREAM, DARK_WOOD, IRON, Paint, Spot};
use crate::plants::{LEAVES, bush, clump};

fn hanging_lamp(model: &mut Model, position: Vec3, lamps: &mut Vec<Lamp>) {
    model.scaled(position, 0.0, 0.85, lamp);
    model.tube(IRON, 4, &[(position + Vec3::Y * 0.22, 0.01), (position.with_y(CEILING), 0.01)]);
    lamps.push(Lamp { position, color: vec3(1.15, 0.78, 0.36), reach: 1.7 });
}

fn laid_table(model: &mut Model) {
    table(model);
    model.at(Vec3::Y * TABLE_TOP, 0.0, |model| {
        hearth::candle(model);
        model.at(floor(-0.42, 0.15), 30.0, bar::mug);
        let drink = model.pick(&[bar::bottle, bar::jug]);
        model.at(floor(-0.2, -0.12), 0.0, drink);
        model.at(floor(0.35, 0.05), 0.0, |model| {
            model.lathe(CREAM, 10, &[(0.09, 0.0), (0.16, 0.025), (0.0, 0.012)]);
            model.blob(Paint::plain("Bread", 0xdca058), 8, Vec3::Y * 0.05, vec3(0.12, 0.05, 0.07), 0.1);
        });
    });
}

fn tables(model: &mut Model) {
    for (x, z, turn) in [
        (3.5, -2.3, -20.0),
        (-4.1, -1.3, 80.0),
        (4.3, 1.3, 95.0),
        (-4.2, 2.4, 92.0),
        (-3.9, 6.0, 15.0),
        (3.8, 5.8, -10.0),
    ] {
        model.at(floor(x, z), turn, |model| {
            laid_table(model);
            model.at(floor(0.0, -0.68), 0.0, bench);
            model.at(floor(-0.35, 0.66), 168.0, chair);
            model.at(floor(0.4, 0.7), 0.0, stool);
        });
    }
}

/// Three ranges of hills under a cloudy sky.
fn landscape_picture(color: Vec3, spot: &Spot) -> Vec3 {
    let sky = linear(0x9cc4e8).lerp(linear(0xfff4dc), smoothstep(0.0, 0.3, ragged((spot.along * 6.0).extend(0.0))));
    [(0.38, linear(0x8098c4)), (0.26, linear(0x64988c)), (0.14, color)].into_iter().fold(
        sky,
        |behind, (height, hill)| {
            let crest = height + 0.1 * noise(vec3(spot.along.x * 4.0, height * 50.0, spot.seed as f32));
            hill.lerp(behind, smoothstep(-0.01, 0.01, spot.along.y - crest))
        },
    )
}

fn picture(model: &mut Model) {
    model.block(DARK_WOOD.colored(0xb08848), vec3(0.0, 1.75, 0.02), [1.1, 0.8, 0.05]);
    model.panel(Paint::detailed("Picture", 0x88b872, landscape_picture), vec3(0.0, 1.75, 0.05), 0.96, 0.66);
}

fn decorations(model: &mut Model) {
    model.at(floor(-HALF_WIDTH, 1.2), 90.0, |model| {
        model.at(vec3(0.0, 1.25, 0.0), 0.0, |model| bar::shelf(model, 1.7));
        model.at(Vec3::Y * 0.4, 0.0, picture);
    });
    model.at(floor(HALF_WIDTH, 1.2), -90.0, |model| {
        model.panel(Paint::detailed("Hanging", 0xa84c4c, woven), vec3(0.0, 1.75, 0.07), 1.4, 1.3);
        model.block(DARK_WOOD, vec3(0.0, 2.42, 0.08), [1.6, 0.05, 0.05]);
    });
    model.at(floor(HALF_WIDTH, -4.4), -90.0, picture);
    model.at(floor(-HALF_WIDTH, 6.8), 90.0, picture);
    model.at(vec3(HALF_WIDTH, 1.6, 6.8), -90.0, |model| bar::shelf(model, 1.6));
    let rug = Paint::detailed("Rug", 0xa84c4c, woven);
    model.surface(rug, [1, 1], |u, v| vec3(1.6 + u * 2.2, 0.006, -3.7 - v * 0.95)).texels = Some([300, 140]);
    model.at(floor(1.35, -4.3), 125.0, chair);
    model.at(floor(5.15, -3.6), -90.0, chest);
    for (x, z) in [(5.1, -5.3), (0.1, -5.3), (-5.1, 7.7), (-4.45, FRONT - 0.4), (5.1, 3.2)] {
        model.at(floor(x, z), x * 20.0, barrel);
    }
    for (place, turn) in [(floor(5.0, 7.6), 10.0), (vec3(5.0, 0.565, 7.6), 35.0), (floor(-5.15, -3.1), 5.0)] {
        model.at(place, turn, packing_crate);
    }
    model.at(vec3(0.9, 1.05, BACK + 0.12), 0.0, |model| {
        model.scaled(Vec3::ZERO, 0.0, 0.6, bar::jug);
        bush(model, Vec3::Y * 0.18, 0.07, Some(0xffd95e));
    });
    // Ivy trails along the top of the shelves.
    for step in 0..12 {
        let place = vec3(-3.1 + step as f32 * 0.245, model.between(2.32, 2.5), BACK + 0.46);
        clump(model, LEAVES, place, Vec3::splat(0.07), 0.24);
    }
}

pub(crate) fn build(model: &mut Model) -> Lighting {
    let mut lamps = Vec::new();
    bar::build(model);
    model.at(floor(2.75, BACK), 0.0, |model| hearth::build(model, &mut lamps));
    tables(model);
    decorations(model);
    for (x, height, z) in [
        (-3.0, 2.1, -4.2),
        (-1.0, 2.15, -4.2),
        (2.1, 2.15, -3.0),
        (-3.9, 2.25, 0.3),
        (3.9, 2.25, 0.3),
        (-3.2, 2.25, 5.6),
        (3.2, 2.25, 5.6),
    ] {
        hanging_lamp(model, vec3(x, height, z), &mut lamps);
    }
    // The actors stand in a pool of light that has no lamp to get in a camera's way.
    lamps.push(Lamp { position: vec3(0.0, 2.0, 0.3), color: vec3(0.7, 0.52, 0.28), reach: 2.6 });
    room::build(model, &mut lamps);
    Lighting::Lamps(lamps)
}
