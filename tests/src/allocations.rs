//! What long projects and steady playback may cost, counted in allocations, and that the savings change no frame.

use std::time::Duration;

use allocation_counter::measure;
use glam::Vec3;
use koma_authoring::edit::Document;
use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::document::{AssetPath, Group, Mask, MotionClip, Project, Value};
use koma_core::motion::{Controller, Rig};
use koma_core::play::Player;
use proptest::collection::vec;

use crate::support::large_project::large_project;
use crate::support::property::{check, index};
use crate::support::{frame_at, player, random_edits};

fn turn_a_neck(project: &mut Project, cut: usize) {
    let track = Group::Pose(project.scenes[0].actors[0].id).track("neck");
    project.scenes[0].cuts[cut].set_value(&track, 9, Value::Vector(Vec3::X * 20.0));
}

#[test]
fn a_live_body_allocates_nothing_while_it_walks_waves_looks_and_blinks() {
    let builtin = |name: &str| Library::default().model(&AssetPath::Builtin(name.into())).unwrap();
    let mut body = Controller::new(Rig::new(&builtin("hina")), FrameRate::FILM);
    let wave = MotionClip { mask: Mask::Arms, fade: 48, mirror: true, ..MotionClip::default() };
    body.play(&builtin("walk"), 0, &MotionClip::default());
    body.play(&builtin("wave"), 0, &wave);
    body.target = Some(Vec3::new(2.0, 1.5, 2.0));
    let mut play = |frames: usize| {
        for _ in 0..frames {
            assert!(body.advance(Duration::from_millis(20)) && !body.figure().world.is_empty());
        }
    };
    play(30);
    assert_eq!(measure(|| play(500)).count_total, 0);
}

#[test]
fn the_timeline_allocates_nothing_for_its_steps_of_poses_gaze_and_hair() {
    let player = player(&large_project(1));
    let cost = |frame: i64| measure(|| _ = frame_at(&player, frame)).count_total;
    // The first pass leaves checkpoints, twelve frames apart.
    for frame in 0..40 {
        cost(frame);
    }
    // What is left, such as the names of expressions, is the same however many steps a frame needs.
    assert_eq!(cost(23), cost(13));
}

#[test]
fn playing_on_keeps_no_more_memory() {
    let project = large_project(40);
    let library = Library::default();
    let player = Player::new(&project, &project.scenes[0], &library);
    player.compile_all(&Default::default());
    let play = |cuts: std::ops::Range<usize>| {
        measure(|| {
            for cut in cuts {
                frame_at(&player, player.frames_of(cut).start + 12);
            }
        })
    };
    let first = play(0..20).bytes_current;
    let later = play(20..40).bytes_current;
    assert!(later < first / 20, "{first} bytes, and then {later} more");
}

#[test]
fn an_undo_step_and_a_recompilation_cost_the_same_in_a_long_scene() {
    let [short, long] = [20, 2000].map(|cuts| {
        let mut project = large_project(1);
        project.scenes[0].cuts = vec![project.scenes[0].cuts[0].clone(); cuts];
        let mut document = Document::new(project);
        let library = Library::default();
        document.edit("Pose", None, |project| turn_a_neck(project, 3));
        let before = Player::new(document.project(), &document.project().scenes[0], &library);
        frame_at(&before, 2000);
        let mut edit = |cuts: std::ops::Range<usize>| {
            for cut in cuts {
                document.edit("Pose", None, |project| turn_a_neck(project, cut));
            }
        };
        edit(4..6);
        let steps = measure(|| edit(6..12));
        let project = document.project();
        let compiling = measure(|| _ = before.recompiled(project, &project.scenes[0], &library).moment_at(2000));
        (steps.bytes_current, compiling.count_total)
    });
    assert_eq!(short, long);
}

#[test]
fn a_recompiled_player_gives_the_frames_of_a_new_one() {
    let library = Library::default();
    check(3, vec((random_edits::edit(), index()), 0..=100), |edits| {
        let mut project = koma_authoring::samples::sample("greeting").unwrap();
        // Enough cuts for some entries to be handed on a page at a time.
        for index in 0..70 {
            project.scenes[0].insert_cut(1 + index % 3);
        }
        let mut player = Player::new(&project, &project.scenes[0], &library);
        for (edit, frame) in edits {
            edit.apply(&mut project);
            player = player.recompiled(&project, &project.scenes[0], &library);
            let fresh = Player::new(&project, &project.scenes[0], &library);
            assert_eq!(player.length(), fresh.scene().length());
            for frame in [player.length() - 1, frame.index(player.length() as usize) as i64] {
                assert!(frame_at(&player, frame) == frame_at(&fresh, frame), "frame {frame}");
            }
        }
    });
}

#[test]
fn a_prompt_frame_has_the_pose_at_once_and_the_hair_once_it_is_settled() {
    let project = large_project(1);
    let prompt = player(&project);
    let exact = frame_at(&player(&project), 239);
    let moment = prompt.moment_at(239);
    let sketch = prompt.sketch(&prompt.moment_at(239));
    let (rough, is_exact) = prompt.prompt_frame(&moment);
    assert!(!is_exact && rough != exact && rough.shot == sketch.shot);
    for (rough, exact) in rough.shot.figures.iter().zip(&exact.shot.figures) {
        let hips = exact.model.bone(koma_core::model::Bone::Hips).unwrap();
        assert_eq!(rough.world[hips], exact.world[hips]);
        let furthest = rough.world.iter().zip(&exact.world).map(|(a, b)| a.translation.distance(b.translation));
        assert!(furthest.fold(0.0, f32::max) < 0.15);
    }
    prompt.settle(&moment);
    assert!(prompt.prompt_frame(&moment) == (exact, true));
    let (_, is_earlier_frame_exact) = prompt.prompt_frame(&prompt.moment_at(100));
    assert!(is_earlier_frame_exact);
    assert!(prompt.sketch(&moment) == sketch);
}
