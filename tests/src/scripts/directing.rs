//! The shots, sets, entrances and cast that the director gives a script.

use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::{AssetPath, MotionSource, Project, ShotKind, ShotSize, Target};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{LUNCH, directed, redirect, said};
use crate::checks::findings;
use crate::support::property::check;
use crate::support::{Folder, cjk_fonts, player};

#[test]
fn forty_lines_become_a_scene_with_no_problems_in_both_languages_and_both_shapes() {
    let Some(()) = cjk_fonts() else { return };
    let folder = Folder::new();
    for (index, (script, size)) in
        LUNCH.into_iter().flat_map(|script| [(script, "1920x1080"), (script, "1080x1920")]).enumerate()
    {
        folder.write("lunch.txt", script);
        let made = folder.koma(&format!("new @{index}.koma.ron --script @lunch.txt --size {size}")).ok();
        assert!(made.messages.contains("40 lines") && !made.messages.contains("warning"), "{made:?}");
        let report = folder.koma(&format!("check @{index}.koma.ron --json")).json();
        assert_eq!(report["problems"], serde_json::json!([]), "{size}");
    }
}

/// A line, a narration or a direction, for a cast of so many.
fn script_row(speakers: usize) -> impl Strategy<Value = String> {
    const NAMES: &[&str] = &["Aoi", "Bram", "Cleo", "Dai", "Emi", "Finn"];
    const MANNERS: &[&str] = &[
        "",
        "",
        "",
        " (angry)",
        " (smiling)",
        " (furious)",
        " (sad)",
        " (waves)",
        " (thought)",
        " (nods)",
        " (laughing)",
    ];
    const ACTIONS: &[&str] = &["bows", "leaves", "enters", "laughs"];
    let name = || select(&NAMES[..speakers]);
    prop_oneof![
        14 => (name(), select(MANNERS)).prop_map(|(name, manner)| format!("{name}{manner}: This is what I have to say.")),
        1 => Just("Narrator: Time passed.".to_owned()),
        1 => (name(), select(ACTIONS)).prop_map(|(name, action)| format!("({name} {action}.)")),
    ]
}

#[test]
fn any_cast_and_any_order_of_lines_is_cut_with_no_problems() {
    for speakers in [1, 2, 3, 4, 6] {
        let rows = vec(script_row(speakers), 0..=70);
        // The same scripts are tried in both shapes.
        for [width, height] in [[1920, 1080], [1080, 1920]] {
            check(1, &rows, |rows| {
                let script = format!("Aoi: Somebody has to begin.\n{}", rows.join("\n"));
                let mut project = Project::default();
                project.scenes[0].width = width;
                project.scenes[0].height = height;
                redirect(&mut project, &script);
                assert_eq!(
                    findings(&project).iter().map(|problem| problem.message.to_string()).collect::<Vec<_>>(),
                    [""; 0]
                );
            });
        }
    }
}

#[test]
fn shots_open_wide_alternate_on_one_side_and_close_in_with_feeling() {
    let project =
        directed("A: One.\nB: Two.\nA: Three.\nB: Four.\nA (angry): Five.\nB (furious): Six!\nB: Seven.\nA: Eight.");
    let player = player(&project);
    let scene = &project.scenes[0];
    let [a, b] = [0, 1].map(|actor_index| scene.actors[actor_index].id);
    let states: Vec<_> = scene.timed_cuts().map(|(start, _)| player.state(&player.moment_at(start))).collect();
    let shots: Vec<_> =
        states.iter().map(|state| (state.framing.kind, state.framing.size, state.framing.subject)).collect();
    use {ShotKind::*, ShotSize::*};
    let expected = [
        (Group, Wide, None),
        (Group, Medium, None),
        (OverShoulder, Medium, Some(b)),
        (OverShoulder, Medium, Some(a)),
        (OverShoulder, Medium, Some(b)),
        (Single, Bust, Some(a)),
        (Single, CloseUp, Some(b)),
        (Single, Bust, Some(a)),
    ];
    assert_eq!(shots[..8], expected);
    assert_eq!(
        (scene.cuts[7].name.as_str(), scene.cuts[7].lines.len(), states[7].actor(a).expressions["surprised"]),
        ("Reaction", 0, 1.0)
    );
    for (start, _) in scene.timed_cuts() {
        let moment = player.moment_at(start);
        assert!(player.camera(&moment).position.z > player.position(&moment, a).unwrap().z + 0.2, "frame {start}");
    }
    assert_eq!((states[2].actor(a).gaze.target, states[2].actor(b).gaze.target), (Target::Actor(b), Target::Actor(a)));
    assert_eq!(scene.cuts[5].actors[&a].motions[0].source, MotionSource::Builtin("insist".into()));
}

