//! What this module has to say. The words are in `locales/`.

use koma_core::base::Message;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn voices_none_here() = "voices-none-here";
    pub(super) fn voice_name_unmatched() = "voice-name-unmatched";
    pub(super) fn voice_not_a_sound() = "voice-not-a-sound";
    pub(super) fn voice_line_taken(file: &str) = "voice-line-taken";
    pub(super) fn voice_id_unknown() = "voice-id-unknown";
    pub(super) fn voice_words_unmatched() = "voice-words-unmatched";
    pub(super) fn voice_number_too_high() = "voice-number-too-high";
    pub(super) fn sheet_no_id_column() = "sheet-no-id-column";
    pub(super) fn sheet_earlier_words(cell: &str) = "sheet-earlier-words";
    pub(super) fn sheet_conflict(cell: &str, present: &str) = "sheet-conflict";
    pub(super) fn sheet_earlier_translation(language: &str, cell: &str) = "sheet-earlier-translation";
    pub(super) fn sheet_translation_of_earlier_words(language: &str, cell: &str) = "sheet-translation-of-earlier-words";
    pub(super) fn sheet_speaker_changed() = "sheet-speaker-changed";
    pub(super) fn sheet_row_no_id() = "sheet-row-no-id";
    pub(super) fn sheet_unknown_line(id: &str) = "sheet-unknown-line";
    pub(super) fn sheet_id_repeated(first: usize, id: &str) = "sheet-id-repeated";
    pub(super) fn sheet_unknown_answer(id: &str) = "sheet-unknown-answer";
    pub(super) fn sheet_voice_left_out(cause: Message) = "sheet-voice-left-out";
    pub(super) fn voice_only_guessed(name: &str, key: &str, present: &str) = "voice-only-guessed";
    pub(super) fn voice_of_earlier_words(name: &str, key: &str, present: &str) = "voice-of-earlier-words";
    pub(super) fn voice_file_missing(key: &str, words: &str) = "voice-file-missing";
}
