//! Format 1's keys of silenced problems.
//!
//! Each was a check's name and a digest of the problem's place and, for what is broken, of its message. A digest cannot
//! be read back, so the old key of every problem that the project could have is worked out and looked for.

use koma_core::assets::Library;
use koma_core::base::Locale;
use koma_core::base::message::{Argument, Phrasebook};
use koma_core::base::words::digest;
use koma_core::document::{AssetPath, ClipId, Cut, Id, Item, Project, Scene};
use koma_core::text::Typesetter;

use crate::problems::{self, Check, keys};

const FORMAT_1_WORDING: &str = include_str!("format1_wording.ftl");

/// Where a problem lies.
#[derive(Clone, Copy)]
struct ProblemPlace<'a> {
    scene: Option<Id<Scene>>,
    cut: Option<Id<Cut>>,
    item: &'a Item,
}

fn old_name(check: Check) -> Option<&'static str> {
    Some(match check {
        Check::Broken => "Broken",
        Check::UnmappedFace => "UnmappedFace",
        Check::MissingGlyph => "MissingGlyph",
        Check::MissingTranslation => "MissingTranslation",
        Check::TooFast => "TooFast",
        Check::TooLong => "TooLong",
        Check::CrossedLine => "CrossedLine",
        Check::JumpCut => "JumpCut",
        Check::SpeakerOutOfFrame => "SpeakerOutOfFrame",
        Check::SpeakerHidden => "SpeakerHidden",
        Check::CameraInside => "CameraInside",
        Check::Overlap => "Overlap",
        Check::NeverReached => "NeverReached",
        Check::Stuck => "Stuck",
        _ => return None,
    })
}

/// `None` for an item that had no problems in format 1.
fn old_item(item: &Item) -> Option<String> {
    Some(match item {
        Item::Character(id) => format!("Character({id})"),
        Item::Motion(id) => format!("Motion({id})"),
        Item::Look(id) => format!("Look({id})"),
        Item::Skeleton(AssetPath::File(file)) => format!("Skeleton(File({file:?}))"),
        Item::Skeleton(AssetPath::Builtin(name)) => format!("Skeleton(Builtin({name:?}))"),
        Item::FaceMap(id) => format!("FaceMap({id})"),
        Item::Matcap => "Matcap".into(),
        Item::Post => "Post".into(),
        Item::Subtitles => "Subtitles".into(),
        Item::Scene => "Scene".into(),
        Item::Set => "Set".into(),
        Item::Camera => "Camera".into(),
        Item::Actor(id) => format!("Actor({id})"),
        Item::Gaze(id) => format!("Gaze({id})"),
        Item::Bone(id, bone) => format!("Bone({id}, {bone:?})"),
        Item::Tree(id) => format!("Tree({id})"),
        Item::Node(tree, id) => format!("Node({tree}, {id})"),
        Item::BoardKey(tree, id) => format!("BoardKey({tree}, {id})"),
        Item::Sensor(tree, id) => format!("Sensor({tree}, {id})"),
        Item::Effect(id) => format!("Effect({id})"),
        Item::Emitter(id, index) => format!("Emitter({id}, {index})"),
        Item::Variant(index) => format!("Variant({index})"),
        Item::Cut(id) => format!("Cut({id})"),
        Item::Clip(cut, ClipId::Motion(id)) => format!("Clip({cut}, {id})"),
        Item::Clip(cut, ClipId::Line(id)) => format!("Line({cut}, {id})"),
        Item::Music(id) => format!("Music({id})"),
        Item::Clip(cut, ClipId::Sound(id)) => format!("Sound({cut}, {id})"),
        Item::Clip(cut, ClipId::Overlay(id)) => format!("Overlay({cut}, {id})"),
        Item::Clip(cut, ClipId::Effect(id)) => format!("Cue({cut}, {id})"),
        Item::Clip(cut, ClipId::Event(id)) => format!("Event({cut}, {id})"),
        _ => return None,
    })
}

