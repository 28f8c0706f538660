//! A behaviour tree and who runs it, its keys and sensors, and the kinds of node that a game provides.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, BoardKey, Declared, Id, Item, KeyType, Port, Sensor, SensorKind, Tree};

use super::assets;
use super::field_rows::{action, button_cloud, choice_row, item_rows, name_row, some_item_rows};
use crate::editor::{Command, Editor};
use crate::panels::names;
use crate::ui::buttons::Emphasis;
use crate::ui::rows::{self, ListRow};
use crate::ui::{fields, fill, icon, texts, theme, tr};

/// What a port can be declared to hold, by its name in XML.
const PORT_TYPES: [(&str, &str); 6] = [
    ("", "Anything"),
    ("double", "Number"),
    ("bool", "Flag"),
    ("std::string", "Text"),
    ("vector", "Vector"),
    ("actor", "Actor"),
];

/// The tree that drives an actor, or with none, the scene's own.
pub(super) fn behavior_row(editor: &mut Editor, ui: &mut Ui, actor: Option<Id<Actor>>) {
    let (behaviors, scene) = (&editor.session.project().behaviors, editor.session.scene());
    let id = actor.map_or(scene.tree, |own| scene.actor(own)?.tree);
    let current =
        id.map_or_else(|| tr("None"), |own| behaviors.tree(own).map_or_else(|| tr("Missing"), |own| own.name.clone()));
    let trees = behaviors.trees.iter().map(|own| (Some(Some(own.id)), own.name.clone()));
    let options =
        [(Some(None), tr("None"))].into_iter().chain(trees).chain(id.is_none().then(|| (None, tr("New tree"))));
    match choice_row(ui, "Behaviour", &current, options) {
        Some(Some(tree)) => editor.give_tree(actor, tree),
        Some(None) => editor.request(Command::NewTree),
        None => {}
    }
    if let Some(tree) = id.filter(|own| editor.session.project().behaviors.tree(*own).is_some()) {
        button_cloud(ui, |ui| {
            if ui.add(action(icon::TREE_STRUCTURE, "Edit the tree")).clicked() {
                editor.open_tree(tree);
            }
        });
    }
}

pub(super) fn tree(editor: &mut Editor, ui: &mut Ui, id: Id<Tree>) {
    let (item, player) = (Item::Tree(id), editor.session.player());
    if let Some(name) = name_row(ui, &names::item_name(&editor.session, &item))
        && editor.session.edit("Rename tree", None, |project| project.behaviors.rename_tree(id, &name)).is_none()
    {
        editor.decline("The tree was not renamed", tr("It needs a name that no other tree has."));
    }
    assets::problems(editor, ui, &item);
    rows::section(ui, "Run by", true, |ui| {
        let actors = player.scene().actors.iter().map(|own| (Some(own.id), own.tree, own.name.clone()));
        for (actor, tree, name) in actors.chain([(None, player.scene().tree, tr("The scene"))]) {
            let (runs, label) = (tree == Some(id), fill("Run by {0}", &[&name]));
            let switch = |ui: &mut Ui| {
                rows::property_row(ui, &name, theme::text(), |ui| fields::switch(ui, &label, runs).clicked()).value
            };
            if ui.push_id(actor, switch).inner {
                editor.give_tree(actor, Some(id).filter(|_| !runs));
            }
        }
        rows::hint(ui, &tr("A tree that the scene runs has no body: it is for tutorials and triggers."));
    });
    controls(editor, ui);
    button_cloud(ui, |ui| {
        [Command::PlayMode, Command::ExportTrees]
            .into_iter()
            .for_each(|own| editor.labelled_button(ui, own, Emphasis::Filled))
    });
}

pub(super) fn controls(editor: &mut Editor, ui: &mut Ui) {
    rows::section(ui, "The player's blow", false, |ui| item_rows(editor, ui, &Item::Controls));
}

pub(super) fn key(editor: &mut Editor, ui: &mut Ui, tree: Id<Tree>, id: Id<BoardKey>) {
    let (behaviors, item) = (editor.session.project().behaviors.clone(), Item::BoardKey(tree, id));
    item_rows(editor, ui, &item);
    assets::problems(editor, ui, &item);
    let Some((tree, key)) =
        behaviors.tree(tree).and_then(|tree| Some((tree, tree.keys.iter().find(|own| own.id == id)?)))
    else {
        return;
    };
    rows::section(ui, "Used by", true, |ui| {
        for node in tree.nodes.iter().filter(|node| behaviors.keys_used_by(node).contains(&key.name)).take(100) {
            let item = Item::Node(tree.id, node.id);
            let (icon, name) = (names::icon_in_scene(&editor.session, &item), names::item_name(&editor.session, &item));
            ui.add(ListRow::new(icon, &name)).clicked().then(|| editor.session.select(Some(item)));
        }
    });
}

