//! One evaluator, and cuts that own their content.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_authoring::problems::{self, Problem};
use koma_authoring::{direct, samples};
use koma_core::assets::Library;
use koma_core::base::Severity;
use koma_core::base::time::Ticks;
use koma_core::document::{Actor, AssetPath, Group, Id, Item, MotionSource, Project, Track, Value};
use koma_core::frame::Frame;
use koma_core::play::Player;
use koma_core::text::Typesetter;
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy};

use crate::support::property::{check, index};
use crate::support::{Folder, assert_mentions, frame_at, player, random_edits};

/// One built-in actor, in cuts of the given lengths.
pub(crate) fn scene_of(lengths: &[i32]) -> (Project, Id<Actor>) {
    let mut project = Project::default();
    let scene = project.scenes[0].id;
    let character = project.import_character(&AssetPath::Builtin("hina".into()), "Aka");
    let actor = direct::add_actor(&mut project, scene, character, "Aka", &Library::default()).unwrap();
    for index in 1..lengths.len() {
        project.scenes[0].insert_cut(index);
    }
    for (cut, length) in project.scenes[0].cuts.iter_mut().zip(lengths) {
        cut.length = *length;
    }
    (project, actor)
}

/// Hair, and the blink at a turn of the head, are settled afresh for each cut, and darts go by the scene's own time.
fn without_secondary_motion(project: &mut Project) {
    let scene = &mut *project.scenes[0];
    for cut in &mut scene.cuts {
        for actor in &scene.actors {
            let performance = cut.actors.entry(actor.id).or_default();
            performance.acting.sway = Track::Fixed(0.0);
            performance.features.blinks = Track::Fixed(0.0);
            performance.features.darts = Track::Fixed(0.0);
        }
    }
}

fn say(project: &mut Project, cut: usize, frame: i32, length: i32, text: &str) {
    let scene = &mut project.scenes[0];
    let id = scene.cuts[cut].id;
    let line = scene.add_line(id, None, frame).unwrap();
    let line = scene.cuts[cut].line_mut(line).unwrap();
    line.text = text.into();
    line.length = length;
}

fn start(project: &mut Project, cut: usize, actor: Id<Actor>, frame: i32, motion: &str) {
    let cut = project.scenes[0].cuts[cut].id;
    project.scenes[0].start_motion(cut, actor, frame, MotionSource::Builtin(motion.into()));
}

fn frames_showing(project: &Project, text: &str) -> Vec<i64> {
    let player = player(project);
    (0..player.scene().length())
        .filter(|&frame| frame_at(&player, frame).captions.lines.iter().any(|line| line.text == text))
        .collect()
}

pub(crate) fn problems_of(project: &Project) -> Vec<Problem> {
    problems::find(project, &Library::load(project), &mut Typesetter::default())
}

#[test]
fn frames_are_identical_in_order_reversed_and_shuffled() {
    // Frames are shuffled by sorting them by these, since a scene's length is not known until it has been edited.
    let ranks = || Just((0..1024).collect::<Vec<u32>>()).prop_shuffle();
    let assert_identical = |(edits, ranks): (Vec<random_edits::Edit>, Vec<u32>)| {
        let project = random_edits::edited_sample(&edits);
        let forwards = player(&project);
        let other = player(&project);
        let mut order: Vec<i64> = (0..forwards.scene().length()).collect();
        let expected: Vec<Frame> = order.iter().map(|&frame| frame_at(&forwards, frame)).collect();
        assert!(expected.windows(2).all(|pair| pair[0] != pair[1]), "nothing moves");

        order.reverse();
        assert!(order.iter().all(|&frame| frame_at(&forwards, frame) == expected[frame as usize]), "reversed");
        order.sort_by_key(|&frame| ranks[frame as usize % ranks.len()]);
        assert!(order.iter().all(|&frame| frame_at(&other, frame) == expected[frame as usize]), "shuffled");
    };
    check(1, (Just(Vec::new()), ranks()), assert_identical);
    check(5, (random_edits::edits(80), ranks()), assert_identical);
}

