//! Koma's editor and command line.
//!
//! This library exists so that tests can drive the program. It is not a stable interface: programs should use
//! `koma-core`, `koma-render` or the command line.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod export;
mod files;
mod interrupt;
mod panels;
mod ui;
