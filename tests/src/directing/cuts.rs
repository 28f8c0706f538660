//! Operations on cuts and on what they hold.

use glam::{Vec2, Vec3};
use koma_authoring::prelude::*;
use koma_authoring::{project, samples};
use koma_core::base::time::Ticks;
use koma_core::document::{AnyTrack, Ease, Group, Item, Lane, MotionSource, Project, Track, Value};

use super::{empty_cuts, say};
use crate::player::{problems_of, scene_of};
use crate::support::property::check;
use crate::support::{Folder, frame_at, player, random_edits};

fn greeting() -> Project {
    samples::sample("greeting").unwrap()
}

#[test]
fn an_ease_follows_its_handles_and_never_leaves_a_fields_range() {
    // CSS's ease-in-out at a quarter, and its `ease` at a half.
    let curve = |handles: [[f32; 2]; 2]| Ease::with_handles(handles.map(Vec2::from));
    assert!((curve([[0.42, 0.0], [0.58, 1.0]]).apply(0.25) - 0.1291).abs() < 1e-3);
    assert!((curve([[0.25, 0.1], [0.25, 1.0]]).apply(0.5) - 0.8024).abs() < 1e-3);
    let mut project = empty_cuts(&[24]);
    let track = Group::Post.track("fade");
    let cut = &mut project.scenes[0].cuts[0];
    for (frame, value) in [(0, 0.0), (20, 1.0)] {
        cut.key_value(&track, frame, Value::Number(value));
    }
    cut.edit_track(&track, |track| track.set_ease(0, curve([[0.3, 1.6], [0.6, 1.0]])));
    assert!(cut.post.fade.sample(Ticks::from_frames(12)).unwrap() > 1.05);
    assert_eq!(frame_at(&player(&project), 12).effects.settings.fade, 1.0);
}

#[test]
fn a_key_that_is_pinned_on_a_curve_leaves_its_shape() {
    for (name, ease) in Ease::PRESETS {
        let mut track = Track::<f32>::Unset;
        for (frame, value) in [(0, 2.0), (40, 12.0)] {
            track.key(frame, Value::Number(value));
        }
        track.set_ease(0, ease);
        let before = track.clone();
        track.pin(23, koma_core::document::FieldRange { min: -99.0, max: 99.0 });
        let miss = |frame: i32| {
            (track.sample(Ticks::from_frames(frame)).unwrap() - before.sample(Ticks::from_frames(frame)).unwrap()).abs()
        };
        assert!(track.keys().len() == 3 && (0..=40).all(|frame| miss(frame) < 0.02), "{name}");
    }
}

#[test]
fn joining_undoes_a_split_and_keeps_the_values_of_unlike_cuts() {
    let mut project = greeting();
    let whole = project.clone();
    let first = project.scenes[0].cuts[0].id;
    project.scenes[0].split_cut(first, 31).unwrap();
    let compiled = player(&project);
    project.scenes[0].join_cuts(first, &compiled).unwrap();
    assert_eq!(project, whole);

    check(12, random_edits::edits(80), |edits| {
        let mut project = random_edits::edited_sample(&edits);
        let before = player(&project);
        let first = project.scenes[0].cuts[0].id;
        project.scenes[0].insert_cut(usize::MAX);
        let compiled = player(&project);
        project.scenes[0].join_cuts(first, &compiled).unwrap();
        let after = player(&project);
        let tracks = project.scenes[0].cuts[0].tracks();
        let walks = |actor| before.walks(first).iter().any(|walk| Some(walk.actor) == actor);
        for frame in 0..before.scene().length().min(project.scenes[0].cuts[0].length.into()) {
            let [old, new] = [&before, &after].map(|player| player.state(&player.moment_at(frame)));
            // Travel becomes an actor's place at a cut, and stays travel within one.
            for (id, _) in tracks.iter().filter(|(id, _)| !(id.name == "position" && id.group.actor().is_some())) {
                let is_alike = match (old.value(id), new.value(id)) {
                    (Value::Number(a), Value::Number(b)) => (a - b).abs() <= 0.01 * a.abs().max(3.0),
                    // A walk that the seam ends becomes keys, which stray from it by up to a degree and a half.
                    (Value::Vector(a), Value::Vector(b)) if id.name == "rotation" && walks(id.group.actor()) => {
                        a.distance(b) <= 2.0
                    }
                    (Value::Vector(a), Value::Vector(b)) => a.distance(b) <= 0.01 * a.length().max(3.0),
                    (Value::Color(a), Value::Color(b)) => a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= 2),
                    (a, b) => a == b,
                };
                assert!(is_alike, "frame {frame}, {id:?}: {:?} became {:?}", old.value(id), new.value(id));
            }
        }
    });
}

