//! A foot in the air: where it will land, and its way there.

use std::f32::consts::PI;

use glam::{Affine3A, FloatExt, Vec3};

use super::course::{BodyState, Spot};
use super::{Tick, apart};
use crate::animation::feet::{FootCorrection, Footprint, shorter_turn};
use crate::document::Ease;

/// Seconds that a step takes which no clip makes.
pub(super) const STEP_SECONDS: f32 = 0.25;
/// Such a step goes to where the foot is wanted this many seconds after it lands, so that the feet keep up with the body.
pub(super) const STEP_LEAD: f32 = 0.1;
/// Seconds ahead that a landing is looked for, and that the middle of the plant after it is.
const LANDING_HORIZON: f32 = 0.8;
const PLANT_HORIZON: f32 = 0.35;
/// A landing that is nearer than so many seconds is no longer changed.
const COMMITTED: f32 = 0.09;
/// In leg lengths: the furthest that a foot lands from where its clip has it.
const MAX_STRETCH: f32 = 0.45;
/// In leg lengths: how high a moving foot clears the ground, and the lowest and highest arcs of a step that no clip makes.
const CLEARANCE: f32 = 0.022;
const ARC: [f32; 2] = [0.02, 0.07];
/// The least clearance in lengths of the foot, for a body whose feet are large for its legs.
const FOOT_CLEARANCE: f32 = 0.1;
/// Leg lengths a second each second: the most that a foot's speed up or down a step changes by.
const CLIMB_ACCELERATION: f32 = 50.0;
/// Leg lengths a second: the fastest that it comes down. One that is late settles after it has landed.
const DESCENT_SPEED: f32 = 3.3;
/// Seconds in which a foot with nowhere to land goes most of the way back to its clip.
const RELEASE_SECONDS: f32 = 0.12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    /// No clip lifts the foot: it steps because it was left behind.
    pub(super) is_added: bool,
    /// Where it left the ground.
    from: Spot,
    elapsed: f32,
    /// The shares of the way that it has gone, along the ground and in height.
    progress: f32,
    climbed: f32,
    /// Of the ground under it, as it crosses an edge, in the model's units a second.
    climb_speed: f32,
    /// The level offset, turn and lift so far, without any arc.
    correction: FootCorrection,
    pub(super) landing: Option<Landing>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    /// Seconds from now.
    remaining: f32,
    pub(super) spot: Spot,
    /// The level offset by which the spot was moved to fit on a step.
    pub(super) fitting: Vec3,
    /// What the foot's correction will be then.
    pub(super) correction: FootCorrection,
}

impl Swing {
    /// `correction` is the foot's as it leaves.
    pub(super) fn new(from: Spot, correction: FootCorrection, is_added: bool) -> Self {
        Self { is_added, from, elapsed: 0.0, progress: 0.0, climbed: 0.0, climb_speed: 0.0, correction, landing: None }
    }

    pub(super) fn transform(&mut self, by: Affine3A) {
        self.from = self.from.transformed(by);
        if let Some(landing) = &mut self.landing {
            landing.spot = landing.spot.transformed(by);
        }
    }

    pub(super) fn has_landed(&self) -> bool {
        self.landing.is_some_and(|landing| landing.remaining < 1e-4)
    }

