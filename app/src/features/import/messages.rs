//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn relink_found(found: usize, count: usize) = "relink-found";
    pub(super) fn relink_ambiguous(name: &str, count: usize) = "relink-ambiguous";
    pub(super) fn relink_not_found(name: &str) = "relink-not-found";
    pub(super) fn import_model_question(file: &str) = "import-model-question";
    pub(super) fn import_no_mesh_or_motion(path: &str) = "import-no-mesh-or-motion";
    pub(super) fn imported_file_as_music(file: &str) = "imported-file-as-music";
}
