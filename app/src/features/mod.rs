//! The editor's features. Each folder owns its state, its panel or dialogs, and its commands.
//!
//! A feature is given its own state and an `EditorContext`. It imports no other feature, and nothing of the shell:
//! what two features need is in `session`, `services` or `ui`.

pub(crate) mod actors;
pub(crate) mod arrange;
pub(crate) mod assets;
pub(crate) mod behavior;
pub(crate) mod camera;
pub(crate) mod cast_sheet;
pub(crate) mod character;
pub(crate) mod clipboard;
pub(crate) mod curves;
pub(crate) mod cuts;
pub(crate) mod effects;
pub(crate) mod export;
pub(crate) mod face;
pub(crate) mod import;
pub(crate) mod inspector;
pub(crate) mod lines;
pub(crate) mod outliner;
pub(crate) mod playback;
pub(crate) mod posing;
pub(crate) mod problems;
pub(crate) mod scenes;
pub(crate) mod script;
pub(crate) mod storyboard;
pub(crate) mod timeline;
pub(crate) mod viewport;
pub(crate) mod welcome;
