//! Cuts a wall away for a cut that asks, and fits that to the set.

use std::sync::Arc;

use glam::Vec3;

use super::Moment;
use super::evaluator::CutEvaluator;
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::camera::{self, SightLine, fit_cutaway};
use crate::document::{Set, ShotKind};
use crate::frame::{Cutaway, FittedCutaway};
use crate::geometry::{MeshPieces, NodePoses};
use crate::model::Model;

/// The most times in a cut at which it is seen to that nothing which is kept hides anyone.
const MAX_SAMPLES: i64 = 16;

impl CutEvaluator<'_> {
    /// The part of the scenery that the cut takes out, as it is on the cut's first frame.
    pub(super) fn cutaway(&self) -> Option<Cutaway> {
        if !self.cut.cutaway {
            return None;
        }
        let plain = Moment::opening(self.cut.id, Ticks(0));
        let SightLine { eye, seen } = self.player.evaluator(&plain).main_sight_line();
        camera::wall_between(&self.compiled.stage(&self.player.resources).solids, seen, eye)
    }

    /// From the camera to its subject's face, or else to its target.
    fn main_sight_line(&self) -> SightLine {
        let camera = self.camera(Ticks(0));
        let framing = self.scene_state(Ticks(0)).framing;
        let face = Some(&framing)
            .filter(|framing| framing.kind != ShotKind::Free)
            .and_then(|framing| self.lead_face(framing, Ticks(0), &camera));
        SightLine { eye: camera.position, seen: face.map_or(camera.target, |(_, face)| face) }
    }

    /// What the cut's cutaway does to the things and the floor of the scenery that it starts in.
    pub(super) fn fitted_cutaway(&self, cutaway: Cutaway) -> Option<Arc<FittedCutaway>> {
        if let Some(fitted) = self.player.cache().fitted_cutaway(self.cut.id) {
            return Some(fitted);
        }
        let plain = Moment::opening(self.cut.id, Ticks(0));
        let evaluator = self.player.evaluator(&plain);
        let state = evaluator.scene_state(Ticks(0));
        let set: Set = self.player.scene().set_for(&state.scenery);
        let library = self.player.library();
        let model = library.model(set.model.as_ref()?)?;
        let lighting = crate::frame::Lighting::new(&state.light, &set);
        let scenery = crate::frame::scenery(&model, &set, &NodePoses::of(&state), &lighting);
        let pieces = library.derived.get_or_build(model, |model: &Loaded<Model>| MeshPieces::of_model(model));
        let solids = &self.compiled.stage(&self.player.resources).solids;
        let fitted = Arc::new(fit_cutaway(cutaway, &scenery, &pieces, solids, &evaluator.sight_lines()));
        self.player.cache().insert_fitted_cutaway(self.cut.id, Arc::clone(&fitted));
        Some(fitted)
    }

    /// The main line of sight, and then those through the cut to the head, chest and hips of whoever is framed or in view.
    fn sight_lines(&self) -> Vec<SightLine> {
        let scene = self.player.scene();
        let last = i64::from(self.cut.length) - 1;
        let spans = (last / i64::from(scene.rate.frames_in(0.25).max(1))).clamp(1, MAX_SAMPLES);
        let mut lines = vec![self.main_sight_line()];
        for time in (0..=spans).map(|span| Ticks::from_frames(last * span / spans)) {
            let view = self.camera(time).view();
            let framed = self.framed_actors(&self.scene_state(time).framing, time);
            for (index, actor) in scene.actors.iter().enumerate() {
                let is_person = !actor.is_prop && actor.crowd.is_none();
                if (is_person || framed.contains(&index)) && self.body(index, time).place.visible {
                    let figure = self.pure_figure(index, time);
                    let face = self.subject_of(index, &figure).face();
                    let feet = Vec3::from(figure.placement.translation);
                    let is_shown = |point: &Vec3| {
                        view.project(*point, scene.aspect()).is_some_and(|place| place.abs().max_element() < 1.1)
                    };
                    let points = [0.0, 0.3, 0.6].map(|share| face.lerp(feet, share)).into_iter().filter(is_shown);
                    lines.extend(points.map(|seen| SightLine { eye: view.eye, seen }));
                }
            }
        }
        lines
    }
}
