//! Tells what a material is from its name.

use super::Role;
use crate::model::Model;

/// The first row with a word in the name wins, so "FaceBrow" is a brow, "EyeMask" is cloth and "HairBack" is hair.
///
/// A word with a space before it must start a word of the name, and one with a space after it must end one.
const WORDS: &[(Role, &[&str])] = &[
    (
        Role::Cloth,
        &[
            "cloth",
            "glasses",
            "patch",
            " mask ",
            "ribbon",
            " tie ",
            " lace ",
            " wear ",
            " pin ",
            "hairpin",
            " band ",
            "hairband",
            "accessor",
            "suit",
            "眼鏡",
            "メガネ",
            "めがね",
            "眼帯",
            "髪飾",
            "髪留",
            "リボン",
            "服",
        ],
    ),
    (Role::Brow, &["brow ", "brows", " mayu", "眉", "まゆ", "マユ"]),
    (
        Role::Hair,
        &[
            " hair",
            "hair ",
            " bangs",
            " fringe",
            "ponytail",
            "twintail",
            " ahoge",
            " kami ",
            "髪",
            "アホ毛",
            "ヘア",
            "もみあげ",
        ],
    ),
    (
        Role::Eye,
        &[
            " eye",
            " iris",
            " pupil",
            " lash",
            " sclera",
            " cornea",
            " highlight",
            " hitomi",
            "目",
            "瞳",
            "眼",
            "まつげ",
            "まつ毛",
            "睫",
            "ハイライト",
        ],
    ),
    (Role::Mouth, &["mouth", "teeth", "tooth", "tongue", "口", "歯", "舌"]),
    (Role::Face, &[" face", " head ", " kao ", " cheek", " blush", "顔", "頭", "頬", "かお", "フェイス"]),
    (
        Role::Skin,
        &[
            " skin ",
            " body",
            " hand ",
            " hands ",
            " arm ",
            " arms ",
            " leg ",
            " legs ",
            " neck ",
            " hada ",
            "肌",
            "体",
            "はだ",
            "ボディ",
        ],
    ),
];

/// Guesses a material's role from English, Japanese and VRoid's names. Anything else is cloth.
pub fn guess_role(material_name: &str) -> Role {
    let name = crate::base::words::spaced(material_name);
    WORDS.iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).map_or(Role::Cloth, |(role, _)| *role)
}

/// What a project calls one of a model's materials: its name, with its number if that alone would not tell it.
pub fn material_key(model: &Model, index: usize) -> String {
    let name = &model.materials[index].name;
    let is_ambiguous = name.is_empty() || model.materials[..index].iter().any(|earlier| earlier.name == *name);
    if is_ambiguous { format!("{name}#{index}") } else { name.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_each_convention_are_told_apart() {
        let cases: [(Role, &[&str]); 7] = [
            (Role::Face, &["Face", "N00_000_00_Face_00_SKIN (Instance)", "顔", "顔肌", "head.001"]),
            (Role::Brow, &["Eyebrows", "N00_000_00_FaceBrow_00_FACE", "眉毛", "まゆ", "EYEBROW_L"]),
            (
                Role::Eye,
                &[
                    "EyeIris",
                    "Highlights",
                    "F00_000_00_FaceEyeline_00_FACE",
                    "N00_000_00_EyeWhite_00_EYE",
                    "白目",
                    "まつげ",
                    "左瞳",
                ],
            ),
            (Role::Mouth, &["Mouth", "N00_000_00_FaceMouth_00_FACE", "口内", "歯"]),
            (Role::Hair, &["HairBack", "N00_000_Hair_00_HAIR_01", "前髪", "Hair_Highlight", "BrownHair", "backhair"]),
            (Role::Skin, &["Body", "N00_000_00_Body_00_SKIN", "肌", "素体", "skin"]),
            (
                Role::Cloth,
                &[
                    "NeckTie",
                    "N00_001_01_Tops_01_CLOTH",
                    "Eyeglasses",
                    "髪飾り",
                    "Brown",
                    "Armor",
                    "Surface",
                    "Chairs",
                    "Flash",
                    "SkinnyJeans",
                    "",
                ],
            ),
        ];
        for (role, names) in cases {
            for name in names.iter() {
                assert_eq!(guess_role(name), role, "{name}");
            }
        }
    }
}
