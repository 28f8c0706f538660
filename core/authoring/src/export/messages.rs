//! What this module has to say. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn collect_file_exists() = "collect-file-exists";
}
