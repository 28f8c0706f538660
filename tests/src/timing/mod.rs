//! Timing for action: hit-stops, speed ramps, keyed speed, holds, smears and bone scale.

mod drawing;
mod holds;
mod ramps;
mod speed;

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AssetPath, Cut, Group, Id, MotionClip, MotionSource, Project, Track, Value};
use koma_core::frame::Figure;
use koma_core::play::Player;

use crate::directing::empty_cuts;
use crate::support::{frame_at, player};

/// Hina alone at the origin, in cuts of these lengths.
fn stage(lengths: &[i32]) -> (Project, Id<Actor>) {
    let mut project = empty_cuts(lengths);
    let actor = cast(&mut project, "hina");
    (project, actor)
}

fn cast(project: &mut Project, model: &str) -> Id<Actor> {
    let character = Some(project.import_character(&AssetPath::Builtin(model.into()), model));
    let actor = Actor { name: model.into(), character, ..Actor::default() };
    project.scenes[0].actors.push(actor.clone());
    actor.id
}

fn give_a_sword(project: &mut Project, holder: Id<Actor>) -> Id<Actor> {
    let sword = cast(project, "sword");
    project.scenes[0].actors.last_mut().unwrap().is_prop = true;
    cut(project, 0).actors.entry(sword).or_default().attachment.holder = Track::Fixed(Some(holder));
    sword
}

fn cut(project: &mut Project, index: usize) -> &mut Cut {
    &mut project.scenes[0].cuts[index]
}

/// Starts a built-in motion in the first cut.
fn play(project: &mut Project, actor: Id<Actor>, motion: &str, start: i32) -> Id<MotionClip> {
    let mut clip = MotionClip { start, ..MotionClip::default() };
    clip.set_source(MotionSource::Builtin(motion.into()));
    let id = clip.id;
    cut(project, 0).actors.entry(actor).or_default().motions.push(clip);
    id
}

fn key_position(project: &mut Project, actor: Id<Actor>, frame: i32, position: Vec3) {
    cut(project, 0).key_value(&Group::Place(actor).track("position"), frame, Value::Vector(position));
}

/// The first actor as they are drawn, with hair and gaze.
fn shown(player: &Player, frame: i64) -> Figure {
    frame_at(player, frame).shot.figures.remove(0)
}

fn pure(player: &Player, frame: i64) -> Figure {
    player.pure_figure(&player.moment_at(frame), player.scene().actors[0].id).unwrap()
}

/// The furthest that any node is in one figure from where it is in another, in metres.
fn apart(a: &Figure, b: &Figure) -> f32 {
    a.world.iter().zip(b.world.iter()).map(|(a, b)| a.translation.distance(b.translation)).fold(0.0, f32::max)
}

/// Splits the first cut before each of some frames in turn, and joins it again. The first actor must move as they did.
#[track_caller]
fn assert_survives_splits(project: &Project, splits: &[i32]) {
    let whole = player(project);
    let id = project.scenes[0].cuts[0].id;
    for &split in splits {
        let mut project = project.clone();
        project.scenes[0].split_cut(id, split).unwrap();
        let halves = player(&project);
        project.scenes[0].join_cuts(id, &halves).unwrap();
        let joined = player(&project);
        for frame in 0..whole.length() {
            let errors = [&halves, &joined].map(|other| apart(&pure(&whole, frame), &pure(other, frame)));
            assert!(errors.iter().all(|error| *error < 2e-3), "split at {split}, frame {frame}: {errors:?}");
        }
    }
}
