//! Whether actions do as they are asked, and whether pinned hands and feet get to their points.

use std::collections::HashSet;

use koma_core::base::{Message, Progress, Severity};
use koma_core::document::{ActionKind, Actor, ClipId, Cut, Id, Item, Performance, Scene};
use koma_core::play::{ActionFault, PlayedPin, Player, SolvedAction};

use super::{Check, Checker, messages};

/// Metres by which a pin that is whole may be missed.
const MOST_MISS: f32 = 0.02;
/// The most frames of one cut on which a pin is looked at.
const MOST_SAMPLES: i32 = 24;
/// Metres. Someone who is further than this from where an action took them has been moved by something else.
const SAME_PLACE: f32 = 0.02;

fn name_of(scene: &Scene, actor: Id<Actor>) -> &str {
    scene.actor(actor).map_or("", |actor| &actor.name)
}

/// Whether any of some actors has been deleted.
fn is_gone(scene: &Scene, actors: impl IntoIterator<Item = Option<Id<Actor>>>) -> bool {
    actors.into_iter().flatten().any(|actor| scene.actor(actor).is_none())
}

impl Checker<'_> {
    /// Reports an actor's actions and pins that name something that the project lacks.
    pub(super) fn contact_targets(&mut self, scene: &Scene, cut: &Cut, actor: &Actor, performance: &Performance) {
        for action in &performance.actions {
            let item = Item::Clip(cut.id, ClipId::Action(action.id));
            let place = messages::place_action(&actor.name, action.kind.label());
            if is_gone(scene, [action.target, action.prop]) {
                let message = messages::action_target_deleted().at(&place);
                self.report("action-target-missing", Severity::Error, item.clone(), message);
            }
            if action.kind.is_blow() && !action.effect.is_empty() && self.project.effect_named(&action.effect).is_none()
            {
                let message = messages::unknown_effect_name(&action.effect).at(&place);
                self.report("unknown-effect", Severity::Error, item, message);
            }
        }
        for pin in performance.pins.iter().filter(|pin| is_gone(scene, [pin.target])) {
            let message = messages::pin_target_missing(&actor.name, pin.limb.label());
            self.report("pin-target-missing", Severity::Error, Item::Clip(cut.id, ClipId::Pin(pin.id)), message);
        }
    }

    /// Reports each action and each pin once, where it first fails.
    pub(super) fn contacts(&mut self, player: &Player, progress: &Progress) {
        let scene = player.scene();
        let mut reported = HashSet::new();
        for (index, (start, cut)) in scene.timed_cuts().enumerate().take_while(|_| !progress.is_cancelled()) {
            self.cut = Some((cut.id, index + 1));
            for action in player.actions(cut.id).iter().filter(|action| action.cut == cut.id) {
                if let Some(fault) = action.fault {
                    reported.insert(ClipId::Action(action.id));
                    self.action_fault(player, cut, action, fault);
                }
            }
            for played in player.pins(cut.id) {
                let Some(clip) = clip_of_pin(player, cut, played).filter(|clip| !reported.contains(clip)) else {
                    continue;
                };
                if let Some((frame, message)) = pin_fault(player, cut, start, played) {
                    reported.insert(clip);
                    self.warn(Check::Contact, (Item::Clip(played.cut, clip), Some(frame)), "", message);
                }
            }
        }
        self.cut = None;
    }

    fn action_fault(&mut self, player: &Player, cut: &Cut, action: &SolvedAction, fault: ActionFault) {
        let scene = player.scene();
        let item = Item::Clip(cut.id, action.for_walk.map_or(ClipId::Action(action.id), ClipId::Walk));
        let place = messages::place_action(name_of(scene, action.actor), action.kind.label());
        let cause = match fault {
            ActionFault::NoTarget => {
                if !cut.find(action.id).is_some_and(|asked| is_gone(scene, [asked.target, asked.prop])) {
                    self.report("action-no-target", Severity::Error, item, messages::action_has_no_target().at(&place));
                }
                return;
            }
            ActionFault::Hidden => messages::action_target_hidden(),
            ActionFault::NoPath => messages::action_has_no_path(),
            ActionFault::OutOfReach => messages::action_out_of_reach(),
            ActionFault::HandsFull => messages::action_hands_full(),
            ActionFault::NotHolding => messages::action_not_holding(),
            ActionFault::Taken(other) => messages::action_target_taken(name_of(scene, other)),
            ActionFault::NoSeat => messages::action_has_no_seat(),
            ActionFault::TooLarge => messages::action_prop_too_large(),
            ActionFault::Blocked => messages::action_blocked(),
            ActionFault::CannotAct(actor) => messages::action_actor_cannot_act(name_of(scene, actor)),
        };
        let frame = player.clock(cut.id).real_frame(action.contact).clamp(0, cut.length - 1);
        self.warn(Check::Contact, (item, Some(frame)), "", cause.at(&place));
    }
}

