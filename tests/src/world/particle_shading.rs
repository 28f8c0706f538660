//! The ten modes of the effect shader.

use glam::{Affine3A, Vec3};
use koma_core::assets::Library;
use koma_core::document::{Camera, EFFECT_PRESETS, Emitter, Mixing, Project, Shape};
use koma_core::frame::Frame;
use koma_core::model::Image;
use koma_core::particles::{EffectEvaluator, EffectInstance};

use super::effect;
use crate::pictures::{square, stage, unlit};
use crate::support::gltf::png;
use crate::support::{Folder, adapter, pixel};

const GREY: [u8; 3] = [64; 3];
pub(super) const RED: [u8; 3] = [255, 0, 0];
pub(super) const BLUE: [u8; 3] = [0, 0, 255];

/// A part two metres wide at a time, in front of a grey wall of that size, which fills the middle half of the picture.
///
/// The pictures that it may name are `@halves.png`, red on the left and blue on the right, and `@half.png`, white and
/// black.
pub(super) fn frame_of(part: &str, seconds: f32) -> Frame {
    let folder = Folder::new();
    let mut project = Project::default();
    let high = Vec3::Y * 10.0;
    folder.write("halves.png", png(16, 16, |x, _| if x < 8 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }));
    folder.write("half.png", png(16, 16, |x, _| if x < 8 { [255; 4] } else { [0, 0, 0, 255] }));
    let defaults = ["size: 2", "life: 1", "opacity: []", "picture: None", "mixing: Alpha"];
    let defaults = defaults.iter().filter(|field| !part.contains(field.split_inclusive(':').next().unwrap()));
    project
        .effects
        .push(effect(&folder, "Test", &defaults.fold(part.into(), |all: String, field| all + ", " + field)).into());

    let mut wall = square([0.0, 0.0, 1.0], unlit([0.0513, 0.0513, 0.0513, 1.0]));
    wall.root["nodes"][0]["translation"] = serde_json::json!([0, 10, -1.1]);
    let mut frame = stage(wall.figure());
    let mut camera = Camera::default();
    let library = Library::load(&project);
    camera.position = high + Vec3::Z * 20.0;
    camera.target = high;
    camera.lens = 180.0;
    frame.shot.view = camera.view();
    let mut show = EffectEvaluator::new(&project.effects, &library, frame.shot.view);
    show.play(&project.effects[0], EffectInstance::new(seconds, Affine3A::from_translation(high), high));
    frame.shot.particles = show.batches();
    frame
}

pub(super) fn drawn(part: &str, seconds: f32) -> Image {
    adapter().unwrap().draw(&frame_of(part, seconds), [64, 64])
}

/// Checks the colours a little left of the picture's middle, and a little right of it.
#[track_caller]
pub(super) fn assert_sides(picture: &Image, expected: [[u8; 3]; 2]) {
    let seen = [24, 40].map(|x| pixel(picture, x, 32));
    let is_near = seen.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 3);
    assert!(is_near, "{seen:?} is not {expected:?}");
}

