//! The real editor, driven by pointer and keys with no window.

mod assets;
mod audio;
mod directing;
pub(crate) mod driver;
mod effects_and_crowds;
mod end_to_end;
mod face;
mod files;
mod gestures;
mod log;
mod look;
mod motion;
mod performance;
mod random_input;
mod recovery_and_settings;
mod review_dialogs;
mod scripts;
mod timeline;
mod trees;
mod window_device;
