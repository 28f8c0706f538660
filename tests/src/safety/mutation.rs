//! Damages a file a little, so that most copies get well into their parser.

use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::property::{index, pick};

const NUMBERS: &str = "0 1 2 -1 3 7 255 65536 0.5 -0.0 1e-40 1e9 -1e9 1e38 1e400 2147483647 -2147483648 4294967295 18446744073709551615 NaN inf";
const MARKS: &str = "( ) [ ] { } < > </ /> \" ' , : ; = & # \\ \n \t \0 「 」 （ 《 ｜ \u{feff} 𩸽 --> null None";

/// The runs of bytes of which `belongs` holds.
fn runs(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    for run in bytes.chunk_by(|one, next| belongs(*one) == belongs(*next)) {
        if belongs(run[0]) {
            spans.push(start..start + run.len());
        }
        start += run.len();
    }
    spans
}

/// Where a file has numbers, without the digits within a word or an embedded file.
fn numbers(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut words = runs(bytes, |byte| byte.is_ascii_alphanumeric() || b".-+/".contains(&byte));
    words.retain(|span| std::str::from_utf8(&bytes[span.clone()]).is_ok_and(|word| word.parse::<f64>().is_ok()));
    words
}

/// A way to divide a text.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    Word,
    Cell,
    Line,
}

impl Unit {
    fn spans(self, bytes: &[u8]) -> Vec<Range<usize>> {
        match self {
            Self::Word => runs(bytes, |byte| byte.is_ascii_alphanumeric() || byte == b'_'),
            Self::Cell => runs(bytes, |byte| !b",\n".contains(&byte)),
            Self::Line => runs(bytes, |byte| byte != b'\n'),
        }
    }
}

#[derive(Clone, Debug)]
enum Mutation {
    ReplaceNumber { which: Index, number: &'static str },
    Delete { unit: Unit, which: Index },
    CopyOver { unit: Unit, from: Index, to: Index },
    InsertMark { position: Index, replaces_a_byte: bool, mark: &'static str, copies: usize },
    SetByte { position: Index, byte: u8 },
    FlipBit { position: Index },
    Truncate { position: Index },
}

fn mutation() -> impl Strategy<Value = Mutation> {
    let one_of = |list: &'static str| select(list.split(' ').collect::<Vec<_>>());
    let unit = || select(&[Unit::Word, Unit::Cell, Unit::Line][..]);
    prop_oneof![
        45 => (index(), one_of(NUMBERS)).prop_map(|(which, number)| Mutation::ReplaceNumber { which, number }),
        10 => (unit(), index()).prop_map(|(unit, which)| Mutation::Delete { unit, which }),
        20 => (unit(), index(), index()).prop_map(|(unit, from, to)| Mutation::CopyOver { unit, from, to }),
        10 => (index(), any::<bool>(), one_of(MARKS), select(&[1, 1, 2, 300][..])).prop_map(
            |(position, replaces_a_byte, mark, copies)| Mutation::InsertMark { position, replaces_a_byte, mark, copies }
        ),
        8 => (index(), select(&[0, 0x7f, 0x80, 0xff][..]))
            .prop_map(|(position, byte)| Mutation::SetByte { position, byte }),
        2 => index().prop_map(|position| Mutation::FlipBit { position }),
        5 => index().prop_map(|position| Mutation::Truncate { position }),
    ]
}

impl Mutation {
    /// Does nothing to a file that has no part of the kind that is to change.
    fn apply(&self, bytes: &mut Vec<u8>) {
        if bytes.is_empty() {
            return;
        }
        match *self {
            Self::ReplaceNumber { which, number } => {
                if let Some(span) = pick(which, &numbers(bytes)) {
                    bytes.splice(span.clone(), number.bytes());
                }
            }
            Self::Delete { unit, which } => {
                if let Some(span) = pick(which, &unit.spans(bytes)) {
                    // A cell or a line takes its separator with it.
                    let end = span.end + usize::from(unit != Unit::Word);
                    bytes.drain(span.start..end.min(bytes.len()));
                }
            }
            Self::CopyOver { unit, from, to } => {
                let spans = unit.spans(bytes);
                if !spans.is_empty() {
                    let copy = bytes[from.get(&spans).clone()].to_vec();
                    bytes.splice(to.get(&spans).clone(), copy);
                }
            }
            Self::InsertMark { position, replaces_a_byte, mark, copies } => {
                let start = position.index(bytes.len());
                bytes.splice(start..start + usize::from(replaces_a_byte), mark.repeat(copies).into_bytes());
            }
            Self::SetByte { position, byte } => *position.get_mut(bytes) = byte,
            Self::FlipBit { position } => *position.get_mut(bytes) ^= 1,
            Self::Truncate { position } => bytes.truncate(position.index(bytes.len())),
        }
    }
}

/// All that is done to one copy of a file.
#[derive(Clone, Debug)]
pub(super) struct Damage {
    mutations: Vec<Mutation>,
    /// Whether any byte of a GLB may change. Otherwise its JSON is changed as text, and packed again.
    hits_container: bool,
}

pub(super) fn damage() -> impl Strategy<Value = Damage> {
    let mutations = prop_oneof![2 => vec(mutation(), 1), 3 => vec(mutation(), 1..=3), 1 => vec(mutation(), 1..=10)];
    (mutations, prop::bool::weighted(0.25)).prop_map(|(mutations, hits_container)| Damage { mutations, hits_container })
}

impl Damage {
    fn mutated(&self, original: &[u8]) -> Vec<u8> {
        let mut bytes = original.to_vec();
        for mutation in &self.mutations {
            mutation.apply(&mut bytes);
        }
        bytes
    }

    pub(super) fn applied_to(&self, original: &[u8]) -> Vec<u8> {
        if self.hits_container || !original.starts_with(b"glTF") {
            return self.mutated(original);
        }
        let (json, rest) = original[20..].split_at(u32::from_le_bytes(*original[12..].first_chunk().unwrap()) as usize);
        let mut json = self.mutated(json);
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |length: usize| (length as u32).to_le_bytes();
        [&original[..8], &word(20 + json.len() + rest.len()), &word(json.len()), b"JSON", &json, rest].concat()
    }
}
