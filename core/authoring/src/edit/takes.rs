//! Alternative takes of a cut. The one in use is the cut itself, so that nothing else need know of the others.

use easy_ext::ext;
use koma_core::base::words::are_same_words;
use koma_core::document::{Cut, Freshness, Line, MadeFor, Wording};

/// Changes a cut's alternative takes.
#[ext(CutTakes)]
pub impl Cut {
    /// Sets the take in use aside, and goes on with a copy of it.
    fn add_take(&mut self) {
        let mut takes = std::mem::take(&mut self.takes);
        let take = takes.len() as u32 + 1;
        // A line is the same line in every take, to the script, to sheets and to voices.
        let kept = Self { lines: self.lines.clone(), ..self.renewed() };
        takes.push(kept);
        (self.take, self.takes) = (take, takes);
        self.number_takes();
    }

    /// The cut keeps its id, its name and its part in the story. Voices and translations that came while the take was
    /// set aside are not left behind.
    fn use_take(&mut self, take: u32) {
        let Some(index) = self.takes.iter().position(|own| own.take == take) else { return };
        let mut takes = std::mem::take(&mut self.takes);
        let other = &mut takes[index];
        std::mem::swap(self, other);
        std::mem::swap(&mut self.id, &mut other.id);
        (self.name, self.condition) = (other.name.clone(), other.condition.clone());
        (self.then, self.disabled) = (other.then, other.disabled);
        for line in &mut self.lines {
            if let Some(left) = other.line(line.id) {
                line.catch_up_with(left);
            }
        }
        self.takes = takes;
        self.number_takes();
    }

    /// Removes the take in use, if there is another to go on with.
    fn remove_take(&mut self) {
        let (removed, others) = (self.take, self.takes.iter().map(|own| own.take));
        if let Some(nearest) = others.min_by_key(|own| own.abs_diff(removed)) {
            self.use_take(nearest);
            self.takes.retain(|own| own.take != removed);
            self.number_takes();
        }
    }
}

#[ext]
impl Line {
    /// Takes the work that the same line has in another take, where it has none as fresh.
    fn catch_up_with(&mut self, other: &Self) {
        if !are_same_words(&self.text, &other.text) {
            return;
        }
        let is_behind = |mine: Option<Freshness>, theirs: Option<Freshness>| {
            theirs.is_some_and(|theirs| mine.is_none_or(|mine| theirs < mine))
        };
        for (language, translation) in &other.translations {
            if is_behind(self.translation_freshness(language), other.translation_freshness(language)) {
                let made_for = other.history.translated.get(language).cloned();
                self.translate(language, translation, made_for.unwrap_or_else(|| MadeFor::Words(other.text.clone())));
            }
        }
        if is_behind(self.voice_freshness(), other.voice_freshness()) {
            self.voice.clone_from(&other.voice);
            self.recording.clone_from(&other.recording);
            self.timing.clone_from(&other.timing);
            self.mouth.clone_from(&other.mouth);
        }
    }
}
