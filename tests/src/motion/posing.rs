//! Posing by hand, hand shapes, saved poses and props.

use std::collections::BTreeMap;

use glam::Vec3;
use koma_authoring::edit::TrackChange;
use koma_authoring::prelude::*;
use koma_core::document::{Acting, Actor, Group, HandShape, Id, Item, Target, Value};
use koma_core::model::{Bone, Side};

use super::SceneFixture;
use crate::support::gltf::Gltf;
use crate::support::humanoid::{Humanoid, assert_near, degrees, position, rotation};
use crate::support::{assert_mentions, frame_at};

/// An actor in mid-stride, turned and enlarged.
fn on_set(body: &Humanoid, bend: f32) -> (SceneFixture, Id<Actor>) {
    let mut fixture = SceneFixture::new(&[24]);
    let actor = fixture.cast(&body.file);
    let key = [degrees(Vec3::new(1.0, -1.0, 0.0).normalize(), bend)];
    let turns = [Bone::Spine, Bone::LeftLowerArm, Bone::LeftUpperLeg, Bone::LeftLowerLeg].map(|bone| (bone, &key[..]));
    fixture.play(0, actor, &Humanoid::vrma().clip(1.0, &turns, &[]).file, |_| {});
    fixture.cut(0).set_value(&Group::Place(actor).track("rotation"), 0, Value::Vector(Vec3::Y * 90.0));
    fixture.cut(0).set_value(&Group::Place(actor).track("scale"), 0, Value::Number(2.0));
    (fixture, actor)
}

fn turns(fixture: &SceneFixture, actor: Id<Actor>, frame: i64) -> BTreeMap<String, Vec3> {
    fixture.player().state(&fixture.player().moment_at(frame)).actor(actor).pose
}

fn set(fixture: &mut SceneFixture, actor: Id<Actor>, frame: i32, new: impl Into<Vec<(String, Vec3)>>) {
    let current = turns(fixture, actor, frame.into());
    fixture.cut(0).set_turns(actor, frame, &current, new.into());
}

#[test]
fn a_bone_turns_about_the_worlds_axis_that_was_dragged_over_any_clip() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 30.0);
    for by in [degrees(Vec3::Z, 40.0), degrees(Vec3::X, -65.0)] {
        let before = fixture.figure_at(0);
        let turn =
            before.poser().turn_bone(&turns(&fixture, actor, 0), before.model.bone(Bone::LeftUpperArm).unwrap(), by);
        set(&mut fixture, actor, 0, [turn]);
        let pivot = position(&before, Bone::LeftUpperArm);
        assert_near(
            position(&fixture.figure_at(0), Bone::LeftHand),
            pivot + by * (position(&before, Bone::LeftHand) - pivot),
            1e-3,
        );
    }
}

#[test]
fn a_hand_or_a_foot_reaches_its_goal_or_points_at_it_and_a_straight_limb_bends_the_natural_way() {
    for (bend, end) in [0.0, 30.0]
        .into_iter()
        .flat_map(|bend| [Bone::LeftHand, Bone::RightHand, Bone::LeftFoot].map(|end| (bend, end)))
    {
        let (mut fixture, actor) = on_set(&Humanoid::vrm(), bend);
        let before = fixture.figure_at(0);
        let [upper, lower, _] = end.limb().unwrap();
        let root = position(&before, upper);
        let tip = position(&before, end);
        let length = root.distance(position(&before, lower)) + tip.distance(position(&before, lower));
        for (goal, reached) in [
            (root.lerp(tip, 0.6), root.lerp(tip, 0.6)),
            (root + Vec3::splat(0.4), root + Vec3::splat(0.4)),
            (root + Vec3::X * 9.0, root + Vec3::X * length),
        ] {
            let reach = fixture.figure_at(0).poser().reach(&turns(&fixture, actor, 0), end, goal).unwrap();
            set(&mut fixture, actor, 0, reach);
            let after = fixture.figure_at(0);
            assert_near(position(&after, end), reached, 2e-3);
            if end == Bone::LeftFoot {
                assert_near(rotation(&after, end) * Vec3::ONE, rotation(&before, end) * Vec3::ONE, 2e-3);
            }
            // The actor faces +X: a knee goes forwards, and an elbow back.
            if bend == 0.0 && goal == root.lerp(tip, 0.6) {
                assert!(position(&after, lower).x * if end == Bone::LeftFoot { 1.0 } else { -1.0 } > 0.3);
            }
        }
        assert!(before.poser().reach(&BTreeMap::new(), end, root).unwrap().iter().all(|(_, turn)| turn.is_finite()));
    }
}

