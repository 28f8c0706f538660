//! Which words a translation or a recording was made for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::field::fields;
use super::{Choice, Line, Overlay, Translations};
use crate::base::words::{are_same_words, digest};

/// The words that a translation or a recording was made for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MadeFor {
    Words(String),
    /// It came with nothing to tell which of a line's wordings it is for.
    Unknown,
}

/// Whether a translation or a recording fits the words that it sits on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freshness {
    Current,
    /// It may be for other words, and somebody must look or listen.
    Unconfirmed,
    OutOfDate,
}

fields! {
    /// What is remembered of a text, so that work on it can come back late.
    pub struct TextHistory {
        /// The words that it has had before, oldest first.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        earlier: Vec<String> = Vec::new(),
        /// By language. A translation that is not listed is of the present words.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translated: BTreeMap<String, MadeFor> = BTreeMap::new(),
        /// The translations that others have replaced, by digest, so that an old sheet cannot bring one back unseen.
        #[serde(skip_serializing_if = "BTreeSet::is_empty")]
        replaced: BTreeSet<String> = BTreeSet::new(),
        /// By a sheet's column: a digest of the cell that was last taken, and of the sheet that it was in.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        imported: BTreeMap<String, String> = BTreeMap::new(),
    }
}

fields! {
    /// What is known of a line's voice.
    pub struct Recording {
        made_for: MadeFor = MadeFor::Unknown,
        /// Who had the line when it was recorded, if that was somebody else.
        #[serde(skip_serializing_if = "String::is_empty")]
        speaker: String = String::new(),
        /// Of the file's content, which tells a retake from the same take under the same name.
        #[serde(skip_serializing_if = "String::is_empty")]
        digest: String = String::new(),
        /// The takes that it has replaced, by digest.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        replaced: BTreeMap<String, MadeFor> = BTreeMap::new(),
    }
}

impl TextHistory {
    pub fn note_replaced(&mut self, language: &str, translation: &str) {
        if !translation.trim().is_empty() {
            self.replaced.insert(digest(format!("{language} {}", translation.trim())));
        }
    }

    pub fn has_replaced(&self, language: &str, translation: &str) -> bool {
        self.replaced.contains(&digest(format!("{language} {}", translation.trim())))
    }
}

impl MadeFor {
    pub fn freshness(&self, words: &str) -> Freshness {
        match self {
            Self::Words(made_for) if are_same_words(made_for, words) => Freshness::Current,
            Self::Words(_) => Freshness::OutOfDate,
            Self::Unknown => Freshness::Unconfirmed,
        }
    }
}

/// A text that can be translated: a line, an answer or a title.
pub trait Wording {
    fn parts(&self) -> (&String, &Translations, &TextHistory);

    fn parts_mut(&mut self) -> (&mut String, &mut Translations, &mut TextHistory);

    fn words(&self) -> &str {
        self.parts().0
    }

    /// The words that it has had, and then those that it has.
    fn wordings(&self) -> Vec<&str> {
        let (text, _, history) = self.parts();
        history.earlier.iter().chain([text]).map(String::as_str).collect()
    }

    /// `None` if there is none, or it is empty.
    fn translation(&self, language: &str) -> Option<&str> {
        self.parts().1.get(language).map(String::as_str).filter(|text| !text.trim().is_empty())
    }

    /// `None` if there is no such translation.
    fn translation_freshness(&self, language: &str) -> Option<Freshness> {
        let (text, _, history) = self.parts();
        self.translation(language)?;
        Some(history.translated.get(language).map_or(Freshness::Current, |made_for| made_for.freshness(text)))
    }

    fn translate(&mut self, language: &str, translation: &str, made_for: MadeFor) {
        let (_, translations, history) = self.parts_mut();
        if let Some(old) = translations.insert(language.into(), translation.into()).filter(|old| old != translation) {
            history.note_replaced(language, &old);
        }
        history.translated.insert(language.into(), made_for);
    }

    /// Takes somebody's word that a translation fits the present words.
    fn confirm_translation(&mut self, language: &str) {
        let (text, translations, history) = self.parts_mut();
        if translations.contains_key(language) {
            history.translated.insert(language.into(), MadeFor::Words(text.clone()));
        }
    }

    /// What work is for when it comes with nothing but the text's id.
    fn presumed_words(&self) -> MadeFor {
        let is_as_first_written = self.wordings().iter().all(|words| are_same_words(words, self.words()));
        if is_as_first_written { MadeFor::Words(self.words().into()) } else { MadeFor::Unknown }
    }

