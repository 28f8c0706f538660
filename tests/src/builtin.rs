//! The built-in cast, motions, sets and props, as Koma reads and plays them.

use glam::{Affine3A, Vec3};
use koma_assets::{Asset, CHARACTERS, Kind, MOTIONS, SETS};
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::animation::Sample;
use koma_core::animation::face::Coverage;
use koma_core::assets::Library;
use koma_core::base::Loaded;
use koma_core::camera::PortraitSubject;
use koma_core::document::{AssetPath, Channel, Character, Group, Project, Role, Set, Value};
use koma_core::frame::Figure;
use koma_core::model::{Bone, Model, Side};

use crate::support::humanoid::{gap, position};
use crate::support::{adapter, frame_at, mean_difference, pixel, player, workspace};

fn model(asset: &Asset) -> Loaded<Model> {
    Library::default().model(&AssetPath::Builtin(asset.name.into())).unwrap()
}

fn posed(body: &Loaded<Model>, motion: &Model, seconds: f32) -> Figure {
    Figure::new(body, Sample::of_clip(body, motion, &motion.clips[0], seconds), Affine3A::IDENTITY)
}

#[test]
fn every_generated_file_is_embedded_and_read_with_no_warning_within_the_budget() {
    let folders = std::fs::read_dir(workspace().join("assets/files")).unwrap();
    let files: usize = folders.map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap().count()).sum();
    assert!(files == koma_assets::all().count() && MOTIONS.len() >= 24);
    assert!(koma_assets::all().map(|asset| asset.content.len()).sum::<usize>() <= 15_000_000);
    for asset in koma_assets::all() {
        assert!(
            model(asset).warnings.is_empty() && std::ptr::eq(koma_assets::find(asset.name).unwrap(), asset),
            "{}",
            asset.name
        );
    }
}

#[test]
fn the_cast_differ_in_height_and_have_every_channel_springs_vertex_alpha_and_cartoon_maps() {
    let mut heights = Vec::new();
    for model in CHARACTERS.iter().map(model) {
        let sitter = PortraitSubject::new(&Project::default(), &Character::default(), &model, &Library::default());
        assert!(
            Channel::ALL.iter().all(|&channel| sitter.rig.face().coverage(channel) == Coverage::Mapped),
            "{}",
            model.name
        );
        let materials = sitter.style.toon.unwrap().materials;
        let mapped: Vec<Role> =
            materials.iter().filter(|material| material.cartoon_map.is_some()).map(|material| material.role).collect();
        assert_eq!(mapped, [Role::Face, Role::Cloth, Role::Hair]);
        assert!(model.meshes[0].primitives[0].has_vertex_alpha && model.spring_count() > 15);
        heights.push(position(&Figure::new(&model, Sample::rest(&model), Affine3A::IDENTITY), Bone::Head).y);
    }
    heights.sort_by(f32::total_cmp);
    assert!(heights.windows(2).all(|pair| pair[1] - pair[0] > 0.2), "{heights:?}");
}

#[test]
fn on_the_cast_loops_close_gestures_end_at_ease_and_standing_feet_stay_put() {
    for (body, asset) in
        CHARACTERS.iter().map(model).flat_map(|body| MOTIONS.iter().map(move |asset| (body.clone(), asset)))
    {
        let motion = model(asset);
        let name = format!("{} in {}", body.name, asset.name);
        let [first, last] = [0.0, motion.clips[0].duration].map(|seconds| posed(&body, &motion, seconds));
        let travel = position(&last, Bone::Hips) - position(&first, Bone::Hips);
        match asset.kind {
            Kind::Cycle => assert!(
                first
                    .world
                    .iter()
                    .zip(&last.world)
                    .take(50)
                    .all(|(a, b)| Vec3::from(b.translation - a.translation).distance(travel) < 1e-3),
                "{name}"
            ),
            Kind::Gesture => {
                let at_ease = posed(&body, &model(&MOTIONS[0]), 0.0);
                if ["stand-up", "get-up"].contains(&asset.name) {
                    for bone in
                        [Bone::Hips, Bone::Head, Bone::LeftHand, Bone::RightHand, Bone::LeftToes, Bone::RightToes]
                    {
                        let moved = position(&last, bone) - position(&at_ease, bone);
                        assert!(moved.distance(travel.with_y(0.0)) < 1e-3, "{name}");
                    }
                } else {
                    assert!(gap(&last, &at_ease) < 1e-3, "{name}");
                }
            }
            _ => {}
        }
        if ["idle", "talk", "explain", "arms-crossed", "nod", "bow", "think"].contains(&asset.name) {
            for (step, toes) in (1..10).flat_map(|step| Side::BOTH.map(|side| (step, Bone::LeftToes.on(side)))) {
                let now = posed(&body, &motion, motion.clips[0].duration * step as f32 / 10.0);
                assert!(position(&now, toes).distance(position(&first, toes)) < 0.006, "{name}");
            }
        }
    }
}

#[test]
fn props_mark_their_seats_and_grips() {
    for asset in koma_assets::PROPS {
        let prop = model(asset);
        let count = |prefix: &str| prop.nodes.iter().filter(|node| node.name.starts_with(prefix)).count();
        let seats = match asset.name {
            "bench" => 2,
            "chair" | "stool" | "crate" | "chest" => 1,
            _ => 0,
        };
        assert_eq!(count("Mark_Seat_"), seats, "{}", asset.name);
        assert_eq!(count("Mark_Grip"), usize::from(asset.kind != Kind::Furniture), "{}", asset.name);
    }
}

#[test]
fn scenery_takes_shadows_and_the_time_of_day_and_its_lamps_light_up() {
    let Some(adapter) = adapter() else { return };
    let mut project = Project::default();
    let scene = project.scenes[0].id;
    let hina = project.import_character(&AssetPath::Builtin("hina".into()), "Hina");
    direct::add_actor(&mut project, scene, hina, "Hina", &Library::default());
    let draw = |project: &Project| adapter.draw(&frame_at(&player(project), 0), [160, 90]);
    let brightness = |project: &Project| mean_difference(&draw(project).pixels, &[0; 160 * 90 * 4]);
    let mut earlier = draw(&project);
    for set in SETS.iter().rev() {
        project.scenes[0].set.set_model(Some(AssetPath::Builtin(set.name.into())));
        let picture = draw(&project);
        let mut shadowless = project.clone();
        shadowless.scenes[0].cuts[0].set_value(&Group::Light.track("shadow"), 0, Value::Number(0.0));
        assert!(brightness(&shadowless) > brightness(&project) + 0.05, "{}", set.name);
        assert!(
            mean_difference(&picture.pixels, &earlier.pixels) > 10.0
                && pixel(&picture, 80, 50) == pixel(&earlier, 80, 50)
        );
        earlier = picture;
    }
    let [noon, dusk, night] = Set::TIMES.map(|time| {
        project.scenes[0].set = project.scenes[0].set.at(time);
        brightness(&project)
    });
    project.scenes[0].set.lamps = 0.0;
    assert!(noon > dusk && dusk > night && night > brightness(&project) + 0.05, "{noon} {dusk} {night}");
}

#[test]
fn missing_scenery_is_a_problem_and_the_scene_still_plays() {
    let mut project = Project::default();
    project.scenes[0].set.set_model(Some(AssetPath::File("gone.glb".into())));
    assert!(frame_at(&player(&project), 0).shot.scenery.is_none());
    crate::support::assert_mentions(&crate::player::problems_of(&project)[0].message, &["Scenery", "gone.glb"]);
}
