//! Fades, layers and the ways that a clip can run, live and on the timeline.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::base::Loaded;
use koma_core::document::{Ending, Group, Mask, MotionClip, MotionLayer, MotionSource, Value};
use koma_core::model::{Bone, Model, Side};
use koma_core::motion::Controller;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::SceneFixture;
use crate::support::humanoid::{Humanoid, THIRTY, assert_near, degrees, gap, heading, position, run};
use crate::support::property::check;

/// Turns some bones about Y, evenly from one angle to another.
fn turning(seconds: f32, bones: &[Bone], angles: [f32; 2]) -> Humanoid {
    let keys = angles.map(|angle| degrees(Vec3::Y, angle));
    Humanoid::vrma().clip(seconds, &bones.iter().map(|&bone| (bone, &keys[..])).collect::<Vec<_>>(), &[])
}

/// A motion whose head's heading, in degrees, is a hundred times the seconds into it.
fn clock(seconds: f32) -> Loaded<Model> {
    turning(seconds, &[Bone::Head], [0.0, 100.0 * seconds]).file.model()
}

fn walk() -> Humanoid {
    Humanoid::vrma().clip(1.0, &[], &[Vec3::new(5.0, 1.0, 5.0), Vec3::new(5.5, 1.0, 7.0)])
}

fn clip_with(options: impl FnOnce(&mut MotionClip)) -> MotionClip {
    let mut clip = MotionClip::default();
    options(&mut clip);
    clip
}

/// Runs on, and checks the newest clip's time both as it is reported and as the body shows it once it has faded in.
#[track_caller]
fn assert_time_after(controller: &mut Controller, seconds: f64, wanted: f32) {
    let figure = run(controller, seconds);
    let newest = controller.playing().pop().unwrap();
    assert!((newest.seconds - wanted).abs() < 1e-4, "{} is not {wanted}", newest.seconds);
    assert!(newest.weight < 1.0 || (heading(&figure, Bone::Head).x.abs() - 100.0 * wanted).abs() < 0.05);
}

#[test]
fn a_fade_moves_the_weight_across_and_one_that_interrupts_it_starts_from_the_blend() {
    let mut controller = Humanoid::vrm().controller();
    let [left, right] = [60.0, -60.0].map(|angle| turning(1.0, &[Bone::Head], [angle; 2]).file.model());
    controller.play(&left, 0, &clip_with(|clip| clip.fade = 30));
    assert_near(heading(&run(&mut controller, 0.5), Bone::Head), [30.0, 0.0, 0.0], 0.01);
    controller.play(&right, 0, &clip_with(|clip| clip.fade = 30));
    assert!((heading(&run(&mut controller, 1.0 / 60.0), Bone::Head).x - 30.0).abs() < 2.0);
    run(&mut controller, 14.0 / 60.0);
    let weights: Vec<f32> = controller.playing().iter().map(|clip| clip.weight).collect();
    assert_near([weights[0], weights[1], weights[2]], [0.15625 * 0.84375, 0.84375 * 0.84375, 0.15625], 1e-5);
    assert_near(heading(&run(&mut controller, 0.75), Bone::Head), [-60.0, 0.0, 0.0], 0.01);
    assert_eq!(controller.playing().len(), 1);
}

#[test]
fn waiting_for_the_fade_holds_the_first_frame_and_in_reverse_the_last() {
    for (reverse, ending, times) in
        [(false, Ending::Loop, [0.0, 0.1]), (true, Ending::Loop, [1.0, 0.9]), (true, Ending::Hold, [1.0, 0.9])]
    {
        let mut controller = Humanoid::vrm().controller();
        controller.play(
            &clock(1.0),
            0,
            &clip_with(|clip| {
                clip.fade = 9;
                clip.wait_for_fade = true;
                clip.reverse = reverse;
                clip.ending = ending;
            }),
        );
        assert_time_after(&mut controller, 0.15, times[0]);
        assert_time_after(&mut controller, 0.15, times[0]);
        assert_time_after(&mut controller, 0.1, times[1]);
    }
}

#[test]
fn keeping_phase_carries_the_place_in_the_cycle_and_not_the_seconds() {
    type Case = (fn(&mut MotionClip), [f32; 2]);
    let cases: [Case; 5] = [
        (|_| {}, [0.15, 0.25]),
        (|clip| clip.reverse = true, [0.15, 0.05]),
        (|clip| clip.speed = 2.0, [0.15, 0.35]),
        (|clip| clip.mirror = true, [0.45, 0.55]),
        (
            |clip| {
                clip.fade = 3;
                clip.wait_for_fade = true;
            },
            [0.21, 0.21],
        ),
    ];
    for (options, times) in cases {
        let mut controller = Humanoid::vrm().controller();
        controller.play(&clock(1.0), 0, &MotionClip::default());
        run(&mut controller, 1.25);
        controller.play(
            &clock(0.6),
            0,
            &clip_with(|clip| {
                options(clip);
                clip.keep_phase = true;
            }),
        );
        assert!((controller.playing().pop().unwrap().seconds - times[0]).abs() < 1e-4);
        assert_time_after(&mut controller, 0.1, times[1]);
    }
}

