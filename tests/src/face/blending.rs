//! Expressions, their parts and sides, and blinks over them.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::animation::face::{FaceState, WeightCause};
use koma_core::assets::Library;
use koma_core::camera::PortraitSubject;
use koma_core::document::{AssetPath, BASE_EXPRESSIONS, Character, Group, Project, Value};
use koma_core::motion::{Controller, Rig};
use serde_json::json;

use super::{Face, figure, state, weights};
use crate::motion::SceneFixture;
use crate::support::humanoid::{THIRTY, run};
use crate::support::{adapter, frame_at, mean_difference};

fn blinking(mut state: FaceState) -> FaceState {
    state.blink = 1.0;
    state
}

#[test]
fn speech_ducks_the_mouth_of_an_expression_and_leaves_its_eyes_and_the_vowel() {
    let mut face = state(&[("happy", 1.0)]);
    face.mouth.talking = 1.0;
    face.mouth.vowels[4] = 0.6;
    face.features.duck = 0.7;
    face.features.mouth_size = 1.0;
    assert_eq!(weights(&Face::full().rig(), &face, ["MouthSmile", "EyesSmile", "O"]), [0.3, 1.0, 0.6]);

    // One morph for the whole face is held down below the eyes alone.
    let rig = Face::new("Blink Joy O").with_preset("happy", &["Joy"], json!({})).rig();
    assert_eq!(weights(&rig, &face, ["Joy", "O"]), [1.0, 0.6]);
    let spreads = figure(&rig, &face).face.unwrap().spreads;
    let (morph, spread) = spreads[0];
    assert!(spreads.len() == 1 && morph == 1 && (spread.y + 0.7).abs() < 1e-5, "{spreads:?}");
}

#[test]
fn a_blink_never_closes_eyes_that_are_closed_already() {
    let rig = Face::full().rig();
    for (weight, wanted) in [(0.0, [0.0, 1.0]), (0.4, [0.4, 0.6]), (1.0, [1.0, 0.0])] {
        assert_eq!(weights(&rig, &blinking(state(&[("laugh", weight)])), ["EyesSmile", "Blink"]), wanted);
    }
    assert_eq!(weights(&rig, &blinking(state(&[("morph:EyesSmile", 1.0)])), ["Blink"]), [0.0]);
    let wink = figure(&rig, &blinking(state(&[("channel:EyesClosed/left", 1.0)])));
    assert!(rig.face().weight_of("Blink", &wink.weights) == 1.0 && wink.face.is_none());
}

#[test]
fn automatic_blinks_and_speech_honour_a_models_overrides() {
    let rig = |rule: &str| {
        let settings = json!({"overrideBlink": rule, "overrideMouth": rule});
        let face = Face::new("Blink Glare Open").with_preset("angry", &["Glare"], settings);
        face.with_preset("blink", &["Blink"], json!({})).with_preset("aa", &["Open"], json!({})).rig()
    };
    let mut face = blinking(state(&[("own:angry", 0.25)]));
    face.mouth.vowels[0] = 1.0;
    face.features.mouth_size = 1.0;
    for (rule, left) in [("none", 1.0), ("blend", 0.75), ("block", 0.0)] {
        assert_eq!(weights(&rig(rule), &face, ["Blink", "Open"]), [left; 2], "{rule}");
    }
}

#[test]
fn parts_are_mixed_apart_and_too_much_of_one_is_averaged() {
    let rig = Face::full().rig();
    let morphs = ["BrowsAngry", "EyesAngry", "MouthSmile", "MouthFrown"];
    assert_eq!(weights(&rig, &state(&[("angry/brows", 1.0), ("smile/mouth", 1.0)]), morphs), [1.0, 0.0, 1.0, 0.0]);
    assert_eq!(weights(&rig, &state(&[("angry/mouth", 1.0), ("smile/mouth", 1.0)]), morphs), [0.0, 0.0, 0.5, 0.45]);
}

