//! Pins that the artist places.

use glam::{Vec3, vec3};
use koma_authoring::direct::pin_weight_track;
use koma_core::document::{Actor, Group, HandShape, Id, Limb, Pin, Target, Value};
use koma_core::model::Bone;

use super::meshes::limb_gap;
use super::people::two_people;
use super::{Findings, MOST_MISS, Staged, bone, cast, figure, pairings, shown};

impl Staged {
    pub(super) fn pin(&mut self, actor: Id<Actor>, pin: Pin) {
        self.project.scenes[0].cuts[0].actors.entry(actor).or_default().pins.push(Pin {
            start: 12,
            ease_in: 12,
            ease_out: 12,
            length: 22,
            ..pin
        });
    }
}

#[test]
fn a_hand_gets_to_a_point_that_is_low_far_or_high_while_the_feet_stay() {
    let mut findings = Findings::default();
    for model in cast() {
        findings.begin(std::slice::from_ref(&model));
        // In heights of the shoulder.
        for place in [
            vec3(-0.1, 0.12, 0.35),
            vec3(-0.1, 0.8, 0.6),
            vec3(-0.15, 1.3, 0.15),
            vec3(-0.55, 0.85, 0.1),
            vec3(0.2, 0.8, 0.3),
        ] {
            let mut staged = Staged::on_plain_ground();
            let actor = staged.cast(&model, Vec3::ZERO, 0.0);
            let point = place * bone(&figure(&staged.compiled(), 0, actor), Bone::RightUpperArm).y;
            staged.pin(actor, Pin { point, ..Pin::default() });
            let player = staged.compiled();
            let hand = shown(&player, 20, actor).contact_point(Limb::RightHand, HandShape::Relaxed).unwrap();
            findings.at_most(MOST_MISS, hand.distance(point), format!("{place} is missed"));
            findings.sound_body(&player, actor);
        }
    }
    findings.assert_none();
}

#[test]
fn a_pin_goes_with_a_prop_and_its_keyed_weight_gives_the_limb_back() {
    let mut staged = Staged::on_plain_ground();
    let ren = staged.add("ren", Vec3::ZERO, 0.0);
    let free = figure(&staged.compiled(), 32, ren);
    let stool = staged.add("stool", Vec3::ZERO, 0.0);
    staged.key_positions(stool, &[(12, vec3(0.1, 0.0, 0.4)), (24, vec3(0.25, 0.0, 0.35))]);
    let point = Vec3::Y * figure(&staged.compiled(), 0, stool).bounds().max.y;
    staged.pin(ren, Pin { limb: Limb::LeftFoot, target: Some(stool), point, normal: Vec3::Y, ..Pin::default() });
    for (frame, weight) in [(24, 1.0), (32, 0.0)] {
        staged.project.scenes[0].cuts[0].key_value(
            &pin_weight_track(ren, Limb::LeftFoot),
            frame,
            Value::Number(weight),
        );
    }
    let player = staged.compiled();
    for frame in [12, 18, 24] {
        let sole = shown(&player, frame, ren).contact_point(Limb::LeftFoot, HandShape::Motion).unwrap();
        assert!(sole.distance(shown(&player, frame, stool).placement.transform_point3(point)) < 0.005, "{frame}");
    }
    assert!(bone(&figure(&player, 32, ren), Bone::LeftFoot).distance(bone(&free, Bone::LeftFoot)) < 1e-3);
}

#[test]
fn two_who_are_pinned_to_each_other_settle_in_every_pairing() {
    let mut findings = Findings::default();
    for models in pairings() {
        findings.begin(&models);
        let (mut staged, people) = two_people(&models);
        for (actor, other, sign) in [(people[0], people[1], -1.0), (people[1], people[0], 1.0)] {
            staged.set(0, Group::Place(actor), "position", Value::Vector(Vec3::X * 0.24 * sign));
            staged.set(0, Group::Place(actor), "rotation", Value::Vector(Vec3::Y * -90.0 * sign));
            staged.set(0, Group::Gaze(actor), "target", Value::Target(Target::Actor(other)));
            let on_them = Pin { target: Some(other), ..Pin::default() };
            staged.pin(actor, Pin { bone: "rightHand".into(), shape: HandShape::Grip, ..on_them.clone() });
            let flank = Pin { bone: "spine".into(), normal: vec3(-0.5, 0.0, 1.0), on_surface: true, ..on_them };
            staged.pin(actor, Pin { id: Id::new(), limb: Limb::LeftHand, ..flank });
        }
        let player = staged.compiled();
        let frames = [26, 27, 28].map(|frame| people.map(|actor| shown(&player, frame, actor)));
        let [ours, theirs] =
            frames[0].each_ref().map(|figure| figure.contact_point(Limb::RightHand, HandShape::Grip).unwrap());
        findings.at_most(MOST_MISS, ours.distance(theirs), "the hands are apart");
        for (person, other) in [(0, 1), (1, 0)] {
            findings.at_most(
                MOST_MISS,
                limb_gap(&frames[0][person], Limb::LeftHand, &frames[0][other]),
                "a hand is off the other",
            );
            for hand in [Bone::LeftHand, Bone::RightHand] {
                let [before, now, after] = frames.each_ref().map(|figures| bone(&figures[person], hand));
                findings.at_most(0.003, before.midpoint(after).distance(now), "a hand shakes");
            }
        }
    }
    findings.assert_none();
}
