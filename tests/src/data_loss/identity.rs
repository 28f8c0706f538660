//! Lines, scenes and speakers stay themselves through any edit of the script.

use koma_authoring::edit::Document;
use koma_authoring::prelude::*;
use koma_authoring::problems::Check;
use koma_core::document::{AssetPath, Destination, Group, Project, Value};
use koma_core::play::Route;

use super::{SCRIPT, SavedProject};
use crate::directing::answer;
use crate::scripts::{directed, redirect};
use crate::support::{assert_mentions, player};

const ALL_THREE: [&str; 3] = ["L0001|L0001|L0001", "L0002|L0002|L0002", "L0003|L0003|L0003"];

fn scene_names(project: &Project) -> Vec<&str> {
    project.scenes.iter().map(|scene| scene.name.as_str()).collect()
}

#[test]
fn an_id_is_never_issued_twice_and_late_work_waits_for_its_own_line() {
    let saved = SavedProject::new("Hina: Good morning, you two.\nRen: Is the bread ready yet?");
    let sheet = saved.send("out.csv").with("L0002", "text:ja", "パンは？");
    saved.rewrite("Hina: Good morning, you two.");
    saved.rewrite("Hina: Good morning, you two.\nRen: Somebody has stolen my hat.");
    saved.record("voices/L0002.wav");
    saved.receive("out.csv", &sheet, "--voices @voices");
    assert_eq!(saved.work(), ["L0001||", "L0003||"]);
    // In one edit, and in the very place.
    saved.rewrite("Hina: Good morning, you two.\nRen: Why is it snowing in July?");
    assert_eq!(saved.work(), ["L0001||", "L0004||"]);
    saved.rewrite("Ren: Is the bread ready yet?\nHina: Good morning, you two.");
    assert_eq!(saved.work(), ["L0002|L0002|パンは？", "L0001||"]);
}

#[test]
fn an_id_that_was_undone_is_not_issued_again() {
    let mut document = Document::new(directed(SCRIPT));
    let mut add = |line: &str| {
        let mut project = document.numbered_project();
        redirect(&mut project, &format!("{SCRIPT}{line}"));
        let key = project.lines()[3].key.clone();
        document.replace("Make scenes", project);
        document.undo();
        key
    };
    assert_eq!([add("Ren: Oh no."), add("Mio: Somebody has stolen my hat.")], ["L0004", "L0005"]);
}

#[test]
fn lines_keep_their_work_under_a_new_heading_and_when_they_return() {
    let saved = SavedProject::voiced(SCRIPT);
    let fitted = saved.project().scenes[0].cuts[2].length;
    let ran = saved.rewrite(&SCRIPT.replace("Ren:", "# Bakery\nRen:"));
    assert_mentions(ran.messages, &["added    ", "moved    L000"]);
    assert_eq!((saved.work(), saved.project().scenes.len()), (ALL_THREE.map(String::from).into(), 2));

    assert_mentions(saved.rewrite("Hina: It burned to a crisp.").messages, &["removed  L0002 line: Ren: Is the bread"]);
    assert_eq!((saved.work(), saved.project().scenes.len()), (vec![ALL_THREE[2].into()], 1));
    assert_mentions(saved.rewrite(SCRIPT).messages, &["restored L0002 line"]);
    assert_eq!(saved.work(), ALL_THREE);
    let project = saved.project();
    assert_eq!((project.scenes[0].cuts.len(), project.scenes[0].cuts[2].length), (5, fitted));
    assert_eq!(project.lines()[1].speaker(), "Ren");
}

#[test]
fn a_line_that_moves_or_returns_with_other_punctuation_is_the_same_line() {
    let saved = SavedProject::voiced(&format!("Mio: Run!\n{SCRIPT}"));
    saved.rewrite(&format!("{SCRIPT}Mio: Run..."));
    assert_eq!(saved.work()[3], "L0001|L0001!|L0001!");
    saved.rewrite(SCRIPT);
    saved.rewrite(&format!("{SCRIPT}Mio: Run?"));
    assert_eq!(saved.work()[3], "L0001|L0001!|L0001!");
}

#[test]
fn a_scene_that_gives_a_line_to_a_new_one_is_still_itself() {
    let mut project = directed(&format!("# Square\n{SCRIPT}"));
    let square = project.scenes[0].id;
    redirect(
        &mut project,
        "# Square, night\nHina: Good morning, you three.\nHina: It burned to a crisp.\nMio: Who has my hat?\n# Tavern\nRen: Is the bread ready yet?",
    );
    assert_eq!((scene_names(&project), project.scenes[0].id), (vec!["Square, night", "Tavern"], square));
}

