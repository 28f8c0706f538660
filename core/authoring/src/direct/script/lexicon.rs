//! The words, in English and Japanese, that the director acts on.

use std::ops::Range;

use koma_core::base::ruby;
use koma_core::base::words::{folded, is_wide};
use koma_core::document::{AssetPath, Set};

const ENDINGS: [&str; 7] = ["", "s", "es", "d", "ed", "ing", "ly"];
/// The words that deny the next. `t` is what is left of "n't".
const DENIALS: &str = "not t cannot never no nor without stops stopped refuses refused";
/// What may stand between a denial and its word.
const FILLERS: &str = "a an any at all be even feel longer look quite really seem so to too very yet";
const DENYING_ENDINGS: [&str; 5] = ["ない", "なかっ", "なく", "ません", "ずに"];
/// The most kana between a stem and its denial, as in 笑っていない.
const LONGEST_INFLECTION: usize = 3;

/// A text made ready to look for words in.
pub(super) struct SearchText(String);

impl SearchText {
    pub(super) fn of(text: &str) -> Self {
        let plain =
            folded(&ruby::plain(text)).replace(|letter: char| letter.is_ascii_punctuation() || letter == '’', " ");
        // Japanese has no spaces to set a name in Latin letters apart: Renが笑う.
        let letters: Vec<char> = plain.chars().collect();
        let runs = letters.chunk_by(|a, b| is_wide(*a) == is_wide(*b));
        Self(format!(" {} ", folded(&runs.map(String::from_iter).collect::<Vec<_>>().join(" "))))
    }

    /// Each place, in bytes, where a word stands. One in Latin letters must be whole, but for its ending.
    fn places(&self, word: &str) -> Vec<Range<usize>> {
        let forms = if word.contains(is_wide) {
            vec![word.to_owned()]
        } else {
            ENDINGS.map(|ending| format!(" {}{ending} ", word.replace('_', " "))).into()
        };
        forms.iter().flat_map(|form| self.0.match_indices(form)).map(|(at, found)| at..at + found.len()).collect()
    }

    /// Whether the word at a place is said not to hold: "does not nod", "without a smile", 「笑わずに」.
    fn denies(&self, place: &Range<usize>) -> bool {
        let is_among = |words: &str, word: &str| words.split(' ').any(|listed| listed == word);
        let before = self.0[..place.start].split_whitespace().rfind(|word| !is_among(FILLERS, word));
        let ending = self.0[place.end..].split(|letter| !('ぁ'..='ゖ').contains(&letter)).next().unwrap_or_default();
        let mut tails = ending.char_indices().take(LONGEST_INFLECTION + 1).map(|(at, _)| &ending[at..]);
        before.is_some_and(|word| is_among(DENIALS, word))
            // 恥ずかしい has a ず that denies nothing.
            || tails.any(|tail| tail == "ず" || DENYING_ENDINGS.iter().any(|denial| tail.starts_with(denial)))
    }

    /// Where a name stands, in bytes. Unlike a word it has no endings: "Ren" is not in "rend".
    pub(super) fn name(&self, name: &str) -> Option<Range<usize>> {
        let name = Self::of(name).0;
        let sought = if name.contains(is_wide) { name.trim() } else { &name };
        let start = self.0.find(sought).filter(|_| !name.trim().is_empty())?;
        Some(start..start + sought.trim_end().len())
    }

    pub(super) fn between(&self, from: usize, to: usize) -> &str {
        self.0.get(from..to).unwrap_or_default().trim()
    }

    /// Whether the text has any of some words, which are set apart by spaces.
    pub(super) fn has(&self, words: &str) -> bool {
        self.meaning(&[((), words)]).is_some()
    }

    /// The first meaning in a table that the text has a word for, and does not deny.
    fn meaning<T: Copy>(&self, table: &[(T, &str)]) -> Option<T> {
        // 笑顔ではない denies the 笑 in it too.
        let mut denied: Vec<Range<usize>> = Vec::new();
        for (meaning, words) in table {
            for place in words.split(' ').flat_map(|word| self.places(word)) {
                if self.denies(&place) {
                    denied.push(place);
                } else if !denied.iter().any(|denial| denial.start <= place.start && place.end <= denial.end) {
                    return Some(*meaning);
                }
            }
        }
        None
    }

