//! One tick of the world: the player, then each tree with its sensors, and then what comes of both.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::acting::Acting;
use super::puppet::{Act, Puppet};
use super::state::{Input, Mark, Mind, Stagecraft, State};
use super::{STEP, STEP_SECONDS, Setting};
use crate::animation::eye_position;
use crate::behavior::{Actions, Instance, Writer};
use crate::document::{Button, Id, KeyType, Node, SensorKind};
use crate::expression::Datum;

/// Metres between two actors' middles, under which they push each other apart.
const ELBOW_ROOM: f32 = 0.6;

impl State {
    /// Everyone as they are on the scene's first frame.
    pub(super) fn opening(setting: &Setting) -> Self {
        let (player, moment) = (&setting.player, setting.player.moment_at(0));
        let state = player.state(&moment);
        let puppet = |actor: &crate::document::Actor| {
            let own = state.actor(actor.id);
            let (position, heading, scale) = (own.place.position, own.place.rotation.y.to_radians(), own.place.scale);
            Puppet {
                position,
                heading,
                scale,
                face: own.expressions.into(),
                looks: own.looks.into(),
                ..Puppet::default()
            }
        };
        let mut opening = Self::default();
        opening.world.puppets = player.scene().actors.iter().map(puppet).collect();
        opening.catch_up(setting, &mut Actions::default());
        opening
    }

    /// Brings the minds into line with the project as it is now.
    pub(super) fn catch_up(&mut self, setting: &Setting, own: &mut Actions) {
        let (scene, now) = (setting.player.scene(), STEP * self.world.tick as u32);
        let wanted: Vec<_> = scene
            .actors
            .iter()
            .map(|actor| (Some(actor.id), actor.tree))
            .chain([(None, scene.tree)])
            .filter_map(|(actor, tree)| Some((actor, tree?)))
            .collect();
        // Minds are told apart by their places, so if any comes or goes, all that they have under way is halted.
        let is_recast = !self.minds.iter().map(|mind| (mind.actor, mind.tree)).eq(wanted.iter().copied());
        for (index, mind) in self.minds.iter_mut().enumerate() {
            let seat = mind.actor.and_then(|actor| setting.player.seat(actor));
            let mut acting = Acting {
                setting,
                world: &mut self.world,
                mind: index,
                seat,
                marks: &mut [],
                own,
                forced: &HashMap::new(),
            };
            if is_recast {
                mind.instance.halt(now, &mut acting);
            }
            if let Some(program) =
                setting.programs.get(&mind.tree).filter(|own| !Arc::ptr_eq(own, mind.instance.program()))
            {
                mind.instance.adopt(program, now, &mut acting);
                mind.marks = vec![Mark::default(); program.steps().len()];
            }
        }
        let mut old = std::mem::take(&mut self.minds);
        for (actor, tree) in wanted {
            let (program, kept) =
                (&setting.programs[&tree], old.iter().position(|mind| (mind.actor, mind.tree) == (actor, tree)));
            let (seed, marks) = (actor.map_or(0, Id::bits), vec![Mark::default(); program.steps().len()]);
            self.minds.push(kept.map_or_else(
                || Mind { actor, tree, instance: Instance::new(program, seed), marks },
                |at| old.remove(at),
            ));
        }
        self.minds.iter_mut().for_each(|mind| self.world.sense(setting, mind));
    }

    pub(super) fn tick(
        &mut self,
        setting: &Setting,
        input: &Input,
        own: &mut Actions,
        forced: &HashMap<Id<Node>, bool>,
    ) {
        (self.world.tick, self.world.events) = (self.world.tick + 1, Vec::new());
        self.land_blows(setting);
        let world = &mut self.world;
        world.puppets.iter_mut().for_each(|puppet| puppet.gait = None);
        world.effects.retain(|own| own.ticks.contains(&world.tick));
        world.take_input(setting, input);
        self.catch_up(setting, own);
        let (now, world) = (STEP * self.world.tick as u32, &mut self.world);
        for (index, mind) in self.minds.iter_mut().enumerate() {
            mind.marks.fill(Mark::default());
            if world.cutscene.as_ref().is_none_or(|playing| playing.owner.0 == index) {
                let seat = mind.actor.and_then(|actor| setting.player.seat(actor));
                mind.instance
                    .tick(now, &mut Acting { setting, world, mind: index, seat, marks: &mut mind.marks, own, forced });
            }
        }
        world.settle(setting);
    }

