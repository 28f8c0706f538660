//! Keeps planted feet still on the ground while the body goes on, and steps where the clips would have a foot skate.
//!
//! It is run from frame to frame and reads no pose, only each clip's plants. The timeline runs it once through a cut and
//! keeps the [`Corrections`], so a pose still depends on its time alone. All is in the model's space at the latest time.

mod course;
mod live;
mod swing;

use glam::{Affine3A, Vec3};

use self::course::{BodyState, Spot};
pub(crate) use self::course::{Course, Whereabouts};
pub(super) use self::live::LiveFootwork;
use self::swing::{STEP_LEAD, STEP_SECONDS, Swing};
use crate::animation::feet::{Corrections, FootCorrection, Footprint, Sole, shorter_turn};
use crate::base::time::Ticks;

/// In leg lengths: a standing foot that is further than this from its place steps there. A nearer one creeps.
const TOLERANCE: f32 = 0.007;
/// Leg lengths a second.
const CREEP_SPEED: f32 = 0.01;
/// In leg lengths and radians: a foot that is left this far behind steps even in the middle of a stride.
const STRAIN: f32 = 0.5;
const STRAIN_TURN: f32 = 1.15;
/// How many times that a foot is left behind before it steps even though the other is in the air.
const LIMIT: f32 = 1.5;
/// In leg lengths a frame: a body that goes further has been put elsewhere, and so has a planted foot that its clip moves further.
const BODY_LEAP: f32 = 1.2;
const FOOT_LEAP: f32 = 0.4;
/// Seconds in which a foot that is slid over an edge, and the hips, go most of the way to a new height.
const EDGE_SECONDS: f32 = 0.05;
const HIP_SECONDS: f32 = 0.07;
/// The share of the way to the standing foot that the hips go while the other takes an added step.
const WEIGHT_SHIFT: f32 = 0.25;

/// One body's feet, as of the last time that they were brought to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footwork {
    time: Ticks,
    body: BodyState,
    /// Left, then right.
    feet: [Foot; 2],
    /// The hips' offset after each of three smoothings. The last is what shows.
    hips: [Vec3; 3],
    /// The foot that took the last added step, until both are at rest.
    last_stepped: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Foot {
    /// Where it stands, or the ground that it is over.
    spot: Spot,
    /// The level offset by which it was moved to fit on a step.
    fitting: Vec3,
    /// It is not at the height of the ground under it yet.
    is_settling: bool,
    swing: Option<Swing>,
    correction: FootCorrection,
}

/// One advance.
struct Tick<'a> {
    course: &'a Course<'a>,
    soles: &'a [Sole; 2],
    body: BodyState,
    seconds: f32,
}

/// The furthest that any part of a foot goes from one print to another, roughly.
fn apart(sole: &Sole, from: Footprint, to: Footprint) -> f32 {
    (to.position - from.position).with_y(0.0).length() + sole.heel * shorter_turn(to.heading - from.heading).abs()
}

impl Tick<'_> {
    /// Slides a spot to a print. It keeps to a slope exactly, and eases over an edge. Returns whether it is still easing.
    fn follow_ground(&self, side: usize, spot: &mut Spot, print: Footprint) -> bool {
        let ground = self.course.stand(&self.body, &self.soles[side], print);
        let kept = (-self.seconds / EDGE_SECONDS).exp();
        let gap = (spot.height_at(print.position) - ground.print.position.y) * kept;
        let tilt = (spot.normal - ground.normal) * kept;
        let is_easing = gap.abs() + tilt.length() > 1e-4;
        *spot = ground;
        if is_easing {
            spot.print.position.y += gap;
            spot.normal = (ground.normal + tilt).normalize_or(Vec3::Y);
        }
        is_easing
    }
}

impl Foot {
    /// The print that it was aimed at.
    fn aim(&self) -> Footprint {
        Footprint { position: self.spot.print.position - self.fitting, ..self.spot.print }
    }

    fn transform(&mut self, by: Affine3A) {
        self.spot = self.spot.transformed(by);
        self.fitting = by.transform_vector3(self.fitting);
        if let Some(swing) = &mut self.swing {
            swing.transform(by);
        }
    }

