//! The parts of a cut that the director sets. Each is the director's until the artist touches it.

use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, Cut, Draft, DraftCut, Id, Line, Performance};
use serde::Serialize;

use crate::edit::stretch_cut;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CutPart {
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

impl CutPart {
    /// Every part of a cut with these actors, in the order in which their digests are saved.
    pub(super) fn all(actors: &[Id<Actor>]) -> impl Iterator<Item = Self> {
        use CutPart::*;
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

    /// Gives `to` this part of `from`. `lines` are the ids of the drafted line in the one cut and in the other.
    pub(super) fn copy(self, from: &Cut, to: &mut Cut, lines: [Option<Id<Line>>; 2]) {
        match self {
            Self::Name => to.name.clone_from(&from.name),
            Self::Notes => to.notes.clone_from(&from.notes),
            Self::Shot => {
                // A move that lasts the whole cut still does.
                let mut from = from.clone();
                stretch_cut(&mut from, to.length);
                to.framing = from.framing;
                to.camera = from.camera;
                to.moves = from.moves;
                to.camera_path = from.camera_path;
                to.post.blur = from.post.blur;
                to.post.focus = from.post.focus;
            }
            Self::Timing => stretch_cut(to, from.length),
            Self::Place(actor) | Self::Motions(actor) | Self::Face(actor) | Self::Gaze(actor) => {
                let from: Performance = from.actors.get(&actor).cloned().unwrap_or_default();
                let target = to.actors.entry(actor).or_default();
                match self {
                    Self::Place(_) => {
                        target.place = from.place;
                        target.walks = from.walks;
                    }
                    Self::Motions(_) => target.motions = from.motions,
                    Self::Face(_) => {
                        target.new_face = from.new_face;
                        target.expressions = from.expressions;
                    }
                    _ => target.gaze = from.gaze,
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
            Self::Timing => {
                to.start = from.start;
                to.length = from.length;
            }
            Self::Words => {
                to.speaker = from.speaker;
                to.chorus.clone_from(&from.chorus);
                to.text = from.text.clone();
                to.unspoken = from.unspoken;
            }
            Self::Emotion => to.emotion.clone_from(&from.emotion),
            _ => {}
        }
    }

    /// A digest of this part of a cut, which is empty if the part is not set. It is the same whatever the ids of the
    /// cut, the line and the clips.
    pub(super) fn digest(self, cut: &Cut, line: Option<Id<Line>>) -> String {
        let blank = Line { id: Id::from_bits(0), ..Line::default() };
        let ids = [line, Some(blank.id)];
        let blank = Cut { id: Id::from_bits(0), length: 1_000_000, lines: vec![blank], ..Cut::default() };
        let mut isolated = blank.clone();
        self.copy(cut, &mut isolated, ids);
        isolated.for_each_clip(|clip| clip.set_id_bits(0));
        if isolated == blank { String::new() } else { digest_of(&isolated) }
    }
}

/// The digest of a part that is the artist's whatever it holds.
const EDITED: &str = "edited";

pub(super) fn actor_ids(draft: &Draft) -> Vec<Id<Actor>> {
    draft.actors.iter().map(|(_, id)| *id).collect()
}

/// Each part, with the digest that it had as drafted.
pub(super) fn drafted_digests<'a>(
    record: &'a DraftCut,
    actors: &'a [Id<Actor>],
) -> impl Iterator<Item = (CutPart, &'a str)> {
    CutPart::all(actors).zip(record.digests.split(',').chain(std::iter::repeat("")))
}

pub(super) fn edited_parts(record: &DraftCut, cut: &Cut, actors: &[Id<Actor>]) -> Vec<CutPart> {
    drafted_digests(record, actors)
        .filter(|(part, drafted)| part.digest(cut, record.line) != *drafted)
        .map(|(part, _)| part)
        .collect()
}

/// Takes a cut as it is now for the director's work, but for some parts.
pub(super) fn record_digests(record: &mut DraftCut, cut: &Cut, actors: &[Id<Actor>], edited: &[CutPart]) {
    let digest = |part: CutPart| if edited.contains(&part) { EDITED.into() } else { part.digest(cut, record.line) };
    let digests: Vec<String> = CutPart::all(actors).map(digest).collect();
    record.digests = digests.join(",").trim_end_matches(',').into();
}

/// Whether the cut has anything that the director could not make again. A voice, the timing that fits it and
/// translations do not count, since they go wherever the line goes.
pub(super) fn has_edits(
    record: &DraftCut,
    cut: &Cut,
    actors: &[Id<Actor>],
    rate: FrameRate,
    library: &Library,
) -> bool {
    let line = record.line.and_then(|id| cut.line(id));
    let is_fitted = line.is_some_and(|line| {
        let sound = line.voice.as_ref().and_then(|voice| library.sound(voice));
        sound.is_some_and(|sound| line.length == crate::edit::fitted_length(sound.seconds(), rate))
            && line.start == rate.frames_in(super::blocking::LEAD)
            && line.end() == cut.length
    });
    let is_an_edit = |part: &CutPart| !(*part == CutPart::Timing && is_fitted);
    edited_parts(record, cut, actors).iter().any(is_an_edit) || has_additions(cut, line, actors)
}

/// A copy of a line with only its identity, its words, its voice and its translations.
pub(super) fn without_edits(line: &Line) -> Line {
    Line {
        id: line.id,
        label: line.label.clone(),
        text: line.text.clone(),
        translations: line.translations.clone(),
        history: line.history.clone(),
        voice: line.voice.clone(),
        recording: line.recording.clone(),
        timing: line.timing.clone(),
        ..Line::default()
    }
}

/// Whether the artist has added to a cut anything that the director never sets.
fn has_additions(cut: &Cut, line: Option<&Line>, actors: &[Id<Actor>]) -> bool {
    let bare_line = line.map(without_edits);
    let mut rebuilt =
        Cut { id: cut.id, disabled: cut.disabled, lines: bare_line.into_iter().collect(), ..Cut::default() };
    for part in CutPart::all(actors) {
        part.copy(cut, &mut rebuilt, [line.map(|line| line.id); 2]);
    }
    rebuilt != *cut
}
