//! What happens in a scene of a script, one cut at a time: who acts, towards whom, and how strongly.

use koma_core::base::words::{folded, is_wide};
use koma_core::document::Project;

use super::lexicon::{self, Passing, Words};
use crate::formats::script::{Entry, Note, Passage};

pub(super) use koma_core::document::BeatKind as Kind;

/// A longer speech is parted between its sentences. In full-width letters: about two rows of a wide picture.
const LONGEST_LINE: f32 = 62.0;
/// The fewest cuts from one reaction to the next.
const REACTION_GAP: usize = 4;

/// People are counted by their place in [`Reading::names`].
#[derive(Clone, Debug, Default)]
pub(super) struct Beat {
    pub(super) kind: Kind,
    /// What is said or done. A reaction and a pause have the line that they follow.
    pub(super) entry: Entry,
    pub(super) who: Vec<usize>,
    pub(super) towards: Option<usize>,
    /// An expression, by its track's name.
    pub(super) emotion: String,
    pub(super) motion: Option<&'static str>,
    /// The script asks for the motion, so the shot must show it.
    pub(super) is_asked: bool,
    pub(super) passing: Option<Passing>,
    pub(super) is_thought: bool,
    pub(super) is_offstage: bool,
    /// From zero to about three. It lingers from line to line.
    pub(super) heat: f32,
    /// For the storyboard.
    pub(super) notes: String,
}

pub(super) struct Reading {
    /// Those who have a part in the scene, as they first appear.
    pub(super) names: Vec<String>,
    pub(super) beats: Vec<Beat>,
    /// Most of its letters are, so that is what its cuts are named in.
    pub(super) is_japanese: bool,
}

