//! The texts of this module that have values in them. The words are in `locales/`.

use koma_core::base::Message;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn bake_accuracy(accuracy: Message) = "bake-accuracy";
    pub(super) fn baking_progress(done: f32) = "baking-progress";
    pub(super) fn cannot_be_baked(cause: Message) = "cannot-be-baked";
    pub(super) fn value_frames_a_second(value: f32) = "value-frames-a-second";
    pub(super) fn collect_summary(count: usize) = "collect-summary";
    pub(super) fn export_for_other_tools(name: &str) = "export-for-other-tools";
    pub(super) fn route_loops(cut: &str) = "route-loops";
    pub(super) fn export_has_problems(problems: usize) = "export-has-problems";
    pub(super) fn export_length(length: &str, count: i64, rate: &str) = "export-length";
}
