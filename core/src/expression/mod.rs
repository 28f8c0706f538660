//! The language of trees' conditions and scripts: its values, its parser and its evaluator.
//!
//! It is BehaviorTree.CPP's, with a few functions more. Evaluating never fails and never allocates: what has no meaning
//! gives [`Datum::Unset`].

mod comparison;
mod datum;
mod evaluate;
mod messages;
pub(crate) mod parser;
pub mod tokens;

pub(crate) use self::comparison::Comparison;
pub use self::datum::Datum;
pub(crate) use self::datum::parse_vector;
pub(crate) use self::evaluate::{Assignment, Expression, Operator, evaluate};
