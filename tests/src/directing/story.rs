//! Events, waits, choices and the routes that films take through them.

use koma_authoring::prelude::*;
use koma_core::base::time::Ticks;
use koma_core::document::{Destination, Event, Group, Item, MotionSource, Project, Value};
use koma_core::play::{Route, RouteError, Story, Variables};

use super::{answer, empty_cuts, say};
use crate::player::{problems_of, scene_of};
use crate::support::humanoid::gap;
use crate::support::{assert_mentions, frame_at, player};

fn add_event(project: &mut Project, cut: usize, frame: i32, name: &str) {
    let event =
        Event { start: frame, name: name.into(), variable: "last".into(), value: name.into(), ..Event::default() };
    project.scenes[0].cuts[cut].events.push(event);
}

fn eventful() -> Project {
    let mut project = empty_cuts(&[10, 1, 10]);
    for (cut, frame, name) in
        [(0, 9, "b"), (0, 0, "a"), (0, 10, "trimmed away"), (1, 0, "c"), (2, 4, "d"), (2, 4, "e"), (2, 9, "f")]
    {
        add_event(&mut project, cut, frame, name);
    }
    project
}

/// A question in cut 0, whose answers lead on to cut 1 or jump to cut 2. Both end in cut 3, and the first in cut 4 too.
fn branching() -> Project {
    let mut project = empty_cuts(&[10, 20, 30, 5, 7]);
    let ids: Vec<_> = project.scenes[0].cuts.iter().map(|cut| Destination::Cut(cut.id)).collect();
    say(&mut project, 0, 0..10, "Which way?").choices =
        vec![answer("Left", Destination::Onward, "way", "left"), answer("Right", ids[2], "way", "right")];
    say(&mut project, 3, 0..5, "We went {way}, {nobody}.");
    project.scenes[0].cuts[1].then = ids[3];
    project.scenes[0].cuts[4].condition = "way = left".into();
    project
}

fn cuts_on(project: &Project, route: &Route) -> Vec<usize> {
    let mut cuts: Vec<usize> = (0..route.length())
        .map(|frame| project.scenes[0].cut_index(route.moment_at(frame).unwrap().cut).unwrap())
        .collect();
    cuts.dedup();
    cuts
}

#[test]
fn playing_fires_each_event_once_whatever_the_step() {
    let player = player(&eventful());
    for step in [137, 1000, 3000, 10_000, 500_000] {
        let mut story = Story::new(&player);
        let mut fired = String::new();
        while !story.is_over() {
            fired.extend(story.advance(&player, Ticks(step)).into_iter().map(|event| event.name));
        }
        assert_eq!((fired.as_str(), story.advance(&player, Ticks(step))), ("abcdef", vec![]), "steps of {step}");
    }
}

#[test]
fn seeking_fires_no_event_and_skipping_only_sets_variables() {
    let player = player(&eventful());
    let mut story = Story::at(&player, 12);
    assert_eq!((story.advance(&player, Ticks(0)), story.moment().variables.get("last")), (vec![], Some("c")));
    assert_eq!(story.advance(&player, Ticks::from_frames(3)).len(), 2);
    story.skip(&player);
    assert!(story.is_over() && story.advance(&player, Ticks(9000)).is_empty());
    assert_eq!(story.moment().variables.get("last"), Some("f"));

    let player = crate::support::player(&branching());
    let mut story = Story::new(&player);
    story.skip(&player);
    assert_eq!(story.choices(&player).len(), 2, "a skip never chooses for the player");
    assert!(!story.proceed(&player, None) && !story.proceed(&player, Some(2)) && story.proceed(&player, Some(1)));
}

