//! Koma's character look, held against values worked out here.

use glam::{Affine3A, Quat, Vec3};
use koma_authoring::prelude::*;
use koma_core::animation::Sample;
use koma_core::assets::Library;
use koma_core::base::Loaded;
use koma_core::base::color::{Color, decode_srgb};
use koma_core::camera;
use koma_core::document::{AssetPath, Blend, Character, Look, Project, Role, ShotSize, presets};
use koma_core::frame::{Figure, Frame, StyleTemplate};
use koma_core::model::{Image, Model};
use serde_json::{Value, json};

use crate::corpus::{files_under, read};
use crate::pictures::{assert_light, square, stage, unlit};
use crate::support::gltf::{Gltf, png};
use crate::support::{Folder, adapter, mean_difference, pixel, shared};

const FRONT: [f32; 3] = [0.0, 0.0, 1.0];
const SIZE: [u32; 2] = [64, 64];
const MIDDLE: [u32; 2] = [32, 32];
const WHITE: [f32; 4] = [1.0; 4];

/// A project with one character, and the weights of their looks.
struct LookFixture {
    project: Project,
    weights: Vec<(String, f32)>,
    folder: Folder,
}

impl LookFixture {
    /// A character with no rim light and no outline, which would hide what most tests measure.
    fn bare() -> Self {
        let mut fixture = Self::usual();
        fixture.character().shading.rim = 0.0;
        fixture.character().shading.outline = 0.0;
        fixture
    }

    fn usual() -> Self {
        let mut project = Project::default();
        project.characters.push(Character::default());
        Self { project, weights: Vec::new(), folder: Folder::new() }
    }

    fn character(&mut self) -> &mut Character {
        &mut self.project.characters[0]
    }

    fn picture(&self, name: &str, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Option<AssetPath> {
        Some(AssetPath::File(self.folder.write(name, png(side, side, texel))))
    }

    fn styled_figure(&self, model: &Loaded<Model>, placement: Affine3A) -> Figure {
        let mut figure = Figure::new(model, Sample::rest(model), placement);
        let character = &self.project.characters[0];
        let stylist = StyleTemplate::new(&self.project, character, model, &Library::load(&self.project));
        figure.style = stylist.style(&character.shading, &self.weights.iter().cloned().collect());
        figure
    }

    fn stage(&self, file: &Gltf) -> Frame {
        stage(self.styled_figure(&file.model(), Affine3A::IDENTITY))
    }

    fn close_up(&self, model: &Loaded<Model>, degrees: f32) -> Frame {
        let figure = self.styled_figure(model, Affine3A::from_rotation_y(degrees.to_radians()));
        let camera = camera::frame_figure(&figure, ShotSize::CloseUp, Vec3::Z, 1.0);
        Frame::portrait(figure, &camera, 0.0)
    }
}

fn named(name: &str, color: [f32; 4]) -> Value {
    let mut material = unlit(color);
    material["name"] = name.into();
    material
}

/// A cube two metres across, with a normal of its own for each side.
fn cube() -> Gltf {
    let mut file = square(FRONT, unlit(WHITE));
    let sides = [0.0, 90.0, 180.0, 270.0].map(|degrees: f32| Quat::from_rotation_y(degrees.to_radians()));
    let mut positions = Vec::new();
    let mut normals = Vec::new();
    for side in sides.into_iter().chain([90.0, 270.0].map(|degrees: f32| Quat::from_rotation_x(degrees.to_radians()))) {
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            positions.extend((side * Vec3::new(x, y, 1.0)).round().to_array());
            normals.extend((side * Vec3::Z).to_array());
        }
    }
    *file.primitive() = json!({"material": 0, "attributes": {"POSITION": file.floats(&positions, "VEC3"), "NORMAL": file.floats(&normals, "VEC3")}});
    file
}

fn with_vertex_alpha(mut file: Gltf, alpha: f32) -> Gltf {
    let count = file.root["accessors"]
        [file.root["meshes"][0]["primitives"][0]["attributes"]["POSITION"].as_u64().unwrap() as usize]["count"]
        .as_u64()
        .unwrap();
    file.primitive()["attributes"]["COLOR_0"] =
        file.floats(&[1.0, 1.0, 1.0, alpha].repeat(count as usize), "VEC4").into();
    file
}

fn differing(a: &Image, b: &Image) -> usize {
    a.pixels
        .chunks(4)
        .zip(b.pixels.chunks(4))
        .filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8))
        .count()
}

