//! The expressions that every project has.

use std::sync::LazyLock;

use super::Channel::*;
use super::{Channel, FaceExpression, Id};

/// A channel, with its weights on the left and on the right.
type Sided = (Channel, [f32; 2]);

const fn sides(channel: Channel, left: f32, right: f32) -> Sided {
    (channel, [left, right])
}

const fn both(channel: Channel, weight: f32) -> Sided {
    sides(channel, weight, weight)
}

/// The expressions that every project has. Neutral comes first.
pub static BASE_EXPRESSIONS: LazyLock<[FaceExpression; 13]> = LazyLock::new(|| {
    let expression = |name: &str, channels: &[Sided]| FaceExpression {
        id: Id::from_bits(0),
        name: name.into(),
        channels: channels.iter().copied().collect(),
        ..FaceExpression::default()
    };
    [
        expression("Neutral", &[]),
        expression("Smile", &[both(BrowsUp, 0.3), both(EyesNarrow, 0.45), both(MouthSmile, 1.0), both(E, 0.2)]),
        expression(
            "Laugh",
            &[both(BrowsUp, 0.5), both(EyesSmile, 1.0), both(MouthSmile, 1.0), both(MouthWide, 0.3), both(A, 0.85)],
        ),
        expression("Angry", &[both(BrowsAngry, 1.0), both(EyesAngry, 1.0), both(MouthFrown, 0.9), both(Anger, 0.55)]),
        expression(
            "Rage",
            &[
                both(BrowsAngry, 1.0),
                both(EyesAngry, 1.0),
                both(PupilsSmall, 0.9),
                both(MouthFrown, 0.9),
                both(MouthWide, 0.6),
                both(A, 0.9),
                both(Anger, 1.0),
            ],
        ),
        expression(
            "Sad",
            &[
                both(BrowsSad, 1.0),
                both(EyesSad, 1.0),
                both(EyesClosed, 0.15),
                both(LookDown, 0.7),
                both(MouthFrown, 0.65),
                both(MouthSmall, 0.15),
            ],
        ),
        expression(
            "Crying",
            &[
                both(BrowsSad, 1.0),
                both(EyesSad, 0.8),
                both(EyesClosed, 0.9),
                both(MouthFrown, 1.0),
                both(MouthWide, 0.3),
                both(A, 0.55),
                both(Tears, 1.0),
                both(Blush, 0.25),
            ],
        ),
        expression("Surprised", &[both(BrowsUp, 1.0), both(EyesWide, 1.0), both(PupilsSmall, 0.6), both(O, 0.9)]),
        expression(
            "Afraid",
            &[
                both(BrowsSad, 1.0),
                both(BrowsUp, 0.5),
                both(EyesWide, 0.9),
                both(PupilsSmall, 1.0),
                both(MouthFrown, 0.9),
                both(MouthWide, 0.4),
                both(A, 0.3),
                both(Gloom, 1.0),
            ],
        ),
        expression(
            "Troubled",
            &[
                sides(BrowsSad, 1.0, 0.7),
                sides(BrowsUp, 0.4, 0.0),
                both(EyesSad, 0.4),
                both(LookRight, 0.6),
                both(LookUp, 0.3),
                sides(MouthFrown, 0.2, 0.9),
                both(Sweat, 1.0),
            ],
        ),
        expression(
            "Embarrassed",
            &[
                both(BrowsSad, 0.7),
                both(EyesSad, 0.3),
                both(LookLeft, 0.9),
                both(LookDown, 0.3),
                both(MouthSmall, 0.6),
                both(MouthFrown, 0.3),
                both(Blush, 1.0),
            ],
        ),
        expression(
            "Smug",
            &[
                sides(BrowsUp, 0.9, 0.0),
                sides(BrowsAngry, 0.2, 0.6),
                both(EyesClosed, 0.35),
                both(EyesNarrow, 0.5),
                sides(MouthSmile, 1.0, 0.1),
                sides(I, 0.6, 0.0),
            ],
        ),
        expression(
            "Disgusted",
            &[
                sides(BrowsAngry, 0.5, 1.0),
                sides(BrowsSad, 0.6, 0.0),
                sides(EyesClosed, 0.25, 0.4),
                both(EyesNarrow, 1.0),
                both(EyesDull, 1.0),
                both(MouthFrown, 1.0),
                sides(I, 0.3, 1.0),
                both(Gloom, 0.5),
            ],
        ),
    ]
});

/// The nearest track of Koma's to one of VRM 1.0's expressions.
pub(crate) fn nearest_to_vrm(name: &str) -> Option<&'static str> {
    Some(match name {
        "happy" => "laugh",
        "relaxed" => "smile",
        "aa" => "channel:A",
        "ih" => "channel:I",
        "ou" => "channel:U",
        "ee" => "channel:E",
        "oh" => "channel:O",
        "blink" => "channel:EyesClosed",
        "blinkLeft" => "channel:EyesClosed/left",
        "blinkRight" => "channel:EyesClosed/right",
        "lookUp" => "channel:LookUp",
        "lookDown" => "channel:LookDown",
        "lookLeft" => "channel:LookLeft",
        "lookRight" => "channel:LookRight",
        _ => return None,
    })
}
