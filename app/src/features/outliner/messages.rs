//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn show_in_this_cut(actor: &str) = "show-in-this-cut";
    pub(super) fn hide_in_this_cut(actor: &str) = "hide-in-this-cut";
}
