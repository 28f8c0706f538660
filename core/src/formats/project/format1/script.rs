//! Format 1's record of making scenes. It kept only a digest of what the script had for each cut, where format 2 keeps
//! the words, and it forgot a line that left the script.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::base::words::{digest, folded};
use crate::document as current;
use crate::document::field::fields;
use crate::document::{Actor, AssetPath, BeatKind, Character, Cut, Id, Line, RemovedLine, Scene, Shared, Translations};

/// Where the digests of a line's voice and translations stood among a cut's.
const DROPPED_PARTS: std::ops::Range<usize> = 6..8;
/// A speech of more sentences than this is looked for only whole.
const MOST_SENTENCES: usize = 60;

fields! {
    pub(in crate::formats::project) struct Script {
        text: Shared<String> = Shared::default(),
        file: Option<AssetPath> = None,
        cast: BTreeMap<String, Id<Character>> = BTreeMap::new(),
        drafts: Vec<Draft> = Vec::new(),
    }
}

fields! {
    pub(in crate::formats::project) struct Draft {
        scene: Id<Scene> = Id::new(),
        heading: String = String::new(),
        digests: String = String::new(),
        actors: Vec<(String, Id<Actor>)> = Vec::new(),
        cuts: Vec<DraftCut> = Vec::new(),
    }
}

fields! {
    pub(in crate::formats::project) struct DraftCut {
        cut: Id<Cut> = Id::new(),
        line: Option<Id<Line>> = None,
        /// A kind, the speaker's place among the draft's actors, and a digest of a sheet's id or else of the words.
        source: String = String::new(),
        digests: String = String::new(),
    }
}

/// Something said in a script, or a stage direction.
#[derive(Clone, Debug)]
pub struct ScriptEntry {
    /// Empty for narration.
    pub speaker: String,
    /// The words.
    pub text: String,
    /// The id that a sheet gives it.
    pub label: String,
    /// The recording that a sheet names for it.
    pub voice: String,
    /// The words in other languages.
    pub translations: Translations,
}

/// Gives the entries of a script's text, from which format 1's record of it is rebuilt. Only updating scenes reads
/// that record, so a game may give none.
pub type ScriptReader = fn(&str) -> Vec<ScriptEntry>;

/// Whatever in a script a cut could have stood for, by digest: each id, and each run of sentences.
fn sources(entries: &[ScriptEntry]) -> HashMap<String, (&str, &ScriptEntry)> {
    let mut sources = HashMap::new();
    for entry in entries {
        let text = entry.text.as_str();
        let ends = text.match_indices(|letter| ".!?。！？".contains(letter)).map(|(at, mark)| at + mark.len());
        let bounds: Vec<usize> = [0].into_iter().chain(ends.take(MOST_SENTENCES)).chain([text.len()]).collect();
        for (index, &start) in bounds.iter().enumerate() {
            for piece in bounds[index + 1..].iter().map(|&end| text[start..end].trim()) {
                sources.entry(digest(piece)).or_insert((piece, entry));
            }
        }
        sources.insert(digest(text), (text, entry));
        if !entry.label.is_empty() {
            sources.insert(digest(&entry.label), (text, entry));
        }
    }
    sources
}

impl Script {
    pub(super) fn migrate(self, scenes: &[Shared<Scene>], read_script: ScriptReader) -> current::Script {
        let entries = read_script(&self.text);
        let sources = sources(&entries);
        let cuts = scenes.iter().flat_map(|scene| &scene.cuts);
        let lines: HashMap<Id<Line>, &Line> = cuts
            .flat_map(|cut| [&**cut].into_iter().chain(&cut.takes).rev())
            .flat_map(|cut| &cut.lines)
            .map(|line| (line.id, line))
            .collect();
        let mut drafts = Vec::new();
        for draft in self.drafts {
            let cuts = draft
                .cuts
                .iter()
                .map(|cut| cut.migrate(&draft, &sources, cut.line.and_then(|id| lines.get(&id).copied())))
                .collect();
            let Draft { scene, heading, digests, actors, .. } = draft;
            drafts.push(Shared::from(current::Draft { scene, heading, digests, actors, cuts }));
        }
        current::Script {
            removed_lines: removed_lines(&drafts, scenes),
            // Ids that do not run from one show that the script has changed.
            is_reordered: (1..)
                .zip(drafts.iter().flat_map(|draft| &draft.cuts).filter(|cut| cut.line.is_some()))
                .any(|(number, cut)| cut.label != format!("L{number:04}")),
            text: self.text.clone(),
            file: self.file,
            cast: self.cast,
            drafts,
            ..current::Script::default()
        }
    }
}

