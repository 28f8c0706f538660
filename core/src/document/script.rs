//! The script that scenes are made from, and what is remembered of making them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::field::fields;
use super::{Actor, AssetPath, Character, Cut, Id, Line, Overlay, Scene, Set, Shared, SoundClip, Translations};

fields! {
    /// The project's script, with what the director made of it.
    pub struct Script {
        /// Plain text, Fountain, a sheet or subtitles, which is told by content.
        text: Shared<String> = Shared::default(),
        /// Where it was read from. Voices that it names are looked for beside it.
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<AssetPath> = None,
        /// The set that its scenes are made in, at their headings' times of day. With none, a heading chooses a built-in one.
        #[serde(skip_serializing_if = "Option::is_none")]
        set: Option<Shared<Set>> = None,
        /// Who plays each speaker, by their name in lower case.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        cast: BTreeMap<String, Id<Character>> = BTreeMap::new(),
        /// The rows that the writer has said how to read.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        corrections: Vec<Correction> = Vec::new(),
        /// What the writer has said of a sheet's columns.
        #[serde(skip_serializing_if = "super::field::is_default")]
        columns: ColumnChoices = ColumnChoices::default(),
        /// The sounds and titles that were made of its cues, in the script's order.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        cues: Vec<DraftCue> = Vec::new(),
        /// What was made of each scene, in the script's order.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        drafts: Vec<Shared<Draft>> = Vec::new(),
        /// Scenes that have left the script. One that had edits is still in the project; any other has no cuts here.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        removed_scenes: Vec<Shared<Draft>> = Vec::new(),
        /// The lines that have left the script, in the order in which they left.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        removed_lines: Vec<Shared<RemovedLine>> = Vec::new(),
        /// The highest number that a line's id has ever had. It never falls, so no id is issued twice.
        #[serde(skip_serializing_if = "super::field::is_default")]
        last_line_number: u64 = 0,
        /// Lines have come, gone, moved or changed speakers since scenes were first made, so a file's place in a row may
        /// be an old one.
        #[serde(skip_serializing_if = "super::field::is_default")]
        is_reordered: bool = false,
    }
}

/// What a row of a script is read as.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowKind {
    /// Something said, and by whom. Narration has no name.
    Line(String),
    /// More of whatever stands above it.
    Continuation,
    /// A stage direction.
    #[default]
    Direction,
    /// The start of a scene.
    Heading,
    /// A sound effect.
    Sound,
    /// Music that starts or stops.
    Music,
    /// Words shown over the picture.
    Caption,
    /// A part of the list of characters, which is not played.
    CastList,
    /// Anything else that is not played.
    Comment,
}

fields! {
    /// The writer's word on how to read a row. It goes by words and not by number, so it holds when rows come and go.
    pub struct Correction {
        /// The row's words, or with `is_label`, the name or marker that opens it.
        words: String = String::new(),
        /// The words of the row above, which tell apart rows that are alike.
        #[serde(skip_serializing_if = "String::is_empty")]
        after: String = String::new(),
        /// It is for every row with that label.
        #[serde(skip_serializing_if = "super::field::is_default")]
        is_label: bool = false,
        /// What the row is.
        kind: RowKind = RowKind::Direction,
    }
}

fields! {
    /// What a sheet's columns hold, where their headings do not say.
    pub struct ColumnChoices {
        /// A role, such as `speaker` or `text:ja`, by a column's heading or its number from one.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        roles: BTreeMap<String, String> = BTreeMap::new(),
        /// Whether the first row heads the columns. `None` leaves that to be found.
        #[serde(skip_serializing_if = "Option::is_none")]
        has_header: Option<bool> = None,
    }
}

/// The clip that was made of a cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CueClip {
    /// A sound effect.
    Sound(Id<SoundClip>),
    /// A sound that loops until the next cue for music.
    Music(Id<SoundClip>),
    /// A title.
    Caption(Id<Overlay>),
}

fields! {
    /// A sound cue or a caption as the director placed it.
    pub struct DraftCue {
        /// The clip that was made.
        clip: CueClip = CueClip::Sound(Id::new()),
        /// The cut that it was put in.
        cut: Id<Cut> = Id::new(),
        /// The cue's words.
        text: String = String::new(),
        /// The clip's start, in frames of that cut.
        start: i32 = 0,
        /// The clip's length in frames.
        length: i32 = 0,
    }
}

fields! {
    /// What the director last made of one scene of the script. Whatever differs from it is the artist's.
    pub struct Draft {
        /// The scene that was made.
        scene: Id<Scene> = Id::new(),
        /// The scene's heading in the script.
        heading: String = String::new(),
        /// Digests of the scene's name and of its set.
        digests: String = String::new(),
        /// Each speaker's name in lower case, and their actor. It only ever grows.
        actors: Vec<(String, Id<Actor>)> = Vec::new(),
        /// A record of each cut that was made, in the script's order.
        cuts: Vec<DraftCut> = Vec::new(),
    }
}

/// What in a script a cut stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BeatKind {
    /// The establishing shot.
    #[default]
    Opening,
    /// Something said.
    Line,
    /// A stage direction that is played.
    Action,
    /// A listener's face after a strong line.
    Reaction,
    /// A silence.
    Pause,
    /// The scene's last shot.
    Closing,
}

fields! {
    /// One cut as the director made it, and what the script had for it then.
    pub struct DraftCut {
        /// The cut that was made.
        cut: Id<Cut> = Id::new(),
        /// The line that was made, if the beat is one.
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<Id<Line>> = None,
        /// What the cut stands for.
        kind: BeatKind = BeatKind::Line,
        /// The line's id.
        #[serde(skip_serializing_if = "String::is_empty")]
        label: String = String::new(),
        /// Who speaks or acts, in lower case.
        #[serde(skip_serializing_if = "String::is_empty")]
        speaker: String = String::new(),
        /// The line's or the direction's words.
        #[serde(skip_serializing_if = "String::is_empty")]
        text: String = String::new(),
        /// The voice file, as a sheet names it.
        #[serde(skip_serializing_if = "String::is_empty")]
        voice: String = String::new(),
        /// The translations that a sheet gave.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translations: Translations = BTreeMap::new(),
        /// A digest of each part of the cut that the director sets, with commas between them.
        digests: String = String::new(),
    }
}

fields! {
    /// A line that has left the script, kept for when it returns.
    pub struct RemovedLine {
        /// The scene that it left.
        scene: Id<Scene> = Id::new(),
        /// Its record as it was then.
        draft: DraftCut = DraftCut::default(),
        /// The line, with its voice and translations. `None` while its cut, which has edits, holds it, disabled.
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<Line> = None,
        /// The first cut of the branch that it left.
        #[serde(skip_serializing_if = "Option::is_none")]
        branch: Option<Id<Cut>> = None,
    }
}

impl Script {
    /// Each drafted line in order, with its speaker's folded name.
    pub fn speeches(&self) -> impl Iterator<Item = (Id<Line>, &str)> {
        let cuts = self.drafts.iter().flat_map(|draft| &draft.cuts);
        cuts.filter_map(|cut| Some((cut.line?, cut.speaker.as_str())))
    }
}
