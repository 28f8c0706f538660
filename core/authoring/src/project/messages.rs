//! What this module has to say. The words are in `locales/`.

use koma_core::base::Message;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn file_changed_meanwhile() = "file-changed-meanwhile";
    pub(super) fn file_from_newer_koma(format: u32) = "file-from-newer-koma";
    pub(super) fn could_not_save(cause: Message) = "could-not-save";
}
