//! Each check stays quiet on a sound project, and fires on a planted fault.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_authoring::problems::{self, Check, Problem};
use koma_authoring::{project, samples};
use koma_core::assets::Library;
use koma_core::base::Progress;
use koma_core::document::{AssetPath, Camera, Group, Item, KeyType, Project, Value};
use koma_core::text::Typesetter;

use crate::scripts::directed;
use crate::support::{Folder, assert_mentions, cjk_fonts, player};
use crate::trees::behaviors;

pub(crate) fn findings(project: &Project) -> Vec<Problem> {
    let library = Library::load(project);
    let mut typesetter = Typesetter::default();
    let found = problems::find(project, &library, &mut typesetter);
    [found, problems::review(project, &library, &mut typesetter, &Progress::default())].concat()
}

/// A conversation whose cuts 3 and 4 are over Hina's shoulder and over Ren's.
fn conversation() -> Project {
    directed("Hina: The first line.\nRen: The second line.\nHina: The third line.")
}

fn set(project: &mut Project, cut: usize, group: Group, name: &str, value: Value) {
    project.scenes[0].cuts[cut].set_value(&group.track(name), 0, value);
}

fn place_camera(project: &mut Project, cut: usize, position: Vec3, target: Vec3) {
    let camera = Camera { position, target, ..Camera::default() };
    project.scenes[0].cuts[cut].clear(Group::Camera);
    project.scenes[0].cuts[cut].set_camera(0, &camera, &Camera::default());
}

/// Asserts that a fault is the only finding, and that it leads to a cut.
#[track_caller]
fn assert_only_finding(check: Check, cut: Option<usize>, words: &[&str], plant: impl FnOnce(&mut Project)) -> Problem {
    let mut project = conversation();
    plant(&mut project);
    let found = findings(&project);
    assert_eq!(found.iter().map(|problem| problem.check).collect::<Vec<_>>(), [check], "{found:#?}");
    assert_eq!(found[0].cut, cut.map(|index| project.scenes[0].cuts[index].id));
    assert_mentions(&found[0].message, words);
    found[0].clone()
}

