//! The things that lie on a cut's lanes. Each kind is one module that implements [`Clip`], one line of the list below,
//! and the field of [`super::Cut`] that it is saved in.
//!
//! Selecting, moving, trimming, copying, splitting, joining, retiming, checking files and drawing a plain block work on
//! `dyn Clip`, and need nothing more for a new kind.

mod action;
mod clip;
mod effect;
mod event;
mod hold;
mod kinds;
mod line;
mod list;
mod marker;
mod motion;
mod overlay;
mod pin;
mod ramp;
mod sound;
mod walk;

pub use self::action::{Action, ActionKind, BodyPart, Handedness, Reaction};
pub use self::clip::{Clip, ClipBase, ClipInfo, Trim};
pub use self::effect::EffectCue;
pub use self::event::Event;
pub use self::hold::PoseHold;
pub use self::line::{Choice, Destination, DialogueStyle, Line, Subtitles, Translations, translated};
pub use self::list::ClipList;
pub use self::marker::Marker;
pub use self::motion::{Ending, Mask, MotionClip, MotionLayer, MotionSource};
pub use self::overlay::Overlay;
pub use self::pin::{Limb, Pin, PinWeights, PinWeightsTracks};
pub use self::ramp::SpeedRamp;
pub use self::sound::SoundClip;
pub use self::walk::{Gait, Walk, WalkGoal};

// The timeline shows their lanes in this order.
kinds::clip_kinds! {
    Motion => MotionClip,
    Walk => Walk,
    Action => Action,
    Pin => Pin,
    Effect => EffectCue,
    Ramp => SpeedRamp,
    Hold => PoseHold,
    Sound => SoundClip,
    Overlay => Overlay,
    Event => Event,
    Marker => Marker,
    Line => Line,
}
