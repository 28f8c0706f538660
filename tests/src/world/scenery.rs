//! How scenery is drawn: cut away, shadowed by the cast, and sheltered from the clouds.

use glam::{Vec3, vec3};
use koma_core::base::color::Color;
use koma_core::document::{EffectCue, Group, Project, SetNode, Value};
use koma_core::frame::{Cutaway, Frame, ShadowReach};
use koma_core::model::Image;

use super::{cast, effect, place_actor, place_camera};
use crate::support::blocks::{Block, blocks, project_in};
use crate::support::{Folder, adapter, frame_at, mean_difference, pixel, player};

const SIZE: [u32; 2] = [320, 180];
const FLOOR: Block = ("Floor", [-12.0, -0.2, -12.0], [12.0, 0.0, 12.0]);

pub(super) fn first_frame(project: &Project) -> Frame {
    frame_at(&player(project), 0)
}

pub(super) fn draw(frame: &Frame) -> Image {
    adapter().unwrap().draw(frame, SIZE)
}

/// The colour that a point of the world has in a frame's picture.
pub(super) fn color_at(frame: &Frame, picture: &Image, point: Vec3) -> [u8; 3] {
    let place = frame.shot.view.project(point, 16.0 / 9.0).unwrap();
    assert!(place.abs().max_element() < 1.0, "{point} is out of the picture");
    pixel(picture, (160.0 + place.x * 160.0) as u32, (90.0 - place.y * 90.0) as u32)
}

/// Which of some points a frame's shadows darken.
fn shadowed<const N: usize>(frame: &Frame, points: [Vec3; N]) -> [bool; N] {
    let mut shadowless = frame.clone();
    shadowless.shot.lighting.shadow = 0.0;
    let pictures = [frame, &shadowless].map(draw);
    points.map(|point| {
        color_at(frame, &pictures[0], point)[0].saturating_add(8) < color_at(frame, &pictures[1], point)[0]
    })
}

/// Stands a barrel somewhere, under a light that throws its shadow 0.6 m along +X.
fn stand_barrel(project: &mut Project, position: Vec3) {
    let barrel = cast(project, "builtin:barrel".as_ref());
    place_actor(project, barrel, position);
    for (name, value) in [("heading", -90.0), ("elevation", 10.0), ("shadow", 1.0)] {
        project.scenes[0].cuts[0].set_value(&Group::Light.track(name), 0, Value::Number(value));
    }
}

#[test]
fn a_cutaway_takes_the_scenery_beyond_it_and_leaves_the_floor_and_the_cast() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut project = project_in(&folder, &blocks(&[FLOOR, ("Wall", [-9.0, 0.0, 2.0], [9.0, 4.0, 2.2])]));
    stand_barrel(&mut project, Vec3::ZERO);
    stand_barrel(&mut project, vec3(1.0, 0.0, 3.0));
    place_camera(&mut project, vec3(0.0, 2.0, 8.0), Vec3::Y * 0.5, 35.0);
    let whole = first_frame(&project);
    let mut cut = whole.clone();
    cut.shot.cutaway = Some(Cutaway { point: Vec3::Z * 1.5, normal: Vec3::Z, floor: 0.02 });
    project.scenes[0].set.layout.nodes.insert("Wall".into(), SetNode { hidden: true, ..SetNode::default() });
    let without_wall = draw(&first_frame(&project));
    assert!(mean_difference(&draw(&cut).pixels, &without_wall.pixels) < 0.1);
    assert!(mean_difference(&draw(&whole).pixels, &without_wall.pixels) > 3.0);

    // From above, as a plan is drawn, the wall is left up to the plane.
    cut.shot.cutaway = Some(Cutaway { point: Vec3::Y * 1.5, normal: Vec3::Y, floor: f32::MIN });
    let low_wall = draw(&cut);
    assert_eq!(color_at(&cut, &low_wall, vec3(0.0, 2.3, 2.2)), color_at(&cut, &without_wall, vec3(0.0, 2.3, 2.2)));
    assert_eq!(color_at(&cut, &low_wall, vec3(0.0, 1.0, 2.2)), color_at(&cut, &draw(&whole), vec3(0.0, 1.0, 2.2)));
}

#[test]
fn a_shadow_falls_on_its_own_storey_at_any_height_and_on_no_other() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let heights = [-5.0, -2.5, 0.0, 2.5];
    let storeys = heights.map(|height| ("Storey", [-6.0, height - 0.1, -1.0], [6.0, height, 1.0]));
    for (storey, height) in heights.into_iter().enumerate().skip(1) {
        let mut project = project_in(&folder, &blocks(&storeys));
        stand_barrel(&mut project, Vec3::Y * height);
        for (seen_storey, seen) in heights.into_iter().enumerate() {
            // Where the light that passes the barrel's top meets this floor.
            let point = vec3(0.55 + 0.788 * (height - seen), seen, 0.0);
            place_camera(&mut project, point + vec3(0.5, 1.8, 3.0), point, 35.0);
            assert_eq!(shadowed(&first_frame(&project), [point]), [seen_storey == storey], "{height} m on {seen} m");
        }
    }
}

