//! A frame of play mode: the scene's first shot, with live bodies in it.

use glam::{Affine3A, Vec2, Vec3};

use super::state::Started;
use super::{STEP_SECONDS, Simulation};
use crate::base::View;
use crate::base::color::Color;
use crate::document::{Actor, Camera, Id};
use crate::frame::{Caption, Figure, Frame, Title, Weather};
use crate::particles::Launch;
use crate::play::{Player, Story};

/// Metres from the steered actor's feet, for one who is a metre and a half tall.
const BEHIND: Vec3 = Vec3::new(0.0, 2.3, 6.2);
const AIM: Vec3 = Vec3::new(0.0, 0.9, -0.6);

impl Simulation {
    pub fn position(&self, actor: Id<Actor>) -> Option<Vec3> {
        Some(self.state().world.puppets[self.setting.player.seat(actor)?].position)
    }

    /// Radians round from +Z.
    pub fn heading(&self, actor: Id<Actor>) -> Option<f32> {
        Some(self.state().world.puppets[self.setting.player.seat(actor)?].heading)
    }

    /// From the front of the stage, following the steered actor a little late. With nobody to steer, the scene's own.
    pub fn camera(&self) -> Camera {
        const LAG: usize = 12;
        let Some(seat) = self.setting.steered() else {
            return self.setting.player.camera(&self.setting.player.moment_at(0));
        };
        let recent = self
            .history
            .range(self.cursor.saturating_sub(LAG)..=self.cursor)
            .map(|state| state.world.puppets[seat].position);
        let feet = recent.clone().sum::<Vec3>() / recent.count() as f32;
        Camera { position: feet + BEHIND, target: feet + AIM, roll: 0.0, lens: 30.0 }
    }

    pub fn is_in_a_cutscene(&self) -> bool {
        self.state().world.cutscene.is_some()
    }

    /// The cutscene that is playing, and how far it has got.
    pub fn cutscene(&self) -> Option<(&Player, &Story)> {
        self.state().world.cutscene.as_ref().map(|own| (&*own.player, &own.story))
    }

    pub fn cutscene_turns(&self) -> Option<super::Turns> {
        self.state().world.cutscene.as_ref().map(|own| own.turns)
    }

    /// Through [`Self::camera`], in the scene's shape.
    pub fn frame(&self) -> Frame {
        self.frame_from(self.camera().view(), self.setting.player.scene().aspect())
    }

    /// A cutscene keeps its own view.
    pub fn frame_from(&self, view: View, aspect: f32) -> Frame {
        let (world, player) = (&self.state().world, &self.setting.player);
        if let Some(cutscene) = &world.cutscene {
            return cutscene.player.frame(cutscene.story.moment());
        }
        let opening = player.moment_at(0);
        let (stage, mut frame, seconds) =
            (player.stage(&opening), self.backdrop.clone(), world.tick as f32 * STEP_SECONDS);
        let live: Vec<Figure> = self.bodies.iter().map(|body| body.controller.figure()).collect();
        let figures = player
            .scene()
            .actors
            .iter()
            .enumerate()
            .filter(|(_, own)| self.backdrop.shot.figures.iter().any(|figure| figure.actor == Some(own.id)));
        let figures = figures.map(|(seat, actor)| {
            let (mut state, mut figure) = (stage.state(seat, opening.time), live[seat].clone());
            if let Some(holder) = state.attachment.holder.and_then(|own| Some(&live[player.seat(own)?])) {
                let grip = holder.anchor(&state.attachment.bone, state.attachment.upright);
                figure = figure.placed(grip * state.place.to_affine() * figure.placement.inverse());
            } else if actor.is_prop && actor.tree.is_none() {
                figure = figure.placed(state.place.to_affine() * figure.placement.inverse());
            }
            state.looks = self.bodies[seat].looks.clone();
            state.looks.extend(
                (world.highlighted == Some(actor.id))
                    .then(|| ("fire glow".into(), 0.65 + 0.35 * (6.0 * seconds).sin())),
            );
            stage.dressed(seat, &state, Figure { actor: Some(actor.id), ..figure })
        });
        (frame.shot.figures, frame.shot.view, frame.shot.seconds) = (figures.collect(), view, seconds.into());
        frame.shot.weather = Weather::new(
            &player.scene().set_for(&stage.shared(opening.time).scenery),
            player.library(),
            seconds.into(),
        );
        stage.add_crowds(&mut frame.shot, aspect);
        let launch = |own: &Started| {
            let [holder, target] = [&own.on, &own.target].map(|own| Some(&live[player.seat(own.actor()?)?]));
            let from = own.on.place().unwrap_or_default();
            let place = holder.map_or(Affine3A::from_translation(from), |figure| figure.anchor(&own.bone, true));
            let moved = holder.map_or(Vec3::ZERO, |figure| Vec3::from(figure.placement.translation) - from);
            let goal = target
                .map(Figure::heart)
                .or(own.target.place())
                .unwrap_or(place.transform_point3(Vec3::Z * 4.0) - moved);
            let time = (world.tick - own.ticks.start) as f32 * STEP_SECONDS;
            let (first_place, holder, target) =
                (Affine3A::from_translation(-moved) * place, own.on.actor(), own.target.actor());
            Launch { first_place, holder, target, seed: own.ticks.start, ..Launch::new(time, place, goal) }
        };
        let camera =
            Camera { position: view.eye, target: view.eye + view.rotation * Vec3::NEG_Z, roll: 0.0, lens: view.lens };
        player.show_effects(
            &mut frame.shot,
            &camera,
            world.effects.iter().map(|own| (own.effect.as_str(), launch(own))),
        );
        (frame.effects.settings.blur, frame.effects.settings.fade, frame.effects.frame) = (0.0, 0.0, world.tick as i64);

        let said = world
            .puppets
            .iter()
            .zip(&player.scene().actors)
            .filter_map(|(puppet, actor)| Some((puppet.line.as_ref()?, actor)));
        frame.captions.lines = said
            .map(|(line, actor)| Caption { speaker: actor.name.clone(), text: line.1.to_string(), typed: None })
            .collect();
        (frame.captions.font, frame.captions.style) = (stage.captions().font, player.subtitles.clone());
        let hint = |text: &str| Title {
            text: text.into(),
            picture: None,
            place: Vec2::Y * 0.78,
            size: 0.55,
            color: Color::hex(0xffe08a),
            opacity: 1.0,
            is_banded: true,
        };
        frame.titles.extend(world.hint.as_deref().map(hint));
        frame
    }
}
