//! Gathers one shot: its camera, set, figures and post effects.

use super::compile::Casting;
use super::stage::Stage;
use super::{Backdrop, Figure, Frame, Lighting, Shot, backdrop};
use crate::document::{Actor, ActorState, Id, Lane};
use crate::look::Effects;

impl Stage<'_> {
    /// With no transition, titles or captions.
    pub(super) fn picture(&self) -> Frame {
        let (player, scene, now) = (self.player, self.player.scene(), self.moment.elapsed());
        let (state, camera) = (self.shared(now), self.camera(now));
        let figures = (0..scene.actors.len())
            .filter(|&seat| scene.lanes.plays(Lane::Actor(scene.actors[seat].id)))
            .filter_map(|seat| {
                let state = self.state(seat, now);
                state.place.visible.then(|| self.dressed(seat, &state, self.figure(seat, now, &state)))
            });
        let (set, lighting) = (&scene.set, Lighting::new(&state.light, &scene.set));
        let scenery = set.model.as_ref().and_then(|path| player.library.model(path));
        let shot = Shot {
            view: camera.view(),
            lighting,
            scenery: scenery.map(|model| backdrop::scenery(&model, set, &lighting)),
            backdrop: Backdrop::new(set),
            figures: figures.collect(),
            seconds: scene.rate.seconds(self.moment.ambient),
        };
        let head_of = |actor: &Option<Id<Actor>>| {
            let figure = shot.figures.iter().find(|figure| figure.actor == *actor);
            figure
                .map_or(camera.target, |own| own.model.head_bounds(&own.world).unwrap_or_else(|| own.bounds()).center())
        };
        // Between two keys the focus racks from one actor to the other.
        let racked = self.cut.post.focus.crossing(self.moment.time);
        let effects = Effects {
            lut: state.post.lut.as_ref().and_then(|path| player.library.lut(path)),
            focus: racked.map_or_else(
                || head_of(&state.post.focus),
                |(from, to, amount)| head_of(from) + (head_of(to) - head_of(from)) * amount,
            ),
            frame: self.moment.ambient.frame(),
            settings: state.post,
        };
        Frame::new(shot, effects)
    }

    pub(super) fn dressed(&self, seat: usize, state: &ActorState, mut figure: Figure) -> Figure {
        let Casting { is_placeholder, stylist, .. } = &*self.player.cast[seat];
        figure.style = match is_placeholder {
            true => stylist.style(&state.shading, &[("petrified".into(), 1.0)].into()),
            false => stylist.style(&state.shading, &state.looks),
        };
        figure
    }
}
