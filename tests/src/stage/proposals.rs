//! Any model as a set: its scale, the place to stand, and a script staged in it.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::assets::Library;
use koma_core::document::{AssetPath, Project};
use koma_core::geometry::{BodySize, Navigation, Solids, propose_layout};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use super::house::{Boxes, house};
use super::shots::shows;
use super::{Staged, position, to};
use crate::checks::findings;
use crate::scripts::directed;
use crate::support::gltf::Gltf;
use crate::support::property::check;
use crate::support::{Folder, assert_mentions, player};

const SCRIPT: &str = "Hina: So this is the place.\nRen: Keep your voice down.\nMio enters.\nMio: There you are!\nRen leaves.\nHina: Wait!";

#[test]
fn the_unit_and_a_place_on_the_ground_floor_are_found_wherever_the_model_lies() {
    for (units, offset) in
        [(1.0, vec3(40.0, 7.0, -25.0)), (100.0, vec3(-3.0, -2.0, 9.0)), (1000.0, Vec3::ZERO), (0.01, Vec3::ONE)]
    {
        let proposal = propose_layout(&house(units, offset).file.model());
        assert!(proposal.has_floor && (proposal.layout.scale * units - 1.0).abs() < 1e-4, "{units}: {proposal:?}");
        let spot = proposal.layout.to_affine().inverse().transform_point3(Vec3::ZERO) / units - offset;
        let is_in_the_hall = (-2.8..3.0).contains(&spot.x) && (-5.0..4.0).contains(&spot.z);
        assert!(spot.y.abs() < 2e-3 && is_in_the_hall && spot.distance(vec3(2.0, 0.0, -1.0)) > 1.5, "{units}: {spot}");
    }
}

#[test]
fn a_hall_too_tall_for_a_room_is_told_from_a_dolls_house_by_its_stairs() {
    for units in [1.0, 100.0] {
        let mut boxes = Boxes::new(units, Vec3::ZERO);
        boxes.add_room([-9.0, -9.0], [9.0, 9.0], 26.0);
        for step in 0..60 {
            let x = -8.5 + 0.28 * step as f32;
            boxes.add("Step", [x, 0.18 * step as f32, -9.0], [x + 0.28, 0.18 * (step + 1) as f32, -7.5]);
        }
        let rise = 0.18 * propose_layout(&boxes.file.model()).layout.scale * units;
        assert!((0.11..0.25).contains(&rise), "{units}: a step is {rise} m");
    }
}

#[test]
fn a_room_is_preferred_to_its_roof_its_plinth_and_the_plain_round_it() {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    boxes.add_room([10.0, 10.0], [16.0, 17.0], 2.7);
    for index in 0..12 {
        let x = 10.2 + 0.45 * index as f32;
        boxes.add("Shelf", [x, 0.0, 10.0], [x + 0.4, 1.0 + 0.1 * index as f32, 10.4]);
    }
    boxes.add("Plain", [-200.0, -3.4, -200.0], [200.0, -3.2, 200.0]);
    let layout = propose_layout(&boxes.file.model()).layout;
    let spot = layout.to_affine().inverse().transform_point3(Vec3::ZERO);
    assert!(layout.scale == 1.0 && spot.y.abs() < 1e-3 && spot.distance(vec3(13.0, 0.0, 13.0)) < 2.0, "{layout:?}");
    assert_eq!(layout.rotation, Vec3::ZERO, "the shelves are behind the actors");
}

#[track_caller]
fn assert_well_staged(project: &Project) {
    let found = findings(project);
    assert_eq!(super::checks::lines(&found), "");
    let player = player(project);
    for (start, cut) in project.scenes[0].timed_cuts() {
        for line in &cut.lines {
            let moment = player.moment_at(start + i64::from(line.start));
            let feet = player.position(&moment, line.speaker.unwrap()).unwrap();
            let ground =
                player.sketch(&moment).shot.scenery.unwrap().hit(feet + vec3(0.001, 0.3, 0.0), Vec3::NEG_Y).unwrap();
            assert!(
                (ground - 0.3).abs() < 0.005 && shows(&player.sketch(&moment), line.speaker.unwrap()),
                "{}",
                line.text
            );
        }
    }
}

