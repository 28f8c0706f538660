//! The editor's panels. Each reads the session, and changes the project only through its `edit`.

pub(crate) mod assets;
pub(crate) mod behavior;
mod body_guides;
pub(crate) mod cast_sheet;
pub(crate) mod character;
pub(crate) mod curves;
pub(crate) mod effects;
pub(crate) mod face;
pub(crate) mod inspector;
pub(crate) mod lines;
mod live;
pub(crate) mod names;
pub(crate) mod outliner;
pub(crate) mod problems;
pub(crate) mod script;
pub(crate) mod storyboard;
pub(crate) mod timeline;
pub(crate) mod viewport;
pub(crate) mod welcome;
