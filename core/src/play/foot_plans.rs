//! Runs each actor's footwork once through a cut, from a little before it, and keeps what it gives on every frame.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::compiled_cut::CompiledCut;
use super::evaluator::CutEvaluator;
use super::footing::{Footing, MAX_FRAMES};
use super::resources::SceneResources;
use crate::animation::feet::Corrections;
use crate::base::time::Ticks;
use crate::document::AnyTrack;
use crate::motion::footwork::{Course, Footwork, Whereabouts};

/// Seconds of the cuts before that are run first. Feet remember nothing for longer: by then they have stepped, or settled.
const LEAD_IN: f64 = 3.0;
/// Seconds past the cut's end that a transition may show, and that footwork looks ahead.
const RUN_ON: f64 = 1.5;

/// The feet of all who are in one cut.
#[derive(Debug)]
pub(super) struct FootPlans {
    /// The cuts of the lead-in, in order.
    pub(super) earlier: Arc<[Arc<CompiledCut>]>,
    /// For each actor, once asked for.
    plans: Vec<OnceLock<FootPlan>>,
}

#[derive(Clone, Debug, Default)]
struct FootPlan {
    /// How many frames come before the cut, which a hold or a lead-in may show.
    lead_in: usize,
    /// On each frame. The first and the last hold beyond them.
    corrections: Vec<Corrections>,
}

/// Where one actor is through some of a cut.
struct Passage<'a> {
    compiled: &'a CompiledCut,
    resources: &'a SceneResources,
    actor_index: usize,
    first_frame: i32,
    /// On each frame from the first. The last holds from then on.
    whereabouts: Vec<Whereabouts>,
}

impl<'a> Passage<'a> {
    fn new(
        compiled: &'a CompiledCut,
        resources: &'a SceneResources,
        actor_index: usize,
        footing: &Footing,
        frames: RangeInclusive<i32>,
    ) -> Self {
        let actor = resources.scene.actors[actor_index].id;
        let is_keyed = compiled
            .cut
            .actors
            .get(&actor)
            .is_some_and(|tracks| tracks.place.rotation.is_keyed() || tracks.place.scale.is_keyed());
        let first_frame = *frames.start();
        let on_frame = |frame: i32| {
            let time = Ticks::from_frames(frame);
            let body = compiled.state.body_during(actor, &compiled.cut, time);
            let foothold = footing.at(time);
            let mut placement = compiled.local_placement(resources, actor_index, time, &body);
            placement.translation.y += foothold.offset;
            let is_afoot = (body.holder.is_some() || body.posture.seated > 0.0).then_some(false);
            Whereabouts { place: body.place.to_affine(), placement, is_on_ground: foothold.is_on_ground, is_afoot }
        };
        let count = if is_keyed || compiled.moves(resources, actor_index) { usize::MAX } else { 1 };
        Self { compiled, resources, actor_index, first_frame, whereabouts: frames.take(count).map(on_frame).collect() }
    }

    /// Does `work` with the actor's course from a frame.
    fn on<T>(&self, frame: i32, work: impl FnOnce(&Course) -> T) -> T {
        let last = self.whereabouts.len() as i64 - 1;
        let whereabouts =
            |time: Ticks| self.whereabouts[(time.frame() - i64::from(self.first_frame)).clamp(0, last) as usize];
        work(&Course {
            rig: &self.resources.cast[self.actor_index].rig,
            mixer: &self.compiled.mixers[self.actor_index],
            time: Ticks::from_frames(frame),
            solids: self
                .compiled
                .solid_stage(self.resources)
                .map(|stage| &*stage.solids)
                .filter(|solids| !solids.is_flat()),
            whereabouts: &whereabouts,
        })
    }

