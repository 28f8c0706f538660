//! A node of a behaviour tree: its ports and its guards.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::behavior::{Definition, Family, GUARDS, NodeKind, PortType};
use koma_core::document::{Id, Item, KeyType, Node, PortDirection, Tree};
use koma_core::expression::tokens;

use super::field_rows::item_rows;
use super::{assets, messages};
use crate::services::EditorContext;
use crate::services::commands::{Command, open_tree};
use crate::session::node_text;
use crate::session::tree_trace::TreeTrace;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::{choices, fields, icon, rows, texts, theme, tr};

struct Form<'a> {
    context: &'a mut EditorContext,
    tree: &'a Tree,
    node: &'a Node,
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, tree: Id<Tree>, id: Id<Node>) {
    let behaviors = context.session.project().behaviors.clone();
    let item = Item::Node(tree, id);
    let Some((tree, node)) = behaviors.tree(tree).and_then(|tree| Some((tree, tree.node(id)?))) else { return };
    let mut form = Form { context, tree, node };
    let definition = Definition::of(&behaviors, node);
    form.kind(ui);
    rows::hint(ui, &node_text::help(&behaviors, node));
    form.port(ui, "name", &tr!("name"), None, "");
    let mut known = vec!["name"];
    match definition {
        Definition::BuiltIn(kind) => {
            for port in kind.info().ports {
                form.port(ui, port.name, &tr(port.label), Some(port.port_type), port.default);
                known.push(port.name);
            }
        }
        Definition::Declared(declared) => {
            for port in &declared.ports {
                let holds = if port.direction == PortDirection::Output { PortType::Key } else { PortType::Any };
                form.port(ui, &port.name, &port.name, Some(holds), port.attribute("default").unwrap_or_default());
                known.push(&port.name);
            }
        }
        Definition::Call(called) => {
            form.call(ui, called);
            known.extend(
                called
                    .iter()
                    .flat_map(|tree| &tree.keys)
                    .map(|key| key.name.as_str())
                    .chain(["ID", Node::SHARES_ALL_KEYS]),
            );
        }
        _ => {}
    }
    known.extend(GUARDS.iter().map(|guard| guard.name));
    for (name, _) in node.attributes.iter().filter(|(name, _)| !known.contains(&name.as_str())) {
        form.port(ui, name, name, Some(PortType::Any), "");
    }
    assets::problems(form.context, ui, &item);
    form.missing_keys(ui);
    item_rows(form.context, ui, &item);
    let is_guarded = GUARDS.iter().any(|guard| node.attribute(guard.name).is_some());
    rows::section(ui, label!("guards"), is_guarded, |ui| {
        for guard in GUARDS.iter() {
            form.port(ui, guard.name, &tr(guard.label), None, "");
        }
    });
    rows::section(ui, label!("debugger"), true, |ui| {
        if let Some(trace) = TreeTrace::of(&context.session, tree.id) {
            rows::padded(ui, |ui| ui.add(egui::Label::new(trace.explain(&context.session, id)).wrap()));
        }
        button_group(ui, |ui| {
            for command in [Command::Breakpoint, Command::ForceSuccess, Command::ForceFailure] {
                context.commands.labelled_button(ui, command, Emphasis::Filled);
            }
        });
    });
}

