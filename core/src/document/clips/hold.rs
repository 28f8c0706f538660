//! Holds that are placed by hand.

use super::{Clip, ClipInfo, ClipList};
use crate::document::field::fields;
use crate::document::{Actor, Id, Lane, Unit};

fields! {
    /// Frames through which an actor keeps the pose of the first. Their motion goes on unseen, and their face as usual.
    pub struct PoseHold {
        /// The hold's unique id.
        id: Id<PoseHold> = Id::new(),
        start: i32 = 0 => ("pose-hold-start", Unit::Frames),
        length: i32 = 6 => ("pose-hold-length", Unit::Frames, 1.0..=1_000_000.0),
    }
}

impl PoseHold {
    /// The first frame after it.
    pub fn end(&self) -> i32 {
        self.start.saturating_add(self.length)
    }
}

impl Clip for PoseHold {
    fn info() -> ClipInfo {
        ClipInfo { key: "hold", label: label!("clip-kind-hold"), lane: None }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfActor(|performance| &performance.holds, |performance| &mut performance.holds)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        None
    }

    fn lane(&self, owner: Option<Id<Actor>>) -> Option<Lane> {
        Some(Lane::Holds(owner?))
    }
}
