//! Shots by intent respect the set and the cast.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Actor, Camera, Framing, Group, Id, ShotKind, ShotSize, Value};
use koma_core::frame::Frame;
use koma_core::model::Bone;
use koma_core::play::Player;

use super::house::Boxes;
use super::{Staged, assert_near, bone, figure, to};
use crate::support::frame_at;

pub(super) const ASPECT: f32 = 16.0 / 9.0;

fn single(subject: Id<Actor>, size: ShotSize) -> Framing {
    Framing { kind: ShotKind::Single, size, subject: Some(subject), ..Framing::default() }
}

fn camera(player: &Player, frame: impl Into<i64>) -> Camera {
    player.camera(&player.moment_at(frame.into()))
}

/// The point between an actor's eyes, or the middle of a prop.
pub(super) fn face(frame: &Frame, actor: Id<Actor>) -> Vec3 {
    let figure = frame.shot.figures.iter().find(|figure| figure.actor == Some(actor)).unwrap();
    let landmarks = koma_core::motion::Rig::new(&figure.model).face().landmarks().copied();
    landmarks.map_or(figure.bounds().center(), |face| {
        (figure.world[face.node] * face.from_node.inverse()).translation.into()
    })
}

/// Why an actor's face is not seen, judged by the triangles that are drawn.
pub(super) fn why_unseen(frame: &Frame, actor: Id<Actor>) -> Option<String> {
    let shot = &frame.shot;
    let face = face(frame, actor);
    if !shot.view.project(face, ASPECT).is_some_and(|place| place.abs().max_element() < 1.0) {
        return Some("out of the picture".into());
    }
    let (direction, distance) = (shot.view.eye - face).normalize_and_length();
    shot.everything().filter(|figure| figure.actor != Some(actor)).find_map(|figure| {
        let point = face + direction * figure.hit(face, direction).filter(|reach| *reach < distance)?;
        let is_cut_away = figure.actor.is_none() && shot.cutaway.is_some_and(|cutaway| cutaway.removes(point));
        (!is_cut_away).then(|| format!("{face} is behind {} at {point}", figure.model.name))
    })
}

pub(super) fn shows(frame: &Frame, actor: Id<Actor>) -> bool {
    why_unseen(frame, actor).is_none()
}

impl Staged {
    fn film(&mut self, framing: &Framing) -> Frame {
        self.project.scenes[0].cuts[0].set_framing(framing);
        frame_at(&self.player(), 0)
    }
}

#[test]
fn a_clear_shot_is_left_as_asked_and_a_blocked_one_finds_a_way_to_the_face() {
    for obstacle in ["ren", "tree", "the wall"] {
        let mut staged = Staged::in_house();
        let subject = staged.add("hina", vec3(0.0, 0.0, if obstacle == "the wall" { 4.2 } else { 0.0 }), 0.0);
        let framing = single(subject, ShotSize::Medium);
        let exact = Framing { clear: false, ..framing.clone() };
        if obstacle != "the wall" {
            assert_eq!(staged.film(&framing).shot.view, staged.film(&exact).shot.view);
            staged.add(obstacle, vec3(0.0, 0.0, 1.3), 180.0);
        }
        assert!(!shows(&staged.film(&exact), subject), "{obstacle}");
        assert!(shows(&staged.film(&framing), subject), "{obstacle}");
    }
}

#[test]
fn a_low_angle_stays_above_the_floor() {
    for mut staged in [Staged::in_house(), Staged::on_plain_ground(), Staged::in_builtin("tavern")] {
        let subject = staged.add("mio", Vec3::ZERO, 0.0);
        let low = Framing { height: -30.0, ..single(subject, ShotSize::Full) };
        assert!(staged.film(&Framing { clear: false, ..low.clone() }).shot.view.eye.y < -0.3);
        let frame = staged.film(&low);
        assert!((0.09..0.6).contains(&frame.shot.view.eye.y) && shows(&frame, subject), "{}", frame.shot.view.eye);
    }
}

/// Whether some of an actor is in a picture, and more is beside it.
fn is_a_sliver(player: &Player, frame: i64, actor: Id<Actor>) -> bool {
    let view = player.camera(&player.moment_at(frame)).view();
    let points = figure(player, frame, actor).points();
    let places = points.iter().filter_map(|point| view.project(point.position, ASPECT));
    let (inside, outside): (Vec<_>, Vec<_>) =
        places.filter(|place| place.y.abs() < 1.0).partition(|place| place.x.abs() < 1.0);
    !inside.is_empty() && inside.len() < outside.len()
}

