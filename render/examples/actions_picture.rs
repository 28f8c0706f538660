//! Draws eight actions on their frames of contact, for the manual: `cargo run -p koma-render --example actions_picture -- OUT.jpg`.

use std::error::Error;

use glam::{Vec3, vec3};
use image::RgbaImage;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{Action, ActionKind, Actor, AssetPath, Camera, Id, Project, Reaction, Track};
use koma_core::play::Player;
use koma_render::Renderer;

const PANEL: u32 = 400;
const COLUMNS: u32 = 4;

/// Each action, who does it and to whom, and the frames after its contact on which it is shown.
const PANELS: [(ActionKind, [&str; 2], i32); 8] = [
    (ActionKind::Drink, ["ren", "stool"], 10),
    (ActionKind::HandOver, ["mio", "hina"], 0),
    (ActionKind::Pat, ["ren", "mio"], 4),
    (ActionKind::ShakeHands, ["hina", "ren"], 2),
    (ActionKind::Grab, ["hina", "ren"], 8),
    (ActionKind::Hug, ["mio", "hina"], 12),
    (ActionKind::Punch, ["ren", "hina"], 0),
    (ActionKind::Kick, ["hina", "ren"], 1),
];

fn add(project: &mut Project, model: &str, position: Vec3, is_prop: bool) -> Id<Actor> {
    let character = project.import_character(&AssetPath::Builtin(model.into()), model);
    let actor = Actor { character: Some(character), is_prop, ..Actor::default() };
    let id = actor.id;
    project.scenes[0].actors.push(actor);
    let place = &mut project.scenes[0].cuts[0].actors.entry(id).or_default().place;
    place.position = Track::Fixed(position);
    place.rotation = Track::Fixed(Vec3::Y * -75.0 * position.x.signum());
    id
}

fn staged(kind: ActionKind, [first, second]: [&str; 2]) -> Project {
    let mut project = Project::default();
    project.scenes[0].set.set_model(Some(AssetPath::Builtin("hilltop".into())));
    let actor = add(&mut project, first, Vec3::X * -0.6, false);
    let target = add(&mut project, second, Vec3::X * 0.3, second == "stool");
    let prop = kind.uses_a_prop().then(|| add(&mut project, "mug", vec3(-0.6, 0.0, -0.5), true));
    let reaction = if kind == ActionKind::Punch { Reaction::Block } else { Reaction::Flinch };
    let mut actions = vec![Action { kind, target: Some(target), prop, reaction, start: 1, ..Action::default() }];
    if kind == ActionKind::Drink {
        actions.insert(0, Action { kind: ActionKind::PickUp, prop, ..Action::default() });
        actions.insert(1, Action { kind: ActionKind::Sit, target: Some(target), ..Action::default() });
    }
    let cut = &mut project.scenes[0].cuts[0];
    cut.length = 400;
    cut.actors.entry(actor).or_default().actions = actions;
    let camera = Camera { position: vec3(0.0, 1.0, 3.4), target: vec3(0.0, 0.78, 0.0), lens: 58.0, roll: 0.0 };
    cut.set_camera(0, &camera, &Camera::default());
    project
}

fn main() -> Result<(), Box<dyn Error>> {
    let output = std::env::args().nth(1).ok_or("usage: actions_picture OUT.jpg")?;
    let library = Library::default();
    let mut renderer = Renderer::new()?;
    let mut sheet = RgbaImage::new(COLUMNS * PANEL, 2 * PANEL);
    for (place, (kind, cast, later)) in (0..).zip(PANELS) {
        let project = staged(kind, cast);
        let player = Player::new(&project, &project.scenes[0], &library);
        let action = player.actions(project.scenes[0].cuts[0].id).last().ok_or("the action is not played")?;
        let picture = renderer.render(&player.frame(&player.moment_at((action.contact + later).into())), [PANEL; 2])?;
        let picture = RgbaImage::from_raw(PANEL, PANEL, picture.pixels).ok_or("the picture has the wrong size")?;
        let [x, y] = [place % COLUMNS, place / COLUMNS].map(|cells| i64::from(cells * PANEL));
        image::imageops::replace(&mut sheet, &picture, x, y);
    }
    Ok(image::DynamicImage::from(sheet).to_rgb8().save(output)?)
}
