//! The actions that trees start are solved and played as a row of cuts, so that they are those of the timeline. Each action
//! begins a cut, which puts whoever is free where they now are, and through which earlier actions run on.

use std::sync::Arc;

use glam::Vec3;

use super::pawn::Pawn;
use super::{Context, STEP};
use crate::base::time::Ticks;
use crate::document::{Action, Actor, Cut, Group, Id, Value};
use crate::geometry::Solids;
use crate::play::compiled_cut::CompiledCut;
use crate::play::evaluator::CutEvaluator;
use crate::play::{Moment, Player, SolvedAction};

#[derive(Clone, Debug)]
pub(super) struct ActionTimeline {
    player: Arc<Player>,
    /// The one frame on which the latest action was solved. How long its cut lasts is not known until the next begins.
    head: Arc<CompiledCut>,
    /// What follows that, until every action is over.
    rest: Arc<CompiledCut>,
    /// The ticks for which it has played, and the frames of those that came before `rest`.
    ticks: u32,
    frames_before: i32,
    /// The set as the actions that are over have left it.
    solids: Option<Arc<Solids>>,
}

fn empty_cut(length: i32) -> Cut {
    Cut { length, ..Cut::default() }
}

impl ActionTimeline {
    /// All is as on the scene's first frame.
    pub(super) fn new(context: &Context) -> Self {
        let scene = &context.player;
        let state = scene.state(&scene.moment_at(0));
        let mut opening = empty_cut(1);
        for (track, _) in scene.compiled_cut(0).cut.tracks() {
            opening.set_value(&track, 0, state.value(&track));
        }
        let head = Arc::new(CompiledCut::new(&scene.resources, None, &opening.into()));
        let rest = CompiledCut::new(&scene.resources, Some(&head), &empty_cut(1).into()).into();
        let player = Player::without_cuts(Arc::clone(&scene.resources)).into();
        Self { player, head, rest, ticks: 0, frames_before: 0, solids: context.solids().cloned() }
    }

    /// The time in the cut that is playing.
    pub(super) fn now(&self) -> Ticks {
        self.player.scene().rate.ticks_in((STEP * self.ticks).as_secs_f64()) - Ticks::from_frames(self.frames_before)
    }

    pub(super) fn cut(&self) -> &CompiledCut {
        &self.rest
    }

    pub(super) fn solids(&self) -> Option<&Arc<Solids>> {
        self.solids.as_ref()
    }

    /// The actions that someone is still taken up by.
    pub(super) fn under_way(&self) -> impl Iterator<Item = &SolvedAction> {
        self.rest.actions.iter().filter(|action| self.now() <= Ticks::from_frames(action.last_frame() + 1))
    }

    pub(super) fn is_busy(&self, actor: Id<Actor>) -> bool {
        self.under_way().any(|action| action.involves(actor))
    }

    pub(super) fn evaluate<T>(&self, ask: impl FnOnce(&CutEvaluator, Ticks) -> T) -> T {
        let time = self.now();
        let moment = Moment { time, ..Moment::opening(self.rest.cut.id, Ticks::from_frames(self.rest.start) + time) };
        // Live bodies plant their own feet.
        ask(&CutEvaluator { plans_feet_until: Some(-1), ..self.player.evaluator_of(&self.rest, &moment) }, time)
    }

    /// Lets a tick pass. Its time stands still while no action is under way.
    pub(super) fn advance(&mut self, context: &Context, pawns: &[Pawn]) {
        if self.rest.actions.is_empty() {
            return;
        }
        self.ticks += 1;
        if self.under_way().next().is_none() {
            self.begin_cut(context, pawns, None);
            let stage = self.rest.solid_stage(&self.player.resources);
            self.solids = stage.map(|stage| Arc::clone(&stage.solids)).filter(|solids| !solids.is_flat());
        }
    }

    /// Ends the cut that is playing, and begins one with an actor's action. Returns that as it is solved.
    pub(super) fn begin_cut(
        &mut self,
        context: &Context,
        pawns: &[Pawn],
        action: Option<(Id<Actor>, Action)>,
    ) -> Option<SolvedAction> {
        let resources = &self.player.resources;
        let elapsed = self.now().frame() as i32;
        let previous = match elapsed {
            ..=0 => Arc::clone(&self.head),
            _ => CompiledCut::new(resources, Some(&self.head), &empty_cut(elapsed).into()).into(),
        };
        let mut cut = empty_cut(1);
        for (index, (actor, pawn)) in resources.scene.actors.iter().zip(pawns).enumerate() {
            let is_attached = previous.state.body_during(actor.id, &previous.cut, Ticks(0)).holder.is_some();
            if context.is_live(index) && !is_attached && !pawn.is_down() && !self.is_busy(actor.id) {
                for (name, value) in [("position", pawn.position), ("rotation", Vec3::Y * pawn.heading.to_degrees())] {
                    cut.set_value(&Group::Place(actor.id).track(name), 0, Value::Vector(value));
                }
            }
        }
        let id = action.as_ref().map(|(_, action)| action.id);
        if let Some((actor, action)) = action {
            cut.actors.entry(actor).or_default().actions.push(action);
        }
        self.head = CompiledCut::new(resources, Some(&previous), &cut.into()).into();
        let length = self.head.actions.iter().map(SolvedAction::last_frame).fold(0, i32::max) + 2;
        self.rest = CompiledCut::new(resources, Some(&self.head), &empty_cut(length).into()).into();
        self.frames_before += elapsed + 1;
        self.head.actions.iter().find(|solved| Some(solved.id) == id).cloned()
    }
}
