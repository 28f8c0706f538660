//! A festival in the town square, from noon to night.

use std::collections::BTreeMap;

use glam::{Vec3, vec3};
use koma_core::base::color::Color;
use koma_core::document::{
    Actor, Crowd, CrowdShape, Cut, EffectCue, Group, Id, MotionSource, Project, Scene, Set, Target, Value,
};

use super::games::cast;
use crate::direct::EffectCues;
use crate::edit::{CutKeying, SceneItems, SceneSets};

/// One cut of the sample.
struct FestivalCut {
    name: &'static str,
    seconds: f64,
    /// A variant of the set, or empty for the set itself.
    variant: &'static str,
    lens: f32,
    /// The camera's position and target on the first frame, and then on the last.
    points: [[f32; 3]; 4],
}

const CUTS: [FestivalCut; 6] = [
    FestivalCut {
        name: "The square",
        seconds: 4.0,
        variant: "",
        lens: 26.0,
        points: [[-3.5, 6.5, 14.0], [0.5, 2.2, -8.0], [-0.5, 3.0, 9.0], [0.5, 1.8, -8.0]],
    },
    FestivalCut {
        name: "The challenge",
        seconds: 2.5,
        variant: "",
        lens: 42.0,
        points: [[0.9, 0.8, 2.6], [-1.7, 0.68, 0.0], [0.5, 0.8, 2.2], [-1.7, 0.72, 0.0]],
    },
    FestivalCut {
        name: "The spell",
        seconds: 3.0,
        variant: "Dusk",
        lens: 30.0,
        points: [[-0.6, 0.8, 5.0], [0.1, 1.1, 0.0], [0.5, 0.8, 4.7], [0.3, 1.1, 0.0]],
    },
    FestivalCut {
        name: "The answer",
        seconds: 2.5,
        variant: "Dusk",
        lens: 30.0,
        points: [[-0.4, 0.7, 3.2], [1.5, 0.9, 0.0], [-0.1, 0.7, 3.0], [1.5, 0.9, 0.0]],
    },
    FestivalCut {
        name: "The stand",
        seconds: 2.5,
        variant: "Evening",
        lens: 38.0,
        points: [[1.0, 1.5, 4.2], [-8.4, 2.7, -2.2], [0.2, 1.6, 4.6], [-8.4, 2.7, -1.4]],
    },
    FestivalCut {
        name: "Fireworks",
        seconds: 5.0,
        variant: "Evening",
        lens: 22.0,
        points: [[0.0, 0.8, 3.0], [0.0, 1.9, -6.0], [0.0, 0.6, 3.7], [0.0, 2.7, -6.0]],
    },
];
const FLAGS: [[f32; 2]; 8] =
    [[-4.6, -3.2], [3.9, -4.2], [-1.2, -7.0], [-8.6, -5.6], [7.6, -7.4], [1.6, -12.0], [-7.4, 3.4], [-6.0, -17.0]];

fn stand_at(cut: &mut Cut, actor: Id<Actor>, position: Vec3, turn: f32) {
    for (name, value) in [("position", position), ("rotation", Vec3::Y * turn)] {
        cut.set_value(&Group::Place(actor).track(name), 0, Value::Vector(value));
    }
}

fn play(
    scene: &mut Scene,
    cut: usize,
    actor: Id<Actor>,
    frame: i32,
    motion: &str,
) -> Option<Id<koma_core::document::MotionClip>> {
    scene.start_motion(scene.cuts[cut].id, actor, frame, MotionSource::Builtin(motion.into()))
}

fn film(scene: &mut Scene) {
    for (index, FestivalCut { name, seconds, variant, lens, points }) in CUTS.into_iter().enumerate() {
        if index > 0 {
            scene.insert_cut(index);
        }
        let length = scene.rate.frames_in(seconds);
        let cut = &mut *scene.cuts[index];
        cut.name = name.into();
        cut.length = length;
        cut.set_value(&Group::Scenery.track("variant"), 0, Value::Text(variant.into()));
        cut.set_value(&Group::Camera.track("lens"), 0, Value::Number(lens));
        cut.set_value(&Group::Post.track("bloom"), 0, Value::Number(if variant.is_empty() { 0.0 } else { 0.45 }));
        for (end, point) in points.into_iter().enumerate() {
            let track = Group::Camera.track(["position", "target"][end % 2]);
            cut.key_value(&track, if end < 2 { 0 } else { length - 1 }, Value::Vector(point.into()));
        }
    }
}

