//! Tracks whose names come from a model or the project: a weight for each expression, a turn for each bone,
//! and the poses of a set's nodes.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize};

use super::track::Tracks;
use super::value::FieldType;
use super::{AnyTrack, Field, Track, Unit, Value};
use crate::base::time::Ticks;

macro_rules! named_tracks {
    ($(#[$doc:meta])* $name:ident of $type:ty = $field:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        #[serde(transparent)]
        pub struct $name(pub BTreeMap<String, Track<$type>>);

        impl $name {
            /// The description that all of these tracks share.
            pub const FIELD: Field = $field;

            /// Overwrites the values that these tracks set.
            pub(super) fn apply(&self, time: Ticks, values: &mut BTreeMap<String, $type>) {
                let sample = |track: &Track<$type>| Some(track.sample(time)?.within(Self::FIELD.range));
                values.extend(self.0.iter().filter_map(|(name, track)| Some((name.clone(), sample(track)?))));
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let tracks = BTreeMap::<String, Track<$type>>::deserialize(deserializer)?;
                tracks.values().flat_map(AnyTrack::values).try_for_each(|value| Self::FIELD.check(value))?;
                Ok(Self(tracks))
            }
        }

        impl Tracks for $name {
            fn tracks(&self) -> Vec<(&str, &dyn AnyTrack)> {
                self.0.iter().map(|(name, track)| (name.as_str(), track as &dyn AnyTrack)).collect()
            }

            fn edit(&mut self, name: &str, change: &mut dyn FnMut(&mut dyn AnyTrack)) {
                change(self.0.entry(name.into()).or_default());
                self.0.retain(|_, track| !track.is_unset());
            }
        }
    };
}

named_tracks! {
    /// A track for each named weight.
    Weights of f32 = Field {
        name: "weight",
        label: label!("track-weight"),
        help: label!("track-weight.help"),
        unit: Unit::Amount,
        range: super::FieldRange { min: 0.0, max: 1.0 },
        default: || Value::Number(0.0),
    }
}

named_tracks! {
    /// A track for each bone that is turned from where its motion has it. A turn is an axis times an angle in degrees,
    /// in the axes that the bone has in a T-pose, so it means the same on any character and has no gimbal lock.
    /// One track, [`Turns::SHIFT`], is not a turn.
    Turns of Vec3 = Field {
        name: "turn",
        label: label!("track-turn"),
        help: label!("track-turn.help"),
        unit: Unit::Degrees,
        range: super::FieldRange { min: -720.0, max: 720.0 },
        default: || Value::Vector(Vec3::ZERO),
    }
}

named_tracks! {
    /// A track for each bone that is drawn larger or smaller, with all that hangs under it.
    BoneScales of f32 = Field {
        name: "scale",
        label: label!("track-bone-scale"),
        help: label!("track-bone-scale.help"),
        unit: Unit::Times,
        range: super::FieldRange { min: 0.05, max: 10.0 },
        default: || Value::Number(1.0),
    }
}

named_tracks! {
    /// A track for each node of the scenery that is moved, by [`crate::model::Model::node_key`]: metres along the set's axes.
    NodeMoves of Vec3 = Field {
        name: "move",
        label: label!("track-node-move"),
        help: label!("track-node-move.help"),
        unit: Unit::Metres,
        range: super::FieldRange { min: -1e5, max: 1e5 },
        default: || Value::Vector(Vec3::ZERO),
    }
}

named_tracks! {
    /// The same for turns about a node's hinge, in degrees as [`super::Place::rotation`] is.
    NodeTurns of Vec3 = Field {
        name: "turn",
        label: label!("track-node-turn"),
        help: label!("track-node-turn.help"),
        unit: Unit::Degrees,
        range: super::FieldRange { min: -36000.0, max: 36000.0 },
        default: || Value::Vector(Vec3::ZERO),
    }
}

named_tracks! {
    /// The same for whether a node is there.
    NodesShown of bool = Field {
        name: "shown",
        label: label!("track-node-shown"),
        help: label!("track-node-shown.help"),
        unit: Unit::None,
        range: super::FieldRange { min: 0.0, max: 1.0 },
        default: || Value::Flag(true),
    }
}

impl Turns {
    /// How far a humanoid's hips are moved over planted feet. Its name is its track's.
    pub const SHIFT: Field = Field {
        name: "hips shift",
        label: label!("track-hips-shift"),
        help: label!("track-hips-shift.help"),
        unit: Unit::Percent,
        range: super::FieldRange { min: -200.0, max: 200.0 },
        ..Self::FIELD
    };
}
