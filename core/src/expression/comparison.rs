//! The fast way to test what most conditions are: the order of a key and another key or a constant.

use super::{Datum, Expression, Operator};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    /// A slot of the blackboard.
    left: usize,
    right: Operand,
    /// The result when the left side is less, equal, and greater. A table needs no branch.
    results: [bool; 3],
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Key(usize),
    Number(f64),
}

impl Comparison {
    /// `None` unless the expression at an index is of this form.
    pub(crate) fn of(expressions: &[Expression], index: usize) -> Option<Self> {
        let Expression::Binary { operator, left, right } = expressions[index] else { return None };
        let Expression::Key(left) = expressions[left] else { return None };
        let right = match expressions[right] {
            Expression::Key(slot) => Operand::Key(slot),
            Expression::Constant(Datum::Number(number)) => Operand::Number(number),
            _ => return None,
        };
        let results = match operator {
            Operator::Less => [true, false, false],
            Operator::LessOrEqual => [true, true, false],
            Operator::Greater => [false, false, true],
            Operator::GreaterOrEqual => [false, true, true],
            _ => return None,
        };
        Some(Self { left, right, results })
    }

    /// `None` unless both sides are numbers.
    #[inline(always)]
    pub(crate) fn test(&self, slots: &[Datum]) -> Option<bool> {
        let number = |slot: usize| if let Some(&Datum::Number(number)) = slots.get(slot) { Some(number) } else { None };
        let right = match self.right {
            Operand::Key(slot) => number(slot)?,
            Operand::Number(number) => number,
        };
        let order = number(self.left)?.partial_cmp(&right)?;
        Some(self.results[(order as isize + 1) as usize])
    }
}
