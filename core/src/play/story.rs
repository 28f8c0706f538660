//! Plays a scene as a game does: it fires events, waits for the player and follows their choices.

use std::sync::Arc;

use super::moment::Pause;
use super::{Moment, Player};
use crate::base::time::Ticks;
use crate::document::{Choice, Cut, Destination, Event, Id, Line};

/// The most cuts that one call passes through, so that a loop of jumps cannot hang it.
const MAX_CUTS_PER_CALL: usize = 100_000;

/// A place in a scene's story. Ask the player for the frame of its [`Self::moment`].
///
/// ```
/// use koma_core::assets::Library;
/// use koma_core::base::time::Ticks;
/// use koma_core::play::{Player, Story};
///
/// let project = koma_core::document::Project::default();
/// let player = Player::new(&project, &project.scenes[0], &Library::load(&project));
/// let mut story = Story::new(&player);
/// while !story.is_over() {
///     for event in story.advance(&player, Ticks::from_frames(1)) {
///         println!("{}", event.name);
///     }
///     story.proceed(&player, Some(0));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Story {
    moment: Moment,
    /// The first frame of the cut whose events have not fired.
    next_event: i64,
    /// The cut's lines that have been waited on.
    answered: Vec<Id<Line>>,
    is_over: bool,
}

impl Story {
    /// A story at the start of the first cut whose condition holds.
    pub fn new(player: &Player) -> Self {
        Self::with_variables(player, super::Variables::default())
    }

    pub(crate) fn with_variables(player: &Player, variables: super::Variables) -> Self {
        let mut story = Self::at(player, 0);
        story.moment.variables = variables;
        story.go_to(player, 0);
        story.moment.previous = None;
        story
    }

    /// Seeks to a frame of the timeline. The events before it have set their variables, and none of them fires.
    pub fn at(player: &Player, frame: i64) -> Self {
        let moment = player.moment_at(frame);
        let cut = player.played(moment.cut);
        let now = moment.time.frame();
        let passed = cut.lines.iter().filter(|line| line.wait_in(cut).is_some_and(|wait| i64::from(wait) <= now));
        Self { next_event: now, answered: passed.map(|line| line.id).collect(), is_over: false, moment }
    }

    /// Where the story is now.
    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    /// Gives a variable a value from outside the story.
    pub fn set_variable(&mut self, name: &str, value: &str) {
        self.moment.variables.set(name, value);
    }

    /// Whether the story has left its last cut, or come to an ending.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// What the player is asked to choose from. It is empty unless the story is waiting on a line that has choices.
    pub fn choices<'a>(&self, player: &'a Player) -> &'a [Choice] {
        self.moment.waiting.and_then(|id| player.played(self.moment.cut).line(id)).map_or(&[], |line| &line.choices)
    }

    /// Lets time pass, and returns the events that the story reached, in order. Each fires once, whatever the step.
    /// During a wait and after the end, only ambient time goes on.
    pub fn advance(&mut self, player: &Player, time: Ticks) -> Vec<Event> {
        let mut remaining = time.max(Ticks(0));
        let mut fired = Vec::new();
        let mut cuts = 0;
        while cuts < MAX_CUTS_PER_CALL {
            cuts += self.run_due(player, &mut fired);
            if remaining == Ticks(0) {
                break;
            }
            let step = self.until_next(player).map_or(remaining, |until| until.min(remaining));
            self.moment.advance(step);
            remaining = remaining - step;
        }
        fired
    }

    /// Ends a wait. A line with choices needs the index of one. Returns whether the story goes on.
    pub fn proceed(&mut self, player: &Player, choice: Option<usize>) -> bool {
        let choices = self.choices(player);
        let chosen = choice.and_then(|index| choices.get(index));
        let Some(line) = self.moment.waiting.filter(|_| chosen.is_some() || choices.is_empty()) else { return false };
        self.answered.push(line);
        self.moment.waiting = None;
        if let Some(chosen) = chosen {
            self.moment.variables.set(&chosen.variable, &chosen.value);
            if chosen.then != Destination::Onward {
                self.leave(player, chosen.then);
            }
        }
        true
    }

    /// Goes straight to the next choice or the end. Events set their variables on the way, and none fires.
    pub fn skip(&mut self, player: &Player) {
        let mut cuts = 0;
        while cuts < MAX_CUTS_PER_CALL {
            cuts += self.run_due(player, &mut Vec::new());
            match self.until_next(player) {
                Some(until) => self.moment.advance(until),
                None if self.proceed(player, None) => {}
                None => return,
            }
        }
    }

    /// How long until the next event, wait or end of a cut. `None` during a wait and after the end.
    pub(super) fn until_next(&self, player: &Player) -> Option<Ticks> {
        let cut = player.played(self.moment.cut);
        let events = cut.events.iter().map(|event| event.start).filter(|&start| i64::from(start) >= self.next_event);
        let next = events.chain(self.waits(cut).map(|(frame, _)| frame)).fold(cut.length, i32::min);
        (self.moment.waiting.is_none() && !self.is_over)
            .then(|| (Ticks::from_frames(next) - self.moment.time).max(Ticks(1)))
    }

    /// The frame and the line of each wait that is still to come in a cut.
    fn waits<'a>(&'a self, cut: &'a Cut) -> impl Iterator<Item = (i32, Id<Line>)> {
        cut.lines
            .iter()
            .filter(|line| !self.answered.contains(&line.id))
            .filter_map(|line| Some((line.wait_in(cut)?, line.id)))
    }

    /// Does all that is due now, and returns how many cuts it left.
    fn run_due(&mut self, player: &Player, fired: &mut Vec<Event>) -> usize {
        if self.is_over || self.moment.waiting.is_some() {
            return 0;
        }
        let cut = player.played(self.moment.cut);
        let now = self.moment.time.frame();
        let due = self.next_event..(now + 1).min(cut.length.into());
        for event in cut.events.iter().filter(|event| due.contains(&event.start.into())) {
            self.moment.variables.set(&event.variable, &event.value);
            fired.push(event.clone());
        }
        self.next_event = now + 1;
        let wait = self.waits(cut).filter(|(frame, _)| i64::from(*frame) <= now).min_by_key(|(frame, _)| *frame);
        if let Some((_, line)) = wait {
            self.moment.waiting = Some(line);
            self.moment.pauses.push(Pause { start: self.moment.time, length: Ticks(0) });
        } else if now >= cut.length.into() {
            self.leave(player, cut.then);
            // No cut is empty, so this goes no deeper.
            return 1 + self.run_due(player, fired);
        }
        0
    }

    /// Leaves the cut. A jump to a cut that is gone or disabled goes along the timeline instead.
    fn leave(&mut self, player: &Player, then: Destination) {
        let onward = player.index_of(self.moment.cut).unwrap_or(0) + 1;
        let index = match then {
            Destination::Onward => onward,
            Destination::Cut(cut) => player.index_of(cut).unwrap_or(onward),
            Destination::End => usize::MAX,
        };
        self.go_to(player, index);
    }

    /// Goes to the first cut from an index on whose condition holds, or ends the story if there is none.
    fn go_to(&mut self, player: &Player, index: usize) {
        let next = player.scene().cuts.iter().skip(index).find(|cut| self.moment.variables.satisfy(&cut.condition));
        let Some(cut) = next else {
            self.is_over = true;
            return;
        };
        let previous = Moment { previous: None, ..self.moment.clone() };
        self.moment = Moment { variables: previous.variables.clone(), ..Moment::opening(cut.id, previous.ambient) };
        self.moment.previous = Some(Arc::new(previous));
        self.next_event = 0;
        self.answered = Vec::new();
    }
}
