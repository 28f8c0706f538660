//! Compiles what a node is given: its ports, its script and its guards.

use super::Compiler;
use crate::base::{Message, Severity};
use crate::behavior::program::{KeyRead, Operation, Port, Slot};
use crate::behavior::{Definition, Family, NodeKind, PortInfo, PortType, Status, Step, child_limits, messages};
use crate::document::{self, KeyType, Node};
use crate::expression::checker::type_name;
use crate::expression::{Comparison, Datum, Expression, parse_vector};

/// The key that a port's text names, as `{key}`, or as `{=}` for one of the port's own name.
pub fn key_in<'a>(text: &'a str, port: &'a str) -> Option<&'a str> {
    let name = text.trim().strip_prefix('{')?.strip_suffix('}')?.trim();
    let name = if name == "=" { port } else { name };
    (!name.is_empty() && !name.contains(['{', '}', '"', ':'])).then_some(name)
}

/// A port of one node, with the text that it is given or else its default.
struct PortSource<'a> {
    name: &'a str,
    port_type: PortType,
    text: &'a str,
}

/// What is gathered while one node's attributes are compiled.
#[derive(Default)]
pub(super) struct Findings {
    errors: Vec<Message>,
    warnings: Vec<Message>,
    pub(super) reads: Vec<KeyRead>,
}

impl Findings {
    /// Notes an error under its attribute's name.
    pub(super) fn keep<T>(&mut self, attribute: &str, result: Result<T, Message>) -> Option<T> {
        result.map_err(|cause| self.errors.push(located(cause, attribute))).ok()
    }

    pub(super) fn warn(&mut self, attribute: &str, cause: Message) {
        self.warnings.push(located(cause, attribute));
    }
}

/// A condition or a script has only its code, so there is no need to say where a fault is.
fn located(cause: Message, attribute: &str) -> Message {
    if attribute == "code" { cause } else { cause.at(attribute) }
}

fn port_sources<'a>(node: &'a Node, definition: Definition<'a>) -> Vec<PortSource<'a>> {
    let built_in = |port: &PortInfo| PortSource {
        name: port.name,
        port_type: port.port_type,
        text: node.attribute(port.name).unwrap_or(port.default),
    };
    match definition {
        Definition::BuiltIn(kind) => kind.info().ports.iter().map(built_in).collect(),
        Definition::Declared(declared) => {
            declared.ports.iter().filter_map(|port| declared_source(node, port)).collect()
        }
        Definition::Call(_) => Vec::new(),
        Definition::Unknown => {
            node.ports().map(|(name, text)| PortSource { name, port_type: PortType::Any, text }).collect()
        }
    }
}

/// `None` for a port that is given nothing.
fn declared_source<'a>(node: &'a Node, port: &'a document::Port) -> Option<PortSource<'a>> {
    let port_type = PortType::declared(port);
    // A default that names a key names one of the game's, which this blackboard need not have.
    let default = port.attribute("default").filter(|text| port_type != PortType::Output && key_in(text, "").is_none());
    let text = node.attribute(&port.name).or(default).filter(|text| !text.is_empty())?;
    Some(PortSource { name: &port.name, port_type, text })
}