    /// Runs the footwork from the end of the passage before up to a frame, and adds what it gives on the frames before that
    /// to `corrections`. Those are emptied first if the actor has been put elsewhere.
    fn run(&self, before: Option<(Self, Footwork)>, end: i32, corrections: &mut Vec<Corrections>) -> Option<Footwork> {
        let mut footwork = match before {
            None => self.on(self.first_frame, Footwork::new)?,
            Some((passage, mut footwork)) => {
                let seam = passage.compiled.timing.passed;
                if !passage.on(seam, |from| self.on(self.first_frame, |to| footwork.hand_over(from, to))) {
                    corrections.clear();
                }
                footwork
            }
        };
        for frame in self.first_frame + 1..=end {
            corrections.push(footwork.corrections());
            self.on(frame, |course| footwork.advance(course));
        }
        Some(footwork)
    }
}

impl CutEvaluator<'_> {
    /// How an actor's feet differ from what their clips give.
    pub(super) fn foot_corrections(&self, actor_index: usize, action_time: Ticks) -> Corrections {
        if self.rig(actor_index).soles().is_none() || self.plans_feet_until.is_some_and(|frame| frame < 0) {
            return Corrections::default();
        }
        let plan = self.foot_plans().plans[actor_index].get_or_init(|| self.plan_feet(actor_index).unwrap_or_default());
        let Some(last) = plan.corrections.len().checked_sub(1) else { return Corrections::default() };
        let on =
            |frame: i64| &plan.corrections[frame.saturating_add(plan.lead_in as i64).clamp(0, last as i64) as usize];
        let between = action_time.0.rem_euclid(Ticks::PER_FRAME) as f32 / Ticks::PER_FRAME as f32;
        on(action_time.frame()).lerp(on(action_time.frame() + 1), between)
    }

    pub(super) fn foot_plans(&self) -> &Arc<FootPlans> {
        self.foot_plans.get_or_init(|| {
            let cached = self.player.cache().foot_plans(self.cut.id);
            cached.unwrap_or_else(|| {
                let lead_in = i64::from(self.player.scene().rate.frames_in(LEAD_IN));
                let before = 0..self.player.index_of(self.cut.id).unwrap_or(0);
                let first = self.player.index_at(self.compiled.start - lead_in);
                let earlier = (first..before.end).map(|index| Arc::clone(self.player.compiled_cut(index))).collect();
                let plans = Arc::new(FootPlans { earlier, plans: vec![OnceLock::new(); self.compiled.mixers.len()] });
                self.player.cache().insert_foot_plans(self.cut.id, Arc::clone(&plans));
                plans
            })
        })
    }

    fn plan_feet(&self, actor_index: usize) -> Option<FootPlan> {
        let resources = &*self.player.resources;
        let rate = resources.scene.rate;
        let run_on = rate.frames_in(RUN_ON);
        let lead_in_start = self.compiled.start - i64::from(rate.frames_in(LEAD_IN));
        let mut before = None;
        let mut corrections = Vec::new();
        for compiled in self.foot_plans().earlier.iter() {
            let end = compiled.timing.passed;
            let first = compiled.timing.clock.action_frame((lead_in_start - compiled.start).max(0) as i32).min(end);
            let footing = Footing::of(compiled, resources, actor_index);
            let passage = Passage::new(compiled, resources, actor_index, &footing, first..=end.saturating_add(run_on));
            let footwork = passage.run(before, end, &mut corrections)?;
            before = Some((passage, footwork));
        }

        let end = self.plans_feet_until.unwrap_or(self.compiled.timing.length.min(MAX_FRAMES) + run_on);
        let passage =
            Passage::new(self.compiled, resources, actor_index, &self.footings()[actor_index], 0..=end + run_on);
        let footwork = passage.run(before, end, &mut corrections)?;
        let lead_in = corrections.len() - end as usize;
        corrections.push(footwork.corrections());
        let last_change = corrections.windows(2).rposition(|pair| pair[0] != pair[1]);
        corrections.truncate(last_change.map_or(1, |index| index + 2));
        corrections.shrink_to_fit();
        Some(FootPlan { lead_in, corrections })
    }
}