impl DraftCut {
    fn migrate(
        &self,
        draft: &Draft,
        sources: &HashMap<String, (&str, &ScriptEntry)>,
        line: Option<&Line>,
    ) -> current::DraftCut {
        let mut words = self.source.split(' ');
        let kind = match words.next() {
            Some("Opening") => BeatKind::Opening,
            Some("Action") => BeatKind::Action,
            Some("Reaction") => BeatKind::Reaction,
            Some("Pause") => BeatKind::Pause,
            Some("Closing") => BeatKind::Closing,
            _ => BeatKind::Line,
        };
        let actor_index = words.next().and_then(|actor_index| actor_index.parse::<usize>().ok());
        let wanted = words.next().unwrap_or_default();
        let source = sources.get(wanted).copied();
        let entry = source.map(|(_, entry)| entry).filter(|_| kind == BeatKind::Line);
        let actor_name =
            actor_index.and_then(|actor_index| draft.actors.get(actor_index)).map(|(name, _)| name.clone());
        // The script may have been typed over since scenes were made. The line then has its words, unless it was edited.
        let unedited = line.filter(|line| digest(&line.text) == wanted || digest(&line.label) == wanted);
        let digests = self.digests.split(',').enumerate().filter(|(index, _)| !DROPPED_PARTS.contains(index));
        current::DraftCut {
            cut: self.cut,
            line: self.line,
            kind,
            label: line.map(|line| &line.label).or(entry.map(|entry| &entry.label)).cloned().unwrap_or_default(),
            speaker: actor_name.or_else(|| Some(folded(&entry?.speaker))).unwrap_or_default(),
            text: source.map(|(text, _)| text).or(unedited.map(|line| line.text.as_str())).unwrap_or_default().into(),
            voice: entry.map(|entry| entry.voice.clone()).unwrap_or_default(),
            translations: entry.map(|entry| entry.translations.clone()).unwrap_or_default(),
            digests: digests.map(|(_, digest)| digest).collect::<Vec<_>>().join(",").trim_end_matches(',').into(),
        }
    }
}

/// A line that left the script with a voice or any other edit stayed behind in a disabled cut. Now it can return.
fn removed_lines(drafts: &[Shared<current::Draft>], scenes: &[Shared<Scene>]) -> Vec<Shared<RemovedLine>> {
    let labels: HashSet<&str> = drafts.iter().flat_map(|draft| &draft.cuts).map(|cut| cut.label.as_str()).collect();
    let mut removed = Vec::new();
    for scene in scenes.iter().filter(|scene| drafts.iter().any(|draft| draft.scene == scene.id)) {
        for cut in scene.cuts.iter().filter(|cut| cut.disabled) {
            let [line] = &cut.lines[..] else { continue };
            if line.label.is_empty() || labels.contains(line.label.as_str()) {
                continue;
            }
            let draft = current::DraftCut {
                cut: cut.id,
                line: Some(line.id),
                label: line.label.clone(),
                speaker: line
                    .speaker
                    .and_then(|id| scene.actor(id))
                    .map(|actor| folded(&actor.name))
                    .unwrap_or_default(),
                text: line.text.clone(),
                ..current::DraftCut::default()
            };
            removed.push(RemovedLine { scene: scene.id, draft, line: None, branch: None }.into());
        }
    }
    removed
}
