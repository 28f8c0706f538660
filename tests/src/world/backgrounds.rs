//! What a set does behind the cast.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::assets::FolderSource;
use koma_core::base::color::Color;
use koma_core::document::{AssetPath, Group, Project, Set, Value};
use koma_core::formats::read_cube_map;
use koma_core::model::Image;
use serde_json::json;

use super::{cast, place_actor, place_camera, problems};
use crate::pictures::{square, unlit};
use crate::support::gltf::png;
use crate::support::{Folder, adapter, assert_mentions, frame_at, mean_difference, pixel, player};

const SIZE: [u32; 2] = [128, 72];

fn picture(project: &Project, frame: i64) -> Image {
    adapter().unwrap().draw(&frame_at(&player(project), frame), SIZE)
}

fn file(folder: &Folder, name: &str, content: impl AsRef<[u8]>) -> Option<AssetPath> {
    Some(AssetPath::File(folder.write(name, content)))
}

#[test]
fn cloud_shadows_stay_put_as_the_camera_moves_and_drift_at_their_speed() {
    let Some(_) = adapter() else { return };
    let mut project = Project::default();
    let set = &mut project.scenes[0].set;
    set.tiles = 0.0;
    set.ground = Color::WHITE;
    set.cloud_shadow_color = Color::hex(0xff0000);
    set.cloud_shadows = 0.5;
    set.cloud_size = 3.0;
    set.cloud_speed = Vec3::X * 2.0;
    // From overhead, at ten pixels to the metre: whether each of a hundred points of the ground is in shadow.
    let mut shaded = |camera: f32, frame: i64, from: f32| -> Vec<bool> {
        place_camera(&mut project, vec3(camera, 10.0, 0.01), Vec3::X * camera, 28.0);
        let view = frame_at(&player(&project), frame).shot.view;
        let seen = picture(&project, frame);
        let points =
            (0..100).map(|index| vec3(from + (index % 10) as f32 * 0.6 - 2.7, 0.0, (index / 10) as f32 * 0.6 - 2.7));
        let places = points.map(|point| view.project(point, 16.0 / 9.0).unwrap());
        places
            .map(|place| pixel(&seen, (64.0 + place.x * 64.0) as u32, (36.0 - place.y * 36.0) as u32)[1] < 128)
            .collect()
    };
    let first = shaded(0.0, 0, 0.0);
    let agreeing = |other: Vec<bool>| first.iter().zip(other).filter(|(first, other)| *first == other).count();
    assert!((15..85).contains(&agreeing(vec![true; 100])));
    assert!(agreeing(shaded(2.0, 0, 0.0)) >= 96);
    assert!(agreeing(shaded(0.0, 24, 2.0)) >= 96);
    assert!(agreeing(shaded(0.0, 24, 0.0)) < 80);
}

#[test]
fn the_sets_lut_grades_the_scenery_the_ground_and_the_sky_and_no_pixel_of_a_character() {
    let Some(adapter) = adapter() else { return };
    let folder = Folder::new();
    let mut project = Project::default();
    cast(&mut project, "builtin:hina".as_ref());
    place_camera(&mut project, vec3(0.0, 1.0, 2.5), Vec3::Y, 45.0);
    let mut wall = square([0.0, 0.0, 1.0], unlit([1.0; 4]));
    wall.root["nodes"][0]["translation"] = json!([1.5, 1, -2]);
    project.scenes[0].set.model = file(&folder, "wall.gltf", wall.bytes());
    let plain = picture(&project, 0);
    let mut alone = frame_at(&player(&project), 0);
    alone.shot.backdrop.is_clear = true;
    alone.shot.backdrop.ground = None;
    alone.shot.scenery = None;
    project.scenes[0].set.lut = file(&folder, "green.cube", "LUT_1D_SIZE 2\n0 1 0\n0 1 0\n");
    let graded = picture(&project, 0);
    let cover = adapter.draw(&alone, SIZE);
    let mut counts = [0; 2];
    for ((plain, graded), cover) in plain.pixels.chunks(4).zip(graded.pixels.chunks(4)).zip(cover.pixels.chunks(4)) {
        match cover[3] {
            255 => counts[0] += usize::from(plain != graded) * 10_000 + 1,
            0 => counts[1] += usize::from(graded[..3] != [0, 255, 0]),
            _ => {}
        }
    }
    assert!((500..10_000).contains(&counts[0]) && counts[1] == 0, "{counts:?}");
}

