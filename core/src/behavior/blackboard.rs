//! The values of an instance's keys, and who wrote each.

use super::program::Port;
use super::{Program, Step};
use crate::document::{Actor, Id, Node, Sensor};
use crate::expression::{Datum, evaluate};

/// What last wrote a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// It is as it started.
    Nothing,
    /// A node's script, guard or output port.
    Node(Id<Node>),
    /// A sensor, before the tick.
    Sensor(Id<Sensor>),
    /// Another actor's blow.
    Hit(Id<Actor>),
    /// The game, or the debugger.
    Outside,
}

/// Both lists have an entry for each of the program's slots.
#[derive(Clone, Debug)]
pub(super) struct Blackboard {
    pub(super) values: Vec<Datum>,
    pub(super) writers: Vec<Writer>,
}

impl Blackboard {
    pub(super) fn new(program: &Program) -> Self {
        Self {
            values: program.slots.iter().map(|slot| slot.initial.clone()).collect(),
            writers: vec![Writer::Nothing; program.slots.len()],
        }
    }

    #[inline]
    pub(super) fn evaluate(&self, program: &Program, expression: usize) -> Datum {
        evaluate(&program.expressions, expression, &self.values)
    }

    /// A step's first ports. One that it lacks is [`Datum::Unset`].
    pub(super) fn read_ports<const COUNT: usize>(&self, program: &Program, step: &Step) -> [Datum; COUNT] {
        std::array::from_fn(|index| {
            step.ports.get(index).map_or(Datum::Unset, |port| self.evaluate(program, port.expression))
        })
    }

    pub(super) fn read_ports_from(&self, program: &Program, step: &Step, first: usize) -> impl Iterator<Item = Datum> {
        step.ports.iter().skip(first).map(|port| self.evaluate(program, port.expression))
    }

    /// Returns whether it was written. A value of the wrong type is refused.
    pub(super) fn write(&mut self, program: &Program, slot: usize, value: Datum, writer: Writer) -> bool {
        let fits = program.slots.get(slot).is_some_and(|slot| value.fits(slot.key_type));
        if fits {
            self.values[slot] = value;
            self.writers[slot] = writer;
        }
        fits
    }

    /// Writes the key that a port is mapped to. Returns whether there is one, and it can hold the value.
    pub(super) fn write_port(&mut self, program: &Program, step: &Step, port: &Port, value: Datum) -> bool {
        program.slot_of(port).is_some_and(|slot| self.write(program, slot, value, Writer::Node(step.node)))
    }
}
