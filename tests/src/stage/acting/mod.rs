//! Actions and pins on every body. They are judged on finished figures, and by their meshes wherever that can be done.

mod editing;
mod faults;
mod furniture;
mod meshes;
mod people;
mod pins;
mod props;
mod trees;

use std::sync::LazyLock;

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{Action, ActionKind, Actor, AssetPath, Id, Limb, Project};
use koma_core::frame::Figure;
use koma_core::model::{Bone, Side};
use koma_core::play::{Player, SolvedAction};

use super::footprints::{MAX_SLIDE, Tracks, cast};
use super::{Staged, bone, figure};
use crate::support::frame_at;

/// Metres: of a hand from its target, of a body from its seat, and of a prop's move as it changes hands.
const MOST_MISS: f32 = 0.02;
const MOST_OFF_SEAT: f32 = 0.03;
const MOST_JUMP: f32 = 0.01;

/// The models of the whole cast, read once.
static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut project = Project::default();
    for model in cast() {
        project.import_character(&model, "someone");
    }
    Library::load(&project)
});

fn pairings() -> Vec<[AssetPath; 2]> {
    let cast = cast();
    cast.iter().flat_map(|first| cast.iter().map(|second| [first.clone(), second.clone()])).collect()
}

fn action(kind: ActionKind, target: Id<Actor>) -> Action {
    Action { kind, target: Some(target), ..Action::default() }
}

fn with(kind: ActionKind, prop: Id<Actor>) -> Action {
    Action { kind, prop: Some(prop), ..Action::default() }
}

impl Staged {
    /// Adds a person who is played by any model.
    fn cast(&mut self, model: &AssetPath, position: Vec3, heading: f32) -> Id<Actor> {
        let actor = self.add("hina", position, heading);
        self.recast_as(actor, model);
        actor
    }

    fn recast_as(&mut self, actor: Id<Actor>, model: &AssetPath) {
        let character = self.project.import_character(model, "someone");
        self.project.scenes[0].actors.iter_mut().find(|cast| cast.id == actor).unwrap().character = Some(character);
    }

    /// Adds an action to the first cut, after all that are there.
    fn ask(&mut self, actor: Id<Actor>, action: Action) -> Id<Action> {
        let cut = &mut self.project.scenes[0].cuts[0];
        let start = cut.actors.values().map(|performance| performance.actions.len() as i32).sum::<i32>() + 2;
        let id = Id::new();
        cut.actors.entry(actor).or_default().actions.push(Action { id, start, ..action });
        id
    }

    /// Makes the first cut long enough for its actions, and plays it.
    fn perform(&mut self) -> Player {
        let player = self.compiled();
        let cut = &mut self.project.scenes[0].cuts[0];
        cut.length = player.actions(cut.id).iter().map(|action| action.end + 12).fold(cut.length, i32::max);
        self.compiled()
    }

    fn compiled(&self) -> Player {
        let mut library = LIBRARY.clone();
        library.load_untried(&self.project);
        Player::new(&self.project, &self.project.scenes[0], &library)
    }
}

fn solved(player: &Player) -> &[SolvedAction] {
    player.actions(player.scene().cuts[0].id)
}

/// An actor as a frame shows them.
fn shown(player: &Player, frame: i32, actor: Id<Actor>) -> Figure {
    frame_at(player, frame.into()).shot.figures.into_iter().find(|figure| figure.actor == Some(actor)).unwrap()
}

/// Gathers what is wrong in many cases, so that one run tells of all.
#[derive(Default)]
struct Findings {
    case: String,
    found: Vec<String>,
}

impl Findings {
    fn begin(&mut self, models: &[AssetPath]) {
        self.case = models.iter().map(AssetPath::short_name).collect::<Vec<_>>().join(" and ");
    }

    fn note(&mut self, what: impl std::fmt::Display) {
        self.found.push(format!("{}: {what}", self.case));
    }

    fn at_most(&mut self, most: f32, metres: f32, what: impl std::fmt::Display) {
        if metres > most || metres.is_nan() {
            self.note(format!("{what} by {metres:.3}"));
        }
    }

