//! Walks that depend on one another, and walks whose way a later cut changes.

use glam::{Vec3, vec3};
use koma_core::document::{Actor, Group, Id, Value, Walk, WalkGoal};
use koma_core::model::Bone;

use super::checks::lines;
use super::walks::{least_distance, slide, solved, with};
use super::{Staged, assert_faces, assert_near, bone, figure, position, to};
use crate::checks::findings;

const WEST: Vec3 = vec3(-3.0, 0.0, 0.0);
const EAST: Vec3 = vec3(3.0, 0.0, 0.0);

impl Staged {
    /// Puts walks in the first cut as they are, and makes that ten seconds long.
    fn add_walks(&mut self, walks: impl IntoIterator<Item = (Id<Actor>, i32, Walk)>) {
        let cut = &mut self.project.scenes[0].cuts[0];
        cut.length = 240;
        for (actor, start, walk) in walks {
            cut.actors.entry(actor).or_default().walks.push(Walk { start, ..walk });
        }
    }

    /// Cuts the first cut short, and adds a long one after it.
    fn cut_at(&mut self, frame: i32) {
        let scene = &mut self.project.scenes[0];
        scene.insert_cut(1);
        scene.cuts[0].length = frame;
        scene.cuts[1].length = 240;
    }

    #[track_caller]
    fn assert_nobody_collides(&self) {
        let player = self.player();
        let people: Vec<&Actor> = player.scene().actors.iter().filter(|actor| !actor.is_prop).collect();
        for (index, first) in people.iter().enumerate() {
            for second in &people[..index] {
                let least = least_distance(&player, first.id, second.id);
                assert!(least > 0.33, "{} and {} come within {least}", first.name, second.name);
            }
        }
        let found = findings(&self.project);
        assert!(found.is_empty(), "{}", lines(&found));
    }
}

#[test]
fn two_who_walk_to_each_other_meet_on_the_way() {
    let mut staged = Staged::on_plain_ground();
    let hina = staged.add("hina", WEST, 90.0);
    let ren = staged.add("ren", EAST, -90.0);
    staged.add_walks([(hina, 0, with(WalkGoal::Actor, ren)), (ren, 0, with(WalkGoal::Actor, hina))]);
    staged.assert_nobody_collides();
    let player = staged.player();
    let ends = [hina, ren].map(|actor| position(&player, 239, actor));
    assert!(ends.iter().all(|end| end.x.abs() < 1.3) && ends[0].distance(ends[1]) < 1.1, "{ends:?}");
    assert!(solved(&player, hina).end().abs_diff(solved(&player, ren).end()) < 6);
    assert_faces(&figure(&player, 239, hina), 90.0);
    assert_faces(&figure(&player, 239, ren), -90.0);
}

#[test]
fn a_walk_to_someone_goes_after_them_unless_they_leave_only_once_it_has_arrived() {
    for (leaves, ends_near) in [(5, vec3(3.0, 0.0, 3.0)), (180, EAST)] {
        let mut staged = Staged::on_plain_ground();
        let hina = staged.add("hina", WEST, 90.0);
        let ren = staged.add("ren", EAST, 0.0);
        staged.add_walks([(hina, 0, with(WalkGoal::Actor, ren)), (ren, leaves, to(vec3(3.0, 0.0, 3.0)))]);
        staged.assert_nobody_collides();
        assert_near(position(&staged.player(), 239, hina), ends_near, 1.0);
    }
}

#[test]
fn someone_whose_own_walk_leaves_them_in_the_way_is_walked_round() {
    let turn = Walk { turns: true, heading: 180.0, ..to(Vec3::ZERO) };
    for walk in [turn, to(vec3(0.6, 0.0, 0.0))] {
        let mut staged = Staged::on_plain_ground();
        let hina = staged.add("hina", WEST, 90.0);
        let ren = staged.add("ren", Vec3::ZERO, 0.0);
        staged.add_walks([(hina, 0, to(EAST)), (ren, 10, walk)]);
        staged.assert_nobody_collides();
        assert_near(position(&staged.player(), 239, hina), EAST, 0.02);
    }
}

