//! Walks by intent.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AssetPath, Gait, Group, Id, Mask, MotionSource, Value, Walk, WalkGoal};
use koma_core::geometry::{BodySize, Navigation};
use koma_core::model::Bone;
use koma_core::model::hit_triangle;
use koma_core::play::{Player, SolvedWalk, WalkFault};

use super::house::BALCONY;
use super::{Staged, assert_faces, assert_near, bone, figure, position, to};

fn to_mark(name: &str) -> Walk {
    Walk { goal: WalkGoal::Mark, mark: name.into(), ..Walk::default() }
}

pub(super) fn with(goal: WalkGoal, actor: Id<Actor>) -> Walk {
    Walk { goal, actor: Some(actor), ..Walk::default() }
}

/// Over the middle of a walk, how far the lower foot goes for each metre that the body does.
pub(super) fn slide(player: &Player, actor: Id<Actor>, arrival: i32) -> f32 {
    let figures: Vec<_> = (20..arrival - 10).map(|frame| figure(player, frame, actor)).collect();
    let moved = |pair: &[koma_core::frame::Figure], foot: Bone| {
        (bone(&pair[1], foot) - bone(&pair[0], foot)).with_y(0.0).length()
    };
    let slid: f32 = figures.windows(2).map(|pair| moved(pair, Bone::LeftFoot).min(moved(pair, Bone::RightFoot))).sum();
    slid / figures.windows(2).map(|pair| moved(pair, Bone::Hips)).sum::<f32>()
}

pub(super) fn solved(player: &Player, actor: Id<Actor>) -> &SolvedWalk {
    player.walks(player.scene().cuts[0].id).iter().find(|walk| walk.actor == actor).unwrap()
}

pub(super) fn least_distance(player: &Player, first: Id<Actor>, second: Id<Actor>) -> f32 {
    (0..player.length())
        .map(|frame| position(player, frame, first).distance(position(player, frame, second)))
        .fold(f32::MAX, f32::min)
}

#[test]
fn a_walk_turns_before_it_goes_arrives_and_keeps_its_stride_when_it_is_recast_or_timed() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("hina", Vec3::ZERO, 0.0);
    let goal = vec3(0.0, 0.0, -4.0);
    let walk = staged.walk(0, actor, to(goal));
    let player = staged.player();
    assert!((70..140).contains(&walk.end()) && i64::from(walk.end()) < player.length(), "{}", walk.end());
    assert_eq!(position(&player, 6, actor), Vec3::ZERO);
    assert!(walk.steps[6].heading.abs() > 40.0);
    assert_near(position(&player, player.length() - 1, actor), goal, 1e-3);
    assert_faces(&figure(&player, player.length() - 1, actor), 180.0);
    assert!(slide(&player, actor, walk.end()) < 0.2);

    staged.project.characters[0].model = Some(AssetPath::Builtin("ren".into()));
    let player = staged.player();
    assert!(solved(&player, actor).end() < walk.end() && slide(&player, actor, solved(&player, actor).end()) < 0.2);
    staged.project.scenes[0].cuts[0].actors.get_mut(&actor).unwrap().walks[0].length = 66;
    let player = staged.player();
    assert_eq!(solved(&player, actor).end(), 66);
    assert_near(position(&player, 66, actor), goal, 1e-3);
    assert!(position(&player, 60, actor).distance(goal) > 0.05 && slide(&player, actor, 66) < 0.25);
}

#[test]
fn a_run_or_a_higher_pace_is_quicker_and_there_is_no_walk_to_where_one_stands() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("hina", Vec3::ZERO, 0.0);
    let frames =
        |walk: Walk| Some(staged.project.scenes[0].clone().add_walk(&staged.player(), 0, actor, walk)?.end() as f32);
    let far = to(Vec3::Z * 9.0);
    let walking = frames(far.clone()).unwrap();
    assert!(2.0 * frames(Walk { gait: Gait::Run, ..far.clone() }).unwrap() < walking);
    assert!((frames(Walk { pace: 2.0, ..far }).unwrap() / walking - 0.5).abs() < 0.04);
    assert_eq!([Vec3::ZERO, Vec3::NAN].map(|goal| frames(to(goal))), [None, None]);
}

