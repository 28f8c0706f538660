//! Making and changing a Koma project: edits and undo, the script director, checks, bakes and exports. No GUI.
//!
//! The modules are layers, and each imports only those before it: [`files`], [`edit`], [`formats`], [`lines`],
//! [`direct`], [`problems`], [`project`], [`bake`], [`export`], [`samples`].
//!
//! A game needs only `koma-core`. The operations on its saved types are extension traits here, and [`prelude`] has them all.

#![deny(missing_docs)]

pub mod bake;
pub mod direct;
pub mod edit;
pub mod export;
pub mod files;
pub mod formats;
pub mod lines;
pub mod prelude;
pub mod problems;
pub mod project;
pub mod samples;

use koma_core::base::message::Catalog;

/// The words of this crate's messages.
static CATALOG: Catalog =
    Catalog::new(include_str!("../locales/en/messages.ftl"), include_str!("../locales/ja/messages.ftl"));
