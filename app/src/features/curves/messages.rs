//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn key_on_frame(frame: i32) = "key-on-frame";
    pub(super) fn second_handle_after_frame(frame: i32) = "second-handle-after-frame";
    pub(super) fn first_handle_after_frame(frame: i32) = "first-handle-after-frame";
}
