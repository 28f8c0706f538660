//! The real editor, driven by pointer and keys with no window.

mod assets;
mod directing;
pub(crate) mod driver;
mod face;
mod files;
mod gestures;
mod keeping;
mod lanes;
mod listening;
mod log;
mod long;
mod look;
mod main_job;
mod monkey;
mod motion;
mod reviewing;
mod scripts;
mod trees;
mod window_device;
mod world;
