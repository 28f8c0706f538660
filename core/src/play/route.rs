//! One way through a scene's choices, laid out as the frames of a film.

use std::collections::HashMap;

use super::{Moment, Player, Story, Variables, messages};
use crate::base::time::Ticks;
use crate::base::{Message, ToMessage};
use crate::document::{Cut, Id, Line};

/// Seconds that a film shows a choice for, beyond its usual pause, and for how many of them the answer is highlighted.
const READING_SECONDS: f64 = 1.5;
const HIGHLIGHT_SECONDS: f64 = 0.75;
/// A route that comes to a cut this often since it was last told what to choose is going round in circles.
const MAX_VISITS: usize = 64;

/// Frames through which time simply passes.
#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub(crate) start: i64,
    pub(crate) length: i64,
    pub(crate) moment: Moment,
}

/// A line whose choices a route meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The cut that has the line.
    pub cut: Id<Cut>,
    /// The line that offers the choices.
    pub line: Id<Line>,
    /// The index of the choice that is made.
    pub chosen: usize,
}

/// Why a list of answers gives no route. All its numbers count from one, as a user gives them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_message())]
pub enum RouteError {
    /// An answer is past the last that its choice has.
    NoSuchAnswer {
        /// Which of the route's choices it is.
        place: usize,
        /// The cut that has the choice.
        cut: usize,
        /// How many answers the choice has.
        count: usize,
        /// The answer that was asked for.
        asked: usize,
    },
    /// The story ended with answers left over.
    TooManyAnswers {
        /// How many answers were given.
        given: usize,
        /// How many choices the route meets.
        met: usize,
    },
}

impl ToMessage for RouteError {
    fn to_message(&self) -> Message {
        match *self {
            Self::NoSuchAnswer { place, cut, count, asked } => messages::no_such_answer(place, cut, count, asked),
            Self::TooManyAnswers { given, met } => messages::too_many_answers(given, met),
        }
    }
}

/// One way through a scene's choices, which gives a [`Moment`] for each frame of a film.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub(crate) segments: Vec<Segment>,
    decisions: Vec<Decision>,
    looped_at: Option<Id<Cut>>,
}

impl Route {
    /// The timeline as it lies, with no waits, jumps or conditions.
    pub fn straight(player: &Player) -> Self {
        let segment =
            |(start, cut): (i64, &Cut)| Segment { start, length: cut.length.into(), moment: player.moment_at(start) };
        Self { segments: player.scene().timed_cuts().map(segment).collect(), ..Self::default() }
    }

    /// The story, with `answers` as the indices of its choices in the order that it meets them. After those it takes
    /// each line's first answer that it has not taken before. It ends where it would start to go round in circles.
    pub fn through(player: &Player, answers: &[usize]) -> Result<Self, RouteError> {
        let mut route = Self::default();
        let mut story = Story::new(player);
        let rate = player.scene().rate;
        let mut visits = HashMap::new();
        while route.run_to_wait(player, &mut story, &mut visits) {
            let moment = story.moment().clone();
            let count = story.choices(player).len();
            let place = route.decisions.len();
            let Some(line) = moment.waiting else { break };
            let mut frames = i64::from(rate.frames_in(f64::from(player.subtitles.pause)));
            let mut answer = None;
            if count > 0 {
                let is_new = |index: &usize| {
                    route.decisions.iter().all(|decision| decision.line != line || decision.chosen != *index)
                };
                answer = answers.get(place).copied().or_else(|| (0..count).find(is_new));
                frames += i64::from(rate.frames_in(READING_SECONDS - HIGHLIGHT_SECONDS));
            }
            route.add_segment(player, &mut story, frames, None);
            match answer {
                Some(asked) if asked >= count => {
                    let cut = player.index_of(moment.cut).unwrap_or(0) + 1;
                    return Err(RouteError::NoSuchAnswer { place: place + 1, cut, count, asked: asked + 1 });
                }
                Some(chosen) => {
                    route.add_segment(player, &mut story, rate.frames_in(HIGHLIGHT_SECONDS).into(), answer);
                    route.decisions.push(Decision { cut: moment.cut, line, chosen });
                    visits.clear();
                }
                None if count > 0 => {
                    route.looped_at = Some(moment.cut);
                    break;
                }
                None => {}
            }
            story.proceed(player, answer);
        }
        if answers.len() > route.decisions.len() {
            return Err(RouteError::TooManyAnswers { given: answers.len(), met: route.decisions.len() });
        }
        Ok(route)
    }

    /// Keeps the frames before a story's ambient time, and goes on from there as the story will until it next waits.
    /// That wait lasts for `wait_frames` frames. It lets a live story be heard without knowing what will be chosen.
    pub fn follow(&mut self, player: &Player, story: &Story, wait_frames: i64) {
        let now = story.moment().ambient.frame();
        let mut story = story.clone();
        self.segments.retain(|segment| segment.start < now);
        if let Some(last) = self.segments.last_mut() {
            last.length = now - last.start;
        }
        if self.run_to_wait(player, &mut story, &mut HashMap::new()) || self.looped_at.take().is_some() {
            self.add_segment(player, &mut story, wait_frames, None);
        }
    }

    /// Goes on to the story's next wait, and returns whether there is one. `visits` holds the variables that each cut
    /// has been entered with.
    fn run_to_wait(
        &mut self,
        player: &Player,
        story: &mut Story,
        visits: &mut HashMap<Id<Cut>, Vec<Variables>>,
    ) -> bool {
        story.advance(player, Ticks(0));
        while let Some(until) = story.until_next(player) {
            let Moment { cut, time, variables, .. } = story.moment();
            if *time == Ticks(0) {
                let earlier = visits.entry(*cut).or_default();
                if earlier.contains(variables) || earlier.len() == MAX_VISITS {
                    self.looped_at = Some(*cut);
                    return false;
                }
                earlier.push(variables.clone());
            }
            self.add_segment(player, story, until.frame().max(1), None);
        }
        !story.is_over()
    }

    /// Adds `length` frames from where the story is, and moves the story past them.
    fn add_segment(&mut self, player: &Player, story: &mut Story, length: i64, pointed_at: Option<usize>) {
        if length > 0 {
            let moment = Moment { pointed_at, ..story.moment().clone() };
            self.segments.push(Segment { start: moment.ambient.frame(), length, moment });
            story.advance(player, Ticks::from_frames(length));
        }
    }

    /// The film's length in frames. It is zero if no cut's condition holds.
    pub fn length(&self) -> i64 {
        self.segments.last().map_or(0, |segment| segment.start + segment.length)
    }

    /// The moment that a frame of the film stands for. `None` on a route with no frames.
    pub fn moment_at(&self, frame: i64) -> Option<Moment> {
        let segment =
            self.segments.get(self.segments.partition_point(|segment| segment.start <= frame).saturating_sub(1))?;
        let mut moment = segment.moment.clone();
        moment.advance(Ticks::from_frames(frame - segment.start));
        Some(moment)
    }

    /// The choices that the route makes, in order.
    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    /// The cut at which the route was ended because the story would have gone round for ever.
    pub fn looped_at(&self) -> Option<Id<Cut>> {
        self.looped_at
    }
}
