//! The saved types. A [`Project`] is a plain value that is cheap to clone.

mod acting;
mod action_clock;
mod asset_path;
pub mod base_expressions;
mod body;
mod camera;
mod clips;
mod crowd;
mod cut;
mod ease;
mod effect;
mod effect_presets;
mod face;
pub(crate) mod field;
mod id;
mod item;
mod lane;
mod layout;
mod look;
mod messages;
mod named_tracks;
mod post;
mod posture;
pub mod presets;
mod project;
mod project_files;
mod rigging;
mod roles;
mod scene;
mod script;
mod set;
mod shared;
mod stage_group;
mod state;
mod track;
mod transition;
mod tree;
pub(crate) mod value;
mod wording;

pub use acting::{
    Acting, ActingTracks, Attachment, AttachmentTracks, Distant, Gaze, GazeTracks, HandShape, Smear, Target, Wind,
    WindTracks,
};
pub use action_clock::{ActionClock, CutTime};
pub use asset_path::{AssetKind, AssetPath};
pub use base_expressions::BASE_EXPRESSIONS;
pub(crate) use body::Body;
pub use camera::{Camera, CameraTracks, Framing, FramingTracks, Moves, MovesTracks, ShotKind, ShotSize};
pub use clips::*;
pub use crowd::{Crowd, CrowdShape, Facing, Imposters};
pub use cut::{Cut, Light, LightTracks, Performance, Place, PlaceTracks};
pub use ease::Ease;
pub use effect::{Effect, Emitter, Home, LifeCurve, Mixing, Shape};
pub use effect_presets::EFFECT_PRESETS;
pub(crate) use effect_presets::find_effect;
pub use face::{
    Channel, FaceBind, FaceExpression, FaceMap, FacePart, FaceSource, FaceTrack, Features, FeaturesTracks, MouthCue,
    MouthShape, MouthStyle,
};
pub use field::{Field, FieldRange, Fields, Unit};
pub use id::Id;
pub use item::Item;
pub use lane::{Lane, LaneSwitches, Muting};
pub use layout::{Hinge, MarkKind, SetLayout, SetMark, SetNode, Solidity};
pub use look::{Blend, Look, Matcap, MaterialLook, Role, Shading, ShadingTracks};
pub use named_tracks::{BoneScales, NodeMoves, NodeTurns, NodesShown, Turns, Weights};
pub use post::{Post, PostTracks};
pub use posture::{Posture, PostureTracks, PropMark, PropMarkKind};
pub use project::{Character, FORMAT, Motion, Project};
pub use project_files::Relink;
pub use rigging::{BoneMap, SavedPose, Spring};
pub use roles::{guess_role, material_key};
pub use scene::{Actor, Scene};
pub use script::{
    BeatKind, ColumnChoices, Correction, CueClip, Draft, DraftCue, DraftCut, RemovedLine, RowKind, Script,
};
pub use set::{Scenery, SceneryTracks, Set};
pub use shared::Shared;
pub use stage_group::StageGroup;
pub use state::{ActorState, Group, State, TrackId};
pub(crate) use track::Segment;
pub use track::{AnyTrack, Key, Track};
pub use transition::{Transition, TransitionStyle};
pub use tree::{
    Attributes, Behaviors, BoardKey, Button, Controls, Declared, Element, EnumValue, KeyType, Node, NodeRole, Port,
    PortDirection, Sensor, SensorKind, Tree, attribute, set_attribute,
};
pub use value::Value;
pub use wording::{Freshness, MadeFor, Recording, TextHistory, Wording, WordingMut};