#[test]
fn posing_another_bone_of_a_keyed_pose_leaves_its_other_keys_alone() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 0.0);
    fixture.cut(0).key_value(&Group::Pose(actor).track("head"), 0, Value::Vector(Vec3::X * 20.0));
    let first = fixture.figure_at(0);
    set(&mut fixture, actor, 12, [("leftUpperArm".into(), Vec3::Z * 90.0)]);
    assert!(fixture.figure_at(0) == first);
    assert_near(turns(&fixture, actor, 6)["leftUpperArm"], [0.0, 0.0, 45.0], 1e-4);
}

#[test]
fn a_saved_pose_is_the_same_on_another_character_over_another_clip() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 30.0);
    set(
        &mut fixture,
        actor,
        0,
        [("leftUpperArm".into(), Vec3::new(10.0, -40.0, 50.0)), ("leftLowerArm".into(), Vec3::Y * -60.0)],
    );
    let pose = fixture.figure_at(0).poser().save_pose(&turns(&fixture, actor, 0), &Acting::default());
    let forearm = |figure: &koma_core::frame::Figure| {
        rotation(figure, Bone::Chest).inverse()
            * (position(figure, Bone::LeftHand) - position(figure, Bone::LeftLowerArm)).normalize()
    };

    let mut a_posed = Humanoid::new(0.5);
    a_posed.set(Bone::LeftUpperArm, "rotation", serde_json::json!(degrees(Vec3::Z, -50.0)));
    let (mut other, second) = on_set(&a_posed, -20.0);
    let taken = other.figure_at(0).poser().take_pose(&BTreeMap::new(), &pose);
    set(&mut other, second, 0, taken);
    assert_eq!(pose.bones.len(), 2);
    assert_near(forearm(&other.figure_at(0)), forearm(&fixture.figure_at(0)), 1e-3);
}

#[test]
fn a_fist_curls_the_fingers_into_the_palm_and_a_pointing_one_stays_straight() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 0.0);
    for (shape, drop) in [(HandShape::Fist, 82_f32), (HandShape::Point, 0.0), (HandShape::Open, 0.0)] {
        for hand in ["left_hand", "right_hand"] {
            fixture.cut(0).set_value(&Group::Acting(actor).track(hand), 0, Value::Choice(shape as usize))
        }
        for [base, next] in [
            [Bone::LeftIndexProximal, Bone::LeftIndexIntermediate],
            [Bone::RightIndexProximal, Bone::RightIndexIntermediate],
        ] {
            let finger = (position(&fixture.figure_at(0), next) - position(&fixture.figure_at(0), base)).normalize();
            assert!((finger.y + drop.to_radians().sin()).abs() < 1e-3, "{shape:?}: {finger}");
        }
    }
}

#[test]
fn a_prop_rides_on_its_bone_as_it_is_shown() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 0.0);
    let prop = fixture.cast(&Gltf::triangle());
    assert!(fixture.project.scenes[0].actors[1].is_prop);
    fixture.cut(0).set_value(&Group::Attachment(prop).track("holder"), 0, Value::Actor(Some(actor)));
    let figures = frame_at(&fixture.player(), 0).shot.figures;
    assert!(position(&figures[0], Bone::RightHand).distance(figures[1].placement.translation.into()) < 0.2);
    // Out past the thumb is forwards, in a T-pose.
    assert_near(figures[1].placement.transform_vector3(Vec3::Y), [2.0, 0.0, 0.0], 1e-4);

    fixture.cut(0).set_value(&Group::Attachment(prop).track("bone"), 0, Value::Text("head".into()));
    fixture.cut(0).set_value(&Group::Place(prop).track("position"), 0, Value::Vector(Vec3::Z * 0.1));
    fixture.cut(0).set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(Target::Camera));
    let figures = frame_at(&fixture.player(), 5).shot.figures;
    assert_near(
        figures[1].placement.translation,
        position(&figures[0], Bone::Head) + rotation(&figures[0], Bone::Head) * Vec3::Z * 0.2,
        1e-4,
    );
}

