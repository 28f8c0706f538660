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
        Body "Whole body",
        UpperBody "Upper body",
        Arms "Arms",
        LeftArm "Left arm",
        RightArm "Right arm",
        Head "Head",
        Picked "Picked bones",
    }
}

choice! {
    /// What a clip does when it reaches its end.
    pub enum Ending {
        Loop "Loop",
        Hold "Hold the last pose",
        Release "Fade out",
        Natural "Loop if it is a cycle",
    }
}

fields! {
    /// A motion, started at a frame.
    pub struct MotionClip {
        /// What selections and problems call the clip.
        id: Id<MotionClip> = Id::new(),
        /// The motion that it plays.
        source: MotionSource = MotionSource::Builtin(koma_assets::IDLE.into()),
        start: i32 = 0 => ("Start", "Counted from the start of the cut.", Unit::Frames),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        length: i32 = 0 => ("Length", "At zero it lasts until the next motion on its layer. Where it overlaps the next, the two cross-fade.", Unit::Frames, 0.0..=1_000_000.0),
        fade: i32 = 0 => ("Fade in", "How long the previous motion takes to give way to this one.", Unit::Frames, 0.0..=10_000.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        wait_for_fade: bool = false => ("Wait for fade", "Stays on its first frame until the fade ends, so that a wind-up is not blended away."),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        keep_phase: bool = false => ("Keep phase", "Takes over the previous motion's place in its cycle, so that the feet stay in step."),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        offset: f32 = 0.0 => ("Skip", "Starts this far into the motion.", Unit::Seconds, 0.0..=100_000.0),
        speed: f32 = 1.0 => ("Speed", "Zero holds one pose.", Unit::Times, 0.0..=20.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        reverse: bool = false => ("Reverse", "Plays backwards, from the last frame."),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        mirror: bool = false => ("Mirror", "Exchanges left and right."),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        stepped: bool = false => ("Step frames", "A vertex animation shows only the frames that were baked, and does not blend them."),
        travel: bool = true => ("Travel", "Off, a motion that moves across the ground stays on the spot."),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        match_stride: bool = false => ("Match stride", "Plays a walk or a run just as fast as the actor's position keys move them, so that the feet do not slide."),
        ending: Ending = Ending::Loop => ("At the end", "What happens when the motion runs out.", Unit::Choice(Ending::LABELS)),
        fade_out: i32 = 6 => ("Fade out", "How long it takes to give way, if it ends before the next motion.", Unit::Frames, 0.0..=10_000.0),
        mask: Mask = Mask::Body => ("Layer", "The bones that it moves. The others go on with the motions under it.", Unit::Choice(Mask::LABELS)),
        /// For [`Mask::Picked`], by [`crate::model::Model::bone_key`]. Each takes the bones under it too.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        bones: Vec<String> = Vec::new(),
        keep_aim: bool = true => ("Keep aim", "The upper body or the arms point as they do in the whole motion, whatever the stance under them."),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        additive: bool = false => ("Additive", "Adds how the motion differs from its first frame, instead of replacing what is under it."),
        weight: f32 = 1.0 => ("Weight", "How strongly it shows.", Unit::Amount, 0.0..=1.0),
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
        ClipInfo { key: "clip", label: "Motion", lane: None }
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
