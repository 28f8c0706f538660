//! What a bone's name says about it, in the schemes of the common rigs.

use crate::model::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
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
const WORDS: &[(Kind, &[&str])] = &[
    (
        Kind::Helper,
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
    (Kind::Twist, &[" twist", " roll ", " bend helper", "捩"]),
    (Kind::Finger(0), &[" thumb", "親指", " finger 0"]),
    (Kind::Palm, &[" metacarpal", " palm", " carpal", " in hand "]),
    (Kind::Finger(1), &[" index", " pointer", "人指", "人差", " finger 1"]),
    (Kind::Finger(2), &[" middle", " mid ", "中指", " finger 2"]),
    (Kind::Finger(3), &[" ring ", "薬指", " finger 3"]),
    (Kind::Finger(4), &[" little", " pinky", " pinkie", "小指", " finger 4"]),
    (Kind::Toes, &[" toe", " ball ", "つま先", "足先ex"]),
    (Kind::Foot, &[" foot ", " ankle ", "足首"]),
    (Kind::Hand, &[" hand "]),
    (Kind::Wrist, &[" wrist ", "手首"]),
    (
        Kind::Lower,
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
        Kind::Upper,
        &[" upperarm", " upper arm", " up arm", " shldr", " upperleg", " upper leg", " up leg", " upleg", " thigh"],
    ),
    (Kind::Eye, &[" eye ", "目 "]),
    (Kind::Jaw, &[" jaw ", "あご", "顎"]),
    (Kind::Head, &[" head ", "頭 "]),
    (Kind::Neck, &[" neck ", "首"]),
    (Kind::Hips, &[" hips ", " hip ", " pelvis ", " 腰 "]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    pub(super) kind: Option<Kind>,
    pub(super) side: Option<Side>,
}

pub(super) fn read(name: &str) -> Reading {
    // What stands before a colon or a bar is the rig's name.
    let words = crate::base::words::spaced(name.rsplit([':', '|']).next().unwrap_or(name));
    let has = |any: &[&str]| any.iter().any(|word| words.contains(word));
    let sides = [(Side::Left, [" l ", " left", "左"]), (Side::Right, [" r ", " right", "右"])];
    Reading {
        kind: WORDS.iter().find(|(_, any)| has(any)).map(|(kind, _)| *kind),
        side: sides.iter().find(|(_, any)| has(any)).map(|(side, _)| *side),
    }
}