    /// Moves the foot on, with `spot` as the ground under it, and returns its correction. `shown` is the one before.
    pub(super) fn advance(
        &mut self,
        tick: &Tick,
        side: usize,
        spot: &mut Spot,
        shown: FootCorrection,
    ) -> FootCorrection {
        let is_down = tick.body.is_down(side);
        let is_due =
            self.landing.is_some_and(|landing| landing.remaining < tick.seconds + 1.01 * tick.course.frame_seconds());
        let changes_hands = if self.is_added { !is_down } else { is_down && !is_due };
        if changes_hands || self.has_landed() {
            // It goes on from where it is, whatever its clips have done since the frame before.
            let wanted = tick.body.stance.feet[side].print;
            let offset = spot.print.position - wanted.position;
            let turn = shorter_turn(spot.print.heading - wanted.heading);
            *self = Self::new(*spot, FootCorrection { offset, turn, ..shown }, is_down);
        }
        self.elapsed += tick.seconds;
        if let Some(landing) = &mut self.landing {
            landing.remaining = (landing.remaining - tick.seconds).max(0.0);
        }
        if self.landing.is_none_or(|landing| landing.remaining > COMMITTED) {
            self.landing = self.foresee(tick, side);
        }

        let wanted = tick.body.stance.feet[side];
        let Some(landing) = self.landing else {
            self.approach(&FootCorrection::default(), 1.0 - (-tick.seconds / RELEASE_SECONDS).exp());
            self.elapsed = 0.0;
            self.progress = 0.0;
            self.climbed = 0.0;
            tick.follow_ground(side, spot, self.print(wanted.print));
            self.from = *spot;
            return self.correction;
        };
        let time = self.elapsed / (self.elapsed + landing.remaining).max(1e-6);
        let share = share_of_rest(&mut self.progress, Ease::Smooth.apply(time));
        self.approach(&landing.correction, share);
        let print = self.print(wanted.print);
        self.climb(tick, side, &landing, spot, print, time);

        let leg = tick.course.leg();
        let sole = &tick.soles[side];
        let mut correction = FootCorrection { normal: Vec3::Y, ..self.correction };
        correction.offset += (spot.print.position - print.position).with_y(0.0);
        if self.is_added {
            let length = apart(sole, self.from.print, landing.spot.print);
            let arc = (0.25 * length).clamp(ARC[0] * leg, ARC[1] * leg) * (PI * time).sin();
            correction.lift += arc;
            // The heel rises further than the toes, which the tilt would otherwise take down again.
            let tilt = 0.6 * arc / (0.25 * leg);
            correction.normal += print.ahead() * tilt;
            correction.lift += tilt * sole.tip();
        }
        let travelled = apart(sole, self.from.print, print).min(apart(sole, landing.spot.print, print));
        let clearance = if self.has_landed() {
            0.0
        } else {
            (2.0 * travelled).min((CLEARANCE * leg).max(FOOT_CLEARANCE * (sole.heel + sole.tip())))
        };
        correction.lift = correction.lift.max(clearance - wanted.height);
        correction
    }

    fn print(&self, wanted: Footprint) -> Footprint {
        Footprint {
            position: wanted.position + self.correction.offset.with_y(0.0),
            heading: wanted.heading + self.correction.turn,
        }
    }

    fn approach(&mut self, goal: &FootCorrection, share: f32) {
        let FootCorrection { offset, turn, lift, .. } = self.correction;
        self.correction = FootCorrection {
            offset: offset.lerp(goal.offset, share),
            turn: turn.lerp(goal.turn, share),
            lift: lift.lerp(goal.lift, share),
            normal: Vec3::Y,
        };
    }

