//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn pose_number(number: usize) = "pose-number";
    pub(super) fn look_number(number: usize) = "look-number";
}
