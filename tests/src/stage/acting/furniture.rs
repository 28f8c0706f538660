//! Seats, tables and doors.

use glam::{Vec3, vec3};
use koma_core::document::{
    Action, ActionKind, Actor, AssetPath, Gait, Group, Id, PropMark, PropMarkKind, ShotKind, ShotSize, Track, Value,
    Walk, WalkGoal,
};
use koma_core::geometry::Blocking;
use koma_core::model::Bone;
use koma_core::play::Player;

use super::meshes::{under, vertices};
use super::props::check_changes_of_hand;
use super::{Findings, MOST_OFF_SEAT, Staged, action, bone, cast, figure, pairings, shown, solved, with};
use crate::stage::{assert_faces, position};
use crate::support::blocks::blocks;
use crate::support::frame_at;

/// The metres by which the lowest of someone's seat and thighs is above what they sit on, or below zero in it.
pub(super) fn seat_gap(player: &Player, frame: i32, actor: Id<Actor>) -> f32 {
    let sitter = shown(player, frame, actor);
    let solids = player.solids(&player.moment_at(frame.into()));
    let hips = bone(&sitter, Bone::LeftUpperLeg).midpoint(bone(&sitter, Bone::RightUpperLeg));
    let seat = solids.top_under(hips, 0.3).unwrap_or(f32::NAN);
    let nodes = [Bone::Hips, Bone::LeftUpperLeg, Bone::RightUpperLeg].map(|joint| sitter.model.bone(joint));
    let is_over_it = |point: &Vec3| solids.top_under(point.with_y(seat + 0.01), 0.02).is_some();
    let over = vertices(&sitter, |node| nodes.contains(&Some(node))).into_iter().filter(is_over_it);
    over.map(|point| point.y - seat).reduce(f32::min).unwrap_or(f32::NAN)
}

#[test]
fn anyone_sits_on_any_seat_and_stands_up_again() {
    let mut findings = Findings::default();
    for model in cast() {
        for name in ["chair", "stool", "bench", "crate"] {
            findings.begin(&[model.clone(), AssetPath::Builtin(name.into())]);
            let mut staged = Staged::on_plain_ground();
            let actor = staged.cast(&model, vec3(1.0, 0.0, 1.0), 0.0);
            let seat = staged.add(name, Vec3::ZERO, 25.0);
            staged.ask(actor, action(ActionKind::Sit, seat));
            staged.ask(actor, Action { kind: ActionKind::StandUp, ..Action::default() });
            let player = staged.perform();
            findings.no_faults(&player);
            findings.at_most(
                MOST_OFF_SEAT,
                seat_gap(&player, solved(&player)[0].end, actor).abs(),
                "the body is off the seat",
            );
            let [first, last] =
                [0, player.length() - 1].map(|frame| bone(&figure(&player, frame, actor), Bone::Hips).y);
            findings.at_most(0.02, (first - last).abs(), "they do not stand as they did");
            findings.sound_body(&player, actor);
        }
    }
    findings.assert_none();
}

/// Two who sit at a table, with a mug before the first.
pub(super) fn at_a_table(models: &[AssetPath; 2], place: Vec3) -> (Staged, [Id<Actor>; 3]) {
    let mut staged = Staged::on_plain_ground();
    let first = staged.cast(&models[0], vec3(-1.4, 0.0, -1.2), 90.0);
    let second = staged.cast(&models[1], vec3(1.5, 0.0, 1.3), -90.0);
    let table = staged.add("table", place, 0.0);
    let mug = staged.add_on(table, "mug", place + vec3(0.05, 0.0, -0.22), 0.0);
    let seats = [staged.add("chair", place - Vec3::Z * 0.68, 0.0), staged.add("stool", place + Vec3::Z * 0.68, 0.0)];
    for (actor, seat) in [first, second].into_iter().zip(seats) {
        staged.ask(actor, action(ActionKind::Sit, seat));
    }
    staged.ask(first, Action { target: Some(second), ..with(ActionKind::Slide, mug) });
    staged.ask(second, with(ActionKind::Drink, mug));
    staged.ask(second, with(ActionKind::PutDown, mug));
    (staged, [first, second, mug])
}

