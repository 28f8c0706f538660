//! Projects made only of built-in assets.

mod festival;
mod games;

use glam::Vec3;
use koma_core::assets::Library;
use koma_core::document::{
    Actor, AssetPath, Framing, Group, Id, MotionSource, Project, ShotKind, ShotSize, State, Target, Value,
};
use koma_core::play::Player;
use koma_core::{base, camera};

use crate::direct::{self, CameraMove, CutCamera, CutFraming, CutMoves};
use crate::edit::{CutKeying, ProjectAssets, SceneItems};

/// The names that [`sample`] knows. The default comes first.
pub const NAMES: &[&str] = &["conversation", "showcase", "greeting", "festival", "guard", "tutorial", "empty"];

/// Makes one of the samples by its name.
pub fn sample(name: &str) -> Option<Project> {
    match name {
        "conversation" => stage(3, Some("town"), &CONVERSATION),
        "greeting" => stage(2, None, &GREETING),
        "showcase" => crate::project::parse(include_bytes!("showcase.koma.ron")),
        "festival" => festival::festival(),
        "guard" => games::guard(),
        "tutorial" => games::tutorial(),
        "empty" => Some(Project::default()),
        _ => None,
    }
}

/// A short conversation between the built-in characters, in the town square.
pub fn default_sample() -> Project {
    sample(NAMES[0]).unwrap_or_default()
}

/// The built-in characters, in their order.
const HINA: usize = 0;
const REN: usize = 1;
const MIO: usize = 2;

/// One cut of a conversation.
struct SampleCut {
    name: &'static str,
    seconds: f64,
    /// `None` keeps everyone in the picture.
    shot: Option<ShotSize>,
    /// Gives the shot by intent, with a move. Without it the camera is placed by hand.
    intent: Option<(ShotKind, Option<CameraMove>)>,
    /// Who speaks, and to whom. The others watch the speaker.
    talk: [usize; 2],
    /// For each actor, a motion and an expression.
    acting: &'static [(&'static str, &'static str)],
    /// In English and in Japanese.
    line: [&'static str; 2],
}

const CONVERSATION: [SampleCut; 5] = [
    SampleCut {
        name: "They meet",
        seconds: 3.0,
        shot: None,
        intent: Some((ShotKind::Group, Some(CameraMove::PushIn))),
        talk: [HINA, REN],
        acting: &[("wave", "laugh"), ("hand-on-hip", "neutral"), ("idle", "troubled")],
        line: ["Ren! Over here! You came!", "レン！こっちこっち！"],
    },
    SampleCut {
        name: "Doubt",
        seconds: 2.5,
        shot: Some(ShotSize::Bust),
        intent: Some((ShotKind::OverShoulder, None)),
        talk: [REN, HINA],
        acting: &[("idle", "smile"), ("arms-crossed", "troubled"), ("idle", "troubled")],
        line: ["You said it was an emergency.", "緊急《きんきゅう》事態《じたい》だって聞《き》いたけど。"],
    },
    SampleCut {
        name: "The news",
        seconds: 3.0,
        shot: Some(ShotSize::Medium),
        intent: Some((ShotKind::Single, Some(CameraMove::Shake))),
        talk: [HINA, REN],
        acting: &[("insist", "angry"), ("idle", "surprised"), ("idle", "embarrassed")],
        line: ["It is! Mio turned our lunch into a frog!", "そうなの！ミオがおべんとうをカエルにしちゃった！"],
    },
    SampleCut {
        name: "The defence",
        seconds: 2.5,
        shot: Some(ShotSize::CloseUp),
        intent: Some((ShotKind::Single, None)),
        talk: [MIO, REN],
        acting: &[("hand-on-hip", "angry"), ("idle", "surprised"), ("idle", "embarrassed")],
        line: ["…But it is a very nice frog.", "…でも、とってもいいカエルだよ。"],
    },
    SampleCut {
        name: "Lunch",
        seconds: 3.0,
        shot: None,
        intent: Some((ShotKind::Group, Some(CameraMove::PullOut))),
        talk: [REN, HINA],
        acting: &[("cheer", "laugh"), ("shrug", "smile"), ("bow", "laugh")],
        line: ["All right. Lunch is on me.", "しかたない。おひるはおごるよ。"],
    },
];

const GREETING: [SampleCut; 4] = [
    SampleCut {
        name: "They meet",
        seconds: 2.5,
        shot: None,
        intent: None,
        talk: [HINA, REN],
        acting: &[("wave", "laugh"), ("idle", "neutral")],
        line: ["There you are! I have news.", "いたいた！ニュースがあるんだ。"],
    },
    SampleCut {
        name: "Doubt",
        seconds: 2.0,
        shot: Some(ShotSize::CloseUp),
        intent: None,
        talk: [REN, HINA],
        acting: &[("idle", "neutral"), ("shake-head", "troubled")],
        line: ["Not another deadline…", "また締め切りの話…？"],
    },
    SampleCut {
        name: "The news",
        seconds: 2.5,
        shot: Some(ShotSize::Medium),
        intent: None,
        talk: [HINA, REN],
        acting: &[("talk", "smug"), ("idle", "surprised")],
        line: ["No. The scene is already finished.", "ううん。もうシーンが完成したよ。"],
    },
    SampleCut {
        name: "Thanks",
        seconds: 2.5,
        shot: None,
        intent: None,
        talk: [REN, HINA],
        acting: &[("nod", "smile"), ("bow", "laugh")],
        line: ["Then thank you, partner!", "ありがとう、相棒！"],
    },
];

/// Where three stand, and how they are turned: the two who argue face each other, with the third between them.
const TRIO: [([f32; 3], f32); 3] = [([-0.85, 0.0, 0.1], 42.0), ([0.85, 0.0, 0.1], -42.0), ([-0.05, 0.0, -0.35], 8.0)];

fn stage(actors: usize, scenery: Option<&str>, beats: &[SampleCut]) -> Option<Project> {
    let mut project = Project::default();
    let library = Library::default();
    let mut cast = Vec::new();
    let scene = project.scenes[0].id;
    for character in &koma_assets::CHARACTERS[..actors] {
        let id = project.import_character(&AssetPath::Builtin(character.name.into()), character.label);
        cast.push(direct::add_actor(&mut project, scene, id, character.label, &library)?);
    }
    for (&actor, (position, turn)) in cast.iter().zip(TRIO).filter(|_| actors == TRIO.len()) {
        for (name, value) in [("position", position.into()), ("rotation", Vec3::Y * turn)] {
            project.scenes[0].cuts[0].set_value(&Group::Place(actor).track(name), 0, Value::Vector(value));
        }
    }
    project.scenes[0].set.set_model(scenery.map(|name| AssetPath::Builtin(name.into())));
    for (index, beat) in beats.iter().enumerate() {
        if index > 0 {
            project.scenes[0].insert_cut(index);
        }
        act(&mut project, index, beats, &cast)?;
        film(&mut project, index, beat, &cast, &library)?;
    }
    Some(project)
}

fn act(project: &mut Project, index: usize, beats: &[SampleCut], cast: &[Id<Actor>]) -> Option<()> {
    let scene = &mut *project.scenes[0];
    let beat = &beats[index];
    let id = scene.cuts[index].id;
    let length = scene.rate.frames_in(beat.seconds);
    let [speaker, listener] = beat.talk.map(|role| cast[role]);
    scene.cuts[index].name = beat.name.into();
    scene.cuts[index].length = length;
    for (role, (&actor, &(motion, _))) in cast.iter().zip(beat.acting).enumerate() {
        scene.start_motion(id, actor, 0, MotionSource::Builtin(motion.into()));
        let face = |beat: &SampleCut| {
            Some((beat.acting[role].1.to_owned(), 1.0)).filter(|(name, _)| name != "neutral").into_iter().collect()
        };
        let previous = index.checked_sub(1).map(|previous| face(&beats[previous])).unwrap_or_default();
        scene.cuts[index].set_face(actor, 0, &previous, &face(beat));
        if scene.set.model.is_some() {
            let target = Target::Actor(if actor == speaker { listener } else { speaker });
            scene.cuts[index].set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(target));
            // Looking only part of the way keeps faces open to the camera.
            scene.cuts[0].set_value(&Group::Gaze(actor).track("weight"), 0, Value::Number(0.3));
        }
    }
    let line = scene.add_line(id, Some(speaker), 4)?;
    let line = scene.cuts[index].line_mut(line)?;
    line.text = beat.line[0].into();
    line.translations.insert("ja".into(), beat.line[1].into());
    Some(())
}

