//! Adds and changes actions and pins.

use koma_authoring::edit::Conversion;
use koma_authoring::prelude::*;
use koma_core::document::{Action, Actor, ClipId, Cut, Id, Item, Pin};

use crate::session::notices::Notice;
use crate::session::{Session, messages};
use crate::ui::tr;

/// Starts an action at the playhead, which then goes to its end so that the next follows on.
pub(crate) fn add_action(session: &mut Session, actor: Id<Actor>, action: Action) {
    let player = session.unmuted_player();
    let frame = session.playhead();
    let kind = action.kind;
    let Some(solved) =
        session.edit_scene(label!("add-an-action"), None, |scene| scene.add_action(&player, frame, actor, action))
    else {
        return session.notify(Notice::warning(tr(kind.label()), tr!("action-refused")));
    };
    session.seek(session.player().frame_of_action(solved.cut, solved.end));
    session.select([Item::Actor(actor)]);
    if let Some(fault) = solved.fault {
        let notice = Notice::warning(tr!("action-has-a-problem"), session.action_fault_text(fault));
        session.notify(notice.leading_to(label!("show-the-action"), Item::Clip(solved.cut, ClipId::Action(solved.id))));
    }
}

/// Puts a changed pin in the place of the one with its id.
pub(crate) fn replace_pin(session: &mut Session, gesture: Option<egui::Id>, cut: Id<Cut>, pin: Pin) {
    session.edit_scene(label!("move-a-pin"), gesture, |scene| {
        let id = pin.id;
        *scene.cut_mut(cut)?.find_mut(id)? = pin;
        Some(())
    });
}

/// Replaces an action or a pin by keys, and says what else that took.
pub(crate) fn convert_to_keys(session: &mut Session, cut: Id<Cut>, clip: ClipId, actor: Id<Actor>) {
    let player = session.unmuted_player();
    let conversion = session.edit_scene(label!("convert-to-keys"), None, |scene| match clip {
        ClipId::Action(id) => scene.action_to_keys(&player, cut, id),
        ClipId::Pin(id) => scene.pin_to_keys(&player, cut, id),
        _ => None,
    });
    let Some(Conversion { others, kept_pins }) = conversion else { return };
    if others > 0 {
        session.notify(Notice::new(tr!("converted-to-keys"), tr(messages::others_converted_count(others))));
    }
    if kept_pins > 0 {
        session.notify(Notice::new(tr!("pins-were-kept"), tr(messages::pins_kept_count(kept_pins))));
    }
    session.select([Item::Actor(actor)]);
}