#[test]
fn at_a_wait_the_story_and_the_camera_stop_while_ambient_time_and_the_actors_go_on() {
    for (length, motion) in [(72, "idle"), (48, "talk"), (48, "sit")] {
        let (mut project, actor) = scene_of(&[length, 24]);
        let cut = project.scenes[0].cuts[0].id;
        project.scenes[0].start_motion(cut, actor, 0, MotionSource::Builtin(motion.into()));
        for (frame, push) in [(0, 0.0), (71, 0.5)] {
            project.scenes[0].cuts[0].key_value(&Group::Moves.track("push"), frame, Value::Number(push));
        }
        project.scenes[0].cuts[0].set_value(&Group::Moves.track("shake"), 0, Value::Number(0.5));
        say(&mut project, 0, 8..48, "Well?").waits = true;
        let player = player(&project);
        let mut story = Story::at(&player, 47);
        story.advance(&player, Ticks::from_frames(5));
        assert_eq!((story.moment().cut, story.moment().time.frame(), story.moment().ambient.frame()), (cut, 48, 52));

        let early = player.frame(story.moment());
        story.advance(&player, Ticks::from_frames(36));
        let late = player.frame(story.moment());
        assert_eq!(
            (early.shot.view, &late.captions.lines[0].text[..], late.captions.is_waiting),
            (late.shot.view, "Well?", true)
        );
        let pure = |story: &Story| player.pure_figure(story.moment(), actor).unwrap();
        assert!(
            gap(&pure(&story), &player.pure_figure(Story::at(&player, 47).moment(), actor).unwrap()) > 0.004,
            "{motion} froze"
        );
        assert!(
            late == crate::support::player(&project).frame(story.moment()),
            "a wait depends on what was asked before"
        );

        let before = pure(&story);
        story.proceed(&player, None);
        assert!(gap(&before, &pure(&story)) < 1e-5, "{motion} popped");
        story.advance(&player, Ticks::from_frames(2));
        assert_eq!(story.moment().time.frame(), if length == 48 { 2 } else { 50 });
    }
}

#[test]
fn a_film_follows_the_chosen_path_with_its_variables_and_shows_the_choice_being_made() {
    let project = branching();
    let player = player(&project);
    let [default, left, right] = [&[][..], &[0], &[1]].map(|answers| Route::through(&player, answers).unwrap());
    assert_eq!(
        [&default, &left, &right].map(|route| cuts_on(&project, route)),
        [vec![0, 1, 3, 4], vec![0, 1, 3, 4], vec![0, 2, 3]]
    );
    // The choice is up for two and a half seconds.
    assert_eq!((left.length(), right.length()), (10 + 60 + 20 + 5 + 7, 10 + 60 + 30 + 5));
    let captions = |frame: i64| player.frame(&right.moment_at(frame).unwrap()).captions;
    assert_eq!(
        [8, 9, 10, 69, 70].map(|frame| (captions(frame).choices.len(), captions(frame).pointed_at)),
        [(0, None), (2, None), (2, None), (2, Some(1)), (0, None)]
    );
    assert_eq!(captions(right.length() - 1).lines[0].text, "We went right, {nobody}.");
    assert_eq!(
        Route::through(&player, &[2]).unwrap_err(),
        RouteError::NoSuchAnswer { place: 1, cut: 1, count: 2, asked: 3 }
    );
    assert_eq!(Route::through(&player, &[0, 0]).unwrap_err(), RouteError::TooManyAnswers { given: 2, met: 1 });
}

#[test]
fn a_scene_with_no_waits_or_jumps_is_filmed_just_as_its_timeline_lies() {
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    add_event(&mut project, 1, 3, "a");
    project.scenes[0].cuts[1].transition.style = koma_core::document::TransitionStyle::Dissolve;
    let player = player(&project);
    let route = Route::through(&player, &[]).unwrap();
    assert_eq!(route.length(), player.scene().length());
    assert!(
        (0..route.length())
            .step_by(3)
            .all(|frame| player.frame(&route.moment_at(frame).unwrap()) == frame_at(&player, frame))
    );
}