#[test]
fn a_walk_goes_round_furniture_on_a_curve_and_follows_it_when_it_is_moved() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("hina", vec3(-3.0, 0.0, 0.0), 90.0);
    let table = staged.add("table", Vec3::ZERO, 0.0);
    let walk = staged.walk(0, actor, to(Vec3::X * 3.0));
    let bounds = figure(&staged.player(), 0, table).bounds();
    let room = walk.steps.iter().map(|step| step.position.with_y(0.0).length()).fold(f32::MAX, f32::min);
    assert!(room > bounds.size().z / 2.0 + 0.15 && walk.path.length() < 7.0, "{room}, {}", walk.path.length());
    assert!(walk.steps.windows(2).all(|pair| (pair[1].heading - pair[0].heading).abs() < 8.0));

    staged.set(0, Group::Place(table), "position", Value::Vector(Vec3::Z * 3.0));
    assert!((solved(&staged.player(), actor).path.length() - 6.0).abs() < 1e-3);
}

#[test]
fn every_pillar_of_a_hall_is_a_hole_in_its_mesh() {
    let mut boxes = super::house::Boxes::new(1.0, Vec3::ZERO);
    boxes.add_room([-9.0, -9.0], [9.0, 9.0], 3.0);
    let pillars = [(-0.1, -0.1), (0.9, 0.3), (-6.0, 5.0), (7.9, -7.9), (3.3, 3.3), (-8.0, 0.0)];
    for (x, z) in pillars {
        boxes.add("Pillar", [x - 0.05, 0.0, z - 0.05], [x + 0.05, 3.0, z + 0.05]);
    }
    let player = Staged::in_model(&boxes).player();
    let navigation = player.solids(&player.moment_at(0)).navigation(Navigation::tile_at(Vec3::ZERO), BodySize::PERSON);
    let covers = |x: f32, z: f32| {
        let mut triangles = navigation.polygons().map(|corners| corners.collect::<Vec<_>>().try_into().unwrap());
        triangles.any(|corners| hit_triangle(vec3(x, 1.0, z), Vec3::NEG_Y, corners).is_some())
    };
    for (x, z) in pillars {
        assert!(!covers(x, z) && !covers(x, z + 0.18) && covers(x + 0.013, z + 0.51), "{x}, {z}");
    }
}

#[test]
fn a_path_passes_through_its_points() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("ren", Vec3::ZERO, 0.0);
    let via = vec![vec3(2.0, 0.0, 2.0), vec3(0.0, 0.0, 4.0)];
    let walk = staged.walk(0, actor, Walk { via: via.clone(), turns: true, heading: -90.0, ..to(vec3(2.0, 0.0, 6.0)) });
    for point in via {
        assert!(walk.steps.iter().any(|step| step.position.distance(point) < 0.05), "{point}");
    }
    assert!(walk.steps.windows(2).all(|pair| (pair[1].heading - pair[0].heading).abs() < 20.0));
    assert_faces(&figure(&staged.player(), walk.end() + 3, actor), -90.0);
}

#[test]
fn a_walk_to_a_mark_climbs_the_stairs_and_comes_down_smoothly_with_its_feet_on_the_steps() {
    for model in ["ren", "hina"] {
        let mut staged = Staged::in_house();
        let actor = staged.add(model, vec3(0.0, 0.0, -5.0), 0.0);
        let up = staged.walk(0, actor, to_mark("Window"));
        let down = staged.walk(i64::from(up.end()) + 6, actor, to(vec3(-2.0, 0.0, 3.0)));
        let player = staged.player();
        assert_eq!((up.fault, down.fault), (None, None));
        assert_near(position(&player, up.end() + 3, actor), vec3(0.0, BALCONY, -5.0), 0.02);
        assert_faces(&figure(&player, up.end() + 3, actor), 180.0);

        let solids = player.solids(&player.moment_at(0));
        let figures: Vec<_> = (0..down.end()).map(|frame| figure(&player, frame, actor)).collect();
        let ankle_height = bone(&figures[0], Bone::LeftFoot).y;
        let mut planted = 0;
        for (frame, three) in figures.windows(3).enumerate() {
            let jolt = |of: Bone| (bone(&three[0], of).y - 2.0 * bone(&three[1], of).y + bone(&three[2], of).y).abs();
            assert!(jolt(Bone::Head) < 0.025, "{model}'s head jolts by {} on frame {frame}", jolt(Bone::Head));
            let gaps = [Bone::LeftFoot, Bone::RightFoot].map(|foot| {
                assert!(jolt(foot) < 0.1, "{model}'s foot jolts by {} on frame {frame}", jolt(foot));
                let sole = bone(&three[0], foot) - Vec3::Y * ankle_height;
                sole.y - solids.ground_below(sole).unwrap().point.y
            });
            assert!(gaps.iter().all(|gap| *gap > -0.04), "{model}'s foot is in a step on frame {frame}: {gaps:?}");
            planted += usize::from(gaps.iter().any(|gap| *gap < 0.05));
        }
        assert!(planted * 100 > figures.len() * 85, "{planted} of {}", figures.len());
    }
}

