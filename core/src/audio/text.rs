//! A mouth from text alone. Kana and Hangul give their vowels, Latin spelling a fair guess, and other scripts a flap.

use super::Speech;
use crate::document::MouthCue;
use crate::document::MouthShape::{self, *};

/// Seconds that a beat of unhurried speech takes. In a line with time to spare, speech ends early.
const BEAT: f64 = 0.14;
/// The share of a beat that its consonant takes, and how far the mouth is open then, in percent.
const CONSONANT: (f64, u8) = (0.36, 30);

/// Hiragana by vowel. Small ones come after the bar.
const KANA: [(MouthShape, &str); 5] = [
    (A, "あかがさざただなはばぱまやらわ|ぁゃゎ"),
    (I, "いきぎしじちぢにひびぴみりゐ|ぃ"),
    (U, "うくぐすずつづぬふぶぷむゆるゔ|ぅゅ"),
    (E, "えけげせぜてでねへべぺめれゑ|ぇ"),
    (O, "おこごそぞとどのほぼぽもよろを|ぉょ"),
];
const LIPS: &str = "ばびぶべぼぱぴぷぺぽまみむめも";
/// From U+FF66, as hiragana.
const HALF_WIDTH: &str =
    "をぁぃぅぇぉゃゅょっーあいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん";
/// Hangul's 21 vowels, in Unicode's order.
const HANGUL: [MouthShape; 21] = [A, E, A, E, O, E, O, E, O, A, E, E, O, U, O, E, I, U, U, I, I];
/// Spellings of a vowel, longest first.
const SPELLINGS: [(&str, MouthShape); 21] = [
    ("you", U),
    ("igh", A),
    ("ee", I),
    ("ea", I),
    ("ie", I),
    ("oo", U),
    ("ew", U),
    ("ue", U),
    ("ou", A),
    ("ow", O),
    ("oa", O),
    ("oi", O),
    ("ai", E),
    ("ay", E),
    ("au", O),
    ("a", A),
    ("e", E),
    ("i", I),
    ("o", O),
    ("u", U),
    ("y", I),
];

#[derive(Clone, Copy, PartialEq)]
enum Onset {
    None,
    Consonant,
    Lips,
}

#[derive(Clone, Copy)]
struct Sound {
    onset: Onset,
    shape: MouthShape,
    beats: f64,
}

fn closure(beats: f64) -> Sound {
    Sound { onset: Onset::None, shape: Closed, beats }
}

/// Katakana and half-width kana as hiragana, and full-width and accented Latin letters as plain ones in lower case.
fn fold(letter: char) -> char {
    let moved = |by: u32| char::from_u32(letter as u32 - by).unwrap_or(letter);
    let letter = match letter {
        'ァ'..='ヶ' => moved(0x60),
        '！'..='～' => moved(0xfee0),
        'ｦ'..='ﾝ' => HALF_WIDTH.chars().nth(letter as usize - 'ｦ' as usize).unwrap_or(letter),
        _ => letter,
    };
    let letter = letter.to_lowercase().next().unwrap_or(letter);
    let accents = [('a', "àáâãäåā"), ('e', "èéêëē"), ('i', "ìíîïī"), ('o', "òóôõöøō"), ('u', "ùúûüū"), ('s', "çñß")];
    accents.iter().find(|(_, any)| any.contains(letter)).map_or(letter, |(plain, _)| *plain)
}

