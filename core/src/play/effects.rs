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
/// Seconds for which an effect keeps real time, so that a spark that starts with a hit-stop is seen through it.
const HEAD_START: f64 = 0.08;

impl Player {
    /// Gives a shot the particles of some effects, by name, and applies what they do to its figures and to its camera.
    /// The camera shakes by `seconds`.
    pub(super) fn apply_effects<'a>(
        &self,
        shot: &mut Shot,
        camera: &Camera,
        seconds: f64,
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
            shot.view.rotation = apply_moves(&moves, camera, 0, seconds).view().rotation;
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
        let timing = &self.compiled.timing;
        let in_cut = self.cut.effects.iter().filter(|cue| cue.start < timing.length);
        // An action lays its effect into both cuts when slow motion shares that frame between them.
        let inherited =
            self.compiled.effects.iter().filter(|cue| self.cut.effects.iter().all(|started| started.id != cue.id));
        let now = timing.clock.action_time(self.moment.time);
        let begun = inherited.chain(in_cut).filter(|cue| timing.start_of(cue.id, cue.start) <= now);
        let instances: Vec<_> = begun.map(|cue| (cue.effect.as_str(), self.effect_instance(cue, shot))).collect();
        self.player.apply_effects(
            shot,
            camera,
            self.player.scene().rate.seconds(self.moment.ambient),
            instances.into_iter(),
        );
    }

    fn effect_instance(&self, cue: &EffectCue, shot: &Shot) -> EffectInstance {
        let moment = self.moment;
        let rate = self.player.scene().rate;
        let figure_of = |actor: Id<Actor>| {
            let shown = shot.figures.iter().find(|figure| figure.actor == Some(actor)).cloned();
            shown.or_else(|| self.player.pure_figure(moment, actor))
        };
        // Effects go by running time, so that rain falls through a wait. Their ends go by the story's.
        let clock = &self.compiled.timing.clock;
        let waited_before = |action: Ticks| {
            let time = clock.real_time(action) - Ticks(1);
            moment.stage_time_at(time) - time
        };
        let action_start = self.compiled.timing.start_of(cue.id, cue.start);
        let action_end = action_start + Ticks::from_frames(cue.length);
        let real_start = clock.real_time(action_start);
        let start = action_start - Ticks(1) + waited_before(action_start);
        let end = if clock.action_time(moment.time) < action_end {
            action_end + (moment.stage_time() - moment.time)
        } else {
            action_end - Ticks(1) + waited_before(action_end)
        };
        let early = moment.time.min(real_start + rate.ticks_in(HEAD_START));
        let head_start = ((early - real_start) - (clock.action_time(early) - action_start)).max(Ticks(0));
        let age = self.running_time(moment.stage_time()) - start + head_start;
        let offset = cue.place().to_affine();
        let holder = cue.holder.and_then(figure_of);
        let first_place = self.player.cue_anchor(cue, self.compiled.start + real_start.frame()) * offset;
        let goal = match cue.target.and_then(figure_of) {
            Some(target) => target.chest_position(),
            None => first_place.transform_point3(cue.aim / cue.scale),
        };
        let place = holder.map_or(Affine3A::IDENTITY, |figure| figure.anchor(&cue.bone, cue.upright)) * offset;
        EffectInstance {
            time: rate.seconds(age) as f32,
            length: (cue.length > 0).then(|| rate.seconds(end - start + head_start) as f32),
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
