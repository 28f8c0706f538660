//! What the renderer draws, held against values worked out here.

use glam::{Affine3A, Vec3};
use koma_authoring::samples;
use koma_core::animation::Sample;
use koma_core::base::color::{decode_srgb, encode_srgb};
use koma_core::document::{Camera, Group, Value as FieldValue};
use koma_core::frame::{Figure, Frame};
use koma_core::model::Image;
use serde_json::{Value, json};

use crate::support::gltf::Gltf;
use crate::support::{adapter, assert_mentions, cjk_fonts, frame_at, mean_difference, pixel, player};

const FRONT: [f32; 3] = [0.0, 0.0, 1.0];
const SIZE: [u32; 2] = [64, 64];

/// A square of two metres at the origin fills the middle half of the picture, on black, lit from the camera.
pub(crate) fn stage(figure: Figure) -> Frame {
    let camera = Camera { position: Vec3::Z * 20.0, target: Vec3::ZERO, lens: 180.0, ..Camera::default() };
    let mut frame = Frame::portrait(figure, &camera, 0.0);
    frame.shot.lighting.direction = Vec3::Z;
    frame.shot.backdrop.sky = Vec3::ZERO;
    frame.shot.backdrop.horizon = Vec3::ZERO;
    frame.shot.backdrop.haze = frame.shot.backdrop.horizon;
    frame
}

pub(crate) fn toon(base: [f32; 4], settings: Value) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorFactor": base}, "extensions": {"VRMC_materials_mtoon": settings}})
}

pub(crate) fn unlit(base: [f32; 4]) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorFactor": base}, "extensions": {"KHR_materials_unlit": {}}})
}

fn blended(mut material: Value) -> Value {
    material["alphaMode"] = "BLEND".into();
    material
}

fn textured(mut material: Value, texture: Value) -> Value {
    material["pbrMetallicRoughness"]["baseColorTexture"] = texture;
    material
}

pub(crate) fn square(normal: [f32; 3], material: Value) -> Gltf {
    let mut file = Gltf::new();
    file.square(0.0, normal, material);
    file
}

#[track_caller]
pub(crate) fn assert_light(picture: &Image, [x, y]: [u32; 2], light: [f32; 3]) {
    let seen = pixel(picture, x, y);
    let expected = light.map(|channel| (encode_srgb(channel) * 255.0).round() as u8);
    assert!(
        seen.iter().zip(expected).all(|(seen, expected)| seen.abs_diff(expected) <= 2),
        "{seen:?} at {x}, {y} is not {expected:?}"
    );
}

#[test]
fn mtoon_mixes_shade_and_base_across_its_band_and_takes_the_lights_colour() {
    let Some(adapter) = adapter() else { return };
    for (facing, toony, lit) in
        [(0.05_f32, 0.9, 0.75), (-0.2, 0.9, 0.0), (0.5, 0.0, 0.75), (0.01, 1.0, 1.0), (-0.01, 1.0, 0.0)]
    {
        let material = toon([1.0, 1.0, 0.0, 1.0], json!({"shadeColorFactor": [0, 0, 1], "shadingToonyFactor": toony}));
        let mut frame = stage(square([(1.0 - facing * facing).sqrt(), 0.0, facing], material).figure());
        frame.shot.lighting.color = Vec3::new(1.0, 0.5, 1.0);
        assert_light(&adapter.draw(&frame, SIZE), [32, 32], [lit, lit / 2.0, 1.0 - lit]);
    }
}

#[test]
fn mtoon_adds_rim_matcap_and_emission() {
    let Some(adapter) = adapter() else { return };
    let mut file = Gltf::new();
    let top_right_green = file.texture(16, |x, y| [0, if x > 8 && y < 8 { 255 } else { 0 }, 0, 255]);
    let mut material = toon(
        [0.0, 0.0, 0.0, 1.0],
        json!({
            "parametricRimColorFactor": [1, 0, 0], "parametricRimFresnelPowerFactor": 2, "parametricRimLiftFactor": 0.1,
            "matcapTexture": top_right_green, "matcapFactor": [1.0, 0.5, 1.0],
        }),
    );
    material["emissiveFactor"] = json!([0.0, 0.0, 0.25]);
    file.square(0.0, [0.64, 0.48, 0.6], material);
    assert_light(&adapter.draw(&stage(file.figure()), SIZE), [32, 32], [0.25, 0.5, 0.25]);
}

