//! Post effects, held against their formulas.

use glam::{Affine3A, Vec3};
use image::imageops::{FilterType, resize};
use koma_authoring::prelude::*;
use koma_authoring::samples;
use koma_core::animation::Sample;
use koma_core::base::color::{Color, decode_srgb, encode_srgb};
use koma_core::document::{Field, Fields, Group, Item, Look, Matcap, Post, Shading, Value, presets};
use koma_core::frame::{FILM_NOISE_SIZE, Figure, Frame, film_noise};
use koma_core::model::Image;

use crate::pictures::{square, stage, unlit};
use crate::support::gltf::Gltf;
use crate::support::{adapter, frame_at, mean_difference, pixel, player};

const FRONT: [f32; 3] = [0.0, 0.0, 1.0];
const SIZE: [u32; 2] = [64, 64];

/// A picture of one display-encoded colour, which is not rounded to eight bits on its way in.
pub(crate) fn plain(color: [f32; 3]) -> Frame {
    let mut frame = stage(Gltf::new().figure());
    frame.shot.backdrop.sky = Vec3::from(color).map(decode_srgb);
    frame.shot.backdrop.horizon = Vec3::from(color).map(decode_srgb);
    frame.shot.backdrop.haze = frame.shot.backdrop.horizon;
    frame
}

/// A square that fills the picture, whose three channels all rise evenly from left to right.
fn ramp() -> Frame {
    let mut file = Gltf::new();
    let mut material = unlit([1.0; 4]);
    material["pbrMetallicRoughness"]["baseColorTexture"] = file.texture(256, |x, _| [x as u8, x as u8, x as u8, 255]);
    file.root["textures"][0]["sampler"] = file.push("samplers", serde_json::json!({"wrapS": 33071})).into();
    file.square(0.0, FRONT, material);
    let mut frame = stage(file.figure());
    frame.shot.view.lens *= 2.0;
    frame
}

fn with_post(mut frame: Frame, change: impl FnOnce(&mut Post)) -> Frame {
    change(&mut frame.effects.settings);
    frame
}

fn sample_frame() -> Frame {
    frame_at(&player(&samples::sample("greeting").unwrap()), 130)
}

#[track_caller]
pub(crate) fn assert_color(picture: &Image, [x, y]: [u32; 2], expected: [f32; 3]) {
    let seen = pixel(picture, x, y);
    let off = seen
        .iter()
        .zip(expected)
        .map(|(&seen, expected)| (f32::from(seen) - expected.clamp(0.0, 1.0) * 255.0).abs())
        .fold(0.0, f32::max);
    assert!(off <= 1.0, "{seen:?} at {x}, {y} is not {:?}", expected.map(|channel| channel * 255.0));
}

#[test]
fn with_every_effect_at_zero_the_picture_is_exactly_the_input_and_no_pass_is_added() {
    let Some(adapter) = adapter() else { return };
    let input = sample_frame();
    let idle = with_post(input.clone(), |post| {
        post.bloom_threshold = 0.0;
        post.vignette_size = 0.0;
        post.scratch_intensity = 0.5;
        post.focus_depth = 0.0;
        post.tint_color = Color::hex(0xff0000);
        post.fade_color = Color::WHITE;
    });
    assert!(adapter.draw(&idle, [160, 90]) == adapter.draw(&input, [160, 90]));
    assert_eq!(adapter.passes(&idle), ["skinning", "shadow", "scene", "resolve", "subtitles"]);
    // The effects' own pass must not shift a picture either.
    let barely = adapter.draw(&with_post(input.clone(), |post| post.fade = 1e-9), [160, 90]);
    assert!(barely.pixels.iter().zip(adapter.draw(&input, [160, 90]).pixels).all(|(a, b)| a.abs_diff(b) <= 1));
}

#[test]
fn per_pixel_effects_share_one_pass_and_bloom_and_blur_run_only_when_on() {
    let Some(adapter) = adapter() else { return };
    let busy = with_post(plain([0.5; 3]), |post| {
        post.aberration = 0.1;
        post.noise = 0.1;
        post.vignette = 0.1;
        post.scratches = 0.1;
        post.contrast = 0.1;
        post.letterbox = 0.1;
        post.fade = 0.1;
    });
    assert_eq!(adapter.passes(&busy), ["skinning", "scene", "resolve", "effects"]);
    let runs = |frame: Frame| ["halve", "blur"].map(|pass| adapter.passes(&frame).contains(&pass));
    assert_eq!(
        [runs(with_post(busy.clone(), |post| post.bloom = 0.5)), runs(with_post(busy, |post| post.blur = 0.5))],
        [[true, false], [false, true]]
    );
}

