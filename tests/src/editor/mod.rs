//! The real editor, driven by pointer and keys with no window.

mod assets;
mod driver;
mod face;
mod files;
mod gestures;
mod look;
mod main_job;
mod monkey;
mod motion;
