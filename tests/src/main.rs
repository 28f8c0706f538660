//! Koma's integration tests. They are one binary because linking is slow.
#![allow(clippy::unwrap_used, reason = "a helper that cannot go on should fail its test")]

mod allocations;
mod architecture;
mod builtin;

mod callers_device;

mod catalogs;
mod checks;
mod cli;
mod corpus;
mod data_loss;
mod directing;
mod editor;
mod exports;
mod face;
mod import;
mod look;
mod luts;
mod models;
mod motion;
mod pictures;
mod player;
mod post;
mod project_file;
mod references;
mod runtime;
mod safety;
mod scripts;
mod sound_files;
mod sources;

mod stage;
mod support;
mod timing;
mod trees;
mod undo;
mod vrm;
mod world;
