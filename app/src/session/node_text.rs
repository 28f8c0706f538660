//! What nodes, results and values are called.

use egui::Color32;
use koma_core::base::Label;
use koma_core::behavior::{Definition, Family, GUARDS, PortType, Status, Symbol, Writer};
use koma_core::document::{Behaviors, Item, KeyType, Node, NodeRole};
use koma_core::expression::Datum;

use super::{Session, messages, names};
use crate::ui::{icon, theme, tr};

pub(crate) fn kind_label(behaviors: &Behaviors, node: &Node) -> String {
    match Definition::of(behaviors, node) {
        Definition::BuiltIn(kind) => tr(kind.info().label),
        Definition::Call(_) => tr!("subtree"),
        _ => node.kind.clone(),
    }
}

pub(crate) fn title(behaviors: &Behaviors, node: &Node) -> String {
    let is_unnamed = node.label() == node.kind && matches!(Definition::of(behaviors, node), Definition::BuiltIn(_));
    if is_unnamed { kind_label(behaviors, node) } else { node.label().into() }
}

pub(crate) fn item_name(behaviors: &Behaviors, item: &Item) -> Option<String> {
    let tree = item.tree().and_then(|id| behaviors.tree(id));
    Some(match item {
        Item::Node(_, id) => title(behaviors, tree?.node(*id)?),
        Item::BoardKey(_, id) => tree?.keys.iter().find(|key| key.id == *id)?.name.clone(),
        Item::Sensor(_, id) => tr(tree?.sensors.iter().find(|sensor| sensor.id == *id)?.kind.label()),
        Item::Declared(id) => behaviors.declared.iter().find(|declaration| declaration.id == *id)?.name.clone(),
        _ => tree?.name.clone(),
    })
}

/// A card's second line: what it is given, or else its kind if its title does not say that.
pub(crate) fn detail(behaviors: &Behaviors, node: &Node) -> String {
    let given: Vec<String> = match Definition::of(behaviors, node) {
        Definition::BuiltIn(kind) => {
            let kind = kind.info();
            let is_first = |name: &str| kind.ports.first().is_some_and(|port| port.name == name);
            let ports = kind.ports.iter().map(|port| (port, node.attribute(port.name).unwrap_or(port.default)));
            let notable =
                ports.filter(|(port, text)| !text.is_empty() && (is_first(port.name) || *text != port.default));
            notable
                .map(|(port, text)| match (port.port_type, text.trim_matches(['{', '}'])) {
                    (PortType::Number, "-1") if kind.family == Family::Decorator => tr!("for-ever"),
                    (PortType::Places, text) if text.contains(['|', '\n']) => tr(messages::count_points(
                        text.split(['|', '\n']).filter(|point| !point.trim().is_empty()).count(),
                    )),
                    (PortType::Number | PortType::Flag, text) => format!("{} {text}", tr(port.label).to_lowercase()),
                    (_, text) => text.into(),
                })
                .collect()
        }
        _ => node.ports().map(|(name, text)| format!("{name} {text}")).collect(),
    };
    let kind = Some(kind_label(behaviors, node)).filter(|label| *label != title(behaviors, node));
    if given.is_empty() { kind.unwrap_or_default() } else { given.join(", ") }
}

pub(crate) fn guards(node: &Node) -> impl Iterator<Item = String> {
    let given = GUARDS.iter().filter_map(|guard| Some((guard.label, node.attribute(guard.name)?)));
    given.filter(|(_, text)| !text.trim().is_empty()).map(|(label, text)| format!("{}: {text}", tr(label)))
}

pub(crate) fn help(behaviors: &Behaviors, node: &Node) -> String {
    match Definition::of(behaviors, node) {
        Definition::BuiltIn(kind) => tr(kind.info().help),
        Definition::Call(_) => tr!("subtree-node-help"),
        Definition::Declared(declared) if matches!(declared.role, NodeRole::Action | NodeRole::Condition) => {
            tr!("declared-node-help")
        }
        _ => tr!("unknown-node-help"),
    }
}

