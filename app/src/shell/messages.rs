//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn recover_name(name: &str) = "recover-name";
    pub(super) fn recovery_help(age: &str) = "recovery-help";
    pub(super) fn days_ago(days: u64) = "days-ago";
    pub(super) fn hours_ago(hours: u64) = "hours-ago";
    pub(super) fn minutes_ago(minutes: u64) = "minutes-ago";
    pub(super) fn project_save_changes(name: &str) = "project-save-changes";
    pub(super) fn problem_count(problems: usize) = "problem-count";
    pub(super) fn and_others_more(others: usize) = "and-others-more";
    pub(super) fn software_rendering_help(name: &str) = "software-rendering-help";
}
