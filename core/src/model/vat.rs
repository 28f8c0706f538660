//! A vertex animation, as the two textures that a vertex shader reads.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{BakeError, BakeLimits, Bounds, SurfacePoint, messages};
use crate::base::message::Decimal;
use crate::base::{Message, Progress, ToMessage, parallel};

const WIDEST: usize = 4096;
/// For each vertex of each frame while it is baked: two vectors, and its two texels.
const WORKING_BYTES: u64 = 36;

/// A column for each vertex and a row for each frame. A frame with more vertices than the width takes several rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VatLayout {
    /// How many vertices each frame has.
    pub vertices: usize,
    /// How many frames there are, counting both the first and the last.
    pub frames: usize,
    /// The textures' width in texels.
    pub width: usize,
}

impl VatLayout {
    /// A layout that fits within `limits`. The error says what to lower.
    pub fn new(vertices: usize, frames: usize, limits: BakeLimits) -> Result<Self, BakeError> {
        if vertices == 0 || frames == 0 {
            return Err(BakeError::Refused(messages::bake_no_mesh()));
        }
        let mut layout = Self { vertices, frames, width: vertices.min(WIDEST).min(limits.side.max(1) as usize) };
        if layout.rows().saturating_mul(frames) > limits.side as usize {
            layout.width = vertices.min(limits.side.max(1) as usize);
        }
        let rows = layout.rows() as u64;
        let bytes = (layout.width * layout.rows()) as u64 * WORKING_BYTES;
        limits.check(
            [layout.width as u64, rows.saturating_mul(frames as u64)],
            bytes.saturating_mul(frames as u64),
            || {
                let most = (u64::from(limits.side) / rows).min(limits.bytes / bytes);
                messages::advice_smaller_vat(frames, most, vertices)
            },
        )?;
        Ok(layout)
    }

    /// The rows of texels that one frame takes.
    pub fn rows(self) -> usize {
        self.vertices.div_ceil(self.width)
    }

    /// The textures' width and height.
    pub fn size(self) -> [u32; 2] {
        [self.width as u32, (self.rows() * self.frames) as u32]
    }

    /// The column and the row of a vertex in a frame, from the top left.
    pub fn texel(self, vertex: usize, frame: usize) -> [usize; 2] {
        [vertex % self.width, frame * self.rows() + vertex / self.width]
    }

    fn index(self, vertex: usize, frame: usize) -> usize {
        let [x, y] = self.texel(vertex, frame);
        y * self.width + x
    }

    /// The layout that a clip would be baked to, at about `rate` frames a second.
    pub fn for_clip(vertices: usize, seconds: f32, rate: f32, limits: BakeLimits) -> Result<Self, BakeError> {
        Self::new(vertices, ((seconds * rate).round() as usize).max(1).saturating_add(1), limits)
    }
}

/// The worst differences from what was baked, measured over every vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Accuracy", default, deny_unknown_fields)]
pub struct VatAccuracy {
    /// The error in position, on the frames.
    pub millimetres: f32,
    /// The error in the normals' direction, on the frames.
    pub degrees: f32,
    /// The error in position halfway between two frames that are blended. Zero where the source has nothing there.
    pub millimetres_between: f32,
}

impl ToMessage for VatAccuracy {
    fn to_message(&self) -> Message {
        let millimetres = Decimal::new(self.millimetres, 3);
        let degrees = Decimal::new(self.degrees, 2);
        if self.millimetres_between > 0.0 {
            messages::vat_accuracy_between(millimetres, degrees, Decimal::new(self.millimetres_between, 1))
        } else {
            messages::vat_accuracy(millimetres, degrees)
        }
    }
}

impl std::fmt::Display for VatAccuracy {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.to_message().fmt(formatter)
    }
}

/// A vertex animation: every vertex's position and normal in every frame.
pub struct Vat {
    /// Where each vertex of each frame lies in the textures.
    pub layout: VatLayout,
    /// Frames a second.
    pub rate: f32,
    /// Whether the last frame leads back into the first.
    pub loops: bool,
    /// The mesh that offsets are counted from.
    pub base: Vec<SurfacePoint>,
    /// The offsets that texels of 0 and of 65,535 stand for.
    pub range: Bounds,
    /// The box round all frames.
    pub bounds: Bounds,
    /// The texture of offsets from `base`, as shares of `range`.
    pub positions: Vec<[u16; 4]>,
    /// The texture of normals, from -1 at 0 to 1 at 255.
    pub normals: Vec<[u8; 4]>,
    /// How near the textures come to what was baked.
    pub accuracy: VatAccuracy,
}

impl std::fmt::Debug for Vat {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.layout.fmt(formatter)
    }
}

