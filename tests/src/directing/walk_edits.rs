//! Walks through the edits that move, copy and retime clips.

use glam::{Vec3, vec3};
use koma_authoring::direct::add_actor;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, AssetPath, ClipBase, ClipId, Group, Id, Item, Project, Value, Walk, WalkGoal};
use koma_core::play::Player;

use crate::support::player;

const GOAL: Vec3 = vec3(2.0, 0.0, 1.0);

/// Two cuts. In the first, Hina walks to the goal by a point in two seconds, and later Ren walks up to her.
fn walking() -> (Project, [Id<Actor>; 2]) {
    let mut project = Project::default();
    let scene = project.scenes[0].id;
    let [hina, ren] = ["Hina", "Ren"].map(|name| {
        let character = project.import_character(&AssetPath::Builtin(name.to_lowercase()), name);
        add_actor(&mut project, scene, character, name, &Library::default()).unwrap()
    });
    let cut = &mut project.scenes[0].cuts[0];
    cut.length = 200;
    for (actor, x) in [(hina, 0.0), (ren, -1.5)] {
        cut.set_value(&Group::Place(actor).track("position"), 0, Value::Vector(Vec3::X * x));
    }
    Walk { start: 12, length: 48, point: GOAL, via: vec![Vec3::X], ..Walk::default() }.insert_into(cut, Some(hina));
    Walk { start: 72, goal: WalkGoal::Actor, actor: Some(hina), ..Walk::default() }.insert_into(cut, Some(ren));
    project.scenes[0].insert_cut(1);
    (project, [hina, ren])
}

fn position(player: &Player, frame: i64, actor: Id<Actor>) -> Vec3 {
    player.position(&player.moment_at(frame), actor).unwrap()
}

fn walks(project: &Project, scene: usize, cut: usize, actor: Id<Actor>) -> &[Walk] {
    &project.scenes[scene].cuts[cut].actors[&actor].walks
}

#[test]
fn a_walk_keeps_its_seconds_at_another_rate_and_is_moved_and_stretched_like_any_clip() {
    let (project, [hina, ren]) = walking();
    let mut faster = project.clone();
    let scene = faster.scenes[0].id;
    faster.set_frame_rate(scene, *FrameRate::PRESETS.iter().find(|rate| rate.ratio() == (60, 1)).unwrap());
    let [before, after] = [&project, &faster].map(player);
    for (frame, actor) in [12, 30, 60, 100, 198].into_iter().flat_map(|frame| [(frame, hina), (frame, ren)]) {
        assert!(
            position(&before, frame, actor).distance(position(&after, frame * 5 / 2, actor)) < 0.06,
            "frame {frame}"
        );
    }

    let mut retimed = project.clone();
    let cut = project.scenes[0].cuts[0].id;
    let items = [hina, ren].map(|actor| Item::Clip(cut, ClipId::Walk(walks(&project, 0, 0, actor)[0].id)));
    retimed.scenes[0].retime(&items, |frame| frame * 3).unwrap();
    let spans = [(0, hina), (1, ren)]
        .map(|(cut, actor)| &walks(&retimed, 0, cut, actor)[0])
        .map(|walk| (walk.start, walk.length));
    assert_eq!(spans, [(36, 144), (16, 0)]);
    assert!(position(&player(&retimed), 180, hina).distance(GOAL) < 0.02);
}

#[test]
fn a_walk_that_is_pasted_in_another_scene_leads_to_that_scenes_actor() {
    let (mut project, [hina, ren]) = walking();
    let second = project.add_scene(project.scenes[0].id).unwrap();
    let [other_hina, other_ren] = [0, 1].map(|index| {
        let Actor { name, character, .. } = project.scenes[0].actors[index].clone();
        add_actor(&mut project, second, character.unwrap(), &name, &Library::default()).unwrap()
    });
    let first = &project.scenes[0];
    let items = [hina, ren].map(|actor| Item::Clip(first.cuts[0].id, ClipId::Walk(walks(&project, 0, 0, actor)[0].id)));
    let copied = first.copy(&items).unwrap();
    project.scenes[1].paste(&copied, 0, None).unwrap();
    let original = &walks(&project, 0, 0, hina)[0];
    let pasted = &walks(&project, 1, 0, other_hina)[0];
    assert_ne!(pasted.id, original.id);
    assert_eq!(*pasted, Walk { id: pasted.id, start: 0, ..original.clone() });
    assert_eq!(walks(&project, 1, 0, other_ren)[0].actor, Some(other_hina));
    assert_eq!(project.scenes[1].actors.len(), 2);
}

#[test]
fn each_take_has_its_own_walk() {
    let (mut project, [hina, _]) = walking();
    let cut = &mut project.scenes[0].cuts[0];
    cut.add_take();
    cut.actors.get_mut(&hina).unwrap().walks[0].point = Vec3::X * 3.0;
    assert!(position(&player(&project), 220, hina).distance(Vec3::X * 3.0) < 0.02);
    project.scenes[0].cuts[0].use_take(0);
    assert!(position(&player(&project), 220, hina).distance(GOAL) < 0.02);
}

#[test]
fn a_cut_that_becomes_the_first_keeps_people_where_they_had_walked_to() {
    let (mut project, [hina, ren]) = walking();
    let before = player(&project);
    let scene = project.scenes[0].id;
    project.remove(scene, &Item::Cut(project.scenes[0].cuts[0].id));
    let after = player(&project);
    for (actor, allowed) in [(hina, 0.02), (ren, 0.3)] {
        let was = position(&before, 200, actor);
        let is = position(&after, 0, actor);
        assert!(was.distance(is) < allowed, "{was} became {is}");
    }
}

#[test]
fn fitting_a_cut_to_its_line_does_not_cut_a_walk_short() {
    let (mut project, [hina, _]) = walking();
    let scene = &mut *project.scenes[0];
    let cut = scene.cuts[0].id;
    scene.add_line(cut, Some(hina), 0).unwrap();
    scene.fit_cut(cut, |_| Some(0.5)).unwrap();
    let player = player(&project);
    assert!(player.walks(cut).iter().all(|walk| walk.end() <= project.scenes[0].cuts[0].length));
}
