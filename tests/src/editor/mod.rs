//! The real editor, driven by pointer and keys with no window.

mod assets;
mod directing;
mod driver;
mod face;
mod files;
mod gestures;
mod lanes;
mod listening;
mod look;
mod main_job;
mod monkey;
mod motion;
mod trees;
