//! Imposters, and the crowds that are made of them.

use glam::{Vec2, Vec3, vec2, vec3};
use koma_authoring::prelude::*;
use koma_core::assets::FolderSource;
use koma_core::base::Progress;
use koma_core::document::{AssetPath, Crowd, CrowdShape, Project};
use koma_core::frame::{CrowdMember, Frame};
use koma_core::model::Image;
use koma_render::{FrameRenderer, wgpu};
use serde_json::json;

use super::{place_camera, problems};
use crate::callers_device::Game;
use crate::pictures::unlit;
use crate::support::gltf::Gltf;
use crate::support::{Folder, adapter, assert_mentions, frame_at, pixel, player};

fn crowd_of(models: &[AssetPath], tune: impl FnOnce(&mut Crowd)) -> Project {
    let mut project = Project::default();
    let mut crowd = Crowd {
        characters: models.iter().map(|model| project.import_character(model, "Someone")).collect(),
        ..Crowd::default()
    };
    crowd.imposters.tile = 24;
    crowd.imposters.cameras = 2;
    crowd.imposters.poses = 1;
    tune(&mut crowd);
    project.scenes[0].add_crowd("Crowd", crowd, Vec3::ZERO).unwrap();
    project
}

fn crowd_of_two(tune: impl FnOnce(&mut Crowd)) -> Project {
    crowd_of(&["hina", "ren"].map(|name| AssetPath::Builtin(name.into())), tune)
}

fn members(project: &Project) -> Vec<CrowdMember> {
    frame_at(&player(project), 0).shot.crowds[0].layout.members.clone()
}

/// One member: a diamond half a metre tall, whose clip takes it up a metre in a second.
fn diamond(folder: &Folder, tune: impl FnOnce(&mut Crowd)) -> Project {
    let mut file = Gltf::new();
    file.square(0.0, [0.0, 0.0, 1.0], unlit([1.0, 0.0, 0.0, 1.0]));
    file.root["materials"][0]["doubleSided"] = true.into();
    file.root["nodes"][0]["rotation"] = json!([0, 0, 0.38268, 0.92388]);
    file.root["nodes"][0]["scale"] = json!([0.18, 0.18, 1]);
    file.animate(0, "translation", "VEC3", &[&[0.0, 1.0, 0.0], &[0.0, 2.0, 0.0]]);
    file.root["animations"][0]["name"] = "rise".into();
    crowd_of(&[AssetPath::File(folder.write("diamond.gltf", file.bytes()))], |crowd| {
        crowd.count = 1;
        crowd.width = 0.1;
        crowd.depth = 0.1;
        crowd.most_models = 0;
        crowd.motions = vec!["rise".into()];
        crowd.tints = 0.0;
        crowd.spread = 0.0;
        crowd.stagger = 0.0;
        tune(crowd);
    })
}

/// Bakes an atlas in which each tile is a plain red, 16 brighter than the one before.
fn number_the_tiles(frame: &Frame) {
    let imposter = &frame.shot.crowds[0].imposters[0];
    let side = imposter.settings().tile.unsigned_abs();
    let tile = |index: usize| {
        let pixels = [index as u8 * 16, 0, 0, 255].repeat((side * side) as usize);
        Image { width: side, height: side, pixels }
    };
    imposter.assemble_atlas((0..imposter.tile_count()).map(tile).collect());
}

/// The number of the tile that the only member shows from a bearing, counted from the way that it faces.
fn tile_seen(project: &mut Project, degrees: f32, frame: i64) -> u8 {
    let member = members(project)[0];
    let middle = member.position + Vec3::Y * 1.1;
    let direction = Vec2::from_angle(member.heading + degrees.to_radians());
    place_camera(project, middle + vec3(direction.y, 0.0, direction.x) * 10.0, middle, 400.0);
    project.scenes[0].cuts[0].length = 200;
    let mut frame = frame_at(&player(project), frame);
    frame.shot.lighting.color = Vec3::ONE;
    frame.shot.lighting.sky = Vec3::ZERO;
    frame.shot.lighting.ground = Vec3::ZERO;
    number_the_tiles(&frame);
    (pixel(&adapter().unwrap().draw(&frame, [32, 18]), 16, 9)[0] + 8) / 16
}

#[test]
fn a_card_shows_the_nearest_of_eight_views() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut project = diamond(&folder, |crowd| crowd.imposters.cameras = 8);
    assert_eq!([22.0, 23.0, 359.0, 180.0, 337.0].map(|degrees| tile_seen(&mut project, degrees, 0)), [0, 1, 0, 4, 7]);
}

#[test]
fn a_cycle_runs_at_its_speed_and_recurs_at_its_tempo() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut project = diamond(&folder, |crowd| {
        (crowd.imposters.cameras, crowd.imposters.poses, crowd.speed, crowd.tempo) = (1, 4, 0.5, 3.0)
    });
    assert_eq!([3, 15, 27, 47, 60, 75, 87].map(|frame| tile_seen(&mut project, 0.0, frame)), [0, 1, 2, 3, 0, 0, 1]);
}