impl Form<'_> {
    fn edit(&mut self, gesture: Option<egui::Id>, change: impl FnOnce(&mut Node)) {
        self.context
            .session
            .edit_tree(label!("change-a-node"), gesture, |tree| tree.node_mut(self.node.id).map(change));
    }

    /// It can become another built-in kind of its family, and keeps the ports that both have.
    fn kind(&mut self, ui: &mut Ui) {
        let behaviors = &self.context.session.project().behaviors;
        let label = node_text::kind_label(behaviors, self.node);
        let family = Family::of(behaviors, self.node);
        let Definition::BuiltIn(old) = Definition::of(behaviors, self.node) else {
            return rows::fact_row(ui, &tr!("kind"), &label);
        };
        let old = old.info();
        let kinds = NodeKind::ALL.iter().filter(|kind| **kind != NodeKind::SubTree).map(|kind| kind.info());
        let kinds = kinds.filter(|kind| kind.family == family);
        if let Some(new) = choice_row(ui, label!("kind"), &label, kinds.map(|kind| (kind, tr(kind.label)))) {
            self.edit(None, |node| {
                let ports = new
                    .ports
                    .iter()
                    .map(|port| (port.name.into(), node.attribute(port.name).unwrap_or(port.default).into()));
                let ports: Vec<(String, String)> = ports.collect();
                node.attributes.retain(|(name, _)| old.ports.iter().chain(new.ports).all(|port| port.name != name));
                node.attributes.extend(ports);
                node.kind = new.name.into();
                node.spelling = None;
            });
        }
    }

    /// What a port could be given: names from the project, and then the keys of a fitting type.
    fn suggestions(&self, holds: PortType) -> Vec<String> {
        let project = self.context.session.project();
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        let (names, types): (Vec<String>, &[KeyType]) = match holds {
            PortType::Motion => {
                let built_in = koma_assets::MOTIONS.iter().map(|asset| asset.name.to_owned());
                let models = self.context.session.scene().actors.iter().filter(|actor| actor.tree.is_some());
                let clips = models.filter_map(|actor| self.context.session.model_of(actor.id));
                let clips =
                    clips.flat_map(|model| model.clips.iter().map(|clip| clip.name.clone()).collect::<Vec<_>>());
                (
                    project.motions.iter().map(|motion| motion.name.clone()).chain(clips).chain(built_in).collect(),
                    &[KeyType::Text],
                )
            }
            PortType::Expression => (
                project.all_expressions().map(|(_, expression)| expression.name.to_lowercase()).collect(),
                &[KeyType::Text],
            ),
            PortType::Look => {
                (project.all_looks().map(|(_, look)| look.name.to_lowercase()).collect(), &[KeyType::Text])
            }
            PortType::Effect => (project.all_effects().map(|effect| effect.name.clone()).collect(), &[KeyType::Text]),
            PortType::Scene => (project.scenes.iter().map(|scene| scene.name.clone()).collect(), &[KeyType::Text]),
            PortType::Choice(names) => (owned(names), &[]),
            PortType::Status => (owned(&["FAILURE", "SUCCESS", "RUNNING", "SKIPPED"]), &[]),
            PortType::Flag => (owned(&["true", "false"]), &[KeyType::Flag]),
            PortType::Actor => (owned(&["{self}"]), &[KeyType::Actor]),
            PortType::Place => (owned(&["0;0;0"]), &[KeyType::Actor, KeyType::Vector]),
            PortType::Condition => (owned(&["distance(self, player) < 3", "hp < 0.5 * max_hp"]), &[]),
            PortType::Number => (Vec::new(), &[KeyType::Number]),
            PortType::Text | PortType::TargetKey => (Vec::new(), &[KeyType::Text]),
            PortType::Queue(KeyType::Flag) => (owned(&["true;false"]), &[KeyType::Text]),
            PortType::Queue(_) => (owned(&["1;2;3"]), &[KeyType::Text]),
            PortType::Any => (project.behaviors.enums.iter().map(|known| known.name.clone()).collect(), KeyType::ALL),
            PortType::Key | PortType::Output => (Vec::new(), KeyType::ALL),
            _ => (Vec::new(), &[]),
        };
        let keys = self
            .tree
            .keys
            .iter()
            .filter(|key| types.contains(&key.holds) || (key.holds == KeyType::Any && !types.is_empty()));
        names.into_iter().chain(keys.map(|key| format!("{{{}}}", key.name))).collect()
    }

    /// A box to type in, with a list of what would fit. With no default, emptying it removes the attribute.
    fn port(&mut self, ui: &mut Ui, name: &str, label: &str, holds: Option<PortType>, default: &str) {
        let text = self.node.attribute(name).unwrap_or(default);
        let options = holds.map(|port_type| self.suggestions(port_type)).unwrap_or_default();
        let row = ui.push_id(name, |ui| {
            rows::property_row(ui, label, theme::text(), |ui| {
                let is_long = matches!(holds, Some(PortType::Condition | PortType::Script | PortType::Places));
                (texts::text(ui, label, text.into(), is_long), ui.id())
            })
        });
        let rows::PropertyRow { value: (typed, gesture), key, label: heading } = row.inner;
        heading.on_hover_text(tr(messages::label_and_xml_name(label, name)));
        let picked = (!options.is_empty()).then(|| {
            let button = Button::icon(icon::CARET_DOWN, tr(messages::choose_label(label)));
            let button = rows::row_buttons(ui, key.translate(egui::vec2(2.0, 0.0)), |ui| ui.add(button));
            choices::menu(&button, text, options.into_iter().map(|option| (option.clone(), option)))
        });
        if let Some((text, gesture)) =
            typed.map(|text| (text, Some(gesture))).or(picked.flatten().map(|text| (text, None)))
        {
            self.edit(gesture, |node| {
                node.set_attribute(name, Some(&*text).filter(|text| !text.is_empty() || !default.is_empty()))
            });
        }
    }

    fn call(&mut self, ui: &mut Ui, called: Option<&Tree>) {
        let others = self.context.session.project().behaviors.trees.iter().filter(|tree| tree.id != self.tree.id);
        let current = called.map_or_else(|| tr!("missing"), |tree| tree.name.clone());
        if let Some(name) =
            choice_row(ui, label!("calls"), &current, others.map(|tree| (tree.name.clone(), tree.name.clone())))
        {
            self.edit(None, |node| node.set_called_tree(&name));
        }
        let label = tr!("share-keys");
        let shares = self.node.shares_all_keys();
        let row = rows::property_row(ui, &label, theme::text(), |ui| fields::switch(ui, &label, shares).clicked());
        row.label.on_hover_text(tr!("share-keys-help"));
        if row.value {
            self.edit(None, |node| node.set_attribute(Node::SHARES_ALL_KEYS, (!shares).then_some("true")));
        }
        let Some(called) = called else { return };
        let keys = called.keys.iter().filter(|key| !Node::RESERVED.contains(&key.name.as_str()));
        for key in keys {
            self.port(ui, &key.name, &key.name, Some(PortType::Any), "");
        }
        button_group(ui, |ui| {
            if ui.add(action_button(icon::TREE_STRUCTURE, label!("open-the-subtree"))).clicked() {
                open_tree(self.context, called.id);
            }
        });
    }

    /// Offers to declare each key that the node uses and the blackboard lacks, or an enum value of that name.
    fn missing_keys(&mut self, ui: &mut Ui) {
        let mut missing = self.context.session.project().behaviors.keys_used_by(self.node);
        missing.retain(|name| self.tree.key(name).is_none() && !name.starts_with('@'));
        missing.sort();
        missing.dedup();
        for name in missing {
            let types = KeyType::ALL.iter().map(|key_type| (*key_type, tr(key_type.label())));
            let button =
                Button::icon(icon::PLUS, tr(messages::add_the_key_name(&name))).with_label().emphasis(Emphasis::Filled);
            if let Some(holds) = rows::padded(ui, |ui| choices::menu(&ui.add(button), "", types)) {
                self.context.session.edit_tree(label!("add-key"), None, |tree| Some(tree.add_key(&name, holds)));
            }
            let button = Button::icon(icon::PLUS, tr(messages::add_the_enum_value_name(&name))).with_label();
            if tokens::looks_like_an_enum(&name)
                && rows::padded(ui, |ui| ui.add(button.emphasis(Emphasis::Filled))).clicked()
            {
                self.context
                    .session
                    .edit(label!("add-an-enum-value"), None, |project| project.behaviors.add_enum(&name));
            }
        }
    }
}