#[test]
fn a_roll_moves_only_the_seam_and_a_trim_keeps_the_keys_beyond_the_end() {
    let mut project = greeting();
    let whole = project.clone();
    let first = project.scenes[0].cuts[0].id;
    project.scenes[0].roll_cut(first, -20).unwrap();
    let scene = &project.scenes[0];
    assert_eq!((scene.cuts[0].length, scene.cuts[1].length, scene.cuts[1].lines[0].start), (40, 68, 24));
    assert_eq!(scene.cuts[0].camera, whole.scenes[0].cuts[0].camera);
    project.scenes[0].roll_cut(first, 20).unwrap();
    assert_eq!(project, whole);
    project.scenes[0].roll_cut(first, 999).unwrap();
    assert_eq!((project.scenes[0].cuts[1].length, project.scenes[0].length()), (1, whole.scenes[0].length()));
}

#[test]
fn a_disabled_cut_plays_as_if_it_were_deleted_and_comes_back_whole() {
    for index in [0, 2] {
        let mut disabled = greeting();
        let mut deleted = disabled.clone();
        let whole = disabled.clone();
        let scene = disabled.scenes[0].id;
        let cut = disabled.scenes[0].cuts[index].id;
        disabled.scenes[0].enable_cut(cut, false);
        deleted.remove(scene, &Item::Cut(cut));
        assert_eq!(disabled.scenes[0].length(), deleted.scenes[0].length());
        assert!(
            [0, 70, 130]
                .into_iter()
                .all(|frame| frame_at(&player(&disabled), frame) == frame_at(&player(&deleted), frame))
        );
        disabled.scenes[0].enable_cut(cut, true);
        assert!(
            [0, 70, 130]
                .into_iter()
                .all(|frame| frame_at(&player(&disabled), frame) == frame_at(&player(&whole), frame))
        );
    }
    let mut only = empty_cuts(&[5]);
    let cut = only.scenes[0].cuts[0].id;
    only.scenes[0].enable_cut(cut, false);
    assert_eq!(only.scenes[0].length(), 5);
}

#[test]
fn later_cuts_carry_on_from_the_take_in_use_and_all_takes_are_saved_with_their_files() {
    let mut project = empty_cuts(&[10, 10]);
    let folder = Folder::new();
    let ambient = Group::Light.track("ambient");
    let voice = Some(koma_core::document::AssetPath::File(folder.join("a.wav")));
    say(&mut project, 0, 0..5, "First").voice = voice.clone();
    for value in [0.1, 0.2, 0.3] {
        let cut = &mut *project.scenes[0].cuts[0];
        cut.set_value(&ambient, 0, Value::Number(value));
        cut.add_take();
    }
    let id = project.scenes[0].cuts[0].id;
    project.scenes[0].cuts[0].use_take(1);
    project.scenes[0].cuts[0].remove_take();
    let seen = [2, 1, 0].map(|take| {
        project.scenes[0].cuts[0].use_take(take);
        player(&project).state(&player(&project).moment_at(15)).light.ambient
    });
    assert_eq!((seen, project.scenes[0].cuts[0].id), ([0.3, 0.3, 0.1], id));
    project::save(&project, &folder.join("a.koma.ron")).unwrap();
    assert_eq!(std::fs::read_to_string(folder.join("a.koma.ron")).unwrap().matches("voice: \"a.wav\"").count(), 3);
    assert_eq!(project::load(&folder.join("a.koma.ron")).unwrap(), project);
}

#[test]
fn a_cut_pasted_into_another_scene_looks_as_it_did_and_casts_whoever_is_missing() {
    let mut project = samples::default_sample();
    let source = project.scenes[0].clone();
    let clipping = source.copy(&[Item::Cut(source.cuts[1].id)]).unwrap();
    let other = project.add_scene(source.id).unwrap();
    let ren = source.actors[1].character.unwrap();
    let understudy =
        koma_authoring::direct::add_actor(&mut project, other, ren, "Understudy", &Default::default()).unwrap();
    project.scene_mut(other).unwrap().paste(&clipping, 0, None).unwrap();
    project.scenes.swap(0, 1);
    let scene = &project.scenes[0];
    assert_eq!(scene.actors.iter().map(|actor| actor.name.as_str()).collect::<Vec<_>>(), ["Understudy", "Hina", "Mio"]);
    assert_eq!((scene.cuts[1].lines[0].speaker, problems_of(&project)), (Some(understudy), vec![]));
    let pasted = player(&project).camera(&player(&project).moment_at(48));
    project.scenes.swap(0, 1);
    assert!(pasted.position.distance(player(&project).camera(&player(&project).moment_at(72)).position) < 0.01);
}

