//! What this module has to say. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn key_name_invalid() = "key-name-invalid";
    pub(super) fn key_name_taken() = "key-name-taken";
}