pub(crate) fn node_icon(behaviors: &Behaviors, node: &Node) -> &'static str {
    match Definition::of(behaviors, node) {
        Definition::Call(_) => icon::TREE_STRUCTURE,
        Definition::Declared(_) | Definition::Unknown => icon::PUZZLE_PIECE,
        Definition::BuiltIn(kind) => kind.info().symbol.map_or(family_icon(kind.info().family), symbol_icon),
    }
}

fn symbol_icon(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Sequence => icon::ARROW_RIGHT,
        Symbol::Selector => icon::QUESTION_MARK,
        Symbol::Parallel => icon::EQUALS,
        Symbol::Chance => icon::DICE_FIVE,
        Symbol::Loop => icon::REPEAT,
        Symbol::Timer => icon::TIMER,
        Symbol::Write => icon::PENCIL_SIMPLE,
        Symbol::Movement => icon::PERSON_SIMPLE_RUN,
        Symbol::Attack => icon::SWORD,
        Symbol::Face => icon::SMILEY,
        Symbol::Gaze => icon::EYE,
        Symbol::Speech => icon::CHAT_TEXT,
        Symbol::Glow => icon::SPARKLE,
        Symbol::Cutscene => icon::FILM_SLATE,
        Symbol::Input => icon::GAME_CONTROLLER,
    }
}

fn family_icon(family: Family) -> &'static str {
    match family {
        Family::Composite => icon::GIT_FORK,
        Family::Decorator => icon::DIAMOND,
        Family::Condition => icon::SEAL_QUESTION,
        Family::Leaf => icon::LIGHTNING,
    }
}

pub(crate) fn family_color(family: Family) -> Color32 {
    match family {
        Family::Composite => theme::shot_clip(),
        Family::Decorator => theme::expression_clip(),
        Family::Condition => theme::check_node(),
        _ => theme::layer_clip(),
    }
}

/// How a status is shown: by a shape and a word as well as a colour.
pub(crate) struct StatusBadge {
    pub(crate) icon: &'static str,
    pub(crate) color: Color32,
    pub(crate) label: Label,
}

pub(crate) fn status_badge(status: Status) -> StatusBadge {
    let (icon, color, label) = match status {
        Status::Running => (icon::PLAY_CIRCLE, theme::key(), label!("running")),
        Status::Success => (icon::CHECK_CIRCLE, theme::marker(), label!("succeeded")),
        Status::Failure => (icon::MINUS_CIRCLE, theme::error(), label!("failed")),
        Status::Skipped => (icon::SKIP_FORWARD_CIRCLE, theme::text_weak(), label!("skipped")),
    };
    StatusBadge { icon, color, label }
}

pub(crate) fn key_icon(holds: KeyType) -> &'static str {
    match holds {
        KeyType::Number => icon::HASH,
        KeyType::Flag => icon::TOGGLE_RIGHT,
        KeyType::Text => icon::TEXT_T,
        KeyType::Vector => icon::VECTOR_THREE,
        KeyType::Actor => icon::USER,
        _ => icon::ASTERISK,
    }
}

pub(crate) fn datum_text(session: &Session, value: &Datum) -> String {
    value.actor().map_or_else(|| value.to_string(), |actor| names::item_name(session, &Item::Actor(actor)))
}

pub(crate) fn writer_text(session: &Session, writer: Writer) -> String {
    let behaviors = &session.project().behaviors;
    match writer {
        Writer::Node(id) => {
            let node = behaviors.trees.iter().find_map(|tree| tree.node(id));
            tr(messages::set_by_name(&node.map_or_else(|| tr!("a-deleted-node"), |node| title(behaviors, node))))
        }
        Writer::Sensor(_) => tr!("set-by-its-sensor"),
        Writer::Hit(actor) => tr(messages::set_by_a_blow_from(&names::item_name(session, &Item::Actor(actor)))),
        Writer::Outside => tr!("set-by-you"),
        _ => tr!("initial-value"),
    }
}