fn old_key(check: Check, place: ProblemPlace, about: &str) -> Option<String> {
    fn spelled<T>(id: Option<Id<T>>) -> String {
        id.map_or_else(|| "None".into(), |id| format!("Some({id})"))
    }
    let text = format!("{} {} {} {about}", spelled(place.scene), spelled(place.cut), old_item(place.item)?);
    Some(format!("{} {}", old_name(check)?, digest(&text)))
}

/// A key that fits nothing in the project is left as it is.
pub(super) fn migrate_silenced(project: &mut Project) {
    if project.silenced.is_empty() {
        return;
    }
    let mut renamed: Vec<(String, String)> = Vec::new();
    let mut rename = |old: Option<String>, new: String| {
        renamed.extend(old.filter(|old| project.silenced.contains(old)).map(|old| (old, new)));
    };
    visit_possible_findings(project, |check, place, about| {
        rename(old_key(check, place, about), keys::of_problem(check, place.scene, place.cut, place.item, about));
    });
    // Only the checks can give these messages, and they need the assets.
    if project.silenced.iter().any(|key| key.starts_with("Broken") || key.starts_with("MissingGlyph")) {
        let wording = Phrasebook::new(Locale::English, FORMAT_1_WORDING);
        for problem in problems::find(project, &Library::load(project), &mut Typesetter::default()) {
            let place = ProblemPlace { scene: problem.scene, cut: problem.cut, item: &problem.item };
            let message = if problem.cut.is_some() { problem.message.without_outer_place() } else { problem.message };
            let about = match message.argument("letters") {
                Some(Argument::List(letters)) => letters.iter().map(Argument::to_string).collect(),
                _ => message.text_with(Locale::English, &wording),
            };
            rename(old_key(problem.check, place, &about), problem.key);
        }
    }
    for (old, new) in renamed {
        project.silenced.remove(&old);
        project.silenced.insert(new);
    }
}

/// Every finding of the checks that play the project, whether or not it is found today.
fn visit_possible_findings(project: &Project, mut visit: impl FnMut(Check, ProblemPlace, &str)) {
    for tree in &project.behaviors.trees {
        for node in &tree.nodes {
            let place = ProblemPlace { scene: None, cut: None, item: &Item::Node(tree.id, node.id) };
            visit(Check::NeverReached, place, "");
            visit(Check::Stuck, place, "");
        }
    }
    let languages = project.line_languages();
    let has_overlaps = project.silenced.iter().any(|key| key.starts_with("Overlap"));
    for scene in &project.scenes {
        for actor in &scene.actors {
            let Some(character) = actor.character else { continue };
            let place = ProblemPlace { scene: Some(scene.id), cut: None, item: &Item::FaceMap(character) };
            visit(Check::UnmappedFace, place, &actor.id.to_string());
        }
        for cut in &scene.cuts {
            let camera = ProblemPlace { scene: Some(scene.id), cut: Some(cut.id), item: &Item::Camera };
            for check in [Check::CameraInside, Check::JumpCut, Check::CrossedLine] {
                visit(check, camera, "");
            }
            for actor in scene.actors.iter().filter(|_| has_overlaps) {
                for other in &scene.actors {
                    visit(
                        Check::Overlap,
                        ProblemPlace { item: &Item::Actor(actor.id), ..camera },
                        &other.id.to_string(),
                    );
                }
            }
            for line in &cut.lines {
                let place = ProblemPlace { item: &Item::Clip(cut.id, ClipId::Line(line.id)), ..camera };
                visit(Check::SpeakerOutOfFrame, place, "");
                visit(Check::SpeakerHidden, place, "");
                for language in languages.iter().chain([&""]) {
                    for check in [Check::MissingTranslation, Check::TooFast, Check::TooLong] {
                        visit(check, place, language);
                    }
                }
            }
        }
    }
}
