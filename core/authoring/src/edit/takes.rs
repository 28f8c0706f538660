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
        self.take = take;
        self.takes = takes;
        self.number_takes();
    }

    /// Switches to another take. The cut keeps its id, its name and its part in the story. Voices and translations
    /// that came while the take was set aside are not left behind.
    fn use_take(&mut self, take: u32) {
        let Some(index) = self.takes.iter().position(|other| other.take == take) else { return };
        let mut takes = std::mem::take(&mut self.takes);
        let other = &mut takes[index];
        std::mem::swap(self, other);
        std::mem::swap(&mut self.id, &mut other.id);
        self.name = other.name.clone();
        self.condition = other.condition.clone();
        self.then = other.then;
        self.disabled = other.disabled;
        for line in &mut self.lines {
            if let Some(left) = other.line(line.id) {
                catch_up_with(line, left);
            }
        }
        self.takes = takes;
        self.number_takes();
    }

    /// Removes the take in use, if there is another to go on with.
    fn remove_take(&mut self) {
        let removed = self.take;
        let others = self.takes.iter().map(|other| other.take);
        if let Some(nearest) = others.min_by_key(|number| number.abs_diff(removed)) {
            self.use_take(nearest);
            self.takes.retain(|other| other.take != removed);
            self.number_takes();
        }
    }
}

/// Takes the work that the same line has in another take, where it has none as fresh.
fn catch_up_with(line: &mut Line, other: &Line) {
    if !are_same_words(&line.text, &other.text) {
        return;
    }
    let is_behind = |mine: Option<Freshness>, theirs: Option<Freshness>| {
        theirs.is_some_and(|theirs| mine.is_none_or(|mine| theirs < mine))
    };
    for (language, translation) in &other.translations {
        if is_behind(line.translation_freshness(language), other.translation_freshness(language)) {
            let made_for = other.history.translated.get(language).cloned();
            line.translate(language, translation, made_for.unwrap_or_else(|| MadeFor::Words(other.text.clone())));
        }
    }
    if is_behind(line.voice_freshness(), other.voice_freshness()) {
        line.voice.clone_from(&other.voice);
        line.recording.clone_from(&other.recording);
        line.timing.clone_from(&other.timing);
        line.mouth.clone_from(&other.mouth);
    }
}