#[test]
fn a_mug_is_slid_across_a_table_and_drunk_from_a_seat_in_every_pairing() {
    let mut findings = Findings::default();
    for (index, models) in pairings().into_iter().enumerate() {
        findings.begin(&models);
        let (mut staged, [first, second, mug]) = at_a_table(&models, Vec3::X * 0.03 * index as f32);
        let player = staged.perform();
        findings.no_faults(&player);
        check_changes_of_hand(&mut findings, &player, mug, 2);
        let last = player.length() as i32 - 1;
        for actor in [first, second] {
            findings.at_most(MOST_OFF_SEAT, seat_gap(&player, last, actor).abs(), "the body is off the seat");
            findings.sound_body(&player, actor);
        }
        findings.at_most(0.0, -shown(&player, last, mug).bounds().center().z, "the mug stays on its side of the table");
    }
    findings.assert_none();
}

#[test]
fn someone_seated_goes_on_talking_and_gesturing_from_there_in_later_cuts() {
    use koma_authoring::prelude::*;
    let mut staged = Staged::on_plain_ground();
    let hina = staged.add("hina", vec3(1.0, 0.0, 1.0), 0.0);
    let chair = staged.add("chair", Vec3::ZERO, 0.0);
    staged.ask(hina, action(ActionKind::Sit, chair));
    let seated = staged.perform().length() as i32;
    let scene = &mut *staged.project.scenes[0];
    let [later, last] = [1, 2].map(|index| scene.insert_cut(index));
    scene.start_motion(later, hina, 0, koma_core::document::MotionSource::Builtin("wave".into()));
    scene.cut_mut(last).unwrap().set_value(&Group::Place(hina).track("position"), 0, Value::Vector(Vec3::X * 2.0));
    let player = staged.compiled();
    let waving = figure(&player, seated + 24, hina);
    let highest = bone(&waving, Bone::RightHand).y.max(bone(&waving, Bone::LeftHand).y);
    assert!(highest > bone(&waving, Bone::Neck).y && seat_gap(&player, seated + 24, hina).abs() < MOST_OFF_SEAT);
    assert!(!player.is_down(&player.moment_at(player.length() - 1), hina), "a new place stands her up");
}

#[test]
fn skirts_and_coats_stay_out_of_the_seat() {
    let mut findings = Findings::default();
    for model in cast() {
        findings.begin(std::slice::from_ref(&model));
        let mut staged = Staged::on_plain_ground();
        let actor = staged.cast(&model, Vec3::Z, 0.0);
        let bench = staged.add("bench", Vec3::ZERO, 0.0);
        staged.ask(actor, action(ActionKind::Sit, bench));
        staged.perform();
        staged.project.scenes[0].cuts[0].length += 24;
        let player = staged.compiled();
        let [sitter, seat] = [actor, bench].map(|actor| shown(&player, player.length() as i32 - 1, actor));
        let spine = sitter.model.bone(Bone::Spine).unwrap();
        let is_below_the_waist = |node: usize| sitter.model.ancestry(node).all(|above| above != spine);
        let inner = seat.bounds().grown(-0.03);
        let points = vertices(&sitter, is_below_the_waist);
        let is_through = |point: &&Vec3| point.clamp(inner.min, inner.max) == **point;
        let share = points.iter().filter(is_through).count() as f32 / points.len() as f32;
        findings.at_most(0.01, share, "a share of the clothes hangs through the seat");
    }
    findings.assert_none();
}

#[test]
fn an_imported_chair_is_sat_on_with_its_back_behind_and_a_seat_that_is_set_by_hand_wins() {
    let mut staged = Staged::on_plain_ground();
    let ren = staged.add("ren", vec3(1.0, 0.0, 1.0), 0.0);
    let chair = staged.add("chair", Vec3::ZERO, 0.0);
    let parts = [("seat", [-0.22, 0.0, -0.22], [0.22, 0.44, 0.22]), ("back", [0.22, 0.0, -0.22], [0.27, 0.9, 0.22])];
    let file = staged.folder.write("thing.gltf", blocks(&parts).bytes());
    staged.recast_as(chair, &AssetPath::File(file));
    staged.ask(ren, action(ActionKind::Sit, chair));
    let player = staged.perform();
    let end = solved(&player)[0].end;
    assert!(solved(&player)[0].fault.is_none() && seat_gap(&player, end, ren).abs() < MOST_OFF_SEAT);
    assert_faces(&figure(&player, end, ren), -90.0);

    let mark = PropMark { kind: PropMarkKind::Seat, position: Vec3::Y * 0.44, ..PropMark::default() };
    staged.project.characters.last_mut().unwrap().marks.push(mark);
    let player = staged.perform();
    assert_faces(&figure(&player, solved(&player)[0].end, ren), 0.0);
}

