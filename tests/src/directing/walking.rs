//! "Walk to here".

use glam::Vec3;
use koma_authoring::direct::Gait;
use koma_authoring::prelude::*;
use koma_core::document::{AnyTrack, AssetPath, Group, Project, Value};
use koma_core::model::Bone;

use crate::player::scene_of;
use crate::support::player;

/// Over the middle of a walk, how far the lower foot goes for each metre that the body does.
fn slide(project: &Project) -> f32 {
    let player = player(project);
    let actor = project.scenes[0].actors[0].id;
    let arrival = project.scenes[0].cuts[0].actors[&actor].place.position.key_frames()[1];
    let arrival = i64::from(arrival);
    let figures: Vec<_> =
        (20..arrival - 10).map(|frame| player.pure_figure(&player.moment_at(frame), actor).unwrap()).collect();
    let steps = figures.windows(2).map(|pair| {
        let feet = [Bone::LeftFoot, Bone::RightFoot].map(|bone| pair[0].model.bone(bone).unwrap());
        feet.map(|node| (pair[1].world[node].translation - pair[0].world[node].translation).with_y(0.0).length())
            .into_iter()
            .fold(f32::MAX, f32::min)
    });
    steps.sum::<f32>() / figures[0].placement.translation.distance(figures.last().unwrap().placement.translation)
}

#[test]
fn a_walk_turns_arrives_and_keeps_its_stride_when_it_is_changed_or_recast() {
    let (mut project, actor) = scene_of(&[24, 24]);
    let goal = Vec3::new(-3.0, 0.0, 0.0);
    let compiled = player(&project);
    project.scenes[0].walk_to(&compiled, 0, actor, goal, Gait::Walk).unwrap();
    let walked = player(&project);
    let length = project.scenes[0].cuts[0].length;
    let end = walked.pure_figure(&walked.moment_at(i64::from(length) + 5), actor).unwrap().placement;
    assert!(
        Vec3::from(end.translation).abs_diff_eq(goal, 1e-3)
            && end.transform_vector3(Vec3::Z).abs_diff_eq(Vec3::NEG_X, 1e-3)
    );
    assert!((60..130).contains(&length) && slide(&project) < 0.2, "{length} frames, sliding {}", slide(&project));

    let track = Group::Place(actor).track("position");
    let arrival = project.scenes[0].cuts[0].track(&track).unwrap().key_frames()[1];
    project.scenes[0].cuts[0].key_value(&track, arrival, Value::Vector(goal * 1.5));
    project.characters[0].model = Some(AssetPath::Builtin("ren".into()));
    assert!(slide(&project) < 0.2, "{}", slide(&project));
    project.scenes[0].cuts[0].key_value(&track, arrival, Value::Vector(goal * 3.0));
    project.scenes[0].cuts[0].actors.get_mut(&actor).unwrap().motions[0].match_stride = false;
    assert!(slide(&project) > 0.4, "{}", slide(&project));
}

#[test]
fn a_run_is_quicker_and_there_is_no_walk_to_where_one_stands() {
    let (project, actor) = scene_of(&[1]);
    let frames = |goal: Vec3, gait: Gait| {
        let mut scene = project.scenes[0].clone();
        scene.walk_to(&player(&project), 0, actor, goal, gait).map(|_| scene.length())
    };
    assert!(2 * frames(Vec3::Z * 9.0, Gait::Run).unwrap() < frames(Vec3::Z * 9.0, Gait::Walk).unwrap());
    assert_eq!([Vec3::ZERO, Vec3::NAN].map(|goal| frames(goal, Gait::Walk)), [None, None]);
}