#[test]
fn a_shadow_follows_steps_down_to_the_plain_ground_and_does_not_hang_in_the_air() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let steps = [("Top", [-2.0, 0.0, -2.0], [0.45, 0.4, 2.0]), ("Step", [0.45, 0.0, -2.0], [0.8, 0.2, 2.0])];
    let mut project = project_in(&folder, &blocks(&steps));
    project.scenes[0].set.ground_shown = true;
    stand_barrel(&mut project, Vec3::Y * 0.4);
    place_camera(&mut project, vec3(3.0, 3.0, 2.0), Vec3::X * 0.5, 50.0);
    let points = [vec3(0.39, 0.4, 0.0), vec3(0.65, 0.2, 0.0), vec3(0.95, 0.0, 0.0), vec3(0.65, 0.2, 0.7)];
    assert_eq!(shadowed(&first_frame(&project), points), [true, true, true, false]);

    let ledge = [("Ledge", [-2.0, -0.1, -2.0], [0.45, 0.0, 2.0]), ("Pit", [-9.0, -4.1, -9.0], [9.0, -4.0, 9.0])];
    let mut project = project_in(&folder, &blocks(&ledge));
    stand_barrel(&mut project, Vec3::ZERO);
    place_camera(&mut project, vec3(3.0, 3.0, 2.0), Vec3::X * 0.5, 50.0);
    let points = [vec3(0.39, 0.0, 0.0), vec3(0.7, 0.0, 0.0)];
    assert_eq!(shadowed(&first_frame(&project), points), [true, false]);
    // A set that is only a picture has its endless floor.
    project.scenes[0].solid = false;
    assert_eq!(shadowed(&first_frame(&project), points), [true, true]);
}

#[test]
fn a_level_floor_at_zero_keeps_the_quick_way_of_drawing_shadows() {
    let folder = Folder::new();
    let mut project = project_in(&folder, &blocks(&[FLOOR]));
    stand_barrel(&mut project, Vec3::ZERO);
    assert_eq!(first_frame(&project).shot.figures[0].shadow_reach, ShadowReach::LEVEL);
    project.scenes[0].set.layout.position.y = 0.2;
    let ShadowReach { bottom, top } = first_frame(&project).shot.figures[0].shadow_reach;
    assert!((0.1..0.2).contains(&bottom) && (0.2..0.3).contains(&top), "{bottom} to {top}");
}

#[test]
fn cloud_shadows_fall_in_a_yard_and_not_in_its_house_wherever_the_set_stands() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let house = [
        FLOOR,
        ("Roof", [-5.0, 3.0, -4.0], [0.0, 3.2, 2.0]),
        ("Wall", [-5.0, 0.0, -4.0], [5.0, 3.0, -3.8]),
        ("Dome", [-60.0, 40.0, -60.0], [60.0, 40.1, 60.0]),
        ("Outer dome", [-60.0, 70.0, -60.0], [60.0, 70.1, 60.0]),
        ("LowClouds.001", [-60.0, 9.0, -60.0], [60.0, 9.1, 60.0]),
    ];
    let mut project = project_in(&folder, &blocks(&house));
    let set = &mut project.scenes[0].set;
    set.cloud_shadows = 1.0;
    set.cloud_shadow_color = Color::hex(0xff0000);
    // The floor and the wall indoors, and then outdoors.
    let points = [vec3(-2.5, 0.0, -1.0), vec3(-2.5, 1.5, -3.8), vec3(2.5, 0.0, -1.0), vec3(2.5, 1.5, -3.8)];
    let clouded = |project: &mut Project, cutaway: Option<Cutaway>| {
        let to_world = project.scenes[0].set.layout.to_affine();
        let [eye, target] = [vec3(0.0, 2.5, 8.0), Vec3::Y].map(|point| to_world.transform_point3(point));
        place_camera(project, eye, target, 30.0);
        let mut frame = first_frame(project);
        frame.shot.cutaway = cutaway;
        let picture = draw(&frame);
        points.map(|point| color_at(&frame, &picture, to_world.transform_point3(point))[1] < 100)
    };
    assert_eq!(clouded(&mut project, None), [false, false, true, true]);
    let roofless = Cutaway { point: Vec3::Y * 2.8, normal: Vec3::Y, floor: 0.0 };
    assert_eq!(clouded(&mut project, Some(roofless)), [false, false, true, true]);

    let layout = &mut *project.scenes[0].set.layout;
    layout.position = vec3(300.0, -20.0, 40.0);
    layout.rotation.y = 130.0;
    layout.scale = 1.5;
    assert_eq!(clouded(&mut project, None), [false, false, true, true]);

    project.scenes[0].solid = false;
    assert_eq!(clouded(&mut project, None), [true; 4]);
    project.scenes[0].solid = true;
    project.scenes[0].set.layout.nodes.insert("Roof".into(), SetNode { hidden: true, ..SetNode::default() });
    assert_eq!(clouded(&mut project, None), [true; 4]);
}

#[test]
fn particles_land_on_the_floor_that_their_effect_is_over() {
    let folder = Folder::new();
    let landing_height = |floor: f32, is_solid: bool| {
        let mut project = project_in(&folder, &blocks(&[("Floor", [-5.0, floor - 0.1, -5.0], [5.0, floor, 5.0])]));
        let drop = "life: 1.5, variety: 0.0, gravity: 10.0, velocity: (0, 0, 0), on_hit: \"Puddle\"";
        for (name, part) in [("Drop", drop), ("Puddle", "life: 5.0, velocity: (0, 0, 0)")] {
            project.effects.push(effect(&folder, name, part).into());
        }
        project.scenes[0].solid = is_solid;
        let cue = EffectCue { effect: "Drop".into(), position: Vec3::Y * (floor + 1.0), ..EffectCue::default() };
        project.scenes[0].cuts[0].effects.push(cue);
        let shot = frame_at(&player(&project), 40).shot;
        shot.particles[0].particles[0].rows[1].w + shot.view.eye.y
    };
    for floor in [3.0, -4.0] {
        assert!((landing_height(floor, true) - floor).abs() < 0.02, "{floor}");
    }
    assert!(landing_height(3.0, false).abs() < 0.02);
}
