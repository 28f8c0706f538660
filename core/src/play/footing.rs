//! Keeps an actor on the ground through a cut.
//!
//! An actor's position says where they are, and roughly how high. Their footing is the offset in height that puts them on
//! the ground there. It is traced from frame to frame, so that stairs lead up to a bridge and the road leads under it.

use glam::Vec3;

use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::base::time::Ticks;
use crate::document::{AnyTrack, Track};
use crate::geometry::{STEP_HEIGHT, Solids};

/// Seconds either side over which a body's height is averaged, so that it glides up stairs while its feet take the steps.
const SMOOTHING_SECONDS: f64 = 0.2;
/// Metres. A key that is raised by more than this above the ground is a jump.
const CONTACT: f32 = 0.03;
/// Metres between the places at which level ground is felt for.
const PROBE_SPACING: f32 = 0.1;
pub(super) const MAX_FRAMES: i32 = 100_000;

/// An actor's footing on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Foothold {
    /// Metres that are added to their height.
    pub(super) offset: f32,
    pub(super) is_on_ground: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Footing {
    Standing(Foothold),
    /// One for each frame from the first.
    Moving {
        first_frame: i32,
        footholds: Vec<Foothold>,
    },
}

/// Where an actor's place and travel put them on one frame.
#[derive(Clone, Copy)]
struct Waypoint {
    position: Vec3,
    is_grounded: bool,
    /// The position has a key here.
    is_key: bool,
}

impl Footing {
    pub(super) fn of(compiled: &CompiledCut, resources: &SceneResources, actor_index: usize) -> Self {
        let actor = &resources.scene.actors[actor_index];
        let carried = compiled.ground_offset(actor_index);
        let left_alone = Self::Standing(Foothold { offset: carried, is_on_ground: false });
        let Some(stage) = compiled.solid_stage(resources) else { return left_alone };
        if let Some(offset) = stage.prop_offset(actor_index) {
            return Self::Standing(Foothold { offset, is_on_ground: false });
        }
        // A prop that is keyed may be thrown or lifted by any small amount.
        if actor.is_prop && actor.crowd.is_none() && actor.tree.is_none() {
            return left_alone;
        }

        let track = compiled.cut.actors.get(&actor.id).map_or(&Track::Unset, |performance| &performance.place.position);
        let keys = track.key_frames();
        let waypoint = |frame: i32| {
            let time = Ticks::from_frames(frame);
            let body = compiled.state.body_during(actor.id, &compiled.cut, time);
            let placement = compiled.local_placement(resources, actor_index, time, &body);
            Waypoint {
                position: placement.translation.into(),
                is_grounded: body.place.grounded && body.holder.is_none() && body.posture.seated == 0.0,
                is_key: keys.binary_search(&frame).is_ok(),
            }
        };
        if !compiled.moves(resources, actor_index) {
            return Self::Standing(stand(&stage.solids, waypoint(0), carried));
        }
        let reach = resources.scene.rate.frames_in(SMOOTHING_SECONDS);
        // Keys go on outside a cut, which keeps the smoothing the same on both sides of a split.
        let first_frame = if keys.is_empty() { 0 } else { -reach };
        let waypoints: Vec<Waypoint> =
            (first_frame..=compiled.timing.length.min(MAX_FRAMES) + reach).map(waypoint).collect();
        let footholds = smoothed(&waypoints, &trace(&stage.solids, &waypoints, carried), reach as usize);
        Self::Moving { first_frame, footholds }
    }

    pub(super) fn at(&self, time: Ticks) -> Foothold {
        match self {
            Self::Standing(foothold) => *foothold,
            Self::Moving { first_frame, footholds } => {
                let on = |frame: i64| {
                    footholds[(frame - i64::from(*first_frame)).clamp(0, footholds.len() as i64 - 1) as usize]
                };
                let before = on(time.frame());
                let after = on(time.frame() + 1);
                let between = time.0.rem_euclid(Ticks::PER_FRAME) as f32 / Ticks::PER_FRAME as f32;
                // A leap to another place is not a slope.
                let rise = Some(after.offset - before.offset).filter(|rise| rise.abs() < STEP_HEIGHT).unwrap_or(0.0);
                Foothold { offset: before.offset + rise * between, ..before }
            }
        }
    }
}

/// On the ground that is within a step, with the offset so far or else without it.
fn stand(solids: &Solids, waypoint: Waypoint, carried: f32) -> Foothold {
    let heights = [carried, 0.0].into_iter().filter(|_| waypoint.is_grounded);
    match heights.filter_map(|offset| solids.ground(waypoint.position + Vec3::Y * offset)).next() {
        Some(ground) => Foothold { offset: ground.point.y - waypoint.position.y, is_on_ground: true },
        None => Foothold { offset: carried, is_on_ground: false },
    }
}