#[test]
fn things_that_hold_one_another_and_bones_that_are_missing_still_play() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 0.0);
    let prop = fixture.cast(&Gltf::triangle());
    for (track, value) in [
        (Group::Attachment(prop).track("holder"), Value::Actor(Some(actor))),
        (Group::Attachment(actor).track("holder"), Value::Actor(Some(prop))),
        (Group::Attachment(prop).track("bone"), Value::Text("tail".into())),
        (Group::Pose(actor).track("wing"), Value::Vector(Vec3::ONE)),
        (Group::Gaze(actor).track("target"), Value::Target(Target::Actor(Id::new()))),
    ] {
        fixture.cut(0).set_value(&track, 0, value);
    }
    assert!(fixture.figure_at(3).world.iter().all(|node| node.is_finite()));
    let messages: Vec<String> =
        crate::player::problems_of(&fixture.project).into_iter().map(|problem| problem.message.to_string()).collect();
    assert_mentions(messages.join("\n"), &["\"tail\"", "no bone \"wing\"", "looks at an actor who is not"]);
}

#[test]
fn the_hips_shift_over_planted_feet_and_a_saved_pose_keeps_the_shift() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 30.0);
    let before = fixture.figure_at(0);
    let by = Vec3::new(0.1, -0.4, 0.2);
    set(&mut fixture, actor, 0, [before.poser().shift_hips(&BTreeMap::new(), by)]);
    let after = fixture.figure_at(0);
    let crouch = turns(&fixture, actor, 0);
    assert_near(position(&after, Bone::Hips), position(&before, Bone::Hips) + by, 1e-3);
    for foot in [Bone::LeftToes, Bone::RightToes] {
        assert_near(position(&after, foot), position(&before, foot), 1e-3);
    }
    let saved = after.poser().save_pose(&crouch, &Acting::default());
    assert_eq!(BTreeMap::from_iter(before.poser().take_pose(&BTreeMap::new(), &saved)), crouch);
    assert!(
        crate::player::problems_of(&fixture.project)
            .iter()
            .all(|problem| !problem.message.to_string().contains("to pose"))
    );
}

#[test]
fn a_hand_closes_on_what_it_picks_up_and_the_pick_up_is_retimed_whole() {
    let (mut fixture, actor) = on_set(&Humanoid::vrm(), 0.0);
    let prop = fixture.cast(&Gltf::triangle());
    let holder = Group::Attachment(prop).track("holder");
    let place = Group::Place(prop).track("position");
    fixture.cut(0).key_value(&holder, 0, Value::Actor(None));
    let changes = vec![
        TrackChange { track: holder.clone(), old: Value::Actor(None), new: Value::Actor(Some(actor)) },
        TrackChange { track: place, old: Value::Vector(Vec3::X * 3.0), new: Value::Vector(Vec3::ZERO) },
    ];
    fixture.cut(0).switch_together(8, changes);
    let cut = fixture.cut(0).id;
    fixture.project.scenes[0].retime(&[Item::Keys(cut, vec![holder], 8)], |frame| frame + 8).unwrap();
    assert_near(frame_at(&fixture.player(), 12).shot.figures[1].placement.translation, Vec3::X * 3.0, 1e-6);
    let curl = |frame: i64, side: Side| {
        let [base, next] = [Bone::LeftIndexProximal, Bone::LeftIndexIntermediate]
            .map(|bone| position(&fixture.figure_at(frame), bone.on(side)));
        (base - next).normalize().y
    };
    assert!(curl(15, Side::Right) < 0.01 && curl(16, Side::Right) > 0.7 && curl(16, Side::Left) < 0.01);
}