pub(super) fn sensor(editor: &mut Editor, ui: &mut Ui, tree: Id<Tree>, id: Id<Sensor>) {
    let (item, Some(tree)) = (Item::Sensor(tree, id), editor.session.project().behaviors.tree(tree).cloned()) else {
        return;
    };
    let Some(mut sensor) = tree.sensors.iter().find(|own| own.id == id).cloned() else { return };
    let shown: &[&str] = match sensor.kind {
        SensorKind::Range => &["kind", "reach"],
        SensorKind::Sight => &["kind", "reach", "angle"],
        SensorKind::Zone => &["kind", "reach", "center"],
        SensorKind::Input => &["kind", "button"],
        _ => &["kind"],
    };
    some_item_rows(editor, ui, &item, |name| shown.contains(&name));
    let keys = |holds: KeyType| {
        let fitting = tree.keys.iter().filter(move |key| [holds, KeyType::Any].contains(&key.holds));
        fitting.map(|key| (key.name.clone(), key.name.clone()))
    };
    let (written, own) = (
        if sensor.kind == SensorKind::Position { KeyType::Vector } else { KeyType::Flag },
        ("self".into(), "self".into()),
    );
    let watched = (sensor.kind != SensorKind::Input)
        .then(|| choice_row(ui, "Watches", &sensor.watches, keys(KeyType::Actor).chain([own])));
    let picked = [watched.flatten(), choice_row(ui, "Writes to", &sensor.key, keys(written))];
    if picked.iter().any(Option::is_some) {
        let [watches, key] = picked;
        (sensor.watches, sensor.key) = (watches.unwrap_or(sensor.watches), key.unwrap_or(sensor.key));
        editor.edit_tree("Change a sensor", None, |tree| {
            tree.sensors.iter_mut().find(|own| own.id == id).map(|own| *own = sensor)
        });
    }
    assets::problems(editor, ui, &item);
}

pub(super) fn declared(editor: &mut Editor, ui: &mut Ui, id: Id<Declared>) {
    let Some(mut declared) = editor.session.project().behaviors.declared.iter().find(|own| own.id == id).cloned()
    else {
        return;
    };
    if let Some(name) = name_row(ui, &declared.name)
        && editor.session.edit("Rename node", None, |project| project.behaviors.rename_declared(id, &name)).is_none()
    {
        editor.decline("The node was not renamed", tr("It needs a name that no other kind of node has."));
    }
    item_rows(editor, ui, &Item::Declared(id));
    let (before, mut removed) = (declared.clone(), None);
    for (index, port) in before.ports.iter().enumerate() {
        ui.separator();
        ui.push_id(index, |ui| {
            if let Some(name) = name_row(ui, &port.name)
                && editor
                    .session
                    .edit("Rename port", None, |project| project.behaviors.rename_port(id, index, &name))
                    .is_none()
            {
                editor.decline(
                    "The port was not renamed",
                    tr("It needs a name of its own: a letter, and then letters, digits or underscores."),
                );
            }
            some_item_rows(editor, ui, &Item::Port(id, index), |name| name != "name");
            let holds = port.attribute("type").unwrap_or_default();
            let current = PORT_TYPES.iter().find(|own| own.0 == holds).map_or_else(|| holds.into(), |own| tr(own.1));
            let holds = choice_row(ui, "Type", &current, PORT_TYPES.map(|(name, label)| (name.to_owned(), tr(label))));
            let (label, default) = (tr("Default"), port.attribute("default").unwrap_or_default());
            let default =
                rows::property_row(ui, &label, theme::text(), |ui| texts::settled_text(ui, &label, default, false))
                    .value;
            for (name, text) in [("type", holds), ("default", default)] {
                text.into_iter().for_each(|text| {
                    declared.ports[index].set_attribute(name, Some(&*text).filter(|own| !own.is_empty()))
                });
            }
            button_cloud(ui, |ui| {
                removed = removed.or(ui.add(action(icon::TRASH, "Remove the port")).clicked().then_some(index))
            });
        });
    }
    removed.into_iter().for_each(|index| _ = declared.ports.remove(index));
    button_cloud(ui, |ui| {
        if ui.add(action(icon::PLUS, "Add a port")).clicked() {
            let (mut port, mut names) = (Port::default(), (1..).map(|number| format!("port{number}")));
            port.name = names.find(|name| before.ports.iter().all(|own| own.name != *name)).unwrap_or_default();
            declared.ports.push(port);
        }
    });
    if declared != before {
        editor.session.edit("Change a port", None, |project| {
            project.behaviors.declared.iter_mut().find(|own| own.id == id).map(|own| *own = declared)
        });
    }
}