fn film(project: &mut Project, index: usize, beat: &SampleCut, cast: &[Id<Actor>], library: &Library) -> Option<()> {
    let scene = &project.scenes[0];
    let player = Player::new(project, scene, library);
    let [speaker, listener] = beat.talk.map(|role| cast[role]);
    let moment = player.moment_at(scene.cut_start(scene.cuts[index].id)?);
    let state = player.state(&moment);
    let rate = scene.rate;
    let aspect = scene.aspect();
    let cut = &mut *project.scenes[0].cuts[index];
    if let Some((kind, movement)) = beat.intent {
        let side =
            if kind == ShotKind::Single { -state.actor(speaker).place.rotation.y.clamp(-17.0, 17.0) } else { 0.0 };
        let subject = Some(speaker);
        let partner = Some(listener);
        let size = beat.shot.unwrap_or(ShotSize::Full);
        cut.set_framing(&Framing { kind, subject, partner, size, side, ..Framing::default() });
        if let Some(movement) = movement {
            cut.add_move(movement, 4, &State::default(), rate);
        }
        cut.set_value(&Group::Post.track("blur"), 0, Value::Number(if beat.shot.is_some() { 0.4 } else { 0.0 }));
        cut.set_value(&Group::Post.track("focus"), 0, Value::Actor(subject));
        return Some(());
    }
    let figures: Vec<_> = cast.iter().filter_map(|&actor| player.pure_figure(&moment, actor)).collect();
    let subject = &figures[beat.talk[0]];
    let camera = match beat.shot {
        Some(size) => camera::frame_figure(subject, size, camera::three_quarter(subject, Vec3::Z), aspect),
        None => camera::frame_group(&figures, Vec3::new(0.0, 0.08, 1.0), aspect)?,
    };
    cut.set_camera(0, &camera, &state.camera);
    if index == 0 {
        let position = Group::Camera.track("position");
        cut.key_value(&position, 0, Value::Vector((camera.position + Vec3::new(-0.8, 0.2, 1.2)).map(base::rounded)));
        cut.key_value(&position, cut.length - 1, Value::Vector(camera.position.map(base::rounded)));
    }
    Some(())
}
