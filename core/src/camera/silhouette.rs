//! A figure as a few capsules, which tell quickly what it hides.

use glam::Vec3;

use crate::document::{Actor, Id};
use crate::frame::Figure;
use crate::geometry::Capsule;
use crate::model::{Bone, Bounds, Side};

#[derive(Clone, Debug)]
pub(crate) struct Silhouette {
    /// The head with its hair, the torso and the legs. Anything that is not a humanoid has its box for all three.
    pub(super) trunk: [Capsule; 3],
    arms: Vec<Capsule>,
    /// What must be seen of it: a face's features, or all of a prop.
    pub(crate) face: Bounds,
    /// The share of the face's height over which it is looked at. A prop's box has empty corners, and a base.
    pub(super) spread: f32,
    /// The way that a face points. A prop has no front.
    pub(super) facing: Option<Vec3>,
    /// Whoever carries it, and whose hands may cover it.
    pub(super) holder: Option<Id<Actor>>,
}

impl Silhouette {
    pub(crate) fn of(figure: &Figure, face: Bounds, holder: Option<Id<Actor>>) -> Self {
        Self::of_humanoid(figure, face, holder).unwrap_or_else(|| {
            let bounds = figure.bounds();
            let spread = 0.5 * bounds.size().min_element() / face.size().y.max(1e-6);
            Self { trunk: [Capsule::filling(bounds); 3], arms: Vec::new(), face, spread, facing: None, holder }
        })
    }

    fn of_humanoid(figure: &Figure, face: Bounds, holder: Option<Id<Actor>>) -> Option<Self> {
        let at = |bone: Bone| Some(Vec3::from(figure.world[figure.model.bone(bone)?].translation));
        let between = |bone: Bone| Some(at(bone)?.midpoint(at(bone.on(Side::Right))?));
        let shoulders = at(Bone::LeftUpperArm)?.distance(at(Bone::RightUpperArm)?);
        let trunk = [
            Capsule::filling(figure.model.head_bounds(&figure.world)?),
            Capsule { ends: [between(Bone::LeftUpperArm)?, at(Bone::Hips)?], radius: 0.7 * shoulders },
            Capsule { ends: [at(Bone::Hips)?, between(Bone::LeftFoot)?], radius: 0.7 * shoulders },
        ];
        let mut arms = Vec::new();
        for side in Side::BOTH {
            let elbow = at(Bone::LeftLowerArm.on(side))?;
            let wrist = at(Bone::LeftHand.on(side))?;
            arms.push(Capsule { ends: [at(Bone::LeftUpperArm.on(side))?, elbow], radius: 0.22 * shoulders });
            arms.push(Capsule { ends: [elbow, elbow.lerp(wrist, 1.4)], radius: 0.22 * shoulders });
        }
        let facing = figure.placement.transform_vector3(Vec3::Z).try_normalize();
        Some(Self { trunk, arms, face, spread: 1.0, facing, holder })
    }

    pub(super) fn parts(&self, with_arms: bool) -> impl Iterator<Item = &Capsule> {
        self.trunk.iter().chain(self.arms.iter().filter(move |_| with_arms))
    }
}
