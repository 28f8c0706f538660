//! `koma pose` on a project: where the camera and the actors are, as they are drawn.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow};
use glam::{Affine3A, Mat4, Vec3};
use koma_authoring::export::Manifest;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AssetKind};
use koma_core::frame::{Figure, Shot};
use koma_core::play::{Moment, Player};
use serde_json::{Map, Value, json};

use super::output::frame_range;
use super::pose::{bones, numbers};
use super::preflight::Opened;
use super::render::{choose_route, choose_scene};

#[derive(clap::Args)]
pub(super) struct StageOptions {
    /// Of a project, the frames from A up to, but without, B [default: all]
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    frames: Option<Range<i64>>,
    /// The project's scene [default: the first]
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// The answer to each of its choices, as `koma render` takes them
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    choose: Vec<u32>,
}

impl StageOptions {
    /// The first flag that was given.
    pub(super) fn given_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--frames", self.frames.is_some()),
            ("--scene", self.scene.is_some()),
            ("--choose", !self.choose.is_empty()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }
}

/// One frame, in world metres.
struct StagedFrame {
    frame: i64,
    /// Counted from one.
    cut: usize,
    eye: Vec3,
    target: Vec3,
    /// In the scene's order.
    actors: Vec<StagedActor>,
}

struct StagedActor {
    is_visible: bool,
    position: Vec3,
    bones: Map<String, Value>,
}

impl StagedFrame {
    fn new(player: &Player, frame: i64, moment: &Moment) -> Self {
        let shot = player.bare_frame(moment).shot;
        let camera = player.camera(moment);
        // An effect may shake the view after the camera has been worked out.
        let shaken = || shot.view.eye + shot.view.rotation * Vec3::NEG_Z * camera.position.distance(camera.target);
        Self {
            frame,
            cut: player.scene().cut_index(moment.cut).map_or(1, |index| index + 1),
            eye: shot.view.eye,
            target: if shot.view == camera.view() { camera.target } else { shaken() },
            actors: player.scene().actors.iter().map(|actor| StagedActor::new(player, moment, &shot, actor)).collect(),
        }
    }

    fn into_json(self, names: &[String]) -> Value {
        let of_actor = |actor: StagedActor| json!({"visible": actor.is_visible, "position": numbers(actor.position.to_array()), "bones": actor.bones});
        let actors: Map<_, _> = names.iter().cloned().zip(self.actors.into_iter().map(of_actor)).collect();
        let camera = json!({"position": numbers(self.eye.to_array()), "target": numbers(self.target.to_array())});
        json!({"frame": self.frame, "cut": self.cut, "camera": camera, "actors": actors})
    }

    /// A row for the camera, and one for each actor who is shown.
    fn to_table(&self, names: &[String]) -> String {
        let shown = names.iter().zip(&self.actors).filter(|(_, actor)| actor.is_visible);
        let places = [("(camera)", self.eye)].into_iter().chain(shown.map(|(name, actor)| (&**name, actor.position)));
        let row = |(name, place): (&str, Vec3)| {
            format!("{:>6} {name:<28} {:>9.4} {:>9.4} {:>9.4}\n", self.frame, place.x, place.y, place.z)
        };
        places.map(row).collect()
    }
}

impl StagedActor {
    fn new(player: &Player, moment: &Moment, shot: &Shot, actor: &Actor) -> Self {
        let of_figure = |figure: &Figure, is_visible: bool| Self {
            is_visible,
            position: figure.placement.translation.into(),
            bones: if actor.is_prop || actor.crowd.is_some() { Map::new() } else { bones(figure) },
        };
        if let Some(figure) = shot.figures.iter().find(|figure| figure.actor == Some(actor.id)) {
            return of_figure(figure, figure.style.dissolve.w < 1.0);
        }
        let is_shown_crowd = shot.crowds.iter().any(|crowd| crowd.actor == Some(actor.id));
        match player.pure_figure(moment, actor.id) {
            Some(figure) => of_figure(&figure, is_shown_crowd),
            None => Self { is_visible: false, position: Vec3::ZERO, bones: Map::new() },
        }
    }
}

/// The actors' names, with a number after any that is taken.
fn distinct_names(actors: &[Actor]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for actor in actors {
        let mut name = actor.name.clone();
        let mut number = 1;
        while names.contains(&name) || (number > 1 && actors.iter().any(|other| other.name == name)) {
            number += 1;
            name = format!("{} ({number})", actor.name);
        }
        names.push(name);
    }
    names
}

pub(super) fn run(path: &Path, options: &StageOptions, as_json: bool, messages: &mut dyn Write) -> Result<String> {
    let Opened { project, library, .. } = Opened::new(path)?;
    let file = path.display();
    let scene = choose_scene(&project, options.scene.as_deref()).map_err(|cause| anyhow!("{file}: {cause}"))?;
    for missing in Manifest::of(&project.subset_for(&[scene.id]), &library, &[AssetKind::Model]).missing {
        super::note(messages, format_args!("warning: {missing}"));
    }
    let player = Player::new(&project, scene, &library);
    let (route, opening) =
        choose_route(&player, &options.choose, options.frames.as_ref()).map_err(|cause| anyhow!("{file}: {cause}"))?;
    let moment_at = |frame: i64| route.moment_at(frame).unwrap_or_else(|| opening.clone());
    let frames = options.frames.clone().unwrap_or(0..route.length());
    let staged = frames.clone().map(|frame| StagedFrame::new(&player, frame, &moment_at(frame)));
    let names = distinct_names(&scene.actors);
    if !as_json {
        return Ok(staged.map(|frame| frame.to_table(&names)).collect());
    }
    let scenery = player.bare_frame(&moment_at(frames.start)).shot.scenery;
    let to_world =
        scenery.map_or(Affine3A::IDENTITY, |scenery| scenery.placement * Affine3A::from_quat(scenery.model.facing));
    // A scale for millimetres needs more decimals than a position does.
    let set: Vec<f64> =
        Mat4::from(to_world).to_cols_array().map(|value| (f64::from(value) * 1e9).round() / 1e9 + 0.0).into();
    let frames: Vec<Value> = staged.map(|frame| frame.into_json(&names)).collect();
    Ok(format!("{}\n", json!({"set": set, "frames": frames})))
}
