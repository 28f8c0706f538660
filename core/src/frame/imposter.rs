//! One character in one motion, as flat pictures that stand in for it at a distance.

use std::sync::OnceLock;

use glam::{Affine3A, Quat, Vec3};

use super::atlas::Window;
use crate::base::Loaded;
use crate::document::{Camera, Imposters};
use crate::frame::{Atlas, CrowdLayout, CrowdMember, Figure, Frame, ImposterBatch};
use crate::model::{BakeLimits, Bounds, Image};

/// The poses that an imposter shows, the cameras that look at them and, once it is baked, its atlas.
pub struct Imposter {
    settings: Imposters,
    /// The length of one cycle of the motion.
    seconds: f32,
    /// Gives the figure at the origin, so many seconds into the motion.
    figure_at: Box<dyn Fn(f32) -> Figure + Send + Sync>,
    window: OnceLock<Window>,
    atlas: OnceLock<Atlas>,
}

impl std::fmt::Debug for Imposter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.settings.fmt(formatter)
    }
}

impl Imposter {
    pub(crate) fn new(
        settings: Imposters,
        seconds: f32,
        figure_at: impl Fn(f32) -> Figure + Send + Sync + 'static,
    ) -> Self {
        Self { settings, seconds, figure_at: Box::new(figure_at), window: OnceLock::new(), atlas: OnceLock::new() }
    }

    fn pose(&self, pose: u32) -> Figure {
        (self.figure_at)(self.seconds * pose as f32 / self.settings.poses as f32)
    }

    /// The point that the cameras look at, and the metres that a tile takes in there: enough for every pose in every view.
    fn window(&self) -> Window {
        *self.window.get_or_init(|| {
            let figures = (0..self.settings.poses.unsigned_abs()).map(|pose| self.pose(pose));
            let points: Vec<Vec3> = figures.flat_map(|figure| figure.points()).map(|point| point.position).collect();
            let bounds = Bounds::around(points.iter().copied()).unwrap_or(Bounds::point(Vec3::ZERO));
            let middle = Vec3::Y * bounds.center().y + self.settings.position;
            let (rise, run) = self.settings.pitch.to_radians().sin_cos();
            let mut half_side = 1e-3_f32;
            let mut radius = 0.0_f32;
            for point in points {
                let out = (point - middle).with_y(0.0).length();
                let up = (point.y - middle.y).abs();
                half_side = half_side.max(out.max(up * run + out * rise.abs()));
                radius = radius.max(point.distance(middle));
            }
            // What is nearer the camera looks larger, and a line is drawn round it all.
            let nearness = (radius / (2.0 * half_side) * 1.5 / self.settings.distance).min(0.6);
            Window { middle, metres: 2.0 * half_side * 1.04 / (1.0 - nearness) }
        })
    }

    /// The baked pictures. `None` until they have been drawn.
    pub fn atlas(&self) -> Option<&Atlas> {
        self.atlas.get()
    }

    /// Whether it has no atlas yet, and one would fit within `limits`.
    pub fn needs_baking(&self, limits: BakeLimits) -> bool {
        self.atlas().is_none() && self.settings.atlas_size(limits).is_ok()
    }

    /// How many pictures its atlas is made of: one for each pose from each camera.
    pub fn tile_count(&self) -> usize {
        (self.settings.cameras.unsigned_abs() * self.settings.poses.unsigned_abs()) as usize
    }

    /// Makes its atlas from a picture of each [`Self::tile`], in order, at the settings' size and with straight alpha.
    /// If it has an atlas already, that one stays.
    pub fn assemble_atlas(&self, tiles: Vec<Image>) -> &Atlas {
        self.atlas.get_or_init(|| Atlas::new(&self.settings, self.window(), tiles))
    }

    /// The model on the left and its imposter on the right, turning slowly.
    pub fn beside_its_model(imposter: &Loaded<Self>, seconds: f32, aspect: f32) -> Frame {
        let Window { middle, metres } = imposter.window();
        let heading = 0.6 * seconds;
        let cycle = imposter.seconds.max(0.05);
        let away = Quat::from_rotation_x(-imposter.settings.pitch.to_radians()) * Vec3::Z * 8.0 * metres;
        let aside = Vec3::X * 0.45 * metres;
        let camera = Camera { position: middle + away, target: middle, roll: 0.0, lens: 36.0 * 7.6 / aspect.max(2.0) };
        let figure = (imposter.figure_at)(seconds % cycle)
            .placed(Affine3A::from_rotation_translation(Quat::from_rotation_y(heading), -aside));
        let member = CrowdMember {
            position: aside,
            heading,
            tint: Vec3::ONE,
            scale: 1.0,
            cycle,
            period: cycle,
            start: 0.0,
            dye: 0.0,
        };
        let mut frame = Frame::portrait(figure, &camera, seconds.into());
        let layout = CrowdLayout::of_one(member).into();
        let imposters = vec![imposter.clone()];
        frame.shot.crowds.push(ImposterBatch {
            actor: None,
            layout,
            imposters,
            placement: Affine3A::IDENTITY,
            tint: Vec3::ONE,
            min_distance: 0.0,
        });
        frame.shot.lighting.shadow = 0.0;
        frame
    }

    /// One tile of the atlas, on a clear ground. View zero is from the front, and they go round by the character's left.
    pub fn tile(&self, index: usize) -> Frame {
        let pose = index as u32 / self.settings.cameras.unsigned_abs();
        let view = index as u32 % self.settings.cameras.unsigned_abs();
        let settings = &self.settings;
        let Window { middle, metres } = self.window();
        let mut figure = self.pose(pose);
        let turn = Quat::from_rotation_y(std::f32::consts::TAU * view as f32 / settings.cameras as f32);
        let away = settings.distance * metres / 1.5;
        let position = middle + turn * Quat::from_rotation_x(-settings.pitch.to_radians()) * Vec3::Z * away;
        // A line is a share of the picture's height, and would vanish in so small a one.
        if let Some(toon) = &mut figure.style.toon {
            toon.settings.outline *= 1.7;
        }
        let mut frame =
            Frame::portrait(figure, &Camera { position, target: middle, roll: 0.0, lens: 36.0 * away / metres }, 0.0);
        frame.shot.backdrop.is_clear = true;
        frame
    }

    /// How many pictures the atlas has, how large, and from where.
    pub fn settings(&self) -> &Imposters {
        &self.settings
    }
}
