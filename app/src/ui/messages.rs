//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn clear_name(name: &str) = "clear-name";
    pub(super) fn rate_a_second(rate: &str) = "rate-a-second";
    pub(super) fn life_curve_point_help(value: f32, percent: f32) = "life-curve-point-help";
    pub(super) fn point_number_of_name(number: usize, name: &str) = "point-number-of-name";
}