#[test]
fn fog_hides_its_share_at_its_depth_and_nothing_before_its_start() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut project = Project::default();
    let mut wall = square([0.0, 0.0, 1.0], unlit([0.0, 0.0, 0.0, 1.0]));
    wall.root["nodes"][0]["translation"] = json!([0, 1, 0]);
    let set = &mut project.scenes[0].set;
    set.model = file(&folder, "wall.gltf", wall.bytes());
    set.fog = 0.5;
    set.fog_color = Color::WHITE;
    set.fog_start = 5.0;
    set.fog_depth = 10.0;
    // The scene is blended as the square root of its light: these are a quarter and nine sixteenths of white.
    for (metres, expected) in [(4.0, 0), (15.0, 137), (25.0, 198)] {
        place_camera(&mut project, vec3(0.0, 1.0, metres), Vec3::Y, 100.0);
        assert!(pixel(&picture(&project, 0), 64, 36)[0].abs_diff(expected) <= 2, "at {metres} m");
    }
}

/// A room whose far wall is red on the left and green on the right, and the rest is blue.
fn room_texel(x: u32, y: u32) -> [u8; 4] {
    match (x, y) {
        (32..48, 32..64) => [255, 0, 0, 255],
        (48..64, 32..64) => [0, 255, 0, 255],
        _ => [0, 0, 255, 255],
    }
}

#[test]
fn a_room_behind_a_window_shows_parallax_by_its_depth_and_lies_under_the_windows_picture() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut project = Project::default();
    let mut pane = square([0.0, 0.0, 1.0], unlit([1.0; 4]));
    pane.root["materials"][0]["name"] = "Shop window".into();
    pane.root["nodes"][0]["translation"] = json!([0, 1, 0]);
    let set = &mut project.scenes[0].set;
    set.model = file(&folder, "pane.gltf", pane.bytes());
    set.room = file(&folder, "room.png", png(128, 96, room_texel));
    set.window = file(&folder, "clear.png", png(2, 2, |_, _| [0; 4]));
    set.lamps = 1.0;
    // The strongest channel in the middle of the pane.
    let seen = |project: &mut Project, x: f32, depth: f32| {
        project.scenes[0].set.room_depth = depth;
        place_camera(project, vec3(x, 1.0, 4.0), Vec3::Y, 45.0);
        let color = pixel(&picture(project, 0), 64, 36);
        (0..3).max_by_key(|channel| color[*channel]).map(|channel| ["red", "green", "blue"][channel]).unwrap()
    };
    let sights = [(1.0, 2.0), (-1.0, 2.0), (-1.0, 8.0)].map(|(x, depth)| seen(&mut project, x, depth));
    assert_eq!(sights, ["red", "green", "blue"]);
    project.scenes[0].set.window = file(&folder, "blind.png", png(2, 2, |_, _| [0, 255, 0, 255]));
    assert_eq!(seen(&mut project, 1.0, 2.0), "green");
}

