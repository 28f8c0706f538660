//! Reads conditions and scripts, and checks their types. They are BehaviorTree.CPP's, with a few functions more.

use super::tokens::{self, Token};
use super::{Datum, Expression, Operator};
use crate::document::KeyType::{self, *};

/// The most words in one condition or statement. It bounds how deep reading and evaluating go.
const MOST_TOKENS: usize = 200;

/// From the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
        ("<", Operator::Less),
        ("<=", Operator::AtMost),
        (">", Operator::Greater),
        (">=", Operator::AtLeast),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// An expression's place in the list, and its type.
type Typed = (usize, KeyType);
type Parsed<T> = Result<T, String>;
/// Gives a key's place on the blackboard, and its type.
pub(crate) type Keys<'a> = &'a mut dyn FnMut(&str) -> Parsed<Typed>;

struct Parser<'a> {
    /// The next comes last.
    tokens: Vec<Token>,
    out: &'a mut Vec<Expression>,
    keys: Keys<'a>,
}

pub(crate) fn in_words(holds: KeyType) -> &'static str {
    ["a number", "a flag", "a text", "a vector", "an actor", "anything"][holds as usize]
}

fn expect((at, holds): Typed, wanted: &[KeyType], user: &str) -> Parsed<usize> {
    let needs = || wanted.iter().map(|own| in_words(*own)).collect::<Vec<_>>().join(" or ");
    if holds == Any || wanted.contains(&holds) {
        Ok(at)
    } else {
        Err(format!("{user} needs {}, and is given {}", needs(), in_words(holds)))
    }
}

fn statements(text: &str) -> Parsed<Vec<Vec<Token>>> {
    let tokens: Vec<Token> = tokens::read(text)?.into_iter().map(|(token, _)| token).collect();
    let parts = tokens.split(|token| *token == Token::Sign(";")).filter(|own| !own.is_empty());
    parts
        .map(|own| {
            if own.len() > MOST_TOKENS {
                Err(format!("it has over {MOST_TOKENS} words; part it"))
            } else {
                Ok(own.iter().rev().cloned().collect())
            }
        })
        .collect()
}

pub(crate) fn condition(text: &str, out: &mut Vec<Expression>, keys: Keys) -> Parsed<usize> {
    let [tokens] = <[_; 1]>::try_from(statements(text)?).map_err(|_| "it needs one condition, such as `hp < 50`")?;
    expect(Parser { tokens, out, keys }.whole()?, &[Flag], "a condition")
}

/// Each statement's key and new value.
pub(crate) fn script(text: &str, out: &mut Vec<Expression>, keys: Keys) -> Parsed<Vec<(usize, usize)>> {
    let assign = |tokens: Vec<Token>| {
        let mut parser = Parser { tokens, out, keys };
        let (Some(Token::Name(name)), Some(Token::Sign(sign @ (":=" | "=" | "+=" | "-=" | "*=" | "/=")))) =
            (parser.tokens.pop(), parser.tokens.pop())
        else {
            return Err("each statement sets a key, as in `hp := 100` or `hp -= 10`".into());
        };
        let ((slot, holds), mut value) = ((parser.keys)(&name)?, parser.whole()?);
        if let Some(&(sign, operator)) =
            LEVELS.iter().copied().flatten().find(|(own, _)| sign.strip_suffix('=') == Some(own))
        {
            let old = (parser.push(Expression::Key(slot)), holds);
            value = parser.pair((sign, operator), old, value)?;
        }
        Ok((slot, if holds == Any { value.0 } else { expect(value, &[holds], &format!("`{name}`"))? }))
    };
    statements(text)?.into_iter().map(assign).collect()
}

