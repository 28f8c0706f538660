//! What this module has to say. The words are in `locales/`.

use koma_core::base::Message;

use std::path::Path;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn file_kept_aside(cause: Message, aside: &Path) = "file-kept-aside";
    pub(super) fn file_is_a_source() = "file-is-a-source";
    pub(super) fn could_not_write(cause: Message) = "could-not-write";
}
