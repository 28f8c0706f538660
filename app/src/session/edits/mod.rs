//! The edits that more than one feature makes. Each is one undo step, and may move the selection and the playhead.

mod actions;
mod actors;
mod arranging;
mod cues;
mod cuts;
mod fields;
mod models;
mod nodes;
mod paths;
mod placing;
mod scenery;
mod voices;

pub(crate) use actions::*;
pub(crate) use actors::*;
pub(crate) use arranging::*;
pub(crate) use cues::*;
pub(crate) use cuts::*;
pub(crate) use fields::*;
pub(crate) use models::*;
pub(crate) use nodes::*;
pub(crate) use paths::*;
pub(crate) use placing::*;
pub(crate) use scenery::*;
pub(crate) use voices::*;