    /// Those of the tick before. A tree so sees a blow, and the record shows it, in the tick that answers it.
    fn land_blows(&mut self, setting: &Setting) {
        let world = &mut self.world;
        let actors = &setting.player.scene().actors;
        for (striker, target, key, amount) in &std::mem::take(&mut world.blows) {
            world.puppets[*target].struck = Some(world.tick);
            let mind = self.minds.iter_mut().find(|mind| mind.actor == Some(actors[*target].id));
            if let Some((slot, instance)) =
                mind.and_then(|mind| Some((mind.instance.program().slot(key)?, &mut mind.instance)))
            {
                let old = instance.read(slot).and_then(|(value, _)| value.number()).unwrap_or(0.0);
                instance.write(slot, Datum::Number(old + amount), Writer::Hit(actors[*striker].id));
            }
        }
    }
}

impl Stagecraft {
    fn take_input(&mut self, setting: &Setting, input: &Input) {
        let moves = input.steer != Vec3::ZERO || input.goal.is_some();
        let held: Vec<Button> = input.held.iter().copied().chain(moves.then_some(Button::Move)).collect();
        self.pressed = held.iter().copied().filter(|own| *own == Button::Move || !self.held.contains(own)).collect();
        self.held = held;
        if let Some(cutscene) = &mut self.cutscene {
            let (player, story) = (&cutscene.player, &mut cutscene.story);
            if self.pressed.contains(&Button::Cancel) {
                story.skip(player);
                cutscene.turns.latest = self.tick;
            } else if (self.pressed.contains(&Button::Confirm) || input.choice.is_some())
                && story.proceed(player, input.choice)
            {
                cutscene.turns.latest = self.tick;
            }
            self.events.extend(
                story
                    .advance(player, player.scene().rate.ticks_in(STEP.as_secs_f64()))
                    .into_iter()
                    .map(|event| event.name),
            );
            self.variables.clone_from(&story.moment().variables);
            return self.pressed.clear();
        }
        let Some(seat) = setting.steered() else { return };
        self.strike(setting, seat);
        let puppet = &mut self.puppets[seat];
        self.goal = input
            .goal
            .or(self.goal)
            .filter(|goal| input.steer == Vec3::ZERO && (*goal - puppet.position).with_y(0.0).length() > 0.1);
        let way = self.goal.map_or(input.steer.normalize_or_zero(), |goal| goal - puppet.position);
        if way != Vec3::ZERO && way.is_finite() && puppet.act.as_ref().is_none_or(|act| act.owner.is_some()) {
            puppet.go(setting.player.company.cast[seat].rig.model(), way, !input.walks);
        }
    }

    /// The steered actor's own blow. They are free again as soon after it lands as it took to land.
    fn strike(&mut self, setting: &Setting, seat: usize) {
        let (controls, from) = (&setting.player.scene().controls, self.puppets[seat].position);
        let is_own = |act: &Act| act.owner.is_none();
        if self.held.contains(&Button::Strike) && !self.puppets[seat].act.as_ref().is_some_and(is_own) {
            self.puppets[seat].act = setting.motion(seat, &controls.strike).map(|source| Act {
                owner: None,
                source,
                loops: false,
                since: self.tick,
            });
            self.goal = None;
        }
        let Some(ticks) = self.puppets[seat].act.as_ref().filter(|act| is_own(act)).map(|act| self.tick - act.since)
        else {
            return;
        };
        let way_to = |other: usize| self.puppets[other].position - from;
        let others = (0..self.puppets.len()).filter(|&other| other != seat && self.is_on_foot(setting, other));
        let near: Vec<(usize, Vec3)> =
            others.map(|other| (other, way_to(other))).filter(|(_, way)| way.length() <= controls.reach).collect();
        let lands = (controls.lands_at / STEP_SECONDS).round() as u64;
        if ticks == lands {
            self.blows.extend(
                near.iter().map(|(other, _)| (seat, *other, controls.key.as_str().into(), controls.amount.into())),
            );
        }
        near.iter()
            .min_by(|a, b| a.1.length().total_cmp(&b.1.length()))
            .into_iter()
            .for_each(|(_, way)| _ = self.puppets[seat].turn_to(*way));
        self.puppets[seat].act.take_if(|_| ticks >= (2 * lands).max(10));
    }

