//! Hit-stops and slow motion.

use super::{Clip, ClipInfo, ClipList};
use crate::document::field::fields;
use crate::document::{Ease, Id, Unit};

fields! {
    /// Frames in which all the action goes at another speed. At a speed of zero it is a hit-stop. It may run on across cuts.
    pub struct SpeedRamp {
        /// The ramp's unique id.
        id: Id<SpeedRamp> = Id::new(),
        start: i32 = 0 => ("speed-ramp-start", Unit::Frames),
        length: i32 = 4 => ("speed-ramp-length", Unit::Frames, 1.0..=10_000.0),
        speed: f32 = 0.0 => ("speed-ramp-speed", Unit::Times, 0.0..=4.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        ease_in: i32 = 0 => ("speed-ramp-ease-in", Unit::Frames, 0.0..=10_000.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        ease_out: i32 = 0 => ("speed-ramp-ease-out", Unit::Frames, 0.0..=10_000.0),
    }
}

impl SpeedRamp {
    /// The first frame after it.
    pub fn end(&self) -> i32 {
        self.start.saturating_add(self.length)
    }

    /// The action's speed from one of the cut's frames to the next. Outside the ramp it is one.
    pub fn speed_on(&self, frame: i32) -> f32 {
        if !(self.start..self.end()).contains(&frame) {
            return 1.0;
        }
        let eased = |frames: i32, ease: i32| if frames < ease { (frames as f32 + 0.5) / ease as f32 } else { 1.0 };
        let depth = eased(frame - self.start, self.ease_in).min(eased(self.end() - 1 - frame, self.ease_out));
        1.0 + (self.speed - 1.0) * Ease::Smooth.apply(depth)
    }
}

impl Clip for SpeedRamp {
    fn info() -> ClipInfo {
        ClipInfo { key: "ramp", label: label!("clip-kind-ramp"), lane: Some(label!("clip-lane-speed")) }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfCut(|cut| &cut.ramps, |cut| &mut cut.ramps)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        // It is named for its speed, in the interface's language.
        None
    }
}
