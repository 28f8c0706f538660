//! One character in one motion, in each of the forms that a crowd draws it in. Each is made at first use.

use std::sync::OnceLock;

use glam::{Affine3A, Quat, Vec3};
use rayon::prelude::*;

use super::{Cards, Member, Seating};
use crate::Progress;
use crate::bake::{Atlas, BakeError, Limits, Vat};
use crate::direct::Sitter;
use crate::document::{Camera, Imposters};
use crate::face::FaceState;
use crate::model::{Bounds, Image, Model};
use crate::motion::Sample;
use crate::play::{Figure, Frame, Loaded};

/// Poses a second, of reduced models and of vertex animations, and the most that either has.
const REDUCED_RATE: f32 = 8.0;
const BAKED_RATE: f32 = 12.0;
const MOST_POSES: f32 = 120.0;

#[derive(Debug)]
pub struct Troupe {
    sitter: Sitter,
    /// `None` stands at ease.
    clip: Option<(Loaded<Model>, usize)>,
    face: FaceState,
    settings: Imposters,
    held: Vec<OnceLock<Figure>>,
    vat: OnceLock<Option<Loaded<Vat>>>,
    window: OnceLock<(Vec3, f32)>,
    atlas: OnceLock<Atlas>,
}

impl PartialEq for Troupe {
    fn eq(&self, other: &Self) -> bool {
        let [own, other] =
            [self, other].map(|own| (own.sitter.rig.model(), &own.sitter.style, &own.clip, &own.face, &own.settings));
        own == other
    }
}

impl Troupe {
    pub fn new(sitter: Sitter, clip: Option<(Loaded<Model>, usize)>, settings: Imposters) -> Self {
        let mut troupe = Self {
            sitter,
            clip,
            face: FaceState::default(),
            settings,
            held: Vec::new(),
            vat: OnceLock::new(),
            window: OnceLock::new(),
            atlas: OnceLock::new(),
        };
        troupe.held.resize_with((troupe.seconds() * REDUCED_RATE).clamp(1.0, MOST_POSES) as usize, OnceLock::new);
        troupe
    }

    /// With an expression, by its track's name.
    #[must_use]
    pub fn showing(mut self, expression: &str) -> Self {
        self.face.weights = Some((expression.into(), 1.0)).filter(|_| !expression.is_empty()).into_iter().collect();
        self
    }

    pub fn settings(&self) -> &Imposters {
        &self.settings
    }

    /// Of one cycle.
    pub fn seconds(&self) -> f32 {
        self.clip.as_ref().map_or(0.0, |(source, clip)| source.clips[*clip].duration)
    }

    fn sample(&self, seconds: f32) -> Sample {
        let on_the_spot = |(source, clip): &(Loaded<Model>, usize)| {
            Sample::on_the_spot(self.sitter.rig.model(), source, &source.clips[*clip], seconds)
        };
        self.clip.as_ref().map_or_else(|| self.sitter.rig.at_ease(), on_the_spot)
    }

    /// At the origin, in its usual look.
    pub fn figure(&self, seconds: f32) -> Figure {
        Figure {
            style: self.sitter.style.clone(),
            ..self.sitter.rig.figure(self.sample(seconds), &self.face, Affine3A::IDENTITY)
        }
    }

    pub(super) fn held(&self, seconds: f32) -> Figure {
        let step = self.seconds().max(1e-6) / self.held.len() as f32;
        let pose = ((seconds / step) as usize).min(self.held.len() - 1);
        self.held[pose].get_or_init(|| self.figure(pose as f32 * step)).clone()
    }

    /// `None` for a model that is too large to bake.
    pub(super) fn vat(&self) -> Option<&Loaded<Vat>> {
        let bake = || {
            let (model, rate) = (self.sitter.rig.model(), BAKED_RATE.min(MOST_POSES / self.seconds()));
            let layout = Vat::layout_for(model, self.seconds(), rate, Limits::default()).ok()?;
            let step = self.seconds().max(1e-3) / (layout.frames - 1) as f32;
            let frames: Vec<_> =
                (0..layout.frames).into_par_iter().map(|own| self.figure(step * own as f32).points()).collect();
            Vat::of_frames(layout, (1.0 / step, true), &frames).ok().map(Loaded::from)
        };
        self.vat.get_or_init(bake).as_ref()
    }

    fn pose(&self, pose: u32) -> Figure {
        self.figure(self.seconds() * pose as f32 / self.settings.poses as f32)
    }

