//! Where one clip has one model's feet, with each plant held to a single print.

use std::ops::Range;

use glam::{Quat, Vec3};

use super::plant_times::{SourceFeet, runs};
use super::soles::{Footprint, Sole, shorter_turn};
use super::stance::FootStance;
use crate::animation::{Sample, retarget};
use crate::document::Ease;
use crate::model::{Bone, Clip, Model, RootMotion};

/// Samples a second. A short clip, such as a run, gets at least [`FEWEST_SAMPLES`].
const SAMPLE_RATE: f32 = 30.0;
const FEWEST_SAMPLES: usize = 64;
const MOST_SAMPLES: usize = 8192;
/// In leg lengths: a foot that has crept further than this within a plant is planted again.
const MAX_CREEP: f32 = 0.12;
/// In leg lengths: a sole that retargeting leaves further than this from the floor is not meant to be on it.
const MAX_GAP: f32 = 0.15;
/// In leg lengths: a foot that is this high is left wholly to the clip.
const FREE_HEIGHT: f32 = 0.15;
/// Radians. A planted foot that turns by more than this pivots on purpose.
const PIVOT: f32 = 0.25;

/// A clip's feet on one model at even times, in the model's space with the clip's travel.
#[derive(Debug, Default)]
pub(crate) struct Plants {
    /// Left, then right. There are none for a model or a clip without legs.
    feet: [Vec<FootStance>; 2],
    duration: f32,
}

/// One foot at one time, as retargeting leaves it.
#[derive(Clone, Copy)]
struct RawFoot {
    print: Footprint,
    height: f32,
    is_planted: bool,
    /// How far the hips are upright, from zero to one.
    upright: f32,
    /// Where the source's own print falls at the model's size. Clips that share prints agree on it, whatever their hips do.
    shared_position: Option<Vec3>,
}

impl Plants {
    pub(crate) fn find(model: &Model, source: &Model, clip: &Clip) -> Self {
        let (Some(soles), Some(source_soles)) = (Sole::both(model), Sole::both(source)) else { return Self::default() };
        let Some(hips) = model.bone(Bone::Hips).filter(|_| clip.vat.is_none()) else { return Self::default() };
        let wanted = ((clip.duration * SAMPLE_RATE).ceil() as usize).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
        let intervals = if clip.duration > 0.0 { wanted } else { 1 };
        let source_feet = SourceFeet::sample(source, &source_soles, clip, intervals);
        let planted = source_feet.planted();
        let scale = retarget::travel_scale(source, model);

        let mut raw: [Vec<RawFoot>; 2] = Default::default();
        for (index, is_planted) in planted[0].iter().zip(&planted[1]).map(|(left, right)| [*left, *right]).enumerate() {
            let pose = Sample::of_clip(model, source, clip, clip.duration * index as f32 / intervals as f32).pose;
            let up = model.rotation_of(Some(hips), &pose) * model.rest.t_pose[hips].inverse() * Vec3::Y;
            for (side, samples) in raw.iter_mut().enumerate() {
                let posed = soles[side].posed(model, &pose);
                let before = samples.last().map_or(0.0, |last| last.print.heading);
                let heading = before + shorter_turn(posed.print.heading - before);
                let build = soles[side].rest_ball - source_soles[side].rest_ball * scale;
                let shared = source_feet.feet[side][index].ball * scale + Quat::from_rotation_y(heading) * build;
                samples.push(RawFoot {
                    print: Footprint { heading, ..posed.print },
                    height: posed.height,
                    is_planted: is_planted[side] && model.has_soles() && posed.height.abs() < MAX_GAP * model.rest.leg,
                    upright: (up.y / 0.3).clamp(0.0, 1.0),
                    shared_position: source.format.is_vrm().then_some(shared),
                });
            }
        }
        let course = RootMotion::of(source, clip);
        let lap = (course.at(clip.duration) - course.at(0.0)) * scale;
        let lap = (clip.is_seamless() && course.turn_at(clip.duration) == 0.0).then_some(lap);
        let feet = raw.map(|samples| cleaned_cycle(&samples, lap, model.rest.leg));
        let is_sound =
            feet.iter().flatten().all(|foot| (foot.print.position + foot.height + foot.print.heading).is_finite());
        if is_sound { Self { feet, duration: clip.duration } } else { Self::default() }
    }

    /// `None` if the model or the clip has no legs.
    pub(super) fn at(&self, seconds: f32) -> Option<[FootStance; 2]> {
        let last = self.feet[0].len().checked_sub(1)?;
        let place = if self.duration > 0.0 { (seconds / self.duration).clamp(0.0, 1.0) * last as f32 } else { 0.0 };
        let index = (place as usize).min(last - 1);
        Some(self.feet.each_ref().map(|samples| samples[index].lerp(samples[index + 1], place - index as f32)))
    }
}

