//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn what_does_name_do(name: &str) = "what-does-name-do";
    pub(super) fn pose_number(number: usize) = "pose-number";
    pub(super) fn look_number(number: usize) = "look-number";
}