#[test]
fn each_setting_alone_either_changes_the_picture_or_only_shapes_another_effect() {
    let Some(adapter) = adapter() else { return };
    let input = sample_frame();
    let size = [96, 54];
    let plain = adapter.draw(&input, size);
    for field in Post::FIELDS.iter().filter(|field| (field.default)() == Value::Number(0.0)) {
        let frame = with_post(input.clone(), |post| post.set(field.name, Value::Number(field.range.max)));
        assert!(adapter.draw(&frame, size) != plain, "{} does nothing", field.name);
    }
    assert_eq!(Post::sections().map(|(_, fields)| fields.len()).sum::<usize>(), Post::FIELDS.len());
}

#[test]
fn aberration_reads_red_and_green_further_out_and_clamps_at_the_edge() {
    let Some(adapter) = adapter() else { return };
    let k = 0.2;
    let kcube = 0.4;
    let size = [256, 256];
    let input = adapter.draw(&ramp(), size);
    let output = adapter.draw(
        &with_post(ramp(), |post| {
            post.aberration = k;
            post.aberration_edge = kcube;
        }),
        size,
    );
    for [x, y] in [[255, 128], [200, 128], [40, 20], [128, 128], [220, 250]] {
        let d = (glam::vec2(x as f32, y as f32) + 0.5) / 256.0 - 0.5;
        let f = 1.0 + d.length_squared() * (k + kcube * d.length());
        let read_at = ((0.5 + f * d.x) * 256.0 - 0.5).clamp(0.0, 255.0) / 255.0;
        assert_color(&output, [x, y], [read_at, read_at, f32::from(pixel(&input, x, y)[2]) / 255.0]);
    }
}

#[test]
fn scratches_follow_their_formula_down_whole_columns() {
    let Some(adapter) = adapter() else { return };
    let factor = |noise: f32, intensity: f32, smooth: f32, weight: f32| {
        let s = 2.0 * (noise - intensity) / smooth.clamp(0.01, 0.1);
        1.0 - 0.6 * (1.0 - (1.0 - s).abs()).clamp(0.0, 1.0) * weight
    };
    assert!((factor(0.55, 0.5, 0.1, 1.0) - 0.4).abs() < 1e-5);
    let noise_at = |u: f32, v: f32| {
        let place = glam::vec2(u, v) * FILM_NOISE_SIZE as f32 - 0.5;
        let cell = place.floor();
        let fraction = place - place.floor();
        let texel = |dx: i64, dy: i64| film_noise(cell.x as i64 + dx, cell.y as i64 + dy);
        (texel(0, 0) * (1.0 - fraction.x) + texel(1, 0) * fraction.x) * (1.0 - fraction.y)
            + (texel(0, 1) * (1.0 - fraction.x) + texel(1, 1) * fraction.x) * fraction.y
    };
    let mut frame = with_post(plain([1.0; 3]), |post| {
        post.scratches = 1.0;
        post.scratch_intensity = 0.5;
        post.scratch_smooth = 0.1;
        post.scratch_drift = 0.5;
        post.scratch_flicker = 2.0;
    });
    frame.shot.seconds = 7.0;
    let picture = adapter.draw(&frame, [1024, 8]);
    let t = 7.0 / 20.0;
    for x in 0..1024 {
        let expected = factor(noise_at((x as f32 + 0.5) / 1024.0 + 0.5 * t, 2.0 * t), 0.5, 0.1, 1.0);
        for y in [0, 7] {
            assert_color(&picture, [x, y], [expected; 3]);
        }
    }
    assert!((102..=104).contains(picture.pixels.iter().min().unwrap()), "the darkest line should multiply by 0.4");
}

#[test]
fn grading_goes_exposure_contrast_saturation_tint() {
    let Some(adapter) = adapter() else { return };
    let input = [0.2, 0.45, 0.6];
    let frame = with_post(plain(input), |post| {
        post.exposure = 1.0;
        post.contrast = 0.25;
        post.saturation = -0.5;
        post.tint = 0.5;
        post.tint_color = Color::hex(0xff3300);
    });
    let contrasted = Vec3::from(input).map(|channel| (encode_srgb(decode_srgb(channel) * 2.0) - 0.5) * 1.25 + 0.5);
    let faded = contrasted.lerp(Vec3::splat(contrasted.dot(Vec3::new(0.2126, 0.7152, 0.0722))), 0.5);
    assert_color(&adapter.draw(&frame, SIZE), [5, 5], (faded * Vec3::new(1.0, 0.6, 0.5)).into());
}