#[test]
fn nothing_interpolates_across_a_cut() {
    let (mut project, _) = scene_of(&[24, 24]);
    let position = Group::Camera.track("position");
    project.scenes[0].cuts[0].key_value(&position, 0, Value::Vector(Vec3::Z));
    project.scenes[0].cuts[1].key_value(&position, 0, Value::Vector(Vec3::new(10.0, 0.0, 1.0)));
    let player = player(&project);
    let mut between = player.moment_at(23);
    between.time = between.time + Ticks(Ticks::PER_FRAME / 2);
    assert_eq!([player.frame(&between).shot.view.eye.x, frame_at(&player, 24).shot.view.eye.x], [0.0, 10.0]);
}

#[test]
fn lengthening_a_cut_carries_the_next_one_along_unchanged() {
    let (mut project, _) = scene_of(&[48, 72]);
    say(&mut project, 1, 10, 1, "Hi");
    assert_eq!(frames_showing(&project, "Hi"), [58]);
    let second = project.scenes[0].cuts[1].clone();
    project.scenes[0].cuts[0].length += 12;
    assert_eq!((frames_showing(&project, "Hi"), &project.scenes[0].cuts[1]), (vec![70], &second));
}

#[test]
fn what_a_cut_does_not_set_carries_on_with_its_phase() {
    let (mut long, actor) = scene_of(&[60]);
    let mut frames = Vec::new();
    start(&mut long, 0, actor, 5, "talk");
    long.scenes[0].cuts[0].key_value(&Group::Place(actor).track("position"), 10, Value::Vector(Vec3::X));
    long.scenes[0].cuts[0].set_value(&Group::Face(actor).track("own:sad"), 0, Value::Number(0.7));
    without_secondary_motion(&mut long);
    let mut short = long.clone();
    short.scenes[0].cuts[0].length = 8;
    for index in 1..=2 {
        short.scenes[0].insert_cut(index);
    }
    for project in [long, short] {
        frames.push([9, 59].map(|frame| frame_at(&player(&project), frame)));
    }
    assert!(frames[0] == frames[1]);
    assert_eq!(frames[1][1].shot.figures[0].placement.translation.x, 1.0);
    assert!(frames[1][1].shot.figures[0].weights.contains(&0.7));
}

#[test]
fn splitting_a_cut_changes_no_picture() {
    check(10, (random_edits::edits(80), vec((index(), index()), 1..=11)), |(edits, splits)| {
        let mut project = random_edits::edited_sample(&edits);
        // Holds are counted from a cut's start, and a gaze is settled there.
        for cut in &mut project.scenes[0].cuts {
            for performance in cut.actors.values_mut() {
                (performance.acting.pose_rate, performance.gaze) = Default::default();
                // An action is measured among its own cut's motions, so a split may shift it a little.
                performance.actions.clear();
            }
        }
        project.scenes[0].distant.pose_rate = 0;
        without_secondary_motion(&mut project);
        let before = player(&project);
        for (cut, frame) in splits {
            let cut = cut.get(&project.scenes[0].cuts).clone();
            let frame = 1 + frame.index(cut.length.max(2) as usize - 1) as i32;
            assert_eq!(project.scenes[0].split_cut(cut.id, frame).is_some(), cut.length > 1);
        }
        let after = player(&project);
        for frame in 0..before.scene().length() {
            let [mut a, b] = [&before, &after].map(|player| frame_at(player, frame).shot);
            // Travel becomes the actor's place at a cut, which rounds differently.
            for (a, b) in a.figures.iter_mut().zip(&b.figures) {
                let gap = crate::support::humanoid::gap(a, b) / a.placement.translation.length().max(1.0);
                assert!(gap < 1e-5, "frame {frame}: {gap}");
                a.placement = b.placement;
                a.world = b.world.clone();
            }
            assert!(a == b, "frame {frame}");
        }
    });
}

