use glam::Vec3;

/// A colour look-up table, applied to display-encoded colour: first its curves and then its cube.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Lut {
    /// A row for each step of the input, with a curve down each channel.
    pub curves: Option<LutTable>,
    /// Red changes fastest, then green, then blue.
    pub cube: Option<LutTable>,
}

#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct LutTable {
    /// Steps along one axis; at least two.
    pub size: usize,
    /// The inputs at the first step and at the last, which is greater in every channel.
    pub domain: [Vec3; 2],
    pub rows: Vec<Vec3>,
}
