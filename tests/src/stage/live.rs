//! Play mode in a solid set.

use std::sync::Arc;

use glam::{Vec3, vec3};
use koma_core::behavior::Status;
use koma_core::document::{Actor, Group, Id, KeyType, Sensor, SensorKind, Value};
use koma_core::play::live::{Input, Simulation};

use super::house::BALCONY;
use super::{Staged, assert_near};
use crate::trees::behaviors;

impl Staged {
    /// Adds an actor who runs a tree.
    fn add_guard(&mut self, position: Vec3, heading: f32, nodes: &str) -> Id<Actor> {
        let guard = self.add("ren", position, heading);
        self.project.behaviors =
            behaviors(nodes, &[("player", KeyType::Actor, "player"), ("sees", KeyType::Flag, "false")]);
        self.project.scenes[0].actors.last_mut().unwrap().tree = Some(self.project.behaviors.trees[0].id);
        guard
    }

    fn start(&self) -> Simulation {
        Simulation::new(&self.project, Arc::new(self.player()))
    }
}

/// Where an actor is after each of some ticks.
fn track(run: &mut Simulation, actor: Id<Actor>, input: &Input, ticks: usize) -> Vec<Vec3> {
    let step = |_| {
        run.step(input);
        run.position(actor).unwrap()
    };
    (0..ticks).map(step).collect()
}

/// Runs until the first tree ends.
fn outcome(run: &mut Simulation) -> Option<Status> {
    (0..900).find_map(|_| {
        run.step(&Input::default());
        run.agents()[0].activity[0].status.filter(|status| *status != Status::Running)
    })
}

#[test]
fn the_player_slides_along_a_wall_and_is_sent_up_the_stairs() {
    let mut staged = Staged::in_house();
    let hina = staged.add("hina", vec3(2.0, 0.0, 1.0), 0.0);
    let mut run = staged.start();
    let pushing = track(&mut run, hina, &Input { steer: vec3(1.0, 0.0, 0.5), ..Input::default() }, 150);
    assert!(
        pushing.iter().all(|feet| feet.x < 3.88 && feet.z < 4.88)
            && pushing[149].distance(vec3(3.75, 0.0, 4.75)) < 0.25
    );

    let goal = vec3(1.0, BALCONY, -5.0);
    run.step(&Input { goal: Some(goal), ..Input::default() });
    let climb = track(&mut run, hina, &Input::default(), 400);
    assert_near(climb[399], goal, 0.12);
    assert!(climb.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.3));
    let frame = run.frame();
    let eye = frame.shot.view.eye;
    assert!(eye.y < 5.0 && eye.z < 5.0 && (frame.shot.figures[0].bounds().min.y - BALCONY).abs() < 0.05, "{eye}");
    let tick = run.tick();
    run.seek(200);
    run.seek(tick);
    assert!(run.frame() == frame);
}

#[test]
fn a_guard_goes_through_the_doorway_and_fails_when_the_door_is_shut() {
    let mut staged = Staged::in_house();
    let hina = staged.add("hina", vec3(4.5, 0.0, -2.0), 0.0);
    let guard = staged.add_guard(vec3(3.6, 0.0, -2.0), 0.0, r#"<MoveTo target="{player}" within="1.2"/>"#);
    assert_eq!(outcome(&mut staged.start()), Some(Status::Failure));

    staged.set(0, Group::NodesShown, "Door", Value::Flag(false));
    let mut run = staged.start();
    assert_eq!(outcome(&mut run), Some(Status::Success));
    let [guard, hina] = [guard, hina].map(|actor| run.position(actor).unwrap());
    assert!(guard.x > 4.1 && guard.distance(hina) <= 1.2, "{guard}");
}

#[test]
fn a_patrol_keeps_out_of_the_table_that_one_of_its_points_is_in_and_goes_at_its_speed() {
    let mut staged = Staged::in_house();
    let guard = staged.add_guard(Vec3::ZERO, 0.0, r#"<Patrol speed="2" points="-2;0;3 | 2;0;-1 | 2;0;-4"/>"#);
    let way = track(&mut staged.start(), guard, &Input::default(), 600);
    assert!(way.iter().all(|feet| feet.y == 0.0 && ((feet.x - 2.0).abs() > 0.7 || (feet.z + 1.0).abs() > 0.6)));
    let laps = way.windows(2).filter(|pair| pair[0].z > -3.8 && pair[1].z <= -3.8).count();
    let top_speed = way.windows(2).map(|pair| 30.0 * pair[0].distance(pair[1])).fold(0.0, f32::max);
    assert!(laps >= 2 && (top_speed - 2.0).abs() < 0.02, "{laps} laps at {top_speed}");
}

#[test]
fn someone_who_flees_gets_out_of_a_corner() {
    let mut staged = Staged::in_house();
    staged.add("hina", vec3(2.0, 0.0, 3.0), 0.0);
    staged.add_guard(vec3(3.4, 0.0, 4.4), 0.0, r#"<Flee from="{player}" distance="4"/>"#);
    assert_eq!(outcome(&mut staged.start()), Some(Status::Success));
}

#[test]
fn sight_stops_at_a_wall_and_goes_over_a_table() {
    let sees = |place: Vec3, is_solid: bool| {
        let mut staged = Staged::in_house();
        staged.add("hina", place, 0.0);
        staged.add_guard(vec3(0.0, 0.0, -1.0), 90.0, "<AlwaysSuccess/>");
        let sensor = Sensor { kind: SensorKind::Sight, reach: 9.0, key: "sees".into(), ..Sensor::default() };
        staged.project.behaviors.trees[0].sensors = vec![sensor];
        staged.project.scenes[0].solid = is_solid;
        let run = staged.start();
        let instance = &run.agents()[0].instance;
        instance.read(instance.program().slot("sees").unwrap()).unwrap().0.is_true()
    };
    let behind_the_wall = vec3(5.0, 0.0, -1.0);
    assert_eq!(
        [sees(vec3(3.3, 0.0, -1.0), true), sees(behind_the_wall, true), sees(behind_the_wall, false)],
        [true, false, true]
    );
}