#[test]
fn a_clip_loops_holds_or_fades_out_at_its_end() {
    for (ending, reverse, time) in
        [(Ending::Loop, false, 0.25), (Ending::Loop, true, 0.75), (Ending::Hold, false, 1.0), (Ending::Hold, true, 0.0)]
    {
        let mut controller = Humanoid::vrm().controller();
        controller.play(
            &clock(1.0),
            0,
            &clip_with(|clip| {
                clip.ending = ending;
                clip.reverse = reverse;
                clip.speed = 2.0;
                clip.offset = 0.25;
            }),
        );
        assert_time_after(&mut controller, 0.5, time);
    }
    let mut controller = Humanoid::vrm().controller();
    controller.play(
        &clock(1.0),
        0,
        &clip_with(|clip| {
            clip.ending = Ending::Release;
            clip.mask = Mask::Head;
            clip.fade_out = 12;
        }),
    );
    let headings = [0.6, 0.2, 0.2].map(|seconds| heading(&run(&mut controller, seconds), Bone::Head).x);
    assert_near(headings, [60.0, 40.0, 0.0], 0.01);
}

#[test]
fn a_layer_moves_only_its_mask_and_fades_on_and_off() {
    let all = Humanoid::vrm().bones;
    let is_arm = |bone: Bone| (Bone::LeftShoulder..Bone::RightUpperLeg).contains(&bone.on(Side::Left));
    let is_head = |bone: Bone| (Bone::Neck..=Bone::Jaw).contains(&bone);
    let masks: [(Mask, &dyn Fn(Bone) -> bool); 5] = [
        (Mask::UpperBody, &|bone| is_arm(bone) || is_head(bone) || matches!(bone, Bone::Spine | Bone::Chest)),
        (Mask::Arms, &is_arm),
        (Mask::RightArm, &|bone| is_arm(bone) && bone.side() == Some(Side::Right)),
        (Mask::Head, &is_head),
        (Mask::Picked, &|bone| matches!(bone, Bone::LeftLowerLeg | Bone::LeftFoot | Bone::LeftToes)),
    ];
    for (mask, covers) in masks {
        let mut base = Humanoid::vrm().controller();
        base.play(&turning(2.0, &all, [0.0, 10.0]).file.model(), 0, &MotionClip::default());
        let mut layered = base.clone();
        let options = clip_with(|clip| {
            clip.mask = mask;
            clip.fade = 6;
            clip.bones = vec!["leftLowerLeg".into()];
        });
        layered.play(&turning(1.0, &all, [-9.0; 2]).file.model(), 0, &options);
        for seconds in [0.1, 0.4] {
            let [base, layered] = [&mut base, &mut layered].map(|controller| run(controller, seconds));
            for (bone, node) in base.model.humanoid.as_ref().unwrap().bones() {
                assert_eq!(base.world[node] != layered.world[node], covers(bone), "{mask:?}, {bone:?}");
            }
        }
        layered.stop(MotionLayer { additive: false, mask }, 6);
        assert_eq!((run(&mut layered, 0.1) == run(&mut base, 0.1), layered.playing()[1].weight), (false, 0.5));
        assert!(run(&mut layered, 0.1) == run(&mut base, 0.1));
    }
}

