//! What happens in a random history of a script, as a value that can be generated and shrunk.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::property::index;

const WORDS: &str = "bread goat lantern river seven quietly under window my stolen purple never tomorrow castle soup \
    whistle you we carry forgot broken ladder moon eleven market thunder kitten why bring old map north";
const NAMES: &[&str] = &["Hina", "Ren", "Mio", "Aoi", "Kai", "Greta", "Sora", "Yuki"];
const HEADINGS: &[&str] = &["Tavern", "Tavern, night", "Harbour", "Hill"];

/// A row of a script.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Row {
    Heading(&'static str),
    Line { speaker: &'static str, words: String },
}

fn word() -> impl Strategy<Value = &'static str> {
    select(WORDS.split_whitespace().collect::<Vec<_>>())
}

fn line() -> impl Strategy<Value = Row> {
    let sentence = prop_oneof![
        // Short lines recur, as they do in any script.
        1 => select(&["Yes.", "No.", "What?"][..]).prop_map(String::from),
        7 => vec(word(), 3..7).prop_map(|words| format!("{}.", words.join(" "))),
    ];
    (select(&NAMES[..3]), sentence).prop_map(|(speaker, words)| Row::Line { speaker, words })
}

#[derive(Clone, Debug)]
pub(super) enum ScriptAction {
    Insert(Row),
    ReplaceLine(Row),
    DeleteLine,
    /// Puts back a line that was deleted.
    RestoreLine,
    ChangeFirstWord(&'static str),
    MoveLine,
    SplitLine,
    RenameHeading(&'static str),
    DeleteHeading,
    RenameSpeaker(&'static str),
}

#[derive(Clone, Debug)]
pub(super) struct ScriptEdit {
    pub(super) action: ScriptAction,
    /// The line, heading or deleted line that the action takes.
    pub(super) row: Index,
    /// Where among the rows the action puts something.
    pub(super) gap: Index,
}

fn script_edit() -> impl Strategy<Value = ScriptEdit> {
    let action = prop_oneof![
        1 => line().prop_map(ScriptAction::Insert),
        1 => select(HEADINGS).prop_map(|heading| ScriptAction::Insert(Row::Heading(heading))),
        3 => line().prop_map(ScriptAction::ReplaceLine),
        2 => Just(ScriptAction::DeleteLine),
        3 => Just(ScriptAction::RestoreLine),
        1 => word().prop_map(ScriptAction::ChangeFirstWord),
        1 => Just(ScriptAction::MoveLine),
        1 => Just(ScriptAction::SplitLine),
        1 => select(HEADINGS).prop_map(ScriptAction::RenameHeading),
        1 => Just(ScriptAction::DeleteHeading),
        1 => select(NAMES).prop_map(ScriptAction::RenameSpeaker),
    ];
    (action, index(), index()).prop_map(|(action, row, gap)| ScriptEdit { action, row, gap })
}

/// What comes back from whoever is sent a sheet of lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reply {
    Translations,
    TranslationsWithoutFingerprints,
    /// The sheet has lost every column that tells which words were translated.
    TranslationsAlone,
    /// Recordings that the sheet's voice column names.
    VoicesInSheet,
    VoicesById,
    /// Recordings that are named as the sheet's "record as" column asks.
    VoicesByGivenName,
    VoicesInOrder,
    /// Recordings that are numbered within a folder for each speaker.
    VoicesBySpeaker,
}

impl Reply {
    const ALL: &[Self] = &[
        Self::Translations,
        Self::TranslationsWithoutFingerprints,
        Self::TranslationsAlone,
        Self::VoicesInSheet,
        Self::VoicesById,
        Self::VoicesByGivenName,
        Self::VoicesInOrder,
        Self::VoicesBySpeaker,
    ];

    /// Whether a sheet comes back, and not only a folder of recordings.
    pub(super) fn is_a_sheet(self) -> bool {
        matches!(
            self,
            Self::Translations | Self::TranslationsWithoutFingerprints | Self::TranslationsAlone | Self::VoicesInSheet
        )
    }
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Edits the script, and makes its scenes again.
    Rewrite(Vec<ScriptEdit>),
    /// `lines_done` tells which of the sheet's lines are worked on, and repeats if the sheet is longer.
    SendSheet {
        reply: Reply,
        lines_done: Vec<bool>,
    },
    /// Imports one of the replies so far, which may have been imported before.
    Receive(Index),
    EditByHand {
        line: Index,
        actor: Index,
        frame: i32,
    },
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => vec(script_edit(), 1..=4).prop_map(Step::Rewrite),
        3 => (select(Reply::ALL), vec(prop::bool::weighted(2.0 / 3.0), 1..12))
            .prop_map(|(reply, lines_done)| Step::SendSheet { reply, lines_done }),
        3 => index().prop_map(Step::Receive),
        1 => (index(), index(), 0..20).prop_map(|(line, actor, frame)| Step::EditByHand { line, actor, frame }),
    ]
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) first_rows: Vec<Row>,
    pub(super) steps: Vec<Step>,
    /// The replies that are imported after the last step.
    pub(super) late_deliveries: Vec<Index>,
    /// Whether the project is saved and opened at the end.
    pub(super) is_saved: bool,
}

prop_compose! {
    pub(super) fn plan()(
        steps in vec(step(), 0..=20),
        late_deliveries in vec(index(), 0..=4),
        first_rows in vec(line(), 3..6),
        is_saved in prop::bool::weighted(0.1),
    ) -> Plan {
        Plan { first_rows, steps, late_deliveries, is_saved }
    }
}
