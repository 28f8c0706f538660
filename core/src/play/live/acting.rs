//! Koma's own actions. Each reads only its ports, and asks its actor's puppet for something.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::puppet::{Act, Owner};
use super::state::{Cutscene, Mark, Stagecraft, Started, Turns};
use super::{STEP_SECONDS, Setting};
use crate::behavior::Status::{self, Failure, Running, Success};
use crate::behavior::{Actions, Call, Happening, Step, World};
use crate::document::{Button, Id, Node};
use crate::play::{Player, Story};

/// Seconds that a line stays up: for being there at all, and for each letter.
const READING: (f64, f64) = (1.0, 0.07);

/// The world as one mind's tick sees it.
pub(super) struct Acting<'a> {
    pub(super) setting: &'a Setting,
    pub(super) world: &'a mut Stagecraft,
    pub(super) mind: usize,
    /// That of the mind's actor.
    pub(super) seat: Option<usize>,
    pub(super) marks: &'a mut [Mark],
    pub(super) own: &'a mut Actions,
    pub(super) forced: &'a HashMap<Id<Node>, bool>,
}

fn number(call: &Call, port: &str) -> f32 {
    call.input(port).number().unwrap_or(0.0) as f32
}

fn until(is_done: bool) -> Status {
    if is_done { Success } else { Running }
}

impl World for Acting<'_> {
    fn act(&mut self, call: &mut Call) -> Status {
        if self.own.has(&call.step.kind)
            || self.setting.project.behaviors.declared.iter().any(|own| *own.name == *call.step.kind)
        {
            return self.own.act(call);
        }
        let status = self.of_the_scene(call).or_else(|| self.of_the_actor(call)).unwrap_or(Failure);
        if status != Running {
            self.let_go(call.step);
        }
        status
    }

    fn halt(&mut self, leaf: &Step) {
        self.own.halt(leaf);
        self.let_go(leaf);
    }

    fn observe(&mut self, step: &Step, happening: Happening) {
        self.marks.get_mut(step.index).into_iter().for_each(|mark| mark.note(happening));
    }

    fn force(&mut self, step: &Step) -> Option<bool> {
        self.forced.get(&step.node).copied()
    }
}