#[test]
fn an_additive_layer_adds_its_change_from_its_first_frame_by_its_weight() {
    let mut controller = Humanoid::vrm().controller();
    controller.play(&turning(1.0, &[Bone::Head], [20.0; 2]).file.model(), 0, &MotionClip::default());
    controller.play(
        &turning(1.0, &[Bone::Head], [-50.0, 10.0]).file.model(),
        0,
        &clip_with(|clip| {
            clip.additive = true;
            clip.weight = 0.5;
        }),
    );
    assert_near(heading(&run(&mut controller, 0.0), Bone::Head), [20.0, 0.0, 0.0], 0.01);
    assert_near(heading(&run(&mut controller, 0.5), Bone::Head), [35.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_mirrored_clip_is_the_clips_reflection_on_any_skeleton() {
    let keys = [glam::Quat::from_scaled_axis(Vec3::new(0.3, 0.5, -0.7))];
    let turns =
        [Bone::Spine, Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::RightUpperLeg].map(|bone| (bone, &keys[..]));
    let mut nameless = Humanoid::new(1.0).clip(1.0, &turns, &[Vec3::new(0.05, 0.9, 0.02)]);
    let bones = nameless.bones.clone();
    let named = nameless.file.model();
    // With no head it is no humanoid, and its nodes can be paired only by where they are.
    nameless.file.root["nodes"][2]["children"].as_array_mut().unwrap().remove(0);
    for node in nameless.file.root["nodes"].as_array_mut().unwrap().iter_mut() {
        node["name"] = "".into();
    }
    for (model, is_humanoid) in [(named, true), (nameless.file.model(), false)] {
        assert_eq!(model.humanoid.is_some(), is_humanoid);
        let [plain, mirrored] = [false, true].map(|mirror| {
            let mut controller = Controller::new(koma_core::motion::Rig::new(&model), THIRTY);
            controller.play(&model, 0, &clip_with(|clip| clip.mirror = mirror));
            run(&mut controller, 0.0)
        });
        let node = |bone: Bone| model.nodes.iter().position(|node| bones[node.source_index] == bone).unwrap();
        for (bone, twin) in
            [(Bone::LeftHand, Bone::RightHand), (Bone::RightToes, Bone::LeftToes), (Bone::Chest, Bone::Chest)]
        {
            assert_near(
                Vec3::from(plain.world[node(bone)].translation) * Vec3::new(-1.0, 1.0, 1.0),
                mirrored.world[node(twin)].translation,
                1e-5,
            );
        }
    }
}

#[test]
fn travel_goes_on_from_loop_to_loop_or_is_removed() {
    type Case = (fn(&mut MotionClip), [f32; 3]);
    let cases: [Case; 5] = [
        (|_| {}, [1.25, 1.0, 5.0]),
        (|clip| clip.travel = false, [0.0, 1.0, 0.0]),
        (|clip| clip.reverse = true, [-1.25, 1.0, -5.0]),
        (|clip| clip.mirror = true, [-1.25, 1.0, 5.0]),
        (|clip| clip.ending = Ending::Hold, [0.5, 1.0, 2.0]),
    ];
    for (options, place) in cases {
        let mut controller = Humanoid::vrm().controller();
        controller.play(&walk().file.model(), 0, &clip_with(options));
        assert_near(position(&run(&mut controller, 2.5), Bone::Hips), place, 1e-4);
    }
}

#[test]
fn where_a_walk_has_led_carries_on_through_clips_and_cuts_until_a_cut_sets_a_place() {
    let mut fixture = SceneFixture::new(&[48, 24, 24]);
    let actor = fixture.cast(&Humanoid::vrm().file);
    fixture.cut(0).set_value(&Group::Place(actor).track("position"), 0, Value::Vector(Vec3::X));
    fixture.cut(0).set_value(&Group::Place(actor).track("rotation"), 0, Value::Vector(Vec3::Y * 90.0));
    fixture.play(0, actor, &walk().file, |_| {});
    fixture.play(0, actor, &turning(1.0, &[], [0.0; 2]).file, |clip| {
        clip.start = 30;
        clip.fade = 12;
    });
    fixture.cut(2).set_value(&Group::Place(actor).track("position"), 0, Value::Vector(Vec3::X));
    let hips = |fixture: &SceneFixture, frame: i64| position(&fixture.figure_at(frame), Bone::Hips);
    for frame in [47, 60] {
        assert_near(hips(&fixture, frame), [4.0, 1.0, -0.75], 1e-4);
    }
    assert_near(hips(&fixture, 72), [1.0, 1.0, 0.0], 1e-4);
    assert_near(
        fixture.player().state(&fixture.player().moment_at(60)).actor(actor).place.position,
        [4.0, 0.0, -0.75],
        1e-4,
    );

    let whole = [20, 35].map(|frame| fixture.figure_at(frame));
    let first = fixture.cut(0).id;
    fixture.project.scenes[0].split_cut(first, 11);
    assert!(gap(&whole[0], &fixture.figure_at(20)) < 1e-4 && gap(&whole[1], &fixture.figure_at(35)) < 1e-4);
}

#[test]
fn feet_stay_out_of_the_ground_halfway_between_a_stand_and_a_crouch() {
    let thigh = [degrees(Vec3::X, -70.0)];
    let shin = [degrees(Vec3::X, 140.0)];
    let turns = Side::BOTH.map(|side| {
        [
            (Bone::LeftUpperLeg.on(side), &thigh[..]),
            (Bone::LeftLowerLeg.on(side), &shin[..]),
            (Bone::LeftFoot.on(side), &thigh[..]),
        ]
    });
    let crouch = Humanoid::vrma().clip(1.0, turns.as_flattened(), &[Vec3::Y * (0.1 + 0.9 * 70_f32.to_radians().cos())]);
    let mut controller = Humanoid::vrm().controller();
    controller.play(&crouch.file.model(), 0, &clip_with(|clip| clip.fade = 30));
    for _ in 0..4 {
        assert!((position(&run(&mut controller, 0.25), Bone::LeftFoot).y - 0.1).abs() < 1e-3);
    }
}

prop_compose! {
    fn clip_options()(
        [wait_for_fade, keep_phase, reverse, mirror, travel, additive] in any::<[bool; 6]>(),
        fade in 1..12,
        speed in 0.0..2.0_f32,
        weight in prop_oneof![Just(0.5), 0.5..=1.0_f32],
        mask in select(&Mask::ALL[..3]),
        ending in select(Ending::ALL),
    ) -> MotionClip {
        MotionClip {
            wait_for_fade, keep_phase, reverse, mirror, travel, additive, fade, speed, weight, mask, ending,
            ..MotionClip::default()
        }
    }
}

#[test]
fn the_timeline_and_the_live_controller_give_the_same_body_for_any_mix_of_options() {
    let mut body = Humanoid::vrm();
    let hair = body.add_hair().map(|node| serde_json::json!({"node": node, "gravityPower": 0.3}));
    body.file.root["extensions"]["VRMC_springBone"] = serde_json::json!({"springs": [{"joints": hair}]});
    let clips = [
        turning(0.7, &body.bones, [-8.0, 12.0]),
        walk(),
        turning(0.0, &[Bone::Spine], [30.0; 2]),
        turning(1.0, &[], [0.0; 2]),
    ];
    let pose_rates = select(&[0, 10, 30][..]);
    check(12, (pose_rates, vec((0..clips.len(), clip_options()), 4)), |(pose_rate, played)| {
        let mut fixture = SceneFixture::new(&[90]);
        fixture.project.scenes[0].rate = THIRTY;
        let actor = fixture.cast(&body.file);
        let mut controller = body.controller();
        fixture.play(0, actor, &clips[3].file, |_| {});
        controller.acting.pose_rate = pose_rate;
        fixture.cut(0).set_value(
            &Group::Acting(actor).track("pose_rate"),
            0,
            Value::Whole(controller.acting.pose_rate),
        );
        run(&mut controller, 0.5);
        for ((clip, mut options), [start, next]) in played.into_iter().zip([[15, 24], [24, 30], [30, 54], [54, 84]]) {
            options.start = start;
            let file = &clips[clip].file;
            controller.play(&file.model(), 0, &options);
            fixture.play(0, actor, file, |clip| {
                options.id = clip.id;
                options.source = clip.source.clone();
                *clip = options;
            });

            let live = run(&mut controller, f64::from(next - start) / 30.0);
            let timed = fixture.figure_at(next.into());
            assert!(gap(&live, &timed) < 1e-3, "frame {next}");
        }
    });
}

#[test]
fn a_layer_keeps_its_aim_over_a_stance_and_goes_round_with_a_body_that_turns() {
    let stance = |angle: f32| [degrees(Vec3::Y, angle)];
    let jab = Humanoid::vrma().clip(1.0, &[(Bone::Hips, &stance(40.0)), (Bone::Chest, &stance(-30.0))], &[]);
    for (mask, bone) in [(Mask::UpperBody, Bone::Head), (Mask::Arms, Bone::LeftUpperArm)] {
        let alone = if mask == Mask::Arms { 0.0 } else { -30.0 };
        for (under, keep_aim, wanted) in [(-20.0, true, 10.0), (150.0, true, 160.0), (-20.0, false, alone - 20.0)] {
            let mut controller = Humanoid::vrm().controller();
            controller.play(&turning(1.0, &[Bone::Hips], [under; 2]).file.model(), 0, &clip_with(|_| {}));
            controller.play(
                &jab.file.model(),
                0,
                &clip_with(|clip| {
                    clip.mask = mask;
                    clip.keep_aim = keep_aim;
                }),
            );
            assert_near(heading(&run(&mut controller, 0.1), bone), [wanted, 0.0, 0.0], 0.05);
        }
    }
}

#[test]
fn a_motion_from_a_file_loops_only_if_it_is_a_cycle_and_its_seams_are_listed() {
    let nod = |last: f32| [0.0, 30.0, last].map(|angle| degrees(Vec3::X, angle));
    for (last, seams, seconds) in [(0.0, vec![24, 48], 0.25), (60.0, vec![24], 1.0)] {
        let mut fixture = SceneFixture::new(&[60]);
        let actor = fixture.cast(&Humanoid::vrm().file);
        fixture.play(0, actor, &Humanoid::vrma().clip(1.0, &[(Bone::Head, &nod(last))], &[]).file, |clip| {
            let source = std::mem::replace(&mut clip.source, MotionSource::Nothing);
            clip.set_source(source);
        });
        let player = fixture.player();
        assert_eq!(player.clip_spans(player.scene().cuts[0].id, actor)[0].seams, seams);
        assert_eq!(player.playing(&player.moment_at(30), actor)[0].seconds, seconds);
    }
}
