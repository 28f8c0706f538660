//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn event_fired(name: &str) = "event-fired";
    pub(super) fn play_mode_controls(name: &str) = "play-mode-controls";
    pub(super) fn stopped_at_breakpoint(node: &str) = "stopped-at-breakpoint";
    pub(super) fn have_walk_to(walker: &str, goal: &str) = "have-walk-to";
    pub(super) fn have_run_to(walker: &str, goal: &str) = "have-run-to";
    pub(super) fn have_walk_beside(walker: &str, leader: &str) = "have-walk-beside";
    pub(super) fn walk_point_of_name(number: usize, name: &str) = "walk-point-of-name";
    pub(super) fn walk_goal_of_name(name: &str) = "walk-goal-of-name";
    pub(super) fn position_of_name_on_frame(name: &str, frame: i64) = "position-of-name-on-frame";
    pub(super) fn camera_path_point(number: usize) = "camera-path-point";
    pub(super) fn ghosts_before(frames: &str) = "ghosts-before";
    pub(super) fn ghosts_after(frames: &str) = "ghosts-after";
    pub(super) fn go_to_frame(frame: i64) = "go-to-frame";
    pub(super) fn name_on_the_plan(name: &str) = "name-on-the-plan";
    pub(super) fn facing_of_name(name: &str) = "facing-of-name";
    pub(super) fn camera_of_cut(cut: &str) = "camera-of-cut";
    pub(super) fn whole_metres(metres: u32) = "whole-metres";
    pub(super) fn click_the_ground_where_should_go(name: &str) = "click-the-ground-where-should-go";
}
