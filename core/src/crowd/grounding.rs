//! Stands a crowd's members on the ground, and out of the scenery.

use std::collections::HashSet;

use fastrand::Rng;
use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles, vec2};

use super::layout::{common_heading, place_in_area};
use crate::base::{Loaded, parallel};
use crate::document::Crowd;
use crate::frame::{CrowdLayout, CrowdMember};
use crate::geometry::{BodySize, STEP_HEIGHT, Solids};

/// The other places that are tried for a member whose own is in something.
const MAX_TRIES: usize = 48;
/// The least distance from a member who is moved to any other, where there is room, in the crowd's metres.
const CELL: f32 = 0.3;

/// A crowd's layout in a set.
#[derive(Clone, PartialEq)]
pub(super) struct Grounding {
    pub(super) layout: Loaded<CrowdLayout>,
    pub(super) solids: Loaded<Solids>,
    pub(super) placement: Affine3A,
    /// Whether members are moved out of things. In a crowd that travels they would be seen to jump.
    pub(super) keeps_clear: bool,
}

impl Grounding {
    /// Only members who have no room are moved, so that moving a prop or the crowd reshuffles nobody else.
    pub(super) fn apply(&self, crowd: &Crowd) -> CrowdLayout {
        let to_crowd = self.placement.inverse();
        let mut members = self.layout.members.to_vec();
        let mut displaced = Vec::new();
        let places = parallel::map(members.len(), |index| {
            let ground = self.ground_at(members[index].position);
            (ground, !self.keeps_clear || ground.is_some_and(|feet| self.has_room(feet)))
        });
        for (index, (ground, stays)) in places.into_iter().enumerate() {
            if let Some(feet) = ground {
                members[index].position = to_crowd.transform_point3(feet);
            }
            if !stays {
                displaced.push(index);
            }
        }

        let mut taken: HashSet<IVec2> = members.iter().map(|member| cell_of(member.position)).collect();
        for index in displaced {
            if let Some(feet) = self.free_place(crowd, index, &taken) {
                let old = members[index];
                let position = to_crowd.transform_point3(feet);
                let heading = old.heading - common_heading(crowd, old.position) + common_heading(crowd, position);
                members[index] = CrowdMember { position, heading, ..old };
                taken.insert(cell_of(position));
            }
        }
        CrowdLayout::new(members, self.layout.groups.clone(), None)
    }

    /// The ground in the world that is nearest to a place in the crowd, as far up or down as a hillside could be.
    fn ground_at(&self, place: Vec3) -> Option<Vec3> {
        let feet = self.placement.transform_point3(place);
        let reach = STEP_HEIGHT + feet.distance(self.placement.translation.into());
        self.solids.nearest_ground(feet).map(|ground| ground.point).filter(|ground| (ground.y - feet.y).abs() <= reach)
    }

    fn has_room(&self, feet: Vec3) -> bool {
        let body = BodySize::PERSON;
        self.solids.sweep_body(feet, feet, body).is_none()
            && self.solids.enclosure(feet + Vec3::Y * 0.6 * body.height).is_none()
    }

    /// Somewhere else in the crowd's area for a member, in the world. In a crush that is beside a neighbour, and not in a wall.
    fn free_place(&self, crowd: &Crowd, member: usize, taken: &HashSet<IVec2>) -> Option<Vec3> {
        let mut rng = Rng::with_seed((crowd.seed as u64) << 32 | member as u64);
        let mut places: Vec<Vec3> =
            (0..MAX_TRIES).filter_map(|_| place_in_area(crowd, vec2(rng.f32(), rng.f32()) - 0.5)).collect();
        places.sort_by_cached_key(|place| cells_round(*place).any(|cell| taken.contains(&cell)));
        places.into_iter().filter_map(|place| self.ground_at(place)).find(|feet| self.has_room(*feet))
    }
}

fn cell_of(place: Vec3) -> IVec2 {
    (place.xz() / CELL).floor().as_ivec2()
}

fn cells_round(place: Vec3) -> impl Iterator<Item = IVec2> {
    (-1..=1).flat_map(move |x| (-1..=1).map(move |z| cell_of(place) + IVec2::new(x, z)))
}
