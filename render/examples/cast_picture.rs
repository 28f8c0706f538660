//! Draws the built-in cast for the README: `cargo run -p koma-render --example cast_picture -- OUT.jpg`.

use std::error::Error;

use glam::Vec3;
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{AssetPath, Camera, Group, MotionSource, Project, Value};
use koma_core::play::Player;
use koma_render::Renderer;

const SIZE: [u32; 2] = [1600, 700];

struct CastMember {
    name: &'static str,
    /// Metres from the middle of the stage.
    across: f32,
    /// Degrees.
    turn: f32,
    motion: &'static str,
    expression: &'static str,
}

const CAST: [CastMember; 3] = [
    CastMember { name: "hina", across: -0.82, turn: 4.0, motion: "wave", expression: "laugh" },
    CastMember { name: "mio", across: 0.02, turn: 0.0, motion: "idle", expression: "smile" },
    CastMember { name: "ren", across: 0.85, turn: -14.0, motion: "hand-on-hip", expression: "smug" },
];

fn main() -> Result<(), Box<dyn Error>> {
    let output = std::env::args().nth(1).ok_or("usage: cast_picture OUT.jpg")?;
    let mut project = Project::default();
    let library = Library::default();
    let scene = project.scenes[0].id;
    let cut = project.scenes[0].cuts[0].id;
    let mut values = Vec::new();
    for CastMember { name, across, turn, motion, expression } in CAST {
        let character = project.import_character(&AssetPath::Builtin(name.into()), name);
        let actor = direct::add_actor(&mut project, scene, character, name, &library).ok_or("the scene is gone")?;
        project.scenes[0].start_motion(cut, actor, 0, MotionSource::Builtin(motion.into()));
        values.extend([
            (Group::Place(actor).track("position"), Value::Vector(Vec3::X * across)),
            (Group::Place(actor).track("rotation"), Value::Vector(Vec3::Y * turn)),
            (Group::Face(actor).track(expression), Value::Number(1.0)),
            (Group::Features(actor).track("blinks"), Value::Number(0.0)),
        ]);
    }
    let scene = &mut project.scenes[0];
    for (track, value) in values {
        scene.cuts[0].set_value(&track, 0, value);
    }
    let camera =
        Camera { position: Vec3::new(0.0, 0.85, 4.7), target: Vec3::Y * 0.86, lens: 38.0, ..Camera::default() };
    scene.cuts[0].set_camera(0, &camera, &Camera::default());
    scene.set.set_model(Some(AssetPath::Builtin("hilltop".into())));

    let player = Player::new(&project, &project.scenes[0], &library);
    let picture = Renderer::new()?.render(&player.frame(&player.moment_at(24)), SIZE)?;
    let picture =
        image::RgbaImage::from_raw(SIZE[0], SIZE[1], picture.pixels).ok_or("the picture has the wrong size")?;
    Ok(image::DynamicImage::from(picture).to_rgb8().save(output)?)
}
