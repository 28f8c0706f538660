//! Everything that a game needs to play a Koma project. No GUI, no GPU and no wall clock.
//!
//! A game starts from [`Runtime`]. The modules are layers, in the order that `docs/architecture.md` gives.
//!
//! ```
//! use koma_core::assets::Library;
//! use koma_core::document::Project;
//! use koma_core::play::Player;
//!
//! let project = Project::default();
//! let library = Library::load(&project);
//! let player = Player::new(&project, &project.scenes[0], &library);
//! let frame = player.frame(&player.moment_at(12));
//! assert!(frame.shot.figures.is_empty());
//! ```

#![deny(missing_docs)]

/// The [`base::Label`] that has this id in `locales/`.
macro_rules! label {
    ($id:expr) => {
        $crate::base::Label::new(&$crate::CATALOG, $id)
    };
}

pub mod animation;
pub mod assets;
pub mod audio;
pub mod base;
pub mod behavior;
pub mod camera;
pub mod crowd;
pub mod document;
pub mod expression;
pub mod formats;
pub mod frame;
pub mod geometry;
pub mod model;
pub mod motion;
pub mod particles;
pub mod play;
mod runtime;
pub mod sound;
pub mod text;

use base::message::Catalog;
pub use runtime::{NoSuchScene, Runtime};

/// The words of this crate's messages and labels.
static CATALOG: Catalog = Catalog::new(
    concat!(
        include_str!("../locales/en/fields.ftl"),
        include_str!("../locales/en/messages.ftl"),
        include_str!("../locales/en/names.ftl"),
        include_str!("../locales/en/nodes.ftl")
    ),
    concat!(
        include_str!("../locales/ja/fields.ftl"),
        include_str!("../locales/ja/messages.ftl"),
        include_str!("../locales/ja/names.ftl"),
        include_str!("../locales/ja/nodes.ftl")
    ),
);
