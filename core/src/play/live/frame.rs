//! A frame of play mode: the scene's first shot, with live bodies in it.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::state::{ActiveEffect, Snapshot};
use super::{STEP_SECONDS, Simulation};
use crate::base::View;
use crate::base::color::Color;
use crate::base::time::Ticks;
use crate::document::{Actor, Camera};
use crate::expression::Datum;
use crate::frame::{Caption, Figure, Frame, Title, Weather, scenery};
use crate::geometry::{Blocking, NodePoses};
use crate::particles::EffectInstance;
use crate::play::evaluator::CutEvaluator;

/// The camera and its target, in metres from the steered actor's feet, for one who is a metre and a half tall.
const CAMERA_OFFSET: Vec3 = Vec3::new(0.0, 2.3, 6.2);
const TARGET_OFFSET: Vec3 = Vec3::new(0.0, 0.9, -0.6);
/// The camera follows the mean of the actor's positions over this many ticks.
const CAMERA_LAG: usize = 12;
/// Metres: the point of the actor that the camera keeps in sight, and the room that it leaves before a wall.
const HEAD_HEIGHT: f32 = 1.5;
const LENS_ROOM: f32 = 0.25;
/// The look that a highlighted actor pulses with.
const HIGHLIGHT_LOOK: &str = "fire glow";
/// Metres ahead that an effect's flying parts go when it has no target.
const EFFECT_RANGE: f32 = 4.0;

impl Simulation {
    /// The camera of play mode. It is at the front of the stage, and follows the steered actor a little late. With
    /// nobody to steer, it is the scene's own.
    pub fn camera(&self) -> Camera {
        let player = &self.context.player;
        let Some(actor) = self.context.steered() else { return player.camera(&player.moment_at(0)) };
        let recent = self.history.range(self.cursor.saturating_sub(CAMERA_LAG)..=self.cursor);
        let count = recent.len() as f32;
        let feet = recent.map(|snapshot| snapshot.world.pawns[actor].position).sum::<Vec3>() / count;
        let camera = Camera { position: feet + CAMERA_OFFSET, target: feet + TARGET_OFFSET, roll: 0.0, lens: 30.0 };
        let Some(solids) = self.context.solids() else { return camera };
        // It comes in at once for a wall behind the actor, and goes out again over the ticks that it lags by.
        let share = |snapshot: &Snapshot| {
            let head = snapshot.world.pawns[actor].position + Vec3::Y * HEAD_HEIGHT;
            let (back, distance) = (camera.position - feet - Vec3::Y * HEAD_HEIGHT).normalize_and_length();
            solids
                .cast_ray(head, back, distance, Blocking::Sight)
                .map_or(1.0, |wall| (wall.distance - LENS_ROOM).max(0.0) / distance)
        };
        let shares: Vec<f32> =
            self.history.range(self.cursor.saturating_sub(CAMERA_LAG)..=self.cursor).map(share).collect();
        let share = shares[shares.len() - 1].min(shares.iter().sum::<f32>() / count);
        let head = self.world().pawns[actor].position + Vec3::Y * HEAD_HEIGHT;
        Camera { position: head.lerp(camera.position, share), lens: camera.lens * (0.6 + 0.4 * share), ..camera }
    }

    /// The tick that is shown, through [`Self::camera`] and in the scene's shape.
    pub fn frame(&self) -> Frame {
        self.frame_from(self.camera().view(), self.context.scene().aspect())
    }

