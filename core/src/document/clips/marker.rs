//! Markers on the ruler.

use super::clip::name_from;
use super::{Clip, ClipInfo, ClipList};
use crate::document::field::fields;
use crate::document::{Id, Unit};

fields! {
    /// A note on the ruler, which drags snap to. It changes nothing that is played.
    pub struct Marker {
        /// The marker's unique id.
        id: Id<Marker> = Id::new(),
        name: String = String::new() => ("marker-name"),
        start: i32 = 0 => ("marker-start", Unit::Frames),
    }
}

impl Clip for Marker {
    fn info() -> ClipInfo {
        ClipInfo { key: "marker", label: label!("clip-kind-marker"), lane: None }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfCut(|cut| &cut.markers, |cut| &mut cut.markers)
    }

    fn length(&self) -> Option<i32> {
        None
    }

    fn name(&self) -> Option<String> {
        name_from(&self.name)
    }
}
