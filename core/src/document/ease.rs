//! How a value moves from one key to the next.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::messages;
use crate::base::Label;
use crate::base::message::refuse;

/// How far a handle may reach above or below its keys, in lengths of the move between them.
const REACH: f32 = 10.0;

/// The curve from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Ease {
    /// Starts and stops gently.
    #[default]
    Smooth,
    /// Moves at an even pace.
    Linear,
    /// Stays until the next key.
    Hold,
    /// The two handles of a curve from (0, 0) to (1, 1): time across, and the share of the move upwards.
    Bezier(#[serde(deserialize_with = "handle")] Vec2, #[serde(deserialize_with = "handle")] Vec2),
}

fn clamped(handle: Vec2) -> Vec2 {
    if handle.is_nan() { Vec2::ZERO } else { handle.clamp(Vec2::new(0.0, -REACH), Vec2::new(1.0, REACH)) }
}

fn handle<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    Some(Vec2::deserialize(deserializer)?)
        .filter(|handle| *handle == clamped(*handle))
        .ok_or_else(|| de::Error::custom(refuse(messages::ease_handle_out_of_range(REACH))))
}

/// The first part of a cubic, up to a parameter, and the rest.
fn divide([a, b, c, d]: [Vec2; 4], at: f32) -> [[Vec2; 4]; 2] {
    let ab = a.lerp(b, at);
    let bc = b.lerp(c, at);
    let cd = c.lerp(d, at);
    let abc = ab.lerp(bc, at);
    let bcd = bc.lerp(cd, at);
    [[a, ab, abc, abc.lerp(bcd, at)], [abc.lerp(bcd, at), bcd, cd, d]]
}

impl Ease {
    /// The curves on offer, with their names.
    pub const PRESETS: [(Label, Self); 8] = [
        (label!("ease-smooth"), Self::Smooth),
        (label!("ease-linear"), Self::Linear),
        (label!("ease-hold"), Self::Hold),
        (label!("ease-slow-start"), Self::Bezier(Vec2::new(0.5, 0.0), Vec2::new(0.8, 0.6))),
        (label!("ease-slow-end"), Self::SLOW_END),
        (label!("ease-snap"), Self::SNAP),
        (label!("ease-anticipate"), Self::Bezier(Vec2::new(0.4, -0.6), Vec2::new(0.6, 1.0))),
        (label!("ease-overshoot"), Self::Bezier(Vec2::new(0.3, 1.6), Vec2::new(0.6, 1.0))),
    ];
    /// Starts quickly, and settles.
    pub const SLOW_END: Self = Self::Bezier(Vec2::new(0.2, 0.4), Vec2::new(0.5, 1.0));
    /// Makes most of the move at once.
    pub const SNAP: Self = Self::Bezier(Vec2::new(0.05, 0.8), Vec2::new(0.3, 1.0));

    /// A curve whose handles are kept within bounds, and to three decimals.
    pub fn with_handles(handles: [Vec2; 2]) -> Self {
        let [first, second] = handles.map(|handle| clamped(handle).map(crate::base::rounded));
        Self::Bezier(first, second)
    }

    /// The handles of the same curve as a Bézier. A hold has none.
    pub fn handles(self) -> Option<[Vec2; 2]> {
        match self {
            Self::Smooth => Some([Vec2::new(1.0 / 3.0, 0.0), Vec2::new(2.0 / 3.0, 1.0)]),
            Self::Linear => Some([Vec2::splat(1.0 / 3.0), Vec2::splat(2.0 / 3.0)]),
            Self::Hold => None,
            Self::Bezier(first, second) => Some([first, second]),
        }
    }

    /// The share of the move that is made in a share of its time.
    pub fn apply(self, amount: f32) -> f32 {
        match self {
            Self::Smooth => amount * amount * (3.0 - 2.0 * amount),
            Self::Linear => amount,
            Self::Hold => 0.0,
            Self::Bezier(..) => self.parts(amount).map_or(0.0, |[first, _]| first[3].y),
        }
    }

    /// The eases before and after a new key, at a share of the time, that leave the curve as it is.
    pub(super) fn split(self, amount: f32) -> [Self; 2] {
        let Some(parts) = self.parts(amount).filter(|_| self != Self::Linear) else { return [self; 2] };
        parts.map(|[start, first, second, end]| {
            Self::with_handles([first, second].map(|handle| (handle - start) / (end - start)))
        })
    }

    fn parts(self, amount: f32) -> Option<[[Vec2; 4]; 2]> {
        let [first, second] = self.handles()?;
        let curve = [Vec2::ZERO, first, second, Vec2::ONE];
        // Time never runs backwards along the curve, so halving finds the parameter.
        let at = (1..=22).fold(0.0, |at: f32, step| {
            let further = at + 0.5_f32.powi(step);
            if divide(curve, further)[0][3].x <= amount { further } else { at }
        });
        Some(divide(curve, if amount <= 0.0 { 0.0 } else { at }))
    }
}