    /// The tick that is shown, from any view. A cutscene keeps its own.
    pub fn frame_from(&self, view: View, aspect: f32) -> Frame {
        let world = self.world();
        if let Some(cutscene) = &world.cutscene {
            return cutscene.player.frame(cutscene.story.moment());
        }
        let player = &self.context.player;
        let opening = player.moment_at(0);
        let evaluator = player.evaluator(&opening);
        let seconds = world.tick as f32 * STEP_SECONDS;
        let figures: Vec<Figure> = self.bodies.iter().map(|body| body.controller.figure()).collect();

        let mut frame = self.backdrop.clone();
        match &world.timeline {
            Some(timeline) => timeline.evaluate(|staged, time| {
                frame.shot.figures = self.shown_figures(&figures, staged, time);
                let state = staged.scene_state(time);
                let set = player.scene().set_for(&state.scenery);
                let model = set.model.as_ref().and_then(|path| player.library().model(path));
                frame.shot.scenery =
                    model.map(|model| scenery(&model, &set, &NodePoses::of(&state), &frame.shot.lighting));
            }),
            None => frame.shot.figures = self.shown_figures(&figures, &evaluator, opening.time),
        }
        frame.shot.view = view;
        frame.shot.smears.clear();
        frame.shot.seconds = seconds.into();
        let set = player.scene().set_for(&evaluator.scene_state(opening.time).scenery);
        frame.shot.weather = Weather::new(&set, player.library(), seconds.into());
        evaluator.add_crowds(&mut frame.shot, aspect);
        evaluator.fit_shadows(&mut frame.shot);

        let camera =
            Camera { position: view.eye, target: view.eye + view.rotation * Vec3::NEG_Z, roll: 0.0, lens: view.lens };
        let effects = world.effects.iter().map(|effect| {
            let instance = self.effect_instance(effect, &figures);
            (effect.name.as_str(), EffectInstance { ground: evaluator.ground_under(instance.place), ..instance })
        });
        player.apply_effects(&mut frame.shot, &camera, seconds.into(), effects);
        frame.effects.settings.blur = 0.0;
        frame.effects.settings.fade = 0.0;
        frame.effects.frame = world.tick as i64;

        frame.captions.lines = self.captions();
        frame.captions.font = evaluator.captions().font;
        frame.captions.style = player.subtitles.clone();
        frame.titles.extend(world.hint.as_deref().map(hint_title));
        frame
    }

    /// The figures that are seen, with their looks. `staged` says who holds what at `time`, and where props are.
    fn shown_figures(&self, figures: &[Figure], staged: &CutEvaluator, time: Ticks) -> Vec<Figure> {
        let styled = |(index, actor): (usize, &Actor)| {
            let mut state = staged.actor_state(index, time);
            let mut figure = figures[index].clone();
            let unplace = figure.placement.inverse();
            if let Some(holder) = state.attachment.holder.and_then(|holder| self.context.actor_index(holder)) {
                let grip = figures[holder].anchor(&state.attachment.bone, state.attachment.upright);
                figure = figure.placed(grip * state.place.to_affine() * unplace);
            } else if !self.context.is_live(index) {
                figure = figure.placed(staged.local_placement(index, time, &staged.body(index, time)) * unplace);
            }
            state.looks = self.bodies[index].looks.clone();
            if self.world().highlighted == Some(actor.id) {
                let seconds = self.tick() as f32 * STEP_SECONDS;
                state.looks.insert(HIGHLIGHT_LOOK.into(), 0.65 + 0.35 * (6.0 * seconds).sin());
            }
            staged.styled(index, &state, Figure { actor: Some(actor.id), ..figure })
        };
        let is_visible = |actor: &Actor| self.backdrop.shot.figures.iter().any(|figure| figure.actor == Some(actor.id));
        self.context.scene().actors.iter().enumerate().filter(|(_, actor)| is_visible(actor)).map(styled).collect()
    }

    /// Where an effect is now, and how long it has played. `figures` has one for each actor.
    fn effect_instance(&self, effect: &ActiveEffect, figures: &[Figure]) -> EffectInstance {
        let request = &effect.request;
        let figure_of = |place: &Datum| Some(&figures[self.context.actor_index(place.actor()?)?]);
        let origin = request.on.place().unwrap_or_default();
        let (place, moved) = match figure_of(&request.on) {
            Some(holder) => (holder.anchor(&request.bone, true), Vec3::from(holder.placement.translation) - origin),
            None => (
                Affine3A::from_scale_rotation_translation(Vec3::splat(effect.scale), Quat::IDENTITY, origin),
                Vec3::ZERO,
            ),
        };
        let goal = figure_of(&request.target).map(Figure::chest_position).or(request.target.place());
        let goal = goal.unwrap_or(place.transform_point3(Vec3::Z * EFFECT_RANGE) - moved);
        let seconds = (self.tick() - effect.ticks.start) as f32 * STEP_SECONDS;
        EffectInstance {
            first_place: Affine3A::from_translation(-moved) * place,
            holder: request.on.actor(),
            target: request.target.actor(),
            seed: effect.ticks.start,
            ..EffectInstance::new(seconds, place, goal)
        }
    }

    fn captions(&self) -> Vec<Caption> {
        let speakers = self.world().pawns.iter().zip(&self.context.scene().actors);
        let captions = speakers.filter_map(|(pawn, actor)| {
            Some(Caption { speaker: actor.name.clone(), text: pawn.line.as_ref()?.text.to_string(), typed: None })
        });
        captions.collect()
    }
}

fn hint_title(text: &str) -> Title {
    Title {
        text: text.into(),
        picture: None,
        place: Vec2::Y * 0.78,
        size: 0.55,
        color: Color::hex(0xffe08a),
        opacity: 1.0,
        is_banded: true,
    }
}
