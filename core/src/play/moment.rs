//! A point in the playing of a story.
//!
//! A cut has two clocks. The story's time stands still while the story waits for the player. Stage time runs on, so that
//! bodies, hair and effects keep moving.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::Variables;
use crate::base::time::Ticks;
use crate::document::{Cut, Id, Line};

/// With the project and its assets, all that a frame depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The cut that is playing.
    pub cut: Id<Cut>,
    /// The story's time, from the cut's start. It may lie past the cut's end, and stands still during a wait.
    pub time: Ticks,
    /// The time since the scene began. It keeps idles and clouds moving, whatever the story does.
    pub ambient: Ticks,
    /// The language of the lines. `None` for lines as they were written.
    pub language: Option<String>,
    /// What the story has been told so far.
    pub variables: Variables,
    /// The line that the story is waiting on.
    pub waiting: Option<Id<Line>>,
    /// The index of that line's choice that is highlighted.
    pub pointed_at: Option<usize>,
    /// The cut's waits so far, in order.
    pub(super) pauses: Vec<Pause>,
    /// Where the story left the cut before, which a transition goes on from.
    pub(super) previous: Option<Arc<Self>>,
}

/// One wait within a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pause {
    /// When it began, by the story's time.
    pub(super) start: Ticks,
    /// How long it has lasted so far.
    pub(super) length: Ticks,
}

impl Moment {
    /// The start of a cut, with no variables set.
    pub(super) fn opening(cut: Id<Cut>, ambient: Ticks) -> Self {
        Self {
            cut,
            time: Ticks(0),
            ambient,
            language: None,
            variables: Variables::default(),
            waiting: None,
            pointed_at: None,
            pauses: Vec::new(),
            previous: None,
        }
    }

    /// The same moment, with its lines in another language.
    #[must_use]
    pub fn in_language(self, language: Option<String>) -> Self {
        Self { language, ..self }
    }

    /// Lets time pass, with no regard for what the story would do meanwhile.
    pub(super) fn advance(&mut self, time: Ticks) {
        match self.pauses.last_mut() {
            Some(pause) if self.waiting.is_some() => pause.length = pause.length + time,
            _ => self.time = self.time + time,
        }
        self.ambient = self.ambient + time;
    }

    /// The time from the cut's start, with its waits counted in.
    pub(super) fn stage_time(&self) -> Ticks {
        self.pauses.iter().fold(self.time, |sum, pause| sum + pause.length)
    }

    /// The waits, with one that is not over taken to last for ever, so that looking a step ahead does not start the story again.
    pub(super) fn open_ended_pauses(&self) -> impl Iterator<Item = Pause> {
        self.pauses.iter().enumerate().map(|(index, &pause)| {
            let is_open = self.waiting.is_some() && index + 1 == self.pauses.len();
            if is_open { Pause { length: Ticks(i64::MAX), ..pause } } else { pause }
        })
    }

    /// The story's time at a stage time.
    pub(super) fn story_time_at(&self, stage_time: Ticks) -> Ticks {
        self.open_ended_pauses().fold(stage_time, |time, pause| {
            if time > pause.start { pause.start.max(time - pause.length) } else { time }
        })
    }

    /// The stage time at which the story goes on from one of its own times.
    pub(super) fn stage_time_at(&self, story_time: Ticks) -> Ticks {
        self.open_ended_pauses()
            .filter(|pause| pause.start <= story_time)
            .fold(story_time, |sum, pause| sum + pause.length)
    }

    /// A hash that is the same for all moments in which stage time and the story's go together alike.
    pub(super) fn pauses_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for pause in self.open_ended_pauses() {
            pause.hash(&mut hasher);
        }
        hasher.finish()
    }
}