#[test]
fn an_atlas_has_a_tile_for_each_pose_with_colour_under_its_edge_and_a_polygon_that_hugs_it() {
    let Some(adapter) = adapter() else { return };
    let folder = Folder::new();
    let project = diamond(&folder, |crowd| {
        crowd.imposters.tile = 96;
        crowd.imposters.poses = 2;
        crowd.imposters.pitch = 0.0;
    });
    let troupe = frame_at(&player(&project), 0).shot.crowds[0].imposters[0].clone();
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(adapter.with(|renderer| renderer.atlas(&troupe, &cancelled).is_err()) && troupe.atlas().is_none());
    let atlas = adapter.with(|renderer| renderer.atlas(&troupe, &Progress::default()).cloned()).unwrap();
    assert_eq!((atlas.image.width, atlas.image.height, atlas.polygons.len()), (192, 192, 4));
    let texel = |x: u32, y: u32| *atlas.image.pixels[(y * 192 + x) as usize * 4..].first_chunk::<4>().unwrap();
    let mut heights = Vec::new();
    for pose in 0..2 {
        let places = (0..96 * 96).map(|index| (index % 96, index / 96));
        let solid: Vec<_> = places.filter(|&(x, y)| texel(x, y + 96 * pose)[3] > 0).collect();
        let polygon = atlas.polygons[2 * pose as usize].map(|corner| corner * 96.0);
        let sides = || (0..8).map(|side| (polygon[side], polygon[(side + 1) % 8]));
        for &(x, y) in &solid {
            assert!(sides().all(|(from, to)| (to - from).perp_dot(vec2(x as f32, y as f32) + 0.5 - from) > -0.01));
            let [red, green, ..] = texel((x + 3).min(95), y + 96 * pose);
            assert!(red > 200 && green < 40, "{red}, {green} beside {x}, {y}");
        }
        // A diamond fills half of its box.
        let area: f32 = sides().map(|(from, to)| from.perp_dot(to) / 2.0).sum();
        assert!(area < 1.25 * solid.len() as f32, "{area} for {}", solid.len());
        let (_, top) = solid[0];
        heights.push(top as f32 * atlas.metres / 96.0);
    }
    assert!((heights[0] - heights[1] - 0.5).abs() < 0.03, "{heights:?}");
}

#[test]
fn the_command_writes_an_atlas_its_cards_and_their_description() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let options = "--cameras 3 --poses 2 --tile 32 --pitch 25 --distance 5 --position 0,-0.2,0";
    folder.koma(&format!("bake imposter builtin:mio --motion builtin:wave {options} -o @")).ok();
    let [atlas, cards, description] = <[String; 3]>::try_from(folder.names("")).unwrap().map(|name| folder.join(&name));
    assert_eq!(image::image_dimensions(atlas).unwrap(), (96, 64));
    assert_eq!(
        koma_core::formats::read_model(&FolderSource, &cards, &Progress::default()).unwrap().triangle_count(),
        6 * 6
    );
    assert_mentions(std::fs::read_to_string(description).unwrap(), &["version: 1", "views: 3", "pitch: 25"]);
}

#[test]
fn an_area_and_a_stand_are_filled_with_members_who_all_differ() {
    let area = members(&crowd_of_two(|crowd| {
        crowd.count = 300;
        crowd.round = true;
        crowd.clearing = 2.0;
        crowd.tempo = 9.0;
    }));
    assert_eq!(area.len(), 300);
    assert!(
        area.iter()
            .all(|member| member.position.length() >= 2.0 && (member.position / vec3(8.0, 1.0, 4.0)).length() < 1.0)
    );
    let kinds: [fn(&CrowdMember) -> f32; 4] =
        [|member| member.tint.x, |member| member.cycle, |member| member.period, |member| member.start];
    for kind in kinds {
        assert!(area.iter().map(|member| kind(member).to_bits()).collect::<std::collections::HashSet<_>>().len() > 290);
    }
    assert_ne!(members(&crowd_of_two(|_| {})), members(&crowd_of_two(|crowd| crowd.seed = 2)));

    let stand = members(&crowd_of_two(|crowd| {
        (crowd.shape, crowd.count, crowd.depth, crowd.rise) = (CrowdShape::Stand, 40, 3.2, 0.5)
    }));
    for row in 1..=4 {
        let is_in_it = |member: &&CrowdMember| {
            member.position.y == 0.5 * row as f32 && (member.position.z - (2.0 - 0.8 * row as f32)).abs() < 0.11
        };
        assert_eq!(stand.iter().filter(is_in_it).count(), 10);
    }
}

