//! A crowd's members, and those of them that are drawn as imposters.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Imposter;
use crate::base::Loaded;
use crate::document::{Actor, Id};
use crate::model::Model;

/// Metres along the side of a cell that members are looked up by.
const CELL: f32 = 4.0;

/// A crowd's imposters. Nothing in it is worked out for each member.
#[derive(Clone, Debug, PartialEq)]
pub struct ImposterBatch {
    /// The actor that the crowd is. `None` outside a scene.
    pub actor: Option<Id<Actor>>,
    /// Who stands where. It stays the same from frame to frame, so a renderer can keep it.
    pub layout: Loaded<CrowdLayout>,
    /// One for each of the layout's groups.
    pub imposters: Vec<Loaded<Imposter>>,
    /// From the crowd's space to the world.
    pub placement: Affine3A,
    /// Multiplies every member's colour.
    pub tint: Vec3,
    /// Members nearer the eye than this, in the crowd's own metres, are drawn as models instead.
    pub min_distance: f32,
}

/// One of a crowd, laid out as the imposter shader reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CrowdMember {
    /// Where the feet are, in the crowd's space.
    pub position: Vec3,
    /// The way that the member faces, in radians round from +Z.
    pub heading: f32,
    /// Multiplies the member's colour.
    pub tint: Vec3,
    /// Multiplies the member's size.
    pub scale: f32,
    /// Seconds that one cycle of the motion takes.
    pub cycle: f32,
    /// Seconds from the start of one cycle to the next, which is no less than `cycle`.
    pub period: f32,
    /// An ambient time, in seconds, at which a cycle starts.
    pub start: f32,
    /// As [`crate::frame::Style::dye`].
    pub dye: f32,
}

impl CrowdMember {
    /// How far through its motion it is, from zero to under one. Between two cycles it is at zero.
    pub(crate) fn phase_at(&self, seconds: f32) -> f32 {
        let phase = (seconds - self.start).rem_euclid(self.period) / self.cycle;
        if phase < 1.0 { phase } else { 0.0 }
    }
}

/// All of a crowd's members, with a grid to find those near a point.
pub struct CrowdLayout {
    /// The members, group by group.
    pub members: Vec<CrowdMember>,
    /// For each character in each motion, its range of `members`.
    pub groups: Vec<Range<u32>>,
    /// The steps that the crowd stands on, if it has any.
    pub(crate) stand: Option<Loaded<Model>>,
    cells: HashMap<IVec2, Vec<u32>>,
}

impl std::fmt::Debug for CrowdLayout {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.groups.fmt(formatter)
    }
}

impl CrowdLayout {
    pub(crate) fn of_one(member: CrowdMember) -> Self {
        Self { members: vec![member], groups: std::iter::once(0..1).collect(), stand: None, cells: HashMap::new() }
    }

    /// The members within `reach` of a point, in their order. Only those in the cells around it are looked at.
    pub(crate) fn within(&self, point: Vec3, reach: f32) -> impl Iterator<Item = NearbyMember<'_>> {
        let min = cell_of(point.xz() - reach);
        let max = cell_of(point.xz() + reach);
        // A long reach spans more cells than have anyone in them.
        let mut indices: Vec<u32> = if (max.as_vec2() - min.as_vec2()).element_product() < self.cells.len() as f32 {
            let cells = (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| IVec2::new(x, y)));
            cells.filter_map(|cell| self.cells.get(&cell)).flatten().copied().collect()
        } else {
            let near = self.cells.iter().filter(|(cell, _)| cell.cmpge(min).all() && cell.cmple(max).all());
            near.flat_map(|(_, indices)| indices).copied().collect()
        };
        indices.sort_unstable();
        indices.into_iter().filter_map(move |index| {
            let member = &self.members[index as usize];
            let distance = member.position.distance(point);
            (distance < reach).then(|| {
                let group = self.groups.partition_point(|group| group.end <= index);
                NearbyMember { group, member, distance }
            })
        })
    }

    pub(crate) fn new(members: Vec<CrowdMember>, groups: Vec<Range<u32>>, stand: Option<Loaded<Model>>) -> Self {
        let mut cells: HashMap<IVec2, Vec<u32>> = HashMap::new();
        for (index, member) in (0..).zip(&members) {
            cells.entry(cell_of(member.position.xz())).or_default().push(index);
        }
        Self { members, groups, stand, cells }
    }
}

/// A member that is near some point.
pub(crate) struct NearbyMember<'a> {
    /// An index into [`CrowdLayout::groups`].
    pub(crate) group: usize,
    pub(crate) member: &'a CrowdMember,
    /// From that point, in the crowd's own metres.
    pub(crate) distance: f32,
}

fn cell_of(ground: Vec2) -> IVec2 {
    (ground / CELL).floor().as_ivec2()
}
