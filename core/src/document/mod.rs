//! The saved types. A [`Project`] is a plain value that is cheap to clone.

mod asset_path;
mod cut;
mod field;
mod id;
mod item;
mod look;
mod post;
mod project;
mod scene;
mod shared;
mod state;
mod track;
mod value;

pub use asset_path::{AssetKind, AssetPath};
pub use cut::{
    Camera, CameraTracks, Cut, Light, LightTracks, Line, MotionClip, MotionSource, Performance, Place, PlaceTracks,
    Weights,
};
pub use field::{Field, Fields, Unit};
pub use id::Id;
pub use item::Item;
pub use look::{Blend, Look, Matcap, MaterialLook, Role, Shading, ShadingTracks};
pub use post::{Post, PostTracks};
pub use project::{Character, Motion, Project, Subtitles};
pub use scene::{Actor, Scene, Set};
pub use shared::Shared;
pub use state::{ActorState, Group, State, TrackId};
pub use track::{AnyTrack, Ease, Key, Track};
pub use value::Value;
