use std::io::Write;

use anyhow::{Result, bail};
use glam::Vec3;
use koma_core::direct::{self, ShotSize};
use koma_core::play::Frame;
use koma_core::time::{FrameRate, Ticks};

use super::output::{Output, run_with_bar};
use super::pose::PoseOptions;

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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Framing {
    Face,
    Body,
}

pub(super) fn run(arguments: &Arguments, messages: &mut dyn Write) -> Result<()> {
    let (poser, start) = (arguments.pose.load(messages)?, arguments.pose.time);
    if !poser.model.has_geometry() {
        bail!("{}: the file has no mesh to draw; give a character, and this file as --motion", poser.model.name);
    }
    let length = RATE.frames_in((poser.duration().unwrap_or(0.0) - start).into()).max(1);
    let export = arguments.output.export(length.into(), SIZE, RATE)?;
    let seconds = |frame: i64| f64::from(start) + RATE.seconds(Ticks::from_frames(frame));

    let size = match arguments.view {
        Framing::Face => ShotSize::CloseUp,
        Framing::Body => ShotSize::Full,
    };
    let stride = (export.frames.end - export.frames.start).unsigned_abs().div_ceil(MEASURED_POSES as u64) as usize;
    let poses = export.frames.clone().step_by(stride).map(|frame| size.subject(&poser.figure(seconds(frame) as f32)));
    let camera = direct::frame_bounds(
        &poses.collect::<Vec<_>>(),
        Vec3::Z,
        size.lens(),
        export.size[0] as f32 / export.size[1] as f32,
    );
    run_with_bar(&export, messages, |frame| {
        Frame::portrait(poser.figure(seconds(frame) as f32), &camera, seconds(frame))
    })
}
