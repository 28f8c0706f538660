//! What one person does to another, in every pairing.

use glam::{Vec3, vec3};
use koma_core::document::{
    Action, ActionKind, Actor, AssetPath, Group, Id, Limb, MotionClip, MotionSource, Reaction, Value,
};
use koma_core::model::{Bone, Bounds};
use koma_core::play::{Player, SolvedAction};

use super::meshes::{gap, limb_gap, vertices};
use super::{Findings, MOST_MISS, Staged, action, bone, figure, pairings, shown, solved};
use crate::support::frame_at;

pub(super) fn two_people([first, second]: &[AssetPath; 2]) -> (Staged, [Id<Actor>; 2]) {
    let mut staged = Staged::on_plain_ground();
    let people = [staged.cast(first, vec3(-0.8, 0.0, 0.2), 70.0), staged.cast(second, vec3(0.7, 0.0, 0.0), -50.0)];
    (staged, people)
}

/// How far the acting limb is from its pin's point, on the other as they are shown.
fn pin_miss(player: &Player, action: &SolvedAction) -> f32 {
    let moment = player.moment_at(action.contact.into());
    let contacts = player.pin_contacts(&moment);
    let is_its = |pin: &&koma_core::play::PinContact| {
        pin.played.actor == action.actor && Some(pin.played.pin.limb) == action.limb
    };
    let contact = contacts.iter().filter(is_its).max_by(|a, b| a.weight.total_cmp(&b.weight)).unwrap();
    let pin = &contact.played.pin;
    let on_a_bone = pin.target.zip(Bone::from_name(&pin.bone)).filter(|_| action.kind != ActionKind::HoldHands);
    let point = on_a_bone.map_or(contact.point.unwrap(), |(target, joint)| {
        let target = shown(player, action.contact, target);
        let node = [joint].into_iter().chain(joint.ancestors()).find_map(|joint| target.model.bone(joint));
        target.bone_space(node.unwrap()).transform_point3(pin.point)
    });
    shown(player, action.contact, action.actor).contact_point(pin.limb, pin.shape).unwrap().distance(point)
}

/// Each of the actions must land on the second person, with both bodies sound throughout.
fn assert_all_land(actions: &[(ActionKind, Reaction)]) {
    let mut findings = Findings::default();
    for models in pairings() {
        findings.begin(&models);
        let (mut staged, [first, second]) = two_people(&models);
        for &(kind, reaction) in actions {
            staged.ask(
                first,
                Action { reaction, length: if kind == ActionKind::HoldHands { 70 } else { 0 }, ..action(kind, second) },
            );
        }
        let player = staged.perform();
        findings.no_faults(&player);
        for action in solved(&player).iter().filter(|action| action.fault.is_none()) {
            let [ours, theirs] = [first, second].map(|actor| shown(&player, action.contact, actor));
            let kind = action.kind;
            findings.at_most(MOST_MISS, pin_miss(&player, action), format!("{kind:?} misses its point"));
            findings.at_most(
                MOST_MISS,
                limb_gap(&ours, action.limb.unwrap(), &theirs),
                format!("{kind:?} is off the body"),
            );
        }
        for actor in [first, second] {
            findings.sound_body(&player, actor);
        }
    }
    findings.assert_none();
}

#[test]
fn a_touch_a_grab_and_a_pat_land_in_every_pairing() {
    assert_all_land(&[ActionKind::Touch, ActionKind::Grab, ActionKind::Pat].map(|kind| (kind, Reaction::Flinch)));
}

#[test]
fn a_handshake_a_hug_and_holding_hands_land_in_every_pairing() {
    assert_all_land(
        &[ActionKind::ShakeHands, ActionKind::Hug, ActionKind::HoldHands].map(|kind| (kind, Reaction::Flinch)),
    );
}

#[test]
fn blows_land_in_every_pairing() {
    use {ActionKind::*, Reaction::*};
    assert_all_land(&[(Punch, Flinch), (Slap, Flinch), (Punch, Block), (Kick, Flinch)]);
}