#[test]
fn the_samples_and_the_test_scene_have_no_findings() {
    let Some(()) = cjk_fonts() else { return };
    let projects = samples::NAMES.iter().map(|name| samples::sample(name).unwrap()).chain([conversation()]);
    assert_eq!(
        projects.flat_map(|project| findings(&project)).map(|problem| problem.message.to_string()).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn faults_of_files_faces_and_lettering_are_found() {
    let folder = Folder::new();
    assert_only_finding(Check::Broken, Some(1), &["gone.wav"], |project| {
        project.scenes[0].cuts[1].lines[0].voice = Some(AssetPath::File(folder.join("gone.wav")))
    });
    assert_only_finding(Check::MissingGlyph, Some(1), &["U+10FFFD"], |project| {
        project.scenes[0].cuts[1].lines[0].text.push('\u{10fffd}')
    });
    assert_only_finding(Check::UnmappedFace, None, &["Ren", "Angry", "talking"], |project| {
        project.characters[1].face.channels =
            koma_core::document::Channel::ALL.iter().map(|channel| (*channel, Vec::new())).collect();
        project.characters[1].model = Some(AssetPath::File(folder.write("blank.vrm", faceless("ren"))));
        project.scenes[0].cuts[2].lines[0].emotion = "angry".into();
    });
    assert_only_finding(Check::MissingTranslation, Some(2), &["The second line.", "into fr"], |project| {
        for cut in [1, 3] {
            project.scenes[0].cuts[cut].lines[0].translations.insert("fr".into(), "Oui.".into());
        }
    });
    assert_only_finding(Check::TooFast, Some(2), &["0.5 s", "0.7 s"], |project| {
        project.scenes[0].cuts[2].lines[0].length = 12
    });
    let wordy = |project: &mut Project, words: usize| {
        let line = &mut project.scenes[0].cuts[2].lines[0];
        line.text = "A wordy line. ".repeat(words);
        line.waits = true;
    };
    assert_only_finding(Check::TooLong, Some(2), &["room for 3"], |project| wordy(project, 20));
    let mut fits = conversation();
    wordy(&mut fits, 10);
    assert_eq!(findings(&fits), []);
}

/// A built-in character with none of its expressions or morphs' names.
fn faceless(name: &str) -> Vec<u8> {
    let mut bytes = koma_assets::find(name).unwrap().content.to_vec();
    for key in ["\"expressions\"", "\"targetNames\""] {
        while let Some(offset) = bytes.windows(key.len()).position(|window| window == key.as_bytes()) {
            bytes[offset + 1] = b'_';
        }
    }
    bytes
}

#[test]
fn faults_of_the_camera_are_found_on_their_frames() {
    assert_only_finding(Check::CrossedLine, Some(3), &["Hina and Ren"], |project| {
        project.scenes[0].cuts.truncate(4);
        set(project, 3, Group::Framing, "crossed", Value::Flag(true));
    });
    let jump = assert_only_finding(Check::JumpCut, Some(1), &["jumps"], |project| {
        place_camera(project, 0, Vec3::new(0.0, 1.2, 4.0), Vec3::Y);
        project.scenes[0].cuts[0].clear(Group::Moves);
        place_camera(project, 1, Vec3::new(0.5, 1.2, 3.8), Vec3::Y);
    });
    assert_eq!((jump.item, jump.frame), (Item::Camera, Some(0)));
    let lost = assert_only_finding(Check::SpeakerOutOfFrame, Some(2), &["Ren"], |project| {
        set(project, 2, Group::Moves, "tilt", Value::Number(40.0))
    });
    assert_eq!(lost.frame, Some(24));
    assert_only_finding(Check::SpeakerHidden, Some(2), &["Ren", "behind Hina"], |project| {
        let player = player(project);
        let scene = &project.scenes[0];
        let moment = player.moment_at(scene.cut_start(scene.cuts[2].id).unwrap() + 24);
        let [hina, ren] = [0, 1]
            .map(|actor_index| player.pure_figure(&moment, scene.actors[actor_index].id).unwrap())
            .map(|figure| figure.model.head_bounds(&figure.world).unwrap().center());
        place_camera(project, 2, hina + (hina - ren) * 0.6, ren);
    });
}

#[test]
fn a_camera_inside_a_prop_the_scenery_or_the_ground_and_actors_in_each_other_are_found() {
    assert_only_finding(Check::CameraInside, Some(4), &["inside Crate"], |project| {
        let character = project.import_character(&AssetPath::Builtin("crate".into()), "Crate");
        let scene = project.scenes[0].id;
        let prop = koma_authoring::direct::add_actor(project, scene, character, "Crate", &Library::default()).unwrap();
        set(project, 0, Group::Place(prop), "position", Value::Vector(Vec3::new(6.0, 0.0, 3.0)));
        place_camera(project, 4, Vec3::new(6.0, 0.25, 3.0), Vec3::Y);
    });
    assert_only_finding(Check::CameraInside, Some(4), &["inside the scenery"], |project| {
        let town = player(project).frame(&player(project).moment_at(0)).shot.scenery.unwrap();
        let from = Vec3::new(0.0, 2.5, 0.0);
        let direction = Vec3::new(1.0, 0.0, -0.3).normalize();
        place_camera(project, 4, from + direction * (town.hit(from, direction).unwrap() + 1.5), Vec3::Y);
    });
    assert_only_finding(Check::CameraInside, Some(4), &["under the ground"], |project| {
        place_camera(project, 4, Vec3::new(0.0, -0.5, 5.0), Vec3::Y)
    });
    assert_only_finding(Check::Overlap, Some(4), &["Hina and Ren"], |project| {
        let ren = project.scenes[0].actors[1].id;
        set(project, 4, Group::Place(ren), "position", Value::Vector(Vec3::new(-0.5, 0.0, 0.15)));
        project.scenes[0].insert_cut(5);
    });
}

/// The check and the node's name of each problem that is found in a tree.
fn tree_findings(nodes: &str) -> Vec<(Check, String)> {
    let keys = [
        ("hp", KeyType::Number, "100"),
        ("code", KeyType::Number, "0"),
        ("alert", KeyType::Flag, "false"),
        ("mood", KeyType::Text, ""),
    ];
    let project = Project { behaviors: behaviors(nodes, &keys), ..Project::default() };
    let named = |problem: &Problem| match problem.item {
        Item::Node(_, node) => (problem.check, project.behaviors.trees[0].node(node).unwrap().label().to_string()),
        _ => panic!("{problem:?}"),
    };
    assert_eq!(findings(&project), findings(&project), "runs are seeded");
    findings(&project).iter().map(named).collect()
}

#[test]
fn runs_of_trees_find_branches_never_reached_and_runs_that_get_stuck() {
    let test = |code: &str| format!(r#"<ScriptCondition code="{code}"/>"#);
    let say = r#"<Say name="say" text="Hi"/>"#;
    let planted = [
        (format!("<Fallback><AlwaysSuccess/>{say}</Fallback>"), Check::NeverReached, "say"),
        (format!("<Sequence>{}{say}</Sequence>", test("hp > 50 and 10 > hp")), Check::NeverReached, "say"),
        (
            format!(r#"<Sequence><Script code="mood := 'calm'"/>{}{say}</Sequence>"#, test("mood == 'cross'")),
            Check::NeverReached,
            "say",
        ),
        (format!(r#"<Sequence><Patrol name="round"/>{say}</Sequence>"#), Check::Stuck, "round"),
        (
            format!(
                r#"<Fallback>{}<RetryUntilSuccessful name="again" num_attempts="-1"><AlwaysFailure/></RetryUntilSuccessful></Fallback>"#,
                test("alert")
            ),
            Check::Stuck,
            "again",
        ),
    ];
    for (nodes, check, name) in planted {
        assert_eq!(tree_findings(&nodes), [(check, name.to_owned())], "{nodes}");
    }
    let ladder: String =
        (0..16).map(|step| format!("<Sequence>{}{say}</Sequence>", test(&format!("code == {}", step * 7)))).collect();
    let sound = [
        format!("<ReactiveFallback>{ladder}<Patrol/></ReactiveFallback>"),
        format!(r#"<Sequence><Repeat num_cycles="500">{say}</Repeat><Wait seconds="600"/>{say}</Sequence>"#),
        format!(
            r#"<Sequence><RetryUntilSuccessful num_attempts="-1">{}</RetryUntilSuccessful>{say}</Sequence>"#,
            test("code == 42 and alert")
        ),
        format!("<Sequence>{}</Sequence>", say.repeat(40)),
    ];
    for nodes in sound.iter() {
        assert_eq!(tree_findings(nodes), [], "{nodes}");
    }
}

#[test]
fn check_fails_on_errors_and_passes_over_what_is_silenced() {
    let folder = Folder::new();
    let mut project = conversation();
    let check = |project: &Project, flags: &str| {
        project::save(project, &folder.join("p.koma.ron")).unwrap();
        folder.koma(&format!("check @p.koma.ron{flags}"))
    };
    assert_mentions(check(&project, "").ok().out, &["no problems"]);
    project.scenes[0].cuts[2].lines[0].length = 12;
    let report = check(&project, " --json").json();
    let start = project.scenes[0].cut_start(project.scenes[0].cuts[2].id).unwrap();
    let found = &report["problems"][0];
    assert_eq!((&found["check"], &found["cut"], &found["frame"]), (&"too-fast".into(), &3.into(), &(start + 4).into()));
    assert_eq!(check(&project, " --strict").status, 1);

    project.silenced.insert(found["key"].as_str().unwrap().into());
    project.scenes[0].insert_cut(1);
    assert_mentions(check(&project, " --strict").ok().out, &["no problems (1 silenced)"]);
    project.characters.clear();
    let failed = check(&project, "");
    assert_eq!(failed.status, 1);
    assert_mentions(failed.out, &["error: \"Scene 1\": Hina has no character", "2 errors"]);
}
