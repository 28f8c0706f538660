//! Play mode, with no window.

use std::sync::Arc;

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_authoring::samples::sample;
use koma_core::behavior::{NodeKind, Status, Writer};
use koma_core::document::KeyType::{Actor, Number};
use koma_core::document::{Button, Project, SensorKind};
use koma_core::expression::Datum;
use koma_core::play::live::{Input, Simulation};

use super::behaviors;
use crate::support::humanoid::gap;
use crate::support::player;

fn start(project: &Project) -> Simulation {
    Simulation::new(project, Arc::new(player(project)))
}

fn doing(run: &Simulation) -> String {
    let agent = &run.agents()[0];
    agent.active_step().map(|step| agent.instance.program().steps()[step].label.to_string()).unwrap_or_default()
}

fn input(goal: Option<Vec3>, held: &[Button]) -> Input {
    Input { goal, held: held.into(), ..Input::default() }
}

#[track_caller]
fn until(run: &mut Simulation, input: &Input, done: impl Fn(&Simulation) -> bool) {
    assert!((0..900).any(|_| {
        run.step(input);
        done(run)
    }));
}

fn wait(run: &mut Simulation, ticks: u32) {
    for _ in 0..ticks {
        run.step(&Input::default());
    }
}

/// The guard sample, with another tree for the guard.
fn guard_running(nodes: &str) -> Project {
    let mut project = sample("guard").unwrap();
    let id = project.behaviors.trees[0].id;
    project.behaviors = behaviors(nodes, &[("player", Actor, "player"), ("hp", Number, "100")]);
    project.behaviors.trees[0].id = id;
    project
}

#[test]
fn the_guard_idles_attacks_and_flees_and_every_tick_can_be_seen_again() {
    let project = sample("guard").unwrap();
    let mut run = start(&project);
    let [hina, ren] = [0, 1].map(|index| project.scenes[0].actors[index].id);
    let apart = |run: &Simulation| run.position(hina).unwrap().distance(run.position(ren).unwrap());
    wait(&mut run, 20);
    assert_eq!(doing(&run), "PlayMotion");
    until(&mut run, &input(Some(Vec3::ZERO), &[]), |run| doing(run) == "Hit");
    let fighting = (run.tick(), run.frame());
    assert!(apart(&run) < 1.4);
    until(&mut run, &input(None, &[Button::Strike]), |run| doing(run) == "Flee");
    let decided = run.tick();
    let frame = run.frame();
    let hp = |run: &Simulation| {
        let instance = &run.agents()[0].instance;
        instance.read(instance.program().slot("hp").unwrap()).map(|(value, writer)| (value.number().unwrap(), writer))
    };
    assert_eq!(hp(&run), Some((40.0, Writer::Hit(hina))));
    wait(&mut run, 120);
    assert!(apart(&run) >= 4.0);
    run.seek(decided - 1);
    let agent = &run.agents()[0];
    let steps = run.agents()[0].instance.program().steps();
    let branch = steps.iter().position(|step| &*step.label == "Run away").unwrap();
    assert_eq!((hp(&run).unwrap().0, agent.cause_of_failure(branch)), (60.0, Some(branch + 1)));
    for (tick, frame) in [(decided, frame), fighting] {
        run.seek(tick);
        assert!(run.frame() == frame, "tick {tick}");
    }
    wait(&mut run, 1);
    assert_eq!(run.tick(), *run.record().end());
}

#[test]
fn the_tutorial_waits_for_each_thing_that_it_asks_for() {
    let project = sample("tutorial").unwrap();
    let mut run = start(&project);
    let hint = |run: &Simulation| run.frame().titles.pop().unwrap().text;
    wait(&mut run, 60);
    assert!(hint(&run).starts_with("Move"));
    until(&mut run, &input(Some(Vec3::new(0.6, 0.0, -0.4)), &[]), |run| hint(run).contains("talk"));
    wait(&mut run, 60);
    assert!(!run.is_in_a_cutscene());
    run.step(&input(None, &[Button::Confirm]));
    wait(&mut run, 30);
    assert!(run.is_in_a_cutscene() && !run.frame().captions.lines.is_empty());
    until(&mut run, &Input::default(), |run| run.events() == ["tutorial_done"]);
    assert!(!run.is_in_a_cutscene());
}

