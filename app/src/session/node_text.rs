//! What nodes, results and values are called.

use egui::Color32;
use koma_core::behavior::catalog::{Family, GUARDS, Holds, Meaning};
use koma_core::behavior::{Status, Writer};
use koma_core::document::{Behaviors, Item, KeyType, Node, NodeRole};
use koma_core::expression::Datum;

use super::{Session, names};
use crate::ui::{fill, icon, theme, tr};

pub(crate) fn kind_label(behaviors: &Behaviors, node: &Node) -> String {
    match behaviors.meaning(node) {
        Meaning::BuiltIn(kind) => tr(kind.label),
        Meaning::Call(_) => tr("Subtree"),
        _ => node.kind.clone(),
    }
}

pub(crate) fn title(behaviors: &Behaviors, node: &Node) -> String {
    let is_unnamed = node.label() == node.kind && matches!(behaviors.meaning(node), Meaning::BuiltIn(_));
    if is_unnamed { kind_label(behaviors, node) } else { node.label().into() }
}

pub(crate) fn item_name(behaviors: &Behaviors, item: &Item) -> Option<String> {
    let tree = item.tree().and_then(|own| behaviors.tree(own));
    Some(match item {
        Item::Node(_, id) => title(behaviors, tree?.node(*id)?),
        Item::BoardKey(_, id) => tree?.keys.iter().find(|own| own.id == *id)?.name.clone(),
        Item::Sensor(_, id) => tr(tree?.sensors.iter().find(|own| own.id == *id)?.kind.label()),
        Item::Declared(id) => behaviors.declared.iter().find(|own| own.id == *id)?.name.clone(),
        _ => tree?.name.clone(),
    })
}

/// A card's second line: what it is given, or else its kind if its title does not say that.
pub(crate) fn detail(behaviors: &Behaviors, node: &Node) -> String {
    let given: Vec<String> = match behaviors.meaning(node) {
        Meaning::BuiltIn(kind) => {
            let is_first = |name: &str| kind.ports.first().is_some_and(|own| own.name == name);
            let ports = kind.ports.iter().map(|port| (port, node.attribute(port.name).unwrap_or(port.default)));
            let notable =
                ports.filter(|(port, text)| !text.is_empty() && (is_first(port.name) || *text != port.default));
            notable
                .map(|(port, text)| match (port.holds, text.trim_matches(['{', '}'])) {
                    (Holds::Number, "-1") if kind.family == Family::Decorator => tr("for ever"),
                    (Holds::Places, text) if text.contains(['|', '\n']) => {
                        fill("{0} points", &[&text.split(['|', '\n']).filter(|own| !own.trim().is_empty()).count()])
                    }
                    (Holds::Number | Holds::Flag, text) => format!("{} {text}", tr(port.label).to_lowercase()),
                    (_, text) => text.into(),
                })
                .collect()
        }
        _ => {
            let ports =
                node.attributes.iter().filter(|(name, _)| !name.starts_with('_') && name != "name" && name != "ID");
            ports.map(|(name, text)| format!("{name} {text}")).collect()
        }
    };
    let kind = Some(kind_label(behaviors, node)).filter(|own| *own != title(behaviors, node));
    if given.is_empty() { kind.unwrap_or_default() } else { given.join(", ") }
}

pub(crate) fn guards(node: &Node) -> impl Iterator<Item = String> {
    let given = GUARDS.iter().filter_map(|own| Some((own.label, node.attribute(own.name)?)));
    given.filter(|(_, text)| !text.trim().is_empty()).map(|(label, text)| format!("{}: {text}", tr(label)))
}

pub(crate) fn rule(behaviors: &Behaviors, node: &Node) -> String {
    match behaviors.meaning(node) {
        Meaning::BuiltIn(kind) => tr(kind.rule),
        Meaning::Call(_) => tr("Runs another tree on a blackboard of its own, and gives that tree's result."),
        Meaning::Declared(own) if matches!(own.role, NodeRole::Action | NodeRole::Condition) => {
            tr("The game runs it. Here it succeeds, unless its result is forced.")
        }
        _ => tr("Koma does not know how to run it. It is kept, and exported as it is."),
    }
}

pub(crate) fn node_icon(behaviors: &Behaviors, node: &Node) -> &'static str {
    match (behaviors.meaning(node), node.kind.as_str()) {
        (Meaning::Call(_), _) => icon::TREE_STRUCTURE,
        (Meaning::Declared(_) | Meaning::Unknown, _) => icon::PUZZLE_PIECE,
        (_, "Sequence" | "ReactiveSequence" | "SequenceWithMemory") => icon::ARROW_RIGHT,
        (_, "Fallback" | "ReactiveFallback") => icon::QUESTION_MARK,
        (_, "Parallel" | "ParallelAll") => icon::EQUALS,
        (_, "WeightedRandom") => icon::DICE_FIVE,
        (_, "Repeat" | "RetryUntilSuccessful" | "KeepRunningUntilFailure") => icon::REPEAT,
        (_, "Delay" | "Timeout" | "Cooldown" | "Wait" | "Sleep") => icon::TIMER,
        (_, "Script" | "SetBlackboard") => icon::PENCIL_SIMPLE,
        (_, "MoveTo" | "Flee" | "Patrol" | "Face" | "PlayMotion") => icon::PERSON_SIMPLE_RUN,
        (_, "Hit") => icon::SWORD,
        (_, "Expression") => icon::SMILEY,
        (_, "LookAt") => icon::EYE,
        (_, "Say" | "ShowHint") => icon::CHAT_TEXT,
        (_, "StatusLook" | "Highlight") => icon::SPARKLE,
        (_, "PlayCutscene") => icon::FILM_SLATE,
        (_, "WaitForInput") => icon::GAME_CONTROLLER,
        _ => match behaviors.family(node) {
            Family::Composite => icon::GIT_FORK,
            Family::Decorator => icon::DIAMOND,
            Family::Check => icon::SEAL_QUESTION,
            _ => icon::LIGHTNING,
        },
    }
}

pub(crate) fn family_color(family: Family) -> Color32 {
    match family {
        Family::Composite => theme::shot_clip(),
        Family::Decorator => theme::expression_clip(),
        Family::Check => theme::check_node(),
        _ => theme::layer_clip(),
    }
}

/// A shape and a word as well as a colour.
pub(crate) fn status_badge(status: Status) -> (&'static str, Color32, &'static str) {
    match status {
        Status::Running => (icon::PLAY_CIRCLE, theme::key(), "Running"),
        Status::Success => (icon::CHECK_CIRCLE, theme::marker(), "Succeeded"),
        Status::Failure => (icon::MINUS_CIRCLE, theme::error(), "Failed"),
        Status::Skipped => (icon::SKIP_FORWARD_CIRCLE, theme::text_weak(), "Skipped"),
    }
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
            fill("Set by {0}", &[&node.map_or_else(|| tr("a deleted node"), |own| title(behaviors, own))])
        }
        Writer::Sensor(_) => tr("Set by its sensor"),
        Writer::Hit(actor) => fill("Set by a blow from {0}", &[&names::item_name(session, &Item::Actor(actor))]),
        Writer::Outside => tr("Set by you"),
        _ => tr("As it started"),
    }
}
