//! Random histories of a script, its sheets and its voices, held against a model that knows what everything was made
//! for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use fastrand::Rng;
use koma_authoring::edit::Document;
use koma_authoring::lines::{Change, ChangeKind, ImportOptions, VoiceFiles, changes_between};
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::assets::Library;
use koma_core::document::{AssetPath, Freshness, Group, Id, Line, Project, Value, Wording};

use super::Sheet;
use crate::support::Folder;
use crate::support::sound::wav;

const HISTORIES: u64 = 1000;
const STEPS: usize = 10;
const WORDS: &str = "bread goat lantern river seven quietly under window my stolen purple never tomorrow castle soup whistle \
    you we carry forgot broken ladder moon eleven market thunder kitten why bring old map north";
const NAMES: [&str; 8] = ["Hina", "Ren", "Mio", "Aoi", "Kai", "Greta", "Sora", "Yuki"];
const HEADINGS: [&str; 4] = ["Tavern", "Tavern, night", "Harbour", "Hill"];

#[derive(Clone, Debug, PartialEq)]
enum Row {
    Heading(&'static str),
    Line { speaker: &'static str, words: String },
}

/// Work that has been done, and has not come back yet or may come back again.
enum Delivery {
    Sheet { path: PathBuf, work: Vec<String> },
    Voices { folder: PathBuf, work: Vec<String> },
}

/// How often each kind of thing was seen, so that the test cannot pass by doing nothing.
type Tally = BTreeMap<&'static str, usize>;

struct History<'a> {
    rng: Rng,
    rows: Vec<Row>,
    deleted: Vec<Row>,
    project: Project,
    library: Library,
    folder: Folder,
    deliveries: Vec<Delivery>,
    /// By a translation's text or a voice's path: the words that it was really made for.
    truth: HashMap<String, String>,
    /// Every id that has been seen, with its line.
    issued: HashMap<String, Id<Line>>,
    tally: &'a mut Tally,
}

/// Every translation and voice that a project holds, on whichever line, with that line's words and its mark.
fn work_in(project: &Project) -> Vec<(String, &Line, Freshness)> {
    let mut work = Vec::new();
    for (_, line) in project.every_line() {
        work.extend(
            line.translation("ja")
                .zip(line.translation_freshness("ja"))
                .map(|(text, mark)| (text.to_owned(), line, mark)),
        );
        work.extend(line.voice.as_ref().zip(line.voice_freshness()).map(|(path, mark)| (path.to_string(), line, mark)));
    }
    work
}

impl History<'_> {
    fn sentence(&mut self) -> String {
        // Short lines recur, as they do in any script.
        if self.rng.u8(..8) == 0 {
            return self.rng.choice(["Yes.", "No.", "What?"]).unwrap().into();
        }
        let words: Vec<&str> = (0..self.rng.usize(3..7))
            .map(|_| self.rng.choice(WORDS.split_whitespace().collect::<Vec<_>>()).unwrap())
            .collect();
        format!("{}.", words.join(" "))
    }

    fn new_line(&mut self) -> Row {
        Row::Line { speaker: NAMES[self.rng.usize(..3)], words: self.sentence() }
    }

    fn edit_script(&mut self) {
        let lines: Vec<usize> =
            (0..self.rows.len()).filter(|&row| matches!(self.rows[row], Row::Line { .. })).collect();
        let headings: Vec<usize> = (0..self.rows.len()).filter(|row| !lines.contains(row)).collect();
        let at = lines[self.rng.usize(..lines.len())];
        let gap = self.rng.usize(..=self.rows.len());
        let Row::Line { speaker, words } = self.rows[at].clone() else { unreachable!() };
        let heading = Row::Heading(HEADINGS[self.rng.usize(..HEADINGS.len())]);
        match (self.rng.u8(..14), self.rng.choice(&headings)) {
            (0, _) => {
                let line = self.new_line();
                self.rows.insert(gap, line);
            }
            (1 | 2, _) if lines.len() > 1 => self.deleted.push(self.rows.remove(at)),
            (3 | 12 | 13, _) if !self.deleted.is_empty() => {
                self.rows.insert(gap, self.deleted.swap_remove(self.rng.usize(..self.deleted.len())))
            }
            (4, _) => {
                self.rows[at] = Row::Line {
                    speaker,
                    words: format!(
                        "{} {}",
                        self.sentence().split([' ', '.']).next().unwrap(),
                        words.split_once(' ').map_or(&*words, |(_, rest)| rest)
                    ),
                }
            }
            (5, _) => {
                let line = self.rows.remove(at);
                self.rows.insert(gap.min(self.rows.len()), line);
            }
            (6, _) => {
                if let Some((middle, _)) = words.match_indices(' ').nth(1) {
                    let halves = [format!("{}.", &words[..middle]), words[middle + 1..].into()];
                    self.rows.splice(at..=at, halves.map(|words| Row::Line { speaker, words }));
                }
            }
            (7, _) => self.rows.insert(gap, heading),
            (8, Some(&row)) => self.rows[row] = heading,
            (9, Some(&row)) => _ = self.rows.remove(row),
            (10, _) => {
                let new = NAMES[self.rng.usize(..NAMES.len())];
                for row in &mut self.rows {
                    if let Row::Line { speaker: name, .. } = row
                        && *name == speaker
                    {
                        *name = new;
                    }
                }
            }
            _ => self.rows[at] = self.new_line(),
        }
    }