#[test]
fn a_jump_loop_ends_the_route() {
    let mut project = empty_cuts(&[10, 10, 10]);
    let ids: Vec<_> = project.scenes[0].cuts.iter().map(|cut| cut.id).collect();
    project.scenes[0].cuts[2].then = Destination::Cut(ids[1]);
    let route = Route::through(&player(&project), &[]).unwrap();
    assert_eq!((route.length(), route.looped_at()), (30, Some(ids[1])));
    let mut story = Story::new(&player(&project));
    story.skip(&player(&project));
    assert!(!story.is_over());

    // A menu that is come back to is left by its last answer, and ends the film if it has no way out.
    say(&mut project, 1, 0..10, "Ask?").choices =
        vec![answer("A", Destination::Onward, "", ""), answer("B", Destination::Cut(ids[1]), "", "")];
    let route = Route::through(&player(&project), &[0, 0, 0]).unwrap();
    assert_eq!(
        (route.decisions().iter().map(|decision| decision.chosen).collect::<Vec<_>>(), route.looped_at()),
        (vec![0, 0, 0, 1], Some(ids[1]))
    );
    project.scenes[0].cuts[1].lines[0].choices.push(answer("Bye", Destination::End, "", ""));
    assert_eq!(
        Route::through(&player(&project), &[]).map(|route| (route.decisions().len(), route.looped_at())),
        Ok((3, None))
    );
}

#[test]
fn conditions_are_read_as_people_write_them() {
    let mut variables = Variables::default();
    for (name, value) in [("brave", ""), ("道", "森"), ("off", "false")] {
        variables.set(name, value);
    }
    for holds in ["", " brave ", "not off", "!unset", "道＝森", "道 == \"森\"", "道 != 海", "道≠海", "brave = true"]
    {
        assert!(variables.satisfy(holds), "{holds}");
    }
    for fails in ["off", "unset", "not brave", "道 = 海", "道！＝森"] {
        assert!(!variables.satisfy(fails), "{fails}");
    }
}

#[test]
fn a_jump_to_a_deleted_cut_is_a_problem_and_the_story_goes_on() {
    let mut project = branching();
    assert_eq!(problems_of(&project), []);
    let scene = project.scenes[0].id;
    let gone = project.scenes[0].cuts[2].id;
    project.remove(scene, &Item::Cut(gone));
    project.scenes[0].cuts[3].condition = "wya = left".into();
    let messages: Vec<String> = problems_of(&project).into_iter().map(|problem| problem.message.to_string()).collect();
    assert_mentions(
        messages.join("\n"),
        &["Cut 1: the answer \"Right\" leads to a cut that is deleted", "Cut 4: it depends on the variable \"wya\""],
    );
    assert_eq!(cuts_on(&project, &Route::through(&player(&project), &[1]).unwrap()), [0, 1, 2]);
}

#[test]
fn a_lines_emotion_takes_over_the_face_while_it_lasts() {
    let (mut project, actor) = scene_of(&[96]);
    project.scenes[0].cuts[0].set_value(&Group::Features(actor).track("blinks"), 0, Value::Number(0.0));
    let line = say(&mut project, 0, 24..48, "…");
    line.emotion = "angry".into();
    line.unspoken = true;
    let mut faces = [project.clone(), project.clone(), project];
    for (project, name) in faces.iter_mut().zip(["smile", "smile", "angry"]) {
        project.scenes[0].cuts[0].set_value(&Group::Face(actor).track(name), 0, Value::Number(1.0));
    }
    for project in faces[1..].iter_mut() {
        project.scenes[0].cuts[0].lines.clear();
    }
    let [emoting, smiling, angry] = faces
        .map(|project| [12, 24, 47, 60].map(|frame| frame_at(&player(&project), frame).shot.figures.remove(0).weights));
    assert!(smiling[1] != angry[1] && emoting == [&smiling[0], &angry[1], &angry[2], &smiling[3]].map(Clone::clone));
}
