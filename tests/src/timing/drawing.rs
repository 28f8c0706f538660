//! Smears, multiples and scaled bones.

use glam::Vec3;
use koma_core::document::{Actor, Group, Id, Project, Smear, SpeedRamp, Track, Value};
use koma_core::frame::Figure;
use koma_core::model::Bone;

use super::{cut, give_a_sword, key_position, play, pure, shown, stage};
use crate::support::humanoid::position;
use crate::support::{adapter, frame_at, player};

fn set_smear(project: &mut Project, actor: Id<Actor>, smear: Smear) {
    cut(project, 0).actors.entry(actor).or_default().acting.smear = Track::Fixed(smear);
}

/// A sword swing, with the frame on which the sword's hand is fastest.
fn swing() -> (Project, Id<Actor>, i64) {
    let (mut project, actor) = stage(&[40]);
    play(&mut project, actor, "sword-swing", 0);
    give_a_sword(&mut project, actor);
    cut(&mut project, 0).camera.position = Track::Fixed(Vec3::new(-4.0, 1.2, 0.5));
    cut(&mut project, 0).camera.target = Track::Fixed(Vec3::new(0.0, 1.2, 0.3));
    let player = player(&project);
    let hand = |frame: i64| position(&pure(&player, frame), Bone::RightHand);
    let speed = |frame: &i64| hand(*frame).distance(hand(frame - 1));
    (project, actor, (1..40).max_by(|a, b| speed(a).total_cmp(&speed(b))).unwrap())
}

#[test]
fn only_fast_frames_smear_and_the_figures_themselves_are_untouched() {
    let (mut project, actor, fastest) = swing();
    let plain = frame_at(&player(&project), fastest);
    assert!(plain.shot.smears.is_empty());
    for smear in [Smear::Stretch, Smear::Multiples] {
        set_smear(&mut project, actor, smear);
        let played = player(&project);
        let smeared: Vec<i64> = (0..40).filter(|&frame| !frame_at(&played, frame).shot.smears.is_empty()).collect();
        assert!(
            smeared.contains(&fastest) && [1, 10, 11, 25, 39].iter().all(|slow| !smeared.contains(slow)),
            "{smeared:?}"
        );
        let frame = frame_at(&played, fastest);
        assert!(frame.shot.smears.iter().any(|smear| smear.model == frame.shot.figures[1].model));
        assert!(frame.shot.figures == plain.shot.figures && frame == frame_at(&player(&project), fastest));
    }
    cut(&mut project, 0).ramps.push(SpeedRamp { start: fastest as i32, ..SpeedRamp::default() });
    let stopped = player(&project);
    assert_eq!([0, 2].map(|later| frame_at(&stopped, fastest + later).shot.smears.is_empty()), [false, true]);
}

#[test]
fn someone_who_only_travels_fast_does_not_smear_but_a_thrown_prop_does() {
    let (mut project, actor) = stage(&[20]);
    let sword = give_a_sword(&mut project, actor);
    set_smear(&mut project, actor, Smear::Stretch);
    key_position(&mut project, actor, 0, Vec3::ZERO);
    key_position(&mut project, actor, 10, Vec3::X * 8.0);
    assert!(frame_at(&player(&project), 5).shot.smears.is_empty());

    let travel = cut(&mut project, 0).actors.remove(&actor).unwrap();
    cut(&mut project, 0).actors.insert(sword, travel);
    set_smear(&mut project, sword, Smear::Stretch);
    assert!(!frame_at(&player(&project), 5).shot.smears.is_empty());
}

#[test]
fn a_stretched_blade_covers_the_picture_where_it_has_just_been() {
    let Some(adapter) = adapter() else { return };
    let (mut project, actor, fastest) = swing();
    let draw = |project: &Project| adapter.draw(&frame_at(&player(project), fastest), [160, 90]);
    let plain = draw(&project);
    let changed = |project: &Project| {
        let picture = draw(project);
        let points = (0..160).flat_map(|x| (0..90).map(move |y| (x, y)));
        points.filter(|&(x, y)| crate::support::pixel(&picture, x, y) != crate::support::pixel(&plain, x, y)).count()
    };
    set_smear(&mut project, actor, Smear::Multiples);
    let multiples = changed(&project);
    set_smear(&mut project, actor, Smear::Stretch);
    let stretched = changed(&project);
    assert!(multiples > 40 && stretched > multiples && stretched < 160 * 90 / 4, "{multiples}, {stretched}");
}

#[test]
fn a_scaled_hand_grows_about_its_wrist_and_its_prop_stays_in_the_palm_at_its_own_size() {
    let (mut project, actor) = stage(&[20, 10]);
    give_a_sword(&mut project, actor);
    let plain = player(&project);
    let track = Group::BoneScales(actor).track("rightHand");
    cut(&mut project, 0).key_value(&track, 0, Value::Number(1.0));
    cut(&mut project, 0).key_value(&track, 10, Value::Number(3.0));
    let scaled = player(&project);
    let finger =
        |figure: &Figure| position(figure, Bone::RightMiddleDistal).distance(position(figure, Bone::RightHand));
    for (frame, scale) in [(0, 1.0), (5, 2.0), (25, 3.0)] {
        let [before, after] = [&plain, &scaled].map(|player| shown(player, frame));
        assert!((finger(&after) / finger(&before) - scale).abs() < 1e-3);
        for bone in [Bone::RightHand, Bone::RightLowerArm, Bone::Head] {
            assert!(position(&after, bone).distance(position(&before, bone)) < 1e-5);
        }
        let swords = [&plain, &scaled].map(|player| frame_at(player, frame).shot.figures[1].placement);
        let [near, far] = swords.map(|sword| position(&before, Bone::RightHand).distance(sword.translation.into()));
        assert!((far / near - scale).abs() < 0.01 && swords[0].matrix3.abs_diff_eq(swords[1].matrix3, 1e-4));
    }
}
