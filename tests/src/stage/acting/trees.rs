//! Actions that trees start in play mode.

use std::sync::Arc;

use glam::{Vec3, vec3};
use koma_core::behavior::Status;
use koma_core::document::{ActionKind, Actor, Id, KeyType, Limb};
use koma_core::frame::Figure;
use koma_core::model::Bone;
use koma_core::play::live::{Input, Simulation};

use super::meshes::limb_gap;
use super::{MOST_MISS, Staged, bone};
use crate::trees::behaviors;

/// Has an actor run some nodes in order, with a key for each actor by their name.
fn start(staged: &mut Staged, actor: Id<Actor>, nodes: &str) -> Simulation {
    let names: Vec<String> = staged.project.scenes[0].actors.iter().map(|actor| actor.name.clone()).collect();
    let keys: Vec<_> = names.iter().map(|name| (name.as_str(), KeyType::Actor, name.as_str())).collect();
    staged.project.behaviors = behaviors(&format!("<Sequence>{nodes}</Sequence>"), &keys);
    let tree = staged.project.behaviors.trees[0].id;
    staged.project.scenes[0].actors.iter_mut().find(|cast| cast.id == actor).unwrap().tree = Some(tree);
    Simulation::new(&staged.project, Arc::new(staged.compiled()))
}

/// Runs until the tree ends, and looks at each tick.
fn finish(run: &mut Simulation, mut watch: impl FnMut(&Simulation)) -> Option<Status> {
    (0..2400).find_map(|_| {
        run.step(&Input::default());
        watch(run);
        run.agents()[0].activity[0].status.filter(|status| *status != Status::Running)
    })
}

fn live(run: &Simulation, actor: Id<Actor>) -> Figure {
    run.frame().shot.figures.into_iter().find(|figure| figure.actor == Some(actor)).unwrap()
}

fn room() -> (Staged, [Id<Actor>; 3]) {
    let mut staged = Staged::on_plain_ground();
    let hina = staged.add("hina", vec3(1.5, 0.0, 1.5), -90.0);
    let ren = staged.add("ren", vec3(-3.0, 0.0, 1.5), 90.0);
    let table = staged.add("table", Vec3::ZERO, 0.0);
    staged.add("stool", Vec3::Z * 0.68, 0.0);
    let mug = staged.add_on(table, "mug", vec3(0.0, 0.0, 0.25), 0.0);
    (staged, [ren, hina, mug])
}

#[test]
fn a_tree_can_start_every_action() {
    let (mut staged, [ren, ..]) = room();
    let act = |kind: &ActionKind| match kind {
        ActionKind::Sit => r#"<StageAction action="Sit" target="{stool}"/>"#.into(),
        ActionKind::StandUp => r#"<StageAction action="StandUp"/>"#.into(),
        ActionKind::Slide => r#"<StageAction action="Slide" prop="{mug}" target="{table}"/>"#.into(),
        ActionKind::HandOver => r#"<StageAction action="HandOver" prop="{apple}" target="{hina}"/>"#.into(),
        ActionKind::Open | ActionKind::Close => format!(r#"<StageAction action="{}" target="{{door}}"/>"#, kind.name()),
        ActionKind::Read => r#"<StageAction action="Read" prop="{mug}"/><StageAction action="PutDown"/>"#.into(),
        _ if kind.uses_a_prop() && *kind != ActionKind::Slash => {
            format!(r#"<StageAction action="{}" prop="{{mug}}"/>"#, kind.name())
        }
        _ => format!(r#"<StageAction action="{}" target="{{hina}}"/>"#, kind.name()),
    };
    staged.add("apple", vec3(-1.5, 0.0, 1.5), 0.0);
    let door = staged.add("crate", vec3(-2.0, 0.0, -1.0), 0.0);
    let leaf = crate::support::blocks::blocks(&[("leaf", [0.0, 0.0, -0.02], [0.8, 2.0, 0.02])]);
    staged.recast_as(door, &koma_core::document::AssetPath::File(staged.folder.write("door.gltf", leaf.bytes())));
    staged.project.scenes[0].actors.last_mut().unwrap().name = "door".into();
    let mut run = start(&mut staged, ren, &ActionKind::ALL.iter().map(act).collect::<String>());
    let status = (0..5000).find_map(|_| {
        run.step(&Input::default());
        run.agents()[0].activity[0].status.filter(|status| *status != Status::Running)
    });
    let failed = run.agents()[0].activity.iter().rposition(|node| node.status == Some(Status::Failure));
    assert_eq!((status, failed), (Some(Status::Success), None));
}

#[test]
fn a_live_actor_sits_takes_a_mug_without_a_jump_and_gets_up_when_sent_off() {
    let (mut staged, [ren, _, mug]) = room();
    let nodes = r#"<StageAction action="Sit" target="{stool}"/><StageAction action="PickUp" prop="{mug}"/><MoveTo target="-2;0;2" within="0.1"/>"#;
    let mut run = start(&mut staged, ren, nodes);
    let mut mugs: Vec<Vec3> = Vec::new();
    let mut hips: Vec<Vec3> = Vec::new();
    let status = finish(&mut run, |run| {
        mugs.push(live(run, mug).placement.translation.into());
        hips.push(bone(&live(run, ren), Bone::Hips));
    });
    assert_eq!(status, Some(Status::Success));
    let taken = mugs.iter().position(|place| *place != mugs[0]).unwrap();
    assert!(mugs[taken].distance(mugs[0]) < 0.01, "{}", mugs[taken] - mugs[0]);
    assert!(hips[taken].with_y(0.0).distance(Vec3::Z * 0.68) < 0.2 && hips[taken].y < hips[0].y - 0.15);
    assert!(hips.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.08));
    assert!((hips[hips.len() - 1].y - hips[0].y).abs() < 0.06 && mugs[mugs.len() - 1].x < -1.5);

    let last = run.frame();
    let tick = run.tick();
    run.seek(taken as u64 / 2);
    assert_eq!(Vec3::from(live(&run, mug).placement.translation), mugs[0]);
    run.seek(tick);
    assert!(run.frame() == last);
}

#[test]
fn a_live_blow_lands_with_its_spark_and_its_fall_and_one_that_cannot_be_done_fails() {
    let (mut staged, [ren, hina, _]) = room();
    let mut run = start(
        &mut staged,
        ren,
        r#"<StageAction action="Punch" target="{hina}" reaction="Fall"/><StageAction action="PutDown"/>"#,
    );
    let mut gaps = Vec::new();
    let mut has_sparked = false;
    let status = finish(&mut run, |run| {
        has_sparked |= !run.frame().shot.particles.is_empty();
        let [attacker, victim] = [ren, hina].map(|actor| live(run, actor));
        if bone(&attacker, Bone::RightHand).distance(bone(&victim, Bone::Head)) < 0.35 {
            gaps.push(limb_gap(&attacker, Limb::RightHand, &victim));
        }
    });
    assert!(
        status == Some(Status::Failure) && has_sparked && gaps.iter().any(|gap| *gap < MOST_MISS),
        "{status:?} {gaps:?}"
    );
    assert!(bone(&live(&run, hina), Bone::Head).y < 0.4);
}