#[test]
fn headings_split_scenes_and_choose_their_sets() {
    let project = directed("A: Before.\nINT. TAVERN - NIGHT\nA: Inside.\n○丘（夕）\nB「そと」\n# 丘（夕）\nB「また」");
    let scenes: Vec<_> = project
        .scenes
        .iter()
        .map(|scene| (scene.name.as_str(), scene.set.model.as_ref().unwrap().short_name(), scene.set.lamps))
        .collect();
    let expected = [
        ("Scene 1", "town", 0.0),
        ("INT. TAVERN - NIGHT", "tavern", 1.0),
        ("丘（夕）", "hilltop", 0.75),
        ("丘（夕） 2", "hilltop", 0.75),
    ];
    assert_eq!(scenes, expected.map(|(name, set, lamps)| (name, set.to_owned(), lamps)));
    assert_eq!(project.scenes[0].actors[0].character, project.scenes[1].actors[0].character);
}

#[test]
fn directions_bring_people_on_and_off_and_the_rest_become_notes() {
    let project =
        directed("A quiet day.\nAoi: Alone.\n(Bram enters.)\nA bell rings.\nBram: Here.\n(Aoi leaves.)\nBram: Gone.");
    let player = player(&project);
    let scene = &project.scenes[0];
    let notes: Vec<&str> = scene.cuts.iter().map(|cut| cut.notes.as_str()).collect();
    assert_eq!(notes, ["A quiet day.", "", "Bram enters.", "A bell rings.", "Aoi leaves.", "", ""]);
    let seen = |(start, _)| {
        scene
            .actors
            .iter()
            .map(|actor| u8::from(player.state(&player.moment_at(start)).actor(actor.id).place.visible))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        scene.timed_cuts().map(seen).collect::<Vec<_>>(),
        [[1, 0], [1, 0], [1, 1], [1, 1], [1, 1], [0, 1], [0, 1]]
    );
    let position_in = |cut: usize| {
        player.position(&player.moment_at(scene.cut_start(scene.cuts[cut].id).unwrap()), scene.actors[1].id).unwrap()
    };
    assert!(
        position_in(2).distance(position_in(3)) > 1.5 && position_in(3).distance(position_in(0)) < 0.01,
        "{} {} {}",
        position_in(0),
        position_in(2),
        position_in(3)
    );
}

#[test]
fn speakers_get_their_models_their_namesakes_or_the_built_in_cast() {
    let folder = Folder::new();
    folder.builtin("aoi.vrm", "mio");
    folder.write("s.txt", "AOI: One.\nミオ「に」\nOld man: Three.\nStranger: Four.");
    folder.koma("new @p.koma.ron --script @s.txt --cast aoi=@aoi.vrm").ok();
    let project = project::load(&folder.join("p.koma.ron")).unwrap();
    let model = |actor: &koma_core::document::Actor| {
        project.character(actor.character.unwrap()).unwrap().model.as_ref().map(AssetPath::short_name).unwrap()
    };
    assert_eq!(project.scenes[0].actors.iter().map(model).collect::<Vec<_>>(), ["aoi.vrm", "mio", "ren", "hina"]);
}

