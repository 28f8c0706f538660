//! The real editor, driven by pointer and keys with no window.

mod driver;
mod files;
mod gestures;
mod main_job;
