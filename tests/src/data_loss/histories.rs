//! Random histories of a script, its sheets and its voices, held against a model that knows what everything was made
//! for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use koma_authoring::edit::Document;
use koma_authoring::lines::{Change, ChangeKind, ImportOptions, VoiceFiles, changes_between};
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::assets::Library;
use koma_core::document::{AssetPath, Freshness, Group, Id, Line, Project, Value, Wording};
use proptest::sample::Index;

use super::Sheet;
use super::history_plan::{Plan, Reply, Row, ScriptAction, ScriptEdit, Step, plan};
use crate::support::Folder;
use crate::support::property::{check, pick};
use crate::support::sound::wav;

/// Work that has been done, and has not come back yet or may come back again.
enum Delivery {
    Sheet { path: PathBuf, work: Vec<String> },
    Voices { folder: PathBuf, work: Vec<String> },
}

/// How often each kind of thing was seen, so that the test cannot pass by doing nothing.
type Tally = BTreeMap<&'static str, usize>;

struct History<'a> {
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
    /// An edit that the script has no place for, such as renaming a heading where there is none, does nothing.
    fn edit_script(&mut self, edit: ScriptEdit) {
        let (lines, headings): (Vec<usize>, Vec<usize>) =
            (0..self.rows.len()).partition(|&row| matches!(self.rows[row], Row::Line { .. }));
        let row = *edit.row.get(&lines);
        let gap = edit.gap.index(self.rows.len() + 1);
        let Row::Line { speaker, words } = self.rows[row].clone() else { unreachable!() };
        match edit.action {
            ScriptAction::Insert(new) => self.rows.insert(gap, new),
            ScriptAction::ReplaceLine(new) => self.rows[row] = new,
            ScriptAction::DeleteLine => {
                if lines.len() > 1 {
                    self.deleted.push(self.rows.remove(row));
                }
            }
            ScriptAction::RestoreLine => {
                if !self.deleted.is_empty() {
                    self.rows.insert(gap, self.deleted.swap_remove(edit.row.index(self.deleted.len())));
                }
            }
            ScriptAction::ChangeFirstWord(first) => {
                let rest = words.split_once(' ').map_or(&*words, |(_, rest)| rest);
                self.rows[row] = Row::Line { speaker, words: format!("{first} {rest}") };
            }
            ScriptAction::MoveLine => {
                let line = self.rows.remove(row);
                self.rows.insert(gap.min(self.rows.len()), line);
            }
            ScriptAction::SplitLine => {
                if let Some((middle, _)) = words.match_indices(' ').nth(1) {
                    let halves = [format!("{}.", &words[..middle]), words[middle + 1..].into()];
                    self.rows.splice(row..=row, halves.map(|words| Row::Line { speaker, words }));
                }
            }
            ScriptAction::RenameHeading(heading) => {
                if let Some(&row) = pick(edit.row, &headings) {
                    self.rows[row] = Row::Heading(heading);
                }
            }
            ScriptAction::DeleteHeading => {
                if let Some(&row) = pick(edit.row, &headings) {
                    self.rows.remove(row);
                }
            }
            ScriptAction::RenameSpeaker(new) => {
                for row in &mut self.rows {
                    if let Row::Line { speaker: name, .. } = row
                        && *name == speaker
                    {
                        *name = new;
                    }
                }
            }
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
        let mut noise = fastrand::Rng::with_seed(self.truth.len() as u64);
        let samples: Vec<f32> = (0..400).map(|_| noise.f32() - 0.5).collect();
        let path = self.folder.write(name, wav(&samples, 8000, 1));
        let work = AssetPath::locate(&path).to_string();
        self.truth.insert(work.clone(), words.into());
        work
    }

    /// Sends a sheet out. Whoever gets it works from that, however the script changes meanwhile.
    fn send_sheet(&mut self, reply: Reply, lines_done: &[bool]) {
        let home = self.folder.join("");
        let mut sheet = Sheet::parse(&self.project.lines_as_csv(None, Some("ja"), &home, Some(&home)));
        let number = self.deliveries.len();

        let mut work = Vec::new();
        let mut spoken = HashMap::new();
        for (place, id) in sheet.ids().into_iter().enumerate() {
            let words = sheet.get(&id, "text").to_owned();
            let speaker = sheet.get(&id, "speaker").to_owned();
            let in_speakers_row: &mut usize = spoken.entry(speaker.clone()).or_default();
            *in_speakers_row += 1;
            if !lines_done[place % lines_done.len()] {
                continue;
            }
            let name = match reply {
                Reply::Translations | Reply::TranslationsWithoutFingerprints | Reply::TranslationsAlone => {
                    work.push(self.new_work(&words));
                    sheet = sheet.with(&id, "text:ja", work.last().unwrap());
                    continue;
                }
                Reply::VoicesInSheet => format!("take{place}"),
                Reply::VoicesById => id.clone(),
                Reply::VoicesByGivenName => sheet.get(&id, "record as").into(),
                Reply::VoicesInOrder => format!("{:02}", place + 1),
                Reply::VoicesBySpeaker => format!("{speaker}/{in_speakers_row:02}"),
            };
            let name = format!("in{number}/{name}.wav");
            work.push(self.record(&name, &words));
            if reply == Reply::VoicesInSheet {
                sheet = sheet.with(&id, "voice", &name);
            }
        }
        let sheet = match reply {
            Reply::TranslationsWithoutFingerprints => sheet.without("fingerprint"),
            Reply::TranslationsAlone => ["fingerprint", "text", "voice"].into_iter().fold(sheet, Sheet::without),
            _ => sheet,
        };
        if reply.is_a_sheet() {
            self.deliveries
                .push(Delivery::Sheet { path: self.folder.write(&format!("{number}.csv"), sheet.to_csv()), work });
        } else if !work.is_empty() {
            self.deliveries.push(Delivery::Voices { folder: self.folder.join(&format!("in{number}")), work });
        }
    }

    fn receive(&mut self, delivery: Index) {
        let Some(delivery) = pick(delivery, &self.deliveries) else { return };
        let before = self.project.clone();
        let options = ImportOptions::default();
        let (remarks, delivered) = match delivery {
            Delivery::Sheet { path, work } => {
                (self.project.import_sheet(path, None, options, &mut self.library).unwrap(), work)
            }
            Delivery::Voices { folder, work } => {
                let files = VoiceFiles::among(std::slice::from_ref(folder)).unwrap();
                (self.project.import_voices(&files, None, options, &mut self.library).remarks, work)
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
                remarks.iter().any(|remark| matches!(&remark.subject, koma_authoring::lines::Subject::Source(message) if message.to_string().contains(&name))),
                "{work} was neither taken nor named: {remarks:#?}"
            );
            *self.tally.entry("named").or_default() += 1;
        }
    }

    /// A cut with edits travels differently from one without.
    fn edit_by_hand(&mut self, line: Index, actor: Index, frame: i32) {
        let lines = self.project.lines();
        let place = line.get(&lines).place();
        let mut document = Document::new(self.project.clone());
        document.edit("Edit", None, |project| {
            let scene = project.scene_mut(place.scene).unwrap();
            let actor = actor.get(&scene.actors).id;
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

    fn run(&mut self, plan: Plan) {
        self.rows = plan.first_rows;
        self.make_scenes();
        for step in plan.steps.into_iter().chain(plan.late_deliveries.into_iter().map(Step::Receive)) {
            match step {
                Step::Rewrite(edits) => {
                    for edit in edits {
                        self.edit_script(edit);
                    }
                    self.make_scenes();
                }
                Step::SendSheet { reply, lines_done } => self.send_sheet(reply, &lines_done),
                Step::Receive(delivery) => self.receive(delivery),
                Step::EditByHand { line, actor, frame } => self.edit_by_hand(line, actor, frame),
            }
            self.check();
        }
        if plan.is_saved {
            project::save_copy(&self.project, &self.folder.join("p.koma.ron")).unwrap();
            assert_eq!(project::load(&self.folder.join("p.koma.ron")).unwrap(), self.project);
        }
    }
}

#[test]
fn in_a_thousand_histories_no_work_is_lost_or_sits_unmarked_on_other_words() {
    let mut tally = Tally::new();
    check(1000, plan(), |plan| {
        let mut history = History {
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
        history.run(plan);
    });
    println!("{tally:?}");
    assert!(tally.len() == 7 && tally.values().all(|count| *count >= 100), "{tally:?}");
    assert!(tally["current"] > 2 * tally["unconfirmed"], "marking everything would be no use: {tally:?}");
}
