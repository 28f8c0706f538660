//! The texts of this module that have values in them. The words are in `locales/`.

use koma_core::base::Message;
use std::path::Path;

use koma_core::base::message::Decimal;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn audio_unavailable(cause: Message) = "audio-unavailable";
    pub(super) fn review_label(label: &str) = "review-label";
    pub(super) fn batch_stale_file(path: &Path) = "batch-stale-file";
    pub(super) fn cast_sheet_stand_ins(list: Vec<String>) = "cast-sheet-stand-ins";
    pub(super) fn cast_sheet_lacks(list: Vec<String>) = "cast-sheet-lacks";
    pub(super) fn sheet_has_unimported_work(output: &Path) = "sheet-has-unimported-work";
    pub(super) fn interchange_unknown_format(extensions: Vec<String>) = "interchange-unknown-format";
    pub(super) fn could_not_be_written(output: &Path, cause: Message) = "could-not-be-written";
    pub(super) fn export_png_holds_one_frame(output: &Path, count: i64) = "export-png-holds-one-frame";
    pub(super) fn export_cannot_be_transparent(output: &Path) = "export-cannot-be-transparent";
    pub(super) fn export_unknown_format(path: &Path) = "export-unknown-format";
    pub(super) fn sequence_stray_picture(path: &Path) = "sequence-stray-picture";
    pub(super) fn sequence_frame_of_another_film(path: &Path) = "sequence-frame-of-another-film";
    pub(super) fn ffmpeg_stopped_early() = "ffmpeg-stopped-early";
    pub(super) fn ffmpeg_failed(status: &str, details: &str) = "ffmpeg-failed";
    pub(super) fn ffmpeg_missing(program: &Path, install: &str, program_variable: &str) = "ffmpeg-missing";
    pub(super) fn the_renderer_stopped_unexpectedly(output: &str) = "the-renderer-stopped-unexpectedly";
    pub(super) fn exporting_file(file: &str) = "exporting-file";
    pub(super) fn file_already_exists(path: &Path) = "file-already-exists";
    pub(super) fn job_panicked(message: &str) = "job-panicked";
    pub(super) fn file_is_the_set(file: &str) = "file-is-the-set";
    pub(super) fn set_scaled_by(scale: Decimal) = "set-scaled-by";
    pub(super) fn set_has_no_mesh(path: &str) = "set-has-no-mesh";
    pub(super) fn loading_file(file: &str) = "loading-file";
    pub(super) fn old_wording_unmatched(count: usize, keys: Vec<String>) = "old-wording-unmatched";
}
