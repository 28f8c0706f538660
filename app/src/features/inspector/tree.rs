//! A behaviour tree and who runs it, its keys and sensors, and the kinds of node that a game provides.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{Actor, BoardKey, Declared, Id, Item, KeyType, Port, Sensor, SensorKind, Tree};

use super::field_rows::{item_rows, name_row, some_item_rows};
use super::{assets, messages};
use crate::services::EditorContext;
use crate::services::commands::{Command, open_tree};
use crate::session::{Session, names};
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::rows::{self, ListRow};
use crate::ui::{fields, icon, texts, theme, tr};

/// What a port can be declared to hold, by its name in XML.
const PORT_TYPES: [(&str, Label); 6] = [
    ("", label!("any")),
    ("double", label!("number")),
    ("bool", label!("flag")),
    ("std::string", label!("text")),
    ("vector", label!("vector")),
    ("actor", label!("actor")),
];

/// The tree that drives an actor, or with none, the scene's own.
pub(super) fn behavior_row(context: &mut EditorContext, ui: &mut Ui, actor: Option<Id<Actor>>) {
    let behaviors = &context.session.project().behaviors;
    let scene = context.session.scene();
    let id = actor.map_or(scene.tree, |actor| scene.actor(actor)?.tree);
    let current = id
        .map_or_else(|| tr!("none"), |id| behaviors.tree(id).map_or_else(|| tr!("missing"), |tree| tree.name.clone()));
    let trees = behaviors.trees.iter().map(|tree| (Some(Some(tree.id)), tree.name.clone()));
    let options =
        [(Some(None), tr!("none"))].into_iter().chain(trees).chain(id.is_none().then(|| (None, tr!("new-tree"))));
    match choice_row(ui, label!("behaviour"), &current, options) {
        Some(Some(tree)) => assign_tree(&mut context.session, actor, tree),
        Some(None) => context.commands.push(Command::NewTree),
        None => {}
    }
    if let Some(tree) = id.filter(|id| context.session.project().behaviors.tree(*id).is_some()) {
        button_group(ui, |ui| {
            if ui.add(action_button(icon::TREE_STRUCTURE, label!("edit-the-tree"))).clicked() {
                open_tree(context, tree);
            }
        });
    }
}

pub(super) fn tree(context: &mut EditorContext, ui: &mut Ui, id: Id<Tree>) {
    let item = Item::Tree(id);
    let player = context.session.player();
    if let Some(name) = name_row(ui, &names::item_name(&context.session, &item))
        && context
            .session
            .edit(label!("rename-tree"), None, |project| project.behaviors.rename_tree(id, &name))
            .is_none()
    {
        context.session.decline(label!("the-tree-was-not-renamed"), tr!("tree-name-taken"));
    }
    assets::problems(context, ui, &item);
    rows::section(ui, label!("controlled-by"), true, |ui| {
        let actors = player.scene().actors.iter().map(|actor| (Some(actor.id), actor.tree, actor.name.clone()));
        for (actor, tree, name) in actors.chain([(None, player.scene().tree, tr!("the-scene"))]) {
            let runs = tree == Some(id);
            let label = tr(messages::run_by_name(&name));
            let switch = |ui: &mut Ui| {
                rows::property_row(ui, &name, theme::text(), |ui| fields::switch(ui, &label, runs).clicked()).value
            };
            if ui.push_id(actor, switch).inner {
                assign_tree(&mut context.session, actor, Some(id).filter(|_| !runs));
            }
        }
        rows::hint(ui, &tr!("scene-tree-hint"));
    });
    controls(context, ui);
    button_group(ui, |ui| {
        for command in [Command::PlayMode, Command::ExportTrees] {
            context.commands.labelled_button(ui, command, Emphasis::Filled);
        }
    });
}

pub(super) fn controls(context: &mut EditorContext, ui: &mut Ui) {
    rows::section(ui, label!("player-attack"), false, |ui| item_rows(context, ui, &Item::Controls));
}

pub(super) fn key(context: &mut EditorContext, ui: &mut Ui, tree: Id<Tree>, id: Id<BoardKey>) {
    let behaviors = context.session.project().behaviors.clone();
    let item = Item::BoardKey(tree, id);
    item_rows(context, ui, &item);
    assets::problems(context, ui, &item);
    let Some((tree, key)) =
        behaviors.tree(tree).and_then(|tree| Some((tree, tree.keys.iter().find(|key| key.id == id)?)))
    else {
        return;
    };
    rows::section(ui, label!("used-by"), true, |ui| {
        for node in tree.nodes.iter().filter(|node| behaviors.keys_used_by(node).contains(&key.name)).take(100) {
            let item = Item::Node(tree.id, node.id);
            let icon = names::icon_in_scene(&context.session, &item);
            let name = names::item_name(&context.session, &item);
            if ui.add(ListRow::new(icon, &name)).clicked() {
                context.session.select(Some(item));
            }
        }
    });
}

