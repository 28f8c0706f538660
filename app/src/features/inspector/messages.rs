//! The texts of this module that have values in them. The words are in `locales/`.

use koma_core::base::message::Decimal;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn on_frame_number(frame: i32) = "on-frame-number";
    pub(super) fn node_is_the_bone(node_key: &str) = "node-is-the-bone";
    pub(super) fn bones_unjoined_help(unjoined: &str) = "bones-unjoined-help";
    pub(super) fn bone_unjoined(value: &str, other_value: &str) = "bone-unjoined";
    pub(super) fn bones_still_to_map(missing: &str) = "bones-still-to-map";
    pub(super) fn metres_value(metres: Decimal) = "metres-value";
    pub(super) fn metres_a_second(speed: Decimal) = "metres-a-second";
    pub(super) fn take_number(number: u32) = "take-number";
    pub(super) fn use_take_number(number: u32) = "use-take-number";
    pub(super) fn go_to_cut(cut: &str) = "go-to-cut";
    pub(super) fn left_and_right_weights(left: Decimal, right: Decimal) = "left-and-right-weights";
    pub(super) fn what_name_moves(name: &str) = "what-name-moves";
    pub(super) fn details_of_label(label: &str) = "details-of-label";
    pub(super) fn name_expression(name: &str) = "name-expression";
    pub(super) fn channels_unplayed(lost: usize) = "channels-unplayed";
    pub(super) fn key_label(label: &str) = "key-label";
    pub(super) fn remove_the_key_of(label: &str) = "remove-the-key-of";
    pub(super) fn confirm_name(name: &str) = "confirm-name";
    pub(super) fn out_of_date_made_for(words: &str) = "out-of-date-made-for";
    pub(super) fn remove_choice_number(number: usize) = "remove-choice-number";
    pub(super) fn outline_and_cartoon_map_of(key: &str) = "outline-and-cartoon-map-of";
    pub(super) fn role_of_key(key: &str) = "role-of-key";
    pub(super) fn role_guessed(guess: &str) = "role-guessed";
    pub(super) fn several_on_stage(count: usize) = "several-on-stage";
    pub(super) fn several_selected(count: usize) = "several-selected";
    pub(super) fn add_the_key_name(name: &str) = "add-the-key-name";
    pub(super) fn add_the_enum_value_name(name: &str) = "add-the-enum-value-name";
    pub(super) fn choose_label(label: &str) = "choose-label";
    pub(super) fn label_and_xml_name(label: &str, name: &str) = "label-and-xml-name";
    pub(super) fn set_playhead_showing(shown: &str) = "set-playhead-showing";
    pub(super) fn find_springs_help(loose: usize) = "find-springs-help";
    pub(super) fn bone_count(spring_count: usize) = "bone-count";
    pub(super) fn run_by_name(name: &str) = "run-by-name";
}
