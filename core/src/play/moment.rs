use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::Variables;
use crate::base::time::Ticks;
use crate::document::{Cut, Id, Line};

/// With the project and its assets, all that a frame depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub cut: Id<Cut>,
    /// The story's time, from the cut's start. It may lie past the cut's end, and stands still during a wait.
    pub time: Ticks,
    /// Keeps idles and clouds moving, whatever the story does.
    pub ambient: Ticks,
    /// `None` for lines as they were written.
    pub language: Option<String>,
    pub variables: Variables,
    /// The line that the story is waiting on.
    pub waiting: Option<Id<Line>>,
    /// The choice of that line that is shown as in hand.
    pub pointed_at: Option<usize>,
    /// The cut's waits so far: when each began, by the story's time, and how long it has lasted.
    pub(super) pauses: Vec<(Ticks, Ticks)>,
    /// Where the story left the cut before, which a transition goes on from.
    pub(super) left: Option<Arc<Self>>,
}

impl Moment {
    pub(super) fn opening(cut: Id<Cut>, ambient: Ticks) -> Self {
        let (language, variables, waiting, pointed_at, pauses, left) = Default::default();
        Self { cut, time: Ticks(0), ambient, language, variables, waiting, pointed_at, pauses, left }
    }

    #[must_use]
    pub fn in_language(self, language: Option<String>) -> Self {
        Self { language, ..self }
    }

    /// Time passes, with no regard for what the story would do meanwhile.
    pub(super) fn pass(&mut self, time: Ticks) {
        let clock =
            self.pauses.last_mut().filter(|_| self.waiting.is_some()).map_or(&mut self.time, |pause| &mut pause.1);
        (*clock, self.ambient) = (*clock + time, self.ambient + time);
    }

    /// Stage time: from the cut's start, with its waits counted in. Bodies and hair go by it.
    pub(super) fn elapsed(&self) -> Ticks {
        self.pauses.iter().fold(self.time, |sum, pause| sum + pause.1)
    }

    /// A wait that is not over is taken to last for ever, so that looking a step ahead does not start the story again.
    fn pauses(&self) -> impl Iterator<Item = (Ticks, Ticks)> {
        let open = self.pauses.len().checked_sub(1).filter(|_| self.waiting.is_some());
        let pauses = self.pauses.iter().enumerate();
        pauses.map(move |(index, &(at, length))| (at, if Some(index) == open { Ticks(i64::MAX) } else { length }))
    }

    /// The story's time at a stage time.
    pub(super) fn story_at(&self, elapsed: Ticks) -> Ticks {
        self.pauses().fold(elapsed, |time, (at, length)| if time > at { at.max(time - length) } else { time })
    }

    /// The stage time at which the story goes on from one of its own.
    pub(super) fn elapsed_at(&self, story: Ticks) -> Ticks {
        self.pauses().filter(|(at, _)| *at <= story).fold(story, |sum, (_, length)| sum + length)
    }

    /// The same for all moments in which stage time and the story's go together alike.
    pub(super) fn pacing(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.pauses().for_each(|pause| pause.hash(&mut hasher));
        hasher.finish()
    }
}
