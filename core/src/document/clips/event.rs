//! Events for the game.

use super::clip::name_from;
use super::{Clip, ClipInfo, ClipLane, ClipList};
use crate::document::field::fields;
use crate::document::{Id, Lane, Unit};

fields! {
    /// Something that a game is told of as the story passes it.
    pub struct Event {
        /// What selections and problems call the event.
        id: Id<Event> = Id::new(),
        name: String = String::new() => ("Name", "What the game knows the event by."),
        start: i32 = 0 => ("Frame", "Counted from the start of the cut.", Unit::Frames),
        #[serde(skip_serializing_if = "String::is_empty")]
        variable: String = String::new() => ("Sets", "The name of a variable that the event sets, even when the scene is skipped."),
        #[serde(skip_serializing_if = "String::is_empty")]
        value: String = String::new() => ("To", "The variable's new value. Left empty, it is `true`."),
    }
}

impl Clip for Event {
    fn info() -> ClipInfo {
        ClipInfo {
            key: "event",
            label: "Event",
            lane: Some(ClipLane { id: Lane::Events, key: "events", label: "Events" }),
        }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfCut(|cut| &cut.events, |cut| &mut cut.events)
    }

    fn length(&self) -> Option<i32> {
        None
    }

    fn name(&self) -> Option<String> {
        name_from(&self.name)
    }
}
