//! Finds the ground that a figure's shadow falls on.

use glam::Vec3;

use super::{Figure, Lighting};
use crate::geometry::Solids;

/// How far a shadow runs along the ground for each metre of height, under a light on the horizon. Drawn shadows are
/// kept short: their job is to plant the feet.
const MAX_LENGTH: f32 = 0.8;
/// Metres. A floor between these heights takes its shadows from a plane that lies just over it.
const LEVEL_FLOOR: std::ops::Range<f32> = -0.03..0.008;
/// Metres below and above a figure's ground that its shadow can reach. Both are less than a storey.
const MAX_DROP: f32 = 1.8;
const MAX_RISE: f32 = 1.1;
/// Metres between the points at which the ground is felt. Stairs rise by no more than a step over it.
const PROBE_SPACING: f32 = 0.3;
const MAX_PROBES: f32 = 6.0;
/// Metres by which even level ground may be uneven.
const MIN_MARGIN: f32 = 0.03;

/// The heights in the world between which surfaces take a figure's shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowReach {
    /// In metres.
    pub bottom: f32,
    /// In metres.
    pub top: f32,
}

impl ShadowReach {
    /// That of a level floor at a height of zero.
    pub const LEVEL: Self = Self { bottom: -MIN_MARGIN, top: MIN_MARGIN };

    /// Follows the ground from under a figure out to the corners of its shadow, so that stairs and slopes are reached and
    /// another storey is not.
    pub(crate) fn of(figure: &Figure, lighting: &Lighting, solids: &Solids) -> Self {
        let bounds = figure.bounds();
        // Roots and rocks reach below the ground that they stand on.
        let base = bounds.center().with_y(bounds.min.y.max(figure.placement.translation.y));
        let Some(ground) = solids.floor_height(base, f32::MAX) else { return Self::spanning(base.y, base.y, base.y) };
        let mut lowest = ground;
        let mut highest = ground;
        let mut has_edge = false;
        for corner in bounds.corners() {
            let end = (corner + lighting.shadow_slide() * (corner.y - ground).max(0.0)).with_y(base.y);
            let probes = (base.distance(end) / PROBE_SPACING).ceil().min(MAX_PROBES);
            let mut height = ground;
            for probe in 1..=probes as u32 {
                let point = base.lerp(end, probe as f32 / probes).with_y(height);
                match solids.floor_height(point, height - ground + MAX_DROP) {
                    Some(found) => height = found,
                    None => has_edge = true,
                }
                lowest = lowest.min(height);
                highest = highest.max(height);
            }
        }
        if LEVEL_FLOOR.contains(&lowest) && LEVEL_FLOOR.contains(&highest) && !has_edge {
            return Self::LEVEL;
        }
        Self::spanning(ground, lowest, highest)
    }

    /// With room for the ground that was not felt, over which the shadow fades out. It is never [`Self::LEVEL`].
    fn spanning(ground: f32, lowest: f32, highest: f32) -> Self {
        let margin = 1.5 * MIN_MARGIN + 0.5 * (highest - lowest);
        Self { bottom: (lowest - margin).max(ground - MAX_DROP - 0.2), top: (highest + margin).min(ground + MAX_RISE) }
    }
}

impl Lighting {
    /// How far a point's shadow lies from under it, for each metre of its height.
    pub fn shadow_slide(&self) -> Vec3 {
        -self.direction.with_y(0.0) * MAX_LENGTH
    }
}