#[test]
fn a_normal_map_leans_the_normal_along_u_and_up_the_picture() {
    let Some(adapter) = adapter() else { return };
    for (texel, light) in [([255, 128, 128, 255], Vec3::X), ([128, 255, 128, 255], Vec3::Y)] {
        let mut file = Gltf::new();
        let mut material = toon([1.0; 4], json!({"shadeColorFactor": [0, 0, 0], "shadingShiftFactor": -0.5}));
        material["normalTexture"] = file.texture(1, |_, _| texel);
        file.square(0.0, FRONT, material);
        let mut frame = stage(file.figure());
        frame.shot.lighting.direction = light;
        assert_light(&adapter.draw(&frame, SIZE), [32, 32], [1.0; 3]);
    }
}

#[test]
fn outlines_are_as_wide_as_authored_in_metres_or_in_shares_of_the_picture() {
    let Some(adapter) = adapter() else { return };
    // A square seen from behind shows only its hull, which its normals carry to the right.
    let left_edge = |mode: &str, width: f32, side: u32| {
        let settings = json!({"outlineWidthMode": mode, "outlineWidthFactor": width, "outlineColorFactor": [1, 0, 0], "outlineLightingMixFactor": 0});
        let mut file = square([-1.0, 0.0, 0.0], toon([1.0; 4], settings));
        file.root["nodes"][0]["rotation"] = json!([0, 1, 0, 0]);
        let picture = adapter.draw(&stage(file.figure()), [side; 2]);
        (0..side).find(|&x| pixel(&picture, x, side / 2) == [255, 0, 0])
    };
    assert_eq!(left_edge("worldCoordinates", 0.25, 64), Some(16 + 4));
    assert_eq!([64, 128].map(|side| left_edge("screenCoordinates", 0.125, side)), [Some(16 + 8), Some(32 + 16)]);
    assert_eq!(left_edge("screenCoordinates", 0.0, 64), None);
}

#[test]
fn blended_layers_follow_mtoons_queue_within_a_figure_and_depth_between_figures() {
    let Some(adapter) = adapter() else { return };
    let layer = |color: [f32; 4], queue: i32| blended(toon(color, json!({"renderQueueOffsetNumber": queue})));
    let mut file = square(FRONT, layer([0.0, 1.0, 0.0, 1.0], 0));
    file.square(0.5, FRONT, layer([1.0, 0.0, 0.0, 1.0], -1));
    let mut frame = stage(file.figure());
    assert_light(&adapter.draw(&frame, SIZE), [32, 32], [0.0, 1.0, 0.0]);

    let model = square(FRONT, layer([0.0, 0.0, 1.0, 1.0], -9)).model();
    frame.shot.figures.insert(0, Figure::new(&model, Sample::rest(&model), Affine3A::from_translation(Vec3::Z * 3.0)));
    assert_light(&adapter.draw(&frame, SIZE), [32, 32], [0.0, 0.0, 1.0]);
}

#[test]
fn plain_glass_is_drawn_far_to_near_and_hidden_by_what_is_opaque() {
    let Some(adapter) = adapter() else { return };
    let mut file = Gltf::new();
    file.square(1.0, FRONT, blended(unlit([1.0, 0.0, 0.0, 0.5])));
    file.square(0.5, FRONT, blended(unlit([0.0, 1.0, 0.0, 0.5])));
    file.square(0.0, FRONT, unlit([0.0, 0.0, 0.0, 1.0]));
    file.square(-1.0, FRONT, blended(unlit([0.0, 0.0, 1.0, 1.0])));
    // Layers mix as the square roots of their light.
    assert_light(&adapter.draw(&stage(file.figure()), SIZE), [32, 32], [0.25, 0.0625, 0.0]);
}

