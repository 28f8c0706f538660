//! Which words a translation or a recording was made for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::field::fields;
use super::{Choice, Line, Overlay, Translations};
use crate::base::words::{are_same_words, digest};

/// The words that a translation or a recording was made for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MadeFor {
    /// The words, as they were then.
    Words(String),
    /// It came with nothing to tell which of a line's wordings it is for.
    Unknown,
}

/// Whether a translation or a recording fits the words that it sits on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freshness {
    /// It was made for the present words.
    Current,
    /// It may be for other words, and somebody must look or listen.
    Unconfirmed,
    /// It was made for other words, or by another speaker.
    OutOfDate,
}

fields! {
    /// What is remembered of a text, so that work on it can come back late.
    pub struct TextHistory {
        /// The words that it has had before, oldest first.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        earlier: Vec<String> = Vec::new(),
        /// The words that each translation was made for, by language. A translation that is not listed is of the
        /// present words.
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
        /// The words that it says.
        made_for: MadeFor = MadeFor::Unknown,
        /// Who had the line when it was recorded, if that was somebody else.
        #[serde(skip_serializing_if = "String::is_empty")]
        speaker: String = String::new(),
        /// A digest of the file's content, which tells a retake from the same take under the same name.
        #[serde(skip_serializing_if = "String::is_empty")]
        digest: String = String::new(),
        /// The takes that it has replaced, by digest.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        replaced: BTreeMap<String, MadeFor> = BTreeMap::new(),
    }
}

impl TextHistory {
    /// Remembers that a translation has given way to another.
    pub fn note_replaced(&mut self, language: &str, translation: &str) {
        if !translation.trim().is_empty() {
            self.replaced.insert(digest(format!("{language} {}", translation.trim())));
        }
    }

    /// Whether a translation is one that has given way to another.
    pub fn has_replaced(&self, language: &str, translation: &str) -> bool {
        self.replaced.contains(&digest(format!("{language} {}", translation.trim())))
    }
}

impl MadeFor {
    /// Whether work that was made for this fits `words`.
    pub fn freshness(&self, words: &str) -> Freshness {
        match self {
            Self::Words(made_for) if are_same_words(made_for, words) => Freshness::Current,
            Self::Words(_) => Freshness::OutOfDate,
            Self::Unknown => Freshness::Unconfirmed,
        }
    }
}

/// The fields of a [`Wording`], borrowed together.
#[derive(Debug)]
pub struct WordingMut<'a> {
    /// The text as it is written.
    pub text: &'a mut String,
    /// The text in other languages.
    pub translations: &'a mut Translations,
    /// What is remembered of its earlier words.
    pub history: &'a mut TextHistory,
}

/// A text that can be translated: a line, an answer or a title.
pub trait Wording {
    /// The text as it is written.
    fn words(&self) -> &str;

    /// The text in other languages.
    fn translations(&self) -> &Translations;

    /// What is remembered of its earlier words.
    fn history(&self) -> &TextHistory;

    /// All three, to change together.
    fn parts_mut(&mut self) -> WordingMut<'_>;

    /// The words that it has had, and then those that it has.
    fn wordings(&self) -> Vec<&str> {
        self.history().earlier.iter().map(String::as_str).chain([self.words()]).collect()
    }

    /// The translation into a language. `None` if there is none, or it is empty.
    fn translation(&self, language: &str) -> Option<&str> {
        self.translations().get(language).map(String::as_str).filter(|text| !text.trim().is_empty())
    }

    /// Whether a translation fits the present words. `None` if there is no such translation.
    fn translation_freshness(&self, language: &str) -> Option<Freshness> {
        self.translation(language)?;
        let made_for = self.history().translated.get(language);
        Some(made_for.map_or(Freshness::Current, |made_for| made_for.freshness(self.words())))
    }

    /// Sets a translation, and notes the words that it was made for.
    fn translate(&mut self, language: &str, translation: &str, made_for: MadeFor) {
        let WordingMut { translations, history, .. } = self.parts_mut();
        if let Some(old) = translations.insert(language.into(), translation.into()).filter(|old| old != translation) {
            history.note_replaced(language, &old);
        }
        history.translated.insert(language.into(), made_for);
    }

    /// Takes somebody's word that a translation fits the present words.
    fn confirm_translation(&mut self, language: &str) {
        let WordingMut { text, translations, history } = self.parts_mut();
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
        let earlier = &mut self.parts_mut().history.earlier;
        if !earlier.iter().any(|words| words == old) {
            earlier.push(old.into());
        }
    }

    /// Changes the words, and remembers the old ones.
    fn reword(&mut self, words: &str) {
        let old = std::mem::replace(self.parts_mut().text, words.into());
        self.note_rewording(&old);
    }
}

fn mark_translations(WordingMut { translations, history, .. }: WordingMut, words: &str) {
    for language in translations.keys() {
        history.translated.entry(language.clone()).or_insert_with(|| MadeFor::Words(words.into()));
    }
}

macro_rules! wording_parts {
    () => {
        fn words(&self) -> &str {
            &self.text
        }

        fn translations(&self) -> &Translations {
            &self.translations
        }

        fn history(&self) -> &TextHistory {
            &self.history
        }

        fn parts_mut(&mut self) -> WordingMut<'_> {
            WordingMut { text: &mut self.text, translations: &mut self.translations, history: &mut self.history }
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
    /// Whether the voice fits the present words and speaker. `None` if it has no voice.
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
            wording.translations().keys().filter_map(move |language| wording.translation_freshness(language))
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

    /// As [`Self::confirm_voice`], and for every translation, its answers' too.
    pub fn confirm_all(&mut self) {
        fn confirm(wording: &mut dyn Wording) {
            for language in wording.translations().clone().into_keys() {
                wording.confirm_translation(&language);
            }
        }
        self.confirm_voice();
        for choice in &mut self.choices {
            confirm(choice);
        }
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