impl Vat {
    /// Bakes some seconds of animation. `points` is given frames, and also the times halfway between them, to measure
    /// the error there.
    pub fn sampled(
        layout: VatLayout,
        seconds: f32,
        loops: bool,
        progress: &Progress,
        points: impl Fn(f32) -> Vec<SurfacePoint> + Sync,
    ) -> Result<Self, BakeError> {
        let done = std::sync::atomic::AtomicUsize::new(1);
        let sample = |frame: f32| {
            progress.advance_to(
                0.45 * done.fetch_add(1, std::sync::atomic::Ordering::Relaxed) as f32 / layout.frames as f32,
            );
            if progress.is_cancelled() { Err(BakeError::Cancelled) } else { Ok(points(frame)) }
        };
        let frames: Vec<Vec<SurfacePoint>> =
            parallel::map(layout.frames, |frame| sample(frame as f32)).into_iter().collect::<Result<_, _>>()?;
        let mut vat = Self::of_frames(layout, (layout.frames - 1) as f32 / seconds.max(1e-3), loops, &frames)?;
        let between = |frame: usize| {
            let gaps = sample(frame as f32 + 0.5)?.into_iter().zip(frames[frame].iter().zip(&frames[frame + 1]));
            Ok(gaps
                .map(|(exact, (before, after))| exact.position.distance(before.position.midpoint(after.position)))
                .fold(0.0, f32::max))
        };
        let gaps: Vec<f32> = parallel::map(frames.len() - 1, between).into_iter().collect::<Result<_, _>>()?;
        vat.accuracy.millimetres_between = 1000.0 * gaps.into_iter().fold(0.0, f32::max);
        Ok(vat)
    }

    /// Packs frames that are at hand. Offsets are counted from the first.
    pub(crate) fn of_frames(
        layout: VatLayout,
        rate: f32,
        loops: bool,
        frames: &[Vec<SurfacePoint>],
    ) -> Result<Self, BakeError> {
        let is_finite = |point: &SurfacePoint| point.position.is_finite() && point.normal.is_finite();
        if let Some(frame) = frames.iter().position(|points| !points.iter().all(is_finite)) {
            return Err(BakeError::Refused(messages::bake_vertex_not_a_number(frame)));
        }
        let base = frames[0].clone();
        let texels = layout.width * layout.size()[1] as usize;
        let none = Bounds::point(Vec3::ZERO);
        let offsets =
            frames.iter().flat_map(|frame| frame.iter().zip(&base).map(|(point, base)| point.position - base.position));
        let range = Bounds::around(offsets).unwrap_or(none);
        let bounds = Bounds::around(frames.iter().flatten().map(|point| point.position)).unwrap_or(none);
        let positions = vec![[0; 4]; texels];
        let normals = vec![[0; 4]; texels];
        let mut vat =
            Self { layout, rate, loops, base, range, bounds, positions, normals, accuracy: VatAccuracy::default() };
        let mut farthest = 0.0_f32;
        let mut widest = 0.0_f32;
        for (frame, points) in frames.iter().enumerate() {
            for (vertex, SurfacePoint { position, normal }) in points.iter().enumerate() {
                let share = (*position - vat.base[vertex].position - range.min) / range.size().max(Vec3::splat(1e-20));
                let index = layout.index(vertex, frame);
                vat.positions[index] = share.extend(1.0).to_array().map(|component| (component * 65535.0 + 0.5) as u16);
                vat.normals[index] = normal.extend(1.0).to_array().map(|component| (component * 127.5 + 128.0) as u8);
                let read = vat.point(vertex, frame);
                farthest = farthest.max(read.position.distance(*position));
                widest = widest.max(read.normal.distance(*normal));
            }
        }
        vat.accuracy =
            VatAccuracy { millimetres: 1000.0 * farthest, degrees: widest.to_degrees(), millimetres_between: 0.0 };
        Ok(vat)
    }

    /// The time from the first frame to the last.
    pub fn seconds(&self) -> f32 {
        (self.layout.frames - 1) as f32 / self.rate
    }

    /// The frames on either side of a time, which is held outside them, and how far it is from the first to the second.
    pub fn frames_at(&self, seconds: f32) -> ([usize; 2], f32) {
        // A time that stands for a frame must not round down into the one before.
        let place = (seconds * self.rate).clamp(0.0, (self.layout.frames - 1) as f32);
        let frame = (place + 1e-3) as usize;
        ([frame, (frame + 1).min(self.layout.frames - 1)], (place - frame as f32).max(0.0))
    }

    /// A vertex in a frame, as the textures give it.
    pub fn point(&self, vertex: usize, frame: usize) -> SurfacePoint {
        let index = self.layout.index(vertex, frame);
        let [x, y, z, _] = self.positions[index].map(|component| f32::from(component) / 65535.0);
        let normal =
            glam::Vec4::from(self.normals[index].map(|component| f32::from(component) / 127.5 - 1.0)).truncate();
        let position = self.base[vertex].position + self.range.min + Vec3::new(x, y, z) * self.range.size();
        SurfacePoint::new(position, normal.normalize_or(Vec3::Y))
    }

    pub(crate) fn played(&self, seconds: f32, vertex: usize) -> SurfacePoint {
        let (frames, amount) = self.frames_at(seconds);
        let [from, to] = frames.map(|frame| self.point(vertex, frame));
        SurfacePoint::new(
            from.position.lerp(to.position, amount),
            from.normal.lerp(to.normal, amount).normalize_or(Vec3::Y),
        )
    }
}