#[test]
fn a_mask_cuts_at_its_cutoff() {
    let Some(adapter) = adapter() else { return };
    let mut file = Gltf::new();
    let mut material =
        textured(unlit([1.0; 4]), file.texture(32, |x, _| [255, 255, 255, if x < 16 { 150 } else { 200 }]));
    material["alphaMode"] = "MASK".into();
    material["alphaCutoff"] = 0.7.into();
    file.square(0.0, FRONT, material);
    let picture = adapter.draw(&stage(file.figure()), SIZE);
    assert_eq!([pixel(&picture, 24, 32), pixel(&picture, 40, 32)], [[0; 3], [255; 3]]);
}

#[test]
fn a_fine_pattern_averages_out_at_a_distance_and_edges_are_smooth() {
    let Some(adapter) = adapter() else { return };
    let mut file = Gltf::new();
    let material =
        textured(unlit([1.0; 4]), file.texture(256, |x, _| if x % 4 == 0 { [255; 4] } else { [0, 0, 0, 255] }));
    file.square(0.0, FRONT, material);
    let picture = adapter.draw(&stage(file.figure()), SIZE);
    for x in 24..40 {
        assert_light(&picture, [x, 32], [0.25; 3]);
    }

    let mut file = square(FRONT, unlit([1.0; 4]));
    file.root["nodes"][0]["rotation"] = json!([0.0, 0.0, 0.1, 0.995]);
    let levels: std::collections::BTreeSet<u8> = adapter.draw(&stage(file.figure()), SIZE).pixels.into_iter().collect();
    assert_eq!(levels.len(), 5, "four samples give five levels, not {levels:?}");
}

#[test]
fn textures_scroll_with_ambient_time() {
    let Some(adapter) = adapter() else { return };
    let mut file = Gltf::new();
    let stripes = file.texture(32, |x, _| if x < 16 { [128, 0, 0, 255] } else { [0, 0, 255, 255] });
    file.square(0.0, FRONT, textured(toon([1.0; 4], json!({"uvAnimationScrollXSpeedFactor": 0.25})), stripes));
    let mut frame = stage(file.figure());
    assert_light(&adapter.draw(&frame, SIZE), [24, 32], [decode_srgb(128.0 / 255.0), 0.0, 0.0]);
    frame.shot.seconds = 2.0;
    assert_light(&adapter.draw(&frame, SIZE), [24, 32], [0.0, 0.0, 1.0]);
}

