//! A motion on the timeline, with the ways that it can start, run and end.

use serde::{Deserialize, Serialize};

use super::{Clip, ClipInfo, ClipList, Trim};
use crate::base::time::Ticks;
use crate::document::field::fields;
use crate::document::value::choice;
use crate::document::{Actor, Fields, Id, Lane, Motion, Unit, Value};

choice! {
    /// The bones that a clip moves. Each is a layer, which lies over those before it.
    pub enum Mask {
        Body "mask-body",
        UpperBody "mask-upper-body",
        Arms "mask-arms",
        LeftArm "mask-left-arm",
        RightArm "mask-right-arm",
        Head "mask-head",
        Picked "mask-picked",
        Over "mask-over",
    }
}

choice! {
    /// What a clip does when it reaches its end.
    pub enum Ending {
        Loop "ending-loop",
        Hold "ending-hold",
        Release "ending-release",
        Natural "ending-natural",
    }
}

fields! {
    /// A motion, started at a frame.
    pub struct MotionClip {
        /// The clip's unique id.
        id: Id<MotionClip> = Id::new(),
        /// The motion that it plays.
        source: MotionSource = MotionSource::Builtin(koma_assets::IDLE.into()),
        start: i32 = 0 => ("motion-clip-start", Unit::Frames),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        length: i32 = 0 => ("motion-clip-length", Unit::Frames, 0.0..=1_000_000.0),
        fade: i32 = 0 => ("motion-clip-fade", Unit::Frames, 0.0..=10_000.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        wait_for_fade: bool = false => ("motion-clip-wait-for-fade"),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        keep_phase: bool = false => ("motion-clip-keep-phase"),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        offset: f32 = 0.0 => ("motion-clip-offset", Unit::Seconds, 0.0..=100_000.0),
        speed: f32 = 1.0 => ("motion-clip-speed", Unit::Times, 0.0..=20.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        reverse: bool = false => ("motion-clip-reverse"),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        mirror: bool = false => ("motion-clip-mirror"),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        stepped: bool = false => ("motion-clip-stepped"),
        travel: bool = true => ("motion-clip-travel"),
        #[serde(skip_serializing_if = "crate::document::field::is_true")]
        keep_turn: bool = true => ("motion-clip-keep-turn"),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        match_stride: bool = false => ("motion-clip-match-stride"),
        ending: Ending = Ending::Loop => ("motion-clip-ending", Unit::Choice(Ending::LABELS)),
        fade_out: i32 = 6 => ("motion-clip-fade-out", Unit::Frames, 0.0..=10_000.0),
        mask: Mask = Mask::Body => ("motion-clip-mask", Unit::Choice(Mask::LABELS)),
        /// For [`Mask::Picked`], by [`crate::model::Model::bone_key`]. Each takes the bones under it too.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        bones: Vec<String> = Vec::new(),
        keep_aim: bool = true => ("motion-clip-keep-aim"),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        additive: bool = false => ("motion-clip-additive"),
        weight: f32 = 1.0 => ("motion-clip-weight", Unit::Amount, 0.0..=1.0),
    }
}

/// Where a clip's motion comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MotionSource {
    /// One of Koma's own motions, by its name.
    Builtin(String),
    /// A motion that the project has imported.
    Imported(Id<Motion>),
    /// A clip in the actor's own model, by its place there.
    Own(usize),
    /// Ends the layer's motion. With none on the whole body, the actor stands at ease.
    Nothing,
}

/// Clips on one layer follow one another. Layers apply in their order, with the additive ones last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MotionLayer {
    /// Its clips add to what is under them.
    pub additive: bool,
    /// The bones that its clips move.
    pub mask: Mask,
}

impl MotionLayer {
    /// The layer of whole-body motions, which lies under all others.
    pub const BASE: Self = Self { additive: false, mask: Mask::Body };
}

impl Clip for MotionClip {
    fn info() -> ClipInfo {
        ClipInfo { key: "clip", label: label!("clip-kind-motion"), lane: None }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfActor(|performance| &performance.motions, |performance| &mut performance.motions)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        // The motion's name is in the project, or in the actor's model.
        None
    }

    fn lane(&self, owner: Option<Id<Actor>>) -> Option<Lane> {
        Some(Lane::of_layer(owner?, self.layer()))
    }

    /// What is left of the motion stays on the frames where it was.
    fn move_start(&mut self, trim: Trim) {
        let frames = trim.frames.min(trim.shown_length - 1).max(-self.start.max(0));
        let skipped = trim.rate.seconds(Ticks::from_frames(frames)) as f32 * self.speed;
        self.set("offset", Value::Number(self.offset + skipped));
        self.start += frames;
        if self.length > 0 {
            self.length = (self.length - frames).max(1);
        }
    }
}

impl MotionClip {
    /// The layer that the clip plays on.
    pub fn layer(&self) -> MotionLayer {
        MotionLayer { additive: self.additive, mask: self.mask }
    }

    /// Changes the motion. A built-in motion is set to end as it was made to, and a motion from a file to loop if it
    /// is a cycle.
    pub fn set_source(&mut self, source: MotionSource) {
        if source != self.source {
            self.ending = match &source {
                MotionSource::Builtin(name) => match koma_assets::find(name).map(|motion| motion.kind) {
                    Some(koma_assets::Kind::Gesture) => Ending::Release,
                    Some(koma_assets::Kind::Move) => Ending::Hold,
                    _ => Ending::Loop,
                },
                MotionSource::Imported(_) | MotionSource::Own(_) => Ending::Natural,
                _ => Ending::Loop,
            };
            self.source = source;
        }
    }
}
