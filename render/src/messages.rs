//! What this module has to say. The words are in `locales/`.

use koma_core::base::Message;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn no_adapter() = "no-adapter";
    pub(super) fn adapter_unusable(adapter: &str, cause: Message) = "adapter-unusable";
    pub(super) fn picture_size_undrawable(width: u32, height: u32, most: u32) = "picture-size-undrawable";
    pub(super) fn buffer_too_large(what: Message, needed: u64, most: u64) = "buffer-too-large";
    pub(super) fn adapter_failed(cause: Message) = "adapter-failed";
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn adapter_stopped() = "adapter-stopped";
    pub(super) fn buffer_lut() = "buffer-lut";
    pub(super) fn buffer_geometry() = "buffer-geometry";
    pub(super) fn buffer_joints() = "buffer-joints";
    pub(super) fn target_unusable(detail: &str) = "target-unusable";
    pub(super) fn adapter_is_opengl() = "adapter-is-opengl";
    pub(super) fn adapter_limit_too_low(limit: &str, actual: u32, needed: u32) = "adapter-limit-too-low";
}
