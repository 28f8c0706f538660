//! Times the building of the town's navigation mesh, and a hundred agents steering in it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use glam::{Vec3, vec3};
use koma_authoring::formats::trees;
use koma_authoring::prelude::*;
use koma_core::assets::{Library, builtin_model};
use koma_core::document::{Actor, AssetPath, Group, Project, SetLayout, Value};
use koma_core::geometry::{BodySize, Navigation, Solids};
use koma_core::play::Player;
use koma_core::play::live::{Input, Simulation};

use crate::measuring::{median, quantile, timed};

const AGENTS: u8 = 100;
const TICKS: usize = 900;
/// Across the square, round the fountain and down the street.
const PATROL: &str = r#"<Patrol run="true" points="-9;0;9 | 8;0;-8 | 0;0;-25 | -8;0;-8 | 9;0;9"/>"#;

pub(crate) fn run() -> Result<()> {
    let town = builtin_model("town").context("there is no town")?;
    let shape = timed(|| Solids::of_scenery(&town, &SetLayout::default()));
    let mut polygons = 0;
    let builds = [(); 5].map(|()| {
        let solids = Solids::of_scenery(&town, &SetLayout::default());
        timed(|| polygons = solids.navigation(Navigation::tile_at(Vec3::ZERO), BodySize::PERSON).polygons().count())
    });
    println!(
        "The town's {} triangles: {shape:.0?}. Its navigation mesh of {polygons} polygons: {:.0?}",
        town.triangle_count(),
        median(&builds)
    );

    // Crates have no skeleton to animate, so a tick is their trees and their steering.
    for (model, what) in [("crate", "steering"), ("hina", "steering and animated")] {
        let ticks = ticks_of(model)?;
        let mean = ticks.iter().sum::<Duration>() / TICKS as u32;
        println!(
            "A tick of {AGENTS} agents, {what}: {mean:.2?} on average, {:.2?} at the 99th percentile",
            quantile(&ticks, 0.99)
        );
    }
    Ok(())
}

fn ticks_of(model: &str) -> Result<Vec<Duration>> {
    let mut project = Project::default();
    let xml = format!(r#"<root BTCPP_format="4"><BehaviorTree ID="Main">{PATROL}</BehaviorTree></root>"#);
    project.behaviors = trees::parse(xml.as_bytes(), "patrol.xml".as_ref())?;
    let character = Some(project.import_character(&AssetPath::Builtin(model.into()), model));
    let tree = Some(project.behaviors.trees[0].id);
    let scene = &mut project.scenes[0];
    scene.set.set_model(Some(AssetPath::Builtin("town".into())));
    for index in 0..AGENTS {
        let actor = Actor { name: format!("Guard {index}"), character, tree, ..Actor::default() };
        let position = vec3(f32::from(index % 10) - 4.5, 0.0, f32::from(index / 10) - 2.0);
        scene.cuts[0].set_value(&Group::Place(actor.id).track("position"), 0, Value::Vector(position));
        scene.actors.push(actor);
    }
    let player = Player::new(&project, &project.scenes[0], &Library::load(&project));
    let mut simulation = Simulation::new(&project, Arc::new(player));
    // The first tick builds the mesh.
    simulation.step(&Input::default());
    let mut furthest: f32 = 0.0;
    let mut ticks = Vec::new();
    for _ in 0..TICKS {
        ticks.push(timed(|| simulation.step(&Input::default())));
        let positions = project.scenes[0].actors.iter().filter_map(|actor| simulation.position(actor.id));
        furthest = positions.map(Vec3::length).fold(furthest, f32::max);
    }
    ensure!(furthest > 20.0, "the agents did not get down the street");
    Ok(ticks)
}