    fn advance(&mut self, tick: &Tick, side: usize) {
        let wanted = tick.body.stance.feet[side];
        let offset = (self.spot.print.position - wanted.print.position).with_y(0.0);
        let turn = shorter_turn(self.spot.print.heading - wanted.print.heading);
        let is_left_behind = offset.length() > LIMIT * STRAIN * tick.course.leg() || turn.abs() > LIMIT * STRAIN_TURN;
        if self.swing.is_none() && (is_left_behind || !tick.body.is_down(side)) {
            self.lift(tick, side);
        }
        if let Some(swing) = &mut self.swing {
            self.correction = swing.advance(tick, side, &mut self.spot, self.correction);
            self.correction.offset.y = self.spot.print.position.y;
            self.correction.normal += self.spot.normal - Vec3::Y;
            if let Some(landing) = swing.landing.filter(|_| swing.has_landed() && tick.body.is_down(side)) {
                self.is_settling = landing.spot.print.position.distance(self.spot.print.position) > 1e-3;
                self.fitting = landing.fitting;
                self.swing = None;
            }
            return;
        }

        if self.is_settling {
            let print = self.spot.print;
            self.is_settling = tick.follow_ground(side, &mut self.spot, print);
        }
        self.correction = self.standing_correction(tick, side);
    }

    /// What keeps it on its spot.
    fn standing_correction(&self, tick: &Tick, side: usize) -> FootCorrection {
        let wanted = tick.body.stance.feet[side];
        FootCorrection {
            offset: (self.spot.print.position - wanted.print.position).with_y(self.spot.print.position.y),
            turn: shorter_turn(self.spot.print.heading - wanted.print.heading),
            lift: -wanted.height,
            normal: self.spot.normal,
        }
    }

    /// It leaves from its spot, however far its clips have gone on since the frame before.
    fn lift(&mut self, tick: &Tick, side: usize) {
        let leaving = FootCorrection { lift: self.correction.lift, ..self.standing_correction(tick, side) };
        self.swing = Some(Swing::new(self.spot, leaving, tick.body.is_down(side)));
    }

    /// The height, from the body's, that the hips allow for.
    fn lowest_ground(&self) -> f32 {
        let landing = self.swing.and_then(|swing| swing.landing);
        let height = self.spot.print.position.y;
        landing.map_or(height, |landing| height.min(landing.correction.offset.y))
    }
}

impl Footwork {
    /// The feet of a body that is where its clips have it. `None` for a model without legs.
    pub(crate) fn new(course: &Course) -> Option<Self> {
        let soles = course.rig.soles()?;
        let body = course.ahead(0);
        let foot = |side: usize| {
            let wanted = body.stance.feet[side].print;
            let is_down = body.is_down(side);
            let spot = if is_down {
                course.fit(&body, &soles[side], wanted)
            } else {
                course.stand(&body, &soles[side], wanted)
            };
            let offset = spot.print.position - wanted.position;
            let correction = FootCorrection { offset, normal: spot.normal, ..FootCorrection::default() };
            let swing = (!is_down).then(|| Swing::new(spot, correction, false));
            Foot { spot, fitting: offset.with_y(0.0), is_settling: false, swing, correction }
        };
        let mut footwork =
            Self { time: course.time, body, feet: [0, 1].map(foot), hips: [Vec3::ZERO; 3], last_stepped: None };
        footwork.hips = [footwork.hips_goal(); 3];
        Some(footwork)
    }

    pub(crate) fn corrections(&self) -> Corrections {
        Corrections { feet: self.feet.map(|foot| foot.correction), hips: self.hips[2] }
    }

    /// Goes on with another course from the same instant, as at the start of a cut. If that has the body or its feet
    /// elsewhere, it starts afresh. Returns whether it goes on.
    pub(crate) fn hand_over(&mut self, from: &Course, to: &Course) -> bool {
        let (Some(before), Some(after)) = (Self::new(from), Self::new(to)) else { return false };
        let in_world = |footwork: &Self, side: usize| {
            footwork.body.whereabouts.placement.transform_point3(footwork.feet[side].spot.print.position)
        };
        let is_alike = (0..2).all(|side| in_world(&before, side).distance(in_world(&after, side)) < 0.01);
        *self = if is_alike { Self { time: after.time, body: after.body, ..*self } } else { after };
        is_alike
    }

    /// Goes on to the course's time, which should be no more than a frame later.
    pub(crate) fn advance(&mut self, course: &Course) {
        let Some(soles) = course.rig.soles() else { return };
        let body = course.ahead(0);
        let moved = body.space_from(&self.body);
        if self.has_leapt(&body, moved, course.leg()) {
            *self = Self::new(course).unwrap_or(*self);
            return;
        }
        let tick = Tick { course, soles, body, seconds: course.mixer.rate().seconds(course.time - self.time) as f32 };
        let has_new_ground =
            body.is_carried_from(&self.body) || body.whereabouts.is_on_ground != self.body.whereabouts.is_on_ground;
        for foot in &mut self.feet {
            if moved != Affine3A::IDENTITY {
                foot.transform(moved);
            }
            foot.is_settling |= has_new_ground;
        }
        self.catch_up(&tick);
        for (side, foot) in self.feet.iter_mut().enumerate() {
            foot.advance(&tick, side);
        }
        self.body = body;
        self.time = course.time;

        let share = 1.0 - (-tick.seconds / HIP_SECONDS).exp();
        let mut goal = self.hips_goal();
        // On stairs the hips are smoothed in the world, or each would lift them until the lower leg snaps straight.
        let is_on_treads = body.whereabouts.is_on_ground && self.feet.iter().all(|foot| foot.spot.normal.y > 0.999);
        let climbed = if is_on_treads && !has_new_ground { (-moved.translation.y).max(0.0) } else { 0.0 };
        for stage in &mut self.hips {
            stage.y -= climbed;
            *stage = if stage.distance(goal) < 1e-5 { goal } else { stage.lerp(goal, share) };
            goal = *stage;
        }
    }