#[test]
fn trimming_a_cuts_start_keeps_what_is_left_and_can_be_taken_back() {
    let mut project = samples::sample("greeting").unwrap();
    without_secondary_motion(&mut project);
    let whole = project.clone();
    project.scenes[0].cuts[0].trim_start(20);
    let trimmed = frame_at(&player(&project), 5);
    let untrimmed = frame_at(&player(&whole), 25);
    assert!(
        (trimmed.shot.view, trimmed.shot.figures, trimmed.captions)
            == (untrimmed.shot.view, untrimmed.shot.figures, untrimmed.captions)
    );
    project.scenes[0].cuts[0].trim_start(-20);
    assert_eq!(project, whole);
}

#[test]
fn a_line_runs_on_into_the_next_cut_until_one_starts_there() {
    let (mut project, _) = scene_of(&[4, 10]);
    say(&mut project, 0, 2, 9, "First");
    assert_eq!(frames_showing(&project, "First"), (2..11).collect::<Vec<_>>());
    say(&mut project, 1, 2, 2, "Second");
    assert_eq!((frames_showing(&project, "First"), frames_showing(&project, "Second")), (vec![2, 3, 4, 5], vec![6, 7]));
}

#[test]
fn a_fade_that_interrupts_a_fade_does_not_pop() {
    let (mut project, actor) = scene_of(&[48]);
    start(&mut project, 0, actor, 10, "talk");
    start(&mut project, 0, actor, 13, "bow");
    let step_at = |project: &Project| {
        let player = player(project);
        let mut just_before = player.moment_at(13);
        just_before.time = just_before.time - Ticks(1);
        let [a, b] =
            [player.frame(&just_before), frame_at(&player, 13)].map(|frame| frame.shot.figures[0].world.clone());
        a.iter().zip(b).map(|(a, b)| a.translation.distance(b.translation)).fold(0.0, f32::max)
    };
    assert!(step_at(&project) < 0.001);
    project.scenes[0].cuts[0].actors.get_mut(&actor).unwrap().motions[1].fade = 0;
    assert!(step_at(&project) > 0.03);
}

#[test]
fn the_samples_have_no_problems() {
    if crate::support::cjk_fonts().is_some() {
        for name in samples::NAMES.iter() {
            assert_eq!(problems_of(&samples::sample(name).unwrap()), []);
        }
    }
}

#[test]
fn a_missing_model_is_a_problem_and_a_placeholder_acts_in_its_place() {
    let folder = Folder::new();
    let (mut project, actor) = scene_of(&[24]);
    project.characters[0].model = Some(AssetPath::File(folder.join("gone.vrm")));
    let problems = problems_of(&project);
    assert_eq!(
        (problems.len(), problems[0].severity, &problems[0].item),
        (1, Severity::Error, &Item::Character(project.characters[0].id))
    );
    assert_mentions(&problems[0].message, &["Aka", "gone.vrm", "no such file"]);
    let figures = frame_at(&player(&project), 3).shot.figures;
    assert!(figures[0].actor == Some(actor) && figures[0].model.has_geometry());
}

#[test]
fn broken_references_lead_to_their_cut() {
    let (mut project, actor) = scene_of(&[24, 24]);
    let scene = project.scenes[0].id;
    let cut = project.scenes[0].cuts[1].id;
    project.scenes[0].start_motion(cut, actor, 0, MotionSource::Imported(Id::new()));
    project.scenes[0].cuts[1].set_value(&Group::Face(actor).track("coy"), 0, Value::Number(1.0));
    say(&mut project, 1, 0, 5, "No font has \u{10fffd}");
    project.scenes[0].cuts[1].lines[0].speaker = Some(Id::new());
    let problems = problems_of(&project);
    assert!(problems.iter().all(|problem| problem.cut == Some(cut) && project.contains(scene, &problem.item)));
    let messages: Vec<String> = problems.iter().map(|problem| problem.message.to_string()).collect();
    assert_mentions(
        messages.join("\n"),
        &["Cut 2: Aka plays a motion that has been removed", "\"coy\"", "speaker", "U+10FFFD"],
    );
    assert_eq!(frame_at(&Player::new(&project, &project.scenes[0], &Library::default()), 25).shot.figures.len(), 1);
}

