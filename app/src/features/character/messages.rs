//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn character_add_clip_help(actor: &str) = "character-add-clip-help";
}
