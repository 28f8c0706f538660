//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn name_faces(name: &str) = "name-faces";
    pub(super) fn face_of_character(character: &str) = "face-of-character";
}