#[test]
fn keys_are_not_moved_onto_one_another() {
    let mut project = empty_cuts(&[48]);
    let track = Group::Light.track("ambient");
    for frame in [0, 10, 20] {
        project.scenes[0].cuts[0].key_value(&track, frame, Value::Number(frame as f32 / 20.0));
    }
    let before = project.clone();
    let cut = project.scenes[0].cuts[0].id;
    let keys =
        |frames: &[i32]| frames.iter().map(|&frame| Item::Keys(cut, vec![track.clone()], frame)).collect::<Vec<_>>();
    assert_eq!(project.scenes[0].retime(&keys(&[0, 10]), |frame| frame + 10), None);
    assert_eq!((project.scenes[0].retime(&keys(&[10, 20]), |frame| 5 + frame / 100), &project), (None, &before));
    assert_eq!(project.scenes[0].retime(&keys(&[10, 20]), |frame| frame + 10), Some(keys(&[20, 30])));
    assert_eq!(project.scenes[0].move_range(&keys(&[20, 30])), -20..=17);
}

#[test]
fn clips_that_overlap_cross_fade_over_the_overlap() {
    let (mut project, actor) = scene_of(&[72]);
    let cut = project.scenes[0].cuts[0].id;
    let [first, _] = [(0, "talk"), (20, "idle")].map(|(frame, name)| {
        project.scenes[0].start_motion(cut, actor, frame, MotionSource::Builtin(name.into())).unwrap()
    });
    project.scenes[0].cuts[0].find_mut(first).unwrap().length = 40;
    let player = player(&project);
    let weights =
        |frame: i64| player.playing(&player.moment_at(frame), actor).iter().map(|clip| clip.weight).collect::<Vec<_>>();
    assert_eq!([19, 30, 40].map(weights), [vec![1.0], vec![0.5, 0.5], vec![1.0]]);
    assert_eq!(
        player.clip_spans(cut, actor).iter().map(|span| span.frames.clone()).collect::<Vec<_>>(),
        [0..40, 20..72]
    );
}

#[test]
fn a_disabled_lane_plays_as_if_it_were_empty_and_a_solo_actor_is_alone() {
    let mut project = greeting();
    let [hina, ren] = [0, 1].map(|actor_index| project.scenes[0].actors[actor_index].id);
    project.scenes[0].cuts[0].set_value(&Group::Place(hina).track("position"), 0, Value::Vector(Vec3::X));
    let mut emptied = project.clone();
    emptied.scenes[0].cuts[0].lines.clear();
    emptied.scenes[0].cuts[0].clear(Group::Face(hina));
    project.scenes[0].lanes.disabled = [Lane::LINES, Lane::Tracks(Group::Face(hina))].into();
    assert!(frame_at(&player(&project), 20) == frame_at(&player(&emptied), 20));
    let muting = koma_core::document::Muting {
        solo: [Lane::Actor(ren), Lane::Music].into(),
        ..koma_core::document::Muting::default()
    };
    let solo = player(&project).recompiled_muting(&project, &project.scenes[0], &Default::default(), &muting);
    assert_eq!(frame_at(&solo, 20).shot.figures.iter().map(|figure| figure.actor).collect::<Vec<_>>(), [Some(ren)]);
    assert_eq!(problems_of(&project).len(), 2);
}

#[test]
fn a_cut_keeps_the_face_that_it_was_given_whatever_comes_to_lie_before_it() {
    let mut project = greeting();
    let hina = project.scenes[0].actors[0].id;
    let third = project.scenes[0].cuts[2].id;
    project.scenes[0].move_cut(third, 0);
    let mut face = player(&project).state(&player(&project).moment_at(70)).actor(hina).expressions;
    face.retain(|_, weight| *weight > 0.0);
    assert_eq!(face, [("laugh".into(), 1.0)].into());
}

#[test]
fn a_split_leaves_a_wait_on_its_frame() {
    let mut project = empty_cuts(&[48]);
    say(&mut project, 0, 4..40, "Well?").waits = true;
    let cut = project.scenes[0].cuts[0].id;
    project.scenes[0].split_cut(cut, 20).unwrap();
    let player = player(&project);
    let route = koma_core::play::Route::through(&player, &[]).unwrap();
    let shown = |frame: i64| player.captions(&route.moment_at(frame).unwrap());
    assert!((4..64).all(|frame| shown(frame).lines.len() == 1 && shown(frame).is_waiting == (frame >= 40)));
    assert_eq!(route.length(), 48 + 24);
}
