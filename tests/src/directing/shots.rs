//! Cameras by intent, and their moves.

use glam::{Vec2, Vec3};
use koma_authoring::direct::{self, CameraMove};
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{Actor, AssetPath, Framing, Group, Id, Item, Project, ShotKind, ShotSize, State, Value};
use koma_core::frame::Frame;

use crate::player::{problems_of, scene_of};
use crate::support::{assert_mentions, frame_at, player, shared};

/// Two actors who face each other, in two cuts.
fn two_actors() -> (Project, [Id<Actor>; 2]) {
    let (mut project, first) = scene_of(&[48, 48]);
    let scene = project.scenes[0].id;
    let character = project.import_character(&AssetPath::Builtin("ren".into()), "Ren");
    let second = direct::add_actor(&mut project, scene, character, "Ren", &Library::default()).unwrap();
    for (actor, side) in [(first, -1.0), (second, 1.0)] {
        for (name, value) in [("position", Vec3::X * 0.6 * side), ("rotation", Vec3::Y * -80.0 * side)] {
            project.scenes[0].cuts[0].set_value(&Group::Place(actor).track(name), 0, Value::Vector(value));
        }
    }
    (project, [first, second])
}

fn framing(kind: ShotKind, size: ShotSize, [subject, partner]: [Id<Actor>; 2]) -> Framing {
    Framing { kind, size, subject: Some(subject), partner: Some(partner), ..Framing::default() }
}

fn frame_with_shot(project: &mut Project, framing: &Framing) -> Frame {
    project.scenes[0].cuts[0].set_framing(framing);
    frame_at(&player(project), 0)
}

/// Where the middles of the bottom and the top of a figure's head are in the picture.
fn head(project: &Project, frame: &Frame, actor_index: usize) -> [Vec2; 2] {
    let figure = &frame.shot.figures[actor_index];
    let bounds = figure.model.head_bounds(&figure.world).unwrap();
    [bounds.min.y, bounds.max.y]
        .map(|y| frame.shot.view.project(bounds.center().with_y(y), project.scenes[0].aspect()).unwrap())
}

fn sizes_fit(model: AssetPath) {
    for (width, height) in [(1920, 1080), (1080, 1920), (2520, 1080)] {
        let (mut project, actors) = two_actors();
        project.scenes[0].width = width;
        project.scenes[0].height = height;
        project.scenes[0].cuts[0].set_framing(&framing(ShotKind::Single, ShotSize::CloseUp, actors));
        // The shot was set before the actor was recast.
        project.characters[0].model = Some(model.clone());
        let [chin, crown] = head(&project, &frame_at(&player(&project), 0), 0);
        assert!(
            crown.y < 0.97 && chin.y > -0.8 && crown.x.abs() < 0.15,
            "{model} at {width}x{height}: {chin} to {crown}"
        );
        assert!(
            crown.y - chin.y > if width > height { 1.1 } else { 0.6 },
            "{model} at {width}x{height}: {chin} to {crown}"
        );
    }
    let (mut project, actors) = two_actors();
    project.characters[0].model = Some(model.clone());
    let heights: Vec<f32> = ShotSize::ALL
        .iter()
        .map(|&size| {
            let frame = frame_with_shot(&mut project, &framing(ShotKind::Single, size, actors));
            let [chin, crown] = head(&project, &frame, 0);
            crown.y - chin.y
        })
        .collect();
    assert!(heights.is_sorted_by(|closer, wider| closer > wider), "{model}: {heights:?}");
}

#[test]
fn a_close_up_survives_recasting_and_a_new_picture_shape() {
    for name in ["hina", "ren", "mio"] {
        sizes_fit(AssetPath::Builtin(name.into()));
    }
}

#[test]
fn a_large_head_is_framed_by_its_real_bounds() {
    let Some(shared) = shared() else { return };
    for name in ["Godette_vrm_v4.vrm", "Test-Kun.vrm"] {
        sizes_fit(AssetPath::File(shared.join("corpus/vrm").join(name)));
    }
}

#[test]
fn reverse_shots_keep_to_one_side_of_the_line_and_leave_the_face_clear() {
    let (mut project, [left, right]) = two_actors();
    for (actor_index, actors) in [[left, right], [right, left]].into_iter().enumerate() {
        for kind in [ShotKind::TwoShot, ShotKind::OverShoulder] {
            let mut framing = framing(kind, ShotSize::Medium, actors);
            let frame = frame_with_shot(&mut project, &framing);
            let view = frame.shot.view;
            let [a, b] = [0, 1].map(|actor_index| head(&project, &frame, actor_index)[0].x);
            assert!(
                view.eye.z > 0.2 && -1.0 < a && a < -0.1 && 0.1 < b && b < 1.0,
                "{kind:?} of {actor_index}: {a} and {b}"
            );
            let subject = &frame.shot.figures[actor_index];
            let face = subject.model.head_bounds(&subject.world).unwrap().center();
            assert_eq!(frame.shot.figures[1 - actor_index].hit(view.eye, (face - view.eye).normalize()), None);
            assert_eq!(view.eye.x.abs() > 1.0, kind == ShotKind::OverShoulder);
            framing.crossed = true;
            assert!(frame_with_shot(&mut project, &framing).shot.view.eye.z < -0.2);
        }
    }
    let frame = frame_with_shot(&mut project, &framing(ShotKind::PointOfView, ShotSize::Bust, [left, right]));
    let viewer = frame.shot.figures[1].model.head_bounds(&frame.shot.figures[1].world).unwrap();
    assert!(
        (0.1..viewer.min.x).contains(&frame.shot.view.eye.x) && frame.shot.view.eye.y > 1.2,
        "{:?}",
        frame.shot.view
    );
}

