//! The twelve behaviours of effects, and how cuts and trees start them.

use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{DialogueStyle, EffectCue, MotionSource, Project};
use koma_core::frame::{Particle, Shot};
use koma_core::model::Bone;
use koma_core::particles::{MAX_EFFECT_DEPTH, PARTICLE_BUDGET};
use koma_core::play::Player;
use koma_core::play::live::{Input, Simulation};

use super::particle_shading::{BLUE, RED, assert_sides, drawn};
use super::{cast, effect, place_actor, place_camera, problems};
use crate::support::{Folder, adapter, assert_mentions, frame_at, pixel, player};

/// A cut of four seconds, which starts the first of some effects at the origin.
fn starting(effects: &[(&str, &str)]) -> Project {
    let mut project = Project::default();
    let mut cue = EffectCue::default();
    project.effects = effects.iter().map(|(name, part)| effect(&Folder::new(), name, part).into()).collect();
    let (first, _) = effects[0];
    cue.effect = first.into();
    cue.id = ron::from_str("\"1\"").unwrap();
    project.scenes[0].cuts[0].length = 96;
    project.scenes[0].cuts[0].effects.push(cue);
    project
}

fn cue(project: &mut Project) -> &mut EffectCue {
    &mut project.scenes[0].cuts[0].effects[0]
}

fn particles(player: &Player, frame: i64) -> Vec<Particle> {
    frame_at(player, frame).shot.particles.into_iter().flat_map(|batch| batch.particles).collect()
}

fn places_in(shot: &Shot) -> Vec<Vec3> {
    let all = shot.particles.iter().flat_map(|batch| &batch.particles);
    all.map(|particle| Vec3::from(particle.rows.map(|row| row.w)) + shot.view.eye).collect()
}

fn places(player: &Player, frame: i64) -> Vec<Vec3> {
    places_in(&frame_at(player, frame).shot)
}

#[track_caller]
fn assert_at(player: &Player, frame: i64, expected: &[Vec3]) {
    let seen = places(player, frame);
    let is_there = |point: &Vec3| seen.iter().any(|place| place.abs_diff_eq(*point, 2e-3));
    assert!(seen.len() == expected.len() && expected.iter().all(is_there), "{seen:?} is not {expected:?}");
}

#[test]
fn a_card_faces_the_camera_wherever_that_is() {
    for (faces, expected) in [(true, Vec3::X), (false, Vec3::Z)] {
        let mut project = starting(&[("A", &format!("faces_camera: {faces}"))]);
        place_camera(&mut project, Vec3::X * 5.0, Vec3::ZERO, 45.0);
        let normal = Vec3::from(particles(&player(&project), 0)[0].rows.map(|row| row.z));
        assert!(normal.normalize().abs_diff_eq(expected, 1e-4));
    }
}

#[test]
fn a_matcap_and_a_dissolve_are_put_on_the_character_for_as_long_as_they_last() {
    let Some(adapter) = adapter() else { return };
    for part in [r#"look: "Petrified""#, "dissolves_actor: true, erosion: [(0, 0.5)]"] {
        let mut project = starting(&[("A", &format!("shape: Nothing, life: 0.5, {part}"))]);
        let hina = cast(&mut project, "builtin:hina".as_ref());
        let pictures =
            |project: &Project| [3, 12].map(|frame| adapter.draw(&frame_at(&player(project), frame), [64, 36]));
        let plain = pictures(&project);
        cue(&mut project).holder = Some(hina);
        let worn = pictures(&project);
        assert!(worn[0] != plain[0] && worn[1] == plain[1], "{part}");
    }
}