#[test]
fn six_pictures_make_the_same_room_as_a_cross() {
    let folder = Folder::new();
    let faces = [("px", 2, 1), ("nx", 0, 1), ("py", 1, 0), ("ny", 1, 2), ("pz", 1, 1), ("nz", 3, 1)];
    let tile = |x: u32, y: u32| if x == 1 || y == 1 { [60 * x as u8, 100 * y as u8, 9, 255] } else { [0; 4] };
    for &(name, x, y) in faces.iter() {
        folder.write(&format!("hall_{name}.png"), png(4, 4, |_, _| tile(x, y)));
    }
    let cross =
        read_cube_map(&FolderSource, &folder.write("cross.png", png(16, 12, |x, y| tile(x / 4, y / 4)))).unwrap();
    assert!(read_cube_map(&FolderSource, &folder.join("hall_ny.png")).unwrap() == cross);
    std::fs::remove_file(folder.join("hall_nz.png")).unwrap();
    assert_mentions(read_cube_map(&FolderSource, &folder.join("hall_px.png")).unwrap_err(), &["hall_nz.png"]);
    assert_mentions(
        read_cube_map(&FolderSource, &folder.write("odd.png", png(5, 2, |_, _| [0; 4]))).unwrap_err(),
        &["odd.png", "5x2", "cross"],
    );
}

#[test]
fn a_backdrop_fills_the_frame_and_a_panorama_stays_put() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut project = Project::default();
    let halves = png(64, 36, |x, _| if x < 32 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let set = &mut project.scenes[0].set;
    set.picture = file(&folder, "view.png", halves);
    set.ground_shown = false;
    let ends = |project: &mut Project, x: f32| {
        place_camera(project, Vec3::Y, vec3(x, 1.0, -1.0), 45.0);
        [4, 124].map(|x| pixel(&picture(project, 0), x, 36))
    };
    let red = [255, 0, 0];
    let blue = [0, 0, 255];
    assert_eq!([0.0, 2.0].map(|x| ends(&mut project, x)), [[red, blue]; 2]);
    project.scenes[0].set.panorama = true;
    assert_eq!([-2.0, 0.0, 2.0].map(|x| ends(&mut project, x)), [[red, red], [red, blue], [blue, blue]]);
}

#[test]
fn a_variant_is_timed_in_a_cut_and_swaps_the_grade_the_sky_the_light_and_the_props() {
    let mut project = Project::default();
    let [sword, flag] = ["builtin:sword", "builtin:flag"].map(|model| cast(&mut project, model.as_ref()));
    place_actor(&mut project, flag, Vec3::X);
    let scene = &mut *project.scenes[0];
    let mut night = scene.set.at("Night");
    scene.set.without = vec![flag];
    night.without = vec![sword];
    scene.add_variant("Late", night);
    for (frame, name) in [(0, ""), (10, "Late")] {
        scene.cuts[0].key_value(&Group::Scenery.track("variant"), frame, Value::Text(name.into()));
    }
    scene.rename_variant(0, "Later").unwrap();
    let [before, after] = [9, 10].map(|frame| frame_at(&player(&project), frame).shot);
    assert_eq!(
        [&before, &after].map(|shot| shot.figures.iter().map(|figure| figure.actor.unwrap()).collect::<Vec<_>>()),
        [[sword], [flag]]
    );
    assert!(before.weather.lut.is_none() && after.weather.lut.is_some());
    assert!(after.backdrop.sky.z < before.backdrop.sky.z && after.lighting.color.x < before.lighting.color.x);
    project.scenes[0].variants.clear();
    assert_mentions(problems(&project), &["no variant \"Later\""]);
}

#[test]
fn the_town_has_rooms_at_every_time_of_day_and_lights_them_after_noon() {
    let Some(_) = adapter() else { return };
    let mut project = Project::default();
    project.scenes[0].set.set_model(Some(AssetPath::Builtin("town".into())));
    place_camera(&mut project, vec3(-3.0, 2.5, 0.0), vec3(-15.0, 3.0, -4.0), 40.0);
    let town = project.scenes[0].set.clone();
    let lit = Set::TIMES.map(|time| {
        project.scenes[0].set = town.at(time);
        let with_rooms = picture(&project, 0);
        let lamps = project.scenes[0].set.lamps;
        project.scenes[0].set.room_depth = 0.0;
        assert!(mean_difference(&with_rooms.pixels, &picture(&project, 0).pixels) > 0.1, "{time}");
        lamps > 0.0
    });
    assert_eq!(lit, [false, true, true]);
}
