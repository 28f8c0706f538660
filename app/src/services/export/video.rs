//! MP4 and WebM, through the user's ffmpeg. It is started with a list of arguments and no shell.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use koma_authoring::files::AtomicFile;
use koma_core::base::Progress;
use koma_core::base::time::Ticks;
use koma_core::model::Image;

use super::{Export, Format, Sink};
use crate::services::messages;

const PROGRAM_VARIABLE: &str = "KOMA_FFMPEG";

/// Both codecs need even sides. Padding is clear, which is black in a video that has no alpha.
const PAD: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0";
/// The matrix and tags are BT.709, which players assume whatever the file was made with.
const CONVERT: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int";
/// Newer versions of ffmpeg take the tags from the frames, and older ones from the options.
const TAG_FRAMES: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
const TAG_OPTIONS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
const MP4: &str = "-c:v libx264 -crf 16 -tune animation -c:a aac -b:a 192k -movflags +faststart -f mp4";
const WEBM: &str = "-c:v libvpx-vp9 -crf 22 -b:v 0 -row-mt 1 -cpu-used 4 -c:a libopus -b:a 160k -f webm";
/// The sound's rate, in samples a second.
const SOUND_RATE: u32 = 48_000;

/// Finds ffmpeg. The error says how to get it.
pub(crate) fn find_ffmpeg() -> Result<PathBuf> {
    let program = PathBuf::from(std::env::var_os(PROGRAM_VARIABLE).unwrap_or_else(|| "ffmpeg".into()));
    if Command::new(&program).arg("-version").stdin(Stdio::null()).output().is_ok_and(|output| output.status.success())
    {
        return Ok(program);
    }
    let install = match std::env::consts::OS {
        "windows" => "winget install ffmpeg",
        "macos" => "brew install ffmpeg",
        _ => "sudo apt install ffmpeg",
    };
    bail!(messages::ffmpeg_missing(&program, install, PROGRAM_VARIABLE))
}

pub(super) struct Video {
    // Declared first so that ffmpeg has stopped before its file is removed.
    encoder: Encoder,
    file: AtomicFile,
    /// The raw sound that ffmpeg reads. This temporary file is never committed.
    _sound: Option<AtomicFile>,
}

/// Every ffmpeg that may be running.
static ENCODERS: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stop(process: &Mutex<Child>) {
    let mut process = lock(process);
    // Both fail only if the process has already gone.
    _ = process.kill();
    _ = process.wait();
}

/// Stops every ffmpeg. No other can start until `then` returns.
pub(crate) fn stop_encoders(then: impl FnOnce()) {
    let encoders = lock(&ENCODERS);
    for process in encoders.iter().filter_map(Weak::upgrade) {
        stop(&process);
    }
    then();
}

struct Encoder {
    process: Arc<Mutex<Child>>,
    input: Option<ChildStdin>,
    /// ffmpeg's standard error. It is a file, since a pipe that nobody reads would fill and stall ffmpeg.
    messages: File,
}

/// With the prefix, no name can be taken for an option or a protocol.
fn as_file(path: &Path) -> OsString {
    ["file:".as_ref(), path.as_os_str()].into_iter().collect()
}

/// The sound of just the exported frames, as raw stereo. Samples are counted from the film's start, so slices join.
fn write_sound(export: &Export, progress: &Progress) -> Result<AtomicFile> {
    let sample_at =
        |frame: i64| (export.rate.seconds(Ticks::from_frames(frame)) * f64::from(SOUND_RATE)).round() as i64;
    let file = export.sources.guard.create(&export.output)?;
    let end = sample_at(export.frames.end);
    let seconds = (sample_at(export.frames.start)..end).step_by(SOUND_RATE as usize);
    for first in seconds.take_while(|_| !progress.is_cancelled()) {
        let mut mixed = vec![[0.0; 2]; (end - first).min(SOUND_RATE.into()) as usize];
        export.sound.mix(first, SOUND_RATE, &mut mixed);
        let bytes = mixed.as_flattened().iter().flat_map(|sample| ((sample * 32768.0).round() as i16).to_le_bytes());
        file.file().write_all(&bytes.collect::<Vec<_>>())?;
    }
    Ok(file)
}

impl Video {
    pub(super) fn start(ffmpeg: &Path, export: &Export, progress: &Progress) -> Result<Self> {
        let file = export.sources.guard.create(&export.output)?;
        let messages = tempfile::tempfile()?;
        let [width, height] = export.size;
        let (frames, seconds) = export.rate.ratio();
        let input =
            format!("-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {frames}/{seconds} -i -");
        let codec = if export.format == Format::WebM { WEBM } else { MP4 };
        let sound = (!export.sound.is_silent()).then(|| write_sound(export, progress)).transpose()?;
        let mut command = Command::new(ffmpeg);
        command.args(input.split_whitespace());
        if let Some(sound) = &sound {
            command
                .args(format!("-f s16le -ar {SOUND_RATE} -ac 2 -i").split_whitespace())
                .arg(as_file(sound.temporary_path()));
        }
        if !export.sources.credits.is_empty() {
            command.arg("-metadata").arg(format!("copyright={}", export.sources.credits.join("\n")));
        }
        let pixels = if export.is_transparent { "yuva420p" } else { "yuv420p" };
        command
            .args(["-vf", &format!("{PAD},{CONVERT},format={pixels},{TAG_FRAMES}")])
            .args([TAG_OPTIONS, codec].into_iter().flat_map(str::split_whitespace))
            .args(["-pix_fmt", pixels])
            .arg(as_file(file.temporary_path()))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(messages.try_clone()?);
        Ok(Self { encoder: Encoder::start(&mut command, messages)?, file, _sound: sound })
    }
}

impl Encoder {
    fn start(command: &mut Command, messages: File) -> Result<Self> {
        let mut encoders = lock(&ENCODERS);
        let mut process = command.spawn()?;
        let input = process.stdin.take();
        let process = Arc::new(Mutex::new(process));
        encoders.retain(|process| process.strong_count() > 0);
        encoders.push(Arc::downgrade(&process));
        Ok(Self { process, input, messages })
    }

    /// Ends the input and waits.
    fn finish(&mut self) -> Result<()> {
        self.input = None;
        // Waiting outright would hold the lock against `stop_encoders`.
        let status = loop {
            if let Some(status) = lock(&self.process).try_wait()? {
                break status;
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        if status.success() {
            return Ok(());
        }
        let mut messages = Vec::new();
        self.messages.rewind()?;
        self.messages.read_to_end(&mut messages)?;
        let messages = String::from_utf8_lossy(&messages);
        bail!(messages::ffmpeg_failed(&status.to_string(), &messages.lines().take(4).collect::<Vec<_>>().join("; ")))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        stop(&self.process);
    }
}

impl Sink for Video {
    fn write(&mut self, _: i64, picture: Image) -> Result<()> {
        let written = self.encoder.input.as_mut().is_some_and(|input| input.write_all(&picture.pixels).is_ok());
        if written { Ok(()) } else { self.encoder.finish().and(Err(anyhow!(messages::ffmpeg_stopped_early()))) }
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.encoder.finish()?;
        Ok(self.file.commit()?)
    }
}
