//! Matching a folder of voices with lines: by line id, by VOICEVOX's file names, or in order.

use std::path::{Path, PathBuf};

use super::Listed;
use crate::document::{AssetKind, AssetPath, Id, Project, Scene};
use crate::formats::{FileError, describe_io_error};
use crate::play::Library;
use crate::words::{excerpt, folded};

/// How many folders deep voices are looked for.
const DEPTH: usize = 3;

/// Sound files, in the order of their names with numbers read as numbers.
#[derive(Clone, Debug)]
pub struct VoiceFiles(Vec<PathBuf>);

/// What came of giving lines their voices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Voicing {
    /// How many were matched by line id, by VOICEVOX's name, and by order.
    pub matched: [usize; 3],
    /// Files that went to no line, and lines that are left with no voice.
    pub mismatches: Vec<String>,
}

impl VoiceFiles {
    /// The sounds among some files, and in some folders.
    pub fn among(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut files = Vec::new();
        paths.iter().try_for_each(|path| gather(path, DEPTH, &mut files))?;
        let padded = |path: &PathBuf| {
            let words = crate::words::spaced(&path.to_string_lossy());
            words
                .split(' ')
                .map(|own| if own.starts_with(char::is_numeric) { format!("{own:0>12}") } else { own.into() })
                .collect::<Vec<_>>()
        };
        files.sort_by_cached_key(padded);
        match paths.first().filter(|_| files.is_empty()) {
            Some(path) => Err(FileError::new(path, "there is no WAV, Ogg, MP3 or FLAC file here")),
            None => Ok(Self(files)),
        }
    }
}

fn gather(path: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<(), FileError> {
    let failed = |error: std::io::Error| FileError::new(path, describe_io_error(&error));
    let is_sound = |own: &&str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(own));
    if depth == DEPTH {
        path.metadata().map_err(failed)?;
    }
    if path.is_dir() && depth > 0 {
        for entry in
            path.read_dir().map_err(failed)?.flatten().filter(|own| !own.file_name().to_string_lossy().starts_with('.'))
        {
            gather(&entry.path(), depth - 1, files)?;
        }
    } else if AssetKind::Sound.extensions().iter().any(is_sound) {
        files.push(path.into());
    }
    Ok(())
}

/// Letters and digits alone, since a file's name cannot hold all that a line can.
fn letters(text: &str) -> String {
    folded(text).chars().filter(|own| own.is_alphanumeric()).collect()
}

/// The number and the start of the text in a name such as `001_ずんだもん（ノーマル）_こんにちは、きょう…`.
fn voicevox(stem: &str) -> Option<(usize, String)> {
    let (number, rest) = stem.split_once('_')?;
    let (_, text) = rest.split_once("）_").or_else(|| rest.split_once(")_"))?;
    Some((number.parse().ok()?, letters(text)))
}

