//! Taking, using, passing and leaving props.

use glam::{Vec3, vec3};
use koma_core::document::{Action, ActionKind, Actor, AssetPath, Character, Group, Id, PropMarkKind, Value};
use koma_core::geometry::prop_marks;
use koma_core::model::Bone;
use koma_core::play::Player;

use super::meshes::{gap, limb_gap, under, vertices};
use super::people::two_people;
use super::{Findings, MOST_JUMP, MOST_MISS, Staged, cast, figure, movement, pairings, shown, solved, with};
use crate::support::Folder;
use crate::support::blocks::blocks;

impl Staged {
    /// Adds a prop that stands on another, over a point of the ground.
    pub(super) fn add_on(&mut self, under: Id<Actor>, model: &str, place: Vec3, heading: f32) -> Id<Actor> {
        let prop = self.add(model, place + Vec3::Y * 5.0, heading);
        let [under, held] = [under, prop].map(|actor| super::figure(&self.compiled(), 0, actor).bounds());
        self.set(0, Group::Place(prop), "position", Value::Vector(place.with_y(under.max.y + 5.0 - held.min.y)));
        prop
    }
}

/// On each frame that a prop changes hands, it must stay put and be touched by the hand that has it or had it.
pub(super) fn check_changes_of_hand(findings: &mut Findings, player: &Player, prop: Id<Actor>, count: usize) {
    let attachment = |frame: i32| player.state_of(Some(prop), frame.into()).actor(prop).attachment;
    let frames: Vec<i32> =
        (1..player.length() as i32).filter(|frame| attachment(*frame).holder != attachment(frame - 1).holder).collect();
    if frames.len() != count {
        findings.note(format!("the prop changes hands on {frames:?}, and not {count} times"));
    }
    for frame in frames {
        let [before, after] = [frame - 1, frame].map(|frame| shown(player, frame, prop));
        findings.at_most(MOST_JUMP, movement(&before, &after), format!("the prop jumps on frame {frame}"));
        for held in [attachment(frame - 1), attachment(frame)] {
            let Some(holder) = held.holder else { continue };
            let hand = koma_core::document::Limb::of_bone(Bone::from_name(&held.bone).unwrap()).unwrap();
            findings.at_most(
                MOST_MISS,
                limb_gap(&shown(player, frame, holder), hand, &after),
                format!("the hand is off it on frame {frame}"),
            );
        }
    }
}

#[test]
fn a_mug_is_taken_handed_over_and_put_down_without_a_jump_in_every_pairing() {
    let mut findings = Findings::default();
    for models in pairings() {
        findings.begin(&models);
        let (mut staged, [first, second]) = two_people(&models);
        let table = staged.add("table", vec3(0.0, 0.0, -1.1), 0.0);
        let top = super::figure(&staged.compiled(), 0, table).bounds().max.y;
        let mug = staged.add_on(table, "mug", vec3(-0.3, 0.0, -0.85), 40.0);
        staged.ask(first, with(ActionKind::PickUp, mug));
        staged.ask(first, Action { target: Some(second), ..with(ActionKind::HandOver, mug) });
        staged.ask(second, Action { target: Some(table), ..with(ActionKind::PutDown, mug) });
        let player = staged.perform();
        findings.no_faults(&player);
        check_changes_of_hand(&mut findings, &player, mug, 3);
        let left = shown(&player, player.length() as i32 - 1, mug);
        findings.at_most(0.005, (left.bounds().min.y - top).abs(), "the mug is off the table");
        findings.at_most(0.001, 1.0 - left.placement.transform_vector3(Vec3::Y).normalize().y, "the mug is tipped");
        for actor in [first, second] {
            findings.sound_body(&player, actor);
        }
    }
    findings.assert_none();
}

#[test]
fn anything_that_can_be_carried_is_lifted_from_the_floor_and_put_back_by_anyone() {
    let mut findings = Findings::default();
    for model in cast() {
        for name in ["apple", "book", "sword", "lantern", "stool"] {
            findings.begin(&[model.clone(), koma_core::document::AssetPath::Builtin(name.into())]);
            let mut staged = Staged::on_plain_ground();
            let actor = staged.cast(&model, Vec3::ZERO, 0.0);
            let prop = staged.add(name, vec3(0.3, 0.0, 0.9), 20.0);
            if ["book", "sword"].contains(&name) {
                staged.set(0, Group::Place(prop), "rotation", Value::Vector(vec3(0.0, 0.0, 90.0)));
            }
            staged.ask(actor, with(ActionKind::PickUp, prop));
            staged.ask(actor, with(ActionKind::PutDown, prop));
            let player = staged.perform();
            findings.no_faults(&player);
            check_changes_of_hand(&mut findings, &player, prop, 2);
            findings.at_most(
                0.0,
                0.15 - shown(&player, solved(&player)[0].end, prop).bounds().center().y,
                "it is not lifted",
            );
            let lowest =
                vertices(&shown(&player, player.length() as i32 - 1, prop), |_| true).into_iter().map(|point| point.y);
            findings.at_most(0.02, lowest.fold(f32::MAX, f32::min).abs(), "it is off the floor");
            findings.sound_body(&player, actor);
        }
    }
    findings.assert_none();
}

