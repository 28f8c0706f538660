//! The words of conditions and scripts.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Number(f64),
    Text(String),
    Name(String),
    Sign(&'static str),
}

/// The longer come first.
const SIGNS: [&str; 27] = [
    ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", "..", "<", ">", "=", "+", "-", "*", "/", "%",
    "!", "(", ")", ",", ";", "?", ":",
];

/// What a Japanese keyboard types, as ASCII.
fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - 0xfee0) as u8),
        '−' => '-',
        '×' => '*',
        other => other,
    }
}

pub(crate) fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// Whether a script could use it as a key's name.
pub fn is_a_name(text: &str) -> bool {
    !["true", "false", "self"].contains(&text)
        && !text.starts_with('@')
        && read(text).is_ok_and(|own| own == [(Token::Name(text.into()), 0..text.len())])
}

/// Each token with its bytes, or the cause of a failure.
pub(crate) fn read(text: &str) -> Result<Vec<(Token, Range<usize>)>, String> {
    let (bytes, letters): (Vec<usize>, Vec<char>) =
        text.char_indices().map(|(at, letter)| (at, narrow(letter))).unzip();
    let (byte, mut tokens, mut at) = (|at: usize| bytes.get(at).copied().unwrap_or(text.len()), Vec::new(), 0);
    while let Some(&first) = letters.get(at) {
        let (rest, run) = (&letters[at..], |test: &dyn Fn(usize) -> bool| {
            (1..letters.len() - at).take_while(|&own| test(own)).count() + 1
        });
        let (token, length) = if first.is_whitespace() {
            at += 1;
            continue;
        } else if first == '\'' || first == '"' {
            let length = run(&|own| rest[own] != first);
            rest.get(length).ok_or("a text has no closing quote")?;
            (Token::Text(text[byte(at + 1)..byte(at + length)].into()), length + 1)
        } else if first.is_ascii_digit() || (first == '.' && rest.get(1).is_some_and(char::is_ascii_digit)) {
            let is_exponent = |own: usize| matches!(rest[own], '+' | '-') && matches!(rest[own - 1], 'e' | 'E');
            let length = run(&|own| {
                rest[own].is_ascii_alphanumeric()
                    || (rest[own] == '.' && rest.get(own + 1) != Some(&'.'))
                    || is_exponent(own)
            });
            let word: String = rest[..length].iter().collect();
            let hexadecimal = || Some(u32::from_str_radix(word.strip_prefix("0x")?, 16).ok()?.into());
            (Token::Number(word.parse().ok().or_else(hexadecimal).ok_or(format!("`{word}` is not a number"))?), length)
        } else if first.is_alphabetic() || first == '_' || first == '@' {
            let length = run(&|own| rest[own].is_alphanumeric() || rest[own] == '_');
            let word: String = rest[..length].iter().collect();
            let sign = [("and", "&&"), ("or", "||"), ("not", "!")].into_iter().find(|(own, _)| *own == word);
            (sign.map_or(Token::Name(word), |(_, sign)| Token::Sign(sign)), length)
        } else {
            let sign = SIGNS.into_iter().find(|sign| sign.chars().eq(rest.iter().copied().take(sign.len())));
            sign.map(|sign| (Token::Sign(sign), sign.len())).ok_or(format!("Koma has no use for `{first}`"))?
        };
        tokens.push((token, byte(at)..byte(at + length)));
        at += length;
    }
    Ok(tokens)
}

/// The keys that a script names, with their bytes. A name before a bracket is a function's.
pub fn keys(text: &str) -> Vec<(String, Range<usize>)> {
    let tokens = read(text).unwrap_or_default();
    let named = tokens.iter().enumerate().filter_map(|(at, (token, bytes))| match (token, tokens.get(at + 1)) {
        (_, Some((Token::Sign("("), _))) => None,
        (Token::Name(name), _) if name != "true" && name != "false" => Some((name.clone(), bytes.clone())),
        _ => None,
    });
    named.collect()
}