#[test]
fn one_side_of_a_morph_that_has_no_sides_can_act_alone() {
    let mut face = state(&[("angry/brows", 1.0)]);
    face.features.brows_side = -1.0;
    let shown = figure(&Face::full().rig(), &face);
    assert_eq!((shown.weights[1], shown.face.unwrap().spreads.to_vec()), (0.5, vec![(1, glam::vec2(-0.5, 0.0))]));
    let sided = Face::new("browDownLeft browDownRight").rig();
    let [left, right] = weights(&sided, &face, ["browDownLeft", "browDownRight"]);
    assert!(left == 0.0 && right >= 1.0);
}

#[test]
fn a_saved_blend_gives_the_same_face_and_the_read_out_adds_up() {
    let model = Face::full().body.file.model();
    let mut face = state(&[
        ("angry/brows", 0.8),
        ("smug", 0.5),
        ("channel:Blush", 0.4),
        ("morph:Fang", 0.5),
        ("morph:BrowsAngry", 0.1),
    ]);
    face.features.mouth_side = 0.5;
    let mut project = Project::default();
    project.expressions.push(Rig::new(&model).flatten(&face));
    let rig = Rig::of_character(&project, &Character::default(), &model);
    let [blended, saved] =
        [&face, &state(&[(&project.expressions[0].track_name(), 1.0)])].map(|face| figure(&rig, face));
    assert!(blended.weights.iter().zip(&saved.weights).all(|(a, b)| (a - b).abs() < 2e-3) && saved.weights[13] == 0.5);
    assert_eq!(saved.face.unwrap().extras, [0.4, 0.0, 0.0, 0.0, 0.0]);

    let (total, causes) = rig.explain(&face, "BrowsAngry");
    let tracks = ["angry/brows", "morph:BrowsAngry", "smug"].map(|name| WeightCause::Track(name.into()));
    assert_eq!(causes.iter().map(|(cause, _)| cause.clone()).collect::<Vec<_>>(), tracks);
    assert!(total == blended.weights[1] && (causes.iter().map(|(_, weight)| weight).sum::<f32>() - total).abs() < 1e-5);
}

#[test]
fn blinks_are_uneven_at_their_rate_differ_by_actor_and_can_be_turned_off() {
    let mut fixture = SceneFixture::new(&[720]);
    let actors = [(); 3].map(|()| fixture.cast(&Face::full().body.file));
    fixture.cut(0).set_value(&Group::Features(actors[2]).track("blinks"), 0, Value::Number(0.0));
    let player = fixture.player();
    let lids: Vec<Vec<f32>> = (0..720)
        .map(|frame| frame_at(&player, frame).shot.figures.iter().map(|figure| figure.weights[3]).collect())
        .collect();
    let starts = |actor_index: usize| -> Vec<usize> {
        (1..720).filter(|&frame| lids[frame][actor_index] > 0.5 && lids[frame - 1][actor_index] <= 0.5).collect()
    };
    let gaps: Vec<usize> = starts(0).windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!((6..=15).contains(&gaps.len()) && gaps.iter().min() < gaps.iter().max(), "{gaps:?}");
    assert!(starts(0) != starts(1) && lids[0][..2] == [0.0; 2] && lids.iter().all(|frame| frame[2] == 0.0));
    let frame = starts(0)[3];
    assert_eq!(frame_at(&fixture.player(), frame as i64).shot.figures[0].weights[3], lids[frame][0]);
}

