//! A closed room. Looking towards -Z, the bar is on the left and the hearth on the right.

mod bar;
mod decorations;
mod hearth;
mod lane;
mod room;

use glam::{Vec3, vec3};
use room::{BACK, CEILING};

use crate::bake::{Lamp, Lighting};
use crate::furniture::{TABLE_TOP, bench, chair, lamp, stool, table};
use crate::marks::MarkKind;
use crate::model::{Model, on_ground};
use crate::paint::{CREAM, IRON, Paint};

fn hanging_lamp(model: &mut Model, position: Vec3, lamps: &mut Vec<Lamp>) {
    model.scaled(position, 0.0, 0.85, lamp);
    model.tube(IRON, 4, &[(position + Vec3::Y * 0.22, 0.01), (position.with_y(CEILING), 0.01)]);
    lamps.push(Lamp { position, color: vec3(1.7, 1.15, 0.48), reach: 1.45 });
}

fn laid_table(model: &mut Model) {
    table(model);
    model.at(Vec3::Y * TABLE_TOP, 0.0, |model| {
        hearth::candle(model);
        model.at(on_ground(-0.42, 0.15), 30.0, bar::mug);
        let drink = model.random_choice(&[bar::bottle, bar::jug]);
        model.at(on_ground(-0.2, -0.12), 0.0, drink);
        model.at(on_ground(0.35, 0.05), 0.0, |model| {
            model.lathe(CREAM, 10, &[(0.09, 0.0), (0.16, 0.025), (0.0, 0.012)]);
            model.ellipsoid(Paint::plain("Bread", 0xdca058), 8, Vec3::Y * 0.05, vec3(0.12, 0.05, 0.07), 0.1);
        });
    });
}

/// Adds the tables, each of which is lit by its candle.
fn tables(model: &mut Model, lamps: &mut Vec<Lamp>) {
    for (x, z, turn) in [
        (3.6, -1.9, -20.0),
        (-3.2, -1.7, 25.0),
        (4.3, 1.3, 95.0),
        (-4.2, 2.4, 92.0),
        (-3.9, 6.0, 15.0),
        (3.8, 5.8, -10.0),
    ] {
        model.at(on_ground(x, z), turn, |model| {
            laid_table(model);
            let position = vec3(x, TABLE_TOP + 0.3, z);
            lamps.push(Lamp { position, color: vec3(1.1, 0.68, 0.24), reach: 0.9 });
            model.at(on_ground(0.0, -0.68), 0.0, bench);
            model.at(on_ground(-0.35, 0.66), 168.0, chair);
            model.at(on_ground(0.4, 0.7), 0.0, stool);
            model.mark(MarkKind::Seat, "Bench", on_ground(0.0, -0.68), 0.0);
            model.mark(MarkKind::Seat, "Chair", on_ground(-0.35, 0.66), 168.0);
            model.mark(MarkKind::Seat, "Stool", on_ground(0.4, 0.7), 180.0);
        });
    }
}

pub(crate) fn build(model: &mut Model) -> Lighting {
    let mut lamps = Vec::new();
    bar::build(model);
    model.at(on_ground(2.75, BACK), 0.0, |model| hearth::build(model, &mut lamps));
    tables(model, &mut lamps);
    decorations::build(model);
    for (x, height, z) in [
        (-3.15, 2.1, -4.2),
        (-1.3, 2.15, -4.2),
        (1.7, 2.2, -4.4),
        (-4.3, 2.15, 0.3),
        (4.3, 2.15, 0.3),
        (-2.0, 2.2, 7.2),
        (2.0, 2.2, 7.2),
        (-4.3, 2.15, 4.4),
        (4.3, 2.15, 4.4),
    ] {
        hanging_lamp(model, vec3(x, height, z), &mut lamps);
    }
    // A fill light keeps the front of the bar out of the dark.
    lamps.push(Lamp { position: vec3(-1.7, 1.1, -2.7), color: vec3(0.7, 0.46, 0.2), reach: 1.3 });
    // The actors stand in a pool of light that has no lamp to get in a camera's way.
    lamps.push(Lamp { position: vec3(0.0, 1.7, 0.0), color: vec3(0.95, 0.72, 0.38), reach: 2.2 });
    room::build(model, &mut lamps);
    lane::build(model);
    for (name, x, z) in [("Centre", 0.0, 0.0), ("Back", 0.4, -2.8), ("Front", 0.0, 4.0)] {
        model.mark(MarkKind::Place, name, on_ground(x, z), 0.0);
    }
    Lighting::Lamps(lamps)
}
