//! Making scenes again after their script has changed.

use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::{Group, Item, Project, Value};
use proptest::collection::vec;
use proptest::prelude::prop;
use proptest::sample::select;

use super::{LUNCH, directed, lines_of, redirect, said};
use crate::support::property::check;
use crate::support::{Folder, assert_mentions};

const SCRIPT: &str =
    "A: The first line.\nB: The second line.\nA: The third line.\nB: The fourth line.\nA: The fifth line.";

fn names(project: &Project) -> Vec<&str> {
    project.scenes[0].enabled_cuts().map(|cut| cut.name.as_str()).collect()
}

#[test]
fn the_same_script_changes_nothing_even_after_saving() {
    let folder = Folder::new();
    let project = directed(LUNCH[0]);
    project::save(&project, &folder.join("p.koma.ron")).unwrap();
    let mut again = project::load(&folder.join("p.koma.ron")).unwrap();
    assert_eq!(redirect(&mut again, LUNCH[0]), []);
    assert_eq!(again, project);
}

#[test]
fn an_untouched_scene_becomes_what_the_new_script_alone_would_give() {
    let rows: Vec<&str> = LUNCH[0].lines().collect();
    let shown = |project: &Project| {
        let player = crate::support::player(project);
        let scene = &project.scenes[0];
        let cut = |(start, cut): (i64, &koma_core::document::Cut)| {
            (
                cut.name.clone(),
                cut.length,
                player.camera(&player.moment_at(start + 3)).position.map(koma_core::base::rounded),
            )
        };
        (said(project), scene.timed_cuts().map(cut).collect::<Vec<_>>())
    };
    // A row of the script's body is taken out, and it or another is put in.
    let other_row = prop::option::weighted(2.0 / 3.0, select(&["Mio (angry): Something new.", ""][..]));
    let changes = vec((16..rows.len(), 16..rows.len() - 1, other_row), 1..=5);
    check(6, changes, |changes| {
        let mut project = directed(LUNCH[0]);
        let mut edited = rows.clone();
        for (from, to, other_row) in changes {
            let row = edited.remove(from);
            edited.insert(to, other_row.unwrap_or(row));
        }
        redirect(&mut project, &edited.join("\n"));
        assert_eq!(shown(&project), shown(&directed(&edited.join("\n"))));
    });
}

#[test]
fn what_the_artist_touched_is_kept_and_the_rest_follows_the_script() {
    let mut project = directed(SCRIPT);
    let scene = project.scenes[0].id;
    let a = project.scenes[0].actors[0].id;
    let ids: Vec<_> = project.scenes[0].cuts.iter().map(|cut| cut.id).collect();
    let edited = &mut *project.scenes[0];
    edited.name = "Mine".into();
    edited.actors[0].name = "Alice".into();
    edited.cuts[2].set_value(&Group::Framing.track("height"), 0, Value::Number(30.0));
    edited.cuts[2].set_value(&Group::Light.track("brightness"), 0, Value::Number(0.5));
    edited.cuts[2].lines[0].translations.insert("ja".into(), "二".into());
    edited.cuts[0].set_value(&Group::Place(a).track("position"), 0, Value::Vector(glam::Vec3::NEG_X * 2.0));
    edited.cuts[3].length = 200;
    let inserted = edited.insert_cut(4);
    edited.cuts[4].name = "My cut".into();
    project.remove(scene, &Item::Cut(ids[5]));
    let before = project.clone();

    let script = "# Night\nC: A new opening.\nA: The first line.\nB (furious): The second line, reworded!\nA: The third line, which is now much longer.\nB: An insertion.\nB: The fourth line.\nA: The fifth line.";
    assert_eq!(redirect(&mut project, script), []);
    let scene = &project.scenes[0];
    let old = &before.scenes[0];
    let expected = [
        "A new opening.",
        "The first line.",
        "The second line, reworded!",
        "Reaction",
        "The third line, which is now…",
        "My cut",
        "An insertion.",
        "The fourth line.",
        "Closing shot",
    ];
    assert_eq!(names(&project)[1..], expected);
    assert_eq!(
        (project.scenes.len(), scene.name.as_str(), scene.actors[0].name.as_str(), scene.set.stars),
        (1, "Mine", "Alice", 1.0)
    );
    let second = scene.cut(ids[2]).unwrap();
    let third = scene.cut(ids[3]).unwrap();
    assert_eq!((&second.framing, &second.light), (&old.cuts[2].framing, &old.cuts[2].light));
    let line = &second.lines[0];
    assert_eq!((&*line.emotion, &*line.translations["ja"], &*line.label), ("rage", "二", "L0002"));
    assert!(second.length > old.cuts[2].length);
    assert_eq!((third.length, scene.cut(inserted), scene.cut(ids[5])), (200, old.cut(inserted), None));
    assert_eq!(scene.cuts[0].actors[&a].place, old.cuts[0].actors[&a].place);
}

#[test]
fn a_line_that_leaves_the_script_goes_unless_it_has_edits() {
    let mut project = directed(SCRIPT);
    project.scenes[0].cuts[2].set_value(&Group::Light.track("brightness"), 0, Value::Number(0.5));
    project.scenes[0].cuts[5].lines[0].text = "My own words.".into();
    let notes = redirect(&mut project, "A: The first line.\nA: The third line.\nA: The fifth line, changed.");
    assert_eq!(said(&project), ["A/: The first line.", "A/: The third line.", "A/: My own words."]);
    let disabled: Vec<&str> =
        project.scenes[0].cuts.iter().filter(|cut| cut.disabled).map(|cut| cut.name.as_str()).collect();
    assert_eq!((disabled, lines_of(&notes), project.scenes[0].actors.len()), (vec!["The second line."], vec![0, 3], 2));
    assert_mentions(&notes[1].message, &["the editor's words are kept"]);

    let mut untouched = directed(SCRIPT);
    redirect(&mut untouched, "A: The first line.\nA: The third line.");
    assert_eq!(untouched.scenes[0].actors.len(), 1);
}

#[test]
fn scenes_come_and_go_with_their_headings_unless_they_have_edits() {
    let mut project = directed("# One\nA: a.\n# Two\nA: b.\n# Three\nA: c.\n# Four\nA: d.");
    project.scenes[2].cuts[1].length = 99;
    project.remove_scene(project.scenes[3].id);
    let notes = redirect(&mut project, "# Zero\nA: z.\n# One\nA: a.\n# Four\nA: d.");
    assert_eq!(project.scenes.iter().map(|scene| scene.name.as_str()).collect::<Vec<_>>(), ["Zero", "One", "Three"]);
    assert_eq!(lines_of(&notes), [0, 6]);
    let empty = project.forget_drafts(project.scenes[0].id);
    project.direct_script(empty, &mut Default::default()).unwrap();
    assert_eq!(
        project.scenes.iter().map(|scene| scene.name.as_str()).collect::<Vec<_>>(),
        ["Three", "Zero", "One", "Four"]
    );
}
