//! Times the steps of a drag in the tavern, each of which solves a pair's walk and its shot again.

use std::time::Duration;

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{Actor, AssetPath, Framing, Group, Id, Project, ShotKind, ShotSize, Value, Walk, WalkGoal};
use koma_core::play::Player;

use crate::measuring::{median, quantile, timed};

const STEPS: u8 = 40;
const GOAL: Vec3 = vec3(-3.0, 0.0, -2.8);
const CRATE: Vec3 = vec3(-1.0, 0.0, 2.0);

pub(crate) fn run() -> anyhow::Result<()> {
    for (follow, shot) in [(0.0, "still"), (1.0, "following")] {
        let (project, [walker, _, prop]) = walking_pair(follow);
        let goal = drag(&project, |project, offset| {
            project.scenes[0].cuts[0].actors.entry(walker).or_default().walks[0].point = GOAL + offset;
        });
        let furniture = drag(&project, |project, offset| place(project, prop, CRATE + offset));
        for (what, steps) in [("a goal", goal), ("a crate", furniture)] {
            println!(
                "A step of dragging {what}, under a {shot} shot: {:.1?}; 95 in 100 under {:.1?}",
                median(&steps),
                quantile(&steps, 0.95)
            );
        }
    }
    Ok(())
}

fn place(project: &mut Project, actor: Id<Actor>, position: Vec3) {
    project.scenes[0].cuts[0].set_value(&Group::Place(actor).track("position"), 0, Value::Vector(position));
}

/// Two who walk the length of the room, past a crate.
fn walking_pair(follow: f32) -> (Project, [Id<Actor>; 3]) {
    let mut project = Project::default();
    project.scenes[0].set.set_model(Some(AssetPath::Builtin("tavern".into())));
    let places = [("hina", vec3(0.0, 0.0, 6.0)), ("ren", vec3(0.8, 0.0, 6.0)), ("crate", CRATE)];
    let actors = places.map(|(model, position)| {
        let character = Some(project.import_character(&AssetPath::Builtin(model.into()), model));
        let actor = Actor { name: model.into(), character, is_prop: model == "crate", ..Actor::default() };
        let id = actor.id;
        project.scenes[0].actors.push(actor);
        place(&mut project, id, position);
        id
    });
    let [leader, companion, _] = actors;
    let cut = &mut project.scenes[0].cuts[0];
    cut.length = 288;
    cut.actors.entry(leader).or_default().walks.push(Walk { goal: WalkGoal::Point, point: GOAL, ..Walk::default() });
    let beside = Walk { goal: WalkGoal::Beside, actor: Some(leader), ..Walk::default() };
    cut.actors.entry(companion).or_default().walks.push(beside);
    cut.set_framing(&Framing {
        kind: ShotKind::TwoShot,
        size: ShotSize::Medium,
        subject: Some(leader),
        partner: Some(companion),
        follow,
        ..Framing::default()
    });
    (project, actors)
}

/// The time from each edit to a frame of it.
fn drag(project: &Project, edit: impl Fn(&mut Project, Vec3)) -> Vec<Duration> {
    let mut project = project.clone();
    let library = Library::load(&project);
    let mut player = Player::new(&project, &project.scenes[0], &library);
    player.prompt_frame(&player.moment_at(100));
    let step = |step: u8| {
        edit(&mut project, Vec3::X * 0.05 * f32::from(step));
        timed(|| {
            player = player.recompiled(&project, &project.scenes[0], &library);
            player.prompt_frame(&player.moment_at(100));
        })
    };
    (1..=STEPS).map(step).collect()
}