/// For each line, the file that it gets and how, as in [`Voicing::matched`].
fn matches(stems: &[String], lines: &[Listed], scene: Option<Id<Scene>>) -> Vec<Option<(usize, usize)>> {
    let mut given = vec![None; lines.len()];
    let is_free = |given: &[Option<(usize, usize)>], file: usize| given.iter().flatten().all(|own| own.0 != file);
    let words = |text: &str| format!(" {} ", folded(&folded(text).replace(|own: char| !own.is_alphanumeric(), " ")));
    let keys: Vec<String> = lines.iter().map(|own| words(&own.key)).collect();
    // A name that is an id comes before one that only has an id in it, and a bare number is an id only in the first.
    for is_exact in [true, false] {
        for (file, stem) in stems.iter().map(|own| words(own)).enumerate() {
            let fits = |line: &usize| {
                if is_exact {
                    stem == keys[*line]
                } else {
                    keys[*line].contains(char::is_alphabetic) && stem.contains(&keys[*line])
                }
            };
            let line = (0..lines.len()).filter(fits).max_by_key(|&line| keys[line].len());
            if let Some(line) = line.filter(|&line| given[line].is_none() && is_free(&given, file)) {
                given[line] = Some((file, 0));
            }
        }
    }
    let said = |own: &Listed| {
        let line = own.line;
        [crate::text::ruby::plain(&line.text), crate::text::ruby::spoken(&line.text), line.reading.clone()]
            .map(|own| letters(&own))
    };
    let (texts, mut last): (Vec<_>, _) = (lines.iter().map(said).collect(), None);
    for (file, (number, start)) in stems.iter().enumerate().filter_map(|(file, stem)| Some((file, voicevox(stem)?))) {
        // Of lines that start alike, the one that the numbers lead to.
        let expected = last.map_or(number.saturating_sub(1), |(before, line): (usize, usize)| {
            line.saturating_add(number.saturating_sub(before))
        });
        let fits = |line: &usize| {
            given[*line].is_none()
                && texts[*line]
                    .iter()
                    .any(|own| if start.is_empty() { texts[*line][0].is_empty() } else { own.starts_with(&start) })
        };
        if let Some(line) =
            (0..lines.len()).filter(fits).min_by_key(|line| line.abs_diff(expected)).filter(|_| is_free(&given, file))
        {
            (given[line], last) = (Some((file, 1)), Some((number, line)));
        }
    }
    if given.iter().all(Option::is_none) {
        let in_scene: Vec<usize> = (0..lines.len()).filter(|&line| Some(lines[line].scene.id) == scene).collect();
        let row = if stems.len() <= in_scene.len() { in_scene } else { (0..lines.len()).collect() };
        // Where files are missing, their numbers keep the rest in their places.
        let number = |stem: &String| {
            stem.split(|own: char| !own.is_ascii_digit()).find(|own| !own.is_empty())?.parse::<usize>().ok()
        };
        let numbers: Option<Vec<usize>> =
            stems.iter().map(|own| number(own)?.checked_sub(1).filter(|own| *own < row.len())).collect();
        let places = numbers
            .filter(|own| own.is_sorted_by(|a, b| a < b))
            .unwrap_or_else(|| (0..stems.len().min(row.len())).collect());
        places.into_iter().enumerate().for_each(|(file, place)| given[row[place]] = Some((file, 2)));
    }
    given
}

#[doc(hidden)]
impl Project {
    /// Gives each file to its line and refits the cuts. Files whose names tell nothing go in order to the lines of
    /// `scene`, or of the whole project if there are more of them than that has.
    pub fn take_voices(&mut self, files: &VoiceFiles, scene: Option<Id<Scene>>, library: &mut Library) -> Voicing {
        let stems: Vec<String> =
            files.0.iter().map(|own| own.file_stem().unwrap_or_default().to_string_lossy().into()).collect();
        let (lines, mut voicing) = (self.lines(), Voicing::default());
        let given = matches(&stems, &lines, scene);
        for (_, file) in files.0.iter().enumerate().filter(|(file, _)| given.iter().flatten().all(|own| own.0 != *file))
        {
            voicing.mismatches.push(
                FileError::new(Path::new(file.file_name().unwrap_or_default()), "it fits no line that is still free")
                    .to_string(),
            );
        }
        let chosen: Vec<_> = lines.iter().zip(&given).filter_map(|(line, own)| Some((line.place(), (*own)?))).collect();
        let is_in_hand = |scene: Id<Scene>| chosen.iter().any(|own| own.0.scene == scene);
        for (own, _) in lines
            .iter()
            .zip(&given)
            .filter(|(own, file)| file.is_none() && own.line.voice.is_none() && is_in_hand(own.scene.id))
        {
            voicing.mismatches.push(format!("{}: no file for \"{}\"", own.key, excerpt(&own.line.text, 30)));
        }
        let voices: Vec<_> =
            chosen.iter().map(|(place, (file, _))| (*place, AssetPath::locate(&files.0[*file]))).collect();
        let faults = self.give_voices(&voices, library);
        chosen
            .iter()
            .filter(|own| faults.iter().all(|fault| fault.0 != own.0))
            .for_each(|(_, (_, how))| voicing.matched[*how] += 1);
        voicing.mismatches.extend(faults.into_iter().map(|(_, fault)| fault));
        voicing
    }
}
