//! What the player does: steering, striking and answering cutscenes.

use glam::Vec3;

use super::pawn::ActiveMotion;
use super::state::{Hit, WorldState};
use super::{Context, STEP, STEP_SECONDS};
use crate::behavior::{Pace, Progress};
use crate::document::{Button, Gait};

/// Metres within which the steered actor has reached their goal.
const ARRIVAL: f32 = 0.1;
/// The shortest strike, in ticks.
const MIN_STRIKE_TICKS: u64 = 10;

/// What the player is doing in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// The way to go, in the world. It takes the place of any goal.
    pub steer: Vec3,
    /// A new place to go to.
    pub goal: Option<Vec3>,
    /// Whether to walk instead of running.
    pub walks: bool,
    /// The buttons that are down. [`Button::Move`] need not be given.
    pub held: Vec<Button>,
    /// The answer to a cutscene's choice.
    pub choice: Option<usize>,
}

impl WorldState {
    pub(super) fn take_input(&mut self, context: &Context, input: &Input) {
        let moves = input.steer != Vec3::ZERO || input.goal.is_some();
        let held: Vec<Button> = input.held.iter().copied().chain(moves.then_some(Button::Move)).collect();
        self.pressed =
            held.iter().copied().filter(|button| *button == Button::Move || !self.held.contains(button)).collect();
        self.held = held;
        if self.cutscene.is_some() {
            self.advance_cutscene(input.choice);
        } else if let Some(actor) = context.steered() {
            self.start_strike(context, actor);
            self.continue_strike(context, actor);
            self.steer(context, actor, input);
        }
    }

    /// A cutscene takes all presses, so no leaf sees them.
    fn advance_cutscene(&mut self, choice: Option<usize>) {
        let Some(cutscene) = &mut self.cutscene else { return };
        let player = &cutscene.player;
        let answers = self.pressed.contains(&Button::Confirm) || choice.is_some();
        if self.pressed.contains(&Button::Cancel) {
            cutscene.story.skip(player);
            cutscene.timing.latest = self.tick;
        } else if answers && cutscene.story.proceed(player, choice) {
            cutscene.timing.latest = self.tick;
        }
        let events = cutscene.story.advance(player, player.scene().rate.ticks_in(STEP.as_secs_f64()));
        self.events.extend(events.into_iter().map(|event| event.name));
        self.variables.clone_from(&cutscene.story.moment().variables);
        self.pressed.clear();
    }

    fn steer(&mut self, context: &Context, actor: usize, input: &Input) {
        let pawn = &mut self.pawns[actor];
        let is_ahead = |goal: &Vec3| {
            (*goal - pawn.position).with_y(0.0).length() > ARRIVAL || !context.are_together(pawn.position, *goal, None)
        };
        self.goal = input.goal.or(self.goal).filter(|goal| input.steer == Vec3::ZERO && is_ahead(goal));
        if pawn.is_striking() {
            return;
        }
        let running_speed = Some(context.scene().controls.speed).filter(|speed| *speed > 0.0);
        let pace = Pace { gait: Gait::running_if(!input.walks), speed: running_speed.filter(|_| !input.walks) };
        if let Some(goal) = self.goal.filter(|goal| goal.is_finite()) {
            if pawn.go_to(context, actor, goal, pace) == Progress::Blocked {
                self.goal = None;
            }
        } else if let Some(direction) = input.steer.try_normalize() {
            pawn.go_along(context, actor, direction, pace);
        }
    }

    fn start_strike(&mut self, context: &Context, actor: usize) {
        if self.held.contains(&Button::Strike) && !self.pawns[actor].is_striking() {
            let clip = context.motion(actor, &context.scene().controls.strike);
            self.pawns[actor].motion =
                clip.map(|clip| ActiveMotion { owner: None, clip, loops: false, since: self.tick });
            self.goal = None;
        }
    }

    /// The blow hits everyone in reach. The actor is free again as soon after it lands as it took to land.
    fn continue_strike(&mut self, context: &Context, actor: usize) {
        let pawn = &self.pawns[actor];
        let Some(strike) = pawn.motion.as_ref().filter(|_| pawn.is_striking()) else { return };
        let controls = &context.scene().controls;
        let elapsed_ticks = self.tick - strike.since;
        let landing_ticks = (controls.lands_at / STEP_SECONDS).round() as u64;
        let offset_to = |other: usize| self.pawns[other].position - pawn.position;
        let in_reach = (0..self.pawns.len())
            .filter(|&other| other != actor && context.is_live(other) && offset_to(other).length() <= controls.reach)
            .filter(|&other| context.are_together(pawn.position, self.pawns[other].position, None));
        if elapsed_ticks == landing_ticks {
            let hit = |target| Hit {
                attacker: actor,
                target,
                key: controls.key.as_str().into(),
                amount: controls.amount.into(),
            };
            self.hits.extend(in_reach.clone().map(hit));
        }
        if let Some(nearest) = in_reach.map(offset_to).min_by(|a, b| a.length().total_cmp(&b.length())) {
            self.pawns[actor].turn_towards(nearest);
        }
        if elapsed_ticks >= (2 * landing_ticks).max(MIN_STRIKE_TICKS) {
            self.pawns[actor].motion = None;
        }
    }
}
