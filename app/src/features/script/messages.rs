//! The texts of this module that have values in them. The words are in `locales/`.

use koma_core::base::Message;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn line_count(lines: usize) = "line-count";
    pub(super) fn who_plays_speaker(speaker: &str) = "who-plays-speaker";
    pub(super) fn scenes_made_summary(scenes: usize, cuts: usize, kept: &str) = "scenes-made-summary";
    pub(super) fn script_summary(scene_count: usize, line_count: usize) = "script-summary";
    pub(super) fn note_on_line(line: usize, message: Message) = "note-on-line";
}