/// The clip to mend for a pin that is the artist's own, or is of two who hold hands and may since have walked apart.
/// Other actions have measured their own pins.
fn clip_of_pin(player: &Player, cut: &Cut, played: &PlayedPin) -> Option<ClipId> {
    let scene = player.scene();
    if let Some(pin) = scene.cut(played.cut)?.find(played.pin.id) {
        return (!is_gone(scene, [pin.target])).then_some(ClipId::Pin(pin.id));
    }
    let mut holding = player.actions(cut.id).iter().filter(|action| action.kind == ActionKind::HoldHands);
    let action = holding.find(|action| action.parts.pins.iter().any(|(_, pin)| pin.id == played.pin.id))?;
    played.pin.target.filter(|target| *target != played.actor).map(|_| ClipId::Action(action.id))
}

/// The frame of a cut on which a pin is worst missed while it is whole, or the first on which it has nothing to be on.
fn pin_fault(player: &Player, cut: &Cut, start: i64, played: &PlayedPin) -> Option<(i32, Message)> {
    let pin = &played.pin;
    let name = name_of(player.scene(), played.actor);
    let clock = player.clock(cut.id);
    let first = clock.real_frame(pin.start).max(0);
    let last = clock.real_frame(pin.end()).min(cut.length - 1);
    let spans = last.checked_sub(first).filter(|frames| *frames >= 0)?.min(MOST_SAMPLES);
    let mut worst = (first, 0.0);
    for frame in (0..=spans).map(|span| first + (last - first) * span / spans.max(1)) {
        let moment = player.held(&player.moment_at(start + i64::from(frame)), played.actor);
        let contacts = player.pin_contacts(&moment);
        let contact = contacts.iter().find(|contact| contact.played.pin.id == pin.id && contact.weight > 0.999);
        let Some(contact) = contact.filter(|_| player.state(&moment).actor(played.actor).place.visible) else {
            continue;
        };
        let Some(point) = contact.point else {
            return Some((frame, messages::pin_target_absent(name, pin.limb.label())));
        };
        let Some(reached) = player.pure_figure(&moment, played.actor)?.contact_point(pin.limb, pin.shape) else {
            return Some((frame, messages::pin_limb_missing(name, pin.limb.label())));
        };
        if reached.distance(point) > worst.1 {
            worst = (frame, reached.distance(point));
        }
    }
    let (frame, metres) = worst;
    (metres > MOST_MISS)
        .then(|| (frame, messages::pin_missed(name, pin.limb.label(), (100.0 * metres).round() as usize)))
}

/// The action that has brought someone to where they are on a frame of the scene, if nothing has moved them since.
pub(super) fn placing_action(player: &Player, frame: i64, actor: Id<Actor>) -> Option<&SolvedAction> {
    let feet = player.position(&player.moment_at(frame), actor)?;
    let mut cuts = (0..=player.index_at(frame)).rev();
    let (action, place) = cuts.find_map(|index| {
        let cut = &player.scene().cuts[index];
        let now =
            player.clock(cut.id).action_frame((frame - player.frames_of(index).start).min(cut.length.into()) as i32);
        let actions = player.actions(cut.id).iter();
        let walks =
            actions.flat_map(|action| player.walks_of_action(cut.id, action.id).map(move |walk| (action, walk)));
        let (action, walk) =
            walks.filter(|(_, walk)| walk.actor == actor && walk.start <= now).max_by_key(|(_, walk)| walk.start)?;
        Some((action, walk.steps.get(now.abs_diff(walk.start) as usize).or(walk.steps.last())?.position))
    })?;
    ((place - feet).with_y(0.0).length() < SAME_PLACE).then_some(action)
}
