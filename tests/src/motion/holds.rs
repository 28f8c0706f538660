//! Limited animation, and slower poses at a distance.

use std::time::Duration;

use glam::Vec3;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, Group, Target, Value};
use koma_core::model::Bone;

use super::SceneFixture;
use crate::support::frame_at;
use crate::support::humanoid::{Humanoid, degrees, heading, position};

const SIXTY: FrameRate = FrameRate::PRESETS[7];

/// A motion whose head turns 24 degrees, and which walks 2.4 metres, in a second.
fn stride() -> Humanoid {
    Humanoid::vrma().clip(
        5.0,
        &[(Bone::Head, &[degrees(Vec3::Y, 0.0), degrees(Vec3::Y, 120.0)])],
        &[Vec3::Y, Vec3::new(0.0, 1.0, 12.0)],
    )
}

#[test]
fn twos_are_counted_from_the_cuts_start_while_the_camera_stays_smooth() {
    let mut fixture = SceneFixture::new(&[25, 24]);
    let actor = fixture.cast(&Humanoid::vrm().file);
    fixture.play(0, actor, &stride().file, |_| {});
    fixture.cut(1).set_value(&Group::Acting(actor).track("pose_rate"), 0, Value::Whole(12));
    for frame in [0, 20] {
        fixture.cut(1).key_value(
            &Group::Camera.track("position"),
            frame,
            Value::Vector(Vec3::splat(frame as f32 / 9.0)),
        )
    }
    let frames = [25, 26, 27, 28];
    assert_eq!(frames.map(|frame| heading(&fixture.figure_at(frame), Bone::Head).x.round()), [25.0, 25.0, 27.0, 27.0]);
    let travel =
        |fixture: &SceneFixture| frames.map(|frame| (position(&fixture.figure_at(frame), Bone::Hips).z * 10.0).round());
    assert_eq!(travel(&fixture), [25.0, 25.0, 27.0, 27.0]);
    fixture.cut(1).set_value(&Group::Acting(actor).track("smooth_travel"), 0, Value::Flag(true));
    assert_eq!(travel(&fixture), [25.0, 26.0, 27.0, 28.0]);
    assert!(frames.map(|frame| frame_at(&fixture.player(), frame).shot.view.eye.x).is_sorted_by(|a, b| a < b));
}

#[test]
fn any_pose_rate_gives_that_many_poses_a_second_with_blends_gaze_and_hair_held() {
    let mut body = Humanoid::vrm();
    let hair = body.add_hair().map(|node| serde_json::json!({"node": node}));
    body.file.root["extensions"]["VRMC_springBone"] = serde_json::json!({"springs": [{"joints": hair}]});
    for rate in [1, 8, 12, 24, 30] {
        let mut fixture = SceneFixture::new(&[120]);
        fixture.project.scenes[0].rate = SIXTY;
        let actor = fixture.cast(&body.file);
        fixture.play(0, actor, &stride().file, |clip| clip.fade = 100);
        fixture.cut(0).set_value(&Group::Acting(actor).track("pose_rate"), 0, Value::Whole(rate));
        fixture.cut(0).set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(Target::Camera));
        fixture.cut(0).set_value(&Group::Wind.track("strength"), 0, Value::Number(1.0));
        let player = fixture.player();
        let mut poses: Vec<_> = (0..120).map(|frame| frame_at(&player, frame).shot.figures.remove(0).world).collect();
        poses.dedup();
        assert_eq!((poses.len(), player.pose_updates()), (2 * rate as usize, 2 * rate as u64));

        let mut controller = body.controller();
        controller.acting.pose_rate = rate;
        controller.advance(Duration::ZERO);
        assert_eq!(
            (0..600).filter(|_| controller.advance(Duration::from_secs_f64(1.0 / 60.0))).count(),
            10 * rate as usize
        );
    }
}

#[track_caller]
fn assert_even_load(updates: &[u64]) {
    assert_eq!(updates.iter().sum::<u64>(), 100 * updates.len() as u64, "{updates:?}");
    assert!(updates.iter().all(|count| (96..=104).contains(count)), "{updates:?}");
}

#[test]
fn six_hundred_distant_actors_share_the_load_evenly_and_skip_the_rest() {
    let mut fixture = SceneFixture::new(&[60]);
    fixture.project.scenes[0].rate = SIXTY;
    fixture.cast(&Humanoid::vrm().file);
    for _ in 1..600 {
        let actor = Actor { character: fixture.project.scenes[0].actors[0].character, ..Actor::default() };
        fixture.project.scenes[0].actors.push(actor);
    }
    let updates = |fixture: &SceneFixture| -> (Vec<u64>, Vec<u64>) {
        let player = fixture.player();
        let mut before = frame_at(&player, 0).shot.figures;
        let step = |frame: i64| {
            let count = player.pose_updates();
            let figures = frame_at(&player, frame).shot.figures;
            let changed =
                std::mem::replace(&mut before, figures).iter().zip(&before).filter(|(a, b)| a.world != b.world).count();
            (player.pose_updates() - count, changed as u64)
        };
        (1..=12).map(step).unzip()
    };
    fixture.cut(0).set_value(&Group::Camera.track("position"), 0, Value::Vector(Vec3::Z * 60.0));
    let (counted, seen) = updates(&fixture);
    assert_even_load(&counted);
    assert_eq!(counted, seen);
    // A long lens brings them near.
    fixture.cut(0).set_value(&Group::Camera.track("lens"), 0, Value::Number(300.0));
    let (counted, _) = updates(&fixture);
    assert_eq!(counted, [600; 12]);
}

#[test]
fn six_hundred_distant_controllers_share_the_load_evenly() {
    let mut crowd = vec![Humanoid::vrm().controller(); 600];
    for (seat, member) in crowd.iter_mut().enumerate() {
        member.seat = seat;
        member.distance = 60.0;
        member.advance(Duration::ZERO);
    }
    let step = |_| crowd.iter_mut().map(|member| u64::from(member.advance(Duration::from_secs_f64(1.0 / 60.0)))).sum();
    assert_even_load(&(0..60).map(step).collect::<Vec<u64>>());
    assert!(crowd.iter().all(|member| member.pose_updates() == 11));
}
