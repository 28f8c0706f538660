//! What this module has to say. The words are in `locales/`.

crate::messages! {
    in crate::CATALOG;
    pub(super) fn path_not_portable(path: &str) = "path-not-portable";
    pub(super) fn advice_smaller_imposters(most: u32) = "advice-smaller-imposters";
    pub(super) fn ease_handle_out_of_range(reach: f32) = "ease-handle-out-of-range";
    pub(super) fn curve_not_numbers() = "curve-not-numbers";
    pub(super) fn field_out_of_range(field: &str, least: f32, most: f32) = "field-out-of-range";
    pub(super) fn not_an_id(text: &str) = "not-an-id";
    pub(super) fn two_keys_on_frame(frame: i32) = "two-keys-on-frame";
}