#[test]
fn additive_adds_to_what_is_behind_it() {
    let Some(_) = adapter() else { return };
    // The scene is blended as the square root of its light, so twice the grey is four times as bright.
    assert_sides(&drawn(r##"mixing: Add, color: "#400040""##, 0.0), [[125, 64, 125]; 2]);
}

#[test]
fn alpha_blend_covers_by_its_opacity() {
    let Some(_) = adapter() else { return };
    assert_sides(&drawn(r##"color: "#ff0000", opacity: [(0, 0.5)]"##, 0.0), [[165, 30, 30]; 2]);
}

#[test]
fn screen_distortion_moves_what_is_behind_it_outwards() {
    let Some(_) = adapter() else { return };
    let beside_the_wall = |part: &str| pixel(&drawn(part, 0.0), 49, 32);
    assert_eq!(beside_the_wall("mixing: Distort, size: 4, glow: 0"), [0; 3]);
    assert_eq!(beside_the_wall("mixing: Distort, size: 4, glow: 2"), GREY);
}

#[test]
fn a_mask_blends_the_picture_out_and_does_not_scroll_with_it() {
    let Some(_) = adapter() else { return };
    let part = r#"picture: "@halves.png", mask: "@half.png", scroll_across: 1"#;
    assert_sides(&drawn(part, 0.0), [RED, GREY]);
    assert_sides(&drawn(part, 0.5), [BLUE, GREY]);
}

#[test]
fn a_lit_mesh_has_a_side_in_the_scenes_light_and_a_side_in_shade() {
    let Some(adapter) = adapter() else { return };
    let sides = |lit: bool| {
        let mut frame = frame_of(&format!("shape: Ball, faces_camera: false, lit: {lit}"), 0.0);
        frame.shot.lighting.direction = Vec3::X;
        frame.shot.lighting.color = Vec3::X;
        adapter.draw(&frame, [64, 64])
    };
    assert_sides(&sides(true), [[188, 0, 0], RED]);
    assert_sides(&sides(false), [[255; 3]; 2]);
}

#[test]
fn a_dissolve_eats_away_more_as_its_threshold_rises_and_leaves_the_rest_solid() {
    let Some(_) = adapter() else { return };
    let left = [0.0, 0.35, 0.6, 0.99]
        .map(|seconds| drawn("dissolves: true", seconds).pixels.chunks(4).filter(|rgba| rgba[0] == 255).count());
    assert!(left[0] == 32 * 32 && left.is_sorted_by(|a, b| a > b) && left[2] > 50 && left[3] == 0, "{left:?}");
}

#[test]
fn a_projected_picture_stays_on_the_screen_however_its_shape_turns() {
    let Some(_) = adapter() else { return };
    let turned =
        |projected: bool| drawn(&format!(r#"picture: "@halves.png", turn: (0, 0, 180), projected: {projected}"#), 0.0);
    assert_sides(&turned(false), [BLUE, RED]);
    assert_sides(&turned(true), [RED, BLUE]);
}

#[test]
fn only_a_two_sided_mesh_is_seen_from_behind() {
    let Some(_) = adapter() else { return };
    let turned = |degrees: u32, both: bool| {
        drawn(&format!("faces_camera: false, turn: (0, {degrees}, 0), two_sided: {both}"), 0.0)
    };
    assert_sides(&turned(180, true), [[255; 3]; 2]);
    assert_sides(&turned(180, false), [GREY; 2]);
    assert_sides(&turned(0, false), [[255; 3]; 2]);
}

#[test]
fn a_hue_shift_of_a_third_of_a_turn_takes_red_to_green_and_blue_to_red() {
    let Some(_) = adapter() else { return };
    assert_sides(&drawn(r#"picture: "@halves.png", hue: 120"#, 0.0), [[0, 255, 0], RED]);
}

#[test]
fn a_matcap_shades_a_mesh_by_its_normals_however_it_is_turned() {
    let Some(_) = adapter() else { return };
    assert_sides(
        &drawn(r#"shape: Ball, faces_camera: false, turn: (0, 130, 0), matcap: "@halves.png""#, 0.0),
        [RED, BLUE],
    );
}

#[test]
fn an_impact_frame_inverts_the_picture() {
    let Some(_) = adapter() else { return };
    assert_sides(&drawn("shape: Screen, mixing: Invert, in_front: true", 0.0), [[191; 3]; 2]);
}

#[test]
fn every_mode_and_behaviour_is_used_by_a_preset() {
    type Check = fn(&Emitter) -> bool;
    fn is_a_mesh(emitter: &Emitter) -> bool {
        !matches!(emitter.shape, Shape::Card | Shape::Screen | Shape::Nothing)
    }
    let uses: [(&str, Check); 22] = [
        ("additive", |emitter| emitter.mixing == Mixing::Add && emitter.shape != Shape::Nothing),
        ("alpha blend", |emitter| emitter.mixing == Mixing::Alpha),
        ("distortion", |emitter| emitter.mixing == Mixing::Distort),
        ("mask", |emitter| emitter.mask.is_some()),
        ("lit mesh", |emitter| emitter.lit && is_a_mesh(emitter)),
        ("dissolve", |emitter| emitter.dissolves),
        ("projected", |emitter| emitter.projected),
        ("two-sided mesh", |emitter| emitter.two_sided && is_a_mesh(emitter)),
        ("hue shift", |emitter| emitter.hue != 0.0 || emitter.hue_spread != 0.0),
        ("matcap", |emitter| emitter.matcap.is_some()),
        ("face the camera", |emitter| emitter.faces_camera && emitter.shape == Shape::Card),
        ("matcap on a character", |emitter| !emitter.look.is_empty()),
        ("fly", |emitter| emitter.flies),
        ("sub-effect", |emitter| emitter.emits.len() == 1),
        ("repeat", |emitter| emitter.rate > 0.0),
        ("one of several", |emitter| emitter.emits.len() > 1),
        ("sheet", |emitter| emitter.columns > 1),
        ("fade out", |emitter| emitter.fade_out > 0.0),
        ("on a hit", |emitter| !emitter.on_hit.is_empty()),
        ("scroll", |emitter| emitter.scroll_up != 0.0),
        ("shake", |emitter| emitter.shake > 0.0),
        ("in front", |emitter| emitter.in_front),
    ];
    for (name, is_used) in uses {
        assert!(EFFECT_PRESETS.iter().flat_map(|preset| &preset.parts).any(is_used), "{name}");
    }
    // As a project's own, they are checked for what they name.
    let project =
        Project { effects: EFFECT_PRESETS.iter().map(|preset| preset.clone().into()).collect(), ..Project::default() };
    assert_eq!(super::problems(&project), "");
}
