//! Actions and pins as they are solved, and what they are called.

use std::ops::Range;

use koma_authoring::direct::ActionOffers;
use koma_core::document::{Action, ActionKind, Actor, AnyTrack, Cut, Id, Item, Lane, Pin};
use koma_core::play::{ActionFault, Moment, SolvedAction};

use super::{Session, messages, names};
use crate::ui::strings::BuiltIn;
use crate::ui::tr;

/// Metres. A node that is larger is a room or a street, whose name says nothing about a spot on it.
const LARGEST_THING: f32 = 4.0;

impl Session {
    /// What an actor can do at the playhead. `None` if they cannot be given an action.
    pub(crate) fn action_offers(&self, actor: Id<Actor>) -> Option<ActionOffers<'_>> {
        let offers = ActionOffers::new(self.project(), &self.player, self.playhead(), actor);
        offers.filter(|_| self.can_act(actor))
    }

    /// Whether an actor is a person whose actions can be edited.
    pub(crate) fn can_act(&self, actor: Id<Actor>) -> bool {
        self.scene().actor(actor).is_some_and(|actor| !actor.is_prop)
            && self.is_humanoid(actor)
            && !self.scene().lanes.locks(Lane::Actions(actor))
    }

    /// `None` for an action that is not played, as in a muted lane.
    pub(crate) fn solved_action(&self, cut: Id<Cut>, id: Id<Action>) -> Option<&SolvedAction> {
        self.player.actions(cut).iter().find(|solved| solved.id == id)
    }

    /// The scene's frames that an action takes up once it has begun, in its own cut and those that it runs on into.
    pub(crate) fn action_frames(&self, cut: Id<Cut>, id: Id<Action>) -> Option<Range<i64>> {
        let (_, home) = self.cut(cut)?;
        let action = home.find(id)?;
        let [start, mut end] = match self.solved_action(cut, id) {
            Some(solved) if action.is_done_already() => [0, solved.end.max(0)],
            Some(solved) => [solved.start, solved.end],
            None => [action.start, action.start.saturating_add(action.length)],
        }
        .map(|frame| self.player.frame_of_action(cut, frame));
        let later = self.scene().cuts.iter().enumerate().skip(self.player.index_of(cut)? + 1);
        let reached = later.map(|(index, later)| (self.player.frames_of(index).start, later.id));
        // A cut that places someone who takes part afresh ends it.
        let ending =
            reached.take_while(|(first, _)| *first < end).find(|(_, later)| self.solved_action(*later, id).is_none());
        if let Some((first, _)) = ending.filter(|_| self.solved_action(cut, id).is_some()) {
            end = first;
        }
        Some(start..end.max(start + 1))
    }

    /// The moment whose place of an actor an edit in the current cut changes. For one whom a walk or an action moves, that
    /// is where they set off from.
    pub(crate) fn placing_moment(&self, actor: Id<Actor>) -> Moment {
        let Some((cut_start, cut)) = self.cut(self.current_cut()) else { return self.moment() };
        let performance = self.whole_scene().cut(cut.id).and_then(|cut| cut.actors.get(&actor));
        let is_keyed = performance.is_some_and(|performance| performance.place.position.is_keyed());
        let is_moved = performance.is_some_and(|performance| !performance.walks.is_empty())
            || self.player.actions(cut.id).iter().any(|action| action.involves(actor));
        if is_moved && !is_keyed { self.player.moment_at(cut_start) } else { self.moment() }
    }

    /// The name of the actor, the mark or the node that an action is done to. `None` for a bare spot, or for nothing.
    pub(crate) fn action_target_name(&self, action: &Action) -> Option<String> {
        let mark = || (!action.mark.is_empty()).then(|| BuiltIn::Mark.name(&action.mark));
        let node = || (action.point.is_none() || self.is_one_thing(&action.node)).then(|| action.node.clone());
        let actor = action.target.map(|target| names::item_name(self, &Item::Actor(target)));
        actor.or_else(mark).or_else(node).filter(|name| !name.is_empty())
    }

    fn is_one_thing(&self, key: &str) -> bool {
        let size = || {
            let scenery = self.shown_scenery()?;
            let node = scenery.model.node_with_key(key)?;
            let world = scenery.model.rest_world();
            Some(scenery.model.bounds_under(node, world)?.transformed(scenery.layout.to_affine() * world[node]).size())
        };
        size().is_some_and(|size| size.max_element() < LARGEST_THING)
    }

    /// Such as "Sit on Stool". One that lacks a target or a prop is named for its kind.
    pub(crate) fn action_name(&self, action: &Action) -> String {
        use ActionKind::*;
        let named = self.action_target_name(action);
        let target = named.clone().or_else(|| action.point.map(|_| tr!("action-this-spot")));
        let prop = action.prop.map(|prop| names::item_name(self, &Item::Actor(prop)));
        tr(match (action.kind, prop.as_deref(), target.as_deref()) {
            (Sit, _, Some(_)) if named.is_none() => return tr!("action-sit-here"),
            (Sit, _, Some(target)) => messages::action_sit_on(target),
            (PickUp, Some(prop), _) | (PickUp, None, Some(prop)) => messages::action_pick_up(prop),
            (PutDown, Some(prop), None) => messages::action_put_down(prop),
            (PutDown, Some(prop), Some(_)) if named.is_none() => messages::action_put_down_here(prop),
            (PutDown, Some(prop), Some(target)) => messages::action_put_on(prop, target),
            (HandOver, Some(prop), Some(target)) => messages::action_hand_to(prop, target),
            (Slide, Some(prop), Some(target)) => messages::action_slide_to(prop, target),
            (Drink, Some(prop), _) => messages::action_drink_from(prop),
            (Eat, Some(prop), _) => messages::action_eat(prop),
            (Read, Some(prop), _) => messages::action_read(prop),
            (Open, _, Some(target)) => messages::action_open(target),
            (Close, _, Some(target)) => messages::action_close(target),
            (Point, _, Some(target)) => messages::action_point_at(target),
            (Touch, _, Some(target)) => messages::action_touch(target),
            (Grab, _, Some(target)) => messages::action_grab(target),
            (ShakeHands, _, Some(target)) => messages::action_shake_hands_with(target),
            (HoldHands, _, Some(target)) => messages::action_hold_hands_with(target),
            (Pat, _, Some(target)) => messages::action_pat(target),
            (Hug, _, Some(target)) => messages::action_hug(target),
            (Punch, _, Some(target)) => messages::action_punch(target),
            (Kick, _, Some(target)) => messages::action_kick(target),
            (Slap, _, Some(target)) => messages::action_slap(target),
            (Slash, Some(prop), Some(target)) => messages::action_slash_with(target, prop),
            (Slash, None, Some(target)) => messages::action_slash(target),
            (kind, ..) => return tr(kind.label()),
        })
    }

    /// A pin is named for its limb and what that is on.
    pub(crate) fn pin_name(&self, pin: &Pin) -> String {
        tr(messages::pin_of_limb_on(&tr(pin.limb.label()), &self.pin_target_name(pin)))
    }

    pub(crate) fn pin_target_name(&self, pin: &Pin) -> String {
        match pin.target {
            Some(target) => names::item_name(self, &Item::Actor(target)),
            None if self.is_one_thing(&pin.bone) => pin.bone.clone(),
            None => tr!("pin-the-set"),
        }
    }

    pub(crate) fn action_fault_text(&self, fault: ActionFault) -> String {
        let name = |actor: Id<Actor>| names::item_name(self, &Item::Actor(actor));
        match fault {
            ActionFault::NoTarget => tr!("action-warning-no-target"),
            ActionFault::Hidden => tr!("action-warning-hidden"),
            ActionFault::NoPath => tr!("action-warning-no-path"),
            ActionFault::OutOfReach => tr!("action-warning-out-of-reach"),
            ActionFault::HandsFull => tr!("action-warning-hands-full"),
            ActionFault::NotHolding => tr!("action-warning-not-holding"),
            ActionFault::Taken(other) => tr(messages::action_warning_taken(&name(other))),
            ActionFault::NoSeat => tr!("action-warning-no-seat"),
            ActionFault::TooLarge => tr!("action-warning-too-large"),
            ActionFault::Blocked => tr!("action-warning-blocked"),
            ActionFault::CannotAct(other) => tr(messages::action_warning_cannot_act(&name(other))),
        }
    }
}
