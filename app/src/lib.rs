//! Koma's editor and command line.
//!
//! This library exists so that tests can drive the program. It is not a stable interface: programs should use
//! `koma-core`, `koma-render` or the command line.

pub mod cli;
pub mod editor;
mod panels;
pub mod services;
mod ui;
