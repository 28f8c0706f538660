//! Light that is sampled more coarsely than the paint it falls on.

use glam::{Vec2, Vec3, vec2};

pub(super) struct LightGrid {
    size: [usize; 2],
    values: Vec<Vec3>,
}

impl LightGrid {
    /// Samples a function of fractions of a chart, once in `spacing` texels.
    pub(super) fn new(texels: [usize; 2], spacing: usize, sample: impl Fn(Vec2) -> Vec3) -> Self {
        let mut field = Self { size: texels.map(|side| (side / spacing).max(2)), values: Vec::new() };
        field.values = (0..field.size[0] * field.size[1]).map(|index| sample(field.fraction(index))).collect();
        field
    }

    fn fraction(&self, index: usize) -> Vec2 {
        let [width, height] = self.size;
        (vec2((index % width) as f32, (index / width) as f32) + 0.5) / vec2(width as f32, height as f32)
    }

    fn value(&self, x: usize, y: usize) -> Vec3 {
        self.values[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)]
    }

    fn neighbourhood(&self, index: usize) -> [Vec3; 9] {
        let x = index % self.size[0];
        let y = index / self.size[0];
        std::array::from_fn(|neighbour| {
            self.value((x + neighbour % 3).saturating_sub(1), (y + neighbour / 3).saturating_sub(1))
        })
    }

    /// Samples again, with more care, along the edges of shadows.
    pub(super) fn refined(self, sample: impl Fn(Vec2) -> Vec3) -> Self {
        let refine = |(index, &value): (usize, &Vec3)| {
            let is_even = self.neighbourhood(index).iter().all(|other| other.abs_diff_eq(value, 0.05));
            if is_even { value } else { sample(self.fraction(index)) }
        };
        Self { values: self.values.iter().enumerate().map(refine).collect(), ..self }
    }

    pub(super) fn blurred(self) -> Self {
        const WEIGHTS: [f32; 9] = [1.0, 2.0, 1.0, 2.0, 4.0, 2.0, 1.0, 2.0, 1.0];
        let blur =
            |index| self.neighbourhood(index).iter().zip(WEIGHTS).map(|(value, weight)| *value * weight / 16.0).sum();
        Self { values: (0..self.values.len()).map(blur).collect(), ..self }
    }

    pub(super) fn sample(&self, fraction: Vec2) -> Vec3 {
        let place = (fraction * vec2(self.size[0] as f32, self.size[1] as f32) - 0.5).max(Vec2::ZERO);
        let x = place.x as usize;
        let y = place.y as usize;
        let within = place.fract();
        let row = |y| self.value(x, y).lerp(self.value(x + 1, y), within.x);
        row(y).lerp(row(y + 1), within.y)
    }
}