#[test]
fn vignette_fade_and_letterbox_cover_what_they_say() {
    let Some(adapter) = adapter() else { return };
    let frame = with_post(plain([1.0; 3]), |post| {
        post.vignette = 0.8;
        post.vignette_color = Color::hex(0xff0000);
        post.vignette_size = 0.3;
        post.vignette_softness = 0.5;
    });
    let picture = adapter.draw(&frame, SIZE);
    for [x, y] in [[32, 32], [56, 32], [8, 12], [0, 0]] {
        let reach = ((glam::vec2(x as f32, y as f32) + 0.5) / 64.0 - 0.5).length() / 0.5_f32.hypot(0.5);
        let fraction = ((reach - 0.3) / 0.5).clamp(0.0, 1.0);
        let left = 1.0 - 0.8 * fraction * fraction * (3.0 - 2.0 * fraction);
        assert_color(&picture, [x, y], [1.0, left, left]);
    }
    let picture = adapter.draw(
        &with_post(plain([1.0; 3]), |post| {
            (post.fade, post.fade_color, post.letterbox) = (0.25, Color::hex(0x0000ff), 0.125)
        }),
        SIZE,
    );
    for (y, color) in [(7, [0.0; 3]), (8, [0.75, 0.75, 1.0]), (55, [0.75, 0.75, 1.0]), (56, [0.0; 3])] {
        assert_color(&picture, [32, y], color);
    }
}

#[test]
fn grain_comes_from_the_frame_number_and_keeps_the_pictures_brightness() {
    let Some(adapter) = adapter() else { return };
    let grain = |number: i64| {
        let mut frame = with_post(plain([0.5; 3]), |post| post.noise = 1.0);
        frame.effects.frame = number;
        adapter.draw(&frame, SIZE)
    };
    let first = grain(1);
    let second = grain(2);
    assert!(first == grain(1) && mean_difference(&first.pixels, &second.pixels) > 5.0);
    assert!((first.pixels.iter().step_by(4).map(|&red| f32::from(red)).sum::<f32>() / 4096.0 - 127.5).abs() < 1.5);
}

#[test]
fn bloom_adds_the_light_above_its_threshold_and_spreads_it() {
    let Some(adapter) = adapter() else { return };
    let glowing = |frame: Frame, threshold: f32| {
        adapter.draw(
            &with_post(frame, |post| {
                post.bloom = 0.5;
                post.bloom_threshold = threshold;
            }),
            SIZE,
        )
    };
    let light = decode_srgb(0.7);
    assert_color(&glowing(plain([0.7; 3]), 0.2), [10, 50], [encode_srgb(light + 0.5 * (light - 0.2)); 3]);
    assert_color(&glowing(plain([0.7; 3]), 0.5), [10, 50], [0.7; 3]);
    let picture = glowing(stage(square(FRONT, unlit([1.0; 4])).figure()), 0.2);
    let outwards = [49, 52, 56, 62].map(|x| pixel(&picture, x, 32)[0]);
    assert!(outwards.is_sorted_by(|near, far| near > far) && outwards[3] > 0, "{outwards:?}");
}

