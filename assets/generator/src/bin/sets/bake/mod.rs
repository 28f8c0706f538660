//! Turns a set's paint and light into vertex colours and one picture.

mod atlas;
mod bvh;
mod light;
mod light_grid;

use std::sync::atomic::{AtomicUsize, Ordering};

use atlas::{Chart, MARGIN};
use bvh::Bvh;
use glam::{Vec2, Vec3, vec2};
use image::{Rgb, RgbImage, imageops};
use koma_generator::linear;
pub(crate) use light::{CloudShadow, Lamp, Lighting, SUN, hazed};
use light_grid::LightGrid;

use crate::model::{Model, Patch, Vertex};
use crate::paint::{Shading, SurfacePoint};
use crate::sprites::Sprite;

pub(crate) struct BakedPatch {
    /// The linear colour of each vertex of the patch's mesh.
    pub(crate) colors: Vec<Vec3>,
    /// UVs in the atlas or the patch's sprite. There are none if the patch uses neither.
    pub(crate) uvs: Vec<Vec2>,
}

pub(crate) struct Baked {
    pub(crate) patches: Vec<BakedPatch>,
    pub(crate) atlas: RgbImage,
}

struct Baker<'a> {
    lighting: &'a Lighting,
    bvh: Bvh,
}

fn to_srgb(color: Vec3) -> Rgb<u8> {
    let curve =
        |channel: f32| if channel <= 0.003_130_8 { channel * 12.92 } else { 1.055 * channel.powf(1.0 / 2.4) - 0.055 };
    Rgb(color.to_array().map(|channel| (curve(channel) * 255.0).round() as u8))
}

impl Baker<'_> {
    fn light(&self, surface: &SurfacePoint) -> Vec3 {
        self.lighting.direct(&self.bvh, surface, 5) + self.lighting.ambient(&self.bvh, surface, 20)
    }

    fn picture(&self, patch: &Patch, chart: Chart) -> RgbImage {
        let lights = (patch.paint.shading != Shading::Backdrop).then(|| {
            let direct = |fraction, ray_count| self.lighting.direct(&self.bvh, &patch.point_at(fraction), ray_count);
            let ambient = |fraction| self.lighting.ambient(&self.bvh, &patch.point_at(fraction), 20);
            let direct =
                LightGrid::new(chart.size, 2, |fraction| direct(fraction, 1)).refined(|fraction| direct(fraction, 6));
            (direct.blurred(), LightGrid::new(chart.size, 7, ambient).blurred().blurred())
        });
        let [width, height] = chart.size.map(|side| (side + 2 * MARGIN) as u32);
        let last = vec2(chart.size[0] as f32, chart.size[1] as f32) - 1.0;
        RgbImage::from_fn(width, height, |x, y| {
            let fraction = ((vec2(x as f32, y as f32) - MARGIN as f32) / last).clamp(Vec2::ZERO, Vec2::ONE);
            let surface = patch.point_at(fraction);
            let paint = patch.paint.at(&surface);
            to_srgb(lights.as_ref().map_or(paint, |(direct, ambient)| {
                self.lighting.final_color(paint, direct.sample(fraction) + ambient.sample(fraction), surface.position)
            }))
        })
    }

    fn vertex_colors(&self, patch: &Patch, corners: &[Vertex]) -> Vec<Vec3> {
        let card_light = match patch.paint.shading {
            Shading::Cutout(sprite) => {
                // A card is lit from a little way out, so that a clump does not speckle itself with shade.
                let surface = patch.point_at(Vec2::splat(0.5));
                let out = if sprite == Sprite::Leaves { patch.size.x * 0.6 } else { 0.03 };
                let normal = (surface.normal + SUN * 0.6).normalize();
                Some(self.light(&SurfacePoint { position: surface.position + surface.normal * out, normal, ..surface }))
            }
            _ => None,
        };
        let color = |corner: &Vertex| {
            let paint = patch.paint.at(&patch.point_at(corner.fraction));
            if let Shading::Lamp(_) = patch.paint.shading {
                return paint / linear(patch.paint.color);
            }
            // The very corner is often buried in a neighbour.
            let inset = if patch.cells == [1, 1] { 0.2 } else { 0.02 };
            let light = card_light
                .unwrap_or_else(|| self.light(&patch.point_at(corner.fraction.lerp(Vec2::splat(0.5), inset))));
            self.lighting.final_color(paint, light, corner.position)
        };
        corners.iter().map(color).collect()
    }

    fn patch(&self, patch: &Patch, chart: Option<Chart>, atlas_size: Vec2) -> (BakedPatch, Option<RgbImage>) {
        let (corners, _) = patch.mesh();
        let fractions = corners.iter().map(|corner| corner.fraction);
        let uvs = match (chart, patch.paint.shading) {
            (Some(chart), _) => fractions.map(|fraction| chart.texel(fraction) / atlas_size).collect(),
            (None, Shading::Cutout(_)) => {
                fractions.map(|fraction| vec2(fraction.x, 1.0 - fraction.y) * 0.96 + 0.02).collect()
            }
            _ => Vec::new(),
        };
        let colors = match chart {
            Some(_) => corners.iter().map(|corner| corner.tint).collect(),
            None => self.vertex_colors(patch, &corners),
        };
        (BakedPatch { colors, uvs }, chart.map(|chart| self.picture(patch, chart)))
    }
}

/// Does a job for each index on every core, and returns the results in order.
fn in_parallel<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                return done;
            }
            done.push((index, job(index)));
        }
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("baking does not panic")).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

pub(crate) fn bake(model: &Model, lighting: &Lighting) -> Baked {
    let baker = Baker { lighting, bvh: Bvh::new(model) };
    let (charts, height) = atlas::arrange(&model.patches);
    let size = vec2(atlas::WIDTH as f32, height as f32);
    let results = in_parallel(charts.len(), |index| baker.patch(&model.patches[index], charts[index], size));
    let mut atlas = RgbImage::from_pixel(atlas::WIDTH as u32, height as u32, Rgb([140, 125, 115]));
    let mut patches = Vec::new();
    for ((patch, picture), chart) in results.into_iter().zip(charts) {
        if let Some((picture, Chart { corner: [x, y], .. })) = picture.zip(chart) {
            imageops::replace(&mut atlas, &picture, x as i64, y as i64);
        }
        patches.push(patch);
    }
    Baked { patches, atlas }
}
