//! Gathers one shot: its camera, set, figures and post effects.

use super::company::Casting;
use super::stage::Stage;
use crate::document::{Actor, ActorState, Id, Lane};
use crate::frame::{Backdrop, Effects, Figure, Frame, Lighting, Shot, Weather};

impl Stage<'_> {
    /// With no transition, titles or captions.
    pub(super) fn picture(&self) -> Frame {
        let (player, scene, now) = (self.player, self.player.scene(), self.moment.elapsed());
        let (state, camera) = (self.shared(now), self.camera(now));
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
        let is_on = |seat: &usize| {
            self.player.plays(Lane::Actor(scene.actors[*seat].id)) && !set.without.contains(&scene.actors[*seat].id)
        };
        let shown = (0..scene.actors.len())
            .filter(is_on)
            .map(|seat| (seat, self.state(seat, now)))
            .filter(|(_, own)| own.place.visible);
        let people = shown.filter(|(seat, _)| scene.actors[*seat].crowd.is_none());
        shot.figures = people.map(|(seat, state)| self.dressed(seat, &state, self.figure(seat, now))).collect();
        self.add_crowds(&mut shot, scene.aspect());
        self.add_effects(&mut shot, &camera);
        let head_of = |actor: &Option<Id<Actor>>| {
            let figure = shot.figures.iter().find(|figure| figure.actor == *actor);
            figure
                .map_or(camera.target, |own| own.model.head_bounds(&own.world).unwrap_or_else(|| own.bounds()).center())
        };
        // Between two keys the focus racks from one actor to the other.
        let racked = self.cut.post.focus.crossing(self.moment.time);
        let effects = Effects {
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
        for (seat, gathering) in &self.player.company.crowds {
            let (id, state, set) =
                (scene.actors[*seat].id, self.state(*seat, now), scene.set_for(&self.shared(now).scenery));
            if state.place.visible && self.player.plays(Lane::Actor(id)) && !set.without.contains(&id) {
                // A crowd is partly set and partly cast, and takes some of the tint that parts the two.
                let tint = state.shading.tint.to_linear() * set.tint.to_linear().powf(0.3);
                gathering.show(id, (self.pure_placement(*seat, now, &self.body(*seat, now), 0), tint), aspect, shot);
            }
        }
    }

    pub(super) fn dressed(&self, seat: usize, state: &ActorState, mut figure: Figure) -> Figure {
        let Casting { is_placeholder, stylist, .. } = &*self.player.company.cast[seat];
        figure.style = match is_placeholder {
            true => stylist.style(&state.shading, &[("petrified".into(), 1.0)].into()),
            false => stylist.style(&state.shading, &state.looks),
        };
        figure
    }
}
