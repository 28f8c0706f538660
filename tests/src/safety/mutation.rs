//! Damages a file a little, so that most copies get well into their parser.

use std::ops::Range;

use fastrand::Rng;

const NUMBERS: &str = "0 1 2 -1 3 7 255 65536 0.5 -0.0 1e-40 1e9 -1e9 1e38 1e400 2147483647 -2147483648 4294967295 18446744073709551615 NaN inf";
const MARKS: &str = "( ) [ ] { } < > </ /> \" ' , : ; = & # \\ \n \t \0 「 」 （ 《 ｜ \u{feff} 𩸽 --> null None";

/// The runs of bytes of which `belongs` holds.
fn runs(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let spans = bytes.chunk_by(|a, b| belongs(*a) == belongs(*b)).map(|run| {
        start += run.len();
        start - run.len()..start
    });
    spans.filter(|span| belongs(bytes[span.start])).collect()
}

/// The same for numbers, but not for digits within a word or an embedded file.
fn numbers(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut words = runs(bytes, |byte| byte.is_ascii_alphanumeric() || b".-+/".contains(&byte));
    words.retain(|span| std::str::from_utf8(&bytes[span.clone()]).is_ok_and(|word| word.parse::<f64>().is_ok()));
    words
}

fn change(bytes: &mut Vec<u8>, rng: &mut Rng) -> Option<()> {
    let one_of = |list: &str, rng: &mut Rng| Vec::from(rng.choice(list.split(' ').collect::<Vec<_>>()).unwrap());
    let at = rng.choice(0..bytes.len())?;
    let (span, new) = match rng.u8(..20) {
        0..=8 => (rng.choice(numbers(bytes))?, one_of(NUMBERS, rng)),
        kind @ 9..=14 => {
            let pieces = match kind {
                9 | 10 => runs(bytes, |byte| byte.is_ascii_alphanumeric() || byte == b'_'),
                11 | 12 => runs(bytes, |byte| !b",\n".contains(&byte)),
                _ => runs(bytes, |byte| byte != b'\n'),
            };
            let [old, new] = [rng.choice(&pieces)?.clone(), rng.choice(&pieces)?.clone()];
            match rng.u8(..3) {
                0 => (old.start..(old.end + usize::from(kind > 10)).min(bytes.len()), Vec::new()),
                _ => (old, bytes[new].to_vec()),
            }
        }
        15 | 16 => (at..at + rng.usize(..2), one_of(MARKS, rng).repeat(rng.choice([1, 1, 2, 300])?)),
        17 | 18 => (at..at + 1, vec![rng.choice([0, 0x7f, 0x80, 0xff, bytes[at] ^ 1])?]),
        _ => (at..bytes.len(), Vec::new()),
    };
    bytes.splice(span, new);
    Some(())
}

/// A GLB's JSON is changed as text and packed again, but for one time in four, when any of its bytes may change.
pub(super) fn mutated(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    if original.starts_with(b"glTF") && rng.u8(..4) > 0 {
        let (json, rest) = original[20..].split_at(u32::from_le_bytes(*original[12..].first_chunk().unwrap()) as usize);
        let mut json = mutated(json, rng);
        json.resize(json.len().next_multiple_of(4), b' ');
        let [whole, json_length] =
            [20 + json.len() + rest.len(), json.len()].map(|length| (length as u32).to_le_bytes());
        return [&original[..8], &whole, &json_length, b"JSON", &json, rest].concat();
    }
    let mut bytes = original.to_vec();
    for _ in 0..rng.choice([1, 1, 1, 2, 3, 6]).unwrap() {
        change(&mut bytes, rng);
    }
    bytes
}
