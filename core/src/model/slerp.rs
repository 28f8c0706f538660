//! Spherical interpolation of four pairs of rotations at once, with no trigonometry.
//!
//! `sin(t a) / sin(a)` is a power series in `cos(a) - 1`, here called the gap, whose coefficients depend on `t` alone
//! (David Eberly, "A fast and accurate algorithm for computing SLERP"). All the bones of a pose share their `t`.

use glam::{Mat4, Quat, Vec2, Vec4};

use super::{Transform, four};

/// Terms that keep a result within 3e-5 of the true one for any two rotations, and within 1e-6 up to a quarter turn.
pub(super) const ANY_TURN: usize = 8;
/// Terms that keep it within 2e-6 for a gap down to [`SMALL_GAP`], which is a turn of 28 degrees.
pub(super) const SMALL_TURN: usize = 2;
pub(super) const SMALL_GAP: f32 = -0.03;
/// Eberly's factor on the eighth term, which stands in for all that follow it.
const TAIL: f32 = 1.852_981;
/// Rounding alone opens a gap as wide as this between equal rotations.
const ROUNDING: f32 = -1e-6;

pub(super) struct Slerp<const TERMS: usize> {
    amount: Vec4,
    /// For each power of the gap: its coefficient in the sum of both weights, and in the second.
    terms: [[Vec4; 2]; TERMS],
}

/// For each of four pairs, its gap, and the sign that takes the second to the first's side.
#[inline(always)]
pub(super) fn gaps(from: [Quat; 4], to: [Quat; 4]) -> (Vec4, Vec4) {
    let [a, b, c, d] = four!(|lane| Vec4::from(from[lane]) * Vec4::from(to[lane]));
    let products = Mat4::from_cols(a, b, c, d).transpose();
    let cosines = (products.x_axis + products.y_axis) + (products.z_axis + products.w_axis);
    let gaps = cosines.abs() - 1.0;
    (Vec4::select(gaps.cmplt(Vec4::splat(ROUNDING)), gaps, Vec4::ZERO), Vec4::ONE.copysign(cosines))
}

impl<const TERMS: usize> Slerp<TERMS> {
    #[inline(always)]
    pub(super) fn new(amount: f32) -> Self {
        let ends = Vec2::new(1.0 - amount, amount);
        let mut term = ends;
        let mut terms = [[Vec4::ZERO; 2]; TERMS];
        for (power, out) in (1..).zip(&mut terms) {
            let tail = if power == ANY_TURN { TAIL } else { 1.0 };
            let power = power as f32;
            term *= (ends * ends - power * power) * (tail / (power * (2.0 * power + 1.0)));
            *out = [Vec4::splat(term.element_sum()), Vec4::splat(term.y)];
        }
        Self { amount: Vec4::splat(amount), terms }
    }

    /// Moves four transforms towards four others, the short way round.
    #[inline(always)]
    pub(super) fn blend(&self, locals: &mut [Transform; 4], other: &[Transform; 4]) {
        let from = four!(|lane| locals[lane].rotation);
        let to = four!(|lane| other[lane].rotation);
        let (gaps, signs) = gaps(from, to);
        let rotations = self.between(from, four!(|lane| to[lane] * signs[lane]), gaps);
        four!(|lane| {
            locals[lane].rotation = rotations[lane];
            locals[lane].approach(&other[lane], self.amount.x);
        });
    }

    /// Each pair is on one side, and so has no gap below -1. Between equals it is exact.
    #[inline(always)]
    pub(super) fn between(&self, from: [Quat; 4], to: [Quat; 4], gaps: Vec4) -> [Quat; 4] {
        let mut both = self.terms[TERMS - 1][0] * gaps;
        let mut second = self.terms[TERMS - 1][1] * gaps;
        for term in self.terms[..TERMS - 1].iter().rev() {
            both = (both + term[0]) * gaps;
            second = (second + term[1]) * gaps;
        }
        both += 1.0;
        second += self.amount;
        four!(|lane| from[lane] * both[lane] + (to[lane] - from[lane]) * second[lane])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst<const TERMS: usize>(most_degrees: f32) -> f32 {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut turn = |degrees: f32| {
            let axis = (glam::vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize();
            (Quat::from_axis_angle(axis, degrees.to_radians() * rng.f32().sqrt()), rng.f32())
        };
        let errors = (0..4000).map(|_| {
            let (from, _) = turn(360.0);
            let (by, amount) = turn(most_degrees);
            let to = from * by;
            let found = Slerp::<TERMS>::new(amount).between([from; 4], [to; 4], gaps([from; 4], [to; 4]).0)[2];
            (found.as_dquat() - from.as_dquat().slerp(to.as_dquat(), amount.into())).length() as f32
        });
        errors.fold(0.0, f32::max)
    }

    #[test]
    fn the_series_keeps_its_stated_errors() {
        assert!(worst::<ANY_TURN>(180.0) < 3e-5);
        assert!(worst::<ANY_TURN>(90.0) < 1e-6);
        assert!(worst::<SMALL_TURN>(2.0 * (1.0 + SMALL_GAP).acos().to_degrees()) < 2e-6);
    }
}
