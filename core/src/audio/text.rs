//! A mouth from text alone. Kana and Hangul give their vowels, Latin spelling a fair guess, and other scripts a flap.

use super::Speech;
use crate::document::MouthCue;
use crate::document::MouthShape::{self, *};

/// Seconds that a beat of unhurried speech takes. In a line with time to spare, speech ends early.
const BEAT: f64 = 0.14;
/// The share of a beat that its consonant takes.
const CONSONANT_SHARE: f64 = 0.36;
/// How far the mouth is open in a consonant, in percent.
const CONSONANT_AMOUNT: u8 = 30;
/// How far the mouth opens for one syllable after another, in percent. It varies so as not to look mechanical.
const VOWEL_AMOUNTS: [u8; 5] = [100, 75, 90, 70, 85];

/// Hiragana by vowel. Small ones come after the bar.
const KANA: [(MouthShape, &str); 5] = [
    (A, "あかがさざただなはばぱまやらわ|ぁゃゎ"),
    (I, "いきぎしじちぢにひびぴみりゐ|ぃ"),
    (U, "うくぐすずつづぬふぶぷむゆるゔ|ぅゅ"),
    (E, "えけげせぜてでねへべぺめれゑ|ぇ"),
    (O, "おこごそぞとどのほぼぽもよろを|ぉょ"),
];
/// The kana that begin with the lips together.
const LIP_KANA: &str = "ばびぶべぼぱぴぷぺぽまみむめも";
/// The half-width kana from U+FF66 on, as hiragana.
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

/// What comes before the vowel of a syllable.
#[derive(Clone, Copy, PartialEq)]
enum Onset {
    None,
    Consonant,
    Lips,
}

/// One shape of the mouth, held for some beats. A pause is a closed one.
#[derive(Clone, Copy)]
struct Syllable {
    onset: Onset,
    shape: MouthShape,
    beats: f64,
}

fn closure(beats: f64) -> Syllable {
    Syllable { onset: Onset::None, shape: Closed, beats }
}

/// Katakana and half-width kana as hiragana, and full-width and accented Latin letters as plain ones in lower case.
fn normalize(letter: char) -> char {
    let shifted = |by: u32| char::from_u32(letter as u32 - by).unwrap_or(letter);
    let letter = match letter {
        'ァ'..='ヶ' => shifted(0x60),
        '！'..='～' => shifted(0xfee0),
        'ｦ'..='ﾝ' => HALF_WIDTH.chars().nth(letter as usize - 'ｦ' as usize).unwrap_or(letter),
        _ => letter,
    };
    let letter = letter.to_lowercase().next().unwrap_or(letter);
    let accents = [('a', "àáâãäåā"), ('e', "èéêëē"), ('i', "ìíîïī"), ('o', "òóôõöøō"), ('u', "ùúûüū"), ('s', "çñß")];
    accents.iter().find(|(_, letters)| letters.contains(letter)).map_or(letter, |(plain, _)| *plain)
}

struct Kana {
    shape: MouthShape,
    /// A small kana replaces the vowel before it.
    is_small: bool,
}

fn kana(letter: char) -> Option<Kana> {
    if letter == '|' {
        return None;
    }
    KANA.iter().find_map(|&(shape, letters)| Some(Kana { shape, is_small: letters.find(letter)? > letters.find('|')? }))
}

