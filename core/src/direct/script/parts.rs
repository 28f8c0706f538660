//! The parts of a cut that the director sets. Each is the director's until the artist touches it.

use serde::Serialize;

use crate::document::{Actor, Cut, Id, Line, Performance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Name,
    Notes,
    Shot,
    /// The cut's length, and its line's start and length.
    Timing,
    Words,
    Emotion,
    Voice,
    Translations,
    Place(Id<Actor>),
    Motions(Id<Actor>),
    Face(Id<Actor>),
    Gaze(Id<Actor>),
}

pub(super) fn digest_of(value: &impl Serialize) -> String {
    crate::words::digest(&ron::to_string(value).unwrap_or_default())
}

impl Part {
    /// In the order in which their digests are saved.
    pub(super) fn all(actors: &[Id<Actor>]) -> impl Iterator<Item = Self> {
        use Part::*;
        let own = actors.iter().flat_map(|&actor| [Place(actor), Motions(actor), Face(actor), Gaze(actor)]);
        [Name, Notes, Timing, Shot, Words, Emotion, Voice, Translations].into_iter().chain(own)
    }

    pub(super) fn is_of_line(self) -> bool {
        matches!(self, Self::Words | Self::Emotion | Self::Voice | Self::Translations)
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
            Self::Voice => (to.voice, to.timing) = (from.voice.clone(), from.timing.clone()),
            Self::Translations => to.translations.clone_from(&from.translations),
            _ => {}
        }
    }

    /// Empty for a part that is not set. It is the same whatever the ids, and wherever the project's folder lies.
    pub(super) fn digest(self, cut: &Cut, line: Option<Id<Line>>) -> String {
        let blank = Line { id: Id::from_bits(0), ..Line::default() };
        let ids = [line, Some(blank.id)];
        let blank = Cut { id: Id::from_bits(0), length: 1_000_000, lines: vec![blank], ..Cut::default() };
        let mut own = blank.clone();
        self.copy(cut, &mut own, ids);
        own.actors.values_mut().flat_map(|own| &mut own.motions).for_each(|clip| clip.id = Id::from_bits(0));
        let files = own.lines.iter_mut().flat_map(|line| [&mut line.voice, &mut line.timing]).flatten();
        files.for_each(|path| *path = path.short_name().into());
        if own == blank { String::new() } else { digest_of(&own) }
    }
}

/// Whether the artist has added to a cut anything that the director never sets.
pub(super) fn has_additions(cut: &Cut, line: Option<Id<Line>>, actors: &[Id<Actor>]) -> bool {
    let lines =
        line.and_then(|id| cut.line(id)).map(|own| Line { id: own.id, label: own.label.clone(), ..Line::default() });
    let mut rebuilt = Cut { id: cut.id, disabled: cut.disabled, lines: lines.into_iter().collect(), ..Cut::default() };
    Part::all(actors).for_each(|part| part.copy(cut, &mut rebuilt, [line; 2]));
    rebuilt != *cut
}
