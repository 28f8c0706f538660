//! Commands on whole scenes, and the variants of their sets.

use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{Group, Id, Item, Project, Scene, Value};

use crate::session::Session;

pub(crate) fn add(session: &mut Session) {
    insert_scene(session, label!("add-scene"), Project::add_scene);
}

pub(crate) fn duplicate(session: &mut Session) {
    insert_scene(session, label!("duplicate-scene"), Project::duplicate_scene);
}

fn insert_scene(session: &mut Session, label: Label, insert: fn(&mut Project, Id<Scene>) -> Option<Id<Scene>>) {
    let scene = session.scene().id;
    if let Some(new) = session.edit(label, None, |project| insert(project, scene)) {
        session.open_scene(new);
        session.select([Item::Scene]);
    }
}

pub(crate) fn delete(session: &mut Session) {
    let scene = session.scene().id;
    session.edit(label!("delete-scene"), None, |project| project.remove_scene(scene));
}

/// A copy of the set as the playhead has it, which is used from this cut on.
pub(crate) fn new_variant(session: &mut Session) {
    let cut = session.current_cut();
    let scene = session.scene();
    let scenery = koma_core::document::Scenery {
        variant: session.state().scenery.variant,
        ..koma_core::document::Scenery::default()
    };
    let set = scene.set_for(&scenery);
    let index = session.edit_scene(label!("new-variant"), None, |scene| {
        let index = scene.add_variant(&tr!("variant"), set);
        let name = Value::Text(scene.variants[index].name.clone());
        scene.cut_mut(cut)?.set_value(&Group::Scenery.track("variant"), 0, name);
        Some(index)
    });
    session.select(index.map(Item::Variant));
}