impl Parser<'_> {
    fn push(&mut self, expression: Expression) -> usize {
        self.out.push(expression);
        self.out.len() - 1
    }

    fn take(&mut self, sign: &str) -> bool {
        self.tokens.pop_if(|own| matches!(own, Token::Sign(own) if *own == sign)).is_some()
    }

    fn need(&mut self, sign: &str) -> Parsed<()> {
        if self.take(sign) { Ok(()) } else { Err(format!("`{sign}` is missing")) }
    }

    fn whole(&mut self) -> Parsed<Typed> {
        let value = self.either()?;
        match self.tokens.pop() {
            None => Ok(value),
            Some(Token::Sign("=")) => Err("write `==` to compare two values".into()),
            Some(Token::Sign("..")) => Err("Koma cannot join texts with `..`".into()),
            Some(Token::Sign(sign)) => Err(format!("`{sign}` is out of place")),
            Some(_) => Err("two values follow one another with no sign between".into()),
        }
    }

    fn either(&mut self) -> Parsed<Typed> {
        let first = self.level(0)?;
        if !self.take("?") {
            return Ok(first);
        }
        let (condition, yes, (), no) =
            (expect(first, &[Flag], "`?`")?, self.either()?, self.need(":")?, self.either()?);
        Ok((self.push(Expression::Either([condition, yes.0, no.0])), if yes.1 == no.1 { yes.1 } else { Any }))
    }

    /// Operators of this level and of tighter ones.
    fn level(&mut self, loosest: usize) -> Parsed<Typed> {
        let mut left = self.single()?;
        loop {
            let mut levels = LEVELS
                .iter()
                .enumerate()
                .skip(loosest)
                .flat_map(|(level, signs)| signs.iter().map(move |sign| (level, *sign)));
            let Some((level, sign)) = levels.find(|(_, sign)| self.take(sign.0)) else { return Ok(left) };
            let right = self.level(level + 1)?;
            left = self.pair(sign, left, right)?;
        }
    }

    fn pair(&mut self, (sign, operator): (&str, Operator), a: Typed, b: Typed) -> Parsed<Typed> {
        use Operator::*;
        let is_place = |own: Typed| matches!(own.1, Vector | Actor);
        let same = [a.1];
        let (wanted, result): ([&[KeyType]; 2], _) = match operator {
            And | Or => ([&[Flag]; 2], Flag),
            Equal | Unequal if a.1 == Any => ([KeyType::ALL; 2], Flag),
            Equal | Unequal => ([&same; 2], Flag),
            Less | AtMost | Greater | AtLeast => ([&[Number]; 2], Flag),
            Distance => ([&[Actor, Vector]; 2], Number),
            Add | Subtract if is_place(a) || is_place(b) => ([&[Vector, Actor]; 2], Vector),
            Multiply if is_place(a) => ([&[Vector], &[Number]], Vector),
            Multiply if is_place(b) => ([&[Number], &[Vector]], Vector),
            _ => ([&[Number]; 2], if a.1 == Any || b.1 == Any { Any } else { Number }),
        };
        let user = format!("`{sign}`");
        let expression = Expression::Pair(operator, expect(a, wanted[0], &user)?, expect(b, wanted[1], &user)?);
        Ok((self.push(expression), result))
    }

    fn single(&mut self) -> Parsed<Typed> {
        let (expression, holds) = match self.tokens.pop().ok_or("it ends where a value is expected")? {
            Token::Number(number) => (Expression::Constant(Datum::Number(number)), Number),
            Token::Text(text) => (Expression::Constant(Datum::Text(text.into())), Text),
            Token::Name(name) if name == "true" || name == "false" => {
                (Expression::Constant(Datum::Flag(name == "true")), Flag)
            }
            Token::Name(name) if self.take("(") => return self.function(&name),
            Token::Name(name) => (self.keys)(&name).map(|(slot, holds)| (Expression::Key(slot), holds))?,
            Token::Sign("(") => return self.either().and_then(|inside| self.need(")").map(|()| inside)),
            Token::Sign("!") => (Expression::Not(expect(self.single()?, &[Flag], "`!`")?), Flag),
            Token::Sign("-") => {
                let (factor, value) = ((self.push(Expression::Constant(Datum::Number(-1.0))), Number), self.single()?);
                return self.pair(("-", Operator::Multiply), factor, value);
            }
            Token::Sign(sign) => return Err(format!("a value is expected before `{sign}`")),
        };
        Ok((self.push(expression), holds))
    }

    fn function(&mut self, name: &str) -> Parsed<Typed> {
        let mut given = vec![self.either()?];
        while self.take(",") {
            given.push(self.either()?);
        }
        self.need(")")?;
        let number = |own: Typed| expect(own, &[Number], &format!("`{name}`"));
        let (expression, holds) = match (name, &given[..]) {
            ("distance", &[a, b]) => return self.pair((name, Operator::Distance), a, b),
            ("min", &[a, b]) => return self.pair((name, Operator::Least), a, b),
            ("max", &[a, b]) => return self.pair((name, Operator::Most), a, b),
            ("abs", &[own]) => (Expression::Absolute(number(own)?), Number),
            ("position", &[own]) => (Expression::Position(expect(own, &[Actor], "`position`")?), Vector),
            ("vector", &[x, y, z]) => (Expression::Vector([number(x)?, number(y)?, number(z)?]), Vector),
            _ => {
                return Err(format!(
                    "`{name}` of {} is no function; there are distance(a, b), position(actor), vector(x, y, z), min(a, b), max(a, b) and abs(a)",
                    given.len()
                ));
            }
        };
        Ok((self.push(expression), holds))
    }
}
