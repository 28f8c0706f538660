//! Fixtures, and the things that a test may need from its machine.

pub(crate) mod blocks;
pub(crate) mod gltf;
pub(crate) mod humanoid;
pub(crate) mod large_project;
pub(crate) mod property;
pub(crate) mod random_edits;
pub(crate) mod sound;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use koma_core::assets::Library;
use koma_core::document::Project;
use koma_core::frame::Frame;
use koma_core::model::Image;
use koma_core::play::Player;
use koma_render::{RenderError, Renderer};

/// Says that the running test is skipped, past the test runner's capture. Under CI it fails instead.
#[allow(clippy::explicit_write, reason = "the runner captures what `eprintln!` prints")]
fn skip<T>(missing: &str) -> Option<T> {
    assert!(std::env::var_os("CI").is_none(), "CI needs {missing}");
    writeln!(std::io::stderr(), "skipped {}: it needs {missing}", std::thread::current().name().unwrap_or("a test"))
        .unwrap();
    None
}

pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder of real files by other people, and of the values expected for them.
pub(crate) fn shared() -> Option<PathBuf> {
    let folder = workspace().join(std::env::var_os("KOMA_SHARED").unwrap_or_else(|| "../shared".into()));
    if folder.join("corpus").is_dir() { Some(folder) } else { skip("the corpus, in ../shared or $KOMA_SHARED") }
}

pub(crate) fn program(name: &str, version_flag: &str) -> Option<()> {
    if std::process::Command::new(name).arg(version_flag).output().is_ok() { Some(()) } else { skip(name) }
}

/// A module that the `python3` on the path can import.
pub(crate) fn python_module(name: &str) -> Option<()> {
    let output = std::process::Command::new("python3").args(["-c", &format!("import {name}")]).output();
    if output.is_ok_and(|output| output.status.success()) { Some(()) } else { skip(&format!("Python's {name}")) }
}

pub(crate) fn cjk_fonts() -> Option<()> {
    koma_core::text::system_font(&["Noto Sans CJK JP"], 400).map(drop).or_else(|| skip("the Noto Sans CJK fonts"))
}

/// The Latin fonts that the reference pictures were drawn with.
pub(crate) fn interface_fonts() -> Option<()> {
    let is_installed = |family| koma_core::text::system_font(&[family], 400).is_some();
    if is_installed("Inter") && is_installed("Noto Sans") { Some(()) } else { skip("the Inter and Noto Sans fonts") }
}

/// One renderer serves all tests, which also shows that a picture does not depend on those before it.
pub(crate) struct Adapter;

static RENDERER: LazyLock<Mutex<Result<Renderer, RenderError>>> = LazyLock::new(|| Mutex::new(Renderer::new()));

pub(crate) fn adapter() -> Option<Adapter> {
    let failure = RENDERER.lock().unwrap_or_else(PoisonError::into_inner).as_ref().err().cloned();
    match failure {
        None => Some(Adapter),
        Some(RenderError::NoAdapter) => skip("a graphics adapter"),
        Some(other) => panic!("{other}"),
    }
}

impl Adapter {
    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Renderer) -> T) -> T {
        work(RENDERER.lock().unwrap_or_else(PoisonError::into_inner).as_mut().unwrap())
    }

    pub(crate) fn try_draw(&self, frame: &Frame, size: [u32; 2]) -> Result<Image, RenderError> {
        self.with(|renderer| renderer.render(frame, size))
    }

    pub(crate) fn passes(&self, frame: &Frame) -> Vec<&'static str> {
        self.with(|renderer| {
            renderer.render(frame, [32, 18]).map(|_| renderer.passes().iter().map(|pass| pass.name).collect())
        })
        .unwrap()
    }

    pub(crate) fn draw(&self, frame: &Frame, size: [u32; 2]) -> Image {
        self.try_draw(frame, size).unwrap()
    }
}

pub(crate) fn pixel(image: &Image, x: u32, y: u32) -> [u8; 3] {
    *image.pixels[(y * image.width + x) as usize * 4..].first_chunk().unwrap()
}

/// The mean difference of two runs of channel values, out of 255.
pub(crate) fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

pub(crate) fn player(project: &Project) -> Player {
    Player::new(project, &project.scenes[0], &Library::load(project))
}

pub(crate) fn frame_at(player: &Player, frame: i64) -> Frame {
    player.frame(&player.moment_at(frame))
}

/// A temporary folder, by its real path.
pub(crate) struct Folder {
    path: PathBuf,
    _removed_on_drop: tempfile::TempDir,
}

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: dunce::canonicalize(folder.path()).unwrap(), _removed_on_drop: folder }
    }

    pub(crate) fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// Writes one of the built-in assets as an ordinary file.
    pub(crate) fn builtin(&self, name: &str, asset: &str) -> PathBuf {
        self.write(name, koma_assets::find(asset).unwrap().content)
    }

    pub(crate) fn names(&self, subfolder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.join(subfolder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs a command line in which `@NAME` stands for a file in this folder.
    pub(crate) fn koma(&self, line: &str) -> CliOutput {
        let word = |word: &str| word.replacen('@', &self.join("").to_string_lossy(), 1).into();
        let mut out = Vec::new();
        let mut messages = Vec::new();
        let status = koma::cli::run(std::iter::once("koma").chain(line.split(' ')).map(word), &mut out, &mut messages);
        CliOutput { status, out: String::from_utf8(out).unwrap(), messages: String::from_utf8(messages).unwrap() }
    }
}

/// What a command line did: its exit status, its standard output and its standard error.
#[derive(Debug)]
pub(crate) struct CliOutput {
    pub(crate) status: u8,
    pub(crate) out: String,
    pub(crate) messages: String,
}

impl CliOutput {
    #[track_caller]
    pub(crate) fn ok(self) -> Self {
        assert_eq!(self.status, 0, "{self:?}");
        self
    }

    #[track_caller]
    pub(crate) fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok().out).unwrap()
    }

    #[track_caller]
    pub(crate) fn fails(self, status: u8, words: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{self:?}");
        assert_mentions(&self.messages, words);
    }
}

#[track_caller]
pub(crate) fn assert_mentions(text: impl ToString, words: &[&str]) {
    let text = text.to_string();
    for word in words {
        assert!(text.contains(word), "{word:?} is not in {text:?}");
    }
}

/// Every frame of a video, as RGBA.
pub(crate) fn decode_video(path: &Path) -> Vec<u8> {
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(path);
    let output =
        ffmpeg.args("-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -".split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// In English, one to a line.
pub(crate) fn lines_of(messages: &[koma_core::base::Message]) -> String {
    messages.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