/// The flags, the crowds and the set.
fn dress(project: &mut Project) -> Option<()> {
    let characters: Vec<_> = project.characters.iter().map(|character| character.id).collect();
    for (index, [x, z]) in FLAGS.into_iter().enumerate() {
        let flag = cast(project, "flag", "Flag")?;
        let scene = &mut *project.scenes[0];
        stand_at(&mut scene.cuts[0], flag, vec3(x, 0.0, z), -20.0);
        let clip = scene.start_motion(scene.cuts[0].id, flag, 0, MotionSource::Own(0))?;
        let clip = scene.cuts[0].find_mut(clip)?;
        clip.offset = 0.25 * index as f32;
        clip.speed = 0.9 + 0.05 * (index % 5) as f32;
    }
    let scene = &mut *project.scenes[0];
    let motions = vec!["cheer".into(), "wave".into()];
    let imposters = koma_core::document::Imposters { tile: 256, ..Default::default() };
    let people = Crowd { characters, motions, imposters, dyes: 1.0, most_models: 6, ..Crowd::default() };
    // The clearing is the fountain.
    let onlookers = Crowd { count: 210, width: 19.0, depth: 8.0, clearing: 2.9, ..people.clone() };
    scene.add_crowd("Onlookers", onlookers, vec3(-3.5, 0.0, -10.3))?;
    let stand = Crowd { shape: CrowdShape::Stand, count: 40, width: 7.0, depth: 3.2, ..people };
    let stand = scene.add_crowd("Stand", stand, Vec3::ZERO)?;
    stand_at(&mut scene.cuts[0], stand, vec3(-8.4, 0.0, -0.8), 68.0);
    scene.set.set_model(Some(koma_core::document::AssetPath::Builtin("town".into())));
    scene.set = scene.set.at("Noon");
    scene.add_variant(
        "Evening",
        Set {
            daylight: Color::hex(0xfff0e6),
            tint: Color::hex(0x8e98d0),
            clouds: 0.08,
            fog: 0.15,
            orb: 0.0,
            ..scene.set.at("Night")
        },
    );
    Some(())
}

pub(super) fn festival() -> Option<Project> {
    let mut project = Project::default();
    let [hina, ren, mio] =
        [("hina", "Hina"), ("ren", "Ren"), ("mio", "Mio")].map(|(file, name)| cast(&mut project, file, name));
    let hina = hina?;
    let ren = ren?;
    let mio = mio?;
    dress(&mut project)?;
    let sword = cast(&mut project, "sword", "Sword")?;
    let mut cues = Vec::new();
    let mut cue = |cut: usize, name: &str, start: i32, length: i32, holder: Option<Id<Actor>>| {
        // An id is its cue's seed, and the sample is to look the same each time.
        let id = Id::from_bits(cues.len() as u64 + 1);
        cues.push((cut, EffectCue { id, length, ..project.effect_named(name)?.cue(start, holder, None) }));
        Some(())
    };
    cue(0, "Petals", 0, 156, None)?;
    cue(1, "Aura", 10, 70, Some(mio))?;
    cue(2, "Fireball", 14, 0, Some(mio))?;
    cue(2, "Barrier", 22, 44, Some(ren))?;
    cue(3, "Slash", 15, 0, Some(ren))?;
    cue(3, "Speed lines", 4, 22, None)?;
    cue(3, "Impact frame", 24, 0, None)?;
    cue(3, "Shock wave", 27, 0, Some(ren))?;
    cue(4, "Fireworks", 0, 180, None)?;
    let scene = &mut *project.scenes[0];
    scene.name = "Festival".into();
    film(scene);
    for (cut, cue) in cues {
        scene.cuts[cut].effects.push(cue);
    }
    for (actor, position, turn) in [
        (mio, vec3(-1.7, 0.0, 0.0), 62.0),
        (ren, vec3(1.7, 0.0, 0.0), -62.0),
        (hina, vec3(-0.9, 0.0, -3.4), 12.0),
        (sword, Vec3::ZERO, 0.0),
    ] {
        stand_at(&mut scene.cuts[0], actor, position, turn);
    }
    // The fireball bursts on the barrier.
    scene.cuts[2].effects[0].aim = vec3(1.15, 0.25, 1.75);
    for (cut, blur) in [(1, 0.55), (2, 0.0)] {
        scene.cuts[cut].set_value(&Group::Post.track("blur"), 0, Value::Number(blur));
    }
    scene.cuts[1].set_value(&Group::Post.track("focus"), 0, Value::Actor(Some(mio)));
    scene.cuts[0].set_value(&Group::Attachment(sword).track("holder"), 0, Value::Actor(Some(ren)));
    let mut faces = BTreeMap::new();
    for (cut, actor, frame, motion, face) in [
        (0, hina, 0, "wave", "laugh"),
        (0, ren, 0, "sword-ready", "smug"),
        (0, mio, 0, "idle", "smile"),
        (1, mio, 0, "hand-on-hip", "smug"),
        (2, mio, 0, "point", "angry"),
        (2, hina, 34, "startled", "surprised"),
        (3, ren, 0, "sword-swing", "rage"),
        (5, ren, 0, "idle", "smile"),
        (5, mio, 0, "wave", "laugh"),
        (5, hina, 0, "cheer", "laugh"),
    ] {
        play(scene, cut, actor, frame, motion)?;
        let after: BTreeMap<String, f32> = [(face.to_owned(), 1.0)].into();
        let before = faces.insert(actor, after.clone()).unwrap_or_default();
        scene.cuts[cut].set_face(actor, frame, &before, &after);
    }
    for (actor, position, turn) in
        [(mio, vec3(-1.0, 0.0, 0.0), 15.0), (ren, vec3(1.0, 0.0, 0.0), -15.0), (hina, vec3(0.0, 0.0, 0.2), 0.0)]
    {
        stand_at(&mut scene.cuts[5], actor, position, turn);
        scene.cuts[5].set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(Target::Camera));
    }
    let line = scene.add_line(scene.cuts[1].id, Some(mio), 4)?;
    let line = scene.cuts[1].line_mut(line)?;
    line.text = "Ready, Ren? No holding back!".into();
    line.translations.insert("ja".into(), "いくよ、レン！手加減《てかげん》なし！".into());
    Some(project)
}
