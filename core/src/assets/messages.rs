//! What this module has to say. The words are in `locales/`.

crate::messages! {
    in crate::CATALOG;
    pub(super) fn no_built_in_asset() = "no-built-in-asset";
}