#[test]
fn a_halted_action_does_not_cancel_its_successors_motion() {
    let wave = r#"<PlayMotion motion="wave" loop="true"/>"#;
    let posed = |other: &str| {
        let first = format!(r#"<ReactiveSequence><ScriptCondition code="hp &lt; 50"/>{wave}</ReactiveSequence>"#);
        let mut run = start(&guard_running(&format!("<ReactiveFallback>{first}{other}</ReactiveFallback>")));
        wait(&mut run, 5);
        let calm = run.frame().shot.figures.remove(1);
        run.agents_mut()[0].instance.set("hp", Datum::Number(1.0));
        wait(&mut run, 25);
        let figure = run.frame().shot.figures.remove(1);
        let hand = figure.model.bone_with_key("rightHand").unwrap();
        assert!(gap(&calm, &figure) > 0.2);
        figure.world[hand].translation
    };
    assert!(posed(r#"<PlayMotion motion="bow" loop="true"/>"#).distance(posed(r#"<Wait seconds="99"/>"#)) < 0.01);
}

#[test]
fn an_edit_takes_effect_in_the_next_tick_and_keeps_the_blackboard() {
    let mut project = guard_running(r#"<ReactiveFallback><Wait seconds="99"/></ReactiveFallback>"#);
    let mut run = start(&project);
    run.agents_mut()[0].instance.set("hp", Datum::Number(7.0));
    wait(&mut run, 10);
    let flee = NodeKind::Flee.new_node();
    let tree = &mut *project.behaviors.trees[0];
    tree.add(flee, tree.root, Some(tree.nodes[1].id));
    run.update(&project, Arc::new(player(&project)));
    wait(&mut run, 1);
    assert_eq!(
        (run.tick(), &*doing(&run), run.agents()[0].instance.get("hp")),
        (11, "Flee", Some(&Datum::Number(7.0)))
    );
    run.forced.insert(project.behaviors.trees[0].nodes[2].id, false);
    wait(&mut run, 1);
    assert_eq!((&*doing(&run), run.agents()[0].activity[1].status), ("Wait", Some(Status::Failure)));
}

#[test]
fn sensors_write_what_the_world_is() {
    let mut project = guard_running("<AlwaysSuccess/>");
    for &kind in SensorKind::ALL {
        project.behaviors.trees[0].add_sensor(kind);
    }
    let mut run = start(&project);
    let [hina, ren] = [0, 1].map(|index| project.scenes[0].actors[index].id);
    let post = run.position(ren).unwrap();
    let heading = run.heading(ren).unwrap();
    let ahead = Vec3::new(heading.sin(), 0.0, heading.cos());
    for (place, held, flags) in [
        (post + 2.0 * ahead, vec![], [true, true, true, false]),
        (post - 2.5 * ahead, vec![Button::Confirm], [true, false, false, true]),
        (post + 4.0 * ahead, vec![], [false, false, true, false]),
    ] {
        until(&mut run, &input(Some(place), &held), |run| run.position(hina).unwrap().distance(place) < 0.15);
        let board = &run.agents()[0].instance;
        assert_eq!(
            ["is_near", "sees_player", "in_zone", "is_pressed"].map(|key| board.get(key).unwrap().is_true()),
            flags
        );
        assert!(board.get("player_at").unwrap().place().unwrap().distance(place) < 0.2);
    }
}

#[test]
fn each_action_shows_in_the_frame() {
    let ground = sample("guard").unwrap();
    let scene = Arc::new(player(&ground));
    let seen = |node: &str| {
        let mut project = ground.clone();
        let mut tree = behaviors(node, &[("player", Actor, "player")]).trees.remove(0);
        tree.id = project.behaviors.trees[0].id;
        project.behaviors.trees[0] = tree;
        let mut run = Simulation::new(&project, Arc::clone(&scene));
        wait(&mut run, 24);
        run.frame().shot.figures.remove(1)
    };
    let plain = seen("<AlwaysSuccess/>");
    for node in [
        "<MoveTo/>",
        "<Flee/>",
        "<Patrol/>",
        r#"<Face target="9;0;0"/>"#,
        r#"<PlayMotion motion="bow"/>"#,
        "<Hit/>",
        "<Expression/>",
        r#"<LookAt target="0;5;3"/>"#,
        r#"<Say text="Halt! Who are you and what do you want?"/>"#,
        "<StatusLook/>",
        r#"<Highlight target="{self}"/>"#,
        "<AlwaysFailure/>",
    ] {
        assert_eq!(seen(node) == plain, node == "<AlwaysFailure/>", "{node}");
    }
}
