//! Projects made only of built-in assets.

use glam::Vec3;

use crate::direct::{self, ShotSize};
use crate::document::{Actor, AssetPath, Group, Id, MotionSource, Project, Value};
use crate::play::{Library, Player};

/// The default comes first.
pub const NAMES: &[&str] = &["conversation", "empty"];

pub fn sample(name: &str) -> Option<Project> {
    match name {
        "conversation" => conversation(),
        "empty" => Some(Project::default()),
        _ => None,
    }
}

/// A short conversation between the built-in characters.
pub fn default_sample() -> Project {
    conversation().unwrap_or_default()
}

struct Beat {
    name: &'static str,
    seconds: f64,
    /// `None` keeps both in the picture.
    shot: Option<ShotSize>,
    speaker: usize,
    /// For each actor, a motion and an expression.
    acting: [(&'static str, &'static str); 2],
    line: &'static str,
    japanese: &'static str,
}

const BEATS: [Beat; 4] = [
    Beat {
        name: "They meet",
        seconds: 2.5,
        shot: None,
        speaker: 0,
        acting: [("wave", "laugh"), ("idle", "neutral")],
        line: "There you are! I have news.",
        japanese: "いたいた！ニュースがあるんだ。",
    },
    Beat {
        name: "Doubt",
        seconds: 2.0,
        shot: Some(ShotSize::CloseUp),
        speaker: 1,
        acting: [("idle", "neutral"), ("shake head", "troubled")],
        line: "Not another deadline…",
        japanese: "また締め切りの話…？",
    },
    Beat {
        name: "The news",
        seconds: 2.5,
        shot: Some(ShotSize::Medium),
        speaker: 0,
        acting: [("talk", "smug"), ("idle", "surprised")],
        line: "No. The scene is already finished.",
        japanese: "ううん。もうシーンが完成したよ。",
    },
    Beat {
        name: "Thanks",
        seconds: 2.5,
        shot: None,
        speaker: 1,
        acting: [("nod", "smile"), ("bow", "laugh")],
        line: "Then thank you, partner!",
        japanese: "ありがとう、相棒！",
    },
];

fn conversation() -> Option<Project> {
    let (mut project, library) = (Project::default(), Library::default());
    let scene = project.scenes[0].id;
    let mut cast = Vec::new();
    for character in koma_assets::CHARACTERS.iter().take(2) {
        let id = project.import_character(&AssetPath::Builtin(character.name.into()), character.label);
        cast.push(direct::add_actor(&mut project, scene, id, character.label, &library)?);
    }
    for (index, beat) in BEATS.iter().enumerate() {
        if index > 0 {
            project.scenes[0].insert_cut(index);
        }
        act(&mut project, index, beat, &cast)?;
        film(&mut project, index, beat, cast[beat.speaker], &library)?;
    }
    Some(project)
}

fn act(project: &mut Project, index: usize, beat: &Beat, cast: &[Id<Actor>]) -> Option<()> {
    let scene = &mut *project.scenes[0];
    let (id, length) = (scene.cuts[index].id, scene.rate.frames_in(beat.seconds));
    (scene.cuts[index].name, scene.cuts[index].length) = (beat.name.into(), length);
    for (role, (&actor, (motion, expression))) in cast.iter().zip(beat.acting).enumerate() {
        scene.start_motion(id, actor, 0, MotionSource::Builtin(motion.into()));
        let previous = index.checked_sub(1).map(|previous| (BEATS[previous].acting[role].1, 0.0));
        for (name, weight) in previous.into_iter().chain([(expression, 1.0)]).filter(|(name, _)| *name != "neutral") {
            scene.cuts[index].set_value(&Group::Face(actor).track(name), 0, Value::Number(weight));
        }
    }
    let line = scene.add_line(id, Some(cast[beat.speaker]), 4)?;
    let line = scene.cuts[index].line_mut(line)?;
    line.text = beat.line.into();
    line.translations.insert("ja".into(), beat.japanese.into());
    Some(())
}

fn film(project: &mut Project, index: usize, beat: &Beat, speaker: Id<Actor>, library: &Library) -> Option<()> {
    let scene = &project.scenes[0];
    let player = Player::new(project, scene, library);
    let moment = player.moment_at(scene.cut_start(scene.cuts[index].id)?);
    let figures = player.frame(&moment).shot.figures;
    let camera = match beat.shot {
        Some(size) => {
            let figure = figures.iter().find(|figure| figure.actor == Some(speaker))?;
            direct::frame_figure(figure, size, direct::three_quarter(figure, Vec3::Z), scene.aspect())
        }
        None => direct::frame_group(&figures, Vec3::new(0.0, 0.08, 1.0), scene.aspect())?,
    };
    let cut = &mut *project.scenes[0].cuts[index];
    cut.set_camera(0, &camera, &player.state(&moment).camera);
    if index == 0 {
        let position = Group::Camera.track("position");
        cut.key_value(&position, 0, Value::Vector((camera.position + Vec3::new(-0.8, 0.2, 1.2)).map(direct::rounded)));
        cut.key_value(&position, cut.length - 1, Value::Vector(camera.position.map(direct::rounded)));
    }
    Some(())
}
