//! The parts of a cut that the director sets. Each is the director's until the artist touches it.

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, Cut, Draft, DraftCut, Id, Line, Performance};
use serde::Serialize;

use crate::edit::CutLengthInternal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Name,
    Notes,
    Shot,
    /// The cut's length, and its line's start and length.
    Timing,
    Words,
    Emotion,
    Place(Id<Actor>),
    Motions(Id<Actor>),
    Face(Id<Actor>),
    Gaze(Id<Actor>),
}

pub(super) fn digest_of(value: &impl Serialize) -> String {
    koma_core::base::words::digest(ron::to_string(value).unwrap_or_default())
}

impl Part {
    /// In the order in which their digests are saved.
    pub(super) fn all(actors: &[Id<Actor>]) -> impl Iterator<Item = Self> {
        use Part::*;
        let of_actors = actors.iter().flat_map(|&actor| [Place(actor), Motions(actor), Face(actor), Gaze(actor)]);
        [Name, Notes, Timing, Shot, Words, Emotion].into_iter().chain(of_actors)
    }

    /// The same part of whoever takes its actor's place.
    pub(super) fn recast(self, recast: impl Fn(Id<Actor>) -> Id<Actor>) -> Self {
        match self {
            Self::Place(actor) => Self::Place(recast(actor)),
            Self::Motions(actor) => Self::Motions(recast(actor)),
            Self::Face(actor) => Self::Face(recast(actor)),
            Self::Gaze(actor) => Self::Gaze(recast(actor)),
            other => other,
        }
    }

    /// `lines` are the ids of the drafted line in the one cut and in the other.
    pub(super) fn copy(self, from: &Cut, to: &mut Cut, lines: [Option<Id<Line>>; 2]) {
        match self {
            Self::Name => to.name.clone_from(&from.name),
            Self::Notes => to.notes.clone_from(&from.notes),
            Self::Shot => {
                // A move that lasts the whole cut still does.
                let mut from = from.clone();
                from.stretch_to(to.length);
                (to.framing, to.camera, to.moves) = (from.framing, from.camera, from.moves);
                (to.post.blur, to.post.focus) = (from.post.blur, from.post.focus);
            }
            Self::Timing => to.stretch_to(from.length),
            Self::Place(actor) | Self::Motions(actor) | Self::Face(actor) | Self::Gaze(actor) => {
                let (from, own): (Performance, _) =
                    (from.actors.get(&actor).cloned().unwrap_or_default(), to.actors.entry(actor).or_default());
                match self {
                    Self::Place(_) => own.place = from.place,
                    Self::Motions(_) => own.motions = from.motions,
                    Self::Face(_) => (own.new_face, own.expressions) = (from.new_face, from.expressions),
                    _ => own.gaze = from.gaze,
                }
                to.drop_empty_performances();
            }
            _ => {}
        }
        let Some((from, to)) = lines[0].and_then(|id| from.line(id)).zip(lines[1].and_then(|id| to.line_mut(id)))
        else {
            return;
        };
        match self {
            Self::Timing => (to.start, to.length) = (from.start, from.length),
            Self::Words => (to.speaker, to.text, to.unspoken) = (from.speaker, from.text.clone(), from.unspoken),
            Self::Emotion => to.emotion.clone_from(&from.emotion),
            _ => {}
        }
    }

    /// Empty for a part that is not set. It is the same whatever the ids of the cut, the line and the clips.
    pub(super) fn digest(self, cut: &Cut, line: Option<Id<Line>>) -> String {
        let blank = Line { id: Id::from_bits(0), ..Line::default() };
        let ids = [line, Some(blank.id)];
        let blank = Cut { id: Id::from_bits(0), length: 1_000_000, lines: vec![blank], ..Cut::default() };
        let mut own = blank.clone();
        self.copy(cut, &mut own, ids);
        own.actors.values_mut().flat_map(|own| &mut own.motions).for_each(|clip| clip.id = Id::from_bits(0));
        if own == blank { String::new() } else { digest_of(&own) }
    }
}

/// The digest of a part that is the artist's whatever it holds.
const EDITED: &str = "edited";

#[ext(DraftActors)]
pub(super) impl Draft {
    fn actor_ids(&self) -> Vec<Id<Actor>> {
        self.actors.iter().map(|(_, id)| *id).collect()
    }
}

#[ext(DraftCutParts)]
pub(super) impl DraftCut {
    /// Each part, with the digest that it had as drafted.
    fn parts<'a>(&'a self, actors: &'a [Id<Actor>]) -> impl Iterator<Item = (Part, &'a str)> {
        Part::all(actors).zip(self.digests.split(',').chain(std::iter::repeat("")))
    }

    fn edited_parts(&self, cut: &Cut, actors: &[Id<Actor>]) -> Vec<Part> {
        self.parts(actors)
            .filter(|(part, drafted)| part.digest(cut, self.line) != *drafted)
            .map(|(part, _)| part)
            .collect()
    }

    /// Takes a cut as it is now for the director's work, but for some parts.
    fn record(&mut self, cut: &Cut, actors: &[Id<Actor>], edited: &[Part]) {
        let digest = |part: Part| if edited.contains(&part) { EDITED.into() } else { part.digest(cut, self.line) };
        let digests: Vec<String> = Part::all(actors).map(digest).collect();
        self.digests = digests.join(",").trim_end_matches(',').into();
    }

    /// Whether the cut has anything that the director could not make again. A voice, the timing that fits it and
    /// translations do not count, since they go wherever the line goes.
    fn has_edits(&self, cut: &Cut, actors: &[Id<Actor>], rate: FrameRate, library: &Library) -> bool {
        let line = self.line.and_then(|id| cut.line(id));
        let is_fitted = line.is_some_and(|line| {
            let sound = line.voice.as_ref().and_then(|voice| library.sound(voice));
            sound.is_some_and(|sound| line.length == crate::edit::fitted_length(sound.seconds(), rate))
                && line.start == rate.frames_in(super::blocking::LEAD)
                && line.end() == cut.length
        });
        let is_an_edit = |part: &Part| !(*part == Part::Timing && is_fitted);
        self.edited_parts(cut, actors).iter().any(is_an_edit) || has_additions(cut, line, actors)
    }
}

#[ext(LineParts)]
pub(super) impl Line {
    /// Only its identity, its words, its voice and its translations.
    fn without_edits(&self) -> Self {
        Self {
            id: self.id,
            label: self.label.clone(),
            text: self.text.clone(),
            translations: self.translations.clone(),
            history: self.history.clone(),
            voice: self.voice.clone(),
            recording: self.recording.clone(),
            timing: self.timing.clone(),
            ..Self::default()
        }
    }
}

/// Whether the artist has added to a cut anything that the director never sets.
fn has_additions(cut: &Cut, line: Option<&Line>, actors: &[Id<Actor>]) -> bool {
    let bare_line = line.map(Line::without_edits);
    let mut rebuilt =
        Cut { id: cut.id, disabled: cut.disabled, lines: bare_line.into_iter().collect(), ..Cut::default() };
    for part in Part::all(actors) {
        part.copy(cut, &mut rebuilt, [line.map(|line| line.id); 2]);
    }
    rebuilt != *cut
}
