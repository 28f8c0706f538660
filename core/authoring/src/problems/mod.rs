//! What is unfinished or broken in a project. None of it stops the project from playing or saving.

mod assets;
mod body;
mod continuity;
mod face;
mod freshness;
mod geometry;
pub(crate) mod keys;
mod reading;
mod runs;
mod scenes;
mod story;
mod trees;
mod world;

use std::collections::HashMap;

use koma_core::assets::Library;
use koma_core::base::{Progress, Severity};
use koma_core::document::{Character, Cut, Id, Item, Project, Scene};
use koma_core::motion::Rig;
use koma_core::text::Typesetter;

/// The check that found a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Something is missing, unreadable, out of place or wrongly named.
    Broken,
    UnmappedFace,
    MissingGlyph,
    MissingTranslation,
    TooFast,
    TooLong,
    CrossedLine,
    JumpCut,
    SpeakerOutOfFrame,
    SpeakerHidden,
    CameraInside,
    Overlap,
    NeverReached,
    Stuck,
    DisabledLane,
    /// A translation or a voice was made for other words than those that it sits on.
    OutOfDate,
    /// It may have been.
    Unconfirmed,
    RepeatedId,
    Unreachable,
    /// The checks themselves have failed.
    Unchecked,
}

impl Check {
    /// What reports and saved keys call it. It never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::Broken => "broken",
            Self::UnmappedFace => "unmapped-face",
            Self::MissingGlyph => "missing-glyph",
            Self::MissingTranslation => "missing-translation",
            Self::TooFast => "too-fast",
            Self::TooLong => "too-long",
            Self::CrossedLine => "crossed-line",
            Self::JumpCut => "jump-cut",
            Self::SpeakerOutOfFrame => "speaker-out-of-frame",
            Self::SpeakerHidden => "speaker-hidden",
            Self::CameraInside => "camera-inside",
            Self::Overlap => "overlap",
            Self::NeverReached => "never-reached",
            Self::Stuck => "stuck",
            Self::DisabledLane => "disabled-lane",
            Self::OutOfDate => "out-of-date",
            Self::Unconfirmed => "unconfirmed",
            Self::RepeatedId => "repeated-id",
            Self::Unreachable => "unreachable",
            Self::Unchecked => "unchecked",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub check: Check,
    pub message: String,
    /// What to select in order to mend it, and where.
    pub item: Item,
    pub scene: Option<Id<Scene>>,
    pub cut: Option<Id<Cut>>,
    /// Of the cut, where it shows on one.
    pub frame: Option<i32>,
    /// What [`Project::silenced`] knows it by. It is made of codes and ids, so it outlasts renaming, rewording and moving.
    pub key: String,
}

impl Problem {
    /// Stands in for the findings of checks that have panicked, which must not look like a clean bill of health.
    pub fn unchecked() -> Self {
        Self {
            severity: Severity::Error,
            check: Check::Unchecked,
            message: "The checks stopped unexpectedly, so there may be problems that are not listed".into(),
            item: Item::Scene,
            scene: None,
            cut: None,
            frame: None,
            key: Check::Unchecked.code().into(),
        }
    }

    pub fn is_silenced(&self, project: &Project) -> bool {
        self.check != Check::Unchecked && project.silenced.contains(&self.key)
    }
}

/// What is broken, which is quick enough to ask after every edit. Errors come first. An asset that the library has not
/// tried yet is no problem.
pub fn find(project: &Project, library: &Library, typesetter: &mut Typesetter) -> Vec<Problem> {
    let mut finder = Finder::new(project, library, typesetter);
    finder.assets();
    finder.trees();
    finder.effects();
    for scene in &project.scenes {
        finder.scene(scene);
    }
    finder.repeated_ids();
    finder.problems.sort_by_key(|problem| problem.severity);
    finder.problems
}

/// What shows only when the project is played: in its pictures, its lettering and its trees' runs. All are warnings.
/// It takes some milliseconds a cut, and gives what it has so far if it is cancelled.
pub fn review(project: &Project, library: &Library, typesetter: &mut Typesetter, progress: &Progress) -> Vec<Problem> {
    let mut finder = Finder::new(project, library, typesetter);
    finder.runs(progress);
    for (done, scene) in (1..).zip(&project.scenes) {
        finder.scene = Some(scene.id);
        finder.reading(scene, progress);
        finder.continuity(scene, progress);
        progress.advance_to(done as f32 / project.scenes.len() as f32);
    }
    finder.problems
}

struct Finder<'a> {
    project: &'a Project,
    library: &'a Library,
    typesetter: &'a mut Typesetter,
    /// The place being looked at. The cut comes with its number.
    scene: Option<Id<Scene>>,
    cut: Option<(Id<Cut>, usize)>,
    rigs: HashMap<Id<Character>, Rig>,
    problems: Vec<Problem>,
    /// How many problems have had each key.
    key_counts: HashMap<String, usize>,
}

impl<'a> Finder<'a> {
    fn new(project: &'a Project, library: &'a Library, typesetter: &'a mut Typesetter) -> Self {
        Self {
            project,
            library,
            typesetter,
            scene: None,
            cut: None,
            rigs: HashMap::new(),
            problems: Vec::new(),
            key_counts: HashMap::new(),
        }
    }

    /// `code` names the cause in saved keys, and so never changes.
    fn report(&mut self, code: &str, severity: Severity, item: Item, message: String) {
        self.add(severity, Check::Broken, (item, None), code, &message);
    }

    /// `about` tells it from the check's other findings on the same item.
    fn warn(&mut self, check: Check, place: (Item, Option<i32>), about: &str, message: String) {
        self.add(Severity::Warning, check, place, about, &message);
    }

    fn add(
        &mut self,
        severity: Severity,
        check: Check,
        (item, frame): (Item, Option<i32>),
        about: &str,
        message: &str,
    ) {
        let (scene, cut) = (self.scene, self.cut.map(|(id, _)| id));
        let mut key = keys::of_problem(check, scene, cut, &item, about);
        let count = self.key_counts.entry(key.clone()).or_default();
        *count += 1;
        if *count > 1 {
            key = format!("{key} #{count}");
        }
        let message = self.cut.map_or_else(String::new, |(_, number)| format!("Cut {number}: ")) + message;
        self.problems.push(Problem { severity, check, message, item, scene, cut, frame, key });
    }
}
