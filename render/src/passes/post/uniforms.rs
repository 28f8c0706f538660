//! What the post shaders are given, as `inputs.wgsl` takes it.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use koma_core::frame::{FILM_NOISE_SIZE, Frame, PostEffects, film_noise};
use koma_core::model::{Lut, LutTable};

/// The scratches' speeds are in widths of their noise for this many seconds.
const SCRATCH_PERIOD: f64 = 20.0;

/// The WGSL of a struct with a member for each of the effects' parameters.
pub(super) fn settings_struct() -> String {
    let member = |(name, components): (&str, Vec<f32>)| {
        format!("    @size(16) {name}: {},\n", if components.len() == 1 { "f32" } else { "vec3f" })
    };
    format!("struct Settings {{\n{}}}\n", PostEffects::default().parameters().map(member).collect::<String>())
}

/// The content of [`settings_struct`].
pub(super) fn settings(effects: &PostEffects) -> Vec<[f32; 4]> {
    let padded = |components: Vec<f32>| std::array::from_fn(|index| components.get(index).copied().unwrap_or(0.0));
    effects.parameters().map(|(_, components)| padded(components)).collect()
}

/// The curves' rows, and then the cube's.
pub(super) fn lut_rows(lut: &Lut) -> Vec<Vec3> {
    lut.curves.iter().chain(&lut.cube).flat_map(|table| table.rows.iter().copied()).collect()
}

/// As `LutTable` in `inputs.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct LutTableUniform {
    domain_min: Vec3,
    size: u32,
    domain_max: Vec3,
    first_row: u32,
}

impl LutTableUniform {
    fn new(table: Option<&LutTable>, first_row: usize) -> Self {
        let Some(table) = table else { return Self::default() };
        let [domain_min, domain_max] = table.domain;
        Self { domain_min, size: table.size as u32, domain_max, first_row: first_row as u32 }
    }
}

/// As `Shot` in `inputs.wgsl`, which describes the members.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ShotUniform {
    curves: LutTableUniform,
    cube: LutTableUniform,
    scratch_noise: [f32; FILM_NOISE_SIZE],
    scratch_shift: f32,
    frame: u32,
    focus_distance: f32,
    near: f32,
    shape: Vec2,
    padding: Vec2,
}

impl ShotUniform {
    pub(super) fn new(frame: &Frame, size: [u32; 2]) -> Self {
        let effects = &frame.effects;
        let view = &frame.shot.view;
        let curves = effects.active_lut().and_then(|lut| lut.curves.as_ref());
        let cube = effects.active_lut().and_then(|lut| lut.cube.as_ref());
        let periods = frame.shot.seconds / SCRATCH_PERIOD;
        let size = UVec2::from(size).as_vec2();
        Self {
            curves: LutTableUniform::new(curves, 0),
            cube: LutTableUniform::new(cube, curves.map_or(0, |curves| curves.rows.len())),
            scratch_noise: noise_row(f64::from(effects.settings.scratch_flicker) * periods),
            scratch_shift: (f64::from(effects.settings.scratch_drift) * periods).rem_euclid(1.0) as f32,
            frame: effects.frame as u32,
            focus_distance: (effects.focus - view.eye).dot(view.rotation * Vec3::NEG_Z).max(0.0),
            near: view.view_to_clip(1.0).w_axis.z,
            shape: size / size.min_element(),
            padding: Vec2::ZERO,
        }
    }
}

/// The film's noise, so many of its heights down. A scratch runs down the whole picture, so one row is all a frame needs.
fn noise_row(heights: f64) -> [f32; FILM_NOISE_SIZE] {
    let row = heights * FILM_NOISE_SIZE as f64 - 0.5;
    std::array::from_fn(|column| {
        let [upper, lower] = [0, 1].map(|step| film_noise(column as i64, row.floor() as i64 + step));
        upper + (lower - upper) * (row - row.floor()) as f32
    })
}
