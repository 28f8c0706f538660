//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn card_of_title(title: &str) = "card-of-title";
    pub(super) fn scene_summary(scene: &str, cuts: usize, length: &str) = "scene-summary";
}
