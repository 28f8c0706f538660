//! What a prop is good for, going by its names and its size.

use glam::Vec3;
use koma_core::base::words::spaced;
use koma_core::document::{ActionKind, Actor, Project};

const DRINKS: &[&str] = &[
    "mug",
    "cup",
    "teacup",
    "glass",
    "bottle",
    "tankard",
    "goblet",
    "flask",
    "potion",
    "can",
    "drink",
    "tea",
    "coffee",
    "beer",
    "ale",
    "wine",
    "ジョッキ",
    "マグ",
    "カップ",
    "コップ",
    "グラス",
    "瓶",
    "茶",
    "酒",
];
const FOODS: &[&str] = &[
    "apple",
    "bread",
    "loaf",
    "cake",
    "fruit",
    "food",
    "meat",
    "sandwich",
    "burger",
    "cookie",
    "りんご",
    "リンゴ",
    "パン",
    "ケーキ",
    "おにぎり",
    "肉",
];
const READING: &[&str] =
    &["book", "letter", "map", "scroll", "paper", "newspaper", "note", "phone", "本", "手紙", "地図", "巻物", "新聞"];
const WEAPONS: &[&str] = &[
    "sword",
    "katana",
    "blade",
    "knife",
    "dagger",
    "axe",
    "spear",
    "staff",
    "club",
    "剣",
    "刀",
    "ナイフ",
    "斧",
    "槍",
    "杖",
];
const LIGHTS: &[&str] = &["lantern", "lamp", "torch", "candle", "ランタン", "ランプ"];
const DOORS: &[&str] = &["door", "gate", "ドア", "扉", "戸"];

/// A prop as the offers of actions see it.
pub(super) struct PropUses {
    /// Its own name, its character's and its file's, each [`spaced`].
    names: String,
    /// The sides of its box in metres, from the shortest to the longest.
    sides: [f32; 3],
}

impl PropUses {
    /// `size` is that of its box, in metres.
    pub(super) fn new(project: &Project, prop: &Actor, size: Vec3) -> Self {
        let character = prop.character.and_then(|id| project.character(id));
        let file = character.and_then(|character| character.model.as_ref()).map(|path| path.short_name());
        let names = [Some(prop.name.clone()), character.map(|character| character.name.clone()), file];
        let mut sides = size.to_array();
        sides.sort_by(f32::total_cmp);
        Self { names: names.iter().flatten().map(|name| spaced(name)).collect(), sides }
    }

    fn is_called(&self, words: &[&str]) -> bool {
        // Japanese has no spaces between its words.
        words
            .iter()
            .any(|word| self.names.contains(&if word.is_ascii() { format!(" {word} ") } else { (*word).into() }))
    }

    /// Whether it fits in one hand and on a table.
    pub(super) fn is_small(&self) -> bool {
        self.sides[1] < 0.3 && self.sides[2] < 0.5
    }

    /// Whether it is long and thin, like a sword or a staff.
    fn is_long(&self) -> bool {
        self.sides[1] < 0.35 && self.sides[0] < 0.25 && (0.5..2.2).contains(&self.sides[2])
    }

    pub(super) fn is_handheld(&self) -> bool {
        self.is_small() || self.is_long() || self.is_called(WEAPONS)
    }

    pub(super) fn is_portable(&self) -> bool {
        self.is_handheld() || (self.sides[1] < 0.75 && self.sides[2] < 1.1)
    }

    pub(super) fn is_a_weapon(&self) -> bool {
        self.is_called(WEAPONS) || self.is_long()
    }

    pub(super) fn is_a_door(&self) -> bool {
        self.is_called(DOORS) && !self.is_small()
    }

    /// Which of drinking, eating and reading it is for. A small thing with a name that tells nothing may be for any.
    pub(super) fn uses(&self) -> Vec<ActionKind> {
        let uses = [(ActionKind::Drink, DRINKS), (ActionKind::Eat, FOODS), (ActionKind::Read, READING)];
        let known = [DRINKS, FOODS, READING, WEAPONS, LIGHTS].iter().any(|words| self.is_called(words));
        let fits = |words: &[&str]| if known { self.is_called(words) && self.is_portable() } else { self.is_small() };
        uses.into_iter().filter(|(_, words)| fits(words)).map(|(kind, _)| kind).collect()
    }
}
