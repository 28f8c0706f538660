//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn contact_of_name(name: &str) = "contact-of-name";
    pub(super) fn ease_in_of_name(name: &str) = "ease-in-of-name";
    pub(super) fn ease_out_of_name(name: &str) = "ease-out-of-name";
    pub(super) fn end_of_name(name: &str) = "end-of-name";
    pub(super) fn start_of_name(name: &str) = "start-of-name";
    pub(super) fn marker_number(number: usize) = "marker-number";
    pub(super) fn enable_named_cut(cut: &str) = "enable-named-cut";
    pub(super) fn roll_the_end_of(cut: &str) = "roll-the-end-of";
    pub(super) fn solo_name(name: &str) = "solo-name";
    pub(super) fn mute_name(name: &str) = "mute-name";
    pub(super) fn disable_in_exports_too(name: &str) = "disable-in-exports-too";
    pub(super) fn enable_the_sound_of(name: &str) = "enable-the-sound-of";
    pub(super) fn lock_name(name: &str) = "lock-name";
    pub(super) fn fold_name(name: &str) = "fold-name";
    pub(super) fn unfold_name(name: &str) = "unfold-name";
    pub(super) fn track_key_on_frame(name: &str, frame: i64) = "track-key-on-frame";
    pub(super) fn name_lane(name: &str) = "name-lane";
    pub(super) fn timecode_help(playhead: i64, length: i64) = "timecode-help";
    pub(super) fn start_of_shape_number(number: usize) = "start-of-shape-number";
    pub(super) fn cuts_first_to_last(first: usize, last: usize) = "cuts-first-to-last";
    pub(super) fn cut_and_frame(cut: &str, frame: i32) = "cut-and-frame";
    pub(super) fn fade_out_of_name(name: &str) = "fade-out-of-name";
    pub(super) fn fade_in_of_name(name: &str) = "fade-in-of-name";
    pub(super) fn millimetres_value(lens: f32) = "millimetres-value";
}