    /// Takes the ground under the foot on to `print`. It follows a slope, rises early for a step up, sinks late for a step
    /// down, and is never under what the foot is over: a foot that is not yet high enough waits at the riser.
    fn climb(&mut self, tick: &Tick, side: usize, landing: &Landing, spot: &mut Spot, mut print: Footprint, time: f32) {
        let kept = spot.height_at(print.position);
        let goal = landing.spot.height_at(print.position);
        let timed = if goal > kept { time / 0.65 } else { (time - 0.35) / 0.65 };
        let share = share_of_rest(&mut self.climbed, Ease::Smooth.apply(timed.clamp(0.0, 1.0)).min(0.5 + 0.5 * time));
        let mut height = kept.lerp(goal, share);
        if !self.has_landed() {
            let ground =
                |print: Footprint| tick.course.stand(&tick.body, &tick.soles[side], print).height_at(print.position);
            height = height.max(ground(print));
            // A foot that is about to cross an edge starts up it two frames early.
            if (goal - self.from.height_at(print.position)).abs() > CLEARANCE * tick.course.leg() {
                let timed = height;
                for (frames, share) in [(1.0, 0.6), (2.0, 0.3)] {
                    let later = print
                        .lerp(landing.spot.print, (frames * tick.course.frame_seconds() / landing.remaining).min(1.0));
                    height = height.max(timed.lerp(ground(later), share));
                }
                // A stride that overshoots its landing does not go up the step beyond.
                height = height.min(goal.max(kept));
                let seconds = tick.seconds.max(1e-6);
                let change = CLIMB_ACCELERATION * tick.course.leg() * seconds;
                height = kept
                    + seconds
                        * ((height - kept) / seconds).min(self.climb_speed + change).max(self.climb_speed - change);
                let mut nearer = [1.0, 0.75, 0.5, 0.25, 0.0].into_iter().map(|share| spot.print.lerp(print, share));
                if ground(print) > kept + 1e-3 {
                    print = nearer.find(|print| ground(*print) <= height + 1e-3).unwrap_or(print);
                }
                height = height.max(ground(print));
            }
        }
        height = height.max(kept - DESCENT_SPEED * tick.course.leg() * tick.seconds);
        self.climb_speed = (height - kept) / tick.seconds.max(1e-6);
        spot.print = Footprint { position: print.position.with_y(height), ..print };
        spot.normal = spot.normal.lerp(landing.spot.normal, share).normalize_or(Vec3::Y);
    }

    /// `None` if the clips do not put the foot down soon.
    fn foresee(&self, tick: &Tick, side: usize) -> Option<Landing> {
        let course = tick.course;
        let frame = course.frame_seconds();
        if self.is_added {
            let remaining = (course.frames_in(STEP_SECONDS) as f32 * frame - self.elapsed).max(0.0);
            let frames = (remaining / frame).round() as i32;
            return Some(landing(
                tick,
                side,
                remaining,
                &course.ahead(frames),
                &course.ahead(frames + course.frames_in(STEP_LEAD)),
            ));
        }
        let horizon = if tick.body.can_plant(side) { course.frames_in(LANDING_HORIZON) } else { 0 };
        let lands = (1..=horizon).find(|&frames| course.ahead(frames).is_down(side))?;
        let plant =
            (1..=2 * course.frames_in(PLANT_HORIZON)).take_while(|frames| course.ahead(lands + frames).is_down(side));
        // The print is that of the middle of the plant, which shares any error between its two ends.
        let middle = lands + plant.count() as i32 / 2;
        Some(landing(tick, side, lands as f32 * frame, &course.ahead(lands), &course.ahead(middle)))
    }
}

/// The landing of a body in one state on the print that it wants in a `later` one.
fn landing(tick: &Tick, side: usize, remaining: f32, body: &BodyState, later: &BodyState) -> Landing {
    let wanted = body.stance.feet[side];
    let mut aim = later.stance.feet[side].print.transformed(body.space_from(later));
    let stretch = (aim.position - wanted.print.position).with_y(0.0);
    aim.position = wanted.print.position + stretch.clamp_length_max(MAX_STRETCH * tick.course.leg());
    let spot = tick.course.fit(body, &tick.soles[side], aim);
    let to_present = tick.body.space_from(body);
    Landing {
        remaining,
        spot: spot.transformed(to_present),
        fitting: (spot.print.position - aim.position).with_y(0.0),
        correction: FootCorrection {
            offset: spot.print.position - wanted.print.position,
            turn: shorter_turn(aim.heading - wanted.print.heading),
            lift: -wanted.height,
            normal: Vec3::Y,
        },
    }
}

/// Moves `done` up to `now`, and returns the share of what was left that this covers. So a goal may change on the way.
fn share_of_rest(done: &mut f32, now: f32) -> f32 {
    let share = if now >= 1.0 { 1.0 } else { ((now - *done) / (1.0 - *done).max(1e-6)).max(0.0) };
    *done = done.max(now);
    share
}
