//! Compiled conditions and scripts. Every sum has an answer, which is [`Datum::Unset`] where it has no meaning.

pub mod datum;
pub(crate) mod parser;
pub mod tokens;

pub use datum::Datum;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    Distance,
    Least,
    Most,
}

/// Its parts are places in the program's list of expressions, and keys are places on the blackboard.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Constant(Datum),
    Key(usize),
    Not(usize),
    Absolute(usize),
    Position(usize),
    Pair(Operator, usize, usize),
    Vector([usize; 3]),
    /// A condition, and the values for true and for false.
    Either([usize; 3]),
}

impl Operator {
    fn apply(self, a: &Datum, b: &Datum) -> Option<Datum> {
        let places = a.place().zip(b.place());
        let vector = match self {
            Self::Equal | Self::Unequal => return Some(Datum::Flag(a.equals(b) == (self == Self::Equal))),
            Self::Distance => return places.map(|(a, b)| Datum::Number(a.distance(b).into())),
            Self::Add => places.map(|(a, b)| a + b),
            Self::Subtract => places.map(|(a, b)| a - b),
            Self::Multiply => {
                a.place().zip(b.number()).or(b.place().zip(a.number())).map(|(place, by)| place * by as f32)
            }
            _ => None,
        };
        if let Some(vector) = vector {
            return Some(Datum::Vector(vector));
        }
        let (a, b) = a.number().zip(b.number())?;
        Some(match self {
            Self::Add => Datum::Number(a + b),
            Self::Subtract => Datum::Number(a - b),
            Self::Multiply => Datum::Number(a * b),
            Self::Divide => Datum::Number(Some(a / b).filter(|own| own.is_finite())?),
            Self::Remainder => Datum::Number(Some(a % b).filter(|own| own.is_finite())?),
            Self::Least => Datum::Number(a.min(b)),
            Self::Most => Datum::Number(a.max(b)),
            Self::Less => Datum::Flag(a < b),
            Self::AtMost => Datum::Flag(a <= b),
            Self::Greater => Datum::Flag(a > b),
            _ => Datum::Flag(a >= b),
        })
    }
}

pub(crate) fn evaluate(all: &[Expression], at: usize, board: &[Datum]) -> Datum {
    let value = |at: usize| evaluate(all, at, board);
    let result = match all[at] {
        Expression::Constant(ref datum) => Some(datum.clone()),
        Expression::Key(slot) => Some(board[slot].clone()),
        Expression::Not(own) => Some(Datum::Flag(!value(own).is_true())),
        Expression::Absolute(own) => value(own).number().map(|own| Datum::Number(own.abs())),
        Expression::Position(own) => value(own).place().map(Datum::Vector),
        Expression::Pair(Operator::And, a, b) => Some(Datum::Flag(value(a).is_true() && value(b).is_true())),
        Expression::Pair(Operator::Or, a, b) => Some(Datum::Flag(value(a).is_true() || value(b).is_true())),
        Expression::Pair(operator, a, b) => operator.apply(&value(a), &value(b)),
        Expression::Vector(parts) => {
            Some(Datum::Vector(Vec3::from(parts.map(|own| value(own).number().unwrap_or(0.0) as f32))))
        }
        Expression::Either([condition, yes, no]) => Some(value(if value(condition).is_true() { yes } else { no })),
    };
    result.unwrap_or_default()
}

/// An order between a key and another or a constant, which is what most conditions are, made ready to test.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    key: usize,
    other: Operand,
    /// Whether it holds when the key is less, equal, and greater.
    holds: [bool; 3],
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Key(usize),
    Number(f64),
}

impl Comparison {
    pub(crate) fn of(all: &[Expression], at: usize) -> Option<Self> {
        let Expression::Pair(operator, a, b) = all[at] else { return None };
        let (key, other) = match (&all[a], &all[b]) {
            (&Expression::Key(key), &Expression::Key(other)) => (key, Operand::Key(other)),
            (&Expression::Key(key), &Expression::Constant(Datum::Number(other))) => (key, Operand::Number(other)),
            _ => return None,
        };
        let holds = match operator {
            Operator::Less => [true, false, false],
            Operator::AtMost => [true, true, false],
            Operator::Greater => [false, false, true],
            Operator::AtLeast => [false, true, true],
            _ => return None,
        };
        Some(Self { key, other, holds })
    }

    /// `None` unless both sides are numbers.
    #[inline(always)]
    pub(crate) fn test(&self, board: &[Datum]) -> Option<bool> {
        let number = |slot: usize| if let Some(&Datum::Number(own)) = board.get(slot) { Some(own) } else { None };
        let other = match self.other {
            Operand::Key(slot) => number(slot)?,
            Operand::Number(own) => own,
        };
        Some(self.holds[(number(self.key)?.partial_cmp(&other)? as isize + 1) as usize])
    }
}