impl Acting<'_> {
    fn owner(&self, step: &Step) -> Owner {
        (self.mind, step.index, step.node)
    }

    /// Ends whatever a leaf has under way, and nothing that another has started since.
    fn let_go(&mut self, leaf: &Step) {
        let owner = self.owner(leaf);
        self.world.cutscene.take_if(|own| own.owner == owner);
        for puppet in &mut self.world.puppets {
            puppet.act.take_if(|act| act.owner == Some(owner));
            puppet.line.take_if(|line| line.0 == owner);
        }
    }

    /// `None` for an action that needs an actor.
    fn of_the_scene(&mut self, call: &mut Call) -> Option<Status> {
        match &*call.step.kind {
            "EmitEvent" => self.world.events.push(call.input("event").to_string()),
            "ShowHint" => self.world.hint = Some(call.input("text").to_string().into()),
            "Highlight" => self.world.highlighted = call.input("target").actor(),
            "WaitForInput" => {
                // A press is used up, so that two waits in a row need two.
                let (name, pressed) = (call.input("button"), &mut self.world.pressed);
                return Some(until(
                    pressed
                        .iter()
                        .position(|own: &Button| own.label() == name.text())
                        .map(|at| pressed.remove(at))
                        .is_some(),
                ));
            }
            "PlayEffect" => return Some(self.effect(call).unwrap_or(Failure)),
            "PlayCutscene" => return Some(self.cutscene(call).unwrap_or(Failure)),
            kind if crate::behavior::catalog::OWN.iter().any(|own| own.name == kind) => return None,
            _ => {}
        }
        Some(Success)
    }

    fn effect(&mut self, call: &Call) -> Option<Status> {
        /// A tree that starts one on every tick has its oldest dropped.
        const MOST: usize = 64;
        let (effect, tick) = (self.setting.project.effect_named(call.input("effect").text())?, self.world.tick);
        let ticks = tick..tick + ((effect.seconds + crate::play::effects::LINGERING as f32) / STEP_SECONDS) as u64;
        let (on, target, bone) = (
            Some(call.input("on")).filter(|own| own.place().is_some())?,
            call.input("target"),
            call.input("bone").text().into(),
        );
        self.world.effects.drain(..self.world.effects.len().saturating_sub(MOST - 1));
        self.world.effects.push(Started { effect: effect.name.clone(), ticks, on, target, bone }.into());
        Some(Success)
    }

    fn cutscene(&mut self, call: &Call) -> Option<Status> {
        let (Setting { project, player, .. }, owner) = (self.setting, self.owner(call.step));
        if call.is_starting {
            let scene = project.scenes.iter().find(|scene| scene.name == call.input("scene").text())?;
            let player = Arc::new(Player::new(project, scene, player.library()));
            let (story, tick) = (Story::with_variables(&player, self.world.variables.clone()), self.world.tick);
            self.world.cutscene = Some(Cutscene { story, player, owner, turns: Turns { start: tick, latest: tick } });
        }
        Some(until(self.world.cutscene.as_ref().is_none_or(|own| own.owner != owner || own.story.is_over())))
    }

    /// `None` where it lacks an actor, a target or a motion, and so fails.
    fn of_the_actor(&mut self, call: &mut Call) -> Option<Status> {
        let (seat, owner, tick) = (self.seat?, self.owner(call.step), self.world.tick);
        let (model, puppet) = (self.setting.player.company.cast[seat].rig.model(), &mut self.world.puppets[seat]);
        let (from, runs) = (puppet.position, call.input("run").is_true());
        let way_to = |port: &str| Some((call.input(port).place()? - from).with_y(0.0)).filter(|own| own.is_finite());
        Some(match &*call.step.kind {
            "MoveTo" if way_to("target")?.length() <= number(call, "within").max(0.02) => Success,
            "MoveTo" => {
                puppet.go(model, way_to("target")?, runs);
                Running
            }
            "Flee" if way_to("from")?.length() >= number(call, "distance") => Success,
            "Flee" => {
                puppet.go(model, -way_to("from")?.normalize_or(Vec3::Z), runs);
                Running
            }
            "Patrol" => {
                let ways: Vec<Vec3> =
                    call.inputs("points").filter_map(|own| Some((own.place()? - from).with_y(0.0))).collect();
                let nearest = (0..ways.len()).min_by(|&a, &b| ways[a].length().total_cmp(&ways[b].length()))?;
                let next = if call.is_starting { nearest } else { *call.memory as usize % ways.len() };
                *call.memory = ((next + usize::from(ways[next].length() < 0.15)) % ways.len()) as u32;
                puppet.go(model, ways[*call.memory as usize], runs);
                Running
            }
            "Face" => until(puppet.turn_to(way_to("target")?) < 0.01),
            "PlayMotion" => until(self.motion(call, call.input("loop").is_true())?),
            "Hit" => return self.hit(call),
            "Expression" => {
                puppet.face = Arc::new(
                    [(
                        self.setting.expression(call.input("expression").text())?,
                        number(call, "weight").clamp(0.0, 1.0),
                    )]
                    .into(),
                );
                Success
            }
            "StatusLook" => {
                Arc::make_mut(&mut puppet.looks)
                    .insert(self.setting.look(call.input("look").text())?, number(call, "weight").clamp(0.0, 1.0));
                Success
            }
            "LookAt" => {
                puppet.watched = call.input("target");
                Success
            }
            "Say" => {
                let (text, given) = (call.input("text").to_string(), f64::from(number(call, "seconds")));
                let seconds = if given > 0.0 {
                    given
                } else {
                    READING.0 + READING.1 * crate::base::ruby::spoken(&text).chars().count() as f64
                };
                if call.is_starting {
                    puppet.line = Some((owner, text.into(), seconds, tick));
                }
                until(call.elapsed.as_secs_f64() >= seconds)
            }
            _ => return None,
        })
    }

    /// Plays the motion of a leaf's port, and returns whether it has ended. An edit of the port shows at once.
    fn motion(&mut self, call: &Call, loops: bool) -> Option<bool> {
        let (seat, owner) = (self.seat?, Some(self.owner(call.step)));
        let (source, act) =
            (self.setting.motion(seat, call.input("motion").text())?, &mut self.world.puppets[seat].act);
        let seconds = source.0.clips[source.1].duration;
        if call.is_starting
            || act.as_ref().is_none_or(|own| own.owner == owner && (&own.source, own.loops) != (&source, loops))
        {
            *act = Some(Act { owner, source, loops, since: self.world.tick });
        }
        Some(!loops && call.elapsed.as_secs_f32() + STEP_SECONDS / 2.0 >= seconds)
    }

    /// Its memory is one once the blow has missed, and two once it has hit.
    fn hit(&mut self, call: &mut Call) -> Option<Status> {
        let (seat, target) = (self.seat?, self.setting.player.seat(call.input("target").actor()?)?);
        let (has_ended, way) =
            (self.motion(call, false)?, self.world.puppets[target].position - self.world.puppets[seat].position);
        if *call.memory == 0 {
            self.world.puppets[seat].turn_to(way);
            if has_ended || call.elapsed.as_secs_f32() >= number(call, "at") {
                let lands = way.length() <= number(call, "reach");
                self.world.blows.extend(
                    lands.then(|| (seat, target, call.input("key").text().into(), number(call, "amount").into())),
                );
                *call.memory = 1 + u32::from(lands);
            }
        }
        Some(if !has_ended {
            Running
        } else if *call.memory == 2 {
            Success
        } else {
            Failure
        })
    }
}
