//! Koma's editor and command line.
//!
//! This library exists so that tests can drive the program. It is not a stable interface: programs should use
//! `koma-core`, `koma-render` or the command line.

/// The [`koma_core::base::Label`] that has this id in `locales/`.
macro_rules! label {
    ($id:expr) => {
        koma_core::base::Label::new(&$crate::CATALOG, $id)
    };
}

/// The same label, in the interface's language.
macro_rules! tr {
    ($id:literal) => {
        $crate::ui::strings::tr(label!($id))
    };
}

pub mod cli;
mod features;
pub mod services;
mod session;
pub mod shell;
mod ui;

use koma_core::base::message::Catalog;

/// The words of the interface.
static CATALOG: Catalog = Catalog::new(
    concat!(
        include_str!("../locales/en/commands.ftl"),
        include_str!("../locales/en/editor.ftl"),
        include_str!("../locales/en/names.ftl")
    ),
    concat!(
        include_str!("../locales/ja/commands.ftl"),
        include_str!("../locales/ja/editor.ftl"),
        include_str!("../locales/ja/names.ftl")
    ),
);
