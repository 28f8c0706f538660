//! Koma's editor and command line.
//!
//! This library exists so that tests can drive the program. It is not a stable interface: programs should use
//! `koma-core`, `koma-render` or the command line.

pub mod cli;
mod features;
pub mod services;
mod session;
pub mod shell;
mod ui;