    fn make_scenes(&mut self) {
        let before = self.project.clone();
        let text = |row: &Row| match row {
            Row::Heading(heading) => format!("# {heading}\n"),
            Row::Line { speaker, words } => format!("{speaker}: {words}\n"),
        };
        self.project.script.text = self.rows.iter().map(text).collect::<String>().into();
        self.project.direct_script(self.project.scenes[0].id, &mut self.library).unwrap();

        let scenes: Vec<_> = self.project.script.drafts.iter().map(|draft| draft.scene).collect();
        let mut lines = self.project.lines();
        lines.retain(|listed| scenes.contains(&listed.scene.id));
        let played: Vec<String> =
            lines.iter().map(|listed| format!("{}: {}\n", listed.speaker(), listed.line.text)).collect();
        let written: Vec<String> = self.rows.iter().filter(|row| matches!(row, Row::Line { .. })).map(text).collect();
        assert_eq!(played, written, "the scenes are not the script");

        let held = |project: &Project| {
            work_in(project).into_iter().map(|(work, line, _)| (work, line.id)).collect::<BTreeSet<_>>()
        };
        assert_eq!(held(&self.project), held(&before), "a rewrite lost work, or moved it to another line");
        // A line that says what only one line has ever said is that line, wherever it is and however long it was away.
        for listed in lines.iter().filter(|listed| listed.line.text.len() > 24) {
            let said_so: Vec<&Line> =
                before.every_line().map(|(_, line)| line).filter(|line| line.text == listed.line.text).collect();
            let is_alone = lines.iter().filter(|other| other.line.text == listed.line.text).count() == 1;
            if let ([old], true) = (&said_so[..], is_alone) {
                let was_away = before.lines().iter().all(|listed| listed.line.id != old.id);
                let is_elsewhere = lines.iter().any(|other| other.line.id == old.id && other.key != listed.key);
                assert!(old.label == listed.key || (is_elsewhere && !was_away), "{} lost its id", old.label);
                *self.tally.entry(if was_away { "restored" } else { "kept" }).or_default() += 1;
            }
        }
    }

    fn new_work(&mut self, words: &str) -> String {
        let name = format!("T{}", self.truth.len());
        self.truth.insert(name.clone(), words.into());
        name
    }

    /// Each recording's content is its own.
    fn record(&mut self, name: &str, words: &str) -> String {
        let samples: Vec<f32> = (0..400).map(|_| self.rng.f32() - 0.5).collect();
        let path = self.folder.write(name, wav(&samples, 8000, 1));
        let work = AssetPath::locate(&path).to_string();
        self.truth.insert(work.clone(), words.into());
        work
    }

    /// Sends a sheet out. Whoever gets it works from that, however the script changes meanwhile.
    fn send_sheet(&mut self) {
        let home = self.folder.join("");
        let mut sheet = Sheet::parse(&self.project.lines_as_csv(None, Some("ja"), &home, Some(&home)));
        let number = self.deliveries.len();
        let manner = self.rng.u8(..8);
        let mut work = Vec::new();
        let mut spoken = HashMap::new();
        for (place, id) in sheet.ids().into_iter().enumerate() {
            let words = sheet.get(&id, "text").to_owned();
            let speaker = sheet.get(&id, "speaker").to_owned();
            let in_speakers_row: &mut usize = spoken.entry(speaker.clone()).or_default();
            *in_speakers_row += 1;
            if self.rng.u8(..3) == 0 {
                continue;
            }
            let name = match manner {
                0..3 => {
                    work.push(self.new_work(&words));
                    sheet = sheet.with(&id, "text:ja", work.last().unwrap());
                    continue;
                }
                3 => format!("take{place}"),
                4 => id.clone(),
                5 => sheet.get(&id, "record as").into(),
                6 => format!("{:02}", place + 1),
                _ => format!("{speaker}/{in_speakers_row:02}"),
            };
            let name = format!("in{number}/{name}.wav");
            work.push(self.record(&name, &words));
            if manner == 3 {
                sheet = sheet.with(&id, "voice", &name);
            }
        }
        let sheet = match manner {
            1 => sheet.without("fingerprint"),
            2 => ["fingerprint", "text", "voice"].into_iter().fold(sheet, Sheet::without),
            _ => sheet,
        };
        if manner <= 3 {
            self.deliveries
                .push(Delivery::Sheet { path: self.folder.write(&format!("{number}.csv"), sheet.to_csv()), work });
        } else if !work.is_empty() {
            self.deliveries.push(Delivery::Voices { folder: self.folder.join(&format!("in{number}")), work });
        }
    }