/// Someone on one of the tavern's marks.
fn in_the_tavern(model: &AssetPath, mark: &str) -> (Staged, Id<Actor>) {
    let mut staged = Staged::in_builtin("tavern");
    let player = staged.compiled();
    let mark = player.marks(&player.moment_at(0)).into_iter().find(|known| known.name == mark).unwrap();
    let actor = staged.cast(model, mark.position, mark.heading);
    (staged, actor)
}

fn at_the_door(kind: ActionKind) -> Action {
    Action { kind, node: "Door".into(), ..Action::default() }
}

#[test]
fn anyone_opens_the_taverns_door_and_closes_it_with_a_hand_on_it() {
    let mut findings = Findings::default();
    for model in cast() {
        findings.begin(std::slice::from_ref(&model));
        let (mut staged, actor) = in_the_tavern(&model, "Door");
        for kind in [ActionKind::Open, ActionKind::Close] {
            staged.ask(actor, at_the_door(kind));
        }
        let player = staged.perform();
        findings.no_faults(&player);
        let turn =
            |frame: i32| player.state_of(None, frame.into()).node_turns.get("Door").map_or(0.0, |turn| turn.y.abs());
        let [opened, closed] = [0, 1].map(|index| turn(solved(&player)[index].end));
        if opened < 70.0 || closed > 0.1 {
            findings.note(format!("the door is left at {opened} and at {closed} degrees"));
        }
        for action in solved(&player) {
            let frame = crate::support::frame_at(&player, (action.contact + 1).into());
            let gap = super::meshes::limb_gap(
                &frame.shot.figures[0],
                action.limb.unwrap(),
                frame.shot.scenery.as_ref().unwrap(),
            );
            findings.at_most(super::MOST_MISS, gap, format!("{:?} is off the door", action.kind));
        }
    }
    findings.assert_none();
}

#[test]
fn anyone_who_bursts_through_a_door_ends_up_inside_and_no_finger_goes_through_it_first() {
    let mut findings = Findings::default();
    for model in cast() {
        findings.begin(std::slice::from_ref(&model));
        let (mut staged, actor) = in_the_tavern(&model, "Outside");
        staged.ask(actor, Action { gait: Gait::Run, ..at_the_door(ActionKind::Open) });
        let player = staged.perform();
        findings.no_faults(&player);
        findings.sound_body(&player, actor);
        // The lane is towards +Z.
        let from_the_room = position(&player, 0, actor) + vec3(0.0, 0.9, -3.0);
        let hit = player.solids(&player.moment_at(0)).cast_ray(from_the_room, Vec3::Z, 3.0, Blocking::Sight);
        let inner_face = hit.unwrap().point.z;
        let burst = &solved(&player)[0];
        for frame in 0..=burst.contact {
            let figure = figure(&player, frame, actor);
            let hands = [Bone::LeftHand, Bone::RightHand].into_iter().flat_map(|hand| under(&figure, hand));
            let deepest = hands.map(|point| inner_face - point.z).fold(0.0, f32::max);
            findings.at_most(0.0, deepest, format!("a hand is through the door on frame {frame} of {}", burst.contact));
        }
        findings.at_most(-0.5, position(&player, burst.end, actor).z - inner_face, "they stay outside");
    }
    findings.assert_none();
}

#[test]
fn someone_bursts_in_from_the_lane_and_sits_on_a_seat_of_the_set() {
    let mut staged = Staged::in_builtin("tavern");
    let player = staged.compiled();
    let outside = player.marks(&player.moment_at(0)).into_iter().find(|mark| mark.name == "Outside").unwrap();
    let mio = staged.add("mio", outside.position, outside.heading);
    staged.ask(mio, Action { gait: Gait::Run, ..at_the_door(ActionKind::Open) });
    staged.ask(mio, Action { kind: ActionKind::Sit, mark: "Chair 1".into(), ..Action::default() });
    let player = staged.perform();
    assert!(
        solved(&player).iter().all(|action| action.fault.is_none()),
        "{:?}",
        solved(&player).iter().map(|action| action.fault).collect::<Vec<_>>()
    );
    assert!(seat_gap(&player, solved(&player)[1].end, mio).abs() < MOST_OFF_SEAT);

    let walk =
        staged.walk(player.length() - 1, mio, Walk { goal: WalkGoal::Mark, mark: "Outside".into(), ..Walk::default() });
    assert!(walk.fault.is_none() && position(&staged.compiled(), walk.end(), mio).distance(outside.position) < 0.1);
}