#[test]
fn food_and_drink_come_to_the_lips_and_a_letter_before_the_eyes() {
    let mut findings = Findings::default();
    for model in cast() {
        for (kind, name) in [(ActionKind::Drink, "mug"), (ActionKind::Eat, "apple"), (ActionKind::Read, "letter")] {
            findings.begin(std::slice::from_ref(&model));
            let mut staged = Staged::on_plain_ground();
            let actor = staged.cast(&model, Vec3::ZERO, 0.0);
            let table = staged.add("table", vec3(0.0, 0.0, 0.8), 0.0);
            let prop = staged.add_on(table, name, vec3(0.0, 0.0, 0.55), 0.0);
            staged.ask(actor, with(kind, prop));
            let player = staged.perform();
            findings.no_faults(&player);
            let [person, held] = [actor, prop].map(|actor| shown(&player, solved(&player)[0].contact + 3, actor));
            let head = person.bone_space(person.model.bone(Bone::Head).unwrap());
            let ahead = head.inverse().transform_point3(held.bounds().center());
            if ahead.z < 0.05 || ahead.x.abs() > 0.08 {
                findings.note(format!("{name} is at {ahead} from the head"));
            }
            let nearest =
                under(&person, Bone::Head).into_iter().filter(|point| point.distance(held.bounds().center()) < 0.14);
            let distance = gap(&nearest.chain([Vec3::NEG_Y]).collect::<Vec<_>>(), &held);
            findings.at_most(
                if kind == ActionKind::Read { f32::MAX } else { MOST_MISS },
                distance,
                format!("{name} is off the face"),
            );
            findings.sound_body(&player, actor);
        }
    }
    findings.assert_none();
}

#[test]
fn what_is_carried_stays_level_through_a_walk_and_a_later_cut() {
    let mut staged = Staged::on_plain_ground();
    let ren = staged.add("ren", Vec3::ZERO, 0.0);
    let table = staged.add("table", vec3(0.0, 0.0, 0.8), 0.0);
    let mug = staged.add_on(table, "mug", vec3(0.0, 0.0, 0.55), 0.0);
    staged.ask(ren, with(ActionKind::PickUp, mug));
    let taken = staged.perform().length();
    staged.project.scenes[0].insert_cut(1);
    staged.walk(taken, ren, super::super::to(vec3(2.0, 0.0, -1.0)));
    let player = staged.compiled();
    for frame in (taken..player.length()).step_by(4) {
        let held = shown(&player, frame as i32, mug);
        assert!(held.placement.transform_vector3(Vec3::Y).normalize().y > 0.95 && held.bounds().min.y > 0.5, "{frame}");
    }
    assert!(shown(&player, player.length() as i32 - 1, mug).bounds().center().x > 1.5);
}

#[test]
fn an_imported_props_grip_is_guessed_from_its_shape_or_from_an_origin_on_its_shaft() {
    let upright = |half_width: f32, from: f32, to: f32| ("part", [-half_width, from, -0.012], [half_width, to, 0.012]);
    let cases = [
        ("sword", vec![upright(0.015, 0.0, 0.2), upright(0.1, 0.2, 0.23), upright(0.03, 0.23, 1.0)], 0.0..0.2),
        ("broad axe", vec![upright(0.02, 0.0, 0.6), upright(0.2, 0.35, 0.6)], 0.05..0.25),
        ("knife round its origin", vec![upright(0.015, -0.05, 0.05), upright(0.02, 0.05, 0.25)], -0.01..0.01),
        ("rod", vec![upright(0.015, 0.0, 1.0)], 0.4..0.6),
    ];
    for (name, parts, heights) in cases {
        let folder = Folder::new();
        let path = AssetPath::File(folder.write("prop.gltf", blocks(&parts).bytes()));
        let mut staged = Staged::on_plain_ground();
        let prop = staged.cast(&path, Vec3::ZERO, 0.0);
        let model = figure(&staged.compiled(), 0, prop).model;
        let (grips, _) = prop_marks(&model, &Character::default(), PropMarkKind::Grip, 1.0);
        assert!(heights.contains(&grips[0].position.y), "{name}: {}", grips[0].position);
        assert!(grips[0].position.x.abs() < 0.01 && grips[0].rotation.length() < 1.0, "{name}: {:?}", grips[0]);
    }
}