    /// As opposed to a prop that nothing drives.
    fn is_on_foot(&self, setting: &Setting, seat: usize) -> bool {
        let actor = &setting.player.scene().actors[seat];
        !actor.is_prop || actor.tree.is_some()
    }

    /// Writes to a mind's blackboard: where each actor on it is, and what each sensor finds.
    fn sense(&self, setting: &Setting, mind: &mut Mind) {
        let (scene, program) = (setting.player.scene(), Arc::clone(mind.instance.program()));
        let located = |actor: Option<Id<crate::document::Actor>>| {
            Some(Datum::Actor(actor?, self.puppets[setting.player.seat(actor?)?].position))
        };
        let values = mind.instance.values_mut();
        values[0] = located(mind.actor).unwrap_or_default();
        for (value, slot) in values.iter_mut().zip(&program.slots) {
            let actor = match &*value {
                Datum::Text(name) if slot.holds == KeyType::Actor => scene
                    .actors
                    .iter()
                    .find(|own| *own.name == **name)
                    .or(scene.player().filter(|_| **name == *"player"))
                    .map(|own| own.id),
                other => other.actor(),
            };
            located(actor).into_iter().for_each(|own| *value = own);
        }
        let own = mind.actor.and_then(|actor| setting.player.seat(actor)).map(|seat| &self.puppets[seat]);
        for wired in &program.sensors {
            let (sensor, place) =
                (&wired.sensor, mind.instance.read(wired.watches).and_then(|(value, _)| value.place()));
            let way = own
                .zip(place)
                .map(|(own, place)| Quat::from_rotation_y(-own.heading) * (place - own.position).with_y(0.0));
            let is_near = way.is_some_and(|way| way.length() <= sensor.reach);
            let value = match sensor.kind {
                SensorKind::Position => place.map_or(Datum::Unset, Datum::Vector),
                SensorKind::Range => Datum::Flag(is_near),
                SensorKind::Sight => Datum::Flag(
                    is_near && way.is_some_and(|way| way.x.atan2(way.z).abs().to_degrees() <= sensor.angle / 2.0),
                ),
                SensorKind::Zone => {
                    Datum::Flag(place.is_some_and(|own| (own - sensor.center).with_y(0.0).length() <= sensor.reach))
                }
                SensorKind::Input => Datum::Flag(self.held.contains(&sensor.button)),
            };
            mind.instance.write(wired.key, value, Writer::Sensor(sensor.id));
        }
    }

    /// Keeps those who are moving out of the others, and points each gaze at its target.
    fn settle(&mut self, setting: &Setting) {
        for seat in 0..self.puppets.len() {
            let others = (0..self.puppets.len())
                .filter(|&other| other != seat && self.puppets[seat].gait.is_some() && self.is_on_foot(setting, other));
            let apart = others.map(|other| (self.puppets[seat].position - self.puppets[other].position).with_y(0.0));
            // A little to one side, so that someone who is walked straight into is walked round.
            let pushes = apart.map(|way| {
                Quat::from_rotation_y(0.3) * way.normalize_or(Vec3::X) * (ELBOW_ROOM - way.length()).max(0.0)
            });
            let push: Vec3 = pushes.sum();
            let eyes = |other: usize| {
                let model = setting.player.company.cast[other].rig.model();
                self.puppets[other].placement().transform_point3(eye_position(model, &model.rest_pose()))
            };
            let watched = &self.puppets[seat].watched;
            let gaze = watched.actor().and_then(|actor| setting.player.seat(actor)).map(eyes).or(watched.place());
            (self.puppets[seat].position, self.puppets[seat].gaze) = (self.puppets[seat].position + push, gaze);
        }
    }
}
