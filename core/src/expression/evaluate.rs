//! Compiled expressions, and their values.

use glam::Vec3;

use super::Datum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Distance,
    Min,
    Max,
}

/// One entry in a flat list of expressions. Its operands are indices into that list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Constant(Datum),
    /// The value in a slot of the blackboard.
    Key(usize),
    Not(usize),
    Absolute(usize),
    /// Where an actor is.
    Position(usize),
    Binary {
        operator: Operator,
        left: usize,
        right: usize,
    },
    Vector([usize; 3]),
    Conditional {
        condition: usize,
        if_true: usize,
        if_false: usize,
    },
}

/// One statement of a script.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment {
    /// The slot of the blackboard that it sets.
    pub(crate) slot: usize,
    /// The index of the new value's expression.
    pub(crate) value: usize,
}

impl Operator {
    /// `None` where it has no meaning for these operands.
    fn apply(self, left: &Datum, right: &Datum) -> Option<Datum> {
        let numbers = || left.number().zip(right.number());
        let number = |operation: fn(f64, f64) -> f64| numbers().map(|(a, b)| Datum::Number(operation(a, b)));
        let finite = |operation| number(operation).filter(|result| result.number().is_some_and(f64::is_finite));
        let order = |test: fn(&f64, &f64) -> bool| numbers().map(|(a, b)| Datum::Flag(test(&a, &b)));
        let places = || left.place().zip(right.place());
        let scaled = |vector: &Datum, factor: &Datum| Some(Datum::Vector(vector.place()? * factor.number()? as f32));
        match self {
            Self::Add => places().map(|(a, b)| Datum::Vector(a + b)).or_else(|| number(|a, b| a + b)),
            Self::Subtract => places().map(|(a, b)| Datum::Vector(a - b)).or_else(|| number(|a, b| a - b)),
            Self::Multiply => scaled(left, right).or_else(|| scaled(right, left)).or_else(|| number(|a, b| a * b)),
            Self::Divide => finite(|a, b| a / b),
            Self::Remainder => finite(|a, b| a % b),
            Self::Equal => Some(Datum::Flag(left.equals(right))),
            Self::NotEqual => Some(Datum::Flag(!left.equals(right))),
            Self::Less => order(f64::lt),
            Self::LessOrEqual => order(f64::le),
            Self::Greater => order(f64::gt),
            Self::GreaterOrEqual => order(f64::ge),
            Self::And => Some(Datum::Flag(left.is_true() && right.is_true())),
            Self::Or => Some(Datum::Flag(left.is_true() || right.is_true())),
            Self::Distance => places().map(|(a, b)| Datum::Number(a.distance(b).into())),
            Self::Min => number(f64::min),
            Self::Max => number(f64::max),
        }
    }
}

/// The value of the expression at an index, given the value in each slot of the blackboard.
pub(crate) fn evaluate(expressions: &[Expression], index: usize, slots: &[Datum]) -> Datum {
    let value = |index: usize| evaluate(expressions, index, slots);
    match expressions[index] {
        Expression::Constant(ref constant) => constant.clone(),
        Expression::Key(slot) => slots[slot].clone(),
        Expression::Not(operand) => Datum::Flag(!value(operand).is_true()),
        Expression::Absolute(operand) => {
            value(operand).number().map_or(Datum::Unset, |number| Datum::Number(number.abs()))
        }
        Expression::Position(operand) => value(operand).place().map_or(Datum::Unset, Datum::Vector),
        Expression::Binary { operator, left, right } => match (operator, value(left)) {
            // Nothing has side effects, so skipping the right side only saves time.
            (Operator::And, left) if !left.is_true() => Datum::Flag(false),
            (Operator::Or, left) if left.is_true() => Datum::Flag(true),
            (_, left) => operator.apply(&left, &value(right)).unwrap_or_default(),
        },
        Expression::Vector(parts) => Datum::Vector(Vec3::from(parts.map(|part| value(part).float()))),
        Expression::Conditional { condition, if_true, if_false } => {
            value(if value(condition).is_true() { if_true } else { if_false })
        }
    }
}
