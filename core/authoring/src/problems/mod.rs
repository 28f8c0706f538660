//! What is unfinished or broken in a project. None of it stops the project from playing or saving.

mod assets;
mod body;
mod contacts;
mod continuity;
mod face;
mod freshness;
mod geometry;
pub(crate) mod keys;
mod messages;
mod reading;
mod retargeting;
mod runs;
mod scenes;
mod snapshot;
mod staging;
mod story;
mod trees;
mod world;

use std::collections::HashMap;

use koma_core::assets::Library;
use koma_core::base::{Message, Progress, Severity};
use koma_core::document::{Character, Cut, Id, Item, Project, Scene};
use koma_core::motion::Rig;
use koma_core::play::Player;
use koma_core::text::Typesetter;

/// The check that found a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Something is missing, unreadable, out of place or wrongly named.
    Broken,
    /// A face is asked for an expression or for speech that its model has nothing mapped for.
    UnmappedFace,
    /// No font can draw some letter.
    MissingGlyph,
    /// A line lacks a language that other lines have.
    MissingTranslation,
    /// A line is not shown for long enough to be read.
    TooFast,
    /// A line takes more rows than there is room for.
    TooLong,
    /// Two people change sides from one shot to the next, against the 180° rule.
    CrossedLine,
    /// A shot is so like the one before that it jumps.
    JumpCut,
    /// A speaker's face is out of the picture.
    SpeakerOutOfFrame,
    /// Something stands between the camera and a speaker's face.
    SpeakerHidden,
    /// The camera is inside someone, inside the scenery or under the ground.
    CameraInside,
    /// Two actors stand in each other.
    Overlap,
    /// Someone or something hangs above the ground, is buried in it or has none.
    OffGround,
    /// Someone is inside furniture or a wall.
    InsideSolid,
    /// A walk does not get where it is going.
    NoPath,
    /// An action does not do as it is asked, or a pinned hand or foot misses its point.
    Contact,
    /// A retargeted clip leaves an actor lying or twisted, where its source is not.
    BadRetarget,
    /// No run of a tree reaches a node.
    NeverReached,
    /// A run of a tree never gets past a node.
    Stuck,
    /// A lane is disabled, and so is left out of exports.
    DisabledLane,
    /// A translation or a voice was made for other words than those that it sits on.
    OutOfDate,
    /// A translation or a voice may have been made for other words.
    Unconfirmed,
    /// Two lines have the same id.
    RepeatedId,
    /// No way through the story plays a cut.
    Unreachable,
    /// The checks themselves have failed.
    Unchecked,
}

impl Check {
    /// Its name in reports and saved keys. It never changes.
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
            Self::OffGround => "off-ground",
            Self::InsideSolid => "inside-solid",
            Self::NoPath => "no-path",
            Self::Contact => "contact",
            Self::BadRetarget => "bad-retarget",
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

/// Something for the artist to mend, or to accept by silencing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Whether something cannot be played as it is meant, or only deserves a look.
    pub severity: Severity,
    /// The check that found it.
    pub check: Check,
    /// What is wrong, and often how to mend it.
    pub message: Message,
    /// What to select in order to mend it.
    pub item: Item,
    /// The scene that it lies in, if it lies in one.
    pub scene: Option<Id<Scene>>,
    /// The cut that it lies in, if it lies in one.
    pub cut: Option<Id<Cut>>,
    /// The frame of the cut, if it shows on one.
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
            message: messages::checks_stopped(),
            item: Item::Scene,
            scene: None,
            cut: None,
            frame: None,
            key: Check::Unchecked.code().into(),
        }
    }

    /// Whether the artist has accepted the problem.
    pub fn is_silenced(&self, project: &Project) -> bool {
        self.check != Check::Unchecked && project.silenced.contains(&self.key)
    }
}

/// What is broken, which is quick enough to ask after every edit. Errors come first. An asset that the library has not
/// tried yet is no problem.
pub fn find(project: &Project, library: &Library, typesetter: &mut Typesetter) -> Vec<Problem> {
    let mut checker = Checker::new(project, library, typesetter);
    checker.assets();
    checker.trees();
    checker.effects();
    for scene in &project.scenes {
        checker.scene(scene);
    }
    checker.repeated_ids();
    checker.problems.sort_by_key(|problem| problem.severity);
    checker.problems
}

/// What shows only when the project is played: in its pictures, its lettering and its trees' runs. All are warnings.
/// It takes some milliseconds a cut, and gives what it has so far if it is cancelled.
pub fn review(project: &Project, library: &Library, typesetter: &mut Typesetter, progress: &Progress) -> Vec<Problem> {
    let mut checker = Checker::new(project, library, typesetter);
    checker.runs(progress);
    for (done, scene) in (1..).zip(&project.scenes) {
        checker.scene = Some(scene.id);
        checker.reading(scene, progress);
        checker.retargeting(scene, progress);
        let player = Player::new(project, scene, library);
        checker.continuity(&player, progress);
        checker.staging(&player, progress);
        checker.contacts(&player, progress);
        progress.advance_to(done as f32 / project.scenes.len() as f32);
    }
    checker.problems
}

/// Walks a project, and gathers its problems. Each module here adds the checks of one subject.
struct Checker<'a> {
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

impl<'a> Checker<'a> {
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

    /// Adds something that is broken. `code` names the cause in saved keys, and so never changes.
    fn report(&mut self, code: &str, severity: Severity, item: Item, message: Message) {
        self.add(severity, Check::Broken, (item, None), code, message);
    }

    /// Adds a check's warning. `about` tells it from the check's other findings on the same item.
    fn warn(&mut self, check: Check, place: (Item, Option<i32>), about: &str, message: Message) {
        self.add(Severity::Warning, check, place, about, message);
    }

    fn add(
        &mut self,
        severity: Severity,
        check: Check,
        (item, frame): (Item, Option<i32>),
        about: &str,
        message: Message,
    ) {
        let scene = self.scene;
        let cut = self.cut.map(|(id, _)| id);
        let mut key = keys::of_problem(check, scene, cut, &item, about);
        let count = self.key_counts.entry(key.clone()).or_default();
        *count += 1;
        if *count > 1 {
            key = format!("{key} #{count}");
        }
        let message = match self.cut {
            Some((_, number)) => message.at(messages::place_cut(number)),
            None => message,
        };
        self.problems.push(Problem { severity, check, message, item, scene, cut, frame, key });
    }
}