/// A clip that loops by going a `lap` on is cleaned between two copies of itself, so that a plant over its seam is one.
fn cleaned_cycle(samples: &[RawFoot], lap: Option<Vec3>, leg: f32) -> Vec<FootStance> {
    let last = samples.len() - 1;
    let closes = |lap: &Vec3| {
        (samples[0].print.position + *lap).distance(samples[last].print.position) < MAX_CREEP * leg
            && (samples[0].print.heading - samples[last].print.heading).abs() < PIVOT
    };
    let Some(lap) = lap.filter(closes) else { return cleaned(samples, leg) };
    let shifted = |laps: f32| {
        samples[..last].iter().map(move |foot| RawFoot {
            print: Footprint { position: foot.print.position + lap * laps, ..foot.print },
            shared_position: foot.shared_position.map(|position| position + lap * laps),
            ..*foot
        })
    };
    let three: Vec<RawFoot> = [-1.0, 0.0, 1.0].into_iter().flat_map(shifted).collect();
    cleaned(&three, leg)[last..=2 * last].to_vec()
}

/// Holds each plant to one print on the floor, and spreads what that changes over the swings between.
fn cleaned(samples: &[RawFoot], leg: f32) -> Vec<FootStance> {
    let plants = plants_of(samples, leg);
    let as_retargeted = |foot: &RawFoot| FootStance { print: foot.print, height: foot.height, ..FootStance::default() };
    let mut stances: Vec<FootStance> = samples.iter().map(as_retargeted).collect();
    for plant in &plants {
        let (print, pivots) = print_of(&samples[plant.clone()], leg);
        for index in plant.clone() {
            let twist = if pivots { samples[index].print.heading - print.heading } else { 0.0 };
            stances[index] = FootStance { print, twist, height: 0.0, planted: 1.0, hold: 1.0, can_plant: 1.0 };
        }
    }

    let in_the_air: Vec<bool> = stances.iter().map(|stance| stance.planted == 0.0).collect();
    for swing in runs(&in_the_air) {
        let lift_off = swing.start.checked_sub(1);
        let landing = Some(swing.end).filter(|end| *end < samples.len());
        let (Some(from), Some(to)) = (lift_off.or(landing), landing.or(lift_off)) else { continue };
        for index in swing.clone() {
            let share = Ease::Smooth.apply((index + 1 - swing.start) as f32 / (swing.len() + 1) as f32);
            let ends = [(from, 1.0 - share), (to, share)];
            let mut stance = stances[index];
            for (end, weight) in ends {
                stance.print.position += (stances[end].print.position - samples[end].print.position) * weight;
                stance.print.heading += (stances[end].print.heading - samples[end].print.heading) * weight;
                stance.twist += stances[end].twist * weight;
                stance.height -= samples[end].height * weight;
            }
            stance.height = stance.height.max(0.0);
            stance.hold = 1.0 - Ease::Smooth.apply((stance.height / (FREE_HEIGHT * leg)).min(1.0));
            stances[index] = FootStance { can_plant: 1.0, ..stance };
        }
    }
    // Someone who lies down does not stand on their feet.
    for (stance, foot) in stances.iter_mut().zip(samples) {
        stance.hold *= foot.upright;
        stance.planted *= foot.upright;
    }
    stances
}

/// The runs of samples in which the foot is planted in one place.
fn plants_of(samples: &[RawFoot], leg: f32) -> Vec<Range<usize>> {
    let mut plants = Vec::new();
    for mut run in runs(&samples.iter().map(|foot| foot.is_planted).collect::<Vec<bool>>()) {
        while !run.is_empty() {
            let place = |index: usize| samples[index].shared_position.unwrap_or(samples[index].print.position);
            let end = run.clone().find(|&index| place(index).distance(place(run.start)) > MAX_CREEP * leg);
            let end = end.unwrap_or(run.end);
            plants.push(run.start..end);
            run.start = end;
        }
    }
    plants
}

/// A plant's print, and whether the foot pivots on it.
fn print_of(plant: &[RawFoot], leg: f32) -> (Footprint, bool) {
    // The middle values are not drawn aside by the ends, where the foot is already on its way.
    let median = |value: &dyn Fn(&RawFoot) -> f32| {
        let mut values: Vec<f32> = plant.iter().map(value).collect();
        *values.select_nth_unstable_by(plant.len() / 2, f32::total_cmp).1
    };
    let median_of =
        |point: &dyn Fn(&RawFoot) -> Vec3| Vec3::new(median(&|foot| point(foot).x), 0.0, median(&|foot| point(foot).z));
    let retargeted = median_of(&|foot| foot.print.position);
    let shared = median_of(&|foot| foot.shared_position.unwrap_or(foot.print.position));
    let position = if shared.distance(retargeted) < 2.5 * MAX_CREEP * leg { shared } else { retargeted };
    let heading = median(&|foot| foot.print.heading);
    (Footprint { position, heading }, plant.iter().any(|foot| (foot.print.heading - heading).abs() > PIVOT))
}