#[test]
fn a_script_is_staged_in_a_set_from_the_command_line() {
    let folder = Folder::new();
    folder.write("house.gltf", house(100.0, vec3(30.0, 4.0, 0.0)).file.bytes());
    folder.write("talk.txt", format!("{SCRIPT}\n\nINT. STUDY - NIGHT\nHina: Later."));
    assert_mentions(folder.koma("new @a.koma.ron --script @talk.txt --set @house.gltf").ok().messages, &["0.01 m"]);
    let project = project::load(&folder.join("a.koma.ron")).unwrap();
    assert_well_staged(&project);
    let [day, night] = [0, 1].map(|index| &project.scenes[index].set);
    assert!(night.model == day.model && night.layout == day.layout && night.stars > day.stars);

    folder.koma("new @b.koma.ron --script @talk.txt --set builtin:hilltop").ok();
    let hilltop = project::load(&folder.join("b.koma.ron")).unwrap();
    assert!(hilltop.scenes.iter().all(|scene| scene.set.model == Some(AssetPath::Builtin("hilltop".into()))));
    folder.koma("new @c.koma.ron --script @talk.txt --set @none.glb").fails(1, &["none.glb"]);
    folder.koma("new @c.koma.ron --set builtin:walk").fails(1, &["no mesh"]);
}

#[test]
fn a_cramped_set_dropped_on_a_directed_scene_moves_people_clear_and_leaves_the_cuts_the_directors() {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    boxes.add_room([-1.6, -1.5], [1.6, 2.2], 2.5);
    boxes.add("Desk", [0.5, 0.0, -0.1], [1.6, 0.7, 0.5]);
    let folder = Folder::new();
    let path = AssetPath::File(folder.write("room.gltf", boxes.file.bytes()));
    let mut project = directed(SCRIPT);
    let scene = project.scenes[0].id;
    let mut library = Library::default();
    project.scenes[0].set.set_model(Some(path.clone()));
    library.load_untried(&project);
    assert!(findings(&project).iter().any(|problem| problem.check.code() == "inside-solid"));

    project.use_scenery(scene, &path, None, &library).unwrap();
    let places = |project: &Project| {
        let player = player(project);
        project.scenes[0].actors.iter().map(|actor| position(&player, 0, actor.id)).collect::<Vec<_>>()
    };
    assert!(
        findings(&project)
            .iter()
            .all(|problem| !["inside-solid", "off-ground", "no-path"].contains(&problem.check.code()))
    );
    let settled = places(&project);
    project.script.text = format!("{SCRIPT}\nAoi: Me too.\nKen: And me.").into();
    project.direct_script(scene, &mut library).unwrap();
    assert_ne!(places(&project)[..3], settled[..], "the director makes room for the newcomers");
}

#[test]
fn a_model_with_no_floor_stands_behind_the_actors_on_the_plain_ground() {
    let folder = Folder::new();
    folder.write("wall.gltf", Gltf::triangle().bytes());
    folder.write("talk.txt", SCRIPT);
    assert_mentions(folder.koma("new @a.koma.ron --script @talk.txt --set @wall.gltf").ok().messages, &["no floor"]);
    let project = project::load(&folder.join("a.koma.ron")).unwrap();
    assert!(project.scenes[0].set.ground_shown && findings(&project).is_empty(), "{:#?}", findings(&project));
}

#[test]
fn gaps_between_boards_are_walked_over_and_a_hole_is_walked_round() {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    for board in -15..15 {
        let west = 0.2 * board as f32 + 0.005;
        let north = if (-3..3).contains(&board) { 1.0 } else { -3.0 };
        boxes.add("Board", [west, -0.05, north], [west + 0.19, 0.0, 3.0]);
    }
    let mut staged = Staged::in_model(&boxes);
    let actor = staged.add("hina", vec3(-2.0, 0.2, 0.0), 0.0);
    let walk = staged.walk(0, actor, to(vec3(2.0, 0.0, 0.0)));
    let is_over_the_hole = |feet: Vec3| feet.x.abs() < 0.7 && feet.z < 1.1;
    assert!(
        walk.fault.is_none()
            && walk.steps.iter().all(|step| step.position.y.abs() < 1e-4 && !is_over_the_hole(step.position))
    );
}

