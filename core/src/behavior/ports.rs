//! Compiles what a node is given: its ports, its scripts and its guards.

use super::Step;
use super::catalog::{Family, GUARDS, Holds, Meaning};
use super::compile::Compiler;
use super::program::{Guards, Op, Script};
use crate::base::Severity;
use crate::document::{Button, KeyType, Node, PortDirection};
use crate::expression::{Comparison, Datum, Expression, datum, parser};

type Compiled<T> = Result<T, String>;

/// The key that a port's text names, as `{key}`, or as `{=}` for one of the port's own name.
pub fn key_in<'a>(text: &'a str, port: &'a str) -> Option<&'a str> {
    let name = text.trim().strip_prefix('{')?.strip_suffix('}')?.trim();
    Some(if name == "=" { port } else { name }).filter(|own| !own.is_empty() && !own.contains(['{', '}', '"', ':']))
}

/// What a type in a palette is to Koma.
fn holds_of(name: Option<&str>) -> Holds {
    match name.unwrap_or_default() {
        "bool" => Holds::Flag,
        "double" | "float" | "int" | "unsigned int" => Holds::Number,
        "string" | "std::string" => Holds::Text,
        "actor" => Holds::Actor,
        "vector" => Holds::Place,
        _ => Holds::Any,
    }
}