#[test]
fn vertex_alpha_draws_the_matcaps_coordinate_to_its_middle() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    fixture.project.matcap.picture = fixture.picture("uv.png", 256, |x, y| [x as u8, 255 - y as u8, 0, 255]);
    for (normal, alpha, [u, v]) in [
        ([0.6, 0.0, 0.8], 1.0, [0.8, 0.5]),
        ([0.6, 0.0, 0.8], 0.5, [0.65, 0.5]),
        ([0.6, 0.0, 0.8], 0.0, [0.5, 0.5]),
        ([0.0, 0.6, 0.8], 1.0, [0.5, 0.8]),
    ] {
        let picture = adapter.draw(&fixture.stage(&with_vertex_alpha(square(normal, unlit(WHITE)), alpha)), SIZE);
        assert_light(&picture, MIDDLE, [u, v, 0.0].map(decode_srgb));
    }
}

#[test]
fn tones_change_at_their_edges_take_the_scene_lights_colour_and_follow_a_cheat() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    let matcap = &mut fixture.project.matcap;
    matcap.angle = 0.0;
    matcap.tilt = 90.0;
    matcap.shade_edge = 0.2;
    matcap.deep_edge = -0.4;
    matcap.lit = Color::hex(0xff0000);
    matcap.shade = Color::hex(0x00ff00);
    matcap.deep = Color::hex(0x0000ff);
    let check = |fixture: &LookFixture, x: f32, light: [f32; 3]| {
        let mut frame = fixture.stage(&square([x, 0.0, (1.0 - x * x).sqrt()], unlit(WHITE)));
        // The scene light's direction must not matter.
        frame.shot.lighting.color = Vec3::new(0.5, 1.0, 0.25);
        frame.shot.lighting.direction = Vec3::NEG_Z;
        assert_light(&adapter.draw(&frame, SIZE), MIDDLE, light);
    };
    for (x, light) in
        [(0.25, [0.5, 0.0, 0.0]), (0.15, [0.0, 1.0, 0.0]), (-0.35, [0.0, 1.0, 0.0]), (-0.45, [0.0, 0.0, 0.25])]
    {
        check(&fixture, x, light);
    }
    fixture.character().shading.light_turn = 180.0;
    check(&fixture, -0.45, [0.5, 0.0, 0.0]);
    fixture.character().shading.light_tilt = 40.0;
    fixture.character().shading.tint = Color::hex(0x808080);
    check(&fixture, -0.45, [0.0, decode_srgb(128.0 / 255.0), 0.0]);
}

#[test]
fn turning_character_and_camera_together_gives_the_same_pixels() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::usual();
    let model = Library::default().model(&AssetPath::Builtin("hina".into())).unwrap();
    let turned_by = |fixture: &LookFixture, degrees: f32| {
        let mut frame = fixture.close_up(&model, 0.0);
        let turn = Quat::from_rotation_y(degrees.to_radians());
        frame.shot.figures[0] = fixture.styled_figure(&model, Affine3A::from_quat(turn));
        frame.shot.view.eye = turn * frame.shot.view.eye;
        frame.shot.view.rotation = turn * frame.shot.view.rotation;
        adapter.draw(&frame, [128, 128])
    };
    // A few samples on edges may round the other way.
    assert!(differing(&turned_by(&fixture, 0.0), &turned_by(&fixture, 130.0)) < 12);
    fixture.character().shading.koma_look = false;
    assert!(differing(&turned_by(&fixture, 0.0), &turned_by(&fixture, 130.0)) > 1000);
}

#[test]
fn a_cartoon_map_forces_shade_masks_the_highlight_and_draws_lines_and_white_changes_nothing() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    let matcap = &mut fixture.project.matcap;
    matcap.tilt = 0.0;
    matcap.shade = Color::hex(0xff0000);
    matcap.highlight_size = 1.0;
    matcap.highlight = 0.5;
    let mut with_map = |name: &str, texel: Option<[u8; 4]>| {
        let map = texel.and_then(|texel| fixture.picture("map.png", 2, |_, _| texel));
        let material = fixture.character().materials.entry(name.into()).or_default();
        material.cartoon_map = map;
        material.own_ink = true;
        material.ink = Color::hex(0x0000ff);
        adapter.draw(&fixture.stage(&square(FRONT, named(name, [0.24, 0.24, 0.24, 1.0]))), SIZE)
    };
    let shining = with_map("Hair", None);
    assert_light(&shining, MIDDLE, [0.24 + 0.5 * 0.5; 3]);
    assert_light(&with_map("Hair", Some([0, 255, 255, 255])), MIDDLE, [0.24, 0.0, 0.0]);
    assert_light(&with_map("Hair", Some([255, 0, 255, 255])), MIDDLE, [0.24; 3]);
    assert_light(&with_map("Hair", Some([255, 255, 0, 255])), MIDDLE, [0.0, 0.0, 1.0]);
    for name in ["Hair", "Coat"] {
        assert!(with_map(name, Some([255; 4])) == with_map(name, None), "{name}");
    }
}

