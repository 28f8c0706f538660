//! The saved types. A [`Project`] is a plain value that is cheap to clone.

mod acting;
mod asset_path;
mod cut;
mod face;
mod field;
mod id;
mod item;
mod look;
mod motion_clip;
mod named_tracks;
mod post;
mod project;
mod rigging;
mod scene;
mod set;
mod shared;
mod state;
mod track;
mod value;

pub use acting::{
    Acting, ActingTracks, Attachment, AttachmentTracks, Distant, Gaze, GazeTracks, HandShape, Target, Wind, WindTracks,
};
pub use asset_path::{AssetKind, AssetPath};
pub use cut::{Camera, CameraTracks, Cut, Light, LightTracks, Line, Performance, Place, PlaceTracks};
pub use face::{
    Channel, FaceBind, FaceExpression, FaceMap, FacePart, FaceSource, FaceTrack, Features, FeaturesTracks, MouthCue,
    MouthShape, MouthStyle,
};
pub use field::{Field, Fields, Unit};
pub use id::Id;
pub use item::Item;
pub use look::{Blend, Look, Matcap, MaterialLook, Role, Shading, ShadingTracks};
pub use motion_clip::{Ending, Mask, MotionClip, MotionLayer, MotionSource};
pub use named_tracks::{Turns, Weights};
pub use post::{Post, PostTracks};
pub use project::{Character, Motion, Project, Subtitles};
pub use rigging::{BoneMap, SavedPose, Spring};
pub use scene::{Actor, Scene};
pub use set::Set;
pub use shared::Shared;
pub use state::{ActorState, Group, State, TrackId};
pub use track::{AnyTrack, Ease, Key, Track};
pub use value::Value;