    fn has_leapt(&self, body: &BodyState, moved: Affine3A, leg: f32) -> bool {
        let foot_leaps = |side: usize| {
            let [before, now] = [&self.body, body].map(|body| body.stance.feet[side].print.position);
            self.body.is_down(side)
                && body.is_down(side)
                && now.distance(before).min(now.distance(moved.transform_point3(before))) > FOOT_LEAP * leg
        };
        let is_sound = moved.is_finite()
            && self.hips[2].is_finite()
            && self.feet.iter().all(|foot| foot.spot.print.position.is_finite());
        !is_sound || moved.translation.length() > BODY_LEAP * leg || (0..2).any(foot_leaps)
    }

    /// The lower foot decides the height, since a leg can bend but not stretch.
    fn hips_goal(&self) -> Vec3 {
        let [left, right] = &self.feet;
        let across = (left.spot.print.position - right.spot.print.position).with_y(0.0) * 0.5 * WEIGHT_SHIFT;
        let steps = |foot: &Foot| f32::from(foot.swing.is_some_and(|swing| swing.is_added));
        across * (steps(right) - steps(left)) + Vec3::Y * left.lowest_ground().min(right.lowest_ground())
    }

    /// Has a foot step, if both stand and one is not where the clips want it.
    fn catch_up(&mut self, tick: &Tick) {
        let Tick { course, soles, body, .. } = tick;
        if (0..2).any(|side| self.feet[side].swing.is_some() || !body.is_down(side)) {
            return;
        }
        let leg = course.leg();
        let wanted = body.stance.feet.map(|foot| foot.print);
        let error = |side: usize, print: Footprint| apart(&soles[side], self.feet[side].aim(), print);
        if (0..2).all(|side| error(side, wanted[side]) < 1e-4 * leg) {
            self.last_stepped = None;
            return;
        }

        let step = course.frames_in(STEP_SECONDS);
        let later = course.ahead(step + course.frames_in(STEP_LEAD));
        let goals = later.stance.feet.map(|foot| foot.print.transformed(body.space_from(&later)));
        let lifts_soon =
            || (1..=step).map(|frames| course.ahead(frames)).any(|body| !body.is_down(0) || !body.is_down(1));
        let is_left_to_clips = body.stance.striding > 0.5 || lifts_soon();
        let is_strained = |side: usize| {
            let correction = self.feet[side].correction;
            correction.offset.with_y(0.0).length() > STRAIN * leg || correction.turn.abs() > STRAIN_TURN
        };
        let needs_a_step = |side: &usize| {
            let is_off = error(*side, wanted[*side]) > 1e-3 * leg && error(*side, goals[*side]) > TOLERANCE * leg;
            is_off && (!is_left_to_clips || is_strained(*side))
        };
        // The feet take turns, and the one on the side that the body goes or turns to is first, so that the legs do not cross.
        let urgency = |side: &usize| {
            let aim = self.feet[*side].aim();
            let way = (goals[*side].position - aim.position).with_y(0.0);
            let leads = way.normalize_or_zero().dot(aim.position - self.feet[1 - side].aim().position);
            let opens = shorter_turn(goals[*side].heading - aim.heading) * if *side == 0 { 1.0 } else { -1.0 };
            let is_its_turn = f32::from(self.last_stepped != Some(*side));
            is_its_turn * 10.0 * leg + way.length() * (1.0 + leads / leg) + 0.3 * leg * opens
        };
        if let Some(side) = (0..2).filter(needs_a_step).max_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
            self.feet[side].lift(tick, side);
            self.last_stepped = Some(side);
            return;
        }
        // What is too small for a step must still be forgotten, or a later cut could not tell where the feet are.
        for (side, foot) in self.feet.iter_mut().enumerate() {
            let aim = foot.aim();
            let error = apart(&soles[side], aim, wanted[side]);
            if error <= TOLERANCE * leg && apart(&soles[side], wanted[side], goals[side]) < 1e-4 * leg {
                let crept = aim.lerp(wanted[side], (CREEP_SPEED * leg * tick.seconds / error).min(1.0));
                foot.spot.print =
                    Footprint { position: (crept.position + foot.fitting).with_y(aim.position.y), ..crept };
            }
        }
    }
}
