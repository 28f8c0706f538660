//! Gathers one shot: its camera, set, figures and post effects.

use super::evaluator::CutEvaluator;
use super::resources::CharacterResources;
use crate::document::{Actor, ActorState, Id, Lane};
use crate::frame::{Backdrop, Figure, Frame, Lighting, PostEffects, Shot, Weather};

impl CutEvaluator<'_> {
    /// With no transition, titles or captions.
    pub(super) fn picture(&self) -> Frame {
        let (player, scene, now) = (self.player, self.player.scene(), self.moment.elapsed());
        let (state, camera) = (self.scene_state(now), self.camera(now));
        let (set, seconds) = (scene.set_for(&state.scenery), scene.rate.seconds(self.moment.ambient));
        let lighting = Lighting::new(&state.light, &set);
        let scenery = set.model.as_ref().and_then(|path| player.library().model(path));
        let (figures, extras, crowds, particles) = Default::default();
        let mut shot = Shot {
            view: camera.view(),
            lighting,
            scenery: scenery.map(|model| crate::frame::scenery(&model, &set, &lighting)),
            backdrop: Backdrop::new(&set),
            weather: Weather::new(&set, player.library(), seconds),
            figures,
            extras,
            crowds,
            particles,
            seconds,
        };
        let is_on = |actor_index: &usize| {
            self.player.plays(Lane::Actor(scene.actors[*actor_index].id))
                && !set.without.contains(&scene.actors[*actor_index].id)
        };
        let shown = (0..scene.actors.len())
            .filter(is_on)
            .map(|actor_index| (actor_index, self.actor_state(actor_index, now)))
            .filter(|(_, own)| own.place.visible);
        let people = shown.filter(|(actor_index, _)| scene.actors[*actor_index].crowd.is_none());
        shot.figures = people
            .map(|(actor_index, state)| self.styled(actor_index, &state, self.figure(actor_index, now)))
            .collect();
        self.add_crowds(&mut shot, scene.aspect());
        self.add_effects(&mut shot, &camera);
        let head_of = |actor: &Option<Id<Actor>>| {
            let figure = shot.figures.iter().find(|figure| figure.actor == *actor);
            figure
                .map_or(camera.target, |own| own.model.head_bounds(&own.world).unwrap_or_else(|| own.bounds()).center())
        };
        // Between two keys the focus racks from one actor to the other.
        let racked = self.cut.post.focus.crossing(self.moment.time);
        let effects = PostEffects {
            lut: state.post.lut.as_ref().and_then(|path| player.library().lut(path)),
            focus: racked.map_or_else(
                || head_of(&state.post.focus),
                |(from, to, amount)| head_of(from) + (head_of(to) - head_of(from)) * amount,
            ),
            frame: self.moment.ambient.frame(),
            settings: state.post,
        };
        Frame::new(shot, effects)
    }

    /// In place of any that the shot has, for its view and its time.
    pub(super) fn add_crowds(&self, shot: &mut Shot, aspect: f32) {
        let (scene, now) = (self.player.scene(), self.moment.elapsed());
        (shot.extras, shot.crowds) = Default::default();
        for (actor_index, crowd) in &self.player.resources.crowds {
            let (id, state, set) = (
                scene.actors[*actor_index].id,
                self.actor_state(*actor_index, now),
                scene.set_for(&self.scene_state(now).scenery),
            );
            if state.place.visible && self.player.plays(Lane::Actor(id)) && !set.without.contains(&id) {
                // A crowd is partly set and partly cast, and takes some of the tint that parts the two.
                let tint = state.shading.tint.to_linear() * set.tint.to_linear().powf(0.3);
                crowd.show(
                    id,
                    (self.pure_placement(*actor_index, now, &self.body(*actor_index, now), 0), tint),
                    aspect,
                    shot,
                );
            }
        }
    }

    pub(super) fn styled(&self, actor_index: usize, state: &ActorState, mut figure: Figure) -> Figure {
        let CharacterResources { is_placeholder, style_template, .. } = &*self.player.resources.cast[actor_index];
        figure.style = match is_placeholder {
            true => style_template.style(&state.shading, &[("petrified".into(), 1.0)].into()),
            false => style_template.style(&state.shading, &state.looks),
        };
        figure
    }
}
