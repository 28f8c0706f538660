//! What a bone's name says about it, in the schemes of the common rigs.

use crate::model::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoneKind {
    /// A control, a target or a tip, which no body part follows.
    Helper,
    /// Shares a limb's twist, between two of its real bones.
    Twist,
    Hips,
    Neck,
    Head,
    Eye,
    Jaw,
    /// An upper arm or a thigh.
    Upper,
    /// A forearm or a shin.
    Lower,
    Hand,
    Wrist,
    Foot,
    Toes,
    /// From the thumb, which is zero.
    Finger(usize),
    Palm,
}

/// The first row with a word in the name wins. Spaces mark the ends of words.
const WORDS: &[(BoneKind, &[&str])] = &[
    (
        BoneKind::Helper,
        &[
            " ik ",
            "ｉｋ",
            " fk ",
            " ctrl",
            " control",
            " pole",
            " target",
            " end ",
            " nub ",
            " tip ",
            " mch ",
            " org ",
            "slot",
            " socket",
            "足先 ",
            "指先",
            "ダミー",
        ],
    ),
    (BoneKind::Twist, &[" twist", " roll ", " bend helper", "捩"]),
    (BoneKind::Finger(0), &[" thumb", "親指", " finger 0"]),
    (BoneKind::Palm, &[" metacarpal", " palm", " carpal", " in hand "]),
    (BoneKind::Finger(1), &[" index", " pointer", "人指", "人差", " finger 1"]),
    (BoneKind::Finger(2), &[" middle", " mid ", "中指", " finger 2"]),
    (BoneKind::Finger(3), &[" ring ", "薬指", " finger 3"]),
    (BoneKind::Finger(4), &[" little", " pinky", " pinkie", "小指", " finger 4"]),
    (BoneKind::Toes, &[" toe", " ball ", "つま先", "足先ex"]),
    (BoneKind::Foot, &[" foot ", " ankle ", "足首"]),
    (BoneKind::Hand, &[" hand "]),
    (BoneKind::Wrist, &[" wrist ", "手首"]),
    (
        BoneKind::Lower,
        &[
            " forearm",
            " fore arm",
            " lowerarm",
            " lower arm",
            " low arm",
            " elbow",
            " lowerleg",
            " lower leg",
            " low leg",
            " shin",
            " calf",
            " knee",
            "ひじ",
            "肘",
            "ひざ",
            "膝",
        ],
    ),
    (
        BoneKind::Upper,
        &[" upperarm", " upper arm", " up arm", " shldr", " upperleg", " upper leg", " up leg", " upleg", " thigh"],
    ),
    (BoneKind::Eye, &[" eye ", "目 "]),
    (BoneKind::Jaw, &[" jaw ", "あご", "顎"]),
    (BoneKind::Head, &[" head ", "頭 "]),
    (BoneKind::Neck, &[" neck ", "首"]),
    (BoneKind::Hips, &[" hips ", " hip ", " pelvis ", " 腰 "]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ParsedName {
    pub(super) kind: Option<BoneKind>,
    pub(super) side: Option<Side>,
}

pub(super) fn read(name: &str) -> ParsedName {
    // What stands before a colon or a bar is the rig's name.
    let words = crate::base::words::spaced(name.rsplit([':', '|']).next().unwrap_or(name));
    let has = |any: &[&str]| any.iter().any(|word| words.contains(word));
    let sides = [(Side::Left, [" l ", " left", "左"]), (Side::Right, [" r ", " right", "右"])];
    ParsedName {
        kind: WORDS.iter().find(|(_, any)| has(any)).map(|(kind, _)| *kind),
        side: sides.iter().find(|(_, any)| has(any)).map(|(side, _)| *side),
    }
}