fn sounds(text: &str) -> Vec<Sound> {
    let (text, mut sounds): (String, Vec<Sound>) = (text.chars().map(fold).collect(), Vec::new());
    let mut rest = text.as_str();
    while let Some(letter) = rest.chars().next() {
        let word = &rest
            [..rest.find(|letter: char| !letter.is_ascii_lowercase() && !"'’".contains(letter)).unwrap_or(rest.len())];
        rest = &rest[word.len().max(letter.len_utf8())..];
        let vowel = KANA
            .iter()
            .find_map(|(shape, any)| Some((*shape, any.find(letter).filter(|_| letter != '|')? > any.find('|')?)));
        match (letter, vowel, sounds.last_mut()) {
            _ if !word.is_empty() => spell(word, &mut sounds),
            (_, Some((shape, true)), Some(last)) if last.shape != Closed => last.shape = shape,
            (_, Some((shape, _)), _) => {
                let onset = if LIPS.contains(letter) {
                    Onset::Lips
                } else if "あいうえおを".contains(letter) {
                    Onset::None
                } else {
                    Onset::Consonant
                };
                sounds.push(Sound { onset, shape, beats: 1.0 });
            }
            ('ー' | '〜' | '~', _, Some(last)) => last.beats += 1.0,
            ('ん' | 'っ', ..) => sounds.push(closure(1.0)),
            ('가'..='힣', ..) => {
                let code = letter as usize - '가' as usize;
                let onset = match code / 588 {
                    6..=8 | 17 => Onset::Lips,
                    11 => Onset::None,
                    _ => Onset::Consonant,
                };
                sounds.push(Sound { onset, shape: HANGUL[code / 28 % 21], beats: 1.3 });
                sounds.extend(matches!(code % 28, 10 | 14 | 16..=18 | 26).then(|| closure(0.5)));
            }
            ('、' | ',' | ';' | ':' | '—' | '\n', ..) => sounds.push(closure(1.6)),
            ('。' | '.' | '!' | '?' | '…' | '‥', _, last)
                if last.as_ref().is_none_or(|last| last.beats < 2.5 || last.shape != Closed) =>
            {
                sounds.push(closure(2.5))
            }
            ('ー' | 'ﾞ' | 'ﾟ', ..) => {}
            // A kanji is about two beats. The same one always flaps alike.
            _ if letter.is_alphanumeric() => {
                let (mut rng, beats) = (
                    fastrand::Rng::with_seed(letter.into()),
                    if letter >= '\u{2e80}' || letter.is_numeric() { [1.0; 2] } else { [0.6, 0.0] },
                );
                let flap = |beats: f64| Sound {
                    onset: Onset::Consonant,
                    shape: rng.choice([A, A, A, O, O, E, I, U]).unwrap_or(A),
                    beats,
                };
                sounds.extend(beats.into_iter().filter(|beats| *beats > 0.0).map(flap));
            }
            _ => {}
        }
    }
    sounds.truncate(sounds.iter().rposition(|sound| sound.shape != Closed).map_or(0, |last| last + 1));
    sounds
}

/// The commonest ways in which English is not said as it is spelt. `after` is the rest of the word after the vowel.
fn exception(word: &str, spelling: &str, after: &str) -> Option<MouthShape> {
    let is_lengthened = matches!(after.get(1..), Some("e" | "es" | "ed")) && !["are", "have", "give"].contains(&word);
    match (word.split(['\'', '’']).next()?, spelling) {
        ("who" | "to" | "do" | "two" | "move" | "moved" | "lose" | "could" | "would" | "should" | "put", _) => Some(U),
        ("i" | "my" | "by" | "why" | "try" | "hi" | "one" | "some" | "come" | "love" | "now" | "how" | "the", _) => {
            Some(A)
        }
        ("me" | "we" | "he" | "she" | "be" | "here", _) => Some(I),
        (_, "i") if is_lengthened => Some(A),
        (_, "a") if is_lengthened => Some(E),
        (_, "u")
            if !is_lengthened
                && (after.len() == 1 || !after.contains(['a', 'e', 'i', 'o', 'u']))
                && !after.is_empty() =>
        {
            Some(A)
        }
        _ => None,
    }
}

/// A word in Latin letters, read as English.
fn spell(word: &str, sounds: &mut Vec<Sound>) {
    let (first, mut rest, mut onset) = (sounds.len(), word, Onset::None);
    while let Some(letter) = rest.chars().next() {
        let is_silent = matches!(rest, "e" | "es" | "ed") && sounds.len() > first && onset != Onset::None;
        let is_glide = letter == 'y' && rest[1..].starts_with(['a', 'e', 'i', 'o', 'u']) && !rest.starts_with("you");
        match SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling)).filter(|_| !is_silent && !is_glide) {
            Some((spelling, shape)) => {
                let shape = exception(word, spelling, &rest[spelling.len()..]).unwrap_or(*shape);
                sounds.push(Sound { onset: std::mem::replace(&mut onset, Onset::None), shape, beats: 1.5 });
                rest = &rest[spelling.len()..];
            }
            None => {
                let is_lips = "mbp".contains(letter) && !rest.starts_with("ph");
                onset = if is_lips || onset == Onset::Lips { Onset::Lips } else { Onset::Consonant };
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    sounds.extend((onset == Onset::Lips).then(|| closure(0.5)));
}

pub(super) fn speak(text: &str, seconds: f64) -> Speech {
    let sounds = sounds(text);
    let beat = (0.9 * seconds / sounds.iter().map(|sound| sound.beats).sum::<f64>()).min(BEAT);
    let (mut cues, mut at) = (Vec::new(), 0.0);
    let mut cue = |at: f64, shape: MouthShape, amount: u8| {
        cues.push(MouthCue((at * beat * 1000.0).round() as u32, shape, amount))
    };
    for (index, Sound { onset, shape, beats }) in sounds.into_iter().enumerate() {
        if onset != Onset::None {
            cue(at, if onset == Onset::Lips { Closed } else { shape }, CONSONANT.1);
        }
        cue(
            if onset == Onset::None { at } else { at + CONSONANT.0 * beats.min(1.3) },
            shape,
            [100, 75, 90, 70, 85][index % 5],
        );
        at += beats;
    }
    cue(at, Closed, 0);
    if at > 0.0 { Speech::tidy(cues) } else { Speech::default() }
}