    fn receive(&mut self) {
        let before = self.project.clone();
        let options = ImportOptions::default();
        let (remarks, delivered) = match &self.deliveries[self.rng.usize(..self.deliveries.len())] {
            Delivery::Sheet { path, work } => {
                (self.project.take_lines_from(path, None, options, &mut self.library).unwrap(), work)
            }
            Delivery::Voices { folder, work } => {
                let files = VoiceFiles::among(std::slice::from_ref(folder)).unwrap();
                (self.project.take_voices(&files, None, options, &mut self.library).remarks, work)
            }
        };
        let words = |project: &Project| project.every_line().map(|(_, line)| line.text.clone()).collect::<Vec<_>>();
        assert_eq!(words(&self.project), words(&before), "words that nobody touched have changed");

        let changes = changes_between(&before, &self.project);
        let held: Vec<String> = work_in(&self.project).into_iter().map(|(work, ..)| work).collect();
        let is_replaced = |work: &str, change: &Change| {
            change.kind == ChangeKind::Replaced && work.replace('\\', "/").ends_with(&change.before)
        };
        for (work, ..) in work_in(&before).iter().filter(|(work, ..)| !held.contains(work)) {
            assert!(
                changes.iter().any(|change| is_replaced(work, change)),
                "{work} is gone, and not listed as replaced"
            );
            *self.tally.entry("replaced").or_default() += 1;
        }
        for work in delivered.iter().filter(|work| !held.contains(work)) {
            let name = std::path::Path::new(work).file_name().unwrap().to_str().unwrap();
            let name = if name == work { format!("\"{name}\"") } else { name.into() };
            assert!(
                remarks.iter().any(|remark| remark.after.contains(&name)),
                "{work} was neither taken nor named: {remarks:#?}"
            );
            *self.tally.entry("named").or_default() += 1;
        }
    }

    /// A cut with edits travels differently from one without.
    fn edit_by_hand(&mut self) {
        let lines = self.project.lines();
        let place = lines[self.rng.usize(..lines.len())].place();
        let frame = self.rng.i32(0..20);
        let mut document = Document::new(self.project.clone());
        document.edit("Edit", None, |project| {
            let scene = project.scene_mut(place.scene).unwrap();
            let actor = scene.actors[self.rng.usize(..scene.actors.len())].id;
            scene.cut_mut(place.cut).unwrap().key_value(&Group::Face(actor).track("sad"), frame, Value::Number(0.5));
        });
        self.project = document.project().clone();
    }

    fn check(&mut self) {
        for (work, line, mark) in work_in(&self.project) {
            assert!(
                mark != Freshness::Current || self.truth[&work] == line.text,
                "{work} was made for {:?}, and sits unmarked on {line:#?}",
                self.truth[&work]
            );
            *self.tally.entry(["current", "unconfirmed", "out of date"][mark as usize]).or_default() += 1;
        }
        let mut in_use = BTreeSet::new();
        for (_, line) in self.project.every_line() {
            assert_eq!(
                *self.issued.entry(line.label.clone()).or_insert(line.id),
                line.id,
                "{} was issued twice",
                line.label
            );
            assert!(in_use.insert(&line.label), "{} is on two lines", line.label);
        }
        assert_eq!(in_use.len(), self.issued.len(), "a line has been forgotten");
    }

    fn run(&mut self) {
        self.rows = (0..self.rng.usize(3..6)).map(|_| self.new_line()).collect();
        self.make_scenes();
        for _ in 0..STEPS {
            match self.rng.u8(..10) {
                0..4 => {
                    for _ in 0..self.rng.u8(1..4) {
                        self.edit_script();
                    }
                    self.make_scenes();
                }
                4..7 if !self.deliveries.is_empty() => self.receive(),
                7 => self.edit_by_hand(),
                _ => self.send_sheet(),
            }
            self.check();
        }
        while !self.deliveries.is_empty() && self.rng.u8(..3) > 0 {
            self.receive();
            self.check();
        }
        if self.rng.u8(..10) == 0 {
            project::save_copy(&self.project, &self.folder.join("p.koma.ron")).unwrap();
            assert_eq!(project::load(&self.folder.join("p.koma.ron")).unwrap(), self.project);
        }
    }
}

#[test]
fn in_a_thousand_histories_no_work_is_lost_or_sits_unmarked_on_other_words() {
    let first: u64 = std::env::var("KOMA_HISTORIES_FIRST").map_or(0, |first| first.parse().unwrap());
    let mut tally = Tally::new();
    for seed in first..first + HISTORIES {
        fastrand::seed(seed);
        let mut history = History {
            rng: Rng::with_seed(!seed),
            rows: Vec::new(),
            deleted: Vec::new(),
            project: Project::default(),
            library: Library::default(),
            folder: Folder::new(),
            deliveries: Vec::new(),
            truth: HashMap::new(),
            issued: HashMap::new(),
            tally: &mut tally,
        };
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| history.run()));
        assert!(outcome.is_ok(), "in history {seed}, at {:#?}", history.rows);
    }
    println!("{tally:?}");
    assert!(tally.len() == 7 && tally.values().all(|count| *count >= 100), "{tally:?}");
    assert!(tally["current"] > 2 * tally["unconfirmed"], "marking everything would be no use: {tally:?}");
}
