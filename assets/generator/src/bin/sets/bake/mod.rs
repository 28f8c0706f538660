//! Turns a set's paint and light into vertex colours and one picture.

mod atlas;
mod field;
mod light;
mod rays;

use std::sync::atomic::{AtomicUsize, Ordering};

use atlas::{Chart, MARGIN};
use field::Field;
use glam::{Vec2, Vec3, vec2};
use image::{Rgb, RgbImage, imageops};
use koma_generator::linear;
pub(crate) use light::{Lamp, Lighting, SUN, hazed};
use rays::Blockers;

use crate::model::{Corner, Model, Patch};
use crate::paint::{Finish, Spot};
use crate::sprites::Sprite;

pub(crate) struct BakedPatch {
    /// Linear, for each corner of the patch's mesh.
    pub(crate) colors: Vec<Vec3>,
    /// In the atlas or the patch's sprite. It is empty if the patch uses neither.
    pub(crate) uvs: Vec<Vec2>,
}

pub(crate) struct Baked {
    pub(crate) patches: Vec<BakedPatch>,
    pub(crate) atlas: RgbImage,
}

struct Baker<'a> {
    lighting: &'a Lighting,
    blockers: Blockers,
}

fn encoded(color: Vec3) -> Rgb<u8> {
    let curve = |part: f32| if part <= 0.003_130_8 { part * 12.92 } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 };
    Rgb(color.to_array().map(|part| (curve(part) * 255.0).round() as u8))
}

impl Baker<'_> {
    fn light(&self, spot: &Spot) -> Vec3 {
        self.lighting.direct(&self.blockers, spot, 5) + self.lighting.ambient(&self.blockers, spot, 20)
    }

    fn picture(&self, patch: &Patch, chart: Chart) -> RgbImage {
        let lights = (patch.paint.finish != Finish::Backdrop).then(|| {
            let direct = |share, rays| self.lighting.direct(&self.blockers, &patch.spot(share), rays);
            let ambient = |share| self.lighting.ambient(&self.blockers, &patch.spot(share), 20);
            let direct = Field::new(chart.size, 2, |share| direct(share, 1)).refined(|share| direct(share, 6));
            (direct.blurred(), Field::new(chart.size, 7, ambient).blurred().blurred())
        });
        let [width, height] = chart.size.map(|side| (side + 2 * MARGIN) as u32);
        let last = vec2(chart.size[0] as f32, chart.size[1] as f32) - 1.0;
        RgbImage::from_fn(width, height, |x, y| {
            let share = ((vec2(x as f32, y as f32) - MARGIN as f32) / last).clamp(Vec2::ZERO, Vec2::ONE);
            let spot = patch.spot(share);
            let paint = patch.paint.at(&spot);
            encoded(lights.as_ref().map_or(paint, |(direct, ambient)| {
                self.lighting.shown(paint, direct.at(share) + ambient.at(share), spot.position)
            }))
        })
    }

    fn vertex_colors(&self, patch: &Patch, corners: &[Corner]) -> Vec<Vec3> {
        let card_light = match patch.paint.finish {
            Finish::Cutout(sprite) => {
                // Lit from a little way out, so that a clump does not speckle itself with shade.
                let spot = patch.spot(Vec2::splat(0.5));
                let out = if sprite == Sprite::Leaves { patch.size.x * 0.6 } else { 0.03 };
                let normal = (spot.normal + SUN * 0.6).normalize();
                Some(self.light(&Spot { position: spot.position + spot.normal * out, normal, ..spot }))
            }
            _ => None,
        };
        let color = |corner: &Corner| {
            let paint = patch.paint.at(&patch.spot(corner.share));
            if let Finish::Lamp(_) = patch.paint.finish {
                return paint / linear(patch.paint.color);
            }
            // The very corner is often buried in a neighbour.
            let inset = if patch.cells == [1, 1] { 0.2 } else { 0.02 };
            let light =
                card_light.unwrap_or_else(|| self.light(&patch.spot(corner.share.lerp(Vec2::splat(0.5), inset))));
            self.lighting.shown(paint, light, corner.position)
        };
        corners.iter().map(color).collect()
    }

    fn patch(&self, patch: &Patch, chart: Option<Chart>, atlas_size: Vec2) -> (BakedPatch, Option<RgbImage>) {
        let (corners, _) = patch.mesh();
        let shares = corners.iter().map(|corner| corner.share);
        let uvs = match (chart, patch.paint.finish) {
            (Some(chart), _) => shares.map(|share| chart.texel(share) / atlas_size).collect(),
            (None, Finish::Cutout(_)) => shares.map(|share| vec2(share.x, 1.0 - share.y) * 0.96 + 0.02).collect(),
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
    let work = || -> Vec<(usize, T)> {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.take_while(|&index| index < count).map(|index| (index, job(index))).collect()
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
    let baker = Baker { lighting, blockers: Blockers::new(model) };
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