#[test]
fn no_close_shot_of_three_who_talk_has_a_sliver_of_a_neighbour() {
    let mut shots = 0;
    for [a, b, c] in [["Hina", "Ren", "Mio"], ["Ren", "Mio", "Hina"], ["Mio", "Hina", "Ren"]] {
        let script = format!(
            "{a}: So this is it.\n{b}: Keep your voice down.\n{a} (worried): You said it would be empty.\n{c} enters.\n\
             {c} (happy): There you both are!\n{b} (angry): Wait outside!\n{c} (sad): I only wanted to help.\n{a}: Stay."
        );
        let player = crate::support::player(&crate::scripts::directed(&script));
        for frame in (0..player.scene().cuts.len()).map(|index| player.frames_of(index).end - 1) {
            let moment = player.moment_at(frame);
            let state = player.state(&moment);
            if state.framing.kind != ShotKind::Single {
                continue;
            }
            shots += 1;
            for actor in &player.scene().actors {
                let is_neighbour = Some(actor.id) != state.framing.subject && state.actor(actor.id).place.visible;
                assert!(
                    !(is_neighbour && is_a_sliver(&player, frame, actor.id)),
                    "{} on {frame} of {script}",
                    actor.name
                );
            }
        }
    }
    assert!(shots >= 9, "{shots}");
}

#[test]
fn a_neighbour_is_wholly_in_a_close_shot_or_wholly_out_of_it() {
    let mut slivers = [0, 0];
    for step in 0..8 {
        let mut staged = Staged::on_plain_ground();
        let subject = staged.add("hina", Vec3::ZERO, 0.0);
        let neighbour = staged.add("ren", vec3(0.62 + 0.05 * step as f32, 0.0, 0.15), -40.0);
        for (count, clear) in slivers.iter_mut().zip([false, true]) {
            staged.film(&Framing { clear, ..single(subject, ShotSize::Bust) });
            *count += usize::from(is_a_sliver(&staged.player(), 0, neighbour));
        }
    }
    assert!(slivers[0] >= 3 && slivers[1] == 0, "{slivers:?}");
}

#[test]
fn a_neighbour_behind_a_shoulder_is_no_reason_to_move_the_camera() {
    let mut project = koma_authoring::samples::sample("conversation").unwrap();
    let frame = i64::from(project.scenes[0].cuts[0].length) + 40;
    let solved = frame_at(&crate::support::player(&project), frame).shot.view;
    project.scenes[0].cuts[1].set_value(&Group::Framing.track("clear"), 0, Value::Flag(false));
    assert_eq!(solved, frame_at(&crate::support::player(&project), frame).shot.view);
}

#[test]
fn a_wall_of_a_small_room_is_cut_away_for_one_cut() {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    boxes.add_room([-1.2, -1.2], [1.2, 1.2], 2.4);
    let mut staged = Staged::in_model(&boxes);
    let subject = staged.add("ren", Vec3::ZERO, 0.0);
    staged.project.scenes[0].insert_cut(1);
    staged.project.scenes[0].cuts[0].cutaway = true;
    let outside = staged.film(&single(subject, ShotSize::Full));
    let cutaway = outside.shot.cutaway.unwrap();
    assert!(
        outside.shot.view.eye.z > 3.0 && outside.shot.view.lens == ShotSize::Full.lens() && shows(&outside, subject)
    );
    let points = [vec3(0.5, 1.0, 1.3), vec3(0.0, 0.0, 1.1), vec3(0.0, 1.0, -1.3), vec3(1.3, 1.0, 0.0)];
    assert_eq!(points.map(|point| cutaway.removes(point)), [true, false, false, false]);

    let low = staged.film(&Framing { height: -25.0, ..single(subject, ShotSize::Full) });
    assert!(low.shot.view.eye.y > 0.05, "the floor goes on past the wall, and is over {}", low.shot.view.eye);

    staged.film(&single(subject, ShotSize::Full));
    let inside = frame_at(&staged.player(), 50);
    assert!(
        inside.shot.cutaway.is_none()
            && inside.shot.view.eye.with_y(0.0).abs().max_element() < 1.15
            && shows(&inside, subject)
    );
}

#[test]
fn a_following_two_shot_does_not_swing_round_when_the_two_pass() {
    let mut staged = Staged::on_plain_ground();
    let walker = staged.add("hina", vec3(-2.0, 0.0, 0.4), 90.0);
    let other = staged.add("ren", vec3(0.0, 0.0, -0.4), 0.0);
    staged.walk(0, walker, to(vec3(2.0, 0.0, 0.4)));
    staged.film(&Framing {
        kind: ShotKind::TwoShot,
        partner: Some(other),
        follow: 1.0,
        ..single(walker, ShotSize::Full)
    });
    let player = staged.player();
    let ways: Vec<Vec3> = (0..player.length()).map(|frame| camera(&player, frame).view().rotation * Vec3::Z).collect();
    assert!(ways.iter().all(|way| way.angle_between(ways[0]) < 0.01));
}

#[test]
fn a_following_camera_comes_in_smoothly_to_pass_a_pillar() {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    boxes.add_room([-6.0, -0.8], [6.0, 3.9], 3.0);
    boxes.add("Pillar", [-0.8, 0.0, 2.2], [0.8, 3.0, 3.9]);
    let mut staged = Staged::in_model(&boxes);
    let walker = staged.add("hina", vec3(-4.0, 0.0, 0.0), 0.0);
    staged.walk(0, walker, to(vec3(4.0, 0.0, 0.0)));
    staged.film(&Framing { follow: 1.0, ..single(walker, ShotSize::Knee) });
    let player = staged.player();
    let eyes: Vec<Vec3> = (0..player.length()).map(|frame| camera(&player, frame).position).collect();
    assert!(eyes[0].z > 2.3 && eyes.iter().any(|eye| eye.z < 2.15), "{}", eyes[0]);
    assert!(eyes.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.12));
    for frame in (0..player.length()).step_by(4) {
        assert!(shows(&player.sketch(&player.moment_at(frame)), walker), "frame {frame}");
    }
}