#[test]
fn a_large_turn_of_the_head_brings_a_blink_and_the_eyes_dart_a_little() {
    for (aside, blinks) in [(0.3, false), (5.0, true)] {
        let mut controller = Face::full().body.controller();
        controller.face.features.blinks = 0.01;
        controller.target = Some(Vec3::new(0.0, 1.7, 3.0));
        run(&mut controller, 0.5);
        controller.target = Some(Vec3::new(aside, 1.7, 3.0));
        let most = (0..30).map(|_| run(&mut controller, 1.0 / 60.0).weights[3]).fold(0.0, f32::max);
        assert_eq!(most > 0.9, blinks, "{most}");
    }
    for (darts, moves) in [(0.0, false), (0.4, true)] {
        let mut controller = Face::full().body.controller();
        controller.face.features.darts = darts;
        let eye = |_| {
            crate::support::humanoid::heading(&run(&mut controller, 0.25), koma_core::model::Bone::LeftEye).length()
        };
        let most = (0..40).map(eye).fold(0.0, f32::max);
        assert!((most > 0.1) == moves && most < 5.0, "{most}");
    }
}

#[test]
fn a_character_with_no_face_still_acts() {
    let mut controller = Controller::new(Rig::new(&crate::support::gltf::Gltf::triangle().model()), THIRTY);
    controller.say(koma_core::audio::Speech::of_text("Hello", 1.0));
    for expression in BASE_EXPRESSIONS.iter() {
        controller.face.weights = [(expression.name.to_lowercase(), 1.0)].into();
        assert!(controller.advance(Duration::from_millis(40)) && controller.figure().face.is_none());
        assert_eq!(controller.rig().face().gaps(expression).len(), expression.channels.len());
    }
}

#[test]
fn a_keyed_face_changes_just_before_its_key_and_returns_what_it_replaces_to_zero() {
    let mut fixture = SceneFixture::new(&[48]);
    let actor = fixture.cast(&Face::full().body.file);
    let only = |name: &str| BTreeMap::from([(name.to_owned(), 1.0)]);
    fixture.cut(0).set_face(actor, 0, &BTreeMap::new(), &only("sad"));
    fixture.cut(0).key_face(actor, [20, 4], &only("sad"), &only("smile"));
    let player = fixture.player();
    let expressions_at =
        |player: &koma_core::play::Player, frame: i64| player.state(&player.moment_at(frame)).actor(actor).expressions;
    fixture.cut(0).key_face(actor, [40, 4], &expressions_at(&player, 40), &only("angry"));
    let player = fixture.player();
    for (frame, angry_sad_smile) in [
        (16, [0.0, 1.0, 0.0]),
        (18, [0.0, 0.5, 0.5]),
        (20, [0.0, 0.0, 1.0]),
        (36, [0.0, 0.0, 1.0]),
        (40, [1.0, 0.0, 0.0]),
    ] {
        assert!(
            expressions_at(&player, frame).into_values().eq(angry_sad_smile),
            "{frame}: {:?}",
            expressions_at(&player, frame)
        );
    }
}

#[test]
fn every_base_expression_and_every_extra_makes_its_own_picture() {
    let Some(adapter) = adapter() else { return };
    let project = Project::default();
    let library = Library::default();
    let model = library.model(&AssetPath::Builtin(koma_assets::CHARACTERS[0].name.into())).unwrap();
    let sitter = PortraitSubject::new(&project, &Character::default(), &model, &library);
    let extras = ["Blush", "Tears", "Sweat", "Anger", "Gloom", "EyesClosed/left", "EyesClosed/right"]
        .map(|name| format!("channel:{name}"));
    let tracks: Vec<String> = project.all_expressions().map(|(track, _)| track).chain(extras).collect();
    let pictures: Vec<_> = tracks.iter().map(|track| adapter.draw(&sitter.portrait(track), [96; 2]).pixels).collect();
    for (a, b) in (0..tracks.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(mean_difference(&pictures[a], &pictures[b]) > 0.2, "{} and {}", tracks[a], tracks[b]);
    }
    // The character's left is the picture's right.
    let half = |picture: &[u8], side: usize| {
        picture.chunks(48 * 4).skip(side).step_by(2).flatten().copied().collect::<Vec<u8>>()
    };
    let changed = [0, 1].map(|side| mean_difference(&half(&pictures[0], side), &half(&pictures[18], side)));
    assert!(changed[0] < 0.05 && changed[1] > 0.5, "{changed:?}");
}
