//! A cut wall leaves no sign: the floor goes on, and things are kept or removed whole.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{AssetPath, Framing, Group, Project, ShotKind, ShotSize, Value};
use koma_core::frame::{Frame, ThingFate};
use koma_core::model::Bounds;

use super::scenery::{color_at, draw, first_frame};
use super::{cast, place_actor, place_camera};
use crate::support::blocks::{Block, blocks, project_in};
use crate::support::{Folder, adapter, mean_difference};

/// A room with no ceiling, whose south wall is at z = 2.
const ROOM: [Block; 2] = [("Floor", [-4.0, -0.2, -2.0], [4.0, 0.0, 2.0]), ("South", [-4.0, 0.0, 2.0], [4.0, 3.0, 2.2])];

/// Someone a metre west of the origin, seen from the south with the wall cut away and no sky.
fn through_the_wall(furniture: &[Block]) -> Frame {
    let folder = Folder::new();
    let mut project = project_in(&folder, &blocks(&[&ROOM, furniture].concat()));
    let actor = cast(&mut project, "builtin:hina".as_ref());
    place_actor(&mut project, actor, Vec3::X * -1.0);
    place_camera(&mut project, vec3(0.0, 1.5, 9.0), Vec3::Y * 0.7, 35.0);
    project.scenes[0].cuts[0].cutaway = true;
    let mut frame = first_frame(&project);
    frame.shot.backdrop.is_clear = true;
    frame
}

/// A full shot with a long lens, of someone who faces one of the tavern's walls.
fn in_the_tavern(position: Vec3, heading: f32) -> Frame {
    let mut project = Project::default();
    project.scenes[0].set.set_model(Some(AssetPath::Builtin("tavern".into())));
    let actor = cast(&mut project, "builtin:hina".as_ref());
    place_actor(&mut project, actor, position);
    let cut = &mut project.scenes[0].cuts[0];
    cut.set_value(&Group::Place(actor).track("rotation"), 0, Value::Vector(Vec3::Y * heading));
    cut.set_framing(&Framing {
        kind: ShotKind::Single,
        size: ShotSize::Full,
        subject: Some(actor),
        ..Framing::default()
    });
    cut.set_value(&Group::Camera.track("lens"), 0, Value::Number(85.0));
    cut.cutaway = true;
    first_frame(&project)
}

#[test]
fn the_floor_goes_on_from_a_cut_wall_to_the_camera() {
    let Some(_) = adapter() else { return };
    let frame = through_the_wall(&[]);
    let mut sliced = frame.clone();
    sliced.shot.fitted_cutaway = None;
    let [picture, bare] = [&frame, &sliced].map(draw);
    let floor = color_at(&frame, &picture, vec3(2.0, 0.0, 0.0));
    for point in [vec3(1.0, 0.0, 3.3), vec3(-1.5, 0.0, 3.8), vec3(0.0, 0.0, 4.8)] {
        assert_eq!(color_at(&frame, &picture, point), floor, "{point}");
        assert_ne!(color_at(&frame, &bare, point), floor, "{point}");
    }
}

#[test]
fn no_sky_shows_under_the_feet_at_any_of_the_taverns_walls() {
    let Some(_) = adapter() else { return };
    for (x, z, heading) in [(4.8, 4.5, 100.0), (-1.5, -5.1, 180.0), (-4.9, 4.3, -90.0), (2.0, 7.4, 0.0)] {
        let mut frame = in_the_tavern(vec3(x, 0.0, z), heading);
        assert!(frame.shot.cutaway.is_some(), "{x}, {z}");
        frame.shot.backdrop.is_clear = true;
        let picture = draw(&frame);
        let lowest_third = picture.pixels[picture.pixels.len() / 3 * 2..].as_chunks::<4>().0;
        assert_eq!(lowest_third.iter().filter(|[.., alpha]| *alpha < 128).count(), 0, "{x}, {z}");
    }
}

#[test]
fn a_thing_that_the_cut_passes_through_is_kept_or_removed_whole_and_never_kept_before_a_face() {
    // The cut is at z = 1.75.
    let table: [Block; 3] = [
        ("Top", [2.0, 0.7, 0.6], [3.0, 0.8, 1.95]),
        ("Near leg", [2.4, 0.0, 0.6], [2.6, 0.7, 0.7]),
        ("Far leg", [2.4, 0.0, 1.85], [2.6, 0.7, 1.95]),
    ];
    let shelf: [Block; 2] =
        [("Shelf", [-3.0, 1.2, 1.6], [-2.0, 1.3, 2.0]), ("Jar", [-2.6, 1.3, 1.6], [-2.4, 1.7, 1.7])];
    let cupboard: Block = ("Cupboard", [-1.2, 0.0, 0.9], [-0.5, 1.7, 1.9]);
    let frame = through_the_wall(&[&table[..], &shelf, &[cupboard]].concat());
    let fates: Vec<ThingFate> = frame.shot.cutaway_fit().unwrap().things.iter().map(|(_, fate)| *fate).collect();
    assert_eq!(fates, [[ThingFate::Kept; 3], [ThingFate::Removed; 3]].concat());

    let Some(_) = adapter() else { return };
    let picture = draw(&frame);
    assert!(mean_difference(&picture.pixels, &draw(&through_the_wall(&table)).pixels) < 0.01);
    let table_end = vec3(2.8, 0.75, 1.95);
    let empty = draw(&through_the_wall(&[]));
    assert_eq!(color_at(&frame, &picture, table_end), color_at(&frame, &empty, vec3(2.0, 0.0, 0.0)));
}

#[test]
fn the_barrel_and_the_sack_in_the_taverns_one_mesh_are_whole() {
    let frame = in_the_tavern(vec3(4.8, 0.0, 4.5), 100.0);
    let fitted = frame.shot.cutaway_fit().unwrap();
    let scenery = frame.shot.scenery.as_ref().unwrap();
    let part = &scenery.model.parts[0];
    let points = scenery.model.deform(part, &scenery.world, &scenery.weights);
    let mut sliced = 0;
    for (index, triangle) in (0..).step_by(3).zip(scenery.model.meshes[part.mesh].indices.as_chunks::<3>().0) {
        let corners = triangle.map(|corner| points[corner as usize]);
        let removed = corners.iter().filter(|corner| fitted.cutaway.depth(**corner) > 0.0).count();
        let bounds = Bounds::around(corners).unwrap();
        // The end walls, the ceiling and their timbers are the shell.
        let is_furniture = (0.05..2.5).contains(&bounds.max.y) && (-5.0..7.5).contains(&bounds.center().z);
        if is_furniture && (1..3).contains(&removed) {
            sliced += 1;
            assert!(fitted.things.iter().any(|(run, _)| run.part == 0 && run.indices.contains(&index)), "{bounds:?}");
        }
    }
    assert!(sliced > 50, "{sliced}");
}
