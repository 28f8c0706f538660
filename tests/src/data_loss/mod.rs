//! No work is lost or put in the wrong place: through rewrites, late sheets and voices, edits, exports and upgrades.

mod editing;
pub(crate) mod exports;
mod histories;
mod history_plan;
mod identity;
mod migration;
mod sheets;
mod voices;
mod writing;

use koma_authoring::prelude::*;
use koma_authoring::problems::Check;
use koma_authoring::project;
use koma_core::document::{AssetPath, Freshness, Line, Project};

use crate::scripts::lines::voice;
use crate::support::{CliOutput, Folder};

pub(crate) const SCRIPT: &str =
    "Hina: Good morning, you two.\nRen: Is the bread ready yet?\nHina: It burned to a crisp.\n";

/// A project on disk, worked on as a writer does, from the command line.
pub(crate) struct SavedProject {
    pub(crate) folder: Folder,
}

impl SavedProject {
    pub(crate) fn new(script: &str) -> Self {
        let folder = Folder::new();
        folder.write("script.txt", script);
        folder.koma("new @p.koma.ron --script @script.txt").ok();
        Self { folder }
    }

    /// A project in which every line has a voice named by its id, and a Japanese translation that is its id.
    pub(crate) fn voiced(script: &str) -> Self {
        let saved = Self::new(script);
        let mut sheet = String::from("id,ja\n");
        for key in saved.keys() {
            saved.record(&format!("voices/{key}.wav"));
            sheet += &format!("{key},{key}\n");
        }
        saved.folder.write("all.csv", sheet);
        saved.update("--lines @all.csv --voices @voices");
        saved
    }

    /// Writes a recording that differs from every other.
    pub(crate) fn record(&self, name: &str) {
        let mut content = voice(0.5);
        let noise = fastrand::u64(..).to_le_bytes().map(|byte| [byte, 0]);
        content[44..60].copy_from_slice(noise.as_flattened());
        self.folder.write(name, content);
    }

    #[track_caller]
    fn update(&self, flags: &str) -> CliOutput {
        self.folder.koma(&format!("update @p.koma.ron {flags}")).ok()
    }

    #[track_caller]
    pub(crate) fn rewrite(&self, script: &str) -> CliOutput {
        self.folder.write("script.txt", script);
        self.update("--script @script.txt")
    }

    fn project(&self) -> Project {
        project::load(&self.folder.join("p.koma.ron")).unwrap()
    }

    fn edit(&self, change: impl FnOnce(&mut Project)) {
        let mut document = koma_authoring::edit::Document::new(self.project());
        document.edit("Edit", None, change);
        project::save(document.project(), &self.folder.join("p.koma.ron")).unwrap();
    }

    fn keys(&self) -> Vec<String> {
        self.project().lines().into_iter().map(|listed| listed.key).collect()
    }

    #[track_caller]
    fn line(&self, key: &str) -> Line {
        self.project().lines().iter().find(|listed| listed.key == key).unwrap().line.clone()
    }

    /// Each line as `id|voice|translation`. Work that is out of date has a `!`, and what is unconfirmed a `?`.
    fn work(&self) -> Vec<String> {
        use koma_core::document::Wording;
        let mark = |freshness| match freshness {
            Some(Freshness::OutOfDate) => "!",
            Some(Freshness::Unconfirmed) => "?",
            _ => "",
        };
        let describe = |listed: koma_authoring::lines::ListedLine| {
            let line = listed.line;
            let voice = line.voice.as_ref().map(AssetPath::short_name).unwrap_or_default().replace(".wav", "");
            let translation = line.translation("ja").unwrap_or_default();
            let marks = [mark(line.voice_freshness()), mark(line.translation_freshness("ja"))];
            format!("{}|{voice}{}|{translation}{}", listed.key, marks[0], marks[1])
        };
        self.project().lines().into_iter().map(describe).collect()
    }

    /// The messages of one check.
    fn found(&self, check: Check) -> Vec<String> {
        let project = self.project();
        let problems = koma_authoring::problems::find(
            &project,
            &koma_core::assets::Library::load(&project),
            &mut Default::default(),
        );
        problems
            .into_iter()
            .filter(|problem| problem.check == check)
            .map(|problem| problem.message.to_string())
            .collect()
    }

    /// Exports a sheet of lines with a column for Japanese.
    pub(crate) fn send(&self, name: &str) -> Sheet {
        self.folder.koma(&format!("export @p.koma.ron -o @{name} --language ja")).ok();
        Sheet::parse(&std::fs::read_to_string(self.folder.join(name)).unwrap())
    }

    #[track_caller]
    fn receive(&self, name: &str, sheet: &Sheet, flags: &str) -> CliOutput {
        self.folder.write(name, sheet.to_csv());
        self.update(format!("--lines @{name} {flags}").trim())
    }
}

/// A sheet of lines in a translator's hands. The first row is its headings.
#[derive(Clone)]
pub(crate) struct Sheet {
    rows: Vec<Vec<String>>,
}

impl Sheet {
    fn parse(text: &str) -> Self {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        Self { rows: reader.into_records().map(|record| record.unwrap().iter().map(String::from).collect()).collect() }
    }

    pub(crate) fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row).unwrap();
        }
        writer.into_inner().unwrap()
    }

    fn place(&self, id: &str, heading: &str) -> (usize, usize) {
        let row = self.rows.iter().position(|row| row[0] == id).unwrap();
        (row, self.rows[0].iter().position(|cell| cell == heading).unwrap())
    }

    fn get(&self, id: &str, heading: &str) -> &str {
        let (row, column) = self.place(id, heading);
        &self.rows[row][column]
    }

    pub(crate) fn with(mut self, id: &str, heading: &str, text: &str) -> Self {
        let (row, column) = self.place(id, heading);
        self.rows[row][column] = text.into();
        self
    }

    fn without(mut self, heading: &str) -> Self {
        let column = self.rows[0].iter().position(|cell| cell == heading).unwrap();
        for row in &mut self.rows {
            row.remove(column);
        }
        self
    }

    fn ids(&self) -> Vec<String> {
        self.rows[1..].iter().map(|row| row[0].clone()).collect()
    }
}