    pub(super) fn emotion(&self) -> Option<&'static str> {
        self.meaning(EMOTIONS)
    }

    pub(super) fn motion(&self) -> Option<&'static str> {
        self.meaning(MOTIONS)
    }

    pub(super) fn stage_move(&self) -> Option<StageMove> {
        self.meaning(&[
            (StageMove::Exit, "exit exeunt leave walks_off runs_off storms_off walks_away runs_away goes_out 退場 去る 去って 出ていく 出て行く 帰る"),
            (StageMove::Enter, "enter arrive comes_in walks_in runs_in rushes_in runs_up appear 登場 入ってく 入って来 やってく やって来 現れ 駆けてく 走ってく 来る"),
        ])
    }
}

/// An actor's coming on or going off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StageMove {
    Enter,
    Exit,
}

/// Each expression and its words. Those whose words hold another's come first: 苦笑 has 笑 in it.
const EMOTIONS: &[(&str, &str)] = &[
    ("rage", "rage raging furious enraged shout yell scream 激怒 怒鳴 どなる 叫"),
    (
        "troubled",
        "troubled worried worry confused puzzled nervous uneasy sigh hesitant doubtful tired frown 困 心配 不安 苦笑 ため息 悩 焦 汗 呆れ あきれ",
    ),
    ("smug", "smug proud smirk teasing sly confident ドヤ どや 得意 にやり ニヤ"),
    (
        "smile",
        "smile smiling happy happily glad cheerful warm gentle gently pleased relieved excited joy relaxed grin bright 微笑 ほほえ 笑顔 喜 嬉 うれし 楽 にこ 優し 安心 あまあま",
    ),
    ("laugh", "laugh laughter giggle giggling chuckle chuckling 笑"),
    ("angry", "angry angrily anger mad annoyed cross irritated glare stern 怒 ムッ むっ 不機嫌 イラ 睨 ツンツン"),
    ("crying", "cry cries tearful tears sob sobbing weep 泣 涙 なみだめ"),
    ("sad", "sad sorrow unhappy gloomy disappointed dejected 悲 哀 寂 しょんぼり 落ち込 うつむ 俯"),
    ("surprised", "surprise shocked astonished amazed gasp startled 驚 びっくり ビックリ"),
    ("afraid", "afraid scared frightened terrified fear fearful panic trembling 恐 怖 怯 おびえ"),
    ("embarrassed", "embarrassed shy blush flustered ashamed sheepish 照 恥 赤面"),
    ("disgusted", "disgust revolted 嫌 うんざり ドン引き"),
    ("neutral", "neutral normal calm flat deadpan 通常 普通 ノーマル 無表情 真顔 冷静"),
];

const MOTIONS: &[(&str, &str)] = &[
    (
        "shake-head",
        "shakes_head shake_head shakes_her_head shakes_his_head shakes_their_head shaking_her_head shaking_his_head 首を振 首を横",
    ),
    ("nod", "nod nodding nodded うなず うなづ 頷"),
    ("bow", "bow お辞儀 おじぎ 頭を下げ 一礼"),
    ("wave", "wave waving 手を振 手をふ"),
    ("point", "point 指さ 指差 指を"),
    ("shrug", "shrug shrugging shrugged 肩をすくめ"),
    ("cheer", "cheer 万歳 バンザイ ガッツポーズ 歓声"),
    ("startled", "startled jump flinch 飛び上が ビクッ"),
    ("arms-crossed", "arms_crossed crosses_her_arms crosses_his_arms folds_her_arms folds_his_arms 腕を組 腕組"),
    ("think", "think ponder thoughtful 考え"),
];

