//! Format 1, and its migration to format 2.
//!
//! Only the types whose shape has changed are kept here. The others are read as today's, which may gain fields that
//! have defaults; before one changes in any other way, its old shape is copied here.

mod lanes;
mod script;
mod trees;

use std::collections::BTreeSet;

use crate::base::time::{FrameRate, Ticks};
use crate::document as current;
use crate::document::field::fields;
use crate::document::{
    Actor, Behaviors, BoneMap, Character, Controls, Cut, Distant, Effect, FaceExpression, Id, Look, Matcap, Motion,
    MotionSource, SavedPose, Set, Shared, SoundClip, Subtitles, Track, Tree, Unit, Wording,
};
use lanes::LaneSwitches;
use script::Script;
pub use script::{ScriptEntry, ScriptReader};
pub use trees::migrate_trees;

fields! {
    pub(super) struct Project {
        format: u32 = 1,
        characters: Vec<Character> = Vec::new(),
        motions: Vec<Motion> = Vec::new(),
        bone_maps: Vec<BoneMap> = Vec::new(),
        poses: Vec<SavedPose> = Vec::new(),
        expressions: Vec<FaceExpression> = Vec::new(),
        pinned: Option<Vec<String>> = None,
        matcap: Matcap = Matcap::default(),
        looks: Vec<Look> = Vec::new(),
        effects: Vec<Shared<Effect>> = Vec::new(),
        subtitles: Subtitles = Subtitles::default(),
        behaviors: Behaviors = Behaviors::default(),
        silenced: BTreeSet<String> = BTreeSet::new(),
        scenes: Vec<Scene> = vec![Scene::default()],
        script: Script = Script::default(),
    }
}

fields! {
    pub(super) struct Scene {
        id: Id<current::Scene> = Id::new(),
        name: String = "Scene 1".into(),
        width: i32 = 1920 => ("format1-scene-width", Unit::Pixels, 16.0..=8192.0),
        height: i32 = 1080 => ("format1-scene-height", Unit::Pixels, 16.0..=8192.0),
        rate: FrameRate = FrameRate::FILM => ("format1-scene-rate", Unit::None, 1.0..=240.0),
        set: Set = Set::default(),
        variants: Vec<Set> = Vec::new(),
        distant: Distant = Distant::default(),
        actors: Vec<Actor> = Vec::new(),
        music: Vec<SoundClip> = Vec::new(),
        lanes: LaneSwitches = LaneSwitches::default(),
        tree: Option<Id<Tree>> = None,
        controls: Controls = Controls::default(),
        cuts: Vec<Shared<Cut>> = vec![Cut::default().into()],
    }
}

impl Project {
    /// All but its silenced problems, which `koma-authoring` migrates, as that takes the checks.
    pub(super) fn migrate(self, read_script: ScriptReader) -> current::Project {
        let scenes: Vec<Shared<current::Scene>> = self.scenes.into_iter().map(|scene| scene.migrate().into()).collect();
        let mut project = current::Project {
            format: 2,
            characters: self.characters,
            motions: self.motions,
            bone_maps: self.bone_maps,
            relinks: Vec::new(),
            poses: self.poses,
            expressions: self.expressions,
            pinned: self.pinned,
            matcap: self.matcap,
            looks: self.looks,
            effects: self.effects,
            subtitles: self.subtitles,
            behaviors: migrate_trees(self.behaviors),
            silenced: self.silenced,
            redistributable: Vec::new(),
            script: self.script.migrate(&scenes, read_script),
            scenes,
        };
        project.raise_last_line_number();
        project
    }
}

impl Scene {
    fn migrate(mut self) -> current::Scene {
        for cut in &mut self.cuts {
            migrate_cut(cut);
        }
        keep_rolls(&mut self.cuts);
        let lanes = self.lanes.migrate(&self.actors);
        current::Scene {
            id: self.id,
            name: self.name,
            width: self.width,
            height: self.height,
            rate: self.rate,
            set: self.set,
            // Nothing stood on the scenery or went round it, and scenes were staged by hand to suit.
            solid: false,
            groups: Vec::new(),
            variants: self.variants,
            distant: self.distant,
            actors: self.actors,
            music: self.music,
            lanes,
            tree: self.tree,
            controls: self.controls,
            cuts: self.cuts,
        }
    }
}

/// A roll carried on into later shots, which now start level unless they set one.
fn keep_rolls(cuts: &mut [Shared<Cut>]) {
    fn keep(cut: &mut Cut, roll: f32) {
        if cut.sets_a_shot() && cut.camera.roll == Track::Unset {
            cut.camera.roll = Track::Fixed(roll);
        }
    }
    let mut roll = 0.0;
    for cut in cuts {
        if roll != 0.0 {
            keep(cut, roll);
            for take in &mut cut.takes {
                keep(take, roll);
            }
        }
        if !cut.disabled {
            roll = cut.camera.roll.sample(Ticks::from_frames(cut.length)).unwrap_or(roll);
        }
    }
}

fn migrate_cut(cut: &mut Cut) {
    // Nothing was kept of what work was made for, so it is taken to be for the words that it sits on.
    fn mark(wording: &mut dyn Wording) {
        let words = wording.words().to_owned();
        if !words.trim().is_empty() {
            wording.mark_work(&words);
        }
    }
    for line in &mut cut.lines {
        mark(line);
        for choice in &mut line.choices {
            mark(choice);
        }
    }
    for overlay in &mut cut.overlays {
        mark(overlay);
    }
    // A motion's turn ended with its clip.
    for clip in cut.actors.values_mut().flat_map(|performance| &mut performance.motions) {
        clip.keep_turn = match &clip.source {
            MotionSource::Builtin(name) => !name.starts_with("turn"),
            MotionSource::Nothing => true,
            MotionSource::Imported(_) | MotionSource::Own(_) => false,
        };
    }
    for take in &mut cut.takes {
        migrate_cut(take);
        // A take had copies of its cut's lines, and now shares their identity.
        for line in take.lines.iter_mut().filter(|line| !line.label.is_empty()) {
            line.id = cut.lines.iter().find(|used| used.label == line.label).map_or(line.id, |used| used.id);
        }
    }
}
