//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn parts_of_name(name: &str) = "parts-of-name";
    pub(super) fn expression_number(number: usize) = "expression-number";
    pub(super) fn more_count(rest: usize) = "more-count";
    pub(super) fn name_pin(name: &str) = "name-pin";
    pub(super) fn save_over_name(name: &str) = "save-over-name";
    pub(super) fn face_set_for_cut_help(actor: &str) = "face-set-for-cut-help";
    pub(super) fn face_key_help(actor: &str) = "face-key-help";
    pub(super) fn face_sample_help(actor: &str) = "face-sample-help";
    pub(super) fn name_face(name: &str) = "name-face";
}
