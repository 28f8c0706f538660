//! Edits that change much at once, and what a story cannot say.

use koma_authoring::edit::JoinLoss;
use koma_authoring::prelude::*;
use koma_authoring::problems::Check;
use koma_authoring::samples;
use koma_core::base::Severity;
use koma_core::base::time::{FrameRate, Ticks};
use koma_core::document::{AnyTrack, Destination, Group, Project, Scene, TransitionStyle, Value};

use super::{SCRIPT, SavedProject};
use crate::directing::{answer, empty_cuts};
use crate::scripts::{directed, redirect};
use crate::support::{Folder, assert_mentions, player};

const SIXTY: FrameRate = FrameRate::PRESETS[7];

/// When each cut, and all that is in it, starts and ends.
fn seconds(scene: &Scene) -> Vec<f64> {
    let mut frames = vec![scene.length()];
    frames.extend(scene.music.iter().flat_map(|clip| [clip.start, clip.length, clip.fade_out]).map(i64::from));
    for (start, cut) in scene.timed_cuts() {
        let spans = cut.items().into_iter().filter_map(|item| scene.span_of(&item));
        frames.extend([start].into_iter().chain(spans.flat_map(|span| [span.start, span.end])));
        frames
            .extend(cut.actors.values().flat_map(|performance| &performance.motions).map(|clip| i64::from(clip.fade)));
        frames.extend((cut.transition.style != TransitionStyle::Cut).then_some(i64::from(cut.transition.length)));
    }
    frames.into_iter().map(|frame| scene.rate.seconds(Ticks::from_frames(frame))).collect()
}

#[test]
fn another_frame_rate_keeps_times_in_seconds() {
    for name in ["showcase", "conversation", "festival"] {
        let before = samples::sample(name).unwrap();
        let mut project = before.clone();
        let scene = before.scenes[0].id;
        assert_eq!(project.set_frame_rate(scene, SIXTY), Some(0));
        let [old, new] = [&before, &project].map(|project| seconds(&project.scenes[0]));
        assert_eq!((old.len(), project.scenes[0].rate), (new.len(), SIXTY));
        assert!(old.iter().zip(&new).all(|(old, new)| (old - new).abs() < 1.01 / 24.0), "{name}");
        assert!((old[0] - new[0]).abs() <= 0.5 / 60.0, "rounding has added up in {name}");
        project.set_frame_rate(scene, FrameRate::FILM);
        assert_eq!(seconds(&project.scenes[0]), old, "{name}");
    }
}

#[test]
fn a_lower_rate_keeps_keys_apart_where_it_can_and_counts_the_rest() {
    let mut project = empty_cuts(&[100]);
    project.scenes[0].rate = SIXTY;
    for frame in [0, 1, 2, 50, 51] {
        project.scenes[0].cuts[0].key_value(&Group::Light.track("heading"), frame, Value::Number(frame as f32));
    }
    assert_eq!(project.set_frame_rate(project.scenes[0].id, FrameRate::PRESETS[0]), Some(1));
    let frames: Vec<i32> = project.scenes[0].cuts[0].light.heading.key_frames();
    assert_eq!(frames, [-1, 0, 9, 10]);
}

#[test]
fn the_director_still_owns_a_scene_whose_rate_has_changed_and_pasted_cuts_keep_their_pace() {
    let mut project = directed(SCRIPT);
    let clipping = project.scenes[0].copy(&[koma_core::document::Item::Cut(project.scenes[0].cuts[0].id)]).unwrap();
    project.set_frame_rate(project.scenes[0].id, SIXTY);
    let length = project.scenes[0].cuts[1].length;
    redirect(&mut project, &SCRIPT.replace("you two.", "you two, and what a morning."));
    assert!(project.scenes[0].cuts[1].length > length + 40);
    project.scenes[0].paste(&clipping, 0, None).unwrap();
    assert_eq!(project.scenes[0].cuts[1].length, 150);
}