impl Compiler<'_> {
    /// Gives a step, whose children are known, its operation, its ports and its guards.
    pub(super) fn compile_operation(&mut self, node: &Node, step: &mut Step) {
        let definition = Definition::of(self.behaviors, node);
        self.report_what_is_not_run(node, definition);

        let mut findings = Findings::default();
        let is_call = matches!(definition, Definition::Call(_));
        let child_count = if is_call { node.children.len() } else { step.children.len() };
        findings.errors.extend(self.check_child_count(node, child_count).err());
        let mut ports = Vec::new();
        for source in port_sources(node, definition) {
            if source.port_type == PortType::Script {
                step.script = self.compile_script(source.name, source.text, &mut findings);
            } else {
                let compiled = self.compile_port(&source, step.path, &mut findings.reads);
                ports.extend(findings.keep(source.name, compiled).into_iter().flatten());
            }
        }
        match definition.built_in() {
            Some(NodeKind::SetBlackboard) => self.read_value_as_its_key(node, &ports),
            Some(NodeKind::UnsetBlackboard) => ports.retain(|port| self.can_clear(node, port, &mut findings)),
            _ => {}
        }
        step.ports = ports.into();
        step.guards = self.compile_guards(node, &mut findings);
        step.reads = findings.reads.into();

        step.operation = match definition {
            _ if !findings.errors.is_empty() => Operation::Broken,
            Definition::BuiltIn(kind) => Operation::BuiltIn(kind),
            Definition::Call(_) if step.children.is_empty() => Operation::Broken,
            Definition::Call(_) => Operation::BuiltIn(NodeKind::SubTree),
            Definition::Declared(_) | Definition::Unknown if Family::of(self.behaviors, node).has_children() => {
                Operation::Broken
            }
            Definition::Declared(_) | Definition::Unknown => Operation::External,
        };
        if step.built_in() == Some(NodeKind::Condition) && step.guards.is_none() {
            step.comparison =
                step.ports.first().and_then(|port| Comparison::of(&self.program.expressions, port.expression));
        }
        for cause in findings.errors {
            self.report_node(Severity::Error, node, cause);
        }
        for cause in findings.warnings {
            self.report_node(Severity::Warning, node, cause);
        }
    }

    /// Reads a constant again as the type of the key that it is copied to, so that `1;0;2` is a vector and `7` a text.
    fn read_value_as_its_key(&mut self, node: &Node, ports: &[Port]) {
        if let [value, key] = ports
            && self.program.slot_of(value).is_none()
            && let Some(slot) = self.program.slot_of(key)
            && let Some(constant) =
                Datum::parse(node.attribute(&value.name).unwrap_or_default(), self.program.slots[slot].key_type)
        {
            self.program.expressions[value.expression] = Expression::Constant(constant);
        }
    }

    /// BehaviorTree.CPP clears a key only on the blackboard of the tree that the node is in.
    fn can_clear(&self, node: &Node, port: &Port, findings: &mut Findings) -> bool {
        let name = node.attribute(&port.name).unwrap_or_default().trim_matches(['{', '}', ' ']);
        let is_local = |slot: usize| self.program.slots[slot].scope == self.scope().path;
        let can_clear = !name.starts_with('@') && self.program.slot_of(port).is_some_and(is_local);
        if !can_clear {
            findings.warnings.push(messages::key_not_its_own(name));
        }
        can_clear
    }

    fn check_child_count(&self, node: &Node, count: usize) -> Result<(), Message> {
        let limits = child_limits(self.behaviors, node);
        if limits.contains(&count) {
            return Ok(());
        }
        Err(match limits.into_inner() {
            (0, _) => messages::takes_no_children(count),
            (1, 1) => messages::needs_one_child(count),
            (1, usize::MAX) => messages::needs_a_child(),
            (least, usize::MAX) => messages::needs_at_least_children(least, count),
            (least, most) if least == most => messages::needs_children(least, count),
            (least, most) => messages::needs_either_count_of_children(least, most, count),
        })
    }

    /// Reports a kind that Koma does not know, or else the attributes that a known kind has no port for.
    fn report_what_is_not_run(&mut self, node: &Node, definition: Definition) {
        let has_children = Family::of(self.behaviors, node).has_children();
        let has_port = |name: &str| match definition {
            Definition::BuiltIn(kind) => kind.info().ports.iter().any(|port| port.name == name),
            Definition::Declared(declared) => declared.ports.iter().any(|port| port.name == name),
            Definition::Call(tree) => tree.is_some_and(|tree| tree.key(name).is_some()),
            Definition::Unknown => false,
        };
        let unread: Vec<&str> = node.ports().map(|(name, _)| name).filter(|name| !has_port(name)).collect();
        let warning = match definition {
            Definition::Call(None) => {
                let cause = messages::no_such_tree(node.called_tree().unwrap_or_default());
                return self.report_node(Severity::Error, node, cause);
            }
            Definition::Unknown | Definition::Declared(_) if has_children => messages::node_unsupported(&node.kind),
            Definition::Unknown => messages::node_undeclared(&node.kind),
            _ if unread.is_empty() => return,
            _ => messages::unknown_ports(&unread.join("`, `")),
        };
        self.report_node(Severity::Warning, node, warning);
    }

    /// Gives one port, or for a list, one for each item. `path` is the step's.
    fn compile_port(&mut self, source: &PortSource, path: u64, reads: &mut Vec<KeyRead>) -> Result<Vec<Port>, Message> {
        let port = |expression| Port { name: source.name.into(), port_type: source.port_type, expression };
        if source.port_type == PortType::Condition {
            return Ok(vec![port(self.compile_condition(source.text, reads)?)]);
        }
        let values: Vec<Expression> = match (source.port_type, source.port_type.list()) {
            (PortType::Queue(item_type), _) => self.compile_queue(source, item_type, path)?,
            (_, Some((separators, port_type))) => {
                let items = source.text.split(separators).filter(|item| !item.trim().is_empty());
                items
                    .map(|text| self.compile_value(&PortSource { name: source.name, port_type, text }))
                    .collect::<Result<_, _>>()?
            }
            (_, None) => vec![self.compile_value(source)?],
        };
        let first = self.program.expressions.len();
        self.program.expressions.extend(values);
        Ok((first..self.program.expressions.len()).map(port).collect())
    }

    /// Gives a constant for each item. Or it gives the key that holds the list, and a slot of the step's own, where the
    /// list is kept as it was when the loop began.
    fn compile_queue(
        &mut self,
        source: &PortSource,
        item_type: KeyType,
        path: u64,
    ) -> Result<Vec<Expression>, Message> {
        if key_in(source.text, source.name).is_some() {
            let key = self.compile_value(source)?;
            self.program.slots.push(Slot {
                name: String::new(),
                key_type: KeyType::Any,
                initial: Datum::Unset,
                scope: path,
            });
            return Ok(vec![key, Expression::Key(self.program.slots.len() - 1)]);
        }
        let item = |text: &str| {
            Datum::parse(text, item_type).ok_or_else(|| messages::port_wrong_value(text, type_name(item_type)))
        };
        source.text.split_terminator(';').map(|text| item(text).map(Expression::Constant)).collect()
    }

    /// Gives a key or a constant.
    fn compile_value(&self, source: &PortSource) -> Result<Expression, Message> {
        let PortSource { name, port_type, text } = *source;
        // Where only a key makes sense, its braces may be left out.
        let is_bare_key = match port_type {
            PortType::Key => true,
            PortType::Output => !text.trim().is_empty(),
            PortType::Actor | PortType::Place => !text.trim().is_empty() && parse_vector(text).is_none(),
            _ => false,
        };
        let Some(key_name) = key_in(text, name).or(is_bare_key.then_some(text.trim())) else {
            return parse_constant(text, port_type).map(Expression::Constant);
        };
        let key = self.key(key_name)?;
        let wanted = port_type.key_types();
        if !key.is_one_of(wanted) {
            return Err(messages::port_key_wrong_type(type_name(wanted[0]), key_name, type_name(key.key_type)));
        }
        Ok(Expression::Key(key.index))
    }
}

fn parse_constant(text: &str, port_type: PortType) -> Result<Datum, Message> {
    let options: &[&str] = match port_type {
        PortType::Status => &Status::NAMES,
        PortType::Choice(names) => names,
        _ => &[],
    };
    if !options.is_empty() && !options.contains(&text) {
        return Err(messages::port_not_an_option(options.to_vec(), text));
    }
    let wanted = port_type.key_types()[0];
    let constant = match port_type {
        PortType::Actor | PortType::Place | PortType::Output if text.trim().is_empty() => Some(Datum::Unset),
        PortType::Actor => None,
        PortType::Any => Datum::parse(text, KeyType::Any),
        _ => Datum::parse(text, wanted),
    };
    constant.ok_or_else(|| messages::port_wrong_value(text, type_name(wanted)))
}