#[test]
fn a_fireball_flies_to_its_target_and_bursts_there() {
    let mut project = starting(&[("A", r#"flies: true, arc: 1, life: 1, on_hit: "B""#), ("B", "count: 2")]);
    cue(&mut project).aim = Vec3::X * 4.0;
    assert_at(&player(&project), 12, &[vec3(2.0, 1.0, 0.0)]);
    assert_at(&player(&project), 25, &[Vec3::X * 4.0; 2]);

    let ren = cast(&mut project, "builtin:ren".as_ref());
    place_actor(&mut project, ren, Vec3::Z * -6.0);
    cue(&mut project).target = Some(ren);
    let burst = places(&player(&project), 25)[0];
    assert!(burst.abs_diff_eq(vec3(0.0, 1.1, -6.0), 0.3), "{burst}");
}

#[test]
fn a_particle_that_hits_the_ground_gives_way_to_another_effect() {
    let falling = r#"offset: (0, 1, 0), velocity: (2, -2, 0), life: 2, on_hit: "B""#;
    let player = player(&starting(&[("A", falling), ("B", "velocity: (0, 0, 1)")]));
    assert_at(&player, 6, &[vec3(0.5, 0.5, 0.0)]);
    assert_at(&player, 18, &[vec3(1.0, 0.0, 0.25)]);
}

#[test]
fn a_sub_effect_is_left_along_the_way_that_its_particle_went() {
    let player =
        player(&starting(&[("A", r#"velocity: (4, 0, 0), life: 1, emits: ["B"]"#), ("B", "rate: 4, life: 1")]));
    assert_at(&player, 15, &[0.0, 1.0, 2.0, 2.5].map(|x| Vec3::X * x));
}

#[test]
fn a_part_repeats_for_as_long_as_its_cue() {
    let mut project = starting(&[("A", "rate: 4, count: 3, life: 10")]);
    assert_eq!([0, 5, 7, 90].map(|frame| particles(&player(&project), frame).len()), [3, 3, 6, 12]);
    cue(&mut project).length = 48;
    assert_eq!(particles(&player(&project), 90).len(), 24);
}

#[test]
fn each_particle_starts_one_of_several_effects_at_random_and_the_same_one_every_time() {
    let parent = r#"shape: Nothing, count: 200, emits: ["Left", "Right"]"#;
    let project = starting(&[("A", parent), ("Left", "offset: (-1, 0, 0)"), ("Right", "offset: (1, 0, 0)")]);
    let left = |frame: i64| places(&player(&project), frame).iter().filter(|place| place.x < 0.0).count();
    assert!(places(&player(&project), 1).len() == 200 && (70..130).contains(&left(1)) && left(1) == left(9));
}

#[test]
fn a_sheet_plays_once_in_a_life_or_at_its_own_rate() {
    let Some(_) = adapter() else { return };
    let sheet = r#"picture: "@halves.png", columns: 2"#;
    assert_sides(&drawn(sheet, 0.4), [RED; 2]);
    assert_sides(&drawn(sheet, 0.6), [BLUE; 2]);
    let player = player(&starting(&[("A", "life: 4, columns: 2, rows: 2, sheet_rate: 24")]));
    let cells: Vec<f32> = (0..6).map(|frame| particles(&player, frame)[0].cell).collect();
    assert!(cells.windows(2).all(|pair| pair[1] == (pair[0] + 1.0) % 4.0), "{cells:?}");
}

#[test]
fn a_part_fades_out_before_its_effect_ends() {
    let player = player(&starting(&[("A", "life: 3, fade_out: 0.5, opacity: []")]));
    let opacity = |frame: i64| particles(&player, frame).first().map(|particle| (particle.color.w * 100.0).round());
    assert_eq!([6, 18, 24].map(opacity), [Some(100.0), Some(50.0), None]);
}

#[test]
fn a_picture_scrolls() {
    let Some(_) = adapter() else { return };
    assert_sides(&drawn(r#"picture: "@halves.png", scroll_across: 2"#, 0.25), [BLUE, RED]);
    assert_sides(&drawn(r#"picture: "@halves.png", scroll_across: 2"#, 0.5), [RED, BLUE]);
}

#[test]
fn a_shake_jitters_the_particle_within_its_reach_and_a_jolt_the_camera() {
    let player = player(&starting(&[("A", "life: 1, shake: 0.1, jolt: 1")]));
    let path: Vec<Vec3> = (0..12).map(|frame| places(&player, 2 * frame)[0]).collect();
    assert!(
        path.iter().all(|place| place.abs().max_element() < 0.101)
            && path.windows(2).all(|pair| pair[0].distance(pair[1]) > 0.01)
    );
    let turns: [Quat; 3] = [5, 30, 31].map(|frame| frame_at(&player, frame).shot.view.rotation);
    assert!(turns[0] != turns[1] && turns[1] == turns[2]);
}

#[test]
fn only_a_part_that_is_in_front_covers_the_dialogue_box() {
    let Some(adapter) = adapter() else { return };
    for in_front in [true, false] {
        let part = format!(r##"shape: Screen, mixing: Alpha, picture: None, color: "#ff0000", in_front: {in_front}"##);
        let mut project = starting(&[("A", &part)]);
        project.subtitles.style = DialogueStyle::Box;
        crate::directing::say(&mut project, 0, 0..48, "Hm");
        let picture = adapter.draw(&frame_at(&player(&project), 0), [160, 90]);
        assert_eq!((pixel(&picture, 80, 10), pixel(&picture, 110, 78) == RED), (RED, in_front));
    }
}

#[test]
fn curves_give_size_and_opacity_over_a_life() {
    let player = player(&starting(&[(
        "A",
        "life: 1, size: 2, growth: [(0, 0), (0.5, 3), (1, 1)], opacity: [(0.25, 1), (0.75, 0)]",
    )]));
    let particle = particles(&player, 12)[0];
    assert!(
        (Vec3::from(particle.rows.map(|row| row.x)).length() - 6.0).abs() < 1e-3
            && (particle.color.w - 0.5).abs() < 1e-3
    );
}

#[test]
fn an_effect_follows_its_bone_and_runs_on_into_the_next_cut() {
    let mut project = starting(&[("A", "life: 0, opacity: []")]);
    let hina = cast(&mut project, "builtin:hina".as_ref());
    let cue = cue(&mut project);
    cue.holder = Some(hina);
    cue.bone = "rightHand".into();
    cue.start = 2;
    cue.length = 40;
    let scene = &mut *project.scenes[0];
    scene.cuts[0].length = 24;
    scene.insert_cut(1);
    scene.start_motion(scene.cuts[0].id, hina, 0, MotionSource::Builtin("wave".into()));
    let player = player(&project);
    let seen = [3, 20, 41].map(|frame| {
        let shot = frame_at(&player, frame).shot;
        let figure = &shot.figures[0];
        let place = places_in(&shot)[0];
        assert!(place.distance(figure.world[figure.model.bone(Bone::RightHand).unwrap()].translation.into()) < 0.1);
        place
    });
    assert!(seen[0].distance(seen[1]) > 0.2 && places(&player, 1).is_empty() && places(&player, 42).is_empty());
}

#[test]
fn a_tree_starts_an_effect_on_its_actor() {
    let mut project = koma_authoring::samples::sample("guard").unwrap();
    let id = project.behaviors.trees[0].id;
    let nodes = r#"<Sequence><Wait seconds="0.2"/><PlayEffect effect="A"/><Wait seconds="9"/></Sequence>"#;
    project.behaviors = crate::trees::behaviors(nodes, &[]);
    project.behaviors.trees[0].id = id;
    project.effects = starting(&[("A", "")]).effects;
    let mut run = Simulation::new(&project, Arc::new(player(&project)));
    let mut counts = Vec::new();
    for _ in 0..90 {
        run.step(&Input::default());
        let seen = places_in(&run.frame().shot);
        let guard = run.position(project.scenes[0].actors[1].id).unwrap();
        assert!(seen.iter().all(|place| place.abs_diff_eq(guard, 1e-3)));
        counts.push(seen.len());
    }
    counts.dedup();
    assert_eq!(counts, [0, 1, 0]);
}

#[test]
fn an_effect_that_starts_itself_stops_at_the_budget_and_says_so() {
    let once = starting(&[("A", r#"emits: ["A"]"#)]);
    assert_eq!(particles(&player(&once), 1).len(), MAX_EFFECT_DEPTH);
    let swarm = starting(&[("A", r#"offset: (0, 1, 0), count: 5000, rate: 1000, emits: ["A"], on_hit: "A""#)]);
    assert!((1..=PARTICLE_BUDGET).contains(&particles(&player(&swarm), 12).len()));
    assert_mentions(problems(&swarm), &["Effect \"A\"", "starts itself", "more than 20000 particles"]);
    assert_mentions(problems(&starting(&[("A", r#"on_hit: "B", mask: "@no.png""#)])), &["no effect \"B\"", "no.png"]);
}
