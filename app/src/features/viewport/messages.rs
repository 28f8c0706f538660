//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn event_fired(name: &str) = "event-fired";
    pub(super) fn play_mode_controls(name: &str) = "play-mode-controls";
    pub(super) fn stopped_at_breakpoint(node: &str) = "stopped-at-breakpoint";
    pub(super) fn point_number(number: usize) = "point-number";
    pub(super) fn click_the_ground_where_should_go(name: &str) = "click-the-ground-where-should-go";
}