impl Compiler<'_> {
    /// Gives a step, whose children are known, its operation and ports.
    pub(super) fn settle(&mut self, node: &Node, step: &mut Step) {
        let (meaning, room) = (self.behaviors.meaning(node), self.behaviors.room(node));
        let given = |name: &str| node.attribute(name);
        let (op, ports): (Op, Vec<(&str, Holds, &str)>) = match meaning {
            Meaning::BuiltIn(kind) => (
                kind.op,
                kind.ports.iter().map(|own| (own.name, own.holds, given(own.name).unwrap_or(own.default))).collect(),
            ),
            Meaning::Declared(declared) => {
                let ports = declared.ports.iter().filter_map(|own| {
                    let holds = if own.direction == PortDirection::Output {
                        Holds::Key
                    } else {
                        holds_of(own.attribute("type"))
                    };
                    // A default names a key of the game's, which this blackboard need not have.
                    let default =
                        own.attribute("default").filter(|text| holds != Holds::Key && key_in(text, "").is_none());
                    Some((&*own.name, holds, given(&own.name).or(default).filter(|text| !text.is_empty())?))
                });
                (Op::World, ports.collect())
            }
            Meaning::Call(_) => (if step.children.is_empty() { Op::Fail } else { Op::SubTree }, Vec::new()),
            Meaning::Unknown => (
                Op::World,
                Self::port_names(node).map(|name| (name, Holds::Any, given(name).unwrap_or_default())).collect(),
            ),
        };
        step.op = op;
        self.warn_of_what_is_not_run(node, meaning);
        if op == Op::World && matches!(self.behaviors.family(node), Family::Composite | Family::Decorator) {
            step.op = Op::Fail;
        }
        let count = if matches!(meaning, Meaning::Call(_)) { node.children.len() } else { step.children.len() };
        let (mut causes, mut compiled, mut reads) = (Vec::new(), Vec::new(), Vec::new());
        causes.extend((!room.contains(&count)).then(|| match (*room.start(), *room.end()) {
            (0, _) => format!("it takes no children, and has {count}"),
            (1, 1) => format!("it needs one child, and has {count}"),
            (_, usize::MAX) => "it needs at least one child".into(),
            (least, most) if least == most => format!("it needs {least} children, and has {count}"),
            (least, most) => format!("it needs {least} or {most} children, and has {count}"),
        }));
        for (name, holds, text) in ports {
            let result = match holds {
                Holds::Script => self.script(text).map(|script| step.script = script),
                _ => self
                    .port(name, holds, text, &mut reads)
                    .map(|all| compiled.extend(all.into_iter().map(|own| (name.into(), own)))),
            };
            causes.extend(result.err().map(|cause| if name == "code" { cause } else { format!("{name}: {cause}") }));
        }
        for (index, (guard, text)) in GUARDS
            .iter()
            .map(|own| (own, given(own.name).unwrap_or_default()))
            .enumerate()
            .filter(|(_, own)| !own.1.trim().is_empty())
        {
            let guards: &mut Guards = step.guards.get_or_insert_default();
            let result = match guards.before.get_mut(index) {
                Some(before) => self.condition(text, &mut reads).map(|own| *before = Some(own)),
                None => self.script(text).map(|own| guards.after[index - guards.before.len()] = own),
            };
            causes.extend(result.err().map(|cause| format!("{}: {cause}", guard.name)));
        }
        if !causes.is_empty() {
            step.op = Op::Fail;
        }
        causes.into_iter().for_each(|cause| self.fault(Severity::Error, node, cause));
        (step.ports, step.reads) = (compiled.into(), reads.into());
        let condition = step.ports.first().filter(|_| step.op == Op::Condition && step.guards.is_none());
        step.comparison = condition.and_then(|(_, at)| Comparison::of(&self.program.expressions, *at));
    }

    fn port_names(node: &Node) -> impl Iterator<Item = &str> {
        node.attributes
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(|name| !name.starts_with('_') && !["name", "ID"].contains(name))
    }

    fn warn_of_what_is_not_run(&mut self, node: &Node, meaning: Meaning) {
        let has_children = matches!(self.behaviors.family(node), Family::Composite | Family::Decorator);
        let (severity, cause) = match meaning {
            Meaning::Call(None) => {
                (Severity::Error, format!("there is no tree \"{}\"", node.attribute("ID").unwrap_or_default()))
            }
            Meaning::Unknown | Meaning::Declared(_) if has_children => {
                (Severity::Warning, format!("Koma cannot run a {}, so it fails here", node.kind))
            }
            Meaning::Unknown => (
                Severity::Warning,
                format!("{} is neither built in nor declared, so it succeeds unless a game registers it", node.kind),
            ),
            _ => {
                let is_known = |name: &&str| match meaning {
                    Meaning::BuiltIn(kind) => kind.ports.iter().any(|port| port.name == *name),
                    Meaning::Declared(own) => own.ports.iter().any(|port| port.name == *name),
                    _ => matches!(meaning, Meaning::Call(Some(tree)) if tree.key(name).is_some()),
                };
                let unknown: Vec<&str> = Self::port_names(node).filter(|name| !is_known(name)).collect();
                if unknown.is_empty() {
                    return;
                }
                (
                    Severity::Warning,
                    format!("it has no port for `{}`, which is kept and not read", unknown.join("`, `")),
                )
            }
        };
        self.fault(severity, node, cause);
    }

    fn condition(&mut self, text: &str, reads: &mut Vec<(String, usize)>) -> Compiled<usize> {
        let (scopes, program) = (&self.scopes, &mut self.program);
        parser::condition(text, &mut program.expressions, &mut |name| {
            let found = Self::key(scopes, &program.slots, name)?;
            reads.extend(Some((name.to_owned(), found.0)).filter(|own| !reads.contains(own)));
            Ok(found)
        })
    }

    fn script(&mut self, text: &str) -> Compiled<Script> {
        let (scopes, program) = (&self.scopes, &mut self.program);
        let script =
            parser::script(text, &mut program.expressions, &mut |name| Self::key(scopes, &program.slots, name))?;
        if script.iter().any(|(slot, _)| *slot == 0) { Err("`self` cannot be set".into()) } else { Ok(script.into()) }
    }

    fn port(&mut self, name: &str, holds: Holds, text: &str, reads: &mut Vec<(String, usize)>) -> Compiled<Vec<usize>> {
        let parts: Vec<Expression> = match holds {
            Holds::Condition => return Ok(vec![self.condition(text, reads)?]),
            Holds::Numbers | Holds::Places => {
                let (marks, each): (&[char], _) = if holds == Holds::Numbers {
                    (&[';', ',', ' '], Holds::Number)
                } else {
                    (&['|', '\n'], Holds::Place)
                };
                text.split(marks)
                    .filter(|own| !own.trim().is_empty())
                    .map(|own| self.value(name, each, own))
                    .collect::<Compiled<_>>()?
            }
            _ => vec![self.value(name, holds, text)?],
        };
        let first = self.program.expressions.len();
        self.program.expressions.extend(parts);
        Ok((first..self.program.expressions.len()).collect())
    }

    fn value(&self, name: &str, holds: Holds, text: &str) -> Compiled<Expression> {
        let wanted: &[KeyType] = match holds {
            Holds::Any | Holds::Key => KeyType::ALL,
            Holds::Number => &[KeyType::Number],
            Holds::Flag => &[KeyType::Flag],
            Holds::Actor => &[KeyType::Actor],
            Holds::Place => &[KeyType::Vector, KeyType::Actor],
            _ => &[KeyType::Text],
        };
        // Where only a key makes sense, its braces may be left out.
        let is_bare = holds == Holds::Key
            || (matches!(holds, Holds::Actor | Holds::Place)
                && !text.trim().is_empty()
                && datum::vector(text).is_none());
        if let Some(key) = key_in(text, name).or(Some(text.trim()).filter(|_| is_bare)) {
            return match Self::key(&self.scopes, &self.program.slots, key)? {
                (slot, own) if own == KeyType::Any || wanted.contains(&own) => Ok(Expression::Key(slot)),
                (_, own) => {
                    Err(format!("it needs {}, and `{key}` is {}", parser::in_words(wanted[0]), parser::in_words(own)))
                }
            };
        }
        let options: &[&str] = match holds {
            Holds::Result => &["SUCCESS", "FAILURE", "RUNNING", "SKIPPED"],
            Holds::Button => Button::LABELS,
            _ => &[],
        };
        let datum = match holds {
            _ if !options.is_empty() && !options.contains(&text) => {
                return Err(format!("it is one of {}, and not \"{text}\"", options.join(", ")));
            }
            Holds::Actor | Holds::Place if text.trim().is_empty() => Some(Datum::Unset),
            Holds::Actor => None,
            Holds::Any => Datum::parse(text, KeyType::Any),
            _ => Datum::parse(text, wanted[0]),
        };
        datum.map(Expression::Constant).ok_or_else(|| format!("\"{text}\" is not {}", parser::in_words(wanted[0])))
    }
}
