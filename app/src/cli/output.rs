//! The options that `render` and `preview` share, and their progress bar.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use koma_core::base::Progress;
use koma_core::base::time::FrameRate;
use koma_core::frame::Frame;

use crate::services::export::{Export, Format, SequenceIdentity, Sources};

#[derive(clap::Args)]
pub(super) struct Output {
    /// A .mp4, .webm or .gif file, a .png for one frame, or a folder for 000000.png and onwards
    #[arg(short, long = "output", value_name = "OUT")]
    pub(super) output: PathBuf,
    /// The frames from A up to, but without, B
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    pub(super) frames: Option<Range<i64>>,
    /// The picture's width and height in pixels
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    pub(super) size: Option<[u32; 2]>,
    /// Leave out the sky, the ground and the scenery. For PNG and WebM
    #[arg(long)]
    pub(super) transparent: bool,
}

pub(super) fn frame_range(text: &str) -> Result<Range<i64>, String> {
    let number = |text: &str| text.trim().parse::<u32>().ok().map(i64::from);
    let range = text.split_once("..").and_then(|(start, end)| Some(number(start)?..number(end)?));
    let range = range.ok_or("give two frame numbers, as in 24..48")?;
    if range.start > range.end {
        Err("A must come before B".into())
    } else if range.is_empty() {
        Err(format!("B is left out, so frame {0} alone is {0}..{1}", range.start, range.start + 1))
    } else {
        Ok(range)
    }
}

pub(super) fn picture_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side: &u32| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| "give a width and a height above zero, as in 1280x720".into())
}

impl Output {
    /// With no `--frames`, all of `length`, or only the first frame for a PNG. `identity` is the film's.
    pub(super) fn export(
        &self,
        length: i64,
        size: [u32; 2],
        rate: FrameRate,
        identity: String,
        sources: Sources,
    ) -> Result<Export> {
        let format = Format::of_path(&self.output)?;
        let frames = self.frames.clone().unwrap_or(0..if format == Format::Png { 1 } else { length });
        Ok(Export {
            output: self.output.clone(),
            format,
            film: SequenceIdentity { identity, is_whole: frames == (0..length) },
            sources,
            frames,
            size: self.size.unwrap_or(size),
            rate,
            sound: Default::default(),
            is_transparent: self.transparent,
        })
    }
}

/// The bar is drawn only on a terminal.
pub(super) fn run_with_bar(
    export: &Export,
    messages: &mut dyn Write,
    frame_at: impl Fn(i64) -> Frame + Sync,
) -> Result<()> {
    let count = export.frames.end - export.frames.start;
    let bar = ProgressBar::new(count.unsigned_abs());
    bar.set_style(ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left")?);
    let outcome = export.run(&Progress::default(), |frame| {
        bar.inc(1);
        frame_at(frame)
    });
    bar.finish_and_clear();
    outcome?;
    report(export, messages);
    Ok(())
}

pub(super) fn report(export: &Export, messages: &mut dyn Write) {
    let count = export.frames.end - export.frames.start;
    let [width, height] =
        export.size.map(|side| side.next_multiple_of(if export.format.needs_ffmpeg() { 2 } else { 1 }));
    let plural = if count == 1 { "" } else { "s" };
    super::note(
        messages,
        format_args!("Wrote {count} frame{plural} of {width}x{height} to {}", export.output.display()),
    );
}