#[test]
fn nobody_is_led_under_a_beam_that_their_head_would_meet() {
    for (model, beam) in ["mio", "hina", "ren"].into_iter().flat_map(|model| (20..36).map(move |beam| (model, beam))) {
        let mut boxes = Boxes::new(1.0, Vec3::ZERO);
        boxes.add("Floor", [-3.0, -0.2, -3.0], [3.0, 0.0, 3.0]);
        boxes.add("Beam", [-0.3, 0.05 * beam as f32 + 0.01, -1.0], [0.3, 2.0, 1.0]);
        let mut staged = Staged::in_model(&boxes);
        let actor = staged.add(model, vec3(-2.0, 0.0, 0.0), 90.0);
        let walk = staged.walk(0, actor, to(vec3(2.0, 0.0, 0.0)));
        let player = staged.player();
        let solids = player.solids(&player.moment_at(0));
        let body = BodySize::of(player.rig(actor).unwrap().model(), 1.0);
        let is_clear = walk.steps.iter().all(|step| solids.sweep_body(step.position, step.position, body).is_none());
        assert!(walk.fault.is_none() && is_clear, "{model} under beam {beam}");
    }
}

#[test]
fn a_small_room_with_no_ceiling_is_enlarged_to_a_room_and_not_to_a_hall() {
    let mut boxes = Boxes::new(0.4, Vec3::ZERO);
    boxes.add("Floor", [-2.5, -0.2, -2.5], [2.5, 0.0, 2.5]);
    boxes.add("West", [-2.5, 0.0, -2.5], [-2.3, 3.3, 2.5]);
    boxes.add("North", [-2.5, 0.0, -2.5], [2.5, 3.3, -2.3]);
    let share = 0.4 * propose_layout(&boxes.file.model()).layout.scale;
    assert!((0.8..1.25).contains(&share), "{share}");
}

#[test]
fn any_heap_of_triangles_opens_as_a_set_and_has_paths_looked_for_in_it() {
    let coordinate = prop_oneof![8 => -6.0_f32..6.0, 3 => (-3..3).prop_map(|whole| whole as f32), 1 => Just(1e-20_f32)];
    let size = prop::sample::select(vec![1.0_f32, 1.0, 1.0, 1e-6, 300.0, 1e12]);
    let mut with_floors = 0;
    check(24, (vec(coordinate, 9..240), 0.0_f32..0.4, size), |(mut numbers, flatness, size)| {
        numbers.truncate(numbers.len() / 9 * 9);
        for (index, number) in numbers.iter_mut().enumerate() {
            *number *= size * if index % 3 == 1 { flatness } else { 1.0 };
        }
        let mut boxes = Boxes::new(1.0, Vec3::ZERO);
        let positions = boxes.file.floats(&numbers, "VEC3");
        boxes.file.place(json!({"attributes": {"POSITION": positions}}));
        let model = boxes.file.model();
        let proposal = propose_layout(&model);
        with_floors += usize::from(proposal.has_floor);
        let solids = Solids::of_scenery(&model, &proposal.layout);
        assert_eq!(solids.ground(Vec3::ZERO).is_some() && proposal.has_floor, proposal.has_floor);
        let navigation: std::sync::Arc<Navigation> =
            solids.navigation(koma_core::model::Bounds::point(Vec3::ZERO).grown(8.0), BodySize::PERSON);
        assert!(navigation.polygons().flatten().all(|corner| corner.is_finite()));

        let mut staged = Staged::in_model(&boxes);
        staged.project.scenes[0].set.layout = proposal.layout.into();
        let actor = staged.add("mio", Vec3::ZERO, 0.0);
        let walk = staged.walk(0, actor, to(vec3(3.0, 0.0, 2.0)));
        assert!(walk.steps.iter().all(|step| step.position.is_finite() && step.heading.is_finite()));
    });
    assert!(with_floors >= 8, "{with_floors}");
}