#[test]
fn depth_of_field_keeps_what_is_in_focus_sharp_and_blurs_the_rest() {
    let Some(adapter) = adapter() else { return };
    let mut file = Gltf::new();
    let mut material = unlit([1.0; 4]);
    material["pbrMetallicRoughness"]["baseColorTexture"] =
        file.texture(64, |x, _| if x / 2 % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    file.square(0.0, FRONT, material);
    let model = file.model();
    let places = [Vec3::new(-0.5, 0.0, 10.0), Vec3::new(1.1, 0.0, 0.0)];
    let mut frame = with_post(stage(file.figure()), |post| post.blur = 1.0);
    frame.shot.figures = [0.45, 0.9]
        .into_iter()
        .zip(places)
        .map(|(scale, place)| {
            Figure::new(
                &model,
                Sample::rest(&model),
                Affine3A::from_translation(place) * Affine3A::from_scale(Vec3::splat(scale)),
            )
        })
        .collect();
    let mut contrasts = |focus: Vec3| {
        frame.effects.focus = focus;
        let picture = adapter.draw(&frame, [360, 360]);
        [60..120, 250..310].map(|columns| {
            let row: Vec<u8> = columns.map(|x| pixel(&picture, x, 180)[0]).collect();
            row.iter().max().unwrap() - row.iter().min().unwrap()
        })
    };
    let near = contrasts(places[0]);
    let far = contrasts(places[1]);
    assert!(near[0] == 255 && near[1] < 110 && far[0] < 110 && far[1] == 255, "{near:?} {far:?}");
}

#[test]
fn focus_follows_an_actors_head() {
    let (mut project, actor) = crate::player::scene_of(&[10]);
    let cut = &mut project.scenes[0].cuts[0];
    cut.set_value(&Group::Post.track("focus"), 0, Value::Actor(Some(actor)));
    cut.set_value(&Group::Place(actor).track("position"), 0, Value::Vector(Vec3::new(2.0, 0.0, -5.0)));
    assert!(frame_at(&player(&project), 0).effects.focus.abs_diff_eq(Vec3::new(2.0, 1.25, -5.0), 0.08));
    project.remove(project.scenes[0].id, &Item::Actor(actor));
    crate::support::assert_mentions(&crate::player::problems_of(&project)[0].message, &["Cut 1", "focus"]);
}

#[test]
fn a_frame_looks_the_same_at_720p_and_at_2160p() {
    let Some(adapter) = adapter() else { return };
    let frame = with_post(sample_frame(), |post| {
        *post = presets::POST[1].over(post);
        post.bloom = 0.5;
        post.bloom_threshold = 0.5;
        post.blur = 0.6;
        post.aberration = 0.05;
    });
    let draw = |frame: &Frame, size: [u32; 2]| {
        let picture = adapter.draw(frame, size);
        resize(&image::RgbaImage::from_raw(size[0], size[1], picture.pixels).unwrap(), 640, 360, FilterType::Triangle)
    };
    let small = draw(&frame, [1280, 720]);
    let large = draw(&frame, [3840, 2160]);
    // For scale: the same picture with only its grain seeded differently.
    let mut other_grain = frame.clone();
    other_grain.effects.frame += 1;
    let between_sizes = mean_difference(&small, &large);
    let between_grains = mean_difference(&small, &draw(&other_grain, [1280, 720]));
    assert!(between_sizes < 1.0 && between_sizes < between_grains / 2.0, "{between_sizes} against {between_grains}");
}

#[test]
fn no_end_of_any_slider_blacks_out_the_picture_or_the_character() {
    let Some(adapter) = adapter() else { return };
    let (mut base, actor) = crate::player::scene_of(&[1]);
    base.looks.push(Look::default());
    let scene = base.scenes[0].id;
    let look = base.looks[0].id;
    let cut = &mut base.scenes[0].cuts[0];
    cut.set_value(&Group::Looks(actor).track(base.looks[0].track_name()), 0, Value::Number(0.5));
    cut.set_value(&Group::Camera.track("lens"), 0, Value::Number(200.0));
    for name in ["blur", "bloom", "vignette", "scratches", "noise"] {
        cut.set_value(&Group::Post.track(name), 0, Value::Number(0.3));
    }
    let character = base.characters[0].id;
    let groups: [(Option<Item>, &[Field]); 5] = [
        (None, Post::FIELDS),
        (Some(Item::Shading(character)), Shading::FIELDS),
        (Some(Item::Matcap), Matcap::FIELDS),
        (Some(Item::Look(look)), Look::FIELDS),
        (Some(Item::LookMatcap(look)), Matcap::FIELDS),
    ];
    for (item, fields) in groups {
        for (field, end) in fields
            .iter()
            .filter(|field| matches!((field.default)(), Value::Number(_)))
            .flat_map(|field| [(field, field.range.min), (field, field.range.max)])
        {
            // These two ask for black.
            if (field.name, end) == ("fade", 1.0) || (field.name, end, &item) == ("gain", 0.0, &Some(Item::Matcap)) {
                continue;
            }
            let mut project = base.clone();
            match &item {
                Some(item) => project.fields_of_mut(scene, item).unwrap().set(field.name, Value::Number(end)),
                None => project.scenes[0].cuts[0].set_value(&Group::Post.track(field.name), 0, Value::Number(end)),
            }
            // NaN is written as black, and bloom would spread it.
            let picture = adapter.draw(&frame_at(&player(&project), 0), [32, 18]);
            assert!(
                (0..32).all(|x| pixel(&picture, x, 9).iter().any(|&channel| channel > 12)),
                "{item:?}: {} at {end}",
                field.name
            );
        }
    }
}
