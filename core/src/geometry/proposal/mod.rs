//! Proposes how a model should stand as a set: its scale, and an open, level place for the actors.

mod stairs;
mod standing;
mod units;

use glam::{Quat, Vec3};

use super::Solids;
use crate::base::rounded;
use crate::document::SetLayout;
use crate::model::{Bounds, Model};

/// The most faces that are looked at to tell where a model's detail is.
const DETAIL_SAMPLES: usize = 20_000;

/// How a model should stand as a set.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// It brings the place to stand to the world's origin, with the most room towards the front of the stage.
    pub layout: SetLayout,
    /// Without a floor, the model stands behind the actors, and they need the plain ground.
    pub has_floor: bool,
}

/// Looks a model over, which may take a second or two.
pub fn propose_layout(model: &Model) -> Proposal {
    let as_filed = Solids::of_scenery(model, &SetLayout::default());
    let Some((whole, detail)) = as_filed.bounds().zip(detail_of(&as_filed)) else {
        return Proposal { layout: SetLayout::default(), has_floor: false };
    };
    let scale = units::scale_of(&as_filed, &detail);
    let scaled = SetLayout { scale, ..SetLayout::default() };
    let detail = Detail {
        points: detail.points.iter().map(|point| *point * scale).collect(),
        bounds: detail.bounds.transformed(scaled.to_affine()),
    };
    let Some(spot) = standing::best_spot(&Solids::of_scenery(model, &scaled), &detail) else {
        let front = Vec3::new(whole.center().x, whole.min.y, whole.max.z) * scale;
        let position = (Vec3::NEG_Z * 2.0 - front).map(rounded);
        return Proposal { layout: SetLayout { position, ..scaled }, has_floor: false };
    };
    let position = (Quat::from_rotation_y(-spot.heading.to_radians()) * -spot.feet).map(rounded);
    Proposal {
        layout: SetLayout {
            position,
            rotation: (Vec3::Y * (180.0 - (spot.heading + 180.0) % 360.0)).map(rounded),
            ..scaled
        },
        has_floor: true,
    }
}

/// Where a model's modelling is, which leaves out a sky dome or a ground plane that runs to the horizon.
struct Detail {
    /// The middles of some of its faces.
    points: Vec<Vec3>,
    bounds: Bounds,
}

fn detail_of(solids: &Solids) -> Option<Detail> {
    let pieces = &solids.scenery.pieces;
    let count: usize = pieces.iter().map(|piece| piece.face_count()).sum();
    let faces: Vec<_> =
        pieces.iter().flat_map(|piece| piece.faces()).step_by(count.div_ceil(DETAIL_SAMPLES).max(1)).collect();
    let middle = |corners: [Vec3; 3]| corners.into_iter().sum::<Vec3>() / 3.0;
    let points: Vec<Vec3> = faces.iter().map(|face| middle(face.corners)).collect();
    let quantile = |share: f32| {
        Vec3::from_array(std::array::from_fn(|axis| {
            let mut values: Vec<f32> = points.iter().map(|point| point[axis]).collect();
            let index = (share * values.len() as f32) as usize;
            *values.select_nth_unstable_by(index, f32::total_cmp).1
        }))
    };
    let whole = solids.bounds().filter(|_| !points.is_empty())?;
    // Walls have few faces, so the box is widened to take them in.
    let busy = Bounds { min: quantile(0.1), max: quantile(0.9) };
    let around = busy.grown(0.75 * busy.size().max_element());
    let bounds = if points.len() < 100 {
        whole
    } else {
        Bounds { min: around.min.max(whole.min), max: around.max.min(whole.max) }
    };
    Some(Detail { points, bounds })
}
