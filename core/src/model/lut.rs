//! Colour look-up tables.

use glam::Vec3;

/// A colour look-up table, applied to display-encoded colour: first its curves and then its cube.
#[derive(Debug, PartialEq)]
pub struct Lut {
    /// The 1D table: a row for each step of the input, with a curve down each channel.
    pub curves: Option<LutTable>,
    /// The 3D table, in which red changes fastest, then green, then blue.
    pub cube: Option<LutTable>,
}

/// The 1D or the 3D table of a [`Lut`].
#[derive(Debug, PartialEq)]
pub struct LutTable {
    /// Steps along one axis; at least two.
    pub size: usize,
    /// The inputs at the first step and at the last, which is greater in every channel.
    pub domain: [Vec3; 2],
    /// The output colours: `size` of them for curves, and `size` cubed for a cube.
    pub rows: Vec<Vec3>,
}

impl LutTable {
    /// The step below a colour on each axis, and how far it is from there to the next.
    fn place(&self, color: Vec3) -> ([usize; 3], Vec3) {
        let place = ((color - self.domain[0]) / (self.domain[1] - self.domain[0])).clamp(Vec3::ZERO, Vec3::ONE)
            * (self.size - 1) as f32;
        let below = place.floor().min(Vec3::splat((self.size - 2) as f32));
        (below.to_array().map(|step| step as usize), place - below)
    }
}

impl Lut {
    /// Grades a display-encoded colour. The result is from zero to one.
    pub fn apply(&self, mut color: Vec3) -> Vec3 {
        if let Some(table) = &self.curves {
            let (below, along) = table.place(color);
            color = Vec3::from([0, 1, 2].map(|channel| {
                table.rows[below[channel]].lerp(table.rows[below[channel] + 1], along[channel])[channel]
            }));
        }
        if let Some(table) = &self.cube {
            let (below, along) = table.place(color);
            let corner = |corner: usize| {
                let step = [0, 1, 2].map(|axis| (corner >> axis) & 1);
                let weight: f32 =
                    (0..3).map(|axis| if step[axis] == 1 { along[axis] } else { 1.0 - along[axis] }).product();
                table.rows[(0..3).rev().fold(0, |row, axis| row * table.size + below[axis] + step[axis])] * weight
            };
            color = (0..8).map(corner).sum();
        }
        color.clamp(Vec3::ZERO, Vec3::ONE)
    }

    /// `dusk` and `night` give shade one colour and light another. Both leave what is nearly white alone, so that lamps stay warm.
    pub(crate) fn builtin(name: &str) -> Option<Self> {
        const SIZE: usize = 17;
        let (shade, light, saturation) = match name {
            "dusk" => (Vec3::new(0.92, 0.82, 1.08), Vec3::new(1.08, 0.97, 0.84), 1.1),
            "night" => (Vec3::new(0.72, 0.8, 1.02), Vec3::new(1.04, 0.98, 0.9), 0.92),
            _ => return None,
        };
        let graded = |row: usize| {
            let color = Vec3::from([row % SIZE, row / SIZE % SIZE, row / SIZE / SIZE].map(|step| step as f32))
                / (SIZE - 1) as f32;
            let luma = color.dot(Vec3::new(0.3, 0.59, 0.11));
            Vec3::splat(luma).lerp(color, saturation) * shade.lerp(light, ((luma - 0.4) / 0.35).clamp(0.0, 1.0))
        };
        let rows = (0..SIZE.pow(3)).map(graded).collect();
        Some(Self { curves: None, cube: Some(LutTable { size: SIZE, domain: [Vec3::ZERO, Vec3::ONE], rows }) })
    }
}
