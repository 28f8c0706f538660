//! The real editor, driven by pointer and keys with no window.

mod assets;
mod audio;
mod camera_paths;
mod directing;
pub(crate) mod driver;
mod effects_and_crowds;
mod end_to_end;
mod face;
mod files;
mod gestures;
mod house;
mod log;
mod look;
mod motion;
mod navigation;
mod performance;
mod random_input;
mod recovery_and_settings;
mod review_dialogs;
mod scripts;
mod timeline;
mod top_view;
mod trees;
mod walks;
mod window_device;
