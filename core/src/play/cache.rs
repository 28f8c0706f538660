//! Work that one player keeps so as not to do it again. Forgetting any of it changes no frame.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::foot_plans::FootPlans;
use super::footing::Footing;
use crate::base::time::Ticks;
use crate::camera::{Adjustment, ShotSubject, Station};
use crate::document::{Actor, Cut, Framing, Id, ShotKind, ShotSize};
use crate::frame::{Figure, FittedCutaway};
use crate::motion::pipeline::Hold;

/// Past so many shot subjects all are forgotten, so that playing a film does not fill the memory.
const MAX_SUBJECTS: usize = 100;
/// The same for a moving camera's measurements and plans, and for what is kept of a whole cut or shot.
const MAX_DOLLIES: usize = 400;
const MAX_LEGS: usize = 400;
const MAX_CUTS: usize = 16;

/// All that tells one of an actor's poses from another.
#[derive(Debug, PartialEq)]
pub(super) struct PoseKey {
    pub(super) cut: Id<Cut>,
    pub(super) hold: Hold,
    /// Ambient time at the cut's start.
    pub(super) ambient_start: Ticks,
    /// See [`super::Moment::pauses_hash`].
    pub(super) pauses_hash: u64,
    pub(super) language: Option<String>,
}

/// What tells one shot from another, whose view has to be cleared afresh. What can be keyed smoothly is left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ShotKey {
    /// The cut that sets the shot.
    pub(super) cut: Id<Cut>,
    kind: ShotKind,
    size: ShotSize,
    actors: [Option<Id<Actor>>; 2],
    is_crossed: bool,
    pub(super) cuts_away: bool,
}

impl ShotKey {
    pub(super) fn new(cut: Id<Cut>, framing: &Framing, cuts_away: bool) -> Self {
        let Framing { kind, size, subject, partner, crossed, .. } = *framing;
        Self { cut, kind, size, actors: [subject, partner], is_crossed: crossed, cuts_away }
    }
}

#[derive(Debug, Default)]
pub(super) struct PoseCache {
    /// Each actor's last pose, in their model's space.
    poses: HashMap<Id<Actor>, (PoseKey, Figure)>,
    pub(super) pose_updates: u64,
    /// Actors as they stand on a cut's first frame, by that cut and their index.
    subjects: HashMap<(Id<Cut>, usize), ShotSubject>,
    /// Every actor's, for the cuts that were traced last.
    footings: VecDeque<(Id<Cut>, Arc<[Footing]>)>,
    foot_plans: VecDeque<(Id<Cut>, Arc<FootPlans>)>,
    adjustments: HashMap<ShotKey, Adjustment>,
    /// How far a moving camera must come in, by cut and by the story's time in it.
    dollies: HashMap<(Id<Cut>, Ticks), f32>,
    /// A following camera's stations, by the cut that sets its shot and by the leg's number.
    legs: HashMap<(Id<Cut>, i64), Arc<[Station]>>,
    fitted_cutaways: HashMap<Id<Cut>, Arc<FittedCutaway>>,
}

impl PoseCache {
    pub(super) fn pose(&self, actor: Id<Actor>, key: &PoseKey) -> Option<&Figure> {
        let (cached_key, figure) = self.poses.get(&actor)?;
        (cached_key == key).then_some(figure)
    }

    pub(super) fn insert_pose(&mut self, actor: Id<Actor>, key: PoseKey, figure: Figure) {
        self.poses.insert(actor, (key, figure));
        self.pose_updates += 1;
    }

    pub(super) fn footings(&self, cut: Id<Cut>) -> Option<Arc<[Footing]>> {
        self.footings.iter().find(|(traced, _)| *traced == cut).map(|(_, footings)| Arc::clone(footings))
    }

    pub(super) fn insert_footings(&mut self, cut: Id<Cut>, footings: Arc<[Footing]>) {
        if self.footings.len() >= MAX_CUTS {
            self.footings.pop_front();
        }
        self.footings.push_back((cut, footings));
    }

    pub(super) fn foot_plans(&self, cut: Id<Cut>) -> Option<Arc<FootPlans>> {
        self.foot_plans.iter().find(|(planned, _)| *planned == cut).map(|(_, plans)| Arc::clone(plans))
    }

    pub(super) fn insert_foot_plans(&mut self, cut: Id<Cut>, plans: Arc<FootPlans>) {
        if self.foot_plans.len() >= MAX_CUTS {
            self.foot_plans.pop_front();
        }
        self.foot_plans.push_back((cut, plans));
    }

    pub(super) fn adjustment(&self, key: &ShotKey) -> Option<Adjustment> {
        self.adjustments.get(key).copied()
    }

    pub(super) fn insert_adjustment(&mut self, key: ShotKey, adjustment: Adjustment) {
        if self.adjustments.len() >= MAX_CUTS {
            self.adjustments.clear();
        }
        self.adjustments.insert(key, adjustment);
    }

    pub(super) fn dolly(&self, cut: Id<Cut>, time: Ticks) -> Option<f32> {
        self.dollies.get(&(cut, time)).copied()
    }

    pub(super) fn insert_dolly(&mut self, cut: Id<Cut>, time: Ticks, dolly: f32) {
        if self.dollies.len() >= MAX_DOLLIES {
            self.dollies.clear();
        }
        self.dollies.insert((cut, time), dolly);
    }

    pub(super) fn leg(&self, cut: Id<Cut>, leg: i64) -> Option<Arc<[Station]>> {
        self.legs.get(&(cut, leg)).cloned()
    }

    pub(super) fn insert_leg(&mut self, cut: Id<Cut>, leg: i64, stations: Arc<[Station]>) {
        if self.legs.len() >= MAX_LEGS {
            self.legs.clear();
        }
        self.legs.insert((cut, leg), stations);
    }

    pub(super) fn fitted_cutaway(&self, cut: Id<Cut>) -> Option<Arc<FittedCutaway>> {
        self.fitted_cutaways.get(&cut).cloned()
    }

    pub(super) fn insert_fitted_cutaway(&mut self, cut: Id<Cut>, fitted: Arc<FittedCutaway>) {
        if self.fitted_cutaways.len() >= MAX_CUTS {
            self.fitted_cutaways.clear();
        }
        self.fitted_cutaways.insert(cut, fitted);
    }

    pub(super) fn subject(&self, cut: Id<Cut>, actor_index: usize) -> Option<ShotSubject> {
        self.subjects.get(&(cut, actor_index)).copied()
    }

    pub(super) fn insert_subject(&mut self, cut: Id<Cut>, actor_index: usize, subject: ShotSubject) {
        // One cut may go over the limit, as a shot of very many actors needs them all.
        if self.subjects.len() >= MAX_SUBJECTS && self.subjects.keys().all(|(cached_cut, _)| *cached_cut != cut) {
            self.subjects.clear();
        }
        self.subjects.insert((cut, actor_index), subject);
    }
}