    /// Has the translations and the voice that do not say what they were made for say `words`.
    fn mark_work(&mut self, words: &str) {
        mark_translations(self.parts_mut(), words);
    }

    /// Notes that its words were `old` until now.
    fn note_rewording(&mut self, old: &str) {
        if old.trim().is_empty() || are_same_words(old, self.words()) {
            return;
        }
        self.mark_work(old);
        let earlier = &mut self.parts_mut().2.earlier;
        if !earlier.iter().any(|words| words == old) {
            earlier.push(old.into());
        }
    }

    fn reword(&mut self, words: &str) {
        let old = std::mem::replace(self.parts_mut().0, words.into());
        self.note_rewording(&old);
    }
}

fn mark_translations((_, translations, history): (&mut String, &mut Translations, &mut TextHistory), words: &str) {
    for language in translations.keys() {
        history.translated.entry(language.clone()).or_insert_with(|| MadeFor::Words(words.into()));
    }
}

macro_rules! wording_parts {
    () => {
        fn parts(&self) -> (&String, &Translations, &TextHistory) {
            (&self.text, &self.translations, &self.history)
        }

        fn parts_mut(&mut self) -> (&mut String, &mut Translations, &mut TextHistory) {
            (&mut self.text, &mut self.translations, &mut self.history)
        }
    };
}

impl Wording for Choice {
    wording_parts!();
}

impl Wording for Overlay {
    wording_parts!();
}

impl Wording for Line {
    wording_parts!();

    fn mark_work(&mut self, words: &str) {
        mark_translations(self.parts_mut(), words);
        if self.voice.is_some() && self.recording.is_none() {
            self.recording = Some(Recording { made_for: MadeFor::Words(words.into()), ..Recording::default() });
        }
    }
}

impl Line {
    /// `None` if it has no voice.
    pub fn voice_freshness(&self) -> Option<Freshness> {
        self.voice.as_ref()?;
        Some(match &self.recording {
            None => Freshness::Current,
            Some(recording) if !recording.speaker.is_empty() => Freshness::OutOfDate,
            Some(recording) => recording.made_for.freshness(&self.text),
        })
    }

    /// The worst of its voice, its translations and its answers'.
    pub fn freshness(&self) -> Freshness {
        let answers = self.choices.iter().map(|choice| choice as &dyn Wording);
        let translations = answers.chain([self as &dyn Wording]).flat_map(|wording| {
            wording.parts().1.keys().filter_map(move |language| wording.translation_freshness(language))
        });
        translations.chain(self.voice_freshness()).max().unwrap_or(Freshness::Current)
    }

    /// Takes somebody's word that the voice fits the present words and speaker.
    pub fn confirm_voice(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.made_for = MadeFor::Words(self.text.clone());
            recording.speaker.clear();
        }
    }

    /// The same for the voice and for every translation, its answers' too.
    pub fn confirm_all(&mut self) {
        fn confirm(wording: &mut dyn Wording) {
            for language in wording.parts().1.clone().into_keys() {
                wording.confirm_translation(&language);
            }
        }
        self.confirm_voice();
        self.choices.iter_mut().for_each(|choice| confirm(choice));
        confirm(self);
    }

    /// Notes what its new voice was made for, and remembers the same of the last.
    pub fn note_recording(&mut self, digest: String, made_for: MadeFor) {
        let old = self.recording.take().unwrap_or_default();
        let mut replaced = old.replaced;
        if !old.digest.is_empty() {
            replaced.insert(old.digest, if old.speaker.is_empty() { old.made_for } else { MadeFor::Unknown });
        }
        replaced.remove(&digest);
        self.recording = Some(Recording { made_for, speaker: String::new(), digest, replaced });
    }

    /// Notes that the line has gone from one speaker to another, by their names.
    pub fn note_new_speaker(&mut self, old: &str, new: &str) {
        let [old_name, new_name] = [old, new].map(crate::base::words::folded);
        if self.voice.is_none() || old_name == new_name {
            return;
        }
        self.mark_work(&self.text.clone());
        let Some(recording) = &mut self.recording else { return };
        if recording.speaker.is_empty() {
            recording.speaker = if old.is_empty() { NARRATOR.into() } else { old_name };
        } else if recording.speaker == new_name || (recording.speaker == NARRATOR && new.is_empty()) {
            recording.speaker.clear();
        }
    }
}

/// Stands for nobody as [`Recording::speaker`], where an empty name means no change.
const NARRATOR: &str = "narrator";
