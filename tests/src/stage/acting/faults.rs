//! Targets that are out of reach, deleted or hidden give a sound pose and a problem.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_authoring::problems::Check;
use koma_core::document::{Action, ActionKind, Actor, AssetPath, ClipId, Group, Id, Item, Pin, Value};
use koma_core::model::Bone;
use koma_core::play::ActionFault;

use super::{Findings, Staged, action, bone, figure, solved, with};
use crate::checks::findings;
use crate::stage::checks::lines;

/// The one problem that the scene has is on a clip, and says some words. The actor's body is sound all the same.
#[track_caller]
fn assert_told(staged: &mut Staged, actor: Id<Actor>, clip: ClipId, words: &str) {
    let player = staged.perform();
    let found = findings(&staged.project);
    let item = Item::Clip(staged.project.scenes[0].cuts[0].id, clip);
    assert!(found.len() == 1 && found[0].item == item && lines(&found).contains(words), "{}", lines(&found));
    let mut body = Findings::default();
    body.sound_body(&player, actor);
    body.assert_none();
}

fn with_a_mug(place: Vec3) -> (Staged, Id<Actor>, Id<Actor>) {
    let mut staged = Staged::on_plain_ground();
    let ren = staged.add("ren", Vec3::ZERO, 0.0);
    let mug = staged.add("mug", place, 0.0);
    staged.set(0, Group::Place(mug), "grounded", Value::Flag(false));
    (staged, ren, mug)
}

#[test]
fn a_prop_out_of_reach_is_stretched_for_and_stays_where_it_is() {
    let place = vec3(0.5, 2.4, 1.0);
    let (mut staged, ren, mug) = with_a_mug(place);
    let id = staged.ask(ren, with(ActionKind::PickUp, mug));
    assert_told(&mut staged, ren, ClipId::Action(id), "cannot reach");
    let player = staged.compiled();
    let reaching = figure(&player, solved(&player)[0].contact, ren);
    assert!(bone(&reaching, Bone::RightHand).y > bone(&reaching, Bone::Head).y);
    assert_eq!(Vec3::from(figure(&player, player.length() - 1, mug).placement.translation), place);
}

#[test]
fn an_action_or_a_pin_on_something_hidden_or_deleted_does_nothing_and_is_told_of() {
    for is_a_pin in [false, true] {
        let (mut staged, ren, mug) = with_a_mug(vec3(-0.1, 0.9, 0.35));
        let untouched = bone(&figure(&staged.compiled(), 20, ren), Bone::RightHand);
        let pin = Pin { target: Some(mug), ..Pin::default() };
        let clip = if is_a_pin {
            staged.pin(ren, pin.clone());
            ClipId::Pin(pin.id)
        } else {
            ClipId::Action(staged.ask(ren, with(ActionKind::PickUp, mug)))
        };
        staged.perform();
        assert!(findings(&staged.project).is_empty(), "{}", lines(&findings(&staged.project)));
        staged.set(0, Group::Place(mug), "visible", Value::Flag(false));
        assert_told(&mut staged, ren, clip, "hidden");
        let scene = staged.project.scenes[0].id;
        staged.project.remove(scene, &Item::Actor(mug));
        assert_told(&mut staged, ren, clip, "not in the scene");
        assert_eq!(bone(&figure(&staged.compiled(), 20, ren), Bone::RightHand), untouched);
    }
}

#[test]
fn a_pin_out_of_reach_says_by_how_much() {
    let (mut staged, ren, mug) = with_a_mug(vec3(0.0, 1.0, 3.0));
    let pin = Pin { target: Some(mug), ..Pin::default() };
    staged.pin(ren, pin.clone());
    assert_told(&mut staged, ren, ClipId::Pin(pin.id), "cm out of reach");
    assert_eq!(findings(&staged.project)[0].check, Check::Contact);
    assert!(bone(&figure(&staged.compiled(), 20, ren), Bone::RightHand).z > 0.5);
}

#[test]
fn what_cannot_be_done_says_why() {
    use ActionKind::*;
    let mut staged = Staged::on_plain_ground();
    let [ren, hina] = [("ren", -1.0), ("hina", 1.0)].map(|(name, x)| staged.add(name, vec3(x, 0.0, 1.0), 0.0));
    let [stool, apple, tree] =
        [("stool", 0.0), ("apple", -2.0), ("tree", 6.0)].map(|(name, x)| staged.add(name, Vec3::X * x, 0.0));
    staged.ask(hina, action(Sit, stool));
    let cases = [
        (action(Sit, stool), ActionFault::Taken(hina)),
        (action(Sit, apple), ActionFault::NoSeat),
        (with(PutDown, apple), ActionFault::NotHolding),
        (with(PickUp, tree), ActionFault::TooLarge),
        (action(Hug, stool), ActionFault::NoTarget),
        (action(Punch, ren), ActionFault::NoTarget),
        (Action { kind: Open, node: "Door".into(), ..Action::default() }, ActionFault::NoTarget),
    ];
    for (action, _) in &cases {
        staged.ask(ren, action.clone());
    }
    let player = staged.perform();
    let faults: Vec<_> = solved(&player)[1..].iter().map(|action| action.fault).collect();
    assert_eq!(faults, cases.map(|(_, fault)| Some(fault)));
}

#[test]
fn a_scene_whose_actions_all_succeed_has_no_problems() {
    let (mut staged, [first, second, _]) =
        super::furniture::at_a_table(&["hina", "ren"].map(|name| AssetPath::Builtin(name.into())), Vec3::ZERO);
    staged.ask(first, action(ActionKind::Hug, second));
    let length = staged.perform().length() as i32;
    let first_cut = staged.project.scenes[0].cuts[0].id;
    for frame in (40..length).step_by(40).rev() {
        staged.project.scenes[0].split_cut(first_cut, frame);
    }
    assert!(findings(&staged.project).is_empty(), "{}", lines(&findings(&staged.project)));
}
