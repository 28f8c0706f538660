//! Starts effects where their actors are, and has them do what they do to actors and to the camera.

use glam::Affine3A;

use super::Player;
use super::evaluator::CutEvaluator;
use crate::base::time::Ticks;
use crate::camera::apply_moves;
use crate::document::{Actor, Camera, EffectCue, Id, Moves, find_effect};
use crate::frame::Shot;
use crate::particles::{EffectEvaluator, EffectInstance};

/// Seconds after it has stopped emitting for which a cue is handed on from cut to cut.
pub(super) const LINGER_SECONDS: f64 = 15.0;

impl Player {
    /// Gives a shot the particles of some effects, by name, and whatever else they do. `camera` is the one that it has.
    pub(super) fn apply_effects<'a>(
        &self,
        shot: &mut Shot,
        camera: &Camera,
        launches: impl Iterator<Item = (&'a str, EffectInstance)>,
    ) {
        let mut show = EffectEvaluator::new(&self.resources.project.effects, self.library(), shot.view);
        launches.for_each(|(name, launch)| {
            find_effect(&self.resources.project.effects, name).into_iter().for_each(|own| show.play(own, launch))
        });
        for figure in &mut shot.figures {
            let Some((actor, actor_index)) = figure.actor.and_then(|own| Some((own, self.actor_index(own)?))) else {
                continue;
            };
            for (_, name, weight) in show.looks.iter().filter(|own| own.0 == actor) {
                let track = self.resources.look_tracks.iter().rfind(|own| own.0.eq_ignore_ascii_case(name));
                track.into_iter().for_each(|(_, track)| {
                    self.resources.cast[actor_index].style_template.add_look(&mut figure.style, track, *weight)
                });
            }
            figure.style.dissolve =
                show.dissolved.iter().rfind(|own| own.0 == actor).map_or(figure.style.dissolve, |own| own.1);
        }
        shot.particles = show.batches();
        if show.jolt > 0.0 {
            shot.view.rotation =
                apply_moves(&Moves { shake: show.jolt, ..Moves::default() }, camera, 0, shot.seconds).view().rotation;
        }
    }

    /// Where a cue is in the world on a frame of the scene, going by pure poses.
    pub fn cue_anchor(&self, cue: &EffectCue, frame: i64) -> Affine3A {
        let holder = cue.holder.and_then(|own| self.pure_figure(&self.moment_at(frame), own));
        holder.map_or(Affine3A::IDENTITY, |own| own.anchor(&cue.bone, cue.upright))
    }
}

impl CutEvaluator<'_> {
    pub(super) fn add_effects(&self, shot: &mut Shot, camera: &Camera) {
        let (moment, rate) = (self.moment, self.player.scene().rate);
        let cues = self.entry.effects.iter().chain(self.cut.effects.iter().filter(|own| own.start < self.cut.length));
        let figure = |actor: Option<Id<Actor>>| {
            let shown = shot.figures.iter().find(|own| own.actor.is_some() && own.actor == actor).cloned();
            shown.or_else(|| self.player.pure_figure(moment, actor?))
        };
        let launch = |cue: &EffectCue| {
            // Effects go by stage time, so that rain falls through a wait. Their ends go by the story's.
            let (start, end) =
                (Ticks::from_frames(cue.start), Ticks::from_frames(i64::from(cue.start) + i64::from(cue.length)));
            let began = moment.elapsed_at(start - Ticks(1));
            let ends = if moment.time < end {
                moment.elapsed() + (end - moment.time)
            } else {
                moment.elapsed_at(end - Ticks(1))
            };
            let (own, holder) = (cue.place().to_affine(), figure(cue.holder));
            let first_place = self.player.cue_anchor(cue, self.entry.start + i64::from(cue.start)) * own;
            EffectInstance {
                time: rate.seconds(moment.elapsed() - began) as f32,
                length: (cue.length > 0).then(|| rate.seconds(ends - began) as f32),
                place: holder.map_or(Affine3A::IDENTITY, |figure| figure.anchor(&cue.bone, cue.upright)) * own,
                first_place,
                goal: figure(cue.target)
                    .map_or_else(|| first_place.transform_point3(cue.aim / cue.scale), |own| own.chest_position()),
                holder: cue.holder,
                target: cue.target,
                hue: cue.hue,
                seed: cue.id.bits(),
            }
        };
        let begun = cues.filter(|own| Ticks::from_frames(own.start) <= moment.time);
        let launches: Vec<_> = begun.map(|own| (own.effect.as_str(), launch(own))).collect();
        self.player.apply_effects(shot, camera, launches.into_iter());
    }
}
