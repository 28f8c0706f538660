//! Things on the stage that an artist handles as one.

use super::field::fields;
use super::{Actor, Id, Item, Scene};

fields! {
    /// Actors, props and marks that are selected and moved together. It changes nothing in how a scene plays.
    pub struct StageGroup {
        /// The group's unique id.
        id: Id<StageGroup> = Id::new(),
        name: String = String::new() => ("stage-group-name"),
        /// The actors, props and crowds in it.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        actors: Vec<Id<Actor>> = Vec::new(),
        /// The names of the marks in it.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        marks: Vec<String> = Vec::new(),
    }
}

impl StageGroup {
    /// Its actors, and then its marks.
    pub fn members(&self) -> impl Iterator<Item = Item> {
        self.actors.iter().copied().map(Item::Actor).chain(self.marks.iter().cloned().map(Item::Mark))
    }
}

impl Scene {
    /// A group by its id.
    pub fn group(&self, id: Id<StageGroup>) -> Option<&StageGroup> {
        self.groups.iter().find(|group| group.id == id)
    }

    /// The group that an actor or a mark is in.
    pub fn group_of(&self, item: &Item) -> Option<&StageGroup> {
        self.groups.iter().find(|group| group.members().any(|member| member == *item))
    }
}