#[test]
fn side_height_and_place_in_the_frame_mean_what_they_say() {
    let (mut project, actors) = two_actors();
    let mut shot = framing(ShotKind::Single, ShotSize::Medium, actors);
    shot.clear = false;
    shot.side = -80.0;
    shot.height = 30.0;
    shot.across = -0.33;
    let frame = frame_with_shot(&mut project, &shot);
    let back = frame.shot.view.rotation * Vec3::Z;
    assert!(back.abs_diff_eq(Vec3::new(0.0, 0.5, 0.866), 0.01), "{back}");
    assert!((head(&project, &frame, 0)[0].x + 0.33).abs() < 0.06);
}

#[test]
fn a_shot_stays_put_across_a_split_unless_it_follows() {
    let (mut project, actors) = two_actors();
    for (frame, z) in [(0, 0.0), (20, 0.0), (30, 2.0)] {
        project.scenes[0].cuts[0].key_value(
            &Group::Place(actors[0]).track("position"),
            frame,
            Value::Vector(Vec3::new(-0.6, 0.0, z)),
        );
    }
    let mut shot = framing(ShotKind::Single, ShotSize::Full, actors);
    for follow in [0.0, 1.0] {
        shot.follow = follow;
        let opening = frame_with_shot(&mut project, &shot).shot.view.eye;
        let mut split = project.clone();
        let cut = project.scenes[0].cuts[0].id;
        split.scenes[0].split_cut(cut, 25).unwrap();
        for project in [&project, &split] {
            assert!(frame_at(&player(project), 45).shot.view.eye.abs_diff_eq(opening + Vec3::Z * 2.0 * follow, 1e-4));
        }
    }
}

#[test]
fn moves_work_on_top_of_a_shot_and_end_with_it() {
    let (mut plain, actors) = two_actors();
    let shot = framing(ShotKind::TwoShot, ShotSize::Full, actors);
    for cut in plain.scenes[0].cuts.iter_mut() {
        cut.set_framing(&shot);
    }
    let still = player(&plain).camera(&player(&plain).moment_at(0));
    let moved = |kind: CameraMove, frames: [i64; 2]| {
        let mut project = plain.clone();
        let rate = plain.scenes[0].rate;
        project.scenes[0].cuts[0].add_move(kind, 12, &State::default(), rate);
        let player = player(&project);
        assert_eq!(
            player.camera(&player.moment_at(50)),
            crate::support::player(&plain).camera(&player.moment_at(50)),
            "{kind:?} outlasted its shot"
        );
        frames.map(|frame| player.camera(&player.moment_at(frame)))
    };
    let [from, to] = moved(CameraMove::PushIn, [0, 47])
        .map(|camera| camera.position.distance(still.target) / still.position.distance(still.target));
    assert!((from - 1.15).abs() < 1e-3 && (to - 0.92).abs() < 1e-3);
    let [from, to] = moved(CameraMove::Pan, [0, 47]);
    assert!(from.position.abs_diff_eq(to.position, 1e-5) && from.target.x < to.target.x - 0.5);
    let [from, to] = moved(CameraMove::Orbit, [0, 47]).map(|camera| camera.position - still.target);
    assert!((from.angle_between(to).to_degrees() - 30.0).abs() < 0.1 && from.x < to.x);
    assert_eq!(moved(CameraMove::CrashZoom, [12, 18]).map(|camera| camera.lens.round()), [45.0, 81.0]);
    assert_eq!(moved(CameraMove::Shake, [11, 30]), [still.clone(), still.clone()]);
    assert!(
        moved(CameraMove::Shake, [12, 13])
            .iter()
            .all(|camera| (1e-4..0.3).contains(&camera.target.distance(still.target)))
    );
}

#[test]
fn the_focus_racks_from_one_head_to_the_other() {
    let (mut project, actors) = two_actors();
    let rate = project.scenes[0].rate;
    project.scenes[0].cuts[0].add_move(CameraMove::RackFocus(actors), 10, &State::default(), rate);
    let across = [10, 19, 28].map(|frame| frame_at(&player(&project), frame).effects.focus.x);
    assert!(across[0] < -0.5 && across[1].abs() < 0.1 && across[2] > 0.5, "{across:?}");
}

#[test]
fn a_shot_of_a_deleted_actor_is_a_problem_and_still_has_a_camera() {
    let (mut project, actors) = two_actors();
    project.scenes[0].cuts[0].set_framing(&framing(ShotKind::OverShoulder, ShotSize::Medium, actors));
    for actor in [actors[1], actors[0]] {
        project.remove(project.scenes[0].id, &Item::Actor(actor));
        assert_mentions(&problems_of(&project)[0].message, &["Cut 1", "needs an actor"]);
        assert!(frame_at(&player(&project), 0).shot.view.eye.is_finite());
    }
}
