//! Curves through rows of numbers.

use glam::Vec3;

fn hermite(ends: [f32; 2], slopes: [f32; 2], fraction: f32) -> f32 {
    let change = ends[1] - ends[0];
    ends[0]
        + fraction
            * (slopes[0]
                + fraction
                    * (3.0 * change - 2.0 * slopes[0] - slopes[1] + fraction * (slopes[0] + slopes[1] - 2.0 * change)))
}

/// A cubic Hermite spline through evenly spaced rows. `slope` is given the steps before and after a row.
fn hermite_spline<const N: usize>(rows: &[[f32; N]], along: f32, slope: fn(f32, f32) -> f32) -> [f32; N] {
    let last = rows.len() - 1;
    let place = along.clamp(0.0, 1.0) * (rows.len() - 1) as f32;
    let index = (place as usize).min(last - 1);
    std::array::from_fn(|column| {
        let step = |row: usize| rows[row.min(last - 1) + 1][column] - rows[row.min(last - 1)][column];
        let slopes = [index, index + 1].map(|row| slope(step(row.saturating_sub(1)), step(row)));
        hermite([rows[index][column], rows[index + 1][column]], slopes, place - index as f32)
    })
}

/// A spline from the first row at zero to the last at one. It never overshoots, so it suits outlines with corners.
pub(crate) fn monotone_spline<const N: usize>(rows: &[[f32; N]], along: f32) -> [f32; N] {
    hermite_spline(
        rows,
        along,
        |before, after| if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 },
    )
}

/// A spline from the first row at zero to the last at one, which may overshoot and so has no corners.
pub(crate) fn catmull_rom<const N: usize>(rows: &[[f32; N]], along: f32) -> [f32; N] {
    hermite_spline(rows, along, f32::midpoint)
}

/// Bisects for where along a [`catmull_rom`] spline its first column, which must fall, has a value.
pub(crate) fn parameter_at<const N: usize>(rows: &[[f32; N]], value: f32) -> f32 {
    (2..22).fold(0.5, |along, halving| along + (catmull_rom(rows, along)[0] - value).signum() * 0.5_f32.powi(halving))
}

/// The point in a row's first three columns.
pub(crate) fn point(row: &[f32]) -> Vec3 {
    Vec3::from_slice(row)
}

/// A point of a rounded square that is one across from its middle. Two gives a circle, and more is squarer.
pub(crate) fn squircle(radians: f32, squareness: f32) -> [f32; 2] {
    let (sine, cosine) = radians.sin_cos();
    let reach = (sine.abs().powf(squareness) + cosine.abs().powf(squareness)).powf(-squareness.recip());
    [sine * reach, cosine * reach]
}