#[test]
fn a_member_is_a_full_model_a_reduced_one_a_vertex_animation_or_an_imposter_by_its_distance() {
    let folder = Folder::new();
    let form = |metres: f32, lens: f32| {
        let mut project = diamond(&folder, |crowd| crowd.most_models = 1);
        place_camera(&mut project, Vec3::Z * metres, Vec3::ZERO, lens);
        let shots: Vec<_> = (0..3).map(|frame| frame_at(&player(&project), frame).shot).collect();
        let heights: Vec<f32> =
            shots.iter().flat_map(|shot| &shot.extras).map(|figure| figure.points()[0].position.y).collect();
        match shots[0].extras.first() {
            None => "imposter",
            Some(_) if shots[0].crowds[0].min_distance < metres => "both",
            Some(figure) if figure.baked.is_some() => "baked",
            Some(_) if heights[0] == heights[2] => "reduced",
            Some(_) => "full",
        }
    };
    assert_eq!([2.0, 4.0, 8.0, 12.0].map(|metres| form(metres, 45.0)), ["full", "reduced", "baked", "imposter"]);
    assert_eq!(form(12.0, 90.0), "baked");
}

/// What one frame of a crowd allocates, and how it looks.
struct Cost {
    evaluating_bytes: u64,
    drawing_bytes: u64,
    picture: Image,
}

#[test]
fn ten_thousand_imposters_take_a_draw_call_for_each_atlas_and_no_work_for_each_member() {
    let Some(adapter) = adapter() else { return };
    let cost = |count: i32| {
        let mut project = crowd_of_two(|crowd| {
            crowd.count = count;
            crowd.width = 100.0;
            crowd.depth = 100.0;
        });
        place_camera(&mut project, vec3(0.0, 30.0, 110.0), Vec3::ZERO, 45.0);
        let player = player(&project);
        let earlier = frame_at(&player, 0);
        let mut later = None;
        let evaluating = allocation_counter::measure(|| later = Some(frame_at(&player, 1)));
        let later = later.unwrap();
        // The members are one list, which stays on the adapter from frame to frame.
        assert!(later.shot.extras.is_empty() && later.shot.crowds[0].layout == earlier.shot.crowds[0].layout);
        adapter.with(|renderer| {
            let picture = renderer.render(&earlier, [96, 54]).unwrap();
            let drawing = allocation_counter::measure(|| _ = renderer.render(&later, [96, 54]));
            assert_eq!(renderer.imposter_draws(), 2);
            Cost { evaluating_bytes: evaluating.bytes_total, drawing_bytes: drawing.bytes_total, picture }
        })
    };
    let few = cost(10);
    let many = cost(10_000);
    assert_eq!(few.evaluating_bytes, many.evaluating_bytes);
    assert!(many.drawing_bytes < few.drawing_bytes + 10_000, "{} and {} bytes", few.drawing_bytes, many.drawing_bytes);
    assert!(crate::support::mean_difference(&few.picture.pixels, &many.picture.pixels) > 5.0);
}

#[test]
fn a_crowd_that_cannot_be_drawn_says_why() {
    let project = crowd_of_two(|crowd| {
        (crowd.motions, crowd.imposters.cameras, crowd.imposters.tile) = (vec!["polka".into()], 64, 2048)
    });
    assert_mentions(problems(&project), &["Crowd: there is no motion \"polka\"", "131072x2048", "lower the tile size"]);
    assert_mentions(problems(&crowd_of(&[], |_| {})), &["it has no characters"]);
    if let Some(adapter) = adapter() {
        adapter.draw(&frame_at(&player(&project), 0), [32, 18]);
    }
}

#[test]
fn on_the_callers_device_an_atlas_is_baked_in_steps_and_never_by_a_frame() {
    let Some(adapter) = adapter() else { return };
    let folder = Folder::new();
    let project = diamond(&folder, |crowd| crowd.imposters.cameras = 12);
    let frame = frame_at(&player(&project), 0);
    let imposter = &frame.shot.crowds[0].imposters[0];
    let mut game = Game::new(FrameRenderer::OPTIONAL_FEATURES);
    let imposter_draws = |game: &mut Game| game.draw(&frame, wgpu::TextureFormat::Rgba8Unorm).1.imposter_draws();
    assert_eq!((imposter_draws(&mut game), imposter.atlas()), (0, None));

    let mut steps = 0;
    while !game.renderer.bake_atlases(&frame).unwrap() {
        game.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        steps += 1;
        assert!(steps <= imposter.tile_count(), "the bake never ends");
    }
    assert!(steps > 2 && imposter_draws(&mut game) == 1, "{steps}");

    let again = frame_at(&player(&project), 0);
    assert!(again.shot.crowds[0].imposters[0].atlas().is_none());
    adapter.draw(&again, [32, 18]);
    assert!(again.shot.crowds[0].imposters[0].atlas() == imposter.atlas());
}