#[test]
fn a_long_speech_is_parted_between_its_sentences_and_timed_by_its_length() {
    let sentence = "This sentence is exactly long enough to take up a row of its own.";
    let project = directed(&format!("A: {sentence} {sentence}\nA: Hm."));
    assert_eq!(said(&project), [format!("A/: {sentence}"), format!("A/: {sentence}"), "A/: Hm.".into()]);
    assert_eq!(project.lines().iter().map(|listed| listed.line.length).collect::<Vec<_>>(), [118, 118, 26]);
}

#[test]
fn a_shot_over_a_much_taller_shoulder_keeps_that_head_in_the_picture() {
    use koma_core::assets::Library;
    use koma_core::play::Player;

    let Some(shared) = crate::support::shared() else { return };
    let folder = crate::support::Folder::new();
    folder.write("kun.vrm", std::fs::read(shared.join("corpus/vrm/Test-Kun.vrm")).unwrap());
    folder.write("a.txt", "Kun: Hello there.\nMio: Hi.\nKun: How are you today?\nMio: Fine, thank you.\n");
    folder.koma("new @a.koma.ron --script @a.txt --cast Kun=@kun.vrm --cast Mio=builtin:mio").ok();
    let project = koma_authoring::project::load(&folder.join("a.koma.ron")).unwrap();
    let scene = &project.scenes[0];
    let library = Library::load(&project);
    let (her_first_line, _) = scene.timed_cuts().nth(2).unwrap();
    let shot = crate::support::frame_at(&Player::new(&project, scene, &library), her_first_line).shot;
    let kun = shot.figures.iter().find(|figure| figure.actor == Some(scene.actors[0].id)).unwrap();
    let head = kun.world[kun.model.bone(koma_core::model::Bone::Head).unwrap()].translation;
    // The bone is at the base of the skull, 8 cm under the eyes.
    let place = shot.view.project(glam::Vec3::from(head) + 0.08 * glam::Vec3::Y, scene.aspect()).unwrap();
    assert!(place.abs().max_element() < 1.0, "{place}");
}

#[test]
fn what_a_direction_denies_is_not_played() {
    let played = |direction: &str| {
        let project = directed(&format!("Ren: One.\nMio: Two.\n({direction})\nMio: Three."));
        let player = player(&project);
        let scene = &project.scenes[0];
        let (start, cut) = scene.timed_cuts().find(|(_, cut)| cut.lines.is_empty() && cut.notes == direction)?;
        let ren = scene.actors[0].id;
        let face = player.state(&player.moment_at(start + i64::from(cut.length) - 1)).actor(ren).expressions.clone();
        Some(face.into_iter().filter(|(_, weight)| *weight > 0.0).map(|(name, _)| name).collect::<String>())
    };
    let denials = [
        "Ren does not nod.",
        "Ren doesn’t even smile.",
        "Ren refuses to leave.",
        "Ren is no longer angry.",
        "Renはうなずかない。",
        "Renは笑顔ではない。",
        "Renは怒っていない。",
    ];
    for denial in denials {
        assert_eq!(played(denial), None, "{denial}");
    }
    let others = [
        ("Ren nods without a smile.", ""),
        ("Ren is not angry but sad.", "sad"),
        ("Ren can't stop laughing.", "laugh"),
        ("Renはうなずく。", ""),
        ("Renは笑わずにうなずく。", ""),
        ("Renは怒ってうなずく。", "angry"),
        ("Renは恥ずかしがる。", "embarrassed"),
        ("Renは涙がとまらない。", "crying"),
    ];
    for (direction, face) in others {
        assert_eq!(played(direction).as_deref(), Some(face), "{direction}");
    }
}

#[test]
fn cuts_without_words_are_named_in_the_scripts_language() {
    let names = |script: &str| {
        let project = directed(script);
        let silent = project.scenes[0].cuts.iter().filter(|cut| cut.lines.is_empty());
        silent.map(|cut| cut.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names("A: It is read すし.\n(Pause.)\nB: Yes."), ["Establishing shot", "Pause", "Closing shot"]);
    assert_eq!(names("A「おはよう」\n（間）\nB「OK」"), ["状況説明", "間", "締め"]);
}
