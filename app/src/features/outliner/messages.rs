//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn show_in_this_cut(actor: &str) = "show-in-this-cut";
    pub(super) fn show_in_the_scene(node: &str) = "show-in-the-scene";
    pub(super) fn hide_in_the_scene(node: &str) = "hide-in-the-scene";
    pub(super) fn expand_row(name: &str) = "expand-row";
    pub(super) fn collapse_row(name: &str) = "collapse-row";
    pub(super) fn hide_in_this_cut(actor: &str) = "hide-in-this-cut";
}
