//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn parts_of_name(name: &str) = "parts-of-name";
    pub(super) fn expression_number(number: usize) = "expression-number";
    pub(super) fn more_count(rest: usize) = "more-count";
    pub(super) fn name_pin(name: &str) = "name-pin";
    pub(super) fn save_over_name(name: &str) = "save-over-name";
    pub(super) fn stage_face_through_whole_cut(actor: &str) = "stage-face-through-whole-cut";
    pub(super) fn stage_changes_face_playhead(actor: &str) = "stage-changes-face-playhead";
    pub(super) fn stage_take_up_face_playhead(actor: &str) = "stage-take-up-face-playhead";
    pub(super) fn name_face(name: &str) = "name-face";
}