#[test]
fn an_outline_is_a_share_of_the_pictures_height_for_any_lens_and_scales_with_vertex_alpha() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    fixture.project.matcap.lit = Color::hex(0);
    fixture.project.matcap.shade = Color::hex(0);
    let material = fixture.character().materials.entry("#0".into()).or_default();
    material.own_ink = true;
    material.ink = Color::WHITE;
    // Turned by an eighth, a cube's left edge points straight out of its silhouette. Rolled a little, the edge
    // crosses the samples at every offset, so that the mean over rows is exact.
    let placement = Affine3A::from_rotation_z(0.03)
        * Affine3A::from_rotation_y(45_f32.to_radians())
        * Affine3A::from_scale(Vec3::new(0.02, 1.0, 0.02));
    let mut width = |fraction: f32, lens: f32, alpha: f32| {
        fixture.character().shading.outline = fraction;
        let mut file = with_vertex_alpha(cube(), alpha);
        // Without its ends the cube is a tube, whose welded normals are level.
        for accessor in file.root["accessors"].as_array_mut().unwrap()[3..].iter_mut() {
            accessor["count"] = 24.into();
        }
        let mut frame = stage(fixture.styled_figure(&file.model(), placement));
        frame.shot.view.lens = lens;
        frame.shot.view.eye.z = lens / 18.0;
        let picture = adapter.draw(&frame, [160, 1080]);
        let ink: f32 = (340..740)
            .flat_map(|y| (0..160).map(move |x| (x, y)))
            .map(|(x, y)| decode_srgb(f32::from(pixel(&picture, x, y)[0]) / 255.0).sqrt())
            .sum();
        ink / 400.0 / 2.0
    };
    for (fraction, lens, alpha, pixels) in [
        (0.002, 24.0, 1.0, 2.16),
        (0.002, 200.0, 1.0, 2.16),
        (0.004, 50.0, 0.5, 2.16),
        (0.0, 50.0, 1.0, 0.0),
        (0.002, 50.0, 0.0, 0.0),
    ] {
        let seen = width(fraction, lens, alpha);
        assert!((seen - pixels).abs() < 0.06, "{fraction} at {lens} mm and an alpha of {alpha} is {seen} pixels");
    }
}

#[test]
fn an_outline_does_not_tear_at_hard_edges() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    fixture.character().shading.outline = 0.02;
    let mut frame =
        stage(fixture.styled_figure(&cube().model(), Affine3A::from_rotation_x(0.6) * Affine3A::from_rotation_y(0.7)));
    frame.shot.backdrop.sky = Vec3::X;
    frame.shot.backdrop.horizon = Vec3::X;
    frame.shot.backdrop.haze = frame.shot.backdrop.horizon;
    let picture = adapter.draw(&frame, [256, 256]);
    let is_sky = |x: u32, y: u32| pixel(&picture, x, y) == [255, 0, 0];
    let cube: Vec<(u32, u32)> =
        (2..254).flat_map(|x| (2..254).map(move |y| (x, y))).filter(|&(x, y)| pixel(&picture, x, y)[1] > 150).collect();
    let touches_sky =
        |&&(x, y): &&(u32, u32)| is_sky(x - 2, y) || is_sky(x + 2, y) || is_sky(x, y - 2) || is_sky(x, y + 2);
    assert!(cube.len() > 10_000);
    assert_eq!(cube.iter().find(touches_sky), None);
}

#[test]
fn rim_light_falls_on_the_edge_that_is_turned_from_the_light() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    fixture.project.matcap.angle = 0.0;
    let mut brightness = |x: f32, rim: f32| {
        fixture.character().shading.rim = rim;
        pixel(
            &adapter.draw(&fixture.stage(&square([x, 0.0, (1.0 - x * x).sqrt()], unlit([0.2, 0.2, 0.2, 1.0]))), SIZE),
            32,
            32,
        )[1]
    };
    assert_eq!([-0.98, -0.8, 0.98].map(|x| brightness(x, 1.0) > brightness(x, 0.0)), [true, false, false]);
}