#[test]
fn a_mirrored_node_shows_its_front_with_or_without_normals() {
    let Some(adapter) = adapter() else { return };
    let mut file = square(FRONT, toon([1.0; 4], json!({"shadeColorFactor": [0, 0, 0]})));
    file.root["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_light(&adapter.draw(&stage(file.figure()), SIZE), [32, 32], [1.0; 3]);
    file.primitive()["attributes"]["NORMAL"] = (-1).into();
    assert_light(&adapter.draw(&stage(file.figure()), SIZE), [32, 32], [1.0; 3]);
}

#[test]
fn the_gpu_skins_and_morphs_as_the_cpu_does() {
    let Some(adapter) = adapter() else { return };
    let waving = frame_at(&player(&samples::sample("greeting").unwrap()), 30).shot.figures.remove(0);
    let mut file = square(FRONT, unlit([1.0; 4]));
    let mut target = |moved: [f32; 3], vertex: usize| {
        let deltas: Vec<f32> = (0..4).flat_map(|index| if index == vertex { moved } else { [0.0; 3] }).collect();
        json!({"POSITION": file.floats(&deltas, "VEC3")})
    };
    file.primitive()["targets"] = json!([target([9.0; 3], 0), target([1.0, 1.0, 0.0], 3), target([-1.0, 0.0, 0.0], 1)]);
    file.root["meshes"][0]["weights"] = json!([0.0, 0.75, 1.0]);
    for figure in [waving, file.figure()] {
        let frame = stage(figure.clone());
        let picture = adapter.draw(&frame, [48, 48]);
        let view = frame.shot.view;
        let mut hits = 0_usize;
        for (x, y) in (0..48_u32).flat_map(|x| (0..48_u32).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 3 == 0) {
            let ray = view.ray(glam::vec2(x as f32 - 23.5, 23.5 - y as f32) / 24.0, 1.0);
            if figure.hit(view.eye, ray).is_some() {
                hits += 1;
                assert_ne!(pixel(&picture, x, y), [0; 3], "{x}, {y} is not drawn");
            }
        }
        let drawn = picture.pixels.chunks(4).filter(|rgba| rgba[..3] != [0; 3]).count();
        assert!(hits > 10 && drawn < hits * 6, "{hits} of a third of the rays hit, and {drawn} pixels are drawn");
    }
}

#[test]
fn the_ground_hides_what_is_under_it_and_takes_a_shadow_from_what_is_over_it() {
    let Some(adapter) = adapter() else { return };
    let (mut project, actor) = crate::player::scene_of(&[1]);
    let mut at_height = |height: f32, visible: bool| {
        let cut = &mut project.scenes[0].cuts[0];
        cut.set_value(&Group::Place(actor).track("position"), 0, FieldValue::Vector(Vec3::Y * height));
        cut.set_value(&Group::Place(actor).track("visible"), 0, FieldValue::Flag(visible));
        cut.set_value(&Group::Light.track("elevation"), 0, FieldValue::Number(90.0));
        adapter.draw(&frame_at(&player(&project), 0), [160, 90])
    };
    let empty = at_height(0.0, false);
    let buried = at_height(-1.6, true);
    let overhead = at_height(3.0, true);
    assert!(buried == empty);
    let darker =
        overhead.pixels.iter().zip(&empty.pixels).filter(|(shaded, plain)| **shaded < plain.saturating_sub(20)).count();
    assert!(
        darker > 30 && overhead.pixels.iter().zip(&empty.pixels).all(|(shaded, plain)| shaded <= plain),
        "{darker}"
    );
}

#[test]
fn pictures_are_identical_whatever_was_drawn_before() {
    let Some(adapter) = adapter() else { return };
    let player = player(&samples::sample("greeting").unwrap());
    let draw = |frame: i64| adapter.draw(&frame_at(&player, frame), [160, 90]);
    let in_order = [10, 70, 130, 200].map(draw);
    adapter.draw(&stage(square(FRONT, unlit([1.0; 4])).figure()), [160, 90]);
    assert!([200, 10, 130, 70].map(draw) == [3, 0, 2, 1].map(|index| in_order[index].clone()));
    assert!(mean_difference(&in_order[0].pixels, &in_order[1].pixels) > 5.0);
}

#[test]
fn subtitles_are_lettered_in_latin_japanese_and_korean_and_wrap_inside_the_picture() {
    let Some(adapter) = adapter() else { return };
    let Some(()) = cjk_fonts() else { return };
    let mut frame = frame_at(&player(&samples::sample("greeting").unwrap()), 10);
    frame.shot = stage(Gltf::new().figure()).shot;
    frame.captions.lines[0].speaker = String::new();
    let mut ink = |text: &str| {
        assert_eq!(koma_core::text::Typesetter::default().uncovered(text, None), Vec::<char>::new());
        frame.captions.lines[0].text = text.into();
        let picture = adapter.draw(&frame, [640, 360]);
        let white =
            (0..640 * 360).map(|index| (index % 640, index / 640)).filter(|&(x, y)| pixel(&picture, x, y)[0] > 200);
        white.collect::<Vec<_>>()
    };
    // Boxes for missing letters would all look alike.
    for (first, second) in [("Hello", "World"), ("約束だよ", "明日また"), ("안녕하세요", "감사합니다")]
    {
        let first = ink(first);
        let second = ink(second);
        assert!(
            first.len() > 60
                && first != second
                && first.iter().all(|&(x, y)| (250..390).contains(&x) && (300..345).contains(&y))
        );
    }
    let long = ink(&"長い台詞は折り返されます。".repeat(5));
    assert!(long.iter().all(|&(x, _)| (40..600).contains(&x)) && long.iter().any(|&(_, y)| y < 310));
}

#[test]
fn a_picture_too_large_is_refused_and_the_next_is_drawn() {
    let Some(adapter) = adapter() else { return };
    let frame = stage(square(FRONT, unlit([1.0; 4])).figure());
    assert_mentions(adapter.try_draw(&frame, [100_000, 10]).unwrap_err(), &["100000x10", "from 1 to"]);
    assert_eq!(adapter.draw(&frame, [1, 1]).pixels.len(), 4);
}