fn sentences(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut letters) = (Vec::new(), 0, text.char_indices().peekable());
    while let Some((_, letter)) = letters.next() {
        let Some(&(at, next)) = letters.peek() else { break };
        let is_title = ["Mr.", "Mrs.", "Ms.", "Dr.", "St."].iter().any(|own| text[..at].ends_with(own));
        if (".!?".contains(letter) && next == ' ' && !is_title)
            || ("。！？".contains(letter) && !"。！？」』）".contains(next))
        {
            pieces.push(&text[start..at]);
            start = at;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// A line that is tied to a voice, an id, a time or a translation stays whole.
fn parted(entry: &Entry) -> Vec<Entry> {
    let width = |text: &str| {
        koma_core::base::ruby::plain(text).chars().map(|own| if is_wide(own) { 1.0 } else { 0.52 }).sum::<f32>()
    };
    let is_tied =
        !(entry.voice.is_empty() && entry.label.is_empty() && entry.translations.is_empty() && entry.times.is_none());
    let mut parts: Vec<String> = Vec::new();
    for sentence in sentences(&entry.text) {
        match parts.last_mut() {
            Some(last) if is_tied || width(last) + width(sentence) <= LONGEST_LINE => last.push_str(sentence),
            _ => parts.push(sentence.trim_start().into()),
        }
    }
    parts.into_iter().map(|text| Entry { text, ..entry.clone() }).collect()
}

impl Reading {
    /// `speakers` are the whole script's.
    pub(super) fn of(passage: &Passage, speakers: &[&str], project: &Project, notes: &mut Vec<Note>) -> Self {
        let letters = || passage.entries.iter().flat_map(|own| own.text.chars()).filter(|own| own.is_alphabetic());
        let is_japanese = letters().any(|own| ('ぁ'..='ヿ').contains(&own))
            && 2 * letters().filter(|own| is_wide(*own)).count() > letters().count();
        let (mut reading, mut pending) =
            (Self { names: Vec::new(), beats: vec![Beat::default()], is_japanese }, Vec::new());
        for entry in &passage.entries {
            let pieces = match entry.is_direction {
                true => sentences(&entry.text)
                    .iter()
                    .map(|own| Entry { text: own.trim().into(), ..entry.clone() })
                    .collect(),
                false => parted(entry),
            };
            for piece in pieces {
                let beat = match piece.is_direction {
                    true => reading.action(&piece, speakers),
                    false => Some(reading.line(piece.clone(), speakers, project, notes)),
                };
                pending.extend(piece.is_direction.then_some(piece.text));
                // What only describes goes on the next cut, or at the very start on the establishing shot.
                match beat {
                    Some(beat) => {
                        pending.extend(Some(beat.notes.clone()).filter(|own| !own.is_empty()));
                        reading.beats.push(Beat { notes: std::mem::take(&mut pending).join(" "), ..beat });
                    }
                    None if reading.beats.len() == 1 => {
                        let opening = &mut reading.beats[0].notes;
                        *opening = format!("{opening} {}", std::mem::take(&mut pending).concat()).trim().into();
                    }
                    None => {}
                }
            }
        }
        reading.beats.push(Beat { kind: Kind::Closing, notes: pending.join(" "), ..Beat::default() });
        reading.relate();
        reading.add_silences();
        reading
    }

    fn seat(&mut self, name: &str) -> usize {
        self.names.iter().position(|own| own == name).unwrap_or_else(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    fn line(&mut self, entry: Entry, speakers: &[&str], project: &Project, notes: &mut Vec<Note>) -> Beat {
        let (words, implied) = (Words::of(&entry.manner), lexicon::implied(&entry.text));
        let own = entry.manner.split(',').find_map(|part| project.expression_named(part.trim()));
        let emotion = own.or_else(|| words.emotion().map(String::from));
        let is_addressed = speakers.iter().any(|name| words.name(name).is_some());
        let is_understood = [lexicon::THOUGHT, lexicon::OFFSTAGE, lexicon::PLAIN].iter().any(|own| words.has(own));
        let is_unknown = !(entry.manner.is_empty()
            || emotion.is_some()
            || words.motion().is_some()
            || is_addressed
            || is_understood);
        if is_unknown && notes.last().is_none_or(|own| own.line != entry.line) {
            let message =
                format!("\"{}\" is no emotion or gesture that Koma knows; it is kept in the cut's notes", entry.manner);
            notes.push(Note::new(entry.line, message));
        }
        let emotion = emotion.or(implied.0.map(String::from)).filter(|own| own != "neutral").unwrap_or_default();
        let is_thought = words.has(lexicon::THOUGHT);
        Beat {
            kind: Kind::Line,
            who: Some(&entry.speaker).filter(|own| !own.is_empty()).map(|own| self.seat(own)).into_iter().collect(),
            motion: words.motion().or(implied.1.filter(|_| lexicon::heat(&emotion) < 2.0 && !is_thought)),
            is_asked: words.motion().is_some(),
            is_offstage: words.has(lexicon::OFFSTAGE),
            notes: if is_unknown { format!("({})", entry.manner) } else { String::new() },
            is_thought,
            emotion,
            entry,
            ..Beat::default()
        }
    }

    /// `None` for a direction in which nobody does anything that can be played.
    fn action(&mut self, entry: &Entry, speakers: &[&str]) -> Option<Beat> {
        let words = Words::of(&entry.text);
        let mut named: Vec<_> = speakers.iter().filter_map(|name| Some((words.name(name)?, *name))).collect();
        named.sort_by_key(|(place, _)| place.start);
        let is_joined = |pair: &&[(std::ops::Range<usize>, &str)]| {
            ["", "and", "と"].contains(&words.between(pair[0].0.end, pair[1].0.start))
        };
        let subjects = named.len().min(1 + named.windows(2).take_while(is_joined).count());
        let (passing, motion, emotion) = (words.passage(), words.motion(), words.emotion().unwrap_or_default());
        let beat = Beat { entry: entry.clone(), ..Beat::default() };
        if (words.has(lexicon::PAUSE) && named.is_empty()) || folded(&entry.text).trim_end_matches('。') == "間" {
            return Some(Beat { kind: Kind::Pause, ..beat });
        }
        if passing.is_none() && motion.is_none() && emotion.is_empty() {
            return None;
        }
        let who: Vec<usize> = match subjects {
            0 => (0..self.names.len())
                .filter(|_| words.has(lexicon::EVERYONE) && passing != Some(Passing::Enter))
                .collect(),
            _ => named[..subjects].iter().map(|(_, name)| self.seat(name)).collect(),
        };
        let (kind, emotion) = (Kind::Action, emotion.replace("neutral", ""));
        (!who.is_empty()).then(|| Beat { kind, who, passing, motion, is_asked: motion.is_some(), emotion, ..beat })
    }

    /// Works out who is spoken to, and carries feeling from beat to beat.
    fn relate(&mut self) {
        let (mut heat, mut last): (f32, Option<(usize, Option<usize>)>) = (0.0, None);
        for index in 0..self.beats.len() {
            let beat = &self.beats[index];
            let Some(&own) = beat.who.first() else { continue };
            let named_in = |text: &str| {
                let words = Words::of(text);
                (0..self.names.len()).find(|&seat| seat != own && words.name(&self.names[seat]).is_some())
            };
            let next =
                self.beats[index + 1..].iter().filter_map(|own| own.who.first().copied()).find(|&seat| seat != own);
            let answered = last.and_then(|(who, towards)| if who == own { towards } else { Some(who) });
            // A name in a line is as often talked of as called, unless its owner is next to speak.
            let called = named_in(&beat.entry.text).filter(|&seat| Some(seat) == next || beat.kind == Kind::Action);
            let towards = named_in(&beat.entry.manner).or(called).or(answered).or(next);
            let felt = lexicon::heat(&beat.emotion) + if beat.entry.text.contains(['!', '！']) { 0.4 } else { 0.0 };
            heat = if felt >= 2.0 { felt + 0.3 * heat.min(2.0) } else { felt.max(0.45 * heat) };
            (self.beats[index].towards, self.beats[index].heat, last) = (towards, heat, Some((own, towards)));
        }
    }

    /// A strong line gets a reaction from someone who is not about to answer it. Subtitles keep their times, so there a
    /// reaction needs a gap, and a long gap gets a cut of its own.
    fn add_silences(&mut self) {
        let (mut beats, mut since) = (Vec::new(), REACTION_GAP);
        for (index, beat) in self.beats.iter().enumerate() {
            let next = self.beats.get(index + 1).filter(|own| own.kind == Kind::Line);
            let gap = next.and_then(|next| Some(next.entry.times?[0] - beat.entry.times?[1]));
            let is_idle = |seat: &usize| !beat.who.contains(seat) && next.is_some_and(|own| !own.who.contains(seat));
            let hearer = beat.towards.into_iter().chain(0..self.names.len()).find(is_idle);
            let is_strong = beat.kind == Kind::Line && !beat.is_thought && lexicon::heat(&beat.emotion) >= 2.0;
            let silence = Beat { entry: beat.entry.clone(), ..Beat::default() };
            beats.push(beat.clone());
            since += 1;
            if gap.is_some_and(|gap| gap > 3.0) {
                beats.push(Beat { kind: Kind::Pause, ..silence });
            } else if let Some(hearer) =
                hearer.filter(|_| is_strong && since > REACTION_GAP && gap.is_none_or(|gap| gap > 1.2))
            {
                let (emotion, towards) = (lexicon::reaction(&beat.emotion).into(), beat.who.first().copied());
                beats.push(Beat { kind: Kind::Reaction, who: vec![hearer], towards, emotion, heat: 2.0, ..silence });
                since = 0;
            }
        }
        // Subtitles that start at once leave no time for an establishing shot of its own.
        let starts_at_once = beats.get(1).and_then(|own| own.entry.times).is_some_and(|times| times[0] < 1.0);
        beats.drain(..usize::from(starts_at_once));
        self.beats = beats;
    }
}