#[test]
fn a_brow_shows_through_its_own_hair_and_through_nothing_else() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    fixture.project.matcap.tilt = 0.0;
    fixture.project.matcap.highlight = 0.0;
    fixture.character().shading.brows = 0.5;
    let red = [1.0, 0.0, 0.0, 1.0];
    let green = [0.0, 1.0, 0.0, 1.0];
    let blue = [0.0, 0.0, 1.0, 1.0];
    let layers = |layers: &[(&str, f32, [f32; 4])]| {
        let mut file = Gltf::new();
        for &(name, z, color) in layers.iter() {
            file.square(z, FRONT, named(name, color));
        }
        file.model()
    };
    let seen = |fixture: &LookFixture, models: &[Loaded<Model>]| {
        let mut frame = stage(fixture.styled_figure(&models[0], Affine3A::IDENTITY));
        frame.shot.figures.extend(models[1..].iter().map(|model| fixture.styled_figure(model, Affine3A::IDENTITY)));
        adapter.draw(&frame, SIZE)
    };
    let brow = ("眉", 0.0, red);
    let hair = ("前髪", 0.2, blue);
    let through = [0.25, 0.0, 0.25];
    assert_light(&seen(&fixture, &[layers(&[hair, brow])]), MIDDLE, through);
    // A wall, a stranger's hair, a hand in front, and a hand under the fringe.
    for others in [layers(&[("Wall", 1.0, green)]), layers(&[("Hair", 1.0, green)])] {
        assert_light(&seen(&fixture, &[layers(&[hair, brow]), others]), MIDDLE, [0.0, 1.0, 0.0]);
    }
    assert_light(&seen(&fixture, &[layers(&[hair, brow, ("Glove", 1.0, green)])]), MIDDLE, [0.0, 1.0, 0.0]);
    assert_light(&seen(&fixture, &[layers(&[hair, brow, ("Glove", 0.1, green)])]), MIDDLE, [0.0, 0.0, 1.0]);

    let eye = [layers(&[hair, ("Iris", 0.0, red)])];
    assert_light(&seen(&fixture, &eye), MIDDLE, [0.0, 0.0, 1.0]);
    fixture.character().shading.eyes = 0.5;
    assert_light(&seen(&fixture, &eye), MIDDLE, through);
    fixture.character().materials.entry("前髪".into()).or_default().role = Some(Role::Cloth);
    assert_light(&seen(&fixture, &eye), MIDDLE, [0.0, 0.0, 1.0]);
}

#[test]
fn looks_multiply_or_add_by_their_weight_and_change_the_outline_in_either_shading() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    fixture.project.matcap.tilt = 0.0;
    let mut look = Look::default();
    look.matcap.tilt = 0.0;
    look.matcap.highlight = 0.0;
    look.matcap.lit = Color::hex(0xff0000);
    look.ink = Color::hex(0x00ff00);
    fixture.weights = vec![(look.track_name(), 0.5)];
    fixture.project.looks.push(look);
    let grey = square(FRONT, unlit([0.4, 0.4, 0.4, 1.0]));
    for (koma_look, blend, light) in [
        (true, Blend::Multiply, [0.4, 0.2, 0.2]),
        (true, Blend::Add, [0.9, 0.4, 0.4]),
        (false, Blend::Add, [0.9, 0.4, 0.4]),
    ] {
        fixture.character().shading.koma_look = koma_look;
        fixture.project.looks[0].blend = blend;
        assert_light(&adapter.draw(&fixture.stage(&grey), SIZE), MIDDLE, light);
    }
    fixture.character().shading.koma_look = true;
    fixture.character().shading.outline = 0.02;
    fixture.weights = vec![(fixture.project.looks[0].track_name(), 1.0)];
    assert!(adapter.draw(&fixture.stage(&cube()), [256, 256]).pixels.chunks(4).any(|rgba| rgba == [0, 255, 0, 255]));
}

#[test]
fn every_built_in_look_differs_from_the_others_and_at_no_weight_is_the_plain_character() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::usual();
    let model = Library::default().model(&AssetPath::Builtin("hina".into())).unwrap();
    let mut pictures = vec![adapter.draw(&fixture.close_up(&model, 0.0), SIZE)];
    for look in presets::LOOKS.iter() {
        let [none, nearly_none, full] = [0.0, 1e-4, 1.0].map(|weight| {
            fixture.weights = vec![(look.name.to_lowercase(), weight)];
            adapter.draw(&fixture.close_up(&model, 0.0), SIZE)
        });
        assert!(none == pictures[0] && mean_difference(&nearly_none.pixels, &none.pixels) < 0.1, "{}", look.name);
        assert!(pictures.iter().all(|other| differing(other, &full) > 400), "{}", look.name);
        pictures.push(full);
    }
}