/// The syllables of a text in any script, without the pause at its end.
fn syllables(text: &str) -> Vec<Syllable> {
    let text: String = text.chars().map(normalize).collect();
    let mut syllables: Vec<Syllable> = Vec::new();
    let mut rest = text.as_str();
    while let Some(letter) = rest.chars().next() {
        let ends_word = |letter: char| !letter.is_ascii_lowercase() && !"'’".contains(letter);
        let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
        rest = &rest[word.len().max(letter.len_utf8())..];
        match (letter, kana(letter), syllables.last_mut()) {
            _ if !word.is_empty() => spell(word, &mut syllables),
            (_, Some(Kana { shape, is_small: true }), Some(last)) if last.shape != Closed => last.shape = shape,
            (_, Some(Kana { shape, .. }), _) => {
                let onset = if LIP_KANA.contains(letter) {
                    Onset::Lips
                } else if "あいうえおを".contains(letter) {
                    Onset::None
                } else {
                    Onset::Consonant
                };
                syllables.push(Syllable { onset, shape, beats: 1.0 });
            }
            ('ー' | '〜' | '~', _, Some(last)) => last.beats += 1.0,
            ('ん' | 'っ', ..) => syllables.push(closure(1.0)),
            ('가'..='힣', ..) => {
                // Unicode orders syllables by first consonant, then by 21 vowels, then by 28 endings.
                let code = letter as usize - '가' as usize;
                let onset = match code / 588 {
                    6..=8 | 17 => Onset::Lips,
                    11 => Onset::None,
                    _ => Onset::Consonant,
                };
                syllables.push(Syllable { onset, shape: HANGUL[code / 28 % 21], beats: 1.3 });
                let ends_on_lips = matches!(code % 28, 10 | 14 | 16..=18 | 26);
                if ends_on_lips {
                    syllables.push(closure(0.5));
                }
            }
            ('、' | ',' | ';' | ':' | '—' | '\n', ..) => syllables.push(closure(1.6)),
            ('。' | '.' | '!' | '?' | '…' | '‥', _, last)
                if last.as_ref().is_none_or(|last| last.beats < 2.5 || last.shape != Closed) =>
            {
                syllables.push(closure(2.5))
            }
            ('ー' | 'ﾞ' | 'ﾟ', ..) => {}
            // A kanji is about two beats. The same one always flaps alike.
            _ if letter.is_alphanumeric() => {
                let mut rng = fastrand::Rng::with_seed(letter.into());
                let beats = if letter >= '\u{2e80}' || letter.is_numeric() { [1.0; 2] } else { [0.6, 0.0] };
                let flap = |beats: f64| Syllable {
                    onset: Onset::Consonant,
                    shape: rng.choice([A, A, A, O, O, E, I, U]).unwrap_or(A),
                    beats,
                };
                syllables.extend(beats.into_iter().filter(|beats| *beats > 0.0).map(flap));
            }
            _ => {}
        }
    }
    syllables.truncate(syllables.iter().rposition(|syllable| syllable.shape != Closed).map_or(0, |last| last + 1));
    syllables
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

/// Adds the syllables of a word in Latin letters, read as English.
fn spell(word: &str, syllables: &mut Vec<Syllable>) {
    let first = syllables.len();
    let mut rest = word;
    let mut onset = Onset::None;
    while let Some(letter) = rest.chars().next() {
        let is_silent = matches!(rest, "e" | "es" | "ed") && syllables.len() > first && onset != Onset::None;
        let is_glide = letter == 'y' && rest[1..].starts_with(['a', 'e', 'i', 'o', 'u']) && !rest.starts_with("you");
        match SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling)).filter(|_| !is_silent && !is_glide) {
            Some((spelling, shape)) => {
                let shape = exception(word, spelling, &rest[spelling.len()..]).unwrap_or(*shape);
                syllables.push(Syllable { onset: std::mem::replace(&mut onset, Onset::None), shape, beats: 1.5 });
                rest = &rest[spelling.len()..];
            }
            None => {
                let is_lips = "mbp".contains(letter) && !rest.starts_with("ph");
                onset = if is_lips || onset == Onset::Lips { Onset::Lips } else { Onset::Consonant };
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    if onset == Onset::Lips {
        syllables.push(closure(0.5));
    }
}

/// The cues that say a text within `seconds`.
pub(super) fn speak(text: &str, seconds: f64) -> Speech {
    let syllables = syllables(text);
    let beat_seconds = (0.9 * seconds / syllables.iter().map(|syllable| syllable.beats).sum::<f64>()).min(BEAT);
    let mut cues = Vec::new();
    let mut elapsed_beats = 0.0;
    let mut add_cue = |elapsed_beats: f64, shape: MouthShape, amount: u8| {
        cues.push(MouthCue::new((elapsed_beats * beat_seconds * 1000.0).round() as u32, shape, amount))
    };
    for (index, Syllable { onset, shape, beats }) in syllables.into_iter().enumerate() {
        if onset != Onset::None {
            add_cue(elapsed_beats, if onset == Onset::Lips { Closed } else { shape }, CONSONANT_AMOUNT);
        }
        let vowel_start =
            if onset == Onset::None { elapsed_beats } else { elapsed_beats + CONSONANT_SHARE * beats.min(1.3) };
        add_cue(vowel_start, shape, VOWEL_AMOUNTS[index % VOWEL_AMOUNTS.len()]);
        elapsed_beats += beats;
    }
    add_cue(elapsed_beats, Closed, 0);
    if elapsed_beats > 0.0 { Speech::tidy(cues) } else { Speech::default() }
}
