//! Renders a run of frames to images or video, for the editor and the command line alike.

mod animated_gif;
pub(crate) mod bake;
pub(crate) mod batch;
pub(crate) mod cast_sheet;
mod images;
pub(crate) mod interchange;
mod pipeline;
pub(crate) mod preflight;
mod sequence;
mod video;

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::services::messages;
use anyhow::{Result, anyhow, bail};
use koma_authoring::files::WriteGuard;
use koma_core::base::Message;
use koma_core::base::Progress;
use koma_core::base::ToMessage;
use koma_core::base::time::FrameRate;
use koma_core::formats::{FileError, describe_io_error};
use koma_core::frame::Frame;
use koma_core::model::BakeError;
use koma_core::model::Image;
use koma_core::play::RouteError;
use koma_core::sound::Soundtrack;
use koma_render::RenderError;
use koma_render::Renderer;

pub use sequence::SequenceIdentity;
pub(crate) use video::{find_ffmpeg, stop_encoders};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Mp4,
    #[value(name = "webm")]
    WebM,
    Gif,
    #[value(skip)]
    Png,
    /// A folder of PNG files named by frame number.
    #[value(name = "png")]
    Sequence,
}

impl Format {
    pub(crate) const ALL: [Self; 5] = [Self::Mp4, Self::WebM, Self::Gif, Self::Sequence, Self::Png];

    pub(crate) fn extension(self) -> Option<&'static str> {
        match self {
            Self::Mp4 => Some("mp4"),
            Self::WebM => Some("webm"),
            Self::Gif => Some("gif"),
            Self::Png => Some("png"),
            Self::Sequence => None,
        }
    }

    pub(crate) fn needs_ffmpeg(self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM)
    }

    pub(crate) fn has_alpha(self) -> bool {
        !matches!(self, Self::Mp4 | Self::Gif)
    }

    /// A name with an extension that Koma does not write is refused, and not taken for a folder.
    pub(crate) fn of_path(path: &Path) -> Result<Self> {
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(Self::Sequence);
        }
        let extension = path.extension().map(|extension| extension.to_string_lossy().to_ascii_lowercase());
        Self::ALL
            .into_iter()
            .find(|format| format.extension() == extension.as_deref())
            .ok_or_else(|| anyhow!(messages::export_unknown_format(path)))
    }
}

#[derive(Clone, Debug)]
pub struct Export {
    pub output: PathBuf,
    pub format: Format,
    /// Not empty, and only one frame for [`Format::Png`].
    pub frames: Range<i64>,
    pub size: [u32; 2],
    pub rate: FrameRate,
    /// The sound of the whole film that the frames are numbered in. Only video has sound.
    pub sound: Soundtrack,
    /// Leaves out the set. Only PNG and WebM can.
    pub is_transparent: bool,
    pub film: SequenceIdentity,
    pub sources: Sources,
}

/// What an export is made from: files that it must not replace, and models that it must credit.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub guard: WriteGuard,
    pub credits: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finished,
    Cancelled,
}

/// Takes pictures in order. Dropped before `finish`, it leaves no half-written file.
trait Sink {
    fn write(&mut self, frame: i64, picture: Image) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}

impl Export {
    /// Draws and writes the frames. A file that was there before is replaced only by a finished one.
    pub fn run(&self, progress: &Progress, frame_at: impl Fn(i64) -> Frame + Sync) -> Result<Outcome> {
        self.run_with(&mut None, progress, 0.0..1.0, frame_at)
    }

    /// Runs the export as one of several, which share a renderer and each take a part of the progress.
    fn run_with(
        &self,
        renderer: &mut Option<Renderer>,
        progress: &Progress,
        part: Range<f32>,
        frame_at: impl Fn(i64) -> Frame + Sync,
    ) -> Result<Outcome> {
        let count = self.frames.end - self.frames.start;
        if self.is_transparent && !self.format.has_alpha() {
            bail!(messages::export_cannot_be_transparent(&self.output));
        }
        if self.format == Format::Png && count != 1 {
            bail!(messages::export_png_holds_one_frame(&self.output, count));
        }
        // Whatever is missing should show before anything is drawn or written.
        self.sources.guard.check(&self.output)?;
        let stale = if self.format == Format::Sequence { sequence::stale_frames(self)? } else { Vec::new() };
        let ffmpeg = self.format.needs_ffmpeg().then(find_ffmpeg).transpose()?;
        let opened = renderer.take().map_or_else(Renderer::new, Ok)?;
        let renderer = renderer.insert(opened);
        let mut sink = self.sink(ffmpeg, stale, progress).map_err(|error| failure(&self.output, error))?;
        let advance =
            |done: i64| progress.advance_to(part.start + (part.end - part.start) * done as f32 / count as f32);
        if self.run_pipeline(renderer, &mut *sink, progress, frame_at, advance)? < count {
            return Ok(Outcome::Cancelled);
        }
        sink.finish().map_err(|error| failure(&self.output, error))?;
        Ok(Outcome::Finished)
    }

    fn sink(&self, ffmpeg: Option<PathBuf>, stale: Vec<PathBuf>, progress: &Progress) -> Result<Box<dyn Sink + '_>> {
        Ok(match (ffmpeg, self.format) {
            (Some(ffmpeg), _) => Box::new(video::Video::start(&ffmpeg, self, progress)?),
            (None, Format::Gif) => Box::new(animated_gif::Gif::start(self)?),
            (None, _) => Box::new(images::Images { export: self, stale }),
        })
    }
}

fn failure(output: &Path, error: anyhow::Error) -> anyhow::Error {
    if error.is::<FileError>() {
        return error;
    }
    let cause = error
        .chain()
        .find_map(|cause| cause.downcast_ref())
        .map_or_else(|| Message::verbatim(&error), describe_io_error);
    anyhow!(messages::could_not_be_written(output, cause))
}

/// Why an export failed, in a form that the editor can translate.
pub(crate) fn error_message(error: &anyhow::Error) -> Message {
    fn message_of<E: ToMessage + std::error::Error + Send + Sync + 'static>(error: &anyhow::Error) -> Option<Message> {
        error.downcast_ref::<E>().map(E::to_message)
    }
    message_of::<Message>(error)
        .or_else(|| message_of::<FileError>(error))
        .or_else(|| message_of::<RenderError>(error))
        .or_else(|| message_of::<BakeError>(error))
        .or_else(|| message_of::<RouteError>(error))
        .unwrap_or_else(|| Message::verbatim(error))
}
