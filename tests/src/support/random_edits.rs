//! Every kind of edit, with seeded random arguments.

use fastrand::Rng;
use glam::Vec3;
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::color::Color;
use koma_core::base::time::FrameRate;
use koma_core::document::{Cut, Ease, Fields, Group, Id, Item, MotionSource, Project, Target, TrackId, Value};

const TEXTS: [&str; 6] =
    ["", "Hello", "こんにちは「世界」", "\"quoted\" \\ // not a comment", "two\nlines\r\n", "\n<<<<<<< 안녕 🎬"];

/// A value of the same type as `like`, often out of range.
pub(crate) fn value_like(like: &Value, rng: &mut Rng) -> Value {
    let mut number =
        || if rng.u8(..) < 12 { rng.choice([f32::NAN, f32::INFINITY, -1e30]).unwrap() } else { rng.f32() * 4.0 - 1.0 };
    match like {
        Value::Number(_) => Value::Number(number()),
        Value::Vector(_) => Value::Vector(Vec3::new(number(), number(), number())),
        Value::Whole(_) => Value::Whole(rng.i32(-5..40)),
        Value::Flag(_) => Value::Flag(rng.bool()),
        Value::Color(_) => Value::Color(Color::hex(rng.u32(..))),
        Value::Text(_) => Value::Text(rng.choice(TEXTS).unwrap().into()),
        Value::Rate(_) => Value::Rate(rng.choice(FrameRate::PRESETS).unwrap()),
        Value::Choice(_) => Value::Choice(rng.usize(..3)),
        Value::Actor(_) => Value::Actor(rng.bool().then(Id::new)),
        Value::Target(_) => Value::Target(rng.choice([Target::Nothing, Target::Camera, Target::Point]).unwrap()),
        other => other.clone(),
    }
}

fn scramble_a_field(fields: &mut dyn Fields, rng: &mut Rng) {
    if let Some(field) = rng.choice(fields.fields()) {
        fields.set(field.name, value_like(&(field.default)(), rng));
    }
}

fn any_track(project: &Project, rng: &mut Rng) -> TrackId {
    let actors = project.scenes[0].actors.iter().flat_map(|actor| Group::of_actor(actor.id));
    let group = rng.choice(Group::SHARED.iter().copied().chain(actors).collect::<Vec<_>>()).unwrap();
    group.track(
        rng.choice(group.fields())
            .map(|field| field.name)
            .or(rng.choice(["happy", "sad/brows", "channel:Tears", "blink", "frozen", "head"]))
            .unwrap(),
    )
}

fn any_item_in(cut: &Cut, rng: &mut Rng) -> Item {
    rng.choice(cut.items()).unwrap_or(Item::Camera)
}

/// Changes nothing outside one cut.
pub(crate) fn edit_within(project: &mut Project, id: Id<Cut>, rng: &mut Rng) {
    let track = any_track(project, rng);
    let scene_id = project.scenes[0].id;
    let scene = &mut *project.scenes[0];
    let actor = rng.choice(&scene.actors).map(|actor| actor.id);
    let cut = scene.cut_mut(id).unwrap();
    let frame = rng.i32(0..cut.length);
    let item = any_item_in(cut, rng);
    let value = value_like(&(track.field().default)(), rng);
    match (rng.u8(..15), actor) {
        (0, _) => cut.set_value(&track, frame, value),
        (1..=3, _) => cut.key_value(&track, frame, value),
        (4, _) => cut.edit_track(&track, |track| {
            for key in track.keys() {
                track.set_ease(key.0, rng.choice(Ease::PRESETS).unwrap().1);
            }
        }),
        (5, _) => cut.trim_start(rng.i32(-10..10)),
        (6, _) => scramble_a_field(cut, rng),
        (7, Some(actor)) => {
            scene.start_motion(
                id,
                actor,
                frame,
                MotionSource::Builtin(rng.choice(koma_assets::MOTIONS).unwrap().name.into()),
            );
        }
        (7 | 8, _) => _ = scene.add_line(id, actor, frame),
        (9, _) => {
            let to = scene.cut_start(id).unwrap_or(0) + i64::from(frame);
            let from = scene.extent(std::slice::from_ref(&item)).map_or(0, |extent| extent.start);
            scene.retime(&[item], |frame| frame - from + to);
        }
        (10, _) => project.fields_of_mut(scene_id, &item).into_iter().for_each(|fields| scramble_a_field(fields, rng)),
        (11, _) => {
            cut.overlays.push(Default::default());
            scramble_a_field(cut.overlays.last_mut().unwrap(), rng);
            cut.events.push(Default::default());
            scramble_a_field(cut.events.last_mut().unwrap(), rng);
            scramble_a_field(&mut cut.transition, rng);
        }
        (12, _) if rng.bool() => cut.add_take(),
        (12, _) => cut.use_take(rng.u32(..3)),
        _ => project.remove(scene_id, &item),
    }
}

pub(crate) fn edit(project: &mut Project, rng: &mut Rng) {
    let scene_id = project.scenes[0].id;
    let character = rng.choice(&project.characters).map(|character| character.id);
    let scene = &mut *project.scenes[0];
    let cut = rng.choice(&scene.cuts).unwrap().id;
    let index = rng.usize(..=scene.cuts.len());
    let actor = rng.choice(&scene.actors).map(|actor| Item::Actor(actor.id));
    match (rng.u8(..40), actor, character) {
        (0, ..) => _ = scene.insert_cut(index),
        (1, ..) => _ = scene.duplicate_cut(cut),
        (2, ..) => scene.move_cut(cut, index),
        (3, ..) => _ = scene.split_cut(cut, rng.i32(-1..40)),
        (4, ..) => project.remove(scene_id, &Item::Cut(cut)),
        (5, Some(actor), _) => project.remove(scene_id, &actor),
        (6, _, Some(character)) => _ = direct::add_actor(project, scene_id, character, "Extra", &Library::default()),
        (7, _, Some(character)) if rng.bool() => project.remove(scene_id, &Item::Character(character)),
        (8, ..) => scramble_a_field(scene, rng),
        (9, ..) => scramble_a_field(&mut scene.set, rng),
        (10, ..) => scramble_a_field(&mut project.subtitles, rng),
        (11, ..) => scramble_a_field(&mut project.matcap, rng),
        (12, ..) => {
            project.looks.push(Default::default());
            scramble_a_field(project.looks.last_mut().unwrap(), rng);
        }
        (13, _, Some(character)) => {
            let part = rng.choice([Item::Shading(character), Item::Material(character, "Hair".into())]).unwrap();
            scramble_a_field(project.fields_of_mut(scene_id, &part).unwrap(), rng);
        }
        (14, ..) => _ = scene.roll_cut(cut, rng.i32(-20..20)),
        (15, ..) => {
            let clipping = scene.copy(&scene.cut(cut).unwrap().items());
            let frame = rng.i64(0..scene.length());
            if let Some(clipping) = clipping {
                scene.paste(&clipping, frame, None);
            }
        }
        _ => edit_within(project, cut, rng),
    }
}

/// The sample, after many edits.
pub(crate) fn project(seed: u64) -> Project {
    // Ids come from the thread's generator.
    fastrand::seed(seed);
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    let mut rng = Rng::with_seed(!seed);
    for _ in 0..80 {
        edit(&mut project, &mut rng);
    }
    project
}