pub(super) const THOUGHT: &str = "thought v_o vo voice_over voiceover inner monologue 心の声 モノローグ 内心";
pub(super) const OFFSTAGE: &str = "o_s os o_c off offscreen offstage phone 声のみ 電話 オフ";
/// Manners that are understood, and change nothing.
pub(super) const PLAIN: &str = "cont continued continuing quiet soft whisper beat pause 小声 静か ささやき ヒソヒソ";
pub(super) const PAUSE: &str = "pause beat silence 沈黙";
pub(super) const EVERYONE: &str = "everyone everybody they all both みんな 一同 全員 二人 三人";
pub(super) const HURRY: &str = "run running rush dash 走 駆";

/// The seconds that a direction gives, as in "Pause, 2 seconds" or 間 1.5秒. A slip of the pen gives no endless cut.
pub(super) fn seconds_in(text: &str) -> Option<f64> {
    let text = folded(text);
    let from = &text[text.find(|letter: char| letter.is_ascii_digit())?..];
    let (number, unit) = from.split_at(from.find(|letter: char| !letter.is_ascii_digit() && letter != '.')?);
    number.parse().ok().filter(|seconds| unit.trim_start().starts_with(['s', '秒']) && (0.1..=60.0).contains(seconds))
}

/// What a line's own words give away, when the script gives no manner.
pub(super) fn implied(text: &str) -> (Option<&'static str>, Option<&'static str>) {
    let words = SearchText::of(text);
    let plain = folded(text);
    let opens_with = |starts: &str| starts.split(' ').any(|word| words.places(word).iter().any(|at| at.start <= 1));
    let emotion = (plain.contains("!?") || plain.contains("?!")).then_some("surprised").or_else(|| {
        words.meaning(&[
            ("laugh", "haha hahaha ha_ha hehe あはは ふふ ははは"),
            ("troubled", "sorry oh_no ごめん すみません どうしよう"),
            ("smile", "thank hello good_morning welcome wonderful ありがと おはよう こんにちは よかった やった"),
        ])
    });
    let motions = [
        ("wave", "hello hi good_morning goodbye bye おはよう こんにちは おーい さようなら またね"),
        ("nod", "yes yeah all_right okay of_course うん はい わかった もちろん"),
        ("shake-head", "no nope いいえ ううん ちがう 違う"),
    ];
    (emotion, motions.into_iter().find(|(_, starts)| opens_with(starts)).map(|(motion, _)| motion))
}

/// How strongly an emotion is felt, from zero to three.
pub(super) fn intensity(emotion: &str) -> f32 {
    match emotion {
        "" | "neutral" => 0.0,
        "smile" | "smug" | "troubled" => 0.8,
        "laugh" | "disgusted" => 1.4,
        "rage" | "crying" => 3.0,
        _ => 2.0,
    }
}

/// What is left on a face after an emotion's line.
pub(super) fn aftermath(emotion: &str) -> (&str, f32) {
    match emotion {
        "laugh" => ("smile", 1.0),
        "rage" => ("angry", 1.0),
        "crying" => ("sad", 1.0),
        "surprised" | "afraid" => ("troubled", 0.5),
        other => (other, 0.7),
    }
}

/// The face of someone who hears an emotion.
pub(super) fn reaction(emotion: &str) -> &'static str {
    match emotion {
        "rage" | "surprised" => "surprised",
        "crying" | "sad" => "sad",
        "laugh" | "embarrassed" | "smile" => "smile",
        _ => "troubled",
    }
}

/// The built-in set, at the time of day, that a heading suggests.
pub(super) fn set_for(heading: &str, chosen: Option<&Set>) -> Set {
    let words = SearchText::of(heading);
    let places = [
        ("tavern", "int tavern inn bar pub cafe room kitchen 酒場 宿 店 食堂 部屋 室"),
        ("hilltop", "hill hilltop field meadow mountain forest 丘 草原 山 森 野原"),
    ];
    let times = [("Dusk", "dusk evening sunset dawn twilight 夕 黄昏 明け方"), ("Night", "night midnight 夜 晩")];
    let time = words.meaning(&times);
    if let Some(chosen) = chosen {
        return time.map_or_else(|| chosen.clone(), |time| chosen.at(time));
    }
    let mut set = Set::default();
    set.set_model(Some(AssetPath::Builtin(words.meaning(&places).unwrap_or("town").into())));
    set.at(time.unwrap_or("Noon"))
}
