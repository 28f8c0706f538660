//! Actions play alike however a frame is reached, and through the edits that must not change them.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Action, ActionKind, AssetPath, ClipKind, Group, Pin, Reaction, Value};

use super::furniture::at_a_table;
use super::people::two_people;
use super::{Staged, action, assert_alike, assert_alike_on, pairings, solved};
use crate::support::frame_at;

fn hina_and_ren() -> [AssetPath; 2] {
    ["hina", "ren"].map(|name| AssetPath::Builtin(name.into()))
}

/// They sit and drink, and then she knocks him down.
fn quarrel() -> Staged {
    let (mut staged, [hina, ren, _]) = at_a_table(&hina_and_ren(), Vec3::ZERO);
    staged.ask(ren, action(ActionKind::Grab, hina));
    staged.ask(hina, Action { reaction: Reaction::Fall, ..action(ActionKind::Kick, ren) });
    staged.perform();
    staged
}

#[test]
fn seeking_equals_playing_in_every_pairing() {
    for models in pairings() {
        let (mut staged, [first, second]) = two_people(&models);
        staged.set(0, Group::Place(first), "position", Value::Vector(Vec3::ZERO));
        staged.ask(first, Action { length: 36, ..action(ActionKind::Grab, second) });
        staged.ask(second, action(ActionKind::Punch, first));
        let played = staged.perform();
        let contacts = [1, 0].map(|index| i64::from(solved(&played)[index].contact));
        let frames: Vec<_> = (0..=contacts[0])
            .map(|frame| Some(frame_at(&played, frame)).filter(|_| contacts.contains(&frame)))
            .collect();
        let sought = staged.compiled();
        for frame in contacts {
            assert!(Some(frame_at(&sought, frame)) == frames[frame as usize], "{models:?} on frame {frame}");
        }
    }
}

#[test]
fn splitting_a_cut_in_the_middle_of_actions_and_joining_it_again_changes_nothing() {
    let mut staged = quarrel();
    let whole = staged.compiled();
    let first = whole.scene().cuts[0].id;
    let mut frames: Vec<i32> = solved(&whole).iter().flat_map(|action| [action.contact - 5, action.contact]).collect();
    frames.sort();
    for frame in frames.into_iter().rev() {
        let player = staged.compiled();
        staged.project.scenes[0].split_played_cut(first, frame, &player);
    }
    assert_alike(&whole, &staged.compiled(), 0.01);
    while staged.project.scenes[0].cuts.len() > 1 {
        let player = staged.compiled();
        staged.project.scenes[0].join_cuts(first, &player).unwrap();
    }
    assert_alike(&whole, &staged.compiled(), 0.01);
}

#[test]
fn actions_that_are_converted_to_keys_play_as_they_did() {
    let mut staged = quarrel();
    let by_intent = staged.compiled();
    let cut = by_intent.scene().cuts[0].id;
    // The steps of a walk may fall a little differently, and those that follow it.
    let walks = solved(&by_intent).iter().flat_map(|action| by_intent.walks_of_action(cut, action.id));
    let walks: Vec<_> = walks.filter(|walk| walk.has_gait).map(|walk| walk.start..walk.end() + 18).collect();
    let frames = (0..by_intent.length() as i32).filter(|frame| walks.iter().all(|walk| !walk.contains(frame)));
    let frames: Vec<i64> =
        frames.chain(solved(&by_intent).iter().map(|action| action.contact)).map(i64::from).collect();
    for action in solved(&by_intent) {
        let player = staged.compiled();
        staged.project.scenes[0].action_to_keys(&player, cut, action.id);
        println!("{:?} has been converted", action.kind);
        assert_alike_on(&by_intent, &staged.compiled(), &frames, 0.02);
    }
    assert!(staged.project.scenes[0].cuts[0].clips().all(|clip| clip.kind() != ClipKind::Action));
}

#[test]
fn a_pin_that_is_converted_to_keys_plays_as_it_did() {
    let mut staged = Staged::on_plain_ground();
    let ren = staged.add("ren", Vec3::ZERO, 0.0);
    let pin = Pin { point: vec3(-0.1, 0.6, 0.55), ..Pin::default() };
    staged.pin(ren, pin.clone());
    let pinned = staged.compiled();
    let conversion = staged.project.scenes[0].pin_to_keys(&pinned, pinned.scene().cuts[0].id, pin.id).unwrap();
    assert_alike(&pinned, &staged.compiled(), 0.015);
    assert_eq!(conversion.kept_pins, 0);
    assert!(staged.project.scenes[0].cuts[0].actors[&ren].pins.is_empty());
}

#[test]
fn actions_and_pins_are_saved() {
    let mut staged = quarrel();
    let actor = staged.project.scenes[0].actors[0].id;
    staged.pin(actor, Pin { point: Vec3::ONE, bone: "Door".into(), ..Pin::default() });
    let file = staged.folder.join("quarrel.koma.ron");
    koma_authoring::project::save(&staged.project, &file).unwrap();
    assert!(koma_authoring::project::load(&file).unwrap().scenes == staged.project.scenes);
}