#[test]
fn a_blade_cuts_in_every_pairing() {
    let mut findings = Findings::default();
    for models in pairings() {
        findings.begin(&models);
        let (mut staged, [first, second]) = two_people(&models);
        let sword = staged.add("sword", Vec3::ZERO, 0.0);
        staged.set(0, Group::Attachment(sword), "holder", Value::Actor(Some(first)));
        staged.ask(first, action(ActionKind::Slash, second));
        let player = staged.perform();
        findings.no_faults(&player);
        let slash = &solved(&player)[0];
        let [blade, victim] = [sword, second].map(|actor| shown(&player, slash.contact, actor));
        for frame in (slash.contact + 6..slash.end - 4).step_by(5) {
            let [blade, victim] = [sword, second].map(|actor| shown(&player, frame, actor));
            let length = blade.model.bounds(blade.model.rest_world()).unwrap().max.y;
            let along = |step: i32| blade.placement.transform_point3(Vec3::Y * length * step as f32 / 100.0);
            if gap(&(20..=100).map(along).collect::<Vec<_>>(), &victim) < 0.005 {
                findings.note(format!("the blade is still in the body {} frames on", frame - slash.contact));
                break;
            }
        }
        for cue in &slash.parts.effects {
            findings.at_most(MOST_MISS, gap(&[cue.position], &blade), "the blade misses the spark");
        }
        findings.at_most(
            MOST_MISS,
            gap(
                &vertices(&victim, |_| true)
                    .into_iter()
                    .filter(|point| slash.parts.effects.iter().any(|cue| cue.position.distance(*point) < 0.12))
                    .chain([Vec3::NEG_Y])
                    .collect::<Vec<_>>(),
                &blade,
            ),
            "the blade is off the body",
        );
    }
    findings.assert_none();
}

fn builtin_pair() -> [AssetPath; 2] {
    ["ren", "hina"].map(|name| AssetPath::Builtin(name.into()))
}

#[test]
fn the_reaction_and_the_spark_come_on_the_frame_of_contact_and_a_fall_lasts_until_getting_up() {
    let (mut staged, [ren, hina]) = two_people(&builtin_pair());
    staged.ask(ren, Action { reaction: Reaction::Fall, ..action(ActionKind::Punch, hina) });
    staged.perform();
    staged.project.scenes[0].cuts[0].length += 48;
    let player = staged.compiled();
    let punch = solved(&player)[0].clone();
    let head = |frame: i32| bone(&figure(&player, frame, hina), Bone::Head);
    assert!(head(punch.contact - 3).distance(head(punch.contact)) < 0.02);
    assert!(head(punch.contact).distance(head(punch.contact + 4)) > 0.05);
    assert!(head(player.length() as i32 - 1).y < 0.35);

    let spark = &punch.parts.effects[0];
    let fist = shown(&player, punch.contact, ren)
        .contact_point(Limb::RightHand, koma_core::document::HandShape::Fist)
        .unwrap();
    // She has turned her head to look at him, and the fist has gone with it.
    assert!(spark.start == punch.contact && spark.position.distance(fist) < 0.05, "{}", spark.position - fist);
    let particles = |frame: i32| frame_at(&player, frame.into()).shot.particles.len();
    assert!(particles(punch.contact - 1) == 0 && particles(punch.contact + 1) > 0);

    let walk = staged.walk(player.length() - 1, hina, super::super::to(vec3(1.5, 0.0, 2.0)));
    let player = staged.compiled();
    assert!(walk.start > punch.end + 48 && bone(&figure(&player, walk.end(), hina), Bone::Head).y > 0.9);
}

#[test]
fn an_arm_points_straight_at_its_target() {
    for model in super::cast() {
        let (mut staged, [first, second]) = two_people(&[model.clone(), AssetPath::Builtin("ren".into())]);
        staged.ask(first, action(ActionKind::Point, second));
        let player = staged.perform();
        let pointer = shown(&player, solved(&player)[0].contact + 12, first);
        let [shoulder, elbow, wrist] =
            [Bone::RightUpperArm, Bone::RightLowerArm, Bone::RightHand].map(|joint| bone(&pointer, joint));
        let neck = bone(&figure(&player, 0, second), Bone::Neck);
        assert!((wrist - shoulder).angle_between(neck - shoulder).to_degrees() < 15.0, "{model:?}");
        assert!((elbow - shoulder).angle_between(wrist - elbow).to_degrees() < 40.0, "{model:?}");
    }
}

#[test]
fn someone_stops_gesturing_while_they_are_held_by_the_collar_and_then_goes_on() {
    let (mut staged, [first, second]) = two_people(&["hina", "ren"].map(|name| AssetPath::Builtin(name.into())));
    let cut = &mut staged.project.scenes[0].cuts[0];
    cut.length = 420;
    let insisting = MotionClip { source: MotionSource::Builtin("insist".into()), start: 120, ..MotionClip::default() };
    cut.actors.entry(second).or_default().motions.push(insisting);
    staged.ask(first, Action { length: 300, ..action(ActionKind::Grab, second) });
    let player = staged.perform();
    let SolvedAction { contact, end, .. } = solved(&player)[0];
    let range_of_hands = |frames: std::ops::Range<i32>| {
        let range = |hand: Bone| {
            let places = frames.clone().map(|frame| bone(&figure(&player, frame, second), hand));
            Bounds::around(places).unwrap().size().length()
        };
        range(Bone::LeftHand).max(range(Bone::RightHand))
    };
    let [held, free] = [contact + 24..end - 24, end + 12..end + 100].map(range_of_hands);
    assert!(held < 0.08 && free > 0.15, "{held} {free}");
}
