//! A feature-length project, for the tests and the benchmarks of large ones.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{
    Actor, AssetPath, Cut, Framing, Group, Id, MotionSource, Project, Scene, ShotKind, ShotSize, Target, Value,
};

const ACTORS: usize = 8;
const MOTIONS: [&str; 8] = ["idle", "talk", "wave", "shrug", "nod", "insist", "arms-crossed", "cheer"];
const FACES: [&str; 4] = ["smile", "angry", "troubled", "surprised"];

/// Every so many cuts, starting with the first, one lasts ten seconds. The others last two to six.
pub(crate) const LONG_EVERY: usize = 10;

/// Eight of the built-in cast talk in the town square. Each cut has a shot, a line, two clips and 200 keys.
pub(crate) fn large_project(cuts: usize) -> Project {
    let mut project = Project::default();
    let mut rng = fastrand::Rng::with_seed(11);
    for asset in koma_assets::CHARACTERS.iter().cycle().take(ACTORS) {
        let actor = Actor {
            character: Some(project.import_character(&AssetPath::Builtin(asset.name.into()), asset.label)),
            name: format!("{} {}", asset.label, project.scenes[0].actors.len() + 1),
            ..Actor::default()
        };
        project.scenes[0].actors.push(actor);
    }
    let scene = &mut *project.scenes[0];
    scene.set.set_model(Some(AssetPath::Builtin("town".into())));
    let cast: Vec<Id<Actor>> = scene.actors.iter().map(|actor| actor.id).collect();
    scene.cuts = (0..cuts).map(|index| cut(index, &cast, &mut rng).into()).collect();
    project
}

fn cut(index: usize, cast: &[Id<Actor>], rng: &mut fastrand::Rng) -> Cut {
    let mut scene = Scene::default();
    let speaker = rng.usize(..ACTORS);
    let [speaker, listener] = [speaker, (speaker + rng.usize(1..ACTORS)) % ACTORS].map(|actor_index| cast[actor_index]);
    let id = scene.cuts[0].id;
    let length = if index.is_multiple_of(LONG_EVERY) { 240 } else { rng.i32(48..=144) };
    scene.cuts[0].length = length;
    for (actor, frame) in [(speaker, 0), (listener, length / 3)] {
        scene.start_motion(id, actor, frame, MotionSource::Builtin(MOTIONS[rng.usize(..MOTIONS.len())].into()));
    }
    scene.add_line(id, Some(speaker), 4);
    let mut cut = Cut::clone(&scene.cuts[0]);
    let mut framing = Framing::default();
    cut.lines[0].text = format!("This is line {}, and more follow.", index + 1);
    framing.subject = Some(speaker);
    framing.partner = Some(listener);
    (framing.kind, framing.size) = [(ShotKind::Group, ShotSize::Full), (ShotKind::Single, ShotSize::Medium)][index % 2];
    cut.set_framing(&framing);
    for (actor_index, &actor) in cast.iter().enumerate() {
        let target = Target::Actor(if actor == speaker { listener } else { speaker });
        cut.set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(target));
        let mark = vec3(0.9 * actor_index as f32 - 3.15, 0.0, -0.5 * (actor_index % 2) as f32);
        let face = FACES[rng.usize(..FACES.len())];
        for frame in (0..5).map(|key| key * (length - 1) / 4) {
            let mut sway = || (vec3(rng.f32(), 0.0, rng.f32()) * 100.0).round() / 1000.0;
            cut.key_value(&Group::Place(actor).track("position"), frame, Value::Vector(mark + sway()));
            cut.key_value(&Group::Place(actor).track("rotation"), frame, Value::Vector(Vec3::Y * sway().x * 200.0));
            cut.key_value(&Group::Pose(actor).track("neck"), frame, Value::Vector(sway() * 80.0));
            cut.key_value(&Group::Gaze(actor).track("weight"), frame, Value::Number(0.3 + sway().x));
            cut.key_value(&Group::Face(actor).track(face), frame, Value::Number(sway().x * 10.0));
        }
    }
    cut
}