#[test]
fn every_matcap_in_the_corpus_lights_a_character() {
    let Some(shared) = shared() else { return };
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    let files = files_under(&shared.join("corpus/matcap"), &["png"]);
    let tilted = square([0.0, 0.4, 0.917], unlit(WHITE));
    assert_eq!(files.len(), 5);
    for path in files {
        let source = image::open(&path).unwrap().into_rgb8();
        let expected = source.get_pixel(source.width() / 2, source.height() * 3 / 10).0;
        fixture.project.matcap.picture = Some(AssetPath::locate(&path));
        let seen = pixel(&adapter.draw(&fixture.stage(&tilted), SIZE), 32, 32);
        assert!(mean_difference(&seen, &expected) < 6.0, "{path:?} gives {seen:?}, not {expected:?}");
    }
}

#[test]
fn test_kuns_brows_show_through_his_fringe_but_not_the_back_of_his_head() {
    let Some(shared) = shared() else { return };
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::usual();
    let model = read(&shared.join("corpus/vrm/Test-Kun.vrm"));
    let mut brow_pixels = |degrees: f32| {
        let [hidden, shown] = [0.0, 1.0].map(|brows| {
            fixture.character().shading.brows = brows;
            adapter.draw(&fixture.close_up(&model, degrees), [320, 320])
        });
        differing(&hidden, &shown)
    };
    assert!(brow_pixels(0.0) > 100 && brow_pixels(40.0) > 40);
    assert_eq!([135.0, 180.0, 225.0].map(brow_pixels), [0; 3]);
}

#[test]
fn no_shade_falls_round_test_kuns_nose_and_mouth_from_any_side() {
    let Some(shared) = shared() else { return };
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    let model = read(&shared.join("corpus/vrm/Test-Kun.vrm"));
    // From the top of the nose to under the lower lip.
    let places = (0..40).map(|step| Vec3::new((step % 5 - 2) as f32 * 0.008, 1.562 + (step / 5) as f32 * 0.006, 0.066));
    let mut shaded = |flatten: f32, degrees: f32| {
        let [(lit, _), (shaded, frame)] = [0.0, 1.0].map(|shade| {
            fixture.character().shading.flatten = flatten;
            fixture.character().shading.shade = shade;
            let frame = fixture.close_up(&model, degrees);
            (adapter.draw(&frame, [240, 240]), frame)
        });
        let on_picture = |place: Vec3| {
            frame.shot.view.project(frame.shot.figures[0].placement.transform_point3(place), 1.0).unwrap()
                * glam::vec2(120.0, -120.0)
                + 120.0
        };
        let is_shaded = |point: &glam::Vec2| {
            let [lit, shaded] = [&lit, &shaded].map(|picture| pixel(picture, point.x as u32, point.y as u32));
            lit[0] > 230 && lit[1].abs_diff(shaded[1]) > 6
        };
        places.clone().map(on_picture).filter(is_shaded).count()
    };
    let views = [-90.0, -45.0, 0.0, 45.0, 90.0];
    assert_eq!(views.map(|degrees| shaded(1.0, degrees)), [0; 5]);
    assert!(
        views.map(|degrees| shaded(0.0, degrees)).iter().sum::<usize>() > 20,
        "unflattened, the face should blotch"
    );
}

#[test]
fn a_flattened_face_gets_one_small_stroke_for_its_nose() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::usual();
    let model = Library::default().model(&AssetPath::Builtin("ren".into())).unwrap();
    fixture.character().shading.outline = 0.006;
    let mut stroke = |degrees: f32| {
        let [without, with] = [0.0, 1.0].map(|nose| {
            fixture.character().shading.nose = nose;
            adapter.draw(&fixture.close_up(&model, degrees), [256, 256])
        });
        differing(&without, &with)
    };
    assert!((5..60).contains(&stroke(0.0)), "{}", stroke(0.0));
    assert_eq!(stroke(180.0), 0);
}

#[test]
fn a_light_moving_to_the_side_sweeps_its_shade_across_a_flattened_face() {
    let Some(adapter) = adapter() else { return };
    let mut fixture = LookFixture::bare();
    let model = Library::default().model(&AssetPath::Builtin("hina".into())).unwrap();
    let pictures: Vec<Image> = (0..24)
        .map(|step| {
            fixture.character().shading.light_tilt = 2.0 * step as f32;
            adapter.draw(&fixture.close_up(&model, 0.0), [96, 96])
        })
        .collect();
    let largest_step = pictures.windows(2).map(|pair| differing(&pair[0], &pair[1])).max().unwrap();
    let whole = differing(&pictures[0], &pictures[23]);
    assert!(whole > 800 && largest_step * 6 < whole, "{largest_step} of {whole}");
}