    /// The point that the cameras look at, and the metres that a tile takes in there: enough for every pose in every view.
    fn window(&self) -> (Vec3, f32) {
        *self.window.get_or_init(|| {
            let poses = (0..self.settings.poses.unsigned_abs()).map(|own| self.pose(own));
            let points: Vec<Vec3> = poses.flat_map(|own| own.points()).map(|own| own[0]).collect();
            let bounds = Bounds::around(points.iter().copied()).unwrap_or(Bounds::point(Vec3::ZERO));
            let (middle, (rise, run)) =
                (Vec3::Y * bounds.center().y + self.settings.position, self.settings.pitch.to_radians().sin_cos());
            let reach = |own: &Vec3| {
                let (out, up) = ((*own - middle).with_y(0.0).length(), (own.y - middle.y).abs());
                out.max(up * run + out * rise.abs())
            };
            let (half, outmost) = points
                .iter()
                .fold((1e-3_f32, 0.0_f32), |most, own| (most.0.max(reach(own)), most.1.max(own.distance(middle))));
            // What is nearer the camera looks larger, and a line is drawn round it all.
            let nearness = (outmost / (2.0 * half) * 1.5 / self.settings.distance).min(0.6);
            (middle, 2.0 * half * 1.04 / (1.0 - nearness))
        })
    }

    /// `None` until it has been baked.
    pub fn atlas(&self) -> Option<&Atlas> {
        self.atlas.get()
    }

    /// Bakes its atlas, once. `draw` renders a frame at a size.
    pub fn bake<E: From<BakeError>>(
        &self,
        limits: Limits,
        progress: &Progress,
        mut draw: impl FnMut(&Frame, [u32; 2]) -> Result<Image, E>,
    ) -> Result<&Atlas, E> {
        if let Some(atlas) = self.atlas() {
            return Ok(atlas);
        }
        self.settings.atlas_size(limits)?;
        let [views, poses, side] =
            [self.settings.cameras, self.settings.poses, self.settings.tile].map(i32::unsigned_abs);
        let tile = |tile: u32| {
            progress.advance_to(tile as f32 / (views * poses) as f32);
            if progress.is_cancelled() {
                Err(BakeError::Cancelled.into())
            } else {
                draw(&self.tile(tile / views, tile % views), [side; 2])
            }
        };
        let tiles = (0..views * poses).map(tile).collect::<Result<_, E>>()?;
        Ok(self.atlas.get_or_init(|| Atlas::new(&self.settings, self.window(), tiles)))
    }

    /// The model on the left and its imposter on the right, turning slowly.
    pub fn beside_its_model(troupe: &Loaded<Self>, seconds: f32, aspect: f32) -> Frame {
        let ((middle, metres), heading, cycle) = (troupe.window(), 0.6 * seconds, troupe.seconds().max(0.05));
        let (away, aside) = (
            Quat::from_rotation_x(-troupe.settings.pitch.to_radians()) * Vec3::Z * 8.0 * metres,
            Vec3::X * 0.45 * metres,
        );
        let camera = Camera { position: middle + away, target: middle, roll: 0.0, lens: 36.0 * 7.6 / aspect.max(2.0) };
        let figure = troupe
            .figure(seconds % cycle)
            .placed(Affine3A::from_rotation_translation(Quat::from_rotation_y(heading), -aside));
        let member = Member {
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
        let (seating, troupes) = (Seating::of_one(member).into(), vec![troupe.clone()]);
        frame.shot.crowds.push(Cards {
            actor: None,
            seating,
            troupes,
            placement: Affine3A::IDENTITY,
            tint: Vec3::ONE,
            beyond: 0.0,
        });
        frame.shot.lighting.shadow = 0.0;
        frame
    }

    /// One tile of the atlas, on a clear ground. View zero is from the front, and they go round by the character's left.
    fn tile(&self, pose: u32, view: u32) -> Frame {
        let (settings, (middle, metres), mut figure) = (&self.settings, self.window(), self.pose(pose));
        let turn = Quat::from_rotation_y(std::f32::consts::TAU * view as f32 / settings.cameras as f32);
        let away = settings.distance * metres / 1.5;
        let position = middle + turn * Quat::from_rotation_x(-settings.pitch.to_radians()) * Vec3::Z * away;
        // A line is a share of the picture's height, and would vanish in so small a one.
        figure.style.drawn.iter_mut().for_each(|own| own.settings.outline *= 1.7);
        let mut frame =
            Frame::portrait(figure, &Camera { position, target: middle, roll: 0.0, lens: 36.0 * away / metres }, 0.0);
        frame.shot.backdrop.is_clear = true;
        frame
    }
}
