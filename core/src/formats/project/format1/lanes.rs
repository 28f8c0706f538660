//! Format 1's lanes, which had a name for each kind of clip, and saved mute and solo.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::document as current;
use crate::document::field::fields;
use crate::document::{Actor, ClipKind, Group, Id, MotionLayer, Muting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Lane {
    Lines,
    Music,
    Sounds,
    Overlays,
    Effects,
    Events,
    Actor(Id<Actor>),
    Layer(Id<Actor>, MotionLayer),
    Tracks(Group),
}

fields! {
    pub(crate) struct LaneSwitches {
        muted: BTreeSet<Lane> = BTreeSet::new(),
        solo: BTreeSet<Lane> = BTreeSet::new(),
        locked: BTreeSet<Lane> = BTreeSet::new(),
    }
}

impl Lane {
    fn migrate(self) -> current::Lane {
        match self {
            Self::Lines => current::Lane::Clips(ClipKind::Line),
            Self::Music => current::Lane::Music,
            Self::Sounds => current::Lane::Clips(ClipKind::Sound),
            Self::Overlays => current::Lane::Clips(ClipKind::Overlay),
            Self::Effects => current::Lane::Clips(ClipKind::Effect),
            Self::Events => current::Lane::Clips(ClipKind::Event),
            Self::Actor(actor) => current::Lane::Actor(actor),
            Self::Layer(actor, layer) => current::Lane::Layer(actor, layer),
            Self::Tracks(group) => current::Lane::Tracks(group),
        }
    }
}

impl LaneSwitches {
    /// Mute and solo held in exports, as a disabled lane does.
    pub(super) fn migrate(self, actors: &[Actor]) -> current::LaneSwitches {
        let migrate = |lanes: BTreeSet<Lane>| lanes.into_iter().map(Lane::migrate).collect();
        let muting = Muting { muted: migrate(self.muted), solo: migrate(self.solo) };
        current::LaneSwitches { disabled: muting.silent_lanes(actors), locked: migrate(self.locked) }
    }
}