#[test]
fn a_new_shot_starts_level_and_a_held_one_keeps_its_roll() {
    let mut staged = Staged::on_plain_ground();
    let subject = staged.add("hina", Vec3::ZERO, 0.0);
    let scene = &mut staged.project.scenes[0];
    scene.insert_cut(1);
    scene.insert_cut(2);
    scene.cuts[2].set_framing(&single(subject, ShotSize::Bust));
    staged.set(0, Group::Camera, "roll", Value::Number(15.0));
    assert_eq!([0, 50, 100].map(|frame| camera(&staged.player(), frame).roll), [15.0, 15.0, 0.0]);
}

#[test]
fn a_prop_is_the_subject_of_every_size_and_of_a_shot_over_a_shoulder() {
    let mut staged = Staged::in_house();
    let mug = staged.add("mug", vec3(2.0, 0.75, -0.8), 0.0);
    let person = staged.add("hina", vec3(2.0, 0.0, 0.0), 180.0);
    let mut sizes = Vec::new();
    for &size in ShotSize::ALL {
        let frame = staged.film(&single(mug, size));
        assert!(shows(&frame, mug), "{size:?}");
        sizes.push(frame.shot.view.lens / frame.shot.view.eye.distance(face(&frame, mug)));
    }
    assert!(sizes.windows(2).all(|pair| pair[0] > 1.1 * pair[1]), "{sizes:?}");
    for kind in [ShotKind::OverShoulder, ShotKind::PointOfView, ShotKind::TwoShot] {
        assert!(
            shows(&staged.film(&Framing { kind, partner: Some(person), ..single(mug, ShotSize::Medium) }), mug),
            "{kind:?}"
        );
    }
}

#[test]
fn a_shot_of_a_prop_over_a_shoulder_has_the_shoulder_in_it() {
    for (model, place) in
        [("chest", vec3(-1.5, 0.0, 1.0)), ("apple", vec3(0.2, 0.72, 0.1)), ("mug", vec3(1.0, 0.0, 1.5))]
    {
        let mut staged = Staged::in_builtin("tavern");
        staged.add("table", Vec3::ZERO, 0.0);
        let prop = staged.add(model, place, 0.0);
        let viewer = staged.add("hina", Vec3::X, -90.0);
        for size in [ShotSize::CloseUp, ShotSize::Medium, ShotSize::Full] {
            let frame =
                staged.film(&Framing { kind: ShotKind::OverShoulder, partner: Some(viewer), ..single(prop, size) });
            let view = frame.shot.view;
            let body = figure(&staged.player(), 0, viewer);
            let is_in_the_foreground = |point: Vec3| {
                view.project(point, ASPECT).is_some_and(|place| place.abs().max_element() < 1.0)
                    && point.distance(view.eye) < place.distance(view.eye)
            };
            let shoulders = [Bone::LeftUpperArm, Bone::RightUpperArm].map(|arm| bone(&body, arm));
            assert!(shows(&frame, prop) && shoulders.into_iter().any(is_in_the_foreground), "{model} {size:?}");
        }
    }
}

#[test]
fn a_camera_rides_its_path_evenly_and_keeps_its_subject_until_the_next_shot() {
    let mut staged = Staged::on_plain_ground();
    let subject = staged.add("hina", Vec3::ZERO, 0.0);
    staged.film(&single(subject, ShotSize::Medium));
    let points = [vec3(-3.0, 1.0, 1.0), vec3(-2.0, 1.0, 2.5), vec3(3.0, 2.0, 2.0)];
    let scene = &mut staged.project.scenes[0];
    scene.cuts[0].camera_path = points.into();
    for (frame, share) in [(0, 0.0), (47, 1.0)] {
        scene.cuts[0].key_value(&Group::Moves.track("ride"), frame, Value::Number(share));
        scene.cuts[0]
            .edit_track(&Group::Moves.track("ride"), |track| track.set_ease(frame, koma_core::document::Ease::Linear));
    }
    scene.insert_cut(1);
    scene.insert_cut(2);
    scene.cuts[2].set_framing(&single(subject, ShotSize::Medium));
    let player = staged.player();
    let eyes: Vec<Vec3> = (0..48).map(|frame| camera(&player, frame).position).collect();
    let strides: Vec<f32> = eyes.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    assert!(strides.iter().all(|stride| (stride / strides[0] - 1.0).abs() < 0.03));
    assert!(points.iter().all(|point| eyes.iter().any(|eye| eye.distance(*point) < strides[0])));
    assert!([0, 20, 47].into_iter().all(|frame| shows(&frame_at(&player, frame), subject)));
    assert_near(camera(&player, 60).position, points[2], 1e-4);
    assert!(camera(&player, 100).position.x.abs() < 0.2);
}
