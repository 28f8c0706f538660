//! The timeline and the live controller run one pipeline.

use std::time::Duration;

use glam::Vec3;
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::time::Ticks;
use koma_core::document::{
    Actor, AssetPath, Id, MotionClip, MotionSource, MouthCue, MouthShape, Project, Target, Track,
};
use koma_core::frame::Figure;
use koma_core::motion::Controller;

use crate::support::player;

const LENGTH: i32 = 60;
/// The frame on which the actor starts to wave and to talk. Poses on ones, twos and threes all change on it.
const CUE: i32 = 12;
const TARGET: Vec3 = Vec3::new(2.0, 1.6, 1.5);

fn builtin_clip(name: &str, start: i32) -> MotionClip {
    MotionClip { source: MotionSource::Builtin(name.into()), start, ..MotionClip::default() }
}

/// Hina stands in a wind and looks aside, and then waves and talks.
fn scene(pose_rate: i32) -> (Project, Id<Actor>) {
    let mut project = Project::default();
    let scene = project.scenes[0].id;
    let empty_cut = project.scenes[0].cuts[0].clone();
    let character = project.import_character(&AssetPath::Builtin("hina".into()), "Hina");
    let library = Library::load(&project);
    let actor = direct::add_actor(&mut project, scene, character, "Hina", &library).unwrap();
    let cut_id = empty_cut.id;
    project.scenes[0].cuts[0] = empty_cut;
    project.scenes[0].cuts[0].length = LENGTH;
    project.scenes[0].add_line(cut_id, Some(actor), CUE).unwrap();

    let cut = &mut *project.scenes[0].cuts[0];
    cut.wind.strength = Track::Fixed(1.0);
    cut.lines[0].start = CUE;
    cut.lines[0].length = LENGTH - CUE;
    cut.lines[0].mouth = vec![
        MouthCue::new(0, MouthShape::Closed, 0),
        MouthCue::new(410, MouthShape::A, 100),
        MouthCue::new(730, MouthShape::O, 100),
        MouthCue::new(1070, MouthShape::Closed, 0),
    ];
    let performance = cut.actors.entry(actor).or_default();
    // A controller cannot run a clip backwards for the pre-roll, so the first one is a still pose.
    let still = MotionClip { speed: 0.0, ..builtin_clip(koma_assets::IDLE, 0) };
    performance.motions = vec![still, MotionClip { fade: 6, ..builtin_clip("wave", CUE) }];
    performance.acting.pose_rate = Track::Fixed(pose_rate);
    performance.gaze.target = Track::Fixed(Target::Point);
    performance.gaze.point = Track::Fixed(TARGET);
    (project, actor)
}

/// The largest differences between two figures' node transforms, and between their morph weights.
fn differences(a: &Figure, b: &Figure) -> (f32, f32) {
    let numbers = |figure: &Figure| figure.world.iter().flat_map(|node| node.to_cols_array()).collect::<Vec<f32>>();
    let largest = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    (largest(&numbers(a), &numbers(b)), largest(&a.weights, &b.weights))
}

#[test]
fn the_same_clips_holds_gaze_springs_and_speech_give_the_same_figure_on_a_timeline_and_live() {
    for pose_rate in [0, 12, 8] {
        let (project, actor) = scene(pose_rate);
        let player = player(&project);
        let rate = player.scene().rate;
        let cut = &player.scene().cuts[0];
        let state = player.state(&player.moment_at(0));
        let actor_state = state.actor(actor);

        let mut controller = Controller::new(player.rig(actor).unwrap().clone(), rate);
        assert!(controller.rig().model().spring_count() > 0);
        controller.acting = actor_state.acting;
        controller.gaze = actor_state.gaze;
        controller.face.features = actor_state.features;
        controller.target = Some(TARGET);
        controller.wind = state.wind.clone();
        // The timeline seeds an actor's blinks with their id.
        controller.seat = actor.bits() as usize;
        let play = |controller: &mut Controller, name: &str, clip: usize| {
            let source = player.library().model(&AssetPath::Builtin(name.into())).unwrap();
            controller.play(&source, 0, &cut.actors[&actor].motions[clip]);
        };
        play(&mut controller, koma_assets::IDLE, 0);

        // The timeline runs springs for a second before a cut, so the controller starts that much earlier.
        let pre_roll = rate.frames_in(1.0);
        let mut elapsed = Duration::ZERO;
        let mut figures = Vec::new();
        for frame in -pre_roll..LENGTH {
            let since_start = Ticks::from_frames(frame + pre_roll);
            let now = Duration::from_secs_f64(rate.seconds(since_start));
            controller.advance(now - elapsed);
            elapsed = now;
            if frame == CUE {
                play(&mut controller, "wave", 1);
                let (speech, _) = player.library().speech_of(&cut.lines[0], None, rate);
                controller.say(speech);
            }
            if frame >= 0 {
                let mut moment = player.moment_at(frame.into());
                moment.ambient = since_start;
                let on_timeline = player.frame(&moment).shot.figures.remove(0);
                let (nodes, morphs) = differences(&on_timeline, &controller.figure());
                assert!(nodes < 1e-3 && morphs < 1e-3, "pose rate {pose_rate}, frame {frame}: {nodes}, {morphs}");
                figures.push(on_timeline);
            }
        }

        let (waved, talked) = differences(&figures[0], &figures[CUE as usize + 15]);
        assert!(waved > 0.1 && talked > 0.1, "the actor waves and talks: {waved}, {talked}");
        let (by_dynamics, _) = differences(&controller.figure(), &controller.pure_figure());
        assert!(by_dynamics > 0.1, "look-at and springs show: {by_dynamics}");
    }
}