#[test]
fn a_cut_that_was_edited_goes_with_its_line_to_another_scene_and_back_into_the_script() {
    let saved = SavedProject::voiced(&format!(
        "# Bakery\n{SCRIPT}# Harbour\nMio: Look at all those gulls.\nRen: They want my lunch.\nMio: Run!"
    ));
    let angry = |project: &Project| {
        let listed = project.lines().into_iter().find(|listed| listed.key == "L0002").unwrap();
        let face = Group::Face(listed.line.speaker.unwrap()).track("rage");
        (listed.scene.name.clone(), listed.speaker().to_owned(), listed.cut.track(&face).map(|track| track.values()))
    };
    saved.edit(|project| {
        let cut = &mut project.scenes[0].cuts[2];
        let face = Group::Face(cut.lines[0].speaker.unwrap()).track("rage");
        cut.set_value(&face, 0, Value::Number(0.7));
    });
    let without = "# Bakery\nHina: Good morning, you two.\nHina: It burned to a crisp.\n# Harbour\nMio: Look at all those gulls.\nRen: They want my lunch.\nMio: Run!";
    let expected = ("Harbour".into(), "Ren".into(), Some(vec![Value::Number(0.7)]));
    for script in [
        format!("{without}\nRen: Is the bread ready yet?"),
        without.into(),
        without.replace("Mio: Run", "Ren: Is the bread ready yet?\nMio: Run"),
    ] {
        saved.rewrite(&script);
        if script != without {
            assert_eq!(angry(&saved.project()), expected);
            assert!(saved.work().contains(&ALL_THREE[1].into()));
        }
        assert_eq!(saved.found(Check::Broken), [""; 0]);
    }
    assert_eq!(saved.project().scenes[1].actors.len(), 2);
}

#[test]
fn scenes_of_one_heading_are_told_apart_by_their_lines() {
    let first = "# Tavern\nHina: Yes.\nRen: Who let the goat in?\n";
    let second = format!("# Tavern\nHina: Yes.\n{SCRIPT}");
    let saved = SavedProject::voiced(&second);
    let id = saved.project().scenes[0].id;
    let work = saved.work();
    saved.rewrite(&format!("{first}{second}"));
    assert_eq!(saved.work()[..2], ["L0005||", "L0006||"]);
    assert_eq!((&saved.work()[2..], saved.project().scenes[1].id), (&work[..], id));

    let saved = SavedProject::voiced(&format!("{first}{second}"));
    let ids = saved.project().scenes.iter().map(|scene| scene.id).collect::<Vec<_>>();
    let work = saved.work();
    saved.rewrite(&second);
    assert_eq!((&saved.work()[..], saved.project().scenes[0].id), (&work[2..], ids[1]));
    saved.rewrite(&format!("{second}{first}"));
    assert_eq!(saved.work(), [&work[2..], &work[..2]].concat());
    assert_eq!(saved.project().scenes.iter().map(|scene| scene.id).collect::<Vec<_>>(), [ids[1], ids[0]]);
}

