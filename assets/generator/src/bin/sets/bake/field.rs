//! Light that is sampled more coarsely than the paint it falls on.

use glam::{Vec2, Vec3, vec2};

pub(super) struct Field {
    size: [usize; 2],
    values: Vec<Vec3>,
}

impl Field {
    /// Samples a function of shares of a chart, once in `spacing` texels.
    pub(super) fn new(texels: [usize; 2], spacing: usize, sample: impl Fn(Vec2) -> Vec3) -> Self {
        let mut field = Self { size: texels.map(|side| (side / spacing).max(2)), values: Vec::new() };
        field.values = (0..field.size[0] * field.size[1]).map(|index| sample(field.share(index))).collect();
        field
    }

    fn share(&self, index: usize) -> Vec2 {
        let [width, height] = self.size;
        (vec2((index % width) as f32, (index / width) as f32) + 0.5) / vec2(width as f32, height as f32)
    }

    fn value(&self, x: usize, y: usize) -> Vec3 {
        self.values[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)]
    }

    fn around(&self, index: usize) -> [Vec3; 9] {
        let (x, y) = (index % self.size[0], index / self.size[0]);
        std::array::from_fn(|at| self.value((x + at % 3).saturating_sub(1), (y + at / 3).saturating_sub(1)))
    }

    /// Samples again, with more care, along the edges of shadows.
    pub(super) fn refined(self, sample: impl Fn(Vec2) -> Vec3) -> Self {
        let refine = |(index, &own): (usize, &Vec3)| {
            let is_even = self.around(index).iter().all(|other| other.abs_diff_eq(own, 0.05));
            if is_even { own } else { sample(self.share(index)) }
        };
        Self { values: self.values.iter().enumerate().map(refine).collect(), ..self }
    }

    pub(super) fn blurred(self) -> Self {
        const WEIGHTS: [f32; 9] = [1.0, 2.0, 1.0, 2.0, 4.0, 2.0, 1.0, 2.0, 1.0];
        let blur = |index| self.around(index).iter().zip(WEIGHTS).map(|(value, weight)| *value * weight / 16.0).sum();
        Self { values: (0..self.values.len()).map(blur).collect(), ..self }
    }

    pub(super) fn at(&self, share: Vec2) -> Vec3 {
        let place = (share * vec2(self.size[0] as f32, self.size[1] as f32) - 0.5).max(Vec2::ZERO);
        let (x, y, within) = (place.x as usize, place.y as usize, place.fract());
        let row = |y| self.value(x, y).lerp(self.value(x + 1, y), within.x);
        row(y).lerp(row(y + 1), within.y)
    }
}
