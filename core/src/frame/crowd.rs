//! A crowd's members, and those of them that are drawn as imposters.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles};

use super::Imposter;
use crate::base::Loaded;
use crate::document::{Actor, Id};
use crate::model::Model;

/// Metres along the side of a cell that members are looked up by.
const CELL: f32 = 4.0;

/// A crowd's imposters. Nothing in it is worked out for each member.
#[derive(Clone, Debug, PartialEq)]
pub struct ImposterBatch {
    pub actor: Option<Id<Actor>>,
    pub layout: Loaded<CrowdLayout>,
    /// For each of the seating's groups.
    pub imposters: Vec<Loaded<Imposter>>,
    pub placement: Affine3A,
    pub tint: Vec3,
    /// Members nearer the eye than this, in the crowd's own metres, are drawn as models instead.
    pub min_distance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CrowdMember {
    pub position: Vec3,
    /// Radians round from +Z.
    pub heading: f32,
    pub tint: Vec3,
    pub scale: f32,
    /// Seconds: how long a cycle takes, how often one starts, and when one does.
    pub cycle: f32,
    pub period: f32,
    pub start: f32,
    /// As [`crate::frame::Style::dye`].
    pub dye: f32,
}

impl CrowdMember {
    /// How far through its motion it is, from zero to under one. Between two cycles it is at zero.
    pub(crate) fn share_at(&self, seconds: f32) -> f32 {
        Some((seconds - self.start).rem_euclid(self.period) / self.cycle).filter(|own| *own < 1.0).unwrap_or(0.0)
    }
}

pub struct CrowdLayout {
    pub members: Vec<CrowdMember>,
    /// The members of each character and motion.
    pub groups: Vec<Range<u32>>,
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

    /// The members near a point, each with its group and its distance. No other is looked at.
    pub(crate) fn within(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (usize, &CrowdMember, f32)> {
        let [least, most] = [-reach, reach].map(|own| ((point.xz() + own) / CELL).floor().as_ivec2());
        let mut indices: Vec<u32> = match (most.as_vec2() - least.as_vec2()).element_product() < self.cells.len() as f32
        {
            true => {
                let cells = (least.x..=most.x).flat_map(|x| (least.y..=most.y).map(move |y| IVec2::new(x, y)));
                cells.filter_map(|own| self.cells.get(&own)).flatten().copied().collect()
            }
            false => {
                let near = self.cells.iter().filter(|(own, _)| own.cmpge(least).all() && own.cmple(most).all());
                near.flat_map(|(_, own)| own).copied().collect()
            }
        };
        indices.sort_unstable();
        indices.into_iter().filter_map(move |index| {
            let member = &self.members[index as usize];
            let away = Some(member.position.distance(point)).filter(|own| *own < reach)?;
            Some((self.groups.partition_point(|own| own.end <= index), member, away))
        })
    }

    pub(crate) fn new(members: Vec<CrowdMember>, groups: Vec<Range<u32>>, stand: Option<Loaded<Model>>) -> Self {
        let mut cells: HashMap<IVec2, Vec<u32>> = HashMap::new();
        (0..).zip(&members).for_each(|(index, own)| {
            cells.entry((own.position.xz() / CELL).floor().as_ivec2()).or_default().push(index)
        });
        Self { members, groups, stand, cells }
    }
}
