//! Times a frame of a crowd drawn in each of its forms, from evaluation to the picture read back.

use std::time::Instant;

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{AssetPath, Crowd, Group, Project, Value};
use koma_core::play::Player;
use koma_render::{RenderError, Renderer};

const FRAMES: usize = 9;
const FAR: f32 = 1000.0;

/// The built-in cast cheering on a square 60 m across, all in sight. Those within `reach` are full, reduced and baked.
fn project(count: i32, reach: [f32; 3]) -> Project {
    let mut project = Project::default();
    let mut crowd = Crowd::default();
    let cast = koma_assets::CHARACTERS.iter();
    crowd.characters =
        cast.map(|asset| project.import_character(&AssetPath::Builtin(asset.name.into()), asset.label)).collect();
    crowd.count = count;
    crowd.width = 60.0;
    crowd.depth = 60.0;
    crowd.most_models = 5000;
    [crowd.full_within, crowd.reduced_within, crowd.baked_within] = reach;
    project.scenes[0].add_crowd("Crowd", crowd, Vec3::ZERO);
    project.scenes[0].cuts[0].set_value(&Group::Camera.track("position"), 0, Value::Vector(vec3(0.0, 35.0, 95.0)));
    project
}

pub(crate) fn run() -> anyhow::Result<()> {
    let mut renderer = Renderer::new()?;
    let mut library = Library::default();
    println!("1280x720 on {}; medians of {FRAMES} frames", renderer.adapter_name());
    // The median frame's milliseconds: in all, and in evaluation.
    let mut milliseconds = |project: Project| {
        library.load_untried(&project);
        let player = Player::new(&project, &project.scenes[0], &library);
        let mut times = Vec::new();
        for frame in 0..FRAMES as i64 {
            let start = Instant::now();
            let frame = player.frame(&player.moment_at(frame));
            let evaluating = start.elapsed();
            renderer.render(&frame, [1280, 720])?;
            times.push([start.elapsed(), evaluating].map(|time| time.as_secs_f64() * 1e3));
        }
        times.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Ok::<_, RenderError>(times[FRAMES / 2])
    };
    let empty = milliseconds(project(0, [0.0; 3]))?[0];
    let mut cost_of_full = None;
    println!("Nobody: {empty:.1} ms");
    for (name, count, reach) in [
        ("Full models", 100, [FAR; 3]),
        ("Reduced-rate models", 100, [0.0, FAR, FAR]),
        ("Vertex animations", 100, [0.0, 0.0, FAR]),
        ("Imposters", 10_000, [0.0; 3]),
    ] {
        let [whole, evaluating] = milliseconds(project(count, reach))?;
        let each = (whole - empty) * 1e3 / f64::from(count);
        let ratio = *cost_of_full.get_or_insert(each) / each;
        println!(
            "{name}: {whole:.1} ms for {count} ({evaluating:.2} ms evaluating); {each:.1} µs each, {ratio:.1} times cheaper"
        );
    }
    Ok(())
}
