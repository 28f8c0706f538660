//! Starts effects where their actors are, and has them do what they do to actors and to the camera.

use glam::Affine3A;

use super::Player;
use super::evaluator::CutEvaluator;
use crate::base::time::Ticks;
use crate::camera::apply_moves;
use crate::document::{Actor, Camera, EffectCue, Id, Moves, find_effect};
use crate::frame::{Figure, Shot};
use crate::particles::{EffectEvaluator, EffectInstance};

/// Seconds after it has stopped emitting for which a cue is handed on from cut to cut.
pub(super) const LINGER_SECONDS: f64 = 15.0;

impl Player {
    /// Gives a shot the particles of some effects, by name, and applies what they do to its figures and to its camera.
    pub(super) fn apply_effects<'a>(
        &self,
        shot: &mut Shot,
        camera: &Camera,
        instances: impl Iterator<Item = (&'a str, EffectInstance)>,
    ) {
        let effects = &self.resources.project.effects;
        let mut evaluator = EffectEvaluator::new(effects, self.library(), shot.view);
        for (name, instance) in instances {
            if let Some(effect) = find_effect(effects, name) {
                evaluator.play(effect, instance);
            }
        }
        for figure in &mut shot.figures {
            self.restyle(figure, &evaluator);
        }
        shot.particles = evaluator.batches();
        if evaluator.camera_shake > 0.0 {
            let moves = Moves { shake: evaluator.camera_shake, ..Moves::default() };
            shot.view.rotation = apply_moves(&moves, camera, 0, shot.seconds).view().rotation;
        }
    }

    /// Gives a figure the looks that effects put on its actor, and the last of their dissolves.
    fn restyle(&self, figure: &mut Figure, evaluator: &EffectEvaluator) {
        let Some(actor) = figure.actor else { return };
        let Some(actor_index) = self.actor_index(actor) else { return };
        let template = &self.resources.cast[actor_index].style_template;
        for look in evaluator.looks.iter().filter(|look| look.actor == actor) {
            if let Some((_, track)) =
                self.resources.look_tracks.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(look.name))
            {
                template.add_look(&mut figure.style, track, look.weight);
            }
        }
        if let Some(&(_, dissolve)) = evaluator.dissolves.iter().rfind(|(dissolved, _)| *dissolved == actor) {
            figure.style.dissolve = dissolve;
        }
    }

    /// Where a cue is in the world on a frame of the scene, going by pure poses.
    pub fn cue_anchor(&self, cue: &EffectCue, frame: i64) -> Affine3A {
        let holder = cue.holder.and_then(|actor| self.pure_figure(&self.moment_at(frame), actor));
        holder.map_or(Affine3A::IDENTITY, |figure| figure.anchor(&cue.bone, cue.upright))
    }
}

impl CutEvaluator<'_> {
    /// Works out the cut's effects for a shot's view, in place of any particles that it has.
    pub(super) fn add_effects(&self, shot: &mut Shot, camera: &Camera) {
        let in_cut = self.cut.effects.iter().filter(|cue| cue.start < self.cut.length);
        let begun =
            self.compiled.effects.iter().chain(in_cut).filter(|cue| Ticks::from_frames(cue.start) <= self.moment.time);
        let instances: Vec<_> = begun.map(|cue| (cue.effect.as_str(), self.effect_instance(cue, shot))).collect();
        self.player.apply_effects(shot, camera, instances.into_iter());
    }

    fn effect_instance(&self, cue: &EffectCue, shot: &Shot) -> EffectInstance {
        let moment = self.moment;
        let rate = self.player.scene().rate;
        let figure_of = |actor: Id<Actor>| {
            let shown = shot.figures.iter().find(|figure| figure.actor == Some(actor)).cloned();
            shown.or_else(|| self.player.pure_figure(moment, actor))
        };
        // Effects go by stage time, so that rain falls through a wait. Their ends go by the story's.
        let start = moment.stage_time_at(Ticks::from_frames(cue.start) - Ticks(1));
        let story_end = Ticks::from_frames(i64::from(cue.start) + i64::from(cue.length));
        let end = if moment.time < story_end {
            moment.stage_time() + (story_end - moment.time)
        } else {
            moment.stage_time_at(story_end - Ticks(1))
        };
        let offset = cue.place().to_affine();
        let holder = cue.holder.and_then(figure_of);
        let first_place = self.player.cue_anchor(cue, self.compiled.start + i64::from(cue.start)) * offset;
        let goal = match cue.target.and_then(figure_of) {
            Some(target) => target.chest_position(),
            None => first_place.transform_point3(cue.aim / cue.scale),
        };
        let place = holder.map_or(Affine3A::IDENTITY, |figure| figure.anchor(&cue.bone, cue.upright)) * offset;
        EffectInstance {
            time: rate.seconds(moment.stage_time() - start) as f32,
            length: (cue.length > 0).then(|| rate.seconds(end - start) as f32),
            place,
            first_place,
            goal,
            ground: self.ground_under(place),
            holder: cue.holder,
            target: cue.target,
            hue: cue.hue,
            seed: cue.id.bits(),
        }
    }
}
