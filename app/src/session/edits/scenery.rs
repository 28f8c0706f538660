//! Edits the marks and the nodes of the set at the playhead.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::base::rounded;
use koma_core::document::{Actor, Fields, Group, Id, Item, SetMark, Value};

use crate::session::{Session, messages};
use crate::ui::strings::BuiltIn;
use crate::ui::tr;

/// Adds a mark at a point in the world, facing the viewer, and selects it.
pub(crate) fn add_mark(session: &mut Session, position: Vec3) {
    let to_eye = session.view.free_camera().unwrap_or_else(|| session.camera()).position - position;
    let heading = to_eye.x.atan2(to_eye.z).to_degrees().round();
    let mark = SetMark { name: tr!("mark"), position: position.map(rounded), heading, ..SetMark::default() };
    let existing = session.marks();
    let variant = session.layout_in_use();
    let name = session.edit_scene(label!("add-mark"), None, |scene| scene.add_mark(variant, &mark, &existing));
    session.select(name.map(Item::Mark));
}

/// Saves a mark that is given in the world. If it was the file's, the project now has a copy in its place.
pub(crate) fn change_mark(session: &mut Session, mark: &SetMark, gesture: Option<egui::Id>) {
    let variant = session.layout_in_use();
    session.edit_scene(label!("change-a-value"), gesture, |scene| {
        scene.layout_mut(variant)?.put_mark(mark);
        Some(())
    });
}

/// A name that is empty or taken is refused.
pub(crate) fn rename_mark(session: &mut Session, mark: &SetMark, name: &str) {
    let name = name.trim();
    if name.is_empty() {
        return session.decline(label!("mark-not-renamed"), tr!("mark-needs-a-name"));
    }
    let is_taken =
        |other: &SetMark| other.name != mark.name && (other.name == name || BuiltIn::Mark.name(&other.name) == name);
    if session.marks().iter().any(is_taken) {
        return session.decline(label!("mark-not-renamed"), tr(messages::mark_name_taken(name)));
    }
    let variant = session.layout_in_use();
    if name != mark.name {
        session.edit_scene(label!("rename"), None, |scene| scene.rename_mark(variant, mark, name));
        session.select([Item::Mark(name.into())]);
    }
}

/// Stands an actor on a mark at the playhead, facing as it does.
pub(crate) fn put_on_mark(session: &mut Session, actor: Id<Actor>, mark: &SetMark) {
    let state = session.state().actor(actor);
    let place = Group::Place(actor);
    let rotation = Vec3::Y * rounded(mark.heading);
    session.edit_at_playhead(label!("put-on-a-mark"), None, |cut, frame| {
        cut.set_value(&place.track("position"), frame, Value::Vector(mark.position.map(rounded)));
        cut.set_value(&place.track("rotation"), frame, Value::Vector(rotation));
        if state.attachment.holder.is_some() {
            cut.set_value(&Group::Attachment(actor).track("holder"), frame, Value::Actor(None));
        }
    });
    session.select([Item::Actor(actor)]);
}

/// Sets one of the settings that a node of the scenery has for the whole scene.
pub(crate) fn set_node_field(session: &mut Session, key: &str, field: &str, value: Value, gesture: Option<egui::Id>) {
    let variant = session.layout_in_use();
    session.edit_scene(label!("change-a-value"), gesture, |scene| {
        scene.layout_mut(variant)?.edit_node(key, |node| node.set(field, value));
        Some(())
    });
}
