//! Numbers as they are written to files.

/// A number to three decimals, which for metres is a millimetre: numbers solved by machine stay readable in the file.
pub fn rounded(number: f32) -> f32 {
    // Adding zero turns -0 into 0.
    (number * 1000.0).round() / 1000.0 + 0.0
}