#[test]
fn joining_keeps_every_take_of_both_cuts() {
    let mut project = empty_cuts(&[10, 20]);
    let heading = Group::Light.track("heading");
    for (index, headings) in [[1.0, 2.0], [3.0, 4.0]].into_iter().enumerate() {
        let cut = &mut project.scenes[0].cuts[index];
        cut.set_value(&heading, 0, Value::Number(headings[0]));
        cut.add_take();
        cut.set_value(&heading, 0, Value::Number(headings[1]));
    }
    let compiled = player(&project);
    let first = project.scenes[0].cuts[0].id;
    project.scenes[0].join_cuts(first, &compiled).unwrap();
    assert_eq!((project.scenes[0].cuts.len(), project.scenes[0].cuts[0].take), (1, 1));
    let shown = [0, 1, 2].map(|take| {
        project.scenes[0].cuts[0].use_take(take);
        let player = player(&project);
        (player.length(), [5, 15].map(|frame| player.state(&player.moment_at(frame)).light.heading))
    });
    assert_eq!(shown, [(30, [1.0, 4.0]), (30, [2.0, 4.0]), (30, [2.0, 3.0])]);
}

#[test]
fn what_a_join_would_drop_is_known_beforehand() {
    let mut project = empty_cuts(&[10, 20]);
    let scene = &mut *project.scenes[0];
    let first = 0;
    assert_eq!(scene.join_losses(scene.cuts[first].id), []);
    scene.cuts[1].transition.style = TransitionStyle::Fade;
    scene.cuts[1].condition = "brave".into();
    scene.cuts[first].then = Destination::Cut(scene.cuts[1].id);
    assert_eq!(
        scene.join_losses(scene.cuts[first].id),
        [JoinLoss::Transition, JoinLoss::Condition, JoinLoss::Destination, JoinLoss::Jumps]
    );
}

#[test]
fn an_expression_where_a_name_or_a_value_belongs_is_an_error() {
    let errors = |condition: &str, variable: &str, value: &str| {
        let mut project: Project = directed(SCRIPT);
        let cuts = &mut project.scenes[0].cuts;
        cuts[1].lines[0].choices = vec![
            answer("Yes", Destination::Onward, variable, value),
            answer("No", Destination::Onward, "affection", "0"),
        ];
        cuts[2].condition = condition.into();
        let found = koma_authoring::problems::find(&project, &Default::default(), &mut Default::default());
        found.iter().filter(|problem| problem.severity == Severity::Error && problem.check == Check::Broken).count()
    };
    for condition in [
        "affection >= 3",
        "affection＞3",
        "affection < 3",
        "a and b",
        "a = 1 && b = 2",
        "affection + 1 = 3",
        "= 3",
        "affection = max - 1",
    ] {
        assert_eq!(errors(condition, "", ""), 1, "{condition}");
    }
    for (variable, value) in [
        ("affection", "affection + 3"),
        ("x", "affection*2"),
        ("affection", "+1"),
        ("x", "{affection}-1"),
        ("affection +", "3"),
    ] {
        assert_eq!(errors("", variable, value), 1, "{variable} = {value}");
    }
    for (condition, value) in [
        ("not brave", "-3"),
        ("route != dark-forest", "2024-05-01"),
        ("name = \"Tom and Jerry\"", "N/A"),
        ("好感度＝3", "Tom and Jerry"),
    ] {
        assert_eq!(errors(condition, "x", value), 0, "{condition}; {value}");
    }
    let saved = SavedProject::new(SCRIPT);
    saved.edit(|project| project.scenes[0].cuts[2].condition = "affection >= 3".into());
    let ran = saved.folder.koma("check @p.koma.ron");
    assert!(
        ran.status == 1
            && ran.out.contains("\"affection >= 3\" is not a condition")
            && !ran.out.contains("affection >\""),
        "{ran:?}"
    );
}

#[test]
fn a_misspelt_stub_is_refused() {
    let folder = Folder::new();
    folder.write("a.xml", crate::trees::file_of("<Attack/>"));
    folder
        .koma("tree run @a.xml --ticks 1 --stub Attack=F --stub Atack=S")
        .fails(1, &["a.xml", "no leaf is called Atack"]);
}

#[test]
fn every_comment_of_a_tree_file_is_kept() {
    let folder = Folder::new();
    folder.write(
        "a.xml",
        r#"<!-- c1 --><root BTCPP_format="4"><!-- c2 --><BehaviorTree ID="Main"><Sequence><Open/><!-- c3 --></Sequence></BehaviorTree>
        <!-- c4 --><TreeNodesModel><!-- c5 --><Action ID="Open"><!-- c6 --></Action></TreeNodesModel><!-- c7 --></root>"#,
    );
    folder.koma("tree convert @a.xml @b.xml").ok();
    assert_mentions(
        std::fs::read_to_string(folder.join("b.xml")).unwrap(),
        &["c1", "c2", "c3", "c4", "c5", "c6", "c7"],
    );
}
