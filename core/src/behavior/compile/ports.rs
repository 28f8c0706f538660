//! Compiles what a node is given: its ports, its script and its guards.

use super::Compiler;
use super::keys::find_key;
use crate::base::{Message, Severity};
use crate::behavior::program::{Guards, KeyRead, Operation, Port, SELF_SLOT, Script};
use crate::behavior::{Definition, Family, GUARDS, NodeKind, PortInfo, PortType, Status, Step, child_limits, messages};
use crate::document::{self, Button, KeyType, Node, PortDirection};
use crate::expression::parser::{self, type_name};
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
struct Findings {
    errors: Vec<Message>,
    reads: Vec<KeyRead>,
}

impl Findings {
    /// Notes an error under its attribute's name.
    fn keep<T>(&mut self, attribute: &str, result: Result<T, Message>) -> Option<T> {
        // A condition or a script has only its code, so there is no need to say where the error is.
        let located = |cause: Message| if attribute == "code" { cause } else { cause.at(attribute) };
        result.map_err(|cause| self.errors.push(located(cause))).ok()
    }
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
    let port_type = match port.attribute("type").unwrap_or_default() {
        _ if port.direction == PortDirection::Output => PortType::Key,
        "bool" => PortType::Flag,
        "double" | "float" | "int" | "unsigned int" => PortType::Number,
        "string" | "std::string" => PortType::Text,
        "actor" => PortType::Actor,
        "vector" => PortType::Place,
        _ => PortType::Any,
    };
    // A default that names a key names one of the game's, which this blackboard need not have.
    let default = port.attribute("default").filter(|text| port_type != PortType::Key && key_in(text, "").is_none());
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
                step.script = findings.keep(source.name, self.compile_script(source.text)).unwrap_or_default();
            } else {
                let compiled = self.compile_port(&source, &mut findings.reads);
                ports.extend(findings.keep(source.name, compiled).into_iter().flatten());
            }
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
    }

    fn check_child_count(&self, node: &Node, count: usize) -> Result<(), Message> {
        let limits = child_limits(self.behaviors, node);
        if limits.contains(&count) {
            return Ok(());
        }
        Err(match limits.into_inner() {
            (0, _) => messages::takes_no_children(count),
            (1, 1) => messages::needs_one_child(count),
            (_, usize::MAX) => messages::needs_a_child(),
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

    /// `None` for a node that has none, which is ticked faster.
    fn compile_guards(&mut self, node: &Node, findings: &mut Findings) -> Option<Box<Guards>> {
        let text_of = |guard: &PortInfo| node.attribute(guard.name).filter(|text| !text.trim().is_empty());
        GUARDS.iter().find_map(text_of)?;
        let [failure_if, success_if, skip_if, only_while, scripts @ ..] = GUARDS;
        let [failure_if, success_if, skip_if, only_while] =
            [failure_if, success_if, skip_if, only_while].map(|guard| {
                let compiled = self.compile_condition(text_of(&guard)?, &mut findings.reads);
                findings.keep(guard.name, compiled)
            });
        let [on_success, on_failure, on_either, on_halt] = scripts.map(|guard| {
            text_of(&guard).and_then(|text| findings.keep(guard.name, self.compile_script(text))).unwrap_or_default()
        });
        Some(Box::new(Guards {
            failure_if,
            success_if,
            skip_if,
            only_while,
            on_success,
            on_failure,
            on_either,
            on_halt,
        }))
    }

    /// Returns the expression's index, and adds the keys that it reads to `reads`.
    fn compile_condition(&mut self, text: &str, reads: &mut Vec<KeyRead>) -> Result<usize, Message> {
        parser::condition(text, &mut self.program.expressions, &mut |name| {
            let key = find_key(&self.scopes, &self.program.slots, name)?;
            let read = KeyRead { name: name.to_owned(), slot: key.index };
            if !reads.contains(&read) {
                reads.push(read);
            }
            Ok(key)
        })
    }

    fn compile_script(&mut self, text: &str) -> Result<Script, Message> {
        let mut lookup = |name: &str| find_key(&self.scopes, &self.program.slots, name);
        let script = parser::script(text, &mut self.program.expressions, &mut lookup)?;
        if script.iter().any(|assignment| assignment.slot == SELF_SLOT) {
            return Err(messages::self_cannot_be_set());
        }
        Ok(script.into())
    }

    /// Gives one port, or for a list, one for each item.
    fn compile_port(&mut self, source: &PortSource, reads: &mut Vec<KeyRead>) -> Result<Vec<Port>, Message> {
        let port = |expression| Port { name: source.name.into(), port_type: source.port_type, expression };
        if source.port_type == PortType::Condition {
            return Ok(vec![port(self.compile_condition(source.text, reads)?)]);
        }
        let values: Vec<Expression> = match source.port_type.list() {
            Some((separators, port_type)) => {
                let items = source.text.split(separators).filter(|item| !item.trim().is_empty());
                items
                    .map(|text| self.compile_value(&PortSource { name: source.name, port_type, text }))
                    .collect::<Result<_, _>>()?
            }
            None => vec![self.compile_value(source)?],
        };
        let first = self.program.expressions.len();
        self.program.expressions.extend(values);
        Ok((first..self.program.expressions.len()).map(port).collect())
    }

    /// Gives a key or a constant.
    fn compile_value(&self, source: &PortSource) -> Result<Expression, Message> {
        let PortSource { name, port_type, text } = *source;
        // Where only a key makes sense, its braces may be left out.
        let is_bare_key = match port_type {
            PortType::Key => true,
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
        PortType::Button => Button::NAMES,
        _ => &[],
    };
    if !options.is_empty() && !options.contains(&text) {
        return Err(messages::port_not_an_option(options.to_vec(), text));
    }
    let wanted = port_type.key_types()[0];
    let constant = match port_type {
        PortType::Actor | PortType::Place if text.trim().is_empty() => Some(Datum::Unset),
        PortType::Actor => None,
        PortType::Any => Datum::parse(text, KeyType::Any),
        _ => Datum::parse(text, wanted),
    };
    constant.ok_or_else(|| messages::port_wrong_value(text, type_name(wanted)))
}
