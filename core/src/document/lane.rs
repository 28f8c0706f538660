//! The timeline's lanes, as things to disable and lock.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::field::fields;
use super::{Actor, ClipKind, Group, Id, Item, MotionLayer, Scene};

/// A row of the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Lane {
    /// Every clip of a kind that has a lane of its own.
    Clips(ClipKind),
    /// The sound of the lines alone. Their words are still shown, and mouths still move.
    Voices,
    /// The scene's music.
    Music,
    /// An actor, with their place and their whole-body motions.
    Actor(Id<Actor>),
    /// A layer of an actor's motions other than the whole body's.
    Layer(Id<Actor>, MotionLayer),
    /// An actor's walks.
    Walks(Id<Actor>),
    /// An actor's actions.
    Actions(Id<Actor>),
    /// An actor's pins.
    Pins(Id<Actor>),
    /// The keys of a group of tracks.
    Tracks(Group),
    /// The holds that are placed by hand for an actor.
    Holds(Id<Actor>),
}

fields! {
    /// The lanes that are disabled or locked, for a whole scene.
    pub struct LaneSwitches {
        /// A disabled actor is hidden, and any other disabled lane is played as if it were empty, in exports too.
        disabled: BTreeSet<Lane> = BTreeSet::new(),
        /// Nothing on these lanes can be edited.
        locked: BTreeSet<Lane> = BTreeSet::new(),
    }
}

impl Lane {
    /// The lane of the camera's and the framing's keys.
    pub const CAMERA: Self = Self::Tracks(Group::Camera);
    /// The lane of the dialogue.
    pub const LINES: Self = Self::Clips(ClipKind::Line);
    /// The lane of the sound effects.
    pub const SOUNDS: Self = Self::Clips(ClipKind::Sound);

    /// The lane that shows a group's keys.
    pub fn of_group(group: Group) -> Self {
        match group {
            Group::Framing => Self::CAMERA,
            Group::Place(actor) | Group::Features(actor) | Group::Shading(actor) => Self::Actor(actor),
            other => Self::Tracks(other),
        }
    }

    /// The lane that shows an actor's clips on a layer.
    pub fn of_layer(actor: Id<Actor>, layer: MotionLayer) -> Self {
        if layer == MotionLayer::BASE { Self::Actor(actor) } else { Self::Layer(actor, layer) }
    }

    /// The lane that it folds into, and whose lock holds it too.
    pub fn parent(self) -> Option<Self> {
        match self {
            Self::Layer(actor, _) | Self::Walks(actor) | Self::Actions(actor) | Self::Pins(actor) => {
                Some(Self::Actor(actor))
            }
            Self::Holds(actor) => Some(Self::Actor(actor)),
            Self::Tracks(Group::Moves) => Some(Self::CAMERA),
            Self::Tracks(group) if Group::OF_NODES.contains(&group) => Some(Self::Tracks(Group::Scenery)),
            Self::Tracks(group) => group.actor().map(Self::Actor),
            _ => None,
        }
    }

    /// Whether it is a lane of sound or an actor's, which are those that have a solo switch.
    pub fn can_solo(self) -> bool {
        self.is_sound() || matches!(self, Self::Actor(_))
    }

    /// Whether its clips are heard.
    pub fn is_sound(self) -> bool {
        matches!(self, Self::LINES | Self::Music | Self::SOUNDS)
    }
}

/// Mute and solo: aids to working on a scene. They are no part of a project, so no export can have them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Muting {
    /// The lanes that are neither seen nor heard while working.
    pub muted: BTreeSet<Lane>,
    /// A solo actor hides the other actors, and a solo lane of sound silences the others.
    pub solo: BTreeSet<Lane>,
}

impl Muting {
    /// The lanes that are muted, or left out by another's solo.
    pub(crate) fn silent_lanes(&self, actors: &[Actor]) -> BTreeSet<Lane> {
        let actors: Vec<Lane> = actors.iter().map(|actor| Lane::Actor(actor.id)).collect();
        let mut silent = self.muted.clone();
        for rivals in [&actors[..], &[Lane::LINES, Lane::Music, Lane::SOUNDS]] {
            if rivals.iter().any(|lane| self.solo.contains(lane)) {
                let others = rivals.iter().filter(|lane| !self.solo.contains(lane));
                silent.extend(others.map(|&lane| if lane == Lane::LINES { Lane::Voices } else { lane }));
            }
        }
        silent
    }
}

impl LaneSwitches {
    /// Whether a lane, or the lane that it folds into, is locked.
    pub fn locks(&self, lane: Lane) -> bool {
        self.locked.contains(&lane) || lane.parent().is_some_and(|parent| self.locked.contains(&parent))
    }
}

impl Scene {
    /// Whether an item lies in a locked lane.
    pub fn is_locked(&self, item: &Item) -> bool {
        let lane = match *item {
            Item::Keys(_, ref tracks, _) => {
                return tracks.iter().any(|track| self.lanes.locks(Lane::of_group(track.group)));
            }
            Item::Clip(cut, id) => self.cut(cut).and_then(|cut| cut.clip(id)?.lane(cut.owner_of(id))),
            Item::Actor(actor) => Some(Lane::Actor(actor)),
            Item::Gaze(actor) => Some(Lane::Tracks(Group::Gaze(actor))),
            Item::Bone(actor, _) => Some(Lane::Tracks(Group::Pose(actor))),
            Item::SetNode(_) => Some(Lane::Tracks(Group::Scenery)),
            Item::Camera => Some(Lane::CAMERA),
            Item::Light => Some(Lane::Tracks(Group::Light)),
            Item::Wind => Some(Lane::Tracks(Group::Wind)),
            Item::Post => Some(Lane::Tracks(Group::Post)),
            Item::Music(_) => Some(Lane::Music),
            _ => None,
        };
        lane.is_some_and(|lane| self.lanes.locks(lane))
    }
}
