//! A walk by intent. The player finds its path and its pace from the real cast and set.

use glam::Vec3;

use super::{Clip, ClipInfo, ClipList};
use crate::document::field::fields;
use crate::document::value::choice;
use crate::document::{Actor, Id, Lane, Unit};

choice! {
    /// How an actor goes on foot.
    pub enum Gait {
        Walk "gait-walk",
        Run "gait-run",
    }
}

choice! {
    /// What a walk leads to.
    pub enum WalkGoal {
        Point "walk-goal-point",
        Mark "walk-goal-mark",
        Actor "walk-goal-actor",
        Beside "walk-goal-beside",
    }
}

fields! {
    /// An actor's way to somewhere. It runs on into later cuts, until one of them places the actor afresh.
    pub struct Walk {
        /// The walk's unique id.
        id: Id<Walk> = Id::new(),
        start: i32 = 0 => ("walk-start", Unit::Frames),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        length: i32 = 0 => ("walk-length", Unit::Frames, 0.0..=100_000.0),
        goal: WalkGoal = WalkGoal::Point => ("walk-goal", Unit::Choice(WalkGoal::LABELS)),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        point: Vec3 = Vec3::ZERO => ("walk-point", Unit::Metres, -1e5..=1e5),
        #[serde(skip_serializing_if = "String::is_empty")]
        mark: String = String::new() => ("walk-mark"),
        #[serde(skip_serializing_if = "Option::is_none")]
        actor: Option<Id<Actor>> = None => ("walk-actor"),
        /// The points in the world that the path goes through on its way, in order.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        via: Vec<Vec3> = Vec::new(),
        gait: Gait = Gait::Walk => ("walk-gait", Unit::Choice(Gait::LABELS)),
        pace: f32 = 1.0 => ("walk-pace", Unit::Times, 0.1..=4.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        turns: bool = false => ("walk-turns"),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        heading: f32 = 0.0 => ("walk-heading", Unit::Degrees, -3600.0..=3600.0),
    }
}

impl Walk {
    /// Whether it keeps beside an actor.
    pub fn is_beside(&self, leader: Id<Actor>) -> bool {
        self.goal == WalkGoal::Beside && self.actor == Some(leader)
    }
}

impl Gait {
    /// The name of the built-in motion whose cycle it is.
    pub fn motion(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Run => "run",
        }
    }

    /// A run or a walk.
    pub fn running_if(runs: bool) -> Self {
        if runs { Self::Run } else { Self::Walk }
    }
}

impl Clip for Walk {
    fn info() -> ClipInfo {
        ClipInfo { key: "walk", label: label!("clip-kind-walk"), lane: None }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfActor(|performance| &performance.walks, |performance| &mut performance.walks)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        // Its goal's name is in the scene.
        None
    }

    fn lane(&self, owner: Option<Id<Actor>>) -> Option<Lane> {
        Some(Lane::Walks(owner?))
    }
}
