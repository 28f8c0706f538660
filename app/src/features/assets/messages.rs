//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn give_to_the_selected_actor(pose: &str) = "give-to-the-selected-actor";
    pub(super) fn motions_in_file(motions: usize, file: &str) = "motions-in-file";
}