#[test]
fn someone_who_turns_on_a_stair_does_not_drop_as_a_foot_leaves_its_step() {
    for z in [-0.55, -0.62, -0.7] {
        let mut staged = Staged::in_house();
        let actor = staged.add("ren", vec3(-4.4, 1.08, z), 180.0);
        staged.walk(10, actor, to(vec3(-4.4, 0.0, 2.0)));
        let player = staged.player();
        let heights: Vec<f32> = (0..60).map(|frame| bone(&figure(&player, frame, actor), Bone::Head).y).collect();
        assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.06), "{heights:?}");
    }
}

#[test]
fn a_shut_door_is_in_the_way_and_one_that_opens_in_the_cut_is_not() {
    let mut staged = Staged::in_house();
    let actor = staged.add("ren", Vec3::ZERO, 0.0);
    let study = vec3(6.0, 0.0, -2.0);
    let walk = staged.walk(0, actor, to(study));
    assert_eq!(walk.fault, Some(WalkFault::NoPath));
    assert!((3.4..3.9).contains(&walk.path.end().x), "{}", walk.path.end());

    for (frame, degrees) in [(10, 0.0), (30, 100.0)] {
        staged.project.scenes[0].cuts[0].key_value(
            &Group::NodeTurns.track("Door"),
            frame,
            Value::Vector(Vec3::Y * degrees),
        );
    }
    let player = staged.player();
    let walk = solved(&player, actor);
    let crossing = walk.steps.iter().find(|step| step.position.x > 4.05).unwrap().position;
    assert!(walk.fault.is_none() && (2.15..2.85).contains(&crossing.z), "{crossing}");
    assert_near(walk.path.end(), study, 0.01);
}

#[test]
fn a_walk_stops_before_an_actor_or_a_prop_and_faces_it() {
    let mut staged = Staged::in_house();
    let walker = staged.add("hina", vec3(-2.0, 0.0, 3.0), 0.0);
    let other = staged.add("ren", vec3(2.0, 0.0, 3.0), 0.0);
    let mug = staged.add("mug", vec3(2.0, 0.75, -0.7), 0.0);
    let first = staged.walk(0, walker, with(WalkGoal::Actor, other));
    let second = staged.walk(first.end().into(), walker, with(WalkGoal::Actor, mug));
    assert_eq!([first.fault, second.fault], [None, None]);
    assert!((0.8..1.2).contains(&first.path.end().distance(vec3(2.0, 0.0, 3.0))), "{}", first.path.end());
    assert!((first.steps.last().unwrap().heading - 90.0).abs() < 1.0);
    let end = second.path.end();
    assert!(end.y == 0.0 && (-0.35..0.0).contains(&end.z) && (end.x - 2.0).abs() < 0.3, "{end}");
    assert_faces(&figure(&staged.player(), second.end() + 3, walker), (2.0 - end.x).atan2(-0.7 - end.z).to_degrees());
}

#[test]
fn people_go_round_those_who_stand_and_yield_to_those_who_cross_or_meet_them() {
    let ways = [
        [vec3(0.0, 0.0, 0.05), vec3(0.0, 0.0, 0.05)],
        [vec3(0.0, 0.0, -3.0), vec3(0.0, 0.0, 3.0)],
        [vec3(3.0, 0.0, 0.0), vec3(-3.0, 0.0, 0.0)],
    ];
    for [from, goal] in ways {
        let mut staged = Staged::on_plain_ground();
        let first = staged.add("ren", Vec3::NEG_X * 3.0, 90.0);
        let second = staged.add("ren", from, (goal.x - from.x).atan2(goal.z - from.z).to_degrees());
        staged.project.scenes[0].cuts[0].length = 300;
        for (actor, point) in [(first, Vec3::X * 3.0), (second, goal)].into_iter().take(1 + usize::from(from != goal)) {
            staged.project.scenes[0].cuts[0].actors.get_mut(&actor).unwrap().walks.push(to(point));
        }
        let player = staged.player();
        assert!(
            least_distance(&player, first, second) > 0.42,
            "from {from}: {}",
            least_distance(&player, first, second)
        );
        assert_near(position(&player, 299, first), Vec3::X * 3.0, 0.01);
        assert_near(position(&player, 299, second), goal, 0.01);
    }
}