/// A foothold for each waypoint. From one key to the next an actor either follows the ground or goes through the air.
fn trace(solids: &Solids, waypoints: &[Waypoint], carried: f32) -> Vec<Foothold> {
    let mut footholds = vec![stand(solids, waypoints[0], carried)];
    while footholds.len() < waypoints.len() {
        let first = footholds.len() - 1;
        let last = (first + 1..waypoints.len()).find(|&index| waypoints[index].is_key).unwrap_or(waypoints.len() - 1);
        let stretch = &waypoints[first..=last];
        let from = footholds[first];
        footholds.extend(follow_ground(solids, stretch, from).unwrap_or_else(|| fly(solids, stretch, from)));
    }
    footholds
}

/// The footholds after the first. `None` if the stretch starts in the air, or ends on a key that is higher up or on another storey.
fn follow_ground(solids: &Solids, stretch: &[Waypoint], from: Foothold) -> Option<Vec<Foothold>> {
    let start = stretch[0].position;
    let end = stretch[stretch.len() - 1].position;
    if !from.is_on_ground && (start.y != end.y || stretch[0].is_grounded) {
        return None;
    }
    let mut footholds = Vec::new();
    let mut last = from;
    let mut probed = start;
    for pair in stretch.windows(2) {
        let Waypoint { position, is_grounded, .. } = pair[1];
        let height = pair[0].position.y + last.offset;
        let is_near_probe = || {
            position.y == pair[0].position.y
                && position.distance(probed) < PROBE_SPACING
                && solids.is_level_around(position.with_y(height), PROBE_SPACING)
        };
        if last.is_on_ground && is_grounded && (position == pair[0].position || is_near_probe()) {
            footholds.push(last);
            continue;
        }
        probed = position;
        let ground = solids.ground(position.with_y(height)).or_else(|| solids.ground(position));
        last = match ground.or_else(|| solids.ground_below(position.with_y(height))).filter(|_| is_grounded) {
            Some(ground) => Foothold { offset: ground.point.y - position.y, is_on_ground: true },
            None => Foothold { is_on_ground: false, ..last },
        };
        footholds.push(last);
    }
    let is_raised = end.y > start.y + CONTACT && -last.offset > (-from.offset).max(0.0) + CONTACT;
    let is_elsewhere =
        end.y != start.y && (last.offset - from.offset).abs() > STEP_HEIGHT && solids.ground(end).is_some();
    (!is_raised && !is_elsewhere).then_some(footholds)
}

/// The footholds after the first, for an actor who goes just where their keys say, and lands if those end on the ground.
fn fly(solids: &Solids, stretch: &[Waypoint], from: Foothold) -> Vec<Foothold> {
    let start = stretch[0];
    let end = stretch[stretch.len() - 1];
    let airborne = Foothold { is_on_ground: false, ..from };
    let landing = stand(solids, end, from.offset);
    let has_leapt = stretch.len() == 2 && start.position.distance(end.position) > 2.0 * STEP_HEIGHT;
    let has_landed = landing.is_on_ground && (has_leapt || -landing.offset <= (-from.offset).max(0.0) + CONTACT);
    let to = if has_landed { landing } else { airborne };
    let steps = stretch.len() - 1;
    let on_the_way = |step: usize| {
        let offset = from.offset + (to.offset - from.offset) * step as f32 / steps as f32;
        Foothold { offset, is_on_ground: false }
    };
    (1..steps).map(on_the_way).chain([to]).collect()
}

/// Averages the heights of those on the ground, over `reach` frames either side and no further than any leap.
fn smoothed(waypoints: &[Waypoint], footholds: &[Foothold], reach: usize) -> Vec<Foothold> {
    let feet = |index: usize| waypoints[index].position + Vec3::Y * footholds[index].offset;
    let is_joined = |index: usize| {
        footholds[index].is_on_ground
            && footholds[index + 1].is_on_ground
            && feet(index).distance(feet(index + 1)) < 0.7
    };
    let smooth = |index: usize| {
        // The same number on both sides, so that an even slope is left as it is.
        let is_within = |away: &usize| *away <= index && index + away < footholds.len();
        let distances =
            (1..=reach).take_while(|away| is_within(away) && is_joined(index - away) && is_joined(index + away - 1));
        let mut rise = 0.0;
        let mut total = (reach + 1) as f32;
        for away in distances {
            let weight = (reach + 1 - away) as f32;
            rise += weight * (feet(index - away).y + feet(index + away).y - 2.0 * feet(index).y);
            total += 2.0 * weight;
        }
        Foothold { offset: footholds[index].offset + rise / total, ..footholds[index] }
    };
    (0..footholds.len()).map(smooth).collect()
}
