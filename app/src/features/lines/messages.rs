//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn voices_matched(by_id: usize, by_voicevox_name: usize, by_order: usize) = "voices-matched";
    pub(super) fn count_of_total(shown: usize, all: usize) = "count-of-total";
}