    fn no_faults(&mut self, player: &Player) {
        for action in solved(player).iter().filter(|action| action.fault.is_some()) {
            self.note(format!("{:?} has the fault {:?}", action.kind, action.fault));
        }
    }

    /// Feet must not slide, and elbows and knees must neither bend backwards nor flip over.
    fn sound_body(&mut self, player: &Player, actor: Id<Actor>) {
        let figures: Vec<Figure> = (0..player.length()).map(|frame| figure(player, frame, actor)).collect();
        let during = |frame: usize| {
            let action = solved(player).iter().rfind(|action| action.start <= frame as i32);
            format!("on frame {frame}, in {:?}", action.map(|action| (action.kind, action.contact)))
        };
        let tracks = Tracks::of(&figures, &koma_core::geometry::Solids::flat(0.0));
        assert!(tracks.borne > 0.1, "{}: no sole was seen on the ground", self.case);
        let (slide, frame) = tracks.slide;
        self.at_most(MAX_SLIDE, slide, format!("a foot slides {}", during(frame)));
        for &limb in Limb::ALL {
            let folds: Vec<(f32, Vec3)> = figures.iter().map(|figure| fold(figure, limb)).collect();
            if let Some(frame) = folds.iter().position(|(flexion, _)| *flexion < -0.1) {
                self.note(format!("{limb:?} bends backwards {}", during(frame)));
            }
            if let Some(frame) = folds.windows(2).position(|pair| pair[0].1.dot(pair[1].1) < 0.0) {
                self.note(format!("{limb:?} flips {}", during(frame)));
            }
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.found.is_empty(), "{} findings:\n{}", self.found.len(), self.found.join("\n"));
    }
}

/// The sine of the angle by which an elbow or a knee is folded the way that it can be, and its hinge in the world.
fn fold(figure: &Figure, limb: Limb) -> (f32, Vec3) {
    let bones: [Bone; 3] = limb.bone().limb().unwrap();
    let [root, middle, tip] = bones.map(|joint| bone(figure, joint));
    let axis = if !limb.is_hand() {
        Vec3::X
    } else if limb.side() == Side::Left {
        Vec3::NEG_Y
    } else {
        Vec3::Y
    };
    let hinge = figure.bone_space(figure.model.bone(bones[0]).unwrap()).transform_vector3(axis).normalize();
    ((middle - root).normalize().cross((tip - middle).normalize()).dot(hinge), hinge)
}

/// The furthest that any corner of a prop's box is from where it was.
fn movement(before: &Figure, after: &Figure) -> f32 {
    let corners = before.model.bounds(before.model.rest_world()).unwrap().corners();
    let moved =
        |corner: Vec3| before.placement.transform_point3(corner).distance(after.placement.transform_point3(corner));
    corners.into_iter().map(moved).fold(0.0, f32::max)
}

/// Every hand, foot, head and hip, and every prop, must be within some metres of where another player has it, on every frame.
#[track_caller]
fn assert_alike(first: &Player, second: &Player, metres: f32) {
    assert_alike_on(first, second, &(0..first.length()).collect::<Vec<_>>(), metres);
}

#[track_caller]
fn assert_alike_on(first: &Player, second: &Player, frames: &[i64], metres: f32) {
    let mut found: Vec<String> = Vec::new();
    for actor in &first.scene().actors {
        for &frame in frames {
            let [first, second] = [first, second].map(|player| figure(player, frame, actor.id));
            let bones = Limb::ALL.iter().map(|limb| limb.bone()).chain([Bone::Hips, Bone::Head]);
            let apart = |joint: Bone| (bone(&first, joint).distance(bone(&second, joint)), joint.name());
            let furthest = bones.filter(|_| !actor.is_prop).map(apart).max_by(|a, b| a.0.total_cmp(&b.0));
            let (apart, part) = furthest.unwrap_or_else(|| (movement(&first, &second), "box"));
            if apart > metres {
                found.push(format!("{}'s {part} by {apart:.3} on frame {frame}", actor.name));
            }
        }
    }
    let actions: Vec<_> =
        solved(first).iter().map(|action| (action.kind, action.start, action.contact, action.end)).collect();
    assert!(found.is_empty(), "{actions:?}\n{}", found.join("\n"));
}
