use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;
use glam::{Affine3A, Vec3};
use koma_core::assets::Library;
use koma_core::base::time::{FrameRate, Ticks};
use koma_core::camera::{self, subject_bounds};
use koma_core::document::{Character, Post, Project, ShotSize, presets};
use koma_core::frame::{Frame, Style, StyleTemplate};
use koma_core::model::Model;

use super::output::{Output, run_with_bar};
use super::pose::{PoseOptions, finite, weighted_name};

const RATE: FrameRate = FrameRate::FILM;
const SIZE: [u32; 2] = [1280, 720];
/// The most poses that are measured to keep a moving character in the picture.
const MEASURED_POSES: usize = 48;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    pose: PoseOptions,
    #[command(flatten)]
    output: Output,
    /// What the camera frames
    #[arg(long, value_enum, default_value_t = Framing::Body)]
    view: Framing,
    /// Turn the character to their left
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, value_parser = finite, allow_negative_numbers = true)]
    turn: f32,
    /// Draw the model as its author set it up, instead of in Koma's look
    #[arg(long)]
    as_authored: bool,
    /// A built-in status look or light effect, such as frozen=1
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = weighted_name)]
    look: Vec<(String, f32)>,
    /// A post preset
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = post_presets())]
    post: Option<String>,
}

fn post_presets() -> PossibleValuesParser {
    PossibleValuesParser::new(presets::POST.iter().map(|preset| preset.name))
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Framing {
    Face,
    Body,
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let poser = arguments.pose.load(messages)?;
    let start = arguments.pose.seconds();
    if !poser.model.has_geometry() {
        bail!("{}: the file has no mesh to draw; give a character, and this file as --motion", poser.model.name);
    }
    let length = RATE.frames_in((poser.duration().unwrap_or(0.0) - start).into()).max(1);
    let sources = arguments.pose.sources(&poser);
    super::preflight::note_credits(&sources, messages);
    let export = arguments.output.export(length.into(), SIZE, RATE, arguments.identity(), sources)?;
    let seconds = |frame: i64| f64::from(start) + RATE.seconds(Ticks::from_frames(frame));

    let size = match arguments.view {
        Framing::Face => ShotSize::CloseUp,
        Framing::Body => ShotSize::Full,
    };
    let style = arguments.style(&poser.model)?;
    let turn = Affine3A::from_rotation_y(arguments.turn.to_radians());
    let figure_at = |frame: i64| poser.figure(seconds(frame) as f32, turn);
    let stride = (export.frames.end - export.frames.start).unsigned_abs().div_ceil(MEASURED_POSES as u64) as usize;
    let poses: Vec<_> =
        export.frames.clone().step_by(stride).map(|frame| subject_bounds(size, &figure_at(frame))).collect();
    let camera = camera::frame_bounds(&poses, Vec3::Z, size.lens(), export.size[0] as f32 / export.size[1] as f32);
    let preset = presets::POST
        .iter()
        .find(|preset| arguments.post.as_ref().is_some_and(|name| preset.name.eq_ignore_ascii_case(name)));
    run_with_bar(&export, messages, |number| {
        let mut frame = Frame::portrait(figure_at(number), &camera, seconds(number));
        frame.shot.figures[0].style = style.clone();
        frame.effects.frame = number;
        frame.effects.settings = preset.map(|preset| preset.over(&Post::default())).unwrap_or_default();
        frame
    })
}

impl Arguments {
    /// Tells one film from another.
    fn identity(&self) -> String {
        let Self { view, turn, as_authored, look, post, .. } = self;
        format!("{} {} {turn} {as_authored} {look:?} {post:?}", self.pose.identity(), *view as u8)
    }

    fn style(&self, model: &Model) -> Result<Style> {
        let project = Project::default();
        let mut character = Character::default();
        character.shading.koma_look = !self.as_authored;
        let looks: BTreeMap<String, f32> =
            self.look.iter().map(|(name, weight)| (name.to_lowercase(), *weight)).collect();
        let known: Vec<String> = project.all_looks().map(|(name, _)| name).collect();
        if let Some(name) = looks.keys().find(|name| !known.contains(name)) {
            bail!("there is no look \"{name}\"; Koma has: {}", known.join(", "));
        }
        Ok(StyleTemplate::new(&project, &character, model, &Library::default()).style(&character.shading, &looks))
    }
}