#[test]
fn two_walk_abreast_and_in_file_through_a_door() {
    let mut staged = Staged::in_house();
    staged.set(0, Group::NodesShown, "Door", Value::Flag(false));
    let leader = staged.add("ren", vec3(-3.0, 0.0, 2.5), 90.0);
    let companion = staged.add("mio", vec3(-3.0, 0.0, 3.3), 90.0);
    let led = staged.walk(0, leader, to(vec3(6.5, 0.0, -3.0)));
    let beside = staged.walk(0, companion, with(WalkGoal::Beside, leader));
    let player = staged.player();
    assert_eq!(beside.fault, None);
    let offset = |frame: i32| position(&player, frame, companion) - position(&player, frame, leader);
    assert!(offset(60).x.abs() < 0.15 && (0.55..0.9).contains(&offset(60).z), "{}", offset(60));
    let in_doorway = beside.steps.iter().position(|step| step.position.x > 4.05).unwrap() as i32;
    assert!((2.1..2.9).contains(&position(&player, in_doorway, companion).z) && offset(in_doorway).x < -0.25);
    assert!(least_distance(&player, leader, companion) > 0.42, "{}", least_distance(&player, leader, companion));
    assert!(beside.end() < led.end() + 24 && (0.55..0.9).contains(&offset(beside.end()).length()));
}

#[test]
fn a_walk_runs_on_through_a_split_until_a_cut_places_the_actor() {
    let mut staged = Staged::in_house();
    let actor = staged.add("hina", vec3(-2.0, 0.0, 2.0), 0.0);
    let walk = staged.walk(0, actor, to_mark("Window"));
    let whole = staged.player();
    let on_the_stairs = walk.steps.iter().position(|step| step.position.y > 1.0).unwrap() as i32;
    let first = staged.project.scenes[0].cuts[0].id;
    staged.project.scenes[0].split_cut(first, on_the_stairs).unwrap();
    let split = staged.player();
    for frame in 0..whole.length() {
        assert_near(
            bone(&figure(&split, frame, actor), Bone::LeftFoot),
            bone(&figure(&whole, frame, actor), Bone::LeftFoot),
            2e-3,
        );
    }

    staged.set(1, Group::Place(actor), "position", Value::Vector(Vec3::ZERO));
    let player = staged.player();
    let feet = [5, 15].map(|later| bone(&figure(&player, on_the_stairs + later, actor), Bone::LeftFoot));
    assert_eq!(position(&player, on_the_stairs + 15, actor), Vec3::ZERO);
    assert_near(feet[0], feet[1], 0.01);
}

#[test]
fn a_walk_made_into_keys_or_joined_to_the_next_cut_plays_as_it_did() {
    let mut staged = Staged::in_house();
    let actor = staged.add("hina", vec3(2.0, 0.0, -2.5), 0.0);
    let walk = staged.walk(0, actor, to_mark("Study door"));
    staged.project.scenes[0].insert_cut(1);
    staged.set(1, Group::Place(actor), "position", Value::Vector(Vec3::ZERO));
    let by_intent = staged.player();
    let original = staged.project.clone();

    staged.project.scenes[0].walk_to_keys(&by_intent, walk.cut, walk.id).unwrap();
    let performance = &staged.project.scenes[0].cuts[0].actors[&actor];
    let keys = koma_core::document::AnyTrack::key_frames(&performance.place.position).len();
    assert!(performance.walks.is_empty() && (4..30).contains(&keys), "{keys} keys");
    let keyed = staged.player();
    assert!(slide(&keyed, actor, walk.end()) < 0.25);
    staged.project = original;
    staged.project.scenes[0].join_cuts(walk.cut, &by_intent).unwrap();
    for player in [keyed, staged.player()] {
        for frame in 0..by_intent.length() {
            assert_near(position(&player, frame, actor), position(&by_intent, frame, actor), 0.015);
        }
    }
}

#[test]
fn a_motion_during_a_walk_is_played_from_the_waist_up_until_the_arrival() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("ren", Vec3::ZERO, 0.0);
    let walk = staged.walk(0, actor, to(Vec3::Z * 5.0));
    staged.project.scenes[0].start_motion(walk.cut, actor, 24, MotionSource::Builtin("talk".into())).unwrap();
    staged.project.scenes[0].cuts[0].length += 30;
    let player = staged.player();
    let talks_with = |frame: i32| {
        let playing = player.playing(&player.moment_at(frame.into()), actor);
        let talking =
            playing.iter().filter(|clip| clip.weight > 0.9 && clip.clip.source == MotionSource::Builtin("talk".into()));
        talking.map(|clip| clip.clip.mask).collect::<Vec<_>>()
    };
    assert_eq!([talks_with(50), talks_with(walk.end() + 20)], [[Mask::UpperBody], [Mask::Body]]);
    assert!(slide(&player, actor, walk.end()) < 0.2);
    assert_eq!(player.clip_spans(walk.cut, actor).len(), 1);
}
