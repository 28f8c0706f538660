//! Type to add: the list of every kind of node, narrowed by what is typed.

use egui::{Pos2, Ui};
use koma_core::behavior::catalog::{Family, OWN, STANDARD};
use koma_core::document::{Behaviors, Id, Node, NodeRole};

use super::wording;
use crate::editor::Editor;
use crate::ui::finder::{self, Finder};
use crate::ui::rows::{self, ListRow};
use crate::ui::{fill, tr};

/// Where a new node goes.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    /// Before one of its children, or else last.
    Under(Id<Node>, Option<Id<Node>>),
    /// Above a node, in its place.
    Around(Id<Node>),
    Loose,
}

pub(crate) struct Adder {
    pub(crate) spot: Spot,
    pub(crate) finder: Finder,
    /// On the screen.
    pub(crate) corner: Pos2,
}

struct Offer {
    node: Node,
    label: String,
    /// Its kind does not exist yet, and is declared with it.
    is_new: bool,
}

/// The rank of a kind that what was typed is one slip of the fingers away from.
const SLIP: usize = 1000;

fn is_a_slip_for(typed: &str, label: &str) -> bool {
    typed.len() > 3 && strsim::osa_distance(&typed.to_lowercase(), &label.to_lowercase()) == 1
}

/// What is typed may also be a condition or a script, or the name of an action that the game will provide.
fn offers(behaviors: &Behaviors, editor: &Editor, query: &str, wraps: bool) -> Vec<Offer> {
    let built_in = STANDARD.iter().chain(OWN).map(|kind| kind.name).filter(|name| *name != "SubTree");
    let declared = behaviors.declared.iter().filter(|own| own.role != NodeRole::SubTree).map(|own| own.name.as_str());
    let others = behaviors.trees.iter().filter(|own| Some(own.id) != editor.tree().map(|tree| tree.id));
    let calls = others.map(|tree| {
        let mut call = behaviors.new_node("SubTree");
        call.set_attribute("ID", Some(&tree.name));
        call
    });
    let mut nodes: Vec<Node> = built_in.chain(declared).map(|name| behaviors.new_node(name)).chain(calls).collect();
    nodes.retain(|node| !wraps || *behaviors.room(node).end() > 0);
    let ranked = nodes.into_iter().filter_map(|node| {
        let label = wording::title(behaviors, &node);
        let rank = finder::rank(&label, query).or(finder::rank(&node.kind, query).map(|own| own + 100));
        let rank = rank.or(is_a_slip_for(query, &label).then_some(SLIP))?;
        let is_second = wraps && behaviors.family(&node) != Family::Decorator;
        Some(((rank, is_second, if query.is_empty() { 0 } else { label.len() }), Offer { node, label, is_new: false }))
    });
    let mut found: Vec<_> = ranked.collect();
    found.sort_by_key(|(rank, _)| *rank);
    let is_unknown = found.iter().all(|((rank, ..), _)| *rank == SLIP);
    let mut found: Vec<Offer> = found.into_iter().map(|(_, offer)| offer).collect();
    found.dedup_by(|a, b| (&a.node.kind, &a.label) == (&b.node.kind, &b.label));
    let sets = [":=", "+=", "-=", "*=", "/="].iter().any(|sign| query.contains(sign));
    let is_a_key = editor.tree().is_some_and(|tree| tree.key(query).is_some());
    if is_a_key || query.contains(['<', '>', '=', '!', '(', '&', '|', '＜', '＞', '＝']) {
        let (kind, port) = if wraps {
            ("Precondition", "if")
        } else if sets {
            ("Script", "code")
        } else {
            ("ScriptCondition", "code")
        };
        let mut node = behaviors.new_node(kind);
        node.set_attribute(port, Some(query));
        found.push(Offer { label: format!("{}: {query}", wording::title(behaviors, &node)), node, is_new: false });
    } else if is_unknown && !wraps && !query.is_empty() {
        let name: String = query.split_whitespace().collect();
        found.push(Offer {
            label: fill("Declare the action {0}", &[&name]),
            node: behaviors.new_node(&name),
            is_new: true,
        });
    }
    found
}

impl Adder {
    /// Returns whether it is done with.
    pub(crate) fn show(&mut self, editor: &mut Editor, ui: &mut Ui) -> bool {
        let (behaviors, wraps) = (editor.session.project().behaviors.clone(), matches!(self.spot, Spot::Around(_)));
        let hint = tr(if wraps { "Wrap it in…" } else { "Type a node, or a condition such as hp < 50" });
        let search = |query: &str| offers(&behaviors, editor, query.trim(), wraps);
        let (found, picked) = self.finder.show(ui, (&hint, editor.is_composing()), search, |ui, offer, selected| {
            let detail = tr(match behaviors.family(&offer.node) {
                Family::Composite => "Composite",
                Family::Decorator => "Decorator",
                Family::Check => "Condition",
                _ if offer.node.kind == "SubTree" => "Subtree",
                _ => "Action",
            });
            ui.add(ListRow {
                detail: &detail,
                selected,
                ..ListRow::new(wording::node_icon(&behaviors, &offer.node), &offer.label)
            })
        });
        rows::hint(
            ui,
            &match found.get(self.finder.chosen()) {
                Some(offer) if offer.is_new => tr("The game will provide it. Give it ports in the inspector."),
                Some(offer) => wording::rule(&behaviors, &offer.node),
                None => tr("No node has those words."),
            },
        );
        picked.map(|index| editor.add_node(found[index].node.clone(), self.spot, found[index].is_new)).is_some()
    }
}
