//! What the post shaders are given, as `inputs.wgsl` takes it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use koma_core::frame::{FILM_NOISE_SIZE, Frame, PostEffects, film_noise};
use koma_core::model::{Lut, LutTable};

/// The scratches' speeds are in widths of their noise for this many seconds.
const SCRATCH_PERIOD: f64 = 20.0;

/// The WGSL of a struct with a member for each of the effects' parameters.
pub(super) fn settings_struct() -> String {
    let member = |(name, parts): (&str, Vec<f32>)| {
        format!("    @size(16) {name}: {},\n", if parts.len() == 1 { "f32" } else { "vec3f" })
    };
    format!("struct Settings {{\n{}}}\n", PostEffects::default().parameters().map(member).collect::<String>())
}

pub(super) fn settings(effects: &PostEffects) -> Vec<[f32; 4]> {
    effects.parameters().map(|(_, parts)| std::array::from_fn(|at| parts.get(at).copied().unwrap_or(0.0))).collect()
}

/// The curves' rows, and then the cube's.
pub(super) fn lut_rows(lut: &Lut) -> Vec<Vec3> {
    lut.curves.iter().chain(&lut.cube).flat_map(|table| table.rows.iter().copied()).collect()
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Table {
    least: Vec3,
    size: u32,
    most: Vec3,
    first_row: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ShotUniform {
    tables: [Table; 2],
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
        let (effects, view) = (&frame.effects, &frame.shot.view);
        let table = |table: Option<&LutTable>, first_row: usize| {
            table.map_or_else(Table::default, |own| Table {
                least: own.domain[0],
                size: own.size as u32,
                most: own.domain[1],
                first_row: first_row as u32,
            })
        };
        let (curves, cube) = effects.active_lut().map_or((None, None), |lut| (lut.curves.as_ref(), lut.cube.as_ref()));

        // A whole column shares one value, so one row of the noise is all that a frame needs.
        let time = frame.shot.seconds / SCRATCH_PERIOD;
        let row = f64::from(effects.settings.scratch_flicker) * time * FILM_NOISE_SIZE as f64 - 0.5;
        let scratch_noise = std::array::from_fn(|column| {
            let [upper, lower] = [0, 1].map(|step| film_noise(column as i64, row.floor() as i64 + step));
            upper + (lower - upper) * (row - row.floor()) as f32
        });
        let size = Vec2::from(size.map(|side| side as f32));
        Self {
            tables: [table(curves, 0), table(cube, curves.map_or(0, |curves| curves.rows.len()))],
            scratch_noise,
            scratch_shift: (f64::from(effects.settings.scratch_drift) * time).rem_euclid(1.0) as f32,
            frame: effects.frame as u32,
            focus_distance: (effects.focus - view.eye).dot(view.rotation * Vec3::NEG_Z).max(0.0),
            near: view.view_to_clip(1.0).w_axis.z,
            shape: size / size.min_element(),
            padding: Vec2::ZERO,
        }
    }
}