#[test]
fn a_scene_opens_with_someone_seated_and_holding_a_mug_when_those_actions_are_already_done() {
    for models in pairings().into_iter().step_by(6) {
        let (mut staged, [first, second, mug]) = at_a_table(&models, Vec3::ZERO);
        let actors = &mut staged.project.scenes[0].cuts[0].actors;
        actors.get_mut(&second).unwrap().actions.clear();
        let actions = &mut actors.get_mut(&first).unwrap().actions;
        actions[1] = with(ActionKind::PickUp, mug);
        for action in actions {
            action.start = 0;
        }
        let played = staged.perform();
        for action in &mut staged.project.scenes[0].cuts[0].actors.get_mut(&first).unwrap().actions {
            action.already_done = true;
        }
        let done = staged.perform();
        assert!(solved(&done).iter().all(|action| action.fault.is_none() && action.end < 0));
        assert!(seat_gap(&done, 0, first).abs() <= MOST_OFF_SEAT);
        let last = played.length() as i32 - 1;
        for frame in [0, 1, 20] {
            let apart = |actor| {
                let now = shown(&done, frame, actor);
                let then = shown(&played, last, actor);
                now.bounds().center().distance(then.bounds().center())
            };
            assert!(apart(first) < 0.04 && apart(mug) < 0.04, "{frame}: {} {}", apart(first), apart(mug));
        }
    }
}

#[test]
fn what_someone_starts_on_the_same_frame_is_not_put_off_by_another_who_comes_to_them() {
    let mut staged = Staged::on_plain_ground();
    let [hina, ren] = [("hina", -2.0), ("ren", 1.0)].map(|(name, x)| staged.add(name, Vec3::X * x, 0.0));
    let stool = staged.add("stool", vec3(1.0, 0.0, 1.0), 0.0);
    for (actor, action) in [(hina, action(ActionKind::Pat, ren)), (ren, action(ActionKind::Sit, stool))] {
        staged.project.scenes[0].cuts[0].actors.entry(actor).or_default().actions.push(action);
    }
    let player = staged.perform();
    let of = |actor| solved(&player).iter().find(|action| action.actor == actor).unwrap();
    assert_eq!((of(ren).start, of(hina).start, of(hina).fault), (0, of(ren).end, None));
}

#[test]
fn a_shot_keeps_the_head_of_someone_who_stands_up_in_it() {
    for (size, follow) in [(ShotSize::Medium, 0.0), (ShotSize::Full, 0.0), (ShotSize::CloseUp, 1.0)] {
        let mut staged = Staged::on_plain_ground();
        let ren = staged.add("ren", Vec3::ZERO, 0.0);
        let stool = staged.add("stool", Vec3::Z, 0.0);
        let cut = &mut staged.project.scenes[0].cuts[0];
        cut.set_value(&Group::Place(ren).track("scale"), 0, Value::Number(1.7));
        cut.framing.kind = Track::Fixed(ShotKind::Single);
        cut.framing.subject = Track::Fixed(Some(ren));
        cut.framing.size = Track::Fixed(size);
        cut.framing.follow = Track::Fixed(follow);
        cut.actors.entry(ren).or_default().actions = vec![
            Action { already_done: true, ..action(ActionKind::Sit, stool) },
            Action { kind: ActionKind::StandUp, start: 12, ..Action::default() },
        ];
        let player = staged.perform();
        let faces = [0, player.length() - 1].map(|frame| {
            let shot = frame_at(&player, frame).shot;
            let head = shot.figures[0].model.head_bounds(&shot.figures[0].world).unwrap();
            let place = shot.view.project(head.center(), player.scene().aspect()).unwrap();
            assert!(place.y.abs() < 0.7, "{size:?} on frame {frame}: {place}");
            head.center().y
        });
        assert!(faces[1] - faces[0] > 0.4, "{faces:?}");
    }
}

#[test]
fn knees_stay_under_a_table_while_someone_turns_to_it() {
    for models in pairings().into_iter().step_by(6) {
        let (mut staged, [_, second, _]) = at_a_table(&models, Vec3::ZERO);
        let player = staged.perform();
        let solids = player.solids(&player.moment_at(0));
        let top = solids.top_under(Vec3::Y, 1.0).unwrap();
        let sitting = solved(&player).iter().find(|action| action.actor == second).unwrap();
        for frame in sitting.contact..sitting.end {
            let figure = figure(&player, frame, second);
            let legs = [Bone::LeftUpperLeg, Bone::RightUpperLeg].into_iter().flat_map(|leg| under(&figure, leg));
            let at_table = legs.filter(|point| solids.top_under(point.with_y(top + 0.01), 0.02).is_some());
            let highest = at_table.fold(0.0, |highest, point| point.y.max(highest));
            assert!(highest < top, "{models:?} on frame {frame}: {highest} under {top}");
        }
    }
}
