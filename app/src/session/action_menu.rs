//! The actions that a right click on something offers, for the top of its context menu.

use egui::Ui;
use koma_authoring::direct::ActionTarget;
use koma_core::base::Label;
use koma_core::document::{Action, ActionKind, Actor, Id, Item};

use super::{Session, edits, messages, names};
use crate::ui::clip_style::action_icon;
use crate::ui::{buttons, icon, tr};

/// The most people who are listed while nobody is the subject.
const MAX_PEOPLE: usize = 8;

/// It is made as the menu opens, before the click selects anything else.
#[derive(Clone, Default)]
pub(crate) struct ActionMenu {
    /// Each person with what they can do, of which there is something.
    people: Vec<(Id<Actor>, Vec<Action>)>,
}

/// The submenu that an action shares with others like it, if there are any.
fn family(kind: ActionKind) -> Option<Label> {
    use ActionKind::*;
    match kind {
        HandOver | Slide => Some(label!("action-family-pass")),
        Drink | Eat | Read => Some(label!("action-family-use")),
        Touch | Grab | ShakeHands | HoldHands | Pat | Hug => Some(label!("action-family-contact")),
        Punch | Kick | Slap | Slash => Some(label!("action-family-strike")),
        _ => None,
    }
}

impl ActionMenu {
    /// The subject's actions. If the subject is no person, everyone's on a thing, or a person's own.
    pub(crate) fn new(session: &Session, target: &ActionTarget) -> Self {
        let is_a_person = |actor: &Id<Actor>| session.scene().actor(*actor).is_some_and(|actor| !actor.is_prop);
        let clicked = if let ActionTarget::Actor(actor, _) = target { Some(*actor) } else { None };
        let state = session.state();
        let people: Vec<Id<Actor>> = match session.subject().filter(is_a_person).or(clicked.filter(is_a_person)) {
            Some(actor) => vec![actor],
            None => {
                let everyone = session.scene().actors.iter().map(|actor| actor.id);
                everyone
                    .filter(|actor| session.can_act(*actor) && state.actor(*actor).place.visible)
                    .take(MAX_PEOPLE)
                    .collect()
            }
        };
        let offers = people.into_iter().filter_map(|actor| Some((actor, session.action_offers(actor)?.on(target))));
        Self { people: offers.filter(|(_, actions)| !actions.is_empty()).collect() }
    }

    /// Whether it has someone do something to another actor or a prop.
    pub(crate) fn is_done_to(&self, other: Id<Actor>) -> bool {
        self.people.iter().any(|(actor, _)| *actor != other)
    }

    /// Its items, with a rule under them.
    pub(crate) fn show(&self, session: &mut Session, ui: &mut Ui) {
        for (actor, actions) in &self.people {
            let title = tr(messages::actions_of_name(&names::item_name(session, &Item::Actor(*actor))));
            if self.people.len() == 1 {
                buttons::menu_heading(ui, &title);
                grouped(session, ui, *actor, actions);
            } else {
                buttons::submenu(ui, icon::USER, &title, |ui| grouped(session, ui, *actor, actions));
            }
        }
        if !self.people.is_empty() {
            ui.separator();
        }
    }
}

fn grouped(session: &mut Session, ui: &mut Ui, actor: Id<Actor>, actions: &[Action]) {
    let mut items = |ui: &mut Ui, actions: &[Action]| {
        for action in actions {
            if buttons::menu_item(ui, action_icon(action.kind), &session.action_name(action)).clicked() {
                edits::add_action(session, actor, action.clone());
            }
        }
    };
    for alike in actions.chunk_by(|a, b| family(a.kind) == family(b.kind)) {
        match family(alike[0].kind).filter(|_| alike.len() > 1) {
            Some(title) => buttons::submenu(ui, action_icon(alike[0].kind), &tr(title), |ui| items(ui, alike)),
            None => items(ui, alike),
        }
    }
}
