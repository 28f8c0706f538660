//! Finds any action that the subject can do at the playhead, by typing part of its name.

use glam::Vec3;
use koma_authoring::direct::{ActionTarget, doors};
use koma_core::document::{Action, Actor, Id, Item};

use super::messages;
use crate::services::EditorContext;
use crate::services::dialogs::{Dialog, Placement};
use crate::session::{Session, edits, names};
use crate::ui::clip_style::action_icon;
use crate::ui::finder::{Finder, rank};
use crate::ui::rows::{self, ListRow};
use crate::ui::tr;

/// Each with its name. Those on the nearest targets come first.
fn all_actions(session: &Session, actor: Id<Actor>) -> Vec<(String, Action)> {
    let Some(offers) = session.action_offers(actor) else { return Vec::new() };
    let player = session.player();
    let moment = session.moment();
    let place = |actor: Id<Actor>| player.position(&moment, actor).unwrap_or_default();
    let actors = player.scene().actors.iter().map(|other| (ActionTarget::Actor(other.id, None), place(other.id)));
    let marks = session.marks().into_iter().map(|mark| (ActionTarget::Mark(mark.name), mark.position));
    let doors = doors(&player, &moment).into_iter().map(|(key, middle)| (ActionTarget::Node(key, None), middle));
    let mut targets: Vec<(ActionTarget, Vec3)> = actors.chain(doors).chain(marks).collect();
    let here = place(actor);
    targets.sort_by(|(_, a), (_, b)| a.distance(here).total_cmp(&b.distance(here)));

    let mut named: Vec<(String, Action)> = Vec::new();
    for action in targets.iter().flat_map(|(target, _)| offers.on(target)) {
        // Handing something over is offered by the thing and by whoever gets it.
        if !named.iter().any(|(_, known)| *known == Action { id: known.id, ..action.clone() }) {
            named.push((session.action_name(&action), action));
        }
    }
    named
}

pub(crate) fn open(context: &mut EditorContext) {
    let Some(actor) = context.session.subject() else { return };
    let actions = all_actions(&context.session, actor);
    let hint = tr(messages::what_does_name_do(&names::item_name(&context.session, &Item::Actor(actor))));
    let mut finder = Finder::default();
    let dialog = Dialog::new("action finder", move |context, ui| {
        let search = |query: &str| actions.iter().filter(|(name, _)| rank(name, query).is_some()).collect();
        let (found, picked) = finder.show(ui, &hint, search, |ui, (name, action): &&(String, Action), selected| {
            ui.add(ListRow { selected, ..ListRow::new(action_icon(action.kind), name) })
        });
        if found.is_empty() {
            rows::hint(ui, &tr!("action-none-fits"));
        }
        if let Some((_, action)) = picked.map(|index| found[index]) {
            edits::add_action(&mut context.session, actor, action.clone());
        }
        picked.is_some()
    });
    context.services.dialogs.open(dialog.placed(Placement::Top));
}