#[test]
fn a_newcomer_is_staged_with_the_others_until_the_artist_has_placed_someone() {
    let (mut project, first) = scene_of(&[24]);
    let scene = project.scenes[0].id;
    let character = project.characters[0].id;
    let places = |project: &Project| -> Vec<f32> {
        frame_at(&player(project), 0).shot.figures.iter().map(|figure| figure.placement.translation.x).collect()
    };
    direct::add_actor(&mut project, scene, character, "Aka", &Library::default());
    let pair = places(&project);
    assert!(pair[0] < -0.3 && pair[0] == -pair[1] && project.scenes[0].actors[1].name == "Aka 2");

    project.scenes[0].cuts[0].set_value(&Group::Place(first).track("position"), 0, Value::Vector(Vec3::X * 2.0));
    let camera = project.scenes[0].cuts[0].camera.clone();
    direct::add_actor(&mut project, scene, character, "Aka", &Library::default());
    let trio = places(&project);
    assert!(trio[..2] == [2.0, pair[1]] && trio[2] > 2.4 && project.scenes[0].cuts[0].camera == camera, "{trio:?}");
}

#[test]
fn a_cut_that_becomes_the_first_keeps_the_staging_that_it_carried() {
    let (mut project, actor) = scene_of(&[10, 10, 10]);
    project.scenes[0].cuts[0].set_value(&Group::Place(actor).track("position"), 0, Value::Vector(Vec3::X));
    let scene = project.scenes[0].id;
    let ids: Vec<_> = project.scenes[0].cuts.iter().map(|cut| cut.id).collect();
    let staging = |project: &Project| {
        let shot = frame_at(&player(project), 0).shot;
        (shot.view, shot.figures[0].placement)
    };
    let mut first_to_last = project.clone();
    let mut last_to_first = project.clone();
    let before = staging(&project);
    first_to_last.scenes[0].move_cut(ids[0], 2);
    last_to_first.scenes[0].move_cut(ids[2], 0);
    for id in ids.iter() {
        project.remove(scene, &Item::Cut(*id));
    }
    assert_eq!([first_to_last, last_to_first, project].map(|project| staging(&project)), [before; 3]);
}

#[test]
fn setting_a_keyed_camera_leaves_its_other_keys_showing_what_they_did() {
    let (mut project, _) = scene_of(&[48]);
    let camera_at = |project: &Project, frame: i64| player(project).state(&player(project).moment_at(frame)).camera;
    let opening = camera_at(&project, 0);
    let mut close = opening.clone();
    close.position = Vec3::ONE;
    close.lens = 85.0;
    project.scenes[0].cuts[0].key_value(&Group::Camera.track("position"), 0, Value::Vector(opening.position));
    project.scenes[0].cuts[0].set_camera(47, &close, &opening);
    assert_eq!([camera_at(&project, 0), camera_at(&project, 47)], [opening, close]);
}

#[test]
fn a_new_line_ends_the_one_being_said() {
    let (mut project, _) = scene_of(&[48]);
    let scene = &mut project.scenes[0];
    let cut = scene.cuts[0].id;
    for frame in [0, 30, 0] {
        scene.add_line(cut, None, frame);
    }
    assert_eq!(
        scene.cuts[0].lines.iter().map(|line| (line.start, line.length)).collect::<Vec<_>>(),
        [(0, 15), (15, 15), (30, 18)]
    );
}
