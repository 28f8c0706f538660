//! Events for the game.

use super::clip::name_from;
use super::{Clip, ClipInfo, ClipList};
use crate::document::field::fields;
use crate::document::{Id, Unit};

fields! {
    /// Something that a game is told of as the story passes it.
    pub struct Event {
        /// The event's unique id.
        id: Id<Event> = Id::new(),
        name: String = String::new() => ("event-name"),
        start: i32 = 0 => ("event-start", Unit::Frames),
        #[serde(skip_serializing_if = "String::is_empty")]
        variable: String = String::new() => ("event-variable"),
        #[serde(skip_serializing_if = "String::is_empty")]
        value: String = String::new() => ("event-value"),
    }
}

impl Clip for Event {
    fn info() -> ClipInfo {
        ClipInfo { key: "event", label: label!("clip-kind-event"), lane: Some(label!("clip-lane-events")) }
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
