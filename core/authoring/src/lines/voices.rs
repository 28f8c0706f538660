//! Gives lines their recordings. A guess never replaces a voice, and neither does a take of earlier words.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::words::{excerpt, folded};
use koma_core::base::{Message, ToMessage};
use koma_core::document::{AssetKind, AssetPath, Freshness, Id, Line, MadeFor, Project, Recording, Scene, Wording};
use koma_core::formats::FileError;

use super::fingerprint::{is_a_words_code, words_code};
use super::matching::{self, MatchedBy};
use super::{Change, ChangeKind, ImportOptions, LinePlace, VoiceFiles, messages};
use crate::edit::fit_to_voices;
use crate::files::{AssetPathOnDisk, LineVoiceFile, file_digest};
use crate::lines::ProjectLines;

/// A recording for a line.
pub(super) struct VoiceCandidate {
    pub(super) place: LinePlace,
    pub(super) voice: AssetPath,
    /// The words that it says, or `None` if it came with nothing but the line's id.
    pub(super) made_for: Option<MadeFor>,
    /// The recording may be another line's.
    pub(super) is_a_guess: bool,
}

/// What came of giving lines their voices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VoiceImportReport {
    /// How many files had a line's id in their names.
    pub by_id: usize,
    /// How many were matched by the words that VOICEVOX put in their names.
    pub by_voicevox_name: usize,
    /// How many were given to lines in order.
    pub by_order: usize,
    /// Files that went to no line, and lines that are left with no voice.
    pub remarks: Vec<Change>,
}

/// The words that a file's name stands for, if it has their code.
pub(super) fn coded_words(stem: &str, line: &Line) -> Option<MadeFor> {
    let stem = folded(stem);
    let code = stem.split(|letter: char| !letter.is_alphanumeric()).find(|word| is_a_words_code(word))?;
    let words = line.wordings().into_iter().rev().find(|words| words_code(words) == code);
    Some(words.map_or(MadeFor::Unknown, |words| MadeFor::Words(words.into())))
}

pub(super) fn has_had_voice(line: &Line, voice: &AssetPath) -> bool {
    let was_replaced =
        |recording: &Recording| !recording.replaced.is_empty() && recording.replaced.contains_key(&file_digest(voice));
    line.voice.as_ref() == Some(voice) || line.recording.as_ref().is_some_and(was_replaced)
}

/// Gives a line a recording, unless the one that it has is better. Returns whether the line has another recording
/// now.
fn take_voice(line: &mut Line, candidate: &VoiceCandidate, options: ImportOptions) -> Result<bool, Message> {
    let digest = file_digest(&candidate.voice);
    let name = candidate.voice.short_name();
    let said = coded_words(&name, line).or_else(|| candidate.made_for.clone()).unwrap_or_else(|| line.presumed_words());
    let recording = line.recording.as_ref().filter(|_| line.voice.is_some());
    // What is known of a take holds, whatever it comes with this time.
    let known = recording
        .and_then(|recording| recording.replaced.get(&digest))
        .filter(|made_for| **made_for != MadeFor::Unknown);
    let made_for = match known.cloned().unwrap_or(said) {
        MadeFor::Unknown if options.is_for_present_words => MadeFor::Words(line.text.clone()),
        made_for => made_for,
    };
    let has_its_name = line.voice.as_ref() == Some(&candidate.voice);
    let is_the_same_take = match recording.filter(|recording| !recording.digest.is_empty()) {
        Some(recording) => recording.digest == digest,
        None => has_its_name,
    };
    if is_the_same_take {
        if let Some(recording) = line.recording.as_mut().filter(|recording| recording.made_for == MadeFor::Unknown)
            && (!candidate.is_a_guess || options.is_for_present_words)
        {
            recording.made_for = made_for;
        }
        line.timing = candidate.voice.timing_beside().or(line.timing.take());
        line.voice = Some(candidate.voice.clone());
        return Ok(false);
    }
    // A file that has been saved over is the line's voice already, whatever it says.
    if let Some(present) = line.voice.as_ref().filter(|_| !has_its_name) {
        let present = present.short_name();
        let key = super::key_of(line);
        if candidate.is_a_guess {
            return Err(messages::voice_only_guessed(&name, &key, &present));
        }
        if made_for.freshness(&line.text) == Freshness::OutOfDate && line.voice_freshness() == Some(Freshness::Current)
        {
            return Err(messages::voice_of_earlier_words(&name, &key, &present));
        }
    }
    line.set_voice(candidate.voice.clone(), digest, made_for);
    Ok(true)
}

/// Gives lines their recordings.
#[ext(ProjectVoices)]
pub impl Project {
    /// Gives each file to its line and refits the cuts. Files whose names tell nothing go in order to the lines of
    /// `scene`, or of the whole project if there are more of them than that has.
    fn import_voices(
        &mut self,
        files: &VoiceFiles,
        scene: Option<Id<Scene>>,
        options: ImportOptions,
        library: &mut Library,
    ) -> VoiceImportReport {
        let mut report = VoiceImportReport::default();
        let mut candidates = Vec::new();
        let mut evidence = Vec::new();
        for (name, outcome) in matching::match_files(self, files, scene) {
            match outcome {
                Ok((candidate, how)) => {
                    candidates.push(candidate);
                    evidence.push(how);
                }
                Err(cause) => report
                    .remarks
                    .push(Change::remark(ChangeKind::Skipped, FileError::new(Path::new(&name), cause).to_message())),
            }
        }
        for (outcome, how) in give_voices(self, &candidates, options, library).into_iter().zip(evidence) {
            match (outcome, how) {
                (Err(cause), _) => report.remarks.push(Change::remark(ChangeKind::Skipped, cause)),
                (Ok(()), MatchedBy::Id) => report.by_id += 1,
                (Ok(()), MatchedBy::VoicevoxName) => report.by_voicevox_name += 1,
                (Ok(()), MatchedBy::Order) => report.by_order += 1,
            }
        }
        let scenes: HashSet<Id<Scene>> = candidates.iter().map(|candidate| candidate.place.scene).collect();
        for listed in
            self.lines().iter().filter(|listed| listed.line.voice.is_none() && scenes.contains(&listed.scene.id))
        {
            let message = messages::voice_file_missing(&listed.key, &excerpt(&listed.line.text, 30));
            report.remarks.push(Change::remark(ChangeKind::Note, message));
        }
        report
    }
}

/// Fits the cuts to the voices that are new. Returns, for each offer, why it was not taken.
pub(super) fn give_voices(
    project: &mut Project,
    candidates: &[VoiceCandidate],
    options: ImportOptions,
    library: &mut Library,
) -> Vec<Result<(), Message>> {
    // A retake may have been saved over a file that was read before.
    library.reload_sounds(candidates.iter().map(|candidate| &candidate.voice));
    let mut changed = BTreeSet::new();
    let mut give = |candidate: &VoiceCandidate| {
        if let Some(Err(error)) = library.get(AssetKind::Sound, &candidate.voice) {
            return Err(error.to_message());
        }
        if let Some(line) = project.line_mut(candidate.place)
            && take_voice(line, candidate, options)?
        {
            changed.insert(candidate.place);
        }
        Ok(())
    };
    let outcomes = candidates.iter().map(&mut give).collect();
    library.load_untried(project);
    for LinePlace { scene, cut, line } in changed {
        let Some(scene) = project.scene_mut(scene) else { continue };
        let rate = scene.rate;
        if let Some(cut) = scene.cut_mut(cut).filter(|cut| cut.line(line).is_some()) {
            fit_to_voices(cut, rate, library);
        }
    }
    outcomes
}
