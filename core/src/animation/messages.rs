//! What this module has to say. The words are in `locales/`.

crate::messages! {
    in crate::CATALOG;
    pub(super) fn vat_wrong_vertex_count(baked: usize, name: &str, actual: usize) = "vat-wrong-vertex-count";
}
