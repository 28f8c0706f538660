//! Texts with values in them that several parts of the editor show. The words are in `locales/`.

use koma_core::base::Message;
use koma_core::base::message::Decimal;

koma_core::messages! {
    in crate::CATALOG;
    pub(crate) fn cut_number(number: usize) = "cut-number";
    pub(crate) fn remove_name(name: &str) = "remove-name";
    pub(crate) fn rate_poses_a_second(rate: i32) = "rate-poses-a-second";
    pub(crate) fn pose_carried_from(cut: &str) = "pose-carried-from";
    pub(crate) fn seconds_value(seconds: Decimal) = "seconds-value";
    pub(crate) fn imported_file(file: &str) = "imported-file";
    pub(crate) fn picture_dimensions(width: u32, height: u32) = "picture-dimensions";
    pub(crate) fn point_number(number: usize) = "point-number";
    pub(crate) fn choice_number(number: usize) = "choice-number";
    pub(crate) fn name_weight(name: &str) = "name-weight";
    pub(crate) fn what_is_file(file: &str) = "what-is-file";
    pub(crate) fn has_changed_on_disk(name: &str) = "has-changed-on-disk";
    /// "`clause`.".
    pub fn sentence(clause: Message) = "sentence";
}