pub(super) fn sensor(context: &mut EditorContext, ui: &mut Ui, tree: Id<Tree>, id: Id<Sensor>) {
    let item = Item::Sensor(tree, id);
    let Some(tree) = context.session.project().behaviors.tree(tree).cloned() else {
        return;
    };
    let Some(mut sensor) = tree.sensors.iter().find(|sensor| sensor.id == id).cloned() else { return };
    let shown: &[&str] = match sensor.kind {
        SensorKind::Range => &["kind", "reach"],
        SensorKind::Sight => &["kind", "reach", "angle"],
        SensorKind::Zone => &["kind", "reach", "center"],
        SensorKind::Input => &["kind", "button"],
        _ => &["kind"],
    };
    some_item_rows(context, ui, &item, |name| shown.contains(&name));
    let keys = |holds: KeyType| {
        let fitting = tree.keys.iter().filter(move |key| [holds, KeyType::Any].contains(&key.holds));
        fitting.map(|key| (key.name.clone(), key.name.clone()))
    };
    let written = if sensor.kind == SensorKind::Position { KeyType::Vector } else { KeyType::Flag };
    let itself = ("self".into(), "self".into());
    let watched = (sensor.kind != SensorKind::Input)
        .then(|| choice_row(ui, label!("watches"), &sensor.watches, keys(KeyType::Actor).chain([itself])));
    let picked = [watched.flatten(), choice_row(ui, label!("writes-to"), &sensor.key, keys(written))];
    if picked.iter().any(Option::is_some) {
        let [watches, key] = picked;
        sensor.watches = watches.unwrap_or(sensor.watches);
        sensor.key = key.unwrap_or(sensor.key);
        context.session.edit_tree(label!("change-a-sensor"), None, |tree| {
            let saved = tree.sensors.iter_mut().find(|saved| saved.id == id)?;
            *saved = sensor;
            Some(())
        });
    }
    assets::problems(context, ui, &item);
}

pub(super) fn declared(context: &mut EditorContext, ui: &mut Ui, id: Id<Declared>) {
    let Some(mut declared) =
        context.session.project().behaviors.declared.iter().find(|declaration| declaration.id == id).cloned()
    else {
        return;
    };
    if let Some(name) = name_row(ui, &declared.name)
        && context
            .session
            .edit(label!("rename-node"), None, |project| project.behaviors.rename_declared(id, &name))
            .is_none()
    {
        context.session.decline(label!("the-node-was-not-renamed"), tr!("node-name-taken"));
    }
    item_rows(context, ui, &Item::Declared(id));
    let before = declared.clone();
    let mut removed = None;
    for (index, port) in before.ports.iter().enumerate() {
        ui.separator();
        ui.push_id(index, |ui| {
            if let Some(name) = name_row(ui, &port.name)
                && context
                    .session
                    .edit(label!("rename-port"), None, |project| project.behaviors.rename_port(id, index, &name))
                    .is_none()
            {
                context.session.decline(label!("the-port-was-not-renamed"), tr!("name-must-be-identifier"));
            }
            some_item_rows(context, ui, &Item::Port(id, index), |name| name != "name");
            let holds = port.attribute("type").unwrap_or_default();
            let current = PORT_TYPES
                .iter()
                .find(|(name, _)| *name == holds)
                .map_or_else(|| holds.into(), |&(_, label)| tr(label));
            let holds =
                choice_row(ui, label!("type"), &current, PORT_TYPES.map(|(name, label)| (name.to_owned(), tr(label))));
            let label = tr!("default");
            let default = port.attribute("default").unwrap_or_default();
            let default =
                rows::property_row(ui, &label, theme::text(), |ui| texts::settled_text(ui, &label, default, false))
                    .value;
            for (name, text) in [("type", holds), ("default", default)] {
                if let Some(text) = text {
                    declared.ports[index].set_attribute(name, Some(&*text).filter(|text| !text.is_empty()));
                }
            }
            button_group(ui, |ui| {
                removed =
                    removed.or(ui.add(action_button(icon::TRASH, label!("remove-the-port"))).clicked().then_some(index))
            });
        });
    }
    if let Some(index) = removed {
        declared.ports.remove(index);
    }
    button_group(ui, |ui| {
        if ui.add(action_button(icon::PLUS, label!("add-a-port"))).clicked() {
            let mut port = Port::default();
            let mut names = (1..).map(|number| format!("port{number}"));
            port.name = names.find(|name| before.ports.iter().all(|port| port.name != *name)).unwrap_or_default();
            declared.ports.push(port);
        }
    });
    if declared != before {
        context.session.edit(label!("change-a-port"), None, |project| {
            let declaration = project.behaviors.declared.iter_mut().find(|declaration| declaration.id == id)?;
            *declaration = declared;
            Some(())
        });
    }
}

/// With no actor, the scene itself runs it.
fn assign_tree(session: &mut Session, actor: Option<Id<Actor>>, tree: Option<Id<Tree>>) {
    session.edit_scene(label!("change-the-behaviour"), None, |scene| {
        match actor {
            Some(actor) => scene.actors.iter_mut().find(|cast| cast.id == actor)?.tree = tree,
            None => scene.tree = tree,
        }
        Some(())
    });
}