#[test]
fn a_companion_keeps_clear_of_whoever_is_coming_or_has_stopped_in_their_lane() {
    for (goal, sets_off) in [(vec3(-4.0, 0.0, 0.7), 0), (vec3(0.5, 0.0, 0.7), 0), (vec3(-4.0, 0.0, 0.7), 12)] {
        let mut staged = Staged::on_plain_ground();
        let other = staged.add("mio", vec3(2.0, 0.0, 0.7), -90.0);
        let leader = staged.add("hina", WEST, 90.0);
        let companion = staged.add("ren", WEST + Vec3::Z * 0.7, 90.0);
        staged.add_walks([
            (other, sets_off, to(goal)),
            (leader, 0, to(EAST)),
            (companion, 0, with(WalkGoal::Beside, leader)),
        ]);
        staged.assert_nobody_collides();
        assert_near(position(&staged.player(), 239, companion), EAST, 1.0);
    }
}

#[test]
fn three_walk_together_whoever_is_beside_whom() {
    for (third_z, is_beside_the_leader) in [(-0.7, true), (1.4, true), (1.4, false), (-0.7, false)] {
        let mut staged = Staged::on_plain_ground();
        let third = staged.add("mio", WEST + Vec3::Z * third_z, 90.0);
        let second = staged.add("ren", WEST + Vec3::Z * 0.7, 90.0);
        let leader = staged.add("hina", WEST, 90.0);
        let beside = with(WalkGoal::Beside, if is_beside_the_leader { leader } else { second });
        staged.add_walks([(third, 0, beside), (second, 0, with(WalkGoal::Beside, leader)), (leader, 0, to(EAST))]);
        staged.assert_nobody_collides();
        assert_near(position(&staged.player(), 239, third), EAST, 1.7);
    }
}

#[test]
fn a_walk_that_runs_on_goes_round_what_the_next_cut_puts_in_its_way_without_breaking_step() {
    for model in ["ren", "table"] {
        let mut staged = Staged::on_plain_ground();
        let hina = staged.add("hina", WEST, 90.0);
        let obstacle = staged.add(model, vec3(0.0, 0.0, -4.0), 0.0);
        staged.add_walks([(hina, 0, to(EAST))]);
        staged.cut_at(30);
        staged.set(1, Group::Place(obstacle), "position", Value::Vector(Vec3::X));
        staged.assert_nobody_collides();
        let player = staged.player();
        assert_near(position(&player, 269, hina), EAST, 0.02);
        let strides =
            [28, 29, 30, 31].map(|frame| position(&player, frame + 1, hina).distance(position(&player, frame, hina)));
        assert!(strides.iter().all(|stride| (stride / strides[0] - 1.0).abs() < 0.1), "{strides:?}");
        let foot = |frame: i32| bone(&figure(&player, frame, hina), Bone::LeftFoot);
        assert_near(foot(30), foot(29), 0.15);
        let walk = solved(&player, hina);
        let arrival = 30 + player.finished_walk(walk.cut, walk.id).unwrap().end();
        assert!(arrival > walk.end() && slide(&player, hina, arrival) < 0.3, "{}", slide(&player, hina, arrival));
    }
}

#[test]
fn a_walk_goes_through_a_door_that_a_later_cut_opens_in_time() {
    let mut staged = Staged::in_house();
    let ren = staged.add("ren", WEST, 90.0);
    let study = vec3(6.0, 0.0, 1.0);
    staged.add_walks([(ren, 0, to(study))]);
    staged.cut_at(30);
    staged.set(1, Group::NodeTurns, "Door", Value::Vector(Vec3::Y * 100.0));
    staged.assert_nobody_collides();
    assert_near(position(&staged.player(), 269, ren), study, 0.02);
}
