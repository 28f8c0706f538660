//! What a sheet's columns may be headed.

use crate::words::folded;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Id,
    Scene,
    Speaker,
    Text,
    Emotion,
    Voice,
    Direction,
    /// `answer` for a row that is one of a line's choices.
    Kind,
    /// By language code.
    Translation(String),
    Other,
}

/// In lower case, and without spaces or underscores.
const HEADINGS: [(Column, &str); 8] = [
    (Column::Id, "id lineid key label 台詞id セリフid ボイスid 識別子"),
    (Column::Scene, "scene heading シーン シーン名 場面 柱"),
    (
        Column::Speaker,
        "speaker name character who actor role 話者 話者名 名前 キャラ キャラ名 キャラクター キャラクター名 人物 役 役名 発言者",
    ),
    (Column::Text, "text dialogue dialog speech message line lines 台詞 セリフ せりふ テキスト 本文 内容"),
    (Column::Emotion, "emotion expression face mood manner 感情 表情"),
    (Column::Voice, "voice voicefile audio sound file filename ボイス 音声 音声ファイル ボイスファイル ファイル名"),
    (Column::Direction, "direction directions stagedirection action ト書き ト書 演出"),
    (Column::Kind, "kind"),
];

const LANGUAGES: [(&str, &str); 10] = [
    ("en", "english 英語"),
    ("ja", "japanese jp 日本語"),
    ("zh", "chinese 中国語"),
    ("ko", "korean 韓国語"),
    ("fr", "french フランス語"),
    ("de", "german ドイツ語"),
    ("es", "spanish スペイン語"),
    ("it", "italian イタリア語"),
    ("pt", "portuguese ポルトガル語"),
    ("ru", "russian ロシア語"),
];

impl Column {
    /// With how far down its column's list of names the heading stands.
    fn headed(heading: &str) -> (Self, usize) {
        let plain = folded(heading).replace([' ', '_'], "");
        let known = HEADINGS
            .iter()
            .find_map(|(column, names)| Some((column.clone(), names.split(' ').position(|own| own == plain)?)));
        let language = |name: &str| {
            let found = LANGUAGES.iter().find(|(code, names)| *code == name || names.split(' ').any(|own| own == name));
            found.map(|(code, _)| code.to_string())
        };
        // Any code may follow a text column's name: `text:pt-BR`, `台詞（英語）`.
        let qualified = || {
            let (stem, code) = heading.trim().split_once([':', '：', '(', '（', '_'])?;
            let code = code.trim().trim_end_matches([')', '）']);
            let is_text = Self::headed(stem).0 == Self::Text && !code.is_empty();
            language(&folded(code)).or_else(|| heading.contains([':', '：']).then(|| code.into())).filter(|_| is_text)
        };
        known.unwrap_or_else(|| (language(&plain).or_else(qualified).map_or(Self::Other, Self::Translation), 0))
    }
}

/// The columns that a row heads, if it is a header: one that names a text or an id, and something else.
pub(super) fn header(cells: &[String]) -> Option<Vec<Column>> {
    let headed: Vec<(Column, usize)> = cells.iter().map(|cell| Column::headed(cell)).collect();
    // Of "line" and "text", the second is the text.
    let is_best = |index: usize| {
        headed.iter().enumerate().all(|(at, own)| own.0 != headed[index].0 || (headed[index].1, index) <= (own.1, at))
    };
    let mut columns: Vec<Column> =
        (0..headed.len()).map(|index| if is_best(index) { headed[index].0.clone() } else { Column::Other }).collect();
    if columns.contains(&Column::Speaker) && !columns.contains(&Column::Text) && !columns.contains(&Column::Id) {
        *columns.iter_mut().find(|own| matches!(own, Column::Translation(_)))? = Column::Text;
    }
    let has_key = columns.contains(&Column::Text) || columns.contains(&Column::Id);
    (has_key && columns.iter().filter(|own| **own != Column::Other).count() > 1).then_some(columns)
}