#[test]
fn a_renamed_speaker_keeps_their_model_and_their_voices() {
    let saved = SavedProject::voiced(&SCRIPT.replace("Hina", "Aoi"));
    let model = AssetPath::locate(&saved.folder.builtin("aoi.vrm", "mio"));
    saved.edit(|project| {
        let character = project.import_character(&model, "Model");
        project.cast_speaker("Aoi", character);
        project.behaviors = crate::trees::behaviors(r#"<Highlight target="Aoi"/>"#, &[]);
    });
    let actor = saved.project().scenes[0].actors[0].id;
    // The new name is that of one of the built-in cast.
    assert_mentions(saved.rewrite(SCRIPT).messages, &["speaker: Aoi -> Hina"]);
    let project = saved.project();
    let played = project.scenes[0].actor(actor).unwrap();
    assert_eq!((&*played.name, &project.character(played.character.unwrap()).unwrap().model), ("Hina", &Some(model)));
    assert_eq!((saved.work(), project.scenes[0].actors.len()), (ALL_THREE.map(String::from).into(), 2));
    assert_eq!(project.behaviors.trees[0].nodes[0].attribute("target"), Some("Hina"));
}

#[test]
fn a_line_that_goes_to_another_speaker_needs_a_new_voice() {
    let saved = SavedProject::voiced(SCRIPT);
    saved.rewrite(&SCRIPT.replace("Hina: It", "Ren: It"));
    assert_eq!(saved.work()[2], "L0003|L0003!|L0003");
    assert_mentions(&saved.found(Check::OutOfDate)[0], &["when hina had the line"]);
    saved.rewrite(SCRIPT);
    assert_eq!(saved.work(), ALL_THREE);
}

#[test]
fn trees_follow_a_scene_that_is_renamed_by_its_heading_or_by_hand() {
    let played = |project: &Project| {
        project.behaviors.trees[0].nodes[1..]
            .iter()
            .map(|node| node.attribute("scene").unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let mut project = directed(&format!("# Tavern, day\n{SCRIPT}# Inn\nMio: Good night."));
    project.behaviors = crate::trees::behaviors(
        r#"<Sequence><PlayCutscene scene="Tavern, day"/><PlayCutscene scene="Inn"/></Sequence>"#,
        &[],
    );
    redirect(&mut project, &format!("# Tavern, night\n{SCRIPT}# Inn\nMio: Good night."));
    assert_eq!(scene_names(&project), ["Tavern, night", "Inn"]);
    assert_eq!(played(&project), ["Tavern, night", "Inn"]);

    // On its way, the name is the other scene's.
    let mut document = Document::new(project);
    for typed in ["", "In", "Inn", "Inner yard"] {
        document
            .edit("Rename", Some(koma_authoring::edit::Gesture(1)), |project| project.scenes[0].name = typed.into());
    }
    assert_eq!(played(document.project()), ["Inner yard", "Inn"]);
}

#[test]
fn starting_afresh_keeps_ids_voices_and_translations() {
    let saved = SavedProject::voiced(SCRIPT);
    let mut project = saved.project();
    project.scenes[0].cuts[2].length = 300;
    let like = project.forget_drafts(project.scenes[0].id);
    project.direct_script(like, &mut Default::default()).unwrap();
    assert_eq!(project.scenes[0].cuts[2].length, saved.project().scenes[0].cuts[2].length);
    koma_authoring::project::save(&project, &saved.folder.join("p.koma.ron")).unwrap();
    assert_eq!(saved.work(), ALL_THREE);
}

#[test]
fn a_line_in_a_joined_cut_or_another_take_still_follows_the_script() {
    let saved = SavedProject::voiced(SCRIPT);
    saved.edit(|project| {
        let player = player(project);
        let scene = &mut project.scenes[0];
        let first = scene.cuts[1].id;
        scene.join_cuts(first, &player).unwrap();
        scene.cuts[2].add_take();
        scene.cuts[2].use_take(0);
    });
    saved.rewrite("Ren: Is the bread ready yet?\nHina: It burned to a crisp, sorry.");
    assert_eq!(saved.work(), ["L0002|L0002|L0002", "L0003|L0003!|L0003!"]);
    saved.edit(|project| project.scenes[0].cuts[2].use_take(1));
    assert_eq!(saved.line("L0003").text, "It burned to a crisp, sorry.");
    saved.rewrite(SCRIPT);
    assert_eq!(saved.work(), ALL_THREE);
}

const BRANCHES: [&str; 5] = [
    "Hina: Which way do we go?",
    "Ren: The forest is dark.",
    "Hina: Hold my hand.",
    "Ren: The river is cold.",
    "Hina: Well, we are home.",
];

/// Cuts 2 and 3 are one branch and cut 4 the other, and they join at cut 5.
fn branching() -> Project {
    let mut project = directed(&BRANCHES.join("\n"));
    let cuts = &mut project.scenes[0].cuts;
    let to = |index: usize| Destination::Cut(cuts[index].id);
    let choices = vec![answer("Forest", to(2), "", ""), answer("River", to(4), "", "")];
    let then = to(5);
    cuts[1].lines[0].choices = choices;
    cuts[3].then = then;
    project
}

/// The first word of each line along each branch.
fn routes(project: &Project) -> [String; 2] {
    let player = player(project);
    [0, 1].map(|choice| {
        let route = Route::through(&player, &[choice]).unwrap();
        let mut cuts: Vec<_> = (0..route.length()).map(|frame| route.moment_at(frame).unwrap().cut).collect();
        cuts.dedup();
        let lines = cuts.iter().flat_map(|cut| &player.scene().cut(*cut).unwrap().lines);
        lines.map(|line| line.text.split([' ', '.']).find(|word| *word != "The").unwrap()).collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn a_branch_stays_whole_when_its_lines_come_go_and_move() {
    let [ask, forest, hand, river, home] = BRANCHES;
    let after = |scripts: &[&[&str]]| {
        let mut project = branching();
        for rows in scripts.iter() {
            redirect(&mut project, &rows.join("\n"));
        }
        assert!(
            crate::checks::findings(&project)
                .iter()
                .all(|problem| ![Check::Unreachable, Check::Broken].contains(&problem.check))
        );
        routes(&project)
    };
    let by_river = "Which river Well,";
    assert_eq!(
        after(&[&[ask, forest, hand, "Mio: Wolves.", river, home]]),
        ["Which forest Hold Wolves Well,", by_river]
    );
    assert_eq!(
        after(&[&[ask, "Mio: Wolves.", forest, hand, river, home]]),
        ["Which Wolves forest Hold Well,", by_river]
    );
    assert_eq!(after(&[&[ask, forest, river, home]]), ["Which forest Well,", by_river]);
    assert_eq!(after(&[&[ask, hand, forest, river, home]]), ["Which Hold forest Well,", by_river]);
    assert_eq!(after(&[&[ask, hand, river, home], &BRANCHES]), ["Which forest Hold Well,", by_river]);
}

#[test]
fn check_finds_cuts_that_nothing_reaches_and_ids_that_are_repeated() {
    let saved = SavedProject::new(SCRIPT);
    saved.edit(|project| {
        let cuts = &mut project.scenes[0].cuts;
        cuts[1].then = Destination::Cut(cuts[4].id);
        cuts[3].lines[0].label = "l0001".into();
    });
    assert_eq!(
        saved.found(Check::Unreachable),
        ["Cut 3: no way through the story reaches it; lead a jump or an answer to it"]
    );
    assert_mentions(saved.found(Check::RepeatedId).concat(), &["Cut 4", "l0001", "Good morning"]);
    // A cut that may be passed by leads on as well.
    saved.edit(|project| project.scenes[0].cuts[1].condition = "brave".into());
    assert_eq!(saved.found(Check::Unreachable), [""; 0]);
}

#[test]
fn a_copy_gets_an_id_of_its_own_and_a_line_that_is_cut_and_pasted_keeps_its() {
    let saved = SavedProject::voiced(SCRIPT);
    saved.edit(|project| {
        let cut = project.scenes[0].cuts[1].id;
        project.scenes[0].duplicate_cut(cut);
    });
    assert_eq!((saved.found(Check::RepeatedId).len(), saved.keys()[1].len()), (0, 17));

    let saved = SavedProject::voiced(SCRIPT);
    let scene = saved.project().scenes[0].id;
    let cut = koma_core::document::Item::Cut(saved.project().scenes[0].cuts[3].id);
    let clipping = saved.project().scenes[0].copy(std::slice::from_ref(&cut)).unwrap();
    saved.edit(|project| project.remove(scene, &cut));
    saved.edit(|project| _ = project.scenes[0].paste(&clipping, 0, None));
    saved.rewrite(&SCRIPT.replace("crisp", "cinder"));
    assert_eq!((&*saved.work()[0], &*saved.line("L0003").text), ("L0003|L0003!|L0003!", "It burned to a cinder."));
}

#[test]
fn a_dry_run_lists_what_the_update_then_does_and_writes_nothing() {
    let saved = SavedProject::voiced(SCRIPT);
    saved.folder.write(
        "script.txt",
        "Hina: It burned to a crisp.\nHina: Good morning, you three.\nMio: Somebody has stolen my hat.",
    );
    let before = std::fs::read(saved.folder.join("p.koma.ron")).unwrap();
    let dry = saved.update("--script @script.txt --dry-run --json");
    assert_eq!(std::fs::read(saved.folder.join("p.koma.ron")).unwrap(), before);
    assert_mentions(
        &dry.messages,
        &[
            "changed  L0001 text: Good morning, you two. -> Good morning, you three.",
            "changed  L0001 text:ja: L0001 [out of date]",
            "changed  L0001 voice: voices/L0001.wav [out of date]",
            "moved    L000",
            "added    L0004 line: Mio: Somebody",
            "removed  L0002 line",
        ],
    );
    let dry = dry.json();
    let real = saved.update("--script @script.txt --json").json();
    assert_eq!((&dry["changes"], &dry["written"], &real["written"]), (&real["changes"], &false.into(), &true.into()));
}
