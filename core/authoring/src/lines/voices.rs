//! Gives lines their recordings. A guess never replaces a voice, and neither does a take of earlier words.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::words::{digest, excerpt, folded};
use koma_core::document::{AssetKind, AssetPath, Freshness, Id, Line, MadeFor, Project, Recording, Scene, Wording};
use koma_core::formats::{FileError, read_file};

use super::fingerprint::{is_a_words_code, words_code};
use super::matching::{self, Evidence, VoiceFiles};
use super::{Change, ChangeKind, ImportOptions, LinePlace};
use crate::edit::CutFitting;
use crate::lines::ProjectLines;

/// A recording for a line.
pub(super) struct Offer {
    pub(super) place: LinePlace,
    pub(super) voice: AssetPath,
    /// `None` if it came with nothing but the line's id.
    pub(super) made_for: Option<MadeFor>,
    /// It may be another line's.
    pub(super) is_a_guess: bool,
}

/// What came of giving lines their voices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Voicing {
    pub by_id: usize,
    pub by_voicevox_name: usize,
    pub by_order: usize,
    /// Files that went to no line, and lines that are left with no voice.
    pub remarks: Vec<Change>,
}

/// Of a file's content. Empty if it cannot be read.
pub(crate) fn file_digest(path: &AssetPath) -> String {
    let AssetPath::File(file) = path else { return String::new() };
    read_file(file).map(digest).unwrap_or_default()
}

/// The words that a file's name stands for, if it has their code.
pub(super) fn coded_words(stem: &str, line: &Line) -> Option<MadeFor> {
    let stem = folded(stem);
    let code = stem.split(|letter: char| !letter.is_alphanumeric()).find(|word| is_a_words_code(word))?;
    let words = line.wordings().into_iter().rev().find(|words| words_code(words) == code);
    Some(words.map_or(MadeFor::Unknown, |words| MadeFor::Words(words.into())))
}

#[ext(LineVoices)]
pub(super) impl Line {
    fn has_had_voice(&self, voice: &AssetPath) -> bool {
        let was_replaced = |recording: &Recording| {
            !recording.replaced.is_empty() && recording.replaced.contains_key(&file_digest(voice))
        };
        self.voice.as_ref() == Some(voice) || self.recording.as_ref().is_some_and(was_replaced)
    }

    /// Returns whether the line has another recording now.
    fn take_offer(&mut self, offer: &Offer, options: ImportOptions) -> Result<bool, String> {
        let digest = file_digest(&offer.voice);
        let name = offer.voice.short_name();
        let said = coded_words(&name, self).or_else(|| offer.made_for.clone()).unwrap_or_else(|| self.presumed_words());
        let recording = self.recording.as_ref().filter(|_| self.voice.is_some());
        // What is known of a take holds, whatever it comes with this time.
        let known = recording
            .and_then(|recording| recording.replaced.get(&digest))
            .filter(|made_for| **made_for != MadeFor::Unknown);
        let made_for = match known.cloned().unwrap_or(said) {
            MadeFor::Unknown if options.is_for_present_words => MadeFor::Words(self.text.clone()),
            made_for => made_for,
        };
        let has_its_name = self.voice.as_ref() == Some(&offer.voice);
        let is_the_same_take = match recording.filter(|recording| !recording.digest.is_empty()) {
            Some(recording) => recording.digest == digest,
            None => has_its_name,
        };
        if is_the_same_take {
            if let Some(recording) = self.recording.as_mut().filter(|recording| recording.made_for == MadeFor::Unknown)
                && (!offer.is_a_guess || options.is_for_present_words)
            {
                recording.made_for = made_for;
            }
            self.timing = offer.voice.timing_beside().or(self.timing.take());
            self.voice = Some(offer.voice.clone());
            return Ok(false);
        }
        // A file that has been saved over is the line's voice already, whatever it says.
        if let Some(present) = self.voice.as_ref().filter(|_| !has_its_name) {
            let (present, key) = (present.short_name(), super::key_of(self));
            if offer.is_a_guess {
                return Err(format!(
                    "{name}: only a guess gives it to {key}, which keeps {present}; to replace that, name the file {key}"
                ));
            }
            if made_for.freshness(&self.text) == Freshness::OutOfDate
                && self.voice_freshness() == Some(Freshness::Current)
            {
                return Err(format!("{name}: it says the earlier words of {key}, which keeps {present}"));
            }
        }
        self.set_voice(offer.voice.clone(), digest, made_for);
        Ok(true)
    }
}

/// Gives lines their recordings.
#[ext(ProjectVoices)]
pub impl Project {
    /// Gives each file to its line and refits the cuts. Files whose names tell nothing go in order to the lines of
    /// `scene`, or of the whole project if there are more of them than that has.
    fn take_voices(
        &mut self,
        files: &VoiceFiles,
        scene: Option<Id<Scene>>,
        options: ImportOptions,
        library: &mut Library,
    ) -> Voicing {
        let mut voicing = Voicing::default();
        let (mut offers, mut evidence) = (Vec::new(), Vec::new());
        for (name, outcome) in matching::match_files(self, files, scene) {
            match outcome {
                Ok((offer, how)) => {
                    offers.push(offer);
                    evidence.push(how);
                }
                Err(cause) => {
                    voicing.remarks.push(Change::remark(ChangeKind::Skipped, FileError::new(Path::new(&name), cause)))
                }
            }
        }
        for (outcome, how) in self.give_voices(&offers, options, library).into_iter().zip(evidence) {
            match (outcome, how) {
                (Err(cause), _) => voicing.remarks.push(Change::remark(ChangeKind::Skipped, cause)),
                (Ok(()), Evidence::Id) => voicing.by_id += 1,
                (Ok(()), Evidence::VoicevoxName) => voicing.by_voicevox_name += 1,
                (Ok(()), Evidence::Order) => voicing.by_order += 1,
            }
        }
        let scenes: HashSet<Id<Scene>> = offers.iter().map(|offer| offer.place.scene).collect();
        for listed in
            self.lines().iter().filter(|listed| listed.line.voice.is_none() && scenes.contains(&listed.scene.id))
        {
            let message = format!("{}: no file for \"{}\"", listed.key, excerpt(&listed.line.text, 30));
            voicing.remarks.push(Change::remark(ChangeKind::Note, message));
        }
        voicing
    }
}

#[ext(ProjectVoicesInternal)]
pub(super) impl Project {
    /// Fits the cuts to the voices that are new. Returns, for each offer, why it was not taken.
    fn give_voices(
        &mut self,
        offers: &[Offer],
        options: ImportOptions,
        library: &mut Library,
    ) -> Vec<Result<(), String>> {
        // A retake may have been saved over a file that was read before.
        library.reload_sounds(offers.iter().map(|offer| &offer.voice));
        let mut cuts = BTreeSet::new();
        let mut give = |offer: &Offer| {
            if let Some(Err(error)) = library.get(AssetKind::Sound, &offer.voice) {
                return Err(error.to_string());
            }
            if let Some(line) = self.line_mut(offer.place)
                && line.take_offer(offer, options)?
            {
                cuts.insert((offer.place.scene, offer.place.cut, offer.place.line));
            }
            Ok(())
        };
        let outcomes = offers.iter().map(&mut give).collect();
        library.load_untried(self);
        for (scene, cut, line) in cuts {
            let Some(scene) = self.scene_mut(scene) else { continue };
            let rate = scene.rate;
            if let Some(cut) = scene.cut_mut(cut).filter(|cut| cut.line(line).is_some()) {
                cut.fit_to_voices(rate, library);
            }
        }
        outcomes
    }
}
