//! Reads conditions and scripts into a flat list of expressions, and checks their types.

use super::tokens::{Token, tokenize};
use super::{Assignment, Datum, Expression, Operator, messages};
use crate::base::Message;
use crate::base::message::{Argument, common};
use crate::document::KeyType;

/// The most tokens in one condition or statement. It bounds how deep reading and evaluating go.
const MAX_TOKENS: usize = 200;

/// The binary operators' signs, from the loosest binding to the tightest.
const PRECEDENCE: [&[(&str, Operator)]; 5] = [
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[
        ("==", Operator::Equal),
        ("!=", Operator::NotEqual),
        ("<", Operator::Less),
        ("<=", Operator::LessOrEqual),
        (">", Operator::Greater),
        (">=", Operator::GreaterOrEqual),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// The index of an expression in the list, or of a key's slot on the blackboard, with its type.
#[derive(Clone, Copy)]
pub(crate) struct Typed {
    pub(crate) index: usize,
    pub(crate) key_type: KeyType,
}

/// The error is what is wrong, in words.
type Parsed<T> = Result<T, Message>;

/// Finds a key by its name.
pub(crate) type KeyLookup<'a> = &'a mut dyn FnMut(&str) -> Parsed<Typed>;

/// What errors call a type.
pub(crate) fn type_name(key_type: KeyType) -> Message {
    match key_type {
        KeyType::Number => messages::type_number(),
        KeyType::Flag => messages::type_flag(),
        KeyType::Text => messages::type_text(),
        KeyType::Vector => messages::type_vector(),
        KeyType::Actor => messages::type_actor(),
        KeyType::Any => messages::type_any(),
    }
}

impl Typed {
    /// What may hold anything may be used as anything.
    pub(crate) fn is_one_of(self, types: &[KeyType]) -> bool {
        self.key_type == KeyType::Any || types.contains(&self.key_type)
    }

    /// The index, if the type is one that `user` can take.
    fn require(self, types: &[KeyType], user: impl Into<Argument>) -> Parsed<usize> {
        if self.is_one_of(types) {
            return Ok(self.index);
        }
        let wanted = types.iter().copied().map(type_name).reduce(common::either).unwrap_or_else(messages::type_any);
        Err(messages::operand_wrong_type(user.into(), wanted, type_name(self.key_type)))
    }

    fn is_a_place(self) -> bool {
        matches!(self.key_type, KeyType::Vector | KeyType::Actor)
    }
}

/// Adds a condition to a list of expressions, and returns its index.
pub(crate) fn condition(text: &str, expressions: &mut Vec<Expression>, keys: KeyLookup) -> Parsed<usize> {
    let [tokens] = <[_; 1]>::try_from(statements(text)?).map_err(|_| messages::condition_expected())?;
    Parser { tokens, expressions, keys }.whole_expression()?.require(&[KeyType::Flag], messages::type_condition())
}

/// Adds a script's values to a list of expressions, and returns its statements.
pub(crate) fn script(text: &str, expressions: &mut Vec<Expression>, keys: KeyLookup) -> Parsed<Vec<Assignment>> {
    statements(text)?.into_iter().map(|tokens| Parser { tokens, expressions, keys }.assignment()).collect()
}

/// The tokens of each statement, last first.
fn statements(text: &str) -> Parsed<Vec<Vec<Token>>> {
    let tokens: Vec<Token> = tokenize(text)?.into_iter().map(|(token, _)| token).collect();
    let mut statements = Vec::new();
    for statement in tokens.split(|token| *token == Token::Sign(";")).filter(|statement| !statement.is_empty()) {
        if statement.len() > MAX_TOKENS {
            return Err(messages::expression_too_long(MAX_TOKENS));
        }
        statements.push(statement.iter().rev().cloned().collect());
    }
    Ok(statements)
}

/// Reads one statement by recursive descent.
struct Parser<'a> {
    /// The next comes last.
    tokens: Vec<Token>,
    expressions: &'a mut Vec<Expression>,
    keys: KeyLookup<'a>,
}

impl Parser<'_> {
    fn push(&mut self, expression: Expression, key_type: KeyType) -> Typed {
        self.expressions.push(expression);
        Typed { index: self.expressions.len() - 1, key_type }
    }

    /// Takes the next token if it is a sign, and returns whether it was.
    fn eat(&mut self, sign: &str) -> bool {
        self.tokens.pop_if(|token| matches!(token, Token::Sign(next) if *next == sign)).is_some()
    }

    fn expect_sign(&mut self, sign: &str) -> Parsed<()> {
        if self.eat(sign) { Ok(()) } else { Err(messages::sign_missing(sign)) }
    }

    fn assignment(&mut self) -> Parsed<Assignment> {
        let (Some(Token::Name(name)), Some(Token::Sign(sign @ (":=" | "=" | "+=" | "-=" | "*=" | "/=")))) =
            (self.tokens.pop(), self.tokens.pop())
        else {
            return Err(messages::assignment_expected());
        };
        let key = (self.keys)(&name)?;
        let mut value = self.whole_expression()?;
        let mut operators = PRECEDENCE.into_iter().flatten();
        if let Some(&(sign, operator)) = operators.find(|(plain, _)| sign.strip_suffix('=') == Some(plain)) {
            let old_value = self.push(Expression::Key(key.index), key.key_type);
            value = self.binary(sign, operator, old_value, value)?;
        }
        if key.key_type != KeyType::Any {
            value.require(&[key.key_type], format!("`{name}`"))?;
        }
        Ok(Assignment { slot: key.index, value: value.index })
    }

    /// An expression with nothing after it.
    fn whole_expression(&mut self) -> Parsed<Typed> {
        let value = self.conditional()?;
        match self.tokens.pop() {
            None => Ok(value),
            Some(Token::Sign("=")) => Err(messages::single_equals()),
            Some(Token::Sign("..")) => Err(messages::text_join_unsupported()),
            Some(Token::Sign(sign)) => Err(messages::sign_out_of_place(sign)),
            Some(_) => Err(messages::sign_expected()),
        }
    }

    /// `a ? b : c`, or anything that binds more tightly.
    fn conditional(&mut self) -> Parsed<Typed> {
        let first = self.operators_from(0)?;
        if !self.eat("?") {
            return Ok(first);
        }
        let condition = first.require(&[KeyType::Flag], "`?`")?;
        let if_true = self.conditional()?;
        self.expect_sign(":")?;
        let if_false = self.conditional()?;
        let key_type = if if_true.key_type == if_false.key_type { if_true.key_type } else { KeyType::Any };
        Ok(self.push(Expression::Conditional { condition, if_true: if_true.index, if_false: if_false.index }, key_type))
    }

    /// Operands joined by the operators of one level of [`PRECEDENCE`] and of tighter ones.
    fn operators_from(&mut self, loosest: usize) -> Parsed<Typed> {
        let mut left = self.operand()?;
        'operators: loop {
            for (level, operators) in PRECEDENCE.into_iter().enumerate().skip(loosest) {
                if let Some(&(sign, operator)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
                    let right = self.operators_from(level + 1)?;
                    left = self.binary(sign, operator, left, right)?;
                    continue 'operators;
                }
            }
            return Ok(left);
        }
    }

    /// Checks the operands' types. `sign` is what errors call the operator.
    fn binary(&mut self, sign: &str, operator: Operator, left: Typed, right: Typed) -> Parsed<Typed> {
        use KeyType::{Actor, Any, Flag, Number, Vector};
        let left_type = [left.key_type];
        let ([left_types, right_types], result): ([&[KeyType]; 2], KeyType) = match operator {
            Operator::And | Operator::Or => ([&[Flag]; 2], Flag),
            Operator::Equal | Operator::NotEqual if left.key_type == Any => ([KeyType::ALL; 2], Flag),
            Operator::Equal | Operator::NotEqual => ([&left_type; 2], Flag),
            Operator::Less | Operator::LessOrEqual | Operator::Greater | Operator::GreaterOrEqual => {
                ([&[Number]; 2], Flag)
            }
            Operator::Distance => ([&[Actor, Vector]; 2], Number),
            Operator::Add | Operator::Subtract if left.is_a_place() || right.is_a_place() => {
                ([&[Vector, Actor]; 2], Vector)
            }
            Operator::Multiply if left.is_a_place() => ([&[Vector], &[Number]], Vector),
            Operator::Multiply if right.is_a_place() => ([&[Number], &[Vector]], Vector),
            _ if left.key_type == Any || right.key_type == Any => ([&[Number]; 2], Any),
            _ => ([&[Number]; 2], Number),
        };
        let user = format!("`{sign}`");
        let left = left.require(left_types, &user)?;
        let right = right.require(right_types, &user)?;
        Ok(self.push(Expression::Binary { operator, left, right }, result))
    }

    /// A constant, a key, a call, a bracket, or one of those after a unary sign.
    fn operand(&mut self) -> Parsed<Typed> {
        match self.tokens.pop().ok_or_else(messages::value_expected_at_end)? {
            Token::Number(number) => Ok(self.push(Expression::Constant(Datum::Number(number)), KeyType::Number)),
            Token::Text(text) => Ok(self.push(Expression::Constant(Datum::Text(text.into())), KeyType::Text)),
            Token::Name(name) if name == "true" || name == "false" => {
                Ok(self.push(Expression::Constant(Datum::Flag(name == "true")), KeyType::Flag))
            }
            Token::Name(name) if self.eat("(") => self.function(&name),
            Token::Name(name) => {
                let key = (self.keys)(&name)?;
                Ok(self.push(Expression::Key(key.index), key.key_type))
            }
            Token::Sign("(") => {
                let inside = self.conditional()?;
                self.expect_sign(")")?;
                Ok(inside)
            }
            Token::Sign("!") => {
                let operand = self.operand()?.require(&[KeyType::Flag], "`!`")?;
                Ok(self.push(Expression::Not(operand), KeyType::Flag))
            }
            Token::Sign("-") => {
                let minus_one = self.push(Expression::Constant(Datum::Number(-1.0)), KeyType::Number);
                let operand = self.operand()?;
                self.binary("-", Operator::Multiply, minus_one, operand)
            }
            Token::Sign(sign) => Err(messages::value_expected_before(sign)),
        }
    }

    /// The rest of a call, after its opening bracket.
    fn function(&mut self, name: &str) -> Parsed<Typed> {
        let mut arguments = vec![self.conditional()?];
        while self.eat(",") {
            arguments.push(self.conditional()?);
        }
        self.expect_sign(")")?;
        let user = format!("`{name}`");
        let number = |argument: Typed| argument.require(&[KeyType::Number], &user);
        match (name, &arguments[..]) {
            ("distance", &[a, b]) => self.binary(name, Operator::Distance, a, b),
            ("min", &[a, b]) => self.binary(name, Operator::Min, a, b),
            ("max", &[a, b]) => self.binary(name, Operator::Max, a, b),
            ("abs", &[value]) => Ok(self.push(Expression::Absolute(number(value)?), KeyType::Number)),
            ("position", &[actor]) => {
                Ok(self.push(Expression::Position(actor.require(&[KeyType::Actor], &user)?), KeyType::Vector))
            }
            ("vector", &[x, y, z]) => {
                Ok(self.push(Expression::Vector([number(x)?, number(y)?, number(z)?]), KeyType::Vector))
            }
            _ => Err(messages::no_such_function(name, arguments.len())),
        }
    }
}
